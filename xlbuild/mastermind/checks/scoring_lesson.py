"""What `check` tries on the `mastermind-scoring` workbook."""

from collections.abc import Iterator
from dataclasses import replace

from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries import scorer
from xlbuild.mastermind.screens.scoring_lesson.scoring import METHODS
from xlbuild.mastermind.tasks.scorer import Scorer
from xlbuild.mastermind.tasks.scoring import try_pairs
from xlbuild.verdicts.attempts import Attempt, Request, finding_on, has_work
from xlbuild.verdicts.edits import is_as_built
from xlbuild.verdicts.findings import Effort, Finding

NAMES = {"code": "MyCode", "guess": "MyGuess", "blacks": "MyBlacks", "whites": "MyWhites"}


def recognises(model: Model) -> bool:
    return model.has("HelperBlacks", "MyCode")


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    if yours := _your_turn(model):
        attempt = Attempt("", NAMES, lambda edited: try_pairs(edited, yours, effort))
        yield finding_on(model, yours.subject, [attempt])
    yield from (try_pairs(model, method(model, name), effort) for name in METHODS)


def answers(model: Model, request: Request) -> Iterator[Attempt]:
    """The reader's own formulas, unless they only copy the results of ours."""
    if yours := _your_turn(model):
        if any(is_as_built(model, [cell]) for cell in yours.circuit(model).formulas):
            raise InputError("Your turn takes its score from the lesson's own formulas")
        both = replace(yours, needs_both=True)
        yield Attempt(scorer.TASK, NAMES, lambda edited: try_pairs(edited, both, request.effort))


def _your_turn(model: Model) -> Scorer | None:
    code, guess, *counts = map(model.named, NAMES.values())
    blacks, whites = (area if has_work(model, area) else None for area in counts)
    if not (blacks or whites):
        return None
    part = "" if blacks and whites else f", {'blacks' if blacks else 'whites'} only"
    yours = Scorer(f"Your turn{part}", code, guess, blacks, whites)
    read = yours.circuit(model).members
    if model.named("Code") in read or model.named("Guess") in read:
        raise InputError(
            "Your turn reads Code or Guess, on the Scoring sheet; use MyCode and MyGuess"
        )
    return yours


def method(model: Model, name: str) -> Scorer:
    code, guess, blacks, whites = map(
        model.named, ("Code", "Guess", f"{name}Blacks", f"{name}Whites")
    )
    return Scorer(f"Method {METHODS[name]}", code, guess, blacks, whites)
