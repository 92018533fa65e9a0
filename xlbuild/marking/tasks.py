"""The tasks that other people's workbooks may attempt: their flags, and how to find their cells."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from xlbuild.connect4.entries import case as connect4
from xlbuild.connect4.entries.locate import find_case
from xlbuild.engine.reading.cells import Area
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries import fixed, scorer, solver
from xlbuild.mastermind.entries.board import judge_board
from xlbuild.mastermind.entries.locate.fixed import find_fixed
from xlbuild.mastermind.entries.locate.scorer import find_scorer
from xlbuild.mastermind.entries.locate.solver import find_solver
from xlbuild.verdicts.labels import Survey
from xlbuild.verdicts.ranges import area_of
from xlbuild.verdicts.report import Finding, Report, as_flags
from xlbuild.verdicts.tasks import Flags, Found, Request, decide

RANGES_NEEDED = (
    "--code R --guess R with --blacks R --whites R or --score R for a scorer, "
    "--secret R --guesses R for a solver, --fixed R for a fixed set, "
    "or --moves R --results R for Connect 4"
)


@dataclass(frozen=True)
class Task:
    name: str
    subject: str
    flag_sets: tuple[tuple[str, ...], ...]  # Any one of them says where its cells are.
    judge_flags: Callable[[Model, Flags, Request], Finding]

    def judge(self, model: Model, flags: Flags, request: Request) -> Finding:
        finding = decide(self.name, self.subject, lambda: self.judge_flags(model, flags, request))
        return replace(finding, cells=flags)


SCORER = Task(
    scorer.TASK,
    scorer.SUBJECT,
    (("code", "guess", "blacks", "whites"), ("code", "guess", "score")),
    scorer.judge_flags,
)
SOLVER = Task(solver.TASK, solver.SUBJECT, (("secret", "guesses"),), solver.judge_flags)
FIXED = Task(fixed.TASK, fixed.SUBJECT, (("fixed",),), fixed.judge_flags)
CONNECT4 = Task(connect4.TASK, connect4.SUBJECT, (("moves", "results"),), connect4.judge_flags)
TASKS = (SCORER, SOLVER, FIXED, CONNECT4)
# Flags name the one row that is meant. A scorer that was found stands for its whole board.
WHEN_FOUND = {SCORER: replace(SCORER, judge_flags=judge_board)}


def flagged_tasks(flags: Flags) -> dict[Task, Flags]:
    """Each task that the flags are for. Refuses flags that say only half of where its cells are."""
    tasks: dict[Task, Flags] = {}
    for task in TASKS:
        own = {flag: flags[flag] for names in task.flag_sets for flag in names if flag in flags}
        if own and tuple(own) not in task.flag_sets:
            raise InputError(f"give {RANGES_NEEDED}")
        if own:
            tasks[task] = own
    if unknown := flags.keys() - {flag for own in tasks.values() for flag in own}:
        raise InputError(f"there is no range called {min(unknown)}; give {RANGES_NEEDED}")
    return tasks


def found_tasks(model: Model, request: Request) -> Report | None:
    """A finding on each task that the workbook shows. Beside those, a doubtful one is a note."""
    places = dict(_places(Survey(model), request))
    findings, doubts = [], []
    for task in (task for task in TASKS if task in places):
        found = places[task]
        if isinstance(found, InputError):
            findings.append(Finding.undecided(task.subject, str(found), task.name))
        elif finding := _judge(task, model, found, request):
            findings.append(finding)
        else:
            doubts.append((task, found))
    if findings:
        notes = [f"it may have a {task.name} too; try {as_flags(f.flags)}" for task, f in doubts]
        return Report(findings, notes)
    if not doubts:
        return None
    task, found = max(doubts, key=lambda doubt: doubt[1].may_pass)
    reason = (
        f"{model.path} is no xlbuild workbook and {found.doubt}, so say where its cells are; "
        f"perhaps {as_flags(found.flags)}"
    )
    return Report([Finding.undecided(task.subject, reason, task.name)])


def _places(survey: Survey, request: Request) -> Iterator[tuple[Task, Found | InputError]]:
    taken: list[Area] = []  # Scoring these guesses is part of their own task, and no other.
    finders: dict[Task, Callable[[], Found | None]] = {
        CONNECT4: lambda: find_case(survey),
        SOLVER: lambda: find_solver(survey, request),
        FIXED: lambda: find_fixed(survey, request, taken),
        SCORER: lambda: find_scorer(survey, request, taken),
    }
    for task, find in finders.items():
        try:
            found = find()
        except InputError as error:
            yield task, error
            continue
        if found:
            yield task, found
            for flag in found.flags.keys() & {"guesses", "fixed"}:
                taken.append(area_of(survey.model, flag, found.flags[flag]))


def _judge(task: Task, model: Model, found: Found, request: Request) -> Finding | None:
    """None where the cells are too doubtful for the verdict that they give."""
    if not found.may_pass:
        return None
    finding = WHEN_FOUND.get(task, task).judge(model, found.flags, request)
    return finding if found.may_fail or not (finding.wrong or finding.reason) else None
