"""Reads a code that is typed whole into one cell, as in the match and the helper."""

from itertools import cycle, islice

from xlbuild.mastermind.options import Options
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import FIND, IF, IFERROR, LEN, MID, MOD, SUBSTITUTE, UPPER
from xlbuild.sheet.layout import Axis, Range
from xlbuild.sheet.tables import Section

QUOTED = 12  # characters of a bad entry that a message repeats


def example_guess(options: Options) -> str:
    """Such as 1122."""
    return "".join(islice(cycle("0123456789" if options.zero else "1122"), options.pegs))


def tidied(section: Section, text: Range) -> Range:
    return section.calc(
        "Tidied",
        UPPER(SUBSTITUTE(SUBSTITUTE(text, " ", ""), ",", "")),
        why="The entry without spaces and commas.",
    )


def read_whole(section: Section, label: str, compact: Range, options: Options, pegs: Axis) -> Range:
    """Each peg of a tidied text as a colour, or 0."""
    colour = IFERROR(FIND(MID(compact, pegs, 1), options.symbols), 0)
    return section.calc(
        label,
        IF(LEN(compact) == len(pegs), colour, 0),
        why="The colour of each character, or 0 if it is none or the entry's length is wrong.",
        along=pegs,
    )


def as_typed(code: Range, options: Options) -> Expr:
    """A row of colours as the text that a player would type."""
    joined = chain("&", code.columns())
    return SUBSTITUTE(joined, "10", options.symbols[-1]) if options.colours == 10 else joined


def as_shown(colour: Expr, options: Options) -> Expr:
    """The number on a colour's peg."""
    return MOD(colour, options.colours) if options.zero else colour
