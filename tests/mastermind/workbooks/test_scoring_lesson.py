import re

import pytest

from tests.appearance import Screen
from tests.engines import Window, run_in
from tests.scorers import check_pairs
from tests.support import assert_right, edited, model_of
from xlbuild import check_workbook
from xlbuild.engine.reading.syntax import Group, Operator, terms, walk
from xlbuild.mastermind.checks.scoring_lesson import method
from xlbuild.mastermind.rules import patterns, score
from xlbuild.mastermind.screens.scoring_lesson.scoring import METHODS
from xlbuild.mastermind.tasks.pairs import sample_pairs
from xlbuild.sheet import style


@pytest.fixture(scope="module")
def model(built):
    return model_of(built("mastermind-scoring"))


def formulas_of(model, name):
    return {
        model.formulas[cell]: reads
        for cell, reads in method(model, name).circuit(model).formulas.items()
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", METHODS)
def test_the_patterns_in_libreoffice(model, office, name):
    assert_right(check_pairs(model, method(model, name), patterns(), run_in(office)), 4111)


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize(
    ("program", "step"),
    [("formualizer", 60), pytest.param("formulas", 240, marks=pytest.mark.slow)],
    indirect=["program"],
)
def test_a_sample(model, program, step, name):
    pairs = sample_pairs(4, 6)[::step]
    assert_right(check_pairs(model, method(model, name), pairs, run_in(program)))


@pytest.mark.slow
def test_every_pair(model):
    findings = check_workbook(model.path, exhaustive=True).findings
    assert [(finding.tried, finding.wrong) for finding in findings] == [(1_679_616, 0)] * 4


def test_method_3_reads_only_the_code_and_the_guess(model):
    reads = formulas_of(model, "Single")
    assert len(reads) == 2
    assert all(
        set(areas) == {model.named("Code"), model.named("Guess")} for areas in reads.values()
    )


def operations(model, name):
    """The operators and functions in all of a method's formulas."""
    parts = [part for formula in formulas_of(model, name) for part in walk(terms(formula))]
    functions = {part.name for part in parts if isinstance(part, Group)} - {""}
    return functions | {part for part in parts if isinstance(part, Operator)}


def test_method_4_uses_arithmetic_alone(model):
    assert operations(model, "Arithmetic") == {*"+-*/"}
    assert "COUNTIF" in operations(model, "Helper")
    formulas = formulas_of(model, "Arithmetic")
    assert all(area.size == 1 for areas in formulas.values() for area in areas)
    assert {divisor for formula in formulas for divisor in re.findall("/(.*)", formula)} == {
        "14400"
    }


def test_method_4_gives_exact_whole_numbers(model):
    scorer = method(model, "Arithmetic")
    window = Window(model.path)
    results = window.program.calculate(
        [scorer.code, scorer.guess], [scorer.blacks, scorer.whites], patterns()[::9]
    )
    assert [(b, w) for [b], [w] in results] == [score(*pair) for pair in patterns()[::9]]


def test_the_documented_examples_are_worked(model):
    window = Window(model.path)
    assert (window["Examples!J5:J8"], window["Examples!AC5:AC8"]) == ([2, 2, 1, 0], [0, 2, 2, 0])
    assert all(cell in model.formulas for cell in model.area("Examples!J5:AC8").cells())


def test_a_bad_peg_is_pointed_out(model):
    window = Window(model.path)
    window["Code"] = [1, 2, 3, 7]
    assert window["G3"].startswith("Make all eight pegs")


def test_your_turn_ticks_only_a_right_answer(model):
    window = Window(model.path)
    window["MyCode"], window["MyGuess"] = [1, 2, 3, 4], [2, 1, 5, 5]
    assert window["'Your turn'!D6:D7"] == ["", ""]
    window["MyBlacks"], window["MyWhites"] = 0, 3
    assert window["'Your turn'!D6:D7"] == ["✓", "✗"]


def test_your_turn_starts_on_a_pair_that_stays_and_that_trips_the_commonest_mistake(model):
    code, guess = model.values(model.named("MyCode")), model.values(model.named("MyGuess"))
    blacks, whites = score(code, guess)
    for one, other in (code, guess), (guess, code):
        assert sum(peg in other for peg in one) - blacks != whites
    words = " ".join(str(text) for at, text in model.constants.items() if at.sheet == "Your turn")
    assert "One pair proves little" in words and "mastermind-challenge" in words


@pytest.mark.parametrize("is_cut", [False, True])
def test_a_peg_that_was_cut_and_pasted_is_pointed_out_in_red(model, tmp_path, is_cut):
    """Cutting C3 onto B3 moves each reference to C3 alone, and none to the whole row."""
    readers = [c for c, text in model.formulas.items() if c.sheet == "Scoring" and "$3" in text]
    edits = {
        cell: moved
        for cell in readers
        if (moved := re.sub(r"C\$3", "B$3", model.formulas[cell])) != model.formulas[cell]
    }
    screen = Screen(edited(model.path, tmp_path / "cut.xlsx", edits if is_cut else {}))
    screen["Code"], screen["Guess"] = [1, 1, 2, 2], [1, 2, 1, 1]
    assert (screen["HelperWhites"].text != "2") == is_cut
    assert screen["G3"].text.startswith("A peg was cut") == is_cut
    assert (screen["G3"].fill == style.BAD_NEWS.fill) == is_cut
