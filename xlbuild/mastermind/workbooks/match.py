"""The `mastermind-match` workbook: round after round, with a whole guess in each cell."""

from xlbuild.files.saving import PathLike
from xlbuild.game_number import chosen_or_random
from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.match import follow_rounds, read_entries, score_entries
from xlbuild.mastermind.formulas.match_codes import deal_codes
from xlbuild.mastermind.formulas.match_messages import notes, status, tally
from xlbuild.mastermind.formulas.ruling_out import ruled_out_by
from xlbuild.mastermind.formulas.stated_rules import state_rules
from xlbuild.mastermind.options import options_from
from xlbuild.mastermind.screens.match import MatchSheet
from xlbuild.mastermind.secret import ROUNDS
from xlbuild.sheet import style
from xlbuild.sheet.layout import Book
from xlbuild.sheet.tables import Table, workings_sheet


def declare(template: PathLike | None = None, **overrides: object) -> Book:
    options = options_from(template, **overrides)
    book = Book(options.title)
    axes = Axes.of(ROUNDS * options.guesses, options.pegs, options.colours)
    screen = MatchSheet(book.sheet("Match", style.PAGE), options, axes)

    dealing = workings_sheet(book, "Codes", "This sheet shows the secrets.")
    state_rules(dealing, options, whole_guesses=True)
    codes = deal_codes(dealing, options, axes.pegs, screen.game)

    workings = workings_sheet(book, "Workings", "Each entry's round and score, and the tally.")
    rows = Table(workings, "The entries", axes.turns)
    entries = read_entries(rows, options, axes, screen.entries)
    progress = follow_rounds(rows, options, codes, entries)
    scores = score_entries(rows, axes, codes, entries, progress)
    clue = None
    if options.coach:
        sheet = workings_sheet(book, "Coach", "Which clue had ruled a guess out.")
        score, turns = (scores.blacks, scores.whites), options.guesses
        clue = ruled_out_by(sheet, axes, entries.guess, score, progress.turn, turns, progress.round)

    score_line = tally(rows, options, codes, progress)
    state = status(rows, options, codes, entries, progress, score_line)
    header = screen.show_header(chosen_or_random(options.game), score_line, state)
    shown = screen.show_rows(entries, progress, scores, notes(rows, codes, entries, progress, clue))
    screen.guard_entries(progress, state)
    screen.show_help(has_par=codes.par is not None)
    screen.print_rows(header, entries, scores, shown)
    return book
