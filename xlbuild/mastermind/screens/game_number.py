"""The box for the game number, which the game and the match share."""

from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import flag
from xlbuild.sheet.layout import Range, Validation
from xlbuild.sheet.mirrors import Mirrors
from xlbuild.sheet.style import Style

NUMBER_FIELD = style.FIELD.but(number_format=style.AS_TEXT)  # so that a date stays as it is typed
INVITATION = style.HEADING.but(size=11, align="left")


def ask_for_number(
    box: Range, number: int, mirrors: Mirrors, is_fixed: Expr, instead: str
) -> Range:
    """Start the box at `number`, and give a mirror that is 1 while it cannot be changed.

    A refusal has only one wording, so it has only this cause. The status line names any other.
    """
    fixed = mirrors.calc(
        "Number fixed", flag(is_fixed), why="Another number would rescore the guesses so far."
    )
    refusal = f"Play has begun, so this number cannot change. {instead}"
    box.input(Validation(refusal, condition=fixed == 0), [[number]])
    box.highlight(fixed == 1, Style(style.MIST, style.SLATE))
    return fixed
