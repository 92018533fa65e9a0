from collections.abc import Iterator
from pathlib import Path
from random import Random

import xlbuild
from benchmarks.entries import Session
from xlbuild.engine.office.program import Office

GAMES = 5


def coached_guesses(office: Office, folder: Path) -> Iterator[float]:
    path = xlbuild.build_mastermind(folder / "mastermind.xlsx", game=1)
    session = Session(office, path, "Status", "KeyPegs", "CodesLeft", "Hint")
    session.enter(session.named("Coach"), "Hint")
    guesses, chance = session.named("Guesses"), Random(1)
    for _ in range(GAMES):
        session.enter(guesses)
        for cell in guesses.cells():
            taken = session.enter(cell.area, chance.randint(1, 6))
            if cell.column == guesses.right:  # Only the last peg completes a clue.
                yield taken


PLAYS = {"A Mastermind guess, with the coach at Hint": coached_guesses}
