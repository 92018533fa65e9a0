"""Formulas that were changed in one of our workbooks are named, and nothing else is."""

import random

import pytest

from tests.support import COMMANDS, ROOT, model_of
from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.model import Model, read_model
from xlbuild.mastermind.checks import classic
from xlbuild.sheet.listing import FIRST_ROW, SHEET
from xlbuild.verdicts.edits import edited_cells, listed_blocks

RELEASED = sorted((ROOT / "tests" / "released" / "1").glob("*.xlsx"))


def alone(model, area, formula):
    """A model with only this block in it, and on its Formulas sheet."""
    line = Area(SHEET, FIRST_ROW + 1, 1, FIRST_ROW + 1, 4)
    listing = dict(zip(line.cells(), [area.sheet, "", area.address(), formula], strict=True))
    own = {cell: model.formulas[cell] for cell in area.cells() if cell in model.formulas}
    return Model(model.path, model.sheets, listing, own)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_an_old_workbook_saved_in_mid_game_has_no_edit(path):
    assert edited_cells(model_of(path)) == []


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_only_the_classic_board_is_taken_for_one(path):
    assert classic.recognises(model_of(path)) == ("classic" in path.name)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_formula_deleted_from_any_block_is_named(built, command):
    model, chance = model_of(built(command)), random.Random(1)
    for area, formula in listed_blocks(model):
        block = alone(model, area, formula)
        cell = chance.choice(list(block.formulas))
        del block.formulas[cell]
        # Three cells with the middle one empty look like a block that is spaced out.
        if (area.height, area.width, cell.column) != (1, 3, area.left + 1):
            assert cell in edited_cells(block), area


@pytest.mark.parametrize("offset", [offset for offset in range(39) if offset % 6 < 3])
def test_a_deletion_is_told_from_the_gaps_that_a_block_leaves(offset):
    model = model_of(RELEASED[0].with_name("connect4.xlsx"))
    block = alone(model, area := model.area("Referee!BK6:CW6"), model.formulas[area.first])
    del block.formulas[cell := area.first._replace(column=area.left + offset)]
    assert edited_cells(block) == [cell]


@pytest.mark.parametrize(
    ("cell", "is_edit"),
    [
        (Cell("Your turn", 6, 3), True),
        (Cell("Examples", 5, 10), True),
        (Cell("Your turn", 2, 2), False),  # a peg of the code, which is there to be typed over
    ],
)
def test_an_answer_typed_over_is_an_edit(cell, is_edit):
    model = read_model(RELEASED[0].with_name("mastermind-scoring.xlsx"))
    model.formulas.pop(cell, None)
    model.constants[cell] = 2
    assert edited_cells(model) == [cell] * is_edit
