"""The live game's `Record` sheet. It is apart because on the board only inputs can be selected."""

from xlbuild.sheet import style
from xlbuild.sheet.layout import Axis, Range, Sheet

ADVICE = (
    "A digit for each move: the column that it was played in. Red made the first.",
    "To keep the game, copy this cell into the Games sheet of the replay workbook.",
    "Paste it as a value (Paste Special), or the copy will change with your next game.",
    "To play on from a position, type the moves up to it into Opening on the Board sheet.",
)


def show_record(sheet: Sheet, played: Range) -> None:
    sheet.set_widths([14, 640])
    sheet.set_heights([40, 34, 10])
    sheet.at(0, 1, style.PAPER_TITLE).write("The record of this game")
    look = style.RESULT.but(size=14, align="left")
    sheet.cursor = sheet.at(1, 1, look, label="Record", name="Played").calc(
        played, why="Every move that counts, in a cell that can be copied."
    )
    sheet.at(3, 1, style.NOTE, down=Axis("Advice", ADVICE)).write(*ADVICE)
