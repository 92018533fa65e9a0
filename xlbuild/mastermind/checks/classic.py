"""What `check` tries on the classic board, ours or one made from the tutorial."""

import random
from collections.abc import Iterable, Iterator
from functools import partial
from statistics import fmean

from xlbuild.engine.reading.cells import Area, flat
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.formulas import reads
from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.checks.rows import check_rows
from xlbuild.mastermind.entries import scorer
from xlbuild.mastermind.formulas.classic import BLACK, NO_PEG, WHITE
from xlbuild.mastermind.rules import COLOURS, PEGS, score
from xlbuild.mastermind.screens import classic
from xlbuild.mastermind.tasks.pairs import near
from xlbuild.mastermind.tasks.scorer import Scorer
from xlbuild.sheet.address import locate
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.edits import is_as_built
from xlbuild.verdicts.findings import Effort, Finding
from xlbuild.verdicts.report import Report
from xlbuild.verdicts.scenarios import Scenario, check_scenarios

GAMES = 200


def recognises(model: Model) -> bool:
    return bool(classic_sheet(model))


def _classic_area(sheet: str, corner: str, height: int = classic.TURNS) -> Area:
    row, column = locate(corner)
    return Area(sheet, row + 1, column + 1, row + height, column + PEGS)


def classic_sheet(model: Model) -> str:
    """The sheet that is laid out as the documented board, or ""."""
    return next((sheet for sheet in model.sheets if _is_board(model, sheet)), "")


def _is_board(model: Model, sheet: str) -> bool:
    """Any sheet of workings may have formulas in the five blocks, so what they read counts too."""
    corners = classic.KEYS, classic.BLACKS, classic.PRE_WHITES, classic.MULTIPLES, classic.WHITES
    cells = flat(_classic_area(sheet, corner).cells() for corner in corners)
    pegs, blacks = (_classic_area(sheet, c).cells() for c in (classic.GUESSES, classic.BLACKS))
    return _mostly(cell in model.formulas for cell in cells) and _mostly(
        peg not in model.formulas and black in model.formulas and peg.area in reads(model, black)
        for peg, black in zip(pegs, blacks, strict=True)
    )


def _mostly(facts: Iterable[bool]) -> bool:
    return fmean(facts) > 0.75


def classic_row(model: Model, row: int) -> Scorer:
    sheet = classic_sheet(model)
    guess, keys = (
        _classic_area(sheet, corner).rows(row, row + 1)
        for corner in (classic.GUESSES, classic.KEYS)
    )
    return Scorer(f"Row {row + 1}", _classic_area(sheet, classic.MAIN, 1), guess, keys=keys)


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    rows = [classic_row(model, row) for row in range(classic.TURNS)]
    yield from check_rows(model, rows, effort)
    code = rows[0].code
    areas = {
        "code": code,
        "guesses": _classic_area(code.sheet, classic.GUESSES),
        "key pegs": _classic_area(code.sheet, classic.KEYS),
    }
    yield check_scenarios(
        model, "Whole boards", list(map(_classic_play, range(GAMES))), areas=areas
    )


def answers(model: Model, request: Request) -> Iterator[Attempt]:
    """A board that was made from the tutorial, or has been changed, is someone's own scorer."""
    sheet = classic_sheet(model)
    code, keys = _classic_area(sheet, classic.MAIN, 1), _classic_area(sheet, classic.KEYS)
    if not is_as_built(model, Circuit(model, [code], [keys]).formulas):
        yield Attempt(
            scorer.TASK, {}, lambda own: Report(list(check(own, request.effort))).headline
        )


def _classic_play(seed: int) -> Scenario:
    chance = random.Random(seed)
    code = chance.choices(range(1, COLOURS + 1), k=PEGS)
    guesses = [near(code, COLOURS, chance) for _ in range(classic.TURNS)]
    keys = [
        ([BLACK] * blacks + [WHITE] * whites + [NO_PEG] * PEGS)[:PEGS]
        for blacks, whites in map(partial(score, code), guesses)
    ]
    return Scenario({"code": code, "guesses": flat(guesses)}, {"key pegs": flat(keys)})
