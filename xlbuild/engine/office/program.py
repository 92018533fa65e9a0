"""Finds LibreOffice and talks to it, through `bridge`."""

import atexit
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from xlbuild.engine.reading.cells import Area, Trial, number
from xlbuild.errors import InputError

BRIDGE = Path(__file__).with_name("bridge.py")
INSTALL_ADVICE = "install LibreOffice Calc (on Debian and Ubuntu: libreoffice-calc and python3-uno)"
# Not -I: LibreOffice's own Python on Windows and macOS finds `uno` through PYTHONPATH.
# The script is run by path, so that this package's modules cannot hide the standard ones.
RUN_BRIDGE = (
    "import sys; del sys.path[0]; import runpy; runpy.run_path(sys.argv.pop(1), None, '__main__')"
)
IMPORT_UNO = "import sys; del sys.path[0]; import uno; uno.getComponentContext"


@cache
def find_office() -> tuple[str, str] | None:
    """LibreOffice's program, and a Python that can talk to it."""
    programs = (os.environ.get(name) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)"))
    folders = [
        *os.get_exec_path(),
        *(f"{folder}/LibreOffice/program" for folder in programs if folder),
        "/Applications/LibreOffice.app/Contents/MacOS",
        *map(str, Path("/opt").glob("libreoffice*/program")),
    ]
    candidates = [found for folder in folders if (found := shutil.which("soffice", path=folder))]
    # A Python that came with the program is sure to match it, so those are tried first.
    pairs = [(soffice, python) for soffice in candidates for python in _bundled(Path(soffice))]
    pairs += [
        (s, Path(python)) for s in candidates for python in ("/usr/bin/python3", sys.executable)
    ]
    working = ((s, str(p)) for s, p in pairs if p.is_file() and _has_uno(p) and _starts(s))
    return next(working, None)


def _bundled(soffice: Path) -> list[Path]:
    home = soffice.resolve().parent
    own = [home / "python.exe", home / "python", home.parent / "Resources" / "python"]
    return [*own, soffice.with_name("python3")]


def _has_uno(python: Path) -> bool:
    return _succeeds(python, "-c", IMPORT_UNO)


def _starts(soffice: str) -> bool:
    """On Windows the question would open a window."""
    return sys.platform == "win32" or _succeeds(soffice, "--version")


def _succeeds(*command: str | Path) -> bool:
    with suppress(OSError, subprocess.SubprocessError):
        quiet = subprocess.DEVNULL
        subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet, timeout=60, check=True)
        return True
    return False


class Office:
    """One LibreOffice with a profile of its own, and one open workbook."""

    def __init__(self) -> None:
        found = find_office()
        if found is None:
            raise InputError(INSTALL_ADVICE)
        soffice, python = found
        pipe = subprocess.PIPE
        self.bridge = subprocess.Popen(
            [python, "-c", RUN_BRIDGE, BRIDGE, soffice],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            text=True,
            start_new_session=True,  # A signal to all of ours must not stop it from tidying up.
        )
        self.user: object = None  # whoever last said that the open workbook is theirs

    def open(self, path: Path, name: object = None) -> None:
        """`name` is what a message calls the file."""
        self.user = None
        if not self._call("open", str(path.resolve())):
            raise InputError(f"LibreOffice cannot open {name or path} as a spreadsheet")
        self.recalculate()  # LibreOffice would believe the stored values.

    def convert(self, source: Path, target: Path) -> bool:
        """Saves a file as .xlsx without calculating it. False if it cannot be opened."""
        self.user = None
        return bool(self._call("convert", str(source.resolve()), str(target.resolve())))

    def close_workbook(self) -> None:
        self.user = None
        self._call("close")

    def folder(self) -> Path:
        """A place for copies, which goes when LibreOffice does."""
        return Path(self._call("folder"))

    def recalculate(self) -> None:
        self._call("recalculate")

    def save(self, path: Path) -> None:
        self._call("save", str(path.resolve()))

    def calculate(
        self, inputs: Sequence[Area], outputs: Sequence[Area], trials: Sequence[Trial]
    ) -> list[Trial]:
        return [
            [[number(v) if isinstance(v, float) else v for v in values] for values in result]
            for result in self._call("calculate", inputs, outputs, trials)
        ]

    def close(self) -> None:
        assert self.bridge.stdin and self.bridge.stdout and self.bridge.stderr
        with suppress(OSError):
            self.bridge.stdin.close()
        self.bridge.wait()
        self.bridge.stdout.close()
        self.bridge.stderr.close()

    def _call(self, *request: object) -> Any:
        bridge = self.bridge
        assert bridge.stdin and bridge.stdout and bridge.stderr
        try:
            with suppress(BrokenPipeError):
                print(json.dumps(request), file=bridge.stdin, flush=True)
            reply = bridge.stdout.readline()
            if not reply:
                cause = bridge.stderr.read().strip().rpartition("\n")[2]
                raise InputError(f"LibreOffice stopped ({cause}); see whether it can open the file")
        except BaseException:
            self.close()  # Its next reply would answer this request.
            raise
        return json.loads(reply)


_shared: list[Office] = []


def shared_office() -> Office:
    """This process's LibreOffice. Starting one takes seconds, so it is kept until the end."""
    if not _shared or _shared[0].bridge.poll() is not None:
        _shared[:] = [Office()]
        atexit.register(_shared[0].close)
    return _shared[0]
