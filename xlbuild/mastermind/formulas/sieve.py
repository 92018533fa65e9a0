"""Formulas that count the codes which fit each clue, with a row for each code of a small board.

One number for each code says which clue first rules it out. Of four clues, the weights are 8, 4, 2
and 1, so each outweighs all later ones together. A code's *clash* adds up the weights of the clues
that it contradicts. A clash below 4 then means that it fits the first two clues.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from xlbuild.mastermind.formulas.clues import clue_table, mix_clashes, mix_of, numbered_mixes
from xlbuild.mastermind.rules import Code
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import COUNTIF, IF, MAX, SUMPRODUCT, position
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Steps, Table


@dataclass(frozen=True, eq=False)
class Sieve:
    codes_left: Range  # for each clue; "" where it does not count
    first_fit: Range  # a code that fits every clue, or "" if none does


def clue_weights(clues: int, base: int = 2) -> list[int]:
    return [base**power for power in reversed(range(clues))]


def sieve(
    sheet: Sheet, codes: Sequence[Code], guess: Range, blacks: Expr, whites: Expr, counts: Expr
) -> Sieve:
    """`guess` has a row for each clue, and `counts` says whether that clue is in use."""
    pegs, colours = guess.across, Axis.counting("Colour", max(map(max, codes)))
    assert pegs is not None
    clues = clue_table(sheet, guess, (blacks, whites), counts, colours, clue_weights(guess.height))
    answer = Steps(sheet, "A code that fits")
    fit_row, first_fit = answer.add("Its row"), answer.add("Its pegs", pegs)
    mixes = numbered_mixes(codes)
    mix_clash = mix_clashes(sheet, clues, mixes)

    # Varied codes come first, because the first that fits is offered as a guess.
    codes = sorted(codes, key=lambda code: -len(set(code)))
    code_table = Table(sheet, "Every code", Axis.counting("Code", len(codes)))
    code = code_table.given("Pegs", pegs).fill(codes)
    mix = code_table.given("Mix").write(*(mixes[mix_of(code)] for code in codes))
    places = list(zip(clues.guess.columns(), code.columns(), strict=True))
    matches = chain("+", (guessed == held for guessed, held in places))
    by_mix, by_blacks = mix_clash.pick(mix), SUMPRODUCT(clues.live * (matches != clues.blacks))
    clash = code_table.calc(
        "Clash",
        MAX(by_mix, IF(by_mix < clues.heaviest, by_blacks, 0)),
        why="The greater of two sums of weights: for clues with the wrong number of key pegs (from "
        "its mix), and for those with the wrong blacks. The second is skipped once clue 1 fails.",
    )

    fit_row.calc(
        position(0, clash), why="The first code that contradicts no clue; 0 if there is none."
    )
    first_fit.calc(IF(fit_row == 0, "", code.pick(fit_row)), why="That code.")
    return Sieve(
        codes_left=clues.table.calc(
            "Codes left",
            IF(clues.used == 1, COUNTIF(clash, "<" & clues.weight), ""),
            why="A clash below this clue's weight can come only from later clues.",
        ),
        first_fit=first_fit,
    )
