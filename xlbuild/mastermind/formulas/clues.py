"""The clues as both sieves read them, and the half of the test that they share. No secret is read.

A *mix* is a code without its order: 1123 and 3121 have the same mix. The mix alone decides how many
key pegs a guess earns, so that part is worked out once for all the codes that share it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from xlbuild.mastermind.rules import Code
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import COUNTIF, IF, MAX, MIN, SUMPRODUCT, flag
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Steps, Table

WEIGHT_WIDTH = 110  # pixels


@dataclass(frozen=True, eq=False)
class Clues:
    """A row for each clue. One that is not in use holds zeros."""

    table: Table
    used: Range
    guess: Range
    blacks: Range
    missed: Range  # the pegs that earned no key peg
    in_guess: Range  # how often the guess uses each colour
    weight: Range
    live: Range  # the weight, if the clue is in use
    heaviest: Range  # one cell


def clue_table(
    sheet: Sheet,
    guess: Range,
    score: tuple[Expr, Expr],
    counts: Expr,
    colours: Axis,
    weights: Sequence[int],
) -> Clues:
    """`guess` has a row for each clue, and `counts` says whether that clue is in use."""
    turns, pegs, (blacks, whites) = guess.down, guess.across, score
    assert turns is not None and pegs is not None
    table = Table(sheet, "The clues", turns)
    used = table.calc("In use", flag(counts), why="Whether this clue is known and wanted.")
    shown = table.calc("Guess", IF(used == 1, guess, 0), "The guess, or zeros.", along=pegs)
    exact = table.calc(
        "Blacks",
        IF(used == 1, MIN(blacks, len(pegs)), 0),
        why="The clue's black pegs. If too many were typed, the next column shows it.",
    )
    missed = table.calc(
        "No key peg",
        IF(used == 1, len(pegs) - blacks - whites, 0),
        why="How many pegs of the guess earned neither black nor white.",
    )
    in_guess = table.calc(
        "In guess", COUNTIF(shown, colours), "How often the guess uses each colour.", along=colours
    )
    weight = table.given("Weight", pixels=WEIGHT_WIDTH).write(*weights)
    live = table.calc(
        "Weight in use", weight * used, why="An unused clue weighs nothing.", pixels=WEIGHT_WIDTH
    )
    heaviest = Steps(sheet, "The first clue").calc(
        "Its weight", MAX(live), why="0 before the first clue, when no code needs testing."
    )
    return Clues(table, used, shown, exact, missed, in_guess, weight, live, heaviest)


def mix_of(code: Code) -> Code:
    return tuple(sorted(code))


def numbered_mixes(codes: Iterable[Code]) -> dict[Code, int]:
    """The mixes of the codes, lowest first, each with its place from 1."""
    return {mix: place for place, mix in enumerate(sorted(set(map(mix_of, codes))), start=1)}


def mix_clashes(sheet: Sheet, clues: Clues, mixes: Mapping[Code, int]) -> Range:
    """For each mix: the weight of the clues whose number of key pegs it contradicts."""
    colours = clues.in_guess.across
    assert colours is not None
    table = Table(sheet, "Every mix of colours", Axis.counting("Mix", len(mixes)))
    in_mix = table.given("Pegs of each colour", colours)
    in_mix.fill([[mix.count(colour) for colour in range(1, len(colours) + 1)] for mix in mixes])
    pairs = zip(clues.in_guess.columns(), in_mix.columns(), strict=True)
    surplus = chain("+", ((guessed > held) * (guessed - held) for guessed, held in pairs))
    return table.calc(
        "Clash",
        IF(clues.heaviest == 0, 0, SUMPRODUCT(clues.live * (surplus != clues.missed))),
        why="The weight of the clues that this mix contradicts. Where a guess has more of a colour "
        "than the mix, each extra peg earns no key peg.",
    )
