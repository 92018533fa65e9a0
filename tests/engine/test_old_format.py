"""An .xls that could lead LibreOffice to another file is refused before LibreOffice sees it."""

import struct

import pytest

from tests.support import CASES
from xlbuild.engine.office.old_format import require_closed_off
from xlbuild.errors import InputError

SOUND = CASES / "games-files" / "two-games.xls"
START = b"\x09\x08\x10\x00\x00\x06"  # of a workbook's first record, which is 20 bytes long
FORMULA, NAME, CONTINUE, NUMBER = 0x6, 0x18, 0x3C, 0x203


def with_records(*records):
    """The sound file, with these records written over those after its first."""
    data = SOUND.read_bytes()
    at = data.index(START) + 20
    new = b"".join(struct.pack("<HH", kind, len(body)) + body for kind, body in records)
    new += struct.pack("<HH", NUMBER, 0xFFFF)  # It swallows the rest.
    return data[:at] + new + data[at + len(new) :]


@pytest.mark.parametrize(
    ("records", "words"),
    [
        ([(FORMULA, b"\x42\x01\x94\x00")], "uses INDIRECT"),
        ([(FORMULA, b"\x42\x81\x94\x80")], "uses INDIRECT"),
        ([(NAME, b"\x21\x94\x00")], "uses INDIRECT"),
        ([(FORMULA, b"\x42\x01"), (CONTINUE, b"\x94\x00")], "uses INDIRECT"),
        ([(0x2F, b"\x01\x00")], "encrypted"),
        ([(0x1AE, b"\x01\x00\x05\x00\x00a.xls")], "a link to another file"),
        ([(0x409, b"\x00\x00")], "Excel 97"),
    ],
)
def test_what_is_refused(records, words):
    with pytest.raises(InputError, match=words):
        require_closed_off(SOUND, with_records(*records))


def test_a_number_that_looks_like_a_call_is_none():
    assert require_closed_off(SOUND, SOUND.read_bytes()) is None
    assert require_closed_off(SOUND, with_records((NUMBER, b"\x42\x01\x94\x00"))) is None
