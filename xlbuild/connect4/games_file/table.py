"""Parts a file's rows into titles, a header and a body, and takes out the clutter."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from xlbuild.connect4.games_file import notation
from xlbuild.connect4.games_file.headings import NAMES, OF_MOVES, Role, plain, role
from xlbuild.connect4.games_file.notation import COMMENT, PLAYER, RESULT, likeness, moves_if_any
from xlbuild.connect4.games_file.rows import MAX_GAMES, SAMPLE, LineError, Row, counts_up
from xlbuild.connect4.rules import HEIGHT, SIZE, WIDTH

NO_HEADER = Row(0, [])
LONGEST_LABEL = 200  # characters
ONE_MOVE_HEADING = re.compile(r"(?:move|m|turn|ply|col|column|v)? ?(\d{1,3})(?:st|nd|rd|th)?")
NAMED = re.compile(
    r"([^:=]{1,200}?)(?:: | ?= ?)(.+)|(\D{2,200}\d{0,3}\W?|\d{1,3}) ([0-7]{4,}(?: \D.*)?)"
)
LOST = re.compile(r"(^|, )(=|#[A-Z/]{3}|Err:|True|False)")  # a formula or an error
YEAR = re.compile(r"\b(19|20)\d\d\b")
STRETCH = re.compile(r"(?i)[1-9]([ ,;]*[1-9]){3}|(\b([a-z]?\d|[a-g](_\w+)?)\b[ ,;-]*){4}")
GAME_HEADING = re.compile(r"(?i)(?:#+ )?((?:game|match) #?\d+):?")
SECTION = re.compile(r"(?i)((round|week|day|session|part|group|set|season) \d+|.*finals):?")
TOTAL = re.compile(
    r"(?i)((grand |sub-?)?totals?|sum|average|mean|count|longest|shortest)"
    r"( (games?|moves|pieces|length|wins|played))*:?( \d+)?"
)
TALLY = re.compile(rf"(?i)(.* )?(wins?|won|draws?|ties?|losses|games|played)\b.*|{PLAYER}|round")


class Table(NamedTuple):
    titles: list[Row]
    header: Row
    body: list[Row]

    def columns(self, *roles: Role) -> list[int]:
        """The columns with a heading of the first role, then those of the next."""
        found = [*map(role, self.header.cells)]
        return [column for each in roles for column, own in enumerate(found) if own is each]


def find_table(rows: list[Row], choice: str | None) -> Table:
    """The header is the widest row that names the moves, or else the last title, if it is wide."""
    if headers := [row for row in rows[:MAX_GAMES] if names_the_moves(row, choice)]:
        header = max(headers, key=lambda row: sum(map(bool, row.cells)))
        place = rows.index(header)
        body = [row for row in rows[place:] if row.cells != header.cells]
        return Table(without_clutter(rows[:place]), header, without_clutter(body))
    rows = without_clutter(rows)
    named = [*map(with_name_apart, rows)]
    # Line 0 has the keys of JSON.
    titles = [*takewhile(lambda row: row.line == 0 or is_words(row), named[:MAX_GAMES])]
    body, last = named[len(titles) :], titles[-1] if titles else NO_HEADER
    check_no_boards(body)
    is_wide = sum(map(bool, last.cells)) > 1 and not YEAR.search(last.cells[-1])
    if body and titles and (is_wide or last.line == 0):
        known = sum(role(cell) not in (Role.UNKNOWN, Role.STARTER) for cell in last.cells)
        if choice or last.line == 0 or known > bool(RESULT.fullmatch(last.cells[-1])):
            return Table(titles[:-1], last, rows[len(titles) :])
        if len(body[0].cells) == len(last.cells) or not likeness(body[0].at(0)):
            cure = "Head the moves Moves, or give their heading with --moves-column."
            raise LineError(last.line, f"this could be a title, a header or a game. {cure}")
    return Table(titles, NO_HEADER if choice else implied_header(body[:SAMPLE]), body)


def implied_header(rows: list[Row]) -> Row:
    """Rows that end in a player and a move, as `1,2,Yellow,4`, start with their game or turn."""
    if len(rows) < 3 or {len(row.cells) for row in rows} not in ({3}, {4}):
        return NO_HEADER
    *labels, players, moves = zip(*(row.cells for row in rows), strict=True)
    # A game lasts for three rows, where a turn does not. A first label of 2 to 7 may be a column.
    headings = ["Game" if len({*cells[:3]}) == 1 else "Turn" for cells in labels]
    is_log = (
        headings in (["Game"], ["Turn"], ["Game", "Turn"])
        and (headings[-1] == "Game" or all(map(str.isdecimal, labels[-1])))
        and not re.fullmatch("[2-7]", labels[-1][0])
        and all(re.fullmatch(PLAYER, player.lower()) for player in players)
        and all(likeness(move) == 1 for move in moves)
    )
    return Row(0, [*headings, "Player", "Column"]) if is_log else NO_HEADER


def names_the_moves(row: Row, choice: str | None = None) -> bool:
    is_named = any(plain(cell) in NAMES for cell in row.cells)
    if numbered := numbered_columns(row):  # A bare 1, 2, 3 is also a game, until it reaches 8.
        is_bare = row.at(numbered[0]).isdecimal() and role(row.cells[-1]) is not Role.RESULT
        return is_named or not is_bare or (len(numbered) > WIDTH and numbered == sorted(numbered))
    is_chosen = choice and choice.casefold() in map(str.casefold, row.cells)
    return bool(is_chosen or OF_MOVES & {*map(role, row.cells)}) and (is_named or is_words(row))


def numbered_columns(row: Row) -> list[int]:
    """The columns headed Move 1, Move 2... or 1, 2..., in the order of their numbers."""
    matches = enumerate(ONE_MOVE_HEADING.fullmatch(plain(cell)) for cell in row.cells)
    found = sorted((int(match[1]), column) for column, match in matches if match)
    counts = len(found) > 1 and found[0][0] <= 1 and counts_up([str(n) for n, _ in found])
    return [column for _, column in found] if counts else []


def with_name_apart(row: Row) -> Row:
    """Gives a cell of its own to the name in `Ann: 4, 4, 5`, `moves = [4, 4]` or `Ann 4453`."""
    found = NAMED.fullmatch(row.at(0))
    if not found or COMMENT.match(row.at(0)):
        return row
    name, start = filter(None, found.groups())
    cells = [name, start, *row.cells[1:]]
    is_first_move = moves_if_any(row.at(0)) and not re.fullmatch("[A-Ga-g]+", name)  # Red: 4
    is_prose = is_words(Row(0, cells)) and not re.fullmatch(r"\d\w+", start)
    if is_first_move or is_prose or YEAR.fullmatch(start) or STRETCH.search(name):
        return row
    return row._replace(cells=cells)


def check_no_boards(rows: list[Row]) -> None:
    """A board is 42 marks for whose piece is in each cell: in a row, or in six or seven rows."""
    texts = (" ".join(row.cells).lower().replace("-1", "0") for row in rows[:SAMPLE])
    marks = [re.sub(r"\.0\b(?!\.)|[ ,;|/\[\]'\"]", "", text) for text in texts]
    shapes = (HEIGHT, WIDTH), (WIDTH, HEIGHT)
    grids = ["".join(marks[:n]) for n, width in shapes if [*map(len, marks[:n])] == [width] * n]
    for row, text in *zip(rows, grids, strict=False), *zip(rows, marks, strict=False):
        boards = re.findall(rf"[012]{{{SIZE},}}|[xobry._-]{{{SIZE},}}", text)
        if any(set(board) - set("12b._-") for board in boards):
            what = "boards" if len(rows) > 1 and not grids else f"the {SIZE} cells of a board"
            raise LineError(row.line, f"these are {what}, not moves. {notation.EXAMPLE}")


def is_words(row: Row) -> bool:
    """Whether a row has words, and nothing like moves. A year after a phrase is part of it."""
    text = ", ".join(row.cells)
    if not re.search(r"[^\W\d]{2}", text) or STRETCH.search(text) or LOST.search(text):
        return False
    cells = [cell for cell in row.cells if not (YEAR.fullmatch(cell) and " " in row.at(0))]
    has_moves = any(likeness(c) or c.isdecimal() for c in cells if role(c) is Role.UNKNOWN)
    digits, words = (len(re.findall(word, cells[0])) for word in (r"\b[a-zA-Z]?\d\b", r"\w+"))
    return not has_moves and (digits < 2 or 2 * digits < words)


def without_clutter(rows: list[Row]) -> list[Row]:
    """Drops the comments, facts, sections, totals and tallies, wherever they stand."""
    has_games = any(STRETCH.search(" ".join(row.cells)) for row in rows[:SAMPLE])
    labels = Counter(next(filter(None, row.cells)) for row in rows)

    def is_count(cell: str) -> bool:
        is_small = re.fullmatch(r"\d{1,3}", cell) and int(cell) <= max(len(rows), 9)
        return bool(is_small) or cell.endswith("%")

    def is_clutter(first: str, *others: str) -> bool:
        if len(first) > LONGEST_LABEL or not re.search("[A-Za-z#/]", first):
            return bool(COMMENT.match(first))
        if COMMENT.match(first) and not GAME_HEADING.fullmatch(first):
            return not any(cell.isdecimal() and len(cell) > 4 for cell in others)
        label, *values = *first.split(": ", 1), *others
        has_stretch = STRETCH.search(" ".join(values))
        if TOTAL.fullmatch(label):  # A game may be called Total, but only sums pass 7.
            are_sums = any(cell.isdecimal() and likeness(cell) != 1 for cell in values)
            return all(likeness(cell) < 4 for cell in values) and (are_sums or not has_stretch)
        if TALLY.fullmatch(label) and values and is_count(values[0]):  # Red,2 may be a move.
            is_alone = labels[first] == 1 and (has_games or not re.fullmatch(PLAYER, label.lower()))
            return is_alone and all(cell.endswith("%") for cell in values[1:])
        if label != first and role(label) not in (Role.UNKNOWN, *OF_MOVES):  # Date: 5 March
            fewest = 2 if role(label) is Role.STARTER else 3  # A game may be called First.
            stated = [YEAR.sub("", value).strip() for value in values]
            is_game = likeness(", ".join(stated)) >= fewest or any(map(likeness, stated[1:]))
            return not (is_game or moves_if_any(first) or (has_stretch and stated == values))
        if role(label) is Role.LABEL and len(values) == 1 and not RESULT.fullmatch(label):
            return bool(notation.DATE.fullmatch(values[0]))
        return not values and bool(SECTION.fullmatch(first))

    return [row for row in rows if not is_clutter(*filter(None, row.cells))]
