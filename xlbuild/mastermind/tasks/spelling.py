"""How a workbook writes a code: 6 2 4 1 in four cells, 6241 in one, R G B Y, and so on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from xlbuild.engine.reading.cells import Value, Values
from xlbuild.mastermind.rules import MAX_COLOURS, MAX_PEGS, Code
from xlbuild.mastermind.tasks.vocabulary import COLOUR_WORDS

SEPARATOR = re.compile(r"\s*[,;|/-]\s*|\s+")
# One character as people see it: an emoji may be several, joined or with a variant selector.
SIGN = re.compile(r"\S(?:[\ufe0e\ufe0f\u20e3]|\u200d\S)*")


@dataclass(frozen=True)
class Spelling:
    symbols: tuple[Value, ...]  # what stands for colour 1, colour 2, ...
    pegs: int
    slots: tuple[bool, ...]  # for each cell of the range, whether it is more than a gap
    separator: str = ""  # between the pegs, where they share a cell

    @classmethod
    def plain(cls, pegs: int, colours: int) -> Self:
        """A number in each cell."""
        return cls(tuple(range(1, colours + 1)), pegs, (True,) * pegs)

    @property
    def in_one_cell(self) -> bool:
        return sum(self.slots) == 1

    @property
    def texts(self) -> list[str]:
        """Examples of the text that `write` gives."""
        codes = ((colour,) * self.pegs for colour in range(1, len(self.symbols) + 1))
        written = {value for code in codes for value in self.write(code)}
        return sorted(value for value in written if isinstance(value, str) and value)

    def in_numbers(self) -> Self:
        """With digits that are text as numbers, for a report."""
        return replace(self, symbols=tuple(map(as_number, self.symbols)))

    def name(self, code: Code) -> tuple[Value, ...]:
        return tuple(self.symbols[colour - 1] for colour in code)

    def write(self, code: Code) -> Values:
        entries = self.name(code)
        if self.in_one_cell:
            text = self.separator.join(map(str, entries))
            is_number = isinstance(entries[0], int) and entries[0] != 0 and not self.separator
            entries = (int(text) if is_number else text,)
        if len(entries) == len(self.slots):
            return entries
        waiting = iter(entries)
        return tuple(next(waiting) if slot else "" for slot in self.slots)

    def read(self, values: Values) -> Code:
        """The colours on show, with 0 for whatever is none. Case and cell types do not matter."""
        entries = [value for value, slot in zip(values, self.slots, strict=True) if slot]
        if self.in_one_cell:
            entries = [*split_code(entries[0])[0]]
            if not isinstance(values[self.slots.index(True)], str):
                entries[:0] = [0] * (self.pegs - len(entries))  # A number drops its first zeros.
        return tuple(self._colours.get(likeness(entry), 0) for entry in entries)

    def is_code(self, code: Code) -> bool:
        return len(code) == self.pegs and all(code)

    @cached_property
    def _colours(self) -> dict[Value, int]:
        return {likeness(symbol): colour for colour, symbol in enumerate(self.symbols, start=1)}


def as_count(value: Value) -> int | None:
    """The whole number that a cell shows, forgiving text digits and rounding noise."""
    if isinstance(value, str):
        return int(value) if re.fullmatch("[0-9]{1,15}", value) else None
    return round(value) if abs(value - round(value)) < 1e-9 else None


def likeness(peg: Value) -> Value:
    """The same for all ways to write one colour, such as 1 and "1", or "Red" and "red"."""
    if isinstance(peg, bool):
        return str(peg)
    bare = peg.strip().replace("\ufe0f", "").casefold() if isinstance(peg, str) else peg
    number = as_count(bare)
    return bare if number is None else number


def as_number(symbol: Value) -> Value:
    number = likeness(symbol)
    return number if isinstance(number, int) else symbol


def is_peg(value: Value) -> bool:
    """Whether a value could be a peg: one digit, one sign or a colour word."""
    peg = likeness(value)
    if isinstance(peg, str):
        return len(split_code(peg)[0]) == 1 or peg.title() in COLOUR_WORDS
    return peg in range(MAX_COLOURS + 1)


def pegs_in(value: Value) -> int:
    """How many pegs a value has if it could be a whole code, such as 6241 or RGBY; or else 0."""
    pegs, separator = split_code(value)
    is_word = isinstance(value, str) and not separator and value != value.upper()
    return len(pegs) if 2 <= len(pegs) <= MAX_PEGS and all(map(is_peg, pegs)) and not is_word else 0


def split_code(value: Value) -> tuple[Sequence[Value], str]:
    """The pegs of a code that is in one cell, and what stands between them."""
    if not isinstance(value, str):
        number = as_count(value)
        return [value] if number is None or number < 0 else list(map(int, str(number))), ""
    text = value.strip()
    if separator := SEPARATOR.search(text):
        return list(filter(None, SEPARATOR.split(text))), separator[0]
    return SIGN.findall(text), ""
