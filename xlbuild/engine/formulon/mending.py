"""Idioms that formulon gets wrong, each turned into one that means the same in Excel."""

from collections.abc import Iterator
from functools import partial
from itertools import count, zip_longest

from xlbuild.engine.reading.arrays import ONE, Sizes, roles
from xlbuild.engine.reading.cells import Cell
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.refusals import CannotJudge
from xlbuild.engine.reading.syntax import Group, Term, Terms, replaced, terms, walk, written

MAKE_RANGES = {"OFFSET", "INDIRECT"}
TAKE_MANY_RANGES = {"COUNTIF", "COUNTIFS", "COUNTBLANK", "SUMIF", "SUMIFS", "SUBTOTAL", "N", "T"}
# formulon takes a skipped argument, as in SEQUENCE(,4), for 0. These are Excel's defaults.
DEFAULTS = {
    "SEQUENCE": ("1", "1", "1", "1"),
    "TEXTJOIN": ("", "TRUE"),
    "TEXTBEFORE": ("", "", "1", "0", "0"),
    "TEXTAFTER": ("", "", "1", "0", "0"),
    "ADDRESS": ("", "", "1", "TRUE"),
}
# Given an array for this argument, counted from 0, Excel works on each item and formulon fails.
ITEM_BY_ITEM = {
    **dict.fromkeys(("CODE", "LENB", "LOOKUP", "RANK", "RANK.EQ"), 0),
    **{"REGEXREPLACE": 1, "HLOOKUP": 2, "VLOOKUP": 2},
}


def mended(model: Model, cell: Cell, formula: Terms) -> Terms:
    sizes = Sizes(model, cell, formula)
    names = (f"_xlpm.xlbuild_{number}" for number in count(1))
    formula = replaced(formula, partial(_one_range_at_a_time, sizes, names))
    if any(_makes_many(sizes, term) for term in formula):
        raise _many_ranges(cell)
    formula = replaced(formula, partial(_item_by_item, sizes, names))
    return replaced(formula, _spelt_out)


def _spelt_out(term: Term) -> Term:
    match term:
        # formulon often takes only the first number of ROW(INDIRECT("1:6")).
        case Group(name="ROW", arguments=[[Group(name="INDIRECT") as cells]]):
            return f"SEQUENCE(ROWS({cells}),1,MIN({term}))"
        case Group(name="COLUMN", arguments=[[Group(name="INDIRECT") as cells]]):
            return f"SEQUENCE(1,COLUMNS({cells}),MIN({term}))"
        case Group(name="FREQUENCY", arguments=[values, bins]):  # It refuses a lone number.
            return f"FREQUENCY(VSTACK({written(values)}),VSTACK({written(bins)}))"
        case Group(name=name) if name in DEFAULTS:
            pairs = zip_longest(term.arguments, DEFAULTS[name][: len(term.arguments)], fillvalue="")
            return f"{term.opening}{','.join(written(given) or usual for given, usual in pairs)})"
    return term


def _item_by_item(sizes: Sizes, names: Iterator[str], term: Term) -> Term:
    if not isinstance(term, Group) or term.name not in ITEM_BY_ITEM:
        return term
    at, arguments = ITEM_BY_ITEM[term.name], term.arguments
    if at >= len(arguments) or not sizes.are_many(arguments[at]):
        return term
    name = next(names)
    body = Group(term.opening, (*arguments[:at], (name,), *arguments[at + 1 :]))
    return Group("MAP(", (arguments[at], (Group("LAMBDA(", ((name,), (body,))),)))


def _one_range_at_a_time(sizes: Sizes, names: Iterator[str], term: Term) -> Term:
    """Turns COUNTIF(OFFSET(…an array…),…) into a MAP over the array.

    Excel makes a range for each item there. formulon and LibreOffice both get that wrong.
    """
    makes_many = partial(_makes_many, sizes)
    if not isinstance(term, Group) or not any(makes_many(t) for a in term.arguments for t in a):
        return term
    if term.name not in TAKE_MANY_RANGES or any(
        len(a) > 1 and any(map(makes_many, a)) for a in term.arguments
    ):
        raise _many_ranges(sizes.cell)
    arrays: dict[str, Terms] = {}

    def for_one_item(group: Group) -> Group:
        arguments = []
        for argument, role in zip(group.arguments, roles(group.name), strict=False):
            if role == ONE and sizes.are_many(argument):
                name = next(names)
                arrays[name], argument = argument, (name,)
            elif len(argument) == 1 and isinstance(argument[0], Group) and makes_many(argument[0]):
                argument = (for_one_item(argument[0]),)
            arguments.append(argument)
        return Group(group.opening, tuple(arguments))

    body = for_one_item(term)
    # MAP needs arrays of one shape. This is never 0, and as large as all of them together.
    shape = (*(part for a in arrays.values() for part in (Group("ISERROR(", (a,)), "+")), "1")
    stretched = ((Group("IF(", (shape, array)),) for array in arrays.values())
    return Group("MAP(", (*stretched, (Group("LAMBDA(", (*((n,) for n in arrays), (body,))),)))


def makes_many_ranges(model: Model, cell: Cell) -> bool:
    formula = terms(model.formulas[cell]) or ()
    return any(map(partial(_makes_many, Sizes(model, cell, formula)), walk(formula)))


def _makes_many(sizes: Sizes, term: Term) -> bool:
    if not isinstance(term, Group) or term.name not in MAKE_RANGES:
        return False
    pairs = zip(term.arguments, roles(term.name), strict=False)
    return any(role == ONE and sizes.are_many(argument) for argument, role in pairs)


def _many_ranges(cell: Cell) -> Exception:
    return CannotJudge(cell, "no engine can follow OFFSET or INDIRECT over an array there")
