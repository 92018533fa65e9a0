"""A sheet of our own inside formulon, through which many values pass in one call.

A call from Python costs more than most formulas do, so values go in and come out as texts.
"""

import re
from collections.abc import Iterator, Sequence

from xlbuild.engine.formulon.book import ERRORS, Book
from xlbuild.engine.reading.cells import Area, Cell, ErrorValue, Value, number
from xlbuild.engine.reading.syntax import TEXT

SHEET = "§"
INBOX = Cell(SHEET, 1, 1)
MAX_OPTIONS = 24  # values that one cell may be fed, each by a letter
CELLS_AT_ONCE, AREAS_AT_ONCE = 400, 64
_ITEM = re.compile(rf"(?<=[{{,;])({TEXT}|[^,;{{}}]*)[,;}}]")


class Desk:
    def __init__(self, book: Book) -> None:
        book.add_sheet(SHEET)
        self.book, self.runs = book, list[list[Area]]()

    def feed(self, cell: Cell, place: int, options: Sequence[Value]) -> None:
        """Makes a cell show the option that a letter of the next text names: A for the first."""
        letter = f"MID({INBOX.area.reference()},{place + 1},1)"
        listed = ",".join(map(literal, options))
        self.book.set_formula(cell, f"=CHOOSE(UNICODE({letter})-64,{listed})")

    def send(self, letters: str) -> None:
        self.book.set(INBOX, letters)

    def watch(self, areas: Sequence[Area]) -> None:
        """Sets which areas `values` reads."""
        self.runs = list(_in_runs(areas))
        for row, run in enumerate(self.runs, start=1):
            self.book.set_formula(Cell(SHEET, row, 2), "=" + "&".join(map(_as_text, run)))

    def values(self) -> Iterator[Value]:
        for row, run in enumerate(self.runs, start=1):
            items = _ITEM.findall(str(self.book.get(Cell(SHEET, row, 2))))
            if len(items) == sum(area.size for area in run):
                yield from map(_item, items)
            else:  # The text is too long for a cell.
                yield from (self.book.get(cell) for area in run for cell in area.cells())


def literal(value: Value) -> str:
    return '"' + value.replace('"', '""') + '"' if isinstance(value, str) else str(value).upper()


def _as_text(area: Area) -> str:
    """A lone error would spoil the whole text, so it goes as its number."""
    cells = area.reference()
    text = f"ARRAYTOTEXT({cells},1)"
    return text if area.size > 1 else f'IFERROR({text},"{{!"&ERROR.TYPE({cells})&"}}")'


def _in_runs(areas: Sequence[Area]) -> Iterator[list[Area]]:
    run: list[Area] = []
    for area in areas:
        cells = sum(other.size for other in run) + area.size
        if run and (cells > CELLS_AT_ONCE or len(run) == AREAS_AT_ONCE):
            yield run
            run = []
        run.append(area)
    yield from [run] if run else []


def _item(text: str) -> Value:
    """One value as ARRAYTOTEXT writes it."""
    if text.isdecimal():
        return int(text)
    if text[:1] in '"':
        return text[1:-1].replace('""', '"')
    if text.startswith("#"):
        return ErrorValue(text)
    if text.startswith("!"):
        return ErrorValue({9: "#SPILL!", **dict(enumerate(ERRORS, 1))}.get(int(text[1:]), "#CALC!"))
    return text == "TRUE" if text in ("TRUE", "FALSE") else number(float(text))
