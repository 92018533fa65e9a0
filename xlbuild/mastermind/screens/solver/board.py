"""What the solver's three boards share, and the part where a person types scores."""

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.roll import Roll, follow_roll, lines_of_a_roll
from xlbuild.mastermind.formulas.solver.typed_scores import Progress
from xlbuild.mastermind.screens import pegs as look
from xlbuild.mastermind.screens.frame import TOP_ROW, Frame
from xlbuild.mastermind.screens.roll import RollView, name_first_game, roll_of_boxes
from xlbuild.sheet import style
from xlbuild.sheet.functions import IF
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.printout import print_table
from xlbuild.sheet.style import Style

ENTRY = style.FIELD.but(size=14, fill="#C9D3DC", border=style.SLATE, border_width="medium")
BELOW_EXPLANATION = TOP_ROW + 6


def explain(frame: Frame, first: str, second: str) -> None:
    if frame.lines is frame.axes.turns:  # Over a roll it would stay when its text scrolls off.
        frame.side(TOP_ROW, style.HEADING).write("How it works")
    frame.side(TOP_ROW + 1).write(first)
    frame.side(TOP_ROW + 2).write(second)
    look.key_legend(frame.sheet, TOP_ROW + 3, frame.side_column)


def print_board(frame: Frame, status: Range, shown: Range, blacks: Range, whites: Range) -> None:
    columns = {"Guess": (shown, frame.axes.pegs), "Black": (blacks, None), "White": (whites, None)}
    title = f"Mastermind solver: {frame.sheet.name}"
    print_table(frame.sheet, title, status, frame.axes.turns, columns)


def scoring_frame(sheet: Sheet, title: str, axes: Axes) -> Frame:
    """A frame with room for typed scores before the key pegs, and a count of codes after them."""
    return Frame(
        sheet, title, axes, before_keys=[52, 52, 14], after_keys=[58, 14], lines=lines_of_a_roll()
    )


def score_entries(frame: Frame, lines: Sheet, name_prefix: str) -> Roll:
    """The roll in which blacks and whites are typed. `lines` is the sheet for its workings."""
    keys, name = Axis("Keys", ["Blacks", "Whites"]), frame.sheet.name
    boxes = roll_of_boxes(frame.rows(frame.before_keys, ENTRY, "Scores", keys, f"All{name}Scores"))
    for cells, label in zip(boxes.columns(), map(str, keys.labels), strict=True):
        frame.heading(cells.left, label.lower())
        name_first_game(cells, frame.axes.turns, name_prefix + label)
    return follow_roll(lines, f"{name}: each line", boxes, frame.axes.turns)


def show_progress(frame: Frame, roll: Roll, guesses: Range, progress: Progress) -> None:
    """Everything on the board that follows from the typed scores. `guesses` are those to show."""
    scores = progress.scores
    view = RollView(roll, frame.axes.turns, frame.mirrors, frame.numbers, frame.panel)
    view.guard_earlier_games()
    shown = frame.slots("Guesses").calc(view.on_line(guesses), why="The game in play's guesses.")
    look.Pegs().draw(shown)
    view.key_pegs(frame.tray(), progress.guess, scores.blacks, scores.whites)
    frame.heading(frame.after_keys, "codes left", wide=2)
    frame.rows(frame.after_keys, look.TALLY, "Codes left on the line").calc(
        view.on_line(progress.fitting.codes_left),
        why="How many codes fit this score and all above it.",
    )
    _status_line(frame, progress)
    bad = frame.mirrors.calc(
        "Bad entry",
        view.on_line(scores.bad),
        why="For the rule that turns it red.",
        down=frame.lines,
    )
    roll.boxes.highlight(bad == 1, style.BAD_NEWS)
    roll.boxes.highlight(view.point_at(progress.next_row), Style(fill="#FFFFFF"))
    frame.show_new_game()
    print_board(frame, progress.status, guesses, scores.blacks, scores.whites)


def _status_line(frame: Frame, progress: Progress) -> None:
    mood = frame.mirrors.calc(
        "Mood",
        IF(progress.broken_row > 0, "bad", IF(progress.is_done, "good", "")),
        why="Formatting rules read this to colour the status line.",
    )
    banner = frame.banner().calc(progress.status, why="Says what to do next.")
    banner.highlight(mood == "good", style.GOOD_NEWS).highlight(mood == "bad", style.BAD_NEWS)
