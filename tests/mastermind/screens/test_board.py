"""What a player sees on the game's two sheets, and what they may type there."""

import pytest

from tests.appearance import Screen
from xlbuild import build_mastermind
from xlbuild.mastermind.screens import pegs
from xlbuild.sheet.style import Style

BLACK, WHITE, TAN = "#000000", "#FFFFFF", "#B89B72"
RED, BLUE, YELLOW, GREEN, PINK = "#FF5A36", "#3D8BFF", "#F0E442", "#00B386", "#F5A3E0"
ALARM, LIT, DARK = "#B3261E", "#52687C", "#1B2630"
SECRET, SHIELD, BESIDE_THE_NUMBER = [5, 3, 6, 1], "D3:G3", "Z1"
ONE_BLACK_TWO_WHITE = [("●", BLACK, TAN), ("●", WHITE, TAN), ("●", WHITE, TAN), ("–", BLACK, TAN)]


@pytest.fixture(scope="module")
def opened(built):
    return Screen(built("mastermind --game 42"))


@pytest.fixture
def screen(opened):
    opened["Guesses"], opened["OwnCode"] = [], []
    return opened


def takes(screen, guesses, place, entry):
    """Whether a box takes an entry. Validation sees the sheet as it would be afterwards."""
    after = [*guesses, *[""] * 16]
    after[place] = entry
    screen["Guesses"] = after
    return screen.accepts(f"{'DEFG'[place % 4]}{4 + place // 4}", entry)


def drawn(looks):
    return [(look.text, look.colour) for look in looks]


def keys_of_a_guess(screen):
    screen["Guesses"] = [5, 1, 3, 2]
    return screen["I4:L4"]


def test_mid_game(screen):
    assert keys_of_a_guess(screen) == ONE_BLACK_TWO_WHITE
    screen["Guesses"] = [1, 2, 3, 4, 5, "6", "r"]
    slots = screen["D4:G6"]
    assert drawn(slots[:6]) == list(
        zip("➊➋➌➍➎➏", [RED, BLUE, YELLOW, GREEN, PINK, WHITE], strict=True)
    )
    assert slots[6] == ("r", WHITE, ALARM)
    assert [slot.fill for slot in slots[7:9]] == [LIT, DARK]
    assert [number.text for number in screen["B4:B6"]] == ["1", "▸ 2", "3"]
    assert [peg.text for peg in screen[SHIELD] + screen["I5:L5"]] == list("????····")


@pytest.mark.parametrize(
    ("guesses", "fill"), [([1, 7], ALARM), ([1, 6], LIT), ([*SECRET, 7], YELLOW)]
)
def test_a_typo_in_play_turns_the_status_red(screen, guesses, fill):
    screen["Guesses"] = guesses
    assert screen["B2"].fill == fill


def test_black_key_pegs_drawn_white_are_noticed(monkeypatch, tmp_path):
    monkeypatch.setattr(pegs, "TRAY", Style(WHITE, TAN))
    path = build_mastermind(tmp_path / "a.xlsx", game=42, coach=False)
    assert keys_of_a_guess(Screen(path)) != ONE_BLACK_TWO_WHITE


@pytest.mark.parametrize(("guesses", "fill"), [(SECRET, YELLOW), ([0], ALARM), ([1] * 48, ALARM)])
def test_the_end_shows_the_code(screen, guesses, fill):
    screen["Guesses"] = guesses
    assert drawn(screen[SHIELD]) == [("➎", PINK), ("➌", YELLOW), ("➏", WHITE), ("➊", RED)]
    assert screen["B2"].fill == fill
    assert LIT not in {slot.fill for slot in screen["D4:D15"]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("guesses", "place", "entry", "is_taken"),
    [
        ([1, 1, 2, 2], 0, 5, True),  # the latest guess
        ([1, 1, 2, 2, 3], 3, 5, False),
        ([1, 1, 2, 2, 3], 0, 7, False),
        ([1, 1, 2, 2, 3], 0, "N", False),
        ([1, "", 2, 2], 1, 5, True),  # a skipped peg
        ([1, "", 2, 2], 4, 5, False),
        ([1], 1, 7, True),  # a typo
        ([1, 7], 2, 5, False),
        ([1, 7], 1, 5, True),
        (SECRET, 4, 1, False),
        (SECRET, 4, "n", True),
        ([1, 2], 2, "#1975", True),
        (["N"], 1, 1, False),
    ],
)
def test_only_a_box_in_play_takes_an_entry(opened, guesses, place, entry, is_taken):
    assert takes(opened, guesses, place, entry) == is_taken


def test_an_earlier_game_fades_and_the_next_is_counted_from_its_own_first_row(screen):
    screen["Guesses"] = [*SECRET, "n", "", "", "", 1]
    assert [slot[1:] for slot in screen["D4:D5"]] == [(LIT, DARK), ("#16202A", YELLOW)]
    assert [number.text for number in screen["B4:B7"]] == ["", "", "▸ 1", "2"]
    assert screen[BESIDE_THE_NUMBER].text.strip() == "Now playing game 43"


@pytest.mark.slow
def test_the_game_number_says_when_it_can_be_chosen(screen):
    assert "another secret" in screen[BESIDE_THE_NUMBER].text
    screen["OwnCode"] = SECRET
    assert "Ignored" in screen[BESIDE_THE_NUMBER].text
    screen["OwnCode"], screen["Guesses"] = [], [1]
    assert screen[BESIDE_THE_NUMBER].text == ""
    assert not screen.accepts("GameNumber", 7)


def test_a_friends_code_is_covered_and_each_game_wants_its_own_guards(screen):
    screen["OwnCode"], screen["Friend!B5:G5"] = [1, 2, 3, 4], ["x"] * 6
    assert set(screen["OwnCode"]) == {("●", TAN, TAN)}
    assert screen["Friend!B7"].fill == YELLOW
    screen["Guesses"] = ["N"]
    assert screen["Friend!B7"].text.startswith("Friend: type y in each box.")
