from collections import Counter

import openpyxl
import pytest

from tests.appearance import Screen
from tests.engines import Window, run_in
from tests.support import assert_right, in_programs, model_of
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.mastermind.checks.solver import ask_play, fixed_play, on_a_roll, own_solver
from xlbuild.mastermind.rules import all_codes
from xlbuild.mastermind.search.simple import play, simple_guess
from xlbuild.mastermind.search.tables import load_tables
from xlbuild.mastermind.tasks.solving import try_secrets
from xlbuild.sheet.style import ALARM, GOLD, STEEL
from xlbuild.verdicts.scenarios import check_scenarios

RESULTS = {"Simple": (14721, 12), "Consistent": (7471, 9), "Knuth": (5801, 5), "Optimal": (5625, 6)}
TWINS = {"Simple": simple_guess} | {
    name: tree.__getitem__ for name, tree in load_tables().trees.items()
}
SAMPLE = [(1, 1, 1, 1), (6, 6, 6, 6), (2, 5, 5, 2), *all_codes()[100::300]]


@pytest.fixture(scope="module")
def model(built):
    return model_of(built("mastermind-solver"))


@pytest.fixture(scope="module")
def opened(model):
    return Window(model.path)


@pytest.fixture
def window(opened):
    settings = {"Secret": [6, 2, 4, 1], "Strategy": "Optimal"}
    return opened.enter({**settings, "AllAskScores": [], "AllFixedScores": []})


@pytest.mark.parametrize(
    "strategy",
    [pytest.param(name, marks=[pytest.mark.slow] * (name != "Optimal")) for name in RESULTS],
)
def test_every_secret(model, opened, strategy):
    games = {}
    finding = try_secrets(model, own_solver(model, strategy), played=games)
    assert finding.figures["optimum"] == 5625
    assert_right(finding, 1296)  # This includes that equal clues lead to equal guesses.
    assert (finding.figures["total"], finding.figures["worst"]) == RESULTS[strategy]
    assert games == {secret: play(TWINS[strategy], secret) for secret in all_codes()}

    column = "BCDE"[list(RESULTS).index(strategy)]
    *counts, total, average, worst = opened[f"Compare!{column}4:{column}18"]
    assert +Counter(dict(enumerate(counts, start=1))) == Counter(map(len, games.values()))
    assert (total, worst, average) == (*RESULTS[strategy], total / 1296)


@pytest.mark.parametrize(
    ("program", "secrets"),
    [("office", SAMPLE), pytest.param("formulas", SAMPLE[2:4], marks=pytest.mark.slow)],
    indirect=["program"],
)
def test_a_sample_of_secrets(model, program, secrets):
    for strategy in ("Simple", "Optimal"):
        games = {}
        try_secrets(model, own_solver(model, strategy), secrets, run_in(program), games)
        assert games == {secret: play(TWINS[strategy], secret) for secret in secrets}


@in_programs("office", pytest.param("formualizer", marks=pytest.mark.slow))
def test_ask_and_fixed(model, program):
    asked = [
        ask_play(name, secret, play(twin, secret))
        for name, twin in TWINS.items()
        for secret in SAMPLE
    ]
    assert_right(check_scenarios(model, "Ask", asked, run_in(program)))
    assert_right(
        check_scenarios(model, "Fixed", [fixed_play(model, s) for s in SAMPLE], run_in(program))
    )


@pytest.mark.slow
@in_programs("office")
def test_fixed_in_libreoffice(model, program):
    assert_right(check_scenarios(model, "Fixed", [fixed_play(model, SAMPLE[-1])], run_in(program)))


@pytest.mark.slow
def test_fixed_decodes_every_code(model):
    assert_right(
        check_scenarios(model, "Fixed", [fixed_play(model, code) for code in all_codes()]), 1296
    )


@pytest.mark.slow
def test_n_starts_another_code_on_ask_and_on_fixed(model):
    secret = SAMPLE[-1]
    asked = ask_play("Knuth", secret, play(TWINS["Knuth"], secret))
    for sheet, game in ("Ask", asked), ("Fixed", fixed_play(model, secret)):
        assert_right(check_scenarios(model, sheet, [on_a_roll(game, sheet, earlier=2)]))


def test_ask_and_fixed_never_read_the_secret(model):
    answers = [model.named(name) for name in ("AskedGuesses", "AskOutcome", "Decoded")]
    assert Circuit(model, [model.named("Secret")], answers).inputs_read == set()


def test_solve_counts_its_guesses_and_waits_for_valid_settings(window):
    assert window["GuessCount"] == len(play(TWINS["Optimal"], (6, 2, 4, 1)))
    window["Secret"] = [6, 2, "*", 1]
    assert (window["GuessCount"], set(window["Guesses"])) == ("", {""})
    assert window["B2"].startswith("Type a secret")
    window["Strategy"] = "Clever"
    assert (
        window["B2"]
        == window["Ask!B2"]
        == "Pick a strategy on the Solve sheet: Simple, Consistent, Knuth or Optimal."
    )
    assert window.errors() == {}


@pytest.mark.parametrize(
    ("strategy", "blacks", "whites", "outcome", "status", "rows"),
    [
        ("Knuth", [], [], "Playing", "Row 1: type", 1),
        ("Knuth", [0], [], "Playing", "Row 1: type", 1),
        ("Knuth", ["0", "x"], [1], "Playing", "Row 2: blacks and whites are numbers", 2),
        ("Knuth", [4], [], "Solved", "Found your code in 1!", 1),
        (
            "Knuth",
            [0, 3, 1],
            [1, 1, 1],
            "Contradiction",
            "Row 2: 3 black and 1 white is impossible",
            2,
        ),
        ("Knuth", [2], [3], "Contradiction", "Row 1: 2 black and 3 white is impossible", 1),
        (
            "Consistent",
            [0, 0],
            [0, 1],
            "Contradiction",
            "No code gives these scores, from row 2 on",
            2,
        ),
        (
            "Simple",
            [3, 2, 4],
            [0, 0, 0],
            "Contradiction",
            "No code gives these scores, from row 2 on",
            2,
        ),
        ("Simple", [1, 4], [0, 0], "Contradiction", "No code gives these scores, from row 2 on", 2),
        (
            "Simple",
            [1] * 12,
            [0] * 12,
            "Contradiction",
            "No code gives these scores, from row 5 on",
            5,
        ),
    ],
)
def test_ask_says_what_is_wrong_and_where(window, strategy, blacks, whites, outcome, status, rows):
    window["Strategy"], window["YourBlacks"], window["YourWhites"] = strategy, blacks, whites
    assert window["AskOutcome"] == outcome
    assert window["Ask!B2"].startswith(status)
    assert sum(peg != "" for peg in window["AskedGuesses"]) == 4 * rows
    assert window.errors() == {}


def test_fixed_names_no_code_for_missing_or_contradictory_scores(window):
    window["FixedBlacks"], window["FixedWhites"] = [0] * 2, [1] * 2
    assert (window["Decoded"], window["Fixed!B2"][:11]) == ([""] * 4, "Row 3: type")
    window["FixedBlacks"], window["FixedWhites"] = [0] * 6, [0] * 6
    assert (window["Decoded"], window["Fixed!B2"][:13]) == ([""] * 4, "No code gives")


def test_the_chart_holds_the_true_counts(model):
    sheet = openpyxl.load_workbook(model.path)["Compare"]
    cached = [
        [float(point.v) for point in series.val.numRef.numCache.pt]
        for series in sheet._charts[0].series
    ]
    assert cached == [
        [cell.value for cell in column] for column in zip(*sheet["B4:E15"], strict=True)
    ]


@pytest.mark.slow
def test_what_a_player_sees_while_scoring(model):
    screen = Screen(model.path)
    screen["Strategy"], screen["YourBlacks"], screen["YourWhites"] = "Knuth", [1], [1]
    pegs = [look[:2] for look in screen["Ask!D4:G4"]]
    assert pegs == [("➊", "#FF5A36")] * 2 + [("➋", "#3D8BFF")] * 2
    keys = [look[:2] for look in screen["Ask!L4:O4"]]
    assert keys == [("●", "#000000"), ("●", "#FFFFFF"), ("–", "#000000"), ("–", "#000000")]
    assert [look.text for look in screen["Ask!B4:B5"]] == ["1", "▸ 2"]
    for blacks, whites, fill in ([1], [1], STEEL), ([3], [1], ALARM), ([4], [], GOLD):
        screen["YourBlacks"], screen["YourWhites"] = blacks, whites
        assert screen["Ask!B2"].fill == fill
    assert screen.accepts("Strategy", "knuth") and not screen.accepts("Strategy", "Clever")
