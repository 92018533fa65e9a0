"""The places in a table where the moves may stand, and the text that each takes from a row."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from xlbuild.connect4.games_file import notation
from xlbuild.connect4.games_file.headings import NAMES, OF_MOVES, Role, plain, role
from xlbuild.connect4.games_file.notation import COMMENT, RESULT, Move, likeness, quoted
from xlbuild.connect4.games_file.rows import MAX_GAMES, SAMPLE, TOO_MANY, LineError, Row, trimmed
from xlbuild.connect4.games_file.table import GAME_HEADING, Table, is_words, numbered_columns

FIGURE = r"\d\d?|[-+−]\d+|[-+−]?\d+\.\d+"
MAX_NOTES = 5 * MAX_GAMES
LINES_TO_A_GAME = 7  # where each game is wrapped below a heading
MAY_HOLD_MOVES = (*OF_MOVES, Role.PART, Role.GAME, Role.UNKNOWN)
UNCLEAR = "it is unclear which cells are moves. Head every column, and quote moves with commas."
GAME_OR_TURN = "each row could be a game or a turn. Add a header: Game, Moves or Game, Column."


class Place(NamedTuple):
    table: Table
    start: int
    numbered: list[int]  # the columns Move 1, Move 2..., if the moves stand in those
    is_chosen: bool = False  # by the user

    @property
    def is_headed(self) -> bool:
        return bool(self.numbered) or role(self.table.header.at(self.start)) in OF_MOVES

    @property
    def names(self) -> list[int]:
        """The columns that may name a game, the best first."""
        headings = [*map(plain, self.table.header.cells)]
        nearest = [*range(self.start)[::-1], *range(self.start + 1, len(headings))]
        named = [c for name in NAMES for c in nearest if headings[c : c + 1] == [name]]
        unfit = self.table.columns(Role.RESULT, Role.ROW, Role.REMARK, Role.PART, *OF_MOVES)
        return named or [column for column in range(self.start) if column not in unfit]

    def label(self, column: int) -> str:
        heading = self.table.header.at(column)
        is_unique = heading and self.table.header.cells.count(heading) == 1
        return f"column {quoted(heading) if is_unique else xl_col_to_name(column)}"


class Entry(NamedTuple):
    """A row with all its moves joined in one cell, so that its later cells line up."""

    row: Row
    name: str
    text: str  # that cell
    cells: int  # how many cells the moves had
    section: str  # the line such as `Game 2` that the row stands under

    @property
    def is_spread(self) -> bool:
        return self.cells > 1 or is_piece(self.text)


class Record(NamedTuple):
    """A game as the file has it."""

    line: int
    name: str
    moves: list[Move]


def places_in(table: Table, choice: str | None) -> list[Place]:
    """Each column that is headed as moves or looks like them, the likeliest first."""
    header, numbered, rows = table.header, numbered_columns(table.header), table.body[:SAMPLE]
    places = [Place(table, min(numbered), numbered)] if numbered else []
    if choice is not None:
        column = chosen_column(table, choice)
        place = places[0] if column in numbered else Place(table, column, [])
        return [place._replace(is_chosen=True)]
    for column in range(len(header.cells) or max(len(row.cells) for row in rows)):
        place, kind = Place(table, column, []), role(header.at(column))
        fewest = notation.SHORTEST_WIN if header.cells and kind is not Role.PART else 1
        is_like = place.is_headed or any(likeness(row.at(column)) >= fewest for row in rows)
        is_midway = column > 1 and any(run_end(row, column - 2) > column for row in rows)
        is_taken = column in numbered if header.cells else is_midway
        if is_like and kind in MAY_HOLD_MOVES and not is_taken:
            places.append(place)
    places = places or [Place(table, column, []) for column in short_games(table)]
    if header.cells and not places:
        cure = "Head it Moves, or give --moves-column."
        raise LineError(header.line, f"it is unclear which column holds the moves. {cure}")

    def size(place: Place) -> tuple[bool, bool, int]:
        runs = (row.cells[place.start : run_end(row, place.start)] for row in rows[:10])
        may_be_turn = role(header.at(place.start)) is Role.MOVE
        return place.is_headed, not may_be_turn, sum(likeness(c) for run in runs for c in run)

    return sorted(places, key=size, reverse=True) or [Place(table, len(rows[0].cells) - 1, [])]


def short_games(table: Table) -> Iterator[int]:
    """Columns of games too short to be won, which their heading or spelling tells from figures."""
    for column in table.columns(Role.UNKNOWN):
        cells = (row.at(column) for row in table.body[:SAMPLE])
        is_spelt_out = any(likeness(c) > 2 and re.search(r"[ ,]|[a-g]\d", c) for c in cells)
        if is_spelt_out or plain(table.header.at(column)) in ("line", "variation", "notation"):
            yield column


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
        cause = f"no filled column is called {quoted(choice)}. Give its heading or its letter."
        raise LineError(header.line, cause)
    return found[0]


def entries_at(place: Place) -> Iterator[Entry]:
    """An entry for each row that may be a game. Reading stops at the first game too many."""
    names, room = place.names, MAX_GAMES * LINES_TO_A_GAME
    for row, section in rows_at(place):
        cells, rest = parted(place, row)
        text = ("," if "E+" in "".join(cells) else ", ").join(cells)  # A comma splits 5,3E+41.
        moves = notation.moves_if_any(text)
        if len(text) > 4 and not (moves and (len(moves) < 3 or (moves[0].number or 0) > 1)):
            room -= 1 if section else LINES_TO_A_GAME
        if room < 0:
            notation.parse(text, row.line)  # Text that is not moves is the better cause to give.
            raise LineError(row.line, f"this is game {MAX_GAMES + 1}, and {TOO_MANY}")
        joined = row._replace(cells=[*map(row.at, range(place.start)), text, *rest])
        yield Entry(joined, joined.name_in(names), text, len(cells), section)


def rows_at(place: Place) -> Iterator[tuple[Row, str]]:
    """Each row and its section, without the notes that stand in the moves' own column."""
    table, section, notes = place.table, "", 0
    for row in table.titles:
        cells = row.cells[place.start : run_end(row, place.start)]
        if sum(map(likeness, cells)) > 2 and not is_words(row):
            raise LineError(row.line, "this may be a game, above the header. Move or delete it.")
    for above, row in pairwise([table.header, *table.titles[-1:], *table.body]):
        first = "" if any(row.cells[: place.start]) else row.at(place.start)
        # One word, straight below a game and above another, may be a game that was mistyped.
        is_apart = " " in first or row.line > above.line + 1 or row is table.body[-1]
        is_note = first and (is_apart or RESULT.fullmatch(first)) and is_words(row)
        is_note = is_note and not notation.may_be_next_sentence(above.at(place.start), first)
        if (notes := notes + bool(is_note)) > MAX_NOTES:
            raise LineError(row.line, f"more than {MAX_NOTES:,} lines of words. Delete them.")
        if (heading := GAME_HEADING.fullmatch(first)) and row.cells[-1] == first:
            section = heading[1]
        elif row.line >= table.body[0].line and not is_note:
            yield row, section


def parted(place: Place, row: Row) -> tuple[list[str], list[str]]:
    """A row's cells of moves, and the cells that follow them."""
    start, header = place.start, place.table.header
    later, end = max(len(header.cells) - start - 1, 0), run_end(row, start)
    if place.numbered:
        beyond = row.cells[len(header.cells) :] * (max(place.numbered) + 1 == len(header.cells))
        cells = trimmed([*map(row.at, place.numbered), *beyond])
        while len(cells) > 1 and (RESULT.fullmatch(cells[-1]) or not cells[-1]):
            cells.pop()
        if "" in cells:
            cause = f"move {cells.index('') + 1} is empty. Fill or close the gap."
            raise LineError(row.line, cause)
        others = range(start + 1, len(header.cells) if beyond else len(row.cells))
        return cells, ["" if column in place.numbered else row.at(column) for column in others]
    if later and len(row.cells) - end != later:  # The commas did not push the later columns along.
        are_moves = role(header.at(start)) is Role.MOVES and notation.is_one_move(row.at(start))
        if end > start + 1 and (are_moves or len(row.cells) > len(header.cells)):
            raise LineError(row.line, UNCLEAR)
        end = start + 1
    cells = trimmed(row.cells[start:end])
    return cells, [] if not later and COMMENT.search(row.at(end - 1)) else row.cells[end:]


def run_end(row: Row, start: int) -> int:
    """Where the cells stop that have a move each. A bracket or a comment closes them."""
    end = start + 1
    while is_piece(row.at(end - 1)) and (is_piece(row.at(end)) or "E+" in row.at(end)):
        if row.at(end - 1).endswith("]") or COMMENT.search(row.at(end - 1)):
            break
        end += 1
    return end


def is_piece(cell: str) -> bool:
    """Whether a cell is one move, or a figure that may be a slip for one."""
    return bool(re.fullmatch(FIGURE, cell)) or notation.is_one_move(cell)
