"""Accounts for every cell that a place leaves out. None may be a game, or a part of one."""

import re
from itertools import pairwise

from xlbuild.connect4.games_file import notation
from xlbuild.connect4.games_file.headings import OF_MOVES, Role, role
from xlbuild.connect4.games_file.notation import RESULT, SHORTEST_WIN, is_complete, likeness, quoted
from xlbuild.connect4.games_file.places import UNCLEAR, Entry, Place, is_piece
from xlbuild.connect4.games_file.rows import SAMPLE, LineError, Row, counts_up, most
from xlbuild.connect4.games_file.table import STRETCH

NUMBERED_NAME = re.compile(  # or a longer number, which is no move
    r"(?i)\b(game|match|round|heat|week|table|board|no|test|team|player|connect)\W*\d$| \d\d$"
)
CHOOSE = "Choose one with --moves-column, or write each whole game in one, in order of play."


def check_leftovers(place: Place, entries: list[Entry]) -> None:
    played = [entry for entry in entries if entry.text][:SAMPLE]
    for column in range(max(len(entry.row.cells) for entry in played)):
        beside = [entry for entry in played if entry.row.at(column)]
        if column != place.start and beside and is_rival(place, column, beside):
            row, columns = beside[0].row, sorted((column, place.start))
            both = " and ".join(f"{place.label(c)} has {quoted(row.at(c))}" for c in columns)
            raise LineError(row.line, f"two columns could hold the moves: {both}. {CHOOSE}")
    all_go_on = len(played) > 1 and all(any(e.row.cells[place.start + 1 :]) for e in played)
    worded = [column for column in place.names if re.search(r"\D\D", played[0].row.at(column))]
    for above, entry in pairwise([entries[0], *entries]):
        check_names(place, entry, above.row, worded)
        if entry.text:
            check_neighbours(place, entry, all_go_on)


def is_rival(place: Place, column: int, entries: list[Entry]) -> bool:
    """False for a copy, results, counts, words, what a heading explains, and short figures."""
    kind, cells = role(place.table.header.at(column)), [entry.row.at(column) for entry in entries]
    games = [notation.moves_if_any(entry.text) for entry in entries]
    pairs = [*zip(map(notation.moves_if_any, cells), games, strict=True)]
    if all(part and part == game for part, game in pairs) or all(map(RESULT.fullmatch, cells)):
        return False
    if kind is Role.PART:  # unless it only repeats how each of several whole games opens
        repeats = all(part == game[: len(part)] and is_complete(game) for part, game in pairs)
        return any(map(likeness, cells)) and not (repeats and len(pairs) > 1)
    if kind is Role.MOVES and role(place.table.header.at(place.start)) is Role.PART:
        return True
    if counts_up(cells) or most(map(str.__eq__, cells, (str(len(game)) for game in games))):
        return False
    if kind is Role.MOVES or most(is_complete(part) for part, _ in pairs):
        return True
    if kind not in (Role.UNKNOWN, Role.STARTER) or not most(map(likeness, cells)):
        return kind in OF_MOVES and not place.is_headed
    longest, kept = max(map(likeness, cells)), max(likeness(entry.text) for entry in entries)
    if place.is_headed:
        is_long = longest > max(kept, 2)
    else:
        is_long = longest >= kept or (longest > 2 and kept < SHORTEST_WIN)
    is_spelt_out = most(likeness(cell) > 1 and re.search("[ ,]", cell) for cell in cells)
    joined = (part + game if column < place.start else game + part for part, game in pairs)
    completes = not most(map(is_complete, games)) and all(map(is_complete, joined))
    return longest >= SHORTEST_WIN or is_long or is_spelt_out or completes


def check_names(place: Place, entry: Entry, above: Row, worded: list[int]) -> None:
    """A row may have a number and no moves. But a number among names may be moves out of place."""
    unheaded = max(place.start, len(place.table.header.cells))
    for column, cell in enumerate(entry.row.cells):
        if not entry.text:
            fewest = 1 if column in worded or column >= unheaded else SHORTEST_WIN
            is_figure = cell.isdecimal() or notation.DATE.fullmatch(cell)
            is_like = likeness(cell) >= fewest or (STRETCH.search(cell) and not is_figure)
            is_astray = bool(is_like) and not counts_up([above.at(column), cell])
        else:
            is_astray = column in worded and entry.is_spread and bool(re.fullmatch(r"\d", cell))
        if is_astray:
            cause = (
                f"{quoted(cell)} may be moves, and stands where the name should, or after a gap."
            )
            raise LineError(entry.row.line, f"{cause} Give each game a name, and one line.")


def check_neighbours(place: Place, entry: Entry, all_go_on: bool) -> None:
    """Where no heading explains them, the cells on either side must not go on with the moves."""
    row, text, headings = entry.row, entry.text, len(place.table.header.cells)
    before = row.cells[headings : place.start] if entry.is_spread else []
    word = re.split("[ ,;]", before[-1])[-1] if before else ""
    is_move = is_piece(word) and notation.moves_if_any(f"{word}, {text}")
    if (is_move and not NUMBERED_NAME.search(before[-1])) or sum(map(is_piece, before)) > 1:
        cause = f"{quoted(', '.join(before))} could end in a game number or a move."
        raise LineError(row.line, f"{cause} Put a colon after each name, or add a header.")
    if not (after := [*filter(None, row.cells[max(place.start + 1, headings) :])]):
        return
    is_closed = text.endswith("]") or (len(after[0]) > 1 and RESULT.fullmatch(after[0]))
    if is_closed or is_complete(notation.moves_if_any(text)):
        room = 2  # single digits, for a winner and a count
    elif entry.is_spread:
        room = 0 if all_go_on or notation.COMMENT.match(after[0]) else -1
    else:
        room = 1 + (likeness(text) >= SHORTEST_WIN)
    if sum(map(notation.is_one_move, after)) > room or max(map(likeness, after)) >= SHORTEST_WIN:
        notation.parse(", ".join([text, *after]), row.line)  # A slip is the better cause to give.
        raise LineError(row.line, f"{UNCLEAR} Close any gap between the moves.")
