"""The saved formulas review a game as their twin does, and `check` insists on the review."""

import re

import pytest

from tests.connect4.support import DRAW, GAME
from tests.engines import FormualizerFile, Window, fast_alone, run_in
from tests.support import (
    assert_right,
    edited,
    in_programs,
    model_of,
    shared_cases,
    with_parts_changed,
)
from xlbuild.connect4.checks.live_games import against_sheet
from xlbuild.connect4.checks.replay import work_play
from xlbuild.connect4.checks.sessions import sitting
from xlbuild.connect4.search.review import turning_point
from xlbuild.connect4.tasks.sample_games import line_wins
from xlbuild.verdicts.scenarios import check_scenarios

SENTENCES = ("would have won", "two more", "only one more", "last free choice", "never turned")


@pytest.fixture(scope="module")
def model(built):
    return model_of(built("connect4-replay"))


@pytest.fixture(scope="module")
def games():
    """Careful games, careless ones and unfinished ones, with every kind of sentence among them."""
    careful = [against_sheet("Red", "Hard", seed).played for seed in range(24)]
    games = [*careful, *line_wins(step=6), DRAW, DRAW[:41], "4"]
    said = " ".join(map(turning_point, games))
    assert [sentence for sentence in SENTENCES if sentence not in said] == []
    return games


@in_programs("formualizer", pytest.param("office", marks=pytest.mark.slow))
def test_the_marks_and_the_turning_point(model, games, program):
    plays = [work_play(played, 1, len(played) % 3 * 5) for played in games]
    assert_right(check_scenarios(model, "Review", plays, run_in(program)), len(games))


@pytest.mark.slow
def test_the_review_of_the_pons_games(model):
    games = [case["moves"] for case in shared_cases("connect4-pons-games.csv")][::24]
    plays = [work_play(game, 1, 0) for game in games]
    assert_right(check_scenarios(model, "Review", plays, fast_alone))


def test_a_wrong_mark_is_noticed(model, tmp_path):
    edits = dict.fromkeys(model.named("Review").cells(), lambda f: f.replace('"Trap"', '""'))
    broken = model_of(edited(model.path, tmp_path / "broken.xlsx", edits))
    plays = [work_play("4455372", 1, 0)]
    assert check_scenarios(broken, "Review", plays, run_in(FormualizerFile())).wrong == 1


def without_names(source, target, names):
    pattern = rf'<definedName name="({"|".join(names)})">[^<]*</definedName>'.encode()
    return with_parts_changed(source, target, lambda _, data: re.sub(pattern, b"", data))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "names"),
    [
        (GAME, "ExpertTable"),
        (GAME, "Review TurningPoint Advice"),
        (GAME, "ShowHint"),
        ("connect4-replay", "Review"),
        ("connect4-replay", "UpToMove"),
    ],
)
def test_a_workbook_that_lost_a_name_is_not_taken_for_an_old_one(
    built, run, tmp_path, command, names
):
    path = without_names(built(command), tmp_path / "a.xlsx", names.split())
    status, out, err = run("check", path)
    assert status != 0
    assert f"lost its defined name {names.split()[0]}" in out + err


@pytest.mark.slow
@pytest.mark.parametrize("command", [GAME, "connect4-replay"])
def test_entries_through_the_api_and_a_hard_recalculation_before_any_reading(
    built, office, games, tmp_path, command
):
    """Reading a cell would calculate it, and hide a fault in the order of a hard recalculation."""
    if command == GAME:
        plays = [sitting(1).scenario(), against_sheet("Yellow", "Expert", 0).scenario(True)]
    else:
        plays = [work_play(games[0], 2, 9)]
    for play in plays:
        window = Window(built(command), office).enter(play.typed)
        office.recalculate()
        office.save(tmp_path / "saved.xlsx")
        saved = model_of(tmp_path / "saved.xlsx")
        for name, expected in play.expected.items():
            cells = list(saved.named(name).cells())
            expected = [*expected, *[""] * (len(cells) - len(expected))]
            assert window[name] == (expected if len(cells) > 1 else expected[0]), name
            assert list(map(saved.shown, cells)) == expected, name
        assert window.errors() == {}
