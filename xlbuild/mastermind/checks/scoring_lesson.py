"""What `check` tries on the `mastermind-scoring` workbook."""

from collections.abc import Iterator

from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.screens.scoring_lesson.scoring import METHODS
from xlbuild.mastermind.tasks.every_pair import try_pairs
from xlbuild.mastermind.tasks.scoring import Scorer
from xlbuild.verdicts.report import Effort, Finding


def recognises(model: Model) -> bool:
    return model.has("HelperBlacks", "MyCode")


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    named = model.named
    blacks, whites = (
        area if any(model.filled(area)) else None for area in map(named, ("MyBlacks", "MyWhites"))
    )
    if blacks or whites:
        subject = "Your turn" + (
            "" if blacks and whites else f", {'blacks' if blacks else 'whites'} only"
        )
        scorer = Scorer(subject, named("MyCode"), named("MyGuess"), blacks, whites)
        read = scorer.circuit(model).members
        if named("Code") in read or named("Guess") in read:
            raise InputError(
                "Your turn reads Code or Guess, on the Scoring sheet; use MyCode and MyGuess"
            )
        yield try_pairs(model, scorer, effort)
    yield from (try_pairs(model, method(model, name), effort) for name in METHODS)


def method(model: Model, name: str) -> Scorer:
    code, guess, blacks, whites = map(
        model.named, ("Code", "Guess", f"{name}Blacks", f"{name}Whites")
    )
    return Scorer(f"Method {METHODS[name]}", code, guess, blacks, whites)
