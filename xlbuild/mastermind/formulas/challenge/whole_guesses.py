"""Part 3: reads guesses that each fill one cell, such as `1234` or `1, 2, 3, 4`.

Like the marker, it does not take `12 34` or `-1234` for a guess.
"""

from xlbuild.mastermind.formulas.challenge.score_tables import ScoreTables
from xlbuild.mastermind.rules import PEGS
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import AND, FIND, IF, IFERROR, LEN, MID, OR, SUBSTITUTE, VALUE, flag
from xlbuild.sheet.hand_out import without
from xlbuild.sheet.inputs import WHY_INDEX, as_text
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Table

SEPARATORS = ", ", ",", "-"  # besides a space


def read_guesses(rows: Table, tables: ScoreTables, guesses: Range) -> tuple[Range, Range]:
    """Each guess's place in the list of every code, and 1 for an entry that is no guess."""
    typed = rows.calc("As text", as_text(guesses.pick(rows.down)), f"What was typed. {WHY_INDEX}")
    tight = rows.calc("Less its spaces", without(typed, " "), why="Empty for an unused row.")
    pegs = rows.calc("Its pegs", without(tight, ",", "-"), why="Commas and dashes go too.")
    spaced: Expr = typed
    for separator in SEPARATORS:
        spaced = SUBSTITUTE(spaced, separator, " ")
    spaced = rows.calc("With spaces", spaced, why="A space takes the place of each separator.")
    apart = chain("&", (MID(pegs, peg, 1) & " " for peg in range(1, PEGS + 1)))
    is_together = AND(tight == pegs, IFERROR(FIND(pegs, typed), 0) > 0)
    is_apart = IFERROR(FIND(apart, spaced & " "), 0) > 0
    is_clear = rows.calc(
        "Clear",
        IF(LEN(pegs) == PEGS, flag(OR(is_together, is_apart)), 0),
        why=f"1 if there are {PEGS} pegs, either all together or all apart.",
    )
    place = rows.calc(
        "Which code",
        IF(is_clear == 1, tables.find(IFERROR(VALUE(pegs), 0)), 0),
        why="Its place in the list of every code, or 0 if it is no code.",
    )
    why = "1 for an entry that is no guess."
    return place, rows.calc("No code", flag(AND(place == 0, tight != "")), why)
