"""What the tasks have in common, whatever the game: from a file's attempts to one finding."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from xlbuild.engine.reading.cells import Area
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.verdicts.findings import Effort, Finding, Flags
from xlbuild.verdicts.repairs import find_repair
from xlbuild.verdicts.wording import as_flags


@dataclass(frozen=True)
class Request:
    """What the user said of the work, besides where its cells are."""

    effort: Effort
    colours: int | None = None
    symbols: Sequence[str] = ()
    repeats: bool = True
    is_for_a_class: bool = False  # The symbols are then only for the files that need them.


@dataclass(frozen=True)
class Attempt:
    """Some cells that answer a task, and how to judge them in the file or in an edited copy."""

    task: str
    cells: Flags
    judge: Callable[[Model], Finding]
    # Why they may be the wrong cells. Wrong cells can hardly pass a check, but they easily fail
    # one, so with a doubt only a pass counts.
    doubt: str = ""


def has_work(model: Model, area: Area) -> bool:
    """Spaces are no attempt: they are how many people clear a cell."""
    return any(c in model.formulas or str(model.shown(c)).strip() for c in model.filled(area))


def finding_on(model: Model, subject: str, attempts: Iterable[Attempt]) -> Finding:
    """The verdict that all of one task's attempts share, or else none.

    A doubtful attempt is tried only where no other has passed, and counts only if it passes.
    """
    tried: list[tuple[Attempt, Finding]] = []
    for attempt in sorted(attempts, key=lambda attempt: bool(attempt.doubt)):
        if not attempt.doubt or all(finding.verdict != "right" for _, finding in tried):
            tried.append((attempt, _decided(model, subject, attempt)))
    counted = [(a, finding) for a, finding in tried if not a.doubt or finding.verdict == "right"]
    if not counted:
        attempt, finding = tried[0]
        reason = f"{attempt.doubt}, so say where its cells are; perhaps {as_flags(attempt.cells)}"
        return replace(finding.withheld(reason), cells={})
    attempt, finding = max(counted, key=lambda pair: pair[1].credit or 0)
    listed = [replace(own, retest=None) for _, own in counted] if counted[1:] else []
    if any(own.verdict != finding.verdict for own in listed):
        verdicts = {"right": "right", "wrong": "wrong", "none": "no verdict"}
        choices = "; ".join(f"{as_flags(own.cells)} ({verdicts[own.verdict]})" for own in listed)
        reason = f"it has {len(listed)} attempts that differ, so choose one: {choices}"
        return replace(finding.withheld(reason), cells={}, attempts=listed)
    repair = finding.repair
    with suppress(InputError):  # The verdict stands, even if no edit can be tried.
        repair = find_repair(finding.retest, attempt.judge) if finding.retest else repair
    return replace(finding, attempts=listed, repair=repair, retest=None)


def _decided(model: Model, subject: str, attempt: Attempt) -> Finding:
    """A refusal becomes a finding too, so that other tasks go on."""
    try:
        finding = attempt.judge(model)
    except InputError as error:
        finding = Finding.undecided(subject, str(error))
    return replace(finding, subject=subject, task=attempt.task, cells=attempt.cells)
