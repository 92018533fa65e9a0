"""The command line. Each module here adds its commands to the parser, and runs them."""

import argparse
import gc
import io
import sys
from collections.abc import Sequence

from xlbuild import __version__
from xlbuild.cli import building, checking, strategies
from xlbuild.cli.arguments import Parser, examples
from xlbuild.cli.printing import DONE, INTERRUPTED, PIPE_CLOSED, REFUSED, flush_output, tell
from xlbuild.errors import InputError
from xlbuild.processes.stopping import stoppable


def parser() -> Parser:
    main = Parser(
        prog="xlbuild",
        description="Build Mastermind and Connect 4 as .xlsx workbooks that run on formulas alone.",
        epilog=examples("mastermind --open", "connect4 --level hard", "all", "check --help"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    main.add_argument("--version", action="version", version=f"xlbuild {__version__}")
    commands = main.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for module in building, strategies, checking:
        module.add_commands(commands)
    return main


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(200_000)  # A workbook is many small objects that live to the end.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe can take any name whole. A terminal may not be able to show one.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        try:
            return _run(arguments)
        finally:
            flush_output()
    except InputError as error:
        tell(str(error))
        return REFUSED
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        return PIPE_CLOSED
    except OSError as error:
        tell(
            f"stopped at {error.filename or 'the output or a temporary file'} "
            f"({error.strerror or error}); make room for it, or send it elsewhere"
        )
        return REFUSED
    except Exception as error:  # Python's own status would be 1, which means "wrong".
        tell(f"failed on this input ({type(error).__name__}: {error}); please report that")
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(arguments: Sequence[str] | None) -> int:
    options = vars(parser().parse_args(arguments))
    if options.pop("command") is None:
        parser().print_help()
        return DONE
    with stoppable():
        status: int = options.pop("run")(**options)
    return status
