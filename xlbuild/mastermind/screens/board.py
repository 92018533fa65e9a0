"""The game's first sheet: the board, and beside it the help, the coach and the way to restart."""

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.coach import HINT, MODES, OFF, Coach
from xlbuild.mastermind.formulas.game import Rows, Secret, Standing
from xlbuild.mastermind.formulas.game_status import Status
from xlbuild.mastermind.formulas.roll import Roll, lines_of_a_roll
from xlbuild.mastermind.options import GIVE_UP, NAMED_GAME, NEW_GAME, Options
from xlbuild.mastermind.screens import pegs as look
from xlbuild.mastermind.screens.frame import FIRST_ROW, SIDE_COLUMNS, TITLE_ROW, TOP_ROW, Frame
from xlbuild.mastermind.screens.game_number import INVITATION, NUMBER_FIELD, ask_for_number
from xlbuild.mastermind.screens.roll import RollView, name_first_game, roll_of_boxes
from xlbuild.sheet import style
from xlbuild.sheet.functions import AND, IF, MAX, OR, SUM, flag
from xlbuild.sheet.layout import Range, Sheet, Validation
from xlbuild.sheet.printout import print_table

HELP_ROW, COACH_ROW, NEW_GAME_ROW = FIRST_ROW, FIRST_ROW + 6, FIRST_ROW + 8
INVITATION_WIDTH = 270


class Board(Frame):
    """Places the inputs, which the workings read. The `show` methods then draw their results."""

    def __init__(self, sheet: Sheet, options: Options, axes: Axes) -> None:
        after_keys = [50, 92] if options.coached else [14]
        super().__init__(sheet, options.title, axes, after_keys=after_keys, lines=lines_of_a_roll())
        self.options, self.pegs = options, look.Pegs.of(options)
        self.guesses = roll_of_boxes(self.slots("Guesses", name="AllGuesses"))
        name_first_game(self.guesses, axes.turns, "Guesses")
        # Last in its row, so that Tab and Enter lead from it to the first peg.
        self.game = self.side(
            TITLE_ROW, NUMBER_FIELD, 7, wide=3, label="Game number", name="GameNumber"
        )

    def show_status(self, status: Status, rows: Rows, standing: Standing) -> None:
        banner = self.banner("Status").calc(
            status.message, why="Says what to do next, and whose code it is."
        )
        mood = self.mirrors.copy(standing.outcome)
        has_typo = self.mirrors.calc(
            "Has a typo", flag(status.row * status.bad_peg > 0), why="Turns the status line red."
        )
        banner.highlight(mood == "Won", style.GOOD_NEWS)
        banner.highlight(OR(mood == "Lost", has_typo == 1), style.BAD_NEWS)
        columns = {
            "Guess": (rows.typed, self.axes.pegs),
            "Black": (rows.blacks, None),
            "White": (rows.whites, None),
        }
        print_table(self.sheet, self.options.title, banner, self.axes.turns, columns)

    def show_game(
        self, roll: Roll, secret: Secret, rows: Rows, standing: Standing, status: Status
    ) -> RollView:
        is_playing = standing.outcome == "Playing"
        shield = self.shield("Revealed code")
        shield.calc(IF(is_playing, "?", secret.code), why="Shows the code once the game is over.")
        self.pegs.draw(shield)

        view = RollView(roll, self.axes.turns, self.mirrors, self.numbers, self.panel)
        last_used = self.mirrors.calc(
            "Last row used",
            IF(is_playing, len(self.axes.turns), standing.done),
            why="For the rule that fades whatever lies below the end of the game.",
        )
        self.guesses.highlight(view.turn > last_used, look.FADED)
        self.pegs.draw_entries(self.guesses).highlight(view.point_at(status.row), look.LIT)
        tray = view.key_pegs(self.tray(), rows.guess, rows.blacks, rows.whites)
        name_first_game(tray, self.axes.turns, "KeyPegs")
        return view

    def guard_guesses(self, view: RollView, rows: Rows, standing: Standing, status: Status) -> None:
        """Anything may be typed in a box that is in play: a typo turns red, and is named.

        A refusal would leave a gap, as LibreOffice moves the cursor on, and the retyped peg would
        land in the next box. For the same reason, the boxes after a red one wait for it.
        """
        pegs = self.axes.pegs
        filled = self.mirrors.copy(standing.last_begun)
        reached = self.mirrors.calc(
            "Rows reached", SUM(rows.reached), why="A row waits until those above it are scored."
        )
        red = self.mirrors.calc(
            "Red box",
            IF(status.row * status.bad_peg == 0, 0, status.row * len(pegs) + status.bad_peg),
            why="The place of a typo in the row in play, counted along the rows, or 0.",
        )
        peg = self.mirrors.add("Peg", across=pegs).write(*pegs.labels)
        is_in_turn = AND(view.turn >= MAX(filled, 1), view.turn <= reached)
        is_not_after_red = OR(red == 0, view.turn * len(pegs) + peg <= red)
        is_open = OR(AND(is_in_turn, is_not_after_red), AND(view.starts_the_game, filled == 0))
        refusal = (
            "This box is not in play, so nothing was entered. If a box is red, mend that one "
            "first. The line above the board says which box is next."
        )
        self.guesses.validate(Validation(refusal, condition=is_open))

    def show_game_number(self, number: int, roll: Roll, secret: Secret, standing: Standing) -> None:
        self.side(TITLE_ROW, style.CAPTION, 4, wide=3).write("Game number")
        in_play = secret.number.value
        has_begun = standing.last_begun + roll.start > 0
        instead = f"To play another, type {NAMED_GAME} and that number in the next row, then Enter."
        ask_for_number(self.game, number, self.mirrors, has_begun, instead)
        note = self.side(TITLE_ROW, INVITATION, SIDE_COLUMNS, label="Beside the game number")
        self.sheet.widths[note.left] = INVITATION_WIDTH
        invitation = IF(has_begun, "", "◂ Type any number for another secret")
        later = IF(in_play == 0, "", "  Now playing game " & in_play)
        note.calc(
            IF(
                secret.by_friend == 1,
                "◂ Ignored while a friend's code is set",
                IF(roll.start == 0, invitation, later),
            ),
            why="Every copy of a file starts with the same number, so this points out the choice. "
            "From the second game on, it names the number in play.",
        )

    def show_help(self) -> None:
        colours, noun = self.axes.colours, self.pegs.noun
        repeats = f"may repeat {noun}s" if self.options.repeats else f"repeats no {noun}"
        self.side(HELP_ROW).write(f"Type 1–{len(colours)}, then Tab. The secret {repeats}.")
        self.pegs.draw(self.side(HELP_ROW + 1, look.BARE, across=colours).write(*colours.labels))
        look.key_legend(self.sheet, HELP_ROW + 2, self.side_column, noun)
        self.side(HELP_ROW + 4, style.HINT).write("A score does not say which pegs are right.")
        self.side(HELP_ROW + 5, style.HINT).write(
            f"Take back: Shift+Tab, then Delete. Give up: start a row with {GIVE_UP}."
        )
        self.side(NEW_GAME_ROW, style.HEADING).write("New game")
        lines = (
            f"Type {NEW_GAME} in the next row, then Enter. Nothing needs clearing.",
            f"To race a friend, both type {NAMED_GAME} and one number, such as {NAMED_GAME}75.",
            "A friend can also set the code, on the Friend sheet.",
        )
        for row, line in enumerate(lines, start=NEW_GAME_ROW + 1):
            self.side(row, style.HINT).write(line)

    def ask_for_coach(self) -> Range:
        self.side(TITLE_ROW, style.CAPTION, wide=2).write("Coach")
        choice = self.side(TITLE_ROW, style.FIELD, 2, wide=2, label="Coach", name="Coach")
        return choice.input(self.mirrors.one_of(MODES), [["Off"]])

    def show_coach(self, view: RollView, coach: Coach, status: Status) -> None:
        is_on, clue = coach.mode > OFF, view.on_line(coach.ruled_out_by)
        heading = self.sheet.at(TOP_ROW, self.after_keys, style.PANEL.but(align="left"), wide=2)
        heading.part(label="Heading").calc(
            IF(is_on, "codes left", ""), why="Shown only while the coach is on."
        )
        codes_left = self.rows(self.after_keys, look.TALLY, "Codes left on the line").calc(
            view.on_line(coach.fitting.codes_left),
            why="The codes that fit this clue and all before it.",
        )
        name_first_game(codes_left, self.axes.turns, "CodesLeft")
        self.rows(self.after_keys + 1, style.PANEL.but(size=10), "Ruled out").calc(
            IF(AND(is_on, clue != ""), "probe (row " & clue & ")", ""),
            why="Marks a guess that could not have won, and names the clue that showed it.",
        )

        probe = "A probe could not win: the row that it names had ruled it out."
        self.side(COACH_ROW, style.HINT, wide=SIDE_COLUMNS, label="Coach's note").calc(
            IF(is_on, probe, "For help, set Coach to Count or Hint at the top."),
            why="Explains the coach's current setting.",
        )
        is_wanted = AND(coach.mode == HINT, status.row > 0)
        self.side(TOP_ROW, style.HEADING, wide=2, label="Hint's caption").calc(
            IF(is_wanted, "Hint", ""), why="In the header, which does not scroll."
        )
        hint = self.side(TOP_ROW, look.BARE, 2, across=self.axes.pegs, label="Hint", name="Hint")
        hint.calc(
            IF(is_wanted, coach.fitting.first_fit, ""),
            why="A guess that fits every clue, while there is a row to play.",
        )
        self.pegs.draw(hint)

    def show_no_coach(self) -> None:
        note = "This board is too large for the coach. Try the mastermind-helper workbook."
        self.side(COACH_ROW, style.HINT).write(note)
