"""Judges one workbook: by its flags, as one of ours, or from the answers that are found in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from xlbuild.connect4.entries import catalogue as connect4
from xlbuild.connect4.entries.games import typed_games
from xlbuild.engine.opening import open_workbook
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import split
from xlbuild.errors import InputError
from xlbuild.marking.tasks import RANGES_NEEDED, TASKS, flagged_tasks
from xlbuild.mastermind.entries import catalogue as mastermind
from xlbuild.sheet.listing import SHEET
from xlbuild.verdicts.attempts import Attempt, Request, finding_on
from xlbuild.verdicts.edits import edited_cells, listed_blocks
from xlbuild.verdicts.findings import Effort, Finding, Flags
from xlbuild.verdicts.labels import Survey
from xlbuild.verdicts.report import NoVerdict, Report
from xlbuild.workbooks import WORKBOOKS, Workbook


def check(path: Path, flags: Flags, request: Request) -> Report:
    """Raises NoVerdict unless a task is wrong, or all are right."""
    flagged_tasks(flags)  # Bad flags should not wait for a large file.
    with within_limits(path):
        model = open_workbook(path)
        workbook = None if flags else recognise(model)
        if workbook and not workbook.is_hand_out:
            report = _report_on_ours(model, workbook, request.effort)
        else:
            found = _flagged(model, flags, request) if flags else _found(model, workbook, request)
            report = _judged(model, found, workbook)
    if report.verdict == "none":
        raise NoVerdict(report)
    return report


@contextmanager
def within_limits(path: Path) -> Iterator[None]:
    try:
        yield
    except RecursionError as error:
        raise InputError(
            f"{path} has names or formulas that lie too deep inside one another; simplify them"
        ) from error


def recognise(model: Model) -> Workbook | None:
    return next((book for book in WORKBOOKS.values() if book.checks.recognises(model)), None)


def report_for_a_class(model: Model, request: Request, own: Flags, shared: Flags) -> Report:
    """A report on every task. A file's `own` flags decide theirs, and `shared` ones may help."""
    workbook, given = recognise(model), _flagged(model, own, request)
    found = [a for a in _found(model, workbook, request) if all(a.task != g.task for g in given)]
    attempts = given + found
    is_ours = workbook and not workbook.is_hand_out
    for spare in _flagged(model, shared, request) if not is_ours else ():
        rivals = [attempt for attempt in attempts if attempt.task == spare.task]
        if any(spare.cells == rival.cells for rival in rivals if rival not in given):
            attempts = [spare, *(attempt for attempt in attempts if attempt not in rivals)]
        elif all(attempt.doubt for attempt in rivals or (given + found)):
            finding = finding_on(model, "", [spare])
            # With no verdict, the flags were for other files.
            if not finding.reason or not attempts:
                decided = replace(spare, judge=partial(_already, finding))
                attempts = [decided, *(attempt for attempt in attempts if attempt not in rivals)]
    return _judged(model, attempts, workbook)


def _already(finding: Finding, model: Model) -> Finding:
    return finding


def _flagged(model: Model, flags: Flags, request: Request) -> list[Attempt]:
    return [TASKS[name].flagged(model, own, request) for name, own in flagged_tasks(flags).items()]


def _found(model: Model, workbook: Workbook | None, request: Request) -> list[Attempt]:
    """The attempts. In one of our workbooks, only those in its answer cells or on a new sheet."""
    attempts = workbook.answers(model, request) if workbook else []
    if workbook and not workbook.is_hand_out:
        return attempts
    ours = own_sheets(model, workbook)
    survey = Survey(model, [sheet for sheet in model.sheets if sheet not in ours])
    if not any(cell.sheet not in ours for cell in (*model.formulas, *model.constants)):
        return attempts
    # A new sheet may hold only the helpers of an answer that is where it belongs.
    named = filter(None, map(model.area, workbook.names if workbook else ()))
    cells = [cell for area in named for cell in model.filled(area) if cell in model.formulas]
    taken = survey.flow.before(cells) if cells else set()
    found = connect4.find_attempts(survey, request, taken)
    if found:  # A board of moves looks much like one of pegs.
        taken |= survey.flow.after(cell for game in typed_games(model) for cell in game.cells())
    found += mastermind.find_attempts(survey, request, taken)
    tasks = {attempt.task for attempt in attempts}
    return attempts + [a for a in found if not (a.doubt and a.task in tasks)]


def own_sheets(model: Model, workbook: Workbook | None) -> set[str]:
    """The sheets that a hand-out came with, under whatever names they now have."""
    if workbook is None:
        return set()
    named = filter(None, map(model.area, workbook.names))
    blocks = list(listed_blocks(model))
    read = (
        model.area(text, own.sheet) for own, formula in blocks for text in split(formula).addresses
    )
    areas = (*named, *(area for area, _ in blocks), *filter(None, read))
    return {SHEET, *(area.sheet for area in areas)}


def _judged(model: Model, attempts: Sequence[Attempt], workbook: Workbook | None) -> Report:
    """A finding on each task. Beside those, a task that is only suspected becomes a note."""
    if not attempts:
        return replace(Report.undecided(_why_no_answer(model, workbook)), name=_author(model))
    findings, suspected = list[Finding](), list[Finding]()
    for task in TASKS.values():
        if own := [attempt for attempt in attempts if attempt.task == task.name]:
            subject = task.part if workbook and workbook.is_hand_out else task.subject
            finding = finding_on(model, subject, own)
            is_sure = finding.verdict == "right" or not all(attempt.doubt for attempt in own)
            (findings if is_sure else suspected).append(finding)
    notes = [f"it may have {TASKS[f.task].what} too: {f.reason}" for f in suspected]
    return Report(findings or suspected[:1], notes if findings else (), _author(model))


def _why_no_answer(model: Model, workbook: Workbook | None) -> str:
    if workbook is None:
        return (
            f"{model.path} is no xlbuild workbook, and its labels do not show a task, so say "
            f"where its cells are: {RANGES_NEEDED}"
        )
    if workbook.is_hand_out:
        return f"no part is attempted in {model.path}; fill in its yellow cells"
    return f"{model.path} is xlbuild's own {workbook.command} workbook, which is no one's answer"


def _report_on_ours(model: Model, workbook: Workbook, effort: Effort) -> Report:
    task = f"xlbuild {workbook.command}"
    edited = edited_cells(model)
    if workbook.typed_over:
        edited = [cell for cell in edited if cell not in model.formulas]
    if edited:
        effort = replace(effort, more_games=True)
    try:
        findings = [
            replace(f, task=task, retest=None) for f in workbook.checks.check(model, effort)
        ]
    except InputError as error:
        findings = [replace(Report.undecided(str(error)).headline, task=task)]
    if not edited:
        return Report(findings)
    first, *others = edited
    cells = f"{first} and {len(others):,} more cells differ" if others else f"{first} differs"
    return Report(
        findings, [f"{cells} from the Formulas sheet; sample games can miss a rare fault"]
    )


def _author(model: Model) -> str:
    area = model.area_on_any_sheet("YourName")
    return " ".join(str(model.constants.get(area.first, "")).split()) if area else ""
