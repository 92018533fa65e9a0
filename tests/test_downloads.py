"""The ready-built workbooks are what the code builds today."""

import pytest

from scripts import downloads
from tests.support import ROOT, edited
from xlbuild.engine.reading.model import read_model
from xlbuild.workbooks import WORKBOOKS

FILES = [f"{command}.xlsx" for command in WORKBOOKS]


def contents(path):
    model = read_model(path)
    return model.sheets, model.names, model.formulas, model.constants, model.stored


@pytest.mark.slow
def test_the_downloads_are_up_to_date(tmp_path):
    downloads.build(tmp_path)
    assert sorted(path.name for path in downloads.DOWNLOADS.glob("*.xlsx")) == sorted(FILES)
    stale = [f for f in FILES if contents(downloads.DOWNLOADS / f) != contents(tmp_path / f)]
    assert stale == [], "run python scripts/downloads.py"


@pytest.mark.parametrize(
    "edits",
    [{}, {("Mastermind", 4, 11): "=1"}, {("Mastermind", 1, 2): "Old title"}],
    ids=["stored values", "a formula", "a text"],
)
def test_a_change_to_one_would_show(tmp_path, edits):
    path = downloads.DOWNLOADS / "mastermind-classic.xlsx"
    assert contents(edited(path, tmp_path / path.name, edits)) != contents(path)


def test_the_readme_links_them_all_before_any_command():
    first_screen, _, _ = (ROOT / "README.md").read_text(encoding="utf-8").partition("```")
    assert [name for name in FILES if f"(downloads/{name}" not in first_screen] == []
