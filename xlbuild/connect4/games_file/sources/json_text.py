"""Lays JSON out as a table: a game or a move to a row, under a header made of the keys."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice, starmap
from typing import Any

from xlbuild.connect4.games_file.headings import Role, plain, role
from xlbuild.connect4.games_file.notation import SHORTEST_WIN, is_one_move, likeness, quoted
from xlbuild.connect4.games_file.rows import MAX_CELLS, MAX_ROWS, TOO_MANY, LineError, Row, filled

SUFFIXES = (".json", ".jsonl", ".ndjson")
MAX_VALUES = 1_500_000  # enough for a board beside each move of the most games
MAX_DEPTH = 50
TOO_DEEP = f"this JSON is nested too deeply, over {MAX_DEPTH} levels. Save a list of games."
NEXT_VALUE = re.compile(r"\S")
LISTS = ("games", "game", "matches", "data", "records", "results", "turns", "plies", "rounds")


def rows_of(text: str) -> list[Row]:
    if sum(map(text.count, ",[{")) > MAX_VALUES:  # before parsing, which takes the memory
        raise LineError(1, f"more than {MAX_VALUES:,} values, and {TOO_MANY}")
    try:
        values = list(islice(values_of(text), MAX_ROWS + 1))
        check_depth(values)
        found = list(islice(objects_of(values[0] if len(values) == 1 else values), MAX_ROWS + 1))
        keys = list(dict.fromkeys(key for item in found for key in item))
        if len(found) > MAX_ROWS or len(keys) * len(found) > MAX_CELLS:
            size = f"{MAX_ROWS:,} items or {MAX_CELLS:,} cells"
            raise LineError(min(len(found), MAX_ROWS + 1), f"more than {size}, and {TOO_MANY}")
        cells = ([as_text(item.get(key)) for key in keys] for item in found)
        return filled(starmap(Row, enumerate(chain([[*map(as_text, keys)]], cells))))
    except json.JSONDecodeError as error:
        raise LineError(error.lineno, f"this is not JSON: {error.msg}. Correct it.") from error
    except RecursionError as error:
        raise LineError(1, TOO_DEEP) from error


def values_of(text: str) -> Iterator[Any]:
    """One value, or one to a line."""
    decoder, end = json.JSONDecoder(parse_int=str, parse_float=lambda n: n.removesuffix(".0")), 0
    while start := NEXT_VALUE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield value


def check_depth(values: list[Any]) -> None:
    for _ in range(MAX_DEPTH + 1):
        parts = (
            value.values() if isinstance(value, dict) else value
            for value in values
            if isinstance(value, list | dict)
        )
        values = [*chain.from_iterable(parts)]
    if values:
        raise LineError(1, TOO_DEEP)


def objects_of(value: Any) -> Iterator[dict[str, Any]]:
    """An object for each game, or for each move where the moves are objects themselves."""
    if isinstance(value, list) and not is_one_game(value):
        for number, item in enumerate(value, start=1):
            parts = list(islice(objects_of(item), MAX_ROWS + 1))
            label = {"game number": number} if isinstance(item, list) or parts != [item] else {}
            yield from (label | part for part in parts)
    elif not isinstance(value, dict):
        yield {"moves": value}
    elif lists := [key for key in islice(value, MAX_ROWS) if holds_rows(key, value)]:
        others = (key for key in value if key != lists[0] and role(key) is not Role.REMARK)
        if other := next((key for key in others if holds_games(key, value[key])), None):
            cause = f"both {quoted(lists[0])} and {quoted(other)} may hold moves. Save one list."
            raise LineError(1, cause)
        # Moves belong to the game that names them, but games do not take their file's name.
        of_moves = role(lists[0]) is Role.MOVES or plain(lists[0]) in ("turns", "plies")
        handed_down = (Role.STARTER, Role.GAME, Role.NUMBER) if of_moves else (Role.STARTER,)
        about = {k: part for k, part in value.items() if role(k) in handed_down and k != lists[0]}
        yield from (about | part for part in objects_of(value[lists[0]]))
    elif len(value) > MAX_ROWS:
        raise LineError(1, f"more than {MAX_ROWS:,} keys, and {TOO_MANY}")
    elif all(map(is_named_game, value, value.values())):
        for name, game in value.items():
            yield from ({"name": name} | part for part in objects_of(game))
    else:
        yield value


def holds_games(key: str, value: Any) -> bool:
    """Whether there are moves anywhere in a value that would be left out."""
    if isinstance(value, dict):
        return any(starmap(holds_games, value.items()))
    if isinstance(value, list) and not is_one_game(value):
        return any(holds_games(key, item) for item in value[:MAX_ROWS])
    fewest = {Role.PART: 1, Role.MOVES: 3}.get(role(key), SHORTEST_WIN)
    return role(key) not in (Role.LABEL, Role.NUMBER) and likeness(as_text(value)) >= fewest


def is_named_game(key: str, value: Any) -> bool:
    is_game = isinstance(value, list | dict) or likeness(as_text(value)) > 2
    return is_game and role(key) in (Role.UNKNOWN, Role.STARTER)  # A game may be called First.


def is_one_game(items: list[Any]) -> bool:
    """Whether the items are moves (4, "d1", ["R", 4]), or pairs, which `notation` refuses."""
    if all(isinstance(i, list) and len(i) == 2 and is_one_move(as_text(i)) for i in items):
        return True
    moves = all(isinstance(item, str) and (len(item) < 3 or is_one_move(item)) for item in items)
    return moves or (len(items) > 2 and all(re.fullmatch(r"\[., .\]", as_text(i)) for i in items))


def holds_rows(key: str, owner: dict[str, Any]) -> bool:
    value = owner[key]
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return role(key) is Role.MOVES or plain(key) in LISTS
    is_list = plain(key) in LISTS and isinstance(value, list | dict)
    return is_list and Role.MOVES not in map(role, owner)


def as_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(part or 'null' for part in map(as_text, value))}]" if value else ""
    # JSON can spell half of a character, which cannot be saved.
    return "" if value is None else str(value).encode(errors="replace").decode()
