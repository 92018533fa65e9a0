"""What a column's heading, or a JSON key, says that the column holds."""

import re
from enum import Enum
from functools import lru_cache

LONGEST = 80  # characters that are looked at


class Role(Enum):
    MOVES = (
        r"(game |list of |sequence of )?(moves|move(?=.))( ?list| played| sequence| history)?"
        r"|sequence|columns( played)?|(game )?(history|record)|actions"
    )
    COLUMN = r"(chosen |move )?col(umn)?( played| chosen| index| no| number)?"
    MOVE = r"(game )?move|action|square|position"  # the column played, or else the move's number
    ROW = r"row( index| no| number)?"
    TURN = r"(turn|ply|step)( no| number| num| index)?|move (no|number|num|index|idx|id)"
    PLAYER = r"(current )?player( id| name| colou?r| no| number)?|colou?r|side|piece|disc|mark"
    STARTER = (
        r"(who )?(start(s|er|ed|ing)?|beg[ai]ns?|open(s|er|ed))( by)?|(\w+ ){0,2}first"
        r"|(red|yellow|blue) start(s|ed)"
        r"|(first|1st|start\w*|opening) (player|colou?r|mover|side|turn|to \w+|move by)"
    )
    GAME = r"name|title|label|players|(games?|match|episode)( name| no| number| num| ?id| index)?"
    NUMBER = r"no|number|index|(.* )?id"
    RESULT = r"winner|results?|outcome"
    REMARK = (
        r"pieces|notes?|comments?|why|rewards?|size|heights|winning .*"
        r"|(.* )?(scores?|count|length|board)"
        r"|(n|num|no of|number of|total|legal|valid|best) moves|moves (left|to .*)"
    )
    PART = (  # some of a game's moves
        r"opening( \w+)?|prefix|set ?up|book|continu\w+|rest|ending|end ?game|first move"
        r"|(.* )?moves( .*)?"
    )
    LABEL = (
        r"red|yellow|blue|player ?[12]|round|event|venue|source"
        r"|(.* )?(date|year|time|timestamp|duration|elo|rating|seed|age|points)"
    )
    UNKNOWN = r".*"


OF_MOVES = {Role.MOVES, Role.COLUMN, Role.MOVE}
NAMES = (  # the headings that may name a game, the best first
    *("name", "game name", "title", "game", "games", "match", "label", "player", "players"),
    *("no", "number", "game no", "game number", "id", "game id"),
)


@lru_cache(maxsize=1024)
def plain(heading: str) -> str:
    """`Move_1`, `gameId`, `Move #` and `MOVES (1-7)` as `move 1`, `game id`, `move no`, `moves`."""
    heading = re.sub(r"(?<=\w) ?#$", " no", heading[:LONGEST])
    spaced = re.sub(r"\(.*\)|[\W_]|(?<=[a-z]{3})(?=[A-Z][a-zD])", " ", heading)
    return " ".join(spaced.lower().split())


@lru_cache(maxsize=1024)
def role(heading: str) -> Role:
    return next(each for each in Role if re.fullmatch(each.value, plain(heading)))
