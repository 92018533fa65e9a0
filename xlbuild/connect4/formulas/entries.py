"""Reads the boxes that a player types in. The twin of `search/session.py`.

No box is ever cleared. Each becomes one sign, and the signs make one text, in which the game in
play is what follows the last N.
"""

from xlbuild.connect4.formulas.move_text import replaced
from xlbuild.connect4.rules import COLUMNS, HEIGHT, SIZE
from xlbuild.connect4.search.session import BACK, COMMANDS, FORWARD, HINT, NEW, UNDO
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import (
    FIND,
    IF,
    INT,
    LEFT,
    LEN,
    MAX,
    MID,
    MOD,
    RIGHT,
    SUBSTITUTE,
    UPPER,
    flag,
)
from xlbuild.sheet.inputs import as_text, holds
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Stack, Steps, Table

EMPTY, SLIP = "_", "?"
DIGITS = "".join(map(str, COLUMNS))

box_rows = Axis.counting("Row of boxes", HEIGHT)
box_columns = Axis.counting("Column of boxes", 100)
box = (box_columns - 1) * HEIGHT + box_rows  # counted down each column, and then across
BOXES = len(box_rows) * len(box_columns)


class Entries:
    """`digits` has the columns typed in the game in play, less those that were taken back."""

    def __init__(self, sheet: Sheet, boxes: Range) -> None:
        self.sheet = sheet
        signs = self._read(Stack(sheet, "The boxes", box_columns), boxes)
        self._find_game(Steps(sheet, "The game in play"), signs)
        self._take_back()

    def _read(self, stack: Stack, boxes: Range) -> Range:
        framed = boxes.part(rows=-1, down=Axis.counting("Framed row", HEIGHT + 2))
        self.typed = typed = stack.calc(
            "As text",
            as_text(framed.pick(box_rows + 1)),
            why="What was typed. INDEX runs between two locked cells, so cutting and pasting an "
            "entry cannot redirect it.",
            along=box_rows,
        )
        word = UPPER(SUBSTITUTE(typed, " ", ""))
        known = " ".join([*DIGITS, *COMMANDS, *(name.upper() for name in COMMANDS.values())])
        sign = stack.calc(
            "Sign",
            IF(typed == "", EMPTY, IF(holds(f" {known} ", " " & word & " "), LEFT(word, 1), SLIP)),
            why=f"A column or a command's letter; {EMPTY} if the box is empty; otherwise {SLIP}.",
            along=box_rows,
        )
        self.filled = stack.calc(
            "Number, if filled",
            IF(typed == "", 0, box),
            why="The box's place, down each column and then across; 0 if it is empty.",
            along=box_rows,
        )
        so_far = stack.add("Signs so far", style=style.WORDS.but(shrink=True))
        so_far.calc(
            chain("&", [IF(box_columns == 1, "", so_far.before), *sign.rows()]),
            why="Adds this column's six signs to those before it.",
        )
        return so_far.column(-1)

    def _find_game(self, steps: Steps, all_signs: Range) -> None:
        self.last = steps.calc("Last box", MAX(self.filled), "The last box that is filled, or 0.")
        signs = steps.text("Signs", LEFT(all_signs, self.last), "The signs up to the last box.")
        self.rematch = steps.calc("Games before", _count(signs, NEW), f"Each {NEW} starts a game.")
        game = steps.text("This game", _after_last(signs, NEW), f"What follows the last {NEW}.")
        self.start = steps.calc(
            "Boxes before it", self.last - LEN(game), "How many boxes earlier games have used."
        )
        self.counted = steps.text(
            "Up to any gap",
            LEFT(game, FIND(EMPTY, game & EMPTY) - 1),
            why="An empty box among the entries held one that was deleted, so play stops there.",
        )
        self.gap = steps.calc(
            "The gap",
            IF(self.counted == game, 0, self.start + LEN(self.counted) + 1),
            why="The first such box, or 0.",
        )
        self.latest = steps.calc("Latest sign", RIGHT(signs, 1), "The sign of the last box.")
        self.latest_text = steps.text(
            "Latest entry",
            IF(self.last == 0, "", self.typed.pick(_row_of(self.last), _column_of(self.last))),
            why="What the last box holds, for a message about it.",
        )
        self.asks_hint = steps.calc(
            "Asks for a hint", flag(self.latest == HINT), f"{HINT} holds until the next entry."
        )

    def _take_back(self) -> None:
        steps = Steps(self.sheet, "Moves, and steps through them")
        moves = steps.text(
            "Columns and undos",
            replaced(self.counted, SLIP + HINT + BACK + FORWARD, ""),
            why="A slip is skipped, and the other commands change no move.",
        )
        marked = steps.text(
            "Every move marked",
            replaced(self.counted, DIGITS, UNDO),
            why=f"Each column becomes a {UNDO}, so that the last change to the game can be found.",
        )
        since = steps.text(
            "Steps since the last move",
            replaced(_after_last(marked, UNDO), SLIP + HINT, ""),
            why=f"Each {BACK} and {FORWARD} since the game last changed.",
        )
        passes = Axis.counting("Pass", SIZE)
        table = Table(self.sheet, "Cancelling, one layer in each pass", passes)
        left = table.add("Columns left", style=style.WORDS, wide=4)
        left.calc(
            replaced(IF(passes == 1, moves, left.above), [d + UNDO for d in DIGITS], ""),
            why=f"A {UNDO} cancels the column before it.",
        )
        back = table.add("Steps left", style=style.WORDS, wide=4)
        back.calc(
            SUBSTITUTE(IF(passes == 1, since, back.above), BACK + FORWARD, ""),
            why=f"An {FORWARD} cancels the {BACK} before it.",
        )
        steps = Steps(self.sheet, "What counts")
        self.digits = steps.text(
            "Columns typed",
            SUBSTITUTE(left.row(-1), UNDO, ""),
            why=f"A {UNDO} that is left had nothing to take back.",
        )
        self.steps_back = steps.calc(
            "Steps back", _count(back.row(-1), BACK), "How many pieces the board leaves out."
        )


def _row_of(number: Expr) -> Expr:
    return MOD(number - 1, HEIGHT) + 1


def _column_of(number: Expr) -> Expr:
    return INT((number - 1) / HEIGHT) + 1


def _count(text: Expr, sign: str) -> Expr:
    return LEN(text) - LEN(SUBSTITUTE(text, sign, ""))


def _after_last(text: Expr, sign: str) -> Expr:
    """All of the text, if the sign is not in it."""
    last = FIND("#", SUBSTITUTE(sign & text, sign, "#", _count(text, sign) + 1))
    return MID(text, last, BOXES)
