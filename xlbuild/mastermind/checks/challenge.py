"""What `check` tries on a learner's copy of `mastermind-challenge`: each attempted part."""

from collections.abc import Iterator
from dataclasses import replace

from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.checks.filled_down import judge_filled_down
from xlbuild.mastermind.entries import fixed, scorer, solver
from xlbuild.mastermind.rules import COLOURS, PEGS
from xlbuild.verdicts.report import Effort, Finding
from xlbuild.verdicts.tasks import Request, decide

ANSWERS = "MyBlacks", "MyWhites", "MyGuesses", "MyFixed"


def recognises(model: Model) -> bool:
    return model.has("TestCodes", "MyFixed")


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    """A part whose cells have lost their name gets no verdict, and the others go on."""
    request = Request(effort, COLOURS)
    blacks, whites, guesses, fixed_set = (_is_attempted(model, name) for name in ANSWERS)
    if not (blacks or whites or guesses or fixed_set):
        raise InputError(f"no part is attempted in {model.path}; fill in its yellow cells")
    if blacks or whites:
        yield decide(scorer.TASK, "Part 1", lambda: judge_filled_down(model, request, "Part 1"))
    if guesses:
        yield decide(solver.TASK, "Part 2", lambda: _part2(model, request))
    if fixed_set:
        yield decide(fixed.TASK, "Part 3", lambda: _part3(model, request))


def _is_attempted(model: Model, name: str) -> bool:
    """Spaces are no attempt: they are how many people clear a cell."""
    area = model.area(name)
    return area is None or any(
        cell in model.formulas or str(model.shown(cell)).strip() for cell in model.filled(area)
    )


def _part2(model: Model, request: Request) -> Finding:
    names = {"secret": "Secret", "guesses": "MyGuesses"}
    areas = {flag: model.named(name) for flag, name in names.items()}
    finding = solver.judge_solver(model, areas, request, "Part 2")
    if not any(cell in model.formulas for cell in areas["guesses"].cells()):
        remark = "Its guesses are typed, so they are the same for every secret. Use formulas."
        finding = replace(finding, remarks=[remark])
    return replace(finding, cells=names)


def _part3(model: Model, request: Request) -> Finding:
    digits = [str(colour) for colour in range(1, COLOURS + 1)]
    area = model.named("MyFixed")
    finding = fixed.judge_fixed(model, {"fixed": area}, replace(request, symbols=digits), "Part 3")
    if not finding.reason and finding.tried != COLOURS**PEGS:
        raise InputError(f"each guess in {area} must have {PEGS} pegs, such as 1234")
    return replace(finding, cells={"fixed": "MyFixed"})
