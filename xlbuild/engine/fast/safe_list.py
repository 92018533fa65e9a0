"""The functions that the fast engine may be trusted with, and what each may be given.

Engines agree on a function only while its arguments are of the kind that it expects. They part
ways over `LEN(TRUE)`, `IF("1",…)` or `LEFT(A1,"")`, and over how near to 1 three thirds are.
"""

import re
from dataclasses import dataclass
from enum import Flag, auto


class Kind(Flag):
    """What a cell or an expression may hold."""

    WHOLE = auto()
    HALVES = auto()  # a number that may have been halved, which is exact
    FRACTION = auto()  # a number that may carry rounding noise
    WORD = auto()  # text that is no number, or ""
    DIGITS = auto()  # text that may spell a number
    TRUTH = auto()
    FALSE = auto()  # from an IF with no else; never TRUE
    EMPTY = auto()


NOT_WHOLE = Kind.HALVES | Kind.FRACTION
NUMBER = Kind.WHOLE | NOT_WHOLE
TEXT = Kind.WORD | Kind.DIGITS
NOTHING = Kind(0)
ANY = ~NOTHING


def kind_of(value: object) -> Kind:
    if isinstance(value, bool):
        return Kind.TRUTH
    if isinstance(value, str):
        return Kind.DIGITS if re.search(r"\d", value) and not is_word(value) else Kind.WORD
    return Kind.FRACTION if isinstance(value, float) and not value.is_integer() else Kind.WHOLE


def is_word(text: str) -> bool:
    """Whether no program reads it, or any text that starts with it, as a number."""
    return bool(re.match(r"[A-Za-z<>]", text))


@dataclass(frozen=True)
class Parameter:
    accepts: Kind
    takes_range: bool = False
    is_result: bool = False  # The function may hand this argument back.


@dataclass(frozen=True)
class Signature:
    parameters: tuple[Parameter, ...]
    gives: Kind = NOTHING
    optional: int = 0  # how many of the last parameters may be left out
    repeats: int = 0  # how many of the last parameters may be given again and again

    def bind(self, count: int) -> list[Parameter] | None:
        """The parameter for each of so many arguments, if that many are allowed."""
        bound = list(self.parameters)
        while self.repeats and len(bound) < count:
            bound += self.parameters[-self.repeats :]
        return bound[:count] if 0 <= len(bound) - count <= self.optional else None


_text = Parameter(TEXT | Kind.WHOLE | Kind.EMPTY)
_count = Parameter(Kind.WHOLE)
_place = Parameter(Kind.WHOLE | Kind.WORD)  # such as the "" of a turn that is not taken
_number = Parameter(NUMBER | Kind.DIGITS | Kind.EMPTY)
_whole = Parameter(Kind.WHOLE | Kind.DIGITS | Kind.EMPTY)
_test = Parameter(Kind.TRUTH | Kind.WHOLE)
_choice = Parameter(ANY, is_result=True)
_numbers = Parameter(NUMBER | Kind.WORD | Kind.EMPTY, takes_range=True)
_counted = Parameter(Kind.WHOLE | Kind.WORD | Kind.EMPTY, takes_range=True)
CRITERION = Parameter(Kind.WHOLE)

SAFE_LIST = {
    "ABS": Signature((_number,), Kind.WHOLE),
    "AND": Signature((_test,), Kind.TRUTH, repeats=1),
    "CHOOSE": Signature((_count, _choice), repeats=1),
    "COUNT": Signature((_numbers,), Kind.WHOLE, repeats=1),
    "COUNTIF": Signature((_counted, CRITERION), Kind.WHOLE),
    "COUNTIFS": Signature((_counted, CRITERION), Kind.WHOLE, repeats=2),
    "FIND": Signature((_text, _text, _count), Kind.WHOLE, optional=1),
    "IF": Signature((_test, _choice, _choice)),
    "IFERROR": Signature((_choice, _choice)),
    "INDEX": Signature((Parameter(ANY, True, is_result=True), _place, _place), optional=1),
    "INT": Signature((_whole,), Kind.WHOLE),
    "ISBLANK": Signature((Parameter(ANY),), Kind.TRUTH),
    "LEFT": Signature((_text, _count), Kind.DIGITS, optional=1),
    "LEN": Signature((_text,), Kind.WHOLE),
    "MATCH": Signature(
        (Parameter(Kind.WHOLE | TEXT), Parameter(Kind.WHOLE | TEXT | Kind.EMPTY, True), _count),
        Kind.WHOLE,
    ),
    "MAX": Signature((_numbers,), Kind.WHOLE, repeats=1),
    "MID": Signature((_text, _count, _count), Kind.DIGITS),
    "MIN": Signature((_numbers,), Kind.WHOLE, repeats=1),
    "MOD": Signature((_whole, _whole), Kind.WHOLE),
    "NOT": Signature((_test,), Kind.TRUTH),
    "OR": Signature((_test,), Kind.TRUTH, repeats=1),
    "REPT": Signature((_text, _count), Kind.DIGITS),
    "RIGHT": Signature((_text, _count), Kind.DIGITS, optional=1),
    "SMALL": Signature((_counted, _count), Kind.WHOLE),
    "SUBSTITUTE": Signature((_text, _text, _text, _count), Kind.DIGITS, optional=1),
    "SUM": Signature((_numbers,), Kind.WHOLE, repeats=1),
    "SUMPRODUCT": Signature((Parameter(NUMBER | Kind.EMPTY, True),), Kind.WHOLE, repeats=1),
    "UPPER": Signature((_text,), Kind.DIGITS),
    "VALUE": Signature((Parameter(Kind.WHOLE | TEXT),), Kind.WHOLE),
}
