"""Gathers games from a table that has a move to a row."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from xlbuild.connect4.games_file import notation
from xlbuild.connect4.games_file.columns import Place
from xlbuild.connect4.games_file.entries import Entry, Record
from xlbuild.connect4.games_file.headings import Role, role
from xlbuild.connect4.games_file.notation import EXAMPLE, Move, folded, is_complete, is_one_move
from xlbuild.connect4.games_file.rows import SAMPLE, LineError, Row, takes_turns
from xlbuild.connect4.games_file.table import check_no_boards
from xlbuild.connect4.rules import ROW_LETTERS, SIZE

TURN = re.compile(r"(?:move|turn|ply)? ?#?(\d{1,6})[.:)]?", re.IGNORECASE)
TIME = re.compile(r"\d:\d\d")
ROW_SCALES = ("123456", "012345", "543210", "654321", ROW_LETTERS)  # each from the bottom up
TELL_APART = "Tell the games apart in a column Game, or number the moves in a column Turn."


class Labels(NamedTuple):
    """The columns that say more of each move."""

    keys: list[int]  # which game it belongs to
    possible_keys: list[int]
    turns: list[int]
    players: list[int]
    heights: list[int]


def fits(place: Place, entries: list[Entry]) -> bool:
    """Whether a row is a move. Then 12 is one move, which is no column, and not a game."""
    table, texts = place.table, [entry.text for entry in entries]
    if place.moves[0] in table.columns(Role.COLUMN):
        return bool(texts)
    if table.columns(Role.TURN) and any(" " in text for text in texts):  # a pair to a row
        return all(len(notation.moves_if_any(text)) in (1, 2) for text in texts)
    short = (len(text) == 2 or (is_one_move(text) and text[0] != "[") for text in texts)
    if len(place.moves) > 1 or len(texts) < 2 or not all(short):
        return False
    like_cell_numbers = len(texts) > 3 and any(re.fullmatch(r"\d[089]", text) for text in texts)
    mostly_single = sum(map(is_one_move, texts)) > len(texts) * 2 / 3
    return mostly_single or like_cell_numbers or bool(table.columns(Role.TURN))


def labels_of(place: Place, entries: list[Entry]) -> Labels:
    """Each column's part, by its cells where these are plain, and else by its heading."""
    table, rows = place.table, [entry.row for entry in entries]
    labels = Labels([], [], [], [], table.columns(Role.ROW))
    for column in range(len(table.header.cells) or place.moves[0]):
        cells, kind = [row.at(column) for row in rows], role(table.header.at(column))
        if column in place.moves or not any(cells) or kind in (Role.RESULT, Role.REMARK, Role.ROW):
            continue
        is_before = column < place.moves[0] and not table.columns(Role.GAME)
        is_of_move = kind in (Role.TURN, Role.MOVE, Role.MOVES)
        is_steady = all(cells) and len([*groupby(cells)]) < len(cells) / 2
        has_turns = takes_turns(cells[:4]) and not is_steady
        if (
            kind is Role.PLAYER
            or (all(map(notation.is_player, cells)) and not is_steady)
            or (
                has_turns
                and (is_of_move or is_before or (kind is Role.GAME and not cells[0].isdecimal()))
            )
        ):
            labels.players.append(column)
        elif kind is Role.GAME:
            labels.keys.append(column)
        elif (
            is_steady and not is_of_move and kind is not Role.STARTER and not TIME.search(cells[0])
        ):
            is_key = is_before and kind is not Role.LABEL
            (labels.keys if is_key else labels.possible_keys).append(column)
        elif (is_of_move or (is_before and kind in (Role.NUMBER, Role.UNKNOWN))) and all(
            map(TURN.fullmatch, cells)
        ):
            labels.turns.append(column)
        elif not table.header.cells and not TIME.search(cells[0]):
            labels.keys.append(column)
    if table.columns(Role.TURN) and labels.turns:
        labels.possible_keys.clear()
    if not labels.keys and not labels.turns:  # A move beside each board is a list of puzzles.
        check_no_boards(rows)
    labels.turns.sort(key=lambda column: role(table.header.at(column)) is not Role.TURN)
    labels.players.sort(key=lambda column: not notation.is_player(rows[0].at(column)))
    labels.keys.sort(key=[*place.names, *labels.keys].index)
    return labels


def games_in(entries: list[Entry], labels: Labels) -> Iterator[Record]:
    # Programs count rows from 0 or 1, upwards or downwards. The first piece shows which.
    bottom = entries[0].row.first_in(labels.heights).upper()
    scale = next((scale for scale in ROW_SCALES if scale[0] == bottom), ROW_SCALES[0])
    if notation.has_blue(" ".join(entry.text for entry in entries[:SAMPLE])):
        entries = [entry._replace(text=notation.BLUE.sub("blue", entry.text)) for entry in entries]
    games: dict[tuple[str, ...], tuple[Row, list[Move]]] = {}
    key: tuple[str, ...] = ()
    for entry in entries:
        row, _, text = entry
        if text.isdecimal() and len(text) > 1:
            raise LineError(row.line, f"{text[:SIZE]} is not a column. {EXAMPLE}")
        turn = TURN.fullmatch(row.first_in(labels.turns))
        if row.first_in(labels.keys) or row.section:  # A game may be named on its first row alone.
            before, key = key, (row.section, *map(row.at, labels.keys))
            if key != before and key in games and not turn and is_complete(games[key][1]):
                games[*key, str(row.line)] = games.pop(key)  # Its number is used again.
        height = row.first_in(labels.heights).upper()
        games.setdefault(key, (row, []))[1].extend(
            move._replace(
                player=folded(row.first_in(labels.players)) or move.player,
                number=int(turn[1]) if turn else move.number,
                row=str(scale.find(height) + 1) if height else move.row,
            )
            for move in entry.moves()
        )
    for row, moves in sorted(games.values(), key=lambda game: game[0].line):
        for game in split_into_games(moves, is_named=bool(labels.keys or row.section)):
            if len(game) > SIZE:
                raise LineError(game[SIZE].line, f"a game has at most {SIZE} moves. {TELL_APART}")
            yield Record(row, row.name_in(labels.keys) or row.section, game)


def split_into_games(moves: list[Move], is_named: bool) -> list[list[Move]]:
    """A game starts where the numbering does, or else after an empty line."""

    def split(starts: list[bool]) -> list[list[Move]]:
        places = [place for place, start in enumerate(starts, start=1) if start]
        return [moves[start:end] for start, end in pairwise([0, *places, len(moves)])]

    numbers = [move.number for move in moves if move.number is not None]
    if len({*numbers}) == len(moves):
        return [sorted(moves, key=lambda move: move.number or 0)]
    if len(numbers) == len(moves):
        return split([after < before for before, after in pairwise(numbers)])
    if is_named:
        return [moves]
    gaps = [after.line - before.line for before, after in pairwise(moves)]
    usual = max(min(gaps, default=1), 1)  # Every line may have an empty one below it.
    games = split([gap > usual for gap in gaps])
    if is_complete(moves) and not any(map(is_complete, games)):
        return [moves]
    for game, following in pairwise(games):
        if not is_complete(game):
            cause = "the line above may start a new game. Delete it, or add a column Game."
            raise LineError(following[0].line, cause)
    for game in games:
        if len(game) <= SIZE and not is_complete(game):
            ends = (end for end in range(len(game)) if notation.winner_of(game[:end]))
            if end := next(ends, 0):
                cause = "the game is over, so this move may start another."
                raise LineError(game[end].line, f"{cause} {TELL_APART}")
    return games
