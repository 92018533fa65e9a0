"""`check` on other people's scorers, with flags that say where the cells are."""

import pytest

from tests.entries import BLACKS, RANGES, checked, scorer, whites, write
from tests.support import assert_refused

COLOUR_PRESENT = "=" + "+".join(f"MIN(1,COUNTIF(B1:E1,{c}2))" for c in "BCDE") + "-B4"
WORDS = ["Red", "Green", "Blue", "Teal", "Gold", "Plum"]


@pytest.fixture
def entry(tmp_path, briefly):
    return lambda cells, **options: write(tmp_path / "entry.xlsx", cells, **options)


@pytest.mark.slow
def test_a_right_scorer(tmp_path, run):
    path = write(tmp_path / "entry.xlsx", scorer(B1=["=RANDBETWEEN(1,6)"] * 4))
    report = checked(run, path, *RANGES)
    assert (report["verdict"], report["wrong"]) == ("right", 0)
    assert report["tried"] > 7000
    assert "example" not in report


@pytest.mark.slow
def test_a_wrong_scorer_gets_its_simplest_example(tmp_path, run):
    path = write(tmp_path / "entry.xlsx", scorer(B5=COLOUR_PRESENT))
    assert checked(run, path, *RANGES)["example"] == {
        "code": [1, 1, 1, 2],
        "guess": [1, 1, 1, 1],
        "expected": {"blacks": 3, "whites": 0},
        "got": {"blacks": 3, "whites": 1},
    }
    assert "code      1 1 1 2\n    guess     1 1 1 1\n" in run("check", path, *RANGES)[1]


def test_exhaustive_counts_exactly(entry, run):
    path = entry(scorer(B4=BLACKS + "+IF(AND(B1=3,C1=2,D1=1,E1=3,B2=2),1,0)"))
    report = checked(run, path, *RANGES, "--exhaustive", "--colours", 3)
    assert (report["tried"], report["wrong"]) == (81 * 81, 27)


def test_sheet_names_and_defined_names(entry, run):
    path = entry(scorer(), title="Jo's game", names={"TheCode": "'Jo''s game'!$B$1:$E$1"})
    flags = "--code", "thecode", "--guess", "'jo''s game'!$b$2:$e$2"
    assert checked(run, path, *flags, *RANGES[4:])["ok"]


def test_an_error_value_is_a_wrong_score(entry, run):
    report = checked(run, entry(scorer(B5=whites() + "+0/(B1-B2+1)")), *RANGES)
    assert report["example"]["got"]["whites"] == "#DIV/0!"


@pytest.mark.parametrize(
    ("colours", "dropdowns", "flags"),
    [
        (WORDS, {"B2:E2": f'"{",".join(WORDS)}"'}, []),
        (WORDS, {}, ["--symbols", ", ".join(WORDS)]),
        (list("ABCDEF"), {}, ["--symbols", "A,B,C,D,E,F"]),
        (list(range(6)), {}, []),
        (list(range(1, 9)), {"B1:E2": '"1,2,3,4,5,6,7,8"'}, []),
    ],
)
def test_a_fault_is_found_in_the_workbooks_own_colours(entry, run, colours, dropdowns, flags):
    cells = scorer(B1=colours[:4], B2=colours[:4])
    path = entry(cells | {"B5": whites(colours)}, dropdowns=dropdowns)
    assert checked(run, path, *RANGES, *flags)["ok"]
    path = entry(cells | {"B5": whites(colours[:-1])}, dropdowns=dropdowns)
    assert colours[-1] in checked(run, path, *RANGES, *flags)["example"]["code"]


def test_colours_that_the_file_does_not_show_are_asked_for(entry, run):
    path = entry(scorer(B1=WORDS[:4], B2=WORDS[:4], B5=whites(WORDS[:4])))
    assert_refused(run("check", path, *RANGES), "besides Red, Green, Blue, Teal", "--symbols")


def test_a_scorer_for_other_numbers_is_not_failed(entry, run):
    report = checked(
        run, entry(scorer(B1=[7, 2, 3, 4], B2=[2, 2, 3, 3], B5=whites(range(2, 8)))), *RANGES
    )
    assert report["ok"] and "Its colours were taken to be 2 to 7." in report["remarks"]


def test_text_digits_in_only_the_code_never_match(entry, run):
    report = checked(run, entry(scorer(B1=list("1212"))), *RANGES, "--colours", 2)
    assert report["verdict"] == "wrong"
    assert "one of the code and the guess holds its digits as text" in report["warnings"]


@pytest.mark.parametrize(
    ("cells", "remarks"),
    [
        ({}, ["no helper cells"]),
        ({"B4": "=H1", "H1": BLACKS}, []),
        (
            {
                "B4": "=(B1=B2)+(C1=C2)",
                "B5": "=(B4=0)*((B1=C2)+(C1=B2))",
                "B1": [1, 2],
                "B2": [1, 2],
            },
            ["no helper cells", "no functions"],
        ),
    ],
)
def test_the_extra_challenges(entry, run, cells, remarks):
    ranges = [text.replace("E", "C") for text in RANGES] if "B1" in cells else RANGES
    report = checked(run, entry(scorer(**cells)), *ranges)
    assert report["ok"]
    assert report.get("remarks", []) == [f"Meets the extra challenge: {r}." for r in remarks]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"B1:E1": "Nowhere!B1:E1"}, "its sheets: Sheet"),
        ({"B1:E1": "B:B"}, "2 to 8 cells"),
        ({"B2:E2": "B2:D2"}, "4 cells like --code"),
        ({"B1:E1": "B1:D1", "B2:E2": "B2:D2"}, "also reads Sheet!E1 and Sheet!E2"),
        ({"B2:E2": "B1:E1"}, "share"),
        ({"B2:E2": "B9:E9"}, "neither score depends on --guess"),
        ({"B4": "B4:B5"}, "one cell"),
        ({"B4": "H9"}, "holds no formula"),
        ({"--whites": "--secret"}, "for a scorer"),
    ],
)
def test_wrong_ranges_get_no_verdict(entry, run, change, words):
    flags = [change.get(word, word) for word in RANGES]
    assert_refused(run("check", entry(scorer()), *flags), words)


@pytest.mark.parametrize("symbols", ["A", "A,B,a", "A B C"])
def test_bad_symbols_are_refused(entry, run, symbols):
    assert_refused(run("check", entry(scorer()), "--symbols", symbols), "2 to 10 different")


def test_json_says_why_there_is_no_verdict(run, tmp_path):
    (tmp_path / "text.xlsx").write_text("hello")
    report = checked(run, tmp_path / "text.xlsx")
    assert report["verdict"] == "none"
    assert "no .xlsx" in report["reason"]
