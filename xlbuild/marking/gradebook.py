"""The gradebook: a CSV with a row for each learner."""

import csv
import io
from collections.abc import Sequence

from xlbuild.files.showing import as_csv_text
from xlbuild.marking.marks import Grade
from xlbuild.marking.tasks import TASKS

ENCODING = "utf-8-sig"  # Without its mark at the start, Excel misreads a name such as Łukasz.


def gradebook(grades: Sequence[Grade]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["learner", "name", *TASKS, "credit", "same_as", "notes"])
    for grade in grades:
        marks = grade.by_task
        credits = [
            mark.finding.credit for mark in marks.values() if mark.finding.credit is not None
        ]
        verdicts = [marks[task].verdict if task in marks else "" for task in TASKS]
        credit = f"{sum(credits):g}" if credits else ""  # No verdict is not a 0.
        words = "; ".join(grade.same_as), " | ".join(grade.notes)
        fields = grade.learner, grade.name, *verdicts, credit, *words
        writer.writerow(map(as_csv_text, fields))
    return text.getvalue().encode(ENCODING)
