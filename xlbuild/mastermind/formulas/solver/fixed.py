"""The formulas behind `Fixed`: the scores of six guesses that never change name any code."""

from collections.abc import Sequence

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.roll import Roll
from xlbuild.mastermind.formulas.solver import typed_scores
from xlbuild.mastermind.formulas.solver.typed_scores import Progress
from xlbuild.mastermind.formulas.typed_keys import read_scores
from xlbuild.mastermind.rules import PEGS, Code
from xlbuild.sheet.formula import chain
from xlbuild.sheet.functions import position
from xlbuild.sheet.layout import Sheet
from xlbuild.sheet.tables import Case, Steps, Table


def decode(
    workings: Sheet, codes: Sheet, axes: Axes, guesses: Sequence[Code], roll: Roll
) -> Progress:
    """`codes` is the sheet on which every code is tried against the scores."""
    rows = Table(workings, "Fixed: the scores", axes.turns)
    guess = rows.given("Guess", axes.pegs, name="FixedGuesses").fill(guesses)
    scores = read_scores(rows, roll, PEGS)
    scores.wanted.write(*[1] * len(axes.turns))
    fitting = typed_scores.codes_that_fit(codes, guess, scores)

    steps = Steps(workings, "Fixed: the result")
    broken_row = typed_scores.first_contradiction(steps, fitting)
    next_row = steps.calc(
        "Row to score",
        position(0, scores.known),
        why="The first row without a score; 0 when all six are in.",
    )
    cases = [
        *typed_scores.complaints(steps, scores, broken_row, next_row),
        Case(
            "Decoded",
            next_row == 0,
            chain("&", ["Your code is ", *fitting.first_fit.columns(), ". ", roll.again]),
            why="Shown when all six scores are in. Until then, the next score is asked for.",
        ),
    ]
    status = typed_scores.status_or_prompt(steps, cases, next_row)
    return Progress(rows, scores, guess, fitting, broken_row, next_row, next_row == 0, status)
