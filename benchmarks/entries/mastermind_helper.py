from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import xlbuild
from benchmarks.entries import Session
from xlbuild.engine.office.program import Office
from xlbuild.mastermind.rules import all_codes, score, spell

GAMES, CLUES = 4, 5


def clues(pegs: int, colours: int, office: Office, folder: Path) -> Iterator[float]:
    """Random guesses. Each game's last score is a wrong one, which tends to leave no code."""
    path = folder / f"helper-{pegs}-{colours}.xlsx"
    xlbuild.build_mastermind_helper(path, pegs=pegs, colours=colours)
    session = Session(office, path, "Status", "CodesLeft", "Possible", "Fitting", "Suggestion")
    rows, chance = session.named("AllRows"), Random(1)
    for _ in range(GAMES):
        session.enter(rows)
        secret, *guesses = chance.sample(all_codes(pegs, colours), 1 + CLUES)
        for row, guess in enumerate(guesses):
            keys = score(secret, guess) if row < CLUES - 1 else (pegs - 1, 0)
            yield session.enter(rows.rows(row, row + 1), int(spell(guess)), *keys)


PLAYS = {
    "A clue in the helper, on 4 × 6": partial(clues, 4, 6),
    "A clue in the helper, on 5 × 8": partial(clues, 5, 8),
}
