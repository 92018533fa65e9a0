"""Compares formulas that score a Mastermind guess with `rules.score`."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from xlbuild.engine.choice import Runner, choose_runner
from xlbuild.engine.reading.cells import Area, Trial, Value, Values, flat
from xlbuild.engine.reading.circuit import Circuit, Engine
from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.rules import COLOURS, PEGS, Code, patterns, score
from xlbuild.mastermind.tasks.spelling import Spelling, as_count
from xlbuild.verdicts.report import Finding

RANDOM_PAIRS = 3000

Pair = tuple[Code, Code]


@dataclass(frozen=True)
class Scorer:
    """Where a scorer's cells are. It shows counts in `blacks` and `whites`, or pegs in `keys`."""

    subject: str
    code: Area
    guess: Area
    blacks: Area | None = None
    whites: Area | None = None
    keys: Area | None = None  # 1 for each black and 0 for each white, unless `notation` says
    rows_above: Area | None = None  # guesses that must be made before this one counts
    colours: int = COLOURS
    repeats: bool = True
    # Other people write things in their own ways.
    spellings: tuple[Spelling, Spelling] | None = None  # of the code and the guess
    notation: Callable[[Values], tuple[Value, Value]] | None = None  # reads all the outputs

    @property
    def pegs(self) -> int:
        return self.spellings[0].pegs if self.spellings else self.code.size

    @property
    def outputs(self) -> list[Area]:
        return [area for area in (self.blacks, self.whites, self.keys) if area]

    def circuit(self, model: Model) -> Circuit:
        inputs = [area for area in (self.code, self.rows_above, self.guess) if area]
        texts = [text for spelling in self.spellings or () for text in spelling.texts]
        return Circuit(model, inputs, self.outputs, symbols=texts)

    def trial(self, code: Code, guess: Code) -> Trial:
        if self.rows_above is None:
            return self._typed(code, guess)
        miss = (code[0] % self.colours + 1, *code[1:])
        (secret, own), (_, above) = self._typed(code, guess), self._typed(code, miss)
        return secret, tuple(above) * self.rows_above.height, own

    def _typed(self, code: Code, guess: Code) -> tuple[Values, Values]:
        if self.spellings:
            return self.spellings[0].write(code), self.spellings[1].write(guess)
        return code, guess

    def shown(self, result: Trial, expected: tuple[int, int]) -> tuple[Value, Value]:
        """The blacks and whites on show. A count that the scorer lacks is taken as right."""
        if self.notation:
            blacks, whites = self.notation(flat(result))
        elif self.keys:
            blacks, whites = result[0].count(1), result[0].count(0)
        else:
            blacks, whites = result[0][0], result[-1][0]
        return (
            blacks if self.blacks or self.keys else expected[0],
            whites if self.whites or self.keys else expected[1],
        )


class Fault(NamedTuple):
    """Faults sort from the simplest: the fewest colours, then the lowest."""

    colours: int
    code: Code
    guess: Code
    got: tuple[Value, Value]


def sample_pairs(pegs: int, colours: int, repeats: bool = True) -> list[Pair]:
    """The patterns, where there are few enough, and seeded random pairs."""
    chance, palette = random.Random(1), range(1, colours + 1)
    pairs = set(patterns(pegs, colours) if pegs <= PEGS else ())
    for _ in range(RANDOM_PAIRS):
        code = chance.choices(palette, k=pegs) if repeats else chance.sample(palette, pegs)
        pairs.add((tuple(code), near(code, colours, chance)))
    return sorted(pair for pair in pairs if repeats or len(set(pair[0])) == pegs)


def near(code: Sequence[int], colours: int, chance: random.Random) -> Code:
    """A guess that takes its pegs from the code often enough to earn every kind of score."""
    return tuple(
        chance.choice([peg, chance.choice(code), *chance.choices(range(1, colours + 1), k=2)])
        for peg in code
    )


def check_pairs(
    model: Model,
    scorer: Scorer,
    pairs: Sequence[Pair] | None = None,
    choose: Callable[[Circuit], Runner] = choose_runner,
) -> Finding:
    runner = choose(scorer.circuit(model))
    pairs = pairs or sample_pairs(scorer.pegs, scorer.colours, scorer.repeats)
    with closing(runner.start()) as engine:
        faults = list(faults_among(engine, scorer, pairs))
    return pairs_finding(scorer, runner, len(pairs), len(faults), min(faults, default=None))


def faults_among(engine: Engine, scorer: Scorer, pairs: Sequence[Pair]) -> Iterator[Fault]:
    results = engine.calculate([scorer.trial(*pair) for pair in pairs])
    for (code, guess), result in zip(pairs, results, strict=True):
        expected = score(code, guess)
        got = scorer.shown(result, expected)
        if got != expected and tuple(map(as_count, got)) != expected:
            yield Fault(len({*code, *guess}), code, guess, got)


def pairs_finding(
    scorer: Scorer, runner: Runner, tried: int, wrong: int, fault: Fault | None
) -> Finding:
    example = fault and {
        "code": fault.code,
        "guess": fault.guess,
        "expected": score(fault.code, fault.guess)._asdict(),
        "got": dict(zip(("blacks", "whites"), fault.got, strict=True)),
    }
    return Finding(
        scorer.subject, "pairs", runner.name, tried, wrong, example, warnings=runner.warnings
    )
