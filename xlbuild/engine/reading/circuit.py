"""A circuit: the formulas that lie between some input cells and some output cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from graphlib import TopologicalSorter
from operator import or_
from typing import NamedTuple, Protocol, Self

from xlbuild.engine.fast.safe_list import Kind, kind_of
from xlbuild.engine.reading.cells import LAST_COLUMN, LAST_ROW, Area, Cell, Trial, Value
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import (
    SLOT,
    Formula,
    Group,
    Operator,
    Reference,
    Terms,
    bare,
    split,
    terms,
    walk,
)

POSITIONS = {"ROW", "COLUMN", "ROWS", "COLUMNS"}  # They ask where cells are, not what they hold.
BINDERS = {"LET", "LAMBDA"}
_NUMBERED_ROWS = re.compile(r'"\$?[A-Z]{0,3}\$?\d+:[^!]*"', re.I)  # "1:6", or "A1:A" with more


class Engine(Protocol):
    """A program that has a circuit loaded."""

    def calculate(self, trials: Sequence[Trial]) -> list[Trial]:
        """The outputs for each set of inputs."""

    def close(self) -> None: ...


def calculate_once(engine: Engine, trials: Sequence[Trial]) -> list[Trial]:
    """For an engine that has no other work: it is closed afterwards."""
    with closing(engine):
        return engine.calculate(trials)


class Reading(NamedTuple):
    """What one formula needs, with the named formulas that it uses."""

    formula: Formula
    references: list[str]  # as its pattern has them
    areas: list[Area]  # which start with those of the references, if all are plain ranges
    functions: frozenset[str]
    definitions: list[str]  # of those names
    has_hidden_links: bool  # It reads cells that its text does not show.


class Circuit:
    """Equal circuits share the work of tracing them, and of choosing their engine."""

    def __init__(
        self,
        model: Model,
        inputs: Sequence[Area],
        outputs: Sequence[Area],
        symbols: Sequence[Value] = (),
    ) -> None:
        """`symbols` are examples of what will be typed, where that is not whole numbers."""
        self.model, self.inputs, self.outputs = model, inputs, outputs
        kinds = (Kind.EMPTY if symbol == "" else kind_of(symbol) for symbol in symbols)
        self.typed = reduce(or_, kinds, Kind.WHOLE)
        trace = _trace(model, tuple(inputs), tuple(outputs))
        self.input_cells, self.inputs_read = trace.input_cells, trace.inputs_read
        self.readings, self.formulas = trace.readings, trace.formulas
        self.constants, self.members = trace.constants, trace.members

    def _identity(self) -> object:
        return self.model, tuple(self.inputs), tuple(self.outputs), self.typed

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Circuit) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    @cached_property
    def has_hidden_links(self) -> bool:
        """Whether cells outside the circuit may matter, through INDIRECT or a spill that grows."""
        spills = [
            Area(*cell, LAST_ROW, LAST_COLUMN)
            for cell in self.model.spills - self.input_cells - self.formulas.keys()
        ]
        with_gaps = (area for area, cells in self.members.items() if len(cells) < area.size)
        return any(reading.has_hidden_links for reading in self.readings.values()) or any(
            area.overlaps(spill) for area in with_gaps for spill in spills
        )

    def functions(self) -> set[str]:
        return {name for reading in self.readings.values() for name in reading.functions}

    def in_order(self) -> list[Cell]:
        """Its cells, each after those that it reads. Raises graphlib.CycleError."""
        return self._order

    @cached_property
    def _order(self) -> list[Cell]:
        graph: dict[Cell | Area, Sequence[Cell | Area]] = {}
        graph.update(self.members.items())
        graph.update(self.formulas.items())
        return [node for node in TopologicalSorter(graph).static_order() if isinstance(node, Cell)]

    def showing_all(self) -> Self:
        """The same circuit with more outputs after its own: each formula cell, in sorted order."""
        circuit = copy(self)
        circuit.outputs = [*self.outputs, *(cell.area for cell in sorted(self.formulas))]
        return circuit


@dataclass
class _Trace:
    input_cells: set[Cell]
    inputs_read: set[Cell] = field(default_factory=set)
    readings: dict[Cell, Reading] = field(default_factory=dict)
    formulas: dict[Cell, list[Area]] = field(default_factory=dict)  # with the areas that they read
    constants: set[Cell] = field(default_factory=set)
    members: dict[Area, list[Cell]] = field(default_factory=dict)  # inputs and filled cells


@lru_cache(maxsize=4)
def _trace(model: Model, inputs: tuple[Area, ...], outputs: tuple[Area, ...]) -> _Trace:
    """Follows the references back from the outputs, as far as the inputs."""
    trace, waiting = _Trace({cell for area in inputs for cell in area.cells()}), list(outputs)
    while waiting:
        area = waiting.pop()
        if area in trace.members:
            continue
        fed = area.among(trace.input_cells)
        others = [cell for cell in model.filled(area) if cell not in trace.input_cells]
        trace.inputs_read.update(fed)
        trace.members[area] = fed + others
        for cell in others:
            if cell not in model.formulas:
                trace.constants.add(cell)
            elif cell not in trace.formulas:
                first = model.array_cells.get(cell, cell)
                trace.readings[cell] = trace.readings.get(first) or read(model, first)
                trace.formulas[cell] = trace.readings[cell].areas
                waiting += trace.formulas[cell] if first == cell else [first.area]
    return trace


Start = Callable[[Circuit], Engine]


def reads(model: Model, cell: Cell) -> list[Area]:
    """The areas that the formula in a cell reads."""
    return read(model, model.array_cells.get(cell, cell)).areas


def read(model: Model, cell: Cell) -> Reading:
    own = split(model.formulas[cell])
    areas: list[Area] = []
    functions: frozenset[str] = frozenset()
    definitions: list[str] = []
    is_hidden, waiting = False, [own]
    while waiting:
        formula = waiting.pop()
        outline = _outline(formula.pattern)
        is_hidden |= outline.has_hidden_links
        named = {name for name in outline.functions if model.definition(name, cell.sheet)}
        functions |= outline.functions - named
        for text in [*map(formula.reference, outline.references), *named]:
            if area := model.area_from(text, cell):
                # An address in a name moves with the cell, unless it has both its $ signs.
                is_relative = formula is not own and re.search(r"[!:][A-Z]|[A-Z!:]\d+(:|$)", text)
                is_hidden |= bool(is_relative)
                areas += [] if is_relative else [area]
            elif (meaning := model.definition(text, cell.sheet)) is None:
                is_hidden = True
            elif meaning not in definitions:
                definitions.append(meaning)
                waiting.append(split(f"={meaning}"))
        for text in map(formula.reference, outline.spills):
            if area := model.area_from(text, cell):
                areas.append(model.arrays.get(area.first, area))
    return Reading(own, _outline(own.pattern).references, areas, functions, definitions, is_hidden)


class _Outline(NamedTuple):
    references: list[str]
    spills: list[str]  # the references that are followed by #
    functions: frozenset[str]
    has_hidden_links: bool


@lru_cache(maxsize=20_000)
def _outline(pattern: str) -> _Outline:
    parts = list(_parts_read(terms(pattern) or ()))
    groups = [part for part in parts if isinstance(part, Group)]
    bound = parameters(tuple(groups))
    called = {group.name for group in groups} - bound - {""}
    return _Outline(
        [
            part
            for part in parts
            if isinstance(part, Reference) and bare(part) not in bound and "_xleta." not in part
        ],
        [str(group.arguments[0][0]) for group in groups if _is_spill(group)],
        frozenset(called - {"ANCHORARRAY", "SINGLE"}),
        bool(called & {"INDIRECT", "OFFSET"}) or Operator(":") in parts,
    )


def _is_spill(group: Group) -> bool:
    return group.name == "ANCHORARRAY" and len(group.arguments[0]) == 1


def _parts_read(sequence: Terms) -> Iterator[Group | str]:
    for term in sequence:
        yield term
        if isinstance(term, Group) and not _only_counts(term):
            for argument in term.arguments:
                yield from _parts_read(argument)


def _only_counts(group: Group) -> bool:
    """Whether this is ROW($1:$6), ROW(INDIRECT("1:6")) or the like, which reads no cell."""
    match group.arguments if group.name in POSITIONS else None:
        case [[Reference() as reference]]:
            return reference.startswith(SLOT)
        case [[Group(name="INDIRECT", arguments=[[str() as text]])]]:
            return bool(_NUMBERED_ROWS.fullmatch(text))
    return False


def parameters(sequence: Terms) -> set[str]:
    """The names that LET and LAMBDA give within a formula."""
    return {
        bare(str(argument[0]))
        for group in walk(sequence)
        if isinstance(group, Group) and group.name in BINDERS
        for argument in group.arguments[: -1 : 2 if group.name == "LET" else 1]
        if argument
    }
