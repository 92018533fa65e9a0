"""What a command hands back: an exit status, messages, tables, or an opened file."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from xlbuild.files.showing import one_line

DONE, FAULT, REFUSED, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 130, 141


def tell(message: str) -> None:
    """One line on standard error."""
    try:
        print("xlbuild:", one_line(message), file=sys.stderr)
    except OSError:
        _give_up_on(sys.stderr)


def flush_output() -> None:
    """Meet a full disk or a closed pipe now, while there is time to report it."""
    try:
        print(end="", flush=True)
    except OSError:
        _give_up_on(sys.stdout)
        raise


def _give_up_on(stream: TextIO) -> None:
    """Drop what could not be written, or Python would try again on leaving, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_table(rows: Sequence[Sequence[object]]) -> None:
    table = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def open_file(path: Path) -> None:
    """Show a file or a folder in the program that the system has for it."""
    try:
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            quiet = subprocess.DEVNULL
            subprocess.Popen(
                [opener, path.resolve()], stdout=quiet, stderr=quiet, start_new_session=True
            )
    except OSError as error:
        tell(f"found no program to open {path} ({error.strerror}); open it yourself")
