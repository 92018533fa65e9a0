"""The formulas of a circuit, in the form in which an engine is given them."""

from collections.abc import Iterator

from xlbuild.engine.formulon.mending import mended
from xlbuild.engine.reading.arrays import Intersector, single
from xlbuild.engine.reading.cells import Cell
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.refusals import changes_by_itself, reaches_outside
from xlbuild.engine.reading.syntax import Group, Reference, Term, Terms, replaced, terms, written

UNREPEATABLE = "=#NULL!"  # It shows in the outputs if INDIRECT or OFFSET leads to such a cell.


def formulas_to_load(circuit: Circuit, keep_random: bool = False) -> Iterator[tuple[Cell, str]]:
    """Those that can matter, with an array's formula only in its first cell."""
    model = circuit.model
    for cell in model.formulas if circuit.has_hidden_links else circuit.formulas:
        if cell not in circuit.input_cells and model.array_cells.get(cell, cell) == cell:
            text = model.formulas[cell]
            is_unfit = reaches_outside(text) or (changes_by_itself(text) and not keep_random)
            yield cell, UNREPEATABLE if is_unfit else text


def constants_to_load(circuit: Circuit) -> set[Cell]:
    everything = circuit.model.constants.keys() - circuit.input_cells
    return everything if circuit.has_hidden_links else circuit.constants


def with_plain_references(circuit: Circuit, cell: Cell, formula: str) -> Terms | None:
    """Addresses in place of tables, and of spills that the inputs replace."""
    model = circuit.model

    def plain(term: Term) -> Term:
        match term:
            case Reference() if "[" in term or term.upper() in model.tables:
                area = model.area_from(term, cell)
                return Reference(area.reference()) if area else term
            case Group(name="ANCHORARRAY", arguments=[[Reference() as start]]):
                area = model.area_from(start, cell)
                if area and area.first in model.arrays:
                    is_fixed = area.first in circuit.input_cells or area.first not in model.spills
                    return Reference(model.arrays[area.first].reference()) if is_fixed else term
        return term

    parsed = terms(formula)
    return parsed and replaced(parsed, plain)


def for_formulon(circuit: Circuit, cell: Cell, formula: str, all_arrays: bool = False) -> str:
    """formulon lets every formula spill. With `all_arrays`, ordinary ones also work on arrays."""
    model = circuit.model
    parsed = with_plain_references(circuit, cell, formula)
    if parsed is None:
        return "=#NAME?"
    if cell not in model.arrays and not all_arrays:
        parsed = Intersector(model, cell, parsed).result
    parsed = mended(model, cell, parsed)
    if cell not in model.arrays:
        return f"={single(parsed)}"
    if cell in model.spills:
        return f"={written(parsed)}"
    # An array formula is cut to its cells, and repeats a single row or column to fill them.
    size = f"{model.arrays[cell].height},{model.arrays[cell].width}"
    return f"=TAKE(IF(SEQUENCE({size}),{written(parsed)}),{size})"


def name_for_formulon(circuit: Circuit, home: Cell, meaning: str) -> str:
    """A named formula always works on arrays."""
    parsed = with_plain_references(circuit, home, f"={meaning}")
    return written(mended(circuit.model, home, parsed)) if parsed else "#NAME?"
