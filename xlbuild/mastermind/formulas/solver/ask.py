"""The formulas behind `Ask`: each guess follows from the scores that a person types."""

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.roll import Roll
from xlbuild.mastermind.formulas.solver import typed_scores
from xlbuild.mastermind.formulas.solver.guesser import Lookup, guesses, no_strategy
from xlbuild.mastermind.formulas.solver.typed_scores import Progress
from xlbuild.mastermind.formulas.typed_keys import read_scores
from xlbuild.mastermind.rules import PEGS
from xlbuild.sheet.functions import AND, IF, MAX, SUM, flag
from xlbuild.sheet.layout import Range, Sheet
from xlbuild.sheet.tables import Case, Steps, Table


def ask(
    workings: Sheet,
    codes: Sheet,
    axes: Axes,
    lookup: Lookup,
    strategy: Range,
    roll: Roll,
) -> Progress:
    """`codes` is the sheet on which every code is tried against the scores."""
    rows = Table(workings, "Ask: the game", axes.turns)
    scores = read_scores(rows, roll, PEGS)
    goes_on = AND(scores.known.above == 1, scores.blacks.above != PEGS)
    scores.wanted.calc(
        flag(IF(axes.turns == 1, strategy != "", goes_on)),
        why="A score is wanted once the row above has one, and did not win.",
    )
    guess = guesses(rows, axes, strategy, lookup, scores.blacks, scores.whites)
    fitting = typed_scores.codes_that_fit(codes, guess, scores)

    steps = Steps(workings, "Ask: the result")
    broken_row = typed_scores.first_contradiction(steps, fitting)
    scored = steps.calc("Rows scored", SUM(scores.known), why="Counts the complete scores.")
    outcome = steps.calc(
        "Outcome",
        IF(broken_row > 0, "Contradiction", IF(MAX(scores.blacks) == PEGS, "Solved", "Playing")),
        why="Four blacks solve it only if that guess fits the scores above.",
        name="AskOutcome",
        wide=2,
    )
    next_row = steps.calc(
        "Row to score",
        IF(outcome == "Playing", scored + 1, 0),
        why="The first row without a score; 0 once the game is over.",
    )
    cases = [
        no_strategy(strategy == ""),
        *typed_scores.complaints(steps, scores, broken_row, next_row),
        Case(
            "Solved",
            outcome == "Solved",
            "Found your code in " & scored & "! " & roll.again,
            why="Shown after four blacks. Until then, the next score is asked for.",
        ),
    ]
    status = typed_scores.status_or_prompt(steps, cases, next_row)
    return Progress(rows, scores, guess, fitting, broken_row, next_row, outcome == "Solved", status)
