"""Seeded games that between them reach every way in which a game can end."""

import random
from collections.abc import Sequence
from functools import cache
from itertools import count, islice, product

from xlbuild.connect4.rules import (
    COLUMNS,
    HEIGHT,
    LINES,
    LINES_THROUGH,
    ROWS,
    SIZE,
    Cell,
    replay,
    side,
)

RUBBISH = ("0", "8", "12", "x", "-", "*", "#", "4.5")


@cache
def line_wins(step: int = 1) -> list[str]:
    """A game that is won on each of the 69 lines, by each colour. `step` thins them out."""
    endings = islice(product(LINES, ("Red", "Yellow")), 0, None, step)
    return [_win_on(line, winner) for line, winner in endings]


def _win_on(line: Sequence[Cell], winner: str) -> str:
    chance = random.Random(f"{line} {winner}")
    while True:
        moves = ""
        while not all(moves.count(str(column)) >= row for column, row in line):
            open_cells = [
                (c, height + 1) for c in COLUMNS if (height := moves.count(str(c))) < HEIGHT
            ]
            wanted = [
                cell for cell in open_cells if (cell in line) == (side(len(moves) + 1) == winner)
            ]
            moves += str(chance.choice(wanted or open_cells)[0])
        game = replay(moves)
        if game.winner == winner and game.winning == set(line):
            return moves


@cache
def case_games(more: bool = False) -> list[str]:
    """Games as the case gives them: all 42 moves are listed, though a win ends the play.

    The moves after a win are random, so most of these games have later fours, of both colours.
    """
    chance, times = random.Random(1), 10 if more else 1
    games = [_filled(moves, chance) for moves in line_wins() * times]
    games += [_filled("", chance) for _ in range(100 * times)]
    games += [_filled(_quiet(pieces, chance), chance) for pieces in [*range(20, SIZE)] * 2 * times]
    for ending in ("Draw", "Yellow"):
        full = (_filled(_quiet(SIZE - 1, chance), chance) for _ in count())
        games += islice((moves for moves in full if replay(moves).winner == ending), 30 * times)
    return games


def _filled(moves: str, chance: random.Random) -> str:
    rest = [str(column) for column in COLUMNS for _ in range(HEIGHT - moves.count(str(column)))]
    return moves + "".join(chance.sample(rest, len(rest)))


def _quiet(pieces: int, chance: random.Random) -> str:
    """So many moves with no four. These games pass close to many, and test the board's edges."""
    while True:
        owned: tuple[set[Cell], set[Cell]] = set(), set()
        moves = ""
        while len(moves) < pieces:
            own = owned[len(moves) % 2]
            cells = [(column, moves.count(str(column)) + 1) for column in COLUMNS]
            safe = [
                cell
                for cell in cells
                if cell in LINES_THROUGH
                and all(len(own.intersection(line)) < 3 for line in LINES_THROUGH[cell])
            ]
            if not safe:
                break
            own.add(cell := chance.choice(safe))
            moves += str(cell[0])
        else:
            return moves


def random_game(seed: int) -> str:
    """Seeded moves, of any length and with any separator; some overflow or hold rubbish."""
    chance = random.Random(seed)
    moves = [str(column) for column in COLUMNS for _ in ROWS]
    chance.shuffle(moves)
    if seed % 4 == 1:
        moves = chance.choices(moves[:3], k=SIZE)
    if seed % 4 == 2:
        moves[chance.randrange(12)] = chance.choice(RUBBISH)
    if seed % 3 == 0:
        del moves[chance.randint(1, 20) :]
    return chance.choice(["", ",", ", ", " ", ";  "]).join(moves)
