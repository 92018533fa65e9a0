"""The workbook that `mark` writes: the grades, the mark for each task, and the rankings."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlbuild.files.showing import one_line
from xlbuild.marking.marks import VERDICTS, Grade, Mark, ranking, tally
from xlbuild.marking.tasks import TASKS
from xlbuild.sheet import style
from xlbuild.sheet.functions import COUNT, IF, SUMPRODUCT
from xlbuild.sheet.layout import Axis, Book, Sheet
from xlbuild.sheet.style import Style, text_height

HEADER_ROW = 2
MAX_LINE, MAX_NOTE = 400, 180  # characters
LAPTOP = 1200  # the pixels across that a sheet has on a 1366 × 768 screen
MAX_HEIGHT = 545  # pixels, which is Excel's limit

TEXT = style.WORDS.but(wrap=True, at_top=True, number_format=style.AS_TEXT)
SMALL = TEXT.but(colour=style.NOTE.colour, size=9)
NUMBER = style.CELL.but(at_top=True, number_format="#,##0")
AVERAGE = NUMBER.but(number_format="0.000")
CREDIT = NUMBER.but(number_format="General")
TO_DECIDE = Style(colour="#5C4400", fill="#FFF3C4")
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


def declare(folder: str, grades: Sequence[Grade]) -> Book:
    book, marks = Book("Marks"), [mark for grade in grades for mark in grade.marks]
    _grades(book, clean(f"Grades for {folder}"), grades)
    explanations = ["\n".join(map(_sentence, mark.explanation)) for mark in marks]
    columns = [
        *_who(marks),
        Column("Task", 84, TEXT, [mark.task for mark in marks]),
        Column("Verdict", 88, VERDICT, [VERDICTS[mark.verdict] for mark in marks]),
        Column("Result, counterexample or reason", 440, TEXT, explanations),
        Column("Cells used", 168, SMALL, [m.cells.replace(" --", "\n--") for m in marks]),
        Column("Judged by", 208, SMALL, [mark.finding.judged_by for mark in marks]),
    ]
    _table(book, "Marks", clean(f"Marks for {folder}"), f"{tally(marks)}.", columns)
    if solvers := ranking(marks, "solver", "total"):
        note = "Those that find every code, by their average number of guesses."
        _table(book, "Solvers", "Solvers", note, _solver_columns(solvers))
    if sets := ranking(marks, "fixed", "size"):
        note = "Those that tell all the codes apart, by their number of guesses."
        sizes = Column("Guesses", 88, NUMBER, [m.finding.figures["size"] for _, m in sets])
        _table(book, "Fixed sets", "Fixed sets", note, [*_places(sets), sizes, _codes(sets)])
    return book


def _grades(book: Book, title: str, grades: Sequence[Grade]) -> None:
    """A row for each learner. The weights stand over the parts, in the row of the note."""
    tasks = [t for t in TASKS if any(t in grade.by_task for grade in grades)] or list(TASKS)
    same = ["\n".join(map(clean, grade.same_as)) for grade in grades]
    before = [
        Column("Learner", 200, TEXT, [clean(grade.learner) for grade in grades]),
        Column("Name", 130, TEXT, [clean(grade.name) for grade in grades]),
    ]
    calculated = [Column(TASKS[task].part, 76, CREDIT, ()) for task in tasks]
    calculated += Column("Total", 70, CREDIT, ()), Column("To mark", 88, NUMBER, ())
    room = LAPTOP - sum(column.width for column in (*before, *calculated)) - 160
    after = [
        Column("Same work as", 160, SMALL, same),
        Column(
            "Notes",
            room,
            SMALL,
            ["\n".join(_sentence(n, MAX_NOTE) for n in g.notes) for g in grades],
        ),
    ]
    note = "Fill in the yellow cells yourself."
    sheet = _table(book, "Grades", title, note, [*before, *calculated, *after])
    learner, part = Axis.counting("Learner", len(grades)), Axis.counting("Part", len(tasks))
    left, top = len(before), HEADER_ROW + 1
    sheet.at(HEADER_ROW - 1, left - 1, style.STRONG.but(align="right", indent=1)).write("Weight")
    weights = sheet.at(
        HEADER_ROW - 1, left, style.GIVEN, across=part, label="Weights", name="Weights"
    )
    credits = sheet.at(
        top, left, CREDIT, down=learner, across=part, label="Credits", name="Credits"
    )
    weights.write(*[1] * len(tasks))
    credits.fill([[grade.credit(task) for task in tasks] for grade in grades])
    credits.highlight(credits == "", TO_DECIDE)
    look = CREDIT.but(bold=True, fill=style.GIVEN.fill)
    total = sheet.at(top, left + len(tasks), look, down=learner, label="Total", name="Totals")
    missing = sheet.at(top, left + len(tasks) + 1, NUMBER, down=learner, label="To mark")
    total.calc(
        IF(COUNT(credits) == 0, "", SUMPRODUCT(credits, weights)),
        why="Each part's credit times its weight, added up.",
    )
    missing.calc(
        IF(COUNT(credits) < len(tasks), len(tasks) - COUNT(credits), ""),
        why="How many parts have no verdict, and so are not in the total yet.",
    )
    for cells in total, missing:
        cells.highlight(missing != "", TO_DECIDE)


def _who(marks: Sequence[Mark]) -> list[Column]:
    files = Column("File", 216, TEXT, [clean(mark.file) for mark in marks])
    names = Column("Name", 128, TEXT, [clean(mark.report.name) for mark in marks])
    return [files, names] if any(names.values) else [files]


def _places(ranked: Sequence[tuple[int, Mark]]) -> list[Column]:
    places = Column("Place", 56, NUMBER.but(bold=True), [place for place, _ in ranked])
    return [places, *_who([mark for _, mark in ranked])]


def _codes(ranked: Sequence[tuple[int, Mark]]) -> Column:
    return Column("Codes", 88, NUMBER, [mark.finding.tried for _, mark in ranked])


def _solver_columns(ranked: Sequence[tuple[int, Mark]]) -> list[Column]:
    findings = [mark.finding for _, mark in ranked]
    optima = [
        (f, f.figures.get("optimum", 0)) for f in findings
    ]  # It is not known without repeats.
    return [
        *_places(ranked),
        Column("Average", 88, AVERAGE, [f.figures["average"] for f in findings]),
        Column("Optimum", 88, AVERAGE, [round(total / f.tried, 3) or "" for f, total in optima]),
        Column("Worst", 88, NUMBER, [f.figures["worst"] for f in findings]),
        Column("Total", 88, NUMBER, [f.figures["total"] for f in findings]),
        _codes(ranked),
    ]


def _table(book: Book, name: str, title: str, note: str, columns: Sequence[Column]) -> Sheet:
    sheet = book.sheet(name, protection="none", pinned=(HEADER_ROW + 1, 0))
    written = [column for column in columns if column.values]
    rows = list(zip(*(column.values for column in written), strict=True))
    lines, fields = Axis.counting("Line", len(rows) + 1), Axis.counting("Field", len(columns))
    sheet.filtered = sheet.at(HEADER_ROW, 0, down=lines, across=fields)
    sheet.set_widths(column.width for column in columns)
    sheet.set_heights([30, 24, 24, *(_height(row, written) for row in rows)])
    sheet.at(0, 0, style.PAPER_TITLE).write(title)
    sheet.at(1, 0, style.NOTE).write(note)
    for across, column in enumerate(columns):
        sheet.at(HEADER_ROW, across, style.LABEL).write(column.heading)
        for down, value in enumerate(column.values, HEADER_ROW + 1):
            look = VERDICT_LOOKS[str(value)] if column.look is VERDICT else column.look
            sheet.at(down, across, look).write(value)
    return sheet


def _height(row: Sequence[str | float], columns: Sequence[Column]) -> int:
    """LibreOffice does not fit rows to wrapped text on loading, so estimate."""

    def needed(value: str | float, column: Column) -> float:
        scale = (column.look.size or 11) / 11
        lines = str(value).split("\n")
        return 6 + scale * sum(text_height(line, int(column.width / scale)) - 4 for line in lines)

    return min(round(max(map(needed, row, columns))), MAX_HEIGHT)


def _sentence(line: str, longest: int = MAX_LINE) -> str:
    is_word = line.partition(" ")[0].rstrip(":").isalpha() and not line.startswith("xlbuild")
    return clean(line[0].upper() + line[1:] if is_word else line, longest)


def clean(text: str, longest: int = MAX_LINE) -> str:
    """Other people's text, as one line that a file can hold."""
    line = one_line(text)
    return line if len(line) <= longest else line[: longest - 1] + "…"
