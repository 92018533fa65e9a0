"""A workbook that has lost a name does not pass as one from before that name."""

import openpyxl
import pytest

from tests.support import RELEASED
from xlbuild import InputError, check_workbook
from xlbuild.engine.reading.model import read_model
from xlbuild.mastermind.checks.as_built import built_with

GAME = "mastermind --game 1 --pegs 2 --colours 2 --guesses 1"
MATCH = "mastermind-match --game 1 --pegs 2 --colours 2 --guesses 1 --no-repeats"
WITH_PAR = "mastermind-match --game 1 --guesses 1"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *((GAME, name) for name in ("GaveUp", "OwnCode")),
        *(slow(GAME, name) for name in ("RuledOutBy", "Coach", "AllGuesses")),
        *((MATCH, name) for name in ("RuledOutBy", "Zero", "Cracked")),
        slow(WITH_PAR, "Par"),
        slow(WITH_PAR, "AgainstPar"),
        slow("mastermind-solver", "AllAskScores"),
        slow("mastermind-helper --pegs 2 --colours 2", "Misscored"),
    ],
)
def test_a_lost_name_is_named(built, tmp_path, command, name):
    book = openpyxl.load_workbook(built(command))
    del book.defined_names[name]
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match=name):
        check_workbook(tmp_path / "a.xlsx")


def test_only_the_formulas_sheet_shows_that_a_workbook_is_old():
    model = read_model(RELEASED / "1" / "mastermind.xlsx")
    assert built_with(model, "Key pegs") and not built_with(model, "Gave up")
    model.sheets = [sheet for sheet in model.sheets if sheet != "Formulas"]
    assert built_with(model, "Gave up")
