"""Seeded sittings at the `connect4` workbook, with its commands, some slips, and the review."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from xlbuild.connect4.checks.live_games import row_by_row
from xlbuild.connect4.checks.looking_back import board, review
from xlbuild.connect4.formulas.settings import OPPONENTS
from xlbuild.connect4.rules import SIZE, replay
from xlbuild.connect4.search.features import LEVELS
from xlbuild.connect4.search.opponent import choose, hint_level
from xlbuild.connect4.search.session import HINT, read_entries
from xlbuild.engine.reading.cells import Value
from xlbuild.game_number import MAX_GAME
from xlbuild.verdicts.scenarios import Scenario

ASIDES: tuple[int | str, ...] = ("u", "Undo", "h", "b", "f", 8, "x", "4r")
ENDINGS = ("", "", "h", "b", "bbf", "fbb", "uu")


@dataclass(frozen=True)
class Sitting:
    """The settings, and at most 42 entries."""

    sheet_side: str
    level: str
    number: int
    entries: Sequence[int | str]
    up_to: int | None = None

    def scenario(self) -> Scenario:
        session = read_entries(self.entries)
        played = session.played(self.sheet_side, self.level, self.number)
        is_open, asks = replay(played).winner == "Unfinished", session.latest == HINT
        shown = played[: self.up_to][: max(len(played[: self.up_to]) - session.steps_back, 0)]
        number = self.number + session.rematch
        expected: dict[str, list[Value]] = {
            "Played": [played],
            "Board": board(shown),
            "Hint": [choose(played, hint_level(self.level), number) if is_open and asks else ""],
            **review("" if is_open and not asks else played),
        }
        typed: dict[str, list[Value]] = {
            "Opponent": [self.sheet_side],
            "Level": [self.level],
            "GameNumber": [self.number],
            "Opening": [""],
            "ShowHint": ["Off"],
            "UpToMove": ["" if self.up_to is None else self.up_to],
            "Moves": row_by_row(self.entries),
        }
        return Scenario(typed, expected)


def sitting(seed: int) -> Sitting:
    """Some games are given up, and then a careless person plays one. A quarter stop early."""
    chance = Random(f"sitting {seed}")
    side, level = OPPONENTS[seed % len(OPPONENTS)], chance.choice(LEVELS)
    number = chance.randint(1, MAX_GAME)
    entries: list[int | str] = [4, "n"] * chance.randint(0, 3)
    ending = chance.choice(ENDINGS)
    patience = chance.randint(7, 20) if seed % 4 == 3 else SIZE - len(ending)
    while len(entries) < patience:
        played = read_entries(entries).played(side, level, number)
        if replay(played).winner != "Unfinished":
            break
        good, any_column = choose(played, "Hard", seed + 1), chance.choice(played or "4")
        kinds: list[int | str] = [good, any_column, chance.choice(ASIDES)]
        entries += chance.choices(kinds, weights=(7, 2, 1))
    up_to = chance.randint(0, 20) if seed % 5 == 0 else None
    return Sitting(side, level, number, [*entries, *ending], up_to)
