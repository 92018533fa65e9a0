"""Looks for one edit that makes a wrong answer right, as mutation-based repair does."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from xlbuild.engine.formulon.engine import FormulonEngine
from xlbuild.engine.reading.as_typed import as_typed
from xlbuild.engine.reading.cells import Area, Cell, around
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import filled_over, shape
from xlbuild.errors import InputError
from xlbuild.verdicts.edits import is_as_built
from xlbuild.verdicts.findings import Finding, Repair, Retest
from xlbuild.verdicts.flow import SMALL
from xlbuild.verdicts.labels import DOWN, LEFT, RIGHT, UP
from xlbuild.verdicts.slips import anchorings, other_edits

SECONDS = 6  # of processor time. The whole check of a promising edit may run past them.
MAX_FORMULAS = 2000  # Past so many, one whole check would take all the time.
STEPS = UP, LEFT, DOWN, RIGHT


class Edit(NamedTuple):
    area: Area
    base: Cell  # where the formula is written, to be filled over the area
    formula: str

    def formula_in(self, cell: Cell) -> str:
        return filled_over(self.formula, cell.row - self.base.row, cell.column - self.base.column)


def find_repair(retest: Retest, check: Callable[[Model], Finding]) -> Repair | None:
    """An edit is offered only if `check`, the whole check, passes the workbook with it."""
    circuit, model = retest.circuit, retest.circuit.model
    if len(circuit.formulas) > MAX_FORMULAS:
        return None
    deadline = time.process_time() + SECONDS
    with closing(FormulonEngine(circuit)) as engine:
        for edit in _edits(circuit):
            if time.process_time() > deadline:
                break
            if _helps(engine, retest, edit) and _passes(model, edit, check):
                return Repair(str(edit.area), as_typed(edit.formula_in(edit.area.first)))
    return None


def _helps(engine: FormulonEngine, retest: Retest, edit: Edit) -> bool:
    circuit = retest.circuit
    cells = edit.area.among(circuit.formulas) or [
        cell for cell in edit.area.cells() if any(area.holds(cell) for area in circuit.members)
    ]
    try:
        engine.try_formulas({cell: edit.formula_in(cell) for cell in cells})
        # Nearly every edit fails the first trial, and most of the rest one of the next few.
        sizes = 1, 5, len(retest.trials)
        return all(retest.passes(engine.calculate(retest.trials[:size])) for size in sizes)
    except InputError:
        return False
    finally:
        engine.try_formulas(dict.fromkeys(cells, ""))


def _passes(model: Model, edit: Edit, check: Callable[[Model], Finding]) -> bool:
    edited = model.edited({cell: edit.formula_in(cell) for cell in edit.area.cells()})
    try:
        return check(edited).verdict == "right"
    except InputError:
        return False


def _edits(circuit: Circuit) -> Iterator[Edit]:
    """The likeliest first: a cell unlike its neighbours, a $, and then the smallest blocks."""
    model = circuit.model
    shape_at = cache(partial(_shape_at, model))
    own = [
        cell
        for cell in sorted(circuit.formulas)
        if cell in model.arrays or cell not in model.array_cells
        if not is_as_built(model, [cell])
    ]
    blocks: list[Area] = []
    for cell in own:
        if not any(block.holds(cell) for block in blocks):
            blocks.append(_block(shape_at, cell))
    blocks.sort(key=lambda block: len(block.among(circuit.formulas)))
    yield from _fills(circuit, shape_at, blocks)
    for block in (block for block in blocks if block.size > 1):
        # The cell that was written first is at one end, and only there are the addresses right.
        for base in block.first, Cell(block.sheet, block.bottom, block.right):
            yield from (Edit(block, base, text) for text in anchorings(model.formulas[base]))
    for block in blocks:
        texts = dict.fromkeys(other_edits(model.formulas[block.first]))
        yield from (Edit(block, block.first, text) for text in texts)


def _shape_at(model: Model, cell: Cell) -> object:
    is_plain = cell in model.formulas and model.arrays.get(cell, cell.area).size == 1
    return shape(model.formulas[cell], cell) if is_plain else None


def _block(shape_at: Callable[[Cell], object], cell: Cell) -> Area:
    """The rectangle around a cell that was filled from one formula."""
    area, own = cell.area, shape_at(cell)
    for step in STEPS if own else ():
        while all(shape_at(c) == own for c in area.moved(*step).cells() if not area.holds(c)):
            moved = area.moved(*step)
            area = around(
                [area.first, moved.first, *(Cell(a.sheet, *a[3:]) for a in (area, moved))]
            )
    return area


def _fills(
    circuit: Circuit, shape_at: Callable[[Cell], object], blocks: list[Area]
) -> Iterator[Edit]:
    """A neighbour's formula, filled into a cell that is odd, typed over or empty."""
    model = circuit.model
    read = (area.cells() for area in circuit.members if area.size <= SMALL)
    gaps = sorted({*chain(*read)} - circuit.formulas.keys() - circuit.input_cells)
    for cell in (*(block.first for block in blocks if block.size == 1), *gaps):
        for down, across in STEPS:
            base = cell.moved(down, across)
            if not shape_at(base) or is_as_built(model, [base]):
                continue
            end = cell  # Values that were pasted in may go on for many rows.
            while cell not in model.formulas and end.moved(-down, -across) in model.constants:
                end = end.moved(-down, -across)
            for last in dict.fromkeys((end, cell)):
                area = Area(*min(cell, last), *max(cell, last)[1:])
                yield Edit(area, base, model.formulas[base])
