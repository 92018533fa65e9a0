"""Tries every reading of a file, and gives the games on which the readings agree."""

import os
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from xlbuild.connect4.games_file import checks, game_rows, lookalikes, move_rows
from xlbuild.connect4.games_file.game_rows import Reading
from xlbuild.connect4.games_file.headings import Role
from xlbuild.connect4.games_file.leftovers import check_leftovers
from xlbuild.connect4.games_file.notation import EXAMPLE, MAX_TEXT, TOO_LONG, number_of, quoted
from xlbuild.connect4.games_file.places import Place, Record, entries_at, places_in
from xlbuild.connect4.games_file.rows import MAX_GAMES, TOO_MANY, LineError
from xlbuild.connect4.games_file.sources import read_source
from xlbuild.connect4.games_file.table import Table, check_no_boards, find_table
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
    try:
        name, rows, unit, has_lines = read_source(Path(path), moves_column is None)
        table = find_table(rows, moves_column)
        how, records = agreed(table, moves_column, has_lines) if table.body else ("", [])
        checks.check_starters(rows, table, records)
        checks.check_notations(records, first_column)
        games = [game_of(record, place, first_column) for place, record in enumerate(records, 1)]
    except LineError as error:
        raise InputError(f"{path}, {unit} {max(error.line, 1)}: {error}") from error
    if not games:
        end = f", and ends with {quoted(', '.join(rows[-1].cells))}" if rows else ""
        raise InputError(f"{path} holds no games{end}. {EXAMPLE}")
    count = f"{len(games)} game{'s' * (len(games) > 1)}"
    description = f"Read {count} from {name}: {how}, as {notations_of(records, first_column)}."
    return GamesFile(games, description, notes_on(games))


def agreed(table: Table, choice: str | None, has_lines: bool) -> tuple[str, list[Record]]:
    """What all the readings that survive give. If none does, the likeliest place says why."""
    if not table.columns(Role.MOVES, Role.GAME, Role.TURN):
        check_no_boards(table.body)
    survivors, failures = [], []
    for place in places_in(table, choice):
        try:
            readings = readings_at(place, has_lines)
            survivors += [(place, reading, records_of(reading)) for reading in readings]
        except LineError as failure:
            failures.append(failure)
    if not survivors:
        raise failures[0]
    (place, first, records), *others = survivors
    for other_place, other, other_records in others:
        for pair in zip_longest(records, other_records, fillvalue=Record(0, "", [])):
            if (games := [" ".join(m.column for m in game.moves) for game in pair])[0] != games[1]:
                how = other.how if other_place is place else place.label(other_place.start)
                both = f"as {first.how} this is {quoted(games[0])}, and as {how} {quoted(games[1])}"
                raise LineError(pair[0].line or pair[1].line, f"{both}. {other.cure}")
    return f"{first.how}, in {place.label(place.start)}", records


def readings_at(place: Place, has_lines: bool) -> list[Reading]:
    """The readings of one place. Only those that are proven outrank the plain one.

    The plain one drops nothing, so any other can only raise a doubt, by differing from it.
    """
    entries = [*entries_at(place)]
    if not (played := [entry for entry in entries if entry.text]):
        raise LineError(place.table.body[-1].line, f"{place.label(place.start)} holds no games.")
    if not place.is_chosen:
        check_leftovers(place, entries)
    if move_rows.fits(place, played):
        return [Reading("a move to a row", move_rows.a_move_to_a_row(place, played))]
    check_no_boards([entry.row._replace(cells=[entry.text]) for entry in played])
    # A name with no moves is a game, above the last one. A number with none is a spare row.
    names, entries = place.names, entries[: entries.index(played[-1]) + 1]
    entries = [entry for entry in entries if entry.text or entry.row.words_in(names)]
    found = [Reading("a game to a row", game_rows.a_game_to_a_row(entries))]
    found += game_rows.a_number_last(entries)
    if not place.is_chosen:
        lookalikes.check_first_rows(place, played)
        lookalikes.check_short_rows(place, played)
        lookalikes.check_no_figures(place, played)
        found += () if place.table.header.cells else game_rows.a_number_first(entries)
        found += game_rows.wrapped(entries) if has_lines and not place.numbered else ()
    return [reading for reading in found if reading.is_proven] or found


def records_of(reading: Reading) -> list[Record]:
    records = [*islice(reading.records, MAX_GAMES + 1)]
    if len(records) > MAX_GAMES:
        raise LineError(records[-1].line, f"this is game {MAX_GAMES + 1}, and {TOO_MANY}")
    for record in records:
        checks.check_game(record.moves)
    return records


def game_of(record: Record, place: int, first_column: int) -> Game:
    shift = 1 - first_column
    columns = (number_of(move.column) + shift * move.column.isdecimal() for move in record.moves)
    game = Game(record.name or f"Game {place}", ", ".join(map(str, columns)))
    if max(map(len, game)) > MAX_TEXT:
        raise LineError(record.line, TOO_LONG)
    return game


def notes_on(games: list[Game]) -> list[str]:
    long = [game for game in games if game.moves.count(",") >= SIZE]
    others = f", as do {len(long) - 1} more of the games" * (len(long) > 1)
    return [
        f"Note: {quoted(game.name)} has over {SIZE} moves{others}. A board holds {SIZE}, so "
        "the rest are not played. See that no row joins two games."
        for game in long[:1]
    ]


def notations_of(records: list[Record], first_column: int) -> str:
    moves = [move for record in records for move in record.moves]
    digits = f"digits {first_column} to {first_column + WIDTH - 1}"
    used = dict.fromkeys(
        digits if m.column.isdecimal() else "squares such as d1" if m.row else "letters A to G"
        for m in moves
    )
    return " and ".join(used) + " with players" * any(move.player for move in moves)
