"""New games, undos, steps and slips in the live game's boxes, against their twin."""

from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.connect4.support import GAME, reset, typed
from tests.engines import Window, run_in
from tests.support import assert_right, in_programs
from xlbuild.connect4.checks.sessions import Sitting, sitting
from xlbuild.connect4.search.features import LEVELS
from xlbuild.connect4.search.session import read_entries
from xlbuild.verdicts.scenarios import check_scenarios

ENTRIES = [
    4,
    4,
    4,
    4,
    1,
    "7",
    "u",
    "U",
    " undo",
    "b",
    "B",
    "f",
    "h",
    "N",
    0,
    4.5,
    "*",
    "_",
    "#",
    " ",
    "1 2",
]


@pytest.fixture(scope="module")
def window(built):
    return Window(built(GAME))


@pytest.mark.slow
@in_programs("formualizer", "office")
def test_seeded_sittings(window, program):
    plays = [sitting(seed).scenario() for seed in range(8)]
    assert_right(check_scenarios(window.model, "Sittings", plays, run_in(program)), 8)


@settings(max_examples=20)
@given(st.lists(st.sampled_from(ENTRIES), max_size=42))
def test_any_entries_are_read_as_python_reads_them(window, entries):
    play = Sitting("Nobody", "Easy", 42, entries).scenario()
    reset(window, Opponent="Nobody", Moves=typed(*entries))
    assert [window["Played"]] == play.expected["Played"]
    assert window["Board"] == play.expected["Board"]


def test_a_whole_game_can_be_taken_back_and_the_last_box_counts(window):
    def fill(entries):
        entries = [*entries, *[""] * 600]
        window["Entries"] = [entries[6 * column + row] for row in range(6) for column in range(100)]

    reset(window, Opponent="Nobody")
    fill([*"1234567" * 6, *"u" * 41, 5])
    assert window["Played"] == "15"
    fill([4, "n"] * 299 + [3, 2])
    assert (window["Played"], window["Status"][:18]) == ("32", "Every box is used.")
    fill([])


def test_each_new_game_starts_otherwise_than_the_last():
    for level, side, number in product(LEVELS, ("Red", "Yellow"), range(1, 9)):
        games = [
            read_entries(["n"] * count + [4]).played(side, level, number) for count in range(5)
        ]
        is_proved = (level, side) == ("Expert", "Red")
        assert all((last == this) == is_proved for last, this in pairwise(games))


OVER = "The game is over, so nothing was played. Type N for a new game, B to step back through "
OVER += "this one, or U"
NEVER_PLAYED = "U took back a 4 that was never played. Now type U"


@pytest.mark.parametrize(
    ("opening", "entries", "played", "advice"),
    [
        ("", "u", "", "There is no typed move to take back."),
        ("44", "3uu", "44", "There is no typed move to take back."),
        ("", "43u", "4", "The move in column 3 is taken back."),
        ("44444", "4u", "44444", "The move in column 4 is taken back."),
        ("44444", "441u", "444444", "The move in column 1 is taken back."),
        ("44444", "441uu", "444444", NEVER_PLAYED + " to take back a move."),
        ("44444", "444u", "444444", NEVER_PLAYED + " 2 times to take back a move."),
        ("121212", "144", "1212121", OVER + " 3 times to take back a move."),
        ("121212", "144uu", "1212121", NEVER_PLAYED + " to take back a move."),
        ("121212", "144uuu", "121212", "The move in column 1 is taken back."),
        ("1212123", "24", "12121232", OVER + " 2 times to take back a move."),
        ("121212", "1x", "1212121", OVER + " to take back a move."),
        ("121212", "1bb5", "1212121", OVER + " to take back a move."),
        ("121212", "1bb5u", "121212", "The move in column 1 is taken back."),
        ("", "43bbh7", "43", "Column 7 was not played, as you were looking back."),
        ("", "43bb45", "435", ""),
        ("", "43fbf7", "437", ""),
    ],
)
def test_the_panel_says_what_an_entry_did(window, opening, entries, played, advice):
    reset(window, Opponent="Nobody", Opening=opening, Moves=typed(*entries))
    assert window["Played"] == played and window["Winner"] != "Illegal"
    assert window["Advice"].startswith(advice) if advice else window["Advice"] == ""


def test_up_to_move_and_steps_leave_the_results_alone(window):
    reset(window, Opponent="Nobody", Opening="4455372", UpToMove=5)
    assert window["Status"] == "Move 5 of 7: Red played 3. Clear Up to move to see the rest."
    assert window["Advice"] == "Red set a trap: no column saves Yellow."
    window["Moves"] = typed("b")
    assert window["Status"] == "Move 4 of 7: Yellow played 5. Type F to step forward."
    assert sorted(move for move in window["Board"] if move) == [1, 2, 3, 4]
    assert (window["Played"], window["Winner"], window["Review"][4]) == ("4455372", "Red", "Trap")
