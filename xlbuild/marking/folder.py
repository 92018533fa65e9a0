"""Marks each workbook in a folder, in processes of its own, so that one cannot harm the rest."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from tqdm import tqdm

from xlbuild.engine.reading.model import read_model
from xlbuild.errors import InputError, whole_number
from xlbuild.files.saving import require_writable, save
from xlbuild.marking.mark_sheet import declare
from xlbuild.marking.marks import Mark
from xlbuild.marking.tasks import flagged_tasks
from xlbuild.marking.workbook import recognise, report_on
from xlbuild.processes.pool import each_within
from xlbuild.sheet.render import render
from xlbuild.verdicts.report import Finding, Report
from xlbuild.verdicts.tasks import Flags, Request

SECONDS, EXHAUSTIVE_SECONDS = 600, 3600  # for each file
# Those that cannot be read get a row too, which says how to save them.
SPREADSHEETS = (".xlsx", ".xlsm", ".ods", ".xls", ".xlsb", ".xltx", ".xltm", ".numbers")
NOT_ENTRIES = ("~$", ".")  # Excel's lock files; LibreOffice's, and macOS's own notes


def mark(
    folder: Path, output: Path, force: bool, flags: Flags, request: Request, seconds: int | None
) -> list[Mark]:
    flagged_tasks(flags)  # Refuses half a task's flags now, and not once for each file.
    if seconds is None:
        seconds = EXHAUSTIVE_SECONDS if request.effort.exhaustive else SECONDS
    whole_number("time limit", seconds, 1, 1_000_000)
    require_writable(output, force=force)
    paths = [path for path in entries(folder) if path.resolve() != output.resolve()]
    if not paths:
        raise InputError(f"{folder} has no .xlsx, .xlsm or .ods file; its subfolders are not read")
    # Large files start first, so that the slowest does not run on alone at the end.
    reports = dict(_reports(sorted(paths, key=_size, reverse=True), flags, request, seconds))
    marks = [
        Mark(path.name, task, part)
        for path in paths
        for task, part in _naming_only(path, reports[path]).by_task().items()
    ]
    save(render(declare(folder.resolve().name, marks)), output, force=force)
    return marks


def entries(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except NotADirectoryError as error:
        raise InputError(f"{folder} is no folder; for one file, use xlbuild check") from error
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}. Check the path.") from error
    return [
        path
        for path in paths
        if path.suffix.lower() in SPREADSHEETS
        and not path.name.startswith(NOT_ENTRIES)
        and not path.is_dir()
    ]


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _reports(
    paths: list[Path], flags: Flags, request: Request, seconds: int
) -> Iterator[tuple[Path, Report]]:
    quiet = replace(request, effort=replace(request.effort, progress=False))
    hidden = None if request.effort.progress else True
    with closing(each_within(seconds, partial(_report, flags=flags, request=quiet), paths)) as done:
        for path, result in tqdm(done, "Marking", len(paths), False, unit=" files", disable=hidden):
            if isinstance(result, Exception):
                result = Report([Finding.undecided("The workbook", _trouble(result, seconds))])
            yield path, result


def _trouble(error: Exception, seconds: int) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, TimeoutError):
        return f"it was not finished after {seconds:,} s; see --time-limit"
    if isinstance(error, ChildProcessError | MemoryError):
        return "it stopped the process that was calculating it, perhaps for want of memory"
    return f"xlbuild failed on it ({type(error).__name__}: {error})"


def _report(path: Path, flags: Flags, request: Request) -> Report:
    """The flags and --symbols are for files that cannot be read without them."""
    model = read_model(path)
    report = report_on(model, {}, replace(request, symbols=()))
    if recognise(model):
        return report
    if request.symbols and _is_undecided(report):
        report = report_on(model, {}, request)
    if flags and _is_undecided(report) and not any(f.cells for f in report.findings):
        report = report_on(model, flags, replace(request, symbols=()))
        if request.symbols and _is_undecided(report):
            report = report_on(model, flags, request)
        if judged := [finding for finding in report.findings if not finding.reason]:
            return replace(report, findings=judged)  # The other flags were for other files.
    return report


def _is_undecided(report: Report) -> bool:
    return all(finding.reason for finding in report.findings)


def _naming_only(path: Path, report: Report) -> Report:
    """The sheet is handed round, so its reasons leave out where the marker keeps the files."""
    findings = [replace(f, reason=f.reason.replace(str(path), path.name)) for f in report.findings]
    return replace(report, findings=findings)
