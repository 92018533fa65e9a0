"""Reads a learner's sheet on which games stand beside their four results."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlbuild.connect4.formulas.challenge.known_games import RESULTS
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import IFERROR, flag, position
from xlbuild.sheet.hand_out import find_labels
from xlbuild.sheet.inputs import WHY_INDEX, as_text
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Case, Section, Steps, Table

results = Axis.counting("Result", len(RESULTS))
AN_ERROR = "an error"


@dataclass(frozen=True, eq=False)
class ListedCells:
    """The list on the learner's sheet."""

    word: str  # before each game's number in its label
    games: Sequence[str]
    labels: Range
    moves: Range
    headings: Range
    answers: Range


class GameList:
    """The same list in the workings, whatever rows and columns the learner has inserted."""

    def __init__(self, sheet: Sheet, cells: ListedCells, copy_name: str | None = None) -> None:
        games = cells.labels.down
        assert games is not None
        self.word, title = cells.word, cells.labels.sheet.name
        self.names, columns = find_results(Steps(sheet, f"{title}: the columns"), cells.headings)
        self.table = table = Table(sheet, f"{title}: each game", games)
        self.moves = table.given("As handed out", name=copy_name).write(*cells.games)
        row = find_labels(table, "Its row", cells.labels, sought=f"{cells.word} " & games)
        self.is_changed = table.calc(
            "Changed",
            flag(as_text(cells.moves.pick(row)) != self.moves),
            why="1 if the moves are no longer those that were handed out.",
        )
        self.typed = read_results(table, cells.answers.pick(row, columns))

    def changed_case(self, steps: Steps, consequence: str) -> Case:
        first = steps.calc(
            "First changed game", position(1, self.is_changed), "0 if there is none."
        )
        return Case(
            "A game was changed",
            first > 0,
            f"✗ {self.word} "
            & first
            & f" has been changed, so {consequence}. Undo that, or copy it from a fresh hand-out.",
            why="Shown if a game was typed over, which the unprotected sheet allows.",
        )


def find_results(steps: Steps, headings: Range) -> tuple[Range, Range]:
    """The names of the four results, and the column of each among the learner's cells."""
    names = steps.given("Name", results).write(*RESULTS)
    return names, find_labels(steps, "Its column", headings, results, sought=names)


def read_results(section: Section, cell: Expr) -> Range:
    why = f"What the cell shows. {WHY_INDEX}"
    return section.calc("As text", IFERROR(cell & "", AN_ERROR), why, results, style=style.GIVEN)
