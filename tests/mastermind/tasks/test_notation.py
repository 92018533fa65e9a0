"""The ways in which people show a score."""

import pytest

from xlbuild.mastermind.rules import Score
from xlbuild.mastermind.tasks.notation import agreement, count_in, score_notation

SCORES = [Score(b, w) for b in range(5) for w in range(5 - b) if (b, w) != (3, 1)] * 2


def keys(black, white, none):
    return lambda b, w: [*[black] * b, *[white] * w, *[none] * (4 - b - w)]


NOTATIONS = {
    "BBW": lambda b, w: ["B" * b + "W" * w],
    "b w": lambda b, w: [" ".join("b" * b + "w" * w)],
    "BW..": lambda b, w: [("B" * b + "W" * w).ljust(4, ".")],
    "discs": lambda b, w: ["●" * b + "○" * w or "–"],
    "emoji": lambda b, w: ["⚫\ufe0f" * b + "⚪\ufe0f" * w],
    "XXO": lambda b, w: ["X" * b + "O" * w],
    "++-": lambda b, w: ["+" * b + "-" * w],
    "2-1": lambda b, w: [f"{b}-{w}"],
    "(2, 1)": lambda b, w: [f"({b}, {w})"],
    "2B1W": lambda b, w: [f"{b}B{w}W"],
    "W:1 B:2": lambda b, w: [f"W:{w} B:{b}"],
    "words": lambda b, w: ["You win!" if b == 4 else f"{b} black, {w} white"],
    "no zeros": lambda b, w: [f"{b}B" * bool(b) + f"{w}W" * bool(w)],
    "21": lambda b, w: [10 * b + w],
    "2.1": lambda b, w: [b + w / 10],
    "two cells": lambda b, w: [b, w],
    "key letters": keys("B", "W", ""),
    "key words": keys("Black", "White", "-"),
    "key numbers": keys(1, 0, 3),
}


@pytest.mark.parametrize("name", NOTATIONS)
def test_a_right_scorer_is_read_as_right(name):
    samples = [(score, NOTATIONS[name](*score)) for score in SCORES]
    assert agreement(score_notation(samples), samples) == 1


@pytest.mark.parametrize("name", NOTATIONS)
def test_a_fault_is_not_taken_for_a_notation(name):
    shown = {Score(1, 2): Score(1, 3)}
    samples = [(score, NOTATIONS[name](*shown.get(score, score))) for score in SCORES]
    notation = score_notation(samples)
    assert [notation(values) for _, values in samples] == [shown.get(s, s) for s in SCORES]


def test_swapped_letters_are_a_fault():
    samples = [(score, NOTATIONS["BBW"](*score[::-1])) for score in SCORES]
    assert score_notation(samples)(["BBW"]) == (2, 1)


def test_whites_first_needs_a_label_that_says_so():
    samples = [(score, NOTATIONS["2-1"](*score[::-1])) for score in SCORES]
    assert score_notation(samples) is None
    assert score_notation(samples, "white-black")(["1-2"]) == (2, 1)
    assert score_notation(samples, "black-white")(["1-2"]) == (1, 2)


@pytest.mark.parametrize(
    ("value", "count"),
    [("", 0), ("-", 0), ("2", 2), (2 + 1e-12, 2), ("2 black", 2), ("●●", 2), ("#N/A", "#N/A")],
)
def test_a_count_in_a_cell_of_its_own(value, count):
    assert count_in(value) == count
