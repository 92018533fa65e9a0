"""The `connect4-challenge` workbook: a hand-out for attempting the case."""

from xlbuild.connect4.formulas.challenge.spellings import Spellings
from xlbuild.connect4.screens.challenge.game_lists import practice_sheet, questions_sheet
from xlbuild.connect4.screens.challenge.model import model_sheet
from xlbuild.connect4.screens.challenge.start import start_sheet
from xlbuild.connect4.search.questions import USUAL_COUNT, deal_questions
from xlbuild.game_number import chosen_or_random
from xlbuild.sheet.layout import Book
from xlbuild.sheet.tables import workings_sheet

GAMES = "Games"  # `connect4-replay` reads the sheet of this name, and so gives the key.


def declare(game: int | None = None, questions: int = USUAL_COUNT) -> Book:
    number = chosen_or_random(game)
    games = deal_questions(number, questions)
    book = Book("The Connect 4 challenge")
    # LibreOffice shows row numbers and column letters on all sheets or none, as the first says.
    start = book.sheet("Start", headings=True)
    practice_page, model_page, questions_page = (
        book.sheet(name, protection="none", headings=True) for name in ("Practice", "Model", GAMES)
    )
    workings = workings_sheet(book, "Workings", "Where the ticks and the counts come from.")

    spellings = Spellings(workings)
    practice = practice_sheet(practice_page, workings, spellings)
    listed, answered = questions_sheet(questions_page, workings, games)
    modelled = model_sheet(model_page, workings, practice, listed, spellings)
    progress = [
        (practice_page, practice.status),
        (model_page, modelled),
        (questions_page, answered),
    ]
    start_sheet(start, number, progress)
    return book
