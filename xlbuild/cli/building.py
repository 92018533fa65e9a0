"""A command for each entry in the list of workbooks, and `all`."""

from argparse import SUPPRESS
from functools import partial

from xlbuild import api
from xlbuild.cli.arguments import Commands, Parser, add_command, add_file_flags
from xlbuild.cli.printing import DONE, open_file, print_table, tell
from xlbuild.workbooks import OUTPUT, WORKBOOKS, Option, Workbook


def add_commands(commands: Commands) -> None:
    for name, workbook in WORKBOOKS.items():
        uses, run = ["--open", *workbook.examples], partial(_build, workbook)
        command = add_command(commands, name, f"build {workbook.summary}", uses, run)
        add_file_flags(command, workbook.path_in(OUTPUT).as_posix())
        for option in workbook.options:
            _add_option(command, option)
    command = add_command(commands, "all", "build every workbook", ["--open", "-o games"], _all)
    add_file_flags(command, f"the folder {OUTPUT}")


def _add_option(command: Parser, option: Option) -> None:
    spellings = option.spellings.split()
    add = partial(command.add_argument, help=option.help, default=SUPPRESS)
    if option.spellings.isupper():
        add(option.spellings.lower(), metavar=option.spellings, nargs="?")
    elif option.spellings.startswith("--no-"):
        add(*spellings, dest=spellings[0].removeprefix("--no-"), action="store_false")
    elif option.takes is None:
        add(*spellings, action="store_true")
    elif isinstance(option.takes, tuple):
        add(*spellings, type=str.lower, choices=option.takes)
    else:
        metavar = "N" if option.takes is int else "NAME" if option.takes is str else "FILE"
        add(*spellings, type=option.takes, metavar=metavar)


def _build(
    workbook: Workbook, output: str | None, force: bool, then_open: bool, **options: object
) -> int:
    book = workbook.declare(**options)
    path = workbook.write(book, output, force)
    for notice in book.notices:
        tell(notice)
    print_table(book.summary)
    print(path)
    if then_open:
        open_file(path)
    return DONE


def _all(output: str | None, force: bool, then_open: bool) -> int:
    paths = api.build_all(output, force=force)
    print(*paths, sep="\n")
    if then_open:
        open_file(paths[0].parent)
    return DONE
