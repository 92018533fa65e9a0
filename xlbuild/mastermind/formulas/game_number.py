"""Reads the game number of the game and the match, and says why one cannot be used."""

from dataclasses import dataclass

from xlbuild.game_number import MAX_GAME
from xlbuild.mastermind.formulas.dealing import NUMBER_WIDTH
from xlbuild.mastermind.formulas.roll import BAR, Roll
from xlbuild.mastermind.formulas.whole_guess import QUOTED
from xlbuild.mastermind.options import NAMED_GAME
from xlbuild.sheet.functions import (
    AND,
    COUNTIF,
    FIND,
    IF,
    IFERROR,
    LEFT,
    LEN,
    MAX,
    MID,
    MOD,
    RIGHT,
    SUBSTITUTE,
    VALUE,
)
from xlbuild.sheet.inputs import as_text, holds, is_whole
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Steps

LONGEST = len(str(MAX_GAME))


@dataclass(frozen=True, eq=False)
class GameNumber:
    value: Range  # 0 if there is none
    complaint: Range  # what to say then


def number_in_box(steps: Steps, box: Range) -> GameNumber:
    return _read(steps, steps.calc("As typed", as_text(box), why="What the box holds.", wide=2))


def number_in_play(steps: Steps, box: Range, roll: Roll) -> GameNumber:
    """The last number that was typed after #, or else the box's; and one more for each N since."""
    mark = BAR + NAMED_GAME
    naming = roll.table.calc(
        "Names a game",
        IF(holds(roll.text, mark), roll.marked, 0),
        why=f"The line's number, if it starts a game with {NAMED_GAME}.",
    )
    line = steps.calc("Last line that names one", MAX(naming), why="0 if no line does.")
    text = roll.text.pick(line)
    rest = steps.calc(
        f"After its {NAMED_GAME}",
        IF(line == 0, BAR, MID(text, FIND(mark, text) + len(mark), LEN(text))),
        why="The number, and the line's other boxes.",
        wide=2,
    )
    typed = steps.calc(
        "As typed",
        IF(line == 0, as_text(box), LEFT(rest, FIND(BAR, rest) - 1)),
        why="That number, or else what the box at the top holds.",
        wide=2,
    )
    first = _read(steps, typed)
    since = steps.calc(
        "New games since", COUNTIF(roll.marked, ">" & line), why="Each takes the next number."
    )
    highest = steps.given("Highest game number", pixels=NUMBER_WIDTH).write(MAX_GAME)
    value = steps.calc(
        "Number in play",
        IF(first.value == 0, 0, MOD(first.value - 1 + since, highest) + 1),
        why="After the highest number comes 1. 0 means that there is none.",
        name="NumberInPlay",
    )
    return GameNumber(value, first.complaint)


def _read(steps: Steps, typed: Range) -> GameNumber:
    digits = steps.calc("Without spaces", SUBSTITUTE(typed, " ", ""), "1 975 means 1975.", wide=2)
    number = steps.calc(
        "As a number", IFERROR(VALUE(digits), 0), why="VALUE would read a date too.", wide=2
    )
    whole = steps.calc(
        "If in range", IF(is_whole(number, MAX_GAME), number, 0), "Otherwise 0.", wide=2
    )
    value = steps.calc(
        "Game number",
        IF(AND(whole > 0, RIGHT(("0" * LONGEST) & whole, LEN(digits)) == digits), whole, 0),
        why="The number, if nothing but its digits was typed; otherwise 0.",
        wide=2,
    )
    unusable = "“" & LEFT(typed, QUOTED) & f"” is no game number. Type 1 to {MAX_GAME}"
    complaint = steps.text(
        "If there is none",
        IF(
            digits == "",
            f"The game number is missing. Undo, or type one from 1 to {MAX_GAME}.",
            unusable & ", and a date like 20270131.",
        ),
        why="Says what is wrong with the game number.",
    )
    return GameNumber(value, complaint)
