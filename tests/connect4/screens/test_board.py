"""What a player sees on the live game's sheets. Colours are written out, so a swap fails."""

import pytest

from tests.appearance import Look, Screen
from tests.connect4.support import GAME, reset, typed
from tests.support import model_of, styled
from xlbuild.connect4.checks.live_games import by_the_table
from xlbuild.connect4.rules import COLUMNS, ROWS, replay
from xlbuild.connect4.screens import discs
from xlbuild.connect4.search.expert import table_decision
from xlbuild.connect4.search.opponent import choose
from xlbuild.connect4.workbooks.game import declare
from xlbuild.sheet.render import render

RED, YELLOW, HOLE, WHITE, DARK = "#E02B27", "#FFD21F", "#0C1218", "#FFFFFF", "#16202A"
GOLD, ALARM = "#F0E442", "#B3261E"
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
    assert holes_on(screen) == {}
    return {cell: look for cell, look in looks.items() if look.fill != HOLE}


def holes_on(screen):
    """The signs in empty cells."""
    looks = zip(CELLS, screen["Board"], strict=True)
    return {cell: look.text for cell, look in looks if look.fill == HOLE and look.text}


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


@pytest.mark.slow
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
        ("7171717", 7, Look("★", WHITE, RED), {(" ", "#9C8724"), ("6?", "#9C8724")}, RED),
        ("71717161", 1, Look("★", DARK, YELLOW), {("○", "#7A2328"), ("7×", "#7A2328")}, YELLOW),
    ],
)
def test_a_win_is_starred_and_the_rest_fades(screen, played, column, winning, faded, banner):
    shown = discs_on(reset(screen, Opponent="Nobody", Opening=played))
    line = [shown.pop((column, row)) for row in range(1, 5)]
    assert line[-1] == winning and {look.fill for look in line} == {winning.fill}
    assert [look.text for look in line] == [*"★★", "★" if column == 7 else "6?", "★"]
    assert {(look.text, look.fill) for look in shown.values()} == faded
    assert screen["Status"].fill == banner


@pytest.mark.parametrize(
    ("sheet_plays", "opening", "fill"),
    [
        ("Yellow", "7171717", GOLD),
        ("Red", "7171717", ALARM),
        ("Yellow", "71717161", ALARM),
        ("Red", "71717161", GOLD),
    ],
)
def test_your_win_is_gold_and_your_loss_red_on_either_side(screen, sheet_plays, opening, fill):
    assert reset(screen, Opponent=sheet_plays, Opening=opening)["Status"].fill == fill


def test_the_boxes_show_the_game_in_play_a_slip_and_where_to_type(screen):
    reset(screen, Moves=typed(4, "n", 3, "h", 5, 2, "x"))
    earlier, new, move, command, _, _, slip, box, *rest = entries(screen)
    assert [look.colour for look in (earlier, new, move, command)] == [
        "#52687C",
        "#52687C",
        "#F4F1EA",
        "#7FA6CC",
    ]
    assert (slip.fill, box.fill, {look.fill for look in rest}) == (ALARM, "#F4F1EA", {"#1B2630"})
    assert screen["Status"].fill == "#FFE9E6"
    screen["Moves"] = typed(4, "", 5)
    assert [look.fill for look in entries(screen)[1:4]] == [ALARM, "#1B2630", "#F4F1EA"]


def test_outside_libreoffice_the_white_box_and_the_last_entry_can_be_typed_in(screen):
    reset(screen, Moves=typed(1, 2, 3, 4, 5, 6))
    accepted = [box for box in range(42) if screen.accepts("Moves", 4, 7 * (box % 6) + box // 6)]
    assert accepted == [5, 6]


def test_a_game_in_play_gives_nothing_away_until_a_hint_is_asked_for(screen):
    reset(screen, Opponent="Nobody", Opening="445537")
    assert not [look for look in discs_on(screen).values() if "!" in look.text]
    screen["Moves"], hint = typed("h"), choose("445537", "Hard", 42)
    assert holes_on(screen) == {(2, 1): "R", (6, 1): "R", (hint, 1): "▼"}
    assert "5!" in [look.text for look in screen["Board"]]
    assert [look.text for look in screen["C3:I3"] if "▼" in look.text] == [f"▼{hint}▼"]
    screen["Moves"] = typed("b", "b", "h")
    assert not [look for look in screen["C3:I3"] if "▼" in look.text]
    assert screen["Advice"].text.startswith("Moves and hints are for the latest board.")


def test_the_diagram_that_gives_a_hint_is_on_the_board(screen):
    played = by_the_table("Red", 0).played
    played, decision = next(
        (played[:at], decision)
        for at in range(0, len(played), 2)
        if (decision := table_decision(played[:at])).reason == "diagram"
    )
    entry = decision.entry.mirror_image() if decision.mirrored else decision.entry
    holes = holes_on(reset(screen, Level="Expert", ShowHint="On", Opening=played))
    landing = decision.column, played.count(str(decision.column)) + 1
    assert holes.pop(landing) == "▼"
    empty = set(CELLS) - {landing, *replay(played).board}
    planned = {cell: str(entry.priority(cell)) for cell in empty if entry.priority(cell)}
    threats = {cell: sign for cell, sign in holes.items() if not sign.isdigit()}
    assert planned and holes == planned | threats
    assert screen["Advice"].text.endswith(f"The ▼ hole has {entry.priority(landing)}.")


def test_rubbish_in_a_switch_is_named(screen):
    reset(screen, ShowHint=4, ShowNumbers="x")
    assert screen["Advice"].text == "Hint must be Off or On."
    screen["ShowHint"] = "Off"
    assert screen["Advice"].text == "Move numbers must be Off or On."


def test_settings_that_decide_the_replies_are_refused_in_mid_game(screen):
    changes = {"Level": "expert", "Opponent": "Red", "GameNumber": 7, "Opening": "44"}
    reset(screen)
    assert all(screen.accepts(name, value) for name, value in changes.items())
    assert not any(screen.accepts(name, 4) for name in ("Level", "Opponent", "ShowHint"))
    screen["Moves"] = [4]
    assert not any(screen.accepts(name, value) for name, value in changes.items())
    assert screen.accepts("ShowHint", "On") and screen.accepts("ShowNumbers", "On")
    assert screen.accepts("Level", "Normal") and screen.accepts("UpToMove", 1)
    screen["Level"] = ""
    assert screen.accepts("Level", "Hard")
    reset(screen, Moves=typed(4, "N"))
    assert all(screen.accepts(name, value) for name, value in changes.items())


def test_the_keyboard_and_the_tabs(built):
    book, named = styled(built(GAME)), model_of(built(GAME)).named
    board = book["Board"]
    shown = [sheet.title for sheet in book if sheet.sheet_state == "visible"]
    assert shown == ["Board", "Record", "Formulas"]
    # Enter takes the unlocked cells down each column, and from the last to the first.
    walk = [c.coordinate for column in board.columns for c in column if not c.protection.locked]
    assert (
        walk[walk.index(named("Level").address()) + 1]
        == next(named("Moves").cells()).area.address()
    )
    assert board.freeze_panes == f"{named('Moves').address()[0]}1"
    assert all(rule.allow_blank for rule in board.data_validations.dataValidation)
    record = book[named("Played").sheet]
    assert record.title == "Record"
    assert not record.merged_cells.ranges and not record.protection.selectLockedCells
