"""What the tests of the live game share."""

from tests.engines import Window
from xlbuild.connect4.checks.live_games import row_by_row

GAME = "connect4 --game 42"
DRAW = "734236151262247174335445371621555727146663"
DEFAULTS = {
    "Opponent": "Yellow",
    "Level": "Normal",
    "GameNumber": 42,
    "Opening": "",
    "Moves": [""] * 42,
}
DEFAULTS |= {"ShowHint": "Off", "ShowNumbers": "Off", "UpToMove": ""}


def reset(window, **changes):
    for name, value in (DEFAULTS | changes).items():
        if not isinstance(window, Window) or window[name] != value:  # An entry takes time.
            window[name] = value
    return window


def typed(*entries):
    """The values of `Moves` once these are typed."""
    return row_by_row(entries)
