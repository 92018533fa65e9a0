"""Judges a fixed set: guesses, chosen before any score is known, that tell all the codes apart."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from xlbuild.engine.reading.cells import Cell, Trial, Value, flat
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.rules import Code, all_codes, score
from xlbuild.mastermind.tasks.spelling import Spelling
from xlbuild.verdicts.findings import Finding, Outcome
from xlbuild.verdicts.judging import Experiment, judge

Reader = Callable[[dict[Cell, Value]], tuple[Sequence[Code], Spelling]]


def try_set(model: Model, cells: Sequence[Cell], read: Reader, repeats: bool = True) -> Finding:
    """`read` finds the guesses in what the cells show, typed or calculated."""

    def rule(results: Sequence[Trial]) -> list[Outcome]:
        guesses, spelling = read(dict(zip(cells, flat(results[0]), strict=True)))
        return [_told_apart(guesses, spelling, repeats, [([], results[0])])]

    [finding] = judge(Experiment(Circuit(model, [], [cell.area for cell in cells]), [[]], rule))
    return finding


def _told_apart(
    guesses: Sequence[Code], spelling: Spelling, repeats: bool, shown: Sequence[tuple[Trial, Trial]]
) -> Outcome:
    codes = all_codes(spelling.pegs, len(spelling.symbols), repeats)
    alike = defaultdict(list)
    for code in codes:
        alike[tuple(score(code, guess) for guess in guesses)].append(code)
    confused = {scores: group for scores, group in alike.items() if len(group) > 1}
    example: dict[str, object] | None = None
    remark = f"{len(guesses)} guesses tell all {len(codes):,} codes apart."
    if confused:
        scores, group = next(iter(confused.items()))
        example = {
            "codes": [spelling.name(code) for code in group[:2]],
            "expected": "different scores",
            "got": " ".join(f"{blacks}-{whites}" for blacks, whites in scores) + " for both",
        }
        remark = f"Its guesses give only {len(alike):,} different lists of scores."
    return Outcome(
        unit="codes",
        tried=len(codes),
        wrong=sum(map(len, confused.values())),
        example=example,
        figures={} if confused else {"size": len(guesses)},
        remarks=[remark],
        evidence=shown,
    )
