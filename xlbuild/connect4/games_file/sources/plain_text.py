"""Splits lines of text into cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from xlbuild.connect4.games_file.headings import OF_MOVES, role
from xlbuild.connect4.games_file.rows import MAX_LINE, SAMPLE, LineError, Row, filled

DELIMITERS = "|\t;,"  # The comma is last because it also parts the moves within a cell.
NOTHING = re.compile(r'(?:[-\s,;|=_.:+*~]+|"")*+')  # empty cells and ruled lines
ENCLOSED = re.compile(r'"[^"]*"|\[[^][]*\]|\([^()]*\)| (#|//) .*')


def rows_of(text: str) -> list[Row]:
    delimiter = delimiter_of([line for _, line in islice(lines_of(text), SAMPLE)])
    return filled(cells_by_line(text, delimiter))


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Each line that holds something, and its number. One search passes any number of others."""
    number, end = 1, 0
    while (nothing := NOTHING.match(text, end)) and nothing.end() < len(text):
        start = max(text.rfind("\n", end, nothing.end()) + 1, end)
        number += text.count("\n", end, start)
        end = text.find("\n", nothing.end()) + 1 or len(text)
        if end - start > MAX_LINE + text.endswith("\n", start, end):
            raise LineError(number, f"more than {MAX_LINE:,} characters. Give each game a line.")
        yield number, text[start:end]
        number += 1


def delimiter_of(lines: list[str]) -> str:
    """The one beside a heading for moves, or else the first that half the lines with moves use."""
    lines = [line for line in lines if set(line) & set(DELIMITERS)]
    for delimiter in DELIMITERS:
        for line in lines:
            if delimiter in line and OF_MOVES & {*map(role, line.split(delimiter))}:
                return delimiter
    games = [line for line in lines if re.search(r"\d\W*\d", line)] or lines
    unquoted = [ENCLOSED.sub("", line) for line in games]
    used = (mark for mark in DELIMITERS if 2 * sum(mark in line for line in unquoted) >= len(games))
    return next(used, ",") if games else ","


def cells_by_line(text: str, delimiter: str) -> Iterator[Row]:
    # Strict, or an unclosed quote would swallow the games below it. So no space may follow one.
    padding = re.compile(rf'" +(?=[{delimiter}\n]|$)')
    taken: list[tuple[int, str]] = []  # A quoted cell may have several lines.

    def lines() -> Iterator[str]:
        for number, line in lines_of(text):
            taken.append((number, line))
            yield padding.sub('"', line).rstrip(f"{delimiter}\n") + "\n"

    try:
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True):
            last = taken[-1][1].rstrip()
            yield Row(taken[0][0], cells, len(last) - len(last.rstrip(",;-")))
            taken.clear()
    except csv.Error as error:
        cause = 'a quote (") does not enclose a whole cell. Remove it.'
        raise LineError(taken[0][0], cause) from error
