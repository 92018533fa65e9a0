"""Part 3: how many codes a learner's fixed guesses tell apart.

A code's *signature* is its list of scores as one number, with a digit in base 15 for each guess and
the first guess in the highest place. Once the signatures are sorted, codes that have the same first
few scores stand together, so counting the different lists is counting where neighbours differ.

Twelve such digits make at most 15 decimal ones, which a spreadsheet holds exactly.
"""

from dataclasses import dataclass

from xlbuild.mastermind.formulas.challenge.score_tables import Parts, ScoreTables, digit
from xlbuild.mastermind.formulas.challenge.whole_guesses import read_guesses
from xlbuild.mastermind.rules import COLOURS, PEGS
from xlbuild.mastermind.search.tables import load_tables
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import (
    COUNT,
    COUNTIF,
    IF,
    INT,
    MAX,
    SMALL,
    SUMPRODUCT,
    position,
)
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Case, Steps, Table

# With k key pegs there are 0 to k blacks. Numbering the scores in that order, those with k key
# pegs start at 0, 1, 3, 6 and 10.
FIRST_DIGITS = [sum(range(keys + 1)) for keys in range(PEGS + 1)]
BASE = FIRST_DIGITS[-1] + PEGS + 1
LONG = style.CELL.but(number_format="0", shrink=True)


@dataclass(frozen=True, eq=False)
class ToldApart:
    count: Range  # after each guess; "" in a row that has none
    is_bad: Range  # 1 for an entry that is no code
    status: Range


def tell_apart(sheet: Sheet, tables: ScoreTables, guesses: Range) -> ToldApart:
    turns = guesses.down
    assert turns is not None
    rows = Table(sheet, "Each guess", turns)
    place, is_bad = read_guesses(rows, tables, guesses)
    weight = rows.add("Weight", style=LONG.but(fill=style.GIVEN.fill))
    weight.write(*(BASE**power for power in reversed(range(len(turns)))))
    count = rows.add("Told apart")

    shares = _shares(sheet, tables, place, weight)
    codes = Table(sheet, "Each code", tables.codes, pixels=130)
    signature = codes.calc(
        "Signature",
        shares.left + shares.right + shares.mix,
        why=f"All its scores as one number, with a digit in base {BASE} for each guess.",
        style=LONG,
    )
    in_order = codes.calc(
        "Sorted",
        SMALL(signature.whole, tables.codes),
        why="The signatures from lowest to highest, so that like ones stand together.",
        style=LONG,
    )
    same = (INT(in_order / each) == INT(in_order.above / each) for each in weight.rows())
    in_common = codes.calc(
        "Scores in common",
        IF(tables.codes == 1, 0, chain("+", same)),
        why="For how many guesses this signature agrees with the one above. Dividing by a "
        "guess's weight drops the scores of the guesses after it.",
    )
    count.calc(
        IF(place == 0, "", COUNTIF(in_common, "<" & turns)),
        why="Counts the signatures that differ from the one above within the guesses so far. Each "
        "starts a group of codes that is told apart from the rest.",
    )
    repeat = position(len(turns), in_common)
    first, last = _twins(codes, tables, signature, in_order, repeat)
    status = _status(Steps(sheet, "The result"), count, is_bad, first, last, len(tables.codes))
    return ToldApart(count, is_bad, status)


def _shares(sheet: Sheet, tables: ScoreTables, guess_place: Range, guess_weight: Range) -> Parts:
    """What each part of a code adds to its signature. Many codes share a part, which saves work."""
    turns = Axis.counting("Guess number", guess_place.height)
    steps = Steps(sheet, "Each guess, running across")
    why = "The same numbers as above, turned to run across."
    place = steps.calc("Which code", guess_place.pick(turns), why, turns)
    weight = steps.calc("Weight", guess_weight.pick(turns), why, turns, style=LONG)
    lines = tables.lines(steps, place, turns)
    keys = Axis("Key pegs", range(PEGS + 1))
    first_digit = steps.given("First digit", keys).write(*FIRST_DIGITS)

    def share(part: str, looked_up: Expr, rows: Axis, why: str) -> Range:
        table = Table(sheet, f"Each {part}", rows)
        digits = table.calc(f"Digit from the {part}", IF(place == 0, 0, looked_up), why, turns)
        weighted = SUMPRODUCT(digits * weight)
        return table.calc(f"Share of the {part}", weighted, "Each digit in its place.", style=LONG)

    halves, mixes = tables.halves, tables.mixes
    why = "The blacks that each guess earns from this half."
    left = share("left half", digit(lines.left, halves), halves, why)
    right = share("right half", digit(lines.right, halves), halves, why)
    mix = share(
        "mix",
        first_digit.pick(column=1 + digit(lines.mix, mixes)),
        mixes,
        "The first digit for so many key pegs. Adding the blacks gives each score its own digit.",
    )
    return Parts(left.pick(tables.left), right.pick(tables.right), mix.pick(tables.mix))


def _twins(
    codes: Table, tables: ScoreTables, signature: Range, in_order: Range, repeat: Expr
) -> tuple[Range, Range]:
    """Two codes that have the same signature, or zeros if no two have."""
    steps = Steps(codes.sheet, "Two codes that are not told apart")
    row = steps.calc("First repeated signature", repeat, why="Its row, or 0 if there is none.")
    shared = steps.calc(
        "That signature", IF(row == 0, -1, in_order.pick(row)), "-1 if there is none.", style=LONG
    )
    codes.next_column += 1  # It depends on the column before by way of `shared`: see `threads`.
    twin = codes.calc(
        "Has that signature",
        IF(signature == shared, tables.number, 0),
        why="The code, if it has the first repeated signature; otherwise 0.",
    )
    first = steps.calc(
        "First code that has it",
        IF(row == 0, 0, tables.number.pick(position(shared, signature))),
        why="0 if there is none.",
    )
    return first, steps.calc("Last code that has it", MAX(twin), why="0 if there is none.")


def _status(
    steps: Steps, count: Range, is_bad: Range, first: Range, last: Range, total: int
) -> Range:
    used = steps.calc("Guesses", COUNT(count), why="The entries that are codes.")
    bad = steps.calc("First entry that is no code", position(1, is_bad), why="0 if there is none.")
    fewest = steps.given("Fewest guesses that can").write(len(load_tables().fixed))
    cases = [
        Case(
            "A guess is no code",
            bad > 0,
            "✗ Guess " & bad & f" is not {PEGS} digits from 1 to {COLOURS}, such as 1234.",
            why="The other guesses are counted without it.",
        ),
        Case("Not started", used == 0, "Not started", why="Shown until there is a guess."),
        Case(
            "Two codes are alike",
            last > 0,
            first & " and " & last & " get the same scores. Find a guess that tells them apart.",
            why="Shown until every code has a signature of its own.",
        ),
    ]
    success = "✓ These " & used & f" guesses tell all {total:,} codes apart. "
    more = IF(used > fewest, "Can you do it with fewer?", "No smaller set can.")
    return steps.first_that_applies(cases, success & more)
