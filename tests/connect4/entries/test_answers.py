"""`check` on answers to the Connect 4 case: in a table of one's own, and in the hand-out."""

import re

import pytest

from tests.connect4.entries.test_case import model
from tests.entries import checked, write
from tests.hand_outs import rearranged
from tests.support import edited, model_of
from xlbuild import check_workbook, mark_folder
from xlbuild.connect4.search.questions import deal_questions
from xlbuild.connect4.tasks.spelling import true_answers, understood

pytestmark = pytest.mark.usefixtures("briefly")
HAND_OUT = "connect4-challenge --game 42"
GAMES = deal_questions(42)
KEY = [list(true_answers(re.sub(r"\D", "", game)).values()) for game in GAMES]
HEADINGS = ["Moves", "Winner", "Pieces played", "Final column", "Final row"]


def table(**changes):
    rows = {f"A{n}": [game, *key] for n, (game, key) in enumerate(zip(GAMES, KEY, strict=True), 2)}
    return {"A1": HEADINGS} | rows | changes


@pytest.fixture
def check(run, tmp_path):
    return lambda cells, *flags: checked(run, write(tmp_path / "entry.xlsx", cells), *flags)


@pytest.fixture
def answered(built, tmp_path):
    """The hand-out with its first so many answers right, and some other edits."""

    def fill(count, edits=None):
        cells = model_of(built(HAND_OUT)).named("MyAnswers").cells()
        typed = dict(zip(cells, [answer for key in KEY for answer in key][:count], strict=False))
        return edited(built(HAND_OUT), tmp_path / "mine.xlsx", typed | (edits or {}))

    return fill


def test_right_answers_pass_in_any_of_their_spellings(check):
    winner, pieces, column, row = KEY[0]
    spelt = [winner[0].lower(), f"{pieces} pieces", str(column), "ABCDEF".index(row) + 1]
    report = check(table(B2=spelt))
    assert (report["verdict"], report["tried"], report["credit"]) == ("right", 40, 1)


def test_each_answer_earns_its_share(check):
    report = check(table(C3=KEY[1][1] + 1, B5=[None] * 4))
    assert (report["wrong"], report["credit"], report["example"]["game"]) == (5, 0.875, "Game 2")


def test_rows_counted_from_the_top_are_told_so(check):
    flipped = {f"E{n}": 6 - "ABCDEF".index(key[3]) for n, key in enumerate(KEY, 2)}
    assert "counting" in [cause["kind"] for cause in check(table(**flipped))["causes"]]


def test_an_unknown_heading_fails_no_answer(check):
    assert check(table(C1="How long?"))["verdict"] == "right"
    assert check(table(C1="How long?", C2=99))["verdict"] == "none"


def test_a_game_with_an_uneven_separator_still_counts(check):
    report = check(table(A3=[GAMES[1].replace(", ", ",", 1), *KEY[1]], C3=99))
    assert (report["tried"], report["wrong"]) == (40, 1)


def test_digits_in_words_are_no_moves(check):
    flags = "--games", "A1:A11", "--answers", "B1:E11"
    assert check(table(A1="Moves (1-7)"), *flags)["verdict"] == "right"
    assert "words among its moves" in check(table(A3=f"Game 2: {GAMES[1]}"), *flags)["reason"]


@pytest.mark.parametrize("text", ["Yellow beats Red", "Red loses", "Red or Yellow"])
def test_a_sentence_is_not_read_by_its_first_colour(text):
    assert understood("winner", text) == text


def test_a_model_that_gives_only_the_winner_is_told_what_is_missing(check):
    cells = model(A4=None, A5=None, A6=None, B5=None, B6=None, J2=None)
    report = check(cells, "--moves", "B1", "--results", "B3")
    assert report["verdict"] == "right"
    assert "does not give the pieces played" in report["remarks"][-1]


def test_the_hand_out_is_marked_on_every_question(answered):
    assert check_workbook(answered(40)).ok
    assert check_workbook(answered(12)).as_json()["credit"] == 0.3


def test_a_question_that_was_changed_or_removed_earns_nothing(answered):
    removed = {("Games", row, 1): None for row in range(8, 15)}
    assert check_workbook(answered(12, removed)).as_json()["credit"] == 0.3
    report = check_workbook(answered(40, {("Games", 5, 2): GAMES[1]})).as_json()
    assert report["credit"] == 0.9
    assert report["causes"][0]["text"].startswith("Game 1 is not the game that was set")


def test_a_rearranged_hand_out_is_marked_the_same(built, tmp_path):
    entries = {"MyAnswers": [answer for key in KEY for answer in key]}
    path = rearranged(built(HAND_OUT), tmp_path / "a.xlsx", entries, {"Games": ([2, 7], ["D"])})
    assert (report := check_workbook(path)).ok and report.tried == 40


@pytest.mark.slow
def test_two_who_answered_one_game_rightly_are_not_alike(answered, tmp_path):
    (folder := tmp_path / "class").mkdir()
    for name in "ann", "bo":
        answered(4).rename(folder / f"{name}.xlsx")
    marks = mark_folder(folder, tmp_path / "marks.csv")
    assert [(mark.task, mark.same_as) for mark in marks] == [("answers", [])] * 2
