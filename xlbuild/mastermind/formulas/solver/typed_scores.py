"""Scores that a person types for the sheet's guesses, and what may be wrong with them."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlbuild.mastermind.formulas.sieve import Sieve, sieve
from xlbuild.mastermind.formulas.typed_keys import TypedScores, is_impossible
from xlbuild.mastermind.rules import PEGS, all_codes
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import IF, position
from xlbuild.sheet.layout import Range, Sheet
from xlbuild.sheet.tables import Case, Steps, Table


@dataclass(frozen=True, eq=False)
class Progress:
    """How far the typed scores have come."""

    rows: Table
    scores: TypedScores
    guess: Range
    fitting: Sieve
    broken_row: Range  # the first that leaves no code, or 0
    next_row: Range  # the one to score now, or 0
    is_done: Expr
    status: Range


def codes_that_fit(sheet: Sheet, guess: Range, scores: TypedScores) -> Sieve:
    return sieve(sheet, all_codes(), guess, scores.blacks, scores.whites, scores.known == 1)


def first_contradiction(steps: Steps, fitting: Sieve) -> Range:
    return steps.calc(
        "First contradiction",
        position(0, fitting.codes_left),
        why="The first row after which no code fits; 0 if there is none.",
    )


def complaints(steps: Steps, scores: TypedScores, broken_row: Range, next_row: Range) -> list[Case]:
    """What the status line says of scores that cannot be used."""
    blacks, whites = (
        steps.calc(
            f"Its {cells.label.lower()}",
            IF(broken_row == 0, 0, cells.pick(broken_row)),
            why="The score on the row of the first contradiction.",
        )
        for cells in (scores.blacks, scores.whites)
    )
    score = "Row " & broken_row & ": " & blacks & " black and " & whites
    return [
        Case(
            "Impossible score",
            is_impossible(blacks, whites, PEGS),
            score & " white is impossible. Correct it.",
            why="Shown for a score that no guess can earn: more than four key pegs, or three "
            "blacks and a white, as the last peg would have no other place to go.",
        ),
        Case(
            "Contradiction",
            broken_row > 0,
            "No code gives these scores, from row "
            & broken_row
            & " on. Check that row and those above.",
            why="Shown when each score is possible, but no code gives them all.",
        ),
        Case(
            "Bad entry",
            IF(next_row == 0, 0, scores.bad.pick(next_row)) == 1,
            "Row "
            & next_row
            & f": blacks and whites are numbers from 0 to {PEGS}. Shift+Tab goes back.",
            why="Shown when the row that is to be scored holds anything else.",
        ),
    ]


def status_or_prompt(steps: Steps, cases: Sequence[Case], next_row: Range) -> Range:
    prompt = "Row " & next_row & ": type this guess's blacks and whites, with Tab after each."
    return steps.first_that_applies(cases, prompt)
