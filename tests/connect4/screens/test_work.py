"""What a person sees on the replay's Work sheet."""

import openpyxl
import pytest

from tests.appearance import Screen
from xlbuild.connect4.rules import COLUMNS, ROWS, replay, side
from xlbuild.connect4.tasks.sample_games import line_wins
from xlbuild.connect4.workbooks.replay import EXAMPLE_GAMES
from xlbuild.engine.reading.model import read_model

BRIGHT = {"Red": "#E02B27", "Yellow": "#FFD21F"}
FADED = {"Red": "#7A2328", "Yellow": "#9C8724"}
CELLS = [(column, row) for row in reversed(ROWS) for column in COLUMNS]


@pytest.fixture
def screen(built):
    return Screen(built("connect4-replay"))


def discs_on(screen):
    looks = zip(CELLS, screen["Board"], strict=True)
    return {cell: (look.text, look.fill) for cell, look in looks if look.text}


def test_discs_are_numbered_and_all_but_the_winning_ones_fade(screen):
    for moves in [game.moves for game in EXAMPLE_GAMES] + line_wins()[::5]:
        screen["GameMoves"], game = [moves], replay(moves)
        bright = game.winning or game.board
        assert discs_on(screen) == {
            cell: (str(move), (BRIGHT if cell in bright else FADED)[side(move)])
            for cell, move in game.board.items()
        }
        if game.winning:
            assert screen["Winner"].fill == BRIGHT[game.winner]


def test_nothing_fades_before_the_win(screen):
    screen["UpToMove"] = 21
    assert sorted(discs_on(screen).values()) == sorted(
        (str(move), BRIGHT[side(move)]) for move in range(1, 22)
    )
    assert screen["C4"].text.startswith("The board stops at move 21 of 22.")


def test_the_games_sheet_colours_each_winner(screen):
    fills = {look.text: look.fill for look in screen["Games!D6:D15"]}
    assert fills == {"Red": "#FFB6C1", "Yellow": "#FFFF99", "Draw": None, "Illegal": "#B3261E"}


def test_up_to_move_is_the_only_input_that_enter_can_reach(built):
    path = built("connect4-replay")
    work = openpyxl.load_workbook(path)["Work"]
    reached = [
        cell.coordinate
        for row in work.rows
        for cell in row
        if isinstance(cell, openpyxl.cell.Cell)
        and not cell.protection.locked
        and not work.column_dimensions[cell.column_letter].hidden
    ]
    assert reached == [read_model(path).named("UpToMove").address()]
