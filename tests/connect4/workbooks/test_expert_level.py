"""The saved formulas play Expert as its twin does. Games are found in the table, not fixed."""

from itertools import product

import pytest

from tests.connect4.support import GAME, reset, typed
from tests.engines import FormualizerFile, Window, fast_alone, run_in
from tests.support import assert_right, edited, in_programs, model_of
from xlbuild.connect4.checks import game as checks
from xlbuild.connect4.checks.live_games import PlayedGame, by_the_table
from xlbuild.connect4.search.expert import has_entry, load_table, table_decision, table_move
from xlbuild.connect4.search.opponent import choose, reason
from xlbuild.verdicts.scenarios import check_scenarios


@pytest.fixture(scope="module")
def model(built):
    return model_of(built(GAME))


@pytest.fixture(scope="module")
def window(model):
    return Window(model.path)


def kinds_of_move(played):
    """For each of Red's moves: why, whether mirrored, and whether its entry was only just met."""
    for length in range(0, len(played), 2):
        decision = table_decision(played[:length])
        yield (decision.reason, decision.mirrored, has_entry(played[:length])), played[:length]


@pytest.fixture(scope="module")
def examples():
    """For each kind of move, a game with one, and the moves before it."""
    games = [by_the_table("Red", seed) for seed in range(60)]
    found = {kind: (game, at) for game in games for kind, at in kinds_of_move(game.played)}
    both = (False, True)
    assert found.keys() >= {
        *product(["diagram"], both, both),
        *product(["win", "block"], both, [False]),
    }
    if sum(entry.book_move is not None for entry in load_table().values()) > 20:
        assert found.keys() >= set(product(["book"], both, [True]))
    return found


@pytest.mark.slow
@in_programs("formualizer", "office")
def test_every_kind_of_entry_and_games_off_the_table(model, examples, program):
    games = [*dict.fromkeys(game for game, _ in examples.values()), *checks.expert_games(4)]
    plays = [game.scenario() for game in games]
    assert {play.expected["OnTable"][0] for play in plays} == {"Yes", "No", ""}
    assert_right(check_scenarios(model, "Expert", plays, run_in(program)), len(plays))


@pytest.mark.slow
def test_many_more_games(model):
    plays = [game.scenario() for game in checks.expert_games(12)]
    assert_right(check_scenarios(model, "Expert", plays, fast_alone), 60)


def test_the_hint_says_why_the_table_plays_it(window, examples):
    reset(window, Level="Expert", ShowHint="On")
    for (kind, _, _), (_, played) in examples.items():
        window["Opening"] = played
        hint = f"Hint: column {table_move(played)} {reason(played, 42, 'Expert')}. "
        plan = "The numbers are Red's winning plan" if kind == "diagram" else "Red is sure to win"
        assert window["Advice"].startswith(hint + plan)


def test_a_person_who_follows_the_hint_wins(window):
    reset(window, Level="Expert", ShowHint="On")
    columns = []
    while window["Winner"] == "Unfinished":
        assert window["OnTable"] == "Yes"
        columns.append(window["Hint"])
        window["Moves"] = typed(*columns)
    assert window["Status"].startswith("You win as Red")


def test_an_opening_that_reaches_an_entry_in_another_order_is_on_the_table(model):
    played = next(
        played[2] + played[1] + played[0] + played[3]
        for first, second in product("123567", repeat=2)
        for played in [f"4{first}{table_move(f'4{first}')}{second}"]
        if played[2] != "4" and has_entry(played[2] + played[1] + played[0] + played[3])
    )
    game = PlayedGame("Red", "Expert", 1, played, played + str(choose(played, "Expert", 1)))
    assert game.scenario().expected["OnTable"] == ["Yes"]
    assert_right(check_scenarios(model, "Expert", [game.scenario()], run_in(FormualizerFile())))


@pytest.mark.parametrize(
    ("settings", "ending"),
    [
        ({"Opponent": "Red"}, "Expert will win, whatever you do."),
        ({"Opponent": "Red", "Opening": "41"}, "Expert will win, whatever you do."),
        ({"Opponent": "Red", "Opening": "1"}, "After this opening, Expert may lose."),
        ({"Opponent": "Red", "Level": "Hard"}, "is reviewed here."),
        ({}, "To learn how, turn Hint on, or type H each move."),
        ({"Moves": [1]}, ""),
        ({"Opening": "14", "ShowHint": "On"}, "Expert knows no sure win for Red from here."),
        ({"Moves": [1], "ShowHint": "On"}, "Expert knows no sure win for Red from here."),
        ({"Opponent": "Nobody", "Moves": [4], "ShowHint": "On"}, "win by following the hints."),
    ],
)
def test_the_advice_says_whether_red_is_sure_to_win(window, settings, ending):
    advice = reset(window, **{"Level": "Expert"} | settings)["Advice"]
    assert advice.endswith(ending) if ending else advice == ""


@pytest.mark.slow
def test_a_changed_entry_changes_the_move_and_fails_the_check(model, tmp_path):
    table = model.named("ExpertTable")
    row = list(load_table()).index(("",) * 7)
    _, picture = table.rows(row, row + 1).cells()
    path = edited(model.path, tmp_path / "changed.xlsx", {picture: "*....." + " ......" * 6})
    assert reset(Window(path), Level="Expert", Opponent="Red")["Played"] == "1"
    assert checks.compare_table(model).wrong == 0
    finding = checks.compare_table(model_of(path))
    assert (finding.wrong, finding.example["cell"]) == (1, str(table.rows(row, row + 1)))
