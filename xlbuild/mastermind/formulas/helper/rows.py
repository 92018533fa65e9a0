"""The helper's rows: each guess and its score as they were typed, and as the true code has them."""

from dataclasses import dataclass

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.roll import Roll
from xlbuild.mastermind.formulas.scoring import score_guesses
from xlbuild.mastermind.formulas.typed_keys import TypedScores, read_scores
from xlbuild.mastermind.formulas.whole_guess import read_whole, tidied
from xlbuild.mastermind.options import Options
from xlbuild.sheet.functions import AND, IF, MIN, OR, flag
from xlbuild.sheet.inputs import as_text
from xlbuild.sheet.layout import Range, Sheet
from xlbuild.sheet.tables import Steps, Table


@dataclass(frozen=True, eq=False)
class Rows:
    table: Table
    text: Range
    guess: Range  # each peg as a colour, or 0
    scores: TypedScores  # A score is wanted where there is a whole guess.


@dataclass(frozen=True, eq=False)
class Truth:
    """The code once it is revealed, and what each row should have scored."""

    text: Range
    is_code: Range
    blacks: Range
    whites: Range
    misscored: Range  # 1 or 0; "" without a code or a complete row


def read_rows(sheet: Sheet, options: Options, axes: Axes, roll: Roll) -> Rows:
    table = Table(sheet, "The rows of the game in play", axes.turns)
    text = table.calc("Guess, as text", roll.typed(axes.turns, 1), why="What was typed.")
    guess = read_whole(table, "Guess", tidied(table, text), options, axes.pegs)
    scores = read_scores(table, roll, options.pegs)
    scores.wanted.calc(flag(MIN(guess) > 0), why="A score counts only beside a whole guess.")
    return Rows(table, text, guess, scores)


def against_the_truth(options: Options, axes: Axes, rows: Rows, revealed: Range) -> Truth:
    table, typed = rows.table, rows.scores
    steps = Steps(table.sheet, "The true code")
    text = steps.calc("As text", as_text(revealed), why="What was typed.")
    code = read_whole(steps, "Its pegs", tidied(steps, text), options, axes.pegs)
    is_code = steps.calc("Is a code", flag(MIN(code) > 0), why="1 if every peg is a colour.")
    blacks, whites = table.add("True blacks"), table.add("True whites")
    applies = AND(is_code == 1, typed.known == 1)
    score_guesses(table, code, rows.guess, axes.colours, applies, blacks, whites)
    misscored = table.calc(
        "Misscored",
        IF(blacks == "", "", flag(OR(blacks != typed.blacks, whites != typed.whites))),
        why="1 where the true code gives another score than the one that was typed.",
        name="Misscored",
    )
    return Truth(text, is_code, blacks, whites, misscored)
