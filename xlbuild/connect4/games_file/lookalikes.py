"""Refuses rows that are written like games, but may be counts, turns, totals or headings."""

import re
from itertools import pairwise

from xlbuild.connect4.games_file.clutter import YEAR
from xlbuild.connect4.games_file.columns import SHORTEST_WIN, Place
from xlbuild.connect4.games_file.entries import Entry, Record
from xlbuild.connect4.games_file.headings import Role
from xlbuild.connect4.games_file.notation import EXAMPLE, is_complete, quoted
from xlbuild.connect4.games_file.rows import SAMPLE, LineError, counts_up, most, takes_turns

GAME_OR_TURN = (
    "each row could be a game or a turn. "
    "Add a header: Game, Moves for games, or such as Game, Player, Column for moves."
)
COUNTING = ("1234567", "abcdefg", "11223344556677")  # as in col1, col2 or R1, Y1, R2, Y2


def check_not_counts(place: Place, entries: list[Entry]) -> None:
    """A table of results may count each game's moves, and not list them."""
    results = (entry.row.first_in(place.table.columns(Role.RESULT)).lower() for entry in entries)
    if (
        place.moves[0] in place.table.columns(Role.MOVES)
        and all(re.fullmatch(r"\d\d?", entry.text) for entry in entries)
        and most(result not in ("", "unfinished", "illegal") for result in results)
    ):
        cause = f"{entries[0].text} is too short for a game with a result, and may count its moves."
        raise LineError(entries[0].row.line, f"{cause} {EXAMPLE}")


def check_not_turns(place: Place, entries: list[Entry]) -> None:
    """Short rows of one length may be a turn each, such as `turn, column` or `row, column`."""
    is_one_turn = [len(entry.text) for entry in entries] == [1] and place.moves[0] > 1  # 1,X,4
    if is_one_turn and not place.table.header.cells:
        raise LineError(entries[0].row.line, GAME_OR_TURN)
    rows = [tuple(re.split("[ ,;]+", entry.text)) for entry in entries[:-1][:SAMPLE]]
    if place.table.columns(Role.MOVES) or len(rows) < 3 or {*map(len, rows)} not in ({2}, {3}, {4}):
        return
    names = [entry.name for entry in entries if entry.name]
    columns = [*zip(*rows, strict=True)]
    are_counted = any(takes_turns(cells[:6]) or counts_up(cells[:4]) for cells in columns)
    are_pairs = len(columns) == 2 and len({*rows}) > 1
    is_doubtful = len({*names}) < len(names) if names else are_counted or are_pairs
    if is_doubtful and all(word.isalnum() and len(word) < 3 for word in rows[0]):
        raise LineError(entries[0].row.line, GAME_OR_TURN)


def check_no_figures(place: Place, entries: list[Entry]) -> None:
    """Among long games, a short number may be their count, a year, a score or a player's total."""
    games = [entry for entry in entries if len(entry.text) >= SHORTEST_WIN]
    if not games:
        return
    names, last = {game.name for game in games} - {""}, games[-1].row.line
    is_spaced = all(b.row.line > a.row.line + 1 for a, b in pairwise(entries)) and len(entries) > 2
    figure = re.compile(rf"0|{len(games)}|6 7|7 6|\d[-:]\d|{YEAR.pattern}")
    for above, entry in pairwise([entries[0], *entries]):
        row, name, text = entry
        is_apart = row.line > above.row.line + 1 and not is_spaced
        is_below = (
            row.line > last and re.fullmatch(r"\d\d?", text) and sum(map(bool, row.cells)) < 3
        )
        is_outside = not games[0].row.line <= row.line <= last and not place.table.header.cells
        if (is_below and (is_apart or name in names)) or (
            is_outside and not name and figure.fullmatch(text)
        ):
            cause = (
                f"{quoted(', '.join(filter(None, row.cells)))} could be a figure or a short game."
            )
            raise LineError(row.line, f"{cause} Delete it, or keep it with --moves-column.")


def check_all_are_games(records: list[Record]) -> None:
    """A row that is written unlike the next may be a header or a score, or one player's moves."""
    for (row, name, moves), (below, other, following) in pairwise(records):
        if not moves or not following:
            continue
        styles = [(game[0].notation, bool(game[0].player)) for game in (moves, following)]
        columns = "".join(move.column for move in moves)
        counts = len(moves) > 2 and any(each.startswith(columns[:7]) for each in COUNTING)
        if row is records[0].row and counts and styles[0] != styles[1] and not following[0].player:
            raise LineError(
                row.line, "this could be a header or a game. Use Move 1, Move 2 as a header."
            )
        for line, game, beside in (row.line, moves, following), (below.line, following, moves):
            if len(game) < 3 and game[0].player and not beside[0].player:  # Red 2, Yellow 1
                raise LineError(line, "this could be a score or a game. Delete or complete it.")
        are_sides = re.fullmatch("red( moves)? (yellow|blue)( moves)?", f"{name} {other}".lower())
        if are_sides and len(moves) - len(following) in (0, 1) and not is_complete(moves):
            cause = "each player seems to have a row. Write all the moves in one, in order of play."
            raise LineError(row.line, cause)
