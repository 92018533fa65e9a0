"""For each cell and side, the move after which a piece there would make four in a row.

That is worked out once for a whole game. Whether a column wins at any move is then one comparison.
"""

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.referee import NEVER, nth_move_in
from xlbuild.connect4.rules import DIRECTIONS, HEIGHT, WIDTH
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import IF, MAX, MIN, MOD
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Table

REACH = 3  # how far a line goes from one of its cells
SIDES = ("Red", "Yellow")

_rows = Axis.counting("Row", HEIGHT)
_wide_rows = Axis("Row, with a margin", range(1 - REACH, HEIGHT + REACH + 1))
_wide_columns = Axis("Column, with a margin", range(1 - REACH, WIDTH + REACH + 1))


def winning_from(sheet: Sheet, digits: Range) -> dict[str, Range]:
    """By side, a board whose first row is the bottom one."""
    table = Table(sheet, "The pieces, with a margin for lines to reach into", _wide_rows)
    move = table.calc(
        "Move that fills each cell",
        IF(_wide_rows < 1, NEVER, nth_move_in(digits, _wide_columns, _wide_rows)),
        why=f"The piece in row r of column c is the r-th c in the digits. {NEVER} means never.",
        along=_wide_columns,
    )
    pieces = {
        side: table.calc(
            f"{side}'s pieces",
            IF(MOD(move, 2) == int(side == "Red"), move, NEVER),
            why=f"That move if it is {side}'s, and otherwise {NEVER}. Red makes the odd moves.",
            along=_wide_columns,
        )
        for side in SIDES
    }
    return {side: _winning_from(sheet, side, own) for side, own in pieces.items()}


def _winning_from(sheet: Sheet, side: str, pieces: Range) -> Range:
    table = Table(sheet, f"The move from which {side} would win in each cell", _rows)

    def soonest_line(right: int, up: int) -> Expr:
        six = [
            pieces.part(REACH + step * up, REACH + step * right, down=_rows, across=grid.columns)
            for step in range(-REACH, REACH + 1)
            if step
        ]
        return MIN(*(MAX(*six[first : first + REACH]) for first in range(REACH + 1)))

    directions = [
        table.calc(
            f"{side}: {direction.lower()}",
            soonest_line(*steps),
            why="Each of the four lines through the cell lacks only that cell once the last of its "
            "other three is played. This is the soonest.",
            along=grid.columns,
        )
        for direction, steps in DIRECTIONS.items()
    ]
    why = "The soonest of the four directions."
    return table.calc(f"{side} wins here after move", MIN(*directions), why, grid.columns)
