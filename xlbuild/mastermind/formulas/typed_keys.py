"""Reads the blacks and whites that a person types, as in the solver and the helper."""

from dataclasses import dataclass

from xlbuild.mastermind.formulas.roll import Roll
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, IF, OR, flag
from xlbuild.sheet.inputs import place_in
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Table

DIGITS = "0123456789"


@dataclass(frozen=True, eq=False)
class TypedScores:
    """Each has a cell for each row."""

    filled: Range  # how many of the two boxes hold anything
    bad: Range  # 1 where an entry is no number of key pegs
    wanted: Range  # 1 where a score is asked for; the caller fills it
    known: Range  # 1 where a wanted score is complete
    blacks: Range  # "" unless known
    whites: Range


def read_scores(rows: Table, roll: Roll, pegs: int) -> TypedScores:
    """The last two boxes of each line hold the blacks and the whites."""
    blacks_text, whites_text = (
        rows.calc(f"{label}, as text", roll.typed(rows.down, column), "What was typed.")
        for column, label in enumerate(("Blacks", "Whites"), start=roll.boxes.width - 1)
    )
    filled = rows.calc(
        "Boxes filled",
        flag(blacks_text != "") + flag(whites_text != ""),
        why="How many of the score's two boxes hold anything.",
    )
    blacks = rows.calc(
        "Blacks typed",
        place_in(blacks_text, DIGITS) - 1,
        why="The digit that was typed, or -1 for anything else.",
    )
    whites = rows.calc(
        "Whites typed",
        IF(AND(blacks == pegs, whites_text == ""), 0, place_in(whites_text, DIGITS) - 1),
        why="The digit that was typed, or -1. When every peg is black, an empty cell means 0.",
    )
    bad = rows.calc(
        "Bad entry",
        flag(OR(AND(blacks < 0, blacks_text != ""), AND(whites < 0, whites_text != ""))),
        why="1 if something was typed or pasted that is no number of key pegs.",
    )
    wanted = rows.add("Wanted")
    known = rows.calc(
        "Known",
        flag(AND(wanted == 1, blacks >= 0, whites >= 0)),
        why="1 if this row's score is wanted and both of its numbers are in.",
    )
    why = "The typed number once the row's score is known; empty until then."
    return TypedScores(
        filled,
        bad,
        wanted,
        known,
        rows.calc("Blacks", IF(known == 1, blacks, ""), why),
        rows.calc("Whites", IF(known == 1, whites, ""), why),
    )


def is_impossible(blacks: Expr, whites: Expr, pegs: int) -> Expr:
    """More key pegs than pegs; or one white among blacks, which has no other place to go."""
    return OR(blacks + whites > pegs, AND(blacks == pegs - 1, whites == 1))
