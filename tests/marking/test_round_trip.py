"""A class's round trip: from a platform's zip to grades and feedback, with nothing lost."""

import csv
import io
import json
import subprocess
import zipfile

import openpyxl
import pytest

from tests.entries import RANGES, SIX_THAT_WORK, column, scorer, whites, write
from tests.support import assert_refused, edited
from xlbuild import InputError, mark_folder
from xlbuild.engine.office.program import find_office
from xlbuild.engine.reading.model import read_model
from xlbuild.marking import folder as marking
from xlbuild.marking import gathering, keeping

SIX = column("A1", ["Fixed guesses", *SIX_THAT_WORK])
HEAVIER = {("Grades", 2, 3): 10}  # the first weight
FIVE = column("A1", ["Fixed guesses", *SIX_THAT_WORK[:5]])


@pytest.fixture(autouse=True)
def in_this_process(request, monkeypatch, briefly):
    """Workers take a second to start. `test_folder.py` tries them."""
    monkeypatch.setattr(marking, "each_within", lambda _, work, jobs: ((j, work(j)) for j in jobs))


def workbook(cells, **options):
    return write(io.BytesIO(), cells, **options).getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for minute, (name, content) in enumerate(files.items()):
            archive.writestr(zipfile.ZipInfo(name, (2026, 9, 1, 9, minute, 0)), content)
    return data.getvalue()


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file_"


def graded(tmp_path, files, **options):
    (tmp_path / "7A.zip").write_bytes(zipped(files))
    mark_folder(tmp_path / "7A.zip", tmp_path / "7A.csv", **options)
    with (tmp_path / "7A.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def class_of(folder, **files):
    folder.mkdir()
    for name, cells in files.items():
        write(folder / f"{name}.xlsx", cells)
    return folder


def test_a_moodle_zip_becomes_a_gradebook_and_a_page_each(tmp_path):
    files = {
        f"{moodle('Łucja', 1)}/work.xlsx": workbook(scorer()),
        f"{moodle('Łucja', 1)}/part 3.xlsx": workbook(SIX),
        f"{moodle('Bo', 2)}/all.zip": zipped({"a/mine.xlsx": workbook(scorer(B5="=0*B1*B2"))}),
        f"{moodle('Cy', 3)}/photo.pdf": b"%PDF-1.4",
        f"{moodle('Di', 4)}/": b"",
        f"{moodle('Ed', 5)}/no extension": workbook(SIX | {"H1": "mine"}),
        "__MACOSX/._work.xlsx": b"",
        f"{moodle('Ed', 5)}/.DS_Store": b"",
    }
    rows = graded(tmp_path, files, feedback=tmp_path / "pages")
    assert [(r["name"], r["scorer"], r["fixed"], r["credit"]) for r in rows] == [
        ("Bo", "wrong", "", "0.5"),
        ("Cy", "", "", ""),
        ("Di", "", "", ""),
        ("Ed", "", "right", "1"),
        ("Łucja", "right", "right", "2"),
    ]
    assert "photo.pdf" in rows[1]["notes"]
    assert "empty folder" in rows[2]["notes"]
    pages = [path.read_text(encoding="utf-8") for path in sorted((tmp_path / "pages").iterdir())]
    for page, row in zip(pages, rows, strict=True):
        assert [other["name"] for other in rows if f"{other['name']}\n" in page] == [row["name"]]
        assert not any(engine in page for engine in ("formulon", "fast engine", "LibreOffice"))
    assert "=0*B1*B2" in pages[0]


def test_canvas_names_give_the_learner_and_the_latest_counts(tmp_path):
    files = {
        "ann_1815_920500_work-1.xlsx": workbook(SIX),
        "ann_1815_920411_work.xlsx": workbook(FIVE),
        "bo_LATE_1816_920412_work.xlsx": workbook(FIVE),
    }
    ann, bo = graded(tmp_path, files)
    assert (ann["name"], ann["fixed"], bo["name"], bo["fixed"]) == ("ann", "right", "bo", "wrong")
    assert "earlier submission" in ann["notes"]
    assert bo["notes"].startswith("Late")


def test_a_subfolder_beside_files_gets_a_row_until_it_is_asked_for(tmp_path):
    folder = class_of(tmp_path / "class", ann=SIX)
    class_of(folder / "bo", work=SIX)
    assert "--subfolders" in mark_folder(folder, tmp_path / "a.csv")[1].summary
    assert mark_folder(folder, tmp_path / "b.csv", subfolders=True)[1].verdict == "right"


def test_a_link_that_loops_or_leads_outside_gets_a_row(tmp_path):
    folder, private = class_of(tmp_path / "class", ann=SIX), class_of(tmp_path / "own", key=SIX)
    try:
        (folder / "key.xlsx").symlink_to(private / "key.xlsx")
        (folder / "loop.xlsx").symlink_to("loop.xlsx")
        (folder / "up").symlink_to(folder)
    except OSError:
        pytest.skip("links need a privilege here")
    marks = mark_folder(folder, tmp_path / "marks.csv", subfolders=True)
    assert [mark.verdict for mark in marks] == ["right", "none", "none", "none"]
    assert "leads out of the folder" in marks[1].summary


def test_a_zip_writes_nothing_outside_its_own_folder(tmp_path):
    rows = graded(tmp_path, {"../../up.xlsx": workbook(SIX), f"{tmp_path}/b.xlsx": workbook(FIVE)})
    assert sorted(row["fixed"] for row in rows) == ["right", "wrong"]
    assert {path.name for path in tmp_path.iterdir()} == {"7A.zip", "7A.csv", ".7A.csv.xlbuild"}


def test_a_zip_past_the_limits_is_refused(tmp_path, monkeypatch):
    deep = zipped({"b.zip": zipped({"c.xlsx": workbook(SIX)})})
    assert "unpack it first" in graded(tmp_path, {"a.zip": deep, "d.txt": ""})[0]["notes"]
    monkeypatch.setattr(gathering, "MAX_TOTAL_MB", 1)
    with pytest.raises(InputError, match="mark it in parts"):
        graded(tmp_path, {"large.xlsx": bytes(2_000_000)})


def test_copies_are_noted_but_not_a_short_obvious_formula(tmp_path):
    blacks_only = scorer(A5=None, B5=None)
    own = {name: scorer(H1=name) for name in ("ann", "bo")}
    files = {f"{n}.xlsx": workbook(c, names={"YourName": "Sheet!$H$1"}) for n, c in own.items()}
    files |= {"cy.xlsx": workbook(blacks_only), "di.xlsx": workbook(blacks_only)}
    files["ed.xlsx"] = workbook(scorer(B5=whites(range(6, 0, -1))))
    assert [row["same_as"] for row in graded(tmp_path, files)] == ["bo.xlsx", "ann.xlsx", *[""] * 3]


@pytest.mark.parametrize("command", ["mastermind-scoring", "connect4-replay", "mastermind"])
def test_our_own_workbooks_are_no_answer(built, tmp_path, command):
    [row] = graded(tmp_path, {"ann.xlsx": built(command).read_bytes()})
    assert (row["credit"], row["scorer"], row["connect4"]) == ("", "", "")
    assert "no one's answer" in row["notes"]


def test_the_total_follows_the_weights_and_leaves_no_verdict_blank(tmp_path, office):
    both = scorer(B5="=0*B1*B2") | column("H1", ["Part 3", *SIX_THAT_WORK])
    folder = class_of(tmp_path / "class", ann=both, bo=SIX)
    (folder / "cy.pdf").write_bytes(b"%PDF")
    mark_folder(folder, tmp_path / "marks.xlsx")
    assert openpyxl.load_workbook(tmp_path / "marks.xlsx").active.auto_filter.ref == "A3:H6"
    path = edited(tmp_path / "marks.xlsx", tmp_path / "weighed.xlsx", HEAVIER)
    office.open(path)
    assert office.calculate([], [read_model(path).named("Totals")], [[]]) == [[[6, 1, ""]]]


@pytest.mark.parametrize("name", ["marks.xlsx", "marks.csv"])
def test_only_the_same_classes_unchanged_marks_are_replaced(run, tmp_path, name):
    one, other = class_of(tmp_path / "7A", ann=SIX), class_of(tmp_path / "7B", bo=SIX)
    output = tmp_path / name
    assert [run("mark", one, "-o", output)[0] for _ in range(2)] == [0, 0]
    before = output.read_bytes()
    assert_refused(run("mark", other, "-o", output), "holds other marks", "--force")
    assert output.read_bytes() == before
    if name.endswith(".csv"):
        output.write_bytes(before.replace(b",1,", b",2,"))
    else:
        edited(output, output, HEAVIER)
    assert_refused(run("mark", one, "-o", output), "has been changed")
    assert run("mark", other, "-o", output, "--force")[0] == 0


def test_a_place_that_cannot_be_saved_to_is_refused_before_marking(run, tmp_path, monkeypatch):
    folder = class_of(tmp_path / "7A", ann=SIX)
    monkeypatch.setattr(marking, "_judge", lambda job: pytest.fail("marked"))
    assert_refused(run("mark", folder, "-o", folder / "ann.xlsx" / "marks.xlsx"), "marks.xlsx")


def test_marks_that_cannot_be_saved_after_all_are_kept(run, tmp_path, monkeypatch):
    folder, output, save = (
        class_of(tmp_path / "7A", ann=SIX),
        tmp_path / "m.xlsx",
        keeping.replace_file,
    )

    def locked(data, path):
        if path == output:
            raise InputError(f"{path} is open in another program")
        save(data, path)

    monkeypatch.setattr(keeping, "replace_file", locked)
    assert_refused(run("mark", folder, "-o", output), "kept in", "m (2).xlsx")
    assert openpyxl.load_workbook(tmp_path / "m (2).xlsx").active["A4"].value == "ann.xlsx"


def test_names_stay_text(run, tmp_path):
    names = ["=1+1.xlsx", "\x1b[2Jred.xlsx", "CON.xlsx", "con.xlsx", 'a<b>:".xlsx']
    rows = graded(tmp_path, dict.fromkeys(names, workbook(SIX)), feedback=tmp_path / "pages")
    assert not any(field.startswith("=") for row in rows for field in row.values())
    pages = list((tmp_path / "pages").iterdir())
    assert len({page.name.casefold() for page in pages}) == len(names)
    _, out, _ = run("mark", tmp_path / "7A.zip", "-o", tmp_path / "7A.csv")
    texts = [out, *(page.name + page.read_text(encoding="utf-8") for page in pages)]
    assert not any("\x1b" in text for text in texts)


@pytest.mark.parametrize(
    "table",
    [
        "file,flags\nbare.xlsx,{}\n",
        "\ufeffClass 7A\r\n\r\nFlags;File\r\n{};BARE.xlsx\r\n;\r\n",
        'File\tFlags\n./bare.xlsx\t"{}"',
    ],
)
def test_single_files_can_have_their_own_flags(run, tmp_path, table):
    folder = class_of(tmp_path / "7A", bare=scorer(A1=None, A2=None, A4=None, A5=None, B5="=0*B1"))
    (tmp_path / "cells.csv").write_text(table.format(" ".join(RANGES)), encoding="utf-8")
    arguments = "mark", folder, "-o", tmp_path / "m.csv", "--cells", tmp_path / "cells.csv"
    assert json.loads(run(*arguments, "--json")[1])[0]["verdict"] == "wrong"
    (tmp_path / "cells.csv").write_text("file,flags\nbear.xlsx,--fixed A1:A6")
    assert_refused(run(*arguments), "bear.xlsx")


@pytest.mark.slow
def test_an_xls_file_is_marked(tmp_path, needs_office):
    folder = class_of(tmp_path / "7A", ann=scorer(B5=whites(range(1, 6))))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [find_office()[0], profile, "--convert-to", "xls", "ann.xlsx"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    (folder / "ann.xlsx").unlink()
    [mark] = mark_folder(folder, tmp_path / "marks.csv")
    assert (mark.file, mark.verdict) == ("ann.xls", "wrong")


@pytest.mark.parametrize(
    "names",
    [
        ["Mastermind_20261201_ann", "Mastermind_20261201_bo", "Mastermind_20261202_cy"],
        ["homework_4711_ann", "homework_4711_bo", "hw_4711_cy"],
        ["hw_2026_12_ann", "hw_2026_12_bo", "task_2027_01_cy"],
    ],
)
def test_a_date_or_a_course_is_no_learners_id(tmp_path, names):
    rows = graded(tmp_path, {f"{name}.xlsx": workbook(SIX) for name in names})
    assert [row["fixed"] for row in rows] == ["right"] * 3


def test_a_platforms_index_does_not_make_the_class_one_learner(tmp_path):
    files = {f"7A/{name}.xlsx": workbook(SIX) for name in ("ann", "bo", "cy")} | {"index.html": ""}
    learners = [row["learner"] for row in graded(tmp_path, files)]
    assert learners == ["ann.xlsx", "bo.xlsx", "cy.xlsx", "index.html"]


def test_a_later_scratch_file_does_not_displace_an_answer(tmp_path):
    scratch = workbook({"A1": [1, 2, 2, 1], "A2": [2, 3, 5, 4], "A3": [3, 3, 1, 1]})
    files = {"ann/answer.xlsx": workbook(SIX), "ann/scratch.xlsx": scratch, "bo/a.pdf": ""}
    ann, _ = graded(tmp_path, files)
    assert ann["fixed"] == "right" and "scratch.xlsx" in ann["notes"]


def test_flags_for_one_task_leave_the_others_to_be_found(tmp_path):
    bare = scorer(A1=None, A2=None, A4=None, A5=None, B5="=0*B1")
    files = {"ann.xlsx": workbook(bare | column("H1", ["Part 3", *SIX_THAT_WORK]))}
    (tmp_path / "cells.csv").write_text(f"file,flags\nann.xlsx,{' '.join(RANGES)}")
    [row] = graded(tmp_path, files, cells=tmp_path / "cells.csv")
    assert (row["scorer"], row["fixed"]) == ("wrong", "right")


def test_a_damaged_member_costs_only_its_own_row(tmp_path):
    with zipfile.ZipFile(tmp_path / "7A.zip", "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("a.xlsx", workbook(SIX))
        archive.writestr("b.xlsx", workbook(SIX))
    data = (tmp_path / "7A.zip").read_bytes()
    (tmp_path / "7A.zip").write_bytes(data[:50] + b"\xff" * 20 + data[70:])
    marks = mark_folder(tmp_path / "7A.zip", tmp_path / "7A.csv")
    assert [mark.verdict for mark in marks] == ["none", "right"]
