"""Seeded games for the `connect4` workbook, with the sheet's moves made by its Python twin."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from xlbuild.connect4.checks.looking_back import review
from xlbuild.connect4.rules import COLUMNS, ROWS, SIZE, replay, side
from xlbuild.connect4.search.expert import has_entry, on_table
from xlbuild.connect4.search.opponent import choose, hint_level
from xlbuild.connect4.search.review import open_columns
from xlbuild.engine.reading.cells import Value
from xlbuild.game_number import MAX_GAME
from xlbuild.verdicts.scenarios import Scenario


@dataclass(frozen=True)
class PlayedGame:
    sheet_side: str
    level: str
    number: int
    opening: str
    played: str  # every move, the opening's included

    @property
    def typed(self) -> list[int]:
        numbered = list(enumerate(self.played, start=1))[len(self.opening) :]
        return [int(column) for move, column in numbered if side(move) != self.sheet_side]

    def scenario(self, reviewed: bool = False) -> Scenario:
        played, winner = self.played, replay(self.played).winner
        is_open = winner == "Unfinished"
        expected: dict[str, list[Value]] = {
            "Played": [played],
            "Winner": [winner],
            "Hint": [choose(played, hint_level(self.level), self.number) if is_open else ""],
        }
        if self.level == "Expert":
            expected["OnTable"] = [("Yes" if on_table(played) else "No") if is_open else ""]
        typed: dict[str, list[Value]] = {
            "Opponent": [self.sheet_side],
            "Level": [self.level],
            "GameNumber": [self.number],
            "Opening": [self.opening],
            "ShowHint": ["On"],
            "Moves": row_by_row(self.typed),
        }
        if reviewed:
            typed["UpToMove"] = [""]
            expected |= review(played)
        return Scenario(typed, expected)


def row_by_row(entries: Sequence[int | str]) -> list[Value]:
    """The values of `Moves`, which is filled down each column and then across."""
    boxes = dict(zip(product(COLUMNS, ROWS), entries, strict=False))
    return [boxes.get((column, row), "") for row in ROWS for column in COLUMNS]


def against_sheet(sheet_side: str, level: str, seed: int) -> PlayedGame:
    """After a random opening, a person plays well but for some random moves. A third stop early."""
    chance = Random(f"{sheet_side} {level} {seed}")
    number = chance.randint(1, MAX_GAME)
    opening = played = "".join(map(str, chance.choices(COLUMNS, k=seed % 4)))
    patience = chance.randint(1, 12) if seed % 3 == 2 else SIZE
    while replay(played).winner == "Unfinished":
        if side(len(played) + 1) == sheet_side:
            played += str(choose(played, level, number))
        elif patience:
            patience -= 1
            good = choose(played, "Hard", seed + 1)
            played += str(good if chance.random() < 0.85 else chance.choice(open_columns(played)))
        else:
            break
    return PlayedGame(sheet_side, level, number, opening, played)


def by_the_table(sheet_side: str, seed: int) -> PlayedGame:
    """Red follows Expert's table, and a person as Yellow steers for one entry after another.

    Every other game has its first moves as the opening. One in which a person is Red stops early,
    so that there is a hint to compare.
    """
    chance, played = Random(f"table {sheet_side} {seed}"), ""
    number = chance.randint(1, MAX_GAME)
    while replay(played).winner == "Unfinished":
        is_expert = side(len(played) + 1) in ("Red", sheet_side)
        played += str(choose(played, "Expert", number) if is_expert else _steer(played, chance))
    if sheet_side != "Red":
        played = played[: chance.randrange(0, len(played), 1 if sheet_side == "Nobody" else 2)]
    opening = played[: chance.randint(0, len(played))] if seed % 2 else ""
    return PlayedGame(sheet_side, "Expert", number, opening, played)


def _steer(played: str, chance: Random) -> int:
    to_entries = [column for column in open_columns(played) if has_entry(f"{played}{column}")]
    if to_entries and chance.random() < 0.9:
        return int(chance.choice(to_entries))
    return choose(played, "Normal", chance.randint(1, MAX_GAME))
