"""The replay's formulas: a verdict for every listed game, and the one game that is on show."""

from xlbuild.connect4.formulas.move_text import MoveText
from xlbuild.connect4.formulas.referee import Verdict
from xlbuild.connect4.formulas.stepping import UP_TO_FAULT, UpTo
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import IF, LEFT
from xlbuild.sheet.inputs import read_number
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Case, Steps, Table


class Verdicts:
    """One row of workings for each cell of moves. `results` are in the order of their columns."""

    def __init__(self, sheet: Sheet, games: Axis, moves: Range) -> None:
        table = Table(sheet, "The games", games)
        text = MoveText(table, moves.pick(games))
        verdict = Verdict(table, text.digits, text.bad_move != "")
        self.is_spare, self.played = text.empty, verdict.played
        self.results = (verdict.winner, verdict.pieces, *verdict.final_piece(table))
        self.note = IF(verdict.winner == "Illegal", verdict.complaint(table, text), "")


class Selection:
    """Which of `count` games to show, and how far."""

    def __init__(self, sheet: Sheet, number: Range, up_to: Range, count: int) -> None:
        self.sheet, self.count = sheet, count
        steps = Steps(sheet, "What to show")
        self.game = read_number(steps, number, count)
        self.up_to = UpTo(steps, up_to)

    def of(self, per_game: Range) -> Expr:
        """The chosen game's cell."""
        return IF(self.game == 0, "", per_game.pick(self.game))

    def moves_shown(self, played: Range) -> Expr:
        """Given each game's legal moves. `played` then has all of the chosen game's."""
        self.played = Steps(self.sheet, "The chosen game").text(
            "Played", self.of(played), "The moves that count."
        )
        return LEFT(self.played, self.up_to.pieces)

    def note(self, notes: Range, pieces: Range) -> Range:
        """What needs attention, given each game's note and the chosen game's pieces."""
        steps = Steps(self.sheet, "The note: the first that applies")
        own = steps.text("Its note", self.of(notes), "Why the chosen game is illegal, if so.")
        stopped = "The board stops at move " & self.up_to.pieces & " of " & pieces
        cases = [
            Case(
                "No game",
                self.game == 0,
                f"Type a game's number from 1 to {self.count}.",
                why="Shown when Game was deleted or pasted over.",
            ),
            Case(
                "Spare row",
                pieces == "",
                "This row of the Games sheet has no moves yet.",
                why="Shown when the chosen row is empty.",
            ),
            Case(
                "No move",
                self.up_to.usable == 0,
                UP_TO_FAULT,
                why="Shown when Up to move was pasted over. The board then shows the whole game.",
            ),
            Case(
                "Stepped back",
                self.up_to.pieces < pieces,
                stopped & ". Clear Up to move to see the end.",
                why="Shown because the results still describe the whole game.",
            ),
        ]
        return steps.first_that_applies(cases, own)
