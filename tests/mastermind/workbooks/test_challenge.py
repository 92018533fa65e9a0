"""The hand-out as a learner sees it. tests/mastermind/checks has the marking."""

from collections import Counter

import openpyxl
import pytest

from tests.appearance import Screen
from tests.engines import Window
from tests.hand_outs import rearranged, stale_after_recalculating
from tests.support import edited, in_programs, model_of
from xlbuild.engine.reading.cells import in_rows
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.mastermind.rules import all_codes, score, spell
from xlbuild.mastermind.search.simple import play
from xlbuild.mastermind.search.tables import load_tables
from xlbuild.mastermind.search.telling_pairs import telling_pairs
from xlbuild.sheet.hand_out import BAD, GOOD, STATUS

SIX = [int(spell(guess)) for guess in load_tables().fixed]
BLACKS, WHITES = map(list, zip(*(score(*pair) for pair in telling_pairs()), strict=True))
PROGRESS = ["E10", "E11", "E12"]


@pytest.fixture(scope="module")
def path(built):
    return built("mastermind-challenge")


@pytest.fixture(scope="module")
def opened(path):
    return Window(path)


@pytest.fixture
def window(opened):
    """One window serves many tests, which is far quicker than opening one for each."""
    empty = {name: [] for name in ("MyBlacks", "MyWhites", "MyGuesses", "MyFixed")}
    return opened.enter(empty | {"Secret": [6, 2, 4, 1]})


def test_nothing_is_started(window):
    assert [window[cell] for cell in PROGRESS] == ["Not started"] * 3
    assert window["Passed"] == 0
    assert {*window["Blacks"], *window["Whites"], *window["ToldApart"]} == {""}


def test_no_answer_is_given_away(path):
    model = model_of(path)
    pegs = [model.named(name) for name in ("TestCodes", "TestGuesses", "Secret", "MyGuesses")]
    circuit = Circuit(model, pegs, [model.named(name) for name in ("Blacks", "Whites")])
    assert not circuit.functions() & {"COUNTIF", "MIN", "SUMPRODUCT"}
    texts = [*model.formulas.values(), *map(str, model.constants.values())]
    times = Counter(word for text in texts if "the code" not in text for word in text.split())
    # Each stands as often as a code of no interest. Those up to 1,296 are row numbers too.
    assert all(times[str(guess)] == times[str(guess - 1)] for guess in SIX if guess % 10 > 1)
    shown = [
        s.title for s in openpyxl.load_workbook(path, read_only=True) if s.sheet_state == "visible"
    ]
    assert shown == ["Start", "Part 1", "Part 2", "Codes", "Part 3", "Formulas"]


def test_the_lists_of_pairs_and_codes(window):
    codes, guesses, every = (
        list(map(tuple, in_rows(window[name], 4)))
        for name in ("TestCodes", "TestGuesses", "AllCodes")
    )
    assert (list(zip(codes, guesses, strict=True)), every) == (telling_pairs(), all_codes())


@pytest.mark.parametrize(
    ("blacks", "whites", "passed", "beside", "advice"),
    [
        (BLACKS, WHITES, 300, ["✓", "✓", "✓", "✓"], "Extra credit"),
        (list(map(str, BLACKS)), WHITES, 300, ["✓", "✓", "✓", "✓"], "Extra credit"),
        ([2], [0], 1, ["✓", "", "", ""], "fill down, helper cells too: pair 2 is empty"),
        (BLACKS, [], 0, ["", "", "", ""], "Pair 1 still needs its whites"),
        (
            BLACKS,
            [0, 2, 3, *WHITES[3:]],
            299,
            ["✓", "✓", "✗ 1, 2", "✓"],
            "Pair 3: the code 1234 and the guess 1323 score blacks 1, whites 2. "
            "You have blacks 1, whites 3.",
        ),
        ([2, "*"], [0], 1, ["✓", "✗ 2, 2", "", ""], "You have blacks *, whites empty."),
    ],
)
def test_part_1(window, blacks, whites, passed, beside, advice):
    window.enter({"MyBlacks": blacks, "MyWhites": whites})
    assert (window["Passed"], window["'Part 1'!M5:M8"]) == (passed, beside)
    assert advice in window["ScorerStatus"]
    assert (
        window[PROGRESS[0]] == "✗ " * any("✗" in sign for sign in beside) + f"{passed} of 300 right"
    )


def test_a_changed_pair_is_not_marked(window):
    window.enter({"MyBlacks": BLACKS, "MyWhites": WHITES, "'Part 1'!B6": 2})
    advice, passed = window["ScorerStatus"], window["Passed"]
    window["'Part 1'!B6"] = 1
    assert (
        advice
        == "Pair 2 has been changed. Undo that, or put back the code 1234 and the guess 1243."
    )
    assert passed == 299


@in_programs("formualizer", pytest.param("office", marks=pytest.mark.slow))
def test_part_2_scores_by_the_rules(path, program):
    """Each code is a guess once, and each secret meets every half and many mixes."""
    model, codes = model_of(path), all_codes()
    games = [(codes[(first * 131) % 1296], codes[first::108]) for first in range(108)]
    program.open(path)
    results = program.calculate(
        [model.named("Secret"), model.named("MyGuesses")],
        [model.named("Blacks"), model.named("Whites")],
        [[secret, [peg for guess in guesses for peg in guess]] for secret, guesses in games],
    )
    assert [list(zip(*result, strict=True)) for result in results] == [
        [score(secret, guess) for guess in guesses] for secret, guesses in games
    ]


def test_a_score_in_part_2_reads_no_other_guess(path):
    model = model_of(path)
    guesses = model.named("MyGuesses")
    for row in 0, 5, 11:
        outputs = [model.named(name).rows(row, row + 1) for name in ("Blacks", "Whites")]
        read = Circuit(model, [guesses], outputs).inputs_read
        assert read == set(guesses.rows(row, row + 1).cells())


@pytest.mark.parametrize("secret", [(1, 1, 2, 3), (3, 6, 3, 2), (6, 6, 6, 6)])
def test_part_2_compares_with_the_optimal_strategy(window, secret):
    par = len(play(load_tables().trees["Optimal"].__getitem__, secret))
    window.enter({"Secret": secret, "MyGuesses": [5, 5, 5, 5, *[""] * 4, *secret, "Solved"]})
    assert window[PROGRESS[1]] == (
        f"This secret took 2 guesses; the optimal strategy takes {par}. "
        "One secret proves nothing: marking tries all 1,296."
    )


@pytest.mark.parametrize(
    ("entries", "status"),
    [
        ({"MyGuesses": [1, 1, 2, 2]}, "Not cracked yet, after guess 1."),
        ({"MyGuesses": [6, 2, 4, 1]}, "The first guess is the secret: luck, or a look at it."),
        ({"MyGuesses": [1] * 48}, "✗ Not cracked in 12 guesses."),
        ({"MyGuesses": [1, 1, 2, 2, 6241]}, "✗ Guess 2 is not 4 numbers from 1 to 6"),
        ({"MyGuesses": [1, 1, 2, 7, 6, 2, 4, 1]}, "✗ Guess 1 is not"),
        ({"MyGuesses": [6, 2, 4, 1], "Secret": [6, 2, 4]}, "✗ The secret must be"),
    ],
)
def test_part_2_says_what_is_amiss(window, entries, status):
    assert window.enter(entries)["SolverStatus"].startswith(status)


def lists_of_scores(guesses):
    pegs = [tuple(map(int, str(guess))) for guess in guesses]
    return {spell(code): tuple(score(code, guess) for guess in pegs) for code in all_codes()}


@in_programs("formualizer", pytest.param("office", marks=pytest.mark.slow))
def test_part_3_counts_as_the_rules_do(path, program):
    window = Window(path, program)
    # Repeats of one guess give some codes the highest signature, and others the lowest.
    for guesses in SIX[:5], [1234] * 12, [6666] * 11 + [6543], [1111, 2222] * 3 + SIX:
        window["MyFixed"] = guesses
        lists = lists_of_scores(guesses)
        counts = [len({each[: n + 1] for each in lists.values()}) for n in range(len(guesses))]
        assert window["ToldApart"] == counts + [""] * (12 - len(guesses))
        if counts[-1] < 1296:
            first, _, second = window["FixedStatus"].split()[:3]
            assert first != second and lists[first] == lists[second]


@pytest.mark.parametrize(
    ("guesses", "last", "status"),
    [
        (SIX, 1296, "✓ These 6 guesses tell all 1,296 codes apart. No smaller set can."),
        ([*SIX, 1234], 1296, "Can you do it with fewer?"),
        (["", "1 1 5 4", "2,4,2,6", "", *map(str, SIX[2:])], 1296, "✓ These 6"),
        ([" 1154 ", "2-4-2-6", " ", ", ".join(str(SIX[2])), *SIX[3:]], 1296, "✓ These 6"),
        *(
            ([bad, *SIX], 1296, "✗ Guess 1 is not 4")
            for bad in (1237, 123, 12345, "11*", 12.5, -1234, "12 34", "12,34")
        ),
        ([1111, "abcd"], "", "✗ Guess 2 is not 4"),
    ],
)
def test_part_3_says_how_it_stands(window, guesses, last, status):
    window["MyFixed"] = guesses
    assert window["ToldApart"][len(guesses) - 1] == last
    assert status in window[PROGRESS[2]]


def test_the_hint_in_part_2_cracks_every_secret_in_twelve_guesses():
    def guesses(secret):
        pegs = []
        for colour in range(1, 6):
            yield (colour,) * 4
            pegs += [colour] * score(secret, (colour,) * 4).blacks
        pegs += [6] * (4 - len(pegs))
        padding = min({*range(1, 7)} - {*pegs})
        free, placed = [0, 1, 2, 3], {}
        for colour in pegs[:2]:
            found = free[-1]
            for place in free[:-1]:
                yield (probe := tuple(colour if at == place else padding for at in range(4)))
                if score(secret, probe).blacks:
                    found = place
                    break
            placed[found] = colour
            free.remove(found)
        for order in pegs[2:], pegs[:1:-1]:
            yield tuple((placed | dict(zip(free, order, strict=True)))[at] for at in range(4))

    assert max(list(guesses(secret)).index(secret) + 1 for secret in all_codes()) == 12


@pytest.mark.slow
def test_inserting_and_renaming_change_no_tally(path, office, tmp_path):
    entries = {"MyBlacks": BLACKS, "MyWhites": [*WHITES[:-1], 9], "MyFixed": SIX}
    entries["MyGuesses"] = [6, 1, 1, 3, 6, 2, 4, 1]
    insertions = {
        "Part 1": ([2, 5, 30, 304], "ACLM"),
        "Part 2": ([5, 7], "BDF"),
        "Part 3": ([], ""),
    }
    window = Window(rearranged(path, tmp_path / "moved.xlsx", entries, insertions), office)
    assert window.model.named("MyBlacks").height == 302
    assert (window["Passed"], window["ScorerStatus"][:9]) == (299, "Pair 300:")
    assert (window["Blacks"][:3], window["Whites"][:3]) == ([1, "", 4], [1, "", 0])
    assert window[PROGRESS[1]].startswith("This secret took 2 guesses")
    assert window[PROGRESS[2]].startswith("✓")
    assert window["'My Part 1'!Q7:Q308"].count("✓") == 299


@pytest.mark.slow
def test_a_hard_recalculation_leaves_no_old_value(path, office, tmp_path):
    """Part 1 has formulas that wait for Z1, so that entering it changes every row."""
    edits = {}
    for row in range(5, 305):
        code, guess = f"B{row}:E{row}", f"G{row}:J{row}"
        shared = "+".join(f"MIN(COUNTIF({code},{c}),COUNTIF({guess},{c}))" for c in range(1, 7))
        blacks = f"SUMPRODUCT(({code}={guess})*1)"
        edits |= {
            ("Part 1", row, 11): f"={blacks}*$Z$1",
            ("Part 1", row, 12): f"=N{row}",
            ("Part 1", row, 14): f"=({shared}-{blacks})*$Z$1",
        }
    mine = edited(path, tmp_path / "mine.xlsx", edits)
    entries = {"'Part 1'!Z1": 1, "MyGuesses": [6, 2, 4, 1]}
    entries["MyFixed"] = [1221, 2354, 3311, 4524, 5656, 6643]
    window, stale = stale_after_recalculating(mine, entries, office)
    assert stale == {}
    assert (window["Passed"], window["FixedStatus"][:9]) == (300, "✓ These 6")


@pytest.mark.slow
def test_what_a_learner_sees(path):
    screen = Screen(path)
    screen["MyBlacks"], screen["MyWhites"], screen["MyFixed"] = [2, 2], [0, 1], SIX
    screen["MyGuesses"] = [6, 1, 1, 3, 6, 2, 4, 1]
    good, bad = ((look.colour, look.fill) for look in (GOOD, BAD))
    assert screen["'Part 1'!M5:M6"] == [("✓", *good), ("✗ 2, 2", *bad)]
    neutral = STATUS.colour, STATUS.fill
    assert [screen[cell][1:] for cell in PROGRESS] == [bad, neutral, good]
    assert screen["'Part 2'!H7"].fill != GOOD.fill
    assert [look.text for look in screen["'Part 2'!H6:H8"]] == ["●○", "●●●●", ""]
    assert screen["'Part 3'!C10"] == ("1,296", *good) != screen["'Part 3'!C9"]
    assert "░" in screen["'Part 3'!D9"].text and "░" not in screen["'Part 3'!D10"].text
    assert len({look.fill for look in screen["'Part 1'!B8:J8"] if look.text}) == 6
    assert screen.accepts("Secret", 6) and not screen.accepts("Secret", 7)
    assert not screen.accepts("Blacks", 1)
