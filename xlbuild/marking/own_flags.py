"""Reads the table that gives single files their own flags: `mark --cells`."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from xlbuild.errors import InputError
from xlbuild.files.archive import unreadable
from xlbuild.marking.gathering import File
from xlbuild.marking.request import make_request
from xlbuild.marking.tasks import flagged_tasks
from xlbuild.verdicts.attempts import Request
from xlbuild.verdicts.findings import Flags

MAX_BYTES = 1_000_000
HEADINGS = {"file", "flags"}


def read_own_flags(
    path: Path, files: Sequence[File], request: Request
) -> dict[str, tuple[Flags, Request]]:
    """By each file's path within the folder."""
    own = {}
    for name, text in _rows(path):
        wanted = name.replace("\\", "/").casefold().removeprefix("./")
        exact = [file.name for file in files if file.name.casefold() == wanted]
        matches = exact or [f.name for f in files if f.name.casefold().endswith(f"/{wanted}")]
        if len(matches) != 1 or matches[0] in own:
            problem = (
                "more than once"
                if matches and not matches[1:]
                else "but not one file has that name"
            )
            raise InputError(f"{path} lists {name}, {problem}; write it as the mark sheet does")
        try:
            own[matches[0]] = _parsed(text, request)
        except InputError as error:
            raise InputError(f"{path}, for {name}: {error}") from error
    return own


def _rows(path: Path) -> list[tuple[str, str]]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(
                f"{path} is larger than {MAX_BYTES:,} bytes; list only files and flags"
            )
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as CSV UTF-8") from error
    except OSError as error:
        raise unreadable(path, error) from error
    for separator in ",;\t|":
        rows = [
            row
            for line in lines
            for row in csv.reader([line], delimiter=separator, skipinitialspace=True)
        ]
        for at, row in enumerate(rows):
            headings = [cell.strip().casefold() for cell in row]
            if HEADINGS.issubset(headings):
                file, flags = headings.index("file"), headings.index("flags")
                # Typed by hand, the last column may hold the separator with no quotes around it.
                end = None if flags == len(headings) - 1 else flags + 1
                pairs = (
                    (r[file:], separator.join(r[flags:end]).strip(separator + " "))
                    for r in rows[at + 1 :]
                )
                return [
                    (cells[0].strip(), text)
                    for cells, text in pairs
                    if cells and text and text.casefold() != "flags"
                ]
    raise InputError(f"{path} needs a row with the headings file and flags")


def _parsed(text: str, request: Request) -> tuple[Flags, Request]:
    """A value runs up to the next flag, so a sheet's name may have spaces."""
    start, *rest = re.split(r"(?:^|\s+)(?:--|[–—])([A-Za-z-]+)[\s=]*", text.strip())
    if start:
        raise InputError(f"write flags such as --code A1:D1, not {start}")
    values = (value.strip().strip('"“”') for value in rest[1::2])
    flags = dict(zip((name.lower() for name in rest[::2]), values, strict=True))
    repeats = flags.pop("no-repeats", None) is None and request.repeats
    colours, symbols = flags.pop("colours", flags.pop("colors", None)), flags.pop("symbols", None)
    if colours is not None and not colours.isdecimal():
        raise InputError(f"--colours must be a whole number, not {colours}")
    flagged_tasks(flags)
    if colours is None and symbols is None:
        return flags, replace(request, repeats=repeats)
    own = make_request(None if colours is None else int(colours), symbols, repeats)
    return flags, replace(own, effort=request.effort)
