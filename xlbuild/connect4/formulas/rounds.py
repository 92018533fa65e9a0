"""A live game's moves in order. A round is Red's move and Yellow's.

Each move comes from the opening, from a typed entry or from the sheet. A round reads only earlier
rounds, so a reply never changes once it is made.
"""

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.entries import BOXES
from xlbuild.connect4.formulas.referee import pieces_in
from xlbuild.connect4.formulas.settings import RED, YELLOW, Settings
from xlbuild.connect4.rules import HEIGHT, SIZE
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, FIND, IF, IFERROR, INT, LEN, MAX, MID, MIN, MOD, flag
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Stack

STEP = 2  # Each round depends on the one before, so their columns must stand apart.
NONE = BOXES + 1  # further than any entry
rounds = Axis.counting("Round", SIZE // 2, STEP)


class Rounds:
    """`facing` is what the sheet answers in each round. Pass its answers to `play`."""

    def __init__(self, sheet: Sheet, settings: Settings, typed: Range) -> None:
        self.settings, self.typed = settings, typed
        self.stack = Stack(sheet, "The rounds", rounds)
        self.before = self.stack.add("Moves before the round", style=style.WORDS)
        self.waiting = self.stack.add("Typed columns that wait", style=style.WORDS)
        self.given_red, self.after_red = self._given("Red", RED, self.before, self.waiting)
        self.facing = self.stack.calc(
            "The position that the sheet faces",
            self.before & IF(settings.opponent == YELLOW, self.given_red, ""),
            why="As Yellow, the sheet sees Red's move of this round too.",
            style=style.WORDS,
        )

    def _given(self, name: str, side: int, before: Expr, waiting: Range) -> tuple[Range, Range]:
        """A side's move from the opening or a person, and the typed columns that still wait."""
        stack, settings = self.stack, self.settings
        move_number = 2 * rounds - 1 if side == RED else 2 * rounds
        place = stack.calc(
            f"Where each open column waits for {name}",
            IF(
                pieces_in(before, grid.columns) < HEIGHT,
                IFERROR(FIND(grid.columns, waiting), NONE),
                NONE,
            ),
            why=f"Its first place among the waiting columns; {NONE} if it is full or not there.",
            along=grid.columns,
        )
        is_typed = AND(move_number > settings.start, settings.opponent != side, waiting != "")
        entry = stack.calc(
            f"{name}'s entry",
            IF(is_typed, MIN(place), NONE),
            why=f"The first waiting column that has room, so a full one is skipped. {NONE} if "
            "there is none, or if the opening or the sheet makes this move.",
        )
        move = stack.calc(
            f"{name}'s given move",
            IF(entry < NONE, MID(waiting, entry, 1), MID(settings.opening.digits, move_number, 1)),
            why="From that entry or from the opening. Empty if neither has it.",
        )
        return move, stack.calc(
            f"Waiting after {name}",
            IF(entry < NONE, MID(waiting, entry + 1, BOXES), waiting),
            why="The typed columns that follow that entry.",
            style=style.WORDS,
        )

    def play(self, choice: Expr) -> Range:
        """Every move in order. Any after the end are there too, for the referee to ignore.

        `unplayed` then has the typed columns that were full, with no move after them.
        """
        stack, settings, side = self.stack, self.settings, self.settings.opponent
        turn = 2 * rounds - 1 - flag(side == RED)
        is_due = AND(settings.ready == 1, LEN(self.facing) == turn, turn >= settings.start)
        reply = stack.calc(
            "The sheet's reply",
            IF(is_due, choice, ""),
            why="Made once the opening is over and all earlier moves are in. As Red, Expert takes "
            "its table's move if there is one. Otherwise the best-ranked column is played.",
        )

        def move(name: str, number: int, given: Range) -> Range:
            why = f"The given move, or the reply if the sheet plays {name}."
            return stack.calc(f"{name}'s move", given & IF(side == number, reply, ""), why)

        self.red = move("Red", RED, self.given_red)
        given, left = self._given("Yellow", YELLOW, self.before & self.red, self.after_red)
        self.yellow = move("Yellow", YELLOW, given)
        self.waiting.calc(
            IF(rounds == 1, IF(settings.ready == 1, self.typed, ""), left.before),
            why="The typed columns that no earlier round has used.",
        )
        self.after_yellow = left
        self.unplayed = left.column(-1)
        after = stack.calc(
            "Moves after the round",
            self.before & self.red & self.yellow,
            why="Adds this round's two moves to the game.",
            style=style.WORDS,
        )
        self.before.calc(
            IF(rounds == 1, "", after.before), why="The game as the last round left it."
        )
        return after.column(-1)

    def waiting_after(self, move: Expr) -> Expr:
        """The typed columns that the game has not used by the end of a move."""
        at = MAX(INT((move + 1) / 2), 1)
        return IF(
            MOD(move, 2) == 1, self.after_red.pick(column=at), self.after_yellow.pick(column=at)
        )
