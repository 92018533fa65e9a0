"""Finds where a solver's guesses start and end, given some of them."""

from itertools import count

from xlbuild.engine.reading.cells import Area, Cell, around
from xlbuild.mastermind.entries.palette import peg_cells
from xlbuild.mastermind.tasks.spelling import is_peg, pegs_in
from xlbuild.mastermind.tasks.vocabulary import CODES, SUMMARY
from xlbuild.verdicts.labels import DOWN, LEFT, RIGHT, UP, Step, Survey, Vocabulary, role_of

MAX_GUESSES = 100
MAX_GAP = 3  # rows between two stages of a solver's guesses
SPILL_ROOM = 40  # turns


def all_turns(survey: Survey, guesses: Area, secret: Area, in_columns: bool = False) -> Area:
    """The range from its first guess to its last, whatever they show for the present secret."""
    model, step = survey.model, RIGHT if in_columns else DOWN
    turns = guesses.width if in_columns else guesses.height
    first = guesses._replace(right=guesses.left) if in_columns else guesses.rows(0, 1)
    pegs = peg_cells(model, first)

    def turn(at: int) -> list[Cell]:
        return [cell.moved(step[0] * at, step[1] * at) for cell in pegs]

    ends = []
    for way, end in (-1, 0), (1, turns - 1):
        for at in count(end + way, way):
            cells = turn(at)
            if (
                abs(at - end) > MAX_GAP + 1
                or abs(at) >= MAX_GUESSES
                or secret.overlaps(around(cells))
            ):
                break
            is_marked = _is_scored(survey, cells) or _role(survey, cells, step, CODES) == "guess"
            if not _is_scored(survey, cells) and _role(survey, cells, step, SUMMARY):
                break  # such as "The code is"
            # Before the first guess, a typed 1 2 3 4 is a heading.
            is_next = at == end + way and (way > 0 or cells[0] in model.formulas)
            if may_be_guess(survey, cells) and (is_next or is_marked):
                end = at
        ends.append(end)
    start, end = ends
    # A spill has only as many turns as the present secret takes, and room for more.
    spill = model.array_cells.get(turn(end)[0])
    if spill in model.spills and (
        end == start or spill not in turn(end) or _grows(survey, turn(end - 1))
    ):
        while end < SPILL_ROOM and not any(map(model.is_filled, turn(end + 1))):
            end += 1
    last = first.moved(step[0] * end, step[1] * end)
    return Area(*turn(start)[0], last.bottom, last.right)


def _grows(survey: Survey, before: list[Cell]) -> bool:
    """Whether a spill is the first of its kind. Spills on every row each give one guess."""
    return before[0] not in survey.model.spills


def may_be_guess(survey: Survey, cells: list[Cell]) -> bool:
    """A spill may be cut down to one cell while its turn is not taken."""
    model = survey.model
    if not cells:
        return False
    typed = [model.constants[cell] for cell in cells if cell in model.constants]
    are_pegs = all(pegs_in(value) if len(cells) == 1 else is_peg(value) for value in typed)
    is_full = cells[0] in model.spills or all(map(model.is_filled, cells))
    return is_full and are_pegs and not any(map(survey.is_label, cells))


def _is_scored(survey: Survey, cells: list[Cell]) -> bool:
    """Whether a formula in line with the cells reads them."""
    line = around(cells)
    return any(
        reader.sheet == line.sheet
        and (line.top == line.bottom == reader.row or line.left == line.right == reader.column)
        for reader in survey.flow.readers_of(cells) - {*cells}
        if line.size > 1 or reader.row == line.top
    )


def _role(survey: Survey, cells: list[Cell], step: Step, vocabulary: Vocabulary) -> str:
    labels = survey.looking(cells[0], LEFT if step == DOWN else UP)
    return next(filter(None, (role_of(text, vocabulary) for text in labels)), "")
