"""What to tell someone whose Connect 4 results are wrong: the cause, and the board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xlbuild.connect4.rules import (
    COLUMNS,
    DIRECTIONS,
    LINES,
    ROW_LETTERS,
    ROWS,
    SIZE,
    Replay,
    replay,
    side,
)
from xlbuild.connect4.tasks.spelling import IN_FULL, Answers, habits, true_answers
from xlbuild.verdicts.findings import Cause
from xlbuild.verdicts.wording import in_words

WINS = {
    "Up": "up a column",
    "Across": "across a row",
    "Rising": "on a diagonal that rises to the right",
    "Falling": "on a diagonal that falls to the right",
}


class Answered(NamedTuple):
    moves: str
    got: Answers  # those of the four that were given, as the rules would write them

    @property
    def wrong(self) -> list[str]:
        truth = true_answers(self.moves)
        return [question for question, answer in self.got.items() if answer != truth[question]]


def causes_of(games: Sequence[Answered]) -> Iterator[Cause]:
    """Statements that hold on every game."""
    misses = [replay(game.moves) for game in games if game.wrong]
    yield from habits([true_answers(game.moves) for game in games], [game.got for game in games])
    if len(misses) < len(games):
        for direction, words in WINS.items() if misses[1:] else ():
            if all(direction in _directions(game) for game in misses):
                yield Cause("direction", f"Every game that it gets wrong is won {words}.")
        if misses[1:] and all(game.pieces == SIZE for game in misses):
            yield Cause("full board", "Every game that it gets wrong fills the board.")
    late = [_ends_late(game) for game in games if game.wrong]
    if late[1:] and all(late):
        yield Cause("late", "Whenever it is wrong, its game goes on after the first four.")
    asked = list(games[0].got)
    if right := [IN_FULL[q] for q in asked if not any(q in game.wrong for game in games)]:
        yield Cause("result", f"It is always right about the {in_words(right)}.")


def _ends_late(game: Answered) -> bool:
    pieces = game.got.get("pieces")
    return isinstance(pieces, int) and pieces > replay(game.moves).pieces


def _directions(game: Replay) -> set[str]:
    steps = {(b[0] - a[0], b[1] - a[1]) for a, b, *rest in LINES if {a, b, *rest} <= game.winning}
    return {name for name, step in DIRECTIONS.items() if step in steps}


def picture(moves: str) -> list[str]:
    """The board as the game ends, with the winning pieces in brackets."""
    game = replay(moves)

    def piece(cell: tuple[int, int]) -> str:
        letter = side(game.board[cell])[0] if cell in game.board else "."
        return f"[{letter}]" if cell in game.winning else f" {letter} "

    rows = [ROW_LETTERS[r - 1] + " " + "".join(piece((c, r)) for c in COLUMNS) for r in ROWS]
    return [line.rstrip() for line in (*rows[::-1], "  " + "".join(f" {c} " for c in COLUMNS))]
