"""Reads what an .xlsx file holds, at a cost that follows its filled cells."""

import io
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from xlbuild.engine.reading.cells import Area, Cell, ErrorValue, Value, area_at, number
from xlbuild.engine.reading.package import LINKS, Package
from xlbuild.engine.reading.syntax import TEXT, filled_over
from xlbuild.errors import InputError

MAX_ARRAY_CELLS = 1_000_000
DATA_TABLE = "=TABLE()"  # stands for the formula of a what-if table, which has no text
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
    hidden_rows: set[tuple[str, int]] = field(default_factory=set)
    rounds_to_shown: bool = False  # the setting "precision as displayed"
    counts_emoji_once: bool = False  # Compatibility Version 2
    is_opendocument: bool = False  # and so its formulas mean what they mean in LibreOffice
    package: Package = field(default_factory=Package)
    sheet_parts: dict[str, str] = field(default_factory=dict)


def read_contents(package: Package, contents: Contents) -> None:
    book, contents.package = fromstring(package.parts[package.workbook]), package
    strings = [
        _rich_text(item)
        for link in package.linked(package.workbook, "sharedStrings")
        for item in fromstring(package.parts[link.part]).iterfind("{*}si")
    ]
    parts = {link.id: link.part for link in package.linked(package.workbook, "worksheet")}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        name, part = sheet.attrib["name"], parts[sheet.attrib[f"{{{LINKS}}}id"]]
        contents.sheets.append(name)
        contents.sheet_parts[name] = part
        _SheetReader(contents, name, strings).read(package.parts[part])
        for link in package.linked(part, "table"):
            table = _table(name, fromstring(package.parts[link.part]))
            contents.tables[table.name.upper()] = table
    for element in book.iterfind("{*}definedNames/{*}definedName"):
        name, scope = element.attrib["name"], element.get("localSheetId")
        if not name.startswith(("_xlnm.", "_xlfn.", "_xlpm.", "_xleta.")):  # Excel's own
            key = None if scope is None else contents.sheets[int(scope)], name.upper()
            contents.names[key], contents.spellings[key] = _in_this_file(element.text), name
    settings = book.find("{*}calcPr")
    contents.rounds_to_shown = settings is not None and _is_off(settings, "fullPrecision")
    contents.counts_emoji_once = any(
        version.get("setVersion", "1") != "1" for version in book.iterfind(".//{*}ext/{*}version")
    )
    contents.saved_by_excel = any(contents.stored.values()) and _is_excels(package, settings)


def _is_off(element: Element, switch: str) -> bool:
    return element.get(switch) in ("0", "false")


def _is_on(element: Element, switch: str) -> bool:
    return element.get(switch) in ("1", "true")


def _is_excels(package: Package, settings: Element | None) -> bool:
    """Libraries also sign their files as Excel, but ask it to calculate them on loading.

    With manual or iterative calculation, even Excel's values may not follow from the inputs.
    """
    return (
        bool(re.search(rb"Application>(Microsoft )?[\w ]*Excel", package.about))
        and settings is not None
        and settings.get("calcMode") != "manual"
        and not _is_on(settings, "fullCalcOnLoad")
        and not _is_on(settings, "iterate")
    )


def _rich_text(item: Element) -> str:
    runs = [*item.iterfind("{*}t"), *item.iterfind("{*}r/{*}t")]
    return unescape("".join(run.text or "" for run in runs))


def _in_this_file(formula: str | None) -> str:
    """The formula without `[0]!`, by which Excel says that a name is this workbook's own."""
    text = formula or ""
    return re.sub(rf"({TEXT})|(?<![\w\]])\[0\]!?", r"\1", text) if "[0]" in text else text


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
        self.shared: dict[str | None, tuple[Cell, str]] = {}
        self.row = 0

    def read(self, xml: bytes) -> None:
        for _, element in iterparse(io.BytesIO(xml)):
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
        if _is_on(row, "hidden"):
            self.contents.hidden_rows.add((self.sheet, self.row))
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
            return _rich_text(parts["is"])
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
        contents, kind, text = self.contents, formula.get("t"), f"={_in_this_file(formula.text)}"
        if kind == "shared" and formula.text:
            self.shared[formula.get("si")] = cell, text
        elif kind == "shared":
            first, text = self.shared[formula.get("si")]
            text = filled_over(text, cell.row - first.row, cell.column - first.column)
        elif kind in ("array", "dataTable"):
            [area] = self._areas(formula.get("ref", "")) or [cell.area]
            if len(contents.array_cells) + area.size > MAX_ARRAY_CELLS:
                raise InputError(
                    f"{contents.path} has array formulas over more than {MAX_ARRAY_CELLS:,} "
                    f"cells. Make {area} smaller."
                )
            text = text if kind == "array" else DATA_TABLE
            contents.arrays[cell] = area
            contents.spills.update([cell] if may_spill else [])
            contents.array_cells.update(dict.fromkeys(area.cells(), cell))
            contents.formulas.update(dict.fromkeys(area.cells(), text))
        if text != "=":  # Excel puts an empty one in the further cells of some arrays.
            contents.formulas[cell] = text
