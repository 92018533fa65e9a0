"""The `Solve` sheet: type a secret, and watch a strategy break it."""

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.solver.guesser import STRATEGIES, Lookup
from xlbuild.mastermind.formulas.solver.solve import solve
from xlbuild.mastermind.screens.frame import TITLE_ROW, Frame
from xlbuild.mastermind.screens.pegs import Pegs, key_pegs
from xlbuild.mastermind.screens.solver.board import BELOW_EXPLANATION, explain, print_board
from xlbuild.sheet import style
from xlbuild.sheet.functions import IF
from xlbuild.sheet.layout import Range, Sheet

FIRST_SECRET = (6, 2, 4, 1)


def solve_sheet(sheet: Sheet, workings: Sheet, axes: Axes, lookup: Lookup) -> Range:
    """Gives the name of the chosen strategy, which `Ask` follows too."""
    frame = Frame(sheet, "The sheet breaks your code", axes)
    secret = frame.shield("Secret", name="Secret").input(Pegs().validation, [FIRST_SECRET])
    sheet.cursor = Pegs().draw_entries(secret)
    frame.side(TITLE_ROW, style.CAPTION, 4, wide=3).write("Strategy")
    choice = frame.side(TITLE_ROW, style.FIELD, 7, wide=3, label="Strategy", name="Strategy")
    choice.input(frame.mirrors.one_of(list(STRATEGIES)), [["Optimal"]])

    game = solve(workings, axes, lookup, secret, choice)
    frame.banner().calc(game.status, why="Says what to do next.")
    shown = frame.slots("Guesses", name="Guesses")
    Pegs().draw(shown.calc(IF(game.played == 1, game.guess, ""), why="The guesses, up to the win."))
    frame.numbers.write(*axes.turns.labels)
    key_pegs(frame.tray(), game.guess.scales[axes.pegs], game.blacks, game.whites)
    print_board(frame, game.status, shown, game.blacks, game.whites)
    _side_panel(frame)
    return game.strategy


def _side_panel(frame: Frame) -> None:
    explain(
        frame,
        "Type a secret in the framed cells.",
        "The guesses read only the scores, never the secret.",
    )
    for row, (name, summary) in enumerate(STRATEGIES.items(), start=BELOW_EXPLANATION):
        frame.side(row, style.HEADING, wide=2).write(name)
        frame.side(row, style.HINT, 2).write(summary)
    frame.side(BELOW_EXPLANATION + len(STRATEGIES) + 1, style.HINT).write(
        "Rather keep the code in your head? Go to the Ask sheet."
    )
