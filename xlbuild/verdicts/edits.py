"""Which cells of one of our workbooks no longer hold what its `Formulas` sheet lists.

One cell among thousands may matter in only one game of hundreds, so a sample can miss its fault.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count, groupby, pairwise
from statistics import mode

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import shape
from xlbuild.sheet.listing import FIRST_ROW, SHEET, Entry


def listed_blocks(model: Model) -> Iterator[tuple[Area, str]]:
    """Each block's cells, and the formula of its first."""
    for row in count(FIRST_ROW + 1):
        line = Area(SHEET, row, 1, row, len(Entry._fields))
        entry = Entry(*map(str, model.values(line)))
        if not entry.sheet:
            return
        if area := model.area(entry.cells, entry.sheet):
            yield area, entry.formula


def edited_cells(model: Model) -> list[Cell]:
    """The listed cells that were changed or deleted, except inputs that start with a formula."""
    edited = []
    for area, formula in listed_blocks(model):
        if any(rule.area.holds(area.first) for rule in model.validations):
            continue
        listed = shape(formula, area.first)
        edited += [
            cell
            for cell in _cells_with_the_formula(model, area)
            if shape(model.formulas.get(cell, ""), cell) != listed
        ]
    return edited


def _cells_with_the_formula(model: Model, area: Area) -> Iterator[Cell]:
    """Where a block should have its formula. The list gives only the corners.

    A block may leave every other column empty, or skip rows or columns at regular intervals.
    """
    filled = list(model.filled(area))
    rows, columns = {cell.row for cell in filled}, {cell.column for cell in filled}
    is_spaced = (
        bool(filled) and area.width % 2 == 1 and all((c - area.left) % 2 == 0 for c in columns)
    )
    down = _without_regular_gaps(range(area.top, area.bottom + 1), rows)
    across = _without_regular_gaps(range(area.left, area.right + 1, 1 + is_spaced), columns)
    return (Cell(area.sheet, row, column) for row in down for column in across)


def _without_regular_gaps(lines: range, filled: set[int]) -> list[int]:
    """Gaps are meant if several have one length. A deletion makes one of another length."""
    gaps = [list(run) for is_filled, run in groupby(lines, filled.__contains__) if not is_filled]
    usual = mode(map(len, gaps)) if gaps else 0
    regular = [gap for gap in gaps if len(gap) == usual > 1]
    if len(regular) < 2:
        return list(lines)
    # A deletion beside a gap makes that longer, so its true place is told from its neighbours.
    period = min(after[0] - before[0] for before, after in pairwise(regular))
    meant = {line + shift for gap in regular for line in gap for shift in (-period, 0, period)}
    skipped = {line for gap in gaps if len(gap) >= usual for line in gap} & meant
    return [line for line in lines if line not in skipped]


def is_as_built(model: Model, cells: Iterable[Cell]) -> bool:
    """Whether xlbuild wrote the formula in each of the cells, as it still stands."""
    listed = _listed_shapes(model)
    return all(shape(model.formulas[cell], cell) in listed.get(cell.sheet, ()) for cell in cells)


@lru_cache(maxsize=4)
def _listed_shapes(model: Model) -> dict[str, set[object]]:
    shapes: dict[str, set[object]] = defaultdict(set)
    for area, formula in listed_blocks(model):
        shapes[area.sheet].add(shape(formula, area.first))
    return shapes
