from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import xlbuild
from benchmarks.entries import Session
from xlbuild.engine.office.program import Office
from xlbuild.mastermind.rules import all_codes, spell
from xlbuild.mastermind.secret import match_codes

TIMED = 24


def entries_from(first: int, office: Office, folder: Path) -> Iterator[float]:
    """Every guess misses, so that the match fills all its rows."""
    path = xlbuild.build_mastermind_match(folder / "match.xlsx", game=1)
    session = Session(office, path, "Status", "Average", "Notes", "KeyPegs")
    entries, misses = session.named("Entries"), sorted(set(all_codes()) - set(match_codes(1)))
    guesses = [int(spell(code)) for code in Random(1).choices(misses, k=entries.height)]
    session.enter(entries, *guesses[:first], *[""] * len(guesses[first:]))
    for cell, guess in list(zip(entries.cells(), guesses, strict=True))[first:][:TIMED]:
        yield session.enter(cell.area, guess)


PLAYS = {
    "A guess at the start of a match": partial(entries_from, 0),
    "A guess in a nearly full match": partial(entries_from, -TIMED),
}
