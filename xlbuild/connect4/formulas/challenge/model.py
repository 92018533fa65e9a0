"""Feeds a game to a learner's model, and marks its results if that game is one for practice."""

from dataclasses import dataclass

from xlbuild.connect4.formulas.challenge.game_list import (
    GameList,
    find_results,
    read_results,
    results,
)
from xlbuild.connect4.formulas.challenge.practice import Practice
from xlbuild.connect4.formulas.challenge.spellings import MISSING, RIGHT, WRONG, Spellings
from xlbuild.sheet.formula import chain
from xlbuild.sheet.functions import IF, OR, flag, position
from xlbuild.sheet.hand_out import without
from xlbuild.sheet.inputs import as_text, read_number
from xlbuild.sheet.layout import Range, Sheet
from xlbuild.sheet.tables import Case, Steps

CHOSEN = "ChosenMoves"


@dataclass(frozen=True, eq=False)
class ModelMarks:
    signs: Range  # one for each result
    status: Range


def choose_game(
    sheet: Sheet, practice: GameList, practice_number: Range, questions: GameList, number: Range
) -> Range:
    """The moves of the question with that number, or else of the practice game."""
    steps = Steps(sheet, "Model: the game to play")
    first = read_number(steps, practice_number, practice.moves.height)
    question = read_number(steps, number, questions.moves.height)
    practice_moves = IF(first == 0, "", practice.moves.pick(first))
    return steps.text(
        "Its moves",
        IF(question == 0, practice_moves, questions.moves.pick(question)),
        why="The question, if one is chosen; otherwise the practice game.",
        name=CHOSEN,
    )


def mark_model(
    practice: Practice, spellings: Spellings, moves: Range, headings: Range, answers: Range
) -> ModelMarks:
    is_played = practice.games.table.calc(
        "Played by the model",
        flag(as_text(moves) == practice.games.moves),
        why="1 for the game that is in MyMoves, however it got there.",
    )
    steps = Steps(is_played.sheet, "Model: its results")
    game = steps.calc(
        "Practice game", position(1, is_played), "0 if the moves are not one of them."
    )
    names, columns = find_results(steps, headings)
    typed = read_results(steps, answers.pick(column=columns))
    known = IF(game == 0, "", practice.expected.pick(game))
    expected = steps.calc("Expected", known, "Known only for a practice game.", results)
    marks = spellings.compare(steps, typed, expected)
    started = steps.calc(
        "Started",
        flag(without(chain("&", typed.columns()), " ") != ""),
        "1 if there is any result.",
    )
    sign = IF(marks == RIGHT, "✓", IF(marks == WRONG, "✗ " & expected, ""))
    signs = steps.calc(
        "Sign",
        IF(OR(game == 0, started == 0), "", sign),
        "A tick, or a cross with the known result.",
        results,
    )
    miss = steps.calc("First wrong result", position(WRONG, marks), "0 if there is none.")
    missing = steps.calc("First missing result", position(MISSING, marks), "0 if there is none.")
    cases = [
        Case("Not started", started == 0, "Not started", why="Shown until there is a result."),
        Case(
            "No practice game",
            game == 0,
            "These moves are no practice game, so the sheet cannot check your results.",
            why="The file holds no results for any other game.",
        ),
        Case(
            "A miss",
            miss > 0,
            "✗ Practice "
            & game
            & " ends in "
            & practice.ending.pick(game)
            & ". "
            & names.pick(column=miss)
            & ": expected "
            & expected.pick(column=miss)
            & ".",
            why="Puts the first wrong result into words.",
        ),
        Case(
            "A result is missing",
            missing > 0,
            "No miss so far on practice "
            & game
            & ". Still to do: "
            & names.pick(column=missing)
            & ".",
            why="Shown while the results that are there are right.",
        ),
    ]
    agrees = "Right on practice " & game & ". One game proves nothing, so try the others too."
    return ModelMarks(signs, steps.first_that_applies(cases, agrees))
