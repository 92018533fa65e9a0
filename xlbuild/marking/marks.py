"""One row of a mark sheet, and the rankings."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlbuild.verdicts.report import Finding, Report, as_flags, shown

VERDICTS = {"right": "Right", "wrong": "Wrong", "none": "No verdict"}


@dataclass(frozen=True)
class Mark:
    """The verdict on one task in one file."""

    file: str
    task: str  # "" if the file shows none
    report: Report

    @property
    def verdict(self) -> str:
        return self.report.verdict

    @property
    def finding(self) -> Finding:
        return self.report.headline

    def as_json(self) -> dict[str, object]:
        return {"file": self.file, "task": self.task, **self.report.as_json()}

    @property
    def summary(self) -> str:
        finding = self.finding
        if finding.reason:
            return finding.reason
        figures = finding.figures
        if self.verdict == "right" and "average" in figures:
            return f"finds every code, in {figures['average']:.3f} guesses on average"
        return finding.counts

    @property
    def explanation(self) -> list[str]:
        """The summary, and then the remarks, the counterexample and the warnings."""
        finding, lines = self.finding, [self.summary]
        if self.verdict == "wrong" and len(self.report.findings) > 1:
            lines = [f"{finding.subject}: {self.summary}"]
        lines += finding.remarks
        lines += (f"{name}: {shown(value)}" for name, value in (finding.example or {}).items())
        lines += (f"warning: {warning}" for warning in self.report.warnings)
        return lines

    @property
    def cells(self) -> str:
        return as_flags(self.finding.cells)


def ranking(marks: Sequence[Mark], task: str, figure: str) -> list[tuple[int, Mark]]:
    """Right entries with their places, the lowest figure first. Equal ones share a place.

    Entries for different boards are ranked apart, the commonest board first.
    """
    entries = [m for m in marks if (m.task, m.verdict) == (task, "right")]
    entries = [mark for mark in entries if figure in mark.finding.figures]
    boards = [mark.finding.tried for mark in entries]
    places = []
    for board in sorted(set(boards), key=lambda board: (-boards.count(board), board)):
        rivals = [mark for mark in entries if mark.finding.tried == board]
        rivals.sort(key=lambda mark: mark.finding.figures[figure])
        values = [mark.finding.figures[figure] for mark in rivals]
        places += [(values.index(v) + 1, mark) for v, mark in zip(values, rivals, strict=True)]
    return places


def tally(marks: Sequence[Mark]) -> str:
    right, wrong, none = (sum(mark.verdict == verdict for mark in marks) for verdict in VERDICTS)
    files = len({mark.file for mark in marks})
    return (
        f"{files:,} file{'s' * (files != 1)}: {right} right, {wrong} wrong, {none} with no verdict"
    )
