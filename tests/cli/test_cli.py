import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import xlbuild
from tests.support import ROOT, assert_refused
from xlbuild import cli
from xlbuild.cli import parser, printing
from xlbuild.workbooks import WORKBOOKS


@pytest.mark.slow
def test_all_writes_each_workbook_to_output(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, _ = run("all")
    assert status == 0
    assert sorted(out.replace("\\", "/").split()) == sorted(
        f"output/{name}.xlsx" for name in WORKBOOKS
    )
    assert len(list((tmp_path / "output").iterdir())) == len(WORKBOOKS)


def test_the_module_runs_and_starts_without_heavy_imports():
    command = [sys.executable, "-X", "importtime", "-m", "xlbuild", "--version"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True)
    assert done.stdout == f"xlbuild {xlbuild.__version__}\n"
    assert not re.search("numpy|openpyxl|xlsxwriter|formualizer", done.stderr)


@pytest.mark.parametrize("command", [*WORKBOOKS, "all", "strategies", "check"])
def test_each_help_page_has_examples_that_parse(capsys, command):
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    examples = capsys.readouterr().out.partition("examples:\n")[2].splitlines()
    assert examples
    for example in examples:
        assert parser().parse_args(shlex.split(example)[1:]).command == command


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("chess", "invalid choice"),
        ("mastermind --peg 4", "--peg"),
        ("mastermind --pegs four", "--pegs"),
        ("mastermind --pegs 9", "from 2 to 8"),
        ("mastermind --colors 11", "from 2 to 10"),
        ("mastermind --guesses 0", "from 1 to 30"),
        ("mastermind --game 0", "99,999,999"),
        ("mastermind --pegs 7 --no-repeats", "at least 7 colours"),
        ("mastermind --template nowhere.toml", "nowhere.toml"),
        ("mastermind-classic --game 100000000", "99,999,999"),
        ("connect4 --level brutal", "hard"),
        ("connect4-replay nowhere.csv", "nowhere.csv"),
        ("strategies --pegs 5", "1,296"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    assert_refused(run(*arguments.split()), words)
    assert list(tmp_path.iterdir()) == []


def test_strategies_as_a_table_and_as_json(run):
    _, out, _ = run("strategies", "--pegs", 3, "--colors", 4)
    assert out.splitlines()[-1].split() == ["Optimal", "206", "3.219", "4", "proved"]
    results = json.loads(run("strategies", "--json")[1])
    assert {name: (result["total"], result["worst"]) for name, result in results.items()} == {
        "simple": (14721, 12),
        "consistent": (7471, 9),
        "knuth": (5801, 5),
        "optimal": (5625, 6),
    }


def test_open_hands_the_file_to_the_system(run, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(printing.os, "startfile", opened.append, raising=False)
    monkeypatch.setattr(
        printing.subprocess, "Popen", lambda command, **_: opened.append(command[1])
    )
    run("mastermind-scoring", "--open", "-o", tmp_path / "a.xlsx")
    assert opened == [tmp_path / "a.xlsx"]


def run_with_output(stdout, *arguments, **options):
    command = [sys.executable, "-m", "xlbuild", *map(str, arguments)]
    done = subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, text=True, cwd=ROOT, **options
    )
    return done.returncode, "", done.stderr


BUFFERED = os.environ | {"PYTHONUNBUFFERED": ""}
PRINTERS = [["--help"], ["strategies", "--pegs", "2", "--json"]]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and limits")


@on_linux
@pytest.mark.parametrize("arguments", PRINTERS)
def test_a_closed_pipe_stops_it_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert run_with_output(pipe, *arguments, env=BUFFERED) == (141, "", "")


@on_linux
@pytest.mark.parametrize("arguments", PRINTERS)
def test_a_full_disk_gets_one_line(arguments):
    with Path("/dev/full").open("w") as full:
        assert_refused(run_with_output(full, *arguments), "No space left")


@on_linux
def test_a_file_size_limit_gets_one_line_and_loses_nothing(tmp_path):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    path = xlbuild.build_mastermind_classic(tmp_path / "a.xlsx")
    before = path.read_bytes()
    result = run_with_output(None, "mastermind-classic", "-o", path, preexec_fn=limit)
    assert_refused(result, "File too large")
    assert {file.read_bytes() for file in tmp_path.iterdir()} == {before}
