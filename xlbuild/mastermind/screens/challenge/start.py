"""The hand-out's first sheet: the rules, the three tasks, a name, and the progress so far."""

from collections.abc import Sequence

from xlbuild.mastermind.rules import COLOURS, PEGS, score, spell
from xlbuild.mastermind.search.telling_pairs import EXAMPLES
from xlbuild.sheet import hand_out, style
from xlbuild.sheet.layout import Axis, Range, Sheet

RULES = (
    f"One player hides a code of {PEGS} pegs. Each peg has one of {COLOURS} colours, written 1 to "
    f"{COLOURS}, and colours may repeat. The other player guesses, and each guess gets a score.\n"
    "Blacks: the places where the guess has the same colour as the code.\n"
    "Whites: how many more places could match, if the pegs of the guess were put in the best order."
)
TASKS = (
    "Write two formulas that give the blacks and the whites for any code and guess.",
    "Write formulas that make the guesses, from the scores alone, until they crack any secret. "
    "The fewer guesses on average, the better.",
    "Find guesses, chosen in advance, whose scores always tell you the code. "
    "The fewer, the better.",
)
NAME_ROW, RULES_ROW, TASKS_ROW = 0, 1, 8
WIDTHS = 14, 84, 450, 110, 80, 80, 80, 80
EXAMPLE_COLUMN = 4


def start_sheet(sheet: Sheet, parts: Sequence[tuple[Sheet, Range]]) -> None:
    """`parts` has each part's sheet, and the line that sums up its progress."""
    sheet.set_widths(WIDTHS)
    sheet.set_heights([40, 28, *[21] * (1 + len(EXAMPLES)), 8, 28])
    sheet.at(NAME_ROW, 1, style.PAPER_TITLE.but(size=20), wide=2).write("The Mastermind challenge")
    hand_out.ask_for_name(sheet.at(NAME_ROW, EXAMPLE_COLUMN, wide=4))

    sheet.at(RULES_ROW, 1, style.SECTION).write("The rules")
    sheet.at(RULES_ROW + 1, 1, hand_out.TEXT, wide=3, tall=1 + len(EXAMPLES)).write(RULES)
    _examples(sheet)

    sheet.at(TASKS_ROW, 1, style.SECTION).write("Try any of the three parts")
    sheet.at(TASKS_ROW, EXAMPLE_COLUMN, style.SECTION).write("Your progress")
    for row, (task, (part, progress)) in enumerate(zip(TASKS, parts, strict=True), TASKS_ROW + 1):
        sheet.heights[row] = 56
        hand_out.task_row(sheet.at(row, 1), part, task, progress, columns=(2, 4))
    last = TASKS_ROW + 1 + len(TASKS)
    sheet.heights[last] = 44
    sheet.at(last, 1, style.NOTE.but(wrap=True), wide=len(WIDTHS) - 1).write(
        "Type in the yellow cells, then save the file and hand it in. It is marked on far more "
        "pairs than part 1 lists, and on every secret. To mark it yourself, if you have Python: "
        "xlbuild check mastermind-challenge.xlsx"
    )


def _examples(sheet: Sheet) -> None:
    sheet.at(RULES_ROW, EXAMPLE_COLUMN, style.SECTION).write("Examples")
    columns = Axis("Example column", ["Code", "Guess", "Blacks", "Whites"])
    headings = sheet.at(RULES_ROW + 1, EXAMPLE_COLUMN, style.LABEL, across=columns)
    cells = headings.write(*columns.labels).part(
        rows=1, down=Axis.counting("Example", len(EXAMPLES)), style=style.GIVEN
    )
    cells.fill([[spell(code), spell(guess), *score(code, guess)] for code, guess in EXAMPLES])
