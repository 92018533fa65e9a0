"""The shapes that have a game to a row, or to a few. Each knows nothing of the others."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from xlbuild.connect4.games_file import notation
from xlbuild.connect4.games_file.notation import Move, is_complete, moves_if_any, winner_of
from xlbuild.connect4.games_file.places import FIGURE, Entry, Record
from xlbuild.connect4.games_file.rows import most
from xlbuild.connect4.rules import SIZE, WIDTH

FIRST_NUMBER = re.compile(r"(?P<number>\d\d?|[A-Ga-g](?=,))[ ,;]+(?P<moves>.+)")
LAST_NUMBER = re.compile(rf"(?P<moves>.*[^ ,;])[ ,;]+(\()?(?P<number>{FIGURE})(?(2)\))")
RUN = re.compile(r"\d*|[A-Ga-g]+|.*\]")  # moves that a number after a space cannot belong to
WINNER_CODES = (("1", "2"), ("1", "-1"), ("1", "0"), ("0", "1"))  # for Red and for Yellow


class Reading(NamedTuple):
    how: str  # completes "read as ..."
    records: Iterable[Record]
    is_proven: bool = False  # by something that the plain reading would have to call chance
    cure: str = "Give --moves-column."


def a_game_to_a_row(entries: list[Entry]) -> Iterator[Record]:
    above: list[Move] = []
    for row, name, text, _, section in entries:
        moves = notation.parse(text, row.line) if text else []
        if above and moves and not name and (moves[0].number or 0) > (above[0].number or 1):
            above += moves  # Numbered moves go on from line to line.
        else:
            above = moves
            yield Record(row.line, name or section, moves)


def split_off(pattern: re.Pattern[str], entries: list[Entry]) -> tuple[list[str], list[Entry]]:
    """The number at one end of each game, and the entries without it. Empty unless all have one."""
    numbers, rests = [], []
    for entry in entries:
        found = pattern.fullmatch(entry.text)
        if entry.text and not (found and moves_if_any(found["moves"])):
            return [], []
        numbers += [found["number"]] if found else []
        rests.append(entry._replace(text=found["moves"]) if found else entry)
    return numbers, rests


def a_number_last(entries: list[Entry]) -> Iterator[Reading]:
    """Each game is followed by a score, its count of moves or its winner."""
    numbers, rests = split_off(LAST_NUMBER, entries)
    if not (games := [moves_if_any(rest.text) for rest in rests if rest.text]):
        return
    off_board, longest = sum(len(number) > 1 for number in numbers), max(map(len, games))
    are_whole = len(games) > 1 and all(map(is_complete, games))
    are_counts = numbers == [str(len(game)) for game in games]
    outcomes = {*zip(map(winner_of, games), numbers, strict=True)} - {("Draw", "0"), ("", "0")}
    are_winners = any(outcomes <= {("Red", red), ("Yellow", other)} for red, other in WINNER_CODES)
    is_proven = (
        (longest > 2 and all(RUN.fullmatch(rest.text) for rest in rests))
        or not any(map(str.isdecimal, numbers))
        or (are_counts and longest > WIDTH)
        or (are_whole and (are_counts or off_board > 0))
        or (are_winners and len(games) > 1 and most(map(winner_of, games)))
    )
    if is_proven or off_board >= max(2, len(games) / 2):
        cure = "Correct the last move, or give the scores a column with a heading."
        yield Reading("a game and a score to a row", a_game_to_a_row(rests), is_proven, cure)


def a_number_first(entries: list[Entry]) -> Iterator[Reading]:
    """Without a header or quotes, each game follows its own number or its count of moves."""
    labels, rests = split_off(FIRST_NUMBER, entries)
    if len(labels) < len(entries) or any(e.cells == 1 and "," in e.text for e in entries):
        return
    games = [moves_if_any(rest.text) for rest in rests]
    numbers = [notation.number_of(label.lower()) for label in labels]
    steps = {after - before for before, after in pairwise(numbers)}
    are_whole = all(is_complete(moves_if_any(entry.text)) for entry in entries)
    would_be_whole, are_counts = all(map(is_complete, games)), numbers == [*map(len, games)]
    if len(games) == 1:  # Only a finished game shows that its first cell, a 1, is a move.
        is_one = numbers[0] <= 1 and entries[0].cells > 1 and bool(notation.scale_of(games[0]))
        are_numbered = (is_one and (would_be_whole or not are_whole)) or len(games[0]) == SIZE
    else:  # A few first moves rise by chance, but seldom four, or in steps of one from 1.
        is_even = steps in ({1}, {-1}) and (len(games) > 2 or numbers[0] <= 1)
        are_numbered = is_even or (len(games) > 3 and min(steps) > 0)
    are_mended = len(games) > 1 and would_be_whole and not are_whole
    are_off_board = len(games) > 1 and most(number > WIDTH for number in numbers)
    is_proven = max(numbers) > WIDTH and (are_counts or (are_numbered and len(games) > 2))
    if is_proven or are_off_board or are_mended or (are_numbered and not entries[0].name):
        if not are_counts:
            rests = [r._replace(section=f"Game {n}") for n, r in zip(labels, rests, strict=True)]
        cure = "Add a header such as Game, Moves, or only Moves if the games have no numbers."
        yield Reading("a number and a game to a row", a_game_to_a_row(rests), is_proven, cure)


def wrapped(entries: list[Entry]) -> Iterator[Reading]:
    """A game goes on in the next line, unless that has a name or the moves have numbers."""
    lines = [moves_if_any(entry.text) for entry in entries]
    may_join = [not b.name and a.section == b.section for a, b in pairwise(entries)]
    if not any(may_join) or not all(line and line[0].number is None for line in lines):
        return
    for signs in by_layout(entries, lines), until_the_end(lines):
        records: list[Record] = []
        joins = [False, *map(all, zip(signs, may_join, strict=False))]
        for line, join in zip(a_game_to_a_row(entries), joins, strict=False):
            if join:
                records[-1].moves.extend(line.moves)
            else:
                records.append(line)
        if any(joins):
            cure = "Put each game on one line. If each is on one, give --moves-column."
            sections = {entry.section for entry in entries} - {""}
            is_proven = len(sections) == len(records) and all(is_complete(r.moves) for r in records)
            yield Reading("a game over several lines", records, is_proven, cure)


def by_layout(entries: list[Entry], lines: list[tuple[Move, ...]]) -> Iterator[bool]:
    """Whether each line is under a game's heading, ends in a comma, or fills a paragraph."""
    commas, widest = [entry.row.last_commas for entry in entries], max(map(len, lines))
    are_padded = max(commas) > 1 or min(commas) > 0  # by a spreadsheet, or by a program
    touch = [below.row.line == entry.row.line + 1 for entry, below in pairwise(entries)]
    are_open = [not is_complete(line) or is_complete(line + more) for line, more in pairwise(lines)]
    inner = [place for place, touches in enumerate(touch) if touches]
    are_paragraphs = not all(touch) and all(len(lines[n]) == widest and are_open[n] for n in inner)
    for entry, touches, is_open in zip(entries, touch, are_open, strict=False):
        has_comma = entry.row.last_commas == 1 and not are_padded
        yield is_open and (bool(entry.section) or has_comma or (are_paragraphs and touches))


def until_the_end(lines: list[tuple[Move, ...]]) -> list[bool]:
    """Lines make whole games together. Among many unfinished games, some two will by chance."""
    joins, widest = [False] * len(lines), max(map(len, lines))
    start, games, strays = 0, 0, 0
    while start < len(lines):
        end, game = start + 1, lines[start]
        while end < len(lines) and len(game) < SIZE and not is_complete(game):
            end, game = end + 1, game + lines[end]
        is_even = all(len(line) == widest for line in lines[start : end - 1])
        if is_complete(game) and (is_even or not is_complete(lines[end - 1])):
            joins[start : end - 1] = [True] * (end - 1 - start)
            start, games = end, games + 1
        else:
            start, strays = start + 1, strays + 1
    return joins if strays <= games else []
