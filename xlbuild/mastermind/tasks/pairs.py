"""The pairs of a code and a guess on which a scorer is tried."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from xlbuild.mastermind.rules import PEGS, Code, Score, all_codes, count_codes, patterns, score

Pair = tuple[Code, Code]
FEW_PAIRS = 8000  # A board with no more than these has them all tried.
MOST_CODES = 1296  # on a larger board, a seeded choice of so many
MOST_PLACINGS = 255  # for each colour, likewise
RANDOM_PAIRS = 3000  # where there are too many patterns
PROBES_PER_SCORE = 6


@cache
def sample_pairs(
    pegs: int, colours: int, repeats: bool = True, guess_repeats: bool = True
) -> list[Pair]:
    """A sample that is designed to reveal any one slip in a formula.

    The patterns find a slip in the method. Each colour in each set of the places finds one that
    is tied to a colour, and each code on both sides finds one in a table of codes.
    """
    chance = random.Random(1)
    if count_codes(pegs, colours, repeats) * count_codes(pegs, colours, guess_repeats) <= FEW_PAIRS:
        sides = all_codes(pegs, colours, repeats), all_codes(pegs, colours, guess_repeats)
        return list(product(*sides))
    pairs = {*(patterns(pegs, colours) if pegs <= PEGS else ()), *_placings(pegs, colours, chance)}
    codes = _some_codes(pegs, colours, repeats, MOST_CODES, chance)
    for code in codes:  # Two codes that share pegs, each as the code and as the guess.
        other = near(code, colours, chance, guess_repeats and repeats)
        pairs.add((code, other))
    covered = {guess for _, guess in pairs}
    guesses = _some_codes(pegs, colours, guess_repeats, MOST_CODES, chance)
    pairs |= {(near(g, colours, chance, repeats), g) for g in guesses if g not in covered}
    if pegs > PEGS or not repeats:
        more = chance.choices(codes, k=RANDOM_PAIRS)
        pairs |= {(code, near(code, colours, chance, guess_repeats)) for code in more}
    return sorted(
        (code, guess)
        for code, guess in pairs
        if (repeats or is_unrepeated(code)) and (guess_repeats or is_unrepeated(guess))
    )


def is_unrepeated(code: Code) -> bool:
    return len(set(code)) == len(code)


def _placings(pegs: int, colours: int, chance: random.Random) -> Iterator[Pair]:
    """Each colour in each set of the places of a code and a guess, with others in the rest."""
    sets = list(product((False, True), repeat=2 * pegs))[1:]
    # However many there are to choose from, each count in the code meets each in the guess.
    counts = [
        (*(at < one for at in range(pegs)), *(at >= pegs - other for at in range(pegs)))
        for one, other in product(range(pegs + 1), repeat=2)
    ]
    for colour in range(1, colours + 1):
        others = [other for other in range(1, colours + 1) if other != colour]
        chosen = sets if len(sets) <= MOST_PLACINGS else chance.sample(sets, MOST_PLACINGS) + counts
        for places in chosen:
            row = tuple(colour if is_there else chance.choice(others) for is_there in places)
            yield row[:pegs], row[pegs:]


def _some_codes(
    pegs: int, colours: int, repeats: bool, most: int, chance: random.Random
) -> list[Code]:
    if count_codes(pegs, colours, repeats) <= most:
        return all_codes(pegs, colours, repeats)
    return [random_code(pegs, colours, repeats, chance) for _ in range(most)]


def random_code(pegs: int, colours: int, repeats: bool, chance: random.Random) -> Code:
    palette = range(1, colours + 1)
    return tuple(chance.choices(palette, k=pegs) if repeats else chance.sample(palette, pegs))


def near(code: Sequence[int], colours: int, chance: random.Random, repeats: bool = True) -> Code:
    """A guess that takes its pegs from the code often enough to earn every kind of score."""
    guess: list[int] = []
    while len(guess) < len(code):
        own = code[len(guess)]
        peg = chance.choice([own, chance.choice(code), *chance.choices(range(1, colours + 1), k=2)])
        guess += [peg] if repeats or peg not in guess else []
    return tuple(guess)


@cache
def probe_pairs(pegs: int, colours: int, repeats: bool = True) -> list[Pair]:
    """A few pairs for each score, enough to see how a workbook writes things."""
    chance = random.Random(2)
    by_score: dict[Score, list[Pair]] = {}
    for _ in range(300):
        code = random_code(pegs, colours, repeats, chance)
        for guess in near(code, colours, chance, repeats), tuple(chance.sample(code, pegs)), code:
            by_score.setdefault(score(code, guess), []).append((code, guess))
    return [pair for _, some in sorted(by_score.items()) for pair in some[:PROBES_PER_SCORE]]
