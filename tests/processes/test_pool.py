"""Work is shared out, and nothing is left behind however the program ends."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import CASES, ROOT
from xlbuild.processes.pool import each_within


def test_an_item_that_fails_costs_only_itself():
    results = dict(each_within(None, int, ["1", "x", "3"]))
    assert (results["1"], type(results["x"]), results["3"]) == (1, ValueError, 3)


def test_an_item_that_is_endless_or_kills_its_worker_costs_only_itself():
    items = ["__import__('time').sleep(999)", "__import__('os')._exit(1)", "2 + 2"]
    results = dict(each_within(5, eval, items))
    assert [type(results[item]) for item in items] == [TimeoutError, ChildProcessError, int]


def programs_using(folder):
    """The names of the processes whose temporary files go there."""
    names = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"TMPDIR={folder}".encode() in (process / "environ").read_bytes():
                names.append((process / "comm").read_text().strip())
    return names


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("it never happened")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("command", "name"), [("check", "SIGTERM"), ("mark", "SIGHUP"), ("mark", "SIGKILL")]
)
def test_a_signal_leaves_no_process_and_no_folder(needs_office, tmp_path, command, name):
    entry, temporary = tmp_path / "entry.ods", tmp_path / "temporary"
    entry.write_bytes((CASES / "entries" / "opendocument-min-counts.ods").read_bytes())
    temporary.mkdir()
    target = [entry] if command == "check" else [tmp_path, "-o", tmp_path / "marks.xlsx"]
    with subprocess.Popen(
        [sys.executable, "-m", "xlbuild", command, *target, "--exhaustive"],
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
    ) as process:
        try:
            wait_until(lambda: any(temporary.glob("*/copy.ods")))
            assert "soffice.bin" in programs_using(temporary)
        finally:
            process.send_signal(getattr(signal, name))
        assert b"Traceback" not in process.stderr.read()
    wait_until(lambda: not programs_using(temporary))
    assert list(temporary.iterdir()) == []
