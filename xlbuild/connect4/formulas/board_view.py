"""A position laid out as a board of 6 rows and 7 columns, for either workbook to draw."""

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.referee import NEVER, Position, side_of
from xlbuild.connect4.rules import HEIGHT, ROWS
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import IF, LEN, SUMPRODUCT
from xlbuild.sheet.layout import Axis, Sheet
from xlbuild.sheet.tables import Stack, Table

rows = Axis("Row", ROWS[::-1])


class BoardView:
    """A disc's `look` is its side, followed by " wins", " last", " faded" or nothing."""

    def __init__(self, sheet: Sheet, line_map: grid.LineMap, played: Expr) -> None:
        self.table = table = Table(sheet, "The board", rows)
        columns = grid.columns
        stack = Stack(sheet, "The position on show", Axis.counting("Board", 1))
        digits = stack.calc("Digits", played, "The moves that the board shows.", style=style.WORDS)
        self.digits = digits
        position = Position(stack, digits)
        win = position.win
        place = table.calc(
            "Place, of 42",
            (columns - 1) * HEIGHT + rows,
            why="The cell's number, counted up each column in turn.",
            along=columns,
        )
        self.move = table.calc(
            "Move", position.pieces.pick(place), "The move that filled the cell.", columns
        )
        winning = table.calc(
            "Winning lines through it",
            IF(win == NEVER, 0, SUMPRODUCT((position.lines == win) * line_map.through(place))),
            why="How many of the lines that the winning move completed hold this cell.",
            along=columns,
        )
        is_last = self.move == LEN(digits)
        ending = IF(winning > 0, " wins", IF(win < NEVER, " faded", IF(is_last, " last", "")))
        self.look = table.calc(
            "Look",
            IF(self.move == NEVER, "", side_of(self.move) & ending),
            why="The disc's side, and whether it wins, fades beside a win, or was played last.",
            along=columns,
        )
