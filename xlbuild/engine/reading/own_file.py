"""The person's own file, as a witness is given it: as saved, but with no way out of itself.

Its names, tables, hidden rows, shared formulas and settings stay as they are, so a witness does
not share our reading of them.
"""

from collections.abc import Collection, Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement, fromstring, register_namespace, tostring

from openpyxl.utils import coordinate_to_tuple

from xlbuild.engine.reading.cells import Cell, Trial
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.contents import Name
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.package import EMPTY_SHEET, LINKS, MAIN
from xlbuild.engine.reading.refusals import OF_A_PATH, UNREPEATABLE, reaches_outside
from xlbuild.engine.reading.syntax import Group, Term, calls, replaced, terms, written

# Everything else is left out: formatting rules and dropdowns hold formulas too.
OF_A_SHEET = {"sheetPr", "sheetFormatPr", "cols", "sheetData", "mergeCells", "tableParts"}
OF_THE_BOOK = {"workbookPr", "sheets", "definedNames", "calcPr"}
LARGE_SHEET = 100_000  # bytes. One that no formula in play mentions is not worth its loading time.

register_namespace("", MAIN)
register_namespace("r", LINKS)


def sheets_left_out(circuit: Circuit) -> frozenset[str]:
    model, parts = circuit.model, circuit.model.package.parts
    in_play = {area.sheet for area in (*circuit.inputs, *circuit.with_reach.members)}
    large = (s for s, part in model.sheet_parts.items() if len(parts[part]) > LARGE_SHEET)
    return frozenset(large) - in_play


def inputs_emptied(circuit: Circuit) -> dict[Cell, str]:
    """Rewrites that take the formulas, such as RANDBETWEEN, out of the input cells."""
    return dict.fromkeys(sorted(circuit.input_cells & circuit.model.formulas.keys()), "")


def typed_inputs(circuit: Circuit) -> Trial:
    """What the input cells hold in the person's file, once they are emptied of formulas."""
    return [[circuit.model.constants.get(c, "") for c in area.cells()] for area in circuit.inputs]


def own_file(
    model: Model,
    left_out: Collection[str],
    rewrites: Mapping[Cell, str],
    names: Mapping[Name, str],
    *,
    disarm: bool,
) -> bytes:
    """`rewrites` go in as array formulas, and "" empties a cell.

    `disarm` is for a program that can open other files.
    """
    package = model.package
    trees = {package.workbook: _book(model, names)}
    for sheet, part in model.sheet_parts.items():
        trees[part] = _only(OF_A_SHEET, EMPTY_SHEET if sheet in left_out else package.parts[part])
        if own := {cell: text for cell, text in rewrites.items() if cell.sheet == sheet}:
            _rewrite(model, sheet, trees[part], own)
        trees |= {t.part: fromstring(package.parts[t.part]) for t in package.linked(part, "table")}
    for element in (e for tree in trees.values() for e in tree.iter()) if disarm else ():
        if element.text and not element.tag.endswith(("}v", "}t")):
            element.text = disarmed(element.text)
    return package.zipped({part: tostring(tree, "utf-8") for part, tree in trees.items()})


def disarmed(formula: str) -> str:
    """A formula that can name no other file, however it is spelt and whatever is typed."""
    if reaches_outside(formula):
        return UNREPEATABLE
    if not (mentions := formula.upper().count("INDIRECT")):
        return formula
    parsed = terms(formula) or ()
    if mentions != sum(group.name == "INDIRECT" for group in calls(parsed)):
        return UNREPEATABLE
    return written(replaced(parsed, _without_paths))


def _without_paths(term: Term) -> Term:
    if not isinstance(term, Group) or term.name != "INDIRECT":
        return term
    text, *others = term.arguments
    for sign in OF_A_PATH:
        text = (Group("SUBSTITUTE(", (text, (f'"{sign}"',), ('""',))),)
    return Group(term.opening, (text, *others))


def _only(kept: set[str], xml: bytes) -> Element:
    root = fromstring(xml)
    root.attrib.clear()
    root[:] = [child for child in root if child.tag.rpartition("}")[2] in kept]
    return root


def _book(model: Model, names: Mapping[Name, str]) -> Element:
    book = _only(OF_THE_BOOK, model.package.parts[model.package.workbook])
    for settings in book.iterfind("{*}calcPr"):  # Each trial must be calculated, and only once.
        settings.attrib.pop("calcMode", None)
        settings.attrib.pop("iterate", None)
    for element in book.iterfind("{*}definedNames/{*}definedName"):
        scope = element.get("localSheetId")
        name = None if scope is None else model.sheets[int(scope)], element.attrib["name"].upper()
        element.text = names.get(name, element.text)
    return book


def _rewrite(model: Model, sheet: str, tree: Element, rewrites: Mapping[Cell, str]) -> None:
    elements = dict(_cells(sheet, tree))
    for cell in rewrites.keys() - elements.keys():
        elements[cell] = _new_cell(tree, cell)
    formulas = {cell: f for cell, c in elements.items() if (f := c.find("{*}f")) is not None}
    broken_up = {formulas[cell].get("si") for cell in rewrites if cell in formulas} - {None}
    for cell, formula in formulas.items():
        if formula.get("si") in broken_up:
            formula.attrib, formula.text = {}, model.formulas[cell][1:]
    for cell, text in rewrites.items():
        element, area = elements[cell], model.arrays.get(cell, cell.area)
        element[:] = []
        element.attrib.pop("t", None)
        if text:
            SubElement(element, f"{{{MAIN}}}f", t="array", ref=area.address()).text = text


def _cells(sheet: str, tree: Element) -> Iterator[tuple[Cell, Element]]:
    """Each with its address written in, which a file may leave out."""
    number = 0
    for row in tree.iterfind("{*}sheetData/{*}row"):
        number, column = int(row.attrib.setdefault("r", str(number + 1))), 0
        for element in row:
            address = element.get("r")
            column = coordinate_to_tuple(address)[1] if address else column + 1
            cell = Cell(sheet, number, column)
            element.set("r", address or cell.area.address())
            yield cell, element


def _new_cell(tree: Element, cell: Cell) -> Element:
    [rows] = tree.iterfind("{*}sheetData")
    row = rows.find(f"{{*}}row[@r='{cell.row}']")
    if row is None:
        row = SubElement(rows, f"{{{MAIN}}}row", r=str(cell.row))
        rows[:] = sorted(rows, key=lambda other: int(other.attrib["r"]))
    element = SubElement(row, f"{{{MAIN}}}c", r=cell.area.address())
    row[:] = sorted(row, key=lambda other: coordinate_to_tuple(other.attrib["r"]))
    return element
