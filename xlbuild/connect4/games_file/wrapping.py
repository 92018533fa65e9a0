"""The signs that a game goes on in the next line. Each says, for every line, whether it does."""

from collections.abc import Iterator
from itertools import pairwise

from xlbuild.connect4.games_file.entries import Entry
from xlbuild.connect4.games_file.notation import Move, is_complete, moves_if_any
from xlbuild.connect4.games_file.rows import LINES_TO_A_GAME, MAX_GAMES, Row
from xlbuild.connect4.rules import SIZE

Line = tuple[Move, ...]


def ways_to_join(header: Row, entries: list[Entry]) -> Iterator[list[bool]]:
    """Numbered moves need no sign, and a name or a heading starts a game."""
    if len(entries) > LINES_TO_A_GAME * MAX_GAMES or all(entry.name for entry in entries[1:]):
        return
    rows, lines = [entry.row for entry in entries], [moves_if_any(entry.text) for entry in entries]
    if not all(line and line[0].number is None for line in lines):
        return
    ways = under_a_heading(rows), after_a_comma(header, rows, lines), in_a_paragraph(rows, lines)
    may_join = [not b.name and a.row.section == b.row.section for a, b in pairwise(entries)]
    for way in *ways, until_the_end(lines):
        joins = [join and may for join, may in zip(way, may_join, strict=False)]
        if any(joins):
            yield joins


def under_a_heading(rows: list[Row]) -> list[bool]:
    return [bool(row.section) and row.section == below.section for row, below in pairwise(rows)]


def after_a_comma(header: Row, rows: list[Row], lines: list[Line]) -> list[bool]:
    """A spreadsheet pads short rows with commas, and some programs end every row with one."""
    width = max(len(row.cells) for row in (header, *rows))
    is_sign = any(row.ends_in_comma and len(row.cells) + 1 != width for row in rows)
    return [
        is_sign and row.ends_in_comma and not rows[-1].ends_in_comma and not is_complete(line)
        for row, line in zip(rows, lines, strict=True)
    ]


def in_a_paragraph(rows: list[Row], lines: list[Line]) -> list[bool]:
    """Empty lines part the games, and each line but a game's last is full."""
    joins, widest = [b.line == a.line + 1 for a, b in pairwise(rows)], max(map(len, lines))
    inner = (line for line, join in zip(lines, joins, strict=False) if join)
    is_sign = not all(joins) and all(len(x) == widest and not is_complete(x) for x in inner)
    return joins if is_sign else []


def until_the_end(lines: list[Line]) -> list[bool]:
    """Lines that are no whole games make one together."""
    widest, joins = max(map(len, lines)), [False] * len(lines)
    start, games, strays, is_ragged = 0, 0, 0, False
    while start < len(lines):
        end, game = start + 1, lines[start]
        while end < len(lines) and len(game) < SIZE and not is_complete(game):
            end, game = end + 1, game + lines[end]
        is_even = all(len(line) == widest for line in lines[start : end - 1])
        if is_complete(game) and (is_even or not any(map(is_complete, lines[start:end]))):
            joins[start : end - 1] = [True] * (end - 1 - start)
            start, games, is_ragged = end, games + 1, is_ragged or not is_even
        else:
            start, strays = start + 1, strays + 1
    # Among many unfinished games, some two will make a whole one by chance.
    return joins if not strays or (strays <= games and not is_ragged) else []
