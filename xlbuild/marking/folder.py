"""Marks each file of a class, in processes of its own, so that one cannot harm the rest."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tqdm import tqdm

from xlbuild.engine.opening import open_workbook
from xlbuild.errors import InputError, whole_number
from xlbuild.marking.gathering import File, gather
from xlbuild.marking.keeping import Outputs
from xlbuild.marking.learners import Learner, learners_of
from xlbuild.marking.likeness import fingerprint
from xlbuild.marking.marks import Grade, Mark
from xlbuild.marking.own_flags import read_own_flags
from xlbuild.marking.tasks import flagged_tasks
from xlbuild.marking.workbook import report_on_answers, within_limits
from xlbuild.processes.pool import each_within
from xlbuild.verdicts.attempts import Request
from xlbuild.verdicts.report import Finding, Flags, Report

SECONDS, EXHAUSTIVE_SECONDS = 600, 3600  # for each file


class Job(NamedTuple):
    file: File
    flags: Flags
    request: Request
    spare_flags: Flags  # the whole class's


class Judged(NamedTuple):
    report: Report
    fingerprint: str = ""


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
        if not files:
            raise InputError(f"{outputs.source} has no files in it")
        learners, own = learners_of(files), read_own_flags(cells, files, quiet) if cells else {}
        outputs.require_safe([learner.label for learner in learners])
        jobs = [Job(file, *own.get(file.name, ({}, quiet)), flags) for file in files if file.path]
        judged = dict(_judge_all(jobs, seconds, request.effort.progress))
    judged |= {file: Judged(Report.undecided(file.trouble)) for file in files if not file.path}
    grades = _with_likenesses([_grade(learner, judged) for learner in learners])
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
            report = report_on_answers(
                model, job.request, job.flags, {} if job.flags else job.spare_flags
            )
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


def _grade(learner: Learner, judged: Mapping[File, Judged]) -> Grade:
    """For each task, the latest file that attempts it counts."""
    marks: list[Mark] = []
    counting: dict[str, File] = {}
    for file in learner.files:
        for task, report in judged[file].report.by_task().items():
            if task and (latest := counting.setdefault(task, file)) != file:
                reason = f"it is an earlier submission, and {latest.parts[-1]} counts in its place"
                earlier = Finding.undecided(report.headline.subject, reason)
                marks.append(
                    Mark(
                        file.name,
                        "",
                        replace(report, findings=[earlier], notes=()),
                        learner.label,
                        is_earlier=True,
                    )
                )
            else:
                marks.append(Mark(file.name, task, report, learner.label))
    prints = {judged[file].fingerprint for file in counting.values()} - {""}
    typed = next((mark.report.name for mark in marks if mark.report.name), "")
    return Grade(learner.label, typed or learner.name, learner.is_late, marks, frozenset(prints))


def _with_likenesses(grades: Sequence[Grade]) -> list[Grade]:
    owners = defaultdict(list)
    for grade in grades:
        for own in grade.fingerprints:
            owners[own].append(grade.learner)

    def noted(grade: Grade) -> Grade:
        others = sorted(
            {other for own in grade.fingerprints for other in owners[own]} - {grade.learner}
        )
        return replace(grade, marks=[replace(mark, same_as=others) for mark in grade.marks])

    return list(map(noted, grades))
