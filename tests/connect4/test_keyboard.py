"""The keys of ordinary play, slips included, pressed in a real LibreOffice window."""

import pytest

from tests.connect4.support import GAME
from tests.real_window import opened
from xlbuild.connect4.search.session import read_entries

pytestmark = pytest.mark.slow


@pytest.fixture
def window(built):
    with opened(built(GAME + " --level hard")) as window:
        yield window


def game(*entries, level="Hard"):
    return read_entries(entries).played("Yellow", level, 42)


def expect_box(window, number):
    """The cursor is on a box, counted from 1 as they are filled, and nothing else is selected."""
    column, row = divmod(number - 1, 6)
    window.expect_cursor("Entries", 100 * row + column)


def test_starting_again_twice(window):
    window.enter(4, 4, 3, 2)
    first = window.expect("Played", game(4, 4, 3, 2))
    window.enter("n")
    window.expect("Played", "")
    expect_box(window, 6)
    window.enter(4, 4, 3, 2)
    second = window.expect("Played", game("n", 4, 4, 3, 2))
    window.enter("N", 4)
    third = window.expect("Played", game("n", "n", 4))
    assert first[:2] != second[:2] != third
    window.press("shift+Return", "Delete")
    window.expect("Played", "")
    window.press("shift+Return", "Delete")
    window.expect("Played", second)


def test_taking_back_by_the_same_keys_on_every_move(window):
    entries = []
    for column in (4, 4, 3, 2, 4, 1, 7):
        before = game(*entries)
        window.enter(column)
        after = window.expect("Played", game(*entries, column))
        window.press("ctrl+z")
        window.expect("Played", before)
        window.enter(column, "u")
        entries += [column, "u", column]
        expect_box(window, len(entries))
        window.expect("Played", before)
        window.enter(column)
        window.expect("Played", after)
        assert after != before


def test_one_typo_costs_one_retype(window):
    window.enter(8)
    window.expect("Status", lambda status: status.startswith("“8” is no column."))
    window.enter(6)
    window.expect("Played", game(6))
    window.enter("4r", 4, "nn")  # AutoComplete must not turn a retype into the typo.
    window.expect("Played", game(6, 4))
    window.enter("n")
    window.expect("Played", "")
    while window["Played"].count("4") < 6:
        window.enter(4)
    played = window["Played"]
    window.enter(4)
    window.expect("Status", lambda status: status.startswith("Column 4 is full."))
    window.enter(1)
    window.expect("Played", lambda now: now[:-1] == played + "1")


def test_an_earlier_move_cannot_be_rewritten(window):
    window.enter(4, 4, 3, 2, 4, 1)
    played = window.expect("Played", game(4, 4, 3, 2, 4, 1))
    window.press("Left")
    window.enter(7)
    assert "Earlier entries stay" in window.dismiss()
    window.expect("Played", played)
    window.press("Delete")
    window.expect("Status", lambda status: "Ctrl+Z brings its entry back" in status)
    window.press("ctrl+z")
    window.expect("Played", played)


def test_the_last_entry_can_be_typed_over_only_if_it_is_a_slip(window):
    window.enter(4)
    window.press("Up")
    window.enter(7)
    assert "Earlier entries stay" in window.dismiss()
    window.expect("Played", game(4))
    expect_box(window, 2)
    window.enter(8)
    window.press("Up")
    window.enter(3)
    window.expect("Played", game(4, 3))


def test_the_level_is_never_lost(window):
    window.enter(4, 4)
    played = window.expect("Played", game(4, 4))
    window.click("Level")
    window.press("alt+Down", "Down", "Return")
    window.expect("Level", "Hard")
    window.click("Level")
    window.enter("Easy")
    assert "first type N" in window.dismiss()
    window.click("Level")
    window.press("Delete")
    window.expect("Status", lambda status: status.startswith("Level must be"))
    window.enter("Hard")
    window.expect("Played", played)
    window.click("Entries")
    window.press("Down", "Down")
    window.enter("n")
    window.click("Level")
    window.press("alt+Down", "Home", "Return")
    window.expect("Level", "Easy")


def test_a_lost_game_is_reviewed_in_place(window):
    while window["Winner"] == "Unfinished":
        assert set(window["Review"]) == {""}
        window.enter(1 if window["Played"].count("1") < 3 else 7)
    pieces = len(window["Played"])
    window.expect("Advice", lambda advice: advice.startswith("It turned at move"))
    window.enter("b", "b", "f")
    window.expect("Board", lambda board: max(move or 0 for move in board) == pieces - 1)
    played = window["Played"]
    window.enter(4)
    window.expect("Advice", lambda advice: advice.startswith("The game is over"))
    window.enter("u")
    window.expect("Played", played[:-2])


def test_stepping_through_the_replay(built):
    with opened(built("connect4-replay")) as window:
        window.enter(9)
        for up_to in (3, 14):
            window.enter(up_to)
            window.expect_cursor("UpToMove")
            assert max(move or 0 for move in window["Board"]) == up_to
