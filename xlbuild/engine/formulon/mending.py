"""Idioms that formulon gets wrong, each turned into one that means the same in Excel."""

from collections.abc import Iterator
from functools import partial
from itertools import count, zip_longest

from xlbuild.engine.reading.arrays import NEED_CELLS, ONE, Sizes, roles
from xlbuild.engine.reading.cells import Cell
from xlbuild.engine.reading.refusals import CannotJudge
from xlbuild.engine.reading.syntax import (
    Group,
    Operator,
    Reference,
    Term,
    Terms,
    is_number,
    replaced,
    walk,
    written,
)

MAX_ARRAY = 1_048_576  # cells
MAKE_RANGES = {"OFFSET", "INDIRECT"}
TAKE_MANY_RANGES = NEED_CELLS | {"N", "T"}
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


# formulon sorts the bins, where Excel keeps their order and gives a repeated bin nothing.
FREQUENCY = (
    "LET({v},VSTACK({values}),{all},TOCOL({bins}),{b},FILTER({all},ISNUMBER({all})),"
    "VSTACK(MAP(SEQUENCE(ROWS({b})),LAMBDA({i},LET({x},INDEX({b},{i},1),"
    "IF(XMATCH({x},{b})<{i},0,SUM(ISNUMBER({v})*({v}<={x})*({v}>MAX(IF({b}<{x},{b},-1E+307)))))))),"
    "SUM(ISNUMBER({v})*({v}>MAX({b})))))"
)
# formulon takes TRUE and FALSE for numbers in MMULT, where Excel gives an error.
NUMBERS_ONLY = "LET({name},{array},IF(ISLOGICAL({name}),#VALUE!,{name}))"


def mended(sizes: Sizes, formula: Terms) -> Terms:
    names = (f"_xlpm.xlbuild_{number}" for number in count(1))
    formula = replaced(formula, partial(_one_range_at_a_time, sizes, names))
    if any(_makes_many(sizes, term) for term in formula):
        raise _many_ranges(sizes.cell)
    formula = replaced(formula, partial(_item_by_item, sizes, names))
    return replaced(formula, partial(_spelt_out, names))


def _spelt_out(names: Iterator[str], term: Term) -> Term:
    match term:
        case Reference() if term.lower().startswith("_xlop."):  # an optional parameter
            return f"[_xlpm.{term[6:]}]"
        # formulon often takes only the first number of ROW(INDIRECT("1:6")).
        case Group(name="ROW", arguments=[[Group(name="INDIRECT") as cells]]):
            return f"SEQUENCE(ROWS({cells}),1,MIN({term}))"
        case Group(name="COLUMN", arguments=[[Group(name="INDIRECT") as cells]]):
            return f"SEQUENCE(1,COLUMNS({cells}),MIN({term}))"
        case Group(name="FREQUENCY", arguments=[values, bins]) if _is_rising(bins):
            return f"FREQUENCY(VSTACK({written(values)}),{written(bins)})"  # It needs an array.
        case Group(name="FREQUENCY", arguments=[values, bins]):
            own = {letter: next(names) for letter in ("v", "all", "b", "i", "x")}
            return FREQUENCY.format(values=written(values), bins=written(bins), **own)
        case Group(name="WRAPROWS" | "WRAPCOLS", arguments=[items, size, *filler]):
            # It hands back an error that is the filler, though that is the default.
            kept = (
                written(a) for a in (size, *filler) if written(a).upper() not in ("NA()", "#N/A")
            )
            return f"{term.opening}{written(items)},{','.join(kept)})"
        case Group(name="MMULT"):
            arrays = (
                written(a)
                if _gives_numbers(a)
                else NUMBERS_ONLY.format(name=next(names), array=written(a))
                for a in term.arguments
            )
            return f"MMULT({','.join(arrays)})"
        case Group(name="SEQUENCE" | "MAKEARRAY", arguments=[[_, *_] as high, [_, *_] as wide, *_]):
            # formulon gives 0 for a formula whose array is far too large.
            elements = f"({written(high)})*({written(wide)})"
            if not all(is_number(t) and float(str(t)) < 1000 for t in (*high, *wide)):
                return f"IF({elements}>{MAX_ARRAY},#NAME?,{_with_defaults(term)})"
            return _with_defaults(term)
        case Group(name=name) if name in DEFAULTS:
            return _with_defaults(term)
    return term


def _with_defaults(call: Group) -> str:
    usual = DEFAULTS.get(call.name, ())[: len(call.arguments)]
    pairs = zip_longest(call.arguments, usual, fillvalue="")
    return f"{call.opening}{','.join(written(given) or default for given, default in pairs)})"


def _is_rising(bins: Terms) -> bool:
    """Whether the bins are an array constant such as {1,2,3}."""
    match bins:
        case [Group(opening="{", arguments=items)]:
            texts = [term for item in items for term in item if term != ";"]
            numbers = [float(str(text)) for text in texts if is_number(text)]
            return len(numbers) == len(texts) > 1 and numbers == sorted(set(numbers))
    return False


def _gives_numbers(argument: Terms) -> bool:
    """Whether the last thing that an argument does is arithmetic."""
    signs = {term for term in argument if isinstance(term, Operator)}
    return not argument or (bool(signs) and signs <= set("+-*/^"))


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


def makes_many_ranges(sizes: Sizes) -> bool:
    return any(_makes_many(sizes, term) for term in walk(sizes.terms))


def _makes_many(sizes: Sizes, term: Term) -> bool:
    if not isinstance(term, Group) or term.name not in MAKE_RANGES:
        return False
    pairs = zip(term.arguments, roles(term.name), strict=False)
    return any(role == ONE and sizes.are_many(argument) for argument, role in pairs)


def _many_ranges(cell: Cell) -> Exception:
    return CannotJudge(cell, "OFFSET or INDIRECT over an array cannot be followed there")
