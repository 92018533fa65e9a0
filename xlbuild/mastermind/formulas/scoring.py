"""The formulas that read pegs and score a table of guesses, which the workbooks share."""

from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import COUNTIF, IF, MIN, SUM, how_many
from xlbuild.sheet.inputs import WHY_INDEX, as_digit, as_text, in_place
from xlbuild.sheet.layout import Axis, Range
from xlbuild.sheet.tables import Section


def read_pegs(
    section: Section, cells: Range, colours: int, fenced: bool = False
) -> tuple[Range, Range]:
    """Typed pegs as text, and as colours with 0 for anything else.

    `fenced` says that locked cells stand on both sides, as `in_place` needs.
    """
    pegs = cells.across
    assert pegs is not None
    typed = section.calc(
        f"{cells.label}, as text",
        as_text(in_place(cells) if fenced else cells.pick(cells.down, pegs)),
        why=f"What was typed or pasted. {WHY_INDEX}",
        along=pegs,
    )
    return typed, as_colours(section, cells.label, typed, colours)


def as_colours(section: Section, label: str, typed: Range, colours: int) -> Range:
    return section.calc(
        f"{label}, as colours",
        as_digit(typed, colours),
        why="The colour's number, or 0 for an empty cell and for anything that is no peg.",
        along=typed.across,
    )


def score_guesses(
    section: Section,
    code: Range,
    guess: Range,
    colours: Axis,
    when: Expr,
    blacks: Range,
    whites: Range,
) -> None:
    """Give `blacks` and `whites` their formulas. They are "" unless `when` holds."""
    blacks.calc(
        IF(when, how_many(guess == code), ""),
        why="The places where the guess and the secret hold the same colour.",
    )
    shared = section.calc(
        "Shared",
        MIN(COUNTIF(guess, colours), COUNTIF(code, colours)),
        why="A colour scores as often as both the guess and the secret hold it.",
        along=colours,
    )
    whites.calc(
        IF(when, SUM(shared) - blacks, ""), why="The shared pegs that are not already black."
    )
