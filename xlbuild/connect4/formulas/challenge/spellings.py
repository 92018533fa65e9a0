"""Reads four results in the spellings that the marker takes, such as `R`, `Player 1` or `Row 3`."""

from xlbuild.connect4.formulas.challenge.game_list import results
from xlbuild.connect4.rules import HEIGHT, ROW_LETTERS
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import (
    CHOOSE,
    FIND,
    IF,
    IFERROR,
    LEFT,
    LEN,
    MID,
    SUBSTITUTE,
    SUMPRODUCT,
    UPPER,
    flag,
    position,
)
from xlbuild.sheet.hand_out import without
from xlbuild.sheet.inputs import as_digit, place_in
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Section, Steps

# A spelling is sought in three forms of the text at once: <all of it>, [a player's number], and
# its words, each with a space on both sides. It counts only if all that are found mean the same.
WINNERS = {
    "Red": "<R>|<X>|<FIRST|[1]|[P1]| RED |🔴|🟥",
    "Yellow": "<Y>|<O>|<SECOND|[2]|[P2]|[-1]|[P-1]| YELLOW |🟡|🟨",
    "Draw": "<>|<->|<-->|<\N{EN DASH}>|<\N{EM DASH}>|<D>|<T>|<0>|<NA>|<N/A>| DRAW | DRAWN | TIE "
    "| TIED | NONE | NOBODY | NEITHER | NO ONE | NOONE | NO WIN| NOWIN| STALEMATE ",
    "Unclear": " LOSE| LOST",
}
PUNCTUATION = ".,:!'()-"
NUMBER_WORDS = ("COLUMN ", "COL ", "COL.", "ROW ", "MOVE ", "#", "PIECES", "MOVES", "DISCS")
COLUMN_LETTERS = "ABCDEFG"
RIGHT, MISSING, WRONG = 1, 0, -1


class Spellings:
    def __init__(self, sheet: Sheet) -> None:
        known = [(each, name) for name, spelt in WINNERS.items() for each in spelt.split("|")]
        self.each = Axis.counting("Spelling", len(known))
        steps = Steps(sheet, "Ways to write the winner")
        self.sought = steps.given("Text to find", self.each).write(*(each for each, _ in known))
        self.means = steps.given("Means", self.each).write(*(name for _, name in known))

    def compare(self, section: Section, typed: Range, expected: Range) -> Range:
        """RIGHT, MISSING or WRONG for each result. A draw's winner may be left empty."""
        winner, plain = self._winner(section, typed.column(0)), _plain(section, typed)
        _, _, column_text, row_text = plain.columns()
        letter = section.calc(
            "Column, if a letter", place_in(column_text, COLUMN_LETTERS), "1 for A; 0 if no letter."
        )
        digit = section.calc(
            "Row, if a number", as_digit(row_text, HEIGHT), "0 if it is no number."
        )
        column = IF(letter > 0, letter & "", plain)
        row = IF(digit > 0, MID(ROW_LETTERS, digit, 1), plain)
        meant = section.calc(
            "Understood",
            CHOOSE(results, winner, plain, column, row),
            "The result as the case writes it: a column as a number, and a row as a letter.",
            results,
        )
        return section.calc(
            "Mark",
            IF(meant == expected & "", RIGHT, IF(without(typed, " ") == "", MISSING, WRONG)),
            f"{RIGHT} if it is right, {MISSING} if it is missing, and {WRONG} if it is wrong.",
            results,
        )

    def _winner(self, section: Section, typed: Range) -> Range:
        def text(label: str, formula: Expr, why: str) -> Range:
            return section.calc(f"Winner, {label}", formula, why, style=style.GIVEN)

        whole = text("whole", without(UPPER(typed), " "), "In capitals, with no spaces.")
        player = text(
            "as a player",
            without(SUBSTITUTE(whole, "PLAYER", "P"), "WINS", "WON", "!", "."),
            "Player 1 wins becomes P1.",
        )
        spaced = UPPER(typed)
        for sign in PUNCTUATION:
            spaced = SUBSTITUTE(spaced, sign, " ")
        words = text("in words", spaced, "Spaces take the place of punctuation.")
        forms = text(
            "in every form",
            "<" & whole & ">[" & player & "] " & words & " ",
            "One text in which to seek each spelling.",
        )
        found = section.calc(
            "Has this spelling",
            flag(IFERROR(FIND(self.sought, forms), 0) > 0),
            "1 if the spelling stands in that text.",
            self.each,
        )
        first = section.calc("First spelling", position(1, found), "0 if there is none.")
        meant = text(
            "by that spelling", IF(first == 0, "", self.means.pick(column=first)), "Or empty."
        )
        others = SUMPRODUCT(found * (self.means != meant))
        return text(
            "understood", IF(others > 0, "", meant), "Empty if it also names another result."
        )


def _plain(section: Section, typed: Range) -> Range:
    """A number or a letter, less the words around it."""
    bare = section.calc(
        "Less its words",
        without(SUBSTITUTE(UPPER(typed), ":", " "), *NUMBER_WORDS),
        "Row C becomes C, and 17 pieces becomes 17.",
        results,
    )
    tight = without(bare, " ")
    trimmed = section.calc(
        "Less its spaces",
        IF(tight == "", "", IF(IFERROR(FIND(tight, bare), 0) > 0, tight, bare)),
        "Spaces go only if none is in the middle, so that 1 7 is not taken for 17.",
        results,
    )
    unpadded = IF(LEFT(trimmed, 1) == "0", MID(trimmed, 2, LEN(trimmed)), trimmed)
    return section.calc("Less a first 0", unpadded, "07 becomes 7.", results)
