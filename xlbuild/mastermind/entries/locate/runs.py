"""Finds the cells of a workbook that may hold a code: a run of pegs, or a whole code in one."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.refusals import changes_by_itself
from xlbuild.mastermind.entries.fixed import is_peg, is_whole_code
from xlbuild.mastermind.entries.vocabulary import CODES
from xlbuild.mastermind.rules import MAX_PEGS, PEGS
from xlbuild.mastermind.tasks.spelling import as_count
from xlbuild.verdicts.labels import Survey, plain, role_of
from xlbuild.verdicts.ranges import is_filled, moved, spanning

MAX_STEP = 4  # cells from one peg to the next, where they are merged or spaced out


@dataclass(frozen=True)
class Run:
    area: Area
    cells: tuple[Cell, ...]
    role: str  # "code", "guess" or ""
    is_derived: bool  # Its formulas take the pegs from other cells.
    is_mixed: bool  # It has both words and numbers, as a column does with its heading.

    @property
    def pegs(self) -> int:
        return PEGS if len(self.cells) == 1 else len(self.cells)

    @property
    def rank(self) -> tuple[bool, bool, bool]:
        """Lowest for the likeliest input."""
        return self.pegs != PEGS or self.is_mixed, not self.role, self.is_derived


def lines_in(survey: Survey, cells: Collection[Cell]) -> Iterator[tuple[Cell, ...]]:
    """Each row or column of three or more of the cells, evenly spaced with nothing between."""
    model = survey.model
    for down, across in ((0, 1), (1, 0)):
        following: dict[Cell, Cell] = {}
        for cell in cells:
            ahead = (moved(cell, down * step, across * step) for step in range(1, MAX_STEP + 1))
            nearest = next((c for c in ahead if c in cells or is_filled(model, c)), None)
            if nearest and nearest in cells:
                following[cell] = nearest
        steps = {cell: sum(to[1:]) - sum(cell[1:]) for cell, to in following.items()}
        continued = {to for cell, to in following.items() if steps.get(to) == steps[cell]}
        for first in sorted(following.keys() - continued):
            line = [first]
            while steps.get(line[-1]) == steps[first]:
                line.append(following[line[-1]])
            if len(line) > 2:
                yield tuple(line)


def input_runs(survey: Survey) -> list[Run]:
    """Those that some formula depends on, the likeliest first."""
    model, flow = survey.model, survey.flow
    random = {cell for cell, formula in model.formulas.items() if changes_by_itself(formula)}
    typed = {cell for cell in model.constants if _is_typed_peg(survey, cell)}
    empty = {c for c in flow.used if not is_filled(model, c) and c not in model.covered}
    derived = model.formulas.keys() - random

    lines = {part for line in lines_in(survey, typed | random) for part in _parts(survey, line)}
    in_lines = {cell for line in lines for cell in line}
    lines |= {(cell,) for cell in model.constants if is_whole_code(model.shown(cell))}
    runs = [_run(survey, line, is_derived=False) for line in lines]

    # Nothing but a label tells that these are codes.
    labelled: list[tuple[tuple[Cell, ...], bool]] = []
    for cells, is_derived in ((empty, False), (derived, True)):
        found = [part for line in lines_in(survey, cells) for part in _parts(survey, line)]
        labelled += [(line, is_derived) for line in found if len(line) == PEGS]
        alone = cells - {cell for line in found for cell in line}
        labelled += [((cell,), is_derived) for cell in alone]
    labelled += [((cell,), False) for cell in random - in_lines]
    runs += [run for line in labelled if (run := _run(survey, *line)).role]

    read = [run for run in runs if flow.readers_of(run.cells)]
    return sorted(read, key=lambda run: (run.rank, _place(survey, run.area)))


def _place(survey: Survey, area: Area) -> tuple[int, Area]:
    return survey.model.sheets.index(area.sheet), area


def _is_typed_peg(survey: Survey, cell: Cell) -> bool:
    value = survey.model.shown(cell)
    if not isinstance(value, str):
        return is_peg(value)
    is_data = cell not in survey.texts and len(value.split()) <= 2
    return is_data and not is_whole_code(value) and not role_of(plain(value), CODES)


def _parts(survey: Survey, line: tuple[Cell, ...]) -> Iterator[tuple[Cell, ...]]:
    """The line, and four cells of it where it may take in a turn number, a score or a guess."""
    if len(line) <= MAX_PEGS:
        yield line
    if PEGS < len(line) <= 3 * PEGS:
        for start in range(len(line) - PEGS + 1):
            part = line[start : start + PEGS]
            is_range = spanning(part[0], part[-1]) in survey.flow.readers
            is_half = len(line) == 2 * PEGS and start % PEGS == 0
            if is_range or is_half or part == tuple(filter(survey.flow.is_used, line)):
                yield part


def _run(survey: Survey, cells: tuple[Cell, ...], is_derived: bool) -> Run:
    end = survey.merge_at(cells[-1]) if len(cells) > 1 else cells[0].area
    area = Area(*cells[0], end.bottom, end.right)
    typed = [survey.model.constants[cell] for cell in cells if cell in survey.model.constants]
    is_mixed = len({as_count(value) is None for value in typed}) > 1
    return Run(area, cells, survey.role(area, CODES), is_derived, is_mixed)
