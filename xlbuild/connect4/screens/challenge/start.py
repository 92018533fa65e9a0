"""The hand-out's first sheet: the task, a worked game, a name, and the progress so far."""

from collections.abc import Sequence

from xlbuild.connect4.formulas.challenge.known_games import RESULTS, WORKED
from xlbuild.connect4.rules import HEIGHT, ROW_LETTERS, SIZE, WIDTH, replay, side
from xlbuild.connect4.screens.board_picture import SHARPNESS, plate_png
from xlbuild.sheet import hand_out, style
from xlbuild.sheet.layout import Axis, Picture, Range, Sheet

RULES = (
    f"The board has columns 1 to {WIDTH} and rows A to {ROW_LETTERS[-1]}, with A at the bottom. "
    "Red starts, and the players take turns. A move names a column, and the piece drops to its "
    "lowest free row.\n\n"
    f"Each game lists {SIZE} moves, but play stops as soon as one player has four in a line: up, "
    "across or diagonally. Later moves do not count, even if they make a four. With no four at "
    f"all, the game is a draw after {SIZE} pieces.\n\n"
    "Find four results for each game: the winner, the number of pieces played by both players "
    "together, and the column and row of the last of them."
)
TASKS = (
    "Try games whose results are known, and get a tick for each. These are not marked.",
    "Write formulas that give the four results of any game. They are marked on new games.",
    "Give the four results of each game, typed or calculated. Each result is marked.",
)
TITLE_ROW, SECTION_ROW, BOARD_ROW = range(3)
TASKS_ROW = BOARD_ROW + HEIGHT + 1
BOARD_COLUMN, HOLE_WIDTH, HOLE_HEIGHT = 5, 34, 30
NOTES_COLUMN = BOARD_COLUMN + WIDTH + 1
WIDTHS = 14, 84, 330, 90, 24, *[HOLE_WIDTH] * WIDTH, 18, *[78] * len(RESULTS)

PLATE = "#1557C0"
HOLE = style.PAPER.but(align="center", size=10)
DISCS = {"Red": HOLE.but(fill="#F7B4B1"), "Yellow": HOLE.but(fill="#FFEC99")}
WINNING = HOLE.but(colour="#FFFFFF", fill="#D0221E", bold=True, underline=True)  # Red wins it.
SCALE = style.NOTE.but(align="center", bold=True)


def start_sheet(sheet: Sheet, game: int, parts: Sequence[tuple[Sheet, Range]]) -> None:
    """`parts` has each part's sheet, and the line that sums up its progress."""
    sheet.set_widths(WIDTHS)
    sheet.set_heights([38, 26, *[HOLE_HEIGHT] * HEIGHT, 24, 24, *[40] * len(TASKS), 26])
    sheet.at(TITLE_ROW, 1, style.PAPER_TITLE.but(size=20), wide=2).write("The Connect 4 challenge")
    hand_out.ask_for_name(sheet.at(TITLE_ROW, BOARD_COLUMN - 1, wide=WIDTH + 1))
    caption = style.STRONG.but(align="right", indent=1)
    sheet.at(TITLE_ROW, NOTES_COLUMN, caption, wide=2).write("Game number")
    look = style.GIVEN.but(size=12, bold=True, number_format="0")
    sheet.at(TITLE_ROW, NOTES_COLUMN + 2, look, wide=2, name="GameNumber").write(game)

    sheet.at(SECTION_ROW, 1, style.SECTION).write("The task")
    sheet.at(BOARD_ROW, 1, hand_out.TEXT, wide=3, tall=HEIGHT + 1).write(RULES)
    sheet.at(SECTION_ROW, BOARD_COLUMN, style.SECTION).write("A worked game")
    _worked_board(sheet)
    _worked_results(sheet)

    progress_column = BOARD_COLUMN - 1
    sheet.at(TASKS_ROW, 1, style.SECTION).write("What to do")
    sheet.at(TASKS_ROW, progress_column, style.SECTION).write("Your progress")
    columns = 2, len(WIDTHS) - progress_column
    for row, (task, (part, progress)) in enumerate(zip(TASKS, parts, strict=True), TASKS_ROW + 1):
        hand_out.task_row(sheet.at(row, 1), part, task, progress, columns)
    sheet.at(TASKS_ROW + 1 + len(TASKS), 1, style.NOTE, wide=len(WIDTHS) - 1).write(
        "Type in the yellow cells, then save the file and hand it in."
    )


def _worked_board(sheet: Sheet) -> None:
    game = replay(WORKED.digits)
    rows, columns = Axis("Row", ROW_LETTERS[::-1]), Axis.counting("Column", WIDTH)
    sheet.at(BOARD_ROW, BOARD_COLUMN - 1, SCALE, down=rows).write(*rows.labels)
    sheet.at(BOARD_ROW + HEIGHT, BOARD_COLUMN, SCALE, across=columns).write(*columns.labels)
    for (column, row), move in game.board.items():
        look = WINNING if (column, row) in game.winning else DISCS[side(move)]
        sheet.at(BOARD_ROW + HEIGHT - row, BOARD_COLUMN + column - 1, look).write(move)
    board = sheet.at(BOARD_ROW, BOARD_COLUMN, down=rows, across=columns, name="WorkedBoard")
    png = plate_png(PLATE, HOLE_WIDTH, HOLE_HEIGHT)
    sheet.pictures.append(Picture(board.publish(), png, 1 / SHARPNESS, "A blue plate with holes"))


def _worked_results(sheet: Sheet) -> None:
    winner, pieces, *_ = WORKED.results
    wide = len(RESULTS)
    sheet.at(BOARD_ROW, NOTES_COLUMN, hand_out.TEXT, wide=wide, tall=2).write(
        f"Moves: {WORKED.moves}"
    )
    sheet.at(BOARD_ROW + 2, NOTES_COLUMN, style.NOTE.but(wrap=True), wide=wide, tall=2).write(
        f"Each piece shows its move, and Red's are odd. Move {pieces} gives {winner} "
        f"{WORKED.ending}, which is underlined, so the rest are never played."
    )
    names = Axis("Result", RESULTS)
    headings = sheet.at(BOARD_ROW + 4, NOTES_COLUMN, style.LABEL, across=names).write(*RESULTS)
    headings.part(rows=1, style=style.GIVEN.but(bold=True)).write(*WORKED.results)
