"""Which formulas the fast engine is trusted with."""

import openpyxl
import pytest

from xlbuild.engine.choice import choose_runner
from xlbuild.engine.fast.safety import assess
from xlbuild.engine.office.engine import OfficeEngine
from xlbuild.engine.reading.cells import Area
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import read_model

PEGS, ANSWER = Area("Sheet", 1, 1, 1, 3), Area("Sheet", 1, 6, 1, 6)


@pytest.fixture
def circuit(tmp_path):
    def holding(formula):
        book = openpyxl.Workbook()
        for row in [1, 2, 3], [4, 5, 6], ["word", "7", 0.5]:
            book.active.append(row)
        book.active.append(["=A1=1", "=EXACT(A1,1)", "=IF(A1=1,A1)", '=IF(A1=1,TRUE,"")'])
        book.active["F1"] = f"={formula}"
        book.save(tmp_path / "one.xlsx")
        return Circuit(read_model(tmp_path / "one.xlsx"), [PEGS], [ANSWER])

    return holding


@pytest.mark.parametrize(
    ("formula", "doubt"),
    [
        ("LEN(A1=1)", "may give LEN TRUE or FALSE"),
        ("IF(B3,A1,2)", "may give IF digits that are text"),
        ("LEFT(A1,D9)", "may give LEFT an empty cell"),
        ("COUNTIF(A3:B3,A1)", "may give COUNTIF digits that are text"),
        ('COUNTIF(A1:C1,"<>1")', "may give COUNTIF text"),
        ("IF(A1/3*3=A1,1,0)", "compares a fraction"),
        ("INDEX(A1:C1,A1/2)", "may give INDEX a fraction"),
        ("IF(A1/2/3=1,1,0)", "compares a fraction"),
        ("INT(A1/3*3)", "may give INT a fraction"),
        ('A1*C3&""', "joins a fraction to text"),
        ("MATCH(A1,A2:C2,1)", "other than for an exact match"),
        ("SUM(INDEX(A1:C2,0,1))", "whole row or column with INDEX"),
        ("SUM(INDEX(A1:C2,A1-1,1))", "whole row or column with INDEX"),
        ("A1+--B3", "uses -- to make a number"),
        ("A1+--D4", "uses -- to make a number"),
        ("SUM(--(A1:C1=A2:C2))", "calculates with a range outside SUMPRODUCT"),
        ("ROUND(A1,0)", "uses ROUND"),
    ],
)
def test_a_safe_function_with_a_doubtful_argument(circuit, formula, doubt):
    assert any(doubt in found for found in assess(circuit(formula)).doubts)


@pytest.mark.parametrize(
    ("formula", "differs"),
    [
        ("SUM(B4)", True),
        ("SUM(A1:C1=A2:C2)", True),
        ("SUM(IF(A1:C1=A2:C2,TRUE,FALSE))", True),
        ("SUMIF(A4:B4,1)", True),
        ("COUNT(C4)", True),
        ("IF(D4=1,1,0)", True),
        ("SUM(C4)", False),
        ("COUNTIF(A4:B4,TRUE)", False),
        ("SUM(A1=1,B1=1)", False),
        ("A4+B4", False),
    ],
)
def test_where_excel_reads_true_and_false_differently(circuit, formula, differs):
    assert any("TRUE or FALSE" in text for text in assess(circuit(formula)).warnings) == differs


@pytest.mark.parametrize(
    "formula",
    [
        "INDEX(A2:C2,A1-1)",
        "INDEX(A1:C2,A1-1,A1-1)",
        "INT(A1/B1)",
        "LEN(A1&B1&A3)+B3",
        "SUMPRODUCT(--(A1:C1=A2:C2))",
        "SUMPRODUCT(--(A1:C1>2),A2:C2)",
        "--(A1=B1)*2+--A4",
        'LEN(--(A1=B1)&"")',
    ],
)
def test_what_is_trusted_gives_libreoffices_answers(circuit, needs_office, formula):
    runner = choose_runner(circuit(formula), is_ours=True)
    trials = [[[1, 2, 3]], [[2, 1, 1]], [[3, 3, 6]], [[6, 4, 5]]]
    assert runner.name == "the fast engine"
    office = OfficeEngine(runner.circuit)
    try:
        expected = office.calculate(trials)
    finally:
        office.close()
    assert _errors_alike(runner.start().calculate(trials)) == _errors_alike(expected)


def _errors_alike(results):
    return ["error" if isinstance(value, str) else value for [[value]] in results]
