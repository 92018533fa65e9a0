"""The board as both workbooks draw it: coloured cells, seen through the holes of a picture.

A cell holds its move's number. A formatting rule colours it, and may draw a sign in its place.
"""

from collections.abc import Mapping

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.annotations import TURN
from xlbuild.connect4.formulas.board_view import BoardView, rows
from xlbuild.connect4.formulas.referee import NEVER
from xlbuild.connect4.rules import HEIGHT, WIDTH
from xlbuild.connect4.screens.board_picture import SHARPNESS, plate_png
from xlbuild.connect4.search.expert import PRIORITIES
from xlbuild.connect4.search.review import GAVE_A_WIN, MISSED_WIN, TRAP
from xlbuild.sheet import printout, style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, IF, MOD
from xlbuild.sheet.layout import Picture, Range, Sheet
from xlbuild.sheet.mirrors import Mirrors
from xlbuild.sheet.style import Style, shown_as

BLUE, RED, YELLOW = "#1557C0", "#E02B27", "#FFD21F"
FADED_RED, FADED_YELLOW = "#7A2328", "#9C8724"
PLATE = Style(style.CHALK, BLUE, size=12, bold=True, align="center")
HOLE = PLATE.but(fill="#0C1218", size=16, border=BLUE, border_width="thick")
SIDES = {"Red": Style("#FFFFFF", RED), "Yellow": Style(style.NIGHT, YELLOW)}
WARNING = Style(style.ALARM, "#FFE9E6")  # pale, so that it is not taken for a win by Red

# Red's discs have a ring, so that colour is not the only cue.
PLAIN = {
    "Red": Style("#8E1210", RED, number_format=shown_as("○")),
    "Yellow": Style(YELLOW, YELLOW, number_format=shown_as(" ")),
    "Red last": SIDES["Red"].but(number_format=shown_as("◉")),
    "Yellow last": SIDES["Yellow"].but(number_format=shown_as("•")),
    "Red wins": SIDES["Red"].but(number_format=shown_as("★")),
    "Yellow wins": SIDES["Yellow"].but(number_format=shown_as("★")),
    "Red faded": Style("#3F0F12", FADED_RED, number_format=shown_as("○")),
    "Yellow faded": Style(FADED_YELLOW, FADED_YELLOW, number_format=shown_as(" ")),
}
PLAIN_KEY = "Red has a ring   • the last move   ★ the winning line"
NUMBERED = {
    **SIDES,
    **{f"{side} last": look.but(underline=True) for side, look in SIDES.items()},
    **{f"{side} wins": look.but(underline=True) for side, look in SIDES.items()},
    "Red faded": Style("#E8C9C9", FADED_RED),
    "Yellow faded": Style("#221D08", FADED_YELLOW),
}
NUMBERED_KEY = "Red's moves are odd. Underlined: the last move, or the winning line."

SIGNS = {MISSED_WIN: "×", GAVE_A_WIN: "?", TRAP: "!", TURN: ""}
MARKS_KEY = "× missed a win   ? gave a win   ! set a trap"
THREATS_KEY = "R, Y: who would win there"
REVIEWED = {
    **{
        f"{disc} {mark}": NUMBERED[disc].but(number_format=f'0"{sign}"' if sign else "0")
        for disc in ("Red", "Yellow", "Red faded", "Yellow faded")
        for mark, sign in SIGNS.items()
    },
    **{
        threat: Style(colour, number_format=shown_as(threat))
        for threat, colour in {"R": "#FF8F86", "Y": YELLOW, "RY": style.CHALK}.items()
    },
}
HINTED = {
    "hint": Style(style.GOLD, number_format=shown_as("▼")),
    **{f"priority {n}": Style("#6F869B", number_format=shown_as(n)) for n in PRIORITIES},
}


class Discs:
    """The board whose top left hole is at `top` and `left`, on a plate one cell larger."""

    def __init__(self, sheet: Sheet, top: int, left: int) -> None:
        self.sheet = sheet
        sheet.at(top - 1, left - 1, PLATE, tall=HEIGHT + 2, wide=WIDTH + 2).paint()
        self.headings = sheet.at(top - 1, left, PLATE, across=grid.columns)
        self.headings.write(*grid.columns.labels)
        self.cells = sheet.at(
            top, left, HOLE, down=rows, across=grid.columns, label="Board", name="Board"
        )
        png = plate_png(BLUE, sheet.widths[left], sheet.heights[top])
        description = "A blue plate with 42 round holes"
        sheet.pictures.append(Picture(self.cells, png, 1 / SHARPNESS, description))

    def draw(
        self,
        view: BoardView,
        mirrors: Mirrors,
        hide_numbers: Expr | None = None,
        annotated: Range | None = None,
        annotations: Mapping[str, Style] = REVIEWED,
    ) -> None:
        """`annotated` stands in for the view's looks, and may also name one of `annotations`."""
        self.cells.calc(
            IF(view.move == NEVER, "", view.move),
            why="Each disc holds its move's number. Formatting rules draw it from its look.",
        )
        look = mirrors.copy(view.look if annotated is None else annotated)
        if hide_numbers is not None:
            for name, colours in PLAIN.items():
                self.cells.highlight(AND(look == name, hide_numbers), colours)
        for name, colours in {**NUMBERED, **annotations}.items():
            self.cells.highlight(look == name, colours)

    def print_copy(self, view: BoardView, title: str, *lines: Expr) -> None:
        """Print the board in black on white, under a title and some lines of text."""
        sheet, board, left = self.sheet, self.cells, printout.FIRST_COLUMN
        for row, line in enumerate(lines, start=1):
            look = printout.WHITE.but(shrink=True)
            cell = sheet.at(row, left, look, wide=printout.COLUMNS, label="Printed line")
            cell.calc(line, printout.WHY)
        heading = printout.WHITE.but(bold=True, align="center")
        sheet.at(board.top - 1, left, heading, across=grid.columns).write(*grid.columns.labels)
        copy = sheet.at(board.top, left, printout.BOX, down=rows, across=grid.columns)
        disc = IF(MOD(view.move, 2) == 1, "●", "○") & view.move
        copy.part(label="Printed board").calc(IF(view.move == NEVER, "", disc), printout.WHY)
        sheet.at(board.bottom, copy.right + 2, printout.WHITE).write("● Red    ○ Yellow")
        printout.print_title(sheet, title, height=board.bottom + 1)
