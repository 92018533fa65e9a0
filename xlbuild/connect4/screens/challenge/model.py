"""The sheet for a learner's model: one cell of moves, four results, and room to work."""

from xlbuild.connect4.formulas.challenge.game_list import GameList, results
from xlbuild.connect4.formulas.challenge.known_games import RESULTS
from xlbuild.connect4.formulas.challenge.model import CHOSEN, choose_game, mark_model
from xlbuild.connect4.formulas.challenge.practice import Practice
from xlbuild.connect4.formulas.challenge.spellings import Spellings
from xlbuild.connect4.rules import SIZE
from xlbuild.sheet import hand_out, style
from xlbuild.sheet.inputs import is_whole
from xlbuild.sheet.layout import Range, Sheet, Validation

CHOICE_ROW, MOVES_ROW, HEADING_ROW, RESULTS_ROW, SIGNS_ROW, FREE_ROW = range(3, 9)
CAPTION_WIDTH, WIDTH, COLUMNS, MOVES_COLUMNS = 110, 76, 14, 9
FREE_ROWS = SIZE + 3  # a row for each move, and some for headings
CAPTION = style.STRONG.but(align="right", indent=1)
NOTE = style.NOTE.but(align="left", indent=1)


def model_sheet(
    sheet: Sheet, workings: Sheet, practice: Practice, questions: GameList, spellings: Spellings
) -> Range:
    """Gives the line that sums up the progress."""
    sheet.set_widths([CAPTION_WIDTH, *[WIDTH] * (COLUMNS - 1)])
    sheet.set_heights([hand_out.ROW_HEIGHT + 2] * (FREE_ROW + 1 - CHOICE_ROW), first=CHOICE_ROW)
    hand_out.heading(
        sheet,
        "Model: formulas that judge any game",
        "Write formulas for the four results from the cell of moves, which is named MyMoves. "
        "Helper cells may go anywhere, even on new sheets. Marking puts games that you have not "
        "seen into that cell, so the results must depend on it alone.",
        COLUMNS,
    )
    practice_number = _ask_for_number(
        sheet, 1, "Play Practice", "PracticeNumber", practice.games, 1
    )
    number = _ask_for_number(sheet, 4, "or Game", "QuestionNumber", questions, None)
    sheet.at(CHOICE_ROW, number.right + 1, NOTE).write(
        "Type a number. Empty the Game to go back to practice."
    )
    chosen = choose_game(workings, practice.games, practice_number, questions, number)

    sheet.at(MOVES_ROW, 0, CAPTION).write("Moves")
    look = style.ENTRY.but(align="left", indent=1, shrink=True)
    moves = sheet.at(MOVES_ROW, 1, look, wide=MOVES_COLUMNS, label="Moves", name="MyMoves")
    moves.calc(chosen, why="The chosen game. Any other may be typed over it.", is_input=True)
    sheet.at(MOVES_ROW, moves.right + 1, NOTE).write(f"Type any game here. ={CHOSEN} restores it.")

    headings = sheet.at(HEADING_ROW, 1, style.LABEL, across=results).write(*RESULTS)
    sheet.at(RESULTS_ROW, 0, CAPTION).write("Your results")
    answers = headings.part(rows=1, style=style.ENTRY, name="MyResults").input()
    marks = mark_model(practice, spellings, moves, headings, answers)
    sheet.at(SIGNS_ROW, 0, CAPTION).write("Right?")
    signs = answers.part(rows=1, style=style.CELL.but(bold=True), label="Right?")
    signs.calc(marks.signs, why="For a practice game: a tick, or a cross with the known result.")
    hand_out.guarded(hand_out.signed(signs))
    line = sheet.at(
        hand_out.STATUS_ROW, 0, hand_out.STATUS, wide=COLUMNS, label="Status", name="ModelStatus"
    )
    hand_out.status_line(line, marks.status)

    sheet.at(FREE_ROW, 0, style.SECTION).write("Room to work")
    room = sheet.at(FREE_ROW + 1, 0, style.CELL, tall=FREE_ROWS, wide=COLUMNS).paint()
    sheet.cursor, sheet.portrait = answers, True
    sheet.print_area = sheet.at(0, 0, tall=room.bottom + 1, wide=COLUMNS)
    return marks.status


def _ask_for_number(
    sheet: Sheet, column: int, caption: str, name: str, games: GameList, first: int | None
) -> Range:
    """A cell for the number of one of the games, with a caption on its left."""
    sheet.at(CHOICE_ROW, column - 1, CAPTION).write(caption)
    cell = sheet.at(CHOICE_ROW, column, style.ENTRY.but(bold=True), label=name, name=name)
    most = games.moves.height
    rule = Validation(f"Type a number from 1 to {most}.", condition=is_whole(cell, most))
    return cell.input(rule, [[first]])
