"""The live game's status line: what to correct, how the game ended, or whose turn it is."""

from xlbuild.connect4.formulas.entries import BOXES, SLIP
from xlbuild.connect4.formulas.live_game import LiveGame
from xlbuild.connect4.formulas.referee import side_of
from xlbuild.connect4.formulas.settings import NOBODY, OPPONENTS, YELLOW
from xlbuild.connect4.rules import WIDTH
from xlbuild.connect4.search.features import LEVELS
from xlbuild.connect4.search.session import FORWARD, NEW
from xlbuild.game_number import MAX_GAME
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, IF, LEFT, OR, RIGHT
from xlbuild.sheet.inputs import listed
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Case, Steps

AGAIN = f"New game: type {NEW}, then Enter."
QUOTED = 12  # the most signs of a slip that the line repeats


def status_line(game: LiveGame) -> Range:
    steps = Steps(game.sheet, "The status: the first that applies")
    turn = _turn(game, steps)
    cases = [
        _bad_setting(game, steps),
        _stepped_back(game, steps),
        *_endings(game, steps),
        *_slips(game),
        Case(
            "No box left",
            game.entries.last == BOXES,
            "Every box is used. Copy the Record, and play on in a fresh copy of this workbook.",
            why="Shown once the last box is filled.",
        ),
    ]
    return steps.first_that_applies(cases, turn)


def mood(game: LiveGame) -> Expr:
    """What colours the line: Warning, Won, Lost, a side's name when two people play, or nothing."""
    side, winner = game.settings.opponent, game.winner
    ending = IF(side == NOBODY, winner, IF(_sheet_won(game), "Lost", "Won"))
    is_shown_won = AND(game.is_over == 1, winner != "Draw", game.shown == game.verdict.pieces)
    is_wrong = OR(game.settings.usable == 0, winner == "Illegal")
    return IF(is_wrong, "Warning", IF(is_shown_won, ending, ""))


def _sheet_won(game: LiveGame) -> Expr:
    return game.winner == IF(game.settings.opponent == YELLOW, "Yellow", "Red")


def _turn(game: LiveGame, steps: Steps) -> Expr:
    settings, verdict = game.settings, game.verdict
    against_sheet = settings.opponent != NOBODY
    reply = steps.text(
        "The last reply",
        IF(
            AND(against_sheet, verdict.pieces > settings.start),
            "The sheet played " & RIGHT(verdict.played, 1) & ". ",
            "",
        ),
        why="When it is a person's turn, the last move since the opening is the sheet's.",
    )
    whose = IF(against_sheet, ", your move", " to move")
    return reply & game.mover & whose & ": type a column, then Enter."


def _stepped_back(game: LiveGame, steps: Steps) -> Case:
    move = steps.text(
        "The move on show",
        IF(
            game.shown == 0,
            "The board before move 1.",
            "Move "
            & game.shown
            & " of "
            & game.verdict.pieces
            & ": "
            & side_of(game.shown)
            & " played "
            & RIGHT(game.shown_moves, 1)
            & ".",
        ),
        why="Names the last piece that the board shows.",
    )
    way_on = IF(
        game.entries.steps_back > 0,
        f" Type {FORWARD} to step forward.",
        " Clear Up to move to see the rest.",
    )
    return Case(
        "Stepped back",
        AND(game.shown < game.verdict.pieces, game.winner != "Illegal"),
        move & way_on,
        why="Shown while the board leaves later pieces out.",
    )


def _bad_setting(game: LiveGame, steps: Steps) -> Case:
    settings = game.settings
    fault = steps.text(
        "The setting to correct",
        IF(
            settings.opponent == 0,
            f"Sheet plays must be {listed(OPPONENTS)}.",
            IF(
                settings.level == 0,
                f"Level must be {listed(LEVELS)}.",
                f"Game number must be from 1 to {MAX_GAME:,}.",
            ),
        ),
        why="Names the first setting that cannot be read. Used only if there is one.",
    )
    return Case(
        "Bad setting",
        settings.usable == 0,
        fault & " Ctrl+Z brings it back.",
        why="Shown when a setting was deleted or pasted over, which validation cannot stop.",
    )


def _endings(game: LiveGame, steps: Steps) -> list[Case]:
    winner, side = game.winner, game.settings.opponent
    who = steps.text(
        "The winner in words",
        IF(
            side == NOBODY,
            winner & " wins",
            IF(_sheet_won(game), "The sheet wins", "You win") & " as " & winner,
        ),
        why="Says whether a person or the sheet won. Used only after a win.",
    )
    return [
        Case(
            "Won",
            OR(winner == "Red", winner == "Yellow"),
            who & " on move " & game.verdict.pieces & f"! {AGAIN}",
            why="Shown when a side has four in a row.",
        ),
        Case(
            "Drawn",
            winner == "Draw",
            f"A draw: the board is full. {AGAIN}",
            why="Shown when all 42 pieces are played and neither side has four in a row.",
        ),
    ]


def _slips(game: LiveGame) -> list[Case]:
    verdict, opening, entries = game.verdict, game.settings.opening, game.entries
    typed = "“" & LEFT(entries.latest_text, QUOTED) & "”"
    return [
        Case(
            "Bad opening",
            OR(opening.bad_move != "", verdict.pieces < game.settings.start),
            "Correct the opening. " & verdict.complaint(game.judged, opening),
            why="Shown when the opening holds something that is no column, or overfills one.",
        ),
        Case(
            "Gap",
            entries.gap > 0,
            f"Play stops at the empty red box. Ctrl+Z brings its entry back, or type {NEW}.",
            why="Shown when an earlier entry was deleted.",
        ),
        Case(
            "Full column",
            game.full_column != "",
            "Column " & game.full_column & " is full. Type another in the white box.",
            why="Shown when the latest move's piece does not fit.",
        ),
        Case(
            "No column",
            entries.latest == SLIP,
            typed & f" is no column. Type a number from 1 to {WIDTH} in the white box.",
            why="Shown when the latest entry is neither a column nor a command.",
        ),
    ]
