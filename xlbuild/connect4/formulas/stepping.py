"""Reads *Up to move*, with which both workbooks step through a game."""

from xlbuild.connect4.rules import SIZE
from xlbuild.sheet.functions import AND, IF, IFERROR, INT, MIN, VALUE, flag
from xlbuild.sheet.inputs import as_text
from xlbuild.sheet.layout import Range, Validation
from xlbuild.sheet.tables import Steps

UP_TO_RULE = Validation(f"Type a move from 0 to {SIZE}, or clear the cell.", range(SIZE + 1))
UP_TO_FAULT = f"Up to move must be from 0 to {SIZE}, or empty."


class UpTo:
    """`pieces` is the most that the board may show."""

    def __init__(self, steps: Steps, cell: Range) -> None:
        typed = steps.calc(
            "Up to move, as typed",
            IF(as_text(cell) == "", SIZE, IFERROR(VALUE(cell & ""), -1)),
            why="An empty cell means the whole game. Anything that is no number becomes -1.",
        )
        self.usable = steps.calc(
            "Up to move is usable",
            flag(AND(typed >= 0, typed == INT(typed))),
            why="1 if it is a whole number from 0.",
        )
        self.pieces = steps.calc(
            "Most pieces to show",
            IF(self.usable == 1, MIN(typed, SIZE), SIZE),
            why="That number. If it is not usable, the board shows the whole game.",
        )
