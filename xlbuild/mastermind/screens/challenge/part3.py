"""Part 3 of the hand-out: a set of fixed guesses."""

from xlbuild.mastermind.formulas.challenge.score_tables import ScoreTables
from xlbuild.mastermind.formulas.challenge.told_apart import tell_apart
from xlbuild.sheet import hand_out, style
from xlbuild.sheet.functions import IF, INT, REPT
from xlbuild.sheet.layout import Axis, Range, Sheet

GUESSES = 12
HEADING_ROW, FIRST_ROW = 3, 4
BAR_LENGTH = 36  # signs, when all the codes are told apart


def part3_sheet(sheet: Sheet, workings: Sheet, tables: ScoreTables) -> Range:
    """Gives the line that sums up the progress."""
    turns, total = Axis.counting("Guess", GUESSES), len(tables.codes)
    widths = [60, 110, 140, 560]
    sheet.set_widths(widths)
    sheet.set_heights([hand_out.ROW_HEIGHT + 2] * (1 + GUESSES), first=HEADING_ROW)
    hand_out.heading(
        sheet,
        "Part 3: guesses that never change",
        "Choose all your guesses before you see any score, so that no two codes get the same list "
        "of scores. Type a whole guess, such as 1234, and press Enter. The fewer, the better.",
        len(widths),
    )
    number = sheet.at(FIRST_ROW, 0, style.SCALE, down=turns).write(*turns.labels)
    entry = style.ENTRY.but(bold=True, size=12)
    guesses = number.part(columns=1, style=entry, label="Your guess", name="MyFixed").input()
    told = tell_apart(workings, tables, guesses)
    look = style.GIVEN.but(number_format="#,##0", size=12)
    count = number.part(columns=2, style=look, label="Codes told apart", name="ToldApart")
    count.calc(told.count, why="How many different lists of scores the guesses so far give.")
    count.highlight(count == total, hand_out.GOOD)
    look = style.WORDS.but(font="Consolas", colour=style.STEEL, indent=1, shrink=True)
    bar = number.part(columns=3, style=look, label="Bar")
    filled = INT(BAR_LENGTH * told.count / total)
    drawn = REPT("█", filled) & REPT("░", BAR_LENGTH - filled)
    bar.calc(
        IF(told.count == "", IF(told.is_bad == 1, "✗ no guess", ""), drawn),
        why="The same count, drawn. The bar is full only when every code is told apart.",
    )
    hand_out.signed(bar).highlight(count == total, hand_out.GOOD)
    status = sheet.at(
        hand_out.STATUS_ROW,
        0,
        hand_out.STATUS,
        wide=len(widths),
        label="Status",
        name="FixedStatus",
    )
    hand_out.status_line(status, told.status)
    headed = {"No.": number, "Your guess": guesses, "Codes told apart": count}
    hand_out.column_headings(sheet, HEADING_ROW, [*headed.items(), (f"Out of {total:,}", bar)])
    sheet.cursor = guesses
    return told.status
