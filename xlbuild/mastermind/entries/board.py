"""Judges a scorer that is filled down a board, where a missing `$` spoils only the later rows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from xlbuild.engine.choice import choose_runner
from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.entries.guess_rows import MAX_GUESSES
from xlbuild.mastermind.entries.scorer import (
    calculate,
    confirmed,
    judge_flags,
    legible_scorer,
    probe_pairs,
)
from xlbuild.mastermind.tasks.scoring import Scorer, check_pairs
from xlbuild.verdicts.edits import shape
from xlbuild.verdicts.ranges import areas_of, ignores
from xlbuild.verdicts.report import Finding
from xlbuild.verdicts.tasks import Flags, Request

LATER_ROW = (
    "Its first row is right, and a later one is not. Check the $ signs, and fill the formulas "
    "and their helper cells down again."
)


def judge_board(model: Model, flags: Flags, request: Request) -> Finding:
    """The row that the flags name and, if that is right, the rows below it."""
    finding = judge_flags(model, flags, request)
    if finding.wrong or finding.reason:
        return finding
    first, _ = legible_scorer(model, areas_of(model, flags), request)
    rows = [first, *_rows_below(model, first)]
    shapes = [_shapes(model, row) for row in rows]
    for at, (above, own) in enumerate(pairwise(shapes), start=1):
        row = rows[at]
        if own == above and at not in (1, len(rows) - 1):
            continue  # A reference that slips down shows by the second row, or by the last.
        later = check_pairs(model, row, probe_pairs(row.pegs, row.colours))
        if not later.wrong or _is_switched_off(model, row, first):
            continue
        if own != above and own not in shapes[at + 1 : at + 2]:
            return finding.withheld(
                f"row {first.guess.top} is right, but row {row.guess.top} has other formulas and "
                "is not; say where the cells are of the row that is meant"
            )
        later = confirmed(check_pairs(model, row), row, choose_runner(row.circuit(model)))
        example = {"sheet row": row.guess.top, **(later.example or {})}
        return replace(later, example=example, remarks=[LATER_ROW])
    return finding


def _rows_below(model: Model, first: Scorer) -> Iterator[Scorer]:
    """Each next row that scores its own guess, against one code or a code of its own."""
    line = first.guess.top
    if any((area.top, area.height) != (line, 1) for area in (first.guess, *first.outputs)):
        return
    for down in range(1, MAX_GUESSES):
        row = _moved_down(first, down)
        if first.code.top == line and first.code.height == 1:
            pair = replace(row, code=first.code.rows(down, down + 1), rows_above=None)
            row = row if ignores(pair.circuit(model), pair.code) else pair
        has_formulas = all(area.first in model.formulas for area in row.outputs)
        is_code = row.guess.overlaps(first.code)
        if not has_formulas or is_code or ignores(row.circuit(model), row.guess):
            return
        yield row


def _moved_down(first: Scorer, down: int) -> Scorer:
    def moved(area: Area | None) -> Area | None:
        return area and area.rows(down, down + 1)

    return replace(
        first,
        guess=first.guess.rows(down, down + 1),
        blacks=moved(first.blacks),
        whites=moved(first.whites),
        keys=moved(first.keys),
        rows_above=first.guess.rows(0, down),
    )


def _own_formulas(model: Model, row: Scorer) -> dict[Cell, list[Area]]:
    """The score's formulas that stand in its own row, each with the areas that it reads."""
    formulas = row.circuit(model).formulas
    return {cell: read for cell, read in formulas.items() if cell.row == row.guess.top}


def _shapes(model: Model, row: Scorer) -> dict[int, str]:
    return {cell.column: shape(model.formulas[cell], cell) for cell in _own_formulas(model, row)}


def _is_switched_off(model: Model, row: Scorer, first: Scorer) -> bool:
    """It reads the code as the first row does, yet never changes: it may wait for its turn."""

    def reads_code(scorer: Scorer) -> bool:
        areas = (area for read in _own_formulas(model, scorer).values() for area in read)
        return any(area.overlaps(scorer.code) for area in areas)

    circuit = row.circuit(model)
    if ignores(circuit, row.code) or (reads_code(first) and not reads_code(row)):
        return False
    results = calculate(choose_runner(circuit), row, probe_pairs(row.pegs, row.colours))
    return len(set(map(str, results))) == 1
