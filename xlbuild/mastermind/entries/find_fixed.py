"""Finds each attempt at a fixed set: a block of typed guesses that its labels or its use mark."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from xlbuild.engine.reading.cells import Area, Cell, around
from xlbuild.mastermind.entries.fixed import TASK, judge_if_whole
from xlbuild.mastermind.entries.lines import even_lines
from xlbuild.mastermind.rules import PEGS
from xlbuild.mastermind.tasks.spelling import is_peg, pegs_in
from xlbuild.mastermind.tasks.vocabulary import CODES, FIXED, RESULTS
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.flags import as_range
from xlbuild.verdicts.labels import LEFT, REACH, UP, Survey, plain, role_of

MIN_GUESSES, MOST_UNNAMED = 3, 40
PROOF = 1000  # So many formulas on a few guesses can only be trying them on all the codes.
MAX_TYPED = 20_000  # cells on a sheet. Past so many, only those near a label are looked at.


def find_fixed_sets(survey: Survey, request: Request, taken: Collection[Area]) -> list[Attempt]:
    """`taken` are the guesses of solvers, whose first few may be typed."""
    named = (a for name, a in survey.names if role_of(name, FIXED) and a.size >= MIN_GUESSES)
    doubts = {area: "" for area in named if area.sheet in survey.sheets} or {
        area: doubt
        for area in (_with_the_rest(survey, block) for block in _blocks(survey))
        if (doubt := _doubt(survey, area)) is not None
    }
    judge = partial(judge_if_whole, request=request)
    return [
        Attempt(TASK, {"fixed": as_range(survey.model, area)}, partial(judge, area=area), doubt)
        for area, doubt in doubts.items()
        if not any(map(area.overlaps, taken))
    ]


def _doubt(survey: Survey, block: Area) -> str | None:
    """Why a block may be no fixed set, or None if it is something else, such as a board."""
    titles = [text for cell, text in survey.texts.items() if cell.sheet == block.sheet]
    own = [*survey.labels(block), *survey.looking(block.first, UP), plain(block.sheet)]
    if any(role_of(text, FIXED) for text in own):
        return ""
    are_guesses = any(role_of(text, CODES) == "guess" for text in own)
    users, by_hand = survey.flow.after(block.cells()), "it may be a game played by hand"
    if any(role_of(text, FIXED) for text in titles):
        is_board = users and any(re.search(r"part (1|one)|scorer|scoring", t) for t in titles)
        return None if is_board else "" if are_guesses or not users else by_hand
    if users:
        return "" if are_guesses and len(users) > PROOF else None
    if not are_guesses:
        return None if survey.model.formulas else "nothing labels it as a fixed set"
    is_a_game = any(
        role_of(t, CODES) == "code" or role_of(t, RESULTS) for t in titles if len(t.split()) <= 2
    )
    return by_hand if is_a_game else ""


def _typed_cells(survey: Survey) -> Iterator[Cell]:
    model = survey.model
    for sheet in survey.sheets:
        cells = [cell for cell in model.constants if cell.sheet == sheet]
        labels = (
            c for c, text in survey.texts.items() if role_of(text, FIXED) and c.sheet == sheet
        )
        span = MOST_UNNAMED + REACH
        near = (c for at in labels for c in Area(*at, at.row + span, at.column + span).cells())
        yield from cells if len(cells) <= MAX_TYPED else filter(model.constants.__contains__, near)


def _blocks(survey: Survey) -> Iterator[Area]:
    """Typed codes, one to a row or one to a column."""
    model = survey.model
    typed = {cell: model.constants[cell] for cell in _typed_cells(survey)}
    pegs = {cell for cell, value in typed.items() if is_peg(value)}
    whole = {
        c for c, value in typed.items() if pegs_in(value) == PEGS and not _is_secret(survey, c)
    }
    for line in even_lines(survey, whole):
        if MIN_GUESSES <= len(line) <= MOST_UNNAMED:
            yield around(line)

    lines = (line for line in even_lines(survey, pegs) if line[0].row == line[-1].row)
    rows = {line[0]: line for line in lines if len(line) > 2 and not _is_secret(survey, line[0])}
    for column in even_lines(survey, rows.keys()):
        stack = [rows[first] for first in column]
        if column[0].column == column[-1].column and MIN_GUESSES <= len(stack) <= MOST_UNNAMED:
            yield from _without_numbering(survey, stack)


def _with_the_rest(survey: Survey, block: Area) -> Area:
    """A block, with the guesses that lie past an empty row, or have a calculated peg."""
    model = survey.model
    if block.width not in (1, PEGS):
        return block

    def is_guess(line: Area) -> bool:
        shown = [model.shown(c) for c in line.cells() if c not in model.formulas or model.shown(c)]
        fits = all(pegs_in(value) == PEGS if line.width == 1 else is_peg(value) for value in shown)
        is_heading = line.top < block.top and shown == list(range(1, PEGS + 1))
        return bool(shown) and fits and not is_heading and not _is_secret(survey, line.first)

    for step in -1, 1:
        edge = row = block.top if step < 0 else block.bottom
        while abs((row := row + step) - edge) < REACH and row > 0:
            line = block._replace(top=row, bottom=row)
            beside = line._replace(left=max(line.left - REACH, 1))
            titles = (survey.texts.get(cell, "") for cell in beside.cells())
            if any(role_of(text, FIXED) for text in titles) and row != edge + step:
                break
            if is_guess(line):
                edge = row
            elif any(model.filled(beside)):
                break
        block = block._replace(top=edge) if step < 0 else block._replace(bottom=edge)
    return block


def _is_secret(survey: Survey, cell: Cell) -> bool:
    """Whether a cell is in a row labelled as a secret, which may stand right above the guesses."""
    labels = (survey.texts.get(cell.moved(0, -step), "") for step in range(1, PEGS + 1))
    return any(role_of(label, CODES) == "code" and not re.search(r"\d", label) for label in labels)


def _without_numbering(survey: Survey, rows: list[tuple[Cell, ...]]) -> Iterator[Area]:
    """The block of pegs, less any 1, 2, 3 ... along its top or down its side."""
    shown = survey.model.shown

    def counts_up(cells: list[Cell]) -> bool:
        return list(map(shown, cells)) == list(range(1, len(cells) + 1))

    if len(set(map(len, rows))) > 1:
        return
    if len(rows[0]) != PEGS and len(rows) == PEGS + 1 and counts_up(list(rows[0])):
        rows = rows[1:]
    elif len(rows[0]) == PEGS + 1 and counts_up([row[0] for row in rows]):
        rows = [row[1:] for row in rows]
    first, second = (" ".join(survey.looking(row[0], LEFT)) for row in rows[:2])
    is_unnumbered = re.search(r"\d", second) and not re.search(r"\d", first)
    if counts_up(list(rows[0])) and (is_unnumbered or re.search(r"peg|pos|slot|place", first)):
        rows = rows[1:]
    if PEGS in (len(rows), len(rows[0])) and len(rows) >= MIN_GUESSES:
        yield around([rows[0][0], rows[-1][-1]])
