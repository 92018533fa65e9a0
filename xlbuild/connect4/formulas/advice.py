"""The live game's advice: a hint with its reason, a remark on a move, or where the game turned."""

from xlbuild.connect4.formulas.entries import BOXES
from xlbuild.connect4.formulas.last_entry import why_nothing_moved
from xlbuild.connect4.formulas.live_game import LiveGame
from xlbuild.connect4.formulas.settings import RED, SWITCH
from xlbuild.connect4.formulas.stepping import UP_TO_FAULT
from xlbuild.connect4.rules import SIZE
from xlbuild.connect4.search.session import BACK, HINT, NEW, UNDO
from xlbuild.sheet.functions import AND, IF
from xlbuild.sheet.inputs import listed
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Case, Steps

UNSURE = "Expert knows no sure win for Red from here."
LOOKING_BACK = (
    f"Moves and hints are for the latest board. To change a move, type {UNDO} to undo it."
)


def advice(game: LiveGame) -> Range:
    settings, entries, turned = game.settings, game.entries, game.turning_point.sentence
    outlook, remark = _outlook(game), game.review.remark(game.shown)
    unmoved = why_nothing_moved(game)
    steps = Steps(game.sheet, "The advice: the first that applies")
    plan = steps.text(
        "Expert's plan",
        IF(
            game.diagram == "",
            outlook,
            "The numbers are Red's winning plan: take the lowest that just one playable hole has. "
            "The ▼ hole has " & game.table.best.pick(column=game.round) & ".",
        ),
        why="Explains the diagram, if the board shows one.",
    )
    cases = [
        Case(
            "Bad switch",
            settings.show_hint * settings.show_numbers == 0,
            IF(settings.show_hint == 0, "Hint", "Move numbers") & f" must be {listed(SWITCH)}.",
            why="Shown when a switch was deleted or pasted over.",
        ),
        Case("Bad move number", game.up_to.usable == 0, UP_TO_FAULT, "Shown after a paste."),
        Case(
            "Stepped back",
            game.shown < game.verdict.pieces,
            IF(remark == "", IF(game.is_over == 1, turned, LOOKING_BACK), remark),
            why="The remark on the move on show, if it has a mark.",
        ),
        Case("No disc moved", unmoved != "", unmoved, "Says why the last entry moved none."),
        Case(
            "Over",
            game.is_over == 1,
            turned & f" Type {BACK} to step back, or {UNDO} to undo a move.",
            why="Says where the game turned.",
        ),
        Case(
            "Hint",
            game.hint != "",
            "Hint: column " & game.hint & " " & game.reason & ". " & plan,
            why="The hint, what it achieves, and at Expert whether the win is still sure.",
        ),
        Case(
            "Few boxes",
            BOXES - entries.last < SIZE,
            "Boxes left: " & (BOXES - entries.last) & ". Start the next game in a fresh copy.",
            why="Shown once the boxes might not last another game.",
        ),
        Case(
            "Taken back",
            entries.latest == UNDO,
            "The move in column " & entries.undone & " is taken back. " & outlook,
            why=f"Shown just after {UNDO}.",
        ),
        Case(
            "New game",
            entries.latest == NEW,
            "A new game. Play on, or change a setting and then click the white box. Ctrl+Z brings "
            "the last game back.",
            why=f"Shown just after {NEW}, which might have been a slip.",
        ),
        Case(
            "First game",
            AND(entries.last == 0, outlook == ""),
            "Four in a row wins. Type each move in the white box on the right, and press Enter. "
            "A finished game is reviewed here.",
            why="Shown until something is typed.",
        ),
    ]
    return steps.first_that_applies(cases, outlook)


def _outlook(game: LiveGame) -> Range:
    settings, is_on = game.settings, game.on_table == "Yes"
    cases = [
        Case("Another level", game.on_table == "", "", "Only Expert knows a sure win."),
        Case(
            "The sheet is Red",
            settings.opponent == RED,
            IF(is_on, "Expert will win, whatever you do.", "After this opening, Expert may lose."),
            why="The sheet never leaves its table by itself, so only an opening can.",
        ),
        Case(
            "No hint",
            game.wants_help == 0,
            IF(
                AND(is_on, game.entries.digits == ""),
                f"Red can force a win. To learn how, turn Hint on, or type {HINT} each move.",
                "",
            ),
            why="A person is Red, and has not asked for the table's moves.",
        ),
        Case(
            "On the table",
            is_on,
            "Red is sure to win by following the hints.",
            why="Every move of Red's so far was the table's, so the win is still certain.",
        ),
    ]
    steps = Steps(game.sheet, "What Expert adds: the first that applies")
    return steps.first_that_applies(cases, UNSURE)
