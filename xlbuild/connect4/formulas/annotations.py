"""What the review and the hint add to a board: marks on its discs, and signs in its holes."""

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.board_view import BoardView, rows
from xlbuild.connect4.formulas.expert import STRIDE
from xlbuild.connect4.formulas.referee import NEVER, pieces_in, side_of
from xlbuild.connect4.formulas.turning_point import TurningPoint
from xlbuild.connect4.search.expert import PRIORITIES
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, IF, LEN, MID
from xlbuild.sheet.inputs import place_in
from xlbuild.sheet.layout import Range

TURN = "Turn"


def reviewed_look(view: BoardView, turn: TurningPoint, shows_threats: Expr) -> Range:
    """A marked disc's look ends in its mark. A hole's has the initials of who would win there."""
    table, columns, review = view.table, grid.columns, turn.review
    own = review.marks.pick(view.move)
    mark = table.calc(
        "Mark",
        IF(view.move > review.length, "", IF(AND(own == "", view.move == turn.named), TURN, own)),
        why=f"The review's mark for the disc's move; or {TURN}, if the game turned there.",
        along=columns,
    )
    red, yellow = (
        IF(since.pick(rows) <= LEN(view.digits), side[0], "")
        for side, since in review.winning_from.items()
    )
    threat = table.calc(
        "Threat",
        IF(AND(view.move == NEVER, shows_threats), red & yellow, ""),
        why="In an empty cell: R if Red would win there, and Y if Yellow would.",
        along=columns,
    )
    side = side_of(view.move)
    marked = side & IF(view.look == side & " faded", " faded ", " ") & mark
    return table.calc(
        "Look with the review",
        IF(mark == "", view.look & threat, marked),
        why="A marked disc shows its mark, and an empty cell its threats.",
        along=columns,
    )


def hinted_look(view: BoardView, look: Range, hint: Range, diagram: Range, applies: Expr) -> Range:
    """The hole that the hint would fill is "hint". Others take their priorities from a diagram."""
    table, columns = view.table, grid.columns
    priority = table.calc(
        "Priority",
        place_in(MID(diagram, STRIDE * (columns - 1) + rows, 1), PRIORITIES),
        why="The cell's number in Expert's diagram, or 0.",
        along=columns,
    )
    is_hinted = AND(hint == columns, rows == pieces_in(view.digits, columns) + 1)
    planned = IF(AND(look == "", priority > 0), "priority " & priority, look)
    return table.calc(
        "Look with the hint",
        IF(applies, IF(is_hinted, "hint", planned), look),
        why="Marks where the hinted disc would land, and numbers the other holes as Expert does.",
        along=columns,
    )
