"""The layout that the game and the solver share.

title                                      settings
[                    status line                    ]
     shield                                 side
1    slots     (before)  key pegs  (after)  panel
2    ...
"""

from collections.abc import Sequence
from typing import Unpack

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.roll import AGAIN
from xlbuild.mastermind.screens import pegs as look
from xlbuild.sheet import style
from xlbuild.sheet.layout import Axis, Range, RangeOptions, Sheet
from xlbuild.sheet.mirrors import Mirrors
from xlbuild.sheet.style import Style

TITLE_ROW, STATUS_ROW, TOP_ROW, FIRST_ROW = range(4)
NUMBER_COLUMN, FIRST_PEG = 1, 3
SIDE_COLUMNS, SIDE_ROWS, SIDE_WIDTH = 10, 12, 42


class Frame:
    def __init__(
        self,
        sheet: Sheet,
        title: str,
        axes: Axes,
        before_keys: Sequence[int] = (),
        after_keys: Sequence[int] = (14,),
        lines: Axis | None = None,
    ) -> None:
        """`before_keys` and `after_keys` are the widths of further columns on the board.

        The board has a row for each turn, unless it is a roll of `lines`.
        """
        self.sheet, self.axes = sheet, axes
        self.lines = axes.turns if lines is None else lines
        size, turns = len(axes.pegs), len(self.lines)
        self.before_keys = FIRST_PEG + size + 1
        self.key_column = self.before_keys + len(before_keys)
        self.after_keys = self.key_column + size
        self.side_column = self.after_keys + len(after_keys) + 1
        self.mirrors = Mirrors(sheet, self.side_column + SIDE_COLUMNS + 1)

        slots, keys = [look.PEG_WIDTH] * size, [look.KEY_WIDTH] * size
        side = [SIDE_WIDTH] * SIDE_COLUMNS
        sheet.set_widths([14, 36, 4, *slots, 14, *before_keys, *keys, *after_keys, 24, *side])
        self._size_rows()

        width = self.side_column - 1 - NUMBER_COLUMN
        sheet.at(TITLE_ROW, NUMBER_COLUMN, style.TITLE, wide=width).write(title)
        sheet.at(TOP_ROW, NUMBER_COLUMN, style.PANEL, tall=turns + 2, wide=width).paint()
        self.numbers = self.rows(NUMBER_COLUMN, style.PANEL, "Row")
        self.panel = self.numbers.part(across=Axis.counting("Column", width))

    def _size_rows(self) -> None:
        """Twelve rows fit `style.SCREEN_HEIGHT`. More of them scroll under the shield."""
        sheet, turns = self.sheet, len(self.lines)
        sheet.set_heights([32, 26, 34, *[look.ROW_HEIGHT] * max(turns, SIDE_ROWS)])
        if turns > SIDE_ROWS:
            sheet.pinned = (FIRST_ROW, 0)
        if turns >= SIDE_ROWS:
            sheet.heights[FIRST_ROW + turns] = 6  # the panel's lower edge

    def banner(self, name: str | None = None) -> Range:
        wide = self.side_column + SIDE_COLUMNS - NUMBER_COLUMN
        return self.sheet.at(
            STATUS_ROW, NUMBER_COLUMN, style.BANNER, wide=wide, label="Status", name=name
        )

    def shield(self, label: str, name: str | None = None) -> Range:
        """The framed cells above the slots, where the secret stands."""
        return self.sheet.at(
            TOP_ROW, FIRST_PEG, look.SHIELD, across=self.axes.pegs, label=label, name=name
        )

    def slots(self, label: str, name: str | None = None) -> Range:
        return self.rows(FIRST_PEG, look.SLOT, label, across=self.axes.pegs, name=name)

    def rows(
        self,
        column: int,
        look: Style,
        label: str,
        across: Axis | None = None,
        name: str | None = None,
    ) -> Range:
        """Cells in every row of the board."""
        return self.sheet.at(
            FIRST_ROW, column, look, down=self.lines, across=across, label=label, name=name
        )

    def heading(self, column: int, text: str, wide: int = 1) -> None:
        self.sheet.at(TOP_ROW, column, style.PANEL, wide=wide).write(text)

    def side(
        self, row: int, look: Style = style.PAGE, column: int = 0, **options: Unpack[RangeOptions]
    ) -> Range:
        """Cells of the side panel, whose columns count from its left edge."""
        return self.sheet.at(row, self.side_column + column, look, **options)

    def tray(self) -> Range:
        """The cells for the key pegs, under their heading."""
        self.heading(self.key_column, "score", wide=len(self.axes.pegs))
        return self.rows(self.key_column, look.TRAY, "Key pegs", across=self.axes.pegs)

    def show_new_game(self, column: int = 0) -> None:
        """In the header, which does not scroll."""
        words = style.HINT.but(align="right", indent=1)
        self.side(TOP_ROW, words, column, wide=SIDE_COLUMNS - column).write(AGAIN)
