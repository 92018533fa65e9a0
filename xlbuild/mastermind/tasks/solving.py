"""Judges formulas that break a Mastermind code, as the challenge does: over all codes."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xlbuild.engine.choice import Runner, choose_runner
from xlbuild.engine.reading.cells import Area, Trial, Value, Values, in_rows, is_error
from xlbuild.engine.reading.circuit import Circuit, calculate_once
from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.rules import COLOURS, Code, Score, all_codes, score
from xlbuild.mastermind.tasks.spelling import Spelling, likeness
from xlbuild.verdicts.report import Finding

Clues = tuple[tuple[Code, Score], ...]
Games = Mapping[Code, list[Code]]  # each secret's guesses


@dataclass(frozen=True)
class Solver:
    subject: str
    secret: Area
    guesses: Area  # one to a row, unless `in_columns`
    colours: int = COLOURS
    settings: Mapping[Area, Value] = field(default_factory=dict)  # cells to set first
    spellings: tuple[Spelling, Spelling] | None = None  # of the secret and a guess, if not plain
    in_columns: bool = False

    def spelling(self, index: int) -> Spelling:
        if self.spellings:
            return self.spellings[index]
        return Spelling.plain(self.secret.size, self.colours)

    def circuit(self, model: Model) -> Circuit:
        inputs = [*self.settings, self.secret]
        texts = [value for value in self.settings.values() if isinstance(value, str)]
        return Circuit(model, inputs, [self.guesses], symbols=texts + self.spelling(0).texts)

    def trial(self, secret: Code) -> Trial:
        return [*([value] for value in self.settings.values()), self.spelling(0).write(secret)]

    def turns(self, cells: Values) -> Sequence[Values]:
        rows = in_rows(cells, self.guesses.width)
        return list(zip(*rows, strict=True)) if self.in_columns else rows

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


def _is_meant_as_a_guess(turn: Values, spelling: Spelling) -> bool:
    """Blanks, zeros and words such as "Solved" only mark a turn that is not taken."""
    has_number = any(isinstance(peg, int | float) and peg for peg in map(likeness, turn))
    has_colour = any(spelling.read(turn)) and not spelling.in_one_cell
    return has_number or has_colour or any(map(is_error, turn))


def play_all(
    model: Model,
    solver: Solver,
    secrets: Sequence[Code] | None = None,
    choose: Callable[[Circuit], Runner] = choose_runner,
) -> tuple[dict[Code, list[Code]], Runner]:
    runner = choose(solver.circuit(model))
    return games_in(solver, cells_shown(runner, solver, secrets)), runner


def cells_shown(
    runner: Runner, solver: Solver, secrets: Sequence[Code] | None = None
) -> dict[Code, Values]:
    """What the guesses' cells show for each secret."""
    secrets = secrets or all_codes(solver.spelling(0).pegs, solver.colours)
    results = calculate_once(runner.start(), list(map(solver.trial, secrets)))
    return {secret: cells for secret, [cells] in zip(secrets, results, strict=True)}


def games_in(solver: Solver, shown: Mapping[Code, Values]) -> dict[Code, list[Code]]:
    return {secret: solver.game(cells, secret)[0] for secret, cells in shown.items()}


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


def judge(
    subject: str,
    games: Games,
    runner: Runner,
    optimum: int,
    name: Callable[[Code], Sequence[Value]] = tuple,
) -> Finding:
    """A solver fails on a code that it misses, or where it acts on more than its clues."""
    faults = list(faults_in(games))
    lengths = list(map(len, games.values()))
    figures: dict[str, float] = {}
    if all(secret in guesses for secret, guesses in games.items()):
        figures = {"total": sum(lengths), "average": round(sum(lengths) / len(lengths), 3)}
        figures |= {"worst": max(lengths), "optimum": optimum}
    return Finding(
        subject,
        "codes",
        runner.name,
        len(games),
        len(faults),
        _example(faults[0], games, name) if faults else None,
        figures,
        runner.warnings,
        remarks=_diagnosis(faults, games),
    )


def _example(
    fault: Fault, games: Games, name: Callable[[Code], Sequence[Value]]
) -> dict[str, object]:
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


def _diagnosis(faults: Sequence[Fault], games: Games) -> list[str]:
    if not faults:
        return []
    if any(fault.twin for fault in faults):
        return ["It reads the secret: its guesses differ where the scores so far are the same."]
    clues = {secret: _clues_so_far(secret, guesses) for secret, guesses in games.items()}
    fitting = Counter(step for steps in clues.values() for step in steps)
    if any(fitting[clues[fault.secret][-1]] > 1 for fault in faults):
        return []
    average = (sum(map(len, games.values())) + len(faults)) / len(games)
    return [
        "It stops once the code is certain, without guessing it. The challenge counts that last "
        f"guess, with which the average would be {average:.3f}."
    ]
