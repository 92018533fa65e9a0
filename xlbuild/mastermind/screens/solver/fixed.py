"""The `Fixed` sheet: score six guesses that never change, and the sheet names your code."""

from collections.abc import Sequence

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.solver.fixed import decode
from xlbuild.mastermind.rules import COLOURS, PEGS, Code
from xlbuild.mastermind.screens.pegs import Pegs
from xlbuild.mastermind.screens.solver import board
from xlbuild.sheet.functions import IF
from xlbuild.sheet.layout import Sheet


def fixed_sheet(
    sheet: Sheet, workings: Sheet, lines: Sheet, codes: Sheet, guesses: Sequence[Code]
) -> None:
    axes = Axes.of(len(guesses), PEGS, COLOURS)
    frame = board.scoring_frame(sheet, "Six fixed guesses name any code", axes)
    roll = board.score_entries(frame, lines, name_prefix="Fixed")
    game = decode(workings, codes, axes, guesses, roll)

    decoded = frame.shield("The code", name="Decoded").calc(
        IF(game.is_done, game.fitting.first_fit, ""),
        why="With all six scores, at most one code fits.",
    )
    Pegs().draw(decoded)
    board.show_progress(frame, roll, game.guess, game)
    board.explain(
        frame,
        "Think of a code, and score all six guesses.",
        "No two of the 1,296 codes get the same six scores.",
    )
