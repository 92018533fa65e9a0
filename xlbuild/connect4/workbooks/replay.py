"""The `connect4-replay` workbook: a documented model without its macro, for many games at once."""

from collections.abc import Sequence

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.board_view import BoardView
from xlbuild.connect4.formulas.replayed import Selection, Verdicts
from xlbuild.connect4.games_file.games import Game, read_games
from xlbuild.connect4.rules import replay
from xlbuild.connect4.screens.games import GamesSheet
from xlbuild.connect4.screens.work import WorkSheet
from xlbuild.errors import InputError
from xlbuild.files.saving import PathLike
from xlbuild.sheet import style
from xlbuild.sheet.layout import Book
from xlbuild.sheet.tables import workings_sheet


def _game(name: str, digits: str) -> Game:
    return Game(name, ", ".join(digits))


EXAMPLE_GAMES = (
    _game("Game 1 (documented)", "533372252657763446435137751426111276216454"),
    _game("Game 2 (documented)", "464725232671436727537534121571653615263414"),
    _game("Game 3 (documented)", "554631756514452367722626451127277611343343"),
    _game("Ours: rising diagonal", "25664761655237174"),
    _game("Ours: falling diagonal", "2514522764467465"),
    _game("Ours: a draw", "734236151262247174335445371621555727146663"),
    _game("Ours: a win on move 42", "145646375727317733351452217552214134666264"),
    _game("Ours: five in a row", "61573566274"),
    _game("Ours: two lines at once", "1473134515243346"),
    _game("Ours: a column overflows", "44344444"),
)


def declare(
    games_file: PathLike | None = None, first_column: int = 1, moves_column: str | None = None
) -> Book:
    if first_column not in (0, 1):
        raise InputError(f"--first-column must be 0 or 1, not {first_column!r}.")
    if moves_column is not None and games_file is None:
        raise InputError("--moves-column picks a column of a games file. Name the file too.")
    book = Book("Connect 4 replay")
    games: Sequence[Game] = EXAMPLE_GAMES
    if games_file is not None:
        games, description, notes = read_games(games_file, first_column, moves_column)
        book.notices += [description, *notes]
        book.summary = _results_table(games)
    _add_sheets(book, games)
    return book


def _add_sheets(book: Book, games: Sequence[Game]) -> None:
    front = book.sheet("Work", style.PAGE)
    listing = GamesSheet(book.sheet("Games"), games)
    work = WorkSheet(front, len(listing.rows))
    shown = workings_sheet(book, "Shown", "The game that the Work sheet shows.")
    referee = workings_sheet(book, "Referee", "One row judges each game.")
    verdicts = Verdicts(referee, listing.rows, listing.moves)
    listing.show(verdicts)
    chosen = Selection(shown, work.number, work.up_to, len(listing.rows))
    view = BoardView(shown, grid.LineMap(book), chosen.moves_shown(verdicts.played))
    work.show(listing, chosen, view)


def _results_table(games: Sequence[Game]) -> list[Sequence[object]]:
    endings = [(game.name, replay(game.moves)) for game in games]
    rows = [
        [name, end.winner, end.pieces, end.column or "", end.row or "", end.note]
        for name, end in endings
    ]
    return [["Game", "Winner", "Pieces", "Column", "Row", "Note"], *rows]
