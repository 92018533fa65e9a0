"""A roll: rows of input boxes that go on and on, so that starting again never means clearing.

A row that holds N ends one game, and the rows below it are the next. The workings play only the
game below the last N, so they are no larger than for a single board.
"""

from dataclasses import dataclass

from xlbuild.mastermind.options import NAMED_GAME, NEW_GAME
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import AND, IF, MAX, SUBSTITUTE, UPPER
from xlbuild.sheet.inputs import WHY_INDEX, as_text, holds
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Steps, Table

LINES = 200
BAR = "|"  # stands around each box in a line's text
AGAIN = f"New game: type {NEW_GAME}, then Enter."


@dataclass(frozen=True, eq=False)
class Roll:
    boxes: Range
    table: Table  # a row for each line of boxes
    text: Range  # each line's boxes, joined
    marked: Range  # the line's own number if it starts a game, or else 0
    start: Range  # the line above the game in play
    again: Range  # how to start another game, in words

    def typed(self, turn: Axis, column: Axis | int) -> Expr:
        """What a box of the game in play holds, as text. Columns count from 1."""
        return as_text(_with_margins(self.boxes).pick(self.start + turn, column + 1))


def lines_of_a_roll() -> Axis:
    return Axis.counting("Line", LINES)


def follow_roll(sheet: Sheet, title: str, boxes: Range, turns: Axis, named: bool = False) -> Roll:
    """`boxes` has locked cells on both sides. With `named`, a number after # starts a game too."""
    lines = boxes.down
    assert lines is not None
    table = Table(sheet, title, lines)
    places = range(2, boxes.width + 2)
    joined = chain("&", (as_text(_with_margins(boxes).pick(column=n)) & BAR for n in places))
    text = table.calc(
        "Its boxes",
        SUBSTITUTE(UPPER(BAR & joined), "NEW", NEW_GAME),
        why=f"What was typed in the line, with {BAR} around each box. {WHY_INDEX}",
        wide=2,
    )
    marks = SUBSTITUTE(text, BAR + NAMED_GAME, BAR + NEW_GAME + BAR) if named else text
    last_start = len(lines) - len(turns)
    marked = table.calc(
        "Starts a game",
        IF(AND(holds(marks, BAR + NEW_GAME + BAR), lines <= last_start), lines, 0),
        why="The line's number if a box asks for a new game, and there is room for one below it.",
    )
    steps = Steps(sheet, "The game in play")
    start = steps.calc("Line above it", MAX(marked), why="0 during the first game.")
    again = steps.text(
        "How to start again",
        IF(start + len(turns) < last_start, AGAIN, "This sheet is full: open a fresh copy."),
        why="Nothing is ever cleared, so the lines run out in the end.",
    )
    return Roll(boxes, table, text, marked, start, again)


def _with_margins(boxes: Range) -> Range:
    """A reference to locked cells does not follow a box that is cut and pasted."""
    return boxes.part(columns=-1, across=Axis.counting("Column", boxes.width + 2))
