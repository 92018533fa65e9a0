from hashlib import sha256

import pytest

from xlbuild.connect4.rules import DIRECTIONS, LINES, replay, side
from xlbuild.connect4.search.questions import deal_questions
from xlbuild.errors import InputError


def directions(game):
    steps = {(b[0] - a[0], b[1] - a[1]) for a, b, *rest in LINES if {a, b, *rest} <= game.winning}
    return {name for name, step in DIRECTIONS.items() if step in steps}


def sides_with_a_four(moves):
    """On the full board."""
    columns = list(map(int, moves.split(", ")))
    owner = {(c, columns[:n].count(c)): side(n) for n, c in enumerate(columns, start=1)}
    return {owner[line[0]] for line in LINES if len({owner[cell] for cell in line}) == 1}


def test_a_game_number_keeps_its_questions():
    assert deal_questions(42)[0].replace(", ", "") == "314376467443373345124615127776521512556262"
    dealt = "\n".join([*deal_questions(1, 40), *deal_questions(99_999_999, 4)])
    assert sha256(dealt.encode()).hexdigest()[:16] == "e5aea88d57f8e661"


def test_asking_for_more_keeps_the_first_and_brings_a_draw():
    few, more = deal_questions(7, 3), deal_questions(7, 11)
    assert more[:3] == few != deal_questions(8, 3)
    assert [replay(moves).winner == "Draw" for moves in more] == [False] * 10 + [True]


@pytest.mark.parametrize("game", [1, 2, 42, 20270101])
def test_even_four_questions_test_a_model(game):
    questions = deal_questions(game, 4)
    assert all(sorted(moves.split(", ")) == sorted("1234567" * 6) for moves in questions)
    games = list(map(replay, questions))
    assert sorted(each.winner for each in games) == ["Red", "Red", "Yellow", "Yellow"]
    assert sorted(name for each in games for name in directions(each)) == sorted(DIRECTIONS)
    lengths = sorted(each.pieces for each in games)
    assert lengths[0] <= 14 and lengths[-1] >= 33
    assert sum(len(sides_with_a_four(moves)) == 2 for moves in questions) >= 3


@pytest.mark.parametrize(
    ("game", "count", "named"), [(0, 10, "game"), (1, 0, "questions"), (1, 101, "questions")]
)
def test_a_number_out_of_range_is_refused(game, count, named):
    with pytest.raises(InputError, match=f"^{named} must be a whole number"):
        deal_questions(game, count)
