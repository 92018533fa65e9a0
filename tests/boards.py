"""Scorers with a known verdict, written out in many forms: the checker is tested backwards."""

import random
from dataclasses import dataclass, replace

import openpyxl
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

LABELS = {
    "plain": ("Code", "Guess", "Black", "White"),
    "wordy": ("Secret code:", "Your attempt", "Right place", "Wrong place"),
    "bulls": ("ANSWER", "Try", "Bulls", "Cows"),
    "german": ("Geheimcode", "Versuch", "Schwarz", "Weiß"),
    "french": ("Combinaison", "Essai", "Noirs", "Blancs"),
    "unknown": ("Salasana", "Arvaus", "Musta", "Valkoinen"),
    "none": (None,) * 4,
}
METHODS = ("counts", "differences", "helpers")
DIRECTIONS = ("down", "up", "right", "left")
SLIPS = (None, "dollar", "one turn", "naive", "total")


@dataclass(frozen=True)
class Board:
    pegs: int = 4
    colours: int = 3
    turns: int = 8
    played: int = 2
    direction: str = "down"
    method: str = "counts"
    labels: str = "plain"
    slip: str | None = None
    clutter: bool = False
    waits: bool = False  # A turn shows nothing until it is full.
    margin: int = 0

    @classmethod
    def at_random(cls, seed):
        chance = random.Random(seed)
        turns = chance.choice([1, 6, 7, 10])
        pegs = chance.choice([2, 3, 3, 4, 5, 8])
        board = cls(
            pegs,
            3 if pegs < 4 else 2,
            turns,
            chance.randint(turns == 1, turns),
            *map(chance.choice, (DIRECTIONS, METHODS, list(LABELS), (None, None, *SLIPS))),
            *(chance.random() < 0.5 for _ in range(2)),
            chance.randrange(3),
        )
        return replace(board, slip=None) if turns == 1 and board.slip in SLIPS[:3] else board

    @property
    def verdict(self):
        return "wrong" if self.slip else "right"

    def address(self, line, place, fixed=False):
        """`line` counts along the turns and `place` along the pegs, whichever way they run."""
        row, column = (line, place) if self.direction in ("down", "up") else (place, line)
        sign = "$" * fixed
        return f"{sign}{get_column_letter(column + self.margin)}{sign}{row + self.margin}"

    def span(self, line, fixed=False, short=0):
        return f"{self.address(line, 2, fixed)}:{self.address(line, self.pegs + 1 - short, fixed)}"

    def write(self, path):
        book, chance = openpyxl.Workbook(), random.Random(1)
        sheet, at, pegs = book.active, self.address, self.pegs
        is_forwards = self.direction in ("down", "right")
        lines = [6 + n if is_forwards else 4 + self.turns - n for n in range(self.turns)]
        home, headings = (3, 5) if is_forwards else (self.turns + 7, 4)
        code, guess, blacks, whites = LABELS[self.labels]
        cells = {at(home, 1): code, at(headings, 2): guess}
        cells |= {at(headings, pegs + 3): blacks, at(headings, pegs + 4): whites}
        for line in home, *lines[: self.played]:
            cells |= {at(line, 2 + n): chance.randint(1, self.colours) for n in range(pegs)}
        for turn, line in enumerate(lines):
            slipped = home + line - lines[0] if self.slip == "dollar" else home
            secret = self.span(slipped, fixed=self.slip != "dollar")
            cells |= {at(line, 1): turn + 1} | self._turn(line, secret, turn == 5)
        if self.clutter:
            first, last = at(min(lines), pegs + 3), at(max(lines), pegs + 3)
            cells |= {at(1, 1): "Mastermind: can you crack it?", at(2, pegs + 6): "Result"}
            cells[at(3, pegs + 6)] = f'=IF(MAX({first}:{last})={pegs},"You win","Keep going")'
            book.create_sheet("Notes")["A1"] = "Black means right colour and right place."
        for address, value in cells.items():
            sheet[address] = value
        listed = '"' + ",".join(map(str, range(1, self.colours + 1))) + '"'
        sheet.add_data_validation(DataValidation("list", formula1=listed, sqref=self.span(home)))
        book.save(path)
        return path

    def _turn(self, line, code, is_sixth):
        at, pegs, guess = self.address, self.pegs, self.span(line)
        colours = range(1, self.colours + 1 - (self.slip == "one turn" and is_sixth))
        smaller = [f"MIN(COUNTIF({code},{c}),COUNTIF({guess},{c}))" for c in colours]
        cells, shared = {}, "+".join(smaller)
        if self.slip == "naive":
            shared = f"SUMPRODUCT(--(COUNTIF({code},{guess})>0))"
        elif self.method == "differences":
            gaps = "+".join(f"ABS(COUNTIF({code},{c})-COUNTIF({guess},{c}))" for c in colours)
            shared = f"{pegs}-({gaps})/2"
        elif self.method == "helpers":
            cells = {at(line, pegs + 8 + n): f"={text}" for n, text in enumerate(smaller)}
            shared = f"SUM({at(line, pegs + 8)}:{at(line, pegs + 7 + self.colours)})"
        around = f'=IF(COUNT({guess})<{pegs},"",{{}})' if self.waits else "={}"
        less = "" if self.slip == "total" else f"-{at(line, pegs + 3)}"
        return cells | {
            at(line, pegs + 3): around.format(f"SUMPRODUCT(--({code}={guess}))"),
            at(line, pegs + 4): around.format(shared + less),
        }
