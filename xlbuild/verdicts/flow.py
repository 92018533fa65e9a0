"""Which cells of a whole workbook depend on which."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.formulas import read
from xlbuild.engine.reading.model import Model

SMALL = 100  # cells. A larger range, such as a whole row, may take in labels and blanks.


class Flow:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.readers: dict[Area, list[Cell]] = defaultdict(list)
        self._reachers: dict[Area, list[Cell]] = defaultdict(list)  # through OFFSET and the like
        for cell in model.formulas:
            reading = read(model, cell)
            for area in reading.areas:
                self.readers[area].append(cell)
            for area in reading.reach:
                self._reachers[area].append(cell)
        self._small: dict[Cell, list[Area]] = defaultdict(list)
        self._large = [area for area in self.readers if area.size > SMALL]
        for area in self.readers:
            for cell in area.cells() if area.size <= SMALL else ():
                self._small[cell].append(area)

    @property
    def used(self) -> Iterable[Cell]:
        """The cells that a formula reads alone or in a small range, empty ones too."""
        return self._small.keys()

    def is_used(self, cell: Cell) -> bool:
        return cell in self._small

    def readers_of(self, cells: Iterable[Cell]) -> set[Cell]:
        """The formulas that read any of the cells themselves."""
        return self._step(set(cells), list(self._large), [])

    def after(self, cells: Iterable[Cell], *, perhaps: bool = False) -> set[Cell]:
        """The formulas that depend on the cells. With `perhaps`, also those that only may."""
        large, reach = list(self._large), list(self._reachers) if perhaps else []
        found: set[Cell] = set()
        fresh = set(cells)
        while fresh := self._step(fresh, large, reach) - found:
            found |= fresh
        return found

    def _step(self, cells: set[Cell], large: list[Area], reach: list[Area]) -> set[Cell]:
        """The readers of the cells. Each large range that is met is taken off its list."""
        small = {area for cell in cells for area in self._small.get(cell, ())}
        readers = {reader for area in small for reader in self.readers[area]}
        rows: dict[tuple[str, int], list[int]] = defaultdict(list)
        for sheet, row, column in sorted(cells) if large or reach else ():
            rows[sheet, column].append(row)

        def is_met(area: Area) -> bool:
            return any(
                (at := bisect_left(own, area.top)) < len(own) and own[at] <= area.bottom
                for (sheet, column), own in rows.items()
                if area.left <= column <= area.right and sheet == area.sheet
            )

        for areas, index in (large, self.readers), (reach, self._reachers):
            met = set(filter(is_met, areas))
            readers.update(reader for area in met for reader in index[area])
            areas[:] = [area for area in areas if area not in met]
        return readers

    def before(self, cells: Iterable[Cell]) -> set[Cell]:
        """The formulas that the cells need, with the cells themselves if they hold formulas."""
        return set(Circuit(self.model, [], [cell.area for cell in cells]).formulas)

    def last_of(self, cells: Iterable[Cell]) -> list[Cell]:
        """The cells that none of the other given cells depends on."""
        among = set(cells)
        needed = {other for cell in among for other in self.before([cell]) - {cell}}
        return sorted(among - needed)
