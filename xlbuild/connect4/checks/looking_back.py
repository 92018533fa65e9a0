"""What both workbooks should show of a game that is stepped through and reviewed."""

from xlbuild.connect4.rules import COLUMNS, ROWS, replay
from xlbuild.connect4.search.review import marks, turning_point
from xlbuild.engine.reading.cells import Value


def board(played: str) -> list[Value]:
    pieces = replay(played).board
    return [pieces.get((column, row), "") for row in reversed(ROWS) for column in COLUMNS]


def review(played: str) -> dict[str, list[Value]]:
    return {"Review": [*marks(played)], "TurningPoint": [turning_point(played)]}
