"""The board as one run of 42 cells, and its 69 lines of four.

A cell is labelled by its column and row, so 43 is column 4, row 3. They run up each column:

    11 12 13 14 15 16 21 22 ... 76

A line's cells are then evenly spaced: 1 apart upwards, 6 across, 7 rising and 5 falling. So each
direction is one formula, which stands wherever a line starts and fits on the board.
"""

from collections.abc import Callable, Sequence
from typing import Unpack

from xlbuild.connect4.rules import CELLS, DIRECTIONS, HEIGHT, LINES, WIDTH, Cell
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.layout import Axis, Book, Range
from xlbuild.sheet.tables import CellOptions, Section, Table, workings_sheet


def label(cell: Cell) -> int:
    return 10 * cell[0] + cell[1]


cells = Axis("Cell", [label(cell) for cell in CELLS])
columns = Axis.counting("Column", WIDTH)


def every_column(per_column: Range) -> Range:
    """All seven cells, for a formula that is itself filled down the columns."""
    return per_column.part(down=Axis("Any column", columns.labels))


def stride(direction: str) -> int:
    right, up = DIRECTIONS[direction]
    return right * HEIGHT + up


def first_places(direction: str) -> list[int]:
    """The cells, counted from 0, at which a line in this direction starts."""
    return [line[0] for line in _starts(direction) if line]


def _starts(direction: str) -> list[Sequence[int] | None]:
    """For each cell from the first that starts a line to the last: that line's places, or None."""
    places = ([CELLS.index(cell) for cell in line] for line in LINES)
    lines = {line[0]: line for line in places if line[1] - line[0] == stride(direction)}
    return [lines.get(start) for start in range(min(lines), max(lines) + 1)]


_SLOTS = {direction: _starts(direction) for direction in DIRECTIONS}
_ALL_SLOTS = [line for slots in _SLOTS.values() for line in slots]
lines = Axis.counting("Line", len(_ALL_SLOTS))


def for_each_line(
    section: Section,
    board: Range,
    formula: Callable[..., Expr],
    what: str,
    why: str,
    **options: Unpack[CellOptions],
) -> Range:
    """Add a formula of four cells for every line, and give them all as one range."""
    blocks, axes = [], []
    for direction, slots in _SLOTS.items():
        assert slots[0] is not None
        first = slots[0][0]
        starts = Axis("First cell", cells.labels[first : first + len(slots)])
        axes.append(starts)
        four = [board.along(cells, place, starts) for place in slots[0]]
        only = [slot for slot, line in enumerate(slots) if line]
        heading = f"{what}: {direction.lower()}"
        blocks.append(section.calc(heading, formula(*four), why, starts, only, **options))
    return blocks[0].along(axes[0], 0, lines)


def sum_of_each_line(
    section: Section, board: Range, what: str, why: str, **options: Unpack[CellOptions]
) -> Range:
    return for_each_line(section, board, lambda *four: chain("+", four), what, why, **options)


class LineMap:
    """Which four cells each line holds, by their places from 1 to 42."""

    def __init__(self, book: Book) -> None:
        sheet = workings_sheet(
            book, "Map", "The four cells of each line. Cells count from 1, up each column in turn."
        )
        table = Table(sheet, "The cells of each line", lines)
        self.members = [
            table.given(f"{nth} cell").write(
                *(line[n] + 1 if line else None for line in _ALL_SLOTS)
            )
            for n, nth in enumerate(("First", "Second", "Third", "Fourth"))
        ]

    def through(self, place: Expr) -> Expr:
        """For SUMPRODUCT: 1 for each line that holds the cell, and 0 for the others."""
        return chain("+", (member == place for member in self.members))
