"""The grammar of moves. Any usual separators and brackets may stand between its parts.

game   = move ... [result] [(remark)] [# comment]
move   = [number] [player] place  |  [number] place player
place  = digit | letter | square          4    D    d1
number = 1.  |  1)  |  1:  |  Move 1
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from xlbuild.connect4.rules import HEIGHT, SIZE, replay

EXAMPLE = "Write moves as 4 4 5, D D E or d1 d2 e1."
BOARD = f"these are the {SIZE} cells of a board, not moves"
MAX_TEXT = 1_000  # characters in a name, or in a game written as 4, 4, 5
TOO_LONG = f"a name or a game of over {MAX_TEXT:,} characters"
LETTERS = {letter: str(column) for column, letter in enumerate("abcdefg", start=1)}
SCALES = ("1234567", "0123456", "abcdefg")  # the ways to name the columns
PLAYER = r"red|yellow|black|white|blue|green|(?:player|p) ?[12]|[ry🔴🟡🔵]|(?<![a-z])[xo]"
TOKEN = re.compile(
    r"\b(?:play(?:s|ed)|drop(?:s|ped)|in|col(?:umn)?)(?![a-z])"
    rf"|(?P<player>{PLAYER})"
    r"|(?P<number>(?:move|turn|ply) ?#?\d+"
    r"|(?<![\w.:(])\d+(?:[.:]+,?|\))(?!\d[.:]\d)(?= *[\w🔴🟡🔵])"  # but not the 4 of 4.4.5
    rf"|\b\d+(?=[ ,]+[a-g](?![h-z]))|^\d+(?= (?:{PLAYER}) \w\d?$))"  # as in `1 d1 d2` and `1 Red 4`
    r"|(?P<digits>[0-9]+)"
    r"|(?P<letter>[a-g](?:[0-9](?![0-9]))?)"
    r"|[ ,;|/_.:\[\](){}'\"`→>–—!*]|(?<=[\w!?])[?+#-]|-(?!\d)"
    r"|(?P<unknown>.)",
    re.IGNORECASE,
)
OUTCOME = (
    rf"(?:{PLAYER}|(?=[a-g]*[h-z])[a-z]{{2,20}})[ _](?:wins?|won|resign(?:s|ed))"
    r"|(?:winner|result)[:= ]+[\w /-]+"
    r"|drawn?|tied?|unfinished|illegal|win|won|loss|lost|resign(?:s|ed)?|1-0|0-1|1[/⁄]2-1[/⁄]2"
)
ENDING = re.compile(rf"(?<![ ,;])[ ,;]+(?:[-–] )?[(\[]?(?:{OUTCOME})[)\].!]?$", re.IGNORECASE)
RESULT = re.compile(rf"(?:{OUTCOME}|{PLAYER})[.!]?")
SCORE = r"[0-3]?\d|4[0-2]|\d[089]|[89]\d|[-+−]\d+|[-+−]?\d+\.\d+"
ERROR_VALUE = re.compile(r"#(N/A|[A-Z/0]+[!?])|Err:\d+")
COMMENT = re.compile(rf"(?:^|(?<=[ \d]))(?!{ERROR_VALUE.pattern})(?:#|//) ?[^\W\d].*")
REMARK = re.compile(r"^([^(]*[\w\]]) ?\(([^()]*)\)$|^([^[]*[\w)]) ?\[([^][]*)\]$")
LOOKALIKE = re.compile(r"[A-G][a-z]{1,3}|[A-G][a-g]{4}|\d+\.\d+")  # Abe, or a decimal
RED = re.compile(r"(?<![a-z])r[ :_-]?[\da-g](?![a-z])|\d[ _]?r(?![a-z])", re.IGNORECASE)
BLUE = re.compile(r"(?<![a-z:])b(?=[ :_-]?\d|[:_][a-g])|(?<=[\d_])b(?![a-z])", re.IGNORECASE)
LISTS = re.compile(r"\][ ,;]*\[\W*[\da-g]\W+[\da-g]\W+[\da-g]", re.IGNORECASE)
PLAIN = re.compile(r"[1-7]+|[1-7](, [1-7])+|[1-7]( [1-7])+")
PAIRS = re.compile(r"[(\[]\d[ ,]+\d[)\]][ ,;]*[(\[]\d|^\d[/-]\d[ ,;]+\d[/-]\d(?![/-])")


class Move(NamedTuple):
    column: str  # a number, on the board or not, or a small letter
    row: str = ""
    player: str = ""
    number: int | None = None
    line: int = 0

    @property
    def notation(self) -> str:
        return "digits" if self.column.isdecimal() else "squares" if self.row else "letters"


DIGITS = {digit: Move(digit) for digit in "01234567"}


class NotMoves(Exception):
    """Says what stands where moves should."""


def parse(text: str) -> list[Move]:
    """The moves of a game, or of part of one, legal or not.

    >>> [move.column for move in parse("1. R4 Y4 2. R5")]
    ['4', '4', '5']
    """
    if len(text) <= 2 * MAX_TEXT and PLAIN.fullmatch(text) and not is_board(text):  # for speed
        return [DIGITS[sign] for sign in text if sign in DIGITS]
    text = without_ending(text)
    text = BLUE.sub("blue", text) if has_blue(text) else text
    check_shape(text)
    tokens = tokens_of(text)
    moves, number = [], None
    for kind, token in tokens:
        if kind == "number":
            number = int(re.sub(r"\D", "", token)[:9])
        elif kind != "player":
            column, row = (token[0], token[1:]) if kind == "letter" else (token, "")
            moves.append(Move(column, row, number=number))
    # One player more than there are moves is the winner, but the x of 445x is a slip.
    order = "".join({"number": "n", "player": "p"}.get(kind, "m") for kind, _ in tokens)
    winner = "p?" * (order.endswith("p") and (len(tokens[-1][1]) > 1 or bool(winner_of(moves))))
    in_order = re.fullmatch(f"((n?m)+|(n?pm)+|(n?mp)+){winner}", order)
    if not in_order or len({move.column.isalpha() for move in moves}) > 1:
        raise NotMoves(f"{quoted(text)} is not moves")
    # One number such as 12 is a slip, which makes a game illegal. More are another notation.
    large = [move.column for move in moves if len(move.column) > 1]
    if len(large) > 1 or (large and (len(large[0]) > 3 or len(moves[0].column) > 2)):
        raise NotMoves(f"{large[0][:SIZE]} is not a column")
    if len(moves) > 2 and order.rfind("n") == 0:  # The only number is the game's, in a list.
        moves = [move._replace(number=None) for move in moves]
    players = [token for kind, token in tokens if kind == "player"]
    if len(players) < len(moves):
        return moves
    return [move._replace(player=player) for move, player in zip(moves, players, strict=False)]


def without_ending(text: str) -> str:
    """The text without its comment, its remark in brackets and its result."""
    if len(text) > 2 * MAX_TEXT:
        raise NotMoves(TOO_LONG)
    text = COMMENT.sub("", unicodedata.normalize("NFKC", text)).rstrip(" ,") or text
    if found := REMARK.match(text):
        game, remark = (part for part in found.groups() if part is not None)
        if (
            re.fullmatch(r"\d+ ?[-–:] ?\d+", remark)
            or not (moves_if_any(remark) or is_player(remark))
            or (remark.isdecimal() and len(game) > 2 and game.isdecimal())
        ):
            text = game
        elif not is_player(remark):
            raise NotMoves(f"({remark[:SIZE]}) could be moves or a remark")
    return ENDING.sub("", text)


def has_blue(game: str) -> bool:
    """`B4` is a square, except in a game where Red plays `R4` and there is no Yellow."""
    return bool(RED.search(game)) and "y" not in game.lower()


def check_shape(text: str) -> None:
    """Refuse what is made of the signs of moves, but is something else."""
    if ERROR_VALUE.search(text):
        raise NotMoves(f"{quoted(text)} has an error value")
    if re.search(r"\b(True|False)\b", text):  # An error in an .xls arrives as one of these.
        raise NotMoves("a cell is TRUE, FALSE or an error value")
    if is_board(text):
        raise NotMoves(BOARD)
    if PAIRS.search(text):
        raise NotMoves(f"the pairs in {quoted(text)} could be rows and columns")
    if LISTS.search(text):
        raise NotMoves(f"{quoted(text)} has several lists, where a game has one")
    words = re.split("[ ,;:]+", text)
    if LOOKALIKE.fullmatch(text) or (len(words) > 1 and any(map(is_name_among_letters, words))):
        raise NotMoves(f"{quoted(text)} is not moves")
    # The 2-1 of `4 4 5 5 2-1`, or the 1 of `1 - 4,4,5,5`, is set apart from the moves.
    gaps = [gap.strip() for gap in re.findall(r"(?<=\d)\W+(?=\d)", text)]
    usual, count = (Counter(gaps).most_common(1) or [("", 0)])[0]
    odd = [place for place, gap in enumerate(gaps) if gap != usual]
    is_bare = not re.search(r"[^\W\d]|\d[.:)] ?\d.*\d[.:)] ?\d|^\d+[.:)]", text)
    is_at_an_end = odd and count > 3 and (odd == [0] or odd[0] >= len(gaps) - 2)
    parts_two_games = len(odd) == 1 and count > 11 and gaps[odd[0]] in ("/", "|", ";")
    if is_bare and (is_at_an_end or parts_two_games):
        raise NotMoves(f"the separator changes after move {odd[0] + 1} of {quoted(text)}")


def is_name_among_letters(word: str) -> bool:
    return bool(re.fullmatch("[A-G][a-g]+", word)) and word[0].lower() != word[1]


def tokens_of(text: str) -> list[tuple[str, str]]:
    """Each number, player and place, with its kind. A lone run of digits has a move to a digit."""
    tokens = []
    for match in TOKEN.finditer(text):
        if match.lastgroup == "unknown":
            word = next(w[0] for w in re.finditer(r"[^][ ,;]+", text) if w.end() > match.start())
            raise NotMoves(f"{quoted(word)} is not a move")
        if match.lastgroup:
            tokens.append((match.lastgroup, match[0].lower()))
    runs = [place for place, (kind, _) in enumerate(tokens) if kind == "digits"]
    if len(runs) == 1:
        tokens[runs[0] : runs[0] + 1] = [("digits", digit) for digit in tokens[runs[0]][1]]
    return tokens


@lru_cache(maxsize=4096)
def moves_if_any(text: str) -> tuple[Move, ...]:
    try:
        return tuple(parse(text))
    except NotMoves:
        return ()


def is_one_move(text: str) -> bool:
    return len(moves_if_any(text)) == 1


def is_playable(text: str) -> bool:
    """Whether every move is on the board, unlike in most dates, ratings and long numbers."""
    columns = {move.column for move in moves_if_any(text)}
    return bool(columns) and any(columns <= set(scale) for scale in SCALES)


def winner_of(moves: Sequence[Move]) -> str:
    """Red, Yellow or Draw if the last move, and no earlier one, ends the game. Otherwise empty."""
    columns = {move.column for move in moves}
    scale = next((scale for scale in SCALES if columns <= set(scale)), "")
    end = replay(scale.find(move.column) + 1 for move in moves)
    is_over = end.pieces == len(moves) and end.winner not in ("Unfinished", "Illegal")
    return end.winner if is_over else ""


def is_complete(moves: Sequence[Move]) -> bool:
    """Whether the moves stop at the end of the game, or go on until the board is full."""
    heights = Counter(move.column for move in moves)
    return (len(moves) == SIZE and {*heights.values()} == {HEIGHT}) or bool(winner_of(moves))


def holds_moves(cells: Sequence[str]) -> bool:
    """Whether there is a stretch of moves among the cells, whatever else there is."""
    words = re.split("[ ,;]+", " ".join(cells))
    return (
        bool(re.search(r"[1-9]([ ,;]*[1-9]){3}", " ".join(cells)))  # without 0: a year is none
        or any(len(moves_if_any(cell)) > 4 and not cell.isdecimal() for cell in cells)
        or sum(map(is_one_move, words)) > max(3, len(words) / 2)
    )


def is_result(text: str) -> bool:
    return bool(RESULT.fullmatch(folded(text)))


def is_player(text: str) -> bool:
    return bool(re.fullmatch(PLAYER, folded(text)))


def is_board(text: str) -> bool:
    """Whether 42 marks in a row say whose piece is in each cell, if anyone's."""
    marks = re.sub(r"\.0\b(?!\.)|[ ,;|/\[\]'\"]", "", text.lower()).replace("-1", "0")
    boards = re.findall(rf"[012]{{{SIZE},}}|[xobry._-]{{{SIZE},}}", marks)
    return any(set(board) - set("12b._-") for board in boards)


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()  # An East Asian keyboard types 4 as ４.


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
