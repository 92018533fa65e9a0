"""Turns a file of any kind into rows of cells."""

import re
from pathlib import Path
from typing import NamedTuple

from xlbuild.connect4.games_file.rows import TOO_MANY, Row
from xlbuild.connect4.games_file.sources import json_text, plain_text, workbook
from xlbuild.errors import InputError
from xlbuild.files import archive

MAX_TEXT_MB = 20
# A plain [4, 4, 5] is read as text, which lets a name or a result stand beside it.
JSON_START = re.compile(r'\s*+(\{\s*+"|\[\s*+[\[{"]|\[ *\n|\[\d{3}|\[\d\.0,)')


class Source(NamedTuple):
    name: str  # of the file and its sheet
    rows: list[Row]
    unit: str = "line"  # what a row's number counts
    has_lines: bool = False  # whether an editor may have wrapped a game


def read_source(path: Path, finds_questions: bool) -> Source:
    """`finds_questions` takes only the questions from a hand-out, which has other games too."""
    if path.suffix.lower() in workbook.SUFFIXES:
        title, rows = workbook.games_sheet(path, finds_questions)
        return Source(f"{path}, sheet {title}", rows)
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_TEXT_MB * 1_000_000 + 1)
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from error
    except OSError as error:
        raise archive.unreadable(path, error) from error
    if len(text) > MAX_TEXT_MB * 1_000_000:
        raise InputError(f"{path} has more than {MAX_TEXT_MB} MB of text, and {TOO_MANY}")
    if path.suffix.lower() in json_text.SUFFIXES or JSON_START.match(text):
        return Source(str(path), json_text.rows_of(text), "item")
    return Source(str(path), plain_text.rows_of(text), has_lines=True)
