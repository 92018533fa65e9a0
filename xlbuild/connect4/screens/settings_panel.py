"""The live game's settings, in two columns between the board and the boxes."""

from collections.abc import Sequence
from dataclasses import replace

from xlbuild.connect4.formulas.live_game import LiveGame
from xlbuild.connect4.formulas.settings import OPPONENTS, SWITCH, Inputs
from xlbuild.connect4.formulas.stepping import UP_TO_RULE
from xlbuild.connect4.search.features import LEVELS
from xlbuild.connect4.search.session import NEW
from xlbuild.game_number import MAX_GAME
from xlbuild.sheet import style
from xlbuild.sheet.functions import AND, IF, OR
from xlbuild.sheet.inputs import is_whole, listed
from xlbuild.sheet.layout import Range, Validation
from xlbuild.sheet.mirrors import Mirrors

FIELD = style.FIELD.but(fill="#C9D3DC", shrink=True)
CAPTION = style.CAPTION.but(size=10, wrap=True)
NEW_FIRST = (
    f"A game keeps this setting to its end. To change it, first type {NEW} in the white box."
)
WHITE_BOX = "Moves go in the white box."


def place_settings(boxes: Range, top: int, left: int) -> Inputs:
    """They take four rows and four columns: a caption and a setting, twice."""

    def setting(row: int, side: int, label: str, name: str, shown: str | None = None) -> Range:
        caption = boxes.sheet.at(top + row, left + 2 * side, CAPTION).write(label)
        return caption.part(columns=1, style=FIELD.but(number_format=shown), label=label, name=name)

    # Enter walks down the settings and on to the first box. So Level comes last, and the lists
    # come after the cells that would take a move typed by mistake.
    return Inputs(
        boxes,
        game=setting(0, 0, "Game number", "GameNumber", "0"),
        opening=setting(1, 0, "Opening", "Opening", style.AS_TEXT),
        up_to=setting(2, 0, "Up to move", "UpToMove"),
        show_numbers=setting(3, 0, "Move numbers", "ShowNumbers"),
        show_hint=setting(0, 1, "Hint", "ShowHint"),
        opponent=setting(1, 1, "Sheet plays", "Opponent"),
        level=setting(2, 1, "Level", "Level"),
    )


def fill_settings(
    inputs: Inputs, game: LiveGame, mirrors: Mirrors, opponent: str, level: str, number: int
) -> None:
    """Give each setting its first value, and refuse in mid-game those that decide the replies."""
    no_moves = mirrors.copy(game.entries.digits) == ""

    def dropdown(cell: Range, chosen: Range, choices: Sequence[str], value: str) -> None:
        """In mid-game the list has only the setting in force, unless that was deleted."""
        words, place = mirrors.choices(choices), mirrors.copy(chosen)
        offered = IF(OR(no_moves, place == 0), words, words.pick(place))
        message = f"Pick {listed(choices)}. {WHITE_BOX} {NEW_FIRST}"
        prompt = cell.label, f"In mid-game, type {NEW} first."
        cell.input(Validation(message, offered, prompt=prompt), [[value]])

    dropdown(inputs.opponent, game.settings.opponent, OPPONENTS, opponent)
    dropdown(inputs.level, game.settings.level, LEVELS, level)
    inputs.up_to.input(replace(UP_TO_RULE, prompt=("Optional", "Hides the later discs.")))
    inputs.game.input(
        Validation(
            f"Type a number from 1 to {MAX_GAME:,}. {NEW_FIRST}",
            condition=AND(no_moves, is_whole(inputs.game, MAX_GAME)),
            prompt=("Optional", "Varies the sheet's replies."),
        ),
        [[number]],
    )
    prompt = "Optional", "Moves to start from, such as 4453. Your own go in the white box."
    inputs.opening.input(Validation(NEW_FIRST, condition=no_moves, prompt=prompt))
    switch = Validation(f"Pick {listed(SWITCH)}. {WHITE_BOX}", mirrors.choices(SWITCH))
    for cell in inputs.show_hint, inputs.show_numbers:
        cell.input(switch, [["Off"]])
