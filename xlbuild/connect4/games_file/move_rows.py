"""The shape that has a move to a row: bare moves, or a log whose headings say what is what."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from xlbuild.connect4.games_file import notation
from xlbuild.connect4.games_file.headings import Role, role
from xlbuild.connect4.games_file.notation import Move, is_complete, is_one_move
from xlbuild.connect4.games_file.places import GAME_OR_TURN, Entry, Place, Record
from xlbuild.connect4.games_file.rows import SAMPLE, LineError, most
from xlbuild.connect4.rules import ROW_LETTERS, SIZE

ROW_SCALES = ("123456", "012345", "543210", "654321", ROW_LETTERS)  # each from the bottom up
TELL_APART = "Tell the games apart in a column Game, or number the moves in a column Turn."


def fits(place: Place, entries: list[Entry]) -> bool:
    """Whether a row is a move. Then 12 is one move, which is no column, and not a game."""
    texts = [entry.text for entry in entries]
    if role(place.table.header.at(place.start)) is Role.COLUMN:
        return True
    if place.table.columns(Role.TURN):
        return most(notation.likeness(text) < 3 for text in texts)
    are_short = all(len(text) == 2 or (is_one_move(text) and text[0] != "[") for text in texts)
    like_cell_numbers = len(texts) > 3 and any(re.fullmatch(r"\d[089]", text) for text in texts)
    return len(texts) > 1 and are_short and (most(map(is_one_move, texts)) or like_cell_numbers)


def part_of(place: Place, column: int, entries: list[Entry]) -> Role:
    """What a column says of each move. A LABEL holds for many moves, and a REMARK is ignored."""
    cells, heading = [entry.row.at(column) for entry in entries], place.table.header.at(column)
    kind, is_steady = role(heading), len([*groupby(cells)]) <= len(cells) / 2
    takes_turns = len(cells) > 2 and cells[0] == cells[2] != cells[1] != ""
    if column == place.start or not any(cells) or kind in (Role.RESULT, Role.REMARK, Role.STARTER):
        return Role.REMARK
    if not is_steady and all(re.fullmatch(notation.PLAYER, cell.lower()) for cell in cells):
        return Role.PLAYER
    if not place.table.header.cells and not place.is_chosen:
        raise LineError(entries[0].row.line, GAME_OR_TURN)
    if kind in (Role.TURN, Role.MOVE) and all(re.fullmatch(r"\d{1,6}", cell) for cell in cells):
        return Role.TURN
    if kind in (Role.ROW, Role.PLAYER) or (takes_turns and not notation.likeness(cells[0])):
        return Role.ROW if kind is Role.ROW else Role.PLAYER
    if kind is Role.GAME and not is_steady and len(place.table.columns(Role.GAME)) > 1:
        return Role.PLAYER  # a column Name, beside a column Game
    if kind is Role.GAME or (kind is Role.NUMBER and is_steady):
        return Role.GAME
    are_moves = heading and kind is not Role.NUMBER and most(map(is_one_move, cells))
    if kind is Role.TURN or (are_moves and not is_steady and not place.is_chosen):
        cure = "Give each move a row, under Game, Turn, Player, Column and Row."
        raise LineError(entries[0].row.line, f"{place.label(column)} may hold moves too. {cure}")
    return Role.LABEL if is_steady and ":" not in cells[0] else Role.REMARK


def a_move_to_a_row(place: Place, entries: list[Entry]) -> Iterator[Record]:
    columns = defaultdict(list)
    for column in range(max(len(entry.row.cells) for entry in entries)):
        columns[part_of(place, column, entries)].append(column)
    # Programs count rows from 0 or 1, upwards or downwards. The first piece shows which.
    bottom = entries[0].row.first_in(columns[Role.ROW]).upper()
    scale = next((scale for scale in ROW_SCALES if scale[0] == bottom), ROW_SCALES[0])
    has_blue = notation.has_blue(" ".join(entry.text for entry in entries[:SAMPLE]).lower())
    games: dict[tuple[tuple[str, str], int], Record] = {}
    restarts: Counter[tuple[str, str]] = Counter()
    labels = [column for column in place.names if column in columns[Role.LABEL]]
    key, names = ("", ""), sorted(columns[Role.GAME], key=lambda c: c not in place.names[:1])
    for above, (row, _, text, _, section) in pairwise([entries[0], *entries]):
        text = notation.BLUE.sub("blue", text.lower()) if has_blue else text
        move, *more = notation.moves_if_any(text) or notation.parse(text, row.line)
        if more:
            raise LineError(row.line, f"{text[:SIZE]} is not a column. {notation.EXAMPLE}")
        before, turn = key, row.first_in(columns[Role.TURN])
        if name := row.name_in(names) or section:  # A game may be named on its first row alone.
            key = name, "|".join(map(row.at, names))
        changes = any(row.at(c) not in ("", above.row.at(c)) for c in columns[Role.LABEL])
        if (so_far := games.get((key, restarts[key]))) and not turn and (key != before or changes):
            if not is_complete(so_far.moves):
                raise LineError(row.line, f"it is unclear where a game ends. {TELL_APART}")
            restarts[key] += 1
        height = row.first_in(columns[Role.ROW]).upper()
        players = [row.at(column).lower() for column in columns[Role.PLAYER]] + [move.player]
        player = max(players, key=lambda name: bool(re.fullmatch(notation.PLAYER, name)))
        stated = str(scale.find(height) + 1) if height else move.row
        number = int(turn) if turn else move.number
        new = Record(row.line, key[0] or row.words_in(labels), [])
        record = games.setdefault((key, restarts[key]), new)
        record.moves.append(Move(move.column, stated, player, number, row.line))
    for (key, _), (_, name, moves) in games.items():
        for game in split_into_games(moves, is_named=bool(key[0])):
            if len(game) > SIZE:
                raise LineError(game[SIZE].line, f"a game has at most {SIZE} moves. {TELL_APART}")
            yield Record(game[0].line, name, game)


def split_into_games(moves: list[Move], is_named: bool) -> list[list[Move]]:
    """A game starts where the numbering does, or else at an empty line after a finished game."""

    def split(starts: list[bool]) -> list[list[Move]]:
        places = [place for place, start in enumerate(starts, start=1) if start]
        return [moves[start:end] for start, end in pairwise([0, *places, len(moves)])]

    numbers = [move.number for move in moves if move.number is not None]
    if len(numbers) == len(moves) or is_named:
        return split([after < before for before, after in pairwise(numbers)])
    gaps = [after.line - before.line for before, after in pairwise(moves)]
    usual = max(min(gaps, default=1), 1)  # Every line may have an empty one below it.
    games = split([gap > usual for gap in gaps])
    if is_complete(moves) and not any(map(is_complete, games)):
        return [moves]
    for game in games:
        is_won_early = any(notation.winner_of(game[:end]) for end in range(len(game[:SIZE])))
        if not is_complete(game) and (is_won_early or game is not games[-1]):
            raise LineError(game[-1].line, f"it is unclear where a game ends. {TELL_APART}")
    return games
