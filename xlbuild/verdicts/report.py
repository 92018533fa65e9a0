"""All the findings on one workbook, as text and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from xlbuild.errors import InputError
from xlbuild.verdicts.findings import Finding, Verdict


@dataclass(frozen=True)
class Report:
    findings: Sequence[Finding]
    notes: Sequence[str] = ()  # warnings about the workbook as a whole
    name: str = ""  # of the person whose work it is

    @classmethod
    def undecided(cls, reason: str) -> Self:
        return cls([Finding.undecided("The workbook", reason)])

    @property
    def headline(self) -> Finding:
        """The first finding with a fault, else the first with no verdict, else the first."""
        return min(self.findings, key=lambda finding: (not finding.wrong, not finding.reason))

    @property
    def verdict(self) -> Verdict:
        return self.headline.verdict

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
            {"subject": f.subject, "task": f.task, "verdict": f.verdict}
            | {"engine": f.engine, "witness": f.witness}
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
            "wrong": "The work differs from the rules.",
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
