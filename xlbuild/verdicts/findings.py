"""What a check found on one subject: the counts, the evidence and the explanation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from xlbuild.verdicts.wording import as_flags, shown

if TYPE_CHECKING:
    from xlbuild.engine.reading.cells import Trial
    from xlbuild.engine.reading.circuit import Circuit

Verdict = Literal["right", "wrong", "none"]
Flags = Mapping[str, str]  # where a task's cells are, such as {"code": "A1:D1"}
MAX_SHOWN = 600  # characters of a formula


@dataclass(frozen=True)
class Effort:
    """How hard a check should try."""

    exhaustive: bool = False  # every input, where they are few enough
    more_games: bool = False  # a larger sample, where they are not
    progress: bool = False  # with a progress bar


class Cause(NamedTuple):
    """A statement about a fault that held on every trial."""

    kind: str
    text: str


class Repair(NamedTuple):
    """One edit, after which the whole check passes."""

    cells: str
    formula: str  # of the first cell, to be filled over the rest


class Retest(NamedTuple):
    """A few trials by which to tell quickly whether an edit has helped."""

    circuit: "Circuit"
    trials: "Sequence[Trial]"  # The first one went wrong.
    passes: "Callable[[Sequence[Trial]], bool]"  # given the results of the first so many


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What a task's rule makes of the results of its trials."""

    subject: str = ""  # An attempt gets its task's.
    unit: str = ""  # what was tried, such as "pairs"
    tried: int = 0
    wrong: int = 0
    example: Mapping[str, object] | None = None  # the simplest wrong one
    picture: Sequence[str] = ()  # of the example, line by line
    formulas: Mapping[str, str] = field(default_factory=dict)  # that gave the example, by cell
    figures: Mapping[str, float] = field(default_factory=dict)  # a solver's, or a fixed set's
    remarks: Sequence[str] = ()  # sentences on the work itself, such as "It has no helper cells."
    causes: Sequence[Cause] = ()
    part_credit: float = 0  # that a wrong answer earns
    evidence: "Sequence[tuple[Trial, Trial]]" = ()  # trials with their results, for a witness
    retest: Retest | None = None


@dataclass(frozen=True, kw_only=True)
class Finding(Outcome):
    """An outcome that the person's own file has borne out, or the reason for there being none.

    Only `judging.judge` makes one with a verdict.
    """

    engine: str = ""  # that judged it. Without one there is no verdict.
    witness: str = ""  # what confirmed the engine's answer
    warnings: Sequence[str] = ()
    task: str = ""  # such as "scorer". `mark` gives each task a row.
    cells: Flags = field(default_factory=dict)  # that were given or found
    reason: str = ""  # why there is no verdict, if there is none
    reservations: Sequence[str] = ()  # the remarks that a teacher may want to take marks off for
    repair: Repair | None = None
    attempts: Sequence["Finding"] = ()  # where a file has several for one task

    @classmethod
    def undecided(cls, subject: str, reason: str, task: str = "") -> Self:
        return cls(subject=subject, task=task, reason=reason)

    def withheld(self, reason: str) -> Self:
        """No verdict after all, because the fault may lie in how the workbook was read."""
        return replace(self.undecided(self.subject, reason, self.task), cells=self.cells)

    def remarking(self, *remarks: str) -> Self:
        return replace(self, remarks=[*self.remarks, *remarks])

    def reserving(self, remark: str) -> Self:
        return replace(self.remarking(remark), reservations=[*self.reservations, remark])

    @property
    def verdict(self) -> Verdict:
        return "none" if not self.engine else "wrong" if self.wrong else "right"

    @property
    def credit(self) -> float | None:
        return {"right": 1, "wrong": self.part_credit, "none": None}[self.verdict]

    def as_json(self) -> dict[str, object]:
        extras: dict[str, object] = {
            "example": self.example,
            "reason": self.reason,
            "cells": dict(self.cells),
            "remarks": list(self.remarks),
            "repair": self.repair and self.repair._asdict(),
            "attempts": [{"cells": dict(a.cells), "verdict": a.verdict} for a in self.attempts],
        }
        given = {key: value for key, value in extras.items() if value}
        given |= {} if self.credit is None else {"credit": self.credit}
        given |= {"causes": [cause._asdict() for cause in self.causes]} if self.wrong else {}
        return {"tried": self.tried, "wrong": self.wrong, **self.figures, **given}

    def as_text(self) -> str:
        """The finding for the person whose work it is, with no engine named."""
        if self.reason:
            return f"{self.subject}: no verdict: {self.reason}"
        lines = [f"Cells: {as_flags(self.cells)}"] if self.cells else []
        lines += (f"Attempt, {a.verdict}: {as_flags(a.cells)}" for a in self.attempts)
        if self.figures:
            lines.append(", ".join(f"{name} {value:g}" for name, value in self.figures.items()))
        lines += (*(cause.text for cause in self.causes), *self.remarks)
        if self.example:
            lines.append("The simplest example:")
            lines += _table({name: shown(value) for name, value in self.example.items()})
            lines += (f"  {line}" for line in self.picture)
        if self.formulas:
            lines.append("It comes from:")
            lines += _table({cell: _cut(text) for cell, text in self.formulas.items()})
        if self.repair:
            cells, formula = self.repair
            fill = ", and fill it over the rest" if ":" in cells.rpartition("!")[2] else ""
            lines += (
                f"One edit makes it right. Put this in {_first(cells)}{fill}:",
                f"  {formula}",
            )
        return "\n  ".join([f"{self.subject}: {self.counts}", *lines])

    @property
    def counts(self) -> str:
        verdict = f"{self.wrong:,} wrong of" if self.wrong else "right on"
        unit = self.unit.removesuffix("s") if self.tried == 1 else self.unit
        return f"{verdict} {self.tried:,} {unit}"

    @property
    def judged_by(self) -> str:
        return "; ".join(filter(None, (self.engine, self.witness)))


def _first(cells: str) -> str:
    return f"the first cell of {cells}" if ":" in cells.rpartition("!")[2] else cells


def _cut(text: str) -> str:
    line = " ".join(text.splitlines())
    return line if len(line) <= MAX_SHOWN else line[: MAX_SHOWN - 1] + "…"


def _table(rows: Mapping[str, str]) -> list[str]:
    width = max(map(len, rows))
    return [f"  {name:{width}}  {text}" for name, text in rows.items()]
