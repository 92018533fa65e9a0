"""Finds each place in a table where the moves may stand: by its heading, or else by its cells."""

import re
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from xlbuild.connect4.games_file import clutter, notation
from xlbuild.connect4.games_file.headings import NAMES, OF_MOVES, Role, plain
from xlbuild.connect4.games_file.notation import is_complete, is_playable, moves_if_any, quoted
from xlbuild.connect4.games_file.rows import SAMPLE, LineError, Row, counts_up, most
from xlbuild.connect4.games_file.table import Table, check_no_boards, numbered_columns

SHORTEST_WIN = 7  # moves. A shorter run of digits may well be a rating or an id.
SIDE = re.compile(r"(red|yellow|blue|player ?[12])\b")
CHOOSE = "Head it Moves, or give --moves-column."


class Place(NamedTuple):
    """Where the moves start, or all their columns if these are numbered."""

    table: Table
    moves: list[int]
    is_chosen: bool = False  # by the user

    @property
    def names(self) -> list[int]:
        """The columns that may name a game, the best first."""
        headings, start = [*map(plain, self.table.header.cells)], min(self.moves)
        named = [
            min(columns, key=lambda column: (column > start, abs(column - start)))
            for name in NAMES
            if (columns := [c for c, text in enumerate(headings) if text == name and c != start])
        ]
        unfit = self.table.columns(Role.RESULT, Role.ROW, Role.REMARK, Role.PART, *OF_MOVES)
        return named or [column for column in range(start) if column not in unfit]

    def __str__(self) -> str:
        first, last = map(self.label, (self.moves[0], self.moves[-1]))
        return f"columns {first} to {last}" if len(self.moves) > 1 else f"column {first}"

    def label(self, column: int) -> str:
        heading = self.table.header.at(column)
        is_unique = heading and self.table.header.cells.count(heading) == 1
        return quoted(heading) if is_unique else str(xl_col_to_name(column))


def places_in(table: Table, choice: str | None) -> list[Place]:
    """The likeliest place, and then each other column that could hold moves."""
    numbered = numbered_columns(table.header)
    if choice is not None:
        column = chosen_column(table, choice)
        return [Place(table, numbered if column in numbered else [column], is_chosen=True)]
    found = headed_places(table, numbered) if table.header.cells else [[first_move(table)]]
    width = len(table.header.cells) or max(len(row.cells) for row in table.body[:SAMPLE])
    others = (
        table.columns(Role.UNKNOWN, Role.STARTER, Role.PART) if table.header.cells else range(width)
    )
    taken = {column for columns in found for column in columns}
    found += [[c] for c in others if c not in taken and is_rival(table, c, found[0][0])]
    return [Place(table, columns) for columns in found]


def chosen_column(table: Table, choice: str) -> int:
    header = table.header
    found = [c for c, text in enumerate(header.cells) if text.casefold() == choice.casefold()]
    if len(found) > 1:
        letters = " or ".join(map(xl_col_to_name, found))
        cause = f"several columns are headed {quoted(choice)}. Give --moves-column {letters}."
        raise LineError(header.line, cause)
    if not found and re.fullmatch("[A-Za-z]{1,2}", choice):
        found = [xl_cell_to_rowcol(f"{choice.upper()}1")[1]]
    if not found or not any(row.at(found[0]) for row in table.body):
        known = f", among {quoted(', '.join(filter(None, header.cells)))}" * bool(header.cells)
        cause = f"there is no filled column {quoted(choice)}{known}."
        line = header.line or table.body[0].line
        raise LineError(line, f"{cause} Give --moves-column a heading, or a letter such as B.")
    return found[0]


def headed_places(table: Table, numbered: list[int]) -> list[list[int]]:
    """A heading is believed, unless the cells under it only describe a game."""

    def counts(column: int) -> bool:
        return counts_up(table.sample(column)[:5])

    if any(map(counts, table.columns(Role.TURN))) and table.columns(Role.COLUMN):
        return [[column] for column in table.columns(Role.COLUMN)]
    headed = table.columns(Role.MOVES)
    games = [[column] for column in headed if not is_only_figures(table, column)]
    if games or numbered:
        return games + [numbered] * bool(numbered)
    if not table.columns(Role.COLUMN):
        check_not_by_player(table)
    if not table.columns(*OF_MOVES, Role.TURN):
        check_no_boards(table.body)
    others = table.columns(Role.UNKNOWN, Role.PART, Role.MOVE, Role.GAME, Role.MOVES)
    if counted := [[c] for c in others if any(describes(table, count, c) for count in headed)]:
        return counted
    short = table.columns(Role.MOVES, Role.COLUMN) or table.columns(Role.MOVE)
    unknown = [
        column
        for column in table.columns(Role.UNKNOWN, Role.PART)
        if most(map(clutter.is_meant_as_moves, table.sample(column)))
    ]
    long = [c for c in unknown + table.columns(Role.GAME) if holds_games(table.sample(c), 3)]
    found = [c for c in short if not counts(c)] or long or (unknown if len(unknown) == 1 else [])
    if not (found := found or short * (not unknown)):
        raise LineError(table.header.line, f"it is unclear which column holds the moves. {CHOOSE}")
    return [[column] for column in found]


def check_not_by_player(table: Table) -> None:
    sides = [c for c, text in enumerate(table.header.cells) if SIDE.match(plain(text))]
    if sum(most(map(is_playable, table.sample(column))) for column in sides) > 1:
        cause = "there is a column for each player. Write all the moves in one, in order of play."
        raise LineError(table.header.line, cause)


def is_only_figures(table: Table, column: int) -> bool:
    """Whether every cell could be a count, a score or a result."""
    return all(
        len(cell) < 3 or notation.is_result(cell) or re.fullmatch(notation.SCORE, cell)
        for cell in table.sample(column)
    )


def describes(table: Table, figures: int, games: int) -> bool:
    """Whether one column gives the length or the result of the games in another."""

    def agree(row: Row) -> bool:
        texts = row.at(games), ", ".join(row.cells[games:])
        lengths = [str(length) for length in map(len, map(moves_if_any, texts)) if length > 2]
        return row.at(figures) in lengths or bool(lengths and notation.is_result(row.at(figures)))

    return figures != games and most(map(agree, table.body[:SAMPLE]))


def holds_games(cells: list[str], length: int) -> bool:
    """Whether most cells are moves on the board, and some have as many as `length`."""
    is_long = any(len(moves_if_any(cell)) >= length for cell in cells if is_playable(cell))
    return is_long and most(map(is_playable, cells)) and not counts_up(cells)


def is_rival(table: Table, column: int, main: int) -> bool:
    """Whether to leave a column out could be to lose games, or a part of each."""
    cells, games = table.sample(column), table.sample(main)
    is_part = column in table.columns(Role.PART)
    if most(map(is_piece, games)) and not is_part:  # The main moves have a cell each.
        return holds_games(cells, SHORTEST_WIN) and not table.columns(Role.TURN)
    rows = [row for row in table.body[:SAMPLE] if is_playable(row.at(column))]
    pairs = [(moves_if_any(row.at(column)), moves_if_any(row.at(main))) for row in rows]
    are_whole = most(is_complete(game) for _, game in pairs)
    if is_part:  # unless it only repeats how each game opens
        repeats = all(part == game[: len(part)] != game for part, game in pairs)
        return bool(pairs) and not (repeats and are_whole and len(pairs) > 1)
    if not most(map(is_playable, cells)) or counts_up(cells):
        return False
    if holds_games(cells, 3 if most(map(clutter.is_spelt_out, cells)) else SHORTEST_WIN):
        return True
    if column in table.columns(Role.STARTER):  # Start may be a player, a time or an opening.
        return all(len(part) > 1 and part[0].number is None for part, _ in pairs)
    if all(row.at(column) == str(len(game)) for row, (_, game) in zip(rows, pairs, strict=True)):
        return False  # a count
    joined = (part + game if column < main else game + part for part, game in pairs)
    are_alike = (
        not table.header.cells and holds_games(cells, 3) and max(map(len, games)) < SHORTEST_WIN
    )
    return not are_whole and (are_alike or all(map(is_complete, joined)))


def is_piece(cell: str) -> bool:
    """Whether a cell is one move, or a slip for one such as 12."""
    return bool(re.fullmatch(r"\d\d?", cell)) or notation.is_one_move(cell)


def first_move(table: Table) -> int:
    """Without a header: the column in which the longest stretches of moves start."""
    weights: defaultdict[int, float] = defaultdict(float)
    after_names = set()
    for row in table.body[:SAMPLE]:
        length, start = longest_stretch(row.cells)
        weights[start] += length
        if length > 1 and start and not clutter.is_meant_as_moves(row.at(start - 1)):
            after_names.add(start)
    first = max(sorted(weights), key=weights.__getitem__)
    return first + (first + 1 in after_names and first not in after_names)


def longest_stretch(cells: list[str]) -> tuple[float, int]:
    """How many moves stand together in a row, in one cell or in one each, and where they start."""
    for start in 0, 1:  # Red,4,Yellow,4 has players between its moves.
        moves = moves_if_any(", ".join(cells[start:]))
        if len(moves) > 1 and moves[0].player and cells[start]:
            return len(moves), start
    is_log = 1 < len(cells) < 5 and notation.is_player(cells[-2])  # game, turn, player and move
    if is_log and all(map(is_piece, [*cells[:-2], cells[-1]])):
        return 1, len(cells) - 1

    def is_letter(place: int) -> bool | None:  # In A,4,4 the A is a name.
        if not is_piece(cells[place]):
            return None
        return not has_blue and any(m.column.isalpha() for m in moves_if_any(cells[place]))

    has_blue = notation.has_blue(" ".join(cells))
    stretches: list[tuple[float, int]] = []
    for kind, group in groupby(range(len(cells)), is_letter):
        places = [*group]
        if kind is None:
            stretches += [(moves_in(cells[place]), place) for place in places]
        else:
            stretches.append((len(places), places[0]))
    return max(stretches, key=lambda each: (each[0], each[1] if each[0] <= 1 else -each[1]))


def moves_in(cell: str) -> float:
    """How many moves a cell has, or has about if it has a slip. An id or a date counts little."""
    if is_playable(cell):
        return len(moves_if_any(cell))
    if (
        notation.holds_moves([cell])
        and "E+" not in cell
        and not re.fullmatch(r"[\d:/.TZ+-]+( [\d:]{4,})?", cell)
    ):
        return len(re.findall(r"\d", cell)) or len(cell.split())
    return 2 if cell.isdecimal() else 0.5 * clutter.is_meant_as_moves(cell)
