"""What one formula reads: cells, names and functions."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from xlbuild.engine.reading.cells import LAST_COLUMN, LAST_ROW, Area, Cell, whole_sheet
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.plain import plain_formula
from xlbuild.engine.reading.syntax import (
    SLOT,
    Formula,
    Group,
    Operator,
    Reference,
    Terms,
    calls,
    is_reference,
    parameter_name,
    parameters,
    split,
    terms,
    written,
)

POSITIONS = {"ROW", "COLUMN", "ROWS", "COLUMNS"}  # They ask where cells are, not what they hold.
_NUMBERED_ROWS = re.compile(r'"\$?[A-Z]{0,3}\$?\d+:[^!]*"', re.I)  # "1:6", or "A1:A" with more


class Reading(NamedTuple):
    """What one formula needs, with the named formulas that it uses."""

    formula: Formula  # spelt out
    references: list[str]  # as its pattern has them
    areas: list[Area]  # which start with those of the references, if all are plain ranges
    functions: frozenset[str]
    definitions: dict[str, str]  # each named formula, by the name that it is called by
    reach: list[Area]  # where else it may read, as OFFSET and INDIRECT do
    unknown: list[str]  # names and sheets that the workbook does not have
    follows_text: bool  # It has an INDIRECT whose cells are known only once it is calculated.

    @property
    def needs_own_names(self) -> bool:
        """Whether it finds sheets or ranges by how they are spelt, or by their order."""
        return self.follows_text or any(map(_is_3d, self.formula.addresses))


def read(model: Model, cell: Cell) -> Reading:
    """The reading of the formula in a cell, or of the array formula that covers the cell."""
    first = model.array_cells.get(cell, cell)
    if first not in model.readings:
        model.readings[first] = read_formula(model, first, model.formulas[first])
    reading: Reading = model.readings[first]
    return reading


def reads(model: Model, cell: Cell) -> list[Area]:
    """The areas that the formula in a cell is seen to read."""
    return read(model, cell).areas


def read_formula(model: Model, cell: Cell, text: str) -> Reading:
    own = split(plain_formula(model, cell, text))
    areas: list[Area] = []
    reach: list[Area] = []
    unknown: list[str] = []
    functions: frozenset[str] = frozenset()
    definitions: dict[str, str] = {}
    follows_text, joins, waiting = False, False, [own]
    while waiting:
        formula = waiting.pop()
        outline = _outline(formula.pattern)
        follows_text |= "INDIRECT" in outline.functions
        joins |= outline.joins_ranges
        named = {name for name in outline.functions if is_named_function(model, cell, name)}
        functions |= outline.functions - named
        for reference in [*map(formula.reference, outline.references), *sorted(named)]:
            if area := model.area_from(reference, cell):
                areas.append(area)
            elif (meaning := model.definition(reference, cell.sheet)) is None:
                unknown.append(reference)
            elif reference.upper() not in definitions:
                definitions[reference.upper()] = plain_formula(model, cell, f"={meaning}")
                waiting.append(split(definitions[reference.upper()]))
        for reference in map(formula.reference, outline.spills):
            if area := model.area_from(reference, cell):
                areas.append(model.arrays.get(area.first, area))
        reach += (a for call in outline.offsets for a in _offset(model, cell, formula, call))
    reach += list(_between(areas + reach)) if joins else []
    reach += map(whole_sheet, model.sheets if follows_text or any(map(_is_3d, unknown)) else [])
    references = _outline(own.pattern).references
    unknown = [text for text in unknown if not _is_3d(text)]
    return Reading(own, references, areas, functions, definitions, reach, unknown, follows_text)


def is_named_function(model: Model, cell: Cell, name: str) -> bool:
    """A name such as Offset does not hide the function, so only a LAMBDA counts."""
    meaning = model.definition(name, cell.sheet) or ""
    return any(call.name == "LAMBDA" for call in calls(terms(meaning) or ()))


def _is_3d(reference: str) -> bool:
    """Whether a reference runs through several sheets, as in One:Three!A1."""
    return ":" in reference.rpartition("!")[0]


def _offset(model: Model, cell: Cell, formula: Formula, call: Group) -> list[Area]:
    """Where an OFFSET may lead: along a row or a column only, if plain numbers say so."""
    start, down, across, height, width = [*map(written, call.arguments), "", "", "", ""][:5]
    area = (
        model.area_from(formula.reference(start), cell) if is_reference(call.arguments[0]) else None
    )
    if area is None:
        return list(map(whole_sheet, model.sheets))

    def span(first: int, shift: str, size: str, last: int) -> tuple[int, int]:
        if not re.fullmatch(r"-?\d*", shift) or not size.isdecimal():
            return 1, last
        first += int(shift or 0)
        return max(first, 1), first + int(size) - 1

    top, bottom = span(area.top, down, height or str(area.height), LAST_ROW)
    left, right = span(area.left, across, width or str(area.width), LAST_COLUMN)
    return [Area(area.sheet, top, left, bottom, right)]


def _between(areas: list[Area]) -> Iterator[Area]:
    """A range such as A1:INDEX(…) lies among the formula's other ranges."""
    for sheet in dict.fromkeys(area.sheet for area in areas):
        _, tops, lefts, bottoms, rights = zip(*(a for a in areas if a.sheet == sheet), strict=True)
        yield Area(sheet, min(tops), min(lefts), max(bottoms), max(rights))


class _Outline(NamedTuple):
    references: list[str]
    spills: list[str]  # the references that are followed by #
    functions: frozenset[str]
    offsets: list[Group]
    joins_ranges: bool


@lru_cache(maxsize=20_000)
def _outline(pattern: str) -> _Outline:
    parsed = terms(pattern) or ()
    parts, bound = list(_parts_read(parsed)), parameters(parsed)
    groups = [p for p in parts if isinstance(p, Group) and p.opening[:-1].upper() not in bound]
    references = [part for part in parts if isinstance(part, Reference)]
    return _Outline(
        [r for r in references if parameter_name(r) not in bound and "_xleta." not in r],
        [written(group.arguments[0]) for group in groups if _is_spill(group)],
        frozenset({group.name for group in groups} - {"", "ANCHORARRAY", "SINGLE"}),
        [group for group in groups if group.name == "OFFSET"],
        Operator(":") in parts,
    )


def _is_spill(group: Group) -> bool:
    return group.name == "ANCHORARRAY" and is_reference(group.arguments[0])


def _parts_read(sequence: Terms) -> Iterator[Group | str]:
    for term in sequence:
        yield term
        if isinstance(term, Group) and term.name in POSITIONS:
            yield from _parts_counted(term.arguments[0])
        elif isinstance(term, Group):
            for argument in term.arguments:
                yield from _parts_read(argument)


def _parts_counted(argument: Terms) -> Iterator[Group | str]:
    """ROW($1:$6) and ROW(INDIRECT("1:"&n)) read none of the cells that they count."""
    match argument:
        case [Reference() as reference] if reference.startswith(SLOT):
            return iter(())
        case [Group(name="INDIRECT", arguments=[[str() as start, *rest]])] if (
            _NUMBERED_ROWS.fullmatch(start)
        ):
            return _parts_read(tuple(rest))
    return _parts_read(argument)
