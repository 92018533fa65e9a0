"""The answers in a learner's copy of `mastermind-challenge`: each part that is attempted."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries import fixed, scorer, solver
from xlbuild.mastermind.entries.turns import Turn, outputs_of
from xlbuild.mastermind.rules import COLOURS, PEGS
from xlbuild.verdicts.attempts import Attempt, Request, has_work
from xlbuild.verdicts.findings import Finding
from xlbuild.verdicts.flags import as_ranges

COUNT_NAMES = {"blacks": "MyBlacks", "whites": "MyWhites"}


def recognises(model: Model) -> bool:
    return model.has("TestCodes", "MyFixed")


def answers(model: Model, request: Request) -> Iterator[Attempt]:
    """A part whose cells have lost their name gets no verdict, and the others go on."""
    request = Request(request.effort, COLOURS)
    if any(_is_attempted(model, name) for name in COUNT_NAMES.values()):
        cells = {}
        with suppress(InputError):
            cells = as_ranges(model, _turns(model)[0])
        yield Attempt(scorer.TASK, cells, partial(_part1, request))
    if _is_attempted(model, "MyGuesses"):
        cells = {"secret": "Secret", "guesses": "MyGuesses"}
        yield Attempt(solver.TASK, cells, partial(_part2, request))
    if _is_attempted(model, "MyFixed"):
        yield Attempt(fixed.TASK, {"fixed": "MyFixed"}, partial(_part3, request))


def _is_attempted(model: Model, name: str) -> bool:
    area = model.area(name)
    return area is None or has_work(model, area)


def _turns(model: Model) -> list[Turn]:
    """The rows that have a pair and each count that is attempted. Others may have been inserted."""
    areas = {"code": model.named("TestCodes"), "guess": model.named("TestGuesses")}
    areas |= {f: model.named(name) for f, name in COUNT_NAMES.items() if _is_attempted(model, name)}
    if len({(area.top, area.height) for area in areas.values()}) > 1:
        raise InputError(
            "its table of pairs has changed shape; copy the formulas to a new hand-out"
        )
    rows = ({f: a.rows(at, at + 1) for f, a in areas.items()} for at in range(areas["code"].height))
    turns: list[Turn] = [row for row in rows if all(has_work(model, a) for a in row.values())]
    if not turns:
        raise InputError("none of its rows has both blacks and whites")
    return turns


def _part1(request: Request, model: Model) -> Finding:
    turns = _turns(model)
    finding = scorer.judge_turns(model, turns, request)
    if finding.verdict != "right":
        return finding
    read = Circuit(model, [], [area for turn in turns for area in outputs_of(turn)]).members
    for sheet in sorted(_sheets_that_score(model) & {area.sheet for area in read}):
        return finding.withheld(f"it looks its scores up on the hand-out's sheet {sheet}")
    codes = model.named("TestCodes")
    pairs = len({cell.row for cell in model.filled(codes)})
    is_short = len(turns) < pairs
    return finding.remarking(*[f"It is filled in on {len(turns)} of the {pairs} rows."] * is_short)


def _sheets_that_score(model: Model) -> set[str]:
    """The hidden sheets on which part 2 looks its scores up, under whatever names they now have."""
    if not model.has("Secret", "MyGuesses", "Blacks", "AllCodes"):
        return set()
    inputs = [model.named("Secret"), model.named("MyGuesses")]
    read = Circuit(model, inputs, [model.named("Blacks")]).members
    shown = (*inputs, model.named("TestCodes"), model.named("AllCodes"))
    return {area.sheet for area in read} - {area.sheet for area in shown}


def _part2(request: Request, model: Model) -> Finding:
    return solver.judge_solver(model, model.named("Secret"), model.named("MyGuesses"), request)


def _part3(request: Request, model: Model) -> Finding:
    digits = [str(colour) for colour in range(1, COLOURS + 1)]
    return fixed.judge_fixed(model, model.named("MyFixed"), replace(request, symbols=digits), PEGS)
