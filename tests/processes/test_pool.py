"""Work is shared out, and nothing is left behind however the program ends."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.support import CASES, ROOT
from xlbuild.processes.pool import Pool, each_within


def test_an_item_that_fails_costs_only_itself():
    results = dict(each_within(None, int, ["1", "x", "3"]))
    assert (results["1"], type(results["x"]), results["3"]) == (1, ValueError, 3)


def test_an_item_that_is_endless_or_kills_its_worker_costs_only_itself(monkeypatch):
    monkeypatch.setattr("xlbuild.processes.pool.cores", lambda: 1)
    with closing(Pool(eval)) as pool:

        def result_of(item, seconds=None):  # Only the endless item has a limit to run into.
            return dict(pool.each([item], seconds))[item]

        assert result_of("1 + 1") == 2
        assert type(result_of("__import__('time').sleep(999)", 0.2)) is TimeoutError
        assert type(result_of("__import__('os')._exit(1)")) is ChildProcessError
        assert result_of("2 + 2") == 4


def test_the_callers_script_is_not_run_again(tmp_path):
    (tmp_path / "script.py").write_text(
        "from xlbuild.processes.pool import each_within\n"
        "with open('runs.txt', 'a') as runs: runs.write('run')\n"
        "assert dict(each_within(None, abs, [-1])) == {-1: 1}\n"
    )
    paths = {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, env=os.environ | paths, check=True)
    assert (tmp_path / "runs.txt").read_text() == "run"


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


@pytest.mark.slow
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
        # Under nohup the command would inherit an ignored SIGHUP, and rightly keep to that.
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: any(temporary.glob("*/copy.xlsx")))
            assert "soffice.bin" in programs_using(temporary)
        finally:
            process.send_signal(getattr(signal, name))
        assert b"Traceback" not in process.stderr.read()
    wait_until(lambda: not programs_using(temporary))
    assert list(temporary.iterdir()) == []


def test_a_worker_can_load_a_library_while_it_listens():
    [(_, result)] = each_within(60, exec, ["import numpy, formualizer"])
    assert result is None
