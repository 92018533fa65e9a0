"""formulon: the engine that follows Excel 365, for whatever the safe list does not cover."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from unittest.mock import patch

import formulon
import wasmtime

from xlbuild.engine.formulon.rewriting import (
    UNREPEATABLE,
    constants_to_load,
    for_formulon,
    formulas_to_load,
    name_for_formulon,
)
from xlbuild.engine.reading.cells import Area, Cell, ErrorValue, Trial, Value, flat, number
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.refusals import (
    CIRCULAR,
    NO_VERDICT,
    CannotJudge,
    changes_by_itself,
    refuse_errors,
)
from xlbuild.engine.reading.syntax import TEXT
from xlbuild.errors import InputError
from xlbuild.processes.pool import retire

ERRORS = ["#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"]  # by formulon's code
STUB = 3  # the availability of a function that formulon knows by name only
READ_TOGETHER = 100  # cells
OWN_SHEET = "xlbuild reads here"
_ITEM = re.compile(rf"(?<=[{{,;])({TEXT}|[^,;{{}}]*)[,;}}]")


@cache
def _start() -> None:
    """Compiles formulon, which takes seconds, unless wasmtime's cache has it from an earlier run.

    formulon has no setting for that cache, so it is handed an engine that uses it.
    """
    config = wasmtime.Config()
    with suppress(wasmtime.WasmtimeError):  # The user's cache folder may not be writable.
        config.cache = True
    with patch.object(wasmtime, "Engine", partial(wasmtime.Engine, config)):
        formulon.library_version()


def refuse_unknown_functions(circuit: Circuit) -> None:
    _start()
    for name in sorted(circuit.functions()):
        known = formulon.Workbook.function_metadata(name)
        if known is None or known.availability == STUB:
            cell = next(c for c, reading in circuit.readings.items() if name in reading.functions)
            raise CannotJudge(cell, f"formulon has no function {name}")


class FormulonEngine:
    """Runs a circuit at its own addresses, one trial after another."""

    def __init__(
        self,
        circuit: Circuit,
        cycle: Sequence[Cell] = (),
        all_arrays: bool = False,
        keep_random: bool = False,
    ) -> None:
        _start()
        self.circuit, self.cycle = circuit, cycle
        self.sheets = {name: at for at, name in enumerate([*circuit.model.sheets, OWN_SHEET])}
        self.input_cells = [cell for area in circuit.inputs for cell in area.cells()]
        self.held: list[Value] = [""] * len(self.input_cells)
        self.runs = _in_runs(circuit.outputs)
        with self._reporting_failure():
            self.book = formulon.Workbook.create_empty()
            self._load(all_arrays, keep_random)

    def _load(self, all_arrays: bool, keep_random: bool) -> None:
        circuit, model, book = self.circuit, self.circuit.model, self.book
        for sheet in self.sheets:
            book.add_sheet(sheet)
        used = {text for reading in circuit.readings.values() for text in reading.definitions}
        for (scope, name), meaning in model.names.items():
            if changes_by_itself(meaning) and not keep_random:
                meaning = UNREPEATABLE[1:]
            # A name that cannot be loaded matters only if it is used.
            with suppress(*[] if meaning in used else [InputError, formulon.FormulonError]):
                home = Cell(scope or model.sheets[0], 1, 1)
                book.set_defined_name_scoped(
                    model.spellings[scope, name],
                    name_for_formulon(circuit, home, meaning),
                    self.sheets[scope] if scope else -1,
                )
        for cell in constants_to_load(circuit):
            self._set(cell, model.constants[cell])
        for cell, formula in formulas_to_load(circuit, keep_random):
            try:
                self._set_formula(cell, for_formulon(circuit, cell, formula, all_arrays))
            except InputError:
                if cell in circuit.formulas:
                    raise
                self._set_formula(cell, "=#NAME?")
        # A call costs more than most formulas, so many outputs are read as one text.
        for row, run in enumerate(self.runs):
            texts = "&".join(f"ARRAYTOTEXT({area.reference()},1)" for area in run)
            book.set_formula(self.sheets[OWN_SHEET], row, 0, f"={texts}")

    def calculate(self, trials: Sequence[Trial]) -> list[Trial]:
        reasons = NO_VERDICT | ({"#REF!": CIRCULAR} if self.cycle else {})
        results = []
        with self._reporting_failure():
            for trial in trials:
                self._enter(flat(trial))
                results.append(self._outputs())
                refuse_errors(self.circuit.outputs, results[-1:], reasons)
        return results

    def _enter(self, values: list[Value]) -> None:
        for cell, old, new in zip(self.input_cells, self.held, values, strict=True):
            if new == "" and old != "":
                self.book.set_blank(*self._place(cell))
            elif new != old or type(new) is not type(old):
                self._set(cell, new)
        self.held = values
        self.book.recalc()
        if self.cycle and self._get(self.cycle[0]) == "#REF!":  # IFERROR could hide it.
            raise CannotJudge(self.cycle[0], CIRCULAR)

    def _outputs(self) -> Trial:
        values: list[Value] = []
        for row, run in enumerate(self.runs):
            text = self._get(Cell(OWN_SHEET, row + 1, 1))
            items = _ITEM.findall(str(text))
            if len(items) == sum(area.size for area in run):
                values += map(_item, items)
            else:  # The text is too long, or a lone cell holds an error.
                values += (self._get(cell) for area in run for cell in area.cells())
        remaining = iter(values)
        return [[next(remaining) for _ in range(area.size)] for area in self.circuit.outputs]

    def _place(self, cell: Cell) -> tuple[int, int, int]:
        return self.sheets[cell.sheet], cell.row - 1, cell.column - 1

    def _set_formula(self, cell: Cell, formula: str) -> None:
        try:
            self.book.set_formula(*self._place(cell), formula)
        except formulon.FormulonError as error:
            raise CannotJudge(cell, "formulon cannot parse it") from error

    def _set(self, cell: Cell, value: Value) -> None:
        place = self._place(cell)
        if isinstance(value, ErrorValue):
            self.book.set_error(*place, ERRORS.index(value if value in ERRORS else "#VALUE!"))
        elif isinstance(value, str):
            self.book.set_text(*place, value)
        elif isinstance(value, bool):
            self.book.set_bool(*place, value)
        else:
            self.book.set_number(*place, value)

    def _get(self, cell: Cell) -> Value:
        value = self.book.get_value(*self._place(cell)).to_python()
        if not isinstance(value, formulon.Value):
            return number(value) if isinstance(value, float) else "" if value is None else value
        code = formulon.ErrorCode.CALC if value.error_code is None else value.error_code
        is_classic = code < len(ERRORS)
        return ErrorValue(ERRORS[code] if is_classic else f"#{formulon.ErrorCode(code).name}!")

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except formulon.FormulonError as error:
            retire()  # After running out of memory, formulon fails for the rest of the process.
            cause = str(error).splitlines()[0]
            if "OutOfMemory" in cause:
                cause = "its arrays need too much memory"
            raise InputError(f"cannot judge this: formulon stopped ({cause})") from error

    def close(self) -> None:
        with suppress(formulon.FormulonError):
            self.book.close()


def _in_runs(areas: Sequence[Area]) -> list[list[Area]]:
    runs: list[list[Area]] = []
    for area in areas:
        if not runs or sum(other.size for other in runs[-1]) + area.size > READ_TOGETHER:
            runs.append([])
        runs[-1].append(area)
    return runs


def _item(text: str) -> Value:
    """One value as ARRAYTOTEXT writes it."""
    if text[:1] in '"':
        return text[1:-1].replace('""', '"')
    if text.startswith("#"):
        return ErrorValue(text)
    return text == "TRUE" if text in ("TRUE", "FALSE") else number(float(text))
