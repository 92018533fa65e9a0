"""Says in a sentence where a game turned. The twin of `turning_point` in `search/review.py`.

At that one move, every column is tried against every reply. The mover there is "me".
"""

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.line_keys import PAIRS, WIDE, LineKeys, pairs
from xlbuild.connect4.formulas.outlook import Outlook, WinsAt
from xlbuild.connect4.formulas.referee import place_pieces, side_of
from xlbuild.connect4.formulas.review import Review, moves
from xlbuild.connect4.rules import HEIGHT, SIZE
from xlbuild.connect4.search.review import (
    GAVE_A_WIN,
    MISSED_WIN,
    NO_CHOICE,
    NO_TURN,
    VERDICTS,
    Worth,
)
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import (
    AND,
    CHOOSE,
    IF,
    LEFT,
    LEN,
    MATCH,
    MAX,
    MOD,
    OR,
    SUM,
    SUMPRODUCT,
    flag,
)
from xlbuild.sheet.layout import Axis, Range
from xlbuild.sheet.tables import Case, Stack, Steps, Table


class TurningPoint:
    """`sentence` says where the game turned, and `named` is the move that the sentence names."""

    def __init__(self, review: Review) -> None:
        self.review, self.sheet = review, review.sheet
        self._find_move()
        self.sentence = self._say(self._worth(self._traps()))

    def _find_move(self) -> None:
        review, steps = self.review, Steps(self.sheet, "The move to look at")
        marks, length = review.marks, review.length
        missed = review.table.calc(
            "Move, if it missed a win", IF(marks == MISSED_WIN, moves, 0), "Otherwise 0."
        )
        was_won = steps.calc("Won", SUM(review.won), "1 if the game has a winner.")
        self.move = steps.calc(
            "Turning move",
            IF(was_won == 0, MAX(missed), length - IF(marks.pick(length - 1) == "", 3, 1)),
            why="The loser's last move, if it has a mark. If not, the loser was trapped, so the "
            "move before that. Without a winner: the last missed win, or 0.",
        )

        def then(cells: Range) -> Range:
            return steps.calc(
                f"{cells.label}, then",
                cells.pick(MAX(self.move, 1)),
                why="That move's row of the table above.",
                along=grid.columns,
            )

        self.row, self.wins, self.safe = map(
            then, (review.row, review.outlook.wins, review.outlook.safe)
        )

    def _traps(self) -> Expr:
        """How many of the replies to a column would trap the mover."""
        one = Axis.counting("Position", 1)
        stack = Stack(self.sheet, "The position before that move", one)
        before = stack.calc(
            "Moves",
            LEFT(self.review.digits, MAX(self.move - 1, 0)),
            why="The moves that led to it.",
            style=style.WORDS,
        )
        keys = LineKeys(self.sheet, one, place_pieces(stack, before), LEN(before))
        table = Table(self.sheet, "After each column of mine, and each reply", pairs, WIDE)
        column = table.given("My column").write(*(first for first, _ in PAIRS))
        reply = table.given("Their reply").write(*(second for _, second in PAIRS))
        my_tag = table.calc(
            "Tag of my piece's cell",
            self.row.pick(column=column) * keys.unit.pick(column=column),
            why="Its row times its column's unit.",
        )
        reply_row = table.calc(
            "Row of their piece",
            self.row.pick(column=reply) + flag(column == reply),
            why="One higher if my piece went into the same column.",
        )
        their_tag = table.calc(
            "Tag of their piece's cell",
            reply_row * keys.unit.pick(column=reply),
            why="Its row times its column's unit.",
        )
        is_tried = AND(self.move > 0, self.safe.pick(column=column) == 1, reply_row <= HEIGHT)
        row = table.calc(
            "Landing row after both",
            IF(
                is_tried,
                self.row + flag(column == grid.columns) + flag(reply == grid.columns),
                HEIGHT + 1,
            ),
            why="Every column counts as full if there is no turning move, if mine was not safe, or "
            "if their reply has no room.",
            along=grid.columns,
        )

        def wins_at(side: Range, piece: Range) -> WinsAt:
            return lambda at: keys.wins_at(side, at * keys.unit, at * keys.unit + piece) > 0

        after = Outlook(table, row, wins_at(keys.mine, my_tag), wins_at(keys.theirs, their_tag))
        return SUMPRODUCT((column == grid.columns) * after.trapped)

    def _worth(self, traps: Expr) -> Range:
        holds = IF(traps == 0, int(Worth.HOLDS), int(Worth.DELAYS))
        safe = IF(self.safe == 1, holds, int(Worth.LOSES))
        return Steps(self.sheet, "What each column was worth").calc(
            "Worth",
            IF(self.wins == 1, int(Worth.WINS), safe),
            why="3 wins, 2 is safe and allows no trap, 1 is safe but allows one, 0 is not safe.",
            along=grid.columns,
        )

    def _say(self, worth: Range) -> Range:
        review, move = self.review, self.move
        steps = Steps(self.sheet, "Where it turned")
        best = steps.calc("Best worth", MAX(worth), "The highest of the seven.")
        had_choice = OR(
            review.outlook.ways_out > 1, review.marks == MISSED_WIN, review.marks == GAVE_A_WIN
        )
        free = review.table.calc(
            "Move, if the loser had a choice",
            IF(AND(moves <= move, MOD(move - moves, 2) == 0, had_choice), moves, 0),
            why="Up to the turning move: 0 where the loser played the only column that was safe.",
        )
        is_forced = AND(best < int(Worth.HOLDS), move < review.length - 1)
        self.named = named = steps.calc(
            "Move to name",
            IF(move == 0, 0, IF(is_forced, MAX(free), move)),
            why="The turning move; or if no column held there, the loser's last free choice.",
        )
        side, verdicts = side_of(named), (VERDICTS[worth] for worth in sorted(VERDICTS))
        better = steps.text(
            "The better column",
            IF(best == 0, "", "Column " & MATCH(best, worth, 0) & CHOOSE(best, *verdicts)),
            why="The first column of the highest worth, and what it would have done.",
        )
        played = side & " played " & review.column.pick(MAX(move, 1)) & ". "
        cases = [
            Case(
                "No turn",
                move == 0,
                IF(review.length == SIZE, NO_TURN, ""),
                why="Nobody won, and nobody missed a win.",
            ),
            Case(
                "No column held",
                is_forced,
                "It had turned by move " & named & ", " & side & NO_CHOICE,
                why="Each later move of the loser's was forced, or could not stop the trap.",
            ),
        ]
        first = steps.first_that_applies(
            cases, "It turned at move " & named & ", when " & played & better
        )
        return steps.text("Where it turned", first, "The sentence to show.", name="TurningPoint")
