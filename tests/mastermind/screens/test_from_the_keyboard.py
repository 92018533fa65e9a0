"""The keys that a player presses, slips included, in a real LibreOffice window."""

import pytest

from tests.real_window import opened
from tests.support import ROOT
from xlbuild import secret_code

pytestmark = pytest.mark.slow
DIGITS = f"--template {ROOT / 'templates' / 'bulls-and-cows-0-to-9.toml'}"
SECRET = secret_code(42)


def tab(window, *entries):
    for entry in entries:
        window.type(entry)
        window.press("Tab")


def starts_with(words):
    return lambda text: text.startswith(words)


def test_the_game(built):
    with opened(built("mastermind --game 42")) as window:
        # A date in the game number's box gets its true cause, and is not read as a number.
        for date in "29/12/2026", "12/29/2026":
            window.click("GameNumber")
            window.enter(date)
            window.expect("Status", starts_with(f"“{date}” is no game number"))
        window.click("GameNumber")
        window.enter(42)
        window.expect_cursor("AllGuesses")

        # A typo is retyped in its own box, and a retype in the next box scores nothing.
        tab(window, 1, "1q", 1)
        assert "not in play" in window.dismiss()
        window.press("shift+Tab", "shift+Tab")
        tab(window, 1, 2, 2)
        window.expect("Status", starts_with("Row 1 scored 0 black, 1 white."))

        # An earlier guess and the game number are refused, each for its own cause.
        tab(window, *SECRET)
        window.click("D4")
        window.enter(5)
        assert "not in play" in window.dismiss()
        window.click("GameNumber")
        window.enter(7)
        assert "Play has begun" in window.dismiss()
        window.expect("Status", starts_with("You cracked it in 2!"))

        # Another game, in which Shift+Tab and Delete take back one peg and no more.
        window.click("D6")
        window.enter("n")
        window.expect_cursor("AllGuesses", 12)
        window.expect("Secret", list(secret_code(43)))
        tab(window, 1, 1, 2, 2, 3, 3, 4, 4, 5)
        window.press("shift+Tab", "Delete")
        window.expect("D7:G9", [1, 1, 2, 2, 3, 3, 4, 4, "", "", "", ""])

        # After giving up, and with a number of one's own.
        tab(window, 0)
        window.enter("#1975")
        window.expect_cursor("AllGuesses", 24)
        window.expect("NumberInPlay", 1975)


def test_undo_meets_a_warning_long_before_the_friends_code(built):
    with opened(built("mastermind --game 42")) as window:
        window.press("ctrl+Next")
        tab(window, 6, 2, 4, 1, *"xxxxxx")
        assert window.cursor == "Friend!H5"  # where the formula bar shows no peg
        window.press("ctrl+Prior")
        tab(window, 1)
        window.press("ctrl+z", "ctrl+z")
        window.expect("Friend!B7", lambda words: "stop pressing Undo" in words)
        window.press(*["ctrl+z"] * 5)
        window.expect_cursor("Friend!B5")
        assert window["OwnCode"] == [6, 2, 4, 1]


def test_the_match(built):
    with opened(built("mastermind-match --game 42")) as window:
        # Each typo costs one retype, even where AutoComplete repeats it.
        window.enter(1127, 1122, "3344q", 3344, 5361, "nn", "n")
        window.expect("Status", starts_with("Code 3 of 20, guess 1"))
        assert (window["Best"], window["AgainstPar"]) == (3, 3 - 5 + 13 - 3)

        # The two steps under New match, twice.
        for number in 7, 8:
            window.click("D4")
            window.press("ctrl+shift+Down", "Delete", "Up")
            window.enter(number)
            window.expect_cursor("Entries")
            window.enter(1122, 3344)
            window.expect("Entries", lambda entries: entries[:3] == [1122, 3344, ""])
            assert window["Secrets"][:4] == list(secret_code(number))


def test_ask_starts_on_its_first_box_every_time(built):
    with opened(built("mastermind-solver")) as window:
        window.press("ctrl+Next")
        for game in 1, 2:
            tab(window, 1, 1, 4, 0)
            window.expect("AskOutcome", "Solved")
            window.enter("n")
            window.expect_cursor("AllAskScores", 6 * game)
            window.expect("AskOutcome", "Playing")


def test_a_leading_0_survives_in_the_helper(built):
    with opened(built(f"mastermind-helper {DIGITS}")) as window:
        tab(window, "0123", 4, 0)
        window.expect("Suggestion", [0, 1, 2, 3])
        window.enter("n")
        window.expect_cursor("AllRows", 6)
        tab(window, "0123", 0, 0)
        window.expect("CodesLeft", 6 * 5 * 4 * 3)
        window.click("Revealed")
        window.enter("0456")
        window.expect("Misscored", lambda marks: marks[0] == 1)


def test_a_leading_0_survives_in_the_match(built):
    with opened(built(f"mastermind-match --game 1 {DIGITS} --guesses 2")) as window:
        window.enter("01234", "0123")
        window.expect("Status", starts_with("Code 1 of 20, guess 2"))
        assert window["F5:I5"] == [0, 1, 2, 3]
