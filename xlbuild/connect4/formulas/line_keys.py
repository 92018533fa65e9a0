"""Finds the lines that a side would complete with one or two given cells.

Each line gets a key, the sum of its cells' tags. A piece's tag names its side. An empty cell's tag
is its row times its column's unit, and the units are powers of 20, so that no sum carries over.
"Three of mine and this empty cell" is then one number, and MATCH finds such lines.
"""

from itertools import product

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.referee import NEVER
from xlbuild.connect4.rules import CELLS, COLUMNS
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import IF, MOD, position
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Stack, Steps, Table

UNITS = {column: 20 ** (column - 1) for column in COLUMNS}
MY_TAG = 10**10  # more than the tags of any four empty cells
THEIR_TAG = 5 * MY_TAG  # more than four of mine
WIDE = 96  # pixels, for keys of twelve digits
NUMBER = style.CELL.but(number_format="0")

PAIRS = list(product(COLUMNS, COLUMNS))
pairs = Axis("Pair", [grid.label(pair) for pair in PAIRS])


class LineKeys:
    """`mine` is the tag of the side that is to move, and `theirs` that of the other."""

    def __init__(self, sheet: Sheet, positions: Axis, pieces: Range, length: Expr) -> None:
        """`pieces` has the move that filled each cell, and `length` the number of pieces."""
        steps = Steps(sheet, "Tags", pixels=WIDE)
        self.mine = steps.given("A piece of mine").write(MY_TAG)
        self.theirs = steps.given("A piece of theirs").write(THEIR_TAG)
        self.unit = steps.given("Unit", grid.columns).write(*UNITS.values())
        empty = Table(sheet, "The tags of empty cells", grid.cells).given("Tag")
        empty.write(*(row * UNITS[column] for column, row in CELLS))
        stack = Stack(sheet, "Keys", positions, WIDE)
        tags = stack.calc(
            "Tag of each cell",
            IF(pieces == NEVER, empty, IF(MOD(pieces + length, 2) == 1, self.mine, self.theirs)),
            why="An empty cell's own tag, or that of the side whose piece it holds.",
            along=grid.cells,
            style=NUMBER,
        )
        self.keys = grid.sum_of_each_line(
            stack,
            tags,
            "Key",
            "Adds the tags of a line's four cells. The sum shows how many pieces of each side the "
            "line holds, and which cells are empty.",
            style=NUMBER,
        )

    def wins_at(self, side: Range, cell: Expr, with_piece: Expr) -> Expr:
        """Above 0 if a cell would complete a side's line, once it has one more piece.

        `cell` is the cell's tag, and `with_piece` is that plus the tag of the new piece's cell.
        """
        return position(3 * side + cell, self.keys) + position(2 * side + with_piece, self.keys)
