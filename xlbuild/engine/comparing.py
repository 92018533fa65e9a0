"""Compares what two engines give for a circuit, or an engine and the values that Excel stored."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from xlbuild.engine.reading.cells import Area, Cell, Trial, Value, flat, is_error
from xlbuild.engine.reading.circuit import Circuit, Start, calculate_once

# Excel documents how these treat digits that are text. LibreOffice has rules of its own.
MATCHING = {"COUNTIF", "COUNTIFS", "SUMIF", "SUMIFS", "MATCH", "LOOKUP", "VLOOKUP", "HLOOKUP"}


class Difference(NamedTuple):
    cell: Cell
    ours: Value
    theirs: Value


def agree(one: Value, other: Value) -> bool:
    """Rounding noise and the kind of an error do not count, and TRUE is 1."""
    if isinstance(one, str) or isinstance(other, str):
        return one == other or (is_error(one) and is_error(other))
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-9)


def by_cell(areas: Iterable[Area], values: Trial) -> dict[Cell, Value]:
    return dict(zip(flat(area.cells() for area in areas), flat(values), strict=True))


def differences(ours: Mapping[Cell, Value], theirs: Mapping[Cell, Value]) -> list[Difference]:
    pairs = (Difference(cell, ours[cell], theirs[cell]) for cell in ours if cell in theirs)
    return [pair for pair in pairs if not agree(pair.ours, pair.theirs)]


def first_differences(circuit: Circuit, found: Sequence[Difference]) -> list[Difference]:
    """The differences that do not simply follow from another."""
    differing = {difference.cell for difference in found}

    def follows(cell: Cell) -> bool:
        areas = circuit.formulas.get(cell, ())
        return any(not differing.isdisjoint(circuit.members[area]) for area in areas)

    return [difference for difference in found if not follows(difference.cell)] or list(found)


def all_values(circuit: Circuit, start: Start, trial: Trial) -> dict[Cell, Value]:
    """What every formula of the circuit gives for one trial."""
    whole = circuit.showing_all()
    [result] = calculate_once(start(whole), [trial])
    return by_cell(whole.outputs, result)


def has_excels_values(circuit: Circuit) -> bool:
    model = circuit.model
    return model.saved_by_excel and not model.stored.keys().isdisjoint(circuit.formulas)


def saved_trial(circuit: Circuit) -> Trial:
    """The inputs that the stored values were calculated from."""
    return [list(map(circuit.model.shown, area.cells())) for area in circuit.inputs]


def unlike_stored(circuit: Circuit, values: Mapping[Cell, Value]) -> Difference | None:
    """Where an engine's values for the saved inputs first depart from those in the file."""
    found = differences(values, circuit.model.stored)
    return first_differences(circuit, found)[0] if found else None


def is_known_in_excel(
    circuit: Circuit, cell: Cell, values: Mapping[Cell, Value], known: Collection[Cell]
) -> bool:
    """Whether LibreOffice's other answer here comes from a documented difference from Excel."""
    model = circuit.model
    if cell not in circuit.formulas or model.array_cells.get(cell, cell) in known:
        return True  # A cell with no formula differs only by a spill.
    read = [
        values.get(member, model.constants.get(member, ""))
        for area in circuit.formulas[cell]
        for member in circuit.members[area]
    ]
    has_digits = any(isinstance(value, str) and value.isdecimal() for value in read)
    return any(isinstance(value, bool) for value in read) or (
        has_digits and bool(circuit.readings[cell].functions & MATCHING)
    )
