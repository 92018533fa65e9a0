"""The rankings of a mark sheet."""

import openpyxl

from xlbuild.files.saving import save
from xlbuild.marking.mark_sheet import declare
from xlbuild.marking.marks import Grade, Mark
from xlbuild.sheet.render import render
from xlbuild.verdicts.findings import Finding
from xlbuild.verdicts.report import Report


def solver(file, total, codes=1296, wrong=0):
    figures = {"total": total, "average": round(total / codes, 3), "worst": 6, "optimum": 5625}
    found = Finding(engine="any", unit="codes", tried=codes, wrong=wrong, figures=figures)
    return Mark(file, "solver", Report([found]))


def test_solvers_are_ranked_by_average_and_smaller_boards_apart(tmp_path):
    marks = [solver("slow", 6508), solver("small", 8, codes=4), solver("peeks", 1296, wrong=9)]
    marks += [solver("knuth\x07", 5801), solver("best", 5625)]
    grades = [Grade(mark.file, "", False, [mark]) for mark in marks]
    save(render(declare("Class", grades)), tmp_path / "marks.xlsx", force=False)
    sheet = openpyxl.load_workbook(tmp_path / "marks.xlsx")["Solvers"]
    rows = list(sheet.iter_rows(min_row=4, max_col=4, values_only=True))
    assert rows[:3] == [
        (1, "best", 4.34, 4.34),
        (2, "knuth ", 4.476, 4.34),
        (3, "slow", 5.022, 4.34),
    ]
    assert [row[:2] for row in rows[3:]] == [(1, "small")]
