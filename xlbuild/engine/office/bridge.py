"""Drives a private LibreOffice. Run as a script, by a Python that has LibreOffice's `uno` module.

Each line of standard input is a JSON list of a method of `Office` and its arguments, and gets one
line back. At the end of input LibreOffice is closed, even if it is busy, and its folder removed.
"""

from __future__ import annotations

import importlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any

uno: Any = importlib.import_module("uno")
START_SECONDS, STOP_SECONDS = 120, 2
NEVER = 0  # for both MacroExecutionMode and UpdateDocMode


def properties(**values: object) -> tuple[Any, ...]:
    make = uno.getClass("com.sun.star.beans.PropertyValue")
    return tuple(make(Name=name, Value=value) for name, value in values.items())


class Office:
    def __init__(self, desktop: Any, home: Path, ending: threading.Event) -> None:
        self.desktop, self.home, self.ending = desktop, home, ending
        self.document: Any = None

    def folder(self) -> str:
        """A place for copies, which is removed with the profile."""
        return str(self.home)

    def close(self) -> None:
        """Without this, a lock file stays beside the workbook."""
        if self.document is not None:
            self.document.close(True)
        self.document = None

    def open(self, path: str, **more: str) -> bool:
        self.close()
        options = properties(Hidden=True, MacroExecutionMode=NEVER, UpdateDocMode=NEVER, **more)
        with suppress(uno.getClass("com.sun.star.uno.Exception")):
            address = Path(path).as_uri()
            self.document = self.desktop.loadComponentFromURL(address, "_blank", 0, options)
        return hasattr(self.document, "Sheets")

    def convert(self, source: str, target: str) -> bool:
        # Left to guess, it would read a false .xls as text, and run the formulas in that.
        if not self.open(source, FilterName="MS Excel 97" if source.endswith(".xls") else "calc8"):
            return False
        self.document.enableAutomaticCalculation(False)
        self.save(target)
        self.close()
        return True

    def recalculate(self) -> None:
        self.document.calculateAll()

    def save(self, path: str) -> None:
        self.document.storeToURL(
            Path(path).as_uri(), properties(FilterName="Calc MS Excel 2007 XML")
        )

    def calculate(self, inputs: list[Any], outputs: list[Any], trials: list[Any]) -> list[Any]:
        sources = [(self._range(*area), area[4] - area[2] + 1) for area in inputs]
        ranges = [self._range(*area) for area in outputs]
        targets = [(cells, lru_cache(None)(cells.getCellByPosition)) for cells in ranges]
        held: list[Any] = [None] * len(sources)
        results = []
        for trial in trials:
            if self.ending.is_set():
                break
            for index, (cells, width) in enumerate(sources):
                values = [float(v) if isinstance(v, bool) else v for v in trial[index]]
                if values != held[index]:
                    grid = [values[at : at + width] for at in range(0, len(values), width)]
                    cells.setDataArray(tuple(map(tuple, grid)))
            held = trial
            results.append([self._read(*target) for target in targets])
        return results

    def _range(self, sheet: str, top: int, left: int, bottom: int, right: int) -> Any:
        cells = self.document.Sheets.getByName(sheet)
        return cells.getCellRangeByPosition(left - 1, top - 1, right - 1, bottom - 1)

    @staticmethod
    def _read(cells: Any, cell_at: Any) -> list[Any]:
        """An error arrives as None, so its text takes another call. Finding a cell is slow."""
        return [
            cell_at(x, y).getString() if value is None else value
            for y, row in enumerate(cells.getDataArray())
            for x, value in enumerate(row)
        ]


def connect(address: str, process: subprocess.Popen[bytes]) -> Any:
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext(
        "com.sun.star.bridge.UnoUrlResolver", local
    )
    deadline = time.monotonic() + START_SECONDS
    while True:
        try:
            remote = resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
            return remote.ServiceManager.createInstanceWithContext(
                "com.sun.star.frame.Desktop", remote
            )
        except uno.getClass("com.sun.star.connection.NoConnectException"):
            if time.monotonic() > deadline or process.poll():
                raise
            time.sleep(0.05)


def listen(requests: SimpleQueue[str], ending: threading.Event) -> None:
    for line in sys.stdin:
        requests.put(line)
    ending.set()


def answer(office: Office, requests: SimpleQueue[str]) -> None:
    try:
        for line in iter(requests.get, ""):
            method, *arguments = json.loads(line)
            print(json.dumps(getattr(office, method)(*arguments)), flush=True)
    finally:
        office.close()
        office.desktop.terminate()


def kill(process: subprocess.Popen[bytes]) -> None:
    """`soffice` only starts the real program, so all that it started must go."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def serve(soffice: str) -> None:
    requests: SimpleQueue[str] = SimpleQueue()
    ending = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: ending.set())
    home = Path(tempfile.mkdtemp(prefix="xlbuild-office-"))
    address = f"pipe,name=xlbuild{os.getpid()};urp;"
    flags = [f"-env:UserInstallation={(home / 'profile').as_uri()}", f"--accept={address}"]
    process = subprocess.Popen(
        [soffice, "--headless", "--norestore", "--nodefault", *flags],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(home)),
        start_new_session=True,
    )

    def work() -> None:
        try:
            answer(Office(connect(address, process), home, ending), requests)
        except Exception as error:
            print(" ".join(f"{type(error).__name__} {error}".split()), file=sys.stderr, flush=True)
        finally:
            ending.set()

    threading.Thread(target=listen, args=[requests, ending], daemon=True).start()
    threading.Thread(target=work, daemon=True).start()
    ending.wait()
    requests.put("")
    with suppress(subprocess.TimeoutExpired):
        process.wait(STOP_SECONDS)
    kill(process)
    shutil.rmtree(home, ignore_errors=True)
    os._exit(0)  # A thread may still be waiting for LibreOffice.


if __name__ == "__main__":
    serve(sys.argv[1])
