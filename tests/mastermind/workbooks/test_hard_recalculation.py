"""A script may enter values and recalculate hard before it reads anything.

Reading first would refresh the old values on which LibreOffice's threads can go wrong.
"""

import pytest

from tests.engines import Window
from tests.test_workbooks import random_cells

ENTRIES = {
    "mastermind --game 42": {
        "Coach": "Hint",
        "Guesses": [1, 1, 2, 2, "N", "", "", "", 1, 1, 2, 2, 3, 4, 1, 5, 6, 6, 5, 4, 0],
    },
    "mastermind-match --game 42": {"Entries": [1122, 77, 3415, 5361, 0, *[6543] * 13, 1234]},
    "mastermind-helper": {"AllRows": [1, 1, 1, "N", "", "", 1122, 0, 1, 3415, 1, 2, 5361, 1, 1]},
    "mastermind-helper --pegs 5 --colours 8": {
        "AllRows": [11234, 1, 1, 15566, 0, 2],
        "Revealed": 21622,
    },
    "mastermind-solver": {
        "Secret": [3, 6, 3, 2],
        "Strategy": "Simple",
        "AllAskScores": [1, 1, "N", "", 0, 0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 1],
        "AllFixedScores": [0, 1, 1, 1, 2, 0, 0, 2, 1, 0, 0, 3],
    },
    "mastermind-classic --game 42": {"B4:E6": [1, 1, 2, 2, 3, 4, 1, 5, 5, 3, 6, 1], "K3": "x"},
    "mastermind-scoring": {"Code": [1, 1, 2, 2], "Guess": [1, 2, 1, 1]},
}


@pytest.mark.slow
@pytest.mark.parametrize("command", ENTRIES)
def test_it_gives_what_ordinary_calculation_gives(built, office, command):
    window = Window(built(command), office).enter(ENTRIES[command])
    office.recalculate()
    hard = window.results()
    assert window.errors() == {}
    ordinary = Window(built(command), office).enter(ENTRIES[command]).results()
    differing = {cell for cell in hard if hard[cell] != ordinary[cell]}
    assert differing - random_cells(window.model) == set()
