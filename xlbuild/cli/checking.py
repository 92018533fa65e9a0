"""The `check` and `mark` commands."""

import json
from pathlib import Path
from typing import Any

from xlbuild import api
from xlbuild.cli.arguments import Commands, Parser, add_command, add_file_flags
from xlbuild.cli.printing import DONE, FAULT, open_file, print_table, tell
from xlbuild.errors import InputError
from xlbuild.files.showing import in_lines, one_line
from xlbuild.marking.tasks import TASKS


def add_commands(commands: Commands) -> None:
    summary = "compare a workbook's formulas with the rules (exit status 1 if they differ)"
    uses = [
        "output/mastermind.xlsx --exhaustive",
        "labelled.xlsx",
        "mine.xlsx --code A1:D1 --guess A2:D2 --blacks F1 --whites G1",
        "solver.xlsx --secret Secret --guesses \"'My solver'!B3:E14\"",
    ]
    check = add_command(commands, "check", summary, uses, _check)
    check.add_argument("file", metavar="FILE", help="an .xlsx, .ods or .xls file; it is only read")
    _add_shared_flags(check, "print one JSON object")

    summary = "mark a class's folder or zip, and write grades and feedback"
    uses = ["entries --open", "7A.zip -o 7A.csv --feedback 7A-feedback"]
    mark = add_command(commands, "mark", summary, uses, _mark)
    add = mark.add_argument
    folder = "or a zip. It is only read; ranges apply to files whose cells cannot be found"
    add("folder", metavar="FOLDER", help=folder)
    add("--subfolders", action="store_true", help="read those too, each as one learner's")
    add("--feedback", metavar="FOLDER", help="write a page for each learner there")
    add("--cells", metavar="FILE", help="a CSV of file and flags, for files that need their own")
    limit = "for each file (default: 600, or 3600 with --exhaustive)"
    add("--time-limit", type=int, metavar="SECONDS", help=limit)
    add_file_flags(mark, f"{api.MARKS.as_posix()}; a .csv gets the gradebook")
    _add_shared_flags(mark, "print a JSON list, with an object for each task in each file")


def _add_shared_flags(command: Parser, json_means: str) -> None:
    add = command.add_argument
    add("--exhaustive", action="store_true", help="try every code with every guess, however slow")
    add("--json", action="store_true", dest="as_json", help=json_means)
    colours = "of someone else's game (default: those that it offers, or 6)"
    add("--colours", "--colors", type=int, metavar="N", help=colours)
    add("--symbols", metavar="A,B,...", help="the colours, when they are not numbers")
    repeats = "try only codes and guesses whose pegs all differ"
    add("--no-repeats", action="store_false", dest="repeats", help=repeats)
    for task in TASKS.values():
        group = command.add_argument_group(f"{task.what} (R is a range or a defined name)")
        for name, means in task.flags.items():
            group.add_argument(f"--{name}", metavar="R", help=means)


def _check(file: str, as_json: bool, **options: Any) -> int:
    from xlbuild.verdicts.report import NoVerdict, Report

    def show(report: Report) -> None:
        print(json.dumps(report.as_json()) if as_json else in_lines(report.as_text()))

    try:
        report = api.check_workbook(file, progress=True, **options)
    except InputError as error:
        report = error.report if isinstance(error, NoVerdict) else Report.undecided(str(error))
        if as_json or not all(finding.reason for finding in report.findings):
            show(report)
        raise
    for warning in report.warnings:
        tell(f"warning: {warning}")
    show(report)
    return DONE if report.ok else FAULT


def _mark(folder: str, output: str | None, then_open: bool, as_json: bool, **options: Any) -> int:
    from xlbuild.marking.marks import VERDICTS, tally

    path = api.MARKS if output is None else Path(output)
    marks = api.mark_folder(folder, path, progress=True, **options)
    if as_json:
        print(json.dumps([mark.as_json() for mark in marks]))
    else:
        print_table([(m.file, m.task or "-", VERDICTS[m.verdict], m.summary) for m in marks])
        pages = f", and a page for each learner in {options['feedback']}" * bool(
            options["feedback"]
        )
        print(one_line(f"{tally(marks)}. Wrote {path}{pages}"))
    if then_open:
        open_file(path)
    return DONE
