"""Marks each file of a class, in processes of its own, so that one cannot harm the rest."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tqdm import tqdm

from xlbuild.engine.opening import open_workbook
from xlbuild.errors import InputError, whole_number
from xlbuild.marking.gathering import File, gather
from xlbuild.marking.grading import Judged, grades_of
from xlbuild.marking.keeping import Outputs
from xlbuild.marking.learners import learners_of
from xlbuild.marking.likeness import fingerprint
from xlbuild.marking.marks import Mark
from xlbuild.marking.own_flags import read_own_flags
from xlbuild.marking.tasks import flagged_tasks
from xlbuild.marking.workbook import report_for_a_class, within_limits
from xlbuild.processes.pool import each_within
from xlbuild.verdicts.attempts import Request
from xlbuild.verdicts.findings import Flags
from xlbuild.verdicts.report import Report

SECONDS, EXHAUSTIVE_SECONDS = 600, 3600  # for each file


class Job(NamedTuple):
    file: File
    flags: Flags
    request: Request
    spare_flags: Flags  # the whole class's


def mark(
    outputs: Outputs,
    subfolders: bool,
    cells: Path | None,
    flags: Flags,
    request: Request,
    seconds: int | None,
) -> list[Mark]:
    flagged_tasks(flags)  # Refuses half a task's flags now, and not once for each file.
    if seconds is None:
        seconds = EXHAUSTIVE_SECONDS if request.effort.exhaustive else SECONDS
    whole_number("time limit", seconds, 1, 1_000_000)
    quiet = replace(request, effort=replace(request.effort, progress=False), is_for_a_class=True)
    with TemporaryDirectory(prefix="xlbuild-") as scratch:
        ours = [path for path in (outputs.sheet, outputs.pages, cells) if path]
        files = gather(outputs.source, Path(scratch), subfolders, ours)
        with suppress(OSError):  # If no zip filled it, not even a kill should leave it behind.
            Path(scratch).rmdir()
        if not files:
            raise InputError(f"{outputs.source} has no files in it")
        learners, own = learners_of(files), read_own_flags(cells, files, quiet) if cells else {}
        outputs.require_safe([learner.label for learner in learners])
        jobs = [Job(file, *own.get(file.name, ({}, quiet)), flags) for file in files if file.path]
        judged = dict(_judge_all(jobs, seconds, request.effort.progress))
    judged |= {file: Judged(Report.undecided(file.trouble)) for file in files if not file.path}
    grades = grades_of(learners, judged)
    outputs.keep(grades)
    return [mark for grade in grades for mark in grade.marks]


def _judge_all(jobs: Sequence[Job], seconds: int, progress: bool) -> Iterator[tuple[File, Judged]]:
    # Large files start first, so that the slowest does not run on alone at the end.
    jobs = sorted(jobs, key=lambda job: -job.file.path.stat().st_size if job.file.path else 0)
    hidden = None if progress else True
    with closing(each_within(seconds, _judge, jobs)) as done:
        for job, result in tqdm(done, "Marking", len(jobs), False, unit=" files", disable=hidden):
            if isinstance(result, Exception):
                # The sheet is handed round, so it leaves out where the marker keeps the files.
                reason = _trouble(result, seconds).replace(str(job.file.path), job.file.parts[-1])
                result = Judged(Report.undecided(reason))
            yield job.file, result


def _judge(job: Job) -> Judged | InputError:
    assert job.file.path
    try:
        with within_limits(job.file.path):
            model = open_workbook(job.file.path)
            model.path = Path(job.file.parts[-1])
            report = report_for_a_class(model, job.request, job.flags, job.spare_flags)
            return Judged(report, fingerprint(model, report))
    except InputError as error:
        # Raising it would cost the worker, and the LibreOffice that it has.
        return error


def _trouble(error: Exception, seconds: int) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, TimeoutError):
        return f"it was not finished after {seconds:,} s; see --time-limit"
    if isinstance(error, ChildProcessError | MemoryError):
        return "it stopped the process that was calculating it, perhaps for want of memory"
    return f"xlbuild failed on it ({type(error).__name__}: {error})"
