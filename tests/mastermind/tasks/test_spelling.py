"""The ways in which people write a code."""

import pytest

from xlbuild.mastermind.tasks.spelling import Spelling

ONE_CELL, MERGED = (True,), (True, False) * 3


@pytest.mark.parametrize(
    ("spelling", "written"),
    [
        (Spelling.plain(3, 3), (1, 3, 2)),
        (Spelling((1, 2, 3), 3, ONE_CELL), (132,)),
        (Spelling(("1", "2", "3"), 3, ONE_CELL), ("132",)),
        (Spelling((0, 1, 2), 3, ONE_CELL), ("021",)),
        (Spelling((1, 2, 3), 3, MERGED), (1, "", 3, "", 2, "")),
        (Spelling(("Red", "Green", "Blue"), 3, ONE_CELL, ", "), ("Red, Blue, Green",)),
        (Spelling(("🔴", "❤\ufe0f", "🔵"), 3, ONE_CELL), ("🔴🔵❤\ufe0f",)),
    ],
)
def test_a_code_is_written_and_read_back(spelling, written):
    assert spelling.write((1, 3, 2)) == written
    assert spelling.read(written) == (1, 3, 2)


def test_case_and_cell_types_do_not_matter_to_a_reader():
    assert Spelling(("R", "G", 3), 3, (True,) * 3).read(["r", " G", "3"]) == (1, 2, 3)


@pytest.mark.parametrize("value", [142, 13, 1321, "Solved", "", 13.2, -132])
def test_what_is_no_code(value):
    spelling = Spelling((1, 2, 3), 3, ONE_CELL)
    assert not spelling.is_code(spelling.read([value]))
