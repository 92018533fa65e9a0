"""What the checks of other people's work have in common, whatever the game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from xlbuild.errors import InputError
from xlbuild.verdicts.report import Effort, Finding

Flags = Mapping[str, str]  # such as {"code": "A1:D1"}


@dataclass(frozen=True)
class Request:
    """What the user said of the work, besides where its cells are."""

    effort: Effort
    colours: int | None = None
    symbols: Sequence[str] = ()


@dataclass(frozen=True)
class Found:
    """Where a task's cells seem to be.

    Wrong cells can hardly pass a check, but they easily fail one. So with `may_fail` off a pass
    counts and a fault does not, and with `may_pass` off the cells are only suggested.
    """

    flags: Flags
    doubt: str = ""  # why they may be the wrong cells
    may_pass: bool = True

    @property
    def may_fail(self) -> bool:
        return not self.doubt


def decide(task: str, subject: str, trial: Callable[[], Finding]) -> Finding:
    """The trial's finding. A refusal becomes a finding too, so that other tasks go on."""
    try:
        return replace(trial(), task=task)
    except InputError as error:
        return Finding.undecided(subject, str(error), task)
