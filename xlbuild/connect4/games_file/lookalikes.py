"""Refuses rows that are written like games, but may be a header, turns or figures."""

import re

from xlbuild.connect4.games_file.headings import Role
from xlbuild.connect4.games_file.notation import EXAMPLE, SHORTEST_WIN, is_complete, moves_if_any
from xlbuild.connect4.games_file.places import GAME_OR_TURN, Entry, Place
from xlbuild.connect4.games_file.rows import SAMPLE, LineError, most
from xlbuild.connect4.games_file.table import YEAR
from xlbuild.connect4.rules import WIDTH

FIGURES = rf"0|6 7|7 6|\d[-:]\d|{YEAR.pattern}|(\W*[a-z]{{3,}}\W+\d){{1,2}}"  # 6 7 is a size.
COUNTING = ("1234567", "0123456", "abcdefg", "1122334")  # as in col1, col2 or R1, Y1, R2, Y2


def check_first_rows(place: Place, entries: list[Entry]) -> None:
    """The table may start with a header such as 1, 2, 3, or give each player a row."""
    first, *others = entries
    moves, is_widest = moves_if_any(first.text), all(first.cells >= e.cells for e in others)
    opening = "".join(move.column for move in moves[:WIDTH])
    counts = len(opening) > 2 and any(each.startswith(opening) for each in COUNTING)
    if counts and others and first.cells > 2 and is_widest and not place.is_headed:
        cause = "this could be a header or a game. Use Move 1, Move 2 as a header."
        raise LineError(first.row.line, cause)
    names = " ".join(entry.name for entry in entries[:2]).lower()
    if re.fullmatch("red( moves)? (yellow|blue)( moves)?", names) and not is_complete(moves):
        cause = "each player seems to have a row. Write all the moves in one, in order of play."
        raise LineError(first.row.line, cause)


def check_short_rows(place: Place, entries: list[Entry]) -> None:
    """Rows that are all short may be a turn each, or count the moves of a game with a result."""
    first, names = entries[0], {entry.name for entry in entries}
    rows = [re.split("[ ,;]+", entry.text) for entry in entries[:-1][:SAMPLE]]
    are_even = len(rows) > 2 and {*map(len, rows)} in ({2}, {3}, {4})
    are_bare = all(word.isalnum() and len(word) < 3 for row in rows for word in row)
    are_vouched_for = place.is_headed or first.section or len(names) == len(entries)
    if are_even and are_bare and not are_vouched_for:
        raise LineError(first.row.line, GAME_OR_TURN)
    columns = place.table.columns(Role.RESULT)
    results = (entry.row.first_in(columns).lower() for entry in entries)
    are_over = most(result not in ("", "unfinished", "illegal") for result in results)
    if are_over and all(len(entry.text) < 3 for entry in entries):
        cause = f"{first.text} is too short for a game with a result, and may count its moves."
        raise LineError(first.row.line, f"{cause} {EXAMPLE}")


def check_no_figures(place: Place, entries: list[Entry]) -> None:
    """Above or below the games, a short row may be their count, a year, a score or a tally."""
    games = [e for e in entries if len(e.text) >= SHORTEST_WIN and len(moves_if_any(e.text)) > 2]
    names = {game.name for game in games} - {""}
    is_spread = place.numbered or any(entry.cells > 1 for entry in entries)
    figure = re.compile(rf"{len(games)}|{FIGURES}", re.IGNORECASE)
    for row, name, text, _, _ in entries:
        if is_spread and re.fullmatch(r"\d\d", text):  # As a text, it would be the moves 1 and 2.
            raise LineError(row.line, f"the only move, {text}, is no column. Correct it.")
        if games and not games[0].row.line <= row.line <= games[-1].row.line:
            is_apart = row.line > games[-1].row.line + len(entries) - len(games)
            is_total = len(text) < 3 and (is_apart or name in names)
            if is_total or (not name and figure.fullmatch(text)):
                cure = "Delete it, or keep it with --moves-column."
                raise LineError(row.line, f'"{text}" could be a figure or a short game. {cure}')
