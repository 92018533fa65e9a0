"""LibreOffice on the person's own file: the judge of .ods files, and a witness for others."""

from collections.abc import Sequence

from xlbuild.engine.office.program import shared_office
from xlbuild.engine.reading.arrays import Intersector, Sizes
from xlbuild.engine.reading.cells import Area, Cell, Trial
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.own_file import inputs_emptied, own_file, sheets_left_out, typed_inputs
from xlbuild.engine.reading.refusals import (
    CIRCULAR,
    NO_VERDICT,
    UNREPEATABLE,
    changes_by_itself,
    refuse_errors,
)

REASONS = NO_VERDICT | {
    **{f"Err:{code}": CIRCULAR for code in (522, 523)},
    **{f"Err:{code}": "a formula behind it cannot be read" for code in range(507, 513)},
}


class OfficeEngine:
    name = "LibreOffice"

    def __init__(self, circuit: Circuit, cycle: Sequence[Cell] = ()) -> None:
        self.circuit, self.cycle = circuit, cycle
        self.left_out, self.rewrites = sheets_left_out(circuit), _rewrites(circuit)

    def calculate(self, trials: Sequence[Trial]) -> list[Trial]:
        # The first trial goes ahead, to refuse at once. IFERROR may hide a cycle from the outputs.
        watched = [*self.circuit.outputs, *(cell.area for cell in self.cycle)]
        refuse_errors(watched, self.show(trials[:1], watched), REASONS)
        results = self.show(trials, self.circuit.outputs)
        refuse_errors(self.circuit.outputs, results, REASONS)
        return results

    def show(self, trials: Sequence[Trial], areas: Sequence[Area]) -> list[Trial]:
        """What any areas hold for each trial, errors included. The inputs are then put back."""
        office, circuit = shared_office(), self.circuit
        if office.user != (wanted := (circuit.model, self.left_out, self.rewrites)):
            office.close_workbook()
            copy = office.folder() / "copy.xlsx"
            copy.write_bytes(own_file(*wanted, {}, disarm=True))
            office.open(copy, circuit.model.path)
            office.user = wanted
        return office.calculate(circuit.inputs, areas, [*trials, typed_inputs(circuit)])[:-1]

    def close(self) -> None:
        """LibreOffice is kept for the next workbook."""


def _rewrites(circuit: Circuit) -> dict[Cell, str]:
    model = circuit.model
    rewrites = inputs_emptied(circuit) | {cell: text[1:] for cell, text in model.edits.items()}
    for cell, reading in circuit.with_reach.readings.items():
        if cell in model.array_cells:
            continue
        if changes_by_itself(model, cell):
            rewrites[cell] = UNREPEATABLE
        # Excel calculates with all of an array constant or a name, and LibreOffice only so.
        elif ("{" in reading.formula.pattern or reading.definitions) and not (
            model.is_opendocument or Intersector(Sizes(model, cell, reading.formula)).reasons
        ):
            rewrites[cell] = model.formulas[cell][1:]
    return rewrites
