"""The game's second sheet, where a friend types the code and hides it."""

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.dealing import deal_at_random
from xlbuild.mastermind.formulas.game import Secret
from xlbuild.mastermind.formulas.roll import AGAIN, Roll
from xlbuild.mastermind.options import Options
from xlbuild.mastermind.screens import pegs as look
from xlbuild.sheet import style
from xlbuild.sheet.functions import CHOOSE, COUNTIF, IF, LEN, MID, MOD, how_many
from xlbuild.sheet.inputs import as_text
from xlbuild.sheet.layout import Axis, Range, Sheet, Validation
from xlbuild.sheet.mirrors import Mirrors
from xlbuild.sheet.printout import print_title
from xlbuild.sheet.style import Style, shown_as

CODE_ROW, GUARD_ROW, STATUS_ROW, RANDOM_ROW = 2, 4, 6, 9
COLUMNS, GUARDS = 12, 6
LETTERS = "xyzabcdefgh"
# The font has the fill's colour for programs that ignore a rule's number format.
COVERED = Style(look.TAN, look.TAN, number_format=shown_as("●"))


class FriendSheet:
    """Places the code's cells, which the workings read. The other methods draw the rest."""

    def __init__(self, sheet: Sheet, options: Options, axes: Axes) -> None:
        self.sheet, self.options, self.axes = sheet, options, axes
        self.pegs = look.Pegs.of(options)
        self.mirrors = Mirrors(sheet, COLUMNS + 2)
        sheet.set_widths([14, *[look.PEG_WIDTH] * COLUMNS])
        sheet.set_heights([36, 30, 42, 34, 34, 12, 28, 28, 36, 42, 28])
        self.code = sheet.at(
            CODE_ROW, 1, look.SHIELD, across=axes.pegs, label="Friend's code", name="OwnCode"
        )
        sheet.cursor = self.code
        self.guards = self._guard_against_undo()

    def ask_for_code(self, last_begun: Range) -> None:
        """A code may be typed only while the game in play has no row begun."""
        sheet = self.sheet
        sheet.at(0, 1, style.TITLE, wide=COLUMNS).write("Set a code for a friend")
        sheet.at(1, 1).write(
            f"While the guesser looks away, type {self.options.code_in_words}, with Tab after each."
        )
        refusal = f"The Board has a game on it. Start another there first. {AGAIN}"
        self.code.input(Validation(refusal, condition=self.mirrors.copy(last_begun) == 0))
        for margin in self.code.left - 1, self.code.right + 1:  # See `in_place`.
            sheet.at(CODE_ROW, margin).write()
        # No switch shows the code, because Undo could turn that switch back on.
        self.code.highlight(self.code != "", COVERED)
        print_title(sheet, "A friend's code is never printed.")

    def _guard_against_undo(self) -> Range:
        """Undo goes back through all that was typed, so put some harmless entries in its way."""
        sheet = self.sheet
        boxes = sheet.at(GUARD_ROW, 1, style.FIELD, across=Axis.counting("Guard", GUARDS))
        rest = sheet.at(GUARD_ROW, boxes.right + 1, style.PANEL, wide=COLUMNS - GUARDS)
        refusal = "Type one letter, and then Tab."
        boxes.input(Validation(refusal, condition=LEN(boxes) == 1))
        rest.input(
            Validation("Type nothing here.", condition=rest == ""), [["Leave the cursor here"]]
        )
        return boxes

    def show_status(self, secret: Secret, roll: Roll) -> None:
        letter = self.mirrors.calc(
            "Guard letter",
            MID(LETTERS, MOD(COUNTIF(roll.marked, ">0"), len(LETTERS)) + 1, 1),
            why="Another for each game, so that the guards are typed again after each code.",
        )
        self.sheet.at(GUARD_ROW - 1, 1, wide=COLUMNS, label="Guards' caption").calc(
            "Then type " & letter & " in each of these, to keep Undo away from the code.",
            why="Asks for this game's letter.",
        )
        typed = self.mirrors.calc(
            "Guards", as_text(self.guards), why="What each box holds.", across=self.guards.across
        )
        stage = self.mirrors.calc(
            "Stage",
            IF(
                secret.by_friend == 0,
                1,
                IF(secret.ready == 0, 2, IF(how_many(typed != letter) > 0, 3, 4)),
            ),
            why="1 without a code, 2 until it is whole, 3 while a guard is missing, and then 4.",
        )
        sayings = (
            "No code is set, so the game number decides.",
            f"The code is not yet {self.options.code_in_words}.",
            "Friend: type " & letter & " in each box. Guesser: stop pressing Undo!",
            "The code is set. Go to the Board, and hand over.",
        )
        banner = self.sheet.at(STATUS_ROW, 1, style.BANNER, wide=COLUMNS, label="Friend's status")
        banner.calc(CHOOSE(stage, *sayings), why="Says what to do next.")
        banner.highlight(stage == 3, style.BAD_NEWS).highlight(stage == 4, style.GOOD_NEWS)
        self.sheet.at(STATUS_ROW + 1, 1, style.HINT).write(
            "Saving and reopening empties Undo. To play by game number again, delete the code."
        )

    def offer_random_code(self, workings: Sheet) -> None:
        sheet, options, pegs = self.sheet, self.options, self.axes.pegs
        sheet.at(RANDOM_ROW - 1, 1, style.HEADING).write("Need an idea?")
        offer = sheet.at(
            RANDOM_ROW, 1, look.SLOT, across=pegs, label="Random code", name="RandomCode"
        )
        deal_at_random(workings, offer, pegs, options.colours, options.repeats)
        self.pegs.draw(offer)
        sheet.at(RANDOM_ROW + 1, 1, style.HINT).write(
            "It changes at every entry, so remember it, then type it above. Do not paste it."
        )
