"""`mark`: a folder in, a mark sheet out."""

import json
import shutil

import openpyxl
import pytest

from tests.entries import RANGES, SIX_THAT_WORK, column, scorer, whites, write
from tests.support import CASES, assert_refused
from xlbuild import mark_folder

UNLABELLED = dict.fromkeys(["A1", "A2", "A4", "A5"])
LOOP = "=_xlfn.REDUCE(0,_xlfn.SEQUENCE(9999),_xlfn.LAMBDA(_xlpm.a,_xlpm.b,{}))"


def fixed_set(*more):
    return column("A1", ["Fixed guesses", *SIX_THAT_WORK, *more])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Class 9")
    write(folder / "=1+1.xlsx", scorer(H1="=Kim"), names={"YourName": "Sheet!$H$2"})
    write(folder / "Ann.XLSX", scorer(B5=whites(range(1, 6))))
    write(folder / "bare.xlsx", scorer(**UNLABELLED, B5=whites(range(1, 6))))
    write(folder / "seven.xlsx", fixed_set("1111"))
    write(folder / "six.xlsx", fixed_set() | {"H1": "@Lee"}, names={"YourName": "Sheet!$H$1"})
    write(folder / "two parts.xlsx", scorer() | column("H1", ["Part 3", *SIX_THAT_WORK]))
    for name in ("broken.xlsx", "old.xls", "~$six.xlsx", ".~lock.six.xlsx#", "notes.txt"):
        (folder / name).write_text("no workbook")
    return folder


@pytest.fixture(scope="module")
def marked(folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("marks") / "marks.xlsx"
    return mark_folder(folder, path), openpyxl.load_workbook(path)


def rows(sheet):
    return list(sheet.iter_rows(min_row=3, values_only=True))


@pytest.mark.slow
def test_each_task_in_each_file_gets_a_row(marked):
    marks, book = marked
    expected = [
        ("=1+1.xlsx", "scorer", "Right"),
        ("Ann.XLSX", "scorer", "Wrong"),
        ("bare.xlsx", "scorer", "No verdict"),
        ("broken.xlsx", None, "No verdict"),
        ("notes.txt", None, "No verdict"),
        ("old.xls", None, "No verdict"),
        ("seven.xlsx", "fixed", "Right"),
        ("six.xlsx", "fixed", "Right"),
        ("two parts.xlsx", "scorer", "Right"),
        ("two parts.xlsx", "fixed", "Right"),
    ]
    assert [(row[0], row[2] or None, row[3]) for row in rows(book["Marks"])[1:]] == expected
    assert [mark.file for mark in marks] == [row[0] for row in expected]


@pytest.mark.slow
def test_a_row_has_the_evidence_and_the_cells(marked, folder):
    _, right, wrong, doubtful, *_ = rows(marked[1]["Marks"])
    assert "no helper cells" in right[4]
    assert "colour 6" in wrong[4]
    assert "\nCode: " in wrong[4]
    assert wrong[5].split() == RANGES
    assert doubtful[4].endswith(" ".join(RANGES))
    assert folder.name not in doubtful[4]


@pytest.mark.slow
def test_fixed_sets_are_ranked_by_size_with_their_authors(marked):
    assert [row[:4] for row in rows(marked[1]["Fixed sets"])] == [
        ("Place", "File", "Name", "Guesses"),
        (1, "six.xlsx", "@Lee", 6),
        (1, "two parts.xlsx", None, 6),
        (3, "seven.xlsx", None, 7),
    ]


@pytest.mark.slow
def test_file_names_stay_text(marked):
    book = marked[1]
    cells = [cell for name in ("Marks", "Fixed sets") for row in book[name] for cell in row]
    cells += [cell for row in book["Grades"]["A:B"] for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}


@pytest.mark.slow
def test_flags_serve_only_the_files_that_need_them(run, tmp_path):
    write(tmp_path / "bare.xlsx", scorer(**UNLABELLED, B5="=0*B1"))
    write(tmp_path / "labelled.xlsx", fixed_set())
    for _ in range(2):  # The mark sheet is no entry.
        status, out, _ = run("mark", tmp_path, "-o", tmp_path / "marks.xlsx", "--json", *RANGES)
        assert status == 0
        assert [(row["file"], row["task"], row["verdict"]) for row in json.loads(out)] == [
            ("bare.xlsx", "scorer", "wrong"),
            ("labelled.xlsx", "fixed", "right"),
        ]


@pytest.mark.slow
def test_a_slow_or_huge_file_costs_only_its_own_row(tmp_path):
    nested = LOOP.format(LOOP[1:].format("SUM(_xlfn.SEQUENCE(9999)*B1*B2)"))
    write(tmp_path / "huge.xlsx", scorer(B5=nested))
    write(tmp_path / "six.xlsx", fixed_set())
    shutil.copy(CASES / "entries" / "solver-first-consistent.xlsx", tmp_path)
    huge, six, slow = mark_folder(tmp_path, tmp_path / "marks.xlsx", time_limit=10)
    assert (huge.verdict, six.verdict, slow.verdict) == ("none", "right", "none")
    assert "not finished after 10 s" in slow.summary


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "cannot be read"),
        (["six.xlsx"], "use xlbuild check"),
        (["empty"], "has no files"),
        ([".", "--code", "A1:D1"], "for a scorer"),
        ([".", "--time-limit", "0"], "time limit"),
        ([".", "-o", "six.xlsx"], "--force"),
    ],
)
def test_refusals(run, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    write(tmp_path / "six.xlsx", fixed_set())
    assert_refused(run("mark", *arguments), words)
