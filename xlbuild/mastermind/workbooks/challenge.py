"""The `mastermind-challenge` workbook: a hand-out for attempting the challenge's three parts."""

from xlbuild.mastermind.formulas.challenge.score_tables import score_tables
from xlbuild.mastermind.screens.challenge.part1 import part1_sheet
from xlbuild.mastermind.screens.challenge.part2 import codes_sheet, part2_sheet
from xlbuild.mastermind.screens.challenge.part3 import part3_sheet
from xlbuild.mastermind.screens.challenge.start import start_sheet
from xlbuild.sheet.layout import Book
from xlbuild.sheet.tables import workings_sheet


def declare() -> Book:
    book = Book("The Mastermind challenge")
    # LibreOffice shows row numbers and column letters on all sheets or none, as the first says.
    start = book.sheet("Start", headings=True)
    part1, part2, codes = (
        book.sheet(name, protection="none", headings=True) for name in ("Part 1", "Part 2", "Codes")
    )
    part3 = book.sheet("Part 3")
    workings = workings_sheet(book, "Workings", "How parts 1 and 2 are marked.")
    lists = workings_sheet(book, "Lists", "Which codes have the same scores in part 3.")
    tables = score_tables(workings_sheet(book, "Tables", "Scores to look up."))

    codes_sheet(codes)
    progress = [
        (part1, part1_sheet(part1, workings)),
        (part2, part2_sheet(part2, workings, tables)),
        (part3, part3_sheet(part3, lists, tables)),
    ]
    start_sheet(start, progress)
    return book
