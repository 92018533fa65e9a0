"""An entry reaches nothing outside itself. The other file is watched, to see who opens it."""

import ctypes
import json
import os
import sys
from contextlib import suppress
from zipfile import ZipFile

import pytest

from tests.entries import BLACKS, RANGES, scorer, write
from tests.support import CASES
from xlbuild.engine.reading.own_file import disarmed

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="it watches the file with inotify"),
    pytest.mark.usefixtures("needs_office", "briefly"),
]
OPENED = 0x20


@pytest.fixture
def private(tmp_path_factory):
    """Its address in a formula, and a function that tells whether it has been opened."""
    path = write(tmp_path_factory.mktemp("other") / "private.xlsx", {"A1": "PRIVATE"}, title="S")
    libc = ctypes.CDLL(None)
    events = libc.inotify_init1(os.O_NONBLOCK)
    libc.inotify_add_watch(events, bytes(path), OPENED)

    def was_opened():
        with suppress(BlockingIOError):
            return bool(os.read(events, 4096))
        return False

    yield path, was_opened
    os.close(events)


def spellings(address):
    start, end = address[:-12], address[-12:]
    return {
        "plain": ({"B4": f'{BLACKS}&INDIRECT("{address}")'}, {}),
        "in pieces": ({"B4": f'{BLACKS}&indirect("{start}"&"{end}")'}, {}),
        "in a cell": ({"B4": f"{BLACKS}+IFERROR(N(INDIRECT(H1)),0)", "H1": address}, {}),
        "in a name": ({"B4": f"{BLACKS}&Far"}, {"Far": f'INDIRECT("{address}")'}),
        "on one input": ({"B4": f'{BLACKS}&IF(SUM(B1:E2)=48,INDIRECT("{address}"),"")'}, {}),
        "unrelated": ({"H9": f'=INDIRECT("{address}")'}, {}),
    }


def test_the_watch_sees_libreoffice_open_it(private, office, tmp_path):
    path, was_opened = private
    cells, _ = spellings(f"'{path.parent}/[{path.name}]S'!A1")["unrelated"]
    office.open(write(tmp_path / "entry.xlsx", cells))
    assert was_opened()


@pytest.mark.parametrize("spelling", spellings(""))
def test_no_spelling_opens_it(private, run, tmp_path, spelling):
    path, was_opened = private
    cells, names = spellings(f"'{path.parent}/[{path.name}]S'!A1")[spelling]
    entry = write(tmp_path / "entry.xlsx", scorer(**cells), names=names)
    _, out, err = run("check", entry, *RANGES, "--json")
    report = json.loads(out)
    assert not was_opened() and "PRIVATE" not in out + err
    if spelling == "unrelated":
        assert report["findings"][0]["witness"].endswith("formulon and LibreOffice")
    else:
        assert report["verdict"] == "none" and "outside the workbook" in report["reason"]


@pytest.mark.parametrize(
    ("addition", "words"),
    [
        ("INDIRECT(&quot;'{}'#$S.A1&quot;)", "outside the workbook"),
        ("&#73;NDIRECT(&quot;'{}'#$S.A1&quot;)", "outside the workbook"),
        ("['{}'#$S.A1]", "outside the workbook"),
        ("MYMACRO(1)", "macro"),
    ],
)
def test_nor_does_an_opendocument_file(private, run, tmp_path, addition, words):
    path, was_opened = private
    source, entry = CASES / "entries" / "opendocument-min-counts.ods", tmp_path / "entry.ods"
    added = f'table:formula="of:=IFERROR(N({addition.format(path.as_uri())});0)+'.encode()
    with ZipFile(source) as old, ZipFile(entry, "w") as new:
        for part in old.namelist():
            new.writestr(part, old.read(part).replace(b'table:formula="of:=', added, 1))
    status, out, err = run("check", entry)
    assert (status, was_opened()) == (2, False)
    assert words in err and "PRIVATE" not in out + err


@pytest.mark.parametrize("formula", ["INDIRECT (A1)", "INDIRECT(A1", "[1]S!A1", 'WEBSERVICE("x")'])
def test_what_cannot_be_guarded_is_taken_out(formula):
    assert disarmed(formula) == "#NULL!"
