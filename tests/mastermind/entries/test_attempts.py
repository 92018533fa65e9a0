"""With no flags, `check` accounts for the whole answer: its last cells, and each attempt."""

import pytest

from tests.entries import BLACKS, checked, column, scorer, solver, whites, write

pytestmark = pytest.mark.usefixtures("briefly")
NAIVE = "=SUMPRODUCT(--(COUNTIF(B1:E1,B2:E2)>0))-B4"
UNLABELLED = dict.fromkeys(["A1", "A2", "A4", "A5"])


@pytest.fixture
def check(tmp_path, run):
    def report(cells, *flags, **options):
        return checked(run, write(tmp_path / "entry.xlsx", cells, **options), *flags)

    return report


def kinds(report):
    return [cause["kind"] for cause in report["causes"]]


def beside(formula):
    return {"G4": "Black", "H4": BLACKS, "G5": "White", "H5": formula.replace("B4", "H4")}


def test_attempts_that_differ_get_no_single_verdict(check):
    report = check(scorer(B5=NAIVE) | beside(whites()))
    assert report["verdict"] == "none" and "credit" not in report
    assert [(a["cells"]["whites"], a["verdict"]) for a in report["attempts"]] == [
        ("B5", "wrong"),
        ("H5", "right"),
    ]
    assert "--blacks H4 --whites H5 (right)" in report["reason"]


def test_attempts_that_agree_get_their_verdict(check):
    report = check(scorer() | beside(whites()))
    assert (report["verdict"], len(report["attempts"])) == ("right", 2)


def test_names_outrank_labels(check):
    names = {"MyBlacks": "Sheet!$H$4", "MyWhites": "Sheet!$H$5"}
    report = check(scorer(B5=NAIVE) | beside(whites()), names=names)
    assert (report["verdict"], report["cells"]["whites"]) == ("right", "H5")


def test_probing_establishes_a_pass_and_never_a_fault(check):
    assert check(scorer(**UNLABELLED))["verdict"] == "right"
    report = check(scorer(B5=NAIVE, **UNLABELLED))
    assert report["verdict"] == "none"
    assert report["reason"].endswith("--code B1:E1 --guess B2:E2 --blacks B4 --whites B5")


HITS_AND_BLOWS = '=IF(B4=0,"",IF(B4=1,"",B4)&"H")&IF({0}=0,"",IF({0}=1,"",{0})&"B")'


@pytest.mark.parametrize(
    ("result", "verdict"),
    [
        (HITS_AND_BLOWS.format("B5"), "right"),
        (HITS_AND_BLOWS.format("B4+B5"), "wrong"),
        ('=CHAR(97+B4*5+B5)&"zzq"&CHAR(100+B5)', "none"),
        ('=IF(B4=4,"You win",IF(B5=0,"Cold","Warm"))', "right"),
    ],
)
def test_the_answer_is_the_last_cell_in_the_flow(check, result, verdict):
    assert check(scorer(A7="Result", B7=result))["verdict"] == verdict


def test_a_check_of_a_count_is_not_the_count(check):
    assert check(scorer(A7="Black OK?", B7='=IF(B4=2,"yes","no")'))["verdict"] == "right"


def test_a_label_over_a_test_for_each_peg_is_that_of_their_sum(check):
    tests = {"B4": [f"=IF({c}1={c}2,1,0)" for c in "BCDE"], "F4": "=SUM(B4:E4)"}
    report = check(scorer(B5=whites(blacks="F4"), **tests))
    assert (report["verdict"], report["cells"]["blacks"]) == ("right", "F4")


@pytest.mark.parametrize(
    ("changes", "expected", "credit"),
    [
        ({"B5": NAIVE}, ["repeats", "count"], 0.5),
        ({"B5": whites()[:-3]}, ["total", "count"], 0.5),
        ({"B4": whites(blacks="B5"), "B5": BLACKS}, ["swapped"], 0),
        ({"B5": whites([1, 2, 3, 4, 6])}, ["colour", "count"], 0.5),
        ({"B5": None, "A5": None}, ["missing"], 0.5),
        ({"B5": 1}, ["typed", "count"], 0.5),
    ],
)
def test_causes_and_credit(check, changes, expected, credit):
    report = check(scorer(**changes))
    assert (kinds(report), report["credit"]) == (expected, credit)


def test_a_game_without_repeats_passes_with_its_flag(check):
    assert check(scorer(B5=NAIVE), "--no-repeats")["verdict"] == "right"


@pytest.mark.parametrize(("colours", "words"), [(range(6), "0 to 5"), (range(1, 5), "1 to 4")])
def test_another_game_is_not_failed(check, colours, words):
    report = check(scorer(B5=whites(colours)))
    assert report["verdict"] == "right"
    assert f"Its colours were taken to be {words}." in report["remarks"]


def test_a_colour_that_the_file_shows_is_part_of_its_game(check):
    assert check(scorer(B1=[1, 2, 3, 6], B5=whites(range(1, 5))))["verdict"] == "wrong"
    assert check(scorer(H1="With 8 colours"))["verdict"] == "wrong"


def test_signs_that_are_learnt_are_named(check):
    cells = scorer(A4=None, A5=None, A7="Feedback", B7='=REPT("O",B4)&REPT("X",B5)')
    assert "In its score, O was taken for a black and X for a white." in check(cells)["remarks"]


def test_a_solver_is_all_of_its_turns_and_no_scorer(check):
    report = check(solver(B6=['=IF(D5=2,"",2)', '=IF(D5=2,"",1)']), "--colours", 2)
    assert [(f["task"], f["verdict"]) for f in report["findings"]] == [("solver", "right")]
    assert report["cells"] == {"secret": "B1:C1", "guesses": "B4:C6"}


def test_a_solver_may_run_upwards(check):
    cells = {"A6": "Secret", "B6": [1, 2], "B1": "Guess", "D1": "Black", "B4": [1, 1]}
    cells |= {"B3": ["=IF(D4=0,2,1)", "=2"], "B2": ["=IF(D3=2,0,2)", "=IF(D3=2,0,1)"]}
    cells |= column("D2", [f"=SUMPRODUCT(--(B{r}:C{r}=$B$6:$C$6))" for r in (2, 3, 4)])
    assert check(cells, "--colours", 2)["total"] == 8
