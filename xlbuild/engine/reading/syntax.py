"""Takes the text of a formula apart. It calculates nothing."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from openpyxl.utils import column_index_from_string, get_column_letter

from xlbuild.engine.reading.cells import ADDRESS, LAST_COLUMN, LAST_ROW, Cell

MAX_NESTING = 100  # brackets. Excel itself allows 64 functions inside one another.
SLOT = "_xlref."
PREFIXES = re.compile(r"_xl(?:fn|ws|pm|op|eta|udf)\.", re.I)
TEXT = r'"(?:[^"]|"")*"'

_QUOTED = r"'(?:[^']|'')*'"
_NAME = r"""[^\s"'()\[\]{},;:!+\-*/^&=<>%#@]+"""
_BRACKETED = r"\[(?:'.|[^]['])*\]"
_COLUMNS = rf"\[(?:'.|[^][']|{_BRACKETED})*\]"  # of a table
_SHEET = rf"(?:{_QUOTED}|(?:{_BRACKETED})?(?:{_NAME}(?::{_NAME})?)?|#REF)!"
_WHOLE_ADDRESS = rf"(?:{ADDRESS.pattern})(?![\w.(!\[?])"
_ADDRESSES = re.compile(
    rf"{TEXT}|{_COLUMNS}|(?<![\w.$!\]\\#])((?:{_SHEET})?{_WHOLE_ADDRESS})|{_QUOTED}"
)
_TOKEN = re.compile(
    rf"(?P<space>\s+)"
    rf"|(?P<opening>(?:(?:{_SHEET})?{_NAME})?\(|\{{)|(?P<closing>[)}}])|(?P<comma>,)"
    rf"|(?P<address>(?:{_SHEET})?{_WHOLE_ADDRESS})"
    rf"|(?P<literal>{TEXT}|(?:{_SHEET})?#(?:N/A|[A-Z/0_]+[!?])"
    rf"|(?:(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|(?i:TRUE|FALSE))(?!{_NAME}|[!\[]))"
    rf"|(?P<name>(?:{_SHEET})?(?:{_NAME}(?:{_COLUMNS})?|{_COLUMNS}))"
    rf"|(?P<operator><>|<=|>=|[-+*/^&=<>%#@:;])|(?P<stray>.)"
)
_CORNER = re.compile(r"(?:(\$?)([A-Za-z]+))?(?:(\$?)(\d+))?")


class Formula(NamedTuple):
    """A formula with numbered slots for its addresses. Cells filled from one share its pattern."""

    pattern: str
    addresses: tuple[str, ...]

    def reference(self, text: str) -> str:
        """A reference of the pattern, as the formula has it."""
        return self.addresses[int(text[len(SLOT) :])] if text.startswith(SLOT) else text

    def __str__(self) -> str:
        return _with_braces(self.pattern).format(*self.addresses)


@lru_cache(maxsize=20_000)
def _with_braces(pattern: str) -> str:
    escaped = pattern.replace("{", "{{").replace("}", "}}")
    return re.sub(rf"{TEXT}|{SLOT}(\d+)", lambda m: f"{{{m[1]}}}" if m[1] else m[0], escaped)


@lru_cache(maxsize=100_000)
def split(formula: str) -> Formula:
    addresses: list[str] = []

    def slot(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        addresses.append(found[1])
        return f"{SLOT}{len(addresses) - 1}"

    return Formula(_ADDRESSES.sub(slot, formula.replace(SLOT, "")), tuple(addresses))


class Corner(NamedTuple):
    """One end of an address. `A:A` has no row, and `1:1` no column; that number is then 0."""

    column: int
    row: int
    is_column_fixed: bool
    is_row_fixed: bool

    def moved(self, down: int, across: int) -> "Corner":
        """The address as filling moves it. Past the sheet's edge it comes round, as in a name."""
        column, row = self.column, self.row
        if column and not self.is_column_fixed:
            column = (column + across - 1) % LAST_COLUMN + 1
        if row and not self.is_row_fixed:
            row = (row + down - 1) % LAST_ROW + 1
        return Corner(column, row, self.is_column_fixed, self.is_row_fixed)

    def __str__(self) -> str:
        column = "$" * self.is_column_fixed + get_column_letter(self.column) if self.column else ""
        return column + ("$" * self.is_row_fixed + str(self.row) if self.row else "")


@lru_cache(maxsize=100_000)
def corners(address: str) -> tuple[str, tuple[Corner, ...]]:
    """The sheet of an address, with its `!` if it has one, and its one or two corners."""
    sheet, bang, cells = address.rpartition("!")
    ends = []
    for end in cells.split(":"):
        parts = _CORNER.fullmatch(end)
        assert parts
        column = column_index_from_string(parts[2].upper()) if parts[2] else 0
        ends.append(Corner(column, int(parts[4] or 0), bool(parts[1]), bool(parts[3])))
    return sheet + bang, tuple(ends)


def address_of(sheet: str, ends: Iterable[Corner]) -> str:
    """The reverse of `corners`."""
    return sheet + ":".join(map(str, ends))


def filled_over(formula: str, down: int, across: int) -> str:
    """The formula as it becomes when it is filled so far."""
    pattern, addresses = split(formula)
    moved = (
        address_of(sheet, (end.moved(down, across) for end in ends))
        for sheet, ends in map(corners, addresses)
    )
    return str(Formula(pattern, tuple(moved)))


def shape(formula: str, home: Cell) -> tuple[object, ...]:
    """What stays the same when a formula is filled, or saved by another program."""
    pattern, addresses = split(formula)
    return respelt(pattern), *(
        (sheet.replace("'", ""), *(end.moved(-home.row, -home.column) for end in ends))
        for sheet, ends in map(corners, addresses)
    )


@lru_cache(maxsize=20_000)
def respelt(pattern: str) -> str:
    """A pattern without the spaces, prefixes and forms of number in which programs differ."""

    def respell(term: Term) -> Term:
        if isinstance(term, Group):
            is_truth = term.name in ("TRUE", "FALSE")
            return term.name if is_truth else Group(bare(term.opening), term.arguments)
        if term.startswith('"'):
            return term
        return str(float(term)) if is_number(term) else bare(term)

    return written(replaced(terms(pattern) or (pattern,), respell))


def bare(name: str) -> str:
    """A function's or parameter's name in capitals, without the prefixes of the file format."""
    return PREFIXES.sub("", name).upper()


class Reference(str):
    """An address, a name or a part of a table."""


class Operator(str):
    pass


@dataclass(frozen=True)
class Group:
    """A function with its arguments, a pair of brackets, or an array constant."""

    opening: str  # such as "SUM(", "(" or "{"
    arguments: tuple["Terms", ...]

    @cached_property
    def name(self) -> str:
        return bare(self.opening[:-1])

    def __str__(self) -> str:
        closing = "}" if self.opening == "{" else ")"
        return self.opening + ",".join(map(written, self.arguments)) + closing


Term: TypeAlias = Group | str  # Any other str is a literal.
Terms: TypeAlias = tuple[Term, ...]  # operands and operators, in the order written


def is_number(term: Term) -> bool:
    return type(term) is str and bool(re.fullmatch(r"[\d.]+(E[+-]?\d+)?", term, re.I | re.A))


def is_reference(sequence: Terms) -> bool:
    return len(sequence) == 1 and isinstance(sequence[0], Reference)


def moves_when_filled(formula: str) -> bool:
    """Whether some address in it lacks a `$`."""
    ends = (end for address in split(formula).addresses for end in corners(address)[1])
    return any(end.moved(1, 1) != end for end in ends)


def text_in(term: Term) -> str | None:
    """What a literal in quotes says."""
    is_text = type(term) is str and term.startswith('"')
    return str(term)[1:-1].replace('""', '"') if is_text else None


@lru_cache(maxsize=20_000)
def terms(formula: str) -> Terms | None:
    """A formula of any length, nested only by its brackets. None if it is broken or too deep."""
    stack: list[tuple[str, list[list[Term]]]] = [("", [[]])]
    after_space = False
    for token in _TOKEN.finditer(formula.removeprefix("=")):
        kind, text, sequence = token.lastgroup, token[0], stack[-1][1][-1]
        if kind == "stray" or (kind == "closing" and len(stack) == 1) or len(stack) > MAX_NESTING:
            return None
        if kind == "opening":
            stack.append((text, [[]]))
        elif kind == "closing":
            opening, arguments = stack.pop()
            stack[-1][1][-1].append(Group(opening, tuple(map(tuple, arguments))))
        elif kind == "comma":
            stack[-1][1].append([])
        elif kind in ("address", "name"):
            if after_space and sequence and not isinstance(sequence[-1], Operator):
                sequence.append(Operator(" "))  # the cells that two ranges share
            sequence.append(Reference(text))
        elif kind != "space":
            sequence.append(Operator(text) if kind == "operator" else text)
        after_space = kind == "space"
    [(_, [whole, *more]), *unclosed] = stack
    is_cut_short = not whole or (isinstance(whole[-1], Operator) and whole[-1] not in "%#")
    if unclosed or is_cut_short:
        return None
    # A name may stand for several areas, with commas between them.
    return (Group("(", tuple(map(tuple, [whole, *more]))),) if more else tuple(whole)


def written(sequence: Iterable[Term]) -> str:
    return "".join(map(str, sequence))


def walk(sequence: Terms) -> Iterator[Term]:
    """Every term, at any depth."""
    for term in sequence:
        yield term
        for argument in term.arguments if isinstance(term, Group) else ():
            yield from walk(argument)


def calls(sequence: Terms) -> Iterator[Group]:
    """Every function and bracket, at any depth."""
    return (term for term in walk(sequence) if isinstance(term, Group))


def replaced(sequence: Terms, replace: Callable[[Term], Term]) -> Terms:
    """From the innermost terms outwards."""
    return tuple(
        replace(
            Group(term.opening, tuple(replaced(part, replace) for part in term.arguments))
            if isinstance(term, Group)
            else term
        )
        for term in sequence
    )


def parameters(sequence: Terms) -> set[str]:
    """The names that LET and LAMBDA give within a formula, in capitals and with their prefix.

    The prefix tells a parameter from a defined name that is spelt alike.
    """
    return {
        parameter_name(str(argument[0]))
        for group in calls(sequence)
        if group.name in ("LET", "LAMBDA")
        for argument in group.arguments[: -1 : 2 if group.name == "LET" else 1]
        if argument
    }


def parameter_name(text: str) -> str:
    """Excel declares an optional parameter under one prefix, and uses it under the usual one."""
    return text.upper().strip("[]").replace("_XLOP.", "_XLPM.")
