"""What no engine may judge: formulas whose answers do not follow from the inputs alone."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from xlbuild.engine.reading.cells import Area, Cell, Trial
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.contents import DATA_TABLE
from xlbuild.engine.reading.formulas import read
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import (
    MAX_NESTING,
    TEXT,
    Group,
    is_number,
    terms,
    text_in,
    walk,
)
from xlbuild.errors import InputError

CHANGING = {"RAND", "RANDBETWEEN", "RANDARRAY", "NOW", "TODAY"}
PICKING = {"INDEX", "OFFSET"}  # They read only part of the range that they are given.
# Judged on the bare text, so that a formula which cannot be parsed is caught too.
OUTSIDE = re.compile(
    r"\b(WEBSERVICE|DDE|RTD|INFO|IMAGE|STOCKHISTORY|CALL)\s*\(|(?<![\w[,:])\[[1-9]\d*\]"
    r"|\[[^]]+\.(xl\w+|ods|csv)\]|\.(xl\w+|ods|csv)'?!|\w\|'?[\w ]+'?!|'#",
    re.I,
)
NAMES_A_FILE = re.compile(r"\[.*!|!.*\[|\.(xl\w+|ods|csv)\b|'#|file:", re.I | re.S)
OF_A_PATH = "'[]#./\\"  # No file can be named without one of these.
CIRCULAR = "it depends on a circular reference"
ELSEWHERE = "it reads from outside the workbook; copy those values in"
UNREPEATABLE = "#NULL!"  # what stands in for such a formula, where a hidden link may lead to it
NO_VERDICT = {  # errors that may be the engine's rather than the formula's
    "#NAME?": "it depends on a sheet, name or function that cannot be calculated here",
    UNREPEATABLE: "it depends on a cell that changes by itself, or reads from outside the workbook",
}


class CannotJudge(InputError):
    def __init__(self, cell: Cell, why: str) -> None:
        super().__init__(cell, why)
        self.cell, self.why = cell, why

    def __str__(self) -> str:
        return f"cannot judge the formula in {self.cell}: {self.why}"


def reaches_outside(formula: str) -> bool:
    return bool(OUTSIDE.search(re.sub(TEXT, "", formula)))


def changes_by_itself(model: Model, cell: Cell) -> bool:
    return cell in model.formulas and not CHANGING.isdisjoint(read(model, cell).functions)


def refuse_unjudgeable(circuit: Circuit) -> None:
    model = circuit.model
    for cell, reading in circuit.readings.items():
        if changing := reading.functions & CHANGING:
            advice = "make the cell an input or a constant"
            raise CannotJudge(cell, f"{min(changing)} changes by itself; {advice}")
        if model.array_cells.get(cell) in circuit.input_cells:
            raise CannotJudge(cell, "it is one array formula with the inputs; make it an input too")
        reads_itself = any(area.holds(cell) for area in reading.areas)
        if reads_itself and reading.functions.isdisjoint(PICKING):
            raise CannotJudge(cell, CIRCULAR)
        if why := unfit(model, cell):
            raise CannotJudge(cell, why)


def refuse_paths(circuit: Circuit) -> None:
    """Refuses an INDIRECT whose meaning may change when the signs of a path are taken out."""
    for cell, reading in circuit.with_reach.readings.items():
        if reading.follows_text and set(OF_A_PATH) & {*"".join(_texts_behind(circuit.model, cell))}:
            raise CannotJudge(cell, "its INDIRECT cannot be followed in this format; save as .xlsx")


def unfit(model: Model, cell: Cell) -> str:
    """Why no engine may be given the formula in a cell, or ""."""
    reading = read(model, cell)
    for text in reading.formula.pattern, *reading.definitions.values():
        if fault := _fault(text):
            return fault
    if reading.unknown and reaches_outside(" ".join(reading.unknown)):
        return ELSEWHERE
    if reading.follows_text and NAMES_A_FILE.search("".join(_texts_behind(model, cell))):
        return ELSEWHERE
    if reading.unknown:
        return f"it refers to {reading.unknown[0]}, which is not in the workbook"
    return ""


@lru_cache(maxsize=20_000)
def _fault(formula: str) -> str:
    if formula == DATA_TABLE:
        return "it is part of a what-if data table; use ordinary formulas"
    if "__xludf.DUMMYFUNCTION" in formula:
        return "it uses a function of Google Sheets that Excel lacks, and is saved as a fixed value"
    if reaches_outside(formula):
        return ELSEWHERE
    if terms(formula):
        return ""
    brackets = re.sub(TEXT, "", formula)
    if brackets.count("(") == brackets.count(")") >= MAX_NESTING:
        return f"its brackets are more than {MAX_NESTING} deep; split it over several cells"
    return "it cannot be parsed; look for a missing bracket or quote"


def _texts_behind(model: Model, cell: Cell) -> Iterator[str]:
    """Every piece of text from which the formula in a cell could build an address."""
    behind = Circuit(model, [], [cell.area])
    yield from (text for c in sorted(behind.constants) if type(text := model.constants[c]) is str)
    patterns = (
        (reading.formula.pattern, *reading.definitions.values())
        for reading in behind.readings.values()
    )
    for pattern in dict.fromkeys(text for texts in patterns for text in texts):
        for term in walk(terms(pattern) or ()):
            match term:
                case Group(name="CHAR" | "UNICHAR", arguments=[[code]]) if is_number(code):
                    yield chr(int(float(str(code))) % 128)
                case _:
                    yield text_in(term) or ""


def refuse_errors(outputs: Sequence[Area], results: list[Trial], reasons: dict[str, str]) -> None:
    """Raises InputError if an output shows one of these errors."""
    for result in results:
        for area, values in zip(outputs, result, strict=True):
            for error in reasons.keys() & values:
                raise CannotJudge(list(area.cells())[values.index(error)], reasons[str(error)])
