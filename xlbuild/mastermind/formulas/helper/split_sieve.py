"""Formulas that sieve up to 32,768 codes, with far fewer cells than there are codes.

A code is a *front* and a *back*, and its blacks are the sum of theirs. Each clue has a weight, as
each digit of a number has, so one number holds a part's blacks against all the clues: its *key*. A
code has the right blacks if its back's key is just what its front *needs* to make up the total.

The grid has a row for each back, and a column for each mix of a front. So a cell stands for a few
codes that share one mix, and holds the least *clash* among them: 0 if one fits, and otherwise
about the weight of the first clue that it contradicts.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from math import factorial

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.clues import (
    WEIGHT_WIDTH,
    Clues,
    clue_table,
    mix_clashes,
    mix_of,
    numbered_mixes,
)
from xlbuild.mastermind.formulas.sieve import clue_weights
from xlbuild.mastermind.formulas.typed_keys import TypedScores
from xlbuild.mastermind.rules import Code, all_codes
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import ABS, IF, MAX, MIN, SUM, SUMPRODUCT, how_many
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Stack, Steps, Table

MOST_CODES = 32_768
EXACT_BELOW = 10**14  # Spreadsheets keep 15 digits, so many clues take several keys.
LONGEST_FRONT = 4
NONE = -1  # in place of a row number; to INDEX, 0 would mean every row


@dataclass(frozen=True, eq=False)
class Part:
    """Every front, or every back, lowest first."""

    table: Table
    codes: Sequence[Code]
    first_place: int
    pegs: Range
    fitting: Range  # how many codes that fit have this part


@dataclass(frozen=True, eq=False)
class Packing:
    """How the blacks against some of the clues become one key."""

    worth: Range  # what a colour adds in a place
    total: Range  # the key of a code that fits
    span: Range  # more than any key

    def key_of(self, part: Part) -> Expr:
        pegs = enumerate(part.pegs.columns(), start=part.first_place)
        return chain("+", (self.worth.pick(peg, place) for place, peg in pegs))


@dataclass(frozen=True, eq=False)
class Grid:
    fronts: Part
    backs: Part
    needs: Sequence[Range]  # for each front
    keys: Sequence[Range]  # for each back
    column: Range  # each front's
    clash: Range


@dataclass(frozen=True, eq=False)
class SplitSieve:
    grid: Grid
    codes_left: Range
    broken_row: Range  # the first after which no code fits, or 0


def split_sieve(
    sheet: Sheet, axes: Axes, repeats: bool, guess: Range, scores: TypedScores
) -> SplitSieve:
    base = 2 * len(axes.pegs) + 2  # so that all later clues are off by less than half a weight
    score, weights = (scores.blacks, scores.whites), clue_weights(len(axes.turns), base)
    clues = clue_table(sheet, guess, score, scores.known == 1, axes.colours, weights)
    grid = _grid(sheet, axes, repeats, clues, _packings(sheet, axes, clues, base))

    steps = Steps(sheet, "The result")
    codes_left = steps.calc(
        "Codes left",
        SUM(grid.backs.fitting),
        why="Each code that fits is counted at its back.",
        name="CodesLeft",
    )
    least = steps.calc(
        "Least clash", MIN(grid.clash), why="The clash of the code that fits the clues for longest."
    )
    broken_row = steps.calc(
        "First row that no code fits",
        IF(least == 0, 0, how_many(clues.weight > 2 * least) + 1),
        why="A code fits the clues that weigh more than twice its clash. 0 if one fits them all.",
    )
    steps.calc(
        "None fits from",
        IF(broken_row == 0, "", broken_row),
        why="That row, for scripts; empty while a code fits.",
        name="NoneFitsFrom",
    )
    return SplitSieve(grid, codes_left, broken_row)


def all_equal(needs: Iterable[Expr], keys: Sequence[Range]) -> Expr:
    """Whether a back has every key that a front needs."""
    return chain("*", (need == key for need, key in zip(needs, keys, strict=True)))


def _packings(sheet: Sheet, axes: Axes, clues: Clues, base: int) -> list[Packing]:
    """As many as the clues need. Each but the first is full, as with groups of digits."""
    turns = len(axes.turns)
    held = max(count for count in range(1, turns + 1) if base**count < EXACT_BELOW)
    packings = []
    for group in reversed(range(-(-turns // held))):
        powers = (power - group * held for power in reversed(range(turns)))
        digit = clues.table.given("Weight in a key", pixels=WEIGHT_WIDTH)
        digit.write(*(base**power if 0 <= power < held else 0 for power in powers))
        steps = Steps(sheet, "A key: blacks against several clues, as the digits of one number")
        span = steps.given("More than any key").write(base**held)
        total = steps.calc(
            "The code's key", SUMPRODUCT(digit * clues.blacks), why="The blacks that were typed."
        )
        worth = Table(sheet, "What a peg adds to a key", axes.colours).calc(
            "Worth",
            SUMPRODUCT(digit * (clues.guess == axes.colours)),
            why="The weights of the clues whose guess has this colour in this place.",
            along=axes.pegs,
            pixels=WEIGHT_WIDTH,
        )
        packings.append(Packing(worth, total, span))
    return packings


def _part(sheet: Sheet, name: str, codes: Sequence[Code], places: range) -> Part:
    table = Table(sheet, f"Every {name.lower()} of a code", Axis.counting(name, len(codes)))
    pegs = table.given("Pegs", Axis(f"Place in the {name.lower()}", places)).fill(codes)
    return Part(table, codes, places[0], pegs, table.add("Codes that fit"))


def _grid(sheet: Sheet, axes: Axes, repeats: bool, clues: Clues, packings: list[Packing]) -> Grid:
    size, colours = len(axes.pegs), len(axes.colours)
    mixes = numbered_mixes(all_codes(size, colours, repeats))
    mix_clash = mix_clashes(sheet, clues, mixes)
    length = min(size // 2 + 1, size - 1, LONGEST_FRONT)
    fronts, backs = (
        _part(sheet, name, all_codes(len(places), colours, repeats), places)
        for name, places in (("Front", range(1, length + 1)), ("Back", range(length + 1, size + 1)))
    )
    why = "The key that a back must have, for the whole code to get every clue's blacks."
    needs = [fronts.table.calc("Needs", way.total - way.key_of(fronts), why) for way in packings]
    why = "The back's blacks against the clues, packed into one number."
    keys = [backs.table.calc("Key", way.key_of(backs), why) for way in packings]

    columns = numbered_mixes(fronts.codes)
    grid = Stack(sheet, "The grid", Axis.counting("Front's mix", len(columns)))
    front, order, column = _fronts_by_mix(grid, fronts, columns)
    why = "What each front of this column needs. Where there is no front, a key that no back has."
    wanted = [
        grid.calc("Needs", IF(front == NONE, 0 - way.span, need.pick(front)), why, along=front.down)
        for way, need in zip(packings, needs, strict=True)
    ]
    by_order = list(zip(*(need.rows() for need in wanted), strict=True))

    def distance(own_needs: Sequence[Range]) -> Expr:
        gaps = (ABS(need - key) for need, key in zip(own_needs, keys, strict=True))
        return reduce(lambda higher, gap: higher * packings[0].span + gap, gaps)

    mix = grid.given(f"The whole code's mix, or {NONE} for a forbidden repeat", backs.table.down)
    mix.fill([[mixes.get(mix_of(own + back), NONE) for own in columns] for back in backs.codes])
    by_blacks = MIN(*map(distance, by_order))
    by_both = IF(
        2 * by_blacks > clues.heaviest, clues.heaviest, MAX(mix_clash.pick(mix), by_blacks)
    )
    clash = grid.calc(
        "Clash",
        IF(mix == NONE, clues.weight.row(0), by_both),
        why="The greater of the mix's clash, and how far this back's key is from the nearest that "
        "a front of this column needs. 0 means that a code fits. Looking the mix up is slow, so "
        "it is skipped where the first clue's blacks are wrong already.",
        along=backs.table.down,
    )
    fits = grid.calc(
        "Codes that fit",
        SUMPRODUCT((clash == 0) * all_equal(wanted, keys)),
        why="The backs that have no clash in this column, and the key that this front needs.",
        along=front.down,
    )
    fronts.fitting.calc(fits.pick(order, column), why="The front's count, from under the grid.")
    backs.fitting.calc(
        SUMPRODUCT((clash == 0) * chain("+", (all_equal(own, keys) for own in by_order))),
        why="The fronts that need this back's key, in the columns where it has no clash.",
    )
    return Grid(fronts, backs, needs, keys, column, clash)


def _fronts_by_mix(
    grid: Stack, fronts: Part, columns: dict[Code, int]
) -> tuple[Range, Range, Range]:
    """Above the grid, each column's fronts; and beside each front, its place among those."""
    orders = Axis.counting("Order", factorial(fronts.pegs.width))
    numbers = [[NONE] * len(columns) for _ in orders.labels]
    taken: Counter[int] = Counter()
    places = []
    for number, code in enumerate(fronts.codes, start=1):
        column = columns[mix_of(code)]
        numbers[taken[column]][column - 1] = number
        taken[column] += 1
        places.append((taken[column], column))
    order, column_of = (
        fronts.table.given(label).write(*values)
        for label, values in zip(
            ("Its order", "Its column"), zip(*places, strict=True), strict=True
        )
    )
    return grid.given("Its fronts", orders).fill(numbers), order, column_of
