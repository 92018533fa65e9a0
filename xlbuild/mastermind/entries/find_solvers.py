"""Finds each attempt at a solver: a secret, and a block of guesses that depend on it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from itertools import pairwise, product, zip_longest

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.guess_rows import MAX_GUESSES, all_turns, may_be_guess
from xlbuild.mastermind.entries.lines import Line, line_of, lines_among
from xlbuild.mastermind.entries.palette import peg_cells
from xlbuild.mastermind.entries.probing import MAX_UNLABELLED
from xlbuild.mastermind.entries.solver import TASK, judge_solver, some_games, spelt_solver
from xlbuild.mastermind.rules import MAX_COLOURS, MAX_PEGS, PEGS
from xlbuild.mastermind.tasks.solving import Games
from xlbuild.mastermind.tasks.vocabulary import CODES, TURNS
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.flags import as_ranges
from xlbuild.verdicts.labels import DOWN, REACH, RIGHT, Step, Survey, role_of

MAX_SECRETS = 12  # to try
MIN_TURNS = 3
LIST_OF_CODES = 30  # So many typed codes in a row are a list to search, and no secret.


def find_solvers(survey: Survey, request: Request, taken: Collection[Cell]) -> list[Attempt]:
    """`taken` are formulas that belong to another answer."""
    attempts, model = [], survey.model
    for secret in _secrets(survey)[:MAX_SECRETS]:
        after = survey.flow.after(secret.cells, perhaps=True).difference(taken)
        found: list[tuple[Area, Games]] = []
        for guesses, is_labelled in _blocks(survey, secret):
            is_new = not any(guesses.overlaps(area) for area, _ in [(secret.area, None), *found])
            if guesses.sheet not in survey.sheets or not is_new or not guesses.among(after):
                continue
            games = _games(survey, secret, guesses, request, is_labelled)
            # The same guesses may stand twice, as pegs and as numbers.
            if games is not None and all(games != other for _, other in found):
                found.append((guesses, games))
                judge = partial(judge_solver, secret=secret.area, guesses=guesses, request=request)
                flags = as_ranges(model, {"secret": secret.area, "guesses": guesses})
                lacking = "guesses are" if secret.role else "secret is"
                doubt = "" if secret.role and is_labelled else f"no label says where the {lacking}"
                attempts.append(Attempt(TASK, flags, judge, doubt))
    return attempts


def _secrets(survey: Survey) -> list[Line]:
    """The labelled codes that formulas read, each at its full length. Failing those, any code."""
    model, flow = survey.model, survey.flow
    labels = [cell for cell, text in survey.texts.items() if role_of(text, CODES) == "code"]
    named = [area for name, area in survey.names if role_of(name, CODES) == "code"]
    span = MAX_PEGS + REACH
    near = [Area(*cell, cell.row + span, cell.column + span) for cell in labels[: 4 * MAX_SECRETS]]
    seeds = {cell for area in near + named for cell in area.cells() if flow.is_used(cell)}
    ranges = [area for area in flow.readers if area.first in seeds]
    lines = [line for line in lines_among(survey, seeds, ranges) if line.role == "code"]
    calculated = (tuple(peg_cells(model, area)) for area in ranges if area.size <= MAX_PEGS)
    lines += [
        line
        for cells in calculated
        if cells and cells[0] in model.formulas and not lines
        if (line := line_of(survey, cells)).role == "code" and line.pegs
    ]
    if not lines and len(model.formulas) <= MAX_UNLABELLED:
        lines = [line for line in lines_among(survey, {*flow.used}, flow.readers) if not line.role]
    lines = [line for line in lines if not _starts_a_list(survey, line)]
    lines = [line for line in lines if not _lists_the_colours(survey, line)] or lines
    lines.sort(key=lambda line: (line.area not in flow.readers or not line.pegs, -line.pegs))
    chosen: list[Line] = []
    for line in lines:
        is_read = all(map(flow.is_used, line.cells))
        chosen += [line] * (is_read and not any(line.area.overlaps(o.area) for o in chosen))
    return sorted(chosen, key=lambda line: survey.in_order(line.cells[0]))


def _starts_a_list(survey: Survey, line: Line) -> bool:
    below = (line.cells[0].moved(down, 0) for down in range(LIST_OF_CODES))
    return all(cell in survey.model.constants for cell in below)


def _lists_the_colours(survey: Survey, line: Line) -> bool:
    return line.pegs > PEGS and survey.model.values(line.area) == list(range(1, line.pegs + 1))


def _blocks(survey: Survey, secret: Line) -> Iterator[tuple[Area, bool]]:
    """Cells that may be the guesses: by name, by label, and as the rows that are scored."""
    pegs = secret.pegs or PEGS
    for name, area in survey.names:
        if role_of(name, CODES) == "guess" and MIN_TURNS <= area.height <= MAX_GUESSES:
            yield area, True
    scored = list(_scored(survey, secret))
    labelled = [
        (first, step)
        for vocabulary in (CODES, TURNS)
        for cell, text in sorted(survey.texts.items())
        if secret.role and role_of(text, vocabulary) == "guess"
        for first, step in _first_turns(survey, cell, (pegs, secret.area.size, 1))
    ]
    wholes = {
        (first, step): all_turns(survey, first, secret.area, in_columns=step == RIGHT)
        for first, step in dict.fromkeys([*labelled, *scored])
    }
    # A heading may be a cell off its pegs, and then the formulas that score them know better.
    for first, step in sorted(wholes, key=lambda key: (key not in scored, -key[0].size)):
        whole = wholes[first, step]
        if whole.size >= MIN_TURNS * first.size:
            yield whole, any(whole.overlaps(area) for area, _ in labelled)


def _first_turns(
    survey: Survey, label: Cell, sizes: tuple[int, ...]
) -> Iterator[tuple[Area, Step]]:
    """The first guess below a heading such as "Guess", or beside a label such as "Guess 1"."""
    home = survey.model.merge_at(label)
    for size, step, towards in product(dict.fromkeys(sizes), (DOWN, RIGHT), (DOWN, RIGHT)):
        along = RIGHT if step == DOWN else DOWN
        edge = (
            Cell(home.sheet, home.bottom, home.left)
            if towards == DOWN
            else (Cell(home.sheet, home.top, home.right))
        )
        for distance in range(1, REACH + 1):
            start = edge.moved(towards[0] * distance, towards[1] * distance)
            start = start.moved(*along) if _counts_turns(survey, start, step) else start
            line = Area(
                *start, start.row + along[0] * (size - 1), start.column + along[1] * (size - 1)
            )
            is_heading = survey.model.values(line) == list(range(1, size + 1)) and not (
                survey.flow.readers.get(line)
            )
            if may_be_guess(survey, peg_cells(survey.model, line)) and not is_heading:
                yield line, step
                break
            if (
                start in survey.model.formulas
                or role_of(survey.texts.get(start, ""), CODES) == "code"
            ):
                break


def _counts_turns(survey: Survey, start: Cell, step: Step) -> bool:
    """Whether the cells from here count up or down by one, to their end or past any colour."""
    cells = (start.moved(step[0] * at, step[1] * at) for at in range(MAX_COLOURS + 1))
    shown = [survey.model.shown(cell) for cell in cells]
    numbers = [n for n in shown[: shown.index("") if "" in shown else None] if isinstance(n, int)]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    return len(numbers) >= MIN_TURNS and steps in ({1}, {-1})


def _scored(survey: Survey, secret: Line) -> Iterator[tuple[Area, Step]]:
    """The first of several lines that formulas compare with the secret, one by one."""
    comparing = survey.flow.readers_of(secret.cells)
    stacks: dict[tuple[str, Step, int], list[Area]] = defaultdict(list)
    for area, readers in survey.flow.readers.items():
        is_line = 1 in (area.height, area.width) and 1 < area.size == secret.pegs
        if is_line and area != secret.area and not comparing.isdisjoint(readers):
            step = DOWN if area.height == 1 else RIGHT
            stacks[area.sheet, step, area.left if step == DOWN else area.top].append(area)
    for (_, step, _), lines in stacks.items():
        if MIN_TURNS <= len(lines) <= MAX_GUESSES and may_be_guess(survey, [*min(lines).cells()]):
            yield min(lines), step


def _games(
    survey: Survey, secret: Line, guesses: Area, request: Request, is_labelled: bool
) -> Games | None:
    """A few games, or None if the block makes no guesses: a scorer's workings may look like it."""
    model = survey.model
    try:
        games = some_games(model, spelt_solver(model, secret.area, guesses, request)[0])
    except InputError:  # Judging it will give the reason.
        is_scored = any(all(map(guesses.holds, one.cells())) for one, _ in _scored(survey, secret))
        return {} if is_labelled and is_scored and secret.role else None
    # Every game opens with a code, and at some turn two games make different guesses.
    turns = zip_longest(*games.values())
    return games if all(games.values()) and any(len({*t} - {None}) > 1 for t in turns) else None
