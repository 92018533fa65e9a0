"""Spells a formula out, so that its text shows every cell that Excel reads for it."""

from functools import lru_cache, partial

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import (
    SLOT,
    Group,
    Reference,
    Term,
    Terms,
    calls,
    filled_over,
    moves_when_filled,
    replaced,
    split,
    terms,
    text_in,
    walk,
    written,
)

SPELT_OUT = {"INDIRECT", "SUMIF", "AVERAGEIF", "ANCHORARRAY", "_LONGTEXT"}
MAX_NAMES_DEEP = 4  # of names that move with their cell, one inside another


def plain_formula(model: Model, cell: Cell, formula: str) -> str:
    """The formula, which stands in the cell, as one that means the same in Excel."""
    names, functions = _mentioned(split(formula).pattern)
    if functions.isdisjoint(SPELT_OUT) and not any(_hides_cells(model, cell, n) for n in names):
        return formula
    return f"={written(_plain(model, cell, terms(formula) or (), MAX_NAMES_DEEP))}"


@lru_cache(maxsize=20_000)
def _mentioned(pattern: str) -> tuple[set[str], set[str]]:
    parsed = terms(pattern) or ()
    names = {t for t in walk(parsed) if isinstance(t, Reference) and not t.startswith(SLOT)}
    return set(map(str, names)), {group.name for group in calls(parsed)}


def _hides_cells(model: Model, cell: Cell, name: str) -> bool:
    return _is_table(model, name) or _to_spell_out(model, cell, name) is not None


def _is_table(model: Model, reference: str) -> bool:
    return "[" in reference or reference.upper() in model.tables


def _to_spell_out(model: Model, cell: Cell, name: str) -> Terms | None:
    """What a name means in this cell, if it moves with the cell or stands for several areas."""
    meaning = model.definition(name, cell.sheet)
    if meaning is None or not (parsed := terms(meaning)):
        return None
    is_several = isinstance(parsed[0], Group) and not parsed[0].name and parsed[0].arguments[1:]
    if not is_several and not moves_when_filled(meaning):
        return None
    # A file gives such addresses as seen from A1.
    return terms(filled_over(meaning, cell.row - 1, cell.column - 1))


def _plain(model: Model, cell: Cell, formula: Terms, names_deep: int) -> Terms:
    return replaced(formula, partial(_plain_term, model, cell, names_deep))


def _plain_term(model: Model, cell: Cell, names_deep: int, term: Term) -> Term:
    def area_of(text: str) -> Area | None:
        return model.area_from(text, cell)

    match term:
        case Reference() if _is_table(model, term) and (area := area_of(term)):
            return Reference(area.reference())
        case Reference() if names_deep and (meaning := _to_spell_out(model, cell, term)):
            inner = _plain(model, cell, meaning, names_deep - 1)
            return inner[0] if len(inner) == 1 else Group("(", (inner,))
        case Group(name="_LONGTEXT"):  # how a file holds a text of over 255 characters
            return f"({'&'.join(map(written, term.arguments))})"
        case Group(name="INDIRECT", arguments=[[text]]) if area := area_of(text_in(text) or ""):
            return Reference(area.reference())
        case Group(name="ANCHORARRAY", arguments=[[Reference() as at]]) if area := area_of(at):
            if area.first in model.arrays and area.first not in model.spills:
                return Reference(model.arrays[area.first].reference())
            return Group(term.opening, ((Reference(area.reference()),),))
        case Group(
            name="SUMIF" | "AVERAGEIF",
            arguments=[[Reference() as tested], test, [Reference() as added]],
        ) if (size := area_of(tested)) and (start := area_of(added)):
            # Excel gives the last range the shape of the first.
            last = start.first.moved(size.height - 1, size.width - 1)
            if (stretched := Area(*start.first, last.row, last.column)) != start:
                return Group(term.opening, ((tested,), test, (Reference(stretched.reference()),)))
    return term
