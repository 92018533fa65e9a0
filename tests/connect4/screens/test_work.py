"""What a person sees on the replay's Work sheet."""

import openpyxl
import pytest

from tests.appearance import Screen
from tests.support import model_of
from xlbuild.connect4.rules import COLUMNS, ROWS, replay, side
from xlbuild.connect4.search.review import marks
from xlbuild.connect4.tasks.sample_games import line_wins
from xlbuild.connect4.workbooks.replay import EXAMPLE_GAMES

BRIGHT = {"Red": "#E02B27", "Yellow": "#FFD21F"}
FADED = {"Red": "#7A2328", "Yellow": "#9C8724"}
HOLE = "#0C1218"
SIGNS = {"": "", "Missed win": "×", "Gave a win": "?", "Trap": "!"}
CELLS = [(column, row) for row in reversed(ROWS) for column in COLUMNS]


@pytest.fixture(scope="module")
def shared_screen(built):
    return Screen(built("connect4-replay"))


@pytest.fixture
def screen(shared_screen):
    shared_screen["GameMoves"] = [game.moves for game in EXAMPLE_GAMES]
    shared_screen["UpToMove"] = ""
    return shared_screen


def discs_on(screen):
    looks = zip(CELLS, screen["Board"], strict=True)
    return {cell: (look.text, look.fill) for cell, look in looks if look.fill != HOLE}


def labels(game):
    """What each disc shows, in order of play."""
    played = "".join(str(column) for column, _ in game.board)
    return [f"{move}{SIGNS[mark]}" for move, mark in enumerate(marks(played), start=1)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "games",
    [[game.moves for game in EXAMPLE_GAMES], line_wins()[::5]],
    ids=["examples", "lines"],
)
def test_discs_are_numbered_and_marked_and_all_but_the_winning_ones_fade(screen, games):
    for moves in games:
        screen["GameMoves"], game = [moves], replay(moves)
        bright = game.winning or game.board
        assert discs_on(screen) == {
            cell: (labels(game)[move - 1], (BRIGHT if cell in bright else FADED)[side(move)])
            for cell, move in game.board.items()
        }
        if game.winning:
            assert screen["Winner"].fill == BRIGHT[game.winner]


def test_nothing_fades_before_the_win(screen):
    screen["UpToMove"] = 21
    assert sorted(discs_on(screen).values()) == sorted(
        (label, BRIGHT[side(move)])
        for move, label in enumerate(labels(replay(EXAMPLE_GAMES[0].moves))[:21], start=1)
    )
    assert screen["C4"].text.startswith("The board stops at move 21 of 22.")


def test_stepping_shows_the_threats_and_remarks_on_each_marked_move(screen):
    screen["GameMoves"] = ["44553772"]
    for up_to, remark in {
        4: "",
        5: "Red set a trap: no column saves Yellow.",
        7: "Red missed a win in column 2.",
    }.items():
        screen["UpToMove"] = up_to
        assert screen["Advice"].text == (remark or screen["TurningPoint"].text)
    holes = zip(CELLS, screen["Board"], strict=True)
    threats = {cell: look.text for cell, look in holes if look.fill == HOLE and look.text}
    assert threats == {(2, 1): "R", (6, 1): "R"}
    screen["GameMoves"], screen["UpToMove"] = ["7171757"], 6
    assert screen["Advice"].text == "Yellow gave the other side a win. Column 7 would not have."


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
    assert reached == [model_of(path).named("UpToMove").address()]
