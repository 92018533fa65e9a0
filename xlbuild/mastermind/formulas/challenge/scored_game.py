"""Part 2: scores a learner's guesses against the secret.

A row's score reads that row and the secret, and nothing else. So a guess may read the scores above
it without a circular reference.
"""

from dataclasses import dataclass

from xlbuild.mastermind.formulas.challenge.score_tables import ScoreTables, digit, joined
from xlbuild.mastermind.rules import COLOURS, PEGS
from xlbuild.sheet.functions import AND, IF, OR, SUM, SUMPRODUCT, VALUE, flag, position
from xlbuild.sheet.hand_out import find_labels
from xlbuild.sheet.inputs import WHY_INDEX, as_digit, as_text
from xlbuild.sheet.layout import Range, Sheet
from xlbuild.sheet.tables import Case, Section, Steps, Table

A_CODE = f"{PEGS} numbers from 1 to {COLOURS}"


@dataclass(frozen=True, eq=False)
class ScoredGame:
    blacks: Range  # "" in a row that is not scored
    whites: Range
    status: Range


def score_game(
    sheet: Sheet, tables: ScoreTables, peg_numbers: Range, secret: Range, guesses: Range
) -> ScoredGame:
    """`peg_numbers` head the columns of the secret and of the guesses."""
    turns = guesses.down
    assert turns is not None
    steps = Steps(sheet, "Part 2: the secret")
    columns = find_labels(steps, "Column of the peg", peg_numbers, peg_numbers.across)
    _, secret_place = _read(steps, tables, secret, columns)
    lines = tables.lines(steps, secret_place)

    rows = Table(sheet, "Part 2: each guess", turns)
    typed, place = _read(rows, tables, guesses, columns)
    scored = rows.calc(
        "Scored", flag(AND(place > 0, secret_place > 0)), why="1 if it and the secret are codes."
    )
    left, right, mix = (cells.pick(place) for cells in (tables.left, tables.right, tables.mix))
    why = "Looked up in the score tables, so that no formula here gives part 1 away."
    black = rows.calc(
        "Blacks", IF(scored == 1, digit(lines.left, left) + digit(lines.right, right), ""), why
    )
    white = rows.calc("Whites", IF(scored == 1, digit(lines.mix, mix) - black, ""), why)
    is_bad = rows.calc(
        "No code",
        flag(AND(place == 0, joined(typed) != "")),
        why="1 for a row that holds something, but not a whole guess.",
    )

    steps = Steps(sheet, "Part 2: the result")
    won = steps.calc("Winning row", position(PEGS, black), why="0 if there is none.")
    bad = steps.calc("First row that is no code", position(1, is_bad), why="0 if there is none.")
    taken = steps.calc(
        "Guesses to win", SUMPRODUCT(scored * (rows.index <= won)), why="Empty rows do not count."
    )
    cases = [
        Case(
            "No secret",
            secret_place == 0,
            f"✗ The secret must be {A_CODE}.",
            why="Nothing can be scored without one.",
        ),
        Case(
            "A guess is no code",
            AND(bad > 0, OR(won == 0, bad < won)),
            "✗ Guess " & bad & f" is not {A_CODE}, one to a cell.",
            why="Rows after the win may hold anything.",
        ),
        Case(
            "Found at once",
            taken == 1,
            "The first guess is the secret: luck, or a look at it. Try another secret, as the "
            "first guess must stay the same.",
            why="The marker fails a guess that reads the secret, which a formula cannot detect.",
        ),
        Case(
            "Found",
            won > 0,
            "This secret took "
            & taken
            & " guesses; the optimal strategy takes "
            & tables.par.pick(secret_place)
            & f". One secret proves nothing: marking tries all {len(tables.codes):,}.",
            why="It has no tick, because typed guesses can find one secret too.",
        ),
        Case("Not started", SUM(scored) == 0, "Not started", why="Shown until there is a guess."),
        Case(
            "Out of guesses",
            SUM(scored) == len(turns),
            f"✗ Not cracked in {len(turns)} guesses.",
            why="Shown when every row is used and none has won.",
        ),
    ]
    playing = "Not cracked yet, after guess " & SUM(scored) & "."
    return ScoredGame(black, white, steps.first_that_applies(cases, playing))


def _read(
    section: Section, tables: ScoreTables, cells: Range, columns: Range
) -> tuple[Range, Range]:
    """The pegs as text, and their code's place in the list."""
    pegs = cells.across
    assert pegs is not None
    typed = section.calc(
        f"{cells.label}, as text",
        as_text(cells.pick(column=columns)),
        why=f"What the cell shows. {WHY_INDEX}",
        along=pegs,
    )
    colour = section.calc(
        f"{cells.label}, as colours",
        as_digit(typed, COLOURS),
        why="The colour's number, or 0 for anything that is no peg.",
        along=pegs,
    )
    why = "Its place in the list of every code, or 0 if it is no code."
    return typed, section.calc("Which code", tables.find(VALUE(joined(colour))), why)
