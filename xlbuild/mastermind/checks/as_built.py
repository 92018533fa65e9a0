"""What a saved workbook was built with, which a lost defined name must not change."""

from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.rules import MAX_COLOURS
from xlbuild.sheet.listing import SHEET


def built_with(model: Model, block: str) -> bool:
    """Whether the workbook has a block of formulas with this label. Earlier releases lack some.

    Only the `Formulas` sheet can show that a block was never there.
    """
    listed = (str(text) for cell, text in model.constants.items() if cell.sheet == SHEET)
    return SHEET not in model.sheets or any(text.partition(" (")[0] == block for text in listed)


def stated_rules(model: Model) -> tuple[int, bool]:
    """The number of colours, and whether a secret may repeat one."""
    [colours], [repeats] = (model.values(model.named(name)) for name in ("Colours", "Repeats"))
    if not isinstance(colours, int) or not 2 <= colours <= MAX_COLOURS:
        where = model.named("Colours")
        raise InputError(f"Colours in {where} must be a number from 2 to {MAX_COLOURS}")
    return colours, repeats == 1


def has_zero(model: Model) -> bool:
    return model.values(model.named("Zero")) == [1]


def has_most(model: Model, *names: str) -> bool:
    """Whether at most one of the names is missing, so that `check` can say which was lost."""
    return sum(not model.has(name) for name in names) <= 1
