"""Plays a workbook from the keyboard, in a real LibreOffice window on a private screen.

    with opened(path) as window:
        window.enter(4, 5)
        window.expect("Played", "4453")
        window.expect_cursor("Moves", 7)

It needs these Debian packages: libreoffice-calc python3-uno xvfb openbox xdotool
"""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support import model_of
from xlbuild.engine.office.program import RUN_BRIDGE, find_office

BRIDGE = Path(__file__).with_name("real_window_bridge.py")
SCREEN = "1366x768x24"
PATIENCE = 90  # seconds, which only a test that fails waits for
NO_GREETINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
  <prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product">
  <prop oor:name="ooSetupLastVersion"><value>99.0</value></prop></item>
</oor:items>
"""


def wait_until(read, holds=bool):
    """Call `read` until `holds` accepts its result, and give that result."""
    deadline = time.monotonic() + PATIENCE
    while not holds(result := read()):
        assert time.monotonic() < deadline, f"gave up waiting, with {result!r}"
        time.sleep(0.05)
    return result


class RealWindow:
    """Cells are defined names, or addresses such as `B4` or `Board!B4:C9`."""

    def __init__(self, path, environment, bridge):
        self.path, self.environment, self.bridge = path, environment, bridge
        self.model = model_of(path)

    def press(self, *keys):
        """Keys as xdotool names them, such as `Return`, `Delete`, `shift+Tab` or `ctrl+z`."""
        for key in keys:
            self.run("xdotool", "key", key)
            self._catch_up()

    def type(self, text):
        self.run("xdotool", "type", "--", str(text))
        self._catch_up()

    def enter(self, *entries):
        """Type each entry, and Enter after it."""
        for entry in entries:
            self.type(entry)
            self.press("Return")

    def click(self, name):
        """Put the cursor on a cell, as a click would."""
        self.ask("select", name)
        self._catch_up()

    def dismiss(self):
        """Wait for a dialog, close it with Enter, and give its words."""
        words = wait_until(lambda: self.dialog)
        wait_until(lambda: not self._has_focus())
        self.press("Return")
        wait_until(lambda: self.dialog is None and self._has_focus())
        self._catch_up()
        return words

    def __getitem__(self, name):
        """One value, or a list of them row by row. An empty cell is ""."""
        values = self.ask("values", name)
        return values[0] if len(values) == 1 else values

    @property
    def cursor(self):
        """Such as `Board!L4`."""
        return self.ask("cursor")

    @property
    def selection(self):
        """The same as `cursor`, unless more is selected."""
        return self.ask("selection")

    @property
    def dialog(self):
        """The words of the open dialog, or None."""
        return self.ask("dialog")

    def expect(self, name, wanted):
        """Wait for cells to hold a value, or for a function of their value to be true."""
        holds = wanted if callable(wanted) else lambda value: value == wanted
        return wait_until(lambda: self[name], holds)

    def expect_cursor(self, name, index=0):
        """Wait for the cursor to be on one of the cells, counted row by row, and nothing more."""
        cell = list(self.model.area(name, self.model.sheets[0]).cells())[index]
        place = f"{cell.sheet}!{cell.area.address()}"
        wait_until(lambda: (self.cursor, self.selection), lambda now: now == (place, place))

    def shoot(self, image):
        """Save a picture of the screen once it has stopped changing. This needs ImageMagick."""

        def picture():
            time.sleep(0.7)  # Nothing tells when a redraw is over.
            return self.run("import", "-window", "root", "-strip", "png:-")

        pictures = wait_until(lambda: {picture(), picture()}, lambda both: len(both) == 1)
        Path(image).write_bytes(pictures.pop())

    def run(self, *command, check=True):
        options = {"env": self.environment, "timeout": PATIENCE, "capture_output": True}
        return subprocess.run(command, check=check, **options).stdout

    def ask(self, *request):
        print(json.dumps(request), file=self.bridge.stdin, flush=True)
        return json.loads(self.bridge.stdout.readline())

    def _catch_up(self):
        self.ask("catch_up")

    def _has_focus(self):
        title = self.run("xdotool", "getwindowfocus", "getwindowname", check=False)
        return self.path.name.encode() in title


def _require_tools():
    missing = [tool for tool in ("Xvfb", "openbox", "xdotool") if not shutil.which(tool)]
    missing += [] if find_office() else ["LibreOffice"]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {' or '.join(missing)}")


def _end(process, how):
    """`soffice` only starts the real program, so the whole group that it leads must go."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, how)


@contextmanager
def opened(workbook):
    """A copy of the workbook, in a LibreOffice with a screen and a profile of its own."""
    _require_tools()
    soffice, python = find_office()
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        (home / "user").mkdir()
        (home / "user" / "registrymodifications.xcu").write_text(NO_GREETINGS)
        copy = Path(shutil.copy(workbook, home))
        environment = os.environ | {"SAL_USE_VCLPLUGIN": "gen", "TMPDIR": str(home)}

        def start(*command, ended_by=signal.SIGKILL, stderr=subprocess.DEVNULL):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
            process = subprocess.Popen(
                command, env=environment, text=True, start_new_session=True, **pipes
            )
            stack.enter_context(process)
            stack.callback(_end, process, ended_by)
            return process

        flags = "-displayfd", "1", "-noreset", "-screen", "0", SCREEN
        screen = start("Xvfb", *flags, ended_by=signal.SIGTERM)  # so that it frees its display
        environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
        start("openbox")
        address = f"pipe,name={home.name};urp;"
        flags = f"-env:UserInstallation={home.as_uri()}", f"--accept={address}"
        start(soffice, *flags, "--norestore", "--nologo", copy)
        window = RealWindow(copy, environment, start(python, "-c", RUN_BRIDGE, BRIDGE, stderr=None))
        wait_until(window._has_focus)
        wait_until(lambda: window.ask("connect", address))
        window._catch_up()
        yield window
