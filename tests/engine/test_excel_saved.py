"""Workbooks that Excel saved: each formula gives Excel's value, or is refused."""

from contextlib import suppress

import pytest

from tests.support import shared_file
from xlbuild.engine import comparing
from xlbuild.engine.choice import choose_runner
from xlbuild.engine.formulon.engine import FormulonEngine
from xlbuild.engine.reading import refusals
from xlbuild.engine.reading.circuit import Circuit, calculate_once
from xlbuild.engine.reading.model import read_model
from xlbuild.errors import InputError


def compare_with_excel(path):
    """How many formulas a file has, how many may be judged, and those that differ from Excel."""
    model = read_model(path)
    model.saved_by_excel = False  # `check` would otherwise refuse whatever differs, and hide it.
    firsts = [cell for cell in model.formulas if model.array_cells.get(cell, cell) == cell]
    allowed = []
    for area in (model.arrays.get(cell, cell.area) for cell in firsts):
        with suppress(InputError):
            choose_runner(Circuit(model, [], [area]))
            allowed.append(area)
    [result] = calculate_once(FormulonEngine(Circuit(model, [], allowed)), [[]])
    return (
        len(firsts),
        len(allowed),
        comparing.differences(comparing.by_cell(allowed, result), model.stored),
    )


@pytest.mark.slow
@pytest.mark.parametrize("share", range(2))
def test_no_formula_that_may_be_judged_differs_from_excel(monkeypatch, share):
    for error in list(refusals.NO_VERDICT):  # These tests of Excel give errors on purpose.
        monkeypatch.delitem(refusals.NO_VERDICT, error)
    paths = sorted(shared_file("cases/excel-saved").rglob("*.xlsx"))[share::2]
    counts, allowed, differing = zip(*map(compare_with_excel, paths), strict=True)
    assert {path.name: found for path, found in zip(paths, differing, strict=True) if found} == {}
    assert sum(allowed) > 0.8 * sum(counts)
    print(f"{sum(allowed):,} of {sum(counts):,} formulas in {len(paths)} workbooks")
