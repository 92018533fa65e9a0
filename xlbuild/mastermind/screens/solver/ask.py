"""The `Ask` sheet: think of a code, and score the sheet's guesses."""

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.solver.ask import ask
from xlbuild.mastermind.formulas.solver.guesser import Lookup
from xlbuild.mastermind.rules import COLOURS, PEGS
from xlbuild.mastermind.screens.frame import TITLE_ROW
from xlbuild.mastermind.screens.solver import board
from xlbuild.sheet import style
from xlbuild.sheet.functions import AND, IF
from xlbuild.sheet.layout import Range, Sheet


def ask_sheet(
    sheet: Sheet,
    workings: Sheet,
    lines: Sheet,
    codes: Sheet,
    axes: Axes,
    lookup: Lookup,
    strategy: Range,
) -> None:
    frame = board.scoring_frame(sheet, "Think of a code", axes)
    roll = board.score_entries(frame, lines, name_prefix="Your")
    game = ask(workings, codes, axes, lookup, strategy, roll)

    last_row = IF(game.broken_row == 0, len(axes.turns), game.broken_row)
    is_asked = AND(game.scores.wanted == 1, last_row >= game.guess.scales[axes.turns])
    shown = game.rows.calc(
        "Guess, if asked",
        IF(is_asked, game.guess, ""),
        why="A guess appears once the rows above are scored and some code fits them.",
        along=axes.pegs,
        name="AskedGuesses",
    )
    board.show_progress(frame, roll, shown, game)
    frame.side(TITLE_ROW, style.CAPTION, wide=10, label="Strategy note").calc(
        "Strategy: " & strategy & " (change it on the Solve sheet)",
        why="This sheet follows the strategy that is chosen on Solve.",
    )
    board.explain(
        frame,
        f"Think of {PEGS} numbers from 1 to {COLOURS}, and type it nowhere.",
        "Score each guess, and the next one appears.",
    )
