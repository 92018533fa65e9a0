"""The two sheets on which games stand beside their four results: practice, and the questions."""

from collections.abc import Sequence

from xlbuild.connect4.formulas.challenge.answered import count_answers
from xlbuild.connect4.formulas.challenge.game_list import GameList, ListedCells, results
from xlbuild.connect4.formulas.challenge.known_games import PRACTICE, RESULTS
from xlbuild.connect4.formulas.challenge.practice import Practice
from xlbuild.connect4.formulas.challenge.spellings import Spellings
from xlbuild.sheet import hand_out, style
from xlbuild.sheet.layout import Axis, Range, Sheet

HEADING_ROW, FIRST_ROW = 3, 4
WIDTHS = 84, 590, *[66] * len(RESULTS)
SIGN_WIDTH, FREE_COLUMNS = 150, 3
MOVES = style.GIVEN.but(size=10, align="left", indent=1)


def practice_sheet(sheet: Sheet, workings: Sheet, spellings: Spellings) -> Practice:
    games = [game.moves for game in PRACTICE]
    cells = _list(sheet, "Practice", games, "PracticeMoves", "PracticeAnswers")
    practice = Practice(workings, cells, spellings)
    look = style.WORDS.but(bold=True, indent=1, shrink=True)
    beside = cells.labels.part(columns=len(WIDTHS), style=look, label="Right?")
    beside.calc(practice.sign, why="A tick, or a cross with the known results.")
    hand_out.guarded(hand_out.signed(beside))
    hand_out.column_headings(sheet, HEADING_ROW, [("Right?", beside)])
    sheet.widths[beside.left] = SIGN_WIDTH
    _frame(
        beside,
        "Practice: games with known results",
        "Work out the four results of a game, by hand or with formulas that you fill down. Beside "
        "a miss stand the results that were expected. Nothing on this sheet is marked, and the "
        "columns to the right are free for helper cells.",
        practice.status,
        "PracticeStatus",
    )
    return practice


def questions_sheet(sheet: Sheet, workings: Sheet, games: Sequence[str]) -> tuple[GameList, Range]:
    """Gives the questions, and the line that sums up the progress."""
    cells = _list(sheet, "Game", games, "Questions", "MyAnswers")
    questions = GameList(workings, cells, copy_name="HandedOut")
    status = count_answers(questions)
    _frame(
        cells.answers,
        "Games: how does each one end?",
        "Give the winner (Red, Yellow or Draw), the number of pieces played, and the last piece's "
        "column (1 to 7) and row (A to F). Type them, or use formulas. The sheet does not know "
        "these answers, so it shows no ticks. The columns to the right are free for helper cells.",
        status,
        "AnswersStatus",
    )
    return questions, status


def _list(
    sheet: Sheet, word: str, games: Sequence[str], moves_name: str, answers_name: str
) -> ListedCells:
    rows = Axis.counting(word, len(games))
    sheet.set_widths(WIDTHS)
    sheet.set_heights([hand_out.ROW_HEIGHT + 2] * (1 + len(games)), first=HEADING_ROW)
    labels = sheet.at(FIRST_ROW, 0, style.SCALE, down=rows)
    labels.write(*(f"{word} {number}" for number in rows.labels))
    moves = labels.part(columns=1, style=MOVES, name=moves_name).write(*games)
    answers = labels.part(columns=2, across=results, style=style.ENTRY, name=answers_name).input()
    hand_out.column_headings(sheet, HEADING_ROW, [("Game", labels), ("Moves", moves)])
    headings = sheet.at(HEADING_ROW, answers.left, style.LABEL, across=results).write(*RESULTS)
    sheet.cursor, sheet.pinned = answers, (FIRST_ROW, 0)
    return ListedCells(word, games, labels, moves, headings, answers)


def _frame(last: Range, title: str, task: str, status: Range, status_name: str) -> None:
    """The lines above a list, and the free cells to the right of its `last` columns."""
    sheet, wide = last.sheet, last.right + 1
    sheet.set_widths([hand_out.FREE_WIDTH] * FREE_COLUMNS, first=wide)
    sheet.at(FIRST_ROW, wide, style.CELL, tall=last.height, wide=FREE_COLUMNS).paint()
    hand_out.heading(sheet, title, task, wide)
    line = sheet.at(
        hand_out.STATUS_ROW, 0, hand_out.STATUS, wide=wide, label="Status", name=status_name
    )
    hand_out.status_line(line, status)
    sheet.print_area = sheet.at(0, 0, tall=last.bottom + 1, wide=wide)
