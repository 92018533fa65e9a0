"""Judges formulas that break a Mastermind code, as the challenge does: over all codes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import NamedTuple

from xlbuild.engine.reading.cells import Area, Trial, Value, Values, in_rows, is_error
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.rules import COLOURS, PEGS, Code, Score, all_codes, count_codes, score
from xlbuild.mastermind.search.simple import game_lengths
from xlbuild.mastermind.search.strategy import strategies
from xlbuild.mastermind.search.tables import load_tables
from xlbuild.mastermind.tasks.spelling import Spelling, likeness
from xlbuild.verdicts.findings import Cause, Finding, Outcome, Retest
from xlbuild.verdicts.flags import CHECK_THE_RANGE
from xlbuild.verdicts.judging import (
    Choose,
    Experiment,
    Further,
    formulas_in,
    judge,
    runner_for,
    spread,
)
from xlbuild.verdicts.wording import shown

Clues = tuple[tuple[Code, Score], ...]
Games = Mapping[Code, list[Code]]  # each secret's guesses
MANY_FORMULAS, SAMPLE = 200, 40  # So many may take formulon minutes for all the secrets.
MAX_SECRETS = 5040  # four different digits
RETESTS = 24  # secrets of each sort, missed and found, on which an edit is tried first


@dataclass(frozen=True)
class Solver:
    subject: str
    secret: Area
    guesses: Area  # one to a row, from the top, unless the last two fields say otherwise
    colours: int = COLOURS
    repeats: bool = True
    settings: Mapping[Area, Value] = field(default_factory=dict)  # cells to set first
    spellings: tuple[Spelling, Spelling] | None = None  # of the secret and a guess, if not plain
    in_columns: bool = False
    backwards: bool = False

    def spelling(self, index: int) -> Spelling:
        if self.spellings:
            return self.spellings[index]
        return Spelling.plain(self.secret.size, self.colours)

    @property
    def secrets(self) -> list[Code]:
        size = self.spelling(0).pegs, self.colours, self.repeats
        if count_codes(*size) > MAX_SECRETS:
            raise InputError(
                f"a solver is tried on at most {MAX_SECRETS:,} codes, and this has "
                f"{count_codes(*size):,}; give fewer with --colours or --no-repeats"
            )
        return all_codes(*size)

    def circuit(self, model: Model) -> Circuit:
        inputs = [*self.settings, self.secret]
        texts = [value for value in self.settings.values() if isinstance(value, str)]
        return Circuit(model, inputs, [self.guesses], symbols=texts + self.spelling(0).texts)

    def trial(self, secret: Code) -> Trial:
        return [*([value] for value in self.settings.values()), self.spelling(0).write(secret)]

    def turns(self, cells: Sequence[Value]) -> Sequence[Values]:
        rows = in_rows(cells, self.guesses.width)
        turns = list(zip(*rows, strict=True)) if self.in_columns else rows
        return turns[::-1] if self.backwards else turns

    def turn_area(self, turn: int) -> Area:
        """The cells of one guess, counted from 0."""
        area = self.guesses
        at = (area.width if self.in_columns else area.height) - 1 - turn if self.backwards else turn
        column = area.left + at
        return (
            area._replace(left=column, right=column) if self.in_columns else area.rows(at, at + 1)
        )

    def game(self, cells: Values, secret: Code) -> tuple[list[Code], Values]:
        """The guesses up to the one that wins, or up to one that is no code, and then that too."""
        spelling = self.spelling(1)
        guesses: list[Code] = []
        for turn in self.turns(cells):
            guess = spelling.read(turn)
            if spelling.is_code(guess):
                guesses.append(guess)
                if guess == secret:
                    break
            elif _is_meant_as_a_guess(turn, spelling):
                return guesses, turn
        return guesses, ()

    def games(self, secrets: Sequence[Code], results: Sequence[Trial]) -> dict[Code, list[Code]]:
        played = zip(secrets, results, strict=False)
        return {secret: self.game(cells, secret)[0] for secret, [cells] in played}


def _is_meant_as_a_guess(turn: Values, spelling: Spelling) -> bool:
    """Blanks, zeros and words such as "Solved" only mark a turn that is not taken."""
    has_number = any(isinstance(peg, int | float) and peg for peg in map(likeness, turn))
    has_colour = any(spelling.read(turn)) and not spelling.in_one_cell
    return has_number or has_colour or any(map(is_error, turn))


class Fault(NamedTuple):
    """A code that is missed, or a guess that only a look at the secret explains."""

    secret: Code
    twin: Code | None = None  # a secret that gives the same clues, and gets another guess
    turn: int = 0  # of that guess, from 0


def faults_in(games: Games) -> Iterator[Fault]:
    first_seen: dict[Clues, Code] = {}
    for secret, guesses in games.items():
        for turn, clues in enumerate(_clues_so_far(secret, guesses)[:-1]):
            twin = first_seen.setdefault(clues, secret)
            if games[twin][turn] != guesses[turn]:
                yield Fault(secret, twin, turn)
                break
        else:
            if secret not in guesses:
                yield Fault(secret)


def _clues_so_far(secret: Code, guesses: Sequence[Code]) -> list[Clues]:
    """Before each guess, and after the last."""
    clues = tuple((guess, score(secret, guess)) for guess in guesses)
    return [clues[:turn] for turn in range(len(clues) + 1)]


@cache
def optimum(pegs: int, colours: int) -> int:
    """The fewest guesses that find all the codes."""
    if (pegs, colours) == (PEGS, COLOURS):
        return sum(game_lengths(load_tables().trees["Optimal"].__getitem__))
    return strategies(pegs, colours)["optimal"].total


def try_secrets(
    model: Model,
    solver: Solver,
    secrets: Sequence[Code] = (),
    choose: Choose = runner_for,
    played: dict[Code, list[Code]] | None = None,
) -> Finding:
    """Plays every secret, or only some. `played` is given each one's guesses."""
    secrets = secrets or solver.secrets
    rule = partial(_rule, model, solver, secrets, {} if played is None else played)
    circuit, trials = solver.circuit(model), list(map(solver.trial, secrets))
    experiment = Experiment(circuit, trials, rule, in_turns=True)
    if len(circuit.formulas) > MANY_FORMULAS:  # The fast engine may take over after a sample.
        every = Further(len(trials), lambda engine: rule(engine.calculate(trials)), True)
        experiment = replace(experiment, trials=spread(trials, SAMPLE), further=every)
    [finding] = judge(experiment, choose)
    return finding


def _rule(
    model: Model,
    solver: Solver,
    secrets: Sequence[Code],
    games: dict[Code, list[Code]],
    results: Sequence[Trial],
) -> list[Outcome]:
    """A solver fails on a code that it misses, or where it acts on more than its clues."""
    games |= solver.games(secrets, results)
    cells = {secret: own for secret, [own] in zip(secrets, results, strict=True)}
    faults, lengths = list(faults_in(games)), list(map(len, games.values()))
    figures: dict[str, float] = {}
    if all(secret in guesses for secret, guesses in games.items()):
        figures = {"total": sum(lengths), "average": round(sum(lengths) / len(lengths), 3)}
        figures["worst"] = max(lengths)
        if solver.repeats and len(solver.secrets) <= COLOURS**PEGS:  # The search takes no more.
            figures["optimum"] = optimum(solver.spelling(0).pegs, solver.colours)
    shown_by = list(filter(None, faults[0][:2])) if faults else secrets
    outcome = Outcome(
        subject=solver.subject,
        unit="codes",
        tried=len(games),
        wrong=len(faults),
        figures=figures,
        evidence=[(solver.trial(secret), [cells[secret]]) for secret in shown_by],
    )
    if not faults:
        return [outcome]
    fault = faults[0]
    if not any(lengths) and not any(map(is_error, cells[fault.secret])):
        raise InputError(
            f"--guesses {solver.guesses} starts with "
            f"{shown(solver.turns(cells[fault.secret])[0])}, which is no code in the colours "
            f"{shown(solver.spelling(0).symbols)}; {CHECK_THE_RANGE}"
        )
    guesses, illegal = solver.game(cells[fault.secret], fault.secret)
    turn = fault.turn if fault.twin else max(len(guesses) - (not illegal), 0)
    missed = [other.secret for other in spread(faults, RETESTS)]
    again = list(dict.fromkeys([*shown_by, *missed, *spread(secrets, RETESTS)]))
    return [
        replace(
            outcome,
            example=_example(solver, fault, games),
            formulas=formulas_in(model, [solver.turn_area(turn)]),
            causes=list(_causes(model, solver, faults, games, cells)),
            remarks=[f"Guess {turn + 1} is {shown(illegal)}, which is no code."] * bool(illegal),
            retest=Retest(
                solver.circuit(model),
                list(map(solver.trial, again)),
                lambda results: not any(faults_in(solver.games(again, results))),
            ),
        )
    ]


def _example(solver: Solver, fault: Fault, games: Games) -> dict[str, object]:
    name = solver.spelling(0).in_numbers().name

    def spelt(*codes: Code) -> str:
        return ", ".join(" ".join(map(str, name(code))) for code in codes)

    guesses = games[fault.secret]
    if fault.twin is None:
        expected, got = "a guess that is the secret", spelt(*guesses) or "no guess"
        return {"secret": name(fault.secret), "expected": expected, "got": got}
    return {
        "secret": name(fault.secret),
        "expected": f"{spelt(games[fault.twin][fault.turn])} as guess {fault.turn + 1}, as with "
        f"the secret {spelt(fault.twin)}, whose clues so far are the same",
        "got": name(guesses[fault.turn]),
    }


def _causes(
    model: Model,
    solver: Solver,
    faults: Sequence[Fault],
    games: Games,
    cells: Mapping[Code, Values],
) -> Iterator[Cause]:
    if not any(cell in model.formulas for cell in model.filled(solver.guesses)):
        yield Cause("typed", "Its guesses are typed, so they are the same for every secret.")
        return
    if any(fault.twin for fault in faults):
        text = "It reads the secret: its guesses differ where the scores so far are the same."
        yield Cause("peeks", text)
        return
    missed = [fault.secret for fault in faults]
    if any(solver.game(cells[secret], secret)[1] for secret in missed):
        return
    clues = {secret: _clues_so_far(secret, guesses) for secret, guesses in games.items()}
    fitting = Counter(step for steps in clues.values() for step in steps)
    longest = max(map(len, games.values()))
    if all(len(games[secret]) == longest for secret in missed):
        text = f"It has {longest} turns, and each code that it misses is still unfound after them."
        yield Cause("turns", f"{text} It needs more turns, or better guesses.")
    elif all(fitting[clues[secret][-1]] == 1 for secret in missed):
        yield Cause("certain", "It stops once the code is certain, without guessing it.")
    if all(fitting[clues[secret][-1]] == 1 for secret in missed):
        average = (sum(map(len, games.values())) + len(missed)) / len(games)
        yield Cause(
            "last guess",
            "One more guess would find each code that it misses. The challenge counts that last "
            f"guess, with which the average would be {average:.3f}.",
        )
