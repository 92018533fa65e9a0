"""Saves formulon work on formulas that go turn by turn, as a solver's do.

Later turns learn of the inputs only through a few *clues*: the formulas that read an input. Trials
whose first clues are the same share their first turns. So those clues are held at their values,
and formulon, which calculates only what has changed, leaves those turns alone.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from xlbuild.engine.formulon.engine import FormulonEngine
from xlbuild.engine.reading.cells import Cell, Trial, Value

WORTH_HOLDING = 0.001  # seconds of a trial for each clue. Asking for one takes half as long.
PLAIN_TRIALS = 6  # that are timed, and with which the quicker way must agree
MAX_CLUES = 60


class TurnByTurn:
    def __init__(self, engine: FormulonEngine) -> None:
        self.engine, circuit = engine, engine.circuit
        fed = {a for a, cells in circuit.members.items() if circuit.input_cells.intersection(cells)}
        clues = (c for c in circuit.in_order() if fed.intersection(circuit.formulas.get(c, ())))
        self.clues = list(islice(clues, MAX_CLUES))

    def calculate(self, trials: Sequence[Trial]) -> list[Trial]:
        chosen = range(0, len(trials), 1 + len(trials) // PLAIN_TRIALS)
        self.engine.calculate(trials[-1:])  # Loading is no part of a trial's time.
        started = time.process_time()
        plain = {at: self.engine.calculate([trials[at]])[0] for at in chosen}
        if time.process_time() - started > WORTH_HOLDING * len(chosen) * len(self.clues) > 0:
            results = dict(self._results(dict(enumerate(trials)), self.clues))
            if all(results[at] == result for at, result in plain.items()):
                return [results[at] for at in range(len(trials))]
        return self.engine.calculate(trials)

    def _results(self, trials: dict[int, Trial], clues: list[Cell]) -> Iterator[tuple[int, Trial]]:
        if len(trials) == 1 or not clues:
            yield from ((at, self.engine.calculate([trial])[0]) for at, trial in trials.items())
            return
        # To Python, TRUE is 1.
        groups: dict[tuple[type, Value | None], dict[int, Trial]] = defaultdict(dict)
        for at, trial in trials.items():
            value = self.engine.plain_value(clues[0], trial)
            groups[type(value), value][at] = trial
        for (_, value), group in groups.items():
            self.engine.hold(clues[0], value)
            yield from self._results(group, clues[1:])
        self.engine.hold(clues[0], None)

    def close(self) -> None:
        self.engine.close()
