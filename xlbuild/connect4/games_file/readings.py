"""The ways in which a column of entries may be games. Each knows nothing of the others.

A reading is *proven* where the replay of every game bears it out. Only then does it outrank the
plain reading, which has a game to a row and drops nothing. Otherwise the two must agree.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from xlbuild.connect4.games_file import lookalikes, move_rows, notation, wrapping
from xlbuild.connect4.games_file.columns import Place
from xlbuild.connect4.games_file.entries import Entry, Record, entries_at
from xlbuild.connect4.games_file.notation import LETTERS, Move, is_complete, moves_if_any, winner_of
from xlbuild.connect4.games_file.rows import (
    MAX_GAMES,
    SAMPLE,
    most,
)
from xlbuild.connect4.games_file.table import check_no_boards
from xlbuild.connect4.rules import SIZE, WIDTH

FIRST_NUMBER = re.compile(r"(?P<number>\d\d?|[A-Ga-g](?=,))[ ,;]+(?P<moves>.+)")
LAST_NUMBER = re.compile(rf"(?P<moves>.*[^ ,;])[ ,;]+(?P<number>\d{{1,4}}|{notation.SCORE})")
RUN = re.compile(r"\d+|[A-Ga-g]+|.*\]")  # moves that a number after a space cannot belong to
SIDES, NO_WINNER = ("Red", "Yellow"), ("0", "-1")
WINNER_CODES = (("1", "2"), ("1", "-1"), ("1", "0"), ("0", "1"))  # for Red and for Yellow


class Reading(NamedTuple):
    how: str  # completes "read as ..."
    records: Iterable[Record]
    is_proven: bool = False
    doubt: str = ""  # what to say if the reading differs from the plain one
    cure: str = ""


def readings_at(place: Place, has_lines: bool) -> list[Reading]:
    """The readings of the highest rank. `has_lines` is true of text, where a game may wrap."""
    entries = entries_at(place)
    played = [entry for entry in entries if entry.text]
    lookalikes.check_not_counts(place, played)
    if move_rows.fits(place, played):
        found = [*a_move_to_a_row(place, played)]
    else:
        check_no_boards([entry.row._replace(cells=[entry.text]) for entry in played[:SAMPLE]])
        found = [Reading("a game to a row", games_in(entries)), *a_number_last(entries)]
        if not place.is_chosen:
            lookalikes.check_not_turns(place, played)
            lookalikes.check_no_figures(place, played)
            found += a_number_first(place, entries)
            found += wrapped(place, entries) if has_lines else ()
    return [reading for reading in found if reading.is_proven] or found


def games_in(entries: Iterable[Entry]) -> Iterator[Record]:
    above: list[Move] = []
    for entry in entries:
        moves = entry.moves()
        if above and moves and not entry.name and (moves[0].number or 0) > (above[0].number or 1):
            above += moves  # Numbered moves go on from line to line.
        else:
            above = moves
            yield Record(entry.row, entry.name or entry.row.section, moves)


def a_move_to_a_row(place: Place, entries: list[Entry]) -> Iterator[Reading]:
    """The games that the file tells apart, and those that another column would, such as a date."""
    labels = move_rows.labels_of(place, entries)
    yield Reading("a move to a row", move_rows.games_in(entries, labels))
    for column in labels.possible_keys:
        records = [*move_rows.games_in(entries, labels._replace(keys=[*labels.keys, column]))]
        yield Reading(
            f"a move to a row, with a new game for each value in column {place.label(column)}",
            records,
            all(is_complete(record.moves) for record in records),
            "it is unclear where a game ends",
            "Give each game a number of its own, in a column Game.",
        )


def split_off(pattern: re.Pattern[str], entries: list[Entry]) -> list[tuple[str, Entry]]:
    """The number at one end of each game, and its entry without it. Empty unless all have one."""
    parts = []
    for entry in entries[: MAX_GAMES + 1]:
        found = pattern.fullmatch(entry.text)
        if entry.text and not (found and moves_if_any(found["moves"])):
            return []
        parts.append(
            (found["number"], entry._replace(text=found["moves"])) if found else ("", entry)
        )
    return parts


def a_number_last(entries: list[Entry]) -> Iterator[Reading]:
    """Each game is followed by its count of moves, its winner or a score."""
    parts = split_off(LAST_NUMBER, entries)
    numbers = [number for number, _ in parts if number]
    texts = [rest.text for number, rest in parts if number]
    if not (games := [*map(moves_if_any, texts)]):
        return
    no_columns = sum(len(number) > 1 for number in numbers)
    are_whole = len(games) > 1 and all(map(is_complete, games))
    are_counts = numbers == [str(len(game)) for game in games]
    are_runs = all(map(RUN.fullmatch, texts)) and max(map(len, texts)) > 2
    is_proven = (
        (are_counts and (are_whole or max(map(len, games)) > WIDTH))
        or (are_runs and all(re.fullmatch(notation.SCORE, number) for number in numbers))
        or (are_whole and no_columns > 0)
        or not any(map(str.isdecimal, numbers))
        or are_winners(numbers, games)
    )
    if is_proven or no_columns >= max(2, len(numbers) / 2):
        yield Reading(
            "a game and a number to a row",
            games_in(rest for _, rest in parts),
            is_proven,
            "the last number could be a score or a move",
            "Correct the move, or give the scores a column with a heading.",
        )


def are_winners(numbers: list[str], games: list[tuple[Move, ...]]) -> bool:
    """Whether the numbers say who won each of several games, and else are 0 or -1."""
    winners = [*map(winner_of, games)]
    pairs = {
        (w, n) for w, n in zip(winners, numbers, strict=True) if w in SIDES or n not in NO_WINNER
    }
    agree = any(pairs <= {*zip(SIDES, codes, strict=True)} for codes in WINNER_CODES)
    return agree and len(games) > 1 and most(winners)


def a_number_first(place: Place, entries: list[Entry]) -> Iterator[Reading]:
    """Without a header or quotes, each game may follow its own number or its count of moves."""
    is_enclosed = any("," in entry.row.at(place.moves[0]) for entry in entries)
    parts = [] if place.table.header.cells or is_enclosed else split_off(FIRST_NUMBER, entries)
    if not (games := [moves_if_any(rest.text) for label, rest in parts if label]):
        return
    numbers = [int(LETTERS.get(label.lower(), label)) for label, _ in parts if label]
    steps = {after - before for before, after in pairwise(numbers)}
    are_counts = numbers == [*map(len, games)]
    # A few first moves rise by chance, but seldom four, or in steps of one from 1.
    are_numbered = (steps in ({1}, {-1}) and (len(games) > 2 or numbers[0] <= 1)) or (
        len(games) > 3 and min(steps) > 0
    )
    are_mended = (  # by taking the number away
        (len(games) > 1 or len(games[0]) == SIZE)
        and all(map(is_complete, games))
        and not all(is_complete(moves_if_any(entry.text)) for entry in entries)
    )
    are_off_board = sum(number > WIDTH for number in numbers) > max(1, len(games) / 2)
    is_proven = max(numbers) > WIDTH and (are_counts or (are_numbered and len(games) > 2))
    has_names = any(entry.name for entry in entries)
    if is_proven or are_off_board or ((are_numbered or are_mended) and not has_names):
        named = (
            rest if are_counts or rest.name else rest._replace(name=f"Game {label}")
            for label, rest in parts
        )
        yield Reading(
            "a number and a game to a row",
            games_in(named),
            is_proven,
            "the first cell could be a game number or a move",
            "Add a header such as Game, Moves, or only Moves if the games have no numbers.",
        )


def wrapped(place: Place, entries: list[Entry]) -> Iterator[Reading]:
    """A game goes on over several lines, by any of the signs that `wrapping` knows."""
    for joins in wrapping.ways_to_join(place.table.header, entries):
        starts = [line for line, join in enumerate([False, *joins]) if not join]
        games = [entries[start:end] for start, end in pairwise([*starts, len(entries)])]
        records = [
            Record(
                first.row,
                first.name or first.row.section,
                [m for e in (first, *more) for m in e.moves()],
            )
            for first, *more in games
        ]
        sections = {record.row.section for record in records} - {""}
        yield Reading(
            "a game over several lines",
            records,
            len(sections) == len(records) and all(is_complete(r.moves) for r in records),
            "a game may go on in the next line",
            "Put each game on one line. If each is on one, give --moves-column.",
        )
