"""Where things stand: a book of sheets, and on each sheet ranges that hold blocks.

A range runs along up to two axes, such as turns and pegs. When a formula reads a range, an axis
that they share pairs their cells off, and any other axis is read whole:

    formula's block     reads               and is written
    turns × colours     turns × pegs        $C5:$F5
    turns × colours     one row × colours   H$4
    one cell            turns × pegs        $C$5:$F$16, or the range's name

That gives every `$`, so one formula fills a whole block. Rows and columns count from 0.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Literal, TypeAlias, TypedDict, Unpack

from xlbuild.sheet.formula import (
    Expr,
    Operand,
    Reference,
    as_expr,
    require_no_truth,
    single_values,
    walk,
)
from xlbuild.sheet.functions import INDEX
from xlbuild.sheet.style import PAPER, Style

Value: TypeAlias = int | float | str | None
Protection: TypeAlias = Literal["none", "locked", "strict"]
Grid: TypeAlias = Sequence[Sequence[Value]]


class LayoutError(Exception):
    """A fault in the code that declares a workbook, never in a user's input."""


@dataclass(frozen=True, eq=False)
class Axis(Reference):
    """What a range's rows or columns stand for. In a formula: this cell's place on the axis."""

    name: str
    labels: Sequence[int | str]
    step: int = 1  # Across a sheet, 2 leaves an empty column between places: see `threads`.

    def __post_init__(self) -> None:
        if not self.labels:
            raise LayoutError(f"the axis {self.name} has no places")

    @classmethod
    def counting(cls, name: str, count: int, step: int = 1) -> Axis:
        return cls(name, range(1, count + 1), step)

    def index(self, place: int) -> int:
        """A place counted from 0, given one that may count back from the end."""
        if not -len(self) <= place < len(self):
            raise LayoutError(
                f"{place} is past the end of {self.name}, which has {len(self)} places from 0"
            )
        return place % len(self)

    def __len__(self) -> int:
        return len(self.labels)


@dataclass(frozen=True)
class Validation:
    """What may be typed: one of `choices`, or else whatever makes `condition` true."""

    error: str  # "" leaves the spreadsheet's own message
    choices: Sequence[int | str] | Expr | None = None  # An Expr is cells, or picks some.
    condition: Expr | None = None
    prompt: tuple[str, str] | None = None  # a title and a message
    # LibreOffice tests a length before it enters the value, and any other condition after. So the
    # condition can be written as a limit on length. It must not read the value that was typed.
    before_entry: bool = False


class RangeOptions(TypedDict, total=False):
    """The fields of a `Range` that may be given when it is placed."""

    down: Axis | None
    across: Axis | None
    label: str
    name: str | None
    wide: int
    tall: int
    scales: Mapping[Axis, Range]


class RangeChanges(RangeOptions, total=False):
    style: Style


def _or_one(axis: Axis | None) -> Axis:
    return Axis("a single cell", [1]) if axis is None else axis


@dataclass(frozen=True, eq=False)
class Range(Reference):
    """A rectangle of cells. Fill it once, with `write`, `fill`, `calc`, `input` or `link`."""

    sheet: Sheet
    top: int
    left: int
    down: Axis | None = None
    across: Axis | None = None
    label: str = ""
    name: str | None = None
    style: Style = PAPER
    wide: int = 1  # Each cell is merged over this many columns,
    tall: int = 1  # and this many rows.
    scales: Mapping[Axis, Range] = field(default_factory=dict)  # the cells that label its axes
    running: bool = False  # See `so_far`.
    anchors: tuple[str, str] = ("$", "$")  # before a fixed column, and before a fixed row

    @cached_property
    def height(self) -> int:
        return 1 if self.down is None else len(self.down)

    @cached_property
    def width(self) -> int:
        return 1 if self.across is None else (len(self.across) - 1) * self.step + 1

    @property
    def step(self) -> int:
        return 1 if self.across is None else self.across.step

    @cached_property
    def bottom(self) -> int:
        return self.top + self.height * self.tall - 1

    @cached_property
    def right(self) -> int:
        return self.left + self.width * self.wide - 1

    def part(self, rows: int = 0, columns: int = 0, **changes: Unpack[RangeChanges]) -> Range:
        """The range moved by some rows and columns, perhaps with other axes."""
        moved = replace(self, top=self.top + rows, left=self.left + columns, name=None)
        return replace(moved, **changes)

    def along(self, axis: Axis, skip: int, new: Axis | None) -> Range:
        """The range from `skip` places further on an axis, which `new` replaces."""
        if axis is self.down:
            return self.part(rows=skip, down=new)
        if axis is not self.across:
            raise LayoutError(f"{self.label} does not run along this {axis.name}")
        return self.part(columns=skip * self.step, across=new)

    def row(self, index: int) -> Range:
        return self.part(rows=_or_one(self.down).index(index), down=None)

    def column(self, index: int) -> Range:
        return self.part(columns=_or_one(self.across).index(index) * self.step, across=None)

    def rows(self) -> list[Range]:
        return [self.row(index) for index in range(self.height)]

    def columns(self) -> list[Range]:
        return [self.column(index) for index in range(len(_or_one(self.across)))]

    def pick(self, row: Operand | None = None, column: Operand | None = None) -> Expr:
        """The cell at a calculated place, from 1. An axis that is left out pairs off as usual."""
        for place, axis in (row, self.down), (column, self.across):
            if isinstance(place, int) and not 1 <= place <= len(_or_one(axis)):
                raise LayoutError(f"{self.label} has no place {place}; pick counts from 1")
        if column is not None and self.step > 1:
            column = self.step * as_expr(column) - (self.step - 1)
        whole = self.whole
        down = self.down if row is None else whole.down
        across = self.across if column is None else whole.across
        places = (1 if place is None else place for place in (row, column))
        return INDEX(replace(self, down=down, across=across), *places)

    def overlap(self, other: Range) -> int:
        """How many cells the two have in common, if they are on one sheet."""
        rows = min(self.bottom, other.bottom) - max(self.top, other.top) + 1
        if rows <= 0:
            return 0
        return rows * max(0, min(self.right, other.right) - max(self.left, other.left) + 1)

    def size_seen_from(self, host: Range) -> int:
        """How many of these cells one formula in `host` reads."""
        rows = 1 if self.down is host.down and not self.runs_down else self.height
        return rows * (1 if self.across is host.across and not self.running else self.width)

    @property
    def merged(self) -> bool:
        return self.wide > 1 or self.tall > 1

    @property
    def above(self) -> Range:
        return self.part(rows=-1)

    @property
    def before(self) -> Range:
        return self.part(columns=-self.step)

    @property
    def whole(self) -> Range:
        """Every cell, even from a block that shares an axis."""
        down, across = (
            None if axis is None else replace(axis, name=f"Any {axis.name}")
            for axis in (self.down, self.across)
        )
        return replace(self, down=down, across=across)

    @property
    def so_far(self) -> Range:
        """From the first cell to the formula's own: `$B5:D5`, or `$B$5:$B9` in a lone column."""
        return replace(self.part(), running=True)

    @property
    def runs_down(self) -> bool:
        return self.running and self.across is None

    @property
    def loose_columns(self) -> Range:
        """The same cells with fewer `$` signs, to reproduce a published formula to the letter."""
        return replace(self.part(), anchors=("", "$"))

    @property
    def loose_rows(self) -> Range:
        return replace(self.part(), anchors=("$", ""))

    def write(self, *values: Value) -> Range:
        """Hold constants: one value, a row or a column."""
        return self.fill([values] if self.down is None else [[value] for value in values])

    def fill(self, values: Grid) -> Range:
        return self._hold(Block(self, values=values))

    def calc(
        self,
        formula: Operand,
        why: str,
        *,
        only: tuple[Axis, Collection[int]] | None = None,
        is_input: bool = False,
        frozen: Grid = (),
    ) -> Range:
        """Hold one formula, filled over all the cells. `Block` explains the options."""
        require_no_truth(f"The cells of {self.label}", formula)
        readable = self._readable(as_expr(formula))
        return self._hold(Block(self, (), readable, why, is_input, only=only, frozen=frozen))

    def input(self, validation: Validation | None = None, values: Grid = ()) -> Range:
        self._hold(Block(self, values=values, is_input=True))
        return self.validate(validation) if validation else self

    def validate(self, validation: Validation) -> Range:
        if validation.condition is not None:
            self._readable(validation.condition)
        self.sheet.validations.append((self, validation))
        return self

    def link(self, text: str, target: Range) -> Range:
        return self._hold(Block(self, values=[[text]], target=target))

    def publish(self) -> Range:
        """Define the range's name. Filling it does so too; this is for one over several blocks."""
        self.sheet.named.append(self)
        return self

    def paint(self) -> Range:
        """Lend the style to those of these cells that no block holds."""
        self.sheet.backdrops.append(self)
        return self

    def highlight(self, condition: Expr, style: Style) -> Range:
        """Add a formatting rule. LibreOffice applies only the first that matches."""
        self.sheet.highlights.append(Highlight(self, self._readable(condition), style))
        return self

    def _readable(self, formula: Expr) -> Expr:
        """The formula, if its axes agree with those of these cells."""
        where = self.label or f"A rule on {self.sheet.name}"
        own = {axis.name: axis for axis in (self.down, self.across) if axis is not None}
        for part in walk(formula):
            for axis in (part.down, part.across) if isinstance(part, Range) else (part,):
                if isinstance(axis, Axis) and own.get(axis.name, axis) is not axis:
                    raise LayoutError(
                        f"{where} meets two different axes called {axis.name}; "
                        "pass the same Axis to both ranges, or rename one"
                    )
            if isinstance(part, Axis) and part not in self.scales:
                raise LayoutError(
                    f"{where} reads the axis {part.name}, but no cells label it there"
                )
        for cells in single_values(formula):
            if isinstance(cells, Range) and cells.size_seen_from(self) > 1:
                raise LayoutError(
                    f"{where} reads many cells of {cells.label} where one value belongs; "
                    "share their axis, or choose one with row, column or pick"
                )
        return formula

    def _hold(self, block: Block) -> Range:
        self.sheet.blocks.append(block)
        return self.publish() if self.name else self


@dataclass(frozen=True, eq=False)
class Block:
    """What a range holds: constants, or one formula for all of its cells."""

    range: Range
    values: Grid = ()
    formula: Expr | None = None
    why: str = ""
    is_input: bool = False
    target: Range | None = None  # where a click on it leads
    only: tuple[Axis, Collection[int]] | None = None  # the places that get it, when not all do
    frozen: Grid = ()  # what a formula that reads its own cell starts from

    @cached_property
    def ranges_read(self) -> list[Range]:
        parts = () if self.formula is None else walk(self.formula)
        return [part for part in parts if isinstance(part, Range)]

    def offsets(self) -> Iterator[tuple[int, int]]:
        """Each of its cells, as rows and columns from the top left."""

        def places(axis: Axis | None) -> Collection[int]:
            if self.only and self.only[0] is axis:
                return self.only[1]
            return range(1 if axis is None else len(axis))

        columns = [place * self.range.step for place in places(self.range.across)]
        return product(places(self.range.down), columns)


@dataclass(frozen=True, eq=False)
class Highlight:
    range: Range
    condition: Expr
    style: Style


@dataclass(frozen=True, eq=False)
class Picture:
    """A PNG that is stretched over a range."""

    range: Range
    png: bytes
    scale: float
    description: str


@dataclass(frozen=True, eq=False)
class Chart:
    """A column chart with one series for each column of `values`."""

    corner: Range
    size: tuple[int, int]
    title: str
    axis_titles: tuple[str, str]
    categories: Range
    names: Range
    values: Range
    colours: Sequence[str]


@dataclass(eq=False, repr=False)
class Sheet:
    name: str
    background: Style = PAPER
    hidden: bool = False
    summary: str = ""  # what a hidden sheet holds, for the Formulas sheet
    # "strict" also keeps the cursor on the inputs, so that Enter walks from one to the next.
    protection: Protection = "locked"
    headings: bool = False  # Row numbers and column letters help to read formulas.
    cursor: Range | None = None
    pinned: tuple[int, int] = (0, 0)  # rows and columns that do not scroll
    filtered: Range | None = None  # a table to sort and filter, whose headings are on every page
    print_area: Range | None = None  # None prints all of it
    portrait: bool = False
    widths: dict[int, int] = field(default_factory=dict)  # in pixels; 0 hides the column
    heights: dict[int, int] = field(default_factory=dict)  # likewise for rows
    blocks: list[Block] = field(default_factory=list)
    named: list[Range] = field(default_factory=list)
    backdrops: list[Range] = field(default_factory=list)
    validations: list[tuple[Range, Validation]] = field(default_factory=list)
    highlights: list[Highlight] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    rows_taken: int = 0  # Tables and steps stack downwards from here.

    def __repr__(self) -> str:
        """Short, because every range leads back to its sheet, and so to every other range."""
        return f"Sheet({self.name!r})"

    def at(
        self, row: int, column: int, style: Style | None = None, **options: Unpack[RangeOptions]
    ) -> Range:
        return Range(self, row, column, style=style or self.background, **options)

    def set_widths(self, widths: Iterable[int], first: int = 0) -> None:
        self.widths.update(enumerate(widths, first))

    def set_heights(self, heights: Iterable[int], first: int = 0) -> None:
        self.heights.update(enumerate(heights, first))


@dataclass(eq=False)
class Book:
    title: str
    seed: int = 0  # for the values that RANDBETWEEN cells are saved with
    sheets: list[Sheet] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # for the command to print on standard error
    summary: Sequence[Sequence[object]] = ()  # a table for it to print on standard output

    def sheet(
        self,
        name: str,
        background: Style = PAPER,
        *,
        protection: Protection = "locked",
        headings: bool = False,
        pinned: tuple[int, int] = (0, 0),
    ) -> Sheet:
        sheet = Sheet(name, background, protection=protection, headings=headings, pinned=pinned)
        self.sheets.append(sheet)
        return sheet

    def named(self) -> Iterator[Range]:
        return (cells for sheet in self.sheets for cells in sheet.named)

    def blocks(self) -> Iterator[Block]:
        return (block for sheet in self.sheets for block in sheet.blocks)
