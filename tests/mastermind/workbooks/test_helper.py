from statistics import mean

import pytest

from tests.appearance import Screen
from tests.engines import Window, run_in
from tests.support import ROOT, assert_refused, assert_right, edited, model_of, styled
from xlbuild import check_workbook
from xlbuild.mastermind.checks.helper import Clue, helped_game, options_of, results
from xlbuild.mastermind.options import Options
from xlbuild.mastermind.rules import all_codes, score, spell
from xlbuild.mastermind.search.suggestion import game_lengths, opening, suggestion
from xlbuild.sheet.style import SCREEN_HEIGHT
from xlbuild.verdicts.scenarios import Scenario, check_scenarios

HELPER = "mastermind-helper"
SMALL = f"{HELPER} --pegs 3 --colours 3 --guesses 4"
DIGITS = f"{HELPER} --template {ROOT / 'templates' / 'bulls-and-cows-0-to-9.toml'}"
slow = pytest.mark.slow


@pytest.fixture(scope="module")
def opened(built):
    return Window(built(HELPER))


@pytest.fixture
def window(opened):
    return opened.enter({"Revealed": ""})


def games(model, count):
    return [helped_game(options_of(model), seed) for seed in range(count)]


def test_whole_games(built, office):
    model = model_of(built(HELPER))
    plays = games(model, 14)
    assert {play.expected["NoneFitsFrom"][0] == "" for play in plays} == {True, False}
    assert_right(check_scenarios(model, "Games", plays, run_in(office)))


@slow
@pytest.mark.parametrize(
    "command",
    [
        f"{HELPER} --pegs 2 --colours 2 --guesses 1",
        f"{HELPER} --pegs 8 --colours 2 --guesses 30",
        f"{HELPER} --pegs 6 --colours 6 --no-repeats",
        DIGITS,
    ],
)
def test_other_boards(built, command):
    report = check_workbook(built(command))
    assert report.ok, report.as_text()


@slow
def test_the_largest_board_in_libreoffice(built, office):
    model = model_of(built(f"{HELPER} --pegs 5 --colours 8"))
    assert_right(check_scenarios(model, "Games", games(model, 6), run_in(office)))


def test_the_row_from_which_none_fits_is_found_among_thirty(built, office):
    """So many clues take several keys, and the last weighs next to nothing."""
    options = Options(pegs=3, colours=3, guesses=30)
    model = model_of(built(f"{HELPER} --pegs 3 --colours 3 --guesses 30"))
    plays = []
    for row in 0, 11, 14, 15, 29:
        clues = [Clue((1, 1, 2), score((1, 2, 3), (1, 1, 2)))] * 30
        clues[row] = Clue((1, 1, 2), (0, 2) if row else (9, 0))
        typed = [entry for guess, keys in clues for entry in (int(spell(guess)), *keys)]
        plays.append(Scenario({"AllRows": typed}, results(options, clues, None)))
        assert plays[-1].expected["NoneFitsFrom"] == [row + 1]
    assert_right(check_scenarios(model, "Games", plays, run_in(office)))


def followed(fitting, guess, rows=()):
    """Each position that following the twin can reach, with its next guess there."""
    yield Scenario({"AllRows": rows}, {"Suggestion": guess, "CodesLeft": [len(fitting)]})
    for keys in {score(code, guess) for code in fitting if code != guess}:
        left = [code for code in fitting if score(code, guess) == keys]
        yield from followed(left, suggestion(left), (*rows, int(spell(guess)), *keys))


@pytest.mark.parametrize(
    ("command", "board"), [(SMALL, (3, 3, True)), pytest.param(HELPER, (4, 6, True), marks=slow)]
)
def test_the_formulas_follow_their_twin_for_every_code(built, command, board):
    plays = list(followed(all_codes(*board), opening(*board)))
    assert len(plays) == len(all_codes(*board))
    assert_right(check_scenarios(model_of(built(command)), "Twin", plays))


@pytest.mark.parametrize(("board", "most"), [((4, 6), 4.45), pytest.param((5, 8), 5.7, marks=slow)])
def test_the_suggestions_are_near_the_optimum(board, most):
    lengths = game_lengths(*board)
    assert len(lengths) == board[1] ** board[0]
    assert mean(lengths) <= most


def test_a_script_types_into_the_names_of_the_first_game(window):
    window["AllRows"] = []
    window.enter({"Entries": [1122, "3 4 1 5"], "YourBlacks": [0, "1"], "YourWhites": [1, 2]})
    clues = [Clue((1, 1, 2, 2), (0, 1)), Clue((3, 4, 1, 5), (1, 2))]
    assert [window["CodesLeft"]] == results(Options(), clues, None)["CodesLeft"]
    window["Revealed"] = 5361
    assert window["Misscored"][:3] == [0, 1, ""]


@pytest.mark.parametrize(
    ("rows", "revealed", "status"),
    [
        ([], "", "Row 1: type any guess, such as 1123, then Tab."),
        ([1122], "", "Row 1: now its blacks and whites"),
        ([1127, 1, 1], "", "Row 1: “1127” is not 4 numbers from 1 to 6."),
        ([1122, "x", 1], "", "Row 1: Blacks and whites are numbers from 0 to 4."),
        ([1122, 1.5, -1], "", "Row 1: Blacks and whites are numbers from 0 to 4."),
        (["", 1, 1], "", "Row 1: A box is empty"),
        ([1122, 1, "", 3344, 1, 1], "", "Row 1: A box is empty"),
        (["", "", "", 3344, 1, 1], "", "Row 1: A box is empty"),
        ([1122, 0, 0, 3456, 3, 1], "", "Row 2: 3 black and 1 white is impossible."),
        ([1122, 7, 0], "", "Row 1: 7 black and 0 white is impossible."),
        ([1122, 0, 0, 1111, 1, 0, 3456, 1, 1], "", "Row 2: No code fits from this row on."),
        ([1122, 0, 0, 1111, 1, 0], 1345, "Row 1: The true code gives 1 black and 0 white."),
        ([1122, 0, 0], 3456, "Every row was scored rightly."),
        ([1122, 0, 0], "34x6", "The true code “34x6” is not"),
        ([1122, 0, 0, "N"], 3456, "Before a new game, delete the true code"),
        ([1122, 0, 4], "", "Only one code fits: 2211."),
        ([1122, 0, 0, 3456, 4], "", "Cracked in 2! New game: type N"),
        ([1122, 0, 0] * 12, "", "All 12 rows are used"),
    ],
)
def test_the_status_says_what_is_wrong_and_where(window, rows, revealed, status):
    window.enter({"AllRows": rows, "Revealed": revealed})
    assert window["Status"].startswith(status)


def test_rubbish_gives_no_error(window):
    window.enter({"AllRows": ["*", "?", " ", 1122, 9, 9, "", 2.5, -1], "Revealed": "#"})
    assert (window["CodesLeft"], window["Suggestion"], window.errors()) == (0, [""] * 4, {})


def test_a_true_code_that_breaks_the_rules_is_named(built):
    window = Window(built(f"{SMALL} --no-repeats")).enter({"AllRows": [111, 3, 0], "Revealed": 111})
    assert "repeats a peg" in window["Status"]


@pytest.mark.parametrize("size", ["--pegs 5 --colours 9", "--pegs 7 --colours 8 --no-repeats"])
def test_a_larger_board_is_refused(run, size):
    assert_refused(run(HELPER, *size.split()), "at most 32,768")


@slow
def test_what_a_player_sees(built):
    screen = Screen(built(SMALL))
    screen["AllRows"] = [112, 0, 2, 333, 3, 0]
    assert [box.fill for box in screen["D10:D12"]] == ["#2B3A48", "#B3261E", "#F4F1EA"]
    screen["AllRows"] = [112, 0, 2]
    first_place = [(count.text, count.fill) for count in screen["M4:O4"]]
    assert first_place == [("0", "#1B2630"), ("2", "#3D8BFF"), ("1", "#F0E442")]
    assert [peg.text for peg in screen["Q4:S4"]] == list("➋➋➊")


def test_the_header_leaves_room_for_seven_rows(built):
    sheet, first = styled(built(HELPER)).active, 10
    assert (sheet.freeze_panes, sheet.sheet_view.selection[-1].activeCell) == ("A10", "D10")
    heights = (sheet.row_dimensions[row].height for row in range(1, first + 7))
    assert sum(heights) * 4 / 3 <= SCREEN_HEIGHT


@slow
def test_check_finds_a_changed_formula(built, tmp_path):
    model = model_of(built(SMALL))
    edits = {model.named("Possible").first: lambda text: text + "+1"}
    assert not check_workbook(edited(model.path, tmp_path / "a.xlsx", edits)).ok
