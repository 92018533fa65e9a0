"""The hand-out as a learner sees it."""

import openpyxl
import pytest

import xlbuild
from tests.appearance import Screen
from tests.engines import Window
from tests.hand_outs import rearranged, stale_after_recalculating
from tests.support import assert_refused, in_programs, model_of
from xlbuild.connect4.formulas.challenge.known_games import PRACTICE, WORKED
from xlbuild.connect4.rules import replay
from xlbuild.connect4.search.questions import deal_questions
from xlbuild.connect4.tasks.spelling import QUESTIONS, understood
from xlbuild.sheet.hand_out import BAD, GOOD

KNOWN = [result for game in PRACTICE for result in game.results]
PROGRESS = PRACTISED, MODELLED, ANSWERED = "E11", "E12", "E13"
PRACTICE_SIGNS, MODEL_SIGNS = "Practice!G5:G14", "Model!B8:E8"


@pytest.fixture(scope="module")
def path(built):
    return built("connect4-challenge --game 42")


@pytest.fixture
def window(path):
    return Window(path)


def test_it_opens_with_its_questions_and_nothing_started(window):
    assert (window["GameNumber"], window["Questions"]) == (42, deal_questions(42))
    assert window["Games!A5:B5"] == ["Game 1", window["Questions"][0]]
    assert window.model.named("MyAnswers") == window.model.area("Games!C5:F14")
    assert [window[cell] for cell in PROGRESS] == ["Not started"] * 3
    assert window["MyMoves"] == PRACTICE[0].moves
    assert {*window[PRACTICE_SIGNS], *window[MODEL_SIGNS], *window["MyAnswers"]} == {""}


def test_the_game_number_cannot_be_typed_over(path):
    sheet, row, column = next(model_of(path).named("GameNumber").cells())
    start = openpyxl.load_workbook(path)[sheet]
    assert start.protection.sheet and start.cell(row, column).protection.locked


def test_no_answer_is_given_away(path, built):
    """Another number changes the questions and nothing else, so no cell tells of their results."""
    ours, other = model_of(path), model_of(built("connect4-challenge --game 43"))
    assert ours.formulas == other.formulas and ours.stored == other.stored
    assert ours.constants.keys() == other.constants.keys()
    differing = {value for cell, value in ours.constants.items() if value != other.constants[cell]}
    assert differing == {42, *deal_questions(42)}


@pytest.mark.parametrize("count", [1, pytest.param(100, marks=pytest.mark.slow)])
def test_any_number_of_questions(tmp_path, count):
    window = Window(xlbuild.build_connect4_challenge(tmp_path / "a.xlsx", game=5, questions=count))
    window.enter({"MyAnswers": [1] * 4 * count, "QuestionNumber": count})
    assert window[ANSWERED].startswith(f"{4 * count} of {4 * count} answers filled in. They are")
    assert window["MyMoves"] == deal_questions(5, count)[-1]


def test_too_many_questions_are_refused(run, tmp_path):
    result = run("connect4-challenge", "--questions", 101, "-o", tmp_path / "a.xlsx")
    assert_refused(result, "questions", "1 to 100")


def test_the_replay_gives_the_key(path, tmp_path):
    key = Window(xlbuild.build_connect4_replay(tmp_path / "key.xlsx", games_file=path))
    games = map(replay, deal_questions(42))
    assert key["Results"][:40] == [x for g in games for x in (g.winner, g.pieces, g.column, g.row)]


@pytest.mark.parametrize("known", [WORKED, *PRACTICE], ids=lambda known: known.ending)
def test_a_known_game_is_full_and_ends_as_it_says(known):
    game = replay(known.moves)
    columns, rows = ({cell[axis] for cell in game.winning} for axis in (0, 1))
    shapes = {
        "four in a column": (len(columns), len(rows)) == (1, 4),
        "four in a row": (len(columns), len(rows)) == (4, 1),
        "five in a row": (len(columns), len(rows)) == (5, 1),
        "a rising diagonal": len({c - r for c, r in game.winning}) == 1,
        "a falling diagonal": len({c + r for c, r in game.winning}) == 1,
        "two lines at once": len(game.winning) == 7,
        "a win on the last move": game.pieces == 42 and game.winner == "Yellow",
        "a draw": game.winner == "Draw",
    }
    assert sorted(known.digits) == sorted("1234567" * 6) and shapes[known.ending]


def test_the_worked_game_shows_its_board_and_results(window):
    board = replay(WORKED.moves).board
    cells = [(column, row) for row in range(6, 0, -1) for column in range(1, 8)]
    assert window["WorkedBoard"] == [board.get(cell, "") for cell in cells]
    assert window["N8:Q8"] == ["Red", 15, 7, "D"]


@pytest.mark.parametrize(
    ("answers", "signs", "status"),
    [
        (KNOWN, ["✓"] * 10, "✓ 10 of 10 right"),
        (KNOWN[:4], ["✓", ""], "1 of 10 right"),
        (KNOWN[:6], ["✓", ""], "1 of 10 right. Practice 2 still needs some of its four results."),
        ([" "] * 40, [""] * 10, "Not started"),
        (
            [*KNOWN[:5], 13],
            ["✓", "✗ Yellow, 12, 6, A", ""],
            "✗ 1 of 10 right. Practice 2 ends in four in a row: expected Yellow, 12, 6, A.",
        ),
    ],
)
def test_practice(window, answers, signs, status):
    window["PracticeAnswers"] = answers
    assert (window[PRACTICE_SIGNS][: len(signs)], window[PRACTISED]) == (signs, status)


SPELLINGS = {
    "winner": "Red|r| RED |Red wins!|Winner: red|🔴|🟥|P1|Player 1|player 1 wins|1 won.|X|First|"
    "yellow|Y|Yellow (2)|🟡|🟨|p2|Player 2 won|O|second player|Draw|D|t|N/A|na|-|drawn|It's a tie|"
    "None|nobody|Neither|no one|No-one|No winner|stalemate|Reddish|R.|Blue|12|Rd|Red or Yellow|"
    "Red loses",
    "pieces": "7|07|7 pieces|Move 7|#7|7 moves|12 discs|1 2|42|4.2|G|seven|-7",
    "column": "5|E|e|Column 5|col. 5|Col: F|#6|column|55|5.5",
    "row": "D|d| a |Row D|row 4|Row: 1|F|6|G|7|DD|04",
}


@in_programs("formualizer", pytest.param("office", marks=pytest.mark.slow))
def test_a_result_is_ticked_just_when_the_marker_takes_it(path, program):
    window = Window(path, program)
    for place, question in enumerate(QUESTIONS):
        for typed in [*SPELLINGS[question].split("|"), 0, 1, 2, -1, 4, 7, 1.2]:
            rows = [[*game.results] for game in PRACTICE]
            expected = [understood(question, typed) == row[place] for row in rows]
            for row in rows:
                row[place] = typed
            window["PracticeAnswers"] = [result for row in rows for result in row]
            assert [sign == "✓" for sign in window[PRACTICE_SIGNS]] == expected, (question, typed)


def test_a_draw_needs_no_winner(window):
    window["PracticeAnswers"] = ["" if place % 4 == 0 else x for place, x in enumerate(KNOWN)]
    assert window[PRACTICE_SIGNS] == [""] * 9 + ["✓"]


def test_the_model_is_marked_on_the_chosen_practice_game(window):
    for number, game in enumerate(PRACTICE, start=1):
        window.enter({"PracticeNumber": number, "MyResults": game.results})
        assert (window["MyMoves"], window[MODEL_SIGNS]) == (game.moves, ["✓"] * 4)
        assert window[MODELLED].startswith(f"Right on practice {number}. One game proves nothing")


@pytest.mark.parametrize(
    ("entries", "signs", "status"),
    [
        ({"MyResults": ["R"]}, ["✓", "", "", ""], "No miss so far on practice 1. Still to do: Pie"),
        (
            {"MyResults": ["R", 8, "E", 3]},
            ["✓", "✗ 7", "✓", "✗ D"],
            "✗ Practice 1 ends in four in a column. Pieces: expected 7.",
        ),
        ({"MyResults": KNOWN[4:8], "MyMoves": PRACTICE[1].moves}, ["✓"] * 4, "Right on practice 2"),
        ({"MyResults": KNOWN[:4], "QuestionNumber": 2}, [""] * 4, "These moves are no practice"),
        ({"MyResults": KNOWN[:4], "PracticeNumber": 11}, [""] * 4, "These moves are no practice"),
        ({"MyResults": KNOWN[:4], "MyMoves": "5*"}, [""] * 4, "These moves are no practice"),
    ],
)
def test_the_model_is_told_what_is_amiss(window, entries, signs, status):
    window.enter(entries)
    assert (window[MODEL_SIGNS], window[MODELLED][: len(status)]) == (signs, status)


def test_answers_are_counted_and_never_judged(window):
    window["MyAnswers"] = ["Red", 9, " ", "", "Purple"]
    assert window[ANSWERED] == "3 of 40 answers filled in."


def test_a_changed_game_is_named(window):
    window.enter({"PracticeAnswers": KNOWN, "Practice!B6": PRACTICE[0].moves, "Games!B7": ""})
    assert window[PRACTICE_SIGNS][:3] == ["✓", "✗ changed", "✓"]
    assert window[PRACTISED].startswith("✗ Practice 2 has been changed")
    assert window[ANSWERED].startswith("✗ Game 3 has been changed, so it earns nothing.")


@pytest.mark.slow
def test_inserting_and_renaming_change_no_tally(path, office, tmp_path):
    entries = {"PracticeAnswers": KNOWN, "MyResults": KNOWN[:4], "MyAnswers": [1] * 40}
    in_lists = [2, 5, 7, 14], "ACDF"
    insertions = {"Practice": in_lists, "Games": in_lists, "Model": ([5, 7], "BCE")}
    window = Window(rearranged(path, tmp_path / "moved.xlsx", entries, insertions), office)
    assert window.model.named("MyAnswers").size == 12 * 6
    progress = [window[cell].partition(".")[0] for cell in PROGRESS]
    assert progress == ["✓ 10 of 10 right", "Right on practice 1", "40 of 40 answers filled in"]


@pytest.mark.slow
def test_a_hard_recalculation_leaves_no_old_value(built, office):
    entries = {"PracticeAnswers": KNOWN, "PracticeNumber": 2, "MyResults": KNOWN[4:8]}
    entries |= {"MyAnswers": [1] * 400, "Games!B104": "4"}
    largest = built("connect4-challenge --game 42 --questions 100")
    window, stale = stale_after_recalculating(largest, entries, office)
    assert stale == {}
    assert (window["Passed"], window["Answered"], window[MODEL_SIGNS]) == (10, 400, ["✓"] * 4)


@pytest.mark.slow
def test_what_a_learner_sees(path):
    screen = Screen(path)
    screen["PracticeAnswers"], screen["MyResults"] = [*KNOWN[:4], "Red"], ["Red", 8]
    good, bad = ((look.colour, look.fill) for look in (GOOD, BAD))
    assert screen["Practice!G5:G6"] == [("✓", *good), ("✗ Yellow, 12, 6, A", *bad)]
    assert screen["Model!B8:C8"] == [("✓", *good), ("✗ 7", *bad)]
    assert screen.accepts("PracticeNumber", 10) and not screen.accepts("PracticeNumber", 11)
    assert not screen.accepts("Model!B8", 1)
