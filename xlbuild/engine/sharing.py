"""Shares a slow engine's trials among the cores."""

import time
from collections.abc import Sequence

from xlbuild.engine.reading.cells import Trial, flat
from xlbuild.engine.reading.circuit import Circuit, Engine, Start
from xlbuild.errors import InputError
from xlbuild.processes.pool import Pool, cores

WORTH_SHARING = 8  # seconds of work left. Each worker takes about one to start.
SHARE = 0.5  # seconds of work that are handed out at a time


class SharedEngine:
    """Calculates in this process until it is clear that more of them would be quicker."""

    def __init__(self, start: Start, circuit: Circuit) -> None:
        self.own, self.helper = start(circuit), _Helper(start, circuit)
        self.pool: Pool | None = None

    def calculate(self, trials: Sequence[Trial]) -> list[Trial]:
        results: list[Trial] = []
        if cores() == 1:
            return self.own.calculate(trials)
        size = 1
        while (done := len(results)) < len(trials):
            started = time.perf_counter()
            results += self.own.calculate(trials[done : done + size])
            seconds = time.perf_counter() - started
            each, left = seconds / (len(results) - done), trials[len(results) :]
            # A short batch is mostly the cost of loading, and says little about the others.
            if done and seconds > SHARE and each * len(left) > WORTH_SHARING:
                return results + self._share(left, 1 + int(SHARE / each))
            size *= 4
        return results

    def _share(self, trials: Sequence[Trial], size: int) -> list[Trial]:
        self.pool = self.pool or Pool(self.helper)
        shares = [(start, trials[start : start + size]) for start in range(0, len(trials), size)]
        results = {}
        for (start, _), result in self.pool.each(shares):
            if isinstance(result, ChildProcessError):
                raise InputError("cannot judge this: it needs too much memory")
            if isinstance(result, Exception):
                raise result
            results[start] = result
        return flat(results[start] for start, _ in shares)

    def close(self) -> None:
        if self.pool:
            self.pool.close()
        self.own.close()


class _Helper:
    """What each worker gets. It starts an engine of its own for its first share."""

    def __init__(self, start: Start, circuit: Circuit) -> None:
        self.start, self.circuit = start, circuit
        self.engine: Engine | None = None

    def __call__(self, share: tuple[int, Sequence[Trial]]) -> list[Trial]:
        self.engine = self.engine or self.start(self.circuit)
        return self.engine.calculate(share[1])
