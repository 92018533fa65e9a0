"""Finds a fixed set: a block of typed guesses that its labels, or its use, mark as one."""

import re
from collections.abc import Iterator

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.mastermind.entries.fixed import is_peg, is_whole_code, judge_fixed
from xlbuild.mastermind.entries.locate.runs import lines_in
from xlbuild.mastermind.entries.vocabulary import CODES, FIXED
from xlbuild.mastermind.rules import PEGS
from xlbuild.verdicts.labels import Survey, plain, role_of
from xlbuild.verdicts.ranges import as_range, moved, spanning
from xlbuild.verdicts.tasks import Found, Request

MIN_GUESSES, MAX_GUESSES = 3, 40
PROOF = 1000  # So many formulas on a few guesses can only be trying them on all the codes.
SURE, LIKELY, POSSIBLE = 2, 1, 0


def find_fixed(survey: Survey, request: Request, taken: list[Area]) -> Found | None:
    """`taken` are a solver's guesses, whose first few may be typed."""
    model = survey.model
    named = [
        area for name, area in survey.names if role_of(name, FIXED) and area.size >= MIN_GUESSES
    ]
    evidence = {area: _evidence(survey, area) for area in _blocks(survey)}
    evidence = dict.fromkeys(named, SURE) or evidence
    weights = {
        area: weight
        for area, weight in evidence.items()
        if weight is not None and not any(area.overlaps(other) for other in taken)
    }
    if not weights:
        return None
    best = max(weights.values())
    first, *others = (area for area, weight in weights.items() if weight == best)
    flags = {"fixed": as_range(model, first)}
    if best == POSSIBLE:
        return Found(flags, "nothing labels it as a fixed set", may_pass=False)

    def outcome(area: Area) -> object:
        finding = judge_fixed(model, {"fixed": area}, request)
        return finding.wrong, finding.figures

    for other in others:
        if outcome(other) != outcome(first):
            return Found(flags, f"{other} may be the fixed set too", may_pass=False)
    return Found(flags, "" if best == SURE else "it may be a game played by hand")


def _evidence(survey: Survey, block: Area) -> int | None:
    """None for a block that is something else, such as a board on which guesses are scored."""
    titles = [text for cell, text in survey.texts.items() if cell.sheet == block.sheet]
    own = [*survey.labels(block), *survey.above(block.first), plain(block.sheet)]
    are_guesses = any(role_of(text, CODES) == "guess" for text in own + _corner(survey, block))
    if any(role_of(text, FIXED) for text in own):
        return SURE
    users = survey.flow.after(block.cells())
    if any(role_of(text, FIXED) for text in titles):
        is_board = users and any(re.search(r"part (1|one)|scorer|scoring", t) for t in titles)
        return None if is_board else SURE if are_guesses or not users else LIKELY
    if users:
        return SURE if are_guesses and len(users) > PROOF else None
    if survey.model.formulas and not are_guesses:
        return None
    has_secret = any(role_of(t, CODES) == "code" and len(t.split()) <= 2 for t in titles)
    return POSSIBLE if not are_guesses else LIKELY if has_secret else SURE


def _corner(survey: Survey, block: Area) -> list[str]:
    """The heading of a column of turn numbers."""
    return survey.above(moved(block.first, 0, -1))


def _blocks(survey: Survey) -> Iterator[Area]:
    """Typed codes, one to a row or one to a column."""
    model = survey.model
    typed = [cell for cell in model.constants if not _is_secret(survey, cell)]
    pegs = {cell for cell in typed if is_peg(model.shown(cell))}
    whole = {
        cell
        for cell in typed
        if is_whole_code(value := model.shown(cell)) and not role_of(plain(str(value)), CODES)
    }
    for line in lines_in(survey, whole):
        if len(line) <= MAX_GUESSES:
            yield spanning(line[0], line[-1])

    rows = {line[0]: line for line in lines_in(survey, pegs) if line[0].row == line[-1].row}
    rows = {first: row for first, row in rows.items() if not _is_secret(survey, first)}
    for column in lines_in(survey, rows.keys()):
        stack = [rows[first] for first in column]
        if column[0].column == column[-1].column and len(stack) <= MAX_GUESSES:
            yield from _without_numbering(survey, stack)


def _is_secret(survey: Survey, cell: Cell) -> bool:
    """It is in a row labelled as a secret, which may stand right above the guesses."""
    labels = (survey.texts.get(moved(cell, 0, -step), "") for step in range(1, PEGS + 1))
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
    first, second = (" ".join(survey.beside(row[0])) for row in rows[:2])
    is_unnumbered = re.search(r"\d", second) and not re.search(r"\d", first)
    if counts_up(list(rows[0])) and (is_unnumbered or re.search(r"peg|pos|slot|place", first)):
        rows = rows[1:]
    if PEGS in (len(rows), len(rows[0])) and len(rows) >= MIN_GUESSES:
        yield spanning(rows[0][0], rows[-1][-1])
