"""With no flags, the sample entries get the verdicts in their truth.csv."""

from collections import defaultdict

import pytest

from tests.support import CASES, own_cases
from xlbuild import check_workbook, mark_folder
from xlbuild.engine.opening import open_workbook
from xlbuild.mastermind.entries.catalogue import find_attempts
from xlbuild.verdicts.attempts import Request
from xlbuild.verdicts.labels import Survey
from xlbuild.verdicts.report import Effort

ENTRIES = {entry["file"]: entry for entry in own_cases("entries/truth.csv")}
FLAGS = ("code", "guess", "blacks", "whites", "score", "secret", "guesses", "moves", "results")
pytestmark = pytest.mark.slow


def true_cells(entry):
    cells = {flag: entry[flag] for flag in FLAGS if entry[flag]}
    return {"fixed": cells["guesses"]} if entry["task"] == "fixed" else cells


def true_verdict(entry):
    return "right" if entry["right"] == "yes" else "wrong"


def is_a_slow_solver(entry, report):
    """One that searches all the codes for each guess takes minutes, which CI cannot spare."""
    return entry["task"] == "solver" and "not finished" in report.get("reason", "")


def marked(folder, tmp_path, seconds):
    """Each file's reports, by task."""
    reports = defaultdict(dict)
    for mark in mark_folder(CASES / folder, tmp_path / "marks.xlsx", time_limit=seconds):
        reports[mark.file][mark.task] = mark.as_json()
    return reports


def test_marking_finds_the_cells_and_gives_no_false_verdict(needs_office, tmp_path):
    reports = marked("entries", tmp_path, 90)
    for file, entry in ENTRIES.items():
        [report] = reports[file].values()
        if is_a_slow_solver(entry, report):
            survey, request = Survey(open_workbook(CASES / "entries" / file)), Request(Effort())
            assert true_cells(entry) in [found.cells for found in find_attempts(survey, request)]
            continue
        if report["verdict"] == "none":
            assert (entry["findable"], entry["right"]) == ("no", "no"), report
            assert "say where its cells are" in report["reason"]
            continue
        found = report["task"], report["verdict"], report["cells"]
        assert found == (entry["task"], true_verdict(entry), true_cells(entry)), file
        if "total" in report and report["ok"]:
            assert entry["detail"] == f"total {report['total']}, worst {report['worst']}"


@pytest.mark.parametrize("file", [f for f, entry in ENTRIES.items() if entry["findable"] == "no"])
def test_those_without_labels_are_judged_with_flags(briefly, file):
    path, entry = CASES / "entries" / file, ENTRIES[file]
    assert check_workbook(path, **true_cells(entry)).verdict == true_verdict(entry)


@pytest.mark.parametrize(("folder", "seconds"), [("class", 600), ("fresh", 90)])
def test_each_entry_gets_its_true_verdict_and_cause(needs_office, tmp_path, folder, seconds):
    reports = marked(folder, tmp_path, seconds)
    for entry in own_cases(f"{folder}/truth.csv"):
        if is_a_slow_solver(entry, reports[entry["file"]].get("", {})):
            continue
        for task in entry["task"].split() or [""]:
            report = reports[entry["file"]][task]
            assert report["verdict"] in entry["verdict"].split(" or "), report
            kinds = [cause["kind"] for cause in report.get("causes", [])]
            assert entry.get("cause", "") in ["", *kinds], report
            assert "Formulas sheet" not in str(report["warnings"])
