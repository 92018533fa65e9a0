"""Judges part 1 of the hand-out: a scorer that is written on one row and filled down many.

Its first row is judged like any other scorer. Then all its rows are given new pairs at once, which
finds a row that was typed over, a `$` too many or too few, and helper cells that stop short. That
second trial is also the only one that suits a single formula which spills over all the rows.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice, product
from random import Random

from xlbuild.engine.choice import choose_runner
from xlbuild.engine.reading.cells import Area, Trial, flat
from xlbuild.engine.reading.circuit import Circuit, calculate_once
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.board import LATER_ROW
from xlbuild.mastermind.entries.notation import count_in
from xlbuild.mastermind.entries.scorer import judge_scorer
from xlbuild.mastermind.rules import COLOURS, PEGS, all_codes, score
from xlbuild.mastermind.search.telling_pairs import telling_pairs
from xlbuild.mastermind.tasks.scoring import Pair, sample_pairs
from xlbuild.mastermind.workbooks.challenge import SCORE_TABLES
from xlbuild.verdicts.ranges import as_range
from xlbuild.verdicts.report import Finding
from xlbuild.verdicts.tasks import Request

PAIRS_PER_ROW = 8  # once the first row has passed the full trial
COUNT_NAMES = {"blacks": "MyBlacks", "whites": "MyWhites"}


@dataclass(frozen=True)
class Table:
    codes: Area
    guesses: Area
    counts: Mapping[str, Area]  # "blacks", "whites" or both
    rows: Sequence[int]  # those that are filled in, from 0

    def row(self, index: int) -> dict[str, Area]:
        areas = {"code": self.codes, "guess": self.guesses, **self.counts}
        return {flag: area.rows(index, index + 1) for flag, area in areas.items()}

    def circuit(self, model: Model, rows: Sequence[int]) -> Circuit:
        outputs = [area.rows(row, row + 1) for row in rows for area in self.counts.values()]
        return Circuit(model, [self.codes, self.guesses], outputs)

    def trial(self, pairs: Sequence[Pair]) -> Trial:
        """One pair for each filled row. The other rows repeat the first pair."""
        given = dict(zip(self.rows, pairs, strict=True))
        every = [given.get(row, pairs[0]) for row in range(self.codes.height)]
        return [flat(codes) for codes in zip(*every, strict=True)]


def judge_filled_down(model: Model, request: Request, subject: str) -> Finding:
    table = _find_table(model)
    first = table.row(table.rows[0])
    finding = _judge(model, table, request, subject)
    finding = replace(finding, cells={flag: as_range(model, area) for flag, area in first.items()})
    if finding.wrong or finding.reason:
        return finding
    if any(area.sheet == SCORE_TABLES for area in table.circuit(model, table.rows).members):
        return finding.withheld(f"it looks its scores up on the hand-out's sheet {SCORE_TABLES}")
    if missing := COUNT_NAMES.keys() - table.counts.keys():
        [done], [left] = table.counts, missing
        return finding.withheld(f"its {done} are {finding.counts}, but it has no {left} yet")
    if len(table.rows) < table.codes.height:
        remark = f"It is filled in on {len(table.rows)} of the {table.codes.height} rows."
        return replace(finding, remarks=[*finding.remarks, remark])
    return finding


def _find_table(model: Model) -> Table:
    codes, guesses = model.named("TestCodes"), model.named("TestGuesses")
    counts = {flag: model.named(name) for flag, name in COUNT_NAMES.items()}
    shapes = [(area.height, area.width) for area in (codes, guesses, *counts.values())]
    if shapes != [(codes.height, width) for width in (PEGS, PEGS, 1, 1)]:
        raise InputError(
            "its table of pairs has changed shape; copy the formulas to a new hand-out"
        )
    filled = {
        flag: rows
        for flag, area in counts.items()
        if (rows := {cell.row - area.top for cell in model.filled(area)})
    }
    if not (rows := set.intersection(*filled.values())):
        raise InputError("none of its rows has both blacks and whites")
    return Table(codes, guesses, {flag: counts[flag] for flag in filled}, sorted(rows))


def _judge(model: Model, table: Table, request: Request, subject: str) -> Finding:
    first = table.row(table.rows[0])
    pairs = sample_pairs(PEGS, COLOURS)
    Random(0).shuffle(pairs)
    read = table.circuit(model, table.rows[:1]).inputs_read
    if len({cell.row for cell in read}) > 1:  # Each trial of that row would calculate them all.
        if request.effort.exhaustive:
            pairs = list(product(all_codes(), all_codes()))
        return _try_all_rows(model, table, pairs, subject)

    finding = judge_scorer(model, first, request, subject)
    if finding.wrong and not read:
        remark = "Its first row does not read the pegs, so it is the same for every pair."
        return replace(finding, remarks=[remark])
    if finding.wrong or finding.reason or len(table.rows) == 1:
        return finding
    others = _try_all_rows(model, table, pairs[: PAIRS_PER_ROW * len(table.rows)], subject)
    if not others.wrong:
        return finding
    return replace(others, remarks=[LATER_ROW])


def _try_all_rows(model: Model, table: Table, pairs: Sequence[Pair], subject: str) -> Finding:
    """The listed pairs come first, so that a miss on the sheet is the one that is reported."""
    listed = telling_pairs()
    batches = [[listed[row % len(listed)] for row in table.rows], *_batches(pairs, len(table.rows))]
    trials = list(map(table.trial, batches))
    runner = choose_runner(table.circuit(model, table.rows))
    results = calculate_once(runner.start(), trials)
    faults = [list(_faults(table, *tried)) for tried in zip(batches, results, strict=True)]
    shown = next((at for at, some in enumerate(faults) if some), 0)
    return Finding(
        subject,
        "pairs",
        runner.name,
        tried=sum(map(len, batches)),
        wrong=sum(map(len, faults)),
        example=next(iter(faults[shown]), None),
        warnings=runner.warnings,
        witness=runner.confirm(trials[shown], results[shown]),
    )


def _batches(pairs: Sequence[Pair], size: int) -> Iterator[list[Pair]]:
    """All the pairs, so many at a time. The last batch is filled up from the start."""
    endless = cycle(pairs)
    return (list(islice(endless, size)) for _ in range(0, len(pairs), size))


def _faults(table: Table, pairs: Sequence[Pair], result: Trial) -> Iterator[dict[str, object]]:
    values = iter(flat(result))
    for row, (code, guess) in zip(table.rows, pairs, strict=True):
        expected = score(code, guess)._asdict()
        got = expected | {flag: count_in(next(values)) for flag in table.counts}
        if got != expected:
            place = {"sheet row": table.codes.top + row}
            yield place | {"code": code, "guess": guess, "expected": expected, "got": got}
