"""Saved copies of the hand-out, filled in as learners might."""

import json

import openpyxl
import pytest
from openpyxl.formula.translate import Translator
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula

from tests.entries import SIX_THAT_WORK, checked, column, whites
from xlbuild.mastermind.rules import score
from xlbuild.mastermind.search.telling_pairs import telling_pairs

pytestmark = pytest.mark.usefixtures("briefly")
slow = pytest.mark.slow
BLACKS = "=SUMPRODUCT((B5:E5=G5:J5)*1)"
WHITES = whites(code="B5:E5", guess="G5:J5", blacks="K5")
NAIVE = "=" + "+".join(f"(COUNTIF(B5:E5,{peg}5)>0)" for peg in "GHIJ") + "-K5"
HELPERS = {f"{letter}4": colour for colour, letter in enumerate("NOPQRS", start=1)}
SCORES = [score(*pair) for pair in telling_pairs()]


def filled(cells, formula):
    """One formula, filled over the cells from the top left."""
    grid = list(openpyxl.utils.rows_from_range(cells))
    fill = Translator(formula, grid[0][0]).translate_formula
    return {cell: fill(cell) for row in grid for cell in row}


def scorer(blacks=BLACKS, whites=WHITES, last=304):
    return filled(f"K5:K{last}", blacks) | filled(f"L5:L{last}", whites)


def with_helpers(last=304):
    shared = filled(f"N5:S{last}", "=MIN(COUNTIF($B5:$E5,N$4),COUNTIF($G5:$J5,N$4))")
    return scorer(whites="=SUM(N5:S5)-K5") | HELPERS | shared


def first_that_fits():
    """The lowest code that fits every clue. Beside the codes, a column for each clue rules out."""
    part2, codes = dict.fromkeys(["B6", "C6", "D6", "E6"], 1), {}
    for row, (before, letter) in enumerate(zip("GHIJKLMN", "HIJKLMNO", strict=True), start=6):
        guess = f"'Part 2'!$B${row}:$E${row}"
        blacks, white = (f"'Part 2'!${keys}${row}" for keys in "FG")
        shared = whites(code="B4:E4", guess=guess, blacks=blacks)[1:]
        fits = f"IF(SUMPRODUCT((B4:E4={guess})*1)<>{blacks},1,IF({shared}={white},0,1))"
        codes |= filled(f"{letter}4:{letter}1299", f"=IF({before}4=1,1,{fits})")
        part2[f"I{row + 1}"] = f"=MATCH(0,Codes!{letter}4:{letter}1299,0)"
        part2 |= filled(f"B{row + 1}:E{row + 1}", f"=INDEX(Codes!B$4:B$1299,$I{row + 1})")
    return {"Part 2": part2, "Codes": codes}


@pytest.fixture(scope="module")
def hand_in(built):
    """Saves a copy with these cells on these sheets. Loading is slow, so one book serves all."""
    book = openpyxl.load_workbook(built("mastermind-challenge"))

    def save(path, sheets):
        cells = [(book[s][at], value) for s, own in sheets.items() for at, value in own.items()]
        before = [(cell, cell.value) for cell, _ in cells]
        for cell, value in cells:
            cell.value = value
        book.save(path)
        for cell, value in before:
            cell.value = value
        return path

    book.defined_names["Tally"] = DefinedName(
        "Tally", attr_text="_xlfn.LAMBDA(_xlpm.p,COUNTIF(_xlpm.p,_xlfn.SEQUENCE(6)))"
    )
    return save


@pytest.fixture
def judged(hand_in, run, tmp_path):
    return lambda sheets: checked(run, hand_in(tmp_path / "mine.xlsx", sheets))


def test_an_untouched_copy_gets_no_verdict(built, run):
    assert "no part is attempted" in checked(run, built("mastermind-challenge"))["reason"]


def test_each_attempted_part_is_judged_on_its_own(judged):
    report = judged(
        {
            "Start": {"E1": "Ada"},
            "Part 1": with_helpers(),
            "Part 2": {"B6": 6, "C6": 2, "D6": 4, "E6": 1},
            "Part 3": column("B5", SIX_THAT_WORK),
        }
    )
    part1, part2, part3 = report["findings"]
    assert (report["name"], report["verdict"]) == ("Ada", "wrong")
    assert (part1["task"], part1["wrong"], part1["tried"] > 600) == ("scorer", 0, True)
    assert (part2["task"], part2["wrong"]) == ("solver", 1295)
    assert part2["causes"][0]["kind"] == "typed"
    assert (part3["task"], part3["wrong"], part3["size"]) == ("fixed", 0, 6)


def test_copied_scores_fail(judged):
    blacks, whites = zip(*SCORES, strict=True)
    report = judged({"Part 1": column("K5", blacks) | column("L5", whites)})
    assert (report["verdict"], len(report["findings"])) == ("wrong", 1)
    assert report["causes"][0]["kind"] == "typed"


LOOKED_UP = "=INDEX(Workings!$D$6:$D$305,A5)"
BY_ROW = (
    "=_xlfn.MAP(A5:A304,K5:K304,_xlfn.LAMBDA(_xlpm.n,_xlpm.b,4-_xlpm.b-"
    "SUM(ABS(Tally(INDEX(TestCodes,_xlpm.n,0))-Tally(INDEX(TestGuesses,_xlpm.n,0))))/{}))"
)
MODERN = "=_xlfn.LET(_xlpm.gap,Tally(B5:E5)-Tally(G5:J5),4-K5-SUM(ABS(_xlpm.gap))/2)"


def spilt(formula):
    return filled("K5:K304", BLACKS) | {"L5": ArrayFormula("L5:L304", formula)}


PART_1 = {
    "a naive formula": (lambda: scorer(whites=NAIVE), "wrong", ""),
    "the hidden scores": (lambda: scorer(whites=LOOKED_UP), "wrong", ""),
    "one row": (lambda: scorer(last=5), "right", "on 1 of the 300 rows"),
    "some rows": (lambda: scorer(last=20), "right", "on 16 of the 300 rows"),
    "blacks alone": (lambda: filled("K5:K304", BLACKS), "wrong", '"credit": 0.5'),
    "wrong blacks alone": (lambda: {"K5": "=SUMPRODUCT((B5:D5=G5:I5)*1)"}, "wrong", ""),
    "helpers stop short": (lambda: with_helpers(last=200), "wrong", "Some rows are right"),
    "a $ too many": (lambda: scorer(BLACKS.replace("B5:E5", "B$5:E$5")), "wrong", "$ signs"),
    "a row typed over": (lambda: scorer() | {"L99": SCORES[94].whites}, "wrong", '"sheet row": 99'),
    "LET and LAMBDA": (
        lambda: {
            cell: ArrayFormula(cell, text) for cell, text in scorer(whites=MODERN, last=9).items()
        },
        "right",
        "formulon",
    ),
    "one formula for all rows": (lambda: spilt(BY_ROW.format(2)), "right", "formulon"),
    "a wrong one for all rows": (lambda: spilt(BY_ROW.format(1)), "wrong", ""),
}


@slow
@pytest.mark.parametrize("attempt", PART_1)
def test_part_1(judged, attempt):
    cells, verdict, words = PART_1[attempt]
    report = judged({"Part 1": cells()})
    assert (report["verdict"], words in json.dumps(report)) == (verdict, True), report


@slow
def test_a_solver_that_works_beside_the_codes(judged, monkeypatch):
    monkeypatch.setattr("xlbuild.mastermind.tasks.solving.SAMPLE", 5)
    report = judged(first_that_fits())
    assert (report["verdict"], report["total"], report["worst"]) == ("right", 7471, 9)


@slow
def test_a_solver_that_reads_the_secret(judged):
    report = judged({"Part 2": filled("B6:E6", "=B4")})
    assert report["verdict"] == "wrong" and report["causes"][0]["kind"] == "peeks"


@slow
@pytest.mark.parametrize(
    ("guesses", "verdict"),
    [
        ([None, " ", "5 6 2 2", *map(int, SIX_THAT_WORK[1:])], "right"),
        (SIX_THAT_WORK[:5], "wrong"),
        ([*SIX_THAT_WORK, 1237], "none"),
        ([12, 13, 45, 46, 21], "none"),  # These would do on a board of two pegs.
    ],
)
def test_part_3(judged, guesses, verdict):
    assert judged({"Part 3": column("B5", guesses)})["verdict"] == verdict


@slow
def test_collect_and_mark(hand_in, office, run, tmp_path):
    folder = tmp_path / "entries"
    folder.mkdir()
    ada = {"Start": {"E1": "Ada"}, "Part 1": with_helpers(), "Part 3": column("B5", SIX_THAT_WORK)}
    office.open(hand_in(tmp_path / "ada.xlsx", ada))
    office.save(folder / "a.xlsx")
    hand_in(folder / "b.xlsx", {"Start": {"E1": "Bo"}, "Part 1": scorer(whites=NAIVE)})
    status, out, _ = run("mark", folder, "-o", tmp_path / "marks.xlsx", "--json")
    assert status == 0
    assert [(row["name"], row["task"], row["verdict"]) for row in json.loads(out)] == [
        ("Ada", "scorer", "right"),
        ("Ada", "fixed", "right"),
        ("Bo", "scorer", "wrong"),
    ]


@slow
def test_work_on_a_new_sheet_counts(built, run, tmp_path):
    book = openpyxl.load_workbook(built("mastermind-challenge"))
    sheet = book.create_sheet("Mine")
    for row in ["Fixed guesses", *SIX_THAT_WORK]:
        sheet.append([row])
    book.save(tmp_path / "mine.xlsx")
    [finding] = checked(run, tmp_path / "mine.xlsx")["findings"]
    assert (finding["task"], finding["verdict"]) == ("fixed", "right")
