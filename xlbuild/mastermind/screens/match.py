"""The sheet of a match: one column of entries, under a header that does not scroll.

title                         tally                       New match
[                    status line                    ]     its two steps
Game number  [ number ]  how to choose another
Code 1       [ entry  ]  pegs   key pegs   note           How to play
     2       [ entry  ]  ...
"""

from typing import Unpack

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.match import Entries, Progress, Scores
from xlbuild.mastermind.formulas.match_messages import Status, Tally
from xlbuild.mastermind.formulas.whole_guess import as_shown
from xlbuild.mastermind.options import NEW_GAME, SYMBOLS, Options
from xlbuild.mastermind.screens import pegs as look
from xlbuild.mastermind.screens.game_number import INVITATION, NUMBER_FIELD, ask_for_number
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, IF, LEFT, OR
from xlbuild.sheet.layout import Range, RangeOptions, Sheet, Validation
from xlbuild.sheet.mirrors import Mirrors
from xlbuild.sheet.printout import print_table
from xlbuild.sheet.style import Style

TITLE_ROW, STATUS_ROW, NUMBER_ROW, FIRST_ROW = range(4)
LABEL_COLUMN, ENTRY_COLUMN, FIRST_PEG = 1, 3, 5
SIDE_COLUMNS = 10
ENTRY = Style(style.CHALK, style.SLATE, size=14, align="center", ruled=style.NIGHT)
GAP = style.PAGE.but(ruled=style.NIGHT)
PLACE = style.PAGE.but(colour=style.MIST, align="right", indent=1, ruled=style.NIGHT)
NOTE = style.HINT.but(align="left", indent=1, shrink=True, ruled=style.NIGHT)
NEXT_ENTRY = Style(style.NIGHT, style.CHALK)


class MatchSheet:
    """Places the inputs, which the workings read. The other methods then draw their results."""

    def __init__(self, sheet: Sheet, options: Options, axes: Axes) -> None:
        self.sheet, self.options, self.axes = sheet, options, axes
        self.pegs = look.Pegs.of(options)
        self.key_column = FIRST_PEG + options.pegs + 1
        self.note_column = self.key_column + options.pegs + 1
        self.side_column = self.note_column + 2
        self.mirrors = Mirrors(sheet, self.side_column + SIDE_COLUMNS + 1)
        self._size()
        # Right above the first entry, so that Enter leads from it into the match.
        self.game = sheet.at(
            NUMBER_ROW, ENTRY_COLUMN, NUMBER_FIELD, label="Game number", name="GameNumber"
        )
        # A number cannot start with 0, so the digits of such a game are kept as text.
        entry = ENTRY.but(number_format=style.AS_TEXT if options.zero else None)
        self.entries = self._rows(ENTRY_COLUMN, entry, label="Entries", name="Entries").input()
        for margin in ENTRY_COLUMN - 1, ENTRY_COLUMN + 1:  # See `in_place`.
            self._rows(margin, GAP).write()
        # AutoComplete leaves a text alone that its column holds whole. Without this cell, it would
        # finish every N with the rest of an earlier typo such as Nn.
        sheet.at(self.entries.bottom + 2, ENTRY_COLUMN, Style(style.NIGHT, style.NIGHT)).write(
            NEW_GAME
        )
        sheet.cursor = self.entries

    def _size(self) -> None:
        """The header and a round of twelve guesses fit `style.SCREEN_HEIGHT`."""
        pegs, keys = [38] * self.options.pegs, [look.KEY_WIDTH] * self.options.pegs
        self.sheet.set_widths(
            [14, 100, 6, 116, 8, *pegs, 8, *keys, 8, 364, 16, *[33] * SIDE_COLUMNS]
        )
        self.sheet.set_heights([34, 28, 34, *[look.ROW_HEIGHT] * len(self.axes.turns)])
        self.sheet.pinned = (FIRST_ROW, 0)

    def _rows(self, column: int, look: Style, **options: Unpack[RangeOptions]) -> Range:
        return self.sheet.at(FIRST_ROW, column, look, down=self.axes.turns).part(**options)

    def _header(self, row: int, first: int, last: int, look: Style, label: str = "") -> Range:
        return self.sheet.at(row, first, look, wide=last + 1 - first, label=label)

    def show_header(self, number: int, tally: Tally, status: Status) -> Range:
        """Gives the tally's cell."""
        note = self.note_column
        self._header(TITLE_ROW, LABEL_COLUMN, note - 1, style.TITLE).write(self.options.title)
        banner = self._header(STATUS_ROW, LABEL_COLUMN, note, style.BANNER, "Status")
        banner.part(name="Status").calc(status.message, why="Says what to do next.")
        mood = self.mirrors.copy(status.mood)
        banner.highlight(mood == "good", style.GOOD_NEWS).highlight(mood == "bad", style.BAD_NEWS)

        self.sheet.at(NUMBER_ROW, LABEL_COLUMN, style.HINT.but(align="right")).write("Game number")
        has_begun = status.last_entry > 0
        instead = "For other codes, follow the steps under New match."
        fixed = ask_for_number(self.game, number, self.mirrors, has_begun, instead)
        same = "Same number, same codes."
        hint = self._header(NUMBER_ROW, FIRST_PEG, note, INVITATION, "Beside the game number")
        hint.calc(
            IF(fixed == 0, f"◂ {same} For other codes, type any number here first.", same),
            why="Every copy of a file starts with the same number, so this points out the choice.",
        )
        hint.highlight(fixed == 1, Style(style.MIST))
        plain = style.PAGE.but(bold=True, align="right", indent=1, shrink=True)
        score = self._header(TITLE_ROW, note, note, plain, "Tally")
        score.calc(tally.words, why="The score of the match so far.")
        return score.highlight(self.mirrors.copy(tally.is_good) == 1, Style(style.GOLD))

    def show_rows(self, entries: Entries, progress: Progress, scores: Scores, notes: Expr) -> Range:
        """Gives the cells of the notes."""
        pegs, result = self.axes.pegs, progress.result
        state = self.mirrors.calc(
            "Row state",
            IF(progress.reached == 0, "Waiting", IF(result == "", "Next", result)),
            why="For the rules that colour the row.",
            down=self.axes.turns,
        )
        self.entries.highlight(state == "Next", NEXT_ENTRY)
        self.entries.highlight(state == "Typo", style.BAD_NEWS)
        self.entries.highlight(state == "Waiting", Style(style.STEEL, style.DEEP))

        label = IF(progress.turn == 1, "Code " & progress.round, progress.turn)
        place = self._rows(LABEL_COLUMN, PLACE, label="Place").calc(
            IF(AND(progress.reached == 1, result != "Typo"), label, ""),
            why="Names each new code, and counts its guesses.",
        )
        place.highlight(LEFT(place, 4) == "Code", Style(style.GOLD, style.SLATE, bold=True))
        guess, code = (as_shown(cells, self.options) for cells in (entries.guess, scores.code))
        shown = self._rows(FIRST_PEG, look.SHRINKING, across=pegs, label="Pegs").calc(
            IF(scores.scored == 1, guess, IF(result == "Gave up", code, "")),
            why="The guess as pegs, or the code once the player has given up.",
        )
        self._close_rounds(state, place, shown)
        self.pegs.draw(shown)
        tray = look.TRAY.but(ruled=style.NIGHT)
        keys = self._rows(self.key_column, tray, across=pegs, label="Key pegs", name="KeyPegs")
        look.key_pegs(keys, entries.guess.scales[pegs], scores.blacks, scores.whites)

        note = self._rows(self.note_column, NOTE, label="Notes", name="Notes")
        note.calc(notes, why="Says how a round ended, what ruled a guess out, or what is wrong.")
        note.highlight(state == "Won", style.GOOD_NEWS.but(bold=True))
        note.highlight(OR(state == "Lost", state == "Gave up"), Style(style.CHALK, style.STEEL))
        return note

    def _close_rounds(self, state: Range, place: Range, shown: Range) -> None:
        """A band across each round's last row sets the round apart from the next."""
        is_won, is_lost = state == "Won", OR(state == "Lost", state == "Gave up")
        gaps = [ENTRY_COLUMN - 1, ENTRY_COLUMN + 1, self.key_column - 1, self.note_column - 1]
        for cells in place, self.entries, *(self._rows(column, GAP).paint() for column in gaps):
            cells.highlight(is_won, style.GOOD_NEWS)
            cells.highlight(is_lost, Style(style.CHALK, style.STEEL))

    def guard_entries(self, progress: Progress, status: Status) -> None:
        """Anything may be typed in the last row that play has reached, for a typo is skipped.

        A refusal would leave a gap, as LibreOffice moves the cursor on.
        """
        turns = self.axes.turns
        is_open = self.mirrors.calc(
            "Open",
            IF(status.last_entry > progress.reached.scales[turns], 0, progress.reached),
            why="An entry may be typed if play has reached its row, and no row below is filled.",
            down=turns,
        )
        refusal = "This row is not in play. Type in the white box, after the last entry."
        self.entries.validate(Validation(refusal, condition=is_open == 1))

    def show_help(self, has_par: bool) -> None:
        sheet, side, options, noun = self.sheet, self.side_column, self.options, self.pegs.noun
        sheet.at(TITLE_ROW, side, style.HEADING).write("New match")
        step = style.HINT.but(align="left")
        sheet.at(STATUS_ROW, side, step).write(
            "1. Click the first guess. Ctrl+Shift+↓, then Delete."
        )
        sheet.at(NUMBER_ROW, side, step).write("2. Press ↑, type another number, then Enter.")

        sheet.at(FIRST_ROW + 1, side, style.HEADING).write("How to play")
        colours = sheet.at(FIRST_ROW + 2, side, look.SHRINKING, across=self.axes.colours)
        self.pegs.draw(colours.write(*self.pegs.numbers))
        look.key_legend(sheet, FIRST_ROW + 3, side, noun)
        lines = [
            f"A code may repeat {noun}s." if options.repeats else f"A code repeats no {noun}.",
            "A score does not say which pegs are right.",
            "A probe is a guess that an earlier score rules out.",
            "It cannot win, but may still tell you much.",
            "When a round ends, the next row starts a new code.",
        ]
        if has_par:
            lines.append("Par is what the optimal strategy takes for that code.")
            lines.append(f"A code that you do not find counts as {options.guesses + 1} guesses.")
        if options.symbols == SYMBOLS:
            lines.append(f"Type {SYMBOLS[-1]} for 10.")
        for row, line in enumerate(lines, start=FIRST_ROW + 5):
            sheet.at(row, side, style.HINT).write(line)

    def print_rows(self, tally: Range, entries: Entries, scores: Scores, notes: Range) -> None:
        columns = {
            "Code": (scores.round, None),
            "Guess": (entries.text, None),
            "Black": (scores.blacks, None),
            "White": (scores.whites, None),
            "Note": (notes, None),
        }
        self.sheet.portrait = True
        print_table(self.sheet, self.options.title, tally, self.axes.turns, columns)
