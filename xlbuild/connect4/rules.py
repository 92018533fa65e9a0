"""The rules of Connect 4. Red moves first, and a move is a column from 1 to 7.

F | . . . . . . .
E | . . . . . . .
D | . . . . . . .
C | . . . . . . .
B | . . . 2 . . .      the game 4453, by move number
A | . . 4 1 3 . .
    1 2 3 4 5 6 7
"""

from collections.abc import Iterable
from dataclasses import dataclass

Cell = tuple[int, int]  # column and row, from 1 at the bottom left

WIDTH, HEIGHT = 7, 6
SIZE = WIDTH * HEIGHT
COLUMNS = range(1, WIDTH + 1)
ROWS = range(1, HEIGHT + 1)
ROW_LETTERS = "ABCDEF"
CELLS = [(column, row) for column in COLUMNS for row in ROWS]
DIRECTIONS = {"Up": (0, 1), "Across": (1, 0), "Rising": (1, 1), "Falling": (1, -1)}
LINES = [
    tuple((column + step * right, row + step * up) for step in range(4))
    for right, up in DIRECTIONS.values()
    for column, row in CELLS
    if column + 3 * right in COLUMNS and row + 3 * up in ROWS
]
LINES_THROUGH = {cell: [line for line in LINES if cell in line] for cell in CELLS}
SEPARATORS = ",;\N{NO-BREAK SPACE}"  # besides the plain space


@dataclass(frozen=True)
class Replay:
    """How a game ended. Without a win, `column` and `row` describe the last legal piece."""

    winner: str  # Red, Yellow, Draw, Unfinished or Illegal
    pieces: int
    column: int | None
    row: str | None
    note: str  # which move is illegal, and why
    board: dict[Cell, int]  # the number of the move that filled each cell
    winning: frozenset[Cell]  # every piece of every winning line


def side(move_number: int) -> str:
    return "Red" if move_number % 2 else "Yellow"


def split_moves(text: str) -> list[str]:
    """The moves of `4, 4, 5`, `4 4 5` or `445`. With separators, 12 is one move."""
    for separator in SEPARATORS:
        text = text.replace(separator, " ")
    words = [word for word in text.split(" ") if word]
    return words if len(words) > 1 else list("".join(words))


def replay(moves: str | Iterable[int | str]) -> Replay:
    """Play the moves until the game ends or one of them is illegal.

    >>> replay("7171717").winner
    'Red'
    """
    board: dict[Cell, int] = {}
    pieces: dict[str, set[Cell]] = {"Red": set(), "Yellow": set()}
    heights = dict.fromkeys(COLUMNS, 0)
    by_name = {str(column): column for column in COLUMNS}

    def ended(winner: str, note: str = "", winning: Iterable[Cell] = ()) -> Replay:
        last = next(reversed(board), None)
        column, row = (last[0], ROW_LETTERS[last[1] - 1]) if last else (None, None)
        return Replay(winner, len(board), column, row, note, board, frozenset(winning))

    words = split_moves(moves) if isinstance(moves, str) else map(str, moves)
    for number, word in enumerate(words, start=1):
        if word not in by_name:
            return ended("Illegal", f"Move {number}: {word} is no column.")
        column = by_name[word]
        if heights[column] == HEIGHT:
            return ended("Illegal", f"Move {number}: column {column} is full.")
        heights[column] += 1
        cell = (column, heights[column])
        board[cell] = number
        own = pieces[side(number)]
        own.add(cell)
        winning = [piece for line in LINES_THROUGH[cell] if own.issuperset(line) for piece in line]
        if winning:
            return ended(side(number), winning=winning)
        if number == SIZE:
            return ended("Draw")
    return ended("Unfinished")
