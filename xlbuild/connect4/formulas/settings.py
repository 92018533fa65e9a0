"""The live game's settings, read once into numbers that other formulas can trust."""

from dataclasses import dataclass

from xlbuild.connect4.formulas.move_text import MoveText
from xlbuild.connect4.search.features import LEVELS
from xlbuild.game_number import MAX_GAME
from xlbuild.sheet.functions import AND, LEN, MIN, OR, flag
from xlbuild.sheet.inputs import read_choice, read_number
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Steps

OPPONENTS = ("Nobody", "Red", "Yellow")
NOBODY, RED, YELLOW = 1, 2, 3
SWITCH = ("Off", "On")
ON = 2
HARD, EXPERT = (LEVELS.index(level) + 1 for level in ("Hard", "Expert"))


@dataclass(frozen=True, eq=False)
class Inputs:
    """The cells that a player types in."""

    boxes: Range
    opponent: Range
    level: Range
    game: Range
    opening: Range
    show_hint: Range
    show_numbers: Range
    up_to: Range


class Settings:
    """A choice is its place in its list, from 1. Any setting is 0 if its cell holds rubbish."""

    def __init__(self, steps: Steps, inputs: Inputs, opening: MoveText) -> None:
        self.opening = opening
        self.opponent = read_choice(steps, inputs.opponent, OPPONENTS)
        self.level = read_choice(steps, inputs.level, LEVELS)
        self.show_hint = read_choice(steps, inputs.show_hint, SWITCH)
        self.show_numbers = read_choice(steps, inputs.show_numbers, SWITCH)
        self.game = read_number(steps, inputs.game, MAX_GAME)
        self.usable = steps.calc(
            "Settings usable",
            flag(OR(self.opponent == NOBODY, MIN(self.opponent, self.level, self.game) > 0)),
            why="1 if the sheet has a side, a level and a game number, or two people are playing.",
        )
        self.ready = steps.calc(
            "Ready",
            flag(AND(self.usable == 1, opening.bad_move == "")),
            why="1 if the opening can be read too. Otherwise nothing is played after it.",
        )
        self.start = steps.calc(
            "Opening's length", LEN(opening.digits), why="How many moves the opening makes."
        )
