"""Formulas mean what they mean in Excel, and an engine judges only what it can be trusted with."""

import pytest
import xlsxwriter

from xlbuild.engine import choice, witnesses
from xlbuild.engine.reading.cells import Area
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import read_model
from xlbuild.errors import InputError

PEGS, ANSWER = Area("Sheet1", 1, 1, 1, 3), Area("Sheet1", 9, 6, 9, 6)
TYPED = [[2, 2, 5]]


@pytest.fixture
def runner(tmp_path):
    """A1:C1 are typed into, A2:C2 hold 2, 5 and 5, and F9 holds the formula."""

    def holding(formula, excel_stored=None, spills=False, **others):
        with xlsxwriter.Workbook(tmp_path / "one.xlsx", {"use_future_functions": True}) as book:
            book.calc_on_load = excel_stored is None  # Only Excel leaves this off.
            sheet = book.add_worksheet()
            sheet.write_row("A1", [1, 2, 3])
            sheet.write_row("A2", [2, 5, 5])
            columns = [
                {"header": "Peg"},
                {"header": "Twice", "formula": "=2*Pegs[[#This Row],[Peg]]+A$1"},
            ]
            sheet.add_table("H8:I10", {"name": "Pegs", "columns": columns, "data": [[1], [3]]})
            for address, other in others.items():
                sheet.write_dynamic_array_formula(address, other)
            write = sheet.write_dynamic_array_formula if spills else sheet.write_formula
            write("F9", formula, None, excel_stored or 0)
        return choice.choose_runner(Circuit(read_model(tmp_path / "one.xlsx"), [PEGS], [ANSWER]))

    return holding


def answer(runner):
    engine = runner.start()
    try:
        _, [[value]] = engine.calculate([[[6, 6, 6]], TYPED])  # The first would be a stale answer.
    finally:
        engine.close()
    return value


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("=IF((A1=A2)=1,1,0)", 0),  # TRUE is no number.
        ("=SUMPRODUCT(A1:C1=A2:C2)", 0),
        ("=SUMPRODUCT(--(A1:C1=A2:C2))", 2),
        ("=SUMPRODUCT(COUNTIF(A1:C1,ROW($1:$9)))", 3),  # no circular reference
        ('=SUMPRODUCT(COUNTIF(A1:C1,ROW(INDIRECT("1:2"))))', 2),
        ('=SUMPRODUCT(--MID(A1&B1&C1,ROW(INDIRECT("1:"&A1)),1))', 4),
        ('=SUMPRODUCT(COUNTIF(A1:C1,COLUMN(INDIRECT("B:E"))))', 3),
        ("=SUMPRODUCT(COUNTIF(OFFSET(A1,0,0,1,{1,2,3}),2))", 5),
        ("=SUMPRODUCT(CODE(A1:C1)-48)", 9),
        ("=SUMPRODUCT(LOOKUP(A1:C1,{1,3},{10,100}))", 120),
        ("=SUMPRODUCT(RANK(A1:C1,A1:C1))", 5),
        ("=INDEX(FREQUENCY(A1:E1,2),1)", 2),  # Empty cells do not count.
        ("=SUM(Pegs[Twice])", 12),
        ("=SUM(Pegs[[#This Row],[Peg]:[Twice]])", 5),
        ("=1+INDEX(A2:C2,A1-2)", "#VALUE!"),  # Place 0 is the whole row.
        ("=SUM(A1:C1*A2:C2)", "#VALUE!"),  # not entered as an array formula
    ],
)
def test_an_ordinary_formula(runner, formula, value):
    assert answer(runner(formula)) == value


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("=SUM(A1:C1*A2:C2)", 39),
        ("=LET(_xlpm.n,SEQUENCE(6),SUM(_xlpm.n*COUNTIF(A1:C1,_xlpm.n)))", 9),
        ("=SUM(MAP(A1:C1,A2:C2,LAMBDA(_xlpm.a,_xlpm.b,MIN(_xlpm.a,_xlpm.b))))", 9),
        ("=SUM(SEQUENCE(,3)*A1:C1)", 21),
        ("=SUM(SEQUENCE(A1,,,10))", 12),
        ('=TEXTJOIN("-",,IF(A1:C1=A2:C2,"B",""))', "B-B"),
        ("=SUM(COUNTIF(OFFSET(A1,0,0,1,SEQUENCE(,3)),A1:C1))", 4),
        ("=COLUMNS(ANCHORARRAY(A5))", 2),
    ],
)
def test_a_formula_that_may_spill(runner, formula, value):
    assert answer(runner(formula, spills=True, A5="=UNIQUE(A1:C1,TRUE)")) == value


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("=A1+RAND()", "RAND changes by itself"),
        ("=A1+F9", "circular reference"),
        ("=A1+[1]Sheet1!A1", "outside the workbook"),
        ("=A1+[[#This Row],Peg]", "Sheet1!F9: it refers to"),
        ("=A1+MYMACRO(B1)", "MYMACRO"),
    ],
)
def test_what_no_engine_may_judge(runner, formula, reason):
    with pytest.raises(InputError, match=reason):
        answer(runner(formula))


def confirm(runner, value):
    return runner.confirm([TYPED], [[[value]]])


def test_excels_stored_value_confirms_no_other_input(runner, monkeypatch):
    monkeypatch.setattr(witnesses, "find_office", lambda: None)
    said = confirm(runner("=ROUND(A1+C1,0)", excel_stored=4), 7)
    assert said == "confirmed in the file itself by formulon; LibreOffice is not installed"


def test_an_engine_that_does_not_give_excels_stored_value_may_not_judge(runner):
    with pytest.raises(InputError, match="Excel stored 5 there"):
        runner("=ROUND(A1+C1,0)", excel_stored=5)


def test_the_file_itself_objects_to_a_false_result(runner):
    judge = runner("=A1+C1")
    assert judge.name == "formulon"
    with pytest.raises(InputError, match="which of them Excel follows is not known"):
        confirm(judge, 8)


def test_libreoffice_is_overruled_only_where_excel_is_known(runner, needs_office):
    assert confirm(runner("=ROUND(A1+C1,0)"), 7).endswith("by formulon and LibreOffice")
    said = confirm(runner("=IF((A1=A2)=1,1,0)"), 0)
    assert said.endswith("LibreOffice does not calculate Sheet1!F9 as Excel does")


def test_an_unconfirmed_error_is_no_verdict_if_the_file_would_show_it(runner, monkeypatch):
    monkeypatch.setattr(witnesses, "find_office", lambda: None)
    assert confirm(runner("=ROUND(1/(A1-2),0)"), "#DIV/0!").endswith("is not installed")
    with pytest.raises(InputError, match="even for the inputs in the file"):
        confirm(runner("=ROUND(A1/0,0)"), "#DIV/0!")
