"""A row of cells, which is what every kind of file becomes first."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from xlbuild.errors import InputError
from xlbuild.files.showing import CONTROL

MAX_GAMES = 500
MAX_ROWS = 50 * MAX_GAMES  # a row for each move, and some to spare
MAX_CELLS = 20 * MAX_ROWS
MAX_LINE = 10_000  # characters in a line of text, or in a cell
SAMPLE = 100  # the rows that show a table's layout, which every other row must then fit
TOO_MANY = f"a workbook takes up to {MAX_GAMES} games. Split the file."
FILLER = re.compile(r"[-:=+_*~. …]*|```\w*|(and so on|etc)[. …]*", re.IGNORECASE)
# A data frame writes 4 as 4.0 if its column has a gap, and NumPy as 4.00e+00.
WHOLE_NUMBER = re.compile(r"(-?\d{1,99})(?:\.0+|(?:\.0+)?e\+?0+)", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: list[str]
    last_commas: int = 0  # how many separators end a line of text

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def first_in(self, columns: Iterable[int]) -> str:
        return next(filter(None, map(self.at, columns)), "")

    def words_in(self, columns: list[int]) -> str:
        return self.first_in(column for column in columns if not self.at(column).isdecimal())

    def name_in(self, columns: list[int]) -> str:
        number = self.first_in(columns)
        return self.words_in(columns) or (number and f"Game {number}")


class LineError(InputError):
    """A refusal that has yet to be given the name of its file."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def filled(raw: Iterable[Row]) -> list[Row]:
    """The rows that hold more than a ruled line, tidied. Reading stops at the limits."""
    rows, room = [], MAX_CELLS
    for count, row in enumerate(raw):
        cells = trimmed(map(tidy, trimmed(row.cells)))
        if not FILLER.fullmatch("".join(cells)):
            rows.append(row._replace(cells=cells))
        room -= len(cells)
        if len(rows) > MAX_ROWS or room < 0 or count > 2 * MAX_ROWS:
            size = f"{MAX_CELLS:,} cells" if room < 0 else f"{MAX_ROWS:,} filled rows"
            raise LineError(row.line, f"more than {size}, and {TOO_MANY}")
    return rows


def tidy(text: str) -> str:
    text = " ".join(CONTROL.sub(" ", text[: MAX_LINE + 1]).split()) + "…" * (len(text) > MAX_LINE)
    text = unicodedata.normalize("NFKC", text) if text.isdecimal() else text
    return number[1] if (number := WHOLE_NUMBER.fullmatch(text)) else text


def trimmed(cells: Iterable[str]) -> list[str]:
    texts = list(cells)
    while texts and not texts[-1]:
        texts.pop()
    return texts


def counts_up(cells: Sequence[str]) -> bool:
    numbers = [int(cell) for cell in cells if re.fullmatch(r"\d{1,12}", cell)]
    return len(numbers) == len(cells) > 1 and all(b == a + 1 for a, b in pairwise(numbers))


def most(answers: Iterable[object]) -> bool:
    votes = [*map(bool, answers)]
    return 2 * sum(votes) > len(votes)
