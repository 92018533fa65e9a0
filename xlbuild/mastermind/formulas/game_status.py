"""The Mastermind game's status line: one sentence that says what to do next."""

from dataclasses import dataclass

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.game import Rows, Secret, Standing
from xlbuild.mastermind.options import Options
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import AND, IF, IFERROR, LEN, MIN, VALUE, position
from xlbuild.sheet.layout import Range, Sheet
from xlbuild.sheet.tables import Case, Steps

THE_MATCH = "The mastermind-match workbook takes a whole guess in one cell."


@dataclass(frozen=True, eq=False)
class Status:
    message: Expr
    row: Range  # the row in play, or 0
    bad_peg: Range  # its first cell that holds no colour, or 0


def status(
    sheet: Sheet,
    options: Options,
    axes: Axes,
    secret: Secret,
    rows: Rows,
    standing: Standing,
    again: Range,
) -> Status:
    steps, done = Steps(sheet, "The row in play"), standing.done
    row = steps.calc("Row", MIN(done + 1, options.guesses), why="The first row with no score.")
    score = rows.blacks.pick(done) & " black, " & rows.whites.pick(done) & " white"
    clue = steps.text("Last clue", IF(done == 0, "", score), why="The last score in words.")
    opening = f"Row 1: type {options.pegs} numbers from 1 to {options.colours}"
    next_guess = ". Now guess " & row & f" of {options.guesses}."
    bad, unfinished = _unfinished_row(steps, axes, rows, row, standing.last_begun)
    active = steps.calc(
        "Row, while playing",
        IF(AND(standing.outcome == "Playing", secret.ready == 1), row, 0),
        why="The row to light up; 0 without a secret, and once the game is over.",
    )
    cases = [
        *_without_a_secret(options, secret),
        *_endings(steps, secret, standing, again),
        *unfinished,
        Case(
            "Row scored",
            done > 0,
            "Row " & done & " scored " & clue & next_guess,
            why="Between guesses: repeats the last clue, and asks for the next guess.",
        ),
        Case(
            "Friend's code set",
            secret.by_friend == 1,
            f"It stays until they type another or delete it. {opening}.",
            why="Before the first guess: warns that a new game does not change that code.",
        ),
    ]
    message = Steps(sheet, "The status: the first that applies").first_that_applies(
        cases, f"{opening}, with Tab after each."
    )
    return Status(IF(secret.by_friend == 1, "A friend's code. ", "") & message, active, bad)


def _without_a_secret(options: Options, secret: Secret) -> list[Case]:
    return [
        Case(
            "Friend's code unusable",
            AND(secret.ready == 0, secret.by_friend == 1),
            f"It needs {options.code_in_words}. Finish it on the Friend sheet, or clear it.",
            why="Shown while the friend's code is partly typed, or breaks the rules.",
        ),
        Case(
            "Game number unusable",
            secret.ready == 0,
            secret.number.complaint,
            why="Shown when the game number is missing or invalid, so that there is no secret.",
        ),
    ]


def _endings(steps: Steps, secret: Secret, standing: Standing, again: Range) -> list[Case]:
    first, *others = secret.code.columns()
    pegs = chain("&", [first, *(part for peg in others for part in (" ", peg))])
    code = steps.text("The code in words", "The code was " & pegs & ".", "For a game that is lost.")
    return [
        Case(
            "Won",
            standing.outcome == "Won",
            "You cracked it in " & standing.done & "! " & again,
            why="Shown when a guess matches the code.",
        ),
        Case(
            "Lost",
            standing.outcome == "Lost",
            IF(standing.gave_up == 1, "You gave up. ", "Out of guesses. ") & code & " " & again,
            why="Shown when the player gives up, or uses the last guess without finding the code.",
        ),
    ]


def _unfinished_row(
    steps: Steps, axes: Axes, rows: Rows, row: Range, last_begun: Range
) -> tuple[Range, list[Case]]:
    """The row's first bad peg, and what to say of a row that is not complete."""
    state = steps.calc(
        "Its pegs",
        IF(rows.guess.pick(row) > 0, "ok", IF(rows.typed.pick(row) == "", "empty", "bad")),
        why="Whether each cell holds a colour, nothing, or something else.",
        along=axes.pegs,
    )
    bad = steps.calc(
        "First bad peg", position("bad", state), why="The first cell that holds no colour, or 0."
    )
    empty = steps.calc(
        "First empty peg", position("empty", state), why="The first empty cell, or 0."
    )
    held = steps.calc(
        "In the bad peg", IF(bad == 0, "", rows.typed.pick(row, bad)), why="What that cell holds."
    )
    return bad, [
        Case(
            "Whole guess in one peg",
            AND(LEN(held) == len(axes.pegs), IFERROR(VALUE(held), 0) > 0),
            "Row " & row & ": put one number of " & held & f" in each cell. {THE_MATCH}",
            why="Shown when a whole guess was put into one cell.",
        ),
        Case(
            "Bad peg",
            bad > 0,
            "Row "
            & row
            & ": change peg "
            & bad
            & f" to a number from 1 to {len(axes.colours)}. Shift+Tab goes back.",
            why="Shown when a cell holds no colour.",
        ),
        Case(
            "Gap",
            last_begun > row,
            "Row "
            & row
            & " needs peg "
            & empty
            & " before the rows below it can count. Undo, or delete them.",
            why="Shown after a peg was deleted, or pasted too far down: rows are scored in order.",
        ),
        Case(
            "Row begun",
            rows.filled.pick(row) > 0,
            "Row " & row & ": now peg " & empty & ".",
            why="While a guess is being typed: points to its next empty cell.",
        ),
    ]
