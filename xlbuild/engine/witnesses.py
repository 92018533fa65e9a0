"""Replays trials in the person's own file, and refuses a verdict that it does not bear out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from xlbuild.engine import comparing
from xlbuild.engine.comparing import Difference
from xlbuild.engine.formulon.mending import MAKE_RANGES, makes_many_ranges
from xlbuild.engine.office.engine import REASONS, OfficeEngine
from xlbuild.engine.office.program import find_office
from xlbuild.engine.reading.arrays import SINCE_SPILLS, Sizes
from xlbuild.engine.reading.cells import Area, Cell, Trial, flat, is_error
from xlbuild.engine.reading.circuit import Circuit, Start
from xlbuild.engine.reading.refusals import CIRCULAR, CannotJudge
from xlbuild.errors import InputError


class Witness(Protocol):
    name: str

    def show(self, trials: Sequence[Trial], areas: Sequence[Area]) -> list[Trial]: ...


@dataclass(frozen=True)
class Replay:
    """Some trials, with what the judge gave for them."""

    circuit: Circuit
    judge: Start
    trials: Sequence[Trial]
    results: Sequence[Trial]

    def disputed(self, witness: Witness) -> Trial | None:
        """The first trial on which the witness shows other outputs."""
        outputs = self.circuit.outputs
        shown = zip(self.trials, self.results, witness.show(self.trials, outputs), strict=True)
        for trial, ours, theirs in shown:
            if comparing.differences(*(comparing.by_cell(outputs, one) for one in (ours, theirs))):
                return trial
        return None

    def first_differences(self, witness: Witness, trial: Trial) -> list[Difference]:
        """The cells in which the dispute starts."""
        circuit, areas = self.circuit, self.circuit.showing_all().outputs
        ours = comparing.all_values(circuit, self.judge, trial)
        ours |= comparing.by_cell(circuit.outputs, self.results[self.trials.index(trial)])
        theirs = comparing.by_cell(areas, witness.show([trial], areas)[0])
        return comparing.first_differences(circuit, comparing.differences(ours, theirs))

    def require(self, witness: Witness) -> None:
        if (trial := self.disputed(witness)) is not None:
            raise _doubt(self.first_differences(witness, trial)[0])

    def ask_office(self, known: Collection[Cell]) -> str:
        """Why LibreOffice's word does not count, or "" if it agrees.

        `known` are cells that Excel is documented to calculate otherwise than LibreOffice does.
        """
        circuit = self.circuit
        if find_office() is None:
            return "LibreOffice is not installed"
        if beyond := _beyond_office(circuit):
            return f"LibreOffice does not calculate {min(beyond)} as Excel does"
        office = OfficeEngine(circuit)
        try:
            trial = self.disputed(office)
        except InputError:
            return "LibreOffice cannot open it"
        if trial is None:
            return ""
        firsts = self.first_differences(office, trial)
        values = comparing.all_values(circuit, self.judge, trial)
        values |= comparing.by_cell(circuit.inputs, trial)
        known = {*known, *(cell for cell, own in circuit.readings.items() if own.follows_text)}
        for found in firsts:
            if REASONS.get(str(found.theirs)) == CIRCULAR and is_error(found.ours):
                raise CannotJudge(found.cell, CIRCULAR)
            if not (
                str(found.theirs).startswith(("Err:", "#NAME?"))
                or comparing.is_known_in_excel(circuit, found.cell, values, known)
                or self._differs_from_excels_values(office)
            ):
                raise _doubt(found)
        return f"LibreOffice does not calculate {firsts[0].cell if firsts else 'it'} as Excel does"

    def _differs_from_excels_values(self, witness: Witness) -> bool:
        circuit, areas = self.circuit, self.circuit.showing_all().outputs
        if not comparing.has_excels_values(circuit):
            return False
        [saved] = witness.show([comparing.saved_trial(circuit)], areas)
        return bool(comparing.unlike_stored(circuit, comparing.by_cell(areas, saved)))

    def refuse_constant_error(self) -> None:
        """The author would have seen an error for the saved inputs, so it may be the engine's."""
        circuit = self.circuit
        if not any(map(is_error, flat(flat(self.results)))):
            return
        values = comparing.all_values(circuit, self.judge, comparing.saved_trial(circuit))
        errors = [Difference(cell, value, "") for cell, value in values.items() if is_error(value)]
        if any(area.holds(error.cell) for error in errors for area in circuit.outputs):
            first = comparing.first_differences(circuit, errors)[0]
            why = (
                "its array is too large, or has no room"
                if first.ours in TOO_LARGE
                else (
                    f"it gives {first.ours} even for the inputs in the file, and nothing confirms "
                    "that Excel does; open it in Excel and save it again"
                )
            )
            raise CannotJudge(first.cell, why)


TOO_LARGE = ("#SPILL!", "#CALC!")


def _doubt(found: Difference) -> InputError:
    return CannotJudge(
        found.cell,
        f"one calculation gives {found.ours!r} there and another {found.theirs!r}, and which of "
        "them Excel follows is not known; write it another way",
    )


def _beyond_office(circuit: Circuit) -> list[Cell]:
    """Cells that LibreOffice is known to get wrong: Excel 365's own, and ranges from an array."""
    model = circuit.model
    return [
        cell
        for cell, reading in circuit.with_reach.readings.items()
        if reading.functions & SINCE_SPILLS
        or "ANCHORARRAY" in reading.formula.pattern
        or (cell in model.spills and (model.arrays[cell].size > 1 or circuit.has_hidden_links))
        or (
            reading.functions & MAKE_RANGES
            and makes_many_ranges(Sizes(model, cell, reading.formula))
        )
    ]
