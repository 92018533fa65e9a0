"""Tries every reading of a file, and gives the games on which the readings agree."""

import os
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from xlbuild.connect4.games_file import checks, lookalikes
from xlbuild.connect4.games_file.columns import Place, places_in
from xlbuild.connect4.games_file.entries import Record
from xlbuild.connect4.games_file.headings import Role
from xlbuild.connect4.games_file.notation import (
    EXAMPLE,
    LETTERS,
    MAX_TEXT,
    TOO_LONG,
    moves_if_any,
    quoted,
)
from xlbuild.connect4.games_file.readings import Reading, readings_at
from xlbuild.connect4.games_file.rows import MAX_GAMES, TOO_MANY, LineError, Row
from xlbuild.connect4.games_file.sources import read_source
from xlbuild.connect4.games_file.table import find_table
from xlbuild.connect4.rules import SIZE, WIDTH
from xlbuild.errors import InputError


class Game(NamedTuple):
    name: str
    moves: str  # such as "4, 4, 5, 3", legal or not


class GamesFile(NamedTuple):
    games: list[Game]
    description: str  # one line that says what was read
    notes: list[str]


def read_games(
    path: str | os.PathLike[str], first_column: int = 1, moves_column: str | None = None
) -> GamesFile:
    """The games of a file: the same list whatever form they were saved in.

    `first_column` is the digit that the file gives the leftmost column of the board, 0 or 1.
    `moves_column` is the heading or the letter of the file's column in which the moves start.
    """
    unit = "line"
    records: list[Record] = []
    try:
        source = read_source(Path(path), finds_questions=moves_column is None)
        rows, unit = source.rows, source.unit
        table = find_table(rows, moves_column)
        if table.body:
            places = places_in(table, moves_column)
            how, records = agreed_at(places, source.has_lines)
        checks.check_starters(rows, table, records)
        lookalikes.check_all_are_games(records)
        checks.check_notations(records, first_column)
        games = [game_of(record, place, first_column) for place, record in enumerate(records, 1)]
    except LineError as error:
        raise InputError(f"{path}, {unit} {max(error.line, 1)}: {error}") from error
    if not games:
        end = f", and ends with {quoted(', '.join(rows[-1].cells))}" if rows else ""
        where = f" in {unit} {rows[-1].line}" if rows and rows[-1].line else ""
        raise InputError(f"{path} holds no games{end}{where}. {EXAMPLE}")
    count = f"{len(games)} game{'s' * (len(games) > 1)}"
    how = f"{how}, in {places[0]}, as {notations_of(records, first_column)}"
    return GamesFile(games, f"Read {count} from {source.name}: {how}.", notes_on(games))


def agreed_at(places: list[Place], has_lines: bool) -> tuple[str, list[Record]]:
    """The reading of the first place, unless another place may hold other games.

    A slip in one column does not hand the file to another column, whose games may be wrong ones.
    """
    main, *rivals = places
    for rival in rivals:
        left, right = sorted((main, rival), key=lambda place: place.moves)
        if row := first_row_that_differs(left, right):
            one, other = (f"{p} has {quoted(row.at(p.moves[0]))}" for p in (left, right))
            cure = "Choose one with --moves-column, or join them if each has a part of the game."
            raise LineError(
                row.line, f"two columns could hold the moves: {one} and {other}. {cure}"
            )
    return agreed(readings_at(main, has_lines))


def first_row_that_differs(one: Place, other: Place) -> Row | None:
    def game(place: Place, row: Row) -> tuple[str, list[str]]:
        text = ", ".join(filter(None, map(row.at, place.moves)))
        return row.first_in(names[place is one]), [m.column for m in moves_if_any(text)] or [text]

    names = [place.names if place.table.columns(Role.GAME) else [] for place in (other, one)]
    return next((row for row in one.table.body if game(one, row) != game(other, row)), None)


def agreed(readings: list[Reading]) -> tuple[str, list[Record]]:
    first, *others = readings
    records = records_of(first)
    for other in others:
        if difference := first_difference(records, records_of(other)):
            one, two = (quoted(" ".join(m.column for m in record.moves)) for record in difference)
            both = f"as {first.how} it is {one}, and as {other.how} {two}"
            raise LineError(difference[0].row.line, f"{other.doubt}: {both}. {other.cure}")
    return first.how, records


def records_of(reading: Reading) -> list[Record]:
    records = list(islice(reading.records, MAX_GAMES + 1))
    if len(records) > MAX_GAMES:
        raise LineError(records[-1].row.line, f"this is game {MAX_GAMES + 1}, and {TOO_MANY}")
    return records


def first_difference(ones: list[Record], others: list[Record]) -> tuple[Record, Record] | None:
    for one, other in zip_longest(ones, others):
        one, other = one or other._replace(moves=[]), other or one._replace(moves=[])
        if [move.column for move in one.moves] != [move.column for move in other.moves]:
            return one, other
    return None


def game_of(record: Record, place: int, first_column: int) -> Game:
    checks.check_game(record.moves)
    columns = (
        LETTERS.get(move.column) or (move.column if first_column else str(int(move.column) + 1))
        for move in record.moves
    )
    game = Game(record.name or f"Game {place}", ", ".join(columns))
    if max(map(len, game)) > MAX_TEXT:
        raise LineError(record.row.line, f"{TOO_LONG}. Shorten it.")
    return game


def notes_on(games: list[Game]) -> list[str]:
    long = [game for game in games if game.moves.count(",") >= SIZE]
    if not long:
        return []
    others = f", as do {len(long) - 1} more of the games" * (len(long) > 1)
    return [
        f"Note: {quoted(long[0].name)} has over {SIZE} moves{others}. A board holds {SIZE}, so "
        "the rest are not played. See that no row joins two games."
    ]


def notations_of(records: list[Record], first_column: int) -> str:
    names = {
        "digits": f"digits {first_column} to {first_column + WIDTH - 1}",
        "letters": "letters A to G",
        "squares": "squares such as d1",
    }
    moves = [move for record in records for move in record.moves]
    used = dict.fromkeys(names[move.notation] for move in moves)
    return " and ".join(used) + " with players" * any(move.player for move in moves)
