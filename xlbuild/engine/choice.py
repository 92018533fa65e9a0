"""Chooses the engine that may judge a circuit, and has others confirm what it says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Protocol

from xlbuild.engine import witnesses
from xlbuild.engine.fast.safety import Assessment, assess
from xlbuild.engine.formulon.mending import MAKE_RANGES, makes_many_ranges
from xlbuild.engine.office.engine import REASONS, OfficeEngine
from xlbuild.engine.office.program import find_office
from xlbuild.engine.reading.arrays import Intersector
from xlbuild.engine.reading.cells import Cell, Trial, flat, is_error
from xlbuild.engine.reading.circuit import Circuit, Engine, Start, calculate_once
from xlbuild.engine.reading.refusals import CIRCULAR, CannotJudge, refuse_unjudgeable
from xlbuild.engine.reading.syntax import terms
from xlbuild.engine.sharing import SharedEngine
from xlbuild.engine.witnesses import Difference
from xlbuild.errors import InputError
from xlbuild.files.archive import is_opendocument

FAST, FORMULON, OFFICE = "formualizer", "formulon", "LibreOffice"
SAMPLE = 24  # trials for a second engine
STORED = "the values that Excel stored"


class Runner(Protocol):
    """Starts engines for one circuit."""

    @property
    def name(self) -> str: ...

    @property
    def warnings(self) -> list[str]: ...

    def start(self) -> Engine: ...

    def confirm(self, trial: Trial, outputs: Trial) -> str:
        """What bears out the engine's outputs for one trial, in words.

        Raises InputError if another engine disagrees, and Excel's behaviour is not known.
        """

    def confirm_sample(self, trials: Sequence[Trial], results: Sequence[Trial]) -> str:
        """As `confirm`, for a spread of the trials."""


@dataclass(frozen=True)
class TrustedRunner:
    circuit: Circuit
    assessment: Assessment
    program: str
    why: str
    load: Start

    @property
    def name(self) -> str:
        return f"{self.program}, because {self.why}" if self.why else self.program

    @property
    def warnings(self) -> list[str]:
        return [f"{cell} {idiom}" for idiom, cell in self.assessment.warnings.items()]

    def start(self) -> Engine:
        if self.program == FAST:
            return self.load(self.circuit)
        return SharedEngine(self.load, self.circuit)

    def confirm(self, trial: Trial, outputs: Trial) -> str:
        return self.confirm_sample([trial], [outputs])

    def confirm_sample(self, trials: Sequence[Trial], results: Sequence[Trial]) -> str:
        if is_opendocument(self.circuit.model.path):
            return ""
        step = 1 + (len(trials) - 1) // SAMPLE
        objection = self._second_opinion(trials[::step], results[::step])
        agreeing = [] if objection else [FORMULON if self.program == FAST else OFFICE]
        agreeing += [STORED] if witnesses.has_excels_values(self.circuit) else []
        if not agreeing:
            self._refuse_constant_error(results)
        words = f"confirmed by {' and '.join(agreeing)}" if agreeing else "not confirmed"
        return f"{words}; {objection}" if objection else words

    def _refuse_constant_error(self, results: Sequence[Trial]) -> None:
        """The author would have seen an error for the saved inputs, so it may be the engine's."""
        circuit = self.circuit
        if self.assessment.warned or not any(map(is_error, flat(flat(results)))):
            return
        values = witnesses.all_values(circuit, self.load, witnesses.saved_trial(circuit))
        errors = [Difference(c, v, "") for c, v in values.items() if is_error(v)]
        if any(area.holds(error.cell) for error in errors for area in circuit.outputs):
            first = witnesses.first_differences(circuit, errors)[0]
            raise CannotJudge(
                first.cell,
                f"{self.program} gives {first.ours} there even for the inputs in the file, and "
                "nothing confirms that Excel does; open it in Excel and save it again",
            )

    def _second_opinion(self, trials: Sequence[Trial], results: Sequence[Trial]) -> str:
        """Nothing if another engine agrees, or else why its word does not count."""
        if self.program == FAST:
            return self._ask_formulon(trials, results)
        if self.program == OFFICE:
            return "no other engine can calculate it"
        return (
            self._ask_office(trials, results) if find_office() else "LibreOffice is not installed"
        )

    def _ask_formulon(self, trials: Sequence[Trial], results: Sequence[Trial]) -> str:
        theirs = calculate_once(_formulon(self.circuit), trials)
        for pair in zip(results, theirs, strict=True):
            if found := self._differences(*pair):
                raise self._disagreement(found[0], FORMULON)
        return ""

    def _ask_office(self, trials: Sequence[Trial], results: Sequence[Trial]) -> str:
        office = OfficeEngine(self.circuit)
        try:
            theirs = office.show(trials, self.circuit.outputs)
        except InputError as error:
            return error.why if isinstance(error, CannotJudge) else str(error)
        for trial, *pair in zip(trials, results, theirs, strict=True):
            if self._differences(*pair):
                return self._overrule(office, trial)
        return ""

    def _overrule(self, office: OfficeEngine, trial: Trial) -> str:
        """Why LibreOffice is the one that is wrong on this trial. Raises InputError in doubt."""
        circuit, areas = self.circuit, self.circuit.showing_all().outputs
        ours = witnesses.all_values(circuit, self.load, trial)
        theirs, saved = (
            witnesses.by_cell(areas, result)
            for result in office.show([trial, witnesses.saved_trial(circuit)], areas)
        )
        firsts = witnesses.first_differences(circuit, witnesses.differences(ours, theirs))
        known = self.assessment.warned | _beyond_office(circuit)
        values = ours | witnesses.by_cell(circuit.inputs, trial)
        for found in firsts:
            if REASONS.get(str(found.theirs)) == CIRCULAR and is_error(found.ours):
                raise CannotJudge(found.cell, CIRCULAR)
            if not (
                str(found.theirs).startswith(("Err:", "#NAME?"))
                or witnesses.is_known_in_excel(circuit, found.cell, values, known)
                or (
                    witnesses.has_excels_values(circuit) and witnesses.unlike_stored(circuit, saved)
                )
            ):
                raise self._disagreement(found, OFFICE)
        return f"LibreOffice does not calculate {firsts[0].cell if firsts else 'it'} as Excel does"

    def _differences(self, ours: Trial, theirs: Trial) -> list[Difference]:
        outputs = self.circuit.outputs
        return witnesses.differences(*(witnesses.by_cell(outputs, one) for one in (ours, theirs)))

    def _disagreement(self, found: Difference, other: str) -> InputError:
        return CannotJudge(
            found.cell,
            f"{self.program} gives {found.ours!r} where {other} gives {found.theirs!r}, "
            "and which of them Excel follows is not known",
        )


@lru_cache(maxsize=4)
def choose_runner(circuit: Circuit) -> TrustedRunner:
    """Raises InputError, with the reason, where no engine may judge."""
    refuse_unjudgeable(circuit)
    assessment = assess(circuit)
    office = partial(OfficeEngine, cycle=assessment.cycle)
    if is_opendocument(circuit.model.path):
        assessment = replace(assessment, warnings={})
        return TrustedRunner(circuit, assessment, OFFICE, "this is an OpenDocument file", office)
    refusals: list[InputError] = []
    for runner in _candidates(circuit, assessment):
        refusal = runner if isinstance(runner, InputError) else _unlike_excel(runner)
        if refusal is None:
            assert isinstance(runner, TrustedRunner)
            return runner
        refusals.append(refusal)
    raise refusals[0]


def _candidates(circuit: Circuit, assessment: Assessment) -> Iterator[TrustedRunner | InputError]:
    """The engines in order of preference, or why one is out of the question."""
    if not assessment.doubts:
        from xlbuild.engine.fast.engine import FastEngine  # NumPy is slow to import.

        yield TrustedRunner(circuit, assessment, FAST, "", lru_cache(maxsize=2)(FastEngine))
    from xlbuild.engine.formulon.engine import refuse_unknown_functions

    why = next(iter(assessment.doubts), f"{FAST} does not give {STORED}")
    try:
        refuse_unknown_functions(circuit)
        yield from _formulon_runners(TrustedRunner(circuit, assessment, FORMULON, why, _formulon))
        why = f"{FORMULON} does not give {STORED}"
    except CannotJudge as error:
        yield error
        why = error.why
    if find_office() and not assessment.warned and not _beyond_office(circuit):
        yield TrustedRunner(
            circuit, assessment, OFFICE, why, partial(OfficeEngine, cycle=assessment.cycle)
        )


def _formulon_runners(runner: TrustedRunner) -> Iterator[TrustedRunner]:
    """formulon on ordinary formulas as Excel opens them, then as arrays if stored values say so."""
    circuit, assessment = runner.circuit, runner.assessment
    cuts = dict(_intersections(circuit))
    assessment.warned.update(cuts)
    load = partial(_formulon, cycle=assessment.cycle)
    as_arrays = replace(runner, load=partial(load, all_arrays=True))
    advice = "which Excel needs entered as an array formula"
    warnings = {f"{cut.reasons[0]}, {advice}": cell for cell, cut in reversed(cuts.items())}
    assessment = replace(assessment, warnings=warnings | assessment.warnings)
    readings = [replace(runner, assessment=assessment, load=load), *([as_arrays] if cuts else [])]
    for cell, cut in cuts.items():
        if not cut.is_sure and all(_unlike_excel(reading) is None for reading in readings):
            raise CannotJudge(
                cell,
                f"it {cut.reasons[0]} but is not saved as an array formula, and what Excel then "
                "gives is not known; enter it again in Excel",
            )
    yield from readings


def _intersections(circuit: Circuit) -> Iterator[tuple[Cell, Intersector]]:
    """The ordinary formulas in which Excel takes one cell of a range."""
    model = circuit.model
    for cell in sorted(circuit.formulas.keys() - model.array_cells.keys()):
        cut = Intersector(model, cell, terms(model.formulas[cell]) or ())
        if cut.reasons:
            yield cell, cut


def _beyond_office(circuit: Circuit) -> set[Cell]:
    """Cells that LibreOffice is known to get wrong: spills, and ranges made from an array."""
    model = circuit.model
    return {
        cell
        for cell, reading in circuit.readings.items()
        if (cell in model.spills and (model.arrays[cell].size > 1 or circuit.has_hidden_links))
        or (reading.functions & MAKE_RANGES and makes_many_ranges(model, cell))
    }


def _unlike_excel(runner: TrustedRunner) -> InputError | None:
    """A refusal, if the file holds Excel's own values and this engine does not give them."""
    circuit = runner.circuit
    if not witnesses.has_excels_values(circuit):
        return None
    try:
        values = witnesses.all_values(circuit, runner.load, witnesses.saved_trial(circuit))
    except InputError as error:
        return error
    found = witnesses.unlike_stored(circuit, values)
    return found and CannotJudge(
        found.cell,
        f"Excel stored {found.theirs!r} there, but {runner.program} gives {found.ours!r}; "
        "if the file was changed outside Excel, open it in Excel and save it again",
    )


def _formulon(circuit: Circuit, cycle: Sequence[Cell] = (), all_arrays: bool = False) -> Engine:
    from xlbuild.engine.formulon.engine import FormulonEngine  # slow to import

    return FormulonEngine(circuit, cycle, all_arrays)
