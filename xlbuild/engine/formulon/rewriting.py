"""Each formula of a workbook in the form in which formulon calculates it as Excel does."""

from functools import lru_cache
from typing import NamedTuple

from xlbuild.engine.formulon.mending import mended
from xlbuild.engine.reading.arrays import Intersector, Sizes
from xlbuild.engine.reading.cells import Cell
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.formulas import read
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import (
    Formula,
    Group,
    Reference,
    Term,
    replaced,
    split,
    terms,
    written,
)


class Rewritten(NamedTuple):
    formula: Formula  # an array formula, without its =
    cuts: list[str]  # why Excel takes only one cell of some range in it
    is_sure: bool  # Excel is documented to do so.
    is_changed: bool


class Rewriter:
    """Formulas of one pattern, over ranges of the same shapes, are rewritten once."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.done: dict[object, Rewritten] = {}

    def of_cell(self, cell: Cell, as_array: bool = False) -> Rewritten:
        return self.of(cell, read(self.model, cell).formula, as_array or cell in self.model.arrays)

    def of(self, cell: Cell, formula: Formula, as_array: bool) -> Rewritten:
        areas = (self.model.area_from(address, cell) for address in formula.addresses)
        shapes = [area and (area.height > 1, area.width > 1) for area in areas]
        key = formula.pattern, cell.sheet, as_array, *shapes
        if key not in self.done:
            self.done[key] = self._rewrite(Sizes(self.model, cell, formula), as_array)
        like = self.done[key]
        return like._replace(formula=Formula(like.formula.pattern, formula.addresses))

    @staticmethod
    def _rewrite(sizes: Sizes, as_array: bool) -> Rewritten:
        cut = None if as_array else Intersector(sizes)
        pattern = written(mended(sizes, cut.result if cut else sizes.terms))
        return Rewritten(
            Formula(pattern, ()),
            cut.reasons if cut else [],
            cut.is_sure if cut else True,
            pattern != written(sizes.terms),
        )


rewriter = lru_cache(maxsize=2)(Rewriter)


def with_inputs_unspilt(circuit: Circuit, formula: Formula) -> Formula:
    """Input cells that were dealt by a spill are typed into, so `B1#` becomes their address."""
    if not circuit.model.spills:
        return formula
    model = circuit.model
    dealt = {
        cell.area.reference(): model.arrays[cell] for cell in circuit.input_cells & model.spills
    }

    def unspilt(term: Term) -> Term:
        match term:
            case Group(name="ANCHORARRAY", arguments=[[Reference() as first]]) if first in dealt:
                return Reference(dealt[first].reference())
        return term

    if not dealt or not (parsed := terms(str(formula))):
        return formula
    return split("=" * formula.pattern.startswith("=") + written(replaced(parsed, unspilt)))
