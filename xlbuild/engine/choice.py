"""Which engine may judge a circuit, and on what evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Protocol

from xlbuild.engine import comparing
from xlbuild.engine.fast.engine import FastEngine
from xlbuild.engine.fast.safety import Assessment, assess
from xlbuild.engine.formulon.bars import refuse_barred, refuse_unknown_functions
from xlbuild.engine.formulon.engine import FormulonEngine
from xlbuild.engine.formulon.rewriting import rewriter
from xlbuild.engine.formulon.turns import TurnByTurn
from xlbuild.engine.formulon.witness import FormulonWitness
from xlbuild.engine.office.engine import OfficeEngine
from xlbuild.engine.reading.cells import Cell, Trial, flat
from xlbuild.engine.reading.circuit import Circuit, Engine, Start
from xlbuild.engine.reading.refusals import CannotJudge, refuse_paths, refuse_unjudgeable
from xlbuild.engine.sharing import SharedEngine
from xlbuild.engine.witnesses import Replay

FAST, FORMULON, OFFICE, TYPED = "the fast engine", "formulon", "LibreOffice", "its typed cells"
IN_THE_FILE = "confirmed in the file itself by"
SLOW_TO_LOAD = 2000  # formulas, which take formulon seconds


class Runner(Protocol):
    """Starts engines for one circuit."""

    @property
    def name(self) -> str: ...

    @property
    def warnings(self) -> list[str]: ...

    def start(self, in_turns: bool = False) -> Engine: ...

    def accelerator(self, trials: Sequence[Trial], results: Sequence[Trial]) -> FastEngine | None:
        """The fast engine, if it may run the circuit and gives all these results too."""

    def confirm(self, trials: Sequence[Trial], results: Sequence[Trial]) -> str:
        """What bears out these results, in words. Raises InputError if the file does not."""


@dataclass(frozen=True)
class Chosen:
    circuit: Circuit
    name: str
    load: Start
    assessment: Assessment
    all_arrays: bool = False  # Excel's stored values show that it read every formula as an array.
    cuts: dict[Cell, str] = field(default_factory=dict)  # where Excel takes one cell of a range

    @property
    def warnings(self) -> list[str]:
        advice = "which Excel needs entered as an array formula"
        cuts = {f"{reason}, {advice}": cell for cell, reason in reversed(self.cuts.items())}
        idioms = {} if self.name == OFFICE else cuts | self.assessment.warnings
        return [f"{cell} {idiom}" for idiom, cell in idioms.items()]

    def start(self, in_turns: bool = False) -> Engine:
        if in_turns and self.name == FORMULON and not self.assessment.cycle:
            return TurnByTurn(FormulonEngine(self.circuit, all_arrays=self.all_arrays))
        is_slow = self.name in (FORMULON, OFFICE)
        return SharedEngine(self.load, self.circuit) if is_slow else self.load(self.circuit)

    def start_for_probing(self) -> Engine:
        """A probe makes no verdict, so it need not wait for the judge to load a large circuit."""
        is_slow = self.name == FORMULON and len(self.circuit.formulas) > SLOW_TO_LOAD
        return _fast(self.circuit) if is_slow and not self.assessment.doubts else self.start()

    def accelerator(self, trials: Sequence[Trial], results: Sequence[Trial]) -> FastEngine | None:
        if self.assessment.doubts:
            return None
        fast = _fast(self.circuit)
        if self.name == FAST:
            return fast
        pairs = zip(flat(flat(results)), flat(flat(fast.calculate(trials))), strict=True)
        return fast if all(comparing.agree(*pair) for pair in pairs) else None

    def confirm(self, trials: Sequence[Trial], results: Sequence[Trial]) -> str:
        circuit = self.circuit
        replay = Replay(circuit, self.load, trials, results)
        if self.name == TYPED:
            return ""
        if "#REF!" in flat(flat(results)):
            _refuse_unfollowed(circuit)
        if self.name == OFFICE:
            replay.require(OfficeEngine(circuit))
            return f"{IN_THE_FILE} {OFFICE}"
        replay.require(FormulonWitness(circuit, self.all_arrays, is_ours=self.name == FAST))
        if self.name == FAST or circuit.model.edits:
            return f"{IN_THE_FILE} {FORMULON}"
        known = self.assessment.warned | self.cuts.keys()
        if not (objection := replay.ask_office(known)):
            return f"{IN_THE_FILE} {FORMULON} and {OFFICE}"
        if not known and not comparing.has_excels_values(circuit):
            replay.refuse_constant_error()
        return f"{IN_THE_FILE} {FORMULON}; {objection}"


_fast = lru_cache(maxsize=2)(FastEngine)


@lru_cache(maxsize=4)
def choose_runner(circuit: Circuit, is_ours: bool = False) -> Chosen:
    """Raises InputError, with the reason, where no engine may judge.

    `is_ours` says that xlbuild wrote every formula of the circuit, as it still stands.
    """
    refuse_unjudgeable(circuit)
    assessment = assess(circuit)
    if not circuit.formulas:
        return Chosen(circuit, TYPED, _TypedCells, assessment)
    if is_ours and not assessment.doubts:
        return Chosen(circuit, FAST, _fast, assessment)
    refuse_unknown_functions(circuit)
    if circuit.model.is_opendocument:
        refuse_paths(circuit)
        return Chosen(circuit, OFFICE, partial(OfficeEngine, cycle=assessment.cycle), assessment)
    refuse_barred(circuit)
    return _formulon(circuit, assessment)


def _formulon(circuit: Circuit, assessment: Assessment) -> Chosen:
    """Ordinary formulas as Excel opens them, or else as arrays if its stored values say so."""
    ordinary = sorted(circuit.formulas.keys() - circuit.model.array_cells.keys())
    rewritten = {cell: rewriter(circuit.model).of_cell(cell) for cell in ordinary}
    cuts = {cell: own.cuts[0] for cell, own in rewritten.items() if own.cuts}
    load = partial(FormulonEngine, cycle=assessment.cycle)
    as_opened = Chosen(circuit, FORMULON, load, assessment, cuts=cuts)
    as_arrays = replace(as_opened, load=partial(load, all_arrays=True), all_arrays=True, cuts={})
    refusals = [_unlike_excel(reading) for reading in (as_opened, as_arrays)[: 1 + bool(cuts)]]
    unsure = [cell for cell in cuts if not rewritten[cell].is_sure]
    if unsure and not any(refusals):
        raise CannotJudge(
            unsure[0],
            f"it {cuts[unsure[0]]} but is not saved as an array formula, and what Excel then "
            "gives is not known; enter it again in Excel",
        )
    if refusals[0] and refusals[-1]:
        raise refusals[0]
    return as_arrays if refusals[0] else as_opened


def _unlike_excel(runner: Chosen) -> CannotJudge | None:
    """A refusal, if the file holds Excel's own values and this reading does not give them."""
    circuit = runner.circuit
    if not comparing.has_excels_values(circuit):
        return None
    values = comparing.all_values(circuit, runner.load, comparing.saved_trial(circuit))
    found = comparing.unlike_stored(circuit, values)
    return found and CannotJudge(
        found.cell,
        f"Excel stored {found.theirs!r} there, but it calculates as {found.ours!r}; "
        "if the file was changed outside Excel, open it in Excel and save it again",
    )


def _refuse_unfollowed(circuit: Circuit) -> None:
    """INDIRECT gives #REF! here for a cell of another file, which Excel may have had open."""
    for cell, reading in circuit.with_reach.readings.items():
        if reading.follows_text:
            raise CannotJudge(cell, "its INDIRECT leads to no cell of this workbook")


class _TypedCells:
    """Stands in for an engine where the outputs hold no formula."""

    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit

    def calculate(self, trials: Sequence[Trial]) -> list[Trial]:
        constants = self.circuit.model.constants
        held = [[constants.get(cell, "") for cell in area.cells()] for area in self.circuit.outputs]
        return [held] * len(trials)

    def close(self) -> None:
        """There is nothing to close."""
