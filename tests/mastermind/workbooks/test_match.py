import pytest

from scripts import downloads
from tests.engines import Window, run_in
from tests.support import ROOT, assert_right, edited, in_programs, model_of, styled
from xlbuild import check_workbook
from xlbuild.mastermind.checks.match import first_entry, match_play
from xlbuild.mastermind.rules import spell
from xlbuild.mastermind.secret import match_codes, secret_code
from xlbuild.mastermind.tasks.scoring import try_pairs
from xlbuild.verdicts.findings import Effort
from xlbuild.verdicts.scenarios import check_scenarios

MATCH = "mastermind-match --game 42"
SMALL = "mastermind-match --game 42 --pegs 2 --colours 3 --guesses 3"
CODES = [int(spell(code)) for code in match_codes(42)]  # 5361, 3141, 5133, ...
TALLY = "P1"


@pytest.fixture(scope="module")
def opened(built):
    return Window(built(MATCH))


@pytest.fixture
def window(opened):
    opened["GameNumber"] = 42
    return opened


def test_rounds_follow_each_other(window):
    window["Entries"] = [1122, "3 3 4 4", "5,3,6,1", 1122, 0, *[2222] * 12, CODES[3]]
    assert window["Round"][:20] == [1] * 3 + [2] * 2 + [3] * 12 + [4, 5, ""]
    assert window["Blacks"][:6] == [0, 1, 4, 1, "", 0]
    assert window["Whites"][:6] == [1, 0, 0, 1, "", 0]
    notes = [note.strip() for note in window["Notes"]]
    assert notes[:5] == [
        "",
        "A probe: guess 1 (1122) had ruled it out.",
        "Cracked in 3! Par 5.",
        "",
        "You gave up. The code was 3141. Par 3.",
    ]
    assert notes[16].startswith("Out of guesses. The code was 5133. Par ")
    assert (window["Cracked"], window["Average"], window["Best"]) == (2, 2, 1)
    assert window["Status"].startswith("Code 5 of 20, guess 1 of 12.")


@pytest.mark.parametrize(
    ("entries", "tally"),
    [
        ([1111], "Cracked 0 of 0"),
        ([0], "Cracked 0 of 1 · 8 over par"),
        ([1111] * 4 + [5361], "Cracked 1 of 1 · average 5.0 · best 5 · level with par"),
        ([0, 1111, 1111, 1111, 3141], "Cracked 1 of 2 · average 4.0 · best 4 · 9 over par"),
        ([1111, 5361, 1111, 3141, 5133], "Cracked 3 of 3 · average 1.7 · best 1 · 7 under par"),
    ],
)
def test_the_tally(window, entries, tally):
    window["Entries"] = entries
    assert window[TALLY] == tally


def test_a_code_that_is_not_found_counts_as_one_more_guess_than_is_allowed(window):
    window["Entries"] = [1111]
    assert window["AgainstPar"] == ""
    window["Entries"] = [*CODES[:2], *[2222] * 12, *["n"] * 17]
    assert window["AgainstPar"] == 2 + 18 * 13 - sum(window["Par"])


def test_the_match_ends_after_twenty_codes(window):
    window["Entries"] = [*CODES, 1122]
    assert window["Round"][19:21] == [20, ""]
    assert (window["Cracked"], window["Notes"][20]) == (20, "Does not count.")
    assert "last of the 20 codes" in window["Status"]


@pytest.mark.parametrize(
    ("entries", "status"),
    [
        ([1122, 1127], "guess 2: “1127” is not 4 numbers from 1 to 6. Type again."),
        ([1122, "*"], "guess 2: “*” is not"),
        ([1122, "a long pasted sentence"], "guess 2: “a long paste” is not"),
        ([1122, "", 5361], "guess 2 is empty, so the entries below it do not count."),
    ],
)
def test_a_typo_or_a_gap_is_named(window, entries, status):
    window["Entries"] = entries
    assert status in window["Status"]
    assert (window["Blacks"][:3], window["Cracked"], window.errors()) == ([0, "", ""], 0, {})


def test_a_typo_uses_up_no_guess(window):
    window["Entries"] = [112, 1122, 11223, 11223, 3344, "x", 5361]
    assert window["Blacks"][:7] == ["", 0, "", "", 1, "", 4]
    assert window["Notes"][4] == "A probe: guess 1 (1122) had ruled it out."
    assert window["Best"] == 3


def test_a_retyped_guess_counts_though_autocomplete_repeats_the_typo(window):
    window["Entries"] = ["5361q", "5361q"]
    assert (window["Blacks"][:2], window["Best"]) == (["", 4], 1)


def test_typos_that_use_up_the_rows_are_named(built):
    window = Window(built(SMALL)).enter({"Entries": ["x"] * 60})
    assert window["Status"].startswith("Typos have used up the last rows.")


def test_the_two_downloads_share_no_code():
    games = {secret_code(downloads.GAME + later) for later in range(100)}
    assert games.isdisjoint(match_codes(downloads.MATCH))
    numbers = [
        Window(downloads.DOWNLOADS / f"{name}.xlsx")["GameNumber"]
        for name in ("mastermind", "mastermind-match")
    ]
    assert numbers == [downloads.GAME, downloads.MATCH]


def test_a_tenth_colour_may_be_typed_as_0(built):
    template = ROOT / "templates" / "bulls-and-cows-0-to-9.toml"
    window = Window(built(f"mastermind-match --game 1 --template {template} --guesses 2"))
    number = next(n for n in range(1, 999) if match_codes(n, 4, 10, False)[0][0] == 10)
    code = "0" + spell(match_codes(number, 4, 10, False)[0][1:])
    window["GameNumber"], window["Entries"] = number, [int(code), code]
    assert window["Blacks"][:2] == ["", 4]
    window["Entries"] = ["N"]
    assert (window["F4"], window["Notes"][0].strip()) == (0, f"You gave up. The code was {code}.")


@pytest.mark.parametrize("number", ["", 10**8, "x"])
def test_a_bad_game_number_stops_the_scoring(window, number):
    window["GameNumber"], window["Entries"] = number, [1122, 0]
    assert "game number" in window["Status"]
    assert (set(window["Secrets"]), window["Blacks"][0], window.errors()) == ({""}, "", {})


def test_nothing_visible_depends_on_a_code_in_play_but_its_clues(window):
    def visible():
        return {cell: value for cell, value in window.results().items() if cell.sheet == "Match"}

    window["Entries"] = [2222]
    before = visible()
    window["GameNumber"] = next(n for n in range(1, 42) if 2 not in match_codes(n)[0])
    assert visible() == before


def test_a_tenth_colour_is_typed_as_x(built):
    window = Window(built("mastermind-match --game 1 --pegs 2 --colours 10 --guesses 1"))
    assert "with X for 10" in window["Status"]
    window["GameNumber"] = next(n for n in range(1, 999) if match_codes(n, 2, 10)[0] == (10, 1))
    window["Entries"] = ["x1"]
    assert window["Cracked"] == 1
    window["Entries"] = [0]
    assert window["Notes"][0].strip() == "You gave up. The code was X1."


@in_programs("office", pytest.param("formualizer", marks=pytest.mark.slow))
def test_whole_matches(built, program):
    model = model_of(built(MATCH))
    plays = [match_play(model, seed) for seed in range(3)]
    assert len(plays[0].typed["Entries"]) > 200
    assert_right(check_scenarios(model, "Matches", plays, run_in(program)))


@pytest.mark.slow
@in_programs("formulas")
def test_a_small_match_in_formulas(built, program):
    model = model_of(built("mastermind-match --game 1 --pegs 2 --colours 2 --guesses 2"))
    plays = [match_play(model, seed) for seed in range(3)]
    assert_right(check_scenarios(model, "Matches", plays, run_in(program)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "size",
    [
        "--pegs 2 --colours 2 --guesses 1 --no-coach",
        "--pegs 2 --colours 3 --guesses 30",
        "--pegs 8 --colours 10 --guesses 2 --no-repeats",
        f"--template {ROOT / 'templates' / 'beginner.toml'} --guesses 4",
        f"--template {ROOT / 'templates' / 'bulls-and-cows-0-to-9.toml'} --guesses 2",
    ],
)
def test_other_sizes(built, size):
    report = check_workbook(built(f"mastermind-match --game 1 {size}"))
    assert report.ok, report.as_text()
    assert not model_of(built(f"mastermind-match --game 1 {size}")).has("Par")


def test_every_pair_on_a_small_board(built):
    model = model_of(built(SMALL))
    assert_right(try_pairs(model, first_entry(model), Effort(exhaustive=True)), 81)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "row", "old", "new", "subject"),
    [
        ("Whites", 0, ")-", ")+", "Entry 1"),
        ("Secrets", 7, "=1,", "=1,1+0*", "Whole matches"),
        ("Cracked", 0, "COUNT", "SUM", "Whole matches"),
    ],
)
def test_check_finds_a_changed_formula(built, tmp_path, name, row, old, new, subject):
    model = model_of(built(SMALL))
    cell = next(model.named(name).rows(row, row + 1).cells())
    path = edited(model.path, tmp_path / "a.xlsx", {cell: lambda text: text.replace(old, new)})
    report = check_workbook(path)
    assert subject in [finding.subject for finding in report.findings if finding.wrong]


@pytest.mark.slow
def test_a_saved_match_passes_check(built, office, tmp_path):
    Window(built(SMALL), office)["Entries"] = [11, 12, 0, 33]
    office.save(tmp_path / "saved.xlsx")
    report = check_workbook(tmp_path / "saved.xlsx")
    assert (report.ok, report.warnings) == (True, [])


def test_it_opens_on_the_first_entry_under_a_frozen_header(built):
    book = styled(built(MATCH))
    assert [s.title for s in book if s.sheet_state == "visible"] == ["Match", "Formulas"]
    sheet = book.active
    assert (sheet.freeze_panes, sheet.sheet_view.selection[-1].activeCell) == ("A4", "D4")
    assert sum(sheet.row_dimensions[row].height for row in range(1, 4 + 12)) * 4 / 3 <= 440
