"""Neighbouring columns that a hard recalculation in LibreOffice works on at once."""

import os

import pytest

from tests.hand_outs import stale_after_recalculating
from xlbuild.sheet.functions import position
from xlbuild.sheet.layout import Axis, Book
from xlbuild.sheet.tables import Steps, Table, workings_sheet
from xlbuild.sheet.threads import thread_faults
from xlbuild.sheet.xlsx import write_xlsx


def neighbours(rows=200, gap=0, by_way_of_a_cell=True):
    book = Book("Neighbours")
    sheet = workings_sheet(book, "Sums", "Two columns.", hidden=False)
    step = Steps(sheet, "Before").add("Step", name="Step").input(values=[[1]])
    table = Table(sheet, "Columns", Axis.counting("Row", rows))
    first = table.calc("First", table.down * step, "Why.")
    found = Steps(sheet, "Between").calc("Found", position(12, first), "Why.", name="Found")
    table.next_column += gap
    table.calc("Second", table.down + (found if by_way_of_a_cell else first), "Why.")
    return book


def test_a_column_may_not_read_its_neighbour_by_way_of_another_cell():
    [fault] = thread_faults(neighbours())
    assert fault.startswith("Second at Sums!$C$9:$C$208 depends on its neighbour First")


@pytest.mark.parametrize("change", [{"gap": 1}, {"rows": 99}, {"by_way_of_a_cell": False}])
def test_a_gap_a_short_column_and_a_direct_reference_are_allowed(change):
    assert list(thread_faults(neighbours(**change))) == []


@pytest.mark.slow
@pytest.mark.skipif(os.cpu_count() < 2, reason="LibreOffice needs two cores to use threads")
@pytest.mark.parametrize(
    "change", [{}, {"gap": 1}, {"rows": 99}, {"by_way_of_a_cell": False}], ids=str
)
def test_libreoffice_goes_wrong_on_just_what_is_refused(office, tmp_path, change):
    book, path = neighbours(**change), tmp_path / "neighbours.xlsx"
    path.write_bytes(write_xlsx(book))
    _, stale = stale_after_recalculating(path, {"Step": 3}, office)
    assert bool(stale) == bool(list(thread_faults(book)))
