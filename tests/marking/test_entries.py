"""With no flags, the sample entries get the verdicts in their truth.csv."""

import pytest

from tests.support import CASES, own_cases
from xlbuild import check_workbook
from xlbuild.engine.opening import open_workbook
from xlbuild.errors import InputError
from xlbuild.marking.workbook import report_for_a_class
from xlbuild.verdicts import repairs
from xlbuild.verdicts.attempts import Request
from xlbuild.verdicts.findings import Effort
from xlbuild.verdicts.report import Report

ENTRIES = {entry["file"]: entry for entry in own_cases("entries/truth.csv")}
FLAGS = ("code", "guess", "blacks", "whites", "score", "secret", "guesses", "moves", "results")
pytestmark = pytest.mark.slow


def true_cells(entry):
    cells = {flag: entry[flag] for flag in FLAGS if entry[flag]}
    return {"fixed": cells["guesses"]} if entry["task"] == "fixed" else cells


def true_verdict(entry):
    return "right" if entry["right"] == "yes" else "wrong"


@pytest.fixture
def marked(needs_office, monkeypatch):
    """A file's reports by task, as `mark` makes them. A repair would change no verdict."""
    monkeypatch.setattr(repairs, "SECONDS", -1)

    def mark(path):
        try:
            request = Request(Effort(), is_for_a_class=True)
            report = report_for_a_class(open_workbook(path), request, {}, {})
        except InputError as error:
            report = Report.undecided(str(error))
        return {task: own.as_json() for task, own in report.by_task().items()}

    return mark


@pytest.mark.parametrize("file", ENTRIES)
def test_marking_finds_the_cells_and_gives_no_false_verdict(marked, file):
    entry, [(task, report)] = ENTRIES[file], marked(CASES / "entries" / file).items()
    if report["verdict"] == "none":
        assert (entry["findable"], entry["right"]) == ("no", "no"), report
        assert "say where its cells are" in report["reason"]
        return
    found = task, report["verdict"], report["cells"]
    assert found == (entry["task"], true_verdict(entry), true_cells(entry))
    if "total" in report and report["ok"]:
        assert entry["detail"] == f"total {report['total']}, worst {report['worst']}"


@pytest.mark.parametrize("file", [f for f, entry in ENTRIES.items() if entry["findable"] == "no"])
def test_those_without_labels_are_judged_with_flags(briefly, file):
    path, entry = CASES / "entries" / file, ENTRIES[file]
    assert check_workbook(path, **true_cells(entry)).verdict == true_verdict(entry)


@pytest.mark.parametrize(
    ("folder", "entry"),
    [
        pytest.param(folder, entry, id=f"{folder}/{entry['file']}")
        for folder in ("class", "fresh")
        for entry in own_cases(f"{folder}/truth.csv")
    ],
)
def test_each_entry_gets_its_true_verdict_and_cause(marked, folder, entry):
    reports = marked(CASES / folder / entry["file"])
    for task in entry["task"].split() or [""]:
        report = reports[task]
        assert report["verdict"] in entry["verdict"].split(" or "), report
        kinds = [cause["kind"] for cause in report.get("causes", [])]
        assert entry.get("cause", "") in ["", *kinds], report
        assert "Formulas sheet" not in str(report["warnings"])
