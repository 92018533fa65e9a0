"""A workbook inside formulon, by our cells and values."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial

import formulon
import wasmtime

from xlbuild.engine.reading.cells import Cell, ErrorValue, Value, number
from xlbuild.errors import InputError
from xlbuild.processes.pool import retire

ERRORS = ["#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"]  # by formulon's code
STUB = 3  # the availability of a function that formulon knows by name only


@cache
def _start() -> None:
    """Compiles formulon, which takes seconds, unless wasmtime's cache has it from an earlier run.

    formulon has no setting for that cache, so while it starts it is lent an engine that uses it.
    """
    config, plain = wasmtime.Config(), wasmtime.Engine
    with suppress(wasmtime.WasmtimeError):  # The user's cache folder may not be writable.
        config.cache = True
    vars(wasmtime)["Engine"] = partial(plain, config)
    try:
        formulon.library_version()
    finally:
        vars(wasmtime)["Engine"] = plain


@cache
def has_function(name: str) -> bool:
    _start()
    known = formulon.Workbook.function_metadata(name)
    return known is not None and known.availability != STUB


@contextmanager
def reporting_failure() -> Iterator[None]:
    try:
        yield
    except formulon.FormulonError as error:
        retire()  # After running out of memory, formulon fails for the rest of the process.
        is_large = any(word in str(error) for word in ("OutOfMemory", "Limit", "TooLarge"))
        raise InputError(
            "cannot judge this: its arrays need too much memory; make them smaller"
            if is_large
            else "cannot judge this: it could not be calculated; open it in Excel and save it again"
        ) from error


class Book:
    def __init__(self, file: bytes = b"", sheets: Sequence[str] = ()) -> None:
        """An empty workbook, or a file with these sheets."""
        _start()
        self.inner = formulon.Workbook.load(file) if file else formulon.Workbook.create_empty()
        self.sheets = {name: at for at, name in enumerate(sheets)}

    def add_sheet(self, name: str) -> None:
        self.inner.add_sheet(name)
        self.sheets[name] = len(self.sheets)

    def _place(self, cell: Cell) -> tuple[int, int, int]:
        return self.sheets[cell.sheet], cell.row - 1, cell.column - 1

    def set_formula(self, cell: Cell, formula: str) -> None:
        self.inner.set_formula(*self._place(cell), formula)

    def hide_row(self, sheet: str, row: int) -> None:
        self.inner.set_row_hidden(self.sheets[sheet], row - 1, True)

    def type(self, cell: Cell, value: Value) -> None:
        """As `set`, except that "" empties the cell."""
        if value == "":
            self.inner.set_blank(*self._place(cell))
        else:
            self.set(cell, value)

    def set(self, cell: Cell, value: Value) -> None:
        place = self._place(cell)
        if isinstance(value, ErrorValue):
            self.inner.set_error(*place, ERRORS.index(value if value in ERRORS else "#VALUE!"))
        elif isinstance(value, str):
            self.inner.set_text(*place, value)
        elif isinstance(value, bool):
            self.inner.set_bool(*place, value)
        else:
            self.inner.set_number(*place, value)

    def get(self, cell: Cell) -> Value:
        value = self.inner.get_value(*self._place(cell)).to_python()
        if not isinstance(value, formulon.Value):
            return number(value) if isinstance(value, float) else "" if value is None else value
        code = formulon.ErrorCode.CALC if value.error_code is None else value.error_code
        is_classic = code < len(ERRORS)
        return ErrorValue(ERRORS[code] if is_classic else f"#{formulon.ErrorCode(code).name}!")

    def recalculate(self) -> None:
        self.inner.recalc()

    def recalculate_up_to(self, cell: Cell) -> None:
        sheet, row, column = self._place(cell)
        self.inner.partial_recalc(sheet, row, row, column, column)

    def spills(self, cell: Cell) -> bool:
        spill = self.inner.spill_info(*self._place(cell))
        return spill.engaged and spill.rows * spill.cols > 1

    def close(self) -> None:
        with suppress(formulon.FormulonError):
            self.inner.close()
