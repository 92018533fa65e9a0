"""There is one way to a verdict, and its witness can disagree."""

import ast

import pytest

from tests.entries import RANGES, checked, scorer, write
from tests.support import ROOT
from xlbuild.engine.fast import engine as fast
from xlbuild.engine.reading import formulas

pytestmark = pytest.mark.usefixtures("briefly")


def test_only_one_function_makes_a_finding():
    makers = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "xlbuild").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Finding"
    }
    assert makers == {"xlbuild/verdicts/judging.py"}


def test_a_mistake_in_our_reading_is_not_confirmed(run, tmp_path, monkeypatch):
    """The witness opens the file itself, so it sees a cell that the tracing has missed."""
    path = write(tmp_path / "entry.xlsx", scorer(B4="=SUMPRODUCT((B1:E1=B2:E2)*H1)", H1=1))
    read = formulas.read_formula

    def blind(model, cell, text):
        reading = read(model, cell, text)
        return reading._replace(areas=[area for area in reading.areas if area.left != 8])

    monkeypatch.setattr(formulas, "read_formula", blind)
    report = checked(run, path, *RANGES)
    assert report["verdict"] == "none" and "one calculation gives" in report["reason"]


def test_a_fast_engine_that_errs_is_not_used(run, tmp_path, monkeypatch):
    path = write(tmp_path / "entry.xlsx", scorer())
    flags = *RANGES, "--colours", 4, "--exhaustive"
    assert checked(run, path, *flags)["findings"][0]["engine"] == "formulon, then the fast engine"
    monkeypatch.setitem(fast.PAIRWISE, "SUM", "MAX({0},{1})")
    [finding] = checked(run, path, *RANGES, "--colours", 2, "--exhaustive")["findings"]
    assert (finding["engine"], finding["verdict"]) == ("formulon", "right")
