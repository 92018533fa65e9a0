"""Ranges as flags give them, and the signs that one is not where it should be."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations

from xlbuild.engine.reading.cells import Area, Cell, around
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.verdicts.findings import Flags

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


def listed_areas(model: Model, flag: str, typed: str) -> list[Area]:
    """From one range, or from several with commas between them."""
    return [
        area_of(model, flag, part) for part in re.findall(r"(?:'[^']*'|\[[^]]*\]|[^,])+", typed)
    ]


def as_range(model: Model, area: Area) -> str:
    """The reverse of `area_of`."""
    return area.address() if area.sheet == model.sheets[0] else str(area)


def as_ranges(model: Model, areas: Mapping[str, Area]) -> dict[str, str]:
    return {flag: as_range(model, area) for flag, area in areas.items()}


def as_list(model: Model, areas: Sequence[Area]) -> str:
    """The reverse of `listed_areas`. Areas that lie side by side, in order, make one range."""
    cells = [cell for area in areas for cell in area.cells()]
    whole = around(cells)
    is_one = whole.size == len(cells) and all(map(whole.holds, cells)) and sorted(areas) == [*areas]
    return ",".join(as_range(model, area) for area in ([whole] if is_one else areas))


def visible(model: Model, area: Area) -> list[Cell]:
    """The cells that no merged cell covers."""
    return [cell for cell in area.cells() if not model.is_covered(cell)]


def require_formulas(model: Model, flag: str, area: Area) -> None:
    if not any(cell in model.formulas for cell in model.filled(area)):
        raise InputError(f"--{flag} {area} holds no formula; {CHECK_THE_RANGE}")


def require_apart(areas: Mapping[str, Area]) -> None:
    for (one, first), (other, second) in combinations(areas.items(), 2):
        if first.overlaps(second):
            cell = Cell(first.sheet, max(first.top, second.top), max(first.left, second.left))
            raise InputError(f"--{one} and --{other} share {cell}; give each its own cells")
