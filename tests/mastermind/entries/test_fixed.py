"""`check` on fixed sets of guesses."""

import pytest

from tests.entries import SIX_THAT_WORK, checked, column, write
from xlbuild import score

pytestmark = pytest.mark.usefixtures("briefly")
DIGITS = [list(map(int, guess)) for guess in SIX_THAT_WORK]
LETTERS = [guess.translate(str.maketrans("123456", "RGBYOP")) for guess in SIX_THAT_WORK]


@pytest.fixture
def check(tmp_path, run):
    return lambda cells, at: checked(run, write(tmp_path / "entry.xlsx", cells), "--fixed", at)


@pytest.mark.parametrize(
    ("cells", "address"),
    [
        (column("B2", DIGITS), "B2:E7"),
        (column("B2", DIGITS), "B2:E40"),
        (column("B2", map(int, SIX_THAT_WORK)), "B2:B7"),
        (column("B1", ["My set", *SIX_THAT_WORK]), "B:B"),
        (column("B2", LETTERS), "B2:B7"),
        (column("B2", (" ".join(guess) for guess in SIX_THAT_WORK)), "B2:B7"),
        (column("B2", (f"={guess}" for guess in SIX_THAT_WORK)), "B2:B7"),
        (column("A2", ([at, *guess] for at, guess in enumerate(DIGITS, 1))), "A2:E7"),
        (column("B2", map(list, zip(*DIGITS, strict=True))), "B2:G5"),
    ],
)
def test_a_set_that_works_gets_its_size(check, cells, address):
    report = check(cells, address)
    assert (report["verdict"], report["size"], report["tried"]) == ("right", 6, 1296)


def test_a_set_that_fails_gets_two_codes_that_it_confuses(check):
    one, other = check(column("B2", DIGITS[:5]), "B2:E6")["example"]["codes"]
    assert one != other
    assert all(score(one, guess) == score(other, guess) for guess in DIGITS[:5])


@pytest.mark.parametrize(
    ("cells", "address", "words"),
    [
        ({}, "B2:E6", "try --fixed B2:E7"),
        ({}, "B2:D7", "try --fixed B2:E7"),
        ({"C4": 7}, "B2:E7", "Sheet!B4:E4 holds 5 7 4 6, which is no guess"),
        ({}, "H2:K7", "no guess in"),
    ],
)
def test_a_doubtful_range_gets_no_verdict(check, cells, address, words):
    assert words in check(column("B2", DIGITS) | cells, address)["reason"]


@pytest.mark.parametrize(
    "rows",
    [[*DIGITS[:3], None, *DIGITS[3:]], [*DIGITS[:5], ["=1+2", *DIGITS[5][1:]]]],
    ids=["an empty row", "a calculated peg"],
)
def test_a_labelled_set_is_judged_whole(run, tmp_path, rows):
    report = checked(run, write(tmp_path / "entry.xlsx", column("A1", ["Fixed set", *rows])))
    assert (report["verdict"], report["size"]) == ("right", 6)
