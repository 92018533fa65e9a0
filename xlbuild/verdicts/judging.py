"""The one way to a verdict: run the trials, apply the rule, and confirm it in the file itself."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TypeVar

from xlbuild.engine.choice import FAST, Chosen, Runner, choose_runner
from xlbuild.engine.reading.as_typed import as_typed
from xlbuild.engine.reading.cells import Area, Trial
from xlbuild.engine.reading.circuit import Circuit, Engine, calculate_once
from xlbuild.engine.reading.model import Model
from xlbuild.verdicts.edits import is_as_built
from xlbuild.verdicts.findings import Finding, Outcome

Choose = Callable[[Circuit], Runner]
Item = TypeVar("Item")
REPLAYS = 24  # trials of a pass that a witness is given, at most
REPLAY_WORK = 4000  # cells calculated or typed in, over all those trials
FEW_SECONDS = 700_000_000  # of the fast engine, in the values that it handles


@dataclass(frozen=True)
class Further:
    """More trials than the judge has time for, such as every pair."""

    trials: int
    run: Callable[[Engine], Sequence[Outcome]]
    is_required: bool = False  # Otherwise they follow a pass, if they are quick.


@dataclass(frozen=True)
class Experiment:
    """What a task supplies: its trials, and its rule for their results."""

    circuit: Circuit
    trials: Sequence[Trial]
    rule: Callable[[Sequence[Trial]], Sequence[Outcome]]
    further: Further | None = None
    in_turns: bool = False  # Each turn follows from those before it, and many trials start alike.


def runner_for(circuit: Circuit) -> Chosen:
    return choose_runner(circuit, is_as_built(circuit.model, circuit.formulas))


def judge(experiment: Experiment, choose: Choose = runner_for) -> list[Finding]:
    """A finding for each outcome of the rule. Raises InputError where there can be no verdict."""
    runner = choose(experiment.circuit)
    with closing(runner.start(experiment.in_turns)) as engine:
        outcomes, engines = _run(experiment, runner, engine)
    circuit = experiment.circuit
    work = (len(circuit.formulas) + len(circuit.input_cells)) * len(outcomes)
    findings = []
    for outcome in outcomes:
        count = len(outcome.evidence) if outcome.wrong else min(REPLAY_WORK // (work + 1), REPLAYS)
        evidence = spread(outcome.evidence, max(count, 1))
        witness = runner.confirm([trial for trial, _ in evidence], [shown for _, shown in evidence])
        confirmed = vars(replace(outcome, evidence=()))
        findings.append(
            Finding(**confirmed, engine=engines, witness=witness, warnings=runner.warnings)
        )
    return findings


def _run(experiment: Experiment, runner: Runner, engine: Engine) -> tuple[Sequence[Outcome], str]:
    """The outcomes, and the engines that gave them."""
    further = experiment.further
    if further and further.is_required and runner.name == FAST:
        return further.run(engine), FAST
    results = engine.calculate(experiment.trials)
    outcomes = () if further and further.is_required else experiment.rule(results)
    if further is None or any(outcome.wrong for outcome in outcomes):
        return outcomes, runner.name
    fast = runner.accelerator(experiment.trials, results)
    if fast and (further.is_required or fast.work * further.trials <= FEW_SECONDS):
        return further.run(fast), FAST if runner.name == FAST else f"{runner.name}, then {FAST}"
    return further.run(engine) if further.is_required else outcomes, runner.name


def probe(circuit: Circuit, trials: Sequence[Trial]) -> list[Trial]:
    """A few results that nothing confirms. They may show how a workbook writes, never a fault."""
    return calculate_once(runner_for(circuit).start_for_probing(), trials)


def spread(items: Sequence[Item], count: int) -> Sequence[Item]:
    """At most so many of the items, evenly spaced."""
    return items[:: 1 + (len(items) - 1) // count] if items else items


def formulas_in(model: Model, areas: Iterable[Area]) -> dict[str, str]:
    """The first formula of each area, as its author typed it."""
    firsts = (next((c for c in a.cells() if c in model.formulas), None) for a in areas)
    return {str(cell): as_typed(model.formulas[cell]) for cell in firsts if cell}
