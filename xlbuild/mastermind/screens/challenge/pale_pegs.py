"""Pegs as the hand-out's light sheets show them."""

from xlbuild.mastermind.options import PALETTE
from xlbuild.mastermind.rules import COLOURS
from xlbuild.sheet import style
from xlbuild.sheet.layout import Range
from xlbuild.sheet.style import Style

PEG, PEG_WIDTH = style.CELL.but(bold=True), 34


def coloured(pegs: Range) -> Range:
    """Give each peg a pale shade of its colour, so that repeats are easy to see."""
    for number, colour in enumerate(PALETTE[:COLOURS], start=1):
        pale = bytes((channel + 255) // 2 for channel in bytes.fromhex(colour[1:]))
        pegs.highlight(pegs == number, Style(fill=f"#{pale.hex().upper()}"))
    return pegs
