"""Reads a cell of moves such as `4, 4, 5`, `4 4 5` or `445`. The twin of `rules.split_moves`."""

from collections.abc import Iterable
from functools import reduce

from xlbuild.connect4.rules import COLUMNS, SEPARATORS, SIZE
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, FIND, IF, IFERROR, LEFT, LEN, MID, MIN, SUBSTITUTE, flag
from xlbuild.sheet.inputs import as_text
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import CellOptions, Table

ROUNDED_FROM = 10**15  # A number cell keeps only 15 digits.
TEXT: CellOptions = {"style": style.WORDS, "pixels": 150}


class MoveText:
    """`digits` has the moves as far as `bad_move`, the first that is no column."""

    def __init__(self, table: Table, cell: Expr) -> None:
        self.table = table
        self._tidy(cell)
        fault = self._find_fault()
        self.digits = table.calc(
            "Digits",
            LEFT(SUBSTITUTE(LEFT(self.spaced, fault - 1), " ", ""), SIZE),
            why="The moves before any bad one, one digit each, as many as the board can hold.",
            **TEXT,
        )

    def _tidy(self, cell: Expr) -> None:
        table = self.table
        self.rounded = table.calc(
            "Rounded",
            IFERROR(flag(AND(cell != cell & "", cell >= ROUNDED_FROM)), 0),
            why="1 if the moves were stored as a number of over 15 digits, which loses the rest.",
        )
        typed = table.calc(
            "As text",
            IF(self.rounded == 1, "?", as_text(cell)),
            why="The moves as typed. A pasted error or a rounded number reads as one bad move.",
            **TEXT,
        )
        self.spaced = table.calc(
            "Spaced",
            replaced(typed, SEPARATORS, " ") & " ",
            why="Commas, semicolons and no-break spaces become spaces.",
            **TEXT,
        )
        packed = table.calc(
            "Packed", SUBSTITUTE(self.spaced, " ", ""), why="The same without spaces.", **TEXT
        )
        self.empty = packed == ""
        self.separated = table.calc(
            "Separated",
            IF(self.empty, 0, IFERROR(0 * FIND(packed, self.spaced), 1)),
            why="1 if a space stands between two moves. Then 12 is one move, not two.",
        )

    def _find_fault(self) -> Range:
        table, spaced = self.table, self.spaced
        marked = table.calc(
            "Marked",
            replaced(spaced, "".join(map(str, COLUMNS[1:])), "1") & "#",
            why="Every column becomes a 1, so that other signs stand out. A # marks the end.",
            **TEXT,
        )
        stray = table.calc(
            "Stray sign",
            LEFT(replaced(marked, "1 ", ""), 1),
            why="The first sign that is no column: the closing # if all is well.",
        )
        long_word = MIN(FIND("11", marked & "11"), FIND("1" & stray, marked & "1" & stray))
        fault = table.calc(
            "Good up to",
            MIN(FIND(stray, marked), IF(self.separated == 1, long_word, LEN(marked))),
            why="Where the first bad move starts: a stray sign, or a word of two signs or more.",
        )
        length = IF(self.separated == 1, FIND(" ", spaced, fault) - fault, 1)
        self.bad_move = table.calc(
            "Bad move",
            IF(fault == LEN(marked), "", MID(spaced, fault, length)),
            why="The first move that is no column, as typed. Empty if there is none.",
        )
        return fault


def replaced(text: Expr, parts: Iterable[str], by: str) -> Expr:
    """The text with each of some signs, or of some longer parts, replaced in turn."""
    return reduce(lambda inner, part: SUBSTITUTE(inner, part, by), parts, text)
