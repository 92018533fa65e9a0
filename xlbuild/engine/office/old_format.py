"""Looks through the records of an .xls file for anything that leads to another file.

They cannot be disarmed as the text of a formula can, so LibreOffice must not see such a file.
"""

import re
import struct
from collections.abc import Iterator
from pathlib import Path

from olefile import OleFileIO

from xlbuild.errors import InputError

# Kinds of record, by their numbers in Microsoft's specification [MS-XLS].
BOF, FILEPASS, CONTINUE, SUPBOOK = 0x809, 0x2F, 0x3C, 0x1AE
OLDER_BOFS = {0x9, 0x209, 0x409}
NO_FORMULA = {0x203, 0x27E, 0xBD, 0xFC, 0xFF, 0xEB, 0xEC, 0x896}  # numbers, texts and pictures
EXCEL_97 = b"\x00\x06"
OWN_BOOKS = (b"\x01\x04", b"\x01\x3a")  # the workbook itself, and Excel's added functions
# A call of function 148, with a count of its arguments or without.
INDIRECT = re.compile(rb"[\x22\x42\x62].\x94[\x00\x80]|[\x21\x41\x61]\x94\x00", re.DOTALL)


def require_closed_off(path: Path, data: bytes) -> None:
    try:
        trouble = next(_troubles(data), "")
    except Exception:  # olefile has many ways to fail on a damaged file.
        trouble = "cannot be opened"
    if trouble:
        raise InputError(f"{path} is in the old .xls format and {trouble}. Save it as .xlsx.")


def _troubles(data: bytes) -> Iterator[str]:
    with OleFileIO(data.ljust(2048)) as file:  # It would take a few bytes for a file's name.
        if file.exists("Book") or not file.exists("Workbook"):
            yield "is no workbook of Excel 97 or later"
        stream = file.openstream("Workbook").read()
    for kind, body in _records(stream):
        if kind in OLDER_BOFS or (kind == BOF and not body.startswith(EXCEL_97)):
            yield "is no workbook of Excel 97 or later"
        elif kind == FILEPASS:
            yield "is encrypted or protected"
        elif kind == SUPBOOK and body[2:] not in OWN_BOOKS:
            yield "has a link to another file"
        elif kind not in NO_FORMULA and INDIRECT.search(body):
            yield "uses INDIRECT"


def _records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    """Each record's kind and body, with the records that continue it."""
    at, kind, pieces = 0, 0, list[bytes]()
    while at + 4 <= len(stream):
        own, size = struct.unpack_from("<HH", stream, at)
        if own != CONTINUE:
            yield kind, b"".join(pieces)
            kind, pieces = own, []
        pieces.append(stream[at + 4 : at + 4 + size])
        at += 4 + size
    yield kind, b"".join(pieces)
