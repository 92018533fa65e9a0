"""Ranges as flags give them, and the signs that one is not where it should be."""

from collections.abc import Mapping
from itertools import combinations

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.verdicts.tasks import Flags

CHECK_THE_RANGE = "check the address and the sheet"


def area_of(model: Model, flag: str, typed: str) -> Area:
    text = typed.strip().removeprefix("=")
    area = model.area_on_any_sheet(text)
    if area is None:
        raise InputError(
            f"--{flag} {text} is no range or defined name in {model.path}; write it like "
            f"A1:D1 or 'Sheet name'!A1:D1 (its sheets: {', '.join(model.sheets)})"
        )
    return area


def areas_of(model: Model, flags: Flags) -> dict[str, Area]:
    return {flag: area_of(model, flag, typed) for flag, typed in flags.items()}


def as_range(model: Model, area: Area) -> str:
    """The reverse of `area_of`."""
    return area.address() if area.sheet == model.sheets[0] else str(area)


def visible(model: Model, area: Area) -> list[Cell]:
    """The cells that no merged cell covers."""
    return [cell for cell in area.cells() if cell not in model.covered]


def spanning(first: Cell, last: Cell) -> Area:
    return Area(*first, last.row, last.column)


def moved(cell: Cell, down: int, across: int) -> Cell:
    return Cell(cell.sheet, cell.row + down, cell.column + across)


def is_filled(model: Model, cell: Cell) -> bool:
    return cell in model.constants or cell in model.formulas


def overlap(one: Area, other: Area) -> Cell | None:
    """The first cell that is in both."""
    corner = Cell(one.sheet, max(one.top, other.top), max(one.left, other.left))
    return corner if one.holds(corner) and other.holds(corner) else None


def require_formulas(model: Model, flag: str, area: Area) -> None:
    if not any(cell in model.formulas for cell in model.filled(area)):
        raise InputError(f"--{flag} {area} holds no formula; {CHECK_THE_RANGE}")


def require_apart(areas: Mapping[str, Area]) -> None:
    for one, other in combinations(areas, 2):
        if cell := overlap(areas[one], areas[other]):
            raise InputError(f"--{one} and --{other} share {cell}; give each its own cells")


def ignores(circuit: Circuit, area: Area) -> bool:
    return not circuit.has_hidden_links and circuit.inputs_read.isdisjoint(area.cells())
