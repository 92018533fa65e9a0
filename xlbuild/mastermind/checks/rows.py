"""Tries a board's rows as scorers, leaving out those that only repeat the row above."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from xlbuild.engine.reading.cells import Cell
from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.tasks.every_pair import try_pairs
from xlbuild.mastermind.tasks.scoring import Scorer
from xlbuild.verdicts.edits import shape
from xlbuild.verdicts.report import Effort, Finding


def check_rows(model: Model, rows: Sequence[Scorer], effort: Effort) -> Iterator[Finding]:
    return (try_pairs(model, row, effort) for row in _unlike_the_row_above(model, rows))


def _unlike_the_row_above(model: Model, rows: Sequence[Scorer]) -> Iterator[Scorer]:
    """The first row, and each other whose formulas are not those above it, filled down."""
    yield rows[0]
    circuits = [row.circuit(model) for row in rows]
    for row, (above, own) in zip(rows[1:], pairwise(circuits), strict=True):
        cells = {*own.formulas, *own.constants} - {*above.formulas, *above.constants}
        if not all(_is_filled_down(model, cell) for cell in cells):
            yield row


def _is_filled_down(model: Model, cell: Cell) -> bool:
    own, above = (
        shape(model.formulas.get(place, ""), place)
        for place in (cell, cell._replace(row=cell.row - 1))
    )
    return own == above
