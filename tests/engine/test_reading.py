"""What Excel writes is read as Excel means it, and what is too deep is refused in one line."""

import pytest

from tests.entries import RANGES, checked, scorer, write
from tests.support import CASES, assert_refused
from xlbuild.engine.opening import open_workbook
from xlbuild.engine.reading.cells import Cell
from xlbuild.engine.reading.formulas import read
from xlbuild.engine.reading.syntax import filled_over, shape


@pytest.mark.parametrize(
    ("file", "address", "spelt_out"),
    [
        ("relative-names", "D7", "=IF(Sheet1!D$1=Sheet1!D$2,1,0)"),
        ("sumif-short-sum-range", "B4", "=SUMIF(G6:G11,\">0\",'Sheet1'!$H$6:$H$11)-B3"),
        ("shared-formula", "D7", "=IF(COUNTIF(D2:INDEX($B2:$E2,4),D2)<=COUNTIF($B1:$E1,D2),1,0)"),
        ("indirect-of-a-name", "B4", "=SUMPRODUCT(--('Game'!$B$1:$E$1='Game'!$B$2:$E$2))"),
        ("spill-of-a-name", "B3", "=SUM(_xlfn.ANCHORARRAY('Sheet1'!$B$6))"),
        ("spill-error-elsewhere", "H7", "=IF(G7=1,#SPILL!,0)"),
    ],
)
def test_a_formula_shows_the_cells_that_excel_reads(file, address, spelt_out):
    model = open_workbook(CASES / "class" / f"{file}.xlsx")
    assert str(read(model, model.area_on_any_sheet(address).first).formula) == spelt_out


@pytest.mark.parametrize("file", ["strict-open-xml", "part-name-in-capitals"])
def test_a_sound_file_is_not_called_damaged(file):
    assert "Code" in open_workbook(CASES / "class" / f"{file}.xlsx").constants.values()


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("google-sheets-function", "Google Sheets"),
        ("emoji-version-2", "Compatibility Version 2"),
        ("precision-as-displayed", "precision as displayed"),
        ("deep-brackets", "more than 100 deep"),
        ("array-too-large", "more than 1,048,576 cells"),
        ("take-as-reference", "TAKE as a range"),
        ("link-inside-iferror", "outside the workbook"),
    ],
)
def test_a_refusal_gives_its_true_cause(run, file, words):
    assert_refused(run("check", CASES / "class" / f"{file}.xlsx"), words)


def test_filling_moves_addresses_and_nothing_else():
    formula = "=A1&\"B2\"&'C3 D4'!$E5:F$6&LOG10(G:G)&T[H8]&I9:INDEX(1:1,1):J1"
    filled = "=B3&\"B2\"&'C3 D4'!$E7:G$6&LOG10(H:H)&T[H8]&J11:INDEX(3:3,1):K3"
    assert filled_over(formula, 2, 1) == filled
    assert shape(formula, Cell("", 1, 1)) == shape(filled, Cell("", 3, 2))


def test_names_that_lie_too_deep_are_refused(run, tmp_path):
    names = {f"Step_{n}": f"Step_{n + 1}" for n in range(2000)} | {"Step_2000": "Sheet!$H$1"}
    path = write(tmp_path / "entry.xlsx", scorer(B4="=B1+B2+Step_0"), names=names)
    assert "too deep" in checked(run, path, *RANGES)["reason"]
