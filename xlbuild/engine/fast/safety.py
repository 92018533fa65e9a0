"""Whether a circuit keeps to the safe list, so that the fast engine can be trusted with it.

Trust is a white list: whatever this module does not recognise goes to another engine.
"""

import re
from dataclasses import dataclass, field
from functools import reduce
from graphlib import CycleError
from operator import or_
from typing import NamedTuple

from xlbuild.engine.fast.safe_list import (
    CRITERION,
    NOT_WHOLE,
    NOTHING,
    NUMBER,
    SAFE_LIST,
    TEXT,
    Kind,
    Parameter,
    is_word,
    kind_of,
)
from xlbuild.engine.fast.tree import Node, children, function_name, parse
from xlbuild.engine.reading.as_typed import as_typed
from xlbuild.engine.reading.cells import Area, Cell, ErrorValue
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.syntax import terms, walk

AGGREGATES = {"SUM", "MIN", "MAX"}
COUNTING = {"COUNTIF", "COUNTIFS", "SUMIF", "SUMIFS"}
ADDING = {"SUM", "SUMPRODUCT", "SUMSQ", "MAX"}  # FALSE changes none of these, skipped or read as 0
NUMERIC = {*COUNTING, *ADDING, "MIN", "COUNT", "PRODUCT", "AVERAGE", "FREQUENCY", "MMULT"}
TESTS = re.compile(r"TRUE|FALSE|EXACT|XOR|IS.*")
ORDERINGS = {"<", "<=", ">", ">="}
COMPARISONS = {"=", "<>", *ORDERINGS}
OPERATORS = {"+", "-", "*", "/", "&", *COMPARISONS}
SINGLE = (1, 1)
KIND_NAMES = {
    Kind.TRUTH: "TRUE or FALSE",
    Kind.FALSE: "FALSE",
    Kind.HALVES: "a fraction",
    Kind.FRACTION: "a fraction",
    Kind.DIGITS: "digits that are text",
    Kind.WORD: "text",
    Kind.EMPTY: "an empty cell",
}


class Part(NamedTuple):
    """What is known of a part of a formula without calculating it."""

    kind: Kind
    shape: tuple[int, int] = SINGLE


@dataclass
class Assessment:
    functions: set[str]
    doubts: list[str] = field(default_factory=list)  # why the fast engine is not to be trusted
    warnings: dict[str, Cell] = field(default_factory=dict)  # idioms that Excel alone reads so
    warned: set[Cell] = field(default_factory=set)  # all the cells with such an idiom
    cycle: list[Cell] = field(default_factory=list)  # cells that seem to depend on themselves


def assess(circuit: Circuit) -> Assessment:
    inspector = _Inspector(circuit)
    found = inspector.found
    try:
        order = circuit.in_order()
    except CycleError as error:
        # It may only look circular, as a branch that IF never takes does.
        found.cycle = [step for step in error.args[1] if isinstance(step, Cell)]
        found.doubts.append(f"{found.cycle[0]} may refer back to itself")
        order = [*circuit.inputs_read, *circuit.constants, *sorted(circuit.formulas)]
    for cell in order:
        inspector.inspect(cell)
    if circuit.has_hidden_links and not found.doubts:
        found.doubts.append("a spill may grow into the cells that are read")
    return found


class _Inspector:
    """Visits cells in calculation order, and works out each part's shape and kind."""

    def __init__(self, circuit: Circuit) -> None:
        self.circuit, self.model = circuit, circuit.model
        self.found = Assessment(circuit.functions())
        symbols = (Kind.EMPTY if symbol == "" else kind_of(symbol) for symbol in circuit.symbols)
        self.typed = reduce(or_, symbols, Kind.WHOLE)
        self.kinds: dict[Cell, Kind] = {}
        self.parts: dict[Area, Part] = {}
        self.first_like: dict[object, Cell] = {}

    def inspect(self, cell: Cell) -> None:
        self.cell = cell
        if cell in self.circuit.input_cells:
            self.kinds[cell] = self.typed
        elif cell in self.circuit.constants:
            self.kinds[cell] = kind_of(self.model.constants[cell])
            if isinstance(self.model.constants[cell], ErrorValue):
                self._doubt("holds an error value")
        elif (first := self.first_like.setdefault(self._likeness(), cell)) == cell:
            self._inspect_formula()
        else:
            self.kinds[cell] = self.kinds[first]
            self.found.warned.update([cell] if first in self.found.warned else [])

    def _likeness(self) -> object:
        """All that the inspection of a formula depends on, so that a block needs only one."""
        reading = self.circuit.readings[self.cell]
        if reading.definitions or reading.reach or self.cell in self.model.array_cells:
            return self.cell
        facts = [(self._part(area), self._is_0(area)) for area in reading.areas]
        return reading.formula.pattern, self.cell.sheet, *facts

    def _inspect_formula(self) -> None:
        self.formula = self.circuit.readings[self.cell].formula
        kind, shape = self._visit(parse(self.formula.pattern), in_sumproduct=False)
        if self.cell in self.model.array_cells:
            self._doubt("is an array formula")
        if shape != SINGLE:
            self._doubt("has a range where one value belongs")
        if any(str(term).startswith("#") for term in walk(terms(self.formula.pattern) or ())):
            self._doubt("holds an error value")
        # A formula that gives an empty cell holds 0.
        self.kinds[self.cell] = kind & ~Kind.EMPTY | Kind.WHOLE if Kind.EMPTY in kind else kind

    def _doubt(self, why: str) -> None:
        self.found.doubts.append(f"{self.cell} {why}")

    def _warn(self, doubt: str, warning: str) -> None:
        self._doubt(doubt)
        self.found.warnings.setdefault(f"{doubt}, {warning}", self.cell)
        self.found.warned.add(self.cell)

    def _visit(self, node: Node, in_sumproduct: bool) -> Part:
        match node["node_type"]:
            case "Literal":
                if not isinstance(node["value"], int | float | str):
                    self._doubt("holds an error value")
                return Part(kind_of(node["value"]))
            case "Reference":
                return self._reference(node["reference"])
            case "UnaryOp":
                return self._sign(node, in_sumproduct)
            case "BinaryOp":
                return self._operation(node, in_sumproduct)
            case "Function":
                return self._call(node, in_sumproduct)
            case "Array":
                self._doubt("holds an array constant")
            case "Unparsed":
                self._doubt("is too long for the fast engine")
            case _:
                self._doubt("leaves an argument out, or is of an unusual form")
        return Part(Kind.WHOLE)

    def _area(self, reference: str) -> Area | None:
        area = self.model.area_from(self.formula.reference(reference), self.cell)
        return area if area in self.circuit.members else None

    def _reference(self, text: str) -> Part:
        area = self._area(text)
        if area is None:
            self._doubt(
                f"refers to {as_typed(self.formula.reference(text))}, which is no plain range"
            )
            return Part(Kind.WHOLE)
        if area.size > 100_000:
            self._doubt("reads whole rows or columns")
        return self._part(area)

    def _part(self, area: Area) -> Part:
        if area not in self.parts:
            members = self.circuit.members[area]
            kinds = {self.kinds.get(cell, Kind.WHOLE) for cell in members}
            gaps = Kind.EMPTY if len(members) < area.size else NOTHING
            self.parts[area] = Part(reduce(or_, kinds, gaps), (area.height, area.width))
        return self.parts[area]

    def _is_0(self, area: Area) -> bool | None:
        """Whether the area's first cell is 0, or None if it is no constant."""
        cell = area.first
        return self.model.constants[cell] == 0 if cell in self.circuit.constants else None

    def _sign(self, node: Node, in_sumproduct: bool) -> Part:
        operator, operand = node["operator"], node["operand"]
        is_double = operator == "-" == operand.get("operator") and "operand" in operand
        kind, shape = self._visit(operand["operand"] if is_double else operand, in_sumproduct)
        counts_tests = is_double and kind == Kind.TRUTH
        negates = operator == "-" and shape == SINGLE and "operand" not in operand
        if not counts_tests and not (negates and not kind & ~NUMBER):
            self._doubt(f"uses {'--' if operator == '-' else operator} to make a number")
        self._watch_range(shape, in_sumproduct)
        return Part(Kind.WHOLE | kind & NOT_WHOLE, shape)

    def _operation(self, node: Node, in_sumproduct: bool) -> Part:
        operator = node["operator"]
        left, right = (self._visit(operand, in_sumproduct) for operand in children(node))
        if operator not in OPERATORS:
            self._doubt(f"uses the operator {operator!r}")
            return Part(Kind.WHOLE)
        either, ranges = left.kind | right.kind, {left.shape, right.shape} - {SINGLE}
        if len(ranges) > 1 or (ranges and operator == "&"):
            self._doubt("combines ranges in an unusual way")
        shape = max(ranges, default=SINGLE)
        self._watch_range(shape, in_sumproduct)

        if operator in COMPARISONS:
            self._compare(operator, left.kind, right.kind)
            return Part(Kind.TRUTH, shape)
        if operator == "&":
            if Kind.TRUTH in either:
                self._warn("joins TRUE or FALSE to text", "which Excel spells out in letters")
            if either & NOT_WHOLE:
                self._doubt("joins a fraction to text")
            return Part(Kind.WORD if _starts_with_word(node) else Kind.DIGITS, shape)
        if operator == "/":
            either |= Kind.HALVES if node["right"].get("value") == 2 else Kind.FRACTION
        return Part(Kind.WHOLE | either & NOT_WHOLE, shape)

    def _compare(self, operator: str, left: Kind, right: Kind) -> None:
        either = left | right
        is_mixed = (Kind.TRUTH in left) != (Kind.TRUTH in right)
        if is_mixed and Kind.WHOLE in (left, right):
            self._warn("compares TRUE or FALSE with a number", "and in Excel they are never equal")
        elif Kind.TRUTH in either and either != Kind.TRUTH:
            self._doubt("compares TRUE or FALSE with something else")
        elif Kind.FRACTION in either:
            self._doubt("compares a fraction")
        elif operator in ORDERINGS and not left & NUMBER and not right & NUMBER and either & TEXT:
            self._doubt("puts texts in order")

    def _watch_range(self, shape: tuple[int, int], in_sumproduct: bool) -> None:
        if shape != SINGLE and not in_sumproduct:
            self._doubt("calculates with a range outside SUMPRODUCT")

    def _call(self, node: Node, in_sumproduct: bool) -> Part:
        name, arguments = function_name(node), node["args"]
        signature = SAFE_LIST.get(name)
        parameters = signature and signature.bind(len(arguments))
        if not signature or not parameters:
            self._doubt(
                f"uses {as_typed(node['name'])}" + " with these arguments" * bool(signature)
            )
            return self._unlisted_call(name, arguments)
        if name == "INT" and arguments[0].get("operator") == "/":
            arguments = children(arguments[0])  # One quotient of whole numbers rounds down exactly.
            parameters *= 2

        in_sumproduct |= name == "SUMPRODUCT"
        parts = [self._visit(argument, in_sumproduct) for argument in arguments]
        self._watch_truths(name, arguments, parts)
        kind, shape = signature.gives, SINGLE
        for parameter, argument, part in zip(parameters, arguments, parts, strict=True):
            # Inside SUMPRODUCT, these work on each cell of a range in turn.
            is_each = in_sumproduct and name in ("ABS", "COUNTIF") and not parameter.takes_range
            self._argument(name, parameter, argument, Part(part.kind) if is_each else part)
            kind |= part.kind if parameter.is_result else part.kind & NOT_WHOLE
            shape = shape if parameter.takes_range else max(shape, part.shape)

        ranges = {part.shape for p, part in zip(parameters, parts, strict=True) if p.takes_range}
        if len(ranges) > 1 and name not in AGGREGATES:
            self._doubt(f"gives {name} ranges of different shapes")
        if name == "MATCH":
            self._match(parts[0], parts[1], is_exact=arguments[2].get("value") == 0)
        if name == "INDEX":
            is_short = len(arguments) < 3 and 1 not in parts[0].shape
            if is_short or self._may_take_many(node, trust_calculated=not in_sumproduct):
                self._doubt("may take a whole row or column with INDEX")
        return Part(kind, shape)

    def _unlisted_call(self, name: str, arguments: list[Node]) -> Part:
        # Many of these take arrays, but a warning may lie within.
        parts = [self._visit(argument, in_sumproduct=True) for argument in arguments]
        self._watch_truths(name, arguments, parts)
        if name == "IF" and len(parts) == 2:
            return Part(parts[1].kind | Kind.FALSE, max(part.shape for part in parts))
        return Part(Kind.TRUTH if TESTS.fullmatch(name) else Kind.WHOLE)

    def _may_take_many(self, node: Node, trust_calculated: bool) -> bool:
        """Whether this is an INDEX with a place that may be 0, which means all of them.

        Where only one value fits, `fast` guards a calculated place, so it can be trusted.
        """
        for place in node["args"][1:] if function_name(node) == "INDEX" else ():
            area = self._area(place.get("reference", ""))
            is_0 = place["value"] == 0 if "value" in place else area and self._is_0(area)
            if is_0 or (is_0 is None and not trust_calculated):
                return True
        return False

    def _watch_truths(self, name: str, arguments: list[Node], parts: list[Part]) -> None:
        """LibreOffice keeps TRUE and FALSE as 1 and 0. Excel skips them in cells and arrays."""
        seeks_truth = name in COUNTING and Part(Kind.TRUTH) in parts[1:]
        if name not in NUMERIC or seeks_truth:
            return
        truths = Kind.TRUTH if name in ADDING else Kind.TRUTH | Kind.FALSE
        for argument, part in zip(arguments, parts, strict=True):
            if not part.kind & truths:
                continue
            if name == "SUMPRODUCT":
                self._warn(
                    "gives SUMPRODUCT bare TRUE or FALSE", "which Excel counts as 0; multiply by 1"
                )
            elif part.shape != SINGLE or "reference" in argument:
                self._warn(f"gives {name} TRUE or FALSE", "which Excel does not count as 1 and 0")

    def _match(self, sought: Part, cells: Part, is_exact: bool) -> None:
        if not is_exact or 1 not in cells.shape:
            self._doubt("uses MATCH other than for an exact match in one row or column")
        if not sought.kind & ~TEXT and Kind.WHOLE in cells.kind and Kind.DIGITS not in cells.kind:
            self._warn("has MATCH look for text among numbers", "and in Excel they never match")

    def _argument(self, name: str, parameter: Parameter, node: Node, part: Part) -> None:
        accepts, is_reference = parameter.accepts, node["node_type"] == "Reference"
        if parameter is CRITERION and _is_plain_criterion(node):
            accepts |= TEXT
        if not parameter.takes_range and part.shape != SINGLE:
            self._doubt(f"gives {name} a range where one value belongs")
        if parameter.takes_range and self._may_take_many(node, trust_calculated=False):
            self._doubt("may take a whole row or column with INDEX")
        if parameter.takes_range and not is_reference and name != "SUMPRODUCT":
            accepts &= NUMBER  # Text is skipped only in cells.
            if part.shape != SINGLE or name not in AGGREGATES:
                self._doubt(f"gives {name} something other than cells")
        for kind in part.kind & ~accepts:
            self._doubt(f"may give {name} {KIND_NAMES[kind]}")


def _starts_with_word(node: Node) -> bool:
    while node.get("operator") == "&":
        node = node["left"]
    return isinstance(node.get("value"), str) and is_word(node["value"])


def _is_plain_criterion(node: Node) -> bool:
    """A word, or an order comparison with a number, such as ">0" or "<"&A1."""
    if node.get("operator") == "&":
        return node["left"].get("value") in ORDERINGS
    return bool(re.fullmatch(r"[<>]=?\d+|[A-Za-z]+", str(node.get("value", ""))))
