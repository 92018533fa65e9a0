"""The Connect 4 opponent in plain Python: the twin of the formulas that play in the workbook.

Each open column is scored as a weighted sum of its features, and the highest score plays. Expert
plays its table's move where there is one. Elsewhere it scores as Hard does, and adds a little luck
so that no one can learn a single line that beats it.
"""

from collections.abc import Mapping
from functools import lru_cache

from xlbuild.connect4.rules import WIDTH
from xlbuild.connect4.search.expert import table_move
from xlbuild.connect4.search.features import FEATURES, feature_counts, score

DICE_PRIME, DICE_STEPS = 999_983, (7919, 104_729)
SPARE_MOVE = "fills a spare cell"  # the reason when no feature gives one
MIDDLE_COLUMNS = (3, 4, 5)
# Expert adds less than this to each score: in round 1, round 2 and so on. The last holds from then.
LUCK = (48, 48, 36, 24, 12, 6)


def dice(game_number: int, move_number: int) -> int:
    """A number that looks random, in arithmetic that every spreadsheet does exactly."""
    per_game, per_move = DICE_STEPS
    seed = (per_game * game_number + per_move * move_number) % DICE_PRIME
    return seed * seed % DICE_PRIME  # without the square, neighbouring games would move in step


def tie_break(game_number: int, move_number: int, column: int) -> int:
    """A shuffle of 0 to 6 over the columns."""
    throw = dice(game_number, move_number)
    stride = 1 + throw % (WIDTH - 1)  # 7 is prime, so any stride visits every value
    return (stride * column + throw) % WIDTH


def luck(game_number: int, move_number: int, column: int) -> int:
    """What Expert adds to a column's score."""
    throw = dice(game_number, move_number) + DICE_STEPS[1] * column
    round_number = (move_number + 1) // 2
    return throw * throw % DICE_PRIME % LUCK[min(round_number, len(LUCK)) - 1]


def best_column(scores: Mapping[int, int], level: str, game_number: int, move_number: int) -> int:
    """The column to play, given the score of each open one."""

    def rank(column: int) -> tuple[int, int]:
        bonus = luck(game_number, move_number, column) if level == "Expert" else 0
        return scores[column] + bonus, tie_break(game_number, move_number, column)

    return max(scores, key=rank)


def choose(played: str, level: str, game_number: int) -> int:
    """The column to play after the digits `played`, in a game that is not over.

    >>> choose("11223", "Normal", game_number=1)
    4
    """
    if level == "Expert" and (column := table_move(played)):
        return column
    scores = {column: score(counts, level) for column, counts in feature_counts(played).items()}
    return best_column(scores, level, game_number, len(played) + 1)


@lru_cache(4096)  # A game is played again from its start after each entry.
def reply(played: str, level: str, game_number: int, rematch: int) -> int:
    """The sheet's move after `rematch` earlier games, so that no game goes as the last did.

    The next game number would not be enough: at Hard it only breaks ties.
    """
    if len(played) >= 2:
        return choose(played, level, game_number + rematch)
    column = choose(played, level, game_number)
    if rematch == 0 or (level == "Expert" and table_move(played)):
        return column
    return MIDDLE_COLUMNS[(column - MIDDLE_COLUMNS[0] + rematch) % len(MIDDLE_COLUMNS)]


def hint_level(level: str) -> str:
    """Whose move the hint is."""
    return level if level == "Expert" else "Hard"


def reason(played: str, game_number: int, level: str = "Hard") -> str:
    """What a level's move achieves: the first feature that applies and has a reason.

    >>> reason("11223", game_number=1)
    'blocks three in a row'
    """
    counts = feature_counts(played)[choose(played, level, game_number)]
    reasons = (feature.reason for feature in FEATURES if feature.reason and counts[feature])
    return next(reasons, SPARE_MOVE)
