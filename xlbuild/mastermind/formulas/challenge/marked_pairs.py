"""Part 1: compares a learner's blacks and whites with the right ones, row by row."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlbuild.mastermind.formulas.challenge.score_tables import joined
from xlbuild.mastermind.rules import score, spell
from xlbuild.mastermind.search.telling_pairs import Pair
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, COUNTIF, IF, IFERROR, LEFT, OR, position
from xlbuild.sheet.hand_out import find_labels
from xlbuild.sheet.inputs import WHY_INDEX, as_text
from xlbuild.sheet.layout import Range, Sheet
from xlbuild.sheet.tables import Case, Steps, Table

RIGHT, WRONG, HALF_DONE, EMPTY, CHANGED = "right", "wrong", "half", "empty", "changed"
LONGEST_QUOTE = 12  # characters of a learner's value


@dataclass(frozen=True, eq=False)
class Marks:
    beside: Range  # what to show beside each pair
    summary: Range
    advice: Range


def mark_pairs(
    sheet: Sheet,
    pairs: Sequence[Pair],
    numbers: Range,
    code: Range,
    guess: Range,
    blacks: Range,
    whites: Range,
) -> Marks:
    """The right scores are constants, so a formula that copies them fails on any other pair."""
    rows = blacks.down
    assert rows is not None
    table = Table(sheet, "Part 1: each pair", rows)
    listed = table.given("Code and guess", pixels=240)
    listed.write(*(f"the code {spell(code)} and the guess {spell(guess)}" for code, guess in pairs))
    true_blacks = table.given("Right blacks").write(*(score(*pair).blacks for pair in pairs))
    true_whites = table.given("Right whites").write(*(score(*pair).whites for pair in pairs))
    shown = table.calc(
        "Pair as it stands",
        IFERROR("the code " & joined(code) & " and the guess " & joined(guess), ""),
        why="The right score holds only while the pair is as it was handed out.",
        pixels=240,
    )
    row = find_labels(table, "Its row", numbers)
    my_blacks, my_whites = (
        table.calc(
            cells.label,
            IFERROR(cells.pick(row) & "", "an error"),
            why=f"Your value, as text. {WHY_INDEX}",
        )
        for cells in (blacks, whites)
    )
    fits = [
        OR(mine == "", mine == as_text(true))
        for mine, true in ((my_blacks, true_blacks), (my_whites, true_whites))
    ]
    progress = table.calc(
        "If nothing is wrong",
        IF(
            my_blacks & my_whites == "",
            EMPTY,
            IF(OR(my_blacks == "", my_whites == ""), HALF_DONE, RIGHT),
        ),
        why="Whether the row has neither of its two numbers, one, or both.",
    )
    mark = table.calc(
        "Mark",
        IF(shown != listed, CHANGED, IF(AND(*fits), progress, WRONG)),
        why="A row is wrong as soon as either of its numbers is.",
    )

    steps = Steps(sheet, "Part 1: the result")
    passed = steps.calc(
        "Rows right",
        COUNTIF(mark, RIGHT),
        "Counts the rows whose blacks and whites are both right.",
        name="Passed",
    )
    changed, miss, half, empty = (
        steps.calc(f"First {kind} row", position(kind, mark), why="0 if there is none.")
        for kind in (CHANGED, WRONG, HALF_DONE, EMPTY)
    )
    untouched = COUNTIF(mark, EMPTY) == len(pairs)
    sign = IF(miss + changed > 0, "✗ ", "")
    summary = steps.text(
        "Summary",
        IF(untouched, "Not started", sign & passed & f" of {len(pairs)} right"),
        why="It has no tick, because typed numbers or a slip on one row can pass every pair too.",
    )

    def score_at_miss(label: str, blacks: Expr, whites: Expr) -> Range:
        words = IF(miss == 0, "", "blacks " & blacks & ", whites " & whites)
        return steps.text(label, words, why="That score on the first wrong row, in words.")

    right_score = score_at_miss("Right score", true_blacks.pick(miss), true_whites.pick(miss))
    my_score = score_at_miss(
        "Your score", _quoted(my_blacks.pick(miss)), _quoted(my_whites.pick(miss))
    )
    cases = [
        Case(
            "A pair was changed",
            changed > 0,
            "Pair "
            & changed
            & " has been changed. Undo that, or put back "
            & listed.pick(changed)
            & ".",
            why="Shown if a code or a guess was typed over, which the unprotected sheet allows.",
        ),
        Case(
            "A miss",
            miss > 0,
            "Pair "
            & miss
            & ": "
            & listed.pick(miss)
            & " score "
            & right_score
            & ". You have "
            & my_score
            & ".",
            why="Puts the first wrong row into words.",
        ),
        Case(
            "Not started",
            untouched,
            "Start with the two yellow cells of pair 1.",
            why="Shown until any row has a number.",
        ),
        Case(
            "Half a score",
            half > 0,
            "No miss so far. Pair "
            & half
            & " still needs its "
            & IF(my_blacks.pick(half) == "", "blacks.", "whites."),
            why="Shown while a row has only one of its two numbers.",
        ),
        Case(
            "Not filled down",
            empty > 0,
            "No miss so far. Now fill down, helper cells too: pair " & empty & " is empty.",
            why="Shown while the rows with numbers are right, and others have none.",
        ),
    ]
    done = "Marking puts new pairs on every row. Extra credit: no helper cells, or no functions."
    beside = IF(
        mark == WRONG,
        "✗ " & true_blacks & ", " & true_whites,
        IF(mark == RIGHT, "✓", IF(mark == CHANGED, "✗ changed", "")),
    )
    sign = table.calc("Sign", beside, why="A tick, or a cross with the right blacks and whites.")
    return Marks(sign, summary, steps.first_that_applies(cases, done))


def _quoted(value: Expr) -> Expr:
    return IF(value == "", "empty", LEFT(value, LONGEST_QUOTE))
