"""Formulas that list the first codes that fit, and choose as `search/suggestion.py` does."""

from dataclasses import dataclass

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.helper.fitting import codes_before, nth_codes
from xlbuild.mastermind.formulas.helper.split_sieve import SplitSieve
from xlbuild.mastermind.formulas.whole_guess import as_shown
from xlbuild.mastermind.options import Options
from xlbuild.mastermind.search.suggestion import SAMPLE, opening
from xlbuild.sheet.formula import chain
from xlbuild.sheet.functions import COUNTIF, IF, INT, MIN, SUM, SUMPRODUCT, position
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Stack, Steps, Table

LISTED = 20


@dataclass(frozen=True, eq=False)
class Advice:
    listed: Range  # the first codes that fit, as they are shown
    guess: Range  # as colours; zeros if no code fits


def advise(sheet: Sheet, options: Options, axes: Axes, sieve: SplitSieve, known: Range) -> Advice:
    """`known` is 1 for each row that holds a clue."""
    grid, left, pegs = sieve.grid, sieve.codes_left, axes.pegs
    before, firsts = codes_before(grid.fronts), Axis.counting("Listed code", LISTED, step=2)
    nth = IF(firsts <= left, firsts, 0), "The first ones, as far as there are any."
    table, codes = nth_codes(sheet, grid, before, firsts, nth, pegs)
    listed = table.calc(
        "Fitting",
        IF(codes == 0, "", as_shown(codes, options)),
        why="The lowest codes that fit, as their pegs are shown.",
        along=pegs,
        name="Fitting",
    )

    samples = Axis.counting("Sample code", SAMPLE, step=2)
    size = Steps(sheet, "The sample").calc(
        "Its size", MIN(left, SAMPLE), why="Trying every code against every other would be slow."
    )
    spaced = IF(samples <= size, INT((samples - 1) * left / size) + 1, 0)
    table, codes = nth_codes(sheet, grid, before, samples, (spaced, "Evenly spaced ones."), pegs)
    squares = _squares(table, axes, codes)

    steps = Steps(sheet, "The next guess")
    best = steps.calc(
        "Best of the sample",
        position(MIN(squares), squares),
        why="The first with the least sum of squares; 0 if no code fits.",
    )
    first = steps.given("Opening", pegs)
    first.write(*opening(options.pegs, options.colours, options.repeats))
    guess = steps.calc(
        "Next guess",
        IF(SUM(known) == 0, first, IF(best == 0, 0, codes.pick(best))),
        why="The opening until there is a clue, and then that code.",
        along=pegs,
    )
    return Advice(listed, guess)


def _squares(table: Table, axes: Axes, codes: Range) -> Range:
    """Scores each code of the sample against each, and measures the groups that get one score."""
    pegs, colours, rivals = axes.pegs, axes.colours, Axis.counting("Rival", SAMPLE)
    counts = table.calc(
        "In code", COUNTIF(codes, colours), "How often the code holds each colour.", along=colours
    )
    stack, why = Stack(table.sheet, "The sample on its side", rivals), "A copy from above."
    rival = stack.calc("Pegs", codes.pick(rivals, pegs), why, along=pegs)
    in_rival = stack.calc("In code", counts.pick(rivals, colours), why, along=colours)

    blacks = chain("+", (a == b for a, b in zip(codes.columns(), rival.rows(), strict=True)))
    shared = chain("+", map(MIN, counts.columns(), in_rival.rows()))
    own_first, rival_first = codes.column(0), rival.row(0)
    score = table.calc(
        "Score",
        IF(own_first * rival_first == 0, "", 10 * shared + blacks),
        why="Ten for each key peg, and one more for each black. Empty past the end of the sample.",
        along=rivals,
    )
    scores = [10 * keys + black for keys in range(len(pegs) + 1) for black in range(keys + 1)]
    outcomes = Axis("Outcome", scores)
    group = table.calc(
        "Group",
        COUNTIF(score, outcomes),
        why="How many codes of the sample would give this guess this score.",
        along=outcomes,
    )
    return table.calc(
        "Sum of squares",
        IF(own_first == 0, "", SUMPRODUCT(group * group)),
        why="The smaller this is, the fewer codes the guess can expect to leave.",
    )
