"""Marking: the sample entries beside the last release, a class's zip, and unused clutter"""

import json
import zipfile
from collections import Counter
from itertools import cycle
from pathlib import Path

import openpyxl
from openpyxl.workbook.defined_name import DefinedName

from benchmarks.checking import ENTRIES, LAST_RELEASE, ROOT, unpack_last_release
from benchmarks.measure import XLBUILD, Figures, cost, scratch
from tests.entries import scorer, write

CLASS = ROOT / "tests" / "cases" / "class"
LEARNERS = 30


def figures() -> Figures:
    with scratch() as folder:
        for name, path in cluttered(folder):
            yield f"check {name}", str(cost(*XLBUILD, "check", path))
        pages = ["-o", folder / "7A.csv", "--feedback", folder / "pages"]
        yield f"a zip of {LEARNERS}", str(cost(*XLBUILD, "mark", class_zip(folder), *pages))
        yield "the sample entries", marking(ROOT, folder / "now")
        yield f"the same, {LAST_RELEASE}", marking(unpack_last_release(folder), folder / "then")


def marking(package: Path, output: Path) -> str:
    """The memory is that of the largest process."""
    command = [*XLBUILD, "mark", ENTRIES, "-o", output.with_suffix(".xlsx"), "--json"]
    with output.open("w+", encoding="utf-8") as printed:
        taken = cost(*command, folder=package, output=printed)
        printed.seek(0)
        verdicts = Counter(m["verdict"] for m in json.load(printed) if m["file"] != "truth.csv")
    return f"{taken}; " + ", ".join(f"{count} {name}" for name, count in verdicts.most_common())


def class_zip(folder: Path) -> Path:
    """As Moodle makes it. A third are hand-outs with 300 rows, and the rest other entries."""
    hand_outs = cycle(sorted(CLASS.glob("hand-out-*")))
    others = (path for path in sorted(CLASS.glob("*.xlsx")) if "hand-out" not in path.name)
    with zipfile.ZipFile(folder / "7A.zip", "w") as archive:
        for number in range(1, LEARNERS + 1):
            path = next(others if number % 3 else hand_outs)
            archive.write(path, f"Learner {number}_{number}_assignsubmission_file_/{path.name}")
    return folder / "7A.zip"


def cluttered(folder: Path) -> list[tuple[str, Path]]:
    plain = write(folder / "plain.xlsx", scorer())
    book = openpyxl.load_workbook(plain)
    for number in range(5000):
        book.defined_names[f"Spare_{number}"] = DefinedName(
            f"Spare_{number}", attr_text=f"Sheet!$Z${number + 1}"
        )
    book.save(folder / "names.xlsx")
    book = openpyxl.load_workbook(plain)
    sheet = book.create_sheet("Data")
    for row in range(20_000):
        sheet.append(list(range(row, row + 20)))
    book.save(folder / "cells.xlsx")
    return [
        ("a scorer", plain),
        ("it with 5,000 unused names", folder / "names.xlsx"),
        ("it with 400,000 unused cells", folder / "cells.xlsx"),
    ]
