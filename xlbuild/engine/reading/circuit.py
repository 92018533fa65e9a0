"""A circuit: the formulas that lie between some input cells and some output cells."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from graphlib import TopologicalSorter
from typing import Protocol, Self

from xlbuild.engine.reading.cells import Area, Cell, Trial, Value
from xlbuild.engine.reading.formulas import Reading, read
from xlbuild.engine.reading.model import Model


class Engine(Protocol):
    """A program that has a circuit loaded."""

    def calculate(self, trials: Sequence[Trial]) -> list[Trial]:
        """The outputs for each set of inputs."""

    def close(self) -> None: ...


def calculate_once(engine: Engine, trials: Sequence[Trial]) -> list[Trial]:
    """For an engine that has no other work: it is closed afterwards."""
    with closing(engine):
        return engine.calculate(trials)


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
        self.model, self.inputs, self.outputs, self.symbols = model, inputs, outputs, symbols
        trace = _trace(model, tuple(inputs), tuple(outputs))
        self.input_cells, self.inputs_read = trace.input_cells, trace.inputs_read
        self.readings, self.formulas = trace.readings, trace.formulas
        self.constants, self.members = trace.constants, trace.members
        self._reach = trace.reach

    def _identity(self) -> object:
        return self.model, tuple(self.inputs), tuple(self.outputs), tuple(self.symbols)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Circuit) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    @property
    def has_hidden_links(self) -> bool:
        """Whether other cells may matter too, through OFFSET, INDIRECT or a spill that grows."""
        return bool(self._reach)

    @cached_property
    def with_reach(self) -> "Circuit":
        """The circuit together with every cell that its hidden links may lead to."""
        wider, reach = self, dict[Area, None]()
        while not reach.keys() >= wider._reach.keys():
            reach |= wider._reach
            wider = Circuit(self.model, self.inputs, [*self.outputs, *reach])
        return wider

    def reads(self, area: Area) -> bool:
        """Whether the outputs may depend on some of these input cells."""
        return not self.with_reach.inputs_read.isdisjoint(area.cells())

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


Start = Callable[[Circuit], Engine]


@dataclass
class _Trace:
    input_cells: set[Cell]
    inputs_read: set[Cell] = field(default_factory=set)
    readings: dict[Cell, Reading] = field(default_factory=dict)
    formulas: dict[Cell, list[Area]] = field(default_factory=dict)  # with the areas that they read
    constants: set[Cell] = field(default_factory=set)
    members: dict[Area, list[Cell]] = field(default_factory=dict)  # inputs and filled cells
    reach: dict[Area, None] = field(default_factory=dict)


@lru_cache(maxsize=8)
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
                reading = trace.readings[cell] = read(model, cell)
                trace.formulas[cell] = reading.areas
                trace.reach.update(dict.fromkeys(reading.reach))
                first = model.array_cells.get(cell, cell)
                waiting += reading.areas if first == cell else [first.area]
    with_gaps = [area for area, cells in trace.members.items() if len(cells) < area.size]
    others = sorted(model.spills - trace.input_cells - trace.formulas.keys())
    trace.reach.update(dict.fromkeys(_spills_towards(model, others, with_gaps)))
    return trace


def _spills_towards(model: Model, spills: list[Cell], areas: list[Area]) -> Iterator[Area]:
    """The first cell of each spill that has a clear way into one of the areas."""
    for spill in spills:
        for area in areas:
            if (
                area.sheet == spill.sheet
                and area.bottom >= spill.row
                and area.right >= spill.column
            ):
                way = Area(*spill, max(area.top, spill.row), max(area.left, spill.column))
                if all(model.array_cells.get(cell) == spill for cell in model.filled(way)):
                    yield spill.area
                    break
