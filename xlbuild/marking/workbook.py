"""Judges one workbook: by its flags, as one of ours, or from the cells that can be found in it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from xlbuild.engine.reading.model import Model, read_model
from xlbuild.errors import InputError, whole_number
from xlbuild.marking.tasks import RANGES_NEEDED, flagged_tasks, found_tasks
from xlbuild.mastermind.entries.palette import distinct
from xlbuild.mastermind.rules import MAX_COLOURS
from xlbuild.verdicts.edits import edited_cells
from xlbuild.verdicts.report import Effort, Finding, NoVerdict, Report
from xlbuild.verdicts.tasks import Flags, Request
from xlbuild.workbooks import WORKBOOKS, Workbook


def make_request(
    colours: int | None, symbols: str | Sequence[str] | None, exhaustive: bool, progress: bool
) -> Request:
    if colours is not None:
        whole_number("colours", colours, 2, MAX_COLOURS)
    listed = symbols.split(",") if isinstance(symbols, str) else symbols or ()
    names = [name for symbol in listed if (name := str(symbol).strip())]
    if symbols is not None and not 2 <= len(distinct(names)) == len(names) <= MAX_COLOURS:
        raise InputError(
            f"--symbols must be 2 to {MAX_COLOURS} different colours with commas between them, "
            "such as A,B,C,D,E,F"
        )
    if names and colours not in (None, len(names)):
        raise InputError(f"--symbols names {len(names)} colours, so leave out --colours {colours}")
    return Request(Effort(exhaustive, more_games=exhaustive, progress=progress), colours, names)


def check(path: Path, flags: Flags, request: Request) -> Report:
    """Raises NoVerdict unless a task is wrong, or all are right."""
    flagged_tasks(flags)  # Bad flags should not wait for a large file.
    report = report_on(read_model(path), flags, request)
    if report.verdict == "none":
        raise NoVerdict(report)
    return report


def report_on(model: Model, flags: Flags, request: Request) -> Report:
    if flags:
        tasks = flagged_tasks(flags).items()
        report = Report([task.judge(model, own, request) for task, own in tasks])
    elif workbook := recognise(model):
        report = _report_on_ours(model, workbook, request.effort)
    else:
        reason = (
            f"{model.path} is no xlbuild workbook, and its labels do not show a task, so say "
            f"where its cells are: {RANGES_NEEDED}"
        )
        report = found_tasks(model, request) or Report([Finding.undecided("The workbook", reason)])
    return replace(report, name=_author(model))


def recognise(model: Model) -> Workbook | None:
    return next((book for book in WORKBOOKS.values() if book.checks.recognises(model)), None)


def _report_on_ours(model: Model, workbook: Workbook, effort: Effort) -> Report:
    task = f"xlbuild {workbook.command}"
    edited = edited_cells(model)
    if workbook.typed_over:
        edited = [cell for cell in edited if cell not in model.formulas]
    if edited:
        effort = replace(effort, more_games=True)
    try:
        findings = [replace(f, task=f.task or task) for f in workbook.checks.check(model, effort)]
    except InputError as error:
        return Report([Finding.undecided("The workbook", str(error), task)])
    if not edited:
        return Report(findings)
    first, *others = edited
    cells = f"{first} and {len(others):,} more cells differ" if others else f"{first} differs"
    return Report(
        findings, [f"{cells} from the Formulas sheet; sample games can miss a rare fault"]
    )


def _author(model: Model) -> str:
    area = model.area_on_any_sheet("YourName")
    return " ".join(str(model.shown(area.first)).split()) if area else ""
