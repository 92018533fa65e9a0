"""How a live game follows from its settings, its opening and the typed moves."""

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.entries import DIGITS, SLIP, Entries
from xlbuild.connect4.formulas.expert import TableMoves
from xlbuild.connect4.formulas.move_text import TEXT, MoveText
from xlbuild.connect4.formulas.referee import Verdict, side_of
from xlbuild.connect4.formulas.review import Review
from xlbuild.connect4.formulas.rounds import STEP, Rounds, rounds
from xlbuild.connect4.formulas.settings import EXPERT, HARD, ON, RED, Inputs, Settings
from xlbuild.connect4.formulas.stepping import UpTo
from xlbuild.connect4.formulas.thinking import Thinking
from xlbuild.connect4.formulas.turning_point import TurningPoint
from xlbuild.connect4.search.opponent import MIDDLE_COLUMNS
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, IF, INT, LEFT, MAX, MIN, MOD, OR, RIGHT, flag
from xlbuild.sheet.inputs import place_in
from xlbuild.sheet.layout import Axis, Book, Range
from xlbuild.sheet.tables import Steps, Table, workings_sheet

positions = Axis("Position", [*(f"Round {number}" for number in rounds.labels), "Hint"], STEP)


class LiveGame:
    def __init__(self, book: Book, inputs: Inputs) -> None:
        typed = workings_sheet(book, "Entries", "Reads the boxes, and finds the game in play.")
        self.entries = Entries(typed, inputs.boxes)
        self.sheet = workings_sheet(book, "Play", "The typed moves and the replies, in order.")
        rules = workings_sheet(book, "Referee", "Reads the opening, and judges the game.")
        self.line_map = grid.LineMap(book)
        self.judged = Table(rules, "The game", Axis.counting("Game", 1))
        opening = MoveText(self.judged, inputs.opening)
        self.settings = Settings(Steps(self.sheet, "The settings"), inputs, opening)
        self.rounds = Rounds(self.sheet, self.settings, self.entries.digits)
        self._judge(self._play(book))
        self._find_place_in_table()
        self._hint()
        self._look_back(book, inputs.up_to)

    def _play(self, book: Book) -> Range:
        settings, game = self.settings, self.rounds
        self.thinking = thinking = Thinking(book, positions)
        thinking.digits.part(across=rounds).calc(game.facing, "The position that the sheet faces.")
        thinking.level.part(across=rounds).calc(
            MAX(settings.level, 1), "1 is Easy and 4 is Expert."
        )
        self.table = table = TableMoves(book, game, settings.level == EXPERT)
        by_table = AND(settings.opponent == RED, table.move > 0)
        moves = game.play(IF(by_table, table.move, self._vary()))
        table.follow()
        return self.judged.calc("All moves", moves, "The game after its last round.", **TEXT)

    def _vary(self) -> Expr:
        """The sheet's choice in each round, such that a game differs from the one before it."""
        thinking, rematch, stack = self.thinking, self.entries.rematch, self.rounds.stack
        number = stack.calc(
            "Game number",
            self.settings.game + IF(rounds == 1, 0, rematch),
            why="Each new game takes the next number, from its second round.",
        )
        thinking.game.part(across=rounds).calc(number, "The number that breaks ties.")
        choice, first = thinking.choice.part(across=rounds), MIDDLE_COLUMNS[0]
        moved = first + MOD(choice - first + rematch, len(MIDDLE_COLUMNS))
        return stack.calc(
            "Best column",
            IF(AND(rounds == 1, rematch > 0), moved, choice),
            why="The best-ranked column. In each new game the first reply moves on by one, round "
            "the three middle columns, so that no game starts as the last did.",
        )

    def _judge(self, digits: Range) -> None:
        settings, entries, steps = self.settings, self.entries, Steps(self.sheet, "The game")
        is_column = AND(place_in(entries.latest, DIGITS) > 0, entries.looked_back == 0)
        self.full_column = steps.calc(
            "Full column",
            IF(is_column, RIGHT(self.rounds.unplayed, 1), ""),
            why="The column that was typed last, if it has no room.",
        )
        has_slip = OR(entries.gap > 0, entries.latest == SLIP, self.full_column != "")
        cut_short = OR(settings.opening.bad_move != "", AND(settings.ready == 1, has_slip))
        self.verdict = verdict = Verdict(self.judged, digits, cut_short)
        self.winner = steps.calc("Winner", verdict.winner, "The referee's verdict.", name="Winner")
        self.mover = steps.calc("To move", side_of(verdict.pieces + 1), "Red makes the odd moves.")
        self.is_over = steps.calc(
            "Over",
            flag(AND(self.winner != "Unfinished", self.winner != "Illegal")),
            why="1 after a win or a draw.",
        )

    def _find_place_in_table(self) -> None:
        steps, table = Steps(self.sheet, "Expert's table"), self.table
        self.round = steps.calc(
            "Round",
            MIN(INT(self.verdict.pieces / 2) + 1, len(rounds)),
            why="The round that is being played.",
        )
        self.table_move = steps.calc(
            "The table's move",
            IF(self.mover == "Red", table.move.pick(column=self.round), 0),
            why="The column that the table plays now: 0 off the table, or on Yellow's turn.",
        )
        is_on = OR(self.table_move > 0, table.kept.pick(column=self.round) != "")
        applies = AND(self.settings.level == EXPERT, self.winner == "Unfinished")
        self.on_table = steps.calc(
            "On the table",
            IF(applies, IF(is_on, "Yes", "No"), ""),
            why="At Expert: Yes if the table has Red's next move, or Red has just played its move.",
            name="OnTable",
        )

    def _hint(self) -> None:
        thinking, settings = self.thinking, self.settings
        thinking.digits.column(-1).calc(self.verdict.played, why="The position on the board.")
        thinking.level.column(-1).calc(
            MAX(settings.level, HARD), why="The hint is Hard's move, or Expert's at that level."
        )
        thinking.game.column(-1).calc(
            settings.game + self.entries.rematch, why="This game's number, which breaks ties."
        )
        steps = Steps(self.sheet, "The hint, and the first reason that applies")
        self.wants_help = steps.calc(
            "Help is wanted",
            flag(OR(settings.show_hint == ON, self.entries.asks_hint == 1)),
            why="1 if Hint is on, or was asked for just now.",
        )
        column = steps.calc(
            "Best column",
            IF(self.table_move > 0, self.table_move, thinking.choice.column(-1)),
            why="The table's move if there is one, or else the best-ranked column.",
        )
        self.hint = steps.calc(
            "Hint",
            IF(AND(self.wants_help == 1, self.winner == "Unfinished"), column, ""),
            why="That column, if help is wanted and a move is due.",
            name="Hint",
        )
        self.diagram = steps.text(
            "Diagram",
            IF(AND(self.hint != "", self.table_move > 0), self.table.diagram(self.round), ""),
            why="The table's diagram, if that is what gave the hint.",
        )
        self.reason = thinking.last_reason(steps, column)

    def _look_back(self, book: Book, up_to: Range) -> None:
        steps, verdict = Steps(self.sheet, "Looking back"), self.verdict
        self.up_to = UpTo(steps, up_to)
        self.shown = steps.calc(
            "Pieces shown",
            MAX(MIN(self.up_to.pieces, verdict.pieces) - self.entries.steps_back, 0),
            why="As far as Up to move, less one for each step back.",
        )
        self.shown_moves = LEFT(verdict.played, self.shown)
        reviewed = steps.text(
            "Moves to review",
            IF(OR(self.is_over == 1, self.wants_help == 1), verdict.played, ""),
            why="A mark can give a move away. So a game in play has none, unless help is wanted.",
        )
        sheet = workings_sheet(book, "Review", "Marks each move, and finds where the game turned.")
        self.review = Review(sheet, reviewed)
        self.turning_point = TurningPoint(self.review)
