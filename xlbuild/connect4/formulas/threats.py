"""Formulas that find double threats, for the opponent."""

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.line_keys import PAIRS, UNITS, WIDE, LineKeys, pairs
from xlbuild.connect4.formulas.tallies import Tallies
from xlbuild.connect4.rules import HEIGHT
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, IF, MAX, SUMPRODUCT, flag
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Stack, Table


class Threats:
    """`by_me` and `by_them` count the winning cells that a piece in each column would leave."""

    def __init__(
        self, sheet: Sheet, positions: Axis, keys: LineKeys, tallies: Tallies, row: Range
    ) -> None:
        """`row` has each column's landing row."""
        self.keys, self.tallies, self.row = keys, tallies, row
        table = Table(sheet, "Pairs of columns: where a piece goes, and where to look", pairs)
        self.first = table.given("First").write(*(first for first, _ in PAIRS))
        self.second = table.given("Second").write(*(second for _, second in PAIRS))
        self.unit = table.given("Second's unit").write(*(UNITS[second] for _, second in PAIRS))
        self.stack = stack = Stack(sheet, "After a piece in the first column", positions, WIDE)
        self.playable = stack.calc(
            "Tag of the second column's playable cell",
            (row.pick(self.second) + flag(self.first == self.second)) * self.unit,
            why="The cell to look at. It is one row higher if the piece went into the same column.",
            along=pairs,
        )
        self.both = stack.calc(
            "Plus the piece's tag",
            self.playable + row.pick(self.first) * keys.unit.pick(column=self.first),
            why="A line of two with these two cells empty would become a line of three.",
            along=pairs,
        )
        _, self.by_me = self._try_pieces("My", keys.mine)
        their_cells, self.by_them = self._try_pieces("Their", keys.theirs)
        left = self.by_them.pick(self.first) - flag(their_cells > 0)
        self.survives = stack.calc(
            "Their double threat in the first column survives my piece in the second",
            flag(AND(self.first != self.second, left > 1)),
            why="1 unless my piece takes the cell that they need for it, or one of only two cells "
            "that they would threaten.",
            along=pairs,
        )

    def _try_pieces(self, whose: str, side: Range) -> tuple[Range, Range]:
        """Drop a side's piece in each column, and look for a winning cell in each column."""
        stack, tallies, unit, columns = self.stack, self.tallies, self.unit, grid.columns
        threes = stack.calc(
            f"{whose} lines of three through the landing cell",
            tallies.here(f"{whose} threes"),
            why="Above 0 if the cell is a winning cell already.",
            along=columns,
        )
        nearby = tallies.here("Quick twos") + tallies.above(f"{whose} threes")
        may_threaten = stack.calc(
            f"{whose} piece may leave a threat",
            IF(self.row > HEIGHT, 0, nearby + MAX(grid.every_column(threes))),
            why="0 with no quick two through the cell, no winning cell above it and none "
            "playable. The search below is then skipped, which saves most of its time.",
            along=columns,
        )
        at_once = self.keys.wins_at(side, self.playable, self.both)
        on_top = self.keys.wins_at(side, self.playable + unit, self.both + unit)
        cells = stack.calc(
            f"{whose} winning cells in the second column",
            IF(may_threaten.pick(self.first) == 0, 0, IF(at_once == 0, 0, IF(on_top == 0, 1, 2))),
            why=f"After {whose.lower()} piece in the first column: 1 if the second column's "
            "playable cell would win, and 2 if the cell on top of it would too.",
            along=pairs,
        )
        return cells, stack.calc(
            f"{whose} threats after a piece here",
            IF(may_threaten == 0, 0, SUMPRODUCT((self.first == columns) * cells)),
            why="How many winning cells the other side must then block. It can block only one.",
            along=columns,
        )

    def stops_doubles(self) -> Expr:
        survivors = SUMPRODUCT((self.second == grid.columns) * self.survives)
        return IF(MAX(grid.every_column(self.by_them)) > 1, flag(survivors == 0), 0)
