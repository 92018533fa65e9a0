"""Tells the rows that are no games: titles, comments, facts, notes and totals."""

import re
from collections import Counter

from xlbuild.connect4.games_file import notation
from xlbuild.connect4.games_file.headings import NAMES, Role, plain, role
from xlbuild.connect4.games_file.notation import holds_moves, is_one_move, moves_if_any
from xlbuild.connect4.games_file.rows import SAMPLE, Row, most

COMMENT = re.compile(r'(#+|//) [^\W\d].*|\[\w+ ".*"\]')
SECTION = re.compile(
    r"((round|week|day|session|part|group|set|season) \d+|.*finals):?", re.IGNORECASE
)
GAME_HEADING = re.compile(r"(?:#+ )?((?:game|match) #?\d+):?", re.IGNORECASE)
TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|average|mean|count|longest|shortest)"
    r"( (games?|moves|pieces|length|wins|played))*(:.*| \d+)?",
    re.IGNORECASE,
)
TALLY = re.compile(
    r"(.* )?(wins?|won|draws?|drawn|ties?|losses|games|played)\W*( .*)?"
    r"|(red|yellow|blue|unfinished|illegal):?",
    re.IGNORECASE,
)
YEAR = re.compile(r"(19|20)\d\d")


def is_remark(row: Row) -> bool:
    """Whether a row is a comment, a fact or a total, wherever it stands."""
    first, *others = filter(None, row.cells)
    if COMMENT.fullmatch(first):
        return not any(cell.isdecimal() and len(cell) > 4 for cell in others)
    is_dated = len(others) == 1 and role(first) is Role.LABEL and not notation.is_player(first)
    is_label = TOTAL.fullmatch(first) or is_fact(first) or is_dated
    if is_label or (not others and SECTION.fullmatch(first)):
        words = re.split("[ ,;:]+", " ".join(row.cells))
        are_sums = any(word.isdecimal() and not re.fullmatch("[0-7]", word) for word in words[2:])
        are_moves = sum(map(is_one_move, words)) > max(3, len(words) / 2) and not are_sums
        is_long = any(len(moves_if_any(word)) > 3 and notation.is_playable(word) for word in words)
        return not are_moves and not is_long and not any(map(is_spelt_out, others))
    return False


def is_spelt_out(cell: str) -> bool:
    """Whether a cell is moves with separators, which a number or a date never is."""
    return len(moves_if_any(cell)) > 1 and notation.is_playable(cell) and bool({*cell} & {*" ,"})


def is_fact(text: str) -> bool:
    """Whether a text is such as `Date: 2024-03-05`, `Yellow: Bob` or `First: Red`."""
    label, colon, value = text.partition(": ")
    if notation.is_player(label) or role(label) is Role.STARTER:
        return bool(re.fullmatch(r"\D{2,}", value)) and not moves_if_any(value)
    return bool(colon) and role(label) in (Role.LABEL, Role.REMARK, Role.RESULT)


def without_tallies(rows: list[Row]) -> list[Row]:
    """Drops counts of games, such as `Red wins,2`. In a log of moves, `Red,2` is a move."""
    labels = Counter(next(filter(None, row.cells)) for row in rows)
    has_games = any(holds_moves(row.cells) for row in rows[:SAMPLE])

    def is_tally(label: str, count: str = "", *others: str) -> bool:
        is_small = re.fullmatch(r"\d{1,3}", count) and int(count) <= max(len(rows), 9)
        return bool(
            (is_small or count.endswith("%"))
            and TALLY.fullmatch(label)
            and labels[label] == 1
            and (has_games or not notation.is_player(label))
            and all(cell.endswith("%") for cell in others)
        )

    return [row for row in rows if not is_tally(*filter(None, row.cells))]


def is_prose(row: Row) -> bool:
    """Whether a row is words, rather than a game that is well or badly written."""
    if any(plain(cell) in NAMES for cell in row.cells) and not any(map(moves_if_any, row.cells)):
        return not holds_moves(row.cells)
    has_words = " " in row.at(0) and not is_meant_as_moves(row.at(0))
    cells = [cell for cell in row.cells if not (has_words and YEAR.fullmatch(cell))]
    return not holds_moves(cells) and not any(map(is_meant_as_moves, cells))


def is_meant_as_moves(cell: str) -> bool:
    if notation.ERROR_VALUE.fullmatch(cell) or cell.startswith("="):
        return True
    if len(cell) > 1 and notation.is_result(cell):
        return False
    if role(cell) not in (Role.UNKNOWN, Role.PART):
        return bool(moves_if_any(cell))
    wordless = not re.search(r"[^\W\d]{2}", cell) and any(map(str.isalnum, cell))
    letters = re.match(r"(?=\w{5})([a-g]*.[a-g]*|[A-G]*.[A-G]*)\b", cell) and not cell.istitle()
    return bool(wordless or letters or moves_if_any(cell)) or most(map(is_one_move, cell.split()))
