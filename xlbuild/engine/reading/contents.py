"""Reads what an .xlsx file holds, at a cost that follows its filled cells.

openpyxl finds the parts. Its own sheet reader makes an object for every merged cell, and keeps
either a cell's formula or its stored value, so the sheets are read here.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from xml.etree.ElementTree import Element, fromstring, iterparse

from openpyxl.formula.translate import Translator
from openpyxl.packaging.relationship import get_dependents
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from xlbuild.engine.reading.cells import Area, Cell, ErrorValue, Value, area_at, number
from xlbuild.errors import InputError
from xlbuild.files.archive import check_archive, reading_workbook

MAX_ARRAY_CELLS = 1_000_000
Name = tuple[str | None, str]  # the sheet that it belongs to, if any, and the name in capitals


class Table(NamedTuple):
    name: str
    area: Area
    data: Area  # without the header and the totals
    columns: tuple[str, ...]


class Validation(NamedTuple):
    area: Area
    kind: str  # "list", "whole" for a whole number between two others, and so on
    formulas: tuple[str, ...]  # the list, or the lowest and the highest


@dataclass(eq=False)
class Contents:
    path: Path
    sheets: list[str] = field(default_factory=list)
    constants: dict[Cell, Value] = field(default_factory=dict)
    formulas: dict[Cell, str] = field(default_factory=dict)
    stored: dict[Cell, Value] = field(default_factory=dict)  # the saved results of the formulas
    saved_by_excel: bool = False  # and so the stored results are Excel's own
    arrays: dict[Cell, Area] = field(default_factory=dict)  # array formulas, by their first cell
    array_cells: dict[Cell, Cell] = field(default_factory=dict)  # each with its array's first cell
    spills: set[Cell] = field(default_factory=set)  # the arrays that take the size of their result
    merged: list[Area] = field(default_factory=list)
    validations: list[Validation] = field(default_factory=list)
    tables: dict[str, Table] = field(default_factory=dict)  # by name in capitals
    names: dict[Name, str] = field(default_factory=dict)  # what each stands for
    spellings: dict[Name, str] = field(default_factory=dict)  # each as it was typed


Filled = TypeVar("Filled", bound=Contents)


def read_contents(path: Path, contents: Filled) -> Filled:
    check_archive(path)
    with reading_workbook(path):
        reader: Any = ExcelReader(path, read_only=True, keep_links=False)
        with reader.archive:
            reader.read_manifest()
            reader.read_strings()
            reader.read_workbook()
            _read_workbook(reader, contents)
    return contents


def _read_workbook(reader: Any, contents: Contents) -> None:
    archive = reader.archive
    for sheet, part in reader.parser.find_sheets():
        if part.Type.endswith("/worksheet"):
            contents.sheets.append(sheet.name)
            with archive.open(part.target) as file:
                _SheetReader(contents, sheet.name, reader.shared_strings).read(file)
            if (links := re.sub("[^/]+$", r"_rels/\g<0>.rels", part.target)) in reader.valid_files:
                for link in get_dependents(archive, links):
                    if link.Type.endswith("/table"):
                        table = _table(sheet.name, fromstring(archive.read(link.target)))
                        contents.tables[table.name.upper()] = table
    for name in reader.parser.defined_names.definedName:
        if not name.name.startswith(("_xlnm.", "_xlfn.", "_xlpm.", "_xleta.")):  # Excel's own
            sheet = name.localSheetId
            key = None if sheet is None else reader.parser.sheets[sheet].name, name.name.upper()
            contents.names[key], contents.spellings[key] = name.attr_text or "", name.name
    contents.saved_by_excel = any(contents.stored.values()) and _is_excels(reader)


def _is_excels(reader: Any) -> bool:
    """Libraries also sign their files as Excel, but ask it to calculate them on loading.

    With manual or iterative calculation, even Excel's values may not follow from the inputs.
    """
    part = "docProps/app.xml"
    about = reader.archive.read(part) if part in reader.valid_files else b""
    settings = fromstring(reader.archive.read(reader.parser.workbook_part_name)).find("{*}calcPr")
    return (
        bool(re.search(rb"Application>Microsoft [\w ]*Excel", about))
        and settings is not None
        and settings.get("calcMode") != "manual"
        and {"1", "true"}.isdisjoint([settings.get("fullCalcOnLoad"), settings.get("iterate")])
    )


def _table(sheet: str, table: Element) -> Table:
    area = area_at(sheet, table.attrib["ref"])
    assert area
    headers, totals = int(table.get("headerRowCount", 1)), int(table.get("totalsRowCount", 0))
    columns = (unescape(c.attrib["name"]) for c in table.iterfind("{*}tableColumns/{*}tableColumn"))
    data = area.rows(headers, area.height - totals)
    return Table(table.attrib["displayName"], area, data, tuple(columns))


class _SheetReader:
    def __init__(self, contents: Contents, sheet: str, strings: list[str]) -> None:
        self.contents, self.sheet, self.strings = contents, sheet, strings
        self.shared: dict[str | None, Translator] = {}
        self.row = 0

    def read(self, file: Any) -> None:
        for _, element in iterparse(file):
            if element.tag.endswith("}row"):
                self._row(element)
                element.clear()
            elif element.tag.endswith("}mergeCell"):
                self.contents.merged += self._areas(element.attrib["ref"])
            elif element.tag.endswith("}dataValidation"):
                self._validation(element)

    def _areas(self, addresses: str) -> list[Area]:
        return [area for text in addresses.split() if (area := area_at(self.sheet, text))]

    def _validation(self, element: Element) -> None:
        """Excel writes a list on another sheet in a later form, with the addresses as a child."""
        addresses = element.get("sqref") or element.findtext("{*}sqref") or ""
        formulas = tuple("".join(part.itertext()) for part in element if "}formula" in part.tag)
        kind = element.get("type", "")
        if kind == "whole" and element.get("operator", "between") != "between":
            kind = "comparison"
        self.contents.validations += (Validation(a, kind, formulas) for a in self._areas(addresses))

    def _row(self, row: Element) -> None:
        self.row, column = int(row.get("r", self.row + 1)), 0
        for element in row:
            address = element.get("r")
            column = coordinate_to_tuple(address)[1] if address else column + 1
            if len(element):
                self._cell(Cell(self.sheet, self.row, column), element)

    def _cell(self, cell: Cell, element: Element) -> None:
        contents = self.contents
        parts = {part.tag.rpartition("}")[2]: part for part in element}
        if "f" in parts:
            self._formula(cell, parts["f"], may_spill="cm" in element.attrib)
        if (value := self._value(element.get("t"), parts)) is not None:
            (contents.stored if cell in contents.formulas else contents.constants)[cell] = value

    def _value(self, kind: str | None, parts: dict[str, Element]) -> Value | None:
        if "is" in parts:
            runs = [*parts["is"].iterfind("{*}t"), *parts["is"].iterfind("{*}r/{*}t")]
            return "".join(run.text or "" for run in runs)
        text = parts["v"].text if "v" in parts else None
        if not text:
            return "" if kind == "str" else None
        match kind:
            case "s":
                return self.strings[int(text)]
            case "str":
                return unescape(text)
            case "b":
                return text in ("1", "true")
            case "e":
                return ErrorValue(text)
            case "d":  # a date spelt out, as few programs write it
                return text
        return number(float(text))

    def _formula(self, cell: Cell, formula: Element, may_spill: bool) -> None:
        contents, kind, text = self.contents, formula.get("t"), f"={formula.text or ''}"
        if kind == "shared" and formula.text:
            self.shared[formula.get("si")] = Translator(text, cell.area.address())
        elif kind == "shared":
            text = self.shared[formula.get("si")].translate_formula(cell.area.address())
        elif kind in ("array", "dataTable"):
            [area] = self._areas(formula.get("ref", "")) or [cell.area]
            if len(contents.array_cells) + area.size > MAX_ARRAY_CELLS:
                raise InputError(
                    f"{contents.path} has array formulas over more than {MAX_ARRAY_CELLS:,} "
                    f"cells. Make {area} smaller."
                )
            text = text if kind == "array" else "=TABLE()"
            contents.arrays[cell] = area
            contents.spills.update([cell] if may_spill else [])
            contents.array_cells.update(dict.fromkeys(area.cells(), cell))
            contents.formulas.update(dict.fromkeys(area.cells(), text))
        if text != "=":  # Excel puts an empty one in the further cells of some arrays.
            contents.formulas[cell] = text
