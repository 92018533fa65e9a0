"""Constants for the rules that `check`, or a script, cannot see in a board's shape."""

from xlbuild.mastermind.options import Options
from xlbuild.sheet.layout import Range, Sheet
from xlbuild.sheet.tables import Steps


def state_rules(sheet: Sheet, options: Options, whole_guesses: bool = False) -> Range:
    """Gives the Repeats cell. Only a workbook that reads whole guesses can have a 0 peg."""
    steps = Steps(sheet, "The rules")
    steps.given("Colours", name="Colours").write(options.colours)
    if whole_guesses:
        steps.given("The tenth is 0 (1 for yes)", name="Zero").write(int(options.zero))
    return steps.given("Repeats (1 for yes)", name="Repeats").write(int(options.repeats))
