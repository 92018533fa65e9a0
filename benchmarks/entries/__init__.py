"""Entries to time. Each module here has `PLAYS`: by label, functions that yield seconds."""

from pathlib import Path

from benchmarks.measure import seconds
from xlbuild.engine.office.program import Office
from xlbuild.engine.reading.cells import Area, Value
from xlbuild.engine.reading.model import read_model


class Session:
    def __init__(self, office: Office, path: Path, *answers: str) -> None:
        self.office, self.named = office, read_model(path).named
        self.answers = list(map(self.named, answers))
        office.open(path)

    def enter(self, area: Area, *values: Value) -> float:
        """Fill the cells, or clear them, and read the answers. Gives the time that it took."""
        trial = [values or [""] * area.size]
        return seconds(self.office.calculate, [area], self.answers, [trial])
