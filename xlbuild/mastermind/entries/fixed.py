"""Judges a fixed set: guesses, chosen before any score is known, that tell all the codes apart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from xlbuild.engine.choice import choose_runner
from xlbuild.engine.reading.cells import Area, Cell, Value, is_error
from xlbuild.engine.reading.circuit import Circuit, calculate_once
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.palette import COLOUR_WORDS, distinct
from xlbuild.mastermind.rules import COLOURS, MAX_PEGS, PEGS, Code, all_codes, score
from xlbuild.mastermind.tasks.spelling import Spelling, likeness, split_code
from xlbuild.verdicts.ranges import CHECK_THE_RANGE, areas_of, as_range, spanning
from xlbuild.verdicts.report import Finding, shown
from xlbuild.verdicts.tasks import Flags, Request, decide

TASK, SUBJECT = "fixed", "The fixed set"
MAX_GUESSES = 100
MAX_CODES = 50_000

Row = Mapping[Cell, Value]  # the filled cells of one guess


def judge_flags(model: Model, flags: Flags, request: Request) -> Finding:
    """As `judge_fixed`, for a range that may have been mistyped."""
    area = areas_of(model, flags)["fixed"]
    finding = judge_fixed(model, {"fixed": area}, request)
    if finding.reason:
        return finding
    if 1 < area.width < PEGS:
        for left in range(area.left, max(0, area.right - PEGS), -1):
            wider = area._replace(left=left, right=left + PEGS - 1)
            if all(is_peg(model.shown(cell)) for cell in wider.cells()):
                return finding.withheld(_goes_on(model, area, wider))
    taller = area._replace(bottom=_end(model, area, 1)), area._replace(top=_end(model, area, -1))
    for longer in taller if finding.wrong else ():
        if longer != area and judge_fixed(model, {"fixed": longer}, request).figures:
            return finding.withheld(_goes_on(model, area, longer))
    return finding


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


def judge_fixed(
    model: Model, areas: Mapping[str, Area], request: Request, subject: str = SUBJECT
) -> Finding:
    """`areas` has "fixed"."""
    return decide(TASK, subject, lambda: _judge(model, areas["fixed"], request, subject))


def _judge(model: Model, area: Area, request: Request, subject: str) -> Finding:
    values, engine, witness = _values(model, area)
    rows = _rows(values)
    if not rows:
        raise InputError(f"there is no guess in {area}; {CHECK_THE_RANGE}")
    written = [_pegs(row) for row in rows]
    pegs = max(map(len, written), key=list(map(len, written)).count)
    spelling = Spelling(_symbols(written, request), pegs, (True,) * pegs)
    guesses = [_guess(row, spelling) for row in rows]
    if not 2 <= pegs <= MAX_PEGS or len(spelling.symbols) ** pegs > MAX_CODES:
        raise InputError(
            f"{area} has guesses of {pegs} pegs; they need 2 or more, on a board of at most "
            f"{MAX_CODES:,} codes; {CHECK_THE_RANGE}"
        )
    finding = _told_apart(subject, guesses, spelling)
    return replace(finding, engine=engine, witness=witness)


def _values(model: Model, area: Area) -> tuple[dict[Cell, Value], str, str]:
    """The cells that show anything, the engine that calculated them, and its witness."""
    cells = sorted(model.filled(area))
    if cells and (
        cells[-1].row - cells[0].row >= 2 * MAX_GUESSES or len(cells) > MAX_GUESSES * MAX_PEGS
    ):
        raise InputError(f"a fixed set has at most {MAX_GUESSES} guesses; {area} has more")
    values, engine, witness = [model.shown(cell) for cell in cells], "Python", ""
    if any(cell in model.formulas for cell in cells):
        runner = choose_runner(Circuit(model, [], [cell.area for cell in cells]))
        [result] = calculate_once(runner.start(), [[]])
        values = [value for [value] in result]
        engine, witness = runner.name, runner.confirm([], result)
    pairs = zip(cells, values, strict=True)
    return {cell: value for cell, value in pairs if str(value).strip()}, engine, witness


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
    if len(widths) == 1 and (len(rows) == 1 and is_whole_code(next(iter(rows[0].values())))):
        return [{cell: value} for cell, value in rows[0].items()]
    if len(rows) == PEGS < min(widths) and len(widths) == 1:  # One guess to a column.
        return [dict(column) for column in zip(*(row.items() for row in rows), strict=True)]
    return rows


def _may_be_pegs(value: Value) -> bool:
    return is_peg(value) or is_whole_code(value) or not isinstance(value, str) or is_error(value)


def is_peg(value: Value) -> bool:
    """Whether it looks like one, with nothing else to go by."""
    peg = likeness(value)
    if isinstance(peg, str):
        return len(split_code(peg)[0]) == 1 or peg.title() in COLOUR_WORDS
    return peg in range(10)


def is_whole_code(value: Value) -> bool:
    pegs, separator = split_code(value)
    is_word = isinstance(value, str) and not separator and value != value.upper()
    return len(pegs) == PEGS and all(map(is_peg, pegs)) and not is_word


def _pegs(row: Row) -> Sequence[Value]:
    values = list(row.values())
    return split_code(values[0])[0] if len(values) == 1 else values


def _symbols(written: Sequence[Sequence[Value]], request: Request) -> tuple[Value, ...]:
    """Renaming the colours changes nothing here, so any that the set leaves out need no name."""
    if request.symbols:
        return tuple(request.symbols)
    colours = request.colours or COLOURS
    pegs = [peg for guess in written for peg in guess]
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
            f"{spanning(min(row), max(row))} holds {shown(values)}, which is no guess of "
            f"{spelling.pegs} pegs in the colours {shown(spelling.symbols)}"
        )
    return guess


def _told_apart(subject: str, guesses: Sequence[Code], spelling: Spelling) -> Finding:
    codes = all_codes(spelling.pegs, len(spelling.symbols))
    alike = defaultdict(list)
    for code in codes:
        alike[tuple(score(code, guess) for guess in guesses)].append(code)
    confused = {scores: group for scores, group in alike.items() if len(group) > 1}
    finding = Finding(subject, "codes", "Python", len(codes), sum(map(len, confused.values())))
    if not confused:
        remark = f"{len(guesses)} guesses tell all {len(codes):,} codes apart."
        return replace(finding, figures={"size": len(guesses)}, remarks=[remark])
    scores, group = next(iter(confused.items()))
    example = {
        "codes": [spelling.name(code) for code in group[:2]],
        "expected": "different scores",
        "got": " ".join(f"{blacks}-{whites}" for blacks, whites in scores) + " for both",
    }
    remark = f"Its guesses give only {len(alike):,} different lists of scores."
    return replace(finding, example=example, remarks=[remark])
