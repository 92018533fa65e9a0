"""A saved workbook as plain data, and what its addresses and names stand for."""

import io
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from zipfile import ZipFile

from xlbuild.engine.reading.cells import Area, Cell, Value, area_at
from xlbuild.engine.reading.contents import Contents, Table, read_contents
from xlbuild.engine.reading.package import read_package
from xlbuild.engine.reading.syntax import Group, is_reference, moves_when_filled, terms, text_in
from xlbuild.errors import InputError
from xlbuild.files.archive import reading_workbook

MAX_CHOICES = 100
FEW_CELLS = 64  # So many are quicker to walk than to look up.


@dataclass(eq=False)
class Model(Contents):
    edits: Mapping[Cell, str] = field(default_factory=dict)  # formulas that the file does not have
    _areas: dict[tuple[str, str | None], Area | None] = field(default_factory=dict)
    readings: dict[Cell, Any] = field(default_factory=dict)  # kept for `formulas.read`

    def edited(self, formulas: Mapping[Cell, str]) -> Self:
        """The workbook as it would be with these formulas typed in."""
        return replace(
            self,
            formulas=self.formulas | dict(formulas),
            constants={c: value for c, value in self.constants.items() if c not in formulas},
            saved_by_excel=False,
            edits={**self.edits, **formulas},
            readings={c: reading for c, reading in self.readings.items() if c not in formulas},
        )

    def is_filled(self, cell: Cell) -> bool:
        return cell in self.constants or cell in self.formulas

    def merge_at(self, cell: Cell) -> Area:
        """The merged cell that a cell is part of, or the cell itself."""
        merges = self._merges_by_column.get((cell.sheet, cell.column), ())
        return next((area for area in merges if area.top <= cell.row <= area.bottom), cell.area)

    def is_covered(self, cell: Cell) -> bool:
        """Whether a cell lies under a merged cell that starts elsewhere."""
        return self.merge_at(cell).first != cell

    @cached_property
    def _merges_by_column(self) -> dict[tuple[str, int], list[Area]]:
        merges = defaultdict(list)
        for area in self.merged:
            for column in range(area.left, area.right + 1):
                merges[area.sheet, column].append(area)
        return merges

    def definition(self, name: str, sheet: str | None = None) -> str | None:
        """What a name stands for, as seen from a sheet."""
        scope, name = self.sheet_and_rest(name, sheet)
        return self.names.get((scope, name.upper()), self.names.get((None, name.upper())))

    def area(self, text: str, sheet: str | None = None) -> Area | None:
        """The cells of an address, of part of a table, or of a name that stands for either."""
        if (text, sheet) not in self._areas:
            self._areas[text, sheet] = None  # A name may stand for itself.
            self._areas[text, sheet] = self._resolve(text, sheet)
        return self._areas[text, sheet]

    def area_on_any_sheet(self, text: str) -> Area | None:
        """A bare address is on the first sheet, and a name may belong to any one sheet."""
        return next(filter(None, (self.area(text, sheet) for sheet in self.sheets)), None)

    def area_from(self, text: str, cell: Cell) -> Area | None:
        """As `area`, for the formula in a cell, which may read its own row of a table."""
        return self.area(text, cell.sheet) or self._in_table(text, cell)

    def _resolve(self, text: str, sheet: str | None) -> Area | None:
        home, address = self.sheet_and_rest(text, sheet)
        if area := area_at(home or "", address):
            return area if home else None
        target = self.definition(text, sheet)
        if target is None:
            return self._in_table(text, None)
        is_fixed = is_reference(terms(target) or ()) and not moves_when_filled(target)
        return self.area(target) if is_fixed else None

    def _in_table(self, text: str, cell: Cell | None) -> Area | None:
        parts = re.fullmatch(r"([^[\]]+)(\[.*\])?", text, re.DOTALL)
        table = self.tables.get(parts[1].upper()) if parts else None
        if parts is None or table is None:
            return None
        items = re.findall(r"\[@?((?:'.|[^][])+)\]", parts[2] or "")
        specials = [item.upper() for item in items if item.startswith("#")]
        specials += ["#THIS ROW"] if "[@" in text else []
        names = [re.sub("'(.)", r"\1", item) for item in items if item[0] not in "#@"]
        return _part_of(table, specials or ["#DATA"], names or table.columns, cell)

    def named(self, name: str) -> Area:
        area = self.area(name)
        if area is None:
            raise InputError(
                f"{self.path} has lost its defined name {name}; restore it, or build a new workbook"
            )
        return area

    def has(self, *names: str) -> bool:
        return all(self.definition(name) is not None for name in names)

    def values(self, area: Area) -> list[object]:
        return [self.constants.get(cell, "") for cell in area.cells()]

    def shown(self, cell: Cell) -> Value:
        """What the cell showed when the file was saved."""
        return self.constants.get(cell, self.stored.get(cell, ""))

    def filled(self, area: Area) -> Iterator[Cell]:
        """The area's cells that hold anything, without walking a whole empty column."""
        if area.size <= FEW_CELLS:
            return filter(self.is_filled, area.cells())
        cells = (
            Cell(area.sheet, row, column)
            for column, rows in self._filled_rows[area.sheet].items()
            if area.left <= column <= area.right
            for row in rows[bisect_left(rows, area.top) : bisect_right(rows, area.bottom)]
        )
        return iter(sorted(cells))

    @cached_property
    def _filled_rows(self) -> dict[str, dict[int, list[int]]]:
        """By sheet and column, in order."""
        rows: dict[str, dict[int, list[int]]] = {sheet: {} for sheet in self.sheets}
        for sheet, row, column in sorted([*self.constants, *self.formulas]):
            rows[sheet].setdefault(column, []).append(row)
        return rows

    def choices(self, cell: Cell) -> list[Value]:
        """The entries of the cell's dropdown, or the few whole numbers that it accepts."""
        for area, kind, formulas in self.validations:
            if not area.holds(cell) or not formulas:
                continue
            if kind == "list":
                return self._listed(formulas[0].removeprefix("="), cell.sheet)
            if kind == "whole" and len(formulas) == 2 and all(map(str.isdecimal, formulas)):
                allowed = range(int(formulas[0]), int(formulas[1]) + 1)
                return [] if allowed[MAX_CHOICES:] else list(allowed)
        return []

    def _listed(self, source: str, sheet: str) -> list[Value]:
        if source.startswith('"'):
            entries = (entry.strip() for entry in source[1:-1].replace('""', '"').split(","))
            return [int(entry) if entry.isdecimal() else entry for entry in entries if entry]
        match terms(source):
            case [Group(name="INDIRECT", arguments=[[text]])]:
                source = text_in(text) or ""
        area = self.area(source, sheet)
        values = map(self.shown, sorted(self.filled(area))) if area else ()
        return [value for value in values if value != ""]

    def sheet_and_rest(self, text: str, sheet: str | None) -> tuple[str | None, str]:
        prefix, bang, rest = text.rpartition("!")
        if not bang:
            return sheet, text
        wanted = (prefix[1:-1].replace("''", "'") if prefix.startswith("'") else prefix).casefold()
        return self._sheets_in_any_case.get(wanted), rest

    @cached_property
    def _sheets_in_any_case(self) -> dict[str, str]:
        return {name.casefold(): name for name in reversed(self.sheets)}


def _part_of(
    table: Table, specials: list[str], names: Iterable[str], cell: Cell | None
) -> Area | None:
    whole, data = table.area, table.data
    spans = {
        "#ALL": (whole.top, whole.bottom),
        "#HEADERS": (whole.top, data.top - 1),
        "#DATA": (data.top, data.bottom),
        "#TOTALS": (data.bottom + 1, whole.bottom),
    }
    if cell and data.top <= cell.row <= data.bottom:
        spans["#THIS ROW"] = cell.row, cell.row
    places = {name.casefold(): whole.left + at for at, name in enumerate(table.columns)}
    try:
        tops, bottoms = zip(*(spans[special] for special in specials), strict=True)
        columns = [places[name.casefold()] for name in names]
    except KeyError:
        return None
    area = Area(whole.sheet, min(tops), min(columns), max(bottoms), max(columns))
    return area if area.height > 0 else None


def read_model(path: Path, converted: bytes = b"") -> Model:
    """An .xlsx file, or a file in another format with the .xlsx that it was turned into."""
    model = Model(path)
    with reading_workbook(path), ZipFile(io.BytesIO(converted) if converted else path) as archive:
        read_contents(read_package(archive), model)
    return model
