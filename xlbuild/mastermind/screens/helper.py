"""The helper's sheet: a roll of guesses and scores, under a header that shows what is left.

title                                                   True code [ code ]
[                              status line                               ]
codes that fit    try next      colours in each place     the first codes
     guess  blacks  whites
1    [   ]  [    ]  [    ]   pegs   note
"""

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.helper.messages import Messages
from xlbuild.mastermind.formulas.helper.rows import Rows
from xlbuild.mastermind.formulas.roll import AGAIN, Roll, lines_of_a_roll
from xlbuild.mastermind.formulas.whole_guess import as_shown
from xlbuild.mastermind.options import Options
from xlbuild.mastermind.screens import pegs as look
from xlbuild.mastermind.screens.roll import RollView, name_first_game, roll_of_boxes
from xlbuild.sheet import style
from xlbuild.sheet.functions import IF, LEN
from xlbuild.sheet.layout import Axis, Range, Sheet, Validation
from xlbuild.sheet.mirrors import Mirrors
from xlbuild.sheet.printout import print_table
from xlbuild.sheet.style import Style, contrast

TITLE_ROW, STATUS_ROW, HEADING_ROW, BAND_ROW = range(4)
NUMBER_COLUMN, GUESS_COLUMN, FIRST_PEG = 1, 3, 7
LEAST_BAND, BAND_HEIGHT, LISTS = 5, 23, 4
COUNT_WIDTH, SMALL_PEG_WIDTH = 34, 20
BOX = Style(style.CHALK, style.SLATE, size=14, align="center", border=style.NIGHT)
BOX = BOX.but(border_width="medium", shrink=True)
HEADING = style.HEADING.but(size=11, align="left")
COUNT = Style(style.STEEL, style.DEEP, size=9, align="center", border=style.NIGHT, shrink=True)
NOTE = style.PAGE.but(colour=look.CORAL, size=11, align="left", indent=1, shrink=True)
LONGEST_CODE = 32  # characters, with room for separators


class HelperSheet:
    """Places the inputs, which the workings read. The `show` methods then draw their results."""

    def __init__(self, sheet: Sheet, options: Options, axes: Axes) -> None:
        self.sheet, self.options, self.axes = sheet, options, axes
        self.pegs, self.lines = look.Pegs.of(options), lines_of_a_roll()
        self.place_column = FIRST_PEG + options.pegs + 1
        self.list_column = self.place_column + options.colours + 2
        self.last_column = self.list_column + LISTS * (options.pegs + 1) - 2
        self.first_row = BAND_ROW + max(LEAST_BAND, options.pegs) + 1
        self.mirrors = Mirrors(sheet, self.last_column + 3)
        self._size()

        # A number cannot start with 0, so the digits of such a game are kept as text.
        whole = style.AS_TEXT if options.zero else None
        columns = Axis("Box", ["guess", "blacks", "whites"])
        box = BOX.but(number_format=whole)
        self.boxes = self._lines(GUESS_COLUMN, box, "Rows", columns).part(name="AllRows")
        roll_of_boxes(self.boxes, style.PAGE)
        names = "Entries", "YourBlacks", "YourWhites"
        for cells, name in zip(self.boxes.columns(), names, strict=True):
            name_first_game(cells, axes.turns, name)
        headings = style.HINT.but(align="center")
        sheet.at(self.first_row - 1, GUESS_COLUMN, headings, across=columns).write(*columns.labels)
        self.revealed = self._ask_for_the_true_code(style.FIELD.but(number_format=whole))

    def _size(self) -> None:
        """The header of the 5 × 8 board and seven rows fit `style.SCREEN_HEIGHT`."""
        pegs, colours = self.options.pegs, self.options.colours
        table, lists = [COUNT_WIDTH] * (colours + 1), [*[SMALL_PEG_WIDTH] * pegs, 10] * LISTS
        self.sheet.set_widths([10, 36, 4, 92, 52, 52, 10, *[32] * pegs, 12, *table, 16, *lists])
        band = [BAND_HEIGHT] * (self.first_row - BAND_ROW)
        self.sheet.set_heights([32, 26, 28, *band, *[look.ROW_HEIGHT] * len(self.lines)])
        self.sheet.pinned = (self.first_row, 0)

    def _lines(self, column: int, look: Style, label: str, across: Axis | None = None) -> Range:
        return self.sheet.at(
            self.first_row, column, look, down=self.lines, across=across, label=label
        )

    def _span(self, row: int, first: int, last: int, look: Style, label: str = "") -> Range:
        return self.sheet.at(row, first, look, wide=last + 1 - first, label=label)

    def _ask_for_the_true_code(self, field: Style) -> Range:
        left = self.last_column - 2 * self.options.pegs
        caption = self._span(TITLE_ROW, self.place_column, left - 1, style.CAPTION.but(shrink=True))
        caption.write("To settle an argument, type the true code")
        box = self._span(TITLE_ROW, left, self.last_column, field, "True code").part(
            name="Revealed"
        )
        refusal = f"Type {self.options.guess_in_words}."
        return box.input(Validation(refusal, condition=LEN(box) <= LONGEST_CODE))

    def show_status(self, said: Messages, rows: Rows) -> None:
        title = f"{self.options.title} helper"
        self._span(TITLE_ROW, NUMBER_COLUMN, self.place_column - 1, style.TITLE).write(title)
        banner = self._span(STATUS_ROW, NUMBER_COLUMN, self.last_column, style.BANNER, "Status")
        banner.part(name="Status").calc(said.status, why="Says what to do next.")
        mood = self.mirrors.copy(said.mood)
        banner.highlight(mood == "good", style.GOOD_NEWS).highlight(mood == "bad", style.BAD_NEWS)
        self.sheet.at(self.first_row - 1, FIRST_PEG, style.HINT).write(
            f"Blacks: right {self.pegs.noun}, right place. Whites: right {self.pegs.noun}, "
            f"wrong place. {AGAIN}"
        )
        columns = {
            "Guess": (rows.text, None),
            "Black": (rows.scores.blacks, None),
            "White": (rows.scores.whites, None),
        }
        print_table(self.sheet, title, banner, self.axes.turns, columns)

    def show_advice(self, codes_left: Range, guess: Range) -> None:
        sheet, large = self.sheet, style.TITLE.but(size=28, align="left", number_format="#,##0")
        sheet.at(HEADING_ROW, GUESS_COLUMN, HEADING).write("Codes that fit")
        count = sheet.at(BAND_ROW, GUESS_COLUMN, large, wide=3, tall=2, label="Codes left")
        count.calc(codes_left, why="How many codes fit every complete row.")
        sheet.at(HEADING_ROW, FIRST_PEG, HEADING).write("Try next")
        shown = sheet.at(BAND_ROW, FIRST_PEG, look.SHRINKING.but(size=16), across=self.axes.pegs)
        self.pegs.draw(
            shown.part(label="Suggestion", name="Suggestion").calc(
                IF(guess == 0, "", as_shown(guess, self.options)), why="The guess to make next."
            )
        )

    def show_possible(self, possible: Range) -> None:
        """On its side, so that the header stays low."""
        sheet, pegs, colours = self.sheet, self.axes.pegs, self.axes.colours
        heading = sheet.at(HEADING_ROW, self.place_column, HEADING.but(align="center", shrink=True))
        heading.write("Place")
        legend = heading.part(columns=1, across=colours, style=look.SHRINKING.but(size=16))
        self.pegs.draw(legend.write(*self.pegs.numbers))
        place = heading.part(rows=1, down=pegs, style=style.HINT.but(align="center"))
        counts = place.part(columns=1, across=colours, style=COUNT, label="Codes with this peg")
        counts.calc(
            possible.pick(
                IF(legend == 0, len(colours), legend) if self.options.zero else legend, place
            ),
            why="How many codes that fit have this colour in this place.",
        )
        place.write(*pegs.labels)
        hint = style.HINT.but(align="left", shrink=True)
        self._span(BAND_ROW + 3, GUESS_COLUMN, self.place_column - 1, hint).write(
            f"The table counts them by place and {self.pegs.noun} ▸"
        )
        for cells, colour in zip(counts.columns(), self.pegs.palette, strict=True):
            ink = max(style.NIGHT, style.CHALK, key=lambda ink: contrast(ink, colour))
            cells.highlight(cells > 0, Style(ink, colour))

    def show_fitting(self, listed: Range) -> None:
        assert listed.down is not None
        self.sheet.at(HEADING_ROW, self.list_column, HEADING).write("The first codes that fit")
        length = len(listed.down) // LISTS
        for number in range(LISTS):
            codes = listed.part(rows=number * length, down=Axis.counting("Code", length))
            column = self.list_column + number * (self.options.pegs + 1)
            cells = self.sheet.at(
                BAND_ROW, column, look.SHRINKING.but(size=12), label="Listed codes"
            )
            cells = cells.part(down=codes.down, across=codes.across)
            self.pegs.draw(cells.calc(codes, why="Some of the first codes that fit."))

    def show_rows(self, roll: Roll, rows: Rows, said: Messages) -> None:
        pegs, scores = self.axes.pegs, rows.scores
        numbers = self._lines(NUMBER_COLUMN, style.HINT.but(align="right"), "Row")
        view = RollView(roll, self.axes.turns, self.mirrors, numbers, self.boxes)
        view.guard_earlier_games()
        guess = rows.table.calc(
            "Pegs shown",
            IF(scores.wanted == 1, as_shown(rows.guess, self.options), ""),
            why="The guess, if it is whole.",
            along=pegs,
        )
        shown = self._lines(FIRST_PEG, look.SHRINKING, "Pegs", pegs)
        self.pegs.draw(shown.calc(view.on_line(guess), why="The guess as pegs."))
        note = self._lines(self.place_column, NOTE, "Notes")
        note = note.part(wide=self.last_column + 1 - note.left)
        note.calc(view.on_line(said.notes), why="Says what is wrong with the row.")
        self.boxes.highlight(note != "", style.BAD_NEWS)
        self.boxes.highlight(view.point_at(said.next_row), Style(style.NIGHT, style.CHALK))
