"""Workbooks with a known verdict get that verdict or none, and plainly labelled ones get it."""

from itertools import product

import pytest

from tests.boards import DIRECTIONS, Board
from tests.entries import checked
from xlbuild.verdicts import repairs

pytestmark = pytest.mark.usefixtures("briefly")


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 40))]
)
def test_a_board_in_any_form(run, tmp_path, seed):
    board = Board.at_random(seed)
    report = checked(run, board.write(tmp_path / "entry.xlsx"))
    is_plain = board.labels not in ("unknown", "none")
    assert report["verdict"] in [board.verdict, *["none"] * (not is_plain)], (board, report)
    assert report["verdict"] == "none" or report["findings"][0]["task"] == "scorer"


@pytest.mark.parametrize(
    ("pegs", "direction", "slip"),
    [
        pytest.param(*case, marks=[pytest.mark.slow] * (case[0] > 4 or bool(case[2])))
        for case in product((4, 5, 6), DIRECTIONS, (None, "one turn"))
    ],
)
def test_a_slip_in_the_sixth_turn(run, tmp_path, monkeypatch, pegs, direction, slip):
    monkeypatch.setattr(repairs, "SECONDS", 600)
    board = Board(pegs=pegs, colours=2, direction=direction, slip=slip)
    report = checked(run, board.write(tmp_path / "entry.xlsx"))
    assert report["verdict"] == board.verdict
    assert ("rows" in [cause["kind"] for cause in report.get("causes", [])]) == bool(slip)
    assert ("repair" in report) == bool(slip)
