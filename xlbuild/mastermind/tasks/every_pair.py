"""Tries a scorer on every code against every guess."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from xlbuild.engine.fast.engine import tabulate
from xlbuild.engine.reading.circuit import Engine
from xlbuild.mastermind.rules import Code, all_codes, count_codes
from xlbuild.mastermind.tasks.pairs import Pair, is_unrepeated
from xlbuild.mastermind.tasks.scorer import Scorer

MAX_PAIRS = 20_000_000
PAIRS_AT_ONCE = 50_000
Numbers = NDArray[np.signedinteger[Any]]


def count_pairs(scorer: Scorer) -> int:
    sides = scorer.repeats, scorer.guess_repeats
    codes, guesses = (count_codes(scorer.pegs, scorer.colours, repeats) for repeats in sides)
    return codes * guesses


def pairs_of_each_kind(engine: Engine, scorer: Scorer, progress: bool) -> dict[Pair, int]:
    """The lowest pair of each kind, with the number of pairs of that kind.

    Pairs are of one kind if the workbook shows the same for them, and they agree in their true
    score, their colours and whether they repeat one. So one pair can stand for all of its kind.
    """
    codes = all_codes(scorer.pegs, scorer.colours, scorer.repeats)
    guesses = all_codes(scorer.pegs, scorer.colours, scorer.guess_repeats)
    lasts = [scorer.trial(guess, guess)[-1:] for guess in guesses]
    step, columns = max(1, PAIRS_AT_ONCE // len(guesses)), _Side(guesses, scorer.colours)
    firsts: dict[tuple[str, int], Pair] = {}
    sizes: Counter[tuple[str, int]] = Counter()
    batches = [codes[start : start + step] for start in range(0, len(codes), step)]
    for some in tqdm(batches, scorer.subject, leave=False, disable=None if progress else True):
        results, shown = tabulate(engine, [scorer.trial(code, code)[:-1] for code in some], lasts)
        traits, texts = (
            _Side(some, scorer.colours).traits_against(columns),
            list(map(repr, results)),
        )
        kinds = (traits * len(results) + shown).ravel()
        found = np.unique(kinds, return_index=True, return_counts=True)
        for kind, place, size in zip(*(array.tolist() for array in found), strict=True):
            key = texts[kind % len(results)], kind // len(results)
            firsts.setdefault(key, (some[place // len(guesses)], guesses[place % len(guesses)]))
            sizes[key] += size
    return {pair: sizes[key] for key, pair in firsts.items()}


class _Side:
    """Some codes or guesses, as arrays."""

    def __init__(self, codes: Sequence[Code], colours: int) -> None:
        self.pegs = np.array(codes, np.int8)
        self.uses = np.stack([(self.pegs == c).sum(1, np.int8) for c in range(1, colours + 1)], 1)
        self.colours = np.bitwise_or.reduce(1 << np.array(codes), axis=1)
        self.repeats = np.array([not is_unrepeated(code) for code in codes])

    def traits_against(self, other: "_Side") -> Numbers:
        """For each pair, one number for its score, its colours and whether it repeats one."""
        blacks = sum(map(np.equal.outer, self.pegs.T, other.pegs.T))
        shared = sum(map(np.minimum.outer, self.uses.T, other.uses.T))
        colours = np.bitwise_or.outer(self.colours, other.colours)
        repeats = np.logical_or.outer(self.repeats, other.repeats)
        traits: Numbers = ((colours * 2 + repeats) * 16 + blacks) * 16 + shared
        return traits
