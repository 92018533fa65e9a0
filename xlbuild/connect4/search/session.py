"""What a run of typed entries comes to, in plain Python: the twin of the live game's formulas.

An entry is a column or a command. Anything else is a slip, and is skipped, as is a full column.
A column typed while the board is stepped back only brings the latest board back.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from xlbuild.connect4.rules import COLUMNS, replay, side
from xlbuild.connect4.search.opponent import reply
from xlbuild.connect4.search.review import open_columns

COMMANDS = {"N": "new", "U": "undo", "H": "hint", "B": "back", "F": "forward"}
NEW, UNDO, HINT, BACK, FORWARD = COMMANDS
_SIGNS = {
    **{str(column): str(column) for column in COLUMNS},
    **{word: letter for letter, name in COMMANDS.items() for word in (letter, name.upper())},
}


@dataclass(frozen=True)
class Session:
    rematch: int  # how many games came before the one in play
    columns: str  # those typed in that game, and not taken back
    steps_back: int
    latest: str  # the last entry's column or letter; "" for a slip

    def played(self, sheet_side: str, level: str, game_number: int) -> str:
        """The game's moves, with the sheet's replies."""
        played, waiting = "", iter(self.columns)
        while replay(played).winner == "Unfinished":
            if side(len(played) + 1) == sheet_side:
                played += str(reply(played, level, game_number, self.rematch))
            elif column := next((c for c in waiting if c in open_columns(played)), None):
                played += column
            else:
                break
        return played


def read_entries(entries: Iterable[int | str]) -> Session:
    """
    >>> read_entries([4, "n", 3, 8, 5, "undo", 6, "B"])
    Session(rematch=1, columns='36', steps_back=1, latest='B')
    """
    rematch, columns, steps_back, sign = 0, "", 0, ""
    for entry in entries:
        sign = _SIGNS.get(str(entry).replace(" ", "").upper(), "")
        if sign == NEW:
            rematch, columns, steps_back = rematch + 1, "", 0
        elif sign == UNDO:
            columns, steps_back = columns[:-1], 0
        elif sign.isdigit():
            columns, steps_back = columns + ("" if steps_back else sign), 0
        elif sign in (BACK, FORWARD):
            steps_back = max(steps_back + (1 if sign == BACK else -1), 0)
    return Session(rematch, columns, steps_back, sign)
