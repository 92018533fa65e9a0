"""`check` on other people's boards, where one row's formulas are filled down the rest."""

import pytest
from openpyxl.formula.translate import Translator

from tests.entries import checked, column, write

pytestmark = pytest.mark.usefixtures("briefly")
BLACKS = "(B6=$B$3)*1+(C6=$C$3)*1+(D6=$D$3)*1+(E6=$E$3)*1"
IN_BOTH = (f"MIN(COUNTIF($B$3:$E$3,$J${c}),COUNTIF(B6:E6,$J${c}))" for c in range(1, 7))
WHITES = "+".join(IN_BOTH) + "-F6"
SLIPPING = BLACKS.replace("$", ""), WHITES.replace("$B$3:$E$3", "B3:E3")
FIRST_ROW = {"code": "B3:E3", "guess": "B6:E6", "blacks": "F6", "whites": "G6"}


def board(blacks=BLACKS, whites=WHITES, around="{}", **changes):
    cells = {"A3": "Code", "B3": [3, 1, 4, 1], "A5": ["Guess no.", *"abcd", "Black", "White"]}
    cells |= column("A6", range(1, 9)) | column("J1", range(1, 7))
    cells |= {"B6": [1, 1, 2, 2], "B7": [1, 3, 4, 4]}
    for letter, formula in {"F": blacks, "G": whites}.items():
        first = Translator("=" + around.format(formula), f"{letter}6")
        cells |= {f"{letter}{r}": first.translate_formula(f"{letter}{r}") for r in range(6, 14)}
    return cells | changes


@pytest.fixture
def check(tmp_path, run):
    return lambda cells, *flags: checked(run, write(tmp_path / "board.xlsx", cells), *flags)


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells",
    [
        board(),
        board(around='IF(COUNT(B6:E6)<4,"",{})'),
        board(around='IF(OR(F5=4,F5=""),"",{})'),
        board(around="IF(A6>$H$1,0,{})", H1=1),
        board(around='IF(H6="x",{},"")', H6="x"),
        board(F14="=SUM(F6:F13)", G14="=SUM(G6:G13)"),
    ],
    ids=["plain", "blank until full", "stops at a win", "turn counter", "tick", "totals"],
)
def test_a_right_board(check, cells):
    report = check(cells)
    assert (report["verdict"], report["cells"]) == ("right", FIRST_ROW)


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells",
    [
        board(BLACKS.replace("$E$3", "E3")),
        board(BLACKS.replace("$E$3", "E3"), B8=[3, 1, 4, 1]),
        board(*SLIPPING),
        board(*SLIPPING, 'IF(F5=4,"",{})', F6="=" + SLIPPING[0], G6="=" + SLIPPING[1]),
        board(whites=WHITES.replace("$J$", "J")),
    ],
    ids=["a peg", "a peg, into a heading", "the code", "a board that stops", "the colours"],
)
def test_a_missing_dollar_sign_is_found_on_a_later_row(check, cells):
    report = check(cells)
    assert (report["verdict"], report["cells"]) == ("wrong", FIRST_ROW)
    assert report["example"]["sheet row"] in range(7, 14)
    assert "Check the $ signs" in report["causes"][-1]["text"]


def test_flags_name_the_only_row_that_is_judged(check):
    flags = [word for flag, cells in FIRST_ROW.items() for word in (f"--{flag}", cells)]
    assert check(board(BLACKS.replace("$E$3", "E3")), *flags)["remarks"][-1].startswith(
        "The flags name one row"
    )


def test_a_wrong_row_with_formulas_of_its_own_is_part_of_the_board(check):
    report = check(board(F10="=(B10=$B$3)*1"))
    assert (report["verdict"], report["example"]["sheet row"]) == ("wrong", 10)


def test_each_row_may_have_its_own_code(check):
    blacks = "SUMPRODUCT((B6:E6=L6:O6)*1)"
    cells = board(blacks, WHITES.replace("$B$3:$E$3", "L6:O6"), A3=None, B3=[None] * 4, L5="Code")
    report = check(cells | {f"L{row}": [row % 6 + 1, 2, 2, 5] for row in range(6, 14)})
    assert (report["verdict"], report["cells"]["code"]) == ("right", "L6:O6")
