"""The look that the Mastermind workbooks share: round code pegs, and key pegs in their tray."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from xlbuild.mastermind.options import PALETTE, Options
from xlbuild.mastermind.rules import COLOURS
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import IF
from xlbuild.sheet.layout import Range, Sheet, Validation
from xlbuild.sheet.style import Style, contrast, shown_as

PEG_WIDTH, KEY_WIDTH, ROW_HEIGHT = 46, 24, 28
TAN, CORAL = "#B89B72", "#FF9C8A"
SYMBOLS = "Segoe UI Symbol"  # In Calibri the peg signs turn into ###.
PEG_SIGNS, ZERO_SIGN = "➊➋➌➍➎➏➐➑➒➓", "⓿"
BLACK_KEY, WHITE_KEY, NO_KEY, UNSCORED = "●", "○", "–", "·"

SLOT = Style(style.MIST, style.DEEP, SYMBOLS, 18, align="center", border=style.SLATE)
SLOT = SLOT.but(border_width="medium")
SHIELD = SLOT.but(fill="#000000", border=TAN)
BARE = SLOT.but(fill=style.NIGHT, border=None)
SHRINKING = BARE.but(shrink=True)  # The sign for 0 is wider than the others, and would become ###.
LIT = Style(fill=style.STEEL)
FADED = Style(colour=style.STEEL)
TALLY = style.PANEL.but(colour=style.CHALK, align="right", number_format="#,##0")
TRAY = Style("#000000", TAN, SYMBOLS, 14, align="center", ruled=style.SLATE)


@dataclass(frozen=True)
class Pegs:
    palette: Sequence[str] = PALETTE[:COLOURS]
    zero: bool = False  # The tenth peg holds and shows 0.

    @classmethod
    def of(cls, options: Options) -> Self:
        return cls(options.palette[: options.colours], options.zero)

    @property
    def numbers(self) -> list[int]:
        return [number % 10 if self.zero else number for number in range(1, len(self.palette) + 1)]

    @property
    def validation(self) -> Validation:
        count = len(self.palette)
        message = (
            f"A peg is a number from 1 to {count}. If the cursor moves on, go back to this one."
        )
        return Validation(message, range(1, count + 1))

    @property
    def noun(self) -> str:
        """What to call the kinds of peg: colours, unless they all look alike."""
        return "colour" if len(set(self.palette)) > 1 else "number"

    def draw(self, cells: Range) -> Range:
        """Show each cell's number, or that digit as text, as a round peg."""
        for number, colour in zip(self.numbers, self.palette, strict=True):
            sign = PEG_SIGNS[number - 1] if number else ZERO_SIGN
            backing = style.CHALK if contrast(colour, style.DEEP) < 3 else None
            look = Style(colour, backing, number_format=shown_as(sign))
            cells.highlight(cells & "" == str(number), look)
        return cells

    def draw_entries(self, cells: Range) -> Range:
        """Like `draw`, and anything that is no peg stands out."""
        return self.draw(cells).highlight(cells != "", style.BAD_NEWS)


def key_pegs(cells: Range, hole: Expr, blacks: Expr, whites: Expr) -> Range:
    """Fill a tray: blacks first, then whites. `hole` counts along the tray from 1."""
    pegs = IF(hole <= blacks, BLACK_KEY, IF(hole <= blacks + whites, WHITE_KEY, NO_KEY))
    cells.calc(
        IF(blacks == "", UNSCORED, pegs),
        why="Black key pegs, then white ones, then dashes. Dots until the row is scored.",
    )
    _draw_keys(cells)
    return cells


def key_legend(sheet: Sheet, row: int, column: int, noun: str = "colour") -> None:
    meanings = {BLACK_KEY: f"right {noun}, right place", WHITE_KEY: f"right {noun}, wrong place"}
    for down, (key, meaning) in enumerate(meanings.items()):
        _draw_keys(sheet.at(row + down, column, TRAY.but(ruled=style.NIGHT)).write(key))
        sheet.at(row + down, column + 1, style.PAGE.but(indent=1, align="left")).write(meaning)


def _draw_keys(cells: Range) -> None:
    """A white key peg holds a ring, so that it differs without colour, and is drawn as a disc."""
    cells.highlight(cells == WHITE_KEY, Style("#FFFFFF", number_format=shown_as(BLACK_KEY)))
