"""Guesses that differ only by a symmetry are equally good, so one can stand for them all.

A symmetry reorders the pegs and renames the colours of every code alike, which changes no
score. If it also maps the codes that fit onto themselves, it turns any strategy for them into
another with the same total.
"""

from collections.abc import Sequence
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from xlbuild.mastermind.search.space import Fits, Ints, Space

Symmetries = NDArray[np.int16]  # a row for each, giving the code that each code turns into
FIRST_TRIED = 4  # codes, which rule out most of the symmetries that do not hold


def symmetries(space: Space) -> Symmetries:
    """The symmetries that are worth testing in the search for the optimal strategy.

    Up to two swaps of pegs with up to one of colours: 10 pegs have millions of orders, and
    leaving a symmetry out costs only time.
    """
    return _combined(space, swaps(space.pegs, most=2), swaps(space.colours, most=1))


def all_symmetries(space: Space) -> Symmetries:
    """Every order of the pegs with every renaming of the colours: 17,280 on 4 × 6."""
    orders, renamings = (list(permutations(range(n))) for n in (space.pegs, space.colours))
    return _combined(space, orders, renamings)


def _combined(
    space: Space, orders: Sequence[Sequence[int]], renamings: Sequence[Sequence[int]]
) -> Symmetries:
    codes = np.array(space.codes, np.int16) - 1
    place_values = space.colours ** np.arange(space.pegs, dtype=np.int16)[::-1]
    reordered = place_values @ codes.T[np.array(orders)]
    renamed = np.array(renamings, np.int16)[:, codes] @ place_values
    both: Symmetries = renamed.take(reordered, axis=1)
    return both.reshape(-1, len(codes))


def swaps(count: int, most: int) -> list[list[int]]:
    """The orders of range(count) that swap at most so many separate pairs.

    >>> swaps(3, most=1)
    [[0, 1, 2], [1, 0, 2], [2, 1, 0], [0, 2, 1]]
    """
    orders = []
    for number in range(most + 1):
        for pairs in combinations(combinations(range(count), 2), number):
            partner = dict(pairs) | {b: a for a, b in pairs}
            if len(partner) == 2 * number:
                orders.append([partner.get(item, item) for item in range(count)])
    return orders


def representatives(symmetries: Symmetries, fits: Fits) -> Ints:
    """The lowest guess of each family that is symmetric for these codes."""
    guesses = np.arange(symmetries.shape[1])
    is_fit = np.zeros(len(guesses), bool)
    is_fit[list(fits)] = True
    holding = symmetries
    for some in fits[:FIRST_TRIED], fits:
        holding = holding[is_fit.take(holding.take(some, axis=1)).all(axis=1)]
    # Each guess learns of ever lower relatives until the lowest has reached the whole family.
    lowest = holding.min(axis=0)
    while ((lower := lowest.take(holding).min(axis=0)) < lowest).any():
        lowest = lower.take(lower)
    return np.flatnonzero(lowest == guesses)
