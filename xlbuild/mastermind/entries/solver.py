"""Judges someone else's solver."""

from collections.abc import Mapping
from dataclasses import replace

from xlbuild.engine.choice import choose_runner
from xlbuild.engine.reading.cells import Area, Values, is_error
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.guess_rows import (
    MAX_GUESSES,
    with_rows_above,
    with_rows_below,
)
from xlbuild.mastermind.entries.palette import (
    MAX_CELLS,
    Palette,
    choose_palette,
    in_numbers,
    read_code_range,
    slots_of,
    spelling_of,
)
from xlbuild.mastermind.rules import COLOURS, PEGS, Code, all_codes
from xlbuild.mastermind.search.simple import game_lengths
from xlbuild.mastermind.search.tables import load_tables
from xlbuild.mastermind.tasks.solving import (
    Solver,
    cells_shown,
    faults_in,
    games_in,
    judge,
    play_all,
)
from xlbuild.verdicts.labels import Survey
from xlbuild.verdicts.ranges import (
    CHECK_THE_RANGE,
    areas_of,
    as_range,
    ignores,
    require_apart,
    require_formulas,
)
from xlbuild.verdicts.report import Finding, shown
from xlbuild.verdicts.tasks import Flags, Request, decide

TASK, SUBJECT = "solver", "The solver"


def judge_flags(model: Model, flags: Flags, request: Request) -> Finding:
    """As `judge_solver`, for ranges that may have been mistyped."""
    areas = areas_of(model, flags)
    solver, _ = spelt_solver(model, areas, request)
    require_formulas(model, "guesses", solver.guesses)
    require_apart(areas)
    finding = decide(
        TASK, SUBJECT, lambda: _judge(model, areas, request, SUBJECT, may_be_short=True)
    )
    if finding.wrong and ignores(solver.circuit(model), solver.secret):
        note = f"no guess depends on --secret {solver.secret}; {CHECK_THE_RANGE}"
        return replace(finding, warnings=[note, *finding.warnings])
    return finding


def judge_solver(
    model: Model, areas: Mapping[str, Area], request: Request, subject: str = SUBJECT
) -> Finding:
    """`areas` has "secret" and "guesses"."""
    return decide(TASK, subject, lambda: _judge(model, areas, request, subject))


def spelt_solver(
    model: Model, areas: Mapping[str, Area], request: Request, subject: str = SUBJECT
) -> tuple[Solver, Palette]:
    secret, guesses = areas["secret"], areas["guesses"]
    entry = read_code_range(model, "secret", secret)
    pegs = entry.pegs or PEGS
    lines = {False: guesses.rows(0, 1), True: guesses._replace(right=guesses.left)}
    for in_columns, first in lines.items():
        slots = slots_of(model, first) if first.size <= MAX_CELLS else ()
        if sum(slots) in (1, pegs) and guesses.size <= MAX_GUESSES * first.size:
            palette = choose_palette([entry], Circuit(model, [secret], [guesses]), request)
            spelling = spelling_of(entry, palette)
            solver = Solver(subject, secret, guesses, len(palette.symbols), in_columns=in_columns)
            return replace(solver, spellings=(spelling, replace(spelling, slots=slots))), palette
    raise InputError(
        f"--guesses must be {pegs} columns wide, or one, with a row for each of at most "
        f"{MAX_GUESSES} guesses; {guesses} is not"
    )


def optimum(pegs: int, colours: int) -> int:
    """The fewest guesses that find all the codes."""
    if (pegs, colours) == (PEGS, COLOURS):
        return sum(game_lengths(load_tables().trees["Optimal"].__getitem__))
    from xlbuild.mastermind.search.strategy import strategies  # NumPy is slow to load.

    return strategies(pegs, colours)["optimal"].total


def _judge(
    model: Model,
    areas: Mapping[str, Area],
    request: Request,
    subject: str,
    may_be_short: bool = False,
) -> Finding:
    solver, palette = spelt_solver(model, areas, request, subject)
    best = optimum(solver.spelling(0).pegs, solver.colours)
    runner = choose_runner(solver.circuit(model))
    cells = cells_shown(runner, solver)
    games = games_in(solver, cells)
    finding = judge(subject, games, runner, best, in_numbers(solver.spelling(0)).name)
    fault = next(faults_in(games), None)
    secrets = list(games) if fault is None else list(filter(None, (fault.secret, fault.twin)))
    if fault:
        if palette.known < solver.colours:
            raise InputError(palette.advice)
        if not any(games.values()):
            _require_errors(solver, cells[fault.secret])
        if may_be_short:
            _require_all_rows(model, solver, secrets)
        finding = _explained(finding, solver, fault.secret, cells[fault.secret], palette)
    witness = runner.confirm_sample(list(map(solver.trial, secrets)), [[cells[s]] for s in secrets])
    return replace(finding, witness=witness)


def _require_errors(solver: Solver, cells: Values) -> None:
    """With no guess for any secret, only error values are surely the solver's fault."""
    if not any(map(is_error, cells)):
        raise InputError(
            f"--guesses {solver.guesses} starts with {shown(solver.turns(cells)[0])}, which is no "
            f"code in the colours {shown(solver.spelling(0).symbols)}; {CHECK_THE_RANGE}"
        )


def _explained(
    finding: Finding, solver: Solver, secret: Code, cells: Values, palette: Palette
) -> Finding:
    guesses, illegal = solver.game(cells, secret)
    remarks, warnings = finding.remarks, [*finding.warnings, *filter(None, [palette.note])]
    if illegal:
        remarks = [f"Guess {len(guesses) + 1} is {shown(illegal)}, which is no code."]
    elif secret not in guesses and len(guesses) == len(solver.turns(cells)):
        warnings.append(
            f"it uses all {len(guesses)} rows of {solver.guesses} without finding the code; "
            "if it has more, the range is too short"
        )
    return replace(finding, remarks=remarks, warnings=warnings)


def _require_all_rows(model: Model, solver: Solver, at_fault: list[Code]) -> None:
    """No verdict if the fault goes away with the rows of guesses just outside the range."""
    if solver.in_columns:
        return
    survey, given = Survey(model), solver.guesses
    longer = with_rows_below(survey, given)
    earlier = with_rows_above(survey, longer, solver.secret)
    secrets = [*at_fault, *all_codes(solver.spelling(0).pegs, solver.colours)[::50]]
    for rows in (rows for rows in dict.fromkeys([longer, earlier]) if rows != given):
        games, _ = play_all(model, replace(solver, guesses=rows), sorted(set(secrets)))
        if not any(fault.secret in at_fault for fault in faults_in(games)):
            raise InputError(
                f"--guesses {given} looks too short, as the guesses go on outside it; "
                f"try --guesses {as_range(model, rows)}"
            )
