"""What the hand-outs share: light sheets on which learners write formulas of their own."""

from collections.abc import Sequence

from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr, as_expr
from xlbuild.sheet.functions import LEFT, SUBSTITUTE, position
from xlbuild.sheet.layout import Axis, Range, Sheet, Validation
from xlbuild.sheet.style import Style
from xlbuild.sheet.tables import Section

TITLE_ROW, TASK_ROW, STATUS_ROW = range(3)
ROW_HEIGHT, FREE_WIDTH = 22, 60
TEXT = style.PAPER.but(wrap=True, at_top=True)
STATUS = style.STRONG.but(size=12, fill="#E3E9EF", align="left", indent=1, shrink=True)
PROGRESS = STATUS.but(size=11, shrink=False, wrap=True, border="#FFFFFF", border_width="thick")
GOOD, BAD = Style("#0B6B35", "#DDF3E4"), Style(style.ALARM, "#FCE4E2")
LINK = style.PAPER.but(colour="#0B3D91", bold=True, underline=True, size=12)


def heading(sheet: Sheet, title: str, task: str, wide: int, lines: int = 2) -> None:
    sheet.set_heights([30, 2 + 19 * lines])
    sheet.at(TITLE_ROW, 0, style.PAPER_TITLE, wide=wide).write(title)
    sheet.at(TASK_ROW, 0, TEXT, wide=wide).write(task)


def status_line(cells: Range, message: Expr) -> None:
    cells.sheet.heights[cells.top] = 26
    signed(cells.calc(message, why="Says how this part is going."))


def signed(cells: Range) -> Range:
    """Colour the texts that start with a tick or a cross."""
    return cells.highlight(LEFT(cells, 1) == "✓", GOOD).highlight(LEFT(cells, 1) == "✗", BAD)


def column_headings(sheet: Sheet, row: int, headed: Sequence[tuple[str, Range]]) -> None:
    for text, cells in headed:
        sheet.at(row, cells.left, style.LABEL, wide=cells.right - cells.left + 1).write(text)


def ask_for_name(place: Range) -> None:
    """The cell for the learner's name, with a caption on its left. The cursor starts there."""
    place.part(columns=-1, wide=1, style=style.STRONG.but(align="right", indent=1)).write(
        "Your name"
    )
    look = style.ENTRY.but(size=12, bold=True, shrink=True, number_format=style.AS_TEXT)
    place.sheet.cursor = place.part(style=look, name="YourName").input()


def task_row(
    first: Range, part: Sheet, task: str, progress: Range, columns: tuple[int, int]
) -> None:
    """A link to a part's sheet, then its task and its progress, each over so many columns."""
    assert part.cursor is not None
    task_columns, progress_columns = columns
    first.part(style=LINK).link(part.name, part.cursor.row(0).column(0))
    first.part(columns=1, wide=task_columns, style=style.PAPER.but(wrap=True)).write(task)
    label = f"{part.name}'s progress"
    box = first.part(columns=1 + task_columns, wide=progress_columns, style=PROGRESS, label=label)
    signed(box.calc(progress, why="Says how this part is going."))


def guarded(cells: Range) -> Range:
    """Refuse typing in the cells.

    Protecting the sheet would do that too, but would also stop a learner from inserting columns,
    defining names and stepping through a formula.
    """
    message = "This cell is part of the hand-out. Type in the yellow cells, or in the free ones."
    never = as_expr(0) == 1
    return cells.validate(Validation(message, condition=never))


def find_labels(
    section: Section,
    label: str,
    labels: Range,
    along: Axis | None = None,
    sought: Expr | None = None,
) -> Range:
    """Where each place of an axis now stands among the cells that label it on a learner's sheet.

    Read a learner's cells with `pick` at these places. A plain reference would follow a cell that
    is cut and pasted, and a fixed place would miss a row or column that was inserted. `sought` is
    each label, if that is not just its number. A label that is gone leaves the place as it was.
    """
    axis = labels.across if labels.down is None else labels.down
    assert axis is not None
    return section.calc(
        label,
        position(axis if sought is None else sought, labels.whole, otherwise=axis),
        why="Found by its label, because rows and columns may have been inserted.",
        along=along,
    )


def without(text: Expr, *parts: str) -> Expr:
    """The text with every one of the parts taken out."""
    for part in parts:
        text = SUBSTITUTE(text, part, "")
    return text
