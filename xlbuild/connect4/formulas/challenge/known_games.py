"""The games whose results the hand-out gives away: one that is worked, and some for practice."""

from typing import NamedTuple

from xlbuild.connect4.rules import replay
from xlbuild.connect4.search.questions import written
from xlbuild.sheet.layout import Value

RESULTS = ("Winner", "Pieces", "Column", "Row")


class KnownGame(NamedTuple):
    ending: str  # completes "It ends in ..."
    digits: str

    @property
    def moves(self) -> str:
        return written(self.digits)

    @property
    def results(self) -> list[Value]:
        game = replay(self.digits)
        return [game.winner, game.pieces, game.column, game.row]


WORKED = KnownGame("a rising diagonal", "575633767263467214434641514231553126722157")
PRACTICE = (
    KnownGame("four in a column", "525152521231535366314726677444476146137732"),
    KnownGame("four in a row", "247345131516122757136621423347234746766555"),
    KnownGame("a rising diagonal", "245626366126174654535437721517412435233177"),
    KnownGame("a falling diagonal", "327444254333253617656673746611255741512271"),
    KnownGame("five in a row", "711561613135526733753243464542277224416765"),
    KnownGame("four in a column", "232235313613174326521626414414757545567776"),
    KnownGame("two lines at once", "147313451524334627226567245652473173657116"),
    KnownGame("a falling diagonal", "622747376243242116364332147615773555556141"),
    KnownGame("a win on the last move", "242537337534336247512224767547461551116166"),
    KnownGame("a draw", "447335767242231361334465271472726551515616"),
)
