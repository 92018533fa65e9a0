"""formulon as a witness: its own loader reads the person's file. It can open no other."""

from collections.abc import Sequence
from functools import lru_cache

from xlbuild.engine.formulon.book import Book, reporting_failure
from xlbuild.engine.formulon.desk import Desk
from xlbuild.engine.formulon.rewriting import rewriter, with_inputs_unspilt
from xlbuild.engine.reading.cells import Area, Cell, Trial, flat
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.contents import Name
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.own_file import inputs_emptied, own_file, sheets_left_out, typed_inputs
from xlbuild.engine.reading.refusals import CannotJudge
from xlbuild.engine.reading.syntax import calls, split, terms, written

# In an ordinary formula, the loader hands these one cell of a range where Excel hands them all.
TAKE_ARRAYS = {"LOOKUP", "INDEX", "IF"}
SKIP_TEXT = {"AVERAGE", "MAX", "MEDIAN", "MIN", "PRODUCT", "SUM"}  # where a reference holds it


class FormulonWitness:
    name = "formulon"

    def __init__(self, circuit: Circuit, all_arrays: bool = False, is_ours: bool = False) -> None:
        """Our own formulas need no rewriting."""
        self.circuit = circuit
        rewrites = inputs_emptied(circuit) | ({} if is_ours else _rewrites(circuit, all_arrays))
        self.file = sheets_left_out(circuit), tuple(rewrites.items()), _names(circuit)

    def show(self, trials: Sequence[Trial], areas: Sequence[Area]) -> list[Trial]:
        """What any areas hold for each trial. The inputs are then put back."""
        with reporting_failure():
            book, desk = _loaded(self.circuit.model, *self.file)
            desk.watch(areas)
            held = saved = flat(typed_inputs(self.circuit))
            cells, results = flat(area.cells() for area in self.circuit.inputs), list[Trial]()
            for typed in (*map(flat, trials), saved):
                for cell, old, new in zip(cells, held, typed, strict=True):
                    if new != old or type(new) is not type(old):
                        book.type(cell, new)
                held = typed
                if typed is not saved:
                    book.recalculate()
                    values = desk.values()
                    results.append([[next(values) for _ in range(area.size)] for area in areas])
        return results


def _rewrites(circuit: Circuit, all_arrays: bool) -> dict[Cell, str]:
    """Only those formulas that the loader is known to get wrong as they stand."""
    model, rewrites = circuit.model, {cell: text[1:] for cell, text in circuit.model.edits.items()}
    for cell, reading in circuit.with_reach.readings.items():
        if model.array_cells.get(cell, cell) != cell:
            continue
        try:
            rewritten = rewriter(model).of_cell(cell, all_arrays)
        except CannotJudge:
            continue  # The judge has shown that only a hidden link may lead to it.
        formula = with_inputs_unspilt(circuit, rewritten.formula)
        takes_arrays = cell not in model.arrays and (
            all_arrays
            or "{" in formula.pattern
            or bool(reading.definitions)
            or (reading.functions & TAKE_ARRAYS and any(area.size > 1 for area in reading.areas))
        )
        is_spelt_out = (
            reading.formula != split(model.formulas[cell]) or formula != rewritten.formula
        )
        if rewritten.is_changed or is_spelt_out or takes_arrays or cell in model.edits:
            rewrites[cell] = str(formula)
    return rewrites


def _names(circuit: Circuit) -> tuple[tuple[Name, str], ...]:
    model, names = circuit.model, {}
    for cell, reading in circuit.readings.items():
        for name, meaning in reading.definitions.items():
            scope, bare = model.sheet_and_rest(name, cell.sheet)
            if (key := (scope if (scope, bare) in model.names else None, bare)) not in names:
                rewritten = rewriter(model).of(cell, split(meaning), as_array=True).formula
                names[key] = str(with_inputs_unspilt(circuit, rewritten))
    return tuple((names | _one_cell_names(circuit)).items())


def _one_cell_names(circuit: Circuit) -> dict[Name, str]:
    """The loader takes the name of one cell for its value, so MAX(name) fails on text."""
    model, names = circuit.model, {}
    for sheet, pattern in {(c.sheet, own.formula.pattern) for c, own in circuit.readings.items()}:
        totals = (call for call in calls(terms(pattern) or ()) if call.name in SKIP_TEXT)
        for name in (written(argument) for call in totals for argument in call.arguments):
            if model.definition(name, sheet) and (area := model.area(name, sheet)):
                scope, bare = model.sheet_and_rest(name.upper(), sheet)
                if area.size == 1:
                    key = scope if (scope, bare) in model.names else None, bare
                    names[key] = f"{area.reference()}:{area.reference().rpartition('!')[2]}"
    return names


@lru_cache(maxsize=2)
def _loaded(
    model: Model,
    left_out: frozenset[str],
    rewrites: tuple[tuple[Cell, str], ...],
    names: tuple[tuple[Name, str], ...],
) -> tuple[Book, Desk]:
    book = Book(own_file(model, left_out, dict(rewrites), dict(names), disarm=False), model.sheets)
    return book, Desk(book)
