"""The `mastermind` workbook: the board, the coach and the friend's sheet."""

from xlbuild.errors import InputError
from xlbuild.files.saving import PathLike
from xlbuild.game_number import chosen_or_random
from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.coach import coach
from xlbuild.mastermind.formulas.game import scored_rows, secret_in_play, standing_of
from xlbuild.mastermind.formulas.game_status import status
from xlbuild.mastermind.formulas.roll import follow_roll
from xlbuild.mastermind.options import COACH_LIMIT, options_from
from xlbuild.mastermind.screens.board import Board
from xlbuild.mastermind.screens.friend import FriendSheet
from xlbuild.sheet import style
from xlbuild.sheet.layout import Book
from xlbuild.sheet.tables import workings_sheet


def declare(template: PathLike | None = None, **overrides: object) -> Book:
    options = options_from(template, **overrides)
    if options.zero:
        raise InputError(
            "zero = true is for mastermind-match and mastermind-helper, because 0 gives up in "
            "this game; build one of those, or leave zero out"
        )
    number = chosen_or_random(options.game)
    book = Book(options.title, seed=number)
    axes = Axes.of(options.guesses, options.pegs, options.colours)
    board = Board(book.sheet("Board", style.PAGE), options, axes)
    friend = FriendSheet(book.sheet("Friend", style.PAGE), options, axes)

    workings = workings_sheet(book, "Workings", "This sheet shows the secret.")
    lines = workings_sheet(book, "Lines", "Finds the game in play.")
    roll = follow_roll(lines, "Each line", board.guesses, axes.turns, named=True)
    roll.start.part(name="LinesAbove").publish()
    secret = secret_in_play(workings, options, axes, board.game, friend.code, roll)
    rows = scored_rows(workings, axes, secret, roll)
    standing = standing_of(workings, axes, rows)
    said = status(workings, options, axes, secret, rows, standing, roll.again)

    board.show_status(said, rows, standing)
    view = board.show_game(roll, secret, rows, standing, said)
    board.guard_guesses(view, rows, standing, said)
    board.show_game_number(number, roll, secret, standing)
    board.show_help()
    if options.coached:
        sheet = workings_sheet(book, "Coach", "Which codes fit the clues so far.")
        board.show_coach(view, coach(sheet, options, axes, board.ask_for_coach(), rows), said)
    elif options.coach:
        board.show_no_coach()
        book.notices.append(
            f"the coach is left out: {options.code_count:,} codes x {options.guesses} guesses "
            f"is more than {COACH_LIMIT:,}"
        )

    friend.ask_for_code(standing.last_begun)
    friend.show_status(secret, roll)
    friend.offer_random_code(workings)
    return book
