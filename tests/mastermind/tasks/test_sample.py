"""The default sample reveals each single slip that trying every pair would."""

import random
from itertools import product

import pytest

from tests.entries import write
from tests.scorers import METHODS, slips
from xlbuild.engine.fast.engine import FastEngine
from xlbuild.engine.fast.safety import assess
from xlbuild.engine.reading.cells import Area
from xlbuild.engine.reading.model import read_model
from xlbuild.mastermind.rules import all_codes, patterns
from xlbuild.mastermind.tasks.every_pair import pairs_of_each_kind
from xlbuild.mastermind.tasks.pairs import sample_pairs
from xlbuild.mastermind.tasks.scorer import Scorer

SAMPLE = sample_pairs(4, 6)
SCORER = Scorer(
    "", *(Area("Sheet", r, 2, r, 5) for r in (1, 2)), *(Area("Sheet", r, 2, r, 2) for r in (4, 5))
)


def test_the_sample_is_as_designed():
    assert set(patterns()) <= set(SAMPLE)
    assert {code for code, _ in SAMPLE} == {guess for _, guess in SAMPLE} == set(all_codes())
    placings = {(c, tuple(peg == c for peg in a + b)) for a, b in SAMPLE for c in {*a, *b}}
    assert len(placings) == 6 * 255


@pytest.mark.parametrize(("pegs", "colours"), [(4, 6), (5, 8), (8, 10)])
def test_without_repeats_no_pair_has_one(pegs, colours):
    pairs = sample_pairs(pegs, colours, False, False)
    assert len(pairs) > 600 and all(len({*a}) == len({*b}) == pegs for a, b in pairs)


@pytest.mark.parametrize("pegs", [5, 8])
def test_on_a_large_board_each_colour_meets_itself_in_every_count(pegs):
    counts = {(c, a.count(c), b.count(c)) for a, b in sample_pairs(pegs, 8) for c in range(1, 9)}
    assert counts >= set(product(range(1, 9), range(pegs + 1), range(pegs + 1)))


def is_wrong(engine, pairs):
    results = engine.calculate([SCORER.trial(*pair) for pair in pairs])
    return any(SCORER.tried(*p, shown).is_wrong for p, shown in zip(pairs, results, strict=True))


def unrevealed(model, edits, sample):
    """The slips that the sample passes, and that every pair does not."""
    for address, formula in edits:
        circuit = SCORER.circuit(model.edited({model.area(address, "Sheet").first: formula}))
        if assess(circuit).doubts:
            continue  # Every pair would take formulon a quarter of an hour.
        engine = FastEngine(circuit)
        passes = not is_wrong(engine, sample[::40]) and not is_wrong(engine, sample)
        if passes and is_wrong(engine, list(pairs_of_each_kind(engine, SCORER, False))):
            yield address, formula


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_each_single_slip_is_revealed(tmp_path, method):
    model, edits = read_model(write(tmp_path / "a.xlsx", METHODS[method])), slips(METHODS[method])
    assert (
        list(unrevealed(model, random.Random(1).sample(edits, min(len(edits), 60)), SAMPLE)) == []
    )


def test_a_sample_of_patterns_alone_would_miss_one(tmp_path):
    model = read_model(write(tmp_path / "a.xlsx", METHODS["no functions"]))
    slip = [("G13", "=(G$8>=5)*(G$9>=4)")]  # It shows only on 6666 against 6666.
    assert list(unrevealed(model, slip, patterns())) == slip
    assert list(unrevealed(model, slip, SAMPLE)) == []
