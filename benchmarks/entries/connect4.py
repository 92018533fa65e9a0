from collections.abc import Iterator
from functools import partial
from pathlib import Path

import xlbuild
from benchmarks.entries import Session
from benchmarks.measure import games_file
from xlbuild.connect4.checks.live_games import against_sheet
from xlbuild.engine.office.program import Office

GAMES = 5


def replayed_games(office: Office, folder: Path) -> Iterator[float]:
    path = xlbuild.build_connect4_replay(folder / "replay.xlsx", games_file=games_file(folder, 500))
    session = Session(office, path, "Winner", "Board")
    for number in range(10, 501, 10):
        yield session.enter(session.named("GameNumber"), number)


def replies(side: str, level: str, office: Office, folder: Path) -> Iterator[float]:
    path = xlbuild.build_connect4(folder / f"connect4-{side}-{level}.xlsx")
    session = Session(office, path, "Status", "Board", "Hint", "Advice", "Review")
    moves = session.named("Moves")
    cells = sorted(moves.cells(), key=lambda cell: (cell.column, cell.row))
    for seed in range(GAMES):
        game = against_sheet(side, level, 12 * seed)  # whole games, with no opening
        session.enter(moves)
        for name, values in game.scenario().typed.items():
            if name != "Moves":
                session.enter(session.named(name), *values)
        for cell, column in zip(cells, game.typed, strict=False):
            yield session.enter(cell.area, column)


PLAYS = {
    "Another game number, in a replay of 500 games": replayed_games,
    "A Connect 4 move, with Hard's reply and the hint": partial(replies, "Yellow", "Hard"),
    "The same with Expert as Red": partial(replies, "Red", "Expert"),
    "The same with Expert as Yellow": partial(replies, "Yellow", "Expert"),
}
