"""Says in one line why a workbook that someone else made cannot be opened."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from xlbuild.errors import InputError

MAX_UNPACKED_MB = 100
OLE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")  # old .xls, and any workbook with a password
ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def workbook_format(path: Path) -> Literal["xlsx", "ods", "xls", "xlsb"]:
    """What a file is by its contents. Refuses what is no workbook, or too large a one."""
    try:
        if not path.is_file():
            path.stat()
            raise InputError(f"{path} cannot be read: it is no file. Check the path.")
        with path.open("rb") as file:
            signature = file.read(len(OLE_SIGNATURE))
        _require_small(path, path.stat().st_size)
        if signature == OLE_SIGNATURE and ENCRYPTED in path.read_bytes():
            raise InputError(f"{path} is encrypted. Save it without a password.")
    except OSError as error:
        raise unreadable(path, error) from error
    if signature == OLE_SIGNATURE:
        return "xls"
    names: set[str] = set()
    if signature.startswith(b"PK"):
        with reading_workbook(path), zipfile.ZipFile(path) as archive:
            # The declared sizes can be trusted: zipfile never unpacks more than they say.
            _require_small(path, sum(part.file_size for part in archive.infolist()))
            names = {name.lower().rpartition("/")[2] for name in archive.namelist()}
            if "mimetype" in archive.namelist() and b"spreadsheet" in archive.read("mimetype"):
                return "ods"
    if "workbook.bin" in names:
        return "xlsb"
    if not any(name.startswith("workbook") for name in names):
        raise InputError(f"{path} is no .xlsx, .ods or .xls workbook. Save it as .xlsx.")
    return "xlsx"


def _require_small(path: Path, size: int) -> None:
    if size > MAX_UNPACKED_MB * 1_000_000:
        raise InputError(
            f"{path} unpacks to more than {MAX_UNPACKED_MB} MB. "
            "Copy the sheets that matter into a new workbook."
        )


@contextmanager
def reading_workbook(path: str | os.PathLike[str]) -> Iterator[None]:
    """Report whatever goes wrong in unpacking or parsing as damage."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(
            f"{path} is damaged. Open it in a spreadsheet and save it again as .xlsx."
        ) from error


def unreadable(path: str | os.PathLike[str], error: OSError) -> InputError:
    return InputError(f"{path} cannot be read: {error.strerror}. Check the path.")
