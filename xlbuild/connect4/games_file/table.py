"""Parts a file's rows into a header and the rows that may hold games."""

import re
from itertools import takewhile
from typing import NamedTuple

from xlbuild.connect4.games_file import clutter, notation
from xlbuild.connect4.games_file.headings import NAMES, OF_MOVES, Role, plain, role
from xlbuild.connect4.games_file.notation import holds_moves, is_result, moves_if_any
from xlbuild.connect4.games_file.rows import (
    MAX_GAMES,
    SAMPLE,
    TOO_MANY,
    LineError,
    Row,
    counts_up,
    most,
)
from xlbuild.connect4.rules import HEIGHT, WIDTH

NUMBERS = re.compile(r"-?\d[\d.,; ]*")
ONE_MOVE_HEADING = re.compile(
    r"(?:move|m|turn|ply|col|column|v)? ?(\d{1,3})(?:st|nd|rd|th)?(?: move)?"
)
NAMED = re.compile(  # Ann: 4, 4, 5    moves = [4, 4, 5]    Ann 4453
    r"([^:=]{1,200}?)(?:: | ?= ?|:(?=\d{3})| (?=\[))(.+)"
    r"|(.{0,200}[^\W\d].{0,9}?|#?\d{1,3})[ :-]{0,3} ([0-7]{4,}(?: \D.*)?)"
)
ADD_HEADER = "Add a header such as Game, Moves, or only Moves if the games have no names."
MAX_BARE_TEXT = MAX_GAMES * 2 * notation.MAX_TEXT
NO_HEADER = Row(0, [])


class Table(NamedTuple):
    titles: list[Row]
    header: Row
    body: list[Row]

    def columns(self, *roles: Role) -> list[int]:
        """The columns with a heading of the first role, then those of the next."""
        found = [*map(role, self.header.cells)]
        return [column for each in roles for column, own in enumerate(found) if own is each]

    def sample(self, column: int) -> list[str]:
        return [row.at(column) for row in self.body[:SAMPLE] if row.at(column)]


def find_table(rows: list[Row], heading: str | None) -> Table:
    """`heading` is the user's word for the column of moves, which marks its row as the header."""
    top = rows[:MAX_GAMES]
    headers = [row for row in top if heading and has_heading(row, heading)]
    if headers := headers or [*filter(names_the_moves, top)]:
        header = max(headers, key=lambda row: sum(map(bool, row.cells)))
        place = rows.index(header)
        titles, body = rows[:place], rows[place:]
    else:
        check_little_text(rows)
        rows = [*map(with_name_apart, rows)]
        titles = [*takewhile(is_title, rows)]
        body = rows[len(titles) :]
        check_no_boards(body)
        header = header_among(titles, body, is_vouched=heading is not None)
    body = [row for row in body if row.cells != header.cells and not clutter.is_remark(row)]
    return Table(titles, header, clutter.without_tallies(body))


def check_little_text(rows: list[Row]) -> None:
    """Without a header any word may be a move, and looking at each takes time."""
    room = MAX_BARE_TEXT
    for row in rows:
        if (room := room - sum(map(len, row.cells))) < 0:
            raise LineError(
                row.line, f"over {MAX_BARE_TEXT:,} characters and no header, and {TOO_MANY}"
            )


def is_title(row: Row) -> bool:
    return clutter.is_remark(row) or clutter.is_prose(row)


def has_heading(row: Row, heading: str) -> bool:
    is_words = not any(map(moves_if_any, row.cells)) or names_the_moves(row)
    return heading.casefold() in map(str.casefold, row.cells) and is_words


def names_the_moves(row: Row) -> bool:
    roles, numbered = {*map(role, row.cells)}, numbered_columns(row)
    is_named = any(plain(cell) in NAMES for cell in row.cells)
    if not numbered:
        return bool(OF_MOVES & roles) and (
            is_named or not (holds_moves(row.cells) or any(map(NUMBERS.fullmatch, row.cells)))
        )
    # 1, 2, 3 is also a game, unless a word or its length marks it as a header.
    return (
        is_named
        or bool(roles & {Role.MOVES, Role.RESULT})
        or not any(plain(row.at(column)).isdecimal() for column in numbered)
        or (len(numbered) > WIDTH and numbered == sorted(numbered))
    )


def numbered_columns(row: Row) -> list[int]:
    """The columns headed Move 1, Move 2... or 1, 2..., in the order of their numbers."""
    matches = enumerate(ONE_MOVE_HEADING.fullmatch(plain(cell)) for cell in row.cells)
    found = sorted((int(match[1]), column) for column, match in matches if match)
    counts = len(found) > 1 and found[0][0] <= 1 and counts_up([str(n) for n, _ in found])
    return [column for _, column in found] if counts else []


def header_among(titles: list[Row], body: list[Row], is_vouched: bool) -> Row:
    """The last title of several cells, if one of its words is a known heading."""
    if len(body) > 1 and (numbered := numbered_columns(body[0])) == sorted(numbered):
        is_widest = numbered[-1:] == [max(len(row.cells) for row in body) - 1]
        if is_widest and (len(numbered) > 4 or not any(body[0].cells[: numbered[0]])):
            cause = "1, 2, 3... could be a header or a game. Use Move 1, Move 2 as a header."
            raise LineError(body[0].line, cause)
    if titles and titles[-1].line == 0:  # JSON's keys
        return titles[-1]
    wide = [row for row in titles if sum(map(bool, row.cells)) > 1 and not clutter.is_remark(row)]
    if not wide or not body or any(map(clutter.YEAR.search, wide[-1].cells)):
        return NO_HEADER
    last, first = wide[-1], body[0]
    known = sum(role(cell) not in (Role.UNKNOWN, Role.STARTER) for cell in last.cells)
    if is_vouched or known > is_result(last.cells[-1]):  # Ann,Red is a game without its moves.
        return last
    is_named = len(first.cells) > 1 and not moves_if_any(first.at(0))
    if is_named or len(first.cells) == len(last.cells):
        cure = "Head the moves Moves, or give their heading with --moves-column."
        raise LineError(last.line, f"this could be a title, a header or a game. {cure}")
    return NO_HEADER


def with_name_apart(row: Row) -> Row:
    """Gives a cell of its own to the name in `Ann: 4, 4, 5` or `Ann 4453`."""
    found = NAMED.fullmatch(row.at(0))
    if not found or clutter.is_remark(row):
        return row
    if moves_if_any(row.at(0)) and not re.fullmatch("[A-Ga-g]+: [^:]+", row.at(0)):
        return row
    name, start = filter(None, found.groups())
    is_long = len(moves_if_any(name)) > 3 or holds_moves([name])
    if is_long or clutter.YEAR.fullmatch(start) or not clutter.is_meant_as_moves(start):
        return row
    is_count = len(row.cells) == 1 and re.fullmatch(r"\d\d?", start)  # such as Players: 12
    if is_count and role(name) is not Role.UNKNOWN and not clutter.GAME_HEADING.fullmatch(name):
        return row
    return row._replace(cells=[name, start, *row.cells[1:]])


def check_no_boards(rows: list[Row]) -> None:
    """A board is 42 cells in a row, six rows of seven, or seven of six."""
    texts = [" ".join(row.cells) for row in rows[:SAMPLE]]
    marks = [re.sub(r"\.0\b|[ ,;|\[\]]|-(?=1)", "", text) for text in texts[:WIDTH]]
    grids = (
        "".join(marks[:lines])
        for lines, length in ((HEIGHT, WIDTH), (WIDTH, HEIGHT))
        if [*map(len, marks[:lines])] == [length] * lines
    )
    if any(map(notation.is_board, grids)):
        raise LineError(rows[0].line, f"{notation.BOARD}. {notation.EXAMPLE}")
    if most(map(notation.is_board, texts)):
        cause = "these are boards, not moves" if len(rows) > 1 else notation.BOARD
        raise LineError(rows[0].line, f"{cause}. {notation.EXAMPLE}")
