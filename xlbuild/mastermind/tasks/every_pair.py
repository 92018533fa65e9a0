"""Tries a scorer on every code against every guess, when the effort asks for that."""

from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache

import numpy as np
from tqdm import tqdm

from xlbuild.engine.choice import choose_runner
from xlbuild.engine.fast.engine import tabulate
from xlbuild.engine.fast.memo import Keys
from xlbuild.engine.reading.circuit import Engine
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.rules import Code, all_codes, count_codes, score
from xlbuild.mastermind.tasks.scoring import (
    Fault,
    Scorer,
    check_pairs,
    faults_among,
    pairs_finding,
)
from xlbuild.verdicts.report import Effort, Finding

MAX_PAIRS = 20_000_000
PAIRS_AT_ONCE = 50_000


def try_pairs(model: Model, scorer: Scorer, effort: Effort) -> Finding:
    if effort.exhaustive:
        return check_all_pairs(model, scorer, effort.progress)
    return check_pairs(model, scorer)


def check_all_pairs(model: Model, scorer: Scorer, progress: bool = False) -> Finding:
    pegs, colours = scorer.pegs, scorer.colours
    pairs = count_codes(pegs, colours, scorer.repeats) * colours**pegs
    if pairs > MAX_PAIRS:
        raise InputError(
            f"{pegs} pegs of {colours} colours make more than {MAX_PAIRS:,} pairs; "
            "leave out --exhaustive"
        )
    codes, guesses = all_codes(pegs, colours, scorer.repeats), all_codes(pegs, colours)
    runner, step = choose_runner(scorer.circuit(model)), max(1, PAIRS_AT_ONCE // len(guesses))
    faults: dict[Fault, int] = {}
    hidden = None if progress else True
    with (
        closing(runner.start()) as engine,
        tqdm(
            None, scorer.subject, pairs, False, unit=" pairs", unit_scale=True, disable=hidden
        ) as bar,
    ):
        for some in (codes[start : start + step] for start in range(0, len(codes), step)):
            faults |= _faults(engine, scorer, some, guesses)
            bar.update(len(some) * len(guesses))
    return pairs_finding(scorer, runner, pairs, sum(faults.values()), min(faults, default=None))


def _faults(
    engine: Engine, scorer: Scorer, codes: Sequence[Code], guesses: Sequence[Code]
) -> dict[Fault, int]:
    """The simplest fault of each kind, with the number of pairs of that kind.

    Pairs are of one kind if the workbook shows the same for them, and so do the rules.
    """
    shown = tabulate(
        engine,
        [scorer.trial(code, code)[:-1] for code in codes],
        [scorer.trial(guess, guess)[-1:] for guess in guesses],
    )
    true = np.array([_true_scores(code, scorer.colours) for code in codes])
    kinds = (shown.astype(np.int64) * (int(true.max()) + 1) + true).ravel()
    colours_used = np.bitwise_count(_colour_bits(codes)[:, None] | _colour_bits(guesses))
    simplest_first = np.argsort(colours_used.ravel(), kind="stable")
    _, firsts, sizes = np.unique(kinds[simplest_first], return_index=True, return_counts=True)
    places = (divmod(place, len(guesses)) for place in simplest_first[firsts].tolist())
    pairs = [(codes[row], guesses[column]) for row, column in places]
    size_of = dict(zip(pairs, sizes.tolist(), strict=True))
    return {f: size_of[f.code, f.guess] for f in faults_among(engine, scorer, pairs)}


@lru_cache(maxsize=2000)  # A workbook may have several scorers.
def _true_scores(code: Code, colours: int) -> Keys:
    """Against every guess, each as one number."""
    scores = (score(code, guess) for guess in all_codes(len(code), colours))
    return np.array([blacks * (len(code) + 1) + whites for blacks, whites in scores], np.int8)


def _colour_bits(codes: Sequence[Code]) -> Keys:
    bits: Keys = np.bitwise_or.reduce(1 << np.array(codes), axis=1)
    return bits
