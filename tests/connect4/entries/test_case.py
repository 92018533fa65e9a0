"""`check` on other people's models of the Connect 4 case."""

import pytest

from tests.entries import checked, write
from xlbuild.connect4.rules import LINES, SIZE, replay
from xlbuild.connect4.tasks.sample_games import case_games

pytestmark = pytest.mark.usefixtures("briefly")
FLAGS = ["--moves", "B1", "--results", "B3:B6"]
GRID = 10  # The move that fills column c and row r stands in that column of row GRID + r.


def address(cell):
    column, row = cell
    return f"{'ABCDEFG'[column - 1]}{GRID + row}"


def model(lines=LINES, pick="MIN", **changes):
    cells = {"A1": "Moves", "B1": ", ".join(case_games()[0]), "J1": '=SUBSTITUTE(B1,", ","")'}
    cells |= {"A3": "Winner", "A4": "Pieces played", "A5": "Final column", "A6": "Final row"}
    for column in range(1, 8):
        for row in range(1, 7):
            cells[address((column, row))] = f'=FIND("#",SUBSTITUTE(J1,"{column}","#",{row}))'
    for row, line in enumerate(lines, start=20):
        moves = [address(cell) for cell in line]
        odd = "+".join(f"MOD({move},2)" for move in moves)
        cells[f"J{row}"] = f'=IF(MOD({odd},4)=0,MAX({",".join(moves)}),"")'
    return cells | {
        "B3": '=IF(COUNT(J20:J99)=0,"Draw",IF(MOD(B4,2)=1,"Red","Yellow"))',
        "B4": f"=IF(COUNT(J20:J99)=0,42,{pick}(J20:J99))",
        "B5": "=VALUE(MID(J1,B4,1))",
        "J2": '=B4-LEN(SUBSTITUTE(LEFT(J1,B4),B5,""))',
        "B6": '=MID("ABCDEF",J2,1)',
        **changes,
    }


@pytest.fixture
def check(run, tmp_path):
    return lambda cells, *flags: checked(run, write(tmp_path / "entry.xlsx", cells), *flags)


def test_the_games_have_every_kind_of_ending():
    games = list(map(replay, case_games()))
    assert {len(moves) for moves in case_games()} == {SIZE}
    for side in "Red", "Yellow":
        alone = {frozenset(game.winning) for game in games if game.winner == side}
        assert all(any(set(line) <= cells for cells in alone) for line in LINES)
    assert {game.winner for game in games if game.pieces == SIZE} == {"Draw", "Yellow"}


def test_a_right_model_is_found_by_its_labels(check):
    report = check(model())
    assert (report["verdict"], report["cells"]) == ("right", {"moves": "B1", "results": "B3:B6"})


def test_a_winner_may_be_a_letter_and_a_row_a_number(check):
    cells = model(B3='=IF(COUNT(J20:J99)=0,"tie",IF(MOD(B4,2)=1,"r","y"))', B6="=J2")
    assert check(cells, *FLAGS)["verdict"] == "right"


def test_a_number_sign_is_no_error_value(check):
    assert check(model(B6='="#"&J2'), *FLAGS)["verdict"] == "right"


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells",
    [
        *(model(lines=[*LINES[:at], *LINES[at + 1 :]]) for at in (0, 30, len(LINES) - 1)),
        model(pick="MAX"),
        model(B3='=IF(B4=42,"Draw",IF(MOD(B4,2)=1,"Red","Yellow"))'),
    ],
    ids=[*["a line left out"] * 3, "the last four", "a win on move 42"],
)
def test_a_rare_fault_is_found_with_its_game(check, cells):
    report = check(cells, *FLAGS)
    example = report["example"]
    assert report["verdict"] == "wrong"
    assert example["expected"]["pieces"] == replay(example["moves"]).pieces
    assert example["got"] != example["expected"]


def test_results_in_another_order_get_a_hint_and_no_verdict(check):
    report = check(model(), "--moves", "B1", "--results", "B4,B3,B5,B6")
    assert "right in another order" in report["reason"]
