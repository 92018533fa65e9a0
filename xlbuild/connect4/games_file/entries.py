"""Takes from each row the text of its moves, and accounts for the cells on either side."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from xlbuild.connect4.games_file import clutter, notation
from xlbuild.connect4.games_file.columns import SHORTEST_WIN, Place, is_piece
from xlbuild.connect4.games_file.headings import Role, role
from xlbuild.connect4.games_file.notation import Move, is_one_move, is_result, moves_if_any, quoted
from xlbuild.connect4.games_file.rows import (
    LINES_TO_A_GAME,
    MAX_GAMES,
    SAMPLE,
    TOO_MANY,
    LineError,
    Row,
    counts_up,
    trimmed,
)
from xlbuild.connect4.games_file.table import ADD_HEADER, NUMBERS

ROUNDED = re.compile(r"(\d[.,])?\d+[Ee]\+\d\d+|[1-9]\d{14}0+|\d{1,3}([,. ]\d{3}){5,}")
DATE = re.compile(r"\d{4}-\d\d-\d\d( [\d:]+)?|\d\d?([-/.])\d\d?[-/.](\d\d){1,2}")
NO_MOVE = re.compile(
    rf"(?!Err:)[^\W\d]{{2}}.*|\d{{4}}-.*|\d+[-–:]\d+|{notation.COMMENT.pattern}"
)  # words, a date, 2-1
NUMBERED_NAME = re.compile(
    r"\b(game|match|round|table|board|no|test|question|puzzle|example|team|player|connect)\W*\d$",
    re.IGNORECASE,
)
UNCLEAR = "it is unclear which cells are moves. Head every column, and quote moves with commas."


Parted = tuple[Row, list[str], list[str]]  # a row, its cells of moves, and those after them


class Entry(NamedTuple):
    row: Row
    name: str
    text: str

    def moves(self) -> list[Move]:
        try:
            moves = notation.parse(self.text) if self.text else []
        except notation.NotMoves as error:
            if notation.ERROR_VALUE.search(self.text):
                raise LineError(self.row.line, f"{error}. Mend its formula.") from error
            raise LineError(self.row.line, f"{error}. {notation.EXAMPLE}") from error
        return [move._replace(line=self.row.line) for move in moves]


class Record(NamedTuple):
    """A game as the file has it."""

    row: Row  # the first
    name: str  # empty if the file gives neither a name nor a number
    moves: list[Move]


def entries_at(place: Place) -> list[Entry]:
    """An entry for each row with moves, and for each name that stands among them."""
    table, names, start = place.table, place.names, min(place.moves)
    end = max(place.moves) + 1 if max(place.moves) + 1 < len(table.header.cells) else None
    for row in table.titles:
        if notation.holds_moves(row.cells[start:end]) and not clutter.is_remark(row):
            raise LineError(row.line, "this may be a game, above the header. Move or delete it.")
    rows = [*up_to_the_limit((row, *parted(place, row)) for row in rows_of_games(place))]
    rests = [rest for _, cells, rest in rows[:SAMPLE] if cells]
    all_go_on = len(rests) > 1 and all(rests)
    is_spread = len(place.moves) > 1 or any(len(cells) > 1 for _, cells, _ in rows)
    entries = []
    for row, cells, rest in rows:
        if cells and not place.is_chosen:
            check_labels(place, row, is_spread)
        if rest and not is_aside(place, cells, rest, all_go_on):
            cells = cells + rest
        entries.append(Entry(row, row.name_in(names), text_of(row, cells, is_spread)))
    check_no_moves_elsewhere(entries, names)
    entries = [entry for entry in entries if entry.text or entry.row.words_in(names)]
    while entries and not entries[-1].text:
        entries.pop()
    return entries


def up_to_the_limit(rows: Iterable[Parted]) -> Iterator[Parted]:
    """Refuse at the first game too many, before any reading spends time on the rest."""
    lines_left = MAX_GAMES * LINES_TO_A_GAME
    for row, cells, rest in rows:
        text = ", ".join(cells)
        if len(text) > 2 * notation.MAX_TEXT:
            raise LineError(row.line, f"{notation.TOO_LONG}. Shorten it.")
        moves = moves_if_any(text) if len(text) > 2 else ()
        if (len(moves) > 2 and (moves[0].number or 0) < 2) or (not moves and len(text) > 20):
            lines_left -= 1 if row.section else LINES_TO_A_GAME
        if lines_left < 0:
            Entry(row, "", text).moves()  # Text that is not moves is the better cause to give.
            raise LineError(row.line, f"this is game {MAX_GAMES + 1}, and {TOO_MANY}")
        yield row, cells, rest


def rows_of_games(place: Place) -> Iterator[Row]:
    """The rows without the prose in the first column, where no name can be meant by it."""
    table, start = place.table, min(place.moves)
    has_names = any(row.at(start) and any(row.cells[:start]) for row in table.body[:SAMPLE])
    section, above = "", 0
    for row in (*table.titles[-1:], *table.body):
        first = next(filter(None, row.cells))
        is_alone = row.cells[-1] == first

        if not has_names and is_alone and (heading := clutter.GAME_HEADING.fullmatch(first)):
            section = heading[1]
        elif row.line >= table.body[0].line and (has_names or not is_note(row, first, above)):
            yield row._replace(section=section)
        above = row.line


def is_note(row: Row, first: str, above: int) -> bool:
    """Prose of one word, straight below a game, may be a game that was mistyped."""
    is_set_apart = row.line > above + 1 or first[-1] == ":" or first[0] in "#/"
    return (is_set_apart or " " in first or is_result(first)) and clutter.is_prose(row)


def parted(place: Place, row: Row) -> tuple[list[str], list[str]]:
    """A row's cells of moves, and the cells after them that no heading explains."""
    header, last = place.table.header, max(place.moves)
    cells, rest = [*map(row.at, place.moves)], row.cells[last + 1 :]
    if role(header.at(last)) is Role.COLUMN:
        return trimmed(cells), []
    if rest and re.fullmatch(r"\d+[Ee]\+\d+", rest[0]):  # A decimal comma splits 5,33372E+41.
        return [f"{cells[-1]},{rest[0]}"], []
    if last < len(header.cells) - 1:
        surplus = row.cells[len(header.cells) :]
        more = [*takewhile(is_one_move, rest)] if len(cells) == 1 and is_one_move(cells[0]) else []
        # Unquoted commas push the later columns to the right, as in `Ann,4,4,5,Red`.
        if more and len(more) == len(surplus):
            return cells + more, []
        is_doubtful = more and (surplus or role(header.at(last)) is Role.MOVES)
        if is_doubtful or (surplus and notation.holds_moves(surplus)):
            raise LineError(row.line, UNCLEAR)
        return trimmed(cells), []
    cells += rest
    are_short = rest and len(moves_if_any(cells[0])) < 3
    together = moves_if_any(", ".join(cells)) if are_short else ()
    if together and (together[-1].player or together[-1].number is not None):
        return trimmed(cells), []
    if len(place.moves) == 1 and cells[0] and not is_piece(cells[0]):
        return cells[:1], rest
    ends = (
        end
        for end, (before, cell) in enumerate(pairwise(cells), start=1)
        if notation.COMMENT.search(before) or (NO_MOVE.fullmatch(cell) and not is_one_move(cell))
    )
    end = next(ends, len(cells))
    return trimmed(cells[:end]), cells[end:]


def is_aside(place: Place, cells: list[str], rest: list[str], all_go_on: bool) -> bool:
    """Whether the cells after the moves say something of the game, and hold no more of it."""
    first = next(filter(None, rest))
    if not cells or notation.COMMENT.search(cells[-1]) or notation.COMMENT.match(first):
        return True
    has_header, pieces = bool(place.table.header.cells), sum(map(is_one_move, rest))
    if place.is_chosen and len(cells) == 1:
        return True
    longest = max(len(moves_if_any(cell)) * notation.is_playable(cell) for cell in rest)
    if longest >= (3 if has_header else SHORTEST_WIN) or any(map(clutter.is_spelt_out, rest)):
        return False
    if is_result(first):
        return not notation.holds_moves([cell for cell in rest if len(cell) == 1])
    if not is_piece(cells[0]):
        room = 2 if len(moves_if_any(cells[0])) >= SHORTEST_WIN else 1  # for a winner and a count
        return pieces <= room and not (has_header and is_one_move(first) and " " in cells[0])
    return pieces < 2 and (all_go_on or notation.is_complete(moves_if_any(", ".join(cells))))


def text_of(row: Row, cells: list[str], is_spread: bool) -> str:
    """`is_spread` says that the table has a move to a cell."""
    text = ", ".join(filter(None, cells))
    if rounded := next(filter(ROUNDED.fullmatch, [text, *cells]), None):
        cause = f"a spreadsheet has rounded the moves to {rounded}. Retype them in a Text cell."
    elif date := next(filter(DATE.fullmatch, cells), None):
        cause = f"a spreadsheet has made a date of the moves: {date}. Retype them in a Text cell."
    elif any(cell.startswith("=") for cell in cells):
        cause = "the moves are a formula with no value. Paste them as values."
    elif "" in cells and not is_result(next(filter(None, cells[cells.index("") :]))):
        cause = f"move {cells.index('') + 1} is empty. Fill or close the gap."
    elif is_spread and re.fullmatch(r"\d\d", text):  # As a text, it would be the moves 1 and 2.
        cause = f"the only move, {text}, is no column. Correct it."
    elif len(cells) > 1 and has_several_moves(cells):
        cause = UNCLEAR
    else:
        return text
    raise LineError(row.line, cause)


def has_several_moves(cells: list[str]) -> bool:
    """Whether any cell has several moves, other than a numbered pair or a slip such as 12."""
    return any(
        len(moves := moves_if_any(cell)) > 1
        and moves[0].number is None
        and not re.fullmatch(r"\d\d" if place == 0 else r"\d{2,3}", cell)
        for place, cell in enumerate(cells)
    )


def check_labels(place: Place, row: Row, is_spread: bool) -> None:
    """No cell before the moves may be, or end in, another of them."""
    table, start = place.table, min(place.moves)
    labels, first = row.cells[:start], row.at(start)
    if not table.header.cells and sum(map(is_one_move, labels)) > 3:
        raise LineError(row.line, UNCLEAR)
    if not (is_spread and labels and len(place.moves) == 1 and is_piece(first)):
        return
    label, others = labels[-1], table.sample(start - 1)[:3]
    is_like_first = is_one_move(label) and label[-1].isdecimal() == first[-1].isdecimal()
    if table.header.cells:  # A digit among names may be the rest of the game above.
        if is_like_first and len(label) == 1 and len(others[0]) > 1 and not others[0].isdecimal():
            cure = "Give each game a name, and one line."
            raise LineError(row.line, f"{quoted(label)} could be a game number or a move. {cure}")
    elif is_like_first:
        raise LineError(row.line, f"{quoted(label)} could be a game number or a move. {ADD_HEADER}")
    elif any(is_one_move(a) and b.isdecimal() for a, b in pairwise(labels)):
        raise LineError(row.line, UNCLEAR)
    elif all(ends_in_a_move(name, first) for name in (label, *others)) and not is_series(others):
        cause = f"the name {quoted(label)} may end in a move."
        raise LineError(row.line, f"{cause} Put a colon after each name, or add a header.")


def ends_in_a_move(label: str, first_move: str) -> bool:
    """Whether a name is like `Ann 4`, and its last word is written like the move after it."""
    word = re.split("[ ,;]", label)[-1]
    shapes = {(m.notation, bool(m.player)) for m in moves_if_any(word) + moves_if_any(first_move)}
    return (
        word != label and is_one_move(word) and len(shapes) == 1 and not NUMBERED_NAME.search(label)
    )


def is_series(names: list[str]) -> bool:
    """Whether names are such as `Heat 1`, `Heat 2`."""
    return len({name[:-1] for name in names}) == 1 and counts_up([name[-1] for name in names])


def check_no_moves_elsewhere(entries: list[Entry], names: list[int]) -> None:
    """Refuse a row that would be skipped as a spare or a note, though it may be a game."""
    worded = [c for c in names if any(row.words_in([c]) for row, _, text in entries if text)]
    for (above, _, _), (row, _, text) in pairwise([Entry(Row(0, []), "", ""), *entries]):
        for column, cell in enumerate(() if text else row.cells):
            if not cell or counts_up([above.at(column), cell]):
                continue
            is_number = column in worded and NUMBERS.fullmatch(cell)
            is_game = len(moves_if_any(cell)) >= SHORTEST_WIN and notation.is_playable(cell)
            if is_number or (column in names and notation.holds_moves([cell])):
                raise LineError(row.line, "moves stand where the name should. Give each a column.")
            if is_game:
                raise LineError(row.line, f"{quoted(cell)} is outside the moves' column. Move it.")
