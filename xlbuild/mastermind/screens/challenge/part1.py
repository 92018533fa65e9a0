"""Part 1 of the hand-out: one scoring formula, filled down many pairs."""

from xlbuild.mastermind.formulas.challenge.marked_pairs import mark_pairs
from xlbuild.mastermind.rules import PEGS
from xlbuild.mastermind.screens.challenge.pale_pegs import PEG, PEG_WIDTH, coloured
from xlbuild.mastermind.search.telling_pairs import telling_pairs
from xlbuild.sheet import hand_out, style
from xlbuild.sheet.functions import IFERROR
from xlbuild.sheet.layout import Axis, Range, Sheet

HEADING_ROW, FIRST_ROW = 3, 4
FREE_COLUMNS, SUMMARY_COLUMNS = 9, 5
PRINTED_PAIRS = 50


def part1_sheet(sheet: Sheet, workings: Sheet) -> Range:
    """Gives the line that sums up the progress."""
    pairs = telling_pairs()
    rows, pegs = Axis.counting("Pair", len(pairs)), Axis.counting("Peg", PEGS)
    pegs_wide = [PEG_WIDTH] * PEGS
    sheet.set_widths(
        [42, *pegs_wide, 10, *pegs_wide, 66, 66, 96, *[hand_out.FREE_WIDTH] * FREE_COLUMNS]
    )
    number = sheet.at(FIRST_ROW, 0, style.SCALE, down=rows).write(*rows.labels)
    code = sheet.at(FIRST_ROW, 1, PEG, down=rows, across=pegs, name="TestCodes")
    guess = code.part(columns=PEGS + 1, name="TestGuesses")
    for cells, codes in zip((code, guess), zip(*pairs, strict=True), strict=True):
        coloured(cells.fill(codes))
    blacks, whites = (
        sheet.at(
            FIRST_ROW,
            guess.right + step,
            style.ENTRY,
            down=rows,
            label=f"Your {keys.lower()}",
            name=f"My{keys}",
        ).input()
        for step, keys in enumerate(("Blacks", "Whites"), start=1)
    )
    marks = mark_pairs(workings, pairs, number, code, guess, blacks, whites)
    beside = blacks.part(columns=2, style=style.WORDS.but(bold=True, indent=1), label="Right?")
    # A plain reference would be as light as the learner's formulas beside it: see `threads`.
    beside.calc(
        IFERROR(marks.beside.pick(number), ""), why="The sign of the pair with this number."
    )
    hand_out.guarded(hand_out.signed(beside))

    wide = beside.right + 1 + FREE_COLUMNS
    hand_out.heading(
        sheet,
        "Part 1: score a guess",
        "In the two yellow cells of pair 1, write formulas for the blacks and the whites, from the "
        "pegs on their row. Then fill down: select both and double-click the dot in the corner. "
        "Beside each miss stand the right blacks and whites. The columns to the right are free for "
        "helper cells, which need filling down too.",
        wide,
    )
    summary = sheet.at(
        hand_out.STATUS_ROW, 0, hand_out.STATUS, wide=SUMMARY_COLUMNS, label="Summary"
    )
    hand_out.status_line(summary, marks.summary)
    advice = sheet.at(
        hand_out.STATUS_ROW,
        SUMMARY_COLUMNS,
        hand_out.STATUS.but(bold=False),
        wide=wide - SUMMARY_COLUMNS,
        label="Advice",
        name="ScorerStatus",
    )
    advice.calc(marks.advice, why="The first miss in words, or else what to do next.")
    headed = {"Pair": number, "Code": code, "Guess": guess, "Blacks": blacks, "Whites": whites}
    hand_out.column_headings(sheet, HEADING_ROW, [*headed.items(), ("Right?", beside)])
    sheet.at(FIRST_ROW, beside.right + 1, style.CELL, tall=len(pairs), wide=FREE_COLUMNS).paint()
    sheet.cursor, sheet.pinned, sheet.portrait = blacks, (FIRST_ROW, 0), True
    sheet.print_area = sheet.at(0, 0, tall=FIRST_ROW + PRINTED_PAIRS, wide=wide)
    return marks.summary
