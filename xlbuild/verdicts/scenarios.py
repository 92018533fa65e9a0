"""Types whole games into a workbook, and compares the cells that answer with what they should."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from xlbuild.engine.reading.cells import Area, Cell, Trial, Value, Values, flat, in_rows
from xlbuild.engine.reading.circuit import Circuit, Engine
from xlbuild.engine.reading.model import Model
from xlbuild.verdicts.findings import Finding, Outcome
from xlbuild.verdicts.judging import Choose, Experiment, Further, judge, runner_for, spread

SAMPLE = 8  # games on which the fast engine must match the judge, if a formula has been edited


@dataclass(frozen=True)
class Scenario:
    """What is typed and what should then show, by name. Values left out at the end are empty."""

    typed: Mapping[str, Values]
    expected: Mapping[str, "Values | Condition"]

    def __post_init__(self) -> None:
        for name, values in (*self.typed.items(), *self.expected.items()):
            if isinstance(values, int | float):
                raise TypeError(f"{name} needs a list, with a value for each cell: [{values}]")


@dataclass(frozen=True)
class Condition:
    """An expectation that more than one answer meets."""

    description: str
    holds: Callable[[Values], bool]


def check_scenarios(
    model: Model,
    subject: str,
    scenarios: Sequence[Scenario],
    choose: Choose = runner_for,
    *,
    areas: Mapping[str, Area] | None = None,
    by_row: bool = False,
) -> Finding:
    """`areas` stands in for all of the workbook's names. With `by_row`, each row is a game."""
    [finding] = check_together(model, {subject: scenarios}, choose, areas=areas, by_row=by_row)
    return finding


def check_together(
    model: Model,
    subjects: Mapping[str, Sequence[Scenario]],
    choose: Choose = runner_for,
    *,
    areas: Mapping[str, Area] | None = None,
    by_row: bool = False,
) -> list[Finding]:
    """A finding for each subject, from one run of the engine. All must type into the same cells."""
    scenarios = flat(subjects.values())
    typed = list(scenarios[0].typed)
    shown = list(dict.fromkeys(name for scenario in scenarios for name in scenario.expected))
    where = areas or {name: model.named(name) for name in typed + shown}
    trials = [[_padded(own.typed[name], where[name]) for name in typed] for own in scenarios]

    def play(engine: Engine) -> list[Outcome]:
        played = zip(scenarios, trials, engine.calculate(trials), strict=True)
        return [outcome(name, list(islice(played, len(own)))) for name, own in subjects.items()]

    def outcome(subject: str, played: list[tuple[Scenario, Trial, Trial]]) -> Outcome:
        faults, tried = [], 0
        for scenario, trial, result in played:
            whole = scenario, dict(zip(shown, result, strict=True)), where
            games = list(_rows(*whole)) if by_row else [whole]
            faults += [(fault, (trial, result)) for game in games if (fault := _fault(*game))]
            tried += len(games)
        example, proof = min(faults, key=lambda pair: len(str(pair[0])), default=(None, None))
        evidence = [proof] if proof else [(trial, result) for _, trial, result in played]
        return Outcome(
            subject=subject,
            unit="games",
            tried=tried,
            wrong=len(faults),
            example=example,
            evidence=evidence,
        )

    circuit = Circuit(model, [where[name] for name in typed], [where[name] for name in shown])
    every_game = Further(len(trials), play, is_required=True)
    return judge(Experiment(circuit, spread(trials, SAMPLE), lambda _: [], every_game), choose)


def check_table(
    model: Model, subject: str, area: Area, rows: Sequence[Sequence[object]]
) -> Finding:
    """Compares a table of constants with what it should hold, row by row."""

    def rule(results: Sequence[Trial]) -> list[Outcome]:
        held = in_rows(results[0][0], area.width)
        faults = [
            {"cell": str(area.rows(row, row + 1)), "expected": list(want), "got": list(have)}
            for row, (want, have) in enumerate(zip_longest(rows, held, fillvalue=()))
            if list(want) != list(have)
        ]
        outcome = Outcome(
            subject=subject,
            unit="entries",
            tried=max(len(held), len(rows)),
            wrong=len(faults),
            example=next(iter(faults), None),
            evidence=[([], results[0])],
        )
        return [outcome]

    [finding] = judge(Experiment(Circuit(model, [], [area]), [[]], rule))
    return finding


def _padded(values: Values, area: Area) -> list[Value]:
    return [*values, *[""] * (area.size - len(values))]


def _rows(
    scenario: Scenario, got: Mapping[str, Values], where: Mapping[str, Area]
) -> Iterator[tuple[Scenario, dict[str, Values], dict[str, Area]]]:
    def row_of(cells: Mapping[str, Values | Condition], row: int) -> dict[str, Values]:
        rows = {}
        for name, values in cells.items():
            assert not isinstance(values, Condition), "A condition cannot be cut into rows."
            rows[name] = values[row * where[name].width : (row + 1) * where[name].width]
        return rows

    for row in range(where[next(iter(scenario.typed))].height):
        areas = {name: area.rows(row, row + 1) for name, area in where.items()}
        yield (
            Scenario(row_of(scenario.typed, row), row_of(scenario.expected, row)),
            row_of(got, row),
            areas,
        )


def _fault(
    scenario: Scenario, got: Mapping[str, Values], where: Mapping[str, Area]
) -> dict[str, object] | None:
    for name, expected in scenario.expected.items():
        if difference := _difference(expected, got[name], where[name]):
            cell, want, have = difference
            typed = {key: _as_typed(values, where[key]) for key, values in scenario.typed.items()}
            return typed | {"cell": f"{cell} ({name})", "expected": want, "got": have}
    return None


def _difference(
    expected: Values | Condition, got: Values, area: Area
) -> tuple[Cell | Area, object, object] | None:
    """The first place that is wrong, with what it should hold and what it does."""
    if isinstance(expected, Condition):
        return None if expected.holds(got) else (area, expected.description, got)
    cells = zip(area.cells(), _padded(expected, area), got, strict=True)
    return next(((cell, want, have) for cell, want, have in cells if want != have), None)


def _as_typed(values: Values, area: Area) -> object:
    """The values of a grid row by row, and any others as they are."""
    return values if 1 in (area.width, area.height) else in_rows(values, area.width)
