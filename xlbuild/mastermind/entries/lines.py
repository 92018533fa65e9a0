"""Finds the cells that may hold a code or a guess: a line of pegs, or a whole code in one cell."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.refusals import changes_by_itself
from xlbuild.mastermind.entries.palette import MAX_CELLS, peg_cells
from xlbuild.mastermind.rules import MAX_PEGS
from xlbuild.mastermind.tasks.spelling import is_peg, pegs_in
from xlbuild.mastermind.tasks.vocabulary import CODES, COLOUR_WORDS, RESULTS, TURNS
from xlbuild.verdicts.labels import DOWN, RIGHT, Survey, plain, role_of

MAX_STEP = 4  # cells from one peg to the next, where they are merged or spaced out
Cells = tuple[Cell, ...]


class Line(NamedTuple):
    area: Area
    cells: Cells
    pegs: int  # 0 for one empty cell
    role: str  # "code", "guess" or ""

    @property
    def is_plain(self) -> bool:
        """Whether the line surely holds pegs. A lone number with no label may be anything."""
        return bool(self.role) or len(self.cells) > 1


def line_of(survey: Survey, cells: Cells) -> Line:
    model = survey.model
    end = model.merge_at(cells[-1]) if len(cells) > 1 else cells[0].area
    area = Area(*cells[0], end.bottom, end.right)
    pegs = len(cells) if len(cells) > 1 else pegs_in(model.shown(cells[0]))
    return Line(area, cells, pegs, survey.role(area, CODES) or survey.role(area, TURNS))


def holds_a_peg(survey: Survey, cell: Cell) -> bool:
    """Whether something is typed in a cell, or dealt there, that could be one peg."""
    value = survey.model.constants.get(cell)
    if isinstance(value, str) and not is_peg(value):
        is_word = len(value.split()) == 1 and not role_of(plain(value), CODES | RESULTS | TURNS)
        return is_word and (survey.flow.is_used(cell) or cell not in survey.texts)
    return changes_by_itself(survey.model, cell) if value is None else is_peg(value)


def may_be_typed_in(survey: Survey, cell: Cell) -> bool:
    """Whether a cell is empty, or holds a peg or a whole code that no other cell decides."""
    model = survey.model
    is_empty = not model.is_filled(cell) and min(cell[1:]) > 0
    return is_empty or holds_a_peg(survey, cell) or bool(pegs_in(model.constants.get(cell, "")))


def is_colour(survey: Survey, cell: Cell) -> bool:
    """Whether a text such as Black or W is a peg, or one of a list of colours, and so no label."""
    model, flow = survey.model, survey.flow
    if len(survey.texts[cell]) == 1:
        return flow.is_used(cell)
    near = (
        cell.moved(down * n, across * n) for down, across in (RIGHT, DOWN) for n in (-2, -1, 1, 2)
    )
    others = {str(model.constants.get(other, "")).title() for other in near} - {"Black", "White"}
    return flow.is_used(cell) and not others.isdisjoint(COLOUR_WORDS)


def lines_among(survey: Survey, cells: Collection[Cell], ranges: Iterable[Area]) -> list[Line]:
    """Every reading of some input cells as codes. `ranges` are those that formulas read whole."""
    model = survey.model
    seeds = {c for c in cells if may_be_typed_in(survey, c) and not model.is_covered(c)}
    pegs = {cell for cell in seeds if not model.is_filled(cell) or holds_a_peg(survey, cell)}
    sure = {cell for cell in pegs if model.is_filled(cell) or cell.area in survey.flow.readers}
    straight = (a for a in ranges if 1 in (a.height, a.width) and 1 < a.size <= MAX_CELLS)
    found = {line for area in straight if pegs.issuperset(line := tuple(peg_cells(model, area)))}
    found |= {*even_lines(survey, pegs), *even_lines(survey, sure)}
    found = {other for line in found if len(line) > 1 for other in _variants(survey, line)}
    lines = [line_of(survey, line) for line in sorted(found) if 1 < len(line) <= MAX_PEGS]
    lone = (line_of(survey, (cell,)) for cell in sorted(seeds) if cell.area in survey.flow.readers)
    return lines + [
        line for line in lone if line.pegs or (line.role and line.cells[0] not in model.constants)
    ]


def even_lines(survey: Survey, cells: Collection[Cell]) -> Iterator[Cells]:
    """Each row or column of the cells that is evenly spaced, with nothing between them."""
    is_filled = survey.model.is_filled
    for down, across in RIGHT, DOWN:
        following: dict[Cell, Cell] = {}
        for cell in cells:
            ahead = (cell.moved(down * step, across * step) for step in range(1, MAX_STEP + 1))
            nearest = next((c for c in ahead if c in cells or is_filled(c)), None)
            if nearest and nearest in cells:
                following[cell] = nearest
        steps = {cell: cell.steps_to(other) for cell, other in following.items()}
        continued = {to for cell, to in following.items() if steps.get(to) == steps[cell]}
        for first in sorted(following.keys() - continued):
            line = [first]
            while steps.get(line[-1]) == steps[first]:
                line.append(following[line[-1]])
            yield tuple(line)


def _variants(survey: Survey, line: Cells) -> Iterator[Cells]:
    """The line; less a turn number; halved; and with pegs that a short range leaves out."""
    yield from (line, line[1:])
    if len(line) % 2 == 0:
        yield from (line[: len(line) // 2], line[len(line) // 2 :])
    down, across = line[1].row - line[0].row, line[1].column - line[0].column
    for way in 1, -1:
        longer = line[::way]
        while len(longer) < MAX_PEGS:
            following = longer[-1].moved(way * down, way * across)
            if not holds_a_peg(survey, following):
                break
            longer = (*longer, following)
            yield longer[::way]
