"""The questions of each game number. Saved hand-outs depend on them: they must never change.

A question is a game as the case gives it: all 42 moves are listed, though a win ends the play.
Each four questions in turn have a win in every direction, two for each colour, and one from each
stage of the game. So even a few of them catch most wrong models.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from xlbuild.connect4.rules import COLUMNS, HEIGHT, SIZE, Cell
from xlbuild.errors import whole_number
from xlbuild.game_number import MAX_GAME

USUAL_COUNT, MOST = 10, 100
FIRST_DRAW = USUAL_COUNT + 1
LATER_DRAWS = 0.06  # the share of the questions after it
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))  # up, across, rising and falling
STAGES = (range(7, 15), range(15, 23), range(23, 33), range(33, SIZE + 1))  # of the winning move
LATE = STAGES[-1]  # It may leave the loser no room for a four.

Item = TypeVar("Item")


class Win(NamedTuple):
    step: Cell
    stage: range
    by_red: bool


def deal_questions(game: int, count: int = USUAL_COUNT) -> list[str]:
    """Games such as `5, 3, 3, …`. Asking for more leaves the first ones as they are."""
    chance = Random(whole_number("game", game, 1, MAX_GAME))
    wins: list[Win] = []
    questions = []
    for number in range(1, whole_number("questions", count, 1, MOST) + 1):
        if number == FIRST_DRAW or (number > FIRST_DRAW and chance.random() < LATER_DRAWS):
            moves = _drawn_game(chance)
        else:
            wins = wins or _four_wins(chance)
            moves = _won_game(wins.pop(), chance)
        questions.append(written(moves))
    return questions


def written(moves: Iterable[int | str]) -> str:
    """The moves as the case writes them."""
    return ", ".join(map(str, moves))


class _Board:
    def __init__(self) -> None:
        self.moves: list[int] = []
        self.owned: tuple[set[Cell], set[Cell]] = set(), set()

    def fours(self, column: int) -> list[Cell]:
        """The directions in which the next piece, dropped here, would make a four."""
        own, row = self.owned[len(self.moves) % 2], self.moves.count(column) + 1

        def run(right: int, up: int) -> int:
            length = 0
            while (column + (length + 1) * right, row + (length + 1) * up) in own:
                length += 1
            return length

        return [(right, up) for right, up in STEPS if run(right, up) + run(-right, -up) >= 3]

    def drop(self, column: int) -> None:
        self.owned[len(self.moves) % 2].add((column, self.moves.count(column) + 1))
        self.moves.append(column)

    def drop_making(self, fours: list[Cell], chance: Random) -> bool:
        """Drop a piece that makes just these fours, at random, if there is such a move."""
        for column in _shuffled(COLUMNS, chance):
            if self.moves.count(column) < HEIGHT and self.fours(column) == fours:
                self.drop(column)
                return True
        return False

    def play_quietly(self, pieces: int, chance: Random) -> bool:
        """Drop so many pieces with no four, unless the players run out of such moves."""
        return all(self.drop_making([], chance) for _ in range(pieces))


def _four_wins(chance: Random) -> list[Win]:
    choices = _shuffled(STEPS, chance), _shuffled(STAGES, chance)
    return list(map(Win, *choices, _shuffled([True, False] * 2, chance)))


def _drawn_game(chance: Random) -> list[int]:
    while True:
        board = _Board()
        if board.play_quietly(SIZE, chance):
            return board.moves


def _won_game(win: Win, chance: Random) -> list[int]:
    """Its winning move makes a four in no other direction, so a model cannot be right by luck."""
    lengths = [pieces for pieces in win.stage if pieces % 2 == win.by_red]
    while True:
        board, pieces = _Board(), _shuffled(lengths, chance)[0]
        if board.play_quietly(pieces - 1, chance) and board.drop_making([win.step], chance):
            loser_has_four = _fill(board, chance)
            if loser_has_four or win.stage == LATE:
                return board.moves


def _fill(board: _Board, chance: Random) -> bool:
    """Fill a won game's board at random. Gives whether the loser makes a four on the way."""
    rest = [column for column in COLUMNS for _ in range(HEIGHT - board.moves.count(column))]
    makes_four = []
    for column in _shuffled(rest, chance):
        makes_four.append(bool(board.fours(column)))
        board.drop(column)
    return any(makes_four[::2])


def _shuffled(items: Sequence[Item], chance: Random) -> list[Item]:
    """Only random() is promised to stay the same across versions of Python."""
    return sorted(items, key=lambda _: chance.random())
