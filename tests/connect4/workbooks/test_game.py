from itertools import product

import pytest

from tests.connect4.support import DRAW, GAME, reset, typed
from tests.engines import FormulasFile, Window, fast_alone, run_in
from tests.support import assert_right, in_programs, model_of
from xlbuild.connect4.checks.live_games import against_sheet
from xlbuild.connect4.rules import replay
from xlbuild.connect4.search import opponent
from xlbuild.engine.reading.cells import Area
from xlbuild.verdicts.scenarios import Scenario, check_scenarios


@pytest.fixture(scope="module")
def model(built):
    return model_of(built(GAME))


@pytest.fixture(scope="module")
def shared_window(model):
    return Window(model.path)


@pytest.fixture
def window(shared_window):
    return reset(shared_window)


def games(count):
    settings = product(("Red", "Yellow"), ("Easy", "Normal", "Hard"), range(count))
    return [against_sheet(*setting).scenario(reviewed=True) for setting in settings]


@pytest.mark.slow
@in_programs("formualizer", "office")
def test_whole_games_at_every_level_and_side(model, program):
    assert_right(check_scenarios(model, "Games", games(4), run_in(program)), 24)


@pytest.mark.slow
def test_many_more_games(model):
    plays = games(40)
    assert {play.expected["Winner"][0] for play in plays} == {"Red", "Yellow", "Draw", "Unfinished"}
    assert_right(check_scenarios(model, "Games", plays, fast_alone), 240)


@pytest.mark.slow
def test_an_opening_in_formulas(model):
    """Only the first round is loaded: all 21 would take this engine many minutes."""
    row = max(
        c.row for c, text in model.constants.items() if (c.sheet, text) == ("Choice", "Choice")
    )
    areas = {name: model.named(name) for name in ("Opening", "Level")} | {
        "Reply": Area("Choice", row, 3, row, 3)
    }
    plays = [
        Scenario(
            {"Opening": [opening], "Level": [level]},
            {"Reply": [opponent.choose(opening, level, 42)]},
        )
        for opening, level in [("6", "Hard"), ("4", "Expert")]
    ]
    assert_right(check_scenarios(model, "Openings", plays, run_in(FormulasFile()), areas=areas), 2)


@pytest.mark.slow
def test_the_defaults_and_the_flags(built):
    for command, settings in (
        (GAME, ["Yellow", "Normal"]),
        (GAME + " --opponent RED --level hard", ["Red", "Hard"]),
    ):
        window = Window(built(command))
        assert [window["Opponent"], window["Level"]] == settings
    assert window["Played"] == str(opponent.choose("", "Hard", 42))
    assert built(GAME).stat().st_size < 1_000_000


def test_the_hint_and_its_reason(window):
    window["Opponent"], window["ShowHint"] = "Nobody", "On"
    positions = {}
    for play in games(8):
        played = play.expected["Played"][0]
        for length in range(len(played)):
            positions.setdefault(opponent.reason(played[:length], 42), played[:length])
    assert len(positions) >= 11
    for reason, played in positions.items():
        window["Opening"] = played
        assert (
            window["Advice"].strip()
            == f"Hint: column {opponent.choose(played, 'Hard', 42)} {reason}."
        )
    window["ShowHint"] = "Off"
    assert window["Hint"] == "" and "Hint" not in window["Advice"]


def test_undo_takes_back_a_move_and_its_reply(window):
    window["Moves"] = typed(4, 4, 3)
    longer = window["Played"]
    window["Moves"] = typed(4, 4)
    assert (len(longer), window["Played"]) == (6, longer[:4])
    assert (
        window["Status"]
        == f"The sheet played {longer[3]}. Red, your move: type a column, then Enter."
    )


@pytest.mark.parametrize(
    ("side", "opening", "entries", "played", "winner", "status"),
    [
        ("Nobody", "", [], "", "Unfinished", "Red to move"),
        ("Nobody", "4, 4", ["5"], "445", "Unfinished", "Yellow to move"),
        ("Nobody", "", [7, 1, 7, 1, 7, 1, 7, "x", "", 2], "7171717", "Red", "Red wins on move 7!"),
        ("Nobody", "", list(DRAW), DRAW, "Draw", "A draw"),
        ("Nobody", DRAW, [1], DRAW, "Draw", "A draw"),
        ("Nobody", "", [4] * 7, "444444", "Illegal", "Column 4 is full."),
        ("Nobody", "", [4] * 7 + [1], "4444441", "Unfinished", "Yellow to move"),
        ("Nobody", "", [8, 6], "6", "Unfinished", "Yellow to move"),
        ("Nobody", "", [4, "", 5], "4", "Illegal", "Play stops at the empty red box."),
        ("Nobody", "", [4, "", 5, "N", 3], "3", "Unfinished", "Yellow to move"),
        ("Nobody", "44", [5, "u", "u"], "44", "Unfinished", "Red to move"),
        ("Nobody", "44", [5, "new"], "44", "Unfinished", "Red to move"),
        ("Nobody", "", [4, "*"], "4", "Illegal", "“*” is no column."),
        ("Nobody", "", [12], "", "Illegal", "“12” is no column."),
        ("Yellow", "444444", [4], "444444", "Illegal", "Column 4 is full."),
        ("Yellow", "717171", [7, 1], "7171717", "Red", "You win as Red on move 7!"),
        ("Red", "717171", [], "7171717", "Red", "The sheet wins as Red on move 7!"),
        ("Yellow", "44444471717", [4], "444444717177", "Illegal", "Column 4 is full."),
        ("Yellow", "4,12", [1], "4", "Illegal", "Correct the opening. Move 2: 12 is no column."),
        (
            "Red",
            "4444444",
            [],
            "444444",
            "Illegal",
            "Correct the opening. Move 7: column 4 is full.",
        ),
        ("Blue", "", [4], "", "Unfinished", "Sheet plays must be Nobody, Red or Yellow."),
    ],
)
def test_the_status(window, side, opening, entries, played, winner, status):
    window["Opponent"], window["Opening"], window["Moves"] = (
        side,
        opening,
        typed(*entries),
    )
    assert window["Status"].startswith(status)
    assert (window["Played"], window["Winner"]) == (played, winner)
    assert sorted(move for move in window["Board"] if move) == sorted(replay(played).board.values())
    assert window.errors() == {}


@pytest.mark.slow
def test_no_input_gives_an_error_in_libreoffice(model, office):
    window = Window(model.path, office)
    window["ShowHint"] = "On"
    for name, value in [
        ("Moves", [4] * 42),
        ("Moves", typed(1, 2.5, " ", 0)),
        ("Moves", typed("u", "b", "b", "f", "#", "_", "?", "N", "h")),
        ("UpToMove", "x"),
        ("Opening", DRAW + "11"),
        ("Opening", 5.3e41),
        ("GameNumber", "x"),
        ("Level", "Expert"),
        ("GameNumber", 1),
        ("Opening", "4" * 42),
        ("Opening", ""),
        ("Opponent", "Red"),
        ("Moves", [7] * 42),
        ("Level", ""),
    ]:
        window[name] = value
        assert window.errors() == {}
    assert window["Status"].startswith("Level must be")
