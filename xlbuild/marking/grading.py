"""From the reports on a class's files to a grade for each learner."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from xlbuild.marking.gathering import File
from xlbuild.marking.learners import Learner
from xlbuild.marking.marks import Grade, Mark
from xlbuild.verdicts.findings import Finding
from xlbuild.verdicts.report import Report


class Judged(NamedTuple):
    report: Report
    fingerprint: str = ""


def grades_of(learners: Sequence[Learner], judged: Mapping[File, Judged]) -> list[Grade]:
    return _with_likenesses([_grade(learner, judged) for learner in learners])


def _grade(learner: Learner, judged: Mapping[File, Judged]) -> Grade:
    """A learner's marks. For each task, the latest file that surely attempts it counts."""
    reports = [
        (file, task, report)
        for file in learner.files
        for task, report in judged[file].report.by_task().items()
    ]
    counting: dict[str, File] = {}
    for file, task, _ in sorted(reports, key=lambda found: _is_only_suspected(found[2].headline)):
        counting.setdefault(task, file)
    marks = []
    for file, task, report in reports:
        if not task or counting[task] == file:
            marks.append(Mark(file.name, task, report, learner.label))
        elif _is_only_suspected(report.headline):
            marks.append(Mark(file.name, "", report, learner.label))
        else:
            latest = counting[task].parts[-1]
            reason = f"it is an earlier submission, and {latest} counts in its place"
            earlier = Finding.undecided(report.headline.subject, reason)
            noted = replace(report, findings=[earlier], notes=())
            marks.append(Mark(file.name, "", noted, learner.label, is_earlier=True))
    prints = {judged[file].fingerprint for file in counting.values()} - {""}
    typed = next((mark.report.name for mark in marks if mark.report.name), "")
    return Grade(learner.label, typed or learner.name, learner.is_late, marks, frozenset(prints))


def _is_only_suspected(finding: Finding) -> bool:
    return bool(finding.reason) and not finding.cells and not finding.attempts


def _with_likenesses(grades: Sequence[Grade]) -> list[Grade]:
    owners = defaultdict(set)
    for grade in grades:
        for own in grade.fingerprints:
            owners[own].add(grade.learner)

    def noted(grade: Grade) -> Grade:
        others = {other for own in grade.fingerprints for other in owners[own]} - {grade.learner}
        return replace(grade, marks=[replace(mark, same_as=sorted(others)) for mark in grade.marks])

    return list(map(noted, grades))
