"""What `check` tries on the `connect4-replay` workbook."""

from collections.abc import Iterator, Sequence
from functools import cache

from xlbuild.connect4.checks.looking_back import board, review
from xlbuild.connect4.checks.parts import has_review
from xlbuild.connect4.rules import (
    SIZE,
    replay,
    split_moves,
)
from xlbuild.connect4.tasks.sample_games import line_wins, random_game
from xlbuild.engine.reading.cells import Value
from xlbuild.engine.reading.model import Model
from xlbuild.verdicts.findings import Effort, Finding
from xlbuild.verdicts.scenarios import Scenario, check_scenarios

SAMPLE_GAMES = 5000  # over all the rows of a games sheet


def recognises(model: Model) -> bool:
    """By either of two sets of names, so that the loss of one is reported as that."""
    return model.has("GameMoves", "UpToMove") or model.has("Results", "Notes", "FinalRow")


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    rows = model.named("GameMoves").height
    games = [*line_wins(), *map(random_game, range(60))]
    # Each round moves the games one row on, until every row has judged every game.
    rounds = len(games) if effort.more_games else min(len(games), SAMPLE_GAMES // rows)
    plays = [
        games_play([games[(row + turn) % len(games)] for row in range(rows)])
        for turn in range(rounds)
    ]
    yield check_scenarios(model, "The Games sheet", plays, by_row=True)
    shown = [
        work_play(game, seed % 3 + 1, seed % 4 == 0 and seed % SIZE, has_review(model))
        for seed, game in enumerate(games)
    ]
    yield check_scenarios(
        model, "The Work sheet", shown[:: 1 if effort.more_games else 1 + rows // 50]
    )


_replayed = cache(replay)  # Every row of the Games sheet gets the same games.


def results(moves: str) -> list[Value]:
    game = _replayed(moves)
    return (
        [game.winner, game.pieces, game.column or "", game.row or ""]
        if split_moves(moves)
        else [""] * 4
    )


def games_play(games: Sequence[str]) -> Scenario:
    return Scenario(
        {"GameMoves": games},
        {
            "Results": [value for moves in games for value in results(moves)],
            "Notes": [_replayed(moves).note for moves in games],
        },
    )


def work_play(moves: str, row: int, up_to: int, reviewed: bool = True) -> Scenario:
    """One game on the Work sheet. An `up_to` of 0 leaves that cell empty."""
    played = "".join(str(column) for column, _ in replay(moves).board)
    names = ("Winner", "Pieces", "FinalColumn", "FinalRow")
    return Scenario(
        {"GameMoves": [*[""] * (row - 1), moves], "GameNumber": [row], "UpToMove": [up_to or ""]},
        {
            "Moves": [moves],
            **{name: [value] for name, value in zip(names, results(moves), strict=True)},
            "Board": board(played[: up_to or SIZE]),
            **(review(played) if reviewed else {}),
        },
    )
