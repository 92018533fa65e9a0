"""The codes of a match, as `secret.match_codes` deals them, and the par of each."""

from dataclasses import dataclass

from xlbuild.game_number import MAX_GAME
from xlbuild.mastermind.formulas.dealing import NUMBER_WIDTH, deal_by_number
from xlbuild.mastermind.formulas.game_number import number_in_box
from xlbuild.mastermind.formulas.whole_guess import as_typed
from xlbuild.mastermind.options import Options
from xlbuild.mastermind.rules import COLOURS, PEGS, all_codes, spell
from xlbuild.mastermind.search.simple import game_lengths
from xlbuild.mastermind.search.tables import load_tables
from xlbuild.mastermind.secret import ROUNDS, STRIDE
from xlbuild.sheet.functions import IF, MATCH, MOD, VALUE, flag
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Steps, Table


@dataclass(frozen=True, eq=False)
class Codes:
    """A row for each round."""

    ready: Range  # one cell: whether the game number is valid
    complaint: Range  # one cell: what to say if it is not
    pegs: Range
    spelt: Range  # as a player would type it
    par: Range | None


def deal_codes(sheet: Sheet, options: Options, pegs: Axis, game: Range) -> Codes:
    steps = Steps(sheet, "The game number")
    typed = number_in_box(steps, game)
    number = typed.value
    ready = steps.calc("Ready", flag(number > 0), why="Nothing is scored without a valid number.")
    stride = steps.given("Stride", pixels=NUMBER_WIDTH).write(STRIDE)
    highest = steps.given("Highest game number").write(MAX_GAME)

    rounds = Table(sheet, "The codes", Axis.counting("Code", ROUNDS))
    own_number = rounds.calc(
        "Its game number",
        MOD(number - 1 + (rounds.down - 1) * stride, highest) + 1,
        why="Each round takes the secret of a far-off game number, so that matches with "
        "neighbouring numbers share no run of codes.",
        pixels=NUMBER_WIDTH,
    )
    shuffle = Steps(sheet, "The constants of the shuffle")
    dealt = deal_by_number(shuffle, rounds, own_number, pegs, options.colours, options.repeats)
    secrets = rounds.calc(
        "Secret", IF(ready == 1, dealt, ""), "The round's code.", along=pegs, name="Secrets"
    )
    spelt = rounds.calc(
        "Secret, as typed",
        as_typed(secrets, options),
        why="The entry that cracks it.",
        pixels=NUMBER_WIDTH,
    )
    is_standard = (options.pegs, options.colours, options.repeats) == (PEGS, COLOURS, True)
    par = _par(rounds, spelt, ready) if is_standard else None
    return Codes(ready, typed.complaint, secrets, spelt, par)


def _par(rounds: Table, spelt: Range, ready: Range) -> Range:
    """The optimal strategy is stored for the standard board alone."""
    codes = all_codes()
    title = "How many guesses the optimal strategy takes for each code"
    table = Table(rounds.sheet, title, Axis.counting("Row", len(codes)))
    code = table.given("Code").write(*(int(spell(code)) for code in codes))
    guesses = table.given("Guesses")
    guesses.write(*game_lengths(load_tables().trees["Optimal"].__getitem__))
    return rounds.calc(
        "Par",
        IF(ready == 1, guesses.pick(MATCH(VALUE(spelt), code, 0)), ""),
        why="The guesses that the optimal strategy takes for this code, from the table below.",
        name="Par",
    )
