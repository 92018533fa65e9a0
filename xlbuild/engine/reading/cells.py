"""Cells, areas and the values in them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, Self, TypeAlias, TypeVar

from openpyxl.utils import (
    absolute_coordinate,
    get_column_letter,
    quote_sheetname,
    range_boundaries,
)

Value: TypeAlias = int | float | str  # "" is an empty cell, and TRUE and FALSE are bools
Values: TypeAlias = Sequence[Value]  # one area's cells, row by row
Trial: TypeAlias = Sequence[Values]  # one for each input area, or for each output area
Item = TypeVar("Item")
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384

_CELL = r"\$?[A-Za-z]{1,3}\$?[1-9]\d*"
ADDRESS = re.compile(
    rf"{_CELL}(?::{_CELL})?|\$?[A-Za-z]{{1,3}}:\$?[A-Za-z]{{1,3}}|\$?[1-9]\d*:\$?[1-9]\d*"
)
_ERROR = re.compile(r"#[A-Z/0_]+[!?]|#N/A|Err:\d+")


class ErrorValue(str):
    """An error such as #N/A, as opposed to text that spells one."""


class Cell(NamedTuple):
    sheet: str
    row: int  # from 1
    column: int

    @property
    def area(self) -> "Area":
        return Area(*self, self.row, self.column)

    def moved(self, down: int, across: int) -> "Cell":
        return Cell(self.sheet, self.row + down, self.column + across)

    def steps_to(self, other: "Cell") -> int:
        """How far apart two cells are. Another sheet is further than any cell of this one."""
        steps = abs(self.row - other.row) + abs(self.column - other.column)
        return steps + (LAST_ROW + LAST_COLUMN) * (self.sheet != other.sheet)

    def __str__(self) -> str:
        return str(self.area)


class Area(NamedTuple):
    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def size(self) -> int:
        return self.height * self.width

    @property
    def first(self) -> Cell:
        return Cell(self.sheet, self.top, self.left)

    def cells(self) -> Iterator[Cell]:
        """Row by row."""
        for row in range(self.top, self.bottom + 1):
            for column in range(self.left, self.right + 1):
                yield Cell(self.sheet, row, column)

    def holds(self, cell: Cell) -> bool:
        is_level = self.top <= cell.row <= self.bottom
        return cell.sheet == self.sheet and is_level and self.left <= cell.column <= self.right

    def among(self, cells: Collection[Cell]) -> list[Cell]:
        """The given cells that lie in the area, without walking a whole empty column."""
        if self.size <= len(cells):
            return [cell for cell in self.cells() if cell in cells]
        return list(filter(self.holds, cells))

    def overlaps(self, other: "Area") -> bool:
        is_level = self.top <= other.bottom and other.top <= self.bottom
        is_in_line = self.left <= other.right and other.left <= self.right
        return self.sheet == other.sheet and is_level and is_in_line

    def moved(self, down: int, across: int) -> "Area":
        return Area(*self.first.moved(down, across), self.bottom + down, self.right + across)

    def rows(self, start: int, stop: int) -> Self:
        """A slice of its rows, counted from 0."""
        return self._replace(top=self.top + start, bottom=self.top + stop - 1)

    def address(self) -> str:
        first = f"{get_column_letter(self.left)}{self.top}"
        last = f"{get_column_letter(self.right)}{self.bottom}"
        return first if first == last else f"{first}:{last}"

    def reference(self) -> str:
        """The address as a formula on any sheet may write it."""
        return f"{quote_sheetname(self.sheet)}!{absolute_coordinate(self.address())}"

    def __str__(self) -> str:
        sheet = self.sheet if self.sheet.isalnum() else quote_sheetname(self.sheet)
        return f"{sheet}!{self.address()}"


def area_at(sheet: str, address: str) -> Area | None:
    """The cells of an address such as B2:E2, $A:$A or 1:6, if they fit on a sheet."""
    if not ADDRESS.fullmatch(address):
        return None
    left, top, right, bottom = range_boundaries(address.upper())
    top, bottom = sorted((top or 1, bottom or LAST_ROW))
    left, right = sorted((left or 1, right or LAST_COLUMN))
    fits = bottom <= LAST_ROW and right <= LAST_COLUMN
    return Area(sheet, top, left, bottom, right) if fits else None


def around(cells: Iterable[Cell]) -> Area:
    """The smallest area that holds the cells, which are on one sheet."""
    sheets, rows, columns = zip(*cells, strict=True)
    return Area(sheets[0], min(rows), min(columns), max(rows), max(columns))


def whole_sheet(sheet: str) -> Area:
    return Area(sheet, 1, 1, LAST_ROW, LAST_COLUMN)


def is_error(value: Value) -> bool:
    return isinstance(value, str) and bool(_ERROR.fullmatch(value))


def number(value: float) -> int | float:
    """An int where it is whole, so that it prints as a spreadsheet shows it."""
    return int(value) if value.is_integer() else value


def in_rows(values: Sequence[Item], width: int) -> list[Sequence[Item]]:
    """An area's values, cut into its rows."""
    return [values[start : start + width] for start in range(0, len(values), width)]


def flat(rows: Iterable[Iterable[Item]]) -> list[Item]:
    """The reverse of `in_rows`."""
    return [value for row in rows for value in row]
