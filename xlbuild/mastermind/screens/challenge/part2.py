"""Part 2 of the hand-out: formulas that guess a secret, and the sheet of every code."""

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.challenge.score_tables import ScoreTables
from xlbuild.mastermind.formulas.challenge.scored_game import score_game
from xlbuild.mastermind.rules import COLOURS, PEGS, all_codes, spell
from xlbuild.mastermind.screens.challenge.pale_pegs import PEG, PEG_WIDTH, coloured
from xlbuild.mastermind.screens.pegs import BLACK_KEY, SYMBOLS, WHITE_KEY, Pegs
from xlbuild.sheet import hand_out, style
from xlbuild.sheet.functions import REPT, SUM
from xlbuild.sheet.layout import Axis, Range, Sheet

TURNS = 12
FIRST_SECRET = (6, 2, 4, 1)
SECRET_ROW, HEADING_ROW, FIRST_ROW = 3, 4, 5
FREE_COLUMNS = 10
PRINTED_CODES = 36
PEG_HEADING = style.LABEL.but(number_format='"Peg "0', wrap=False)
HINT = (
    "Count the colours. Guess 1111, 2222, 3333, 4444 and 5555. The blacks say how many pegs have "
    "each colour, and the rest are 6s.",
    "Choose a colour that the secret lacks. It never scores, so it can pad out a guess.",
    "Place one peg. Try one of the secret's colours in places 1, 2 and 3 in turn, with padding "
    "elsewhere. A black shows its place, and none means place 4.",
    "Place a second peg in the same way. Three places are left, so two guesses are enough.",
    "The last two pegs can stand in only two orders. Try both.",
)


def part2_sheet(sheet: Sheet, workings: Sheet, tables: ScoreTables) -> Range:
    """Gives the line that sums up the progress."""
    axes = Axes.of(TURNS, PEGS, COLOURS)
    turns, pegs = axes.turns, axes.pegs
    sheet.set_widths([60, *[52] * PEGS, 62, 62, 84, *[hand_out.FREE_WIDTH] * FREE_COLUMNS])
    sheet.set_heights([28, *[hand_out.ROW_HEIGHT] * (1 + TURNS)], first=SECRET_ROW)
    entry = style.ENTRY.but(bold=True)
    sheet.at(SECRET_ROW, 0, style.STRONG.but(align="center")).write("Secret")
    secret = sheet.at(SECRET_ROW, 1, entry, across=pegs, label="Secret", name="Secret")
    coloured(secret.input(Pegs().validation, [FIRST_SECRET]))
    sheet.at(SECRET_ROW, secret.right + 1, style.NOTE.but(indent=1, align="left")).write(
        "Try other secrets too. Your formulas must crack them all, and may not look here."
    )
    number = sheet.at(FIRST_ROW, 0, style.SCALE, down=turns).write(*turns.labels)
    guesses = sheet.at(
        FIRST_ROW, 1, entry, down=turns, across=pegs, label="Guess", name="MyGuesses"
    )
    peg_numbers = sheet.at(HEADING_ROW, guesses.left, PEG_HEADING, across=pegs).write(*pegs.labels)
    game = score_game(workings, tables, peg_numbers, secret, coloured(guesses.input()))

    def beside(step: int, label: str, name: str | None = None) -> Range:
        cells = sheet.at(
            FIRST_ROW, guesses.right + step, style.GIVEN, down=turns, label=label, name=name
        )
        return hand_out.guarded(cells)

    why = "The score of the guess on this row, for the guesses below it to read."
    blacks = beside(1, "Blacks", "Blacks").calc(game.blacks, why)
    whites = beside(2, "Whites", "Whites").calc(game.whites, why)
    keys = beside(3, "Key pegs").part(style=style.GIVEN.but(font=SYMBOLS, align="left", indent=1))
    drawn = REPT(BLACK_KEY, SUM(blacks)) & REPT(WHITE_KEY, SUM(whites))
    keys.calc(drawn, why="The same score, drawn. SUM makes 0 of a row that has no score.")

    wide = keys.right + 1 + FREE_COLUMNS
    hand_out.heading(
        sheet,
        "Part 2: let formulas crack the code",
        "Fill the yellow rows with formulas that choose each guess from the guesses and scores "
        "above it. Reading a score on or below its own row would make a circular reference. The "
        "cells to the right are free, and the Codes sheet lists every code. There is a hint below.",
        wide,
    )
    hand_out.status_line(
        sheet.at(
            hand_out.STATUS_ROW, 0, hand_out.STATUS, wide=wide, label="Status", name="SolverStatus"
        ),
        game.status,
    )
    headed = {"Guess": number, "Blacks": blacks, "Whites": whites}
    hand_out.column_headings(sheet, HEADING_ROW, [*headed.items(), ("Key pegs", keys)])
    sheet.at(FIRST_ROW, keys.right + 1, style.CELL, tall=TURNS, wide=FREE_COLUMNS).paint()
    sheet.cursor = guesses
    hint = _hint(sheet, guesses.bottom + 2)
    sheet.print_area = sheet.at(0, 0, tall=hint.bottom + 1, wide=wide)
    return game.status


def _hint(sheet: Sheet, top: int) -> Range:
    sheet.at(top, 0, style.SECTION).write("A hint: a way that never takes more than twelve guesses")
    steps = Axis.counting("Step", len(HINT))
    sheet.at(top + 1, 0, style.SCALE, down=steps).write(*(f"Step {n}" for n in steps.labels))
    return sheet.at(top + 1, 1, style.PAPER.but(align="left", indent=1), down=steps).write(*HINT)


def codes_sheet(sheet: Sheet) -> None:
    codes, first = all_codes(), hand_out.TASK_ROW + 2
    rows = Axis.counting("Code", len(codes))
    sheet.set_widths([52, *[PEG_WIDTH] * PEGS, 96, *[hand_out.FREE_WIDTH] * FREE_COLUMNS])
    number = sheet.at(first, 0, style.SCALE, down=rows).write(*rows.labels)
    pegs = sheet.at(first, 1, PEG, down=rows, across=Axis.counting("Peg", PEGS), name="AllCodes")
    coloured(pegs.fill(codes))
    whole = number.part(columns=1 + PEGS, style=style.GIVEN)
    whole.write(*(int(spell(code)) for code in codes))
    wide = whole.right + 1 + FREE_COLUMNS
    task = "For part 2. The pegs are named AllCodes, and the columns to the right are free."
    hand_out.heading(sheet, f"All {len(codes):,} codes", task, wide, lines=1)
    hand_out.column_headings(
        sheet, first - 1, [("No.", number), ("Pegs", pegs), ("As a number", whole)]
    )
    sheet.pinned, sheet.portrait = (first, 0), True
    sheet.print_area = sheet.at(0, 0, tall=first + PRINTED_CODES, wide=wide)
