"""The `check` and `mark` commands."""

import json
from pathlib import Path

from xlbuild import api
from xlbuild.cli.arguments import Commands, Parser, add_command, add_file_flags
from xlbuild.cli.printing import DONE, FAULT, open_file, print_table, tell
from xlbuild.errors import InputError

RANGES = {
    "someone else's scorer (R is a range or a defined name)": {
        "code": "the cells of the code, or one cell with all its pegs",
        "guess": "the cells of the guess",
        "blacks": "the cell with the number of black pegs",
        "whites": "the cell with the number of white pegs",
        "score": "in place of those two: a cell such as BBW or 2-1, or a row of key cells",
    },
    "someone else's solver": {
        "secret": "the cells of the secret",
        "guesses": "its guesses, one to a row",
    },
    "someone else's fixed set": {"fixed": "its guesses, one to a row"},
    "someone else's model of the Connect 4 case": {
        "moves": "the cell with the moves",
        "results": "four cells: the winner, the pieces played, the final column and row",
    },
}


def add_commands(commands: Commands) -> None:
    summary = "compare a workbook's formulas with the rules (exit status 1 if they differ)"
    uses = [
        "output/mastermind.xlsx --exhaustive",
        "labelled.xlsx",
        "mine.xlsx --code A1:D1 --guess A2:D2 --blacks F1 --whites G1",
        "solver.xlsx --secret Secret --guesses \"'My solver'!B3:E14\"",
    ]
    check = add_command(commands, "check", summary, uses, _check)
    check.add_argument("file", metavar="FILE", help="an .xlsx, .xlsm or .ods file; it is only read")
    _add_shared_flags(check, "print one JSON object")

    summary = "check every workbook in a folder, and write a mark sheet"
    uses = ["entries --open", "entries --code A1:D1 --guess A2:D2 --blacks F1 --whites G1"]
    mark = add_command(commands, "mark", summary, uses, _mark)
    folder = "its files are only read; ranges apply to those whose cells cannot be found"
    mark.add_argument("folder", metavar="FOLDER", help=folder)
    limit = "for each file (default: 600, or 3600 with --exhaustive)"
    mark.add_argument("--time-limit", type=int, metavar="SECONDS", help=limit)
    add_file_flags(mark, api.MARKS.as_posix())
    _add_shared_flags(mark, "print a JSON list, with an object for each task in each file")


def _add_shared_flags(command: Parser, json_means: str) -> None:
    add = command.add_argument
    add("--exhaustive", action="store_true", help="try every code with every guess")
    add("--json", action="store_true", dest="as_json", help=json_means)
    colours = "of someone else's game (default: those that it offers, or 6)"
    add("--colours", "--colors", type=int, metavar="N", help=colours)
    add("--symbols", metavar="A,B,...", help="the colours, when they are not numbers")
    for title, flags in RANGES.items():
        group = command.add_argument_group(title)
        for name, means in flags.items():
            group.add_argument(f"--{name}", metavar="R", help=means)


def _check(
    file: str,
    colours: int | None,
    symbols: str | None,
    exhaustive: bool,
    as_json: bool,
    **ranges: str | None,
) -> int:
    from xlbuild.verdicts.report import Finding, NoVerdict, Report

    def show(report: Report) -> None:
        print(json.dumps(report.as_json()) if as_json else report.as_text())

    try:
        report = api.check_workbook(
            file, colours=colours, symbols=symbols, exhaustive=exhaustive, progress=True, **ranges
        )
    except InputError as error:
        undecided = Report([Finding.undecided("The workbook", str(error))])
        report = error.report if isinstance(error, NoVerdict) else undecided
        if as_json or not all(finding.reason for finding in report.findings):
            show(report)
        raise
    for warning in report.warnings:
        tell(f"warning: {warning}")
    show(report)
    return DONE if report.ok else FAULT


def _mark(
    folder: str,
    output: str | None,
    force: bool,
    then_open: bool,
    time_limit: int | None,
    colours: int | None,
    symbols: str | None,
    exhaustive: bool,
    as_json: bool,
    **ranges: str | None,
) -> int:
    from xlbuild.marking.marks import VERDICTS, tally

    path = api.MARKS if output is None else Path(output)
    marks = api.mark_folder(
        folder,
        path,
        force=force,
        time_limit=time_limit,
        colours=colours,
        symbols=symbols,
        exhaustive=exhaustive,
        progress=True,
        **ranges,
    )
    if as_json:
        print(json.dumps([mark.as_json() for mark in marks]))
    else:
        print_table([(m.file, m.task or "-", VERDICTS[m.verdict], m.summary) for m in marks])
        print(f"{tally(marks)}. Wrote {path}")
    if then_open:
        open_file(path)
    return DONE
