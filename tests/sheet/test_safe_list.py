"""Every function of the formula layer, and each way in which we use it, in all three engines."""

import openpyxl
import pytest

from tests.support import in_programs
from xlbuild.engine.fast.safe_list import SAFE_LIST
from xlbuild.engine.fast.safety import assess
from xlbuild.engine.reading.cells import Area
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import read_model
from xlbuild.sheet import functions

IDIOMS = {
    "ABS(A1-C1)": 2,
    "IF(AND(A1=1,OR(B1=5,NOT(ISBLANK(C1)))),1,0)": 1,
    'CHOOSE(B1,"a","b")': "b",
    "COUNT(A1:C2)+SUM(A1:C1)+MIN(A2:C2)+MAX(A1:C1,1)": 19,
    'COUNTIF(A1:C2,"<"&B2)': 4,
    'COUNTIFS(A1:C1,">1",A2:C2,5)': 1,
    'IFERROR(FIND("*","123"),0)': 0,
    'FIND("4","4434",3)': 4,
    "INDEX(A1:C2,2,3)": 6,
    "INT(7/2)+MOD(-3,7)": 7,
    "MOD(999982*999982,999983)": 1,
    "LEFT(43,1)&MID(A2,1,1)&RIGHT(56,1)&LEN(A1&A4)": "4461",
    'MATCH("b c",A3:B3,0)+IFERROR(MATCH(9,A1:C1,0),0)': 2,
    'REPT("-",A1)&UPPER("a")': "-A",
    "SMALL(A1:C2,A2)": 4,
    'SUBSTITUTE("4453",4,"#",2)': "4#53",
    "SUMPRODUCT((A1:C1=B1)*A2:C2)": 5,
    'SUMPRODUCT((A3:C3<>"")*1)': 2,
    'VALUE("12")': 12,
    'IF("off"="OFF",1,0)': 1,
}
ANSWERS = Area("Sheet", 1, 6, len(IDIOMS), 6)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    book = openpyxl.Workbook()
    for row in [1, 2, 3], [4, 5, 6], ["a", "b c"]:
        book.active.append(row)
    for row, idiom in enumerate(IDIOMS, start=1):
        book.active.cell(row, ANSWERS.left, f"={idiom}")
    path = tmp_path_factory.mktemp("idioms") / "idioms.xlsx"
    book.save(path)
    return path


@in_programs("formualizer", "formulas", "office")
def test_engines_agree(path, program):
    program.open(path)
    [[answers]] = program.calculate([Area("Sheet", 1, 1, 1, 1)], [ANSWERS], [[[1]]])
    assert dict(zip(IDIOMS, answers, strict=True)) == IDIOMS


def test_the_idioms_cover_the_safe_list(path):
    assessment = assess(Circuit(read_model(path), [], [ANSWERS]))
    assert assessment.doubts == []
    assert set(assessment.functions) == set(SAFE_LIST)


def test_the_formula_layer_has_no_other_function_but_the_dice():
    ours = {name for name in vars(functions) if name.isupper()}
    assert ours - set(SAFE_LIST) == {"RANDBETWEEN"}
