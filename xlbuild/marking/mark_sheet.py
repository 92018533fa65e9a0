"""The workbook that `mark` writes: a row for each task in each file, and the rankings."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlbuild.files.text import CONTROL
from xlbuild.marking.marks import VERDICTS, Mark, ranking, tally
from xlbuild.sheet import style
from xlbuild.sheet.layout import Book
from xlbuild.sheet.style import Style, text_height

HEADER_ROW = 2
MAX_LINE = 400  # characters
MAX_HEIGHT = 545  # pixels, which is Excel's limit

TEXT = style.WORDS.but(wrap=True, at_top=True, number_format=style.AS_TEXT)
SMALL = TEXT.but(colour=style.NOTE.colour, size=9)
NUMBER = style.CELL.but(at_top=True, number_format="#,##0")
AVERAGE = NUMBER.but(number_format="0.000")
VERDICT = style.CELL.but(at_top=True, bold=True)
VERDICT_LOOKS = {
    VERDICTS["right"]: VERDICT.but(colour="#14532D", fill="#DDF3E4"),
    VERDICTS["wrong"]: VERDICT.but(colour="#8C1D18", fill="#FBE1DE"),
    VERDICTS["none"]: VERDICT.but(colour="#5C4400", fill="#FFF3C4"),
}


@dataclass(frozen=True)
class Column:
    heading: str
    width: int
    look: Style
    values: Sequence[str | float]


def declare(folder: str, marks: Sequence[Mark]) -> Book:
    book = Book("Marks")
    explanations = ["\n".join(map(_sentence, mark.explanation)) for mark in marks]
    columns = [
        *_who(marks),
        Column("Task", 84, TEXT, [mark.task for mark in marks]),
        Column("Verdict", 88, VERDICT, [VERDICTS[mark.verdict] for mark in marks]),
        Column("Result, counterexample or reason", 440, TEXT, explanations),
        Column("Cells used", 168, SMALL, [m.cells.replace(" --", "\n--") for m in marks]),
        Column("Judged by", 208, SMALL, [mark.finding.judged_by for mark in marks]),
    ]
    _table(book, "Marks", _clean(f"Marks for {folder}"), f"{tally(marks)}.", columns)
    if solvers := ranking(marks, "solver", "total"):
        note = "Those that find every code, by their average number of guesses."
        _table(book, "Solvers", "Solvers", note, _solver_columns(solvers))
    if sets := ranking(marks, "fixed", "size"):
        note = "Those that tell all the codes apart, by their number of guesses."
        sizes = Column("Guesses", 88, NUMBER, [m.finding.figures["size"] for _, m in sets])
        _table(book, "Fixed sets", "Fixed sets", note, [*_places(sets), sizes, _codes(sets)])
    return book


def _who(marks: Sequence[Mark]) -> list[Column]:
    files = Column("File", 216, TEXT, [_clean(mark.file) for mark in marks])
    names = Column("Name", 128, TEXT, [_clean(mark.report.name) for mark in marks])
    return [files, names] if any(names.values) else [files]


def _places(ranked: Sequence[tuple[int, Mark]]) -> list[Column]:
    places = Column("Place", 56, NUMBER.but(bold=True), [place for place, _ in ranked])
    return [places, *_who([mark for _, mark in ranked])]


def _codes(ranked: Sequence[tuple[int, Mark]]) -> Column:
    return Column("Codes", 88, NUMBER, [mark.finding.tried for _, mark in ranked])


def _solver_columns(ranked: Sequence[tuple[int, Mark]]) -> list[Column]:
    findings = [mark.finding for _, mark in ranked]
    return [
        *_places(ranked),
        Column("Average", 88, AVERAGE, [f.figures["average"] for f in findings]),
        Column(
            "Optimum", 88, AVERAGE, [round(f.figures["optimum"] / f.tried, 3) for f in findings]
        ),
        Column("Worst", 88, NUMBER, [f.figures["worst"] for f in findings]),
        Column("Total", 88, NUMBER, [f.figures["total"] for f in findings]),
        _codes(ranked),
    ]


def _table(book: Book, name: str, title: str, note: str, columns: Sequence[Column]) -> None:
    sheet = book.sheet(name, protection="none", pinned=(HEADER_ROW + 1, 0))
    rows = zip(*(column.values for column in columns), strict=True)
    sheet.set_widths(column.width for column in columns)
    sheet.set_heights([30, 24, 24, *(_height(row, columns) for row in rows)])
    sheet.at(0, 0, style.PAPER_TITLE).write(title)
    sheet.at(1, 0, style.NOTE).write(note)
    for across, column in enumerate(columns):
        sheet.at(HEADER_ROW, across, style.LABEL).write(column.heading)
        for down, value in enumerate(column.values, HEADER_ROW + 1):
            look = VERDICT_LOOKS[str(value)] if column.look is VERDICT else column.look
            sheet.at(down, across, look).write(value)


def _height(row: Sequence[str | float], columns: Sequence[Column]) -> int:
    """LibreOffice does not fit rows to wrapped text on loading, so estimate."""

    def needed(value: str | float, column: Column) -> float:
        scale = (column.look.size or 11) / 11
        lines = str(value).split("\n")
        return 6 + scale * sum(text_height(line, int(column.width / scale)) - 4 for line in lines)

    return min(round(max(map(needed, row, columns))), MAX_HEIGHT)


def _sentence(line: str) -> str:
    is_word = line.partition(" ")[0].rstrip(":").isalpha() and not line.startswith("xlbuild")
    return _clean(line[0].upper() + line[1:] if is_word else line)


def _clean(text: str) -> str:
    """Other people's text, as one line that a file can hold."""
    line = CONTROL.sub(" ", text.encode(errors="replace").decode())
    return line if len(line) <= MAX_LINE else line[: MAX_LINE - 1] + "…"
