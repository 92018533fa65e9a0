"""Finds where a solver's rows of guesses start and end, given some of them."""

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.entries.palette import (
    peg_cells,
)
from xlbuild.mastermind.entries.vocabulary import CODES, SUMMARY
from xlbuild.verdicts.labels import Survey, Vocabulary, role_of
from xlbuild.verdicts.ranges import (
    is_filled,
)

MAX_GUESSES = 100
MAX_GAP = 3  # rows between two stages of a solver's guesses
SPILL_ROOM = 30  # rows


def with_rows_below(survey: Survey, guesses: Area) -> Area:
    """The range down to its last guess. After a gap, a row must be scored or labelled to count."""
    model, last = survey.model, guesses.height - 1
    for row in range(guesses.height, MAX_GUESSES):
        cells = _pegs_in_row(model, guesses, row)
        if row - last > MAX_GAP + 1 or _is_summary(survey, cells):
            break
        is_marked = _is_scored(survey, cells) or _is_labelled(survey, cells, CODES, "guess")
        if _may_be_guess(survey, cells) and (row == last + 1 or is_marked):
            last = row
    corner = _pegs_in_row(model, guesses, last)[0]
    spills = any(area.holds(corner) and area.height > 1 for area in model.arrays.values())
    while spills and last < SPILL_ROOM and not any(model.filled(guesses.rows(last + 1, last + 2))):
        last += 1
    return guesses.rows(0, last + 1)


def with_rows_above(survey: Survey, guesses: Area, secret: Area) -> Area:
    first = 0
    while guesses.top + first > 1 and guesses.height - first < MAX_GUESSES:
        cells = _pegs_in_row(survey.model, guesses, first - 1)
        if any(map(secret.holds, cells)) or not _may_be_guess(survey, cells):
            break
        first -= 1
    return guesses.rows(first, guesses.height)


def _pegs_in_row(model: Model, guesses: Area, row: int) -> list[Cell]:
    first = peg_cells(model, guesses.rows(0, 1))
    return [cell._replace(row=guesses.top + row) for cell in first]


def _may_be_guess(survey: Survey, cells: list[Cell]) -> bool:
    return all(is_filled(survey.model, cell) and cell not in survey.texts for cell in cells)


def _is_summary(survey: Survey, cells: list[Cell]) -> bool:
    """A row such as "The code is", unless it is scored like a guess."""
    return not _is_scored(survey, cells) and _is_labelled(survey, cells, SUMMARY, "summary")


def _is_scored(survey: Survey, cells: list[Cell]) -> bool:
    readers = survey.flow.readers_of(cells)
    return any(reader.row == cells[0].row and reader not in cells for reader in readers)


def _is_labelled(survey: Survey, cells: list[Cell], vocabulary: Vocabulary, role: str) -> bool:
    return any(role_of(text, vocabulary) == role for text in survey.beside(cells[0]))
