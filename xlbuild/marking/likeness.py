"""A fingerprint of someone's own work, by which to note that two people handed in the same."""

import hashlib

from xlbuild.connect4.tasks.answering import NO_ANSWER
from xlbuild.engine.reading.cells import Cell
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import respelt, split
from xlbuild.marking.workbook import own_sheets, recognise
from xlbuild.verdicts.edits import listed_blocks
from xlbuild.verdicts.findings import Finding
from xlbuild.verdicts.report import Report

# Characters of distinct formulas. Two people may well write the same few short ones unaided.
DISTINCTIVE = 150


def fingerprint(model: Model, report: Report) -> str:
    """Equal for files with the same typed cells and formulas, or "" if that would prove nothing.

    It leaves out the person's name, the names of the sheets and what a hand-out came with.
    """
    workbook, name = recognise(model), model.area_on_any_sheet("YourName")
    given = {respelt(split(formula).pattern) for _, formula in listed_blocks(model)}
    ours = own_sheets(model, workbook)
    answers = [area for area in map(model.area, workbook.names if workbook else ()) if area]

    def is_own(cell: Cell) -> bool:
        return cell.sheet not in ours or any(area.holds(cell) for area in answers)

    formulas = {cell: split(text) for cell, text in model.formulas.items()}
    formulas = {c: f for c, f in formulas.items() if is_own(c) or respelt(f.pattern) not in given}
    work = {cell: repr(value) for cell, value in model.constants.items() if is_own(cell)}
    for cell, (pattern, addresses) in formulas.items():
        work[cell] = respelt(pattern) + repr([address.rpartition("!")[2] for address in addresses])
    lengths = {formula.pattern: len(str(formula)) for formula in formulas.values()}
    lengths |= {text: len(text) for text in model.names.values() if "(" in text}
    is_telling = any(map(_is_telling, report.findings))
    if not any(f.task for f in report.findings) or not (
        is_telling or sum(lengths.values()) >= DISTINCTIVE
    ):
        return ""
    cells = sorted(
        (cell[1:], text) for cell, text in work.items() if not (name and name.holds(cell))
    )
    return hashlib.sha256(repr(cells).encode()).hexdigest()


def _is_telling(finding: Finding) -> bool:
    """Right answers and blanks are the same for everyone. Wrong ones, and a fixed set, are not."""
    if finding.task == "answers":
        return finding.example is not None and NO_ANSWER not in str(finding.example["got"])
    return finding.task == "fixed" and not finding.reason
