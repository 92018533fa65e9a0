"""The replay's `Work` sheet: one game's board and result.

The published model fixes three places: the moves in C3, the results in B6:E6, the board in B9:H14.
"""

from typing import Unpack

from xlbuild.connect4.formulas.annotations import reviewed_look
from xlbuild.connect4.formulas.board_view import BoardView
from xlbuild.connect4.formulas.replayed import Selection
from xlbuild.connect4.formulas.review import Review
from xlbuild.connect4.formulas.stepping import UP_TO_RULE
from xlbuild.connect4.formulas.turning_point import TurningPoint
from xlbuild.connect4.rules import HEIGHT, ROW_LETTERS, WIDTH
from xlbuild.connect4.screens.discs import (
    MARKS_KEY,
    NUMBERED_KEY,
    PLATE,
    SIDES,
    THREATS_KEY,
    WARNING,
    Discs,
)
from xlbuild.connect4.screens.games import RESULTS, GamesSheet
from xlbuild.sheet import style
from xlbuild.sheet.address import locate
from xlbuild.sheet.functions import AND, IF, LEN
from xlbuild.sheet.inputs import as_text, is_whole
from xlbuild.sheet.layout import Axis, Range, RangeOptions, Sheet, Validation
from xlbuild.sheet.mirrors import Mirrors
from xlbuild.sheet.style import Style

TITLE = "Connect 4 replay"
RESULT_NAMES = ("Winner", "Pieces", "FinalColumn", "FinalRow")
TO_THE_EDGE = 12  # columns from C to N
ADVICE = {
    "N9": "Type a game's number. Games are listed, and can be added, on the Games sheet.",
    "N10": "Type one move's number after another to step through. Delete shows the whole game.",
    "N13": NUMBERED_KEY,
    "N14": f"{MARKS_KEY}\n{THREATS_KEY}",
}


class WorkSheet:
    """It places the `number` of a game and `up_to`. `show` then draws that game."""

    def __init__(self, sheet: Sheet, count: int) -> None:
        self.sheet = sheet
        sheet.set_widths([24, *[60] * WIDTH, 12, 116, 0, 76, 28, 330])
        sheet.set_heights([30, 22, 20, 20, 17, 22, 5, 20, *[46] * HEIGHT, 8])
        self._at("B1", style.TITLE.but(size=18), wide=WIDTH).write(TITLE)
        for cell, text in ADVICE.items():
            self._at(cell, style.HINT.but(size=10, wrap=True)).write(text)
        self._inputs(count)

    def _at(self, cell: str, look: Style, **options: Unpack[RangeOptions]) -> Range:
        return self.sheet.at(*locate(cell), look, **options)

    def _inputs(self, count: int) -> None:
        caption, field = style.CAPTION.but(size=12), style.FIELD.but(size=14)
        self._at("J9", caption).write("Game")
        self._at("J10", caption).write("Up to move")
        # LibreOffice's Enter skips a hidden column. Game is merged from one, so Enter after
        # Up to move finds no other input, and the next number steps the same game.
        self.number = self._at("K9", field, wide=2, label="Game number", name="GameNumber")
        message = f"Type a game's number from 1 to {count}."
        self.number.input(Validation(message, condition=is_whole(self.number, count)), [[1]])
        self.up_to = self._at("L10", field, label="Up to move", name="UpToMove")
        self.up_to.input(UP_TO_RULE)
        self.sheet.cursor = self.number

    def show(self, games: GamesSheet, chosen: Selection, view: BoardView) -> None:
        name = self._name_and_moves(games, chosen)
        winner, pieces, *_ = self._results(games, chosen)
        look = style.HINT.but(colour=style.GOLD, shrink=True)
        note = self._at("C4", look, label="Note", wide=TO_THE_EDGE).calc(
            chosen.note(games.notes, pieces), why="What needs attention, if anything."
        )
        discs = Discs(self.sheet, *locate("B9"))
        discs.draw(view, Mirrors(self.sheet, locate("P1")[1]), annotated=self._review(chosen, view))
        self._at("A9", PLATE, down=Axis("Letter", ROW_LETTERS)).write(*ROW_LETTERS[::-1])
        result = IF(winner == "", "", "Winner: " & winner & ".  Pieces: " & pieces & ".")
        discs.print_copy(view, TITLE, name, result, note)

    def _review(self, chosen: Selection, view: BoardView) -> Range:
        """Say where the game turned, and give the board's looks with the review's marks."""
        review = Review(chosen.sheet, chosen.played)
        turn, shown = TurningPoint(review), LEN(view.digits)
        is_earlier = shown < review.length
        remark = review.remark(shown)
        look = style.PANEL.but(colour=style.CHALK, size=12, align="left", indent=1, wrap=True)
        self._at("L11", look, wide=3, tall=2, label="Advice", name="Advice").calc(
            IF(AND(is_earlier, remark != ""), remark, turn.sentence),
            why="A remark on the move on show, if it has a mark; or else where the game turned.",
        )
        return reviewed_look(view, turn, is_earlier)

    def _name_and_moves(self, games: GamesSheet, chosen: Selection) -> Range:
        caption = style.HINT.but(align="left")
        self._at("B2", caption).write("Name")
        self._at("B3", caption).write("Moves")
        name = self._at("C2", style.HEADING.but(shrink=True), label="Name", wide=TO_THE_EDGE)
        name.calc(as_text(chosen.of(games.names)), why="The chosen game's name.")
        look = style.PAGE.but(size=11, shrink=True)
        self._at("C3", look, label="Moves", name="Moves", wide=TO_THE_EDGE).calc(
            as_text(chosen.of(games.moves)), why="The chosen game's moves, as they were typed."
        )
        return name

    def _results(self, games: GamesSheet, chosen: Selection) -> list[Range]:
        self._at("B5", style.PANEL.but(size=8, shrink=True), across=RESULTS).write(*RESULTS.labels)
        look = style.PANEL.but(colour=style.CHALK, size=12, bold=True, shrink=True)
        cells = self._at("B6", look, across=RESULTS).columns()
        results = [
            cell.part(name=name, label=name).calc(chosen.of(source), "The chosen game's result.")
            for cell, source, name in zip(cells, games.results.columns(), RESULT_NAMES, strict=True)
        ]
        for name, colours in (SIDES | {"Illegal": WARNING}).items():
            cells[0].highlight(cells[0] == name, colours)
        return results
