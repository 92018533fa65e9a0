"""formualizer, on all the trials of a circuit at once.

Each formula is cut into steps of one operator or function, and `Memo` has the engine calculate a
step once for each distinct set of arguments. Cutting is sound only for the safe list, where no
formula depends on its own position, and ranges are combined only cell by cell.

An array here has three axes: the cells of a range, the formulas of a block, and the trials. An
axis along which nothing changes has length 1.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xlbuild.engine.fast.memo import EMPTY, Batch, Grid, Ids, Keys, Memo, distinct_rows, plain
from xlbuild.engine.fast.tree import Node, children, function_name, parse
from xlbuild.engine.reading.cells import Area, Cell, Trial, flat
from xlbuild.engine.reading.circuit import Circuit, Engine

VALUES_AT_ONCE = 4_000_000  # in any one array
# How a range is reduced, two values at a time. Text stands for "no number yet".
PAIRWISE = {
    "SUM": "SUM({0},{1})",
    "MIN": 'IF(COUNT({0},{1})>0,MIN({0},{1}),SUM({0},{1})&"")',
    "MAX": 'IF(COUNT({0},{1})>0,MAX({0},{1}),SUM({0},{1})&"")',
}
MOD = "IF(ABS({0}/{1})<1125900000000,MOD({0},{1}),#NUM!)"  # Excel takes no larger quotient.
MAKE_NUMBERS = {"+", "-", "*", "/", "ABS", "INDEX", "INT", "MOD", "VALUE"}  # of any text given
COUNTS = {"COUNTIF", "COUNTIFS"}
CELL_BY_CELL = {*COUNTS, "SUMPRODUCT"}  # sums of what they give for single cells


class Source(NamedTuple):
    """The cells that one reference stands for, in each formula of a block."""

    slots: Keys  # of the cells in each distinct area
    which: Keys  # area for each formula
    width: int


class Block(NamedTuple):
    """Formulas of one pattern, none of which depends on another."""

    tree: Node
    slots: Keys
    sources: dict[str, Source]


class FastEngine:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit, self.memo = circuit, Memo()
        inputs = [cell for area in circuit.inputs for cell in area.cells()]
        # A cell's slot is its row in the table of values. Slot 0 is every empty cell.
        cells = dict.fromkeys([*inputs, *circuit.constants, *circuit.formulas])
        self.slots = {cell: slot for slot, cell in enumerate(cells, start=1)}
        self.area_slots: dict[Area, list[int]] = {}
        self.inputs = [self.slots[cell] for cell in inputs]
        self.outputs = flat(map(self._slots_in, circuit.outputs))
        self.start = np.zeros(len(cells) + 1, np.int32)
        for cell in circuit.constants:
            self.start[self.slots[cell]] = self.memo.id(circuit.model.constants[cell])
        self.blocks = [self._block(cells) for cells in _in_blocks(circuit)]
        widest = max([len(self.start) // 4, *map(_widest, self.blocks)])
        self.work = sum(map(_work, self.blocks))  # the values that one trial handles, roughly
        self.trials_at_once = max(1, min(VALUES_AT_ONCE // max(widest, 1), 50_000))

    def _slots_in(self, area: Area) -> list[int]:
        if area not in self.area_slots:
            self.area_slots[area] = [self.slots.get(cell, 0) for cell in area.cells()]
        return self.area_slots[area]

    def _block(self, cells: list[Cell]) -> Block:
        readings = [self.circuit.readings[cell] for cell in cells]
        sources = {}
        for at, reference in enumerate(readings[0].references):
            areas: dict[Area, int] = {}
            which = [areas.setdefault(reading.areas[at], len(areas)) for reading in readings]
            slots = np.array([self._slots_in(area) for area in areas]).T
            which = which if len(areas) > 1 else [0]
            sources[reference] = Source(slots, np.array(which), next(iter(areas)).width)
        own = np.array([self.slots[cell] for cell in cells])
        return Block(parse(readings[0].formula.pattern), own, sources)

    def calculate(self, trials: Sequence[Trial]) -> list[Trial]:
        distinct, places = self._distinct_results(self._ids(trials))
        return [distinct[place] for place in places.tolist()]

    def tabulate(self, firsts: Sequence[Trial], lasts: Sequence[Trial]) -> tuple[list[Trial], Keys]:
        heads, tails = self._ids(firsts), self._ids(lasts)
        ids = np.vstack([heads.repeat(len(lasts), axis=1), np.tile(tails, len(firsts))])
        return self._distinct_results(ids)

    def _ids(self, trials: Sequence[Trial]) -> Ids:
        ids = [[EMPTY if v == "" else self.memo.id(v) for v in flat(trial)] for trial in trials]
        return np.array(ids, np.int32).T

    def _distinct_results(self, inputs: Ids) -> tuple[list[Trial], Keys]:
        starts = range(0, inputs.shape[1], self.trials_at_once)
        outputs = np.hstack([self._run(inputs[:, at : at + self.trials_at_once]) for at in starts])
        rows, places = distinct_rows(outputs.T)
        shown = {at: plain(self.memo.values[at]) for at in np.unique(rows).tolist()}
        results: list[Trial] = []
        for row in rows.tolist():
            values = map(shown.__getitem__, row)
            results.append([[next(values) for _ in range(a.size)] for a in self.circuit.outputs])
        return results, places

    def _run(self, inputs: Ids) -> Ids:
        table = self.start[:, None].repeat(inputs.shape[1], axis=1)
        table[self.inputs] = inputs
        varies = np.zeros(len(table), bool)
        varies[self.inputs] = (inputs != inputs[:, :1]).any(axis=1)
        zero = self.memo.id(0)
        for block in self.blocks:
            ids, places = _Steps(self.memo, table, varies, block).value(block.tree)
            # A formula that gives an empty cell holds 0.
            values = np.where(ids == EMPTY, zero, ids).take(places[0])
            table[block.slots] = values
            varies[block.slots] = (values != values[:, :1]).any(axis=1)
        return table[self.outputs]

    def close(self) -> None:
        """Nothing outlives the object."""


def tabulate(
    engine: Engine, firsts: Sequence[Trial], lasts: Sequence[Trial]
) -> tuple[list[Trial], Keys]:
    """Has any engine try each of `firsts` followed by each of `lasts`.

    It gives the distinct results, and a table of which one each trial had.
    """
    if isinstance(engine, FastEngine):
        distinct, numbers = engine.tabulate(firsts, lasts)
    else:
        results = engine.calculate([[*first, *last] for first in firsts for last in lasts])
        seen: dict[str, tuple[int, Trial]] = {}
        numbers = np.array([seen.setdefault(repr(one), (len(seen), one))[0] for one in results])
        distinct = [result for _, result in seen.values()]
    return distinct, numbers.reshape(len(firsts), len(lasts))


class _Steps:
    """Walks the formula of one block, and hands each step to the engine."""

    def __init__(self, memo: Memo, table: Ids, varies: Keys, block: Block) -> None:
        self.memo, self.table, self.varies, self.block = memo, table, varies, block

    def value(self, node: Node) -> Batch:
        match node["node_type"]:
            case "Literal":
                return self.memo.constant(node["value"])
            case "Reference":
                source = self.block.sources[node["reference"]]
                ids, places = Batch.of(self._cells(source))
                return Batch(ids, places[:, source.which])
            case "UnaryOp":
                return self.memo.apply(node["operator"] + "{0}", self.value(node["operand"]))
            case "BinaryOp":
                operands = self._values(children(node), node["operator"])
                return self.memo.apply(f"{{0}}{node['operator']}{{1}}", *operands)
        return self._call(function_name(node), node["args"])

    def _values(self, nodes: Sequence[Node], given_to: str = "") -> list[Batch]:
        values = [self.value(node) for node in nodes]
        return list(map(self.memo.as_numbers, values)) if given_to in MAKE_NUMBERS else values

    def _cells(self, source: Source) -> Ids:
        """The values of each distinct area, rather than of each formula's."""
        trials = slice(None if self.varies[source.slots].any() else 1)
        return self.table[source.slots, trials]

    def _call(self, name: str, nodes: list[Node]) -> Batch:
        apply = self.memo.apply
        if name == "INDEX":
            places = self._values(nodes[1:], name)
            return self._index(self.block.sources[nodes[0]["reference"]], places)
        if name == "MATCH":
            return apply("MATCH({1},{0},0)", self._whole(nodes[1]), self.value(nodes[0]))
        if name == "SMALL":
            return apply("SMALL({0},{1})", self._whole(nodes[0]), self.value(nodes[1]))
        arguments = self._values(nodes, name)
        # The engine says which argument to hand back, so the others do not multiply its work.
        if name == "IF":
            return self._pick(apply("IF({0},1,2)", arguments[0]), arguments[1:])
        if name == "IFERROR":
            return self._pick(apply("IF(ISERROR({0}),2,1)", arguments[0]), arguments)
        if name == "CHOOSE":
            numbers = ",".join(map(str, range(1, len(arguments))))
            return self._pick(apply(f"CHOOSE({{0}},{numbers})", arguments[0]), arguments[1:])
        if name == "COUNTIF" and len(arguments[1].places) > 1:
            return self._count_each(*arguments)
        if name == "MOD":
            return apply(MOD, *arguments)
        if name == "COUNT":
            name, arguments = "SUM", [apply("COUNT({0})", argument) for argument in arguments]
        if name in PAIRWISE:
            arguments = [self._reduce(name, argument) for argument in arguments]
        return self._apply(name, arguments)

    def _count_each(self, cells: Batch, criteria: Batch) -> Batch:
        """COUNTIF with a range of criteria, which gives a count for each."""
        each = (Batch(criteria.ids, places[None]) for places in criteria.places)
        counts = [self._apply("COUNTIF", [cells, criterion]).spelt_out() for criterion in each]
        return Batch.of(np.concatenate(np.broadcast_arrays(*counts)))

    def _apply(self, name: str, arguments: Sequence[Batch]) -> Batch:
        slots = ",".join(f"{{{at}}}" for at in range(len(arguments)))
        call = f"{name}({slots})"
        # To Excel an error is a criterion like any other, which no number meets.
        result = self.memo.apply(f"IFERROR({call},0)" if name in COUNTS else call, *arguments)
        return self._reduce("SUM", result) if name in CELL_BY_CELL else result

    def _whole(self, node: Node) -> Batch:
        """A range as one value, for a function that cannot take it cell by cell."""
        source = self.block.sources[node["reference"]]
        ids, places = self.memo.grids(self._cells(source), width=1)
        return Batch(ids, places[:, source.which])

    def _reduce(self, name: str, cells: Batch) -> Batch:
        while len(cells.places) > 1:
            ids, places = cells
            if len(places) % 2:
                ids = np.append(ids, np.int32(EMPTY))
                places = np.concatenate([places, np.full_like(places[:1], len(ids) - 1)])
            cells = self.memo.apply(
                PAIRWISE[name], Batch(ids, places[::2]), Batch(ids, places[1::2])
            )
        return cells

    def _numbers(self, choice: Batch) -> Keys:
        """What the engine chose, counting from 1, or 0 where it gave an error."""
        chosen = (self.memo.values[at] for at in choice.ids.tolist())
        numbers = [int(value) if isinstance(value, float) else 0 for value in chosen]
        return np.array(numbers, np.int32).take(choice.places)

    def _pick(self, choice: Batch, options: Sequence[Batch]) -> Batch:
        numbers, ids = self._numbers(choice), choice.spelt_out()
        for number, option in enumerate(options, start=1):
            ids = np.where(numbers == number, option.spelt_out(), ids)
        return Batch.of(ids)

    def _index(self, source: Source, places: Sequence[Batch]) -> Batch:
        """The engine looks up the cell's number, in a range that holds 1, 2, 3 and so on."""
        numbered = Grid(source.width, tuple(self.memo.id(n + 1) for n in range(len(source.slots))))
        # Place 0 means the whole range. Excel makes that #VALUE!, but formualizer the first cell.
        given = (f"{{{n + 1}}}+0" for n in range(len(places)))
        guarded = ",".join(f"IF({place}=0,#VALUE!,{place})" for place in given)
        choice = self.memo.apply(f"INDEX({{0}},{guarded})", self.memo.constant(numbered), *places)
        numbers = self._numbers(choice)
        slots = source.slots[numbers - 1, source.which[:, None]]
        trials = np.arange(self.table.shape[1] if self.varies[source.slots].any() else 1)
        return Batch.of(np.where(numbers > 0, self.table[slots, trials], choice.spelt_out()))


def _in_blocks(circuit: Circuit) -> list[list[Cell]]:
    """The formulas, grouped by how many others come before them, and then by their pattern."""
    depths: dict[Cell, int] = {}
    area_depths: dict[Area, int] = {}
    blocks: dict[tuple[int, object], list[Cell]] = defaultdict(list)
    for cell in filter(circuit.formulas.__contains__, circuit.in_order()):
        areas = circuit.formulas[cell]
        for area in areas:
            if area not in area_depths:
                area_depths[area] = max(
                    (depths.get(c, 0) for c in circuit.members[area]), default=0
                )
        depths[cell] = 1 + max(map(area_depths.__getitem__, areas), default=0)
        shapes = [(area.height, area.width) for area in areas]
        blocks[depths[cell], (circuit.readings[cell].formula.pattern, *shapes)].append(cell)
    return [blocks[key] for key in sorted(blocks, key=lambda key: key[0])]


def _work(block: Block) -> int:
    cells, waiting = 0, [block.tree]
    while waiting:
        node = waiting.pop()
        source = block.sources.get(node.get("reference", ""))
        cells += len(source.slots) if source else 1
        waiting += children(node)
    return cells * len(block.slots)


def _widest(block: Block) -> int:
    """The most values that one trial puts into an array."""
    looked_up: set[str] = set()
    waiting = [block.tree]
    while waiting:
        node = waiting.pop()
        if (name := function_name(node)) in ("INDEX", "MATCH"):
            looked_up.add(node["args"][name == "MATCH"]["reference"])
        waiting += children(node)
    sizes = (
        source.slots.size if reference in looked_up else len(source.slots) * len(block.slots)
        for reference, source in block.sources.items()
    )
    return max([len(block.slots), *sizes])
