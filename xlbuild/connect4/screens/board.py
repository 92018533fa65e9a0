"""The live game's `Board` sheet: the discs, the advice and the settings, and then the boxes."""

from xlbuild.connect4.formulas.advice import advice
from xlbuild.connect4.formulas.annotations import hinted_look, reviewed_look
from xlbuild.connect4.formulas.board_view import BoardView
from xlbuild.connect4.formulas.entries import box_columns
from xlbuild.connect4.formulas.live_game import LiveGame
from xlbuild.connect4.formulas.settings import ON
from xlbuild.connect4.formulas.status import mood, status_line
from xlbuild.connect4.rules import HEIGHT, WIDTH
from xlbuild.connect4.screens import discs
from xlbuild.connect4.screens.boxes import draw_boxes, place_boxes
from xlbuild.connect4.screens.settings_panel import fill_settings, place_settings
from xlbuild.sheet import printout, style
from xlbuild.sheet.functions import IF, OR, flag
from xlbuild.sheet.layout import Book, Range, Sheet
from xlbuild.sheet.mirrors import Mirrors
from xlbuild.sheet.style import Style

TITLE_ROW, STATUS_ROW, HEADING_ROW, FIRST_ROW = range(4)
KEY_ROW = FIRST_ROW + HEIGHT + 1
BOARD_COLUMN = 2
PANEL_COLUMN, PANEL_WIDTHS = BOARD_COLUMN + WIDTH + 2, (84, 90, 84, 90)
BOXES_COLUMN = PANEL_COLUMN + len(PANEL_WIDTHS) + 1
HOLE_WIDTH, HOLE_HEIGHT, BOX_WIDTH = 56, 54, 48
OUT_OF_SIGHT = 1500  # pixels between the last boxes and the copy that is printed
KEYS = "Type 1 to 7, or:    N  new game     U  undo     H  hint     B  back     F  forward"
MOODS = {"Warning": discs.WARNING, "Won": style.GOOD_NEWS, "Lost": style.BAD_NEWS, **discs.SIDES}


class BoardSheet:
    """It places the `inputs`. `show` then draws the game that follows from them."""

    def __init__(self, book: Book) -> None:
        self.sheet = sheet = book.sheet(
            "Board", style.PAGE, protection="strict", pinned=(0, BOXES_COLUMN)
        )
        boxes_widths = [BOX_WIDTH] * len(box_columns)
        board_widths = [8, *[HOLE_WIDTH] * WIDTH, 8]
        sheet.set_widths([14, *board_widths, 12, *PANEL_WIDTHS, 12, *boxes_widths, OUT_OF_SIGHT])
        sheet.set_heights([32, 28, 24, *[HOLE_HEIGHT] * HEIGHT, 8, 24])
        sheet.at(TITLE_ROW, 1, style.TITLE, wide=4).write("Connect 4")
        keys = style.PAGE.but(colour=style.GOLD, size=11, align="right", shrink=True)
        sheet.at(TITLE_ROW, 5, keys, wide=BOXES_COLUMN - 6).write(KEYS)
        self.mirrors = Mirrors(sheet, printout.FIRST_COLUMN + printout.COLUMNS + 1)
        boxes = place_boxes(sheet, FIRST_ROW, BOXES_COLUMN, KEY_ROW + 1, self.mirrors)
        self.inputs = place_settings(boxes, FIRST_ROW + 2, PANEL_COLUMN)

    def show(self, game: LiveGame, workings: Sheet, opponent: str, level: str, number: int) -> None:
        status = self._status(game)
        view = BoardView(workings, game.line_map, game.shown_moves)
        self._discs(game, view).print_copy(view, "Connect 4", status)
        draw_boxes(self.inputs.boxes, game, self.mirrors)
        fill_settings(self.inputs, game, self.mirrors, opponent, level, number)
        self._advice(game)

    def _line(self, row: int, look: Style, label: str, name: str | None = None) -> Range:
        """A cell as wide as the part of the sheet that does not scroll."""
        return self.sheet.at(row, 1, look, wide=BOXES_COLUMN - 2, label=label, name=name)

    def _status(self, game: LiveGame) -> Range:
        status = self._line(STATUS_ROW, style.BANNER.but(size=13), "Status", "Status")
        status.calc(status_line(game), why="Whose turn it is, who won, or what to correct.")
        why = "The status line is gold for your win and red for your loss, or else warns."
        shown = self.mirrors.calc("Mood", mood(game), why)
        for name, colours in MOODS.items():
            status.highlight(shown == name, colours)
        return status

    def _discs(self, game: LiveGame, view: BoardView) -> discs.Discs:
        board, mirrors = discs.Discs(self.sheet, FIRST_ROW, BOARD_COLUMN), self.mirrors
        is_earlier = game.shown < game.verdict.pieces
        numbers = mirrors.calc(
            "Numbers shown",
            flag(OR(game.settings.show_numbers == ON, is_earlier)),
            why="1 if Move numbers is on, or the board is stepped back.",
        )
        has_threats = OR(is_earlier, game.is_over == 0)
        look = reviewed_look(view, game.turning_point, has_threats)
        look = hinted_look(view, look, game.hint, game.diagram, game.shown == game.verdict.pieces)
        board.draw(view, mirrors, numbers == 0, look, discs.REVIEWED | discs.HINTED)
        hinted = Style(style.GOLD, number_format='"▼"0"▼"')
        why = "The hint is for the latest board, so an earlier one does not show it."
        column = mirrors.calc("Hinted column", IF(is_earlier, "", game.hint), why)
        board.headings.highlight(board.headings == column, hinted)
        review_key = IF(has_threats, f"{discs.MARKS_KEY}    {discs.THREATS_KEY}", discs.MARKS_KEY)
        self._line(KEY_ROW, style.HINT.but(size=10, shrink=True, align="left"), "Key").calc(
            IF(numbers == 1, discs.NUMBERED_KEY, discs.PLAIN_KEY)
            & IF(game.review.length > 0, "    " & review_key, ""),
            why="Explains the signs on the board.",
        )
        return board

    def _advice(self, game: LiveGame) -> None:
        sheet, wide = self.sheet, len(PANEL_WIDTHS)
        sheet.at(HEADING_ROW, PANEL_COLUMN, style.HEADING, wide=wide, label="Heading").calc(
            "Game " & (game.entries.rematch + 1), why="Counts the games played in these boxes."
        )
        look = style.PANEL.but(colour=style.CHALK, size=12, align="left", indent=1, wrap=True)
        sheet.at(
            FIRST_ROW, PANEL_COLUMN, look, wide=wide, tall=2, label="Advice", name="Advice"
        ).calc(advice(game), why="A hint, a remark on the move on show, or where the game turned.")
