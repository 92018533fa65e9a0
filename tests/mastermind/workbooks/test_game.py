from dataclasses import replace

import pytest

from tests.engines import FormulasFile, Window, run_in
from tests.scorers import check_pairs
from tests.support import (
    ROOT,
    assert_refused,
    assert_right,
    in_programs,
    model_of,
    own_cases,
    styled,
)
from xlbuild import check_workbook, secret_code
from xlbuild.engine.choice import FAST
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.mastermind.checks.game import (
    CHOOSING,
    coach_play,
    game_board,
    game_play,
    game_row,
    later_game,
)
from xlbuild.mastermind.rules import patterns
from xlbuild.mastermind.search.tables import digits
from xlbuild.mastermind.tasks.scoring import try_pairs
from xlbuild.sheet.style import SCREEN_HEIGHT
from xlbuild.verdicts.findings import Effort
from xlbuild.verdicts.scenarios import check_scenarios

GAME = "mastermind --game 42"
SECRET = list(secret_code(42))
MISS = [peg % 6 + 1 for peg in SECRET]


@pytest.fixture(scope="module")
def model(built):
    return model_of(built(GAME))


@pytest.fixture(scope="module")
def opened(built):
    return Window(built(GAME))


@pytest.fixture
def window(opened):
    return opened.enter({"GameNumber": 42, "OwnCode": [], "Coach": "Off", "AllGuesses": []})


@pytest.mark.slow
def test_the_patterns_in_libreoffice(built, office):
    """`check` tries them in the fast engine."""
    model = model_of(built(GAME + " --no-coach --guesses 2"))
    row = replace(game_row(model, 0), chosen_by=())  # Those cells are locked.
    assert_right(check_pairs(model, row, patterns(), run_in(office)), 4111)


@pytest.mark.slow
def test_the_patterns_in_formulas(built):
    model = model_of(built(GAME + " --no-coach --guesses 2"))
    pairs = patterns()[::41]  # Two other engines try them all.
    assert_right(check_pairs(model, game_row(model, 0), pairs, run_in(FormulasFile())), len(pairs))


@pytest.mark.slow
def test_known_scores_in_formulas(model):
    pairs = [(digits(c["code"]), digits(c["guess"])) for c in own_cases("mastermind-scores.csv")]
    assert_right(check_pairs(model, game_row(model, 0), pairs, run_in(FormulasFile())), len(pairs))


@pytest.mark.slow
def test_every_pair(model):
    assert_right(try_pairs(model, game_row(model, 0), Effort(exhaustive=True)), 1_679_616)


@in_programs("formualizer", "office")
def test_whole_games(model, program):
    plays = [game_play(game_board(model), seed) for seed in range(16)]
    assert {play.expected["Outcome"][0] for play in plays} == {"Won", "Lost", "Playing"}
    assert any(play.typed["Guesses"][-1] == 0 for play in plays)
    assert_right(check_scenarios(model, "Games", plays, run_in(program)))


@pytest.mark.slow
def test_a_game_with_each_outcome_in_formulas(model):
    plays = [game_play(game_board(model), seed) for seed in range(16)]
    one_each = list({play.expected["Outcome"][0]: play for play in plays}.values())
    assert_right(check_scenarios(model, "Games", one_each, run_in(FormulasFile())), 3)


@in_programs("formualizer", "office")
def test_games_below_earlier_ones(model, program):
    plays = [later_game(game_board(model), seed) for seed in range(8)]
    assert plays[0].expected["NumberInPlay"] == [1]  # after the highest number
    assert_right(check_scenarios(model, "Games", plays, run_in(program)))


def test_n_starts_the_next_game_and_deleting_it_brings_the_last_one_back(window):
    window["AllGuesses"] = [*SECRET, "n", "", "", "", *SECRET]
    assert (window["Secret"], window["Outcome"]) == (list(secret_code(43)), "Playing")
    window["AllGuesses"] = SECRET
    assert window["Status"] == "You cracked it in 1! New game: type N, then Enter."


@pytest.mark.parametrize("entry", ["green", "nn", "n1", " "])
def test_only_n_itself_starts_a_game(window, entry):
    window["AllGuesses"] = [entry]
    assert (window["NumberInPlay"], window["Status"][:19]) == (42, "Row 1: change peg 1")


def test_the_last_game_has_all_its_rows_and_says_that_the_sheet_is_full(window):
    window["AllGuesses"] = [""] * 4 * 187 + ["N", "", "", ""] + [1] * 47 + ["N"]
    assert (window["NumberInPlay"], window["Status"][:20]) == (43, "Row 12: change peg 4")
    window["AllGuesses"] = [""] * 4 * 187 + ["N", "", "", ""] + [1] * 48
    assert window["Status"].endswith("This sheet is full: open a fresh copy.")


@pytest.mark.parametrize(
    "size",
    [
        "--pegs 2 --colours 2 --guesses 1",
        pytest.param("--pegs 3 --colours 10 --guesses 30", marks=pytest.mark.slow),
        pytest.param("--pegs 8 --colours 10 --guesses 3", marks=pytest.mark.slow),
        pytest.param("--pegs 8 --colours 8 --guesses 2 --no-repeats", marks=pytest.mark.slow),
        pytest.param("--pegs 4 --colours 5 --guesses 5 --no-repeats", marks=pytest.mark.slow),
    ],
)
def test_other_sizes(built, size):
    report = check_workbook(built(f"mastermind --game 1 {size}"))
    assert report.ok, report.as_text()
    assert {finding.engine for finding in report.findings} == {FAST}


@pytest.mark.slow
def test_the_largest_board_deals_the_same_secrets_in_libreoffice(built, office):
    model = model_of(built("mastermind --game 1 --pegs 8 --colours 10 --guesses 3"))
    plays = [game_play(game_board(model), seed) for seed in range(200)]
    assert_right(check_scenarios(model, "Games", plays, run_in(office)))


@in_programs("formualizer", "office")
def test_pasted_rubbish_is_named_and_gives_no_error(built, program):
    window = Window(built(GAME), program)
    window["Coach"] = "Hint"
    for rubbish in 7, 0, 2.5, "r", "*", " ", "1 ", "12":
        window["Guesses"] = [*MISS, 1, 1, rubbish, 1, *MISS]
        assert window["Blacks"][:3] == [0, "", ""]
        assert window["Status"].startswith("Row 2: change peg 3 to a number from 1 to 6.")
    assert window.errors() == {}


@pytest.mark.parametrize(
    ("guesses", "status"),
    [
        ([], "Row 1: type 4 numbers from 1 to 6, with Tab after each."),
        ([1, "", 2], "Row 1: now peg 2."),
        (["", "", "", "", *SECRET], "Row 1 needs peg 1 before the rows below it can count."),
        (
            [SECRET[0]] * 4,
            f"Row 1 scored {SECRET.count(SECRET[0])} black, 0 white. Now guess 2 of 12.",
        ),
        ([*MISS, *map(str, SECRET), "rubbish"], "You cracked it in 2!"),
        (MISS * 11 + SECRET, "You cracked it in 12!"),
        (MISS * 12, "Out of guesses. The code was 5 3 6 1."),
        ([*MISS, 0], "You gave up. The code was 5 3 6 1."),
        ([*MISS, 0, 1], "Row 2: change peg 1"),
        ([1, "", "", "", 0], "Row 1 needs peg 2"),
        ([1122], "Row 1: put one number of 1122 in each cell. The mastermind-match workbook"),
    ],
)
def test_the_status_says_what_to_do(window, guesses, status):
    window["Guesses"] = guesses
    assert window["Status"].startswith(status)
    assert window["D3:G3"] == (["?"] * 4 if status.startswith("Row") else SECRET)


@in_programs("formualizer", "office")
def test_a_date_is_no_game_number_unless_it_is_all_digits(built, program):
    window = Window(built(GAME), program)
    for date in "29/12/2026", "12/29/2026", "2026-12-29", "1e3":
        window["GameNumber"] = date
        assert window["Status"].startswith(f"“{date}” is no game number.")
    for typed in "01022027", "1 022 027":
        window["GameNumber"] = typed
        assert window["Secret"] == list(secret_code(1022027))
    window["Guesses"] = ["#12/29/2026"]
    assert window["Status"].startswith("“12/29/2026” is no game number.")


@pytest.mark.parametrize("number", ["", 0, 1.5, 10**8, "x"])
def test_a_bad_game_number_stops_the_scoring(window, number):
    window["GameNumber"], window["Guesses"] = number, SECRET
    assert "game number" in window["Status"]
    assert (window["Blacks"][0], window["Secret"], window.errors()) == ("", [""] * 4, {})


def test_a_friends_code(window):
    window["Guesses"], window["OwnCode"] = [6, 6, 1, 2], [6, 6, 1]
    assert window["Blacks"][0] == ""
    assert "Friend sheet" in window["Status"]
    window["OwnCode"], window["GameNumber"] = [6, 6, 1, "2"], ""
    assert window["Status"].startswith("A friend's code. You cracked it in 1!")
    window["Guesses"], window["GameNumber"] = [], 7
    assert "until they type another or delete it" in window["Status"]


def test_no_formula_would_follow_a_peg_that_is_cut_and_pasted(model):
    """A reference moves only with its corners, so those must be locked cells."""
    pegs = {*model.named("OwnCode").cells(), *model.named("AllGuesses").cells()}
    everything = Circuit(model, [], [cell.area for cell in model.formulas])
    read = {area for areas in everything.formulas.values() for area in areas}
    corners = [(area.first, [*area.cells()][-1]) for area in read if area.among(pegs)]
    assert len(corners) == 1 + 1 + model.named("AllGuesses").height
    assert all(pegs.isdisjoint(ends) for ends in corners)


def test_without_repeats_no_code_has_any(built, office):
    window = Window(built("mastermind --game 1 --colours 4 --no-repeats"), office)
    offered = set()
    for _ in range(30):
        office.recalculate()
        offered.add(tuple(window["RandomCode"]))
    assert len(offered) > 1
    assert all(sorted(code) == [1, 2, 3, 4] for code in offered)
    window["OwnCode"] = [1, 1, 2, 3]
    assert "4 different numbers" in window["Status"]


def test_nothing_visible_depends_on_the_secret_but_the_clues(window, built):
    def visible():
        return {c: v for c, v in window.results().items() if c.sheet == "Board"}

    window["Coach"], window["Guesses"], window["OwnCode"] = "Hint", [1, 1, 2, 2], [3, 4, 5, 1]
    before = visible()
    window["OwnCode"] = [2, 6, 6, 6]  # the same clue: one white
    assert visible() == before
    book = styled(built(GAME))
    assert [s.title for s in book if s.sheet_state == "visible"] == ["Board", "Friend", "Formulas"]


@pytest.mark.slow
def test_a_game_survives_save_and_reopen(built, office, tmp_path):
    window = Window(built(GAME), office)
    window["GameNumber"], window["Guesses"] = 20270100, [1, 2, "N", "", 1, 1, 2, 2, 3, 3, 4, 5]
    before = [window[name] for name in ("Secret", "Blacks", "Whites", "Status")]
    office.save(tmp_path / "saved.xlsx")
    window = Window(tmp_path / "saved.xlsx", office)
    assert [window[name] for name in ("Secret", "Blacks", "Whites", "Status")] == before
    assert window["Secret"] == list(secret_code(20270101))
    assert check_workbook(tmp_path / "saved.xlsx").ok


def test_it_opens_on_the_first_peg_and_fits_the_screen(built, model):
    board = styled(built(GAME)).active
    assert board.sheet_view.selection[0].activeCell == model.named("Guesses").address()[:2]
    rows = range(1, model.named("Guesses").bottom + 1)
    assert sum(board.row_dimensions[row].height for row in rows) * 4 / 3 <= SCREEN_HEIGHT


def test_each_build_picks_its_own_number(run, tmp_path):
    numbers = set()
    for _ in range(3):
        run("mastermind", "--no-coach", "-o", tmp_path / "a.xlsx")
        numbers.add(Window(tmp_path / "a.xlsx")["GameNumber"])
    assert len(numbers) > 1


@in_programs("formualizer", "office")
def test_the_coach(model, program):
    plays = [coach_play(game_board(model), seed) for seed in range(24)]
    assert_right(check_scenarios(model, "Coach", plays, run_in(program)))


@pytest.mark.slow
def test_a_small_coach_in_formulas(built):
    model = model_of(built("mastermind --game 1 --pegs 3 --colours 3 --guesses 4"))
    plays = [coach_play(game_board(model), seed) for seed in range(6)]
    first_game = dict.fromkeys(CHOOSING, (0,))  # This engine is slow to read all the lines.
    plays = [replace(play, typed={**play.typed, **first_game}) for play in plays]
    assert_right(check_scenarios(model, "Coach", plays, run_in(FormulasFile())))


def test_the_coach_is_off_until_asked_and_marks_probes(window):
    window["OwnCode"], window["Guesses"] = [3, 4, 5, 6], [1, 1, 2, 2, 3, 3, 4, 4, 1, 5, 5, 5]
    assert window["CodesLeft"][:3] + window["N4:N6"] + window["Hint"] == [""] * 10
    window["Coach"] = "count"
    assert window["CodesLeft"][:2] == [256, 56]
    assert (window["N4:N6"], window["Hint"]) == (["", "", "probe (row 1)"], [""] * 4)
    window["Guesses"] = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5]
    assert window["N4:N6"] == ["", "", "probe (row 2)"]


def test_the_coach_reads_only_the_clues(model):
    clues = [model.named("Blacks"), model.named("Whites")]
    coach = [cell.area for cell in model.formulas if cell.sheet == "Coach"]
    assert Circuit(model, [], coach).formulas.keys() >= set(model.named("Secret").cells())
    assert Circuit(model, clues, coach).formulas.keys().isdisjoint(model.named("Secret").cells())


def test_a_large_board_says_that_it_has_no_coach(run, tmp_path):
    status, _, err = run("mastermind", "--pegs", 5, "-o", tmp_path / "a.xlsx")
    model = model_of(tmp_path / "a.xlsx")
    assert (status, model.has("Coach")) == (0, False)
    assert "coach is left out" in err
    assert any("too large for the coach" in str(text) for text in model.constants.values())
    assert run("mastermind", "--pegs", 5, "--no-coach", "-o", tmp_path / "a.xlsx")[2] == ""


def test_a_template_with_a_0_peg_is_sent_to_the_match(run):
    template = ROOT / "templates" / "bulls-and-cows-0-to-9.toml"
    assert_refused(run("mastermind", "--template", template), "mastermind-match")
