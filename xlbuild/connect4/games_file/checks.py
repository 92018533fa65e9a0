"""Holds all else that a file states, such as players, rows and numbers, to the replay."""

import re
from collections import Counter

from xlbuild.connect4.games_file.headings import Role, plain, role
from xlbuild.connect4.games_file.notation import EXAMPLE, Move, quoted
from xlbuild.connect4.games_file.places import Record
from xlbuild.connect4.games_file.rows import LineError, Row, most
from xlbuild.connect4.games_file.table import Table
from xlbuild.connect4.rules import HEIGHT, WIDTH

COLOURS = {"r": "red", "y": "yellow"}
NEVER_FIRST = re.compile(r".*yellow.*|y|o|-1|(player|p)?[ _]?2")
NEVER_SECOND = re.compile(r".*\bred\b.*|x|0")
SECOND_STARTS = re.compile(
    r"\b(yellow|blue)\W+((always|to) )?(start|beg[ai]n|open|(\w+ )?first)"
    r"|\b(first|start\w*)( player| move| colou?r| by| to \w+)?( is)?\W+(yellow|blue)"
)


def check_game(moves: list[Move]) -> None:
    """Numbers count moves or pairs, the players take turns, and a piece lands on the last."""
    players = [COLOURS.get(move.player, move.player) for move in moves] + ["", ""]
    first, second = players[:2]
    if NEVER_FIRST.fullmatch(first) or (
        first not in ("", second) and NEVER_SECOND.fullmatch(second)
    ):
        raise wrong_starter(moves[0].line)
    numbers = [move.number for move in moves]
    start = 0 if numbers[:1] == [0] else 1
    moves_to_a_number = 2 if numbers[1:2] == [start] else 1
    heights: Counter[str] = Counter()
    for place, (move, player) in enumerate(zip(moves, players, strict=False)):
        heights[move.column] += 1
        if numbers[-1] is not None and move.number != (due := start + place // moves_to_a_number):
            cause = f"is numbered {move.number or 'nothing'} where {due} is due"
        elif player and (player != players[place % 2] or (place == 1 and player == first)):
            cause = f"is by {quoted(player)}, out of turn"
        elif move.row and move.row != str(heights[move.column]):
            cause = f"would land in row {heights[move.column]} from the bottom, not row {move.row}"
        else:
            continue
        raise LineError(move.line, f"move {place + 1} {cause}. Correct the game.")


def check_starters(rows: list[Row], table: Table, records: list[Record]) -> None:
    """Any column, note or title may say who starts: by colour, or by the player's name."""
    headings, names = [*map(plain, table.header.cells)], {record.name for record in records}
    seconds = [c for c, text in enumerate(headings) if re.match(r"yellow|blue|player ?2", text)]
    for column in table.columns(Role.STARTER, Role.PART, Role.LABEL):
        for row in table.body:
            others = [row.at(second).lower() for second in seconds if second != column]
            if row.at(column) and says_second(headings[column], row.at(column).lower(), others):
                raise wrong_starter(row.line)
    for row in rows:
        cells = [cell.lower() for cell in row.cells if cell not in names]
        for text in () if row is table.header else [" ".join(cells)] if len(cells) < 3 else cells:
            if ("yellow" in text or "blue" in text) and SECOND_STARTS.search(text):
                raise wrong_starter(row.line)


def says_second(heading: str, cell: str, second_names: list[str]) -> bool:
    if asked := re.match(r"(red|yellow|blue) .*(first|start)", heading):
        return (cell in ("no", "n", "false", "0")) == (asked[1] == "red")
    if role(heading) is Role.STARTER:
        return bool(NEVER_FIRST.fullmatch(cell)) or cell in ("b", "blue", *second_names)
    return heading in ("first move", "player 1", "player1") and cell in ("yellow", "blue")


def wrong_starter(line: int) -> LineError:
    cause = "Yellow starts this game, or the second player does, but in a replay Red always starts."
    return LineError(line, f"{cause} Swap the players in the file, or leave them out.")


def check_notations(records: list[Record], first_column: int) -> None:
    """Refuse digits that count from the other first column, and a word such as `bad` among them."""
    lines = {move.column: move.line for record in records[::-1] for move in record.moves[::-1]}
    if first_column == 1 and "0" in lines and "7" not in lines:
        heights = [Counter(move.column for move in r.moves) for r in records if r.moves]
        cause = "with a 0 and no 7, columns seem to count from 0. If so, add --first-column 0."
        if not most({*each} <= {*"0123456"} and max(each.values()) <= HEIGHT for each in heights):
            cause = f"0 is not a column, and these are not games that count from 0. {EXAMPLE}"
        raise LineError(lines["0"], cause)
    if first_column == 0 and "7" in lines and "0" not in lines:
        cause = "with a 7 and no 0, columns seem to count from 1. If so, drop --first-column 0."
        raise LineError(lines["7"], cause)
    for line, _, moves in records if any(map(str.isdecimal, lines)) else ():
        word = "".join(move.column for move in moves if move.column.isalpha() and not move.row)
        if 0 < len(word) < WIDTH:
            cause = f"{quoted(word)} has letters where other moves are digits."
            raise LineError(line, f"{cause} {EXAMPLE}")
