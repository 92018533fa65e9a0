"""One edit is offered where it makes the whole check pass."""

import pytest

from tests.entries import BLACKS, checked, write
from tests.scorers import METHODS
from xlbuild.verdicts import repairs


@pytest.fixture(autouse=True)
def with_time_to_search(briefly, monkeypatch):
    monkeypatch.setattr(repairs, "SECONDS", 600)  # A busy machine must not change the result.


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "changes", "cells", "formula"),
    [
        ("helpers", {"B5": "=SUM(B10:F10)-B4"}, "B5", "=SUM(B10:G10)-B4"),
        ("helpers", {"B5": "=SUM(B10:G10)+B4"}, "B5", "=SUM(B10:G10)-B4"),
        ("helpers", {"D10": 0}, "D10", "=MIN(D8,D9)"),
        ("helpers", {"G9": None}, "G9", "=COUNTIF($B$2:$E$2,G7)"),
        ("helpers", {f"{c}10": f"=MAX({c}8,{c}9)" for c in "BCDEFG"}, "B10:G10", "=MIN(B8,B9)"),
        ("one formula", {"B4": BLACKS.replace("*1", "*2")}, "B4", BLACKS),
        (
            "helpers",
            {f"{c}8": f"=COUNTIF({c}1:{d}1,{c}7)" for c, d in zip("BCDEFG", "EFGHIJ", strict=True)},
            "B8:G8",
            "=COUNTIF($B$1:$E$1,B7)",
        ),
    ],
    ids=["range", "operator", "typed", "not filled", "function", "constant", "$"],
)
def test_a_single_slip(run, tmp_path, method, changes, cells, formula):
    report = checked(run, write(tmp_path / "entry.xlsx", METHODS[method] | changes))
    assert report["repair"] == {"cells": f"Sheet!{cells}", "formula": formula}


def test_the_repair_is_printed(run, tmp_path):
    path = write(tmp_path / "entry.xlsx", METHODS["helpers"] | {"D10": 0})
    assert "Put this in Sheet!D10:\n    =MIN(D8,D9)" in run("check", path)[1]


def test_two_slips_get_no_repair(run, tmp_path):
    cells = METHODS["running counts"] | {"B5": "=SUM(B7:D7)+B4"}
    report = checked(run, write(tmp_path / "entry.xlsx", cells))
    assert report["verdict"] == "wrong" and "repair" not in report
