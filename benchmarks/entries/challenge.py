from collections.abc import Iterator
from pathlib import Path
from random import Random

import xlbuild
from benchmarks.entries import Session
from xlbuild.connect4.formulas.challenge.known_games import PRACTICE
from xlbuild.engine.office.program import Office

SETS = 3


def fixed_guesses(office: Office, folder: Path) -> Iterator[float]:
    """Each set after the first is typed over the one before, so all twelve rows are in use."""
    path = xlbuild.build_mastermind_challenge(folder / "challenge.xlsx")
    session, chance = Session(office, path, "ToldApart", "FixedStatus"), Random(1)
    for _ in range(SETS):
        for cell in session.named("MyFixed").cells():
            yield session.enter(cell.area, int("".join(chance.choices("123456", k=4))))


def practice_results(office: Office, folder: Path) -> Iterator[float]:
    path = xlbuild.build_connect4_challenge(folder / "connect4-challenge.xlsx", game=1)
    session = Session(office, path, "PracticeStatus")
    results = (result for game in PRACTICE for result in game.results)
    for cell, result in zip(session.named("PracticeAnswers").cells(), results, strict=True):
        yield session.enter(cell.area, result or "")


PLAYS = {
    "A fixed guess in part 3 of the challenge": fixed_guesses,
    "A practice result in the Connect 4 challenge": practice_results,
}
