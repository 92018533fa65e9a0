"""Where a workbook holds a Connect 4 game, and how it writes the moves."""

import re
from collections.abc import Iterator

from xlbuild.connect4.rules import COLUMNS, SIZE
from xlbuild.engine.reading.cells import Area
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.verdicts.flags import visible
from xlbuild.verdicts.labels import DOWN, RIGHT

# Moves with one separator, or so many that they are a game even with a typo among them.
GAME = re.compile(r"\s*([1-7](\D{0,3})([1-7]\2){5,}[1-7]|\d(\D{0,3}\d){29,45})\D*")
SEPARATORS = (", ", ",", " ", "")  # to try, the case's own first, when the cell shows none
MAX_CELLS = 100  # of one game, or of its four results


def typed_games(model: Model) -> Iterator[Area]:
    """Each cell with a game in it, and each line of 42 cells with a move in each."""
    texts = ((cell, text) for cell, text in model.constants.items() if isinstance(text, str))
    yield from sorted(cell.area for cell, text in texts if GAME.fullmatch(text))
    moves = {cell for cell, value in model.constants.items() if value in COLUMNS}
    for down, across in DOWN, RIGHT:
        ends = (c for c in moves if c.moved(-down, -across) not in moves)
        for first in sorted(
            c for c in ends if c.moved(down * (SIZE - 1), across * (SIZE - 1)) in moves
        ):
            line = Area(*first, first.row + down * (SIZE - 1), first.column + across * (SIZE - 1))
            # The first of 43 may be the game's number.
            for area in line, line.moved(down, across):
                beyond = area.first.moved(down * SIZE, across * SIZE)
                is_full = sorted(map(str, model.values(area))) == sorted("1234567" * 6)
                if is_full and (beyond not in moves or area != line):
                    yield area
                    break


def game_in(model: Model, area: Area) -> str:
    """The moves that some cells show, with nothing between them."""
    return re.sub(r"\D", "", "".join(str(model.shown(cell)) for cell in area.cells()))


def ways_to_type(model: Model, area: Area) -> list[tuple[Area, str | None]]:
    """The cells and the separator of the file's own game, or else each usual separator."""
    cells = visible(model, area) if area.size <= MAX_CELLS else []
    if len(cells) == area.size >= SIZE:
        return [(area, None)]
    if len(cells) != 1:
        raise InputError(f"--moves must be one cell, or {SIZE} with a move in each; {area} is not")
    held = re.fullmatch(r"\s*[1-7](\D*)[1-7].*", str(model.shown(cells[0])), re.DOTALL)
    return [(cells[0].area, separator) for separator in ([held[1]] if held else SEPARATORS)]
