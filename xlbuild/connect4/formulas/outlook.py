"""Which columns win, and which are safe, for the side to move. One row for each position."""

from collections.abc import Callable

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.rules import HEIGHT
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, IF, MIN, SUM, flag
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Table

WinsAt = Callable[[Expr], Expr]  # whether a side would win at a row of the formula's own column


class Outlook:
    def __init__(self, table: Table, row: Range, mover: WinsAt, other: WinsAt) -> None:
        """`row` has each column's landing row."""

        def winning(label: str, wins_at: WinsAt, at: Expr, why: str) -> Range:
            return table.calc(label, IF(at > HEIGHT, 0, flag(wins_at(at))), why, grid.columns)

        self.wins = winning("Wins", mover, row, "1 if the mover would win in this column.")
        threat = winning("Threat", other, row, "1 if the other side would win in this column.")
        on_top = winning(
            "Threat on top", other, row + 1, "1 if the other side would win one cell higher."
        )
        threats = table.calc("Threats", SUM(threat), "In how many columns the other side wins.")
        self.safe = table.calc(
            "Safe",
            IF(row > HEIGHT, 0, flag(AND(on_top == 0, threats == threat))),
            why="1 if the other side cannot win at once after this column: it has no threat on "
            "top, and none in another column.",
            along=grid.columns,
        )
        self.ways_to_win = table.calc("Winning columns", SUM(self.wins), "How many columns win.")
        self.ways_out = table.calc("Safe columns", SUM(self.safe), "How many columns are safe.")
        self.trapped = table.calc(
            "Trapped",
            flag(AND(MIN(row) <= HEIGHT, self.ways_to_win + self.ways_out == 0)),
            why="1 if the mover has a move, but no column that wins and none that is safe.",
        )
