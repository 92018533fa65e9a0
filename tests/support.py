"""Helpers that tests of several packages share."""

import csv
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from xlbuild.engine.reading.model import read_model
from xlbuild.workbooks import WORKBOOKS

ROOT = Path(__file__).parent.parent
CASES, RELEASED = ROOT / "tests" / "cases", ROOT / "tests" / "released"
# Each workbook with its defaults, and with a fixed game number where it takes one.
COMMANDS = [name + " --game 42" * workbook.takes("--game") for name, workbook in WORKBOOKS.items()]
# Entries that take a workbook to the middle of a game. One that is not here is tried as it opens.
MID_GAME = {
    "mastermind": {"Coach": "Hint", "Guesses": [1, 1, 2, 2, 3, 4, 1, 5]},
    "mastermind-match": {"Entries": [1122, 3415, 0, 6543]},
    "mastermind-helper": {
        "Entries": [1122, 3415],
        "YourBlacks": [0, 1],
        "YourWhites": [1, 2],
        "Revealed": 5361,
    },
    "mastermind-classic": {"B4:E5": [1, 1, 2, 2, 3, 4, 1, 5]},
    "mastermind-scoring": {"Code": [1, 1, 2, 2], "Guess": [1, 2, 1, 1]},
    "mastermind-challenge": {"Secret": [3, 6, 3, 2], "MyFixed": [1154, 2236]},
    "mastermind-solver": {"Secret": [3, 6, 3, 2], "YourBlacks": [0, 1], "YourWhites": [2, 1]},
    "connect4": {"ShowHint": "On", "Moves": [4, 3, 5]},
    "connect4-replay": {"GameNumber": 3, "UpToMove": 6},
    "connect4-challenge": {"PracticeAnswers": ["Red", 7, 5, "D", "Y", 13], "MyResults": ["R", 8]},
}


def model_of(path):
    """A saved workbook, read once for all the tests that meet it. They must not change it."""
    return _model_of(path, path.read_bytes())


@lru_cache(maxsize=16)
def _model_of(path, _content):
    return read_model(path)


@lru_cache(maxsize=16)
def styled(path):
    """A built workbook as openpyxl has it, with its styles. Tests must not change it."""
    return openpyxl.load_workbook(path)


def shared_file(name):
    """A file from the optional folder of outside material beside the checkout."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"../shared/{name} is absent")
    return path


def shared_cases(name):
    return _rows_of(shared_file(f"cases/{name}"))


def own_cases(name):
    """Inputs with known answers, from tests/cases."""
    return _rows_of(CASES / name)


def _rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def in_programs(*names):
    """Run a test once in each program, which it takes as `program`."""
    return pytest.mark.parametrize("program", names, indirect=True)


def assert_right(finding, tried=None):
    assert finding.wrong == 0, finding.as_text()
    assert finding.tried == tried if tried else finding.tried > 0


def assert_refused(result, *words):
    """Exit status 2, and one line that holds the words."""
    status, out, err = result
    assert (status, out) == (2, "")
    assert err.startswith("xlbuild: ") and err.count("\n") == 1
    assert all(word in err for word in words), err


def with_parts_changed(source, target, change):
    """A copy in which each part of the file holds `change(name, data)`."""
    with ZipFile(source) as whole, ZipFile(target, "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, change(name, whole.read(name)))
    return target


def edited(source, target, edits):
    """A copy, saved by openpyxl. `edits` maps a `Cell` to a value, or to a function of its own."""
    book = openpyxl.load_workbook(source)
    for (sheet, row, column), edit in edits.items():
        cell = book[sheet].cell(row, column)
        new = edit(cell.value) if callable(edit) else edit
        assert new != cell.value
        cell.value = new
    book.save(target)
    return target
