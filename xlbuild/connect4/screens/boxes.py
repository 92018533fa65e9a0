"""The boxes in which a player types, down each column and then across, game after game.

They scroll beside the board. None is ever cleared, so nothing needs selecting, and a slip can stay
where it is: the next box takes the correction.
"""

from dataclasses import replace

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.entries import DIGITS, box, box_columns, box_rows
from xlbuild.connect4.formulas.live_game import LiveGame
from xlbuild.connect4.rules import HEIGHT
from xlbuild.connect4.search.session import COMMANDS, UNDO
from xlbuild.sheet import style
from xlbuild.sheet.functions import AND, IF, OR
from xlbuild.sheet.inputs import as_text, place_in
from xlbuild.sheet.layout import Axis, Range, Sheet, Validation
from xlbuild.sheet.mirrors import Mirrors
from xlbuild.sheet.style import Style, shown_as

BOX = style.FIELD.but(colour=style.CHALK, fill=style.DEEP, size=14, shrink=True)
NEXT, EARLIER_GAME, NO_MOVE = Style(style.NIGHT, style.CHALK), Style(style.STEEL), Style("#7FA6CC")
OUT_OF_TURN = (
    "Type in the white box, the first that is free; Ctrl+→ jumps towards it. Earlier entries stay "
    f"as they are: to take a move back, type {UNDO} in the white box."
)


def place_boxes(sheet: Sheet, top: int, left: int, spare_row: int, mirrors: Mirrors) -> Range:
    """The rows from `spare_row` down must be free."""
    unseen = style.HINT.but(align="center", number_format=";;;")
    scales = {
        box_columns: sheet.at(top - 1, left, unseen, across=box_columns).write(*box_columns.labels),
        box_rows: mirrors.add("Row of boxes", box_rows).write(*box_rows.labels),
    }
    boxes = sheet.at(
        top, left, BOX, down=box_rows, across=box_columns, label="Entries", name="Entries"
    )
    sheet.cursor = boxes = replace(boxes, scales=scales).input()
    boxes.part(across=grid.columns, name="Moves").publish()
    sheet.at(boxes.bottom + 1, left, across=box_columns).write()
    _stop_completion(boxes, spare_row)
    return boxes


def _stop_completion(boxes: Range, top: int) -> None:
    """After the slip 4r, AutoComplete would turn the next 4 into 4r, unless a cell holds just 4."""
    signs = Axis("Sign", [*DIGITS, *COMMANDS])
    decoys = boxes.sheet.at(top, boxes.left, down=signs, across=box_columns)
    decoys.fill([[sign] * len(box_columns) for sign in signs.labels])
    boxes.sheet.set_heights([0] * len(signs), first=top)


def draw_boxes(boxes: Range, game: LiveGame, mirrors: Mirrors) -> None:
    entries = game.entries
    last, start = mirrors.copy(entries.last), mirrors.copy(entries.start)
    is_stopped = AND(game.winner == "Illegal", game.settings.ready == 1)
    wrong = mirrors.calc(
        "Wrong box",
        IF(is_stopped, IF(entries.gap > 0, entries.gap, entries.last), 0),
        why="The box that turns red: a gap, or a slip that is not yet retyped.",
    )
    boxes.highlight(box == last + 1, NEXT).highlight(box == wrong, style.BAD_NEWS)
    boxes.highlight(box <= start, EARLIER_GAME)
    boxes.highlight(place_in(as_text(boxes), DIGITS) == 0, NO_MOVE)
    headings = boxes.scales[box_columns]
    headings.highlight(headings * HEIGHT <= last, Style(style.STEEL, number_format=shown_as("→")))

    _refuse_out_of_turn(boxes, last, wrong)


def _refuse_out_of_turn(boxes: Range, last: Range, wrong: Range) -> None:
    """Only the white box takes an entry, or the last one if that holds a slip.

    LibreOffice asks before it counts the new entry in `last`. Another program may ask after, when
    the white box has become the last one, so there the last box must stay open.
    """
    is_libreoffice = (last >= 0) == 1  # Elsewhere, TRUE is not 1.
    first_open = last + IF(AND(is_libreoffice, wrong != last), 1, 0)
    previous = IF(box_rows == 1, boxes.row(-1).before, boxes.above)
    follows_on = OR(box == 1, as_text(previous) != "")
    boxes.validate(
        Validation(OUT_OF_TURN, condition=AND(follows_on, box >= first_open), before_entry=True)
    )
