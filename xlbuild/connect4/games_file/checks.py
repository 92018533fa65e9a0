"""Holds all else that a file states, such as players, rows and numbers, to the replay."""

import re
from collections import Counter

from xlbuild.connect4.games_file.entries import Record
from xlbuild.connect4.games_file.headings import Role, plain, role
from xlbuild.connect4.games_file.notation import EXAMPLE, Move, folded, quoted
from xlbuild.connect4.games_file.rows import LineError, Row, most
from xlbuild.connect4.games_file.table import Table
from xlbuild.connect4.rules import HEIGHT, WIDTH

COLOURS = {"r": "red", "🔴": "red", "y": "yellow", "🟡": "yellow", "🔵": "blue"}
NEVER_FIRST = re.compile(r".*yellow.*|o|-1|(player|p)?[ _]?2")
NEVER_SECOND = re.compile(r".*\bred\b.*|x|0")
SECOND_PLAYER = re.compile(r"(yellow|blue|player ?2)( player| name)?")
SECOND_STARTS = re.compile(
    r"(?:^|\W)(yellow|blue)\W+(?:(?:always|to) )?(?:start|beg[ai]n|open|(?:\w+ )?first)"
    r"|\b(?:first|start\w*)(?: player| move| colou?r| by| to \w+)?(?: is)?\W+(yellow|blue)"
)


def check_game(moves: list[Move]) -> None:
    check_numbers(moves)
    check_players(moves)
    check_rows(moves)


def check_numbers(moves: list[Move]) -> None:
    """Numbers count single moves or pairs, from 0 or 1, with none missing."""
    numbers = [move.number for move in moves]
    if all(number is None for number in numbers):
        return
    first = 0 if numbers[0] == 0 else 1
    moves_to_a_number = 2 if numbers[1:2] == [first] else 1
    for place, move in enumerate(moves):
        if move.number != (due := first + place // moves_to_a_number):
            found = "has no number" if move.number is None else f"is numbered {move.number}"
            cause = f"a move {found} where {due} is due. Number every move, or pair, from 1."
            raise LineError(move.line, cause)


def check_players(moves: list[Move]) -> None:
    """Whatever they are called, the players take turns, and Red starts."""
    players = [COLOURS.get(move.player, move.player) for move in moves]
    first, second = [*players, "", ""][:2]
    if NEVER_FIRST.fullmatch(first) or (
        first not in ("", second) and NEVER_SECOND.fullmatch(second)
    ):
        raise wrong_starter(moves[0].line, first)
    for place, (move, player) in enumerate(zip(moves, players, strict=True)):
        if player and (player != players[place % 2] or (place == 1 and player == first)):
            cause = f"move {place + 1} is by {quoted(player)}, out of turn."
            raise LineError(move.line, f"{cause} Correct the player, or add the missing move.")


def check_starters(rows: list[Row], table: Table, records: list[Record]) -> None:
    """Any column, note or title may say who starts: by colour, or by the player's name."""
    headings = [*map(plain, table.header.cells)]
    seconds = [c for c, text in enumerate(headings) if SECOND_PLAYER.fullmatch(text)]
    for column, heading in enumerate(headings):
        for row, _, _ in records if role(heading) in (Role.STARTER, Role.PART, Role.LABEL) else ():
            if starter := second_starter(
                heading, folded(row.at(column)), folded(row.first_in(seconds))
            ):
                raise wrong_starter(row.line, starter)
    names = {record.name for record in records}
    for row in rows:
        cells = [cell.lower() for cell in row.cells if cell not in names]
        texts = [" ".join(cells)] if len(row.cells) < 3 else cells
        for text in () if row is table.header else texts:
            if ("yellow" in text or "blue" in text) and (found := SECOND_STARTS.search(text)):
                raise wrong_starter(row.line, found[1] or found[2])


def second_starter(heading: str, cell: str, second_name: str) -> str:
    """Who starts, if a cell under this heading says that it is not the first player."""
    cell = COLOURS.get(cell, cell)
    if asked := re.match(r"(red|yellow|blue) .*(first|start)", heading):
        answers = ("no", "n", "false", "0") if asked[1] == "red" else ("yes", "yellow", "true", "1")
        return "yellow" * (cell in answers)
    if role(heading) is Role.STARTER:
        is_second = NEVER_FIRST.fullmatch(cell) or cell in ("b", "blue", second_name)
        return cell * bool(is_second)
    return cell * (heading in ("first move", "player 1", "player1") and cell in ("yellow", "blue"))


def wrong_starter(line: int, player: str) -> LineError:
    who = "Yellow" if "yellow" in player else f"the second player, {quoted(player)},"
    cure = "Swap the players in the file, or leave them out."
    return LineError(line, f"{who} starts this game, but in a replay Red always starts. {cure}")


def check_rows(moves: list[Move]) -> None:
    heights: Counter[str] = Counter()
    for number, move in enumerate(moves, start=1):
        heights[move.column] += 1
        if move.row and move.row != str(heights[move.column]):
            raise LineError(
                move.line,
                f"move {number}, in column {move.column.upper()}, would land in row "
                f"{heights[move.column]} from the bottom, not row {move.row}. Correct the game.",
            )


def check_notations(records: list[Record], first_column: int) -> None:
    """Refuse digits that count from the other first column, and a word such as `bad` among them."""
    lines = {move.column: move.line for record in records[::-1] for move in record.moves[::-1]}
    if first_column == 1 and "0" in lines and "7" not in lines:
        cause = "with a 0 and no 7, columns seem to count from 0. If so, add --first-column 0."
        if not most(map(fits_from_zero, (record for record in records if record.moves))):
            cause = f"0 is not a column, and these are not games that count from 0. {EXAMPLE}"
        raise LineError(lines["0"], cause)
    if first_column == 0 and "7" in lines and "0" not in lines:
        cause = "with a 7 and no 0, columns seem to count from 1. If so, drop --first-column 0."
        raise LineError(lines["7"], cause)
    for row, _, moves in records if any(map(str.isdecimal, lines)) else ():
        word = "".join(move.column for move in moves if move.notation == "letters")
        if 0 < len(word) < WIDTH:
            cause = f"{quoted(word)} has letters where other moves are digits."
            raise LineError(row.line, f"{cause} {EXAMPLE}")


def fits_from_zero(record: Record) -> bool:
    heights = Counter(move.column for move in record.moves)
    return {*heights} <= {*"0123456"} and max(heights.values()) <= HEIGHT
