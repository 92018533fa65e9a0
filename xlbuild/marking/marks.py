"""The mark for one task in one file, a learner's grade, and the rankings."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlbuild.marking.tasks import TASKS
from xlbuild.verdicts.findings import Finding
from xlbuild.verdicts.report import Report
from xlbuild.verdicts.wording import as_flags, shown

VERDICTS = {"right": "Right", "wrong": "Wrong", "none": "No verdict"}


@dataclass(frozen=True)
class Mark:
    """The verdict on one task in one file."""

    file: str
    task: str  # "" if the file shows none
    report: Report
    learner: str = ""
    same_as: Sequence[str] = ()  # the other learners who handed in the same work
    is_earlier: bool = False  # A later file counts in its place.

    @property
    def verdict(self) -> str:
        return self.report.verdict

    @property
    def finding(self) -> Finding:
        return self.report.headline

    def as_json(self) -> dict[str, object]:
        whose = {"learner": self.learner, "same_as": list(self.same_as)}
        return {"file": self.file, "task": self.task, **whose, **self.report.as_json()}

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
        """The summary, and then the causes, the counterexample, the repair and the warnings."""
        finding, lines = self.finding, [self.summary]
        if self.verdict == "wrong" and len(self.report.findings) > 1:
            lines = [f"{finding.subject}: {self.summary}"]
        lines += (*(cause.text for cause in finding.causes), *finding.remarks)
        lines += (f"{name}: {shown(value)}" for name, value in (finding.example or {}).items())
        lines += (
            [f"repair: in {finding.repair.cells}, {finding.repair.formula}"]
            if finding.repair
            else []
        )
        lines += (f"warning: {warning}" for warning in self.report.warnings)
        return lines

    @property
    def cells(self) -> str:
        return as_flags(self.finding.cells)


@dataclass(frozen=True)
class Grade:
    """All that one learner handed in."""

    learner: str
    name: str
    is_late: bool
    marks: Sequence[Mark]
    fingerprints: frozenset[str] = frozenset()

    @property
    def by_task(self) -> dict[str, Mark]:
        return {mark.task: mark for mark in self.marks if mark.task}

    @property
    def same_as(self) -> Sequence[str]:
        return self.marks[0].same_as

    @property
    def has_unread_work(self) -> bool:
        """Whether a part that seems not to be attempted may be in work that was not judged."""
        counting = (mark for mark in self.marks if not mark.is_earlier)
        return any(not mark.task or mark.report.notes for mark in counting)

    def credit(self, task: str) -> float | None:
        """The credit for a task, or None if the teacher must decide it."""
        if mark := self.by_task.get(task):
            return mark.finding.credit
        return None if self.has_unread_work else 0

    @property
    def notes(self) -> list[str]:
        notes = ["Late."] * self.is_late
        for mark in (mark for mark in self.marks if mark.verdict == "none"):
            name = mark.file.rpartition("/")[2]
            subject = f"{TASKS[mark.task].part}: no verdict" if mark.task else name
            notes.append(
                mark.summary if mark.summary.startswith(name) else f"{subject}: {mark.summary}"
            )
        notes += (note for mark in self.marks for note in mark.report.notes)
        notes += (
            f"{TASKS[task].part}: {remark}"
            for task, mark in self.by_task.items()
            for remark in mark.finding.reservations
        )
        return list(dict.fromkeys(notes))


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
