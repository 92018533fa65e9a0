"""Every way to change one thing in a formula: the reverse of the slips that people make."""

from collections.abc import Callable, Iterator
from itertools import count, pairwise

from xlbuild.engine.reading.syntax import (
    Corner,
    Formula,
    Group,
    Operator,
    Term,
    address_of,
    corners,
    replaced,
    split,
    terms,
    written,
)

ALIKE = (
    ("+", "-", "*", "/"),
    ("=", "<>", "<", "<=", ">", ">="),
    ("MIN(", "MAX(", "SUM(", "COUNT(", "COUNTA("),
    ("AND(", "OR("),
    ("LEFT(", "RIGHT("),
    ("ROW(", "COLUMN("),
    ("SMALL(", "LARGE("),
    ("ISODD(", "ISEVEN("),
    ("ISNUMBER(", "ISERROR("),
)
SMALL_NUMBERS = range(9)
Ends = tuple[Corner, ...]


def anchorings(formula: str) -> Iterator[str]:
    """The formula with other $ signs: on one address, on all its repeats, or on all."""
    yield from _with_one_address(formula, _anchored)


def other_edits(formula: str) -> Iterator[str]:
    """The formula with a range a cell off, a neighbouring cell, or another number or sign."""
    yield from _with_one_address(formula, _resized_or_moved)
    pattern, addresses = split(formula)
    for edited in _with_one_term(pattern):
        yield str(Formula(edited, addresses))
    for at, address in enumerate(addresses):  # The code where the guess belongs, or the like.
        for other in dict.fromkeys(addresses[max(at - 2, 0) : at + 3]).keys() - {address}:
            yield str(Formula(pattern, (*addresses[:at], other, *addresses[at + 1 :])))


def _with_one_address(formula: str, changes: Callable[[Ends], Iterator[Ends]]) -> Iterator[str]:
    pattern, addresses = split(formula)
    for at, address in enumerate(addresses):
        sheet, ends = corners(address)
        for new in (address_of(sheet, other) for other in changes(ends) if other != ends):
            if addresses.index(address) == at and addresses.count(address) > 1:
                yield str(Formula(pattern, tuple(new if a == address else a for a in addresses)))
            yield str(Formula(pattern, (*addresses[:at], new, *addresses[at + 1 :])))


def _anchored(ends: Ends) -> Iterator[Ends]:
    ways = (True, True), (False, False), (False, True), (True, False)
    for column, row in ways:
        yield tuple(end._replace(is_column_fixed=column, is_row_fixed=row) for end in ends)
    for column, row in ways if len(ends) == 2 else ():  # a range that grows
        yield ends[0]._replace(is_column_fixed=column, is_row_fixed=row), ends[1]
        yield ends[0], ends[1]._replace(is_column_fixed=column, is_row_fixed=row)


def _resized_or_moved(ends: Ends) -> Iterator[Ends]:
    for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
        moved = tuple(e._replace(row=e.row + down, column=e.column + across) for e in ends)
        options = [(ends[0], moved[1]), (moved[0], ends[1]), moved] if len(ends) == 2 else [moved]
        for option in options:
            is_in_order = option[0].row <= option[-1].row and option[0].column <= option[-1].column
            pairs = zip(ends, option, strict=True)
            if is_in_order and all(_is_same_kind(old, new) for old, new in pairs):
                yield option


def _is_same_kind(old: Corner, new: Corner) -> bool:
    """Whether a moved corner is still on the sheet, and still a cell, a row or a column."""
    return (old.row > 0, old.column > 0) == (new.row > 0, new.column > 0) and min(new[:2]) >= 0


def _with_one_term(pattern: str) -> Iterator[str]:
    parsed, found = terms(pattern) or (), list[str]()

    def edit(places: set[int], new: str) -> str:
        counter = count()

        def change(term: Term) -> Term:
            found.append(term.opening.upper() if isinstance(term, Group) else term)
            if next(counter) not in places:
                return term
            return Group(new, term.arguments) if isinstance(term, Group) else new

        return f"={written(replaced(parsed, change))}"

    edit(set(), "")
    signs = list(found)
    for at, sign in enumerate(signs):
        yield from (edit({at}, new) for new in _alternatives(sign))
    # A number is often written twice in one step, as in MIN(COUNTIF(…,5),COUNTIF(…,5)).
    numbers = [at for at, sign in enumerate(signs) if sign.isdecimal()]
    for one, other in pairwise(numbers):
        if signs[one] == signs[other]:
            yield from (edit({one, other}, new) for new in _alternatives(signs[one]))


def _alternatives(sign: str) -> list[str]:
    if sign.isdecimal():
        number = int(sign)
        near = (number + 1, number - 1, number + 2, number - 2)
        others = (*near, *(SMALL_NUMBERS if number in SMALL_NUMBERS else ()))
        return [str(other) for other in dict.fromkeys(others) if other >= 0 and other != number]
    is_sign = isinstance(sign, Operator) or sign.endswith("(")
    family = next((family for family in ALIKE if sign in family and is_sign), ())
    return [other for other in family if other != sign]
