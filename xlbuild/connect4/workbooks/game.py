"""The `connect4` workbook: a game against the sheet, or between two people."""

from collections.abc import Sequence

from xlbuild.connect4.formulas.live_game import LiveGame
from xlbuild.connect4.formulas.settings import OPPONENTS
from xlbuild.connect4.screens.board import BoardSheet
from xlbuild.connect4.screens.record import show_record
from xlbuild.connect4.search.features import LEVELS
from xlbuild.errors import InputError
from xlbuild.game_number import chosen_or_random
from xlbuild.sheet.inputs import listed
from xlbuild.sheet.layout import Book
from xlbuild.sheet.tables import workings_sheet


def declare(opponent: str = "yellow", level: str = "normal", game: int | None = None) -> Book:
    opponent, level = _spelt("opponent", opponent, OPPONENTS), _spelt("level", level, LEVELS)
    number = chosen_or_random(game)
    book = Book("Connect 4")
    board, record = BoardSheet(book), book.sheet("Record")
    live = LiveGame(book, board.inputs)
    shown = workings_sheet(book, "Shown", "How each disc and each hole is drawn.")
    board.show(live, shown, opponent, level, number)
    show_record(record, live.verdict.played)
    return book


def _spelt(what: str, value: str, choices: Sequence[str]) -> str:
    if str(value).title() not in choices:
        raise InputError(f"{what} must be {listed(choices).lower()}, not {value!r}")
    return value.title()
