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
    AND,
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
from xlbuild.sheet.inputs import as_text, holds, place_in
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Stack, Steps, Table

EMPTY, SLIP = "_", "?"
DIGITS = "".join(map(str, COLUMNS))

box_rows = Axis.counting("Row of boxes", HEIGHT)
box_columns = Axis.counting("Column of boxes", 100)
box = (box_columns - 1) * HEIGHT + box_rows  # counted down each column, and then across
BOXES = len(box_rows) * len(box_columns)
passes = Axis.counting("Pass", SIZE)


class Entries:
    """`digits` has the columns typed in the game in play, less those that were taken back."""

    def __init__(self, sheet: Sheet, boxes: Range) -> None:
        self.sheet = sheet
        signs = self._read(Stack(sheet, "The boxes", box_columns), boxes)
        self._find_game(Steps(sheet, "The game in play"), signs)
        self._take_back(self._step())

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

    def _step(self) -> Range:
        """Follow the steps back and forward, and give the columns and undos that count."""
        signs = Steps(self.sheet, "Moves, and steps through them").text(
            "Without slips and hints",
            replaced(self.counted, SLIP + HINT, ""),
            why="A slip is skipped, and a hint changes no move.",
        )
        why = f"An {FORWARD} cancels the {BACK} before it."
        left = self._cancel("Steps", signs, [BACK + FORWARD], why)
        steps = Steps(self.sheet, "Steps that were not cancelled")
        marked = steps.text(
            "Columns typed on an earlier board",
            replaced(left, [BACK + digit for digit in DIGITS], SLIP),
            why=f"Each becomes a {SLIP}: it brings the latest board back, and is not played.",
        )
        self.looked_back = steps.calc(
            "The last entry is one",
            flag(AND(RIGHT(marked, 1) == SLIP, place_in(self.latest, DIGITS) > 0, self.gap == 0)),
            why="1 if the last box holds such a column.",
        )
        others = steps.text(
            "All but steps back marked",
            replaced(marked, DIGITS + UNDO + FORWARD, SLIP),
            why=f"Each other sign becomes a {SLIP}, so that the last of them can be found.",
        )
        self.steps_back = steps.calc(
            "Steps back", LEN(_after_last(others, SLIP)), "How many pieces the board leaves out."
        )
        return steps.text(
            "Columns and undos",
            replaced(marked, SLIP + BACK + FORWARD, ""),
            why="Steps change no move.",
        )

    def _take_back(self, moves: Range) -> None:
        steps = Steps(self.sheet, "The last undo")
        ends_in_undo = steps.calc(
            "Ends in an undo",
            flag(RIGHT(moves, 1) == UNDO),
            why=f"1 if so. That {UNDO} is applied last, to see which column it takes back.",
        )
        earlier = steps.text("Before it", LEFT(moves, LEN(moves) - ends_in_undo), "The rest.")
        why = f"A {UNDO} cancels the column before it."
        left = self._cancel("Columns", earlier, [digit + UNDO for digit in DIGITS], why)
        steps = Steps(self.sheet, "What counts")
        kept = steps.text(
            "Columns before the last undo",
            SUBSTITUTE(left, UNDO, ""),
            why=f"A {UNDO} that is left had nothing to take back.",
        )
        self.undone = steps.text(
            "Column taken back", RIGHT(kept, ends_in_undo), "By the last undo, if there is one."
        )
        self.digits = steps.text(
            "Columns typed", LEFT(kept, LEN(kept) - LEN(self.undone)), "Less that column."
        )

    def _cancel(self, what: str, text: Range, pairs: list[str], why: str) -> Range:
        """The text without the pairs of signs, even where one pair lies within another."""
        table = Table(self.sheet, f"{what} cancel, one layer in each pass", passes)
        left = table.add(f"{what} left", style=style.WORDS, wide=4)
        left.calc(replaced(IF(passes == 1, text, left.above), pairs, ""), why)
        return left.row(-1)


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
