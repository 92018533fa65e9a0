"""formulon as the judge: it runs many copies of a circuit side by side, one for each trial."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import sqrt

import formulon
from openpyxl.utils import quote_sheetname

from xlbuild.engine.formulon.book import Book, reporting_failure
from xlbuild.engine.formulon.desk import MAX_OPTIONS, Desk, literal
from xlbuild.engine.formulon.rewriting import rewriter, with_inputs_unspilt
from xlbuild.engine.reading.cells import (
    ADDRESS,
    Area,
    Cell,
    Trial,
    Value,
    Values,
    flat,
    in_rows,
    is_error,
)
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.formulas import Reading, is_named_function, read_formula
from xlbuild.engine.reading.refusals import (
    CIRCULAR,
    NO_VERDICT,
    UNREPEATABLE,
    CannotJudge,
    changes_by_itself,
    refuse_errors,
    unfit,
)
from xlbuild.engine.reading.syntax import (
    SLOT,
    Formula,
    Group,
    Reference,
    Term,
    parameter_name,
    parameters,
    replaced,
    split,
    terms,
    written,
)
from xlbuild.errors import InputError

COPY = "\0"  # stands for the number of a copy, in the names of its sheets and its named formulas
MAX_COPIES = 32
LOOK_UPS_PER_CALL = 2500  # names of sheets that formulon compares in the time of one call
WORTH_FEEDING = 8  # trials. Fewer are typed in.
SEE_HIDDEN_ROWS = {"SUBTOTAL", "AGGREGATE"}

Held = Value | tuple[Value, ...]  # what an input cell holds, or the options that it is fed


class FormulonEngine:
    """A copy has sheets of its own, on which each cell keeps its address."""

    def __init__(
        self,
        circuit: Circuit,
        cycle: Sequence[Cell] = (),
        all_arrays: bool = False,
        keep_random: bool = False,
    ) -> None:
        """With `all_arrays`, ordinary formulas work on whole ranges, as array formulas do."""
        self.circuit, self.model, self.cycle = circuit, circuit.model, cycle
        self.all_arrays, self.keep_random = all_arrays, keep_random
        self.inputs = [cell for area in circuit.inputs for cell in area.cells()]
        self.held: list[list[Held]] = []  # for each copy
        self.constants: dict[Cell, Value] = {}
        self.formulas: dict[Cell, str] = {}
        self.names: dict[tuple[str, str], str] = {}  # ours, for each sheet and named formula
        self.meanings: dict[str, str] = {}
        self.patterns: dict[tuple[str, str], str] = {}
        # Only one copy can have the workbook's own names for its sheets and ranges.
        self.is_alone = any(
            reading.needs_own_names for reading in circuit.with_reach.readings.values()
        )
        with reporting_failure():
            self.book = Book()
            self.desk = Desk(self.book)
            self._take_in(circuit)

    def calculate(self, trials: Sequence[Trial]) -> list[Trial]:
        rows = [flat(trial) for trial in trials]
        options = [_options(column) for column in zip(*rows, strict=True)]
        outputs, results = self.circuit.outputs, list[Trial]()
        with reporting_failure():
            self._make_copies(len(rows))
            for batch in in_rows(rows, len(self.held)):
                self._enter(batch, options)
                values = self.desk.values()
                results += ([[next(values) for _ in range(a.size)] for a in outputs] for _ in batch)
                refuse_errors(outputs, results[-len(batch) :], NO_VERDICT)
        return results

    def plain_value(self, cell: Cell, trial: Trial) -> Value | None:
        """One cell's value, with no more calculated than it needs.

        None if a formula may not spell it exactly: a spill, an error, or over 15 characters.
        """
        with reporting_failure():
            self._type([flat(trial)], [()] * len(self.inputs))
            own = self._at(cell, 0)
            self.book.recalculate_up_to(own)
            value = self.book.get(own)
            is_many = cell in self.model.array_cells and self.book.spills(own)
        return None if is_many or is_error(value) or len(str(value)) > 15 else value

    def hold(self, cell: Cell, value: Value | None) -> None:
        """Puts a value in the place of a formula. None gives the formula back."""
        with reporting_failure():
            for copy in range(len(self.held)) if cell in self.formulas else ():
                if value is None:
                    self._set_formula(cell, copy)
                else:
                    self.book.set_formula(self._at(cell, copy), f"={literal(value)}")

    def try_formulas(self, formulas: Mapping[Cell, str]) -> None:
        """Types formulas in. A cell with "" gets back what the file has there."""
        with reporting_failure():
            for cell, text in formulas.items():
                if text := text or self.model.formulas.get(cell, ""):
                    reading = read_formula(self.model, cell, text)
                    self._take_in(Circuit(self.model, self.circuit.inputs, reading.areas))
                    self._put(cell, self._template(cell, reading))
                else:
                    self.formulas.pop(cell, None)
                    for copy in range(len(self.held)):
                        self.book.type(self._at(cell, copy), self.model.constants.get(cell, ""))

    def close(self) -> None:
        self.book.close()

    def _take_in(self, circuit: Circuit) -> None:
        """Adds the circuit's cells that are not here yet, to every copy."""
        model, whole = self.model, circuit.with_reach
        for cell in whole.constants - self.constants.keys() - self.formulas.keys():
            self.constants[cell] = model.constants[cell]
            for copy in range(len(self.held)):
                self.book.set(self._at(cell, copy), self.constants[cell])
        for cell, reading in whole.readings.items():
            if cell in self.formulas or model.array_cells.get(cell, cell) != cell:
                continue
            try:
                if unfit(model, cell) or (changes_by_itself(model, cell) and not self.keep_random):
                    self._put(cell, UNREPEATABLE)
                else:
                    self._put(cell, self._template(cell, reading))
            except CannotJudge:
                if cell in circuit.formulas:
                    raise
                self._put(cell, "#NAME?")  # It matters only if a hidden link leads to it.

    def _put(self, cell: Cell, template: str) -> None:
        self.formulas[cell] = template
        for copy in range(len(self.held)):
            self._set_formula(cell, copy)

    def _template(self, cell: Cell, reading: Reading) -> str:
        """formulon lets every formula spill, so any other is cut to its cells."""
        model, as_array = self.model, self.all_arrays or cell in self.model.arrays
        formula = rewriter(model).of(cell, reading.formula, as_array).formula
        text = self._relocated(cell, with_inputs_unspilt(self.circuit, formula), reading)
        # Looking a sheet up by its name takes formulon longer than most functions do.
        text = (
            text.replace(f"{quote_sheetname(self._sheet(cell.sheet))}!", "")
            if not self.is_alone
            else text
        )
        if cell in model.spills:
            return text
        area = model.arrays.get(cell, cell.area)
        if area.size == 1:
            return f"_xlfn.SINGLE({text})" if cell not in model.arrays else f"TAKE({text},1,1)"
        size = f"{area.height},{area.width}"  # A single row or column is repeated to fill it.
        return f"TAKE(IF(SEQUENCE({size}),{text}),{size})"

    def _relocated(self, cell: Cell, formula: Formula, reading: Reading) -> str:
        """The formula, with each reference and name leading into its own copy."""
        if (key := (formula.pattern, cell.sheet)) not in self.patterns:
            parsed = terms(formula.pattern) or (formula.pattern,)
            rename = partial(self._renamed, cell, reading, parameters(parsed))
            self.patterns[key] = written(replaced(parsed, rename))
        areas = (self.model.area_from(address, cell) for address in formula.addresses)
        pairs = zip(areas, formula.addresses, strict=True)
        return str(Formula(self.patterns[key], tuple(self._address(*pair) for pair in pairs)))

    def _renamed(self, cell: Cell, reading: Reading, bound: set[str], term: Term) -> Term:
        name = term.opening[:-1] if isinstance(term, Group) else term
        if name.startswith(SLOT) or parameter_name(name) in bound:
            return term
        if isinstance(term, Group):
            is_named = is_named_function(self.model, cell, name)
            return (
                Group(f"{self._name(cell, reading, name)}(", term.arguments) if is_named else term
            )
        if isinstance(term, Reference) and (area := self.model.area_from(term, cell)):
            return self._address(area, term)
        is_named = isinstance(term, Reference) and name.upper() in reading.definitions
        return self._name(cell, reading, name) if is_named else term

    def _name(self, cell: Cell, reading: Reading, name: str) -> str:
        if (key := (cell.sheet, name.upper())) not in self.names:
            own = self.names[key] = f"xlbuild_{len(self.names)}_{COPY}_"
            # A named formula always works on arrays.
            meaning = rewriter(self.model).of(cell, split(reading.definitions[key[1]]), True)
            formula = with_inputs_unspilt(self.circuit, meaning.formula)
            self.meanings[own] = self._relocated(cell, formula, reading)
            for copy in range(len(self.held)):
                self._define(own, copy)
        return self.names[key]

    def _address(self, area: Area | None, text: str) -> str:
        if area is None:
            return text
        sheet, _, fixed = area._replace(sheet=self._sheet(area.sheet)).reference().rpartition("!")
        cells = text.rpartition("!")[2]  # A:A is quicker to calculate than all its rows.
        return f"{sheet}!{cells if area.size > 1 and ADDRESS.fullmatch(cells) else fixed}"

    def _sheet(self, sheet: str) -> str:
        return sheet if self.is_alone else f"{COPY} {self.model.sheets.index(sheet)}"

    def _at(self, cell: Cell, copy: int) -> Cell:
        return cell._replace(sheet=self._sheet(cell.sheet).replace(COPY, str(copy)))

    def _make_copies(self, trials: int) -> None:
        """Adds copies until loading them, and telling their sheets apart, costs what calls do."""
        cells = len(self.constants) + len(self.formulas) + len(self.inputs) + len(self.model.sheets)
        look_ups = sum(
            text.count("!") for text in (*self.formulas.values(), *self.meanings.values())
        )
        cost = cells / (2 * trials or 1) + look_ups * len(self.model.sheets) / LOOK_UPS_PER_CALL
        wanted = 1 if self.is_alone else max(1, min(int(1 / sqrt(cost)), MAX_COPIES))
        if wanted > len(self.held):
            for copy in range(len(self.held), wanted):
                self._load(copy)
            self.desk.watch(
                [
                    area._replace(sheet=self._at(area.first, copy).sheet)
                    for copy in range(wanted)
                    for area in self.circuit.outputs
                ]
            )

    def _load(self, copy: int) -> None:
        model, book = self.model, self.book
        for sheet in model.sheets:
            book.add_sheet(self._at(Cell(sheet, 1, 1), copy).sheet)
        for name in self.meanings:
            self._define(name, copy)
        for (scope, name), spelling in model.spellings.items() if self.is_alone else ():
            if area := model.area(name, scope):
                place = book.sheets[scope] if scope else -1
                book.inner.set_defined_name_scoped(spelling, area.reference(), place)
        for cell, value in self.constants.items():
            book.set(self._at(cell, copy), value)
        for cell in self.formulas:
            self._set_formula(cell, copy)
        for sheet, row in model.hidden_rows if self.circuit.functions() & SEE_HIDDEN_ROWS else ():
            book.hide_row(self._at(Cell(sheet, row, 1), copy).sheet, row)
        self.held.append([""] * len(self.inputs))

    def _define(self, name: str, copy: int) -> None:
        own, meaning = (text.replace(COPY, str(copy)) for text in (name, self.meanings[name]))
        try:
            self.book.inner.set_defined_name_scoped(own, meaning, -1)
        except formulon.FormulonError as error:
            spelling = next(key[1] for key, ours in self.names.items() if ours == name)
            raise InputError(f"cannot judge this: the name {spelling} cannot be read") from error

    def _set_formula(self, cell: Cell, copy: int) -> None:
        try:
            text = self.formulas[cell].replace(COPY, str(copy))
            self.book.set_formula(self._at(cell, copy), f"={text}")
        except formulon.FormulonError as error:
            if cell in self.circuit.formulas:
                raise CannotJudge(cell, "it cannot be parsed; write it another way") from error
            self.book.set_formula(self._at(cell, copy), "=#NAME?")

    def _enter(self, batch: Sequence[Values], options: Sequence[tuple[Value, ...]]) -> None:
        self._type(batch, options)
        self.book.recalculate()
        # IFERROR could hide a circular reference from the outputs.
        if self.cycle and self.book.get(self._at(self.cycle[0], 0)) == "#REF!":
            raise CannotJudge(self.cycle[0], CIRCULAR)

    def _type(self, batch: Sequence[Values], options: Sequence[tuple[Value, ...]]) -> None:
        """Spare copies repeat the last trial."""
        letters: list[str] = []
        for copy, held in enumerate(self.held):
            for at, value in enumerate(batch[min(copy, len(batch) - 1)]):
                new = options[at] or value
                if new != held[at] or type(new) is not type(held[at]):
                    held[at], cell = new, self._at(self.inputs[at], copy)
                    if options[at]:
                        self.desk.feed(cell, len(letters), options[at])
                    else:
                        self.book.type(cell, value)
                letters.append(chr(65 + options[at].index(value)) if options[at] else "-")
        if any(options):
            self.desk.send("".join(letters))


def _options(column: Sequence[Value]) -> tuple[Value, ...]:
    """The values that one input cell takes, if it is worth feeding. No formula can be empty."""
    distinct = tuple(dict.fromkeys(column))
    is_plain = "" not in distinct and bool not in set(map(type, column))
    is_worth = len(column) >= WORTH_FEEDING and 1 < len(distinct) <= MAX_OPTIONS
    return tuple(sorted(distinct, key=repr)) if is_plain and is_worth else ()
