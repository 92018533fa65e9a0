"""Which cells of a whole workbook depend on which."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.circuit import read
from xlbuild.engine.reading.model import Model

SMALL = 100  # cells. A larger range, such as a whole row, may take in labels and blanks.


class Flow:
    def __init__(self, model: Model) -> None:
        self.readers: dict[Area, list[Cell]] = defaultdict(list)
        self._unseen: list[Cell] = []  # INDIRECT and OFFSET may read any cell.
        read_once = cache(partial(read, model))
        for cell in model.formulas:
            reading = read_once(model.array_cells.get(cell, cell))
            self._unseen += [cell] * reading.has_hidden_links
            for area in reading.areas:
                self.readers[area].append(cell)
        self._small: dict[Cell, list[Area]] = defaultdict(list)
        self._large: list[Area] = []
        for area in self.readers:
            if area.size > SMALL:
                self._large.append(area)
                continue
            for cell in area.cells():
                self._small[cell].append(area)
        self._large_by_column: dict[tuple[str, int], list[Area]] = {}

    @property
    def used(self) -> Iterable[Cell]:
        """The cells that a formula reads alone or in a small range, empty ones too."""
        return self._small.keys()

    def is_used(self, cell: Cell) -> bool:
        return cell in self._small

    def _ranges_with(self, cell: Cell) -> Iterator[Area]:
        column = cell.sheet, cell.column
        if column not in self._large_by_column:
            self._large_by_column[column] = [
                area for area in self._large if area.holds(cell._replace(row=area.top))
            ]
        yield from self._small.get(cell, ())
        yield from (a for a in self._large_by_column[column] if a.top <= cell.row <= a.bottom)

    def readers_of(self, cells: Iterable[Cell]) -> set[Cell]:
        areas = {area for cell in cells for area in self._ranges_with(cell)}
        return {reader for area in areas for reader in self.readers[area]}

    def after(self, cells: Iterable[Cell]) -> set[Cell]:
        """The formulas that depend on the cells."""
        found: set[Cell] = set()
        fresh = self.readers_of(cells)
        while fresh:
            found |= fresh
            fresh = self.readers_of(fresh) - found
        return found

    def perhaps_after(self, cells: Iterable[Cell]) -> set[Cell]:
        """Also the formulas whose text does not show what they read."""
        return self.after([*cells, *self._unseen]).union(self._unseen)

    def last_of(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those that are no step on the way to another of them."""
        among = set(cells)
        return sorted(cell for cell in among if among.isdisjoint(self.after([cell]) - {cell}))
