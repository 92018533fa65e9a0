"""Reads someone else's fixed set of guesses, to have it judged."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from xlbuild.engine.reading.cells import Area, Cell, Value, around, is_error
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.palette import distinct
from xlbuild.mastermind.rules import COLOURS, MAX_PEGS, PEGS, Code
from xlbuild.mastermind.tasks.fixed_set import try_set
from xlbuild.mastermind.tasks.spelling import Spelling, is_peg, likeness, pegs_in, split_code
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.findings import Finding, Flags
from xlbuild.verdicts.flags import CHECK_THE_RANGE, area_of, as_range
from xlbuild.verdicts.wording import shown

TASK = "fixed"
MAX_GUESSES = 100
MAX_CODES = 50_000

Row = Mapping[Cell, Value]  # the filled cells of one guess


def flagged(model: Model, flags: Flags, request: Request) -> Attempt:
    def judge(model: Model) -> Finding:
        return judge_if_whole(model, area_of(model, "fixed", flags["fixed"]), request)

    return Attempt(TASK, flags, judge)


def judge_if_whole(model: Model, area: Area, request: Request) -> Finding:
    """The finding of `judge_fixed`, withheld if the guesses seem to go on outside the area."""
    finding = judge_fixed(model, area, request)
    if 1 < area.width < PEGS:
        for left in range(area.left, max(0, area.right - PEGS), -1):
            wider = area._replace(left=left, right=left + PEGS - 1)
            if all(is_peg(model.shown(cell)) for cell in wider.cells()):
                return finding.withheld(_goes_on(model, area, wider))
    taller = area._replace(bottom=_end(model, area, 1)), area._replace(top=_end(model, area, -1))
    for longer in taller if finding.wrong else ():
        if longer != area and _passes(model, longer, request):
            return finding.withheld(_goes_on(model, area, longer))
    return finding


def _passes(model: Model, area: Area, request: Request) -> bool:
    try:
        return not judge_fixed(model, area, request).wrong
    except InputError:
        return False


def _goes_on(model: Model, area: Area, larger: Area) -> str:
    return (
        f"--fixed {area} looks too short, as the guesses go on outside it; "
        f"try --fixed {as_range(model, larger)}"
    )


def _end(model: Model, area: Area, step: int) -> int:
    """The last row, up or down from the range, before one that is empty."""
    row = area.bottom if step > 0 else area.top
    while any(model.filled(area._replace(top=row + step, bottom=row + step))):
        row += step
    return row


def judge_fixed(model: Model, area: Area, request: Request, pegs: int = 0) -> Finding:
    """`pegs` is how many each guess must have, where that is known."""
    cells = list(model.filled(area))
    if cells and (
        cells[-1].row - cells[0].row >= 2 * MAX_GUESSES or len(cells) > MAX_GUESSES * MAX_PEGS
    ):
        raise InputError(f"a fixed set has at most {MAX_GUESSES} guesses; {area} has more")
    return try_set(model, cells, partial(_read, area, request, pegs), request.repeats)


def _read(
    area: Area, request: Request, pegs: int, values: Mapping[Cell, Value]
) -> tuple[list[Code], Spelling]:
    rows = _rows({cell: value for cell, value in values.items() if str(value).strip()})
    if not rows:
        raise InputError(f"there is no guess in {area}; {CHECK_THE_RANGE}")
    written = [_pegs(row) for row in rows]
    pegs = pegs or max(map(len, written), key=list(map(len, written)).count)
    spelling = Spelling(_symbols(written, request), pegs, (True,) * pegs)
    guesses = [_guess(row, spelling) for row in rows]
    if not 2 <= pegs <= MAX_PEGS or len(spelling.symbols) ** pegs > MAX_CODES:
        raise InputError(
            f"{area} has guesses of {pegs} pegs; they need 2 or more, on a board of at most "
            f"{MAX_CODES:,} codes; {CHECK_THE_RANGE}"
        )
    return guesses, spelling


def _rows(values: Mapping[Cell, Value]) -> list[Row]:
    """The guesses' cells, without any headings above them or numbering beside them."""
    lines: dict[int, dict[Cell, Value]] = defaultdict(dict)
    for cell, value in values.items():
        lines[cell.row][cell] = value
    rows: list[Row] = list(lines.values())
    has_pegs = [any(map(_may_be_pegs, row.values())) for row in rows]
    if any(has_pegs) and not has_pegs[0]:
        del rows[0]
    widths = set(map(len, rows))
    if len(rows) > 2 and widths in ({2}, {PEGS + 1}):
        firsts = [likeness(next(iter(row.values()))) for row in rows]
        if firsts == list(range(1, len(rows) + 1)):
            return [dict(list(row.items())[1:]) for row in rows]
    if len(widths) == 1 and (len(rows) == 1 and pegs_in(next(iter(rows[0].values()))) == PEGS):
        return [{cell: value} for cell, value in rows[0].items()]
    if len(rows) == PEGS < min(widths) and len(widths) == 1:  # One guess to a column.
        return [dict(column) for column in zip(*(row.items() for row in rows), strict=True)]
    return rows


def _may_be_pegs(value: Value) -> bool:
    return is_peg(value) or pegs_in(value) > 0 or not isinstance(value, str) or is_error(value)


def _pegs(row: Row) -> Sequence[Value]:
    values = list(row.values())
    return split_code(values[0])[0] if len(values) == 1 else values


def _symbols(written: Sequence[Sequence[Value]], request: Request) -> tuple[Value, ...]:
    """Renaming the colours changes nothing here, so any that the set leaves out need no name."""
    colours, pegs = request.colours or COLOURS, [peg for guess in written for peg in guess]
    fit = set(map(likeness, pegs)) <= set(map(likeness, request.symbols))
    if request.symbols and (fit or not request.is_for_a_class):
        return tuple(request.symbols)
    numbers = [number for number in map(likeness, pegs) if isinstance(number, int)]
    if 2 * len(numbers) > len(pegs):
        from_zero = not request.colours and 0 in numbers and colours not in numbers
        return tuple(range(1 - from_zero, colours + 1 - from_zero))
    others = (f"other{number}" for number in range(1, colours + 1))
    return tuple([*distinct(pegs), *others][:colours])


def _guess(row: Row, spelling: Spelling) -> Code:
    values = list(row.values())
    guess = replace(spelling, slots=(True,) * len(values)).read(values)
    if not spelling.is_code(guess):
        raise InputError(
            f"{around(row)} holds {shown(values)}, which is no guess of "
            f"{spelling.pegs} pegs in the colours {shown(spelling.symbols)}"
        )
    return guess
