"""Why a scorer is wrong: statements that hold on every pair that was tried."""

from collections.abc import Iterator, Sequence

from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.tasks.pairs import is_unrepeated
from xlbuild.mastermind.tasks.scorer import MISSING, Scorer, Tried
from xlbuild.verdicts.findings import Cause

COUNTS = ("blacks", "whites")


def causes_of(model: Model, scorer: Scorer, tried: Sequence[Tried]) -> Iterator[Cause]:
    if typed := [
        cell for area in scorer.outputs for cell in area.cells() if cell in model.constants
    ]:
        yield Cause("typed", f"{typed[0]} holds a typed value, where a formula belongs.")
    faults = [one for one in tried if one.is_wrong]
    if all(one.got == one.expected[::-1] for one in tried):
        yield Cause("swapped", "Its blacks are the whites, and its whites the blacks.")
    if all(one.got[1] == sum(one.expected) for one in tried):
        yield Cause(
            "total", "Its whites are the blacks and whites together. Take the blacks off them."
        )
    if any(map(_has_no_repeat, tried)) and not any(map(_has_no_repeat, faults)):
        yield Cause(
            "repeats",
            "It is right unless the code or the guess repeats a colour. Each peg may earn only "
            "one key peg. (For a game without repeats, check it with --no-repeats.)",
        )
    for colour in range(1, scorer.colours + 1):
        if all(_has(one, colour) for one in faults) and not all(_has(one, colour) for one in tried):
            [name] = scorer.name((colour,))
            yield Cause("colour", f"It is right whenever colour {name} is absent.")
    for at in right_counts(tried):
        right, other = COUNTS[at], COUNTS[1 - at]
        if all(one.got[1 - at] == MISSING for one in tried):
            yield Cause("missing", f"Its {right} are right, and it has no {other} yet.")
        else:
            yield Cause("count", f"Its {right} are always right, so the fault is in the {other}.")


def right_counts(tried: Sequence[Tried]) -> list[int]:
    """0 if the blacks were always right, and 1 if the whites were."""
    return [at for at in (0, 1) if all(one.got[at] == one.expected[at] for one in tried)]


def _has_no_repeat(one: Tried) -> bool:
    return is_unrepeated(one.code) and is_unrepeated(one.guess)


def _has(one: Tried, colour: int) -> bool:
    return colour in one.code or colour in one.guess
