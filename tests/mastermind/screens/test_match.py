"""What a player sees in a match, and what they may type there."""

import pytest

from tests.appearance import Screen
from xlbuild.mastermind.rules import spell
from xlbuild.mastermind.secret import match_codes

BLACK, WHITE, TAN = "#000000", "#FFFFFF", "#B89B72"
RED, YELLOW, GREEN, PINK = "#FF5A36", "#F0E442", "#00B386", "#F5A3E0"
ALARM, LIT, PLAYED, DARK = "#B3261E", "#F4F1EA", "#2B3A48", "#1B2630"


@pytest.fixture(scope="module")
def screen(built):
    return Screen(built("mastermind-match --game 42 --guesses 6"))  # 5361, 3141, ...


def test_mid_match(screen):
    screen["Entries"] = [5134, 5361, 0, 1111]
    assert [label.text for label in screen["B4:B9"]] == ["Code 1", "2", "Code 2", "Code 3", "2", ""]
    assert [entry.fill for entry in screen["D7:D9"]] == [PLAYED, LIT, DARK]
    assert [entry.fill for entry in screen["D4:D6"]] == [PLAYED, YELLOW, "#52687C"]
    guess, given_up = ([peg[:2] for peg in screen[row]] for row in ("F4:I4", "F6:I6"))
    assert guess == [("➎", PINK), ("➊", RED), ("➌", YELLOW), ("➍", GREEN)]
    assert given_up == [("➌", YELLOW), ("➊", RED), ("➍", GREEN), ("➊", RED)]
    keys = [("●", BLACK, TAN), ("●", WHITE, TAN), ("●", WHITE, TAN), ("–", BLACK, TAN)]
    assert screen["K4:N4"] == keys
    assert [note.fill for note in screen["P4:P6"]] == ["#16202A", YELLOW, "#52687C"]


def test_a_probe_is_not_scolded(screen):
    screen["Entries"] = [1122, 3344]
    assert screen["P5"][:2] == ("A probe: guess 1 (1122) had ruled it out.", "#A9B8C6")


@pytest.mark.slow
def test_a_typo_turns_red_and_only_a_good_match_gold(screen):
    screen["Entries"] = [5134, 77]
    assert (screen["D5"], screen["B2"].fill) == (("77", WHITE, ALARM), ALARM)
    codes = [int(spell(code)) for code in match_codes(42)]
    screen["Entries"] = codes
    assert screen["B2"].fill == screen["P1"].colour == YELLOW
    screen["Entries"] = [0] * 20
    assert YELLOW not in (screen["B2"].fill, screen["P1"].colour)
    assert LIT not in {entry.fill for entry in screen["Entries"]}
    assert not screen.accepts("D24", 1122)


def test_an_entry_may_be_typed_only_in_turn(screen):
    screen["Entries"] = [1122, 3344]
    assert all(screen.accepts("D6", entry) for entry in (1256, 0, "1 2 5 6", "typo"))
    assert not screen.accepts("D4", 5361)
    assert not screen.accepts("D7", 5361)


@pytest.mark.slow
def test_another_game_number_is_invited_until_the_first_guess(screen):
    screen["Entries"] = []
    assert "For other codes" in screen["F3"].text and screen.accepts("GameNumber", 7)
    screen["Entries"] = [1122]
    assert "For other codes" not in screen["F3"].text and not screen.accepts("GameNumber", 7)
