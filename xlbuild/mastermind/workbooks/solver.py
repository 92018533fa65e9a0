"""The `mastermind-solver` workbook: the sheet breaks a typed code, a remembered one, or any code
from six fixed guesses."""

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.solver.guesser import lookup_table
from xlbuild.mastermind.rules import COLOURS, PEGS
from xlbuild.mastermind.screens.solver.ask import ask_sheet
from xlbuild.mastermind.screens.solver.compare import compare_sheet
from xlbuild.mastermind.screens.solver.fixed import fixed_sheet
from xlbuild.mastermind.screens.solver.solve import solve_sheet
from xlbuild.mastermind.search.tables import load_tables
from xlbuild.sheet import style
from xlbuild.sheet.layout import Book
from xlbuild.sheet.tables import workings_sheet

TURNS = 12


def declare() -> Book:
    book = Book("Mastermind solver")
    tables, axes = load_tables(), Axes.of(TURNS, PEGS, COLOURS)
    solve, ask, fixed = (book.sheet(name, style.PAGE) for name in ("Solve", "Ask", "Fixed"))
    compare_sheet(book.sheet("Compare"), tables)
    workings = workings_sheet(book, "Workings", "How each guess follows from the scores above it.")
    lookup = lookup_table(workings_sheet(book, "Table", "The next guess after any scores."), tables)
    lines = workings_sheet(book, "Lines", "Finds the game in play on Ask and on Fixed.")
    ask_codes = workings_sheet(book, "Ask codes", "Which codes fit the typed scores.")
    fixed_codes = workings_sheet(book, "Fixed codes", "Which codes fit the six scores.")

    strategy = solve_sheet(solve, workings, axes, lookup)
    ask_sheet(ask, workings, lines, ask_codes, axes, lookup, strategy)
    fixed_sheet(fixed, workings, lines, fixed_codes, tables.fixed)
    return book
