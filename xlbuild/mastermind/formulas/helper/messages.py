"""What the helper says: a note beside each row, and the status line."""

from dataclasses import dataclass

from xlbuild.mastermind.formulas.helper.rows import Rows, Truth
from xlbuild.mastermind.formulas.helper.split_sieve import SplitSieve
from xlbuild.mastermind.formulas.typed_keys import is_impossible
from xlbuild.mastermind.formulas.whole_guess import QUOTED, as_typed
from xlbuild.mastermind.options import Options
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, CHOOSE, IF, LEFT, MAX, OR, SUM, flag, position
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Case, Steps

NOTE_WIDTH = 300


@dataclass(frozen=True, eq=False)
class Messages:
    notes: Range  # for each row; only trouble gets one
    next_row: Range  # the one to type in, or 0
    status: Range
    mood: Range  # "bad", "good" or ""


def messages(
    options: Options, rows: Rows, truth: Truth, sieve: SplitSieve, guess: Range, again: Range
) -> Messages:
    """`guess` is the suggestion."""
    table, scores = rows.table, rows.scores
    begun = table.calc(
        "Row, if begun",
        IF(OR(rows.text != "", scores.filled > 0), table.down, 0),
        why="For finding the last row that holds anything.",
    )
    steps = Steps(table.sheet, "The row in play")
    last = steps.calc("Last row", MAX(begun), why="The lowest that holds anything, or 0.")
    slip = _slips(options, rows, last)
    notes = _notes(options, rows, truth, sieve, slip)

    slipped = steps.calc(
        "First slip",
        position(1, table.calc("Has a slip", flag(slip != ""), why="For finding the first.")),
        why="The first row that cannot be read, or 0.",
    )
    unscored = steps.calc(
        "Awaits its score",
        IF(last == 0, 0, 1 - scores.known.pick(last)),
        why="1 while the last row is not complete.",
    )
    is_won = AND(MAX(scores.blacks) == options.pegs, sieve.codes_left > 0)
    next_row = steps.calc(
        "Row", IF(is_won, 0, last + 1 - unscored), why="The row to type in; 0 after a win."
    )
    wrong = steps.calc("Rows misscored", SUM(truth.misscored), why="0 without a true code.")
    is_no_code = AND(truth.text != "", truth.is_code == 0)
    mood = steps.calc(
        "Mood",
        IF(OR(is_no_code, slipped + wrong + sieve.broken_row > 0), "bad", IF(is_won, "good", "")),
        why="Colours the status line.",
    )
    spelt = steps.calc("Suggestion, as typed", as_typed(guess, options), why="For the status.")

    def note_of(row: Expr) -> Expr:
        return "Row " & row & ": " & notes.pick(row)

    first_wrong = position(1, truth.misscored)
    cases = [
        Case(
            "True code unusable",
            is_no_code,
            "The true code “" & LEFT(truth.text, QUOTED) & f"” is not {options.guess_in_words}.",
            why="Shown when the box at the top holds anything but a code.",
        ),
        Case("Slip", slipped > 0, note_of(slipped), why="Repeats the first slip's note."),
        Case(
            "Misscored",
            wrong > 0,
            note_of(first_wrong) & IF(wrong > 1, " In all, " & wrong & " rows are wrong.", ""),
            why="Shown when the true code gives some row another score.",
        ),
        Case(
            "True code forbidden",
            AND(truth.is_code == 1, sieve.broken_row > 0),
            "The true code gives these scores, but it repeats a peg, which this game forbids.",
            why="Only a code that breaks the rules can give scores that no code fits.",
        ),
        Case(
            "No code fits",
            sieve.broken_row > 0,
            note_of(sieve.broken_row)
            & " The slip is here or above: the true code, typed at the top, finds it.",
            why="Shown when no code gives all the scores.",
        ),
        Case(
            "True code agrees",
            truth.is_code == 1,
            IF(last == 0, "", "Every row was scored rightly. ")
            & "Before a new game, delete the true code at the top.",
            why="The box serves every game, so the last game's code has to go.",
        ),
        Case(
            "Won",
            is_won,
            "Cracked in " & position(options.pegs, scores.blacks) & "! " & again,
            why="Shown after a row of all blacks.",
        ),
        Case(
            "Score wanted",
            unscored == 1,
            "Row " & last & ": now its blacks and whites, with Tab after each.",
            why="Shown between a guess and its score.",
        ),
        Case(
            "Rows used up",
            next_row > options.guesses,
            f"All {options.guesses} rows are used, and any below them do not count. " & again,
            why="Shown after the last row that a game has.",
        ),
        Case(
            "One code left",
            sieve.codes_left == 1,
            "Only one code fits: " & spelt & ". " & again,
            why="Until then, the next guess is asked for.",
        ),
    ]
    prompt = "Row " & next_row & ": type any guess, such as " & spelt & ", then Tab."
    status = Steps(table.sheet, "The status: the first that applies")
    return Messages(notes, next_row, status.first_that_applies(cases, prompt), mood)


def _slips(options: Options, rows: Rows, last: Range) -> Range:
    table, scores = rows.table, rows.scores
    is_no_guess = AND(rows.text != "", scores.wanted == 0)
    is_gap = AND(scores.known == 0, OR(table.down < last, AND(rows.text == "", scores.filled > 0)))
    kind = table.calc(
        "Kind of slip",
        IF(is_no_guess, 1, IF(scores.bad == 1, 2, IF(is_gap, 3, 4))),
        why="1 for a bad guess, 2 for a bad score, 3 for an empty box before a filled one, else 4.",
    )
    return table.calc(
        "Slip",
        CHOOSE(
            kind,
            "“" & LEFT(rows.text, QUOTED) & f"” is not {options.guess_in_words}. Type over it.",
            f"Blacks and whites are numbers from 0 to {options.pegs}.",
            "A box is empty, so this row does not count.",
            "",
        ),
        why="Why the row cannot be read, in words.",
        style=style.WORDS,
        pixels=NOTE_WIDTH,
    )


def _notes(options: Options, rows: Rows, truth: Truth, sieve: SplitSieve, slip: Range) -> Range:
    table, scores = rows.table, rows.scores
    impossible = scores.blacks & " black and " & scores.whites & " white is impossible."
    unfit = IF(table.down == sieve.broken_row, "No code fits from this row on.", "")
    doubt = table.calc(
        "Doubt",
        IF(
            scores.known == 0,
            slip,
            IF(is_impossible(scores.blacks, scores.whites, options.pegs), impossible, unfit),
        ),
        why="What can be said against the row without knowing the true code.",
        style=style.WORDS,
        pixels=NOTE_WIDTH,
    )
    true = "The true code gives " & truth.blacks & " black and " & truth.whites & " white."
    is_blamed = SUM(truth.misscored.whole) > 0
    return table.calc(
        "Note",
        IF(truth.misscored == 1, true, IF(is_blamed, slip, doubt)),
        why="Once the true code shows which rows are wrong, only those are marked.",
        style=style.WORDS,
        pixels=NOTE_WIDTH,
    )
