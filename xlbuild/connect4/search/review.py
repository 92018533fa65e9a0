"""The review of a game in plain Python: the twin of the formulas that mark its moves.

A game is the digits of its legal moves. Nothing here is a guess: each claim is tried out.
"""

from enum import IntEnum
from functools import lru_cache

from xlbuild.connect4.rules import COLUMNS, HEIGHT, LINES_THROUGH, SIZE, side

MISSED_WIN, GAVE_A_WIN, TRAP = "Missed win", "Gave a win", "Trap"
NO_CHOICE = "'s last free choice. After it, no column would have held."
NO_TURN = "It never turned: nobody missed a win."


class Worth(IntEnum):
    """What a column does for the side that plays it."""

    LOSES = 0  # The other side can win at once.
    DELAYS = 1  # The other side can set a trap.
    HOLDS = 2
    WINS = 3


VERDICTS = {
    Worth.DELAYS: " would have held, but for only one more move.",
    Worth.HOLDS: " would have held, for two more moves at least.",
    Worth.WINS: " would have won.",
}


def open_columns(played: str) -> list[str]:
    return [column for column in map(str, COLUMNS) if played.count(column) < HEIGHT]


@lru_cache(4096)
def winning_columns(played: str) -> tuple[str, ...]:
    """The columns in which the side to move would win at once."""
    own = {
        (int(played[at]), played[: at + 1].count(played[at]))
        for at in range(len(played) % 2, len(played), 2)
    }
    return tuple(
        column
        for column in open_columns(played)
        if any(
            len(own.intersection(line)) == 3
            for line in LINES_THROUGH[int(column), played.count(column) + 1]
        )
    )


def safe_columns(played: str) -> list[str]:
    """The columns after which the other side cannot win at once."""
    return [column for column in open_columns(played) if not winning_columns(played + column)]


def is_trapped(played: str) -> bool:
    """Whether the side to move has a move, cannot win at once, and loses after each."""
    return bool(open_columns(played)) and not winning_columns(played) and not safe_columns(played)


def mark(before: str, column: str) -> str:
    if wins := winning_columns(before):
        return "" if column in wins else MISSED_WIN
    if winning_columns(before + column) and safe_columns(before):
        return GAVE_A_WIN
    return TRAP if is_trapped(before + column) else ""


def marks(played: str) -> list[str]:
    """A mark or "" for each move.

    >>> marks("4455377")[4:]
    ['Trap', '', 'Missed win']
    """
    return [mark(played[:at], column) for at, column in enumerate(played)]


def worth(played: str, column: str) -> Worth:
    after = played + column
    if column in winning_columns(played):
        return Worth.WINS
    if winning_columns(after):
        return Worth.LOSES
    traps = any(is_trapped(after + reply) for reply in open_columns(after))
    return Worth.DELAYS if traps else Worth.HOLDS


def turning_point(played: str) -> str:
    """A sentence on where the game turned, or "" if there is nothing to say yet."""
    marked = dict(enumerate(marks(played), start=1))
    if played and played[-1] in winning_columns(played[:-1]):
        # If the loser's last move has no mark, the loser was trapped already.
        move = len(played) - (1 if marked[len(played) - 1] else 3)
    else:
        move = max((move for move in marked if marked[move] == MISSED_WIN), default=0)
    if not move:
        return NO_TURN if len(played) == SIZE else ""
    before = played[: move - 1]
    better = max(open_columns(before), key=lambda column: worth(before, column))
    if worth(before, better) >= Worth.HOLDS or move == len(played) - 1:
        return (
            f"It turned at move {move}, when {side(move)} played {played[move - 1]}. "
            f"Column {better}{VERDICTS[worth(before, better)]}"
        )
    free = next(
        earlier
        for earlier in range(move, 0, -2)
        if len(safe_columns(played[: earlier - 1])) > 1
        or marked[earlier] in (MISSED_WIN, GAVE_A_WIN)
    )
    return f"It had turned by move {free}, {side(move)}{NO_CHOICE}"
