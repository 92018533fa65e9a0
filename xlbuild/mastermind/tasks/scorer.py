"""Where a scorer's cells are, how a pair is typed into them, and what they then show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlbuild.engine.reading.cells import Area, Trial, Value, flat
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.rules import COLOURS, Code, Score, score
from xlbuild.mastermind.tasks.notation import Notation, Shown, Signs, counts
from xlbuild.mastermind.tasks.spelling import Spelling

ONES_AND_ZEROS = Signs(frozenset("1"), frozenset("0"), frozenset("3"))  # on the classic board
MISSING = "(no formula)"


class Tried(NamedTuple):
    """One pair, with what the workbook gave. They sort from the simplest."""

    colours: int  # how many the pair uses
    code: Code
    guess: Code
    expected: Score
    got: Shown
    weight: int = 1  # how many pairs it stands for

    @property
    def is_wrong(self) -> bool:
        return self.got != self.expected


@dataclass(frozen=True)
class Scorer:
    """It shows counts in `blacks` and `whites`, a whole score in `keys`, or both."""

    subject: str
    code: Area
    guess: Area
    blacks: Area | None = None
    whites: Area | None = None
    keys: Area | None = None
    earlier: Sequence[Area] = ()  # guesses that must be made before this one counts
    colours: int = COLOURS
    repeats: bool = True  # in the code
    guess_repeats: bool = True
    needs_both: bool = False  # Otherwise a count that it lacks is taken as right.
    # Other people write things in their own ways.
    spellings: tuple[Spelling, Spelling] | None = None  # of the code and the guess
    count_notation: Notation = counts
    key_notation: Notation = ONES_AND_ZEROS

    @property
    def pegs(self) -> int:
        return self.spellings[0].pegs if self.spellings else self.code.size

    @property
    def outputs(self) -> list[Area]:
        return [area for area in (self.blacks, self.whites, self.keys) if area]

    @property
    def texts(self) -> list[str]:
        """Examples of the text that is typed, if any is."""
        return [text for spelling in self.spellings or () for text in spelling.texts]

    def circuit(self, model: Model) -> Circuit:
        return Circuit(model, [self.code, *self.earlier, self.guess], self.outputs, self.texts)

    def trial(self, code: Code, guess: Code) -> Trial:
        miss = self.written(1, _other_than(code, self.colours)) if self.earlier else ()
        earlier = (tuple(miss) * (area.size // self.guess.size) for area in self.earlier)
        return self.written(0, code), *earlier, self.written(1, guess)

    def written(self, side: int, pegs: Code) -> Sequence[Value]:
        """What the code's cells hold for these pegs, or with `side` 1 the guess's."""
        return self.spellings[side].write(pegs) if self.spellings else pegs

    def name(self, pegs: Code) -> Sequence[Value]:
        """In the workbook's own colours."""
        return self.spellings[0].in_numbers().name(pegs) if self.spellings else pegs

    def tried(self, code: Code, guess: Code, result: Trial, weight: int = 1) -> Tried:
        expected = score(code, guess)
        shown: Shown = expected
        if self.blacks or self.whites:
            blacks, whites = self.count_notation(flat(result[: len(result) - bool(self.keys)]))
            lacking = (MISSING, MISSING) if self.needs_both and not self.keys else expected
            shown = blacks if self.blacks else lacking[0], whites if self.whites else lacking[1]
        if self.keys and shown == expected:
            shown = self.key_notation(result[-1])
        return Tried(len({*code, *guess}), code, guess, expected, shown, weight)


def _other_than(code: Code, colours: int) -> Code:
    """A guess that does not win, and repeats a colour only if the code does."""
    turned = (*code[1:], code[0])
    return turned if turned != code else (code[0] % colours + 1, *code[1:])
