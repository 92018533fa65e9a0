"""Formulas that read the sieve: which colour can stand where, and the nth code that fits."""

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.helper.split_sieve import Grid, Part, all_equal
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import COUNTIF, IF, MATCH, SUMPRODUCT, flag
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Stack, Table


def possible(sheet: Sheet, axes: Axes, grid: Grid) -> Range:
    table = Table(sheet, "Which colour can stand in which place", axes.colours)
    counts = table.add("Possible", axes.pegs, name="Possible").publish()
    for part in grid.fronts, grid.backs:
        _places_of(part, counts).calc(
            SUMPRODUCT((part.pegs == axes.colours) * part.fitting),
            why="How many of the codes that fit have this colour in this place.",
        )
    return counts


def codes_before(fronts: Part) -> Range:
    before = fronts.table.add("Codes before it")
    return before.calc(
        IF(fronts.table.down == 1, 0, before.above + fronts.fitting.above),
        why="How many codes that fit have a lower front.",
    )


def nth_codes(
    sheet: Sheet, grid: Grid, before: Range, picks: Axis, nth: tuple[Expr, str], pegs: Axis
) -> tuple[Table, Range]:
    """A code that fits for each pick, or zeros. `nth` is the formula for which, and its reason.

    `picks` needs a step of 2, because a block across it depends on its own results.
    """
    stack = Stack(sheet, f"Finding each {picks.name.lower()}", picks)
    wanted = stack.calc("Which code", *nth)
    front = stack.calc(
        "Its front",
        IF(wanted == 0, 0, COUNTIF(before, "<" & wanted)),
        why="The last front that has fewer codes before it.",
    )
    column = stack.calc(
        "Its column", IF(front == 0, 0, grid.column.pick(front)), why="That front's, in the grid."
    )
    why = "What that front needs; with no front, a key that no back has."
    needs = [stack.calc("Needs", IF(front == 0, -1, need.pick(front)), why) for need in grid.needs]
    backs = grid.backs.table.down
    has_no_clash = grid.clash.pick(column=column) == 0
    fits = stack.add("Backs that fit so far", backs)
    fits.calc(
        IF(backs == 1, 0, fits.above) + IF(all_equal(needs, grid.keys), flag(has_no_clash), 0),
        why="Counts the backs, down to this one, that make a fitting code with that front.",
    )
    back = stack.calc(
        "Its back",
        IF(front == 0, 0, MATCH(wanted - before.pick(front), fits, 0)),
        why="Where that count, added to the codes before the front, reaches the code wanted.",
    )

    table = Table(sheet, f"Each {picks.name.lower()}", picks)
    rows = [
        table.calc(number.label, number.pick(column=picks), why="A copy from above.")
        for number in (front, back)
    ]
    codes = table.add("Pegs", pegs)
    for part, row in zip((grid.fronts, grid.backs), rows, strict=True):
        _places_of(part, codes).calc(
            IF(row == 0, 0, part.pegs.pick(row)), why="The pegs of that part, or zeros."
        )
    return table, codes


def _places_of(part: Part, cells: Range) -> Range:
    """The columns of a block of whole codes that a front, or a back, covers."""
    label = f"{cells.label}, {part.table.down.name.lower()}"
    return cells.part(columns=part.first_place - 1, across=part.pegs.across, label=label)
