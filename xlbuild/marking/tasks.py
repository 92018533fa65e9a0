"""The one list of tasks. `check`, `mark`, their help pages and the gradebook all read it.

An entry names its module in text, so that `--help` starts quickly.
"""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from xlbuild.errors import InputError
from xlbuild.verdicts.findings import Flags

if TYPE_CHECKING:
    from xlbuild.engine.reading.model import Model
    from xlbuild.verdicts.attempts import Attempt, Request


@dataclass(frozen=True)
class Task:
    name: str
    what: str  # such as "a scorer"
    subject: str  # in a report
    part: str  # what the hand-out calls it
    read_by: str  # the module that has `flagged(model, flags, request) -> Attempt`
    flags: Flags  # each with its help
    either: tuple[tuple[str, ...], ...] = ()  # the sets of flags that will do, if not all of them

    @property
    def flag_sets(self) -> tuple[tuple[str, ...], ...]:
        return self.either or (tuple(self.flags),)

    def flagged(self, model: "Model", flags: Flags, request: "Request") -> "Attempt":
        attempt: Attempt = import_module(self.read_by).flagged(model, flags, request)
        return attempt


_ENTRIES = (
    Task(
        "scorer",
        "a scorer",
        "The scorer",
        "Part 1",
        "xlbuild.mastermind.entries.scorer",
        {
            "code": "the cells of the code, or one cell with all its pegs",
            "guess": "the cells of the guess",
            "blacks": "the cell with the number of black pegs",
            "whites": "the cell with the number of white pegs",
            "score": "in place of those two: a cell such as BBW or 2-1, or a row of key cells",
        },
        (("code", "guess", "blacks", "whites"), ("code", "guess", "score")),
    ),
    Task(
        "solver",
        "a solver",
        "The solver",
        "Part 2",
        "xlbuild.mastermind.entries.solver",
        {"secret": "the cells of the secret", "guesses": "its guesses, one to a row"},
    ),
    Task(
        "fixed",
        "a fixed set",
        "The fixed set",
        "Part 3",
        "xlbuild.mastermind.entries.fixed",
        {"fixed": "its guesses, one to a row"},
    ),
    Task(
        "connect4",
        "a Connect 4 model",
        "The Connect 4 model",
        "Model",
        "xlbuild.connect4.entries.model",
        {
            "moves": "the cell with the moves",
            "results": "up to four cells: the winner, the pieces played, the final column and row",
        },
    ),
    Task(
        "answers",
        "Connect 4 answers",
        "The Connect 4 answers",
        "Games",
        "xlbuild.connect4.entries.answers",
        {"games": "the games, one to a row", "answers": "the four results beside each game"},
    ),
)
TASKS = {task.name: task for task in _ENTRIES}
FLAGS = [flag for task in _ENTRIES for flag in task.flags]
RANGES_NEEDED = "; ".join(
    " or ".join(" ".join(f"--{flag} R" for flag in flags) for flags in task.flag_sets)
    + f" for {task.what}"
    for task in _ENTRIES
)


def flagged_tasks(flags: Flags) -> dict[str, Flags]:
    """Each task that the flags are for. Refuses flags that say only half of where its cells are."""
    if unknown := flags.keys() - set(FLAGS):
        raise InputError(f"there is no range called {min(unknown)}; give {RANGES_NEEDED}")
    tasks = {t.name: {f: flags[f] for f in t.flags if f in flags} for t in TASKS.values()}
    if any(own and tuple(own) not in TASKS[name].flag_sets for name, own in tasks.items()):
        raise InputError(f"give {RANGES_NEEDED}")
    return {name: own for name, own in tasks.items() if own}
