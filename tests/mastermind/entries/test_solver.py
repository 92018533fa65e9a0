"""`check` on other people's solvers."""

import pytest

from tests.entries import checked, column, solver, write

pytestmark = pytest.mark.usefixtures("briefly")
FLAGS = ["--secret", "B1:C1", "--guesses", "B4:C6", "--colours", 2]


@pytest.fixture
def check(tmp_path, run):
    def report(cells, guesses="B4:C6"):
        flags = [guesses if flag == "B4:C6" else flag for flag in FLAGS]
        return checked(run, write(tmp_path / "entry.xlsx", cells), *flags)

    return report


def test_a_solver_is_measured_beside_the_optimum(check):
    report = check(solver())
    figures = [report[key] for key in ("ok", "total", "average", "worst", "optimum")]
    assert figures == [True, 8, 2, 3, 8]


def test_a_solver_that_misses_a_code_fails(check):
    report = check(solver(B5=["=1", "=2"]))
    assert (report["wrong"], report["example"]["secret"]) == (1, [2, 2])
    assert "total" not in report
    assert report["warnings"][0].startswith("no guess depends on --secret")


def test_a_solver_that_peeks_fails(check):
    report = check(solver(B5=["=B1", "=C1"]))
    assert (report["wrong"], report["example"]["secret"]) == (1, [2, 1])
    assert "secret 1 2, whose clues so far are the same" in report["example"]["expected"]
    assert report["causes"][0]["kind"] == "peeks"


def test_a_solver_that_stops_once_the_code_is_certain_is_told_so(check):
    report = check(solver(B6=['=""', '=""']))
    assert report["verdict"] == "wrong"
    assert report["causes"][-1]["kind"] == "last guess"
    assert "the average would be 2.000" in report["causes"][-1]["text"]


def test_an_illegal_guess_ends_the_game(check):
    report = check(solver(B5=["=IF(D4=0,3,1)", "=2"]))
    assert report["remarks"] == ["Guess 2 is 3 2, which is no code."]


@pytest.mark.parametrize("guesses", ["B4:C5", "B5:C6"])
def test_a_range_that_is_too_short_gets_a_hint_and_no_verdict(check, guesses):
    report = check(solver(), guesses)
    assert report["reason"].endswith("the guesses go on outside it; try --guesses B4:C6")


def test_a_range_of_the_wrong_width_gets_no_verdict(check):
    assert "must be 2 columns wide" in check(solver(), "B4:E6")["reason"]


def test_a_heading_over_the_turn_numbers_marks_the_guesses_beside_them(tmp_path, run):
    cells = {"A5": "Type the secret", "B5": [3, 1, 4, 1], "A7": ["Try", *"ABCD", "Exact"]}
    cells |= {"B8": [1, 1, 1, 1]} | column("A8", range(1, 11))
    for row in range(8, 18):
        cells[f"F{row}"] = "=" + "+".join(f"({c}{row}={c}$5)*1" for c in "BCDE")
        if row > 8:
            cells[f"B{row}"] = [f"=MOD({c}{row - 1}+F{row - 1},6)+1" for c in "BCDE"]
    report = checked(run, write(tmp_path / "entry.xlsx", cells))
    assert (report["verdict"], report["cells"]) == (
        "wrong",
        {"secret": "B5:E5", "guesses": "B8:E17"},
    )
