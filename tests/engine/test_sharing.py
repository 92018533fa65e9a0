"""Trials that are shared among the cores come back as one engine gives them."""

from contextlib import closing

from tests.entries import scorer, write
from xlbuild.engine import sharing
from xlbuild.engine.formulon.engine import FormulonEngine
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import read_model
from xlbuild.mastermind.rules import all_codes, score


def test_each_trial_gets_its_own_result(monkeypatch, tmp_path):
    monkeypatch.setattr(sharing, "cores", lambda: 2)
    monkeypatch.setattr(sharing, "WORTH_SHARING", 0)
    monkeypatch.setattr(sharing, "SHARE", 1e-9)
    model = read_model(write(tmp_path / "a.xlsx", scorer()))
    code, guess, keys = (model.area(cells, "Sheet") for cells in ("B1:E1", "B2:E2", "B4:B5"))
    pairs = list(zip(all_codes()[::7], all_codes()[::-5], strict=False))
    circuit = Circuit(model, [code, guess], [keys])
    with closing(sharing.SharedEngine(FormulonEngine, circuit)) as both:
        assert both.calculate(pairs) == [[list(score(*pair))] for pair in pairs]
        assert both.pool is not None
