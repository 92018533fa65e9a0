"""Reading what people type or paste. Validation stops typing, but a paste gets past it."""

from collections.abc import Sequence

from xlbuild.sheet.formula import Expr, Operand, chain
from xlbuild.sheet.functions import AND, FIND, IF, IFERROR, INT, LEN, VALUE
from xlbuild.sheet.layout import Axis, Range
from xlbuild.sheet.tables import Steps

WHY_INDEX = "INDEX reads it by its place; a direct reference would follow a cut and paste."


def as_text(cell: Expr) -> Expr:
    """Whatever a cell holds, as text. A pasted error becomes a question mark."""
    return IFERROR(cell & "", "?")


def in_place(cells: Range) -> Expr:
    """Each of the cells, read by its place between the locked cells at both ends of its row.

    A plain reference would follow a cell that is cut and pasted. Locked cells cannot be cut.
    """
    row = cells.part(columns=-1, across=Axis.counting("Column", cells.width + 2))
    return row.pick(column=2 if cells.across is None else cells.across + 1)


def place_in(text: Expr, characters: str) -> Expr:
    """Which one of the characters a text is, from 1; otherwise 0. FIND knows no wildcards."""
    return IF(LEN(text) == 1, IFERROR(FIND(text, characters), 0), 0)


def holds(text: Operand, part: Operand) -> Expr:
    """Whether a part stands anywhere in a text, in the same letter case."""
    return IFERROR(FIND(part, text), 0) > 0


def as_digit(text: Expr, highest: int) -> Expr:
    """The number from 1 to `highest`, at most 10, that a text spells; otherwise 0."""
    digit = place_in(text, "123456789"[:highest])
    return IF(text == "10", 10, digit) if highest == 10 else digit


def is_whole(number: Expr, highest: int) -> Expr:
    return AND(number == INT(number), number >= 1, number <= highest)


def read_number(steps: Steps, cell: Range, highest: int) -> Range:
    typed = steps.calc(
        f"{cell.label}, as typed",
        IFERROR(VALUE(cell & ""), 0),
        why="Digits pasted as text count as a number.",
        wide=2,
    )
    return steps.calc(
        f"{cell.label}, if valid",
        IF(is_whole(typed, highest), typed, 0),
        why="0 unless it is a whole number in range.",
        wide=2,
    )


def read_choice(steps: Steps, cell: Range, choices: Sequence[str]) -> Range:
    """Which of the choices a cell holds, from 1, in any letter case; otherwise 0."""
    places = (IF(cell == choice, place, 0) for place, choice in enumerate(choices, start=1))
    return steps.calc(
        cell.label,
        IFERROR(chain("+", places), 0),
        why=", ".join(f"{place} for {choice}" for place, choice in enumerate(choices, start=1))
        + ", and 0 for anything else.",
    )


def listed(choices: Sequence[str]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"
