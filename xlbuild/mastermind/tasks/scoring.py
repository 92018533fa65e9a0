"""Compares formulas that score a Mastermind guess with `rules.score`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from xlbuild.engine.reading.cells import Trial, is_error
from xlbuild.engine.reading.circuit import Engine
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.tasks.causes import causes_of, right_counts
from xlbuild.mastermind.tasks.every_pair import MAX_PAIRS, count_pairs, pairs_of_each_kind
from xlbuild.mastermind.tasks.notation import is_illegible
from xlbuild.mastermind.tasks.pairs import Pair, sample_pairs
from xlbuild.mastermind.tasks.scorer import MISSING, Scorer, Tried
from xlbuild.verdicts.findings import Effort, Finding, Outcome, Retest
from xlbuild.verdicts.judging import (
    Experiment,
    Further,
    formulas_in,
    judge,
    spread,
)
from xlbuild.verdicts.wording import shown

RETESTS = 40  # pairs of each sort, wrong and right, on which an edit is tried first
Log = list[Tried]  # every pair that was tried on one answer, on whichever row


def try_pairs(model: Model, scorer: Scorer, effort: Effort, log: Log | None = None) -> Finding:
    """The sample, and then every pair if that is quick or the effort asks for it."""
    sample = sample_pairs(scorer.pegs, scorer.colours, scorer.repeats, scorer.guess_repeats)
    log = [] if log is None else log
    total = count_pairs(scorer)
    if effort.exhaustive and total > MAX_PAIRS:
        raise InputError(
            f"{scorer.pegs} pegs of {scorer.colours} colours make more than {MAX_PAIRS:,} pairs; "
            "leave out --exhaustive"
        )

    def every_pair(engine: Engine) -> list[Outcome]:
        weights = pairs_of_each_kind(engine, scorer, effort.progress and effort.exhaustive)
        results = engine.calculate([scorer.trial(*pair) for pair in weights])
        return _rule(model, scorer, list(weights), log, results, list(weights.values()))

    further = Further(total, every_pair, effort.exhaustive)
    experiment = experiment_on(model, scorer, sample, log)
    [finding] = judge(replace(experiment, further=further if total > len(sample) else None))
    return finding


def experiment_on(model: Model, scorer: Scorer, pairs: Sequence[Pair], log: Log) -> Experiment:
    trials = [scorer.trial(*pair) for pair in pairs]
    return Experiment(scorer.circuit(model), trials, partial(_rule, model, scorer, pairs, log))


def _rule(
    model: Model,
    scorer: Scorer,
    pairs: Sequence[Pair],
    log: Log,
    results: Sequence[Trial],
    weights: Sequence[int] = (),
) -> list[Outcome]:
    rows = zip(pairs, results, weights or [1] * len(pairs), strict=True)
    tried = {scorer.tried(*pair, result, weight): result for pair, result, weight in rows}
    log += tried
    faults = sorted((one for one in tried if one.is_wrong), key=lambda one: one[:3])
    outcome = Outcome(
        subject=scorer.subject,
        unit="pairs",
        tried=sum(weights) or len(pairs),
        wrong=sum(one.weight for one in faults),
    )
    if not faults:
        chosen = spread(list(tried), RETESTS)
        return [replace(outcome, evidence=[(scorer.trial(*o[1:3]), tried[o]) for o in chosen])]
    fault = legible_fault(scorer, faults)
    retested = [fault, *spread(faults, RETESTS), *spread(list(tried), RETESTS)]

    def passes(results: Sequence[Trial]) -> bool:
        again = zip(retested, results, strict=False)
        return not any(scorer.tried(*one[1:3], result).is_wrong for one, result in again)

    retest = Retest(scorer.circuit(model), [scorer.trial(*one[1:3]) for one in retested], passes)
    outcome = explained(outcome, model, scorer, fault, tried[fault], log)
    return [replace(outcome, evidence=[(retest.trials[0], tried[fault])], retest=retest)]


def legible_fault(scorer: Scorer, faults: Sequence[Tried]) -> Tried:
    """The first fault that is no matter of notation. Raises InputError if there is none."""
    for fault in faults:
        if not any(is_illegible(value) and value != MISSING for value in fault.got):
            return fault
    fault = faults[0]
    at = next(at for at, value in enumerate(fault.got) if is_illegible(value))
    area = scorer.keys or (scorer.blacks, scorer.whites)[at]
    raise InputError(
        f"cannot read {area}: it shows {fault.got[at]} for the code "
        f"{shown(scorer.name(fault.code))} "
        f"and the guess {shown(scorer.name(fault.guess))}; give cells with the counts"
    )


def explained(
    outcome: Outcome, model: Model, scorer: Scorer, fault: Tried, result: Trial, log: Log
) -> Outcome:
    """With its example in the workbook's own colours, its causes and its credit."""
    example: dict[str, object] = {
        "code": scorer.name(fault.code),
        "guess": scorer.name(fault.guess),
        "expected": fault.expected._asdict(),
        "got": dict(zip(fault.expected._fields, fault.got, strict=True)),
    }
    if scorer.keys and not any(map(is_error, fault.got)):
        example["shown"] = result[-1]
    counts = zip((scorer.blacks, scorer.whites), fault.got, fault.expected, strict=True)
    at_fault = [area for area, got, expected in counts if area and got != expected]
    return replace(
        outcome,
        example=example,
        formulas=formulas_in(model, [*at_fault, *filter(None, [scorer.keys])]),
        causes=list(causes_of(model, scorer, log)),
        part_credit=0.5 if right_counts(log) else 0,
    )
