"""The `mastermind-helper` workbook: what is left, after guesses that were made somewhere else."""

from xlbuild.errors import InputError
from xlbuild.files.saving import PathLike
from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.helper.fitting import possible
from xlbuild.mastermind.formulas.helper.messages import messages
from xlbuild.mastermind.formulas.helper.rows import against_the_truth, read_rows
from xlbuild.mastermind.formulas.helper.split_sieve import MOST_CODES, split_sieve
from xlbuild.mastermind.formulas.helper.suggestion import advise
from xlbuild.mastermind.formulas.roll import follow_roll
from xlbuild.mastermind.formulas.stated_rules import state_rules
from xlbuild.mastermind.options import options_from
from xlbuild.mastermind.screens.helper import HelperSheet
from xlbuild.sheet import style
from xlbuild.sheet.layout import Book
from xlbuild.sheet.tables import workings_sheet


def declare(template: PathLike | None = None, **overrides: object) -> Book:
    options = options_from(template, **overrides)
    if options.code_count > MOST_CODES:
        raise InputError(
            f"{options.pegs} pegs of {options.colours} colours make {options.code_count:,} codes, "
            f"and the helper takes at most {MOST_CODES:,}; use fewer pegs or colours"
        )
    book = Book(f"{options.title} helper")
    axes = Axes.of(options.guesses, options.pegs, options.colours)
    screen = HelperSheet(book.sheet("Helper", style.PAGE), options, axes)

    workings = workings_sheet(book, "Workings", "Reads the rows, and says what is wrong with them.")
    state_rules(workings, options, whole_guesses=True)
    lines = workings_sheet(book, "Lines", "Finds the game in play.")
    roll = follow_roll(lines, "Each line", screen.boxes, axes.turns)
    rows = read_rows(workings, options, axes, roll)
    truth = against_the_truth(options, axes, rows, screen.revealed)

    sheet = workings_sheet(book, "Sieve", "Which codes fit the clues.")
    sieve = split_sieve(sheet, axes, options.repeats, rows.guess, rows.scores)
    sheet = workings_sheet(book, "Advice", "What the codes that fit are, and which to try.")
    counts = possible(sheet, axes, sieve.grid)
    advice = advise(sheet, options, axes, sieve, rows.scores.known)
    said = messages(options, rows, truth, sieve, advice.guess, roll.again)

    screen.show_status(said, rows)
    screen.show_advice(sieve.codes_left, advice.guess)
    screen.show_possible(counts)
    screen.show_fitting(advice.listed)
    screen.show_rows(roll, rows, said)
    return book
