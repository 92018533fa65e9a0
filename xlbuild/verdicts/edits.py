"""Which cells of one of our workbooks no longer hold what its `Formulas` sheet lists.

One cell among thousands may matter in only one game of hundreds, so a sample can miss its fault.
"""

import re
from collections.abc import Iterator
from itertools import count, groupby, pairwise
from statistics import mode

from openpyxl.utils import column_index_from_string

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.model import Model
from xlbuild.sheet.listing import FIRST_ROW, SHEET, Entry

_TOKEN = re.compile(
    r"""(?P<text>"[^"]*")|(\$?)([A-Z]{1,3})(\$?)(\d+)|(?P<number>\d+(?:E\+\d+)?)|[' ]"""
)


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
    """Those that were changed, typed over or deleted, but for inputs that start with a formula."""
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


def shape(formula: str, home: Cell) -> str:
    """A text that stays the same when the formula is filled, or saved by another program."""

    def respell(token: re.Match[str]) -> str:
        text, fixed_column, column, fixed_row, row, number = token.groups()
        if not column:
            return text or (str(float(number)) if number else "")
        across = column_index_from_string(column) - (0 if fixed_column else home.column)
        down = int(row) - (0 if fixed_row else home.row)
        return f"[{fixed_row}{down},{fixed_column}{across}]"

    return _TOKEN.sub(respell, formula)
