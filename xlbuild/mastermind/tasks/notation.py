"""How a workbook shows a score: two counts, BBW, 2-1, ●●○, key cells, and so on.

A notation turns the cells into blacks and whites. What it cannot read, it hands back as text.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from xlbuild.engine.reading.cells import Value, Values, is_error
from xlbuild.mastermind.rules import Score
from xlbuild.mastermind.tasks.spelling import SIGN, as_count
from xlbuild.mastermind.tasks.vocabulary import COUNTS
from xlbuild.verdicts.labels import plain, role_of

Shown = tuple[Value, Value]
Notation = Callable[[Values], Shown]
Samples = Sequence[tuple[Score, Values]]  # true scores, each with what the cells showed

BLACKS = frozenset({"B", "b", "Black", "black", "BLACK", "●", "⚫", "■", "⬛", "⬤"})
WHITES = frozenset({"W", "w", "White", "white", "WHITE", "○", "⚪", "□", "⬜", "◯"})
NO_PEG = frozenset("-–—._·")
MAX_SIGNS = 5
MOST, NEARLY_ALL = 0.6, 0.9  # of the samples. A wrong notation fits far fewer.


def count_in(value: Value) -> Value:
    """2 from 2, "2", "2 black" or "●●", and 0 from a blank or a dash."""
    if type(value) is int:
        return value
    if (count := as_count(value)) is not None:
        return count
    if not isinstance(value, str) or is_error(value):
        return value
    if len(numbers := re.findall(r"-?\d{1,15}", value, re.ASCII)) == 1:
        return int(numbers[0])
    signs = [sign for sign in SIGN.findall(value) if sign not in NO_PEG]
    return len(signs) if len(set(signs)) <= 1 else value


def counts(values: Values) -> Shown:
    return count_in(values[0]), count_in(values[-1])


@dataclass(frozen=True)
class Numbers:
    """2-1, or "2 black, 1 white", or W1 B2. Words beside the numbers outrank their order."""

    whites_first: bool = False

    def __call__(self, values: Values) -> Shown:
        text = _joined(values)
        # A minus sign stands at the start, or after a separator: 2--1 is 2 and -1.
        parts = re.split(r"((?:(?<![\d ])-|(?<=[^\d ] )-)?\d{1,15})", text, flags=re.ASCII)
        numbers, words = list(map(int, parts[1::2])), parts[::2]
        if any(map(is_error, values)):
            return text, text
        for beside in (words[1:], words[:-1]):
            roles = [role_of(plain(word).strip(" ,;:/|-=x×"), COUNTS) for word in beside]
            if numbers and set(roles) <= {"blacks", "whites"} and len(set(roles)) == len(roles):
                named = dict(zip(roles, numbers, strict=True))
                return named.get("blacks", 0), named.get("whites", 0)
        if len(numbers) == 2:
            return (numbers[1], numbers[0]) if self.whites_first else (numbers[0], numbers[1])
        return (0, 0) if NO_PEG.issuperset(text) else (text, text)


@dataclass(frozen=True)
class Packed:
    """Both counts in one number, such as 21 or 2.1."""

    base: int  # what a black is worth, in whites
    scale: int = 1  # makes the number whole

    def __call__(self, values: Values) -> Shown:
        value = count_in(values[0]) if isinstance(values[0], str) else values[0]
        number = None if isinstance(value, str) else as_count(value * self.scale)
        return (str(value), str(value)) if number is None else divmod(number, self.base)


@dataclass(frozen=True)
class Signs:
    """A sign for each key peg, in one cell or several."""

    blacks: frozenset[str] = BLACKS
    whites: frozenset[str] = WHITES
    neither: frozenset[str] = NO_PEG

    def __call__(self, values: Values) -> Shown:
        signs = _signs(values)
        if not self.neither.union(self.blacks, self.whites).issuperset(signs):
            return _joined(values), _joined(values)
        return sum(s in self.blacks for s in signs), sum(s in self.whites for s in signs)


@dataclass(frozen=True)
class Letters:
    """A letter after each count, where a 1 may be left out: H2B is one hit and two blows."""

    black: str
    white: str

    def __call__(self, values: Values) -> Shown:
        text = _joined(values)
        parts = re.fullmatch(rf"(?:(\d?){self.black})?\W*(?:(\d?){self.white})?", text.upper())
        if parts is None:
            return text, text
        blacks, whites = (0 if count is None else int(count or 1) for count in parts.groups())
        return blacks, whites


LETTERS = Letters("B", "W"), Letters("H", "B"), Letters("A", "B"), Letters("B", "C")


def taken_for(notation: Notation) -> str:
    """Which signs were taken for what, if they are not the usual ones."""
    match notation:
        case WithWords():
            return taken_for(notation.notation)
        case Signs() if notation.blacks != BLACKS:
            black, white = (min(signs) or "nothing" for signs in (notation.blacks, notation.whites))
        case Letters() if notation != LETTERS[0]:
            black, white = notation.black, notation.white
        case Packed():
            black, white = f"{notation.base / notation.scale:g}", f"{1 / notation.scale:g}"
        case _:
            return ""
    return f"In its score, {black} was taken for a black and {white} for a white."


def _joined(values: Values) -> str:
    return str(next(filter(is_error, values), " ".join(map(str, values)).strip()))


def _signs(values: Values) -> list[str]:
    """Each character is a sign, except in a word such as Black or Near."""
    word = r"(?i:black|white)|[A-Z]?(?=[a-z]*[aeiu])[a-z]{3,}"
    return re.findall(rf"{word}|[^\s,;|/()\[\]\ufe0e\ufe0f]", " ".join(map(str, values)))


@dataclass(frozen=True)
class WithWords:
    """A notation that gives way to words such as "You win!" or "None"."""

    notation: Notation
    words: Mapping[Value, Score]

    def __call__(self, values: Values) -> Shown:
        blacks, whites = self.notation(values)
        return (
            self.words[blacks].blacks if blacks in self.words else blacks,
            self.words[whites].whites if whites in self.words else whites,
        )


def with_words(notation: Notation, samples: Samples) -> Notation:
    """Learns the words that come only with a win, or only with no key pegs."""
    scores: dict[Value, set[Score]] = {}
    for score, values in samples:
        for shown in notation(values):
            if is_illegible(shown):
                scores.setdefault(shown, set()).add(score)
    extremes = [{extreme(score for score, _ in samples)} for extreme in (min, max)]
    words = {word: min(seen) for word, seen in scores.items() if seen in extremes}
    return WithWords(notation, words) if words else notation


def agreement(notation: Notation, samples: Samples, part: slice = slice(2)) -> float:
    """The share of the samples in which it reads the true score."""
    return sum(notation(values)[part] == score[part] for score, values in samples) / len(samples)


def legibility(notation: Notation, samples: Samples) -> float:
    """The share in which it reads any score, or an error value."""
    shown = (notation(values) for _, values in samples)
    return sum(not any(map(is_illegible, pair)) for pair in shown) / len(samples)


def is_illegible(shown: Value) -> bool:
    """Whether a result is unknown words, and so can be called neither right nor wrong."""
    return isinstance(shown, str) and not is_error(shown)


def score_notation(samples: Samples, label: str = "") -> Notation | None:
    """How cells that hold a whole score are to be read, if that is clear.

    A usual notation needs only to be legible. Any other is learnt, so it must mostly be right.
    """
    order = re.findall(r"\b(?:(black|bull|b)|white|cow|w)s?\b", label)
    whites_first = len(order) > 1 and not order[0]
    usual = [with_words(n, samples) for n in (Numbers(whites_first), Signs(), *LETTERS)]
    learnt = [with_words(notation, samples) for notation in _unusual(samples)]
    swapped = with_words(Numbers(whites_first=True), samples)
    if len(order) < 2 and agreement(usual[0], samples) < 1 == agreement(swapped, samples):
        return None  # It may mean to put the whites first, or have them swapped by mistake.
    clear = [notation for notation in usual if legibility(notation, samples) > NEARLY_ALL]
    clear += [
        notation
        for notation in learnt
        if agreement(notation, samples) > MOST
        or agreement(notation, samples, slice(1)) > NEARLY_ALL
    ]
    return max(clear, key=lambda notation: agreement(notation, samples), default=None)


def _unusual(samples: Samples) -> Iterator[Notation]:
    if len(samples[0][1]) == 1:
        yield from (Packed(10), Packed(10, scale=10), Packed(5), Packed(100))
    extremes = [extreme(score for score, _ in samples) for extreme in (min, max)]
    signs = {
        sign
        for score, values in samples
        if score not in extremes and not any(map(is_error, values))
        for sign in _signs(values)
    }
    if len(signs) <= MAX_SIGNS:
        for black, white in permutations(sorted(signs | {""}), 2):
            if black not in WHITES:  # A W for each black is a fault, and no notation.
                yield Signs(frozenset({black}), frozenset({white}), NO_PEG | signs)
