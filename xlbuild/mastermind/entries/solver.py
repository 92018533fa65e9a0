"""Judges someone else's solver."""

from dataclasses import replace

from xlbuild.engine.reading.cells import Area
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.guess_rows import MAX_GUESSES, all_turns
from xlbuild.mastermind.entries.palette import (
    MAX_CELLS,
    CodeRange,
    Palette,
    choose_palette,
    read_code_range,
    slots_of,
    spelling_of,
)
from xlbuild.mastermind.rules import PEGS, Code
from xlbuild.mastermind.tasks.solving import Solver, faults_in, try_secrets
from xlbuild.mastermind.tasks.spelling import as_number
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.findings import Finding, Flags
from xlbuild.verdicts.flags import (
    CHECK_THE_RANGE,
    areas_of,
    as_range,
    require_apart,
    require_formulas,
)
from xlbuild.verdicts.judging import probe, spread
from xlbuild.verdicts.labels import Survey

TASK = "solver"
PROBES = 8  # secrets


def flagged(model: Model, flags: Flags, request: Request) -> Attempt:
    def judge(model: Model) -> Finding:
        areas = areas_of(model, flags)
        secret, guesses = areas["secret"], areas["guesses"]
        solver, _ = spelt_solver(model, secret, guesses, request)
        require_formulas(model, "guesses", guesses)
        require_apart(areas)
        played: dict[Code, list[Code]] = {}
        finding = judge_solver(model, secret, guesses, request, played)
        if finding.wrong:
            _require_all_turns(model, solver, request, [f.secret for f in faults_in(played)])
        if finding.wrong and not solver.circuit(model).reads(secret):
            note = f"no guess depends on --secret {secret}; {CHECK_THE_RANGE}"
            return replace(finding, warnings=[note, *finding.warnings])
        return finding

    return Attempt(TASK, flags, judge)


def judge_solver(
    model: Model,
    secret: Area,
    guesses: Area,
    request: Request,
    played: dict[Code, list[Code]] | None = None,
) -> Finding:
    """A solver that is right in other colours than those assumed plays another game, and passes."""
    solver, palette = spelt_solver(model, secret, guesses, request)
    finding = try_secrets(model, solver, played=played)
    if finding.wrong and palette.known < solver.colours:
        raise InputError(palette.advice)
    # A solver that never tries some colours has missed codes, so only a shift makes another game.
    for rival in (r for r in palette.rivals if finding.wrong and r.known >= solver.colours):
        other, _ = spelt_solver(model, secret, guesses, request, rival)
        if not any(faults_in(some_games(model, other))):
            return try_secrets(model, other).reserving(rival.remark)
    return finding


def some_games(model: Model, solver: Solver, *secrets: Code) -> dict[Code, list[Code]]:
    """A few games that nothing confirms."""
    chosen = list(dict.fromkeys([*secrets, *spread(solver.secrets[7:] or solver.secrets, PROBES)]))
    return solver.games(chosen, probe(solver.circuit(model), list(map(solver.trial, chosen))))


def spelt_solver(
    model: Model, secret: Area, guesses: Area, request: Request, palette: Palette | None = None
) -> tuple[Solver, Palette]:
    entry = read_code_range(model, "secret", secret)
    pegs = entry.pegs or PEGS
    lines = {False: guesses.rows(0, 1), True: guesses._replace(right=guesses.left)}
    for in_columns, first in lines.items():
        slots = slots_of(model, first) if first.size <= MAX_CELLS else ()
        if sum(slots) in (1, pegs) and guesses.size <= MAX_GUESSES * first.size:
            palette = palette or choose_palette(
                [entry], _for_colours(model, entry, secret, guesses), request
            )
            spelling = spelling_of(entry, palette)
            solver = Solver(
                TASK,
                secret,
                guesses,
                len(palette.symbols),
                request.repeats,
                spellings=(spelling, replace(spelling, slots=slots)),
                in_columns=in_columns,
            )
            return replace(solver, backwards=_runs_backwards(model, solver)), palette
    raise InputError(
        f"--guesses must be {pegs} columns wide, or one, with a row for each of at most "
        f"{MAX_GUESSES} guesses; {guesses} is not"
    )


def _runs_backwards(model: Model, solver: Solver) -> bool:
    """Whether the guess at the top, or at the left, is worked out from the one at the other end."""
    first, last = (replace(solver, backwards=way).turn_area(0) for way in (False, True))
    return (
        first != last
        and any(area.overlaps(last) for area in Circuit(model, [solver.secret], [first]).members)
        and not Circuit(model, [solver.secret], [last]).inputs_read
        and any(model.filled(last))
    )


def _require_all_turns(model: Model, solver: Solver, request: Request, missed: list[Code]) -> None:
    """No verdict if the fault goes away with the guesses just outside the range."""
    given = solver.guesses
    whole = all_turns(Survey(model), given, solver.secret, solver.in_columns)
    if whole != given:
        longer, _ = spelt_solver(model, solver.secret, whole, request)
        games = some_games(model, longer, *spread(missed, PROBES))
        if not any(fault.secret in missed for fault in faults_in(games)):
            raise InputError(
                f"--guesses {given} looks too short, as the guesses go on outside it; "
                f"try --guesses {as_range(model, whole)}"
            )


def _for_colours(model: Model, entry: CodeRange, secret: Area, guesses: Area) -> Circuit:
    """The formulas that may list the colours. A solver's lists of numbers are mostly its turns."""
    are_words = any(isinstance(as_number(peg), str) for peg in entry.held)
    return Circuit(model, [secret], [guesses] if are_words else [])
