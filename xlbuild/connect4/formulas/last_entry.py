"""Says what the last entry did, wherever the board alone would leave a player guessing."""

from xlbuild.connect4.formulas.entries import DIGITS, SLIP
from xlbuild.connect4.formulas.live_game import LiveGame
from xlbuild.connect4.formulas.referee import pieces_in
from xlbuild.connect4.rules import HEIGHT
from xlbuild.connect4.search.session import BACK, NEW, UNDO
from xlbuild.sheet.functions import AND, IF, LEN, OR
from xlbuild.sheet.inputs import place_in
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Case, Steps


def why_nothing_moved(game: LiveGame) -> Range:
    """Empty if the last entry did what was meant, or if the status line names the fault."""
    entries, steps = game.entries, Steps(game.sheet, "An entry that moved no disc")
    skipped = steps.calc(
        "Skipped columns",
        LEN(game.rounds.waiting_after(game.verdict.pieces)),
        why=f"Those typed since the last move. Each takes a {UNDO}: telling them from moves "
        "would need the sheet's replies to moves that were taken back.",
    )
    undos = steps.text(
        "The way back",
        UNDO & IF(skipped == 0, "", " " & (skipped + 1) & " times") & " to take back a move.",
        why="One for each skipped column, and one for the move.",
    )
    is_over = game.is_over == 1
    is_late = AND(place_in(entries.latest, DIGITS) > 0, skipped + entries.looked_back > 0)
    cases = [
        Case(
            "After the end",
            AND(is_over, OR(is_late, entries.latest == SLIP)),
            f"The game is over, so nothing was played. Type {NEW} for a new game, {BACK} to step "
            "back through this one, or " & undos,
            why="Shown for a column or a slip after the last move.",
        ),
        Case(
            "Typed on an earlier board",
            entries.looked_back == 1,
            "Column " & entries.latest & " was not played, as you were looking back. This is the "
            "latest board: type your move, or " & undos,
            why="The column was chosen for another position than the one that it would join.",
        ),
        Case("No undo", entries.latest != UNDO, "", f"The rest are about {UNDO}."),
        Case(
            "Nothing to undo",
            entries.undone == "",
            "There is no typed move to take back.",
            why="The opening and the sheet's first move stay.",
        ),
        Case(
            "Undid a skipped column",
            OR(is_over, pieces_in(game.verdict.played, entries.undone) == HEIGHT),
            f"{UNDO} took back a " & entries.undone & " that was never played. Now type " & undos,
            why="The board is as it was when that column was typed: finished, or full there.",
        ),
    ]
    return steps.first_that_applies(cases, "")
