"""Holding a solver's clues changes none of its results."""

from itertools import product

import pytest

from tests.entries import solver, write
from tests.support import CASES
from xlbuild.engine.formulon import turns
from xlbuild.engine.formulon.engine import FormulonEngine
from xlbuild.engine.reading.circuit import Circuit, calculate_once
from xlbuild.engine.reading.model import read_model


@pytest.fixture(autouse=True)
def always_worth_it(monkeypatch):
    monkeypatch.setattr(turns, "WORTH_HOLDING", 1e-12)


class Watched(FormulonEngine):
    most_at_once = 0

    def calculate(self, trials):
        self.most_at_once = max(self.most_at_once, len(trials))
        return super().calculate(trials)


def both_ways(path, secret, guesses, secrets, engine=Watched):
    """Whether the results are the plain ones, and whether the quicker way gave them."""
    model = read_model(path)
    circuit = Circuit(model, *([model.area_on_any_sheet(cells)] for cells in (secret, guesses)))
    trials, inner = [[list(own)] for own in secrets], engine(circuit)
    held = calculate_once(turns.TurnByTurn(inner), trials)
    return held == calculate_once(FormulonEngine(circuit), trials), inner.most_at_once == 1


@pytest.mark.parametrize(
    ("file", "secret", "guesses"),
    [
        ("solver-simple-method", "B2:E2", "B5:E16"),
        ("solver-keeps-matching-pegs", "C1:F1", "C3:F8"),
        ("solver-filter-spills", "B1:E1", "B4:E13"),
    ],
)
def test_sample_solvers(file, secret, guesses):
    path = CASES / "entries" / f"{file}.xlsx"
    assert both_ways(path, secret, guesses, product((1, 2), repeat=4)) == (True, True)


@pytest.mark.parametrize(
    "clue",
    ["=IF(B1=1,TRUE,1)", '=IF(B1=1,"",0)', "=1/(B1-1)", "=C1/3", '=B1&""""', "=OFFSET(B1,0,1)"],
)
def test_any_kind_of_clue(tmp_path, clue):
    path = write(tmp_path / "a.xlsx", solver(D4=clue, B5=["=D4", '=D4&"|"&ISBLANK(D4)']))
    assert both_ways(path, "B1:C1", "B4:C6", product(range(1, 5), repeat=2)) == (True, True)


def test_a_stale_clue_is_noticed_and_the_plain_way_taken(tmp_path):
    class Stale(Watched):
        def plain_value(self, cell, trial):
            return 0

    path, secrets = write(tmp_path / "a.xlsx", solver()), product(range(1, 5), repeat=2)
    assert both_ways(path, "B1:C1", "B4:C6", secrets, Stale) == (True, False)
