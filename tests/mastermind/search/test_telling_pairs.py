"""The hand-out's pairs must expose wrong scorers, since a learner may have nothing else."""

import re
from itertools import product
from random import Random

import pytest

from tests.scorers import check_pairs
from tests.support import CASES, model_of, own_cases
from xlbuild.mastermind.entries.scorer import legible_scorer, spelt_scorer
from xlbuild.mastermind.rules import all_codes, score, spell
from xlbuild.mastermind.search.telling_pairs import telling_pairs
from xlbuild.mastermind.tasks.pairs import near
from xlbuild.mastermind.tasks.scorer import Scorer
from xlbuild.verdicts.attempts import Request
from xlbuild.verdicts.findings import Effort
from xlbuild.verdicts.flags import areas_of

PAIRS = telling_pairs()
CODE, GUESS = "abcd", "wxyz"
PLACES = list(zip(CODE, GUESS, strict=True))
BLACKS = "+".join(f"({c}=={g})" for c, g in PLACES)


def count(pegs, colour):
    return "(" + "+".join(f"({peg}=={colour})" for peg in pegs) + ")"


def unmatched(pegs, colour):
    terms = (f"({peg}=={colour})*({c}!={g})" for peg, (c, g) in zip(pegs, PLACES, strict=False))
    return f"({'+'.join(terms)})"


# Right formulas for the whites, written out peg by peg so that every reference can be mistyped.
METHODS = {
    "least of each colour": "+".join(f"min({count(CODE, k)},{count(GUESS, k)})" for k in "123456")
    + f"-({BLACKS})",
    "half the differences": "4-("
    + "+".join(f"abs({count(CODE, k)}-{count(GUESS, k)})" for k in "123456")
    + f")/2-({BLACKS})",
    "running counts": "+".join(
        f"({count(GUESS[: at + 1], g)}<={count(CODE, g)})" for at, g in enumerate(GUESS)
    )
    + f"-({BLACKS})",
    "blacks struck out": "+".join(
        f"({c}!={g})*({unmatched(GUESS[: at + 1], g)}<={unmatched(CODE, g)})"
        for at, (c, g) in enumerate(PLACES)
    ),
}
SLIPS = {"==": ["!=", "<="], "!=": ["==", "<"], "<=": ["<", "=="], "+": ["-", "*"], "-": ["+"]}
SLIPS |= {"*": ["+"], "min": ["max"], "abs": [""]}
SLIPS |= {digit: [str(int(digit) - 1), str(int(digit) + 1)] for digit in "123456"}
for row, other in (CODE, GUESS), (GUESS, CODE):
    SLIPS |= {peg: [row[at - 1], row[at - 3], other[at], "0"] for at, peg in enumerate(row)}


def mutations(formula):
    for token in re.finditer(r"[a-z]+|[=!<]=|[-+*\d]", formula):
        for slip in SLIPS[token[0]]:
            yield formula[: token.start()] + slip + formula[token.end() :]


def is_caught(formula, cases):
    whites = eval(f"lambda {','.join(CODE + GUESS)}: {formula}")
    return any(whites(*pegs) != expected for pegs, expected in cases)


def cases_of(pairs):
    return [((*code, *guess), score(code, guess).whites) for code, guess in pairs]


def test_they_start_with_the_examples_and_have_every_score():
    examples = [(row["code"], row["guess"]) for row in own_cases("mastermind-scores.csv")[:4]]
    assert [tuple(map(spell, pair)) for pair in PAIRS[:4]] == examples
    assert len(set(PAIRS)) == len(PAIRS) == 300
    assert len({score(*pair) for pair in PAIRS}) == 14


def test_one_colour_stands_in_every_way():
    ways = {
        tuple(peg == colour for peg in (*code, *guess))
        for (code, guess), colour in product(PAIRS, range(1, 7))
    }
    assert len(ways) == 2**8


@pytest.mark.parametrize("method", METHODS)
def test_a_slip_that_they_miss_is_harmless(method):
    chance = Random(1)
    others = cases_of((code, near(code, 6, chance)) for code in all_codes() * 4)
    listed, slips = cases_of(PAIRS), list(mutations(METHODS[method]))
    assert not is_caught(METHODS[method], listed + others)
    missed = [slip for slip in slips if not is_caught(slip, listed)]
    assert [slip for slip in missed if is_caught(slip, others)] == []
    assert len(slips) - len(missed) > 300
    assert not all(is_caught(slip, listed[:4]) for slip in set(slips) - set(missed))


def test_they_catch_the_published_board(built):
    model = model_of(built("mastermind-classic --as-published --game 42"))
    code, guess, keys = (model.area(cells, "Mastermind") for cells in ("B3:E3", "B4:E4", "F4:I4"))
    assert check_pairs(model, Scorer("Row 1", code, guess, keys=keys), PAIRS).wrong > 0


WRONG_SCORERS = [
    row for row in own_cases("entries/truth.csv") if (row["task"], row["right"]) == ("scorer", "no")
]


@pytest.mark.slow
@pytest.mark.parametrize("entry", WRONG_SCORERS, ids=lambda entry: entry["file"])
def test_they_catch_each_wrong_sample_entry(entry):
    model = model_of(CASES / "entries" / entry["file"])
    flags = {flag: entry[flag] for flag in ("code", "guess", "blacks", "whites", "score")}
    areas = areas_of(model, {flag: cells for flag, cells in flags.items() if cells})
    symbols = entry["pegs_as"].split(",") if "," in entry["pegs_as"] else ()
    scorer, _ = spelt_scorer(model, [areas], Request(Effort(), symbols=symbols))
    finding = check_pairs(model, legible_scorer(model, scorer), PAIRS)
    assert (finding.tried, finding.wrong > 0) == (len(PAIRS), True), finding.as_text()
