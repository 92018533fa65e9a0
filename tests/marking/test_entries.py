"""The sample entries get the verdicts in their truth.csv."""

import pytest

from tests.support import CASES, own_cases
from xlbuild import InputError, check_workbook, mark_folder

ENTRIES = {entry["file"]: entry for entry in own_cases("entries/truth.csv")}
FLAGS = ("code", "guess", "blacks", "whites", "score", "secret", "guesses", "moves", "results")
BEYOND_THE_ENGINES = "countif-offset.xlsx"
pytestmark = pytest.mark.slow


def true_cells(entry):
    cells = {flag: entry[flag] for flag in FLAGS if entry[flag]}
    return {"fixed": cells["guesses"]} if entry["task"] == "fixed" else cells


def true_verdict(entry):
    return "right" if entry["right"] == "yes" else "wrong"


def test_marking_finds_the_cells_and_gives_no_false_verdict(needs_office, tmp_path):
    marks = mark_folder(CASES / "entries", tmp_path / "marks.xlsx")
    assert [mark.file for mark in marks] == sorted(ENTRIES)
    for mark in marks:
        entry, report = ENTRIES[mark.file], mark.as_json()
        if mark.verdict == "none":
            assert entry["findable"] == "no" or mark.file == BEYOND_THE_ENGINES, report
            continue
        found = mark.task, mark.verdict, report["cells"]
        assert found == (entry["task"], true_verdict(entry), true_cells(entry)), mark.file
        if "total" in report and mark.verdict == "right":
            assert entry["detail"] == f"total {report['total']}, worst {report['worst']}"


@pytest.mark.parametrize("file", [f for f, entry in ENTRIES.items() if entry["findable"] == "no"])
def test_the_others_need_their_flags(file):
    path, entry = CASES / "entries" / file, ENTRIES[file]
    with pytest.raises(InputError, match="say where its cells are"):
        check_workbook(path)
    assert check_workbook(path, **true_cells(entry)).verdict == true_verdict(entry)
