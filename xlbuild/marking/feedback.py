"""A page for each learner, which names no one else."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from xlbuild.files.showing import as_file_name, in_lines
from xlbuild.marking.gathering import SPREADSHEETS
from xlbuild.marking.marks import Grade


def page_names(learners: Sequence[str]) -> dict[str, str]:
    """A file name for each learner. No two differ only in their letter case."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for learner in learners:
        is_file = learner.lower().endswith((*SPREADSHEETS, ".zip", ".pdf"))
        stem = as_file_name(PurePosixPath(learner).stem if is_file else learner)
        options = (stem, *(f"{stem} ({number})" for number in range(2, len(taken) + 2)))
        name = next(option for option in options if option.casefold() not in taken)
        taken.add(name.casefold())
        names[learner] = f"{name}.txt"
    return names


def page(grade: Grade) -> str:
    """What `check` prints for each of the learner's files."""
    lines = [f"Feedback for {grade.name or grade.learner}"]
    for file in dict.fromkeys(mark.file for mark in grade.marks):
        marks = [mark for mark in grade.marks if mark.file == file]
        lines += "", f"File: {file.rpartition('/')[2]}"
        for mark in marks:
            lines += "", *(finding.as_text() for finding in mark.report.findings)
            lines += (
                [] if mark.finding.credit is None else [f"  Credit: {mark.finding.credit:g} of 1"]
            )
        warnings = dict.fromkeys(text for mark in marks for text in mark.report.warnings)
        lines += (f"\nNote: {warning}" for warning in warnings)
    return in_lines("\n".join(lines)) + "\n"
