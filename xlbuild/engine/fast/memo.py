"""Has formualizer calculate one step of a formula, once for each distinct set of arguments.

Every distinct value gets a number, its *id*, so that NumPy can group trials by their arguments
without knowing what they mean.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import formualizer
import numpy as np
from numpy.typing import NDArray
from openpyxl.utils import get_column_letter

from xlbuild.engine.formulon.numbers import number_spelt
from xlbuild.engine.reading.cells import ErrorValue, Value, in_rows, is_error, number

Ids = NDArray[np.int32]
Keys = NDArray[np.signedinteger[Any]]
EMPTY = 0  # the id of an empty cell
NO_NUMBER = "?"  # a text that no engine takes for one
ERRORS = {"Na": "#N/A", "Div": "#DIV/0!", "Name": "#NAME?"}
ROWS_AT_ONCE = 50_000
UNUSUAL_NUMBER = re.compile(r"(?!-?[0-9]+\Z).*\d", re.DOTALL)  # a digit, and more than digits


class Grid(NamedTuple):
    """The value of a whole range."""

    width: int
    ids: tuple[int, ...]


class Batch(NamedTuple):
    """Many values, as the few ids among them and an array of places in those."""

    ids: Ids
    places: Keys

    @classmethod
    def of(cls, ids: Ids) -> Self:
        distinct, places = _distinct(ids, int(ids.max()) + 1)
        return cls(distinct.astype(np.int32), places)

    def spelt_out(self) -> Ids:
        return self.ids.take(self.places)


class Memo:
    def __init__(self) -> None:
        self.values: list[Any] = [None]  # by id, as formualizer takes them
        self.ids: dict[tuple[type, Any], int] = {(type(None), None): EMPTY}
        self.answers: dict[str, dict[tuple[int, ...], int]] = {}

    def id(self, value: Any) -> int:
        if type(value) in (int, float):
            value = value + 0.0  # Excel has no -0.
        key = type(value), value["kind"] if isinstance(value, dict) else value
        if key not in self.ids:
            self.ids[key] = len(self.values)
            self.values.append(value)
        return self.ids[key]

    def constant(self, value: Any) -> Batch:
        return Batch(np.array([self.id(value)], np.int32), np.zeros((1, 1, 1), np.int32))

    def grids(self, ids: Ids, width: int) -> Batch:
        """Makes one value of all the cells along the first axis."""
        rows, places = distinct_rows(ids.reshape(len(ids), -1).T)
        grids = [self.id(Grid(width, tuple(row))) for row in rows.tolist()]
        return Batch(np.array(grids, np.int32), places.reshape(1, *ids.shape[1:]))

    def as_numbers(self, batch: Batch) -> Batch:
        """Excel takes "2-1" for a date and "5%" for a number. formualizer knows too few such."""
        ids = batch.ids.tolist()
        for place, at in enumerate(ids):
            if isinstance(text := self.values[at], str) and UNUSUAL_NUMBER.match(text):
                ids[place] = self.id(NO_NUMBER if is_error(spelt := number_spelt(text)) else spelt)
        return Batch(np.array(ids, np.int32), batch.places)

    def apply(self, step: str, *arguments: Batch) -> Batch:
        """`step` is a formula with {0}, {1} and so on for the arguments, which NumPy broadcasts."""
        rows, places = _distinct_tuples(arguments)
        asked = list(map(tuple, rows.tolist()))
        answers = self.answers.setdefault(step, {})
        fresh = [row for row in asked if row not in answers]
        for start in range(0, len(fresh), ROWS_AT_ONCE):
            batch = fresh[start : start + ROWS_AT_ONCE]
            answers.update(zip(batch, map(self.id, self._calculate(step, batch)), strict=True))
        ids, merged = np.unique(
            np.array([answers[row] for row in asked], np.int32), return_inverse=True
        )
        return Batch(ids, merged.astype(np.int32).take(places))

    def _calculate(self, step: str, rows: Sequence[tuple[int, ...]]) -> Iterable[Any]:
        """Each row of a new sheet gets one set of arguments, and the step filled down beside it."""
        book, width = _new_book(), len(rows[0])
        cells = [[self.values[at] for at in row] for row in rows]
        references = [f"{get_column_letter(column + 1)}{{0}}" for column in range(width)]
        if grids := [at for at, value in enumerate(cells[0]) if isinstance(value, Grid)]:
            [column] = grids
            references[column] = "{1}"
            addresses = self._write_grids(book, dict.fromkeys(row[column] for row in rows))
            ranges = [addresses[row[column]] for row in rows]
            for row in cells:
                row[column] = None
        else:
            ranges = [""] * len(rows)
        formula = f"={step.format(*references)}"
        book.set_values_batch("Steps", 1, 1, cells)
        formulas = [[formula.format(row, address)] for row, address in enumerate(ranges, start=1)]
        book.set_formulas_batch("Steps", 1, width + 1, formulas)
        book.evaluate_all()
        return [book.get_value("Steps", row + 1, width + 1) for row in range(len(rows))]

    def _write_grids(self, book: formualizer.Workbook, ids: Iterable[int]) -> dict[int, str]:
        """One below another, because formualizer searches a column far faster than a row."""
        book.add_sheet("Ranges")
        cells: list[Any] = []
        addresses = {}
        for at in ids:
            grid: Grid = self.values[at]
            top = len(cells) + 1
            cells += in_rows([self.values[cell] for cell in grid.ids], grid.width)
            addresses[at] = f"Ranges!$A${top}:${get_column_letter(grid.width)}${len(cells)}"
        book.set_values_batch("Ranges", 1, 1, cells)
        return addresses


def _new_book() -> formualizer.Workbook:
    config = formualizer.EvaluationConfig()
    config.enable_parallel = False  # Threads cost more than they save on steps this small.
    mode = formualizer.WorkbookMode.Interactive  # It links formulas in one go, not one by one.
    book = formualizer.Workbook(
        config=formualizer.WorkbookConfig(mode=mode, eval_config=config, enable_changelog=False)
    )
    book.add_sheet("Steps")
    return book


def _distinct(keys: Keys, bound: int) -> tuple[Keys, Keys]:
    """As `np.unique` with its inverse, but with no sorting if the keys are small."""
    if bound > 4 * keys.size + 4096:
        distinct, places = np.unique(keys, return_inverse=True)
        return distinct, places.astype(np.int32).reshape(keys.shape)
    keys = keys.astype(np.intp)  # NumPy would convert them for each use, and far more slowly.
    present = np.zeros(bound, bool)
    present[keys] = True
    distinct = np.flatnonzero(present)
    numbering = np.empty(bound, np.int32)
    numbering[distinct] = np.arange(len(distinct))
    return distinct, numbering.take(keys)


def _distinct_tuples(arguments: Sequence[Batch]) -> tuple[Ids, Keys]:
    """The distinct rows of ids, and which of them stands in each place."""
    first, *others = arguments
    rows, places = first.ids[:, None], first.places
    for argument in others:
        ids, theirs = argument.ids, argument.places
        if theirs.size == 1:
            rows = np.column_stack([rows, np.full(len(rows), ids[theirs.item()])])
            continue
        bound = len(rows) * len(ids)
        wide: Keys = places.astype(np.int64) if bound >= 2**31 else places
        keys, places = _distinct(wide * len(ids) + theirs, bound)
        rows = np.column_stack([rows[keys // len(ids)], ids[keys % len(ids)]])
    return rows, places


def distinct_rows(ids: Ids) -> tuple[Ids, Keys]:
    """As `np.unique` along the first axis of a table, with its inverse, but faster."""
    if ids.shape[1] <= 8 < len(ids):
        return _distinct_tuples([Batch.of(column) for column in ids.T])
    numbering: dict[bytes, int] = {}
    places = [numbering.setdefault(row.tobytes(), len(numbering)) for row in ids]
    rows = np.frombuffer(b"".join(numbering), np.int32).reshape(len(numbering), -1)
    return rows, np.array(places, np.int32)


def plain(value: Any) -> Value:
    """One of formualizer's values, as other modules know them."""
    if isinstance(value, dict):
        return ErrorValue(ERRORS.get(value["kind"], f"#{value['kind'].upper()}!"))
    return "" if value is None else number(value) if type(value) is float else value
