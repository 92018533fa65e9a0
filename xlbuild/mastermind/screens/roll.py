"""A roll on the screen: the game in play is lit, earlier ones fade, and later lines lie unseen."""

from xlbuild.mastermind.formulas.roll import Roll
from xlbuild.mastermind.options import NAMED_GAME, NEW_GAME
from xlbuild.mastermind.screens import pegs as look
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, IF, LEFT, OR, UPPER
from xlbuild.sheet.layout import Axis, Range, Validation
from xlbuild.sheet.mirrors import Mirrors
from xlbuild.sheet.style import Style

UNSEEN = Style(style.NIGHT, style.NIGHT, border=style.NIGHT)
EARLIER = Style(style.STEEL, style.DEEP)
DIVIDER = Style(style.NIGHT, style.GOLD)


def roll_of_boxes(boxes: Range, margin: Style = style.PANEL) -> Range:
    """Make the boxes inputs, between the locked cells that `follow_roll` needs."""
    for column in -1, boxes.width:
        boxes.part(columns=column, across=None, style=margin, label="Margin").write()
    boxes.sheet.cursor = boxes
    return boxes.input()


def name_first_game(cells: Range, turns: Axis, name: str) -> None:
    """A script plays in a fresh workbook, so a name covers the rows of the first game."""
    cells.part(down=turns, name=name).publish()


class RollView:
    """Draws the results of the game in play on that game's lines."""

    def __init__(
        self, roll: Roll, turns: Axis, mirrors: Mirrors, numbers: Range, board: Range
    ) -> None:
        """`numbers` are the cells that count the rows, and `board` is all of each line."""
        self.roll, self.turns, self.mirrors = roll, turns, mirrors
        self.turn = mirrors.calc(
            "Row in its game",
            roll.table.index - roll.start,
            why="From 1 in the game in play, 0 on the line that starts it, and less above that.",
            down=numbers.down,
        )
        self.is_in_play = AND(self.turn >= 1, self.turn <= len(turns))
        self.number = numbers.calc(
            IF(self.is_in_play, self.turn, ""), why="Counts the rows of the game in play."
        )
        board.highlight(self.turn > len(turns), UNSEEN)
        roll.boxes.highlight(self.turn < 0, EARLIER).highlight(self.turn == 0, DIVIDER)

    def on_line(self, rows: Range) -> Expr:
        """For each line: its row of a block of the workings, or "" outside the game in play."""
        return IF(self.is_in_play, rows.pick(self.turn), "")

    def point_at(self, row: Range) -> Expr:
        """Put an arrow before the number of a row, and give the rule for being on that row."""
        is_active = self.number == self.mirrors.copy(row)
        self.number.highlight(is_active, Style(style.GOLD, bold=True, number_format='"▸ "0'))
        return is_active

    def key_pegs(self, tray: Range, guess: Range, blacks: Range, whites: Range) -> Range:
        assert tray.across is not None
        tray.highlight(self.turn <= 0, Style(style.SLATE, style.SLATE))
        why = "For the key pegs beside it."
        blacks, whites = (
            self.mirrors.calc(f"{keys.label} on the line", self.on_line(keys), why, down=tray.down)
            for keys in (blacks, whites)
        )
        return look.key_pegs(tray, guess.scales[tray.across], blacks, whites)

    @property
    def starts_the_game(self) -> Expr:
        """A rule for the box that holds the last N or #.

        Validation sees the sheet as it would be after the entry, when that line's turn is 0.
        """
        sign = UPPER(LEFT(self.roll.boxes, 1))
        return AND(self.turn == 0, OR(sign == NEW_GAME, sign == NAMED_GAME))

    def guard_earlier_games(self) -> None:
        refusal = "This line is above the game in play. Type in the row that the arrow points to."
        is_open = OR(self.turn > 0, self.starts_the_game)
        self.roll.boxes.validate(Validation(refusal, condition=is_open))
