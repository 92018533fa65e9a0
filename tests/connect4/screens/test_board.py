"""What a player sees on the live game's sheets. Colours are written out, so a swap fails."""

import openpyxl
import pytest

from tests.appearance import Look, Screen
from tests.connect4.support import GAME, down_then_across, reset
from xlbuild.connect4.rules import COLUMNS, ROWS
from xlbuild.connect4.screens import discs
from xlbuild.connect4.search.opponent import choose
from xlbuild.connect4.workbooks.game import declare
from xlbuild.engine.reading.model import read_model
from xlbuild.sheet.render import render

RED, YELLOW, HOLE, WHITE, DARK = "#E02B27", "#FFD21F", "#0C1218", "#FFFFFF", "#16202A"
CELLS = [(column, row) for row in reversed(ROWS) for column in COLUMNS]
MID_GAME = {
    (4, 1): Look("○", "#8E1210", RED),
    (4, 2): Look(" ", YELLOW, YELLOW),
    (5, 1): Look("◉", WHITE, RED),
}


@pytest.fixture(scope="module")
def screen(built):
    return Screen(built(GAME))


def discs_on(screen):
    looks = dict(zip(CELLS, screen["Board"], strict=True))
    assert {look.text for look in looks.values() if look.fill == HOLE} == {""}
    return {cell: look for cell, look in looks.items() if look.fill != HOLE}


def entries(screen):
    looks = screen["Moves"]
    return [looks[7 * row + column] for column in range(7) for row in range(6)]


def test_discs_in_mid_game_and_with_numbers(screen):
    assert discs_on(reset(screen, Opponent="Nobody", Opening="445")) == MID_GAME
    screen["Opening"] = "4453"
    assert discs_on(screen)[3, 1] == Look("•", DARK, YELLOW)
    screen["ShowNumbers"] = "on"
    assert discs_on(screen) == {
        (4, 1): Look("1", WHITE, RED),
        (4, 2): Look("2", DARK, YELLOW),
        (5, 1): Look("3", WHITE, RED),
        (3, 1): Look("4", DARK, YELLOW),
    }


def test_swapping_red_and_yellow_is_noticed(monkeypatch, tmp_path):
    red, yellow = discs.PLAIN["Red"], discs.PLAIN["Yellow"]
    monkeypatch.setattr(discs, "PLAIN", discs.PLAIN | {"Red": yellow, "Yellow": red})
    (tmp_path / "swapped.xlsx").write_bytes(render(declare("nobody")))
    swapped = Screen(tmp_path / "swapped.xlsx")
    swapped["Opening"] = "445"
    assert discs_on(swapped).keys() == MID_GAME.keys()
    assert discs_on(swapped) != MID_GAME


@pytest.mark.parametrize(
    ("played", "column", "winning", "faded", "banner"),
    [
        ("7171717", 7, Look("★", WHITE, RED), {(" ", "#9C8724")}, RED),
        ("71717161", 1, Look("★", DARK, YELLOW), {("○", "#7A2328")}, YELLOW),
    ],
)
def test_a_win_is_starred_and_the_rest_fades(screen, played, column, winning, faded, banner):
    shown = discs_on(reset(screen, Opponent="Nobody", Opening=played))
    assert [shown.pop((column, row)) for row in range(1, 5)] == [winning] * 4
    assert {(look.text, look.fill) for look in shown.values()} == faded
    assert screen["Status"].fill == banner


def test_the_list_shows_each_reply_and_the_box_to_type_in(screen):
    reset(screen, Moves=down_then_across([4, "3"]), ShowHint="On")
    played = screen["Played"].text
    first, second, box, *rest = entries(screen)
    assert [first.text, second.text] == [f"4  ›  {played[1]}", f"3  ›  {played[3]}"]
    assert (box.fill, {look.fill for look in rest}) == ("#F4F1EA", {DARK})
    heading, unreached = screen["L3:M3"]
    assert (heading.text, unreached.colour) == ("You › Sheet", unreached.fill)
    hint = choose(played, "Hard", 42)
    assert [look.text for look in screen["C3:I3"] if "▼" in look.text] == [f"▼{hint}▼"]


def test_two_players_moves_have_their_colours_and_a_bad_one_is_red(screen):
    reset(screen, Opponent="Nobody", Moves=down_then_across([4, 5, "x"]))
    red, yellow, bad, *_ = entries(screen)
    assert [(look.text, look.colour) for look in (red, yellow)] == [("4", "#FF8F86"), ("5", YELLOW)]
    assert (bad.fill, screen["Status"].fill) == ("#B3261E", "#FFE9E6")


def test_rubbish_in_a_switch_is_named(screen):
    reset(screen, ShowHint=4, ShowNumbers="x")
    assert screen["L1"].text == "Hint must be Off or On."
    assert screen["B11"].text == "Move numbers must be Off or On."


def test_settings_that_decide_the_replies_are_refused_in_mid_game(screen):
    changes = {"Level": "expert", "Opponent": "Red", "GameNumber": 7, "Opening": "44"}
    reset(screen)
    assert all(screen.accepts(name, value) for name, value in changes.items())
    assert not any(screen.accepts(name, 4) for name in ("Level", "Opponent", "ShowHint"))
    screen["Moves"] = [4]
    assert not any(screen.accepts(name, value) for name, value in changes.items())
    assert screen.accepts("ShowHint", "On") and screen.accepts("ShowNumbers", "On")


def test_the_keyboard_and_the_tabs(built):
    book, named = openpyxl.load_workbook(built(GAME)), read_model(built(GAME)).named
    board = book["Board"]
    shown = [sheet.title for sheet in book if sheet.sheet_state == "visible"]
    assert shown == ["Board", "Record", "Formulas"]
    # Enter takes the unlocked cells down each column, and from the last to the first.
    walk = [c.coordinate for column in board.columns for c in column if not c.protection.locked]
    first_move = next(named("Moves").cells()).area
    assert (walk[-1], walk[0]) == (named("Level").address(), first_move.address())
    assert all(rule.allow_blank for rule in board.data_validations.dataValidation)
    [link] = [cell.hyperlink for row in board.rows for cell in row if cell.hyperlink]
    assert link.location == str(named("Moves"))
    record = book[named("Played").sheet]
    assert record.title == "Record"
    assert not record.merged_cells.ranges and not record.protection.selectLockedCells
