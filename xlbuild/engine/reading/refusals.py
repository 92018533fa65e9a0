"""What no engine may judge: formulas whose answers do not follow from the inputs alone."""

import re
from collections.abc import Sequence
from functools import lru_cache

from xlbuild.engine.reading.cells import Area, Cell, Trial
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.syntax import TEXT, bare, terms
from xlbuild.errors import InputError

CHANGING = {"RAND", "RANDBETWEEN", "RANDARRAY", "NOW", "TODAY"}
PICKING = {"INDEX", "OFFSET"}  # They read only part of the range that they are given.
OUTSIDE = re.compile(
    r"WEBSERVICE\(|\bDDE\(|\bRTD\(|(?<![\w[,:])\[\d+\]|\[[^]]+\.xl\w+\]|\w\|'?[\w ]+'?!", re.I
)
CIRCULAR = "it depends on a circular reference"
NO_VERDICT = {  # errors that may be the engine's rather than the formula's
    "#NAME?": "it depends on a sheet, name or function that the engine does not know",
    "#NULL!": "it depends on a cell that changes by itself, or reads from outside the workbook",
}


class CannotJudge(InputError):
    def __init__(self, cell: Cell, why: str) -> None:
        super().__init__(cell, why)
        self.cell, self.why = cell, why

    def __str__(self) -> str:
        return f"cannot judge the formula in {self.cell}: {self.why}"


def reaches_outside(formula: str) -> bool:
    return bool(OUTSIDE.search(re.sub(TEXT, "", formula)))


def changes_by_itself(formula: str) -> bool:
    return not CHANGING.isdisjoint(map(bare, re.findall(r"([\w.]+)\(", re.sub(TEXT, "", formula))))


def refuse_unjudgeable(circuit: Circuit) -> None:
    for cell, reading in circuit.readings.items():
        if changing := reading.functions & CHANGING:
            advice = "make the cell an input or a constant"
            raise CannotJudge(cell, f"{min(changing)} changes by itself; {advice}")
        if circuit.model.array_cells.get(cell) in circuit.input_cells:
            raise CannotJudge(cell, "it is one array formula with the inputs; make it an input too")
        reads_itself = any(area.holds(cell) for area in reading.areas)
        if reads_itself and reading.functions.isdisjoint(PICKING):
            raise CannotJudge(cell, CIRCULAR)
        for text in reading.formula.pattern, *(f"={text}" for text in reading.definitions):
            if fault := _fault(text):
                raise CannotJudge(cell, fault)


@lru_cache(maxsize=20_000)
def _fault(formula: str) -> str:
    if reaches_outside(formula):
        return "it reads from outside the workbook; copy those values in"
    return "" if terms(formula) else "it cannot be parsed; look for a missing bracket or quote"


def refuse_errors(outputs: Sequence[Area], results: list[Trial], reasons: dict[str, str]) -> None:
    """Raises InputError if an output shows one of these errors."""
    for result in results:
        for area, values in zip(outputs, result, strict=True):
            for error in reasons.keys() & values:
                raise CannotJudge(list(area.cells())[values.index(error)], reasons[str(error)])
