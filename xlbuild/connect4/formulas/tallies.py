"""Counts the lines of each kind through a landing cell, and through the cell above it.

A line's tally is one number that holds a 1 or a 0 for each kind, as a digit in base 14. No cell is
in more than 13 lines, so adding up tallies counts every kind at once, and nothing carries over.
"""

from itertools import combinations_with_replacement

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.referee import NEVER
from xlbuild.connect4.rules import DIRECTIONS, HEIGHT, LINES_THROUGH, SIZE
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import AND, IF, INT, MOD, OR, SUMPRODUCT, flag, position
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Stack, Steps, Table

# The smallest codes that give each mix of four cells a sum of its own. A short table is quicker.
CODES = {"Playable": 0, "Good for me": 1, "Good for them": 5, "Mine": 21, "Theirs": 55}
BASE = 1 + max(map(len, LINES_THROUGH.values()))
WIDE = 110  # pixels, for tallies of thirteen digits
NUMBER = style.CELL.but(number_format="0")

states = Axis("Cell", list(CODES))


class LineKinds:
    """The tally of a line, by the sum of its cells' codes. Nothing here changes in a game."""

    def __init__(self, sheet: Sheet) -> None:
        title = (
            "Cell codes. A good cell is not yet playable, on an odd row for Red, even for Yellow"
        )
        self.codes = Steps(sheet, title).given("Code", states).write(*CODES.values())
        mixes = list(combinations_with_replacement(CODES, 4))
        table = Table(sheet, "Every mix of four cells", Axis.counting("Mix", len(mixes)), WIDE)
        cells = table.given("Its cells", states)
        cells.fill([[mix.count(state) for state in CODES] for mix in mixes])
        total = table.calc(
            "Sum",
            SUMPRODUCT(cells * self.codes),
            why="Adds the codes of such a line's four cells. No two mixes have the same sum.",
        )
        kinds = {
            name: table.calc(name, flag(holds), why=f"1 for a line with {meaning}.")
            for name, (holds, meaning) in _kinds(cells).items()
        }
        units = Steps(sheet, f"The unit of each kind's digit: the powers of {BASE}", WIDE)
        self.units = {
            name: units.add(name, style=NUMBER).write(BASE**place)
            for place, name in enumerate(kinds)
        }
        tally = table.calc(
            "Tally",
            chain("+", (self.units[name] * kind for name, kind in kinds.items())),
            why="Packs the line's kinds into one number, a digit for each.",
            style=NUMBER,
        )
        *_, mine, theirs = cells.columns()
        is_two = flag(AND(mine + theirs == 2, mine != 1))
        upright = table.calc(
            "Tally if upright",
            tally
            + self.units["Quick twos"] * is_two
            - self.units["Good threes"] * kinds["Good threes"],
            why="A piece on an upright two threatens the cell above at once. So that two is quick, "
            "and is no threat for the ending.",
            style=NUMBER,
        )
        sums = Axis("Sum", range(4 * max(CODES.values()) + 1))
        table = Table(sheet, "The same by sum, which is quicker to look up", sums, WIDE)
        mix = table.calc(
            "Mix", position(sums, total), "The mix with this sum, or 0 if none has it."
        )
        self.slanted, self.upright = (
            table.calc(f"{own.label}, by sum", IF(mix == 0, 0, own.pick(mix)), "That mix's tally.")
            for own in (tally, upright)
        )


def _kinds(cells: Range) -> dict[str, tuple[Expr, str]]:
    playable, good_for_me, good_for_them, mine, theirs = cells.columns()
    my_one, their_one = AND(mine == 1, theirs == 0), AND(theirs == 1, mine == 0)
    return {
        "My threes": (mine == 3, "three pieces of mine"),
        "Their threes": (theirs == 3, "three pieces of theirs"),
        "Quick twos": (
            AND(playable == 2, OR(mine == 2, theirs == 2)),
            "two pieces of one side and two playable cells",
        ),
        "Their twos": (AND(theirs == 2, mine == 0), "two pieces of theirs and no other"),
        "My ones": (my_one, "one piece of mine and no other"),
        "Their ones": (their_one, "one piece of theirs and no other"),
        "Good threes": (
            AND(mine == 2, playable == 1, good_for_me == 1),
            "two pieces of mine, a playable cell and a good cell of mine",
        ),
        "Good ones": (
            OR(AND(my_one, good_for_me == 2), AND(their_one, good_for_them == 2)),
            "one piece, and two good cells of that side",
        ),
        "Slow ones": (AND(mine + theirs == 1, playable == 1), "one piece and one playable cell"),
        "Open to me": (theirs == 0, "no piece of theirs"),
        "Open to them": (mine == 0, "no piece of mine"),
    }


class Tallies:
    """`here` and `above` count the lines of a kind, for each position and column."""

    def __init__(
        self, stack: Stack, kinds: LineKinds, pieces: Range, length: Range, row: Range
    ) -> None:
        """`pieces` has the move that filled each cell, and `row` each column's landing row."""
        self.stack, self.kinds = stack, kinds
        codes = self._code_cells(pieces, length)
        lines = [line for way in DIRECTIONS for line in self._tally_lines(codes, way)]
        through = stack.calc(
            "Tallies of the lines through each cell",
            chain("+", lines),
            why="Adds the four lines that can hold the cell, in each of the four directions.",
            along=grid.cells,
            style=NUMBER,
        )
        place = (grid.columns - 1) * HEIGHT + row
        self._here, self._above = (
            stack.calc(
                f"Tallies through {what}",
                IF(row > top, 0, through.pick(at)),
                why="That cell's sum, or 0 if the cell is off the board.",
                along=grid.columns,
                style=NUMBER,
            )
            for what, at, top in (
                ("the landing cell", place, HEIGHT),
                ("the cell above it", place + 1, HEIGHT - 1),
            )
        )

    def here(self, kind: str) -> Expr:
        return MOD(INT(self._here / self.kinds.units[kind]), BASE)

    def above(self, kind: str) -> Expr:
        return MOD(INT(self._above / self.kinds.units[kind]), BASE)

    def _code_cells(self, pieces: Range, length: Range) -> Range:
        playable, good_for_me, good_for_them, mine, theirs = self.kinds.codes.columns()
        is_playable = OR(MOD(grid.cells, 10) == 1, pieces.above < NEVER)
        good = IF(MOD(grid.cells + length, 2) == 1, good_for_me, good_for_them)
        filled = IF(MOD(pieces + length, 2) == 1, mine, theirs)
        return self.stack.calc(
            "Code",
            IF(pieces < NEVER, filled, IF(is_playable, playable, good)),
            why="A cell's code from the Kinds sheet: mine or theirs if it is filled, playable if "
            "a piece would land there, and otherwise good for the side whose row it is on.",
            along=grid.cells,
        )

    def _tally_lines(self, codes: Range, direction: str) -> list[Range]:
        """For each cell, the tallies of the lines in which it is the first, second and so on.

        A tally stands at the cell that starts its line. Where none starts, the block is empty.
        """
        stride, places = grid.stride(direction), grid.first_places(direction)
        margin = 3 * stride
        starts = Axis("First cell", [*["margin"] * margin, *grid.cells.labels])
        block = self.stack.add(f"Tally: {direction.lower()}", starts, style=NUMBER)
        run = Axis("First cell", grid.cells.labels[places[0] : places[-1] + 1])
        four = (codes.along(grid.cells, places[0] + step * stride, run) for step in range(4))
        by_sum = self.kinds.upright if direction == "Up" else self.kinds.slanted
        first = margin + places[0]
        block.along(starts, first, run).calc(
            by_sum.pick(chain("+", four) + 1),
            why="The tally of the line that starts at this cell, by the sum of its four codes.",
            only=(run, [place - places[0] for place in places]),
        )
        block.along(starts, 0, Axis.counting("Before", first)).write()
        block.along(starts, first + len(run), Axis.counting("After", SIZE - 1 - places[-1])).write()
        return [block.along(starts, margin - step * stride, grid.cells) for step in range(4)]
