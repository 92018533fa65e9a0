"""Takes the text of a formula apart. It calculates nothing."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import formualizer
from formualizer import TokenSubType, TokenType

from xlbuild.engine.reading.cells import ADDRESS

Node: TypeAlias = dict[str, Any]  # a parsed formula, or a part of one
SLOT = "_xlref."
PREFIXES = re.compile(r"_xl(?:fn|ws|pm|op|eta|udf)\.", re.I)
TEXT = r'"(?:[^"]|"")*"'

_QUOTED = r"'(?:[^']|'')*'"
_ADDRESSES = re.compile(
    rf"{TEXT}|\[(?:'.|[^]])*\]"
    rf"|(?<![\w.$:!\]\\#])((?:(?:{_QUOTED}|\w+)!)?(?:{ADDRESS.pattern}))(?![\w.(:!\[?])"
    rf"|{_QUOTED}"
)


class Formula(NamedTuple):
    """A formula with numbered slots for its addresses. Cells filled from one share its pattern."""

    pattern: str
    addresses: tuple[str, ...]

    def reference(self, text: str) -> str:
        """A reference of the pattern, as the formula has it."""
        return self.addresses[int(text[len(SLOT) :])] if text.startswith(SLOT) else text


def split(formula: str) -> Formula:
    addresses: list[str] = []

    def slot(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        addresses.append(found[1])
        return f"{SLOT}{len(addresses) - 1}"

    return Formula(_ADDRESSES.sub(slot, formula), tuple(addresses))


@lru_cache(maxsize=20_000)
def parse(formula: str) -> Node:
    """A tree with the operators in their order, or "Unparsed" for a very deep or broken one."""
    try:
        node: Node = formualizer.parse(formula).to_dict()
    except (formualizer.ParserError, formualizer.TokenizerError):
        return {"node_type": "Unparsed"}
    return node


def children(node: Node) -> list[Node]:
    if "left" in node:
        return [node["left"], node["right"]]
    return [node["operand"]] if "operand" in node else node.get("args", [])


def function_name(node: Node) -> str:
    return bare(node["name"]) if node["node_type"] == "Function" else ""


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

    @property
    def name(self) -> str:
        return bare(self.opening[:-1]).lstrip("@")

    def __str__(self) -> str:
        closing = "}" if self.opening == "{" else ")"
        return self.opening + ",".join(map(written, self.arguments)) + closing


Term: TypeAlias = Group | str  # Any other str is a literal.
Terms: TypeAlias = tuple[Term, ...]  # operands and operators, in the order written


@lru_cache(maxsize=20_000)
def terms(formula: str) -> Terms | None:
    """A formula of any length, nested only by its brackets. None if it is broken."""
    try:
        tokens = formualizer.tokenize(formula).tokens()
    except formualizer.TokenizerError:
        return None
    stack: list[tuple[str, list[list[Term]]]] = [("", [[]])]
    after_space = False
    for token in tokens:
        arguments, kind = stack[-1][1], token.token_type
        if token.subtype == TokenSubType.Open:
            stack.append((token.value, [[]]))
        elif token.subtype == TokenSubType.Close and len(stack) > 1:
            opening, _ = stack.pop()
            stack[-1][1][-1].append(Group(opening, tuple(map(tuple, arguments))))
        elif token.subtype == TokenSubType.Arg:
            arguments.append([])
        elif token.subtype == TokenSubType.Range:
            last = arguments[-1][-1:]
            if after_space and last and not isinstance(last[0], Operator):
                arguments[-1].append(Operator(" "))  # the cells that two ranges share
            arguments[-1].append(Reference(token.value))
        elif kind == TokenType.Operand:
            arguments[-1].append(token.value)
        elif kind != TokenType.Whitespace:
            arguments[-1].append(Operator(token.value))
        after_space = kind == TokenType.Whitespace
    [(_, [whole, *more]), *unclosed] = stack
    is_cut_short = not whole or (isinstance(whole[-1], Operator) and whole[-1] not in "%#")
    return None if more or unclosed or is_cut_short else tuple(whole)


def written(sequence: Iterable[Term]) -> str:
    return "".join(map(str, sequence))


def walk(sequence: Terms) -> Iterator[Term]:
    """Every term, at any depth."""
    for term in sequence:
        yield term
        for argument in term.arguments if isinstance(term, Group) else ():
            yield from walk(argument)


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
