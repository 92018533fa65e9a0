"""The review's twin, against the marks' definitions tried out with the rules alone."""

from functools import cache

import pytest

from tests.connect4.support import DRAW
from xlbuild.connect4.rules import replay, side
from xlbuild.connect4.search.review import marks, turning_point
from xlbuild.connect4.tasks.sample_games import line_wins


@cache
def next_positions(played):
    if replay(played).winner != "Unfinished":
        return []
    return [played + column for column in "1234567" if played.count(column) < 6]


@cache
def is_won(played):
    return replay(played).winner == side(len(played))


def can_win(played):
    return any(map(is_won, next_positions(played)))


def by_definition(after):
    before = after[:-1]
    if is_won(after):
        return ""
    if can_win(before):
        return "Missed win"
    if can_win(after):
        return "" if all(map(can_win, next_positions(before))) else "Gave a win"
    replies = next_positions(after)
    return "Trap" if replies and all(map(can_win, replies)) else ""


def test_every_mark_is_as_defined():
    seen = set()
    for played in [DRAW, *line_wins(step=9)]:
        assert marks(played) == [by_definition(played[: at + 1]) for at in range(len(played))]
        seen.update(marks(played))
    assert seen == {"", "Missed win", "Gave a win", "Trap"}


@pytest.mark.parametrize(
    ("played", "sentence"),
    [
        ("", ""),
        ("445", ""),
        ("7171757", "at move 6, when Yellow played 5. Column 7 would have held, for two more"),
        ("4455372", "at move 4, when Yellow played 5. Column 3 would have held, for two more"),
        ("71717161", "at move 7, when Red played 6. Column 7 would have won."),
        ("4455377", "at move 7, when Red played 7. Column 2 would have won."),
    ],
)
def test_where_a_game_turned(played, sentence):
    said = turning_point(played)
    assert said.startswith(f"It turned {sentence}") if sentence else said == ""
