"""What a check found, as text and as JSON."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from xlbuild.errors import InputError

Verdict = Literal["right", "wrong", "none"]


@dataclass(frozen=True)
class Effort:
    """How hard a check should try."""

    exhaustive: bool = False  # every input, where they are few enough
    more_games: bool = False  # a larger sample, where they are not
    progress: bool = False  # with a progress bar


@dataclass(frozen=True)
class Finding:
    """The result of one kind of trial."""

    subject: str
    unit: str  # what was tried, such as "pairs"
    engine: str
    tried: int
    wrong: int
    example: Mapping[str, object] | None = None  # the simplest wrong one
    figures: Mapping[str, float] = field(default_factory=dict)  # a solver's, or a fixed set's
    warnings: Sequence[str] = ()
    task: str = ""  # such as "scorer". `mark` gives each task a row.
    cells: Mapping[str, str] = field(default_factory=dict)  # the flags that would repeat the trial
    remarks: Sequence[str] = ()  # sentences on the work itself, such as "It has no helper cells."
    witness: str = ""  # what confirmed the engine's answer
    reason: str = ""  # why there is no verdict, if there is none

    @classmethod
    def undecided(cls, subject: str, reason: str, task: str = "") -> Self:
        return cls(subject, "", "", 0, 0, task=task, reason=reason)

    def withheld(self, reason: str) -> Self:
        """No verdict after all, because the fault may lie in how the workbook was read."""
        return replace(self.undecided(self.subject, reason, self.task), cells=self.cells)

    def as_json(self) -> dict[str, object]:
        extras: dict[str, object] = {"example": self.example, "reason": self.reason}
        extras |= {"cells": dict(self.cells), "remarks": list(self.remarks)}
        given = {key: value for key, value in extras.items() if value}
        return {"tried": self.tried, "wrong": self.wrong, **self.figures, **given}

    def as_text(self) -> str:
        if self.reason:
            return f"{self.subject}: no verdict: {self.reason}"
        lines = [f"Cells: {as_flags(self.cells)}"] if self.cells else []
        if self.figures:
            lines.append(", ".join(f"{name} {value:g}" for name, value in self.figures.items()))
        lines += self.remarks
        if self.example:
            lines.append("The simplest example:")
            width = max(map(len, self.example))
            lines += (f"  {name:{width}}  {shown(value)}" for name, value in self.example.items())
        return "\n  ".join([f"{self.subject}: {self.counts} (in {self.judged_by})", *lines])

    @property
    def counts(self) -> str:
        verdict = f"{self.wrong:,} wrong of" if self.wrong else "right on"
        unit = self.unit.removesuffix("s") if self.tried == 1 else self.unit
        return f"{verdict} {self.tried:,} {unit}"

    @property
    def judged_by(self) -> str:
        return "; ".join(filter(None, (self.engine, self.witness)))


@dataclass(frozen=True)
class Report:
    """All the findings on one workbook."""

    findings: Sequence[Finding]
    notes: Sequence[str] = ()  # warnings about the workbook as a whole
    name: str = ""  # of the person whose work it is

    @property
    def headline(self) -> Finding:
        """The first finding with a fault, else the first with no verdict, else the first."""
        return min(self.findings, key=lambda finding: (not finding.wrong, not finding.reason))

    @property
    def verdict(self) -> Verdict:
        return "wrong" if self.wrong else "none" if self.headline.reason else "right"

    @property
    def ok(self) -> bool:
        return self.verdict == "right"

    @property
    def tried(self) -> int:
        return self.headline.tried

    @property
    def wrong(self) -> int:
        return self.headline.wrong

    @property
    def warnings(self) -> list[str]:
        idioms = (text for finding in self.findings for text in finding.warnings)
        return [*dict.fromkeys(idioms), *self.notes]

    def by_task(self) -> dict[str, Self]:
        tasks = dict.fromkeys(finding.task for finding in self.findings)
        return {
            task: replace(self, findings=[f for f in self.findings if f.task == task])
            for task in tasks
        }

    def as_json(self) -> dict[str, object]:
        findings = [
            {"subject": f.subject, "task": f.task, "engine": f.engine, "witness": f.witness}
            | f.as_json()
            for f in self.findings
        ]
        return {
            "ok": self.ok,
            "verdict": self.verdict,
            **({"name": self.name} if self.name else {}),
            **self.headline.as_json(),
            "warnings": self.warnings,
            "findings": findings,
        }

    def as_text(self) -> str:
        last = {
            "right": "No fault found.",
            "wrong": "The formulas differ from the rules.",
            "none": "No verdict on the whole.",
        }
        return "\n".join([*(finding.as_text() for finding in self.findings), last[self.verdict]])


class NoVerdict(InputError):
    """Carries the report, which may hold verdicts on the workbook's other tasks."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return self.report.headline.reason


def as_flags(cells: Mapping[str, str]) -> str:
    """As they would be typed."""
    return " ".join(
        f"--{flag} " + (text if re.fullmatch(r"[\w:,!.]+", text) else f'"{text}"')
        for flag, text in cells.items()
    )


def shown(value: object) -> str:
    """A value from an example, in words."""
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {shown(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        is_grid = any(isinstance(item, list | tuple) for item in value)
        return (" / " if is_grid else " ").join(map(shown, value)) or "(empty)"
    return "(empty)" if value == "" else str(value)
