"""The grammar of moves. Any usual separators and brackets may stand between its parts.

game   = move ... [result] [(remark)] [# comment]
move   = [number] [player] place  |  [number] place player
place  = digit | letter | square          4    D    d1
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from xlbuild.connect4.games_file.rows import LineError
from xlbuild.connect4.rules import HEIGHT, SIZE, replay

EXAMPLE = "Write moves as 4 4 5, D D E or d1 d2 e1."
MAX_TEXT = 1_000  # characters in a name, or in a game written as 4, 4, 5
TOO_LONG = f"a name or a game of over {MAX_TEXT:,} characters. Shorten it."
SHORTEST_WIN = 7  # moves. A shorter run of digits may well be a rating or an id.
SCALES = ("1234567", "0123456", "abcdefg")  # the ways to name the columns
PLAYER = r"red|yellow|black|white|blue|green|(?:player|p) ?[12]|[ry🔴🟡]|(?<![a-z])[xo]"
PROSE = r"(?<=\w )(?:play(?:s|ed)|drop(?:s|ped))(?: in)?\b|\b(?:in )?col(?:umn)?(?![a-z])"
TOKEN = re.compile(
    rf"{PROSE}|(?P<player>{PLAYER})"
    r"|(?P<number>(?:move|turn|ply) ?#?\d+"
    r"|(?<![\w.:(])\d+(?:[.:)]|\.{3})(?!\d[.:]\d)(?= *[\w🔴🟡])"  # not in 4.4.5
    rf"|\b\d+(?= [a-g]\d)|^\d+(?= (?:{PLAYER}) \w\d?$))"  # as in `1 d1 d2` and `1 Red 4`
    r"|(?<=[a-g]\d)[#+?!]+|(?<=\d)#$"  # marks as in chess
    r"|(?P<digits>[0-9]+)|(?P<letter>[a-g](?:[0-9](?![0-9]))?)"
    r"|[ ,;|/_.:\[\](){}'\"`→>–—!*]|(?<=\w)-|-(?!\d)|(?P<unknown>.)"
)
OUTCOME = (
    rf"(?:{PLAYER}|(?=[a-g]*[h-z])[a-z]{{2,20}})[ _](?:wins?|won|resign(?:s|ed))"
    r"|(?:winner|result)[:= ]+[\w /-]+"
    r"|drawn?|tied?|unfinished|illegal|win|won|loss|lost|resign(?:s|ed)?|1-0|0-1|1[/⁄]2-1[/⁄]2"
)
ENDING = re.compile(rf"(?<![ ,;])[ ,;]+(?:[-–] )?[(\[]?(?:{OUTCOME})[)\].!]?$")
RESULT = re.compile(rf"(?:{OUTCOME}|{PLAYER})[.!]?", re.IGNORECASE)
COMMENT = re.compile(r"(?:^|(?<=[ \d]))(?:#+|//)(?: ?[a-z]| [^\W\d]|[A-Z][a-z]).*")
REMARK = re.compile(r"(?<=[\w\]]) ?\((?:\d+ ?[-–:] ?\d+|[^()]* [a-z]{3}[^()]*)\)$")
DATE = re.compile(r"\d{4}-\d\d-\d\d([ T].*)?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}( .*)?|\d\d?(:\d\d)+")
RED = re.compile(r"(?<![a-z])r[ :_-]?[\da-g](?![a-z])|\d[ _]?r(?![a-z])")
BLUE = re.compile(r"(?<![a-z:])b(?=[ :_-]?\d|[:_][a-g])|(?<=[\d_])b(?![a-z])")
LOOKALIKES = {  # what is made of the signs of moves, but is something else
    r"^(\d[.,])?\d+[Ee]\+\d\d+$|^[1-9]\d{14}0+$|^\d{1,3}([,. ]\d{3}){5,}$": (
        "a spreadsheet has rounded the moves to {}. Retype them in a Text cell."
    ),
    rf"^({DATE.pattern})$": "a spreadsheet has made a date of the moves: {}. Retype them as Text.",
    r"(^|, )=": "the moves are a formula with no value. Paste them as values.",
    r"#(N/A|[A-Z/0]+[!?])|Err:\d|True|False": "{} has an error value. Mend its formula.",
    r"[(\[]\d[ ,]+\d[)\]][ ,;]*[(\[]\d|^\d[/-]\d[ ,;]+\d[/-]\d(?![/-])": (
        f"the pairs in {{}} could be rows and columns. {EXAMPLE}"
    ),
    r"^[^(]+\(\d+\)$": "the number in brackets in {} could be a move or a remark. Delete it.",
    rf"(?i)\][ ,;]*\[(?!(({PLAYER}), \w|\w, ({PLAYER}))\])\W*\w\W+\w\W+\w": (  # but not [R, 4]
        "{} has several lists. Give each game a line."
    ),
    r"^([A-G][a-z]{1,3}|\d+\.\d+)$|\b([A-G])(?!(?i:\2))[a-g]+[ ,;:]": (  # Abe, or a decimal
        f"{{}} is not moves. {EXAMPLE}"
    ),
}


class Move(NamedTuple):
    column: str  # a number, on the board or not, or a small letter
    row: str = ""
    player: str = ""
    number: int | None = None
    line: int = 0


def parse(text: str, line: int = 0) -> list[Move]:
    """The moves of a game, or of part of one, legal or not.

    >>> [move.column for move in parse("1. R4 Y4 2. R5")]
    ['4', '4', '5']
    """
    if len(text) > 2 * MAX_TEXT:
        raise LineError(line, TOO_LONG)
    text = REMARK.sub("", COMMENT.sub("", unicodedata.normalize("NFKC", text)).rstrip(" ,"))
    for pattern, cause in LOOKALIKES.items():
        if re.search(pattern, text):
            raise LineError(line, cause.format(quoted(text)))
    tokens = tokens_of(text, line)
    moves, number = [], None
    for kind, token in tokens:
        if kind == "number":
            number = int(re.sub(r"\D", "", token)[:9])
        elif kind != "player":
            column, row = (token[0], token[1:]) if kind == "letter" else (token, "")
            moves.append(Move(column, row, "", number, line))
    # One player more than there are moves is the winner, but the x of 445x is a slip.
    order = "".join({"number": "n", "player": "p"}.get(kind, "m") for kind, _ in tokens)
    winner = "p?" * (order.endswith("p") and (len(tokens[-1][1]) > 1 or bool(winner_of(moves))))
    in_order = re.fullmatch(f"((n?m)+|(n?pm)+|(n?mp)+){winner}", order)
    if not in_order or len({move.column.isalpha() for move in moves}) > 1:
        raise LineError(line, f"{quoted(text)} is not moves. {EXAMPLE}")
    # One number such as 12 among moves is a slip, and the game is illegal. 37 3 may be a score.
    large = [move.column for move in moves if len(move.column) > 1]
    if large and (len(large) > 1 or len(moves) < 3 or len(large[0]) > 2):
        raise LineError(line, f"{large[0][:SIZE]} is not a column. {EXAMPLE}")
    if len(moves) > 2 and order.rfind("n") == 0:  # The only number is the game's, in a list.
        moves = [move._replace(number=None) for move in moves]
    players = [token for kind, token in tokens if kind == "player"]
    if len(players) < len(moves):
        return moves
    return [move._replace(player=player) for move, player in zip(moves, players, strict=False)]


def tokens_of(text: str, line: int) -> list[tuple[str, str]]:
    """Each number, player and place, with its kind. A lone run of digits has a move to a digit."""
    bare, tokens = ENDING.sub("", text.lower()), []
    bare = BLUE.sub("blue", bare) if has_blue(bare) else bare
    for match in TOKEN.finditer(bare):
        if match.lastgroup == "unknown":
            word = next(w[0] for w in re.finditer(r"[^][ ,;]+", bare) if w.end() > match.start())
            word = next((w for w in re.split("[][ ,;]", text) if w.lower() == word), word)
            raise LineError(line, f"{quoted(word)} is not a move. {EXAMPLE}")
        if match.lastgroup:
            tokens.append((match.lastgroup, match[0]))
    # The 2-1 of `4 4 5 5 2-1`, or the 7 of `4 4 5 5 (7)`, is set apart from the moves.
    gaps = {gap.strip() for gap in re.findall(r"(?<=\d)\W+(?=\d)", bare)}
    if all(kind == "digits" for kind, _ in tokens) and len(gaps) > 1 and gaps - {"", ","}:
        raise LineError(line, f"the separator changes in {quoted(text)}. {EXAMPLE}")
    runs = [place for place, (kind, _) in enumerate(tokens) if kind == "digits"]
    if len(runs) == 1:
        tokens[runs[0] : runs[0] + 1] = [("digits", digit) for digit in tokens[runs[0]][1]]
    return tokens


def has_blue(game: str) -> bool:
    """`b4` is a square, except in a game where Red plays `r4` and there is no Yellow."""
    return "y" not in game and bool(RED.search(game))


@lru_cache(maxsize=4096)
def moves_if_any(text: str) -> tuple[Move, ...]:
    try:
        return tuple(parse(text))
    except LineError:
        return ()


def is_one_move(text: str) -> bool:
    return len(moves_if_any(text)) == 1


def may_be_next_sentence(above: str, text: str) -> bool:
    """Below `Red plays column 4`, other words with a place in them may be a move, and no note."""
    has_place = re.search(r"\b([a-g]?\d|[b-g])\b", text.lower())
    is_result = re.match(OUTCOME, text.lower())
    is_below_one = re.search(PROSE, above.lower()) and is_one_move(above)
    return bool(is_below_one and has_place and not is_result)


def number_of(column: str) -> int:
    return int(column) if column.isdecimal() else SCALES[-1].index(column) + 1


def scale_of(moves: Sequence[Move]) -> str:
    """The names of the columns, or nothing if a move is off the board, as in most ratings."""
    columns = {move.column for move in moves}
    return next((scale for scale in SCALES if columns and columns <= set(scale)), "")


@lru_cache(maxsize=4096)
def likeness(cell: str) -> int:
    """How many moves a cell has, or would have but for a slip. Words and dates have none."""
    if scale_of(moves := moves_if_any(cell)):
        return len(moves)
    signs = sum(map(str.isalnum, cell))
    fitting = max(len(re.findall(marks, cell)) for marks in ("[1-7]", "[a-g1-6]", "[A-G1-6]"))
    is_slip = fitting > 2 and 4 * fitting >= 3 * signs
    return fitting if is_slip and not (DATE.fullmatch(cell) or re.match("[A-Z][a-z]", cell)) else 0


def winner_of(moves: Sequence[Move]) -> str:
    """Red, Yellow or Draw if the last move, and no earlier one, ends the game. Otherwise empty."""
    scale = scale_of(moves)
    end = replay(scale.find(move.column) + 1 for move in moves)
    is_over = end.pieces == len(moves) and end.winner not in ("Unfinished", "Illegal")
    return end.winner if is_over else ""


def is_complete(moves: Sequence[Move]) -> bool:
    """Whether the moves stop at the end of the game, or go on until the board is full."""
    heights = Counter(move.column for move in moves)
    return (len(moves) == SIZE and {*heights.values()} == {HEIGHT}) or bool(winner_of(moves))


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
