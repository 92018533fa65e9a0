"""What a workbook calls its cells: defined names, and the text beside or above them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import shape
from xlbuild.verdicts.flow import Flow

REACH = 4  # cells, from a label to what it labels
TALLEST_BOARD = 40  # rows, from a heading to the guesses below it
MAX_WORDS = 12  # More are a sentence, and no label.
MAX_NAMED = 5000  # cells
RIGHT, DOWN, LEFT, UP = (0, 1), (1, 0), (0, -1), (-1, 0)

Vocabulary = Mapping[str, str]  # a pattern for each role, which are tried in order
Step = tuple[int, int]  # down and across


class Labelled(NamedTuple):
    """The cells that one name or label stands for: a cell, and those that were filled from it."""

    role: str
    text: str
    cells: tuple[Cell, ...]
    is_named: bool = False


class Survey:
    """A workbook as a marker first sees it: its labels, and the flow of its formulas."""

    def __init__(self, model: Model, sheets: Collection[str] | None = None) -> None:
        """With `sheets`, answers are looked for on those alone."""
        self.model, self.sheets = model, model.sheets if sheets is None else sheets

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.model)

    @cached_property
    def names(self) -> list[tuple[str, Area]]:
        """The names of ranges, in words."""
        spellings = self.model.spellings.items()
        named = ((name, self.model.area(name, scope)) for (scope, _), name in spellings)
        return [(plain(name), area) for name, area in named if area and area.size <= MAX_NAMED]

    @cached_property
    def _names_at(self) -> dict[Cell, list[str]]:
        names = defaultdict(list)
        for name, area in self.names:
            names[area.first].append(name)
        return names

    @cached_property
    def texts(self) -> dict[Cell, str]:
        """Every text that may be a label. One that comes from a dropdown is data."""
        return {
            cell: plain(text)
            for cell, text in self.model.constants.items()
            if isinstance(text, str)
            and 0 < len(re.sub(r"\(.*", "", text).split()) <= MAX_WORDS
            and not self.model.choices(cell)
        }

    def in_order(self, cell: Cell) -> tuple[int, Cell]:
        """A key that sorts cells as a reader meets them."""
        return self.model.sheets.index(cell.sheet), cell

    def labelled(
        self, vocabulary: Vocabulary, is_data: Callable[[Cell], bool] = lambda cell: False
    ) -> list[Labelled]:
        """Whatever a name or a label gives a role. Each cell goes to its name, or nearest label."""
        found = [
            (0, Labelled(role, name, tuple(self.model.filled(area)), is_named=True))
            for name, area in self.names
            if (role := role_of(name, vocabulary)) and any(self.model.filled(area))
        ]
        roles = {
            cell: role for cell, text in self.texts.items() if (role := role_of(text, vocabulary))
        }
        roles = {cell: role for cell, role in roles.items() if not is_data(cell)}
        for label, role in roles.items():
            for distance, first, step in self._targets(label, roles):
                found.append((distance, Labelled(role, self.texts[label], self._run(first, step))))
        claimed: set[Cell] = set()
        runs = []
        for _, run in sorted(found, key=lambda pair: pair[0]):
            if run.cells[0].sheet in self.sheets and run.cells[0] not in claimed:
                runs.append(run._replace(cells=tuple(c for c in run.cells if c not in claimed)))
                claimed.update(run.cells[: None if run.is_named else 1])
        firsts = {run.cells[0] for run in runs}
        runs = [
            r._replace(cells=(r.cells[0], *(c for c in r.cells if c not in firsts))) for r in runs
        ]
        return sorted(runs, key=lambda run: self.in_order(run.cells[0]))

    def _targets(self, label: Cell, roles: Collection[Cell]) -> list[tuple[int, Cell, Step]]:
        """The first values that a label points at: the nearest to its right or below it.

        Labels side by side are headings, and so point down. Only where nothing follows a label
        does it stand after its value, or under a board that runs upwards.
        """
        home = self.model.merge_at(label)
        is_heading = any(label.moved(0, across) in roles for across in (-1, home.width))
        for steps in ((DOWN, RIGHT) if is_heading else (RIGHT, DOWN)), (UP, LEFT):
            ways = [self._first_values(home, step, roles) for step in steps]
            if found := [way for way in ways if way]:
                nearest = min(found, key=lambda way: way[0][0])
                return [(far + REACH * (UP in steps), cell, step) for far, cell, step in nearest]
        return []

    def _first_values(
        self, home: Area, step: Step, roles: Collection[Cell]
    ) -> list[tuple[int, Cell, Step]]:
        """One for each row or column that a merged label spans."""
        edge = [cell for cell in home.cells() if not home.holds(cell.moved(*step))]
        found = []
        for cell in edge[:MAX_WORDS]:
            for distance in range(1, REACH + 1):
                cell = cell.moved(*step)
                is_text = isinstance(self.model.constants.get(cell), str)
                if cell in roles or (is_text and (distance > 1 or step != DOWN)):
                    break  # A heading may have a second line, and that is all.
                if self.model.is_filled(cell) and not is_text:
                    found.append((distance, cell, step))
                    break
        return found

    def _run(self, first: Cell, step: Step) -> tuple[Cell, ...]:
        """The cell, and those further on with its formula. Empty cells may lie between."""
        model, cells, cell = self.model, [first], first
        while first in model.formulas and cell.steps_to(cells[-1]) < REACH:
            cell = cell.moved(*step)
            if cell in model.formulas and self.is_filled_from(first, cell):
                cells.append(cell)
            elif model.is_filled(cell):
                break
        return tuple(cells)

    def is_filled_from(self, one: Cell, other: Cell) -> bool:
        """Whether two cells hold one formula, filled along or spilt."""
        model = self.model
        if one not in model.formulas or other not in model.formulas:
            return False
        if model.array_cells.get(one, one) == model.array_cells.get(other, other):
            return True
        return shape(model.formulas[one], one) == shape(model.formulas[other], other)

    def labels(self, area: Area) -> list[str]:
        """The texts that may label some input cells, the likeliest first."""
        first = area.first
        names = self._names_at.get(first, [])
        if area.width == 1 < area.height:
            reach = self._board_beside(area)
            sides = (self.looking(cell, LEFT, reach) for cell in area.cells())
            return [*names, *self.looking(first, UP), *(text for side in sides for text in side)]
        # A heading may stand over any of the cells, or over a column of turn numbers beside them.
        number = first.moved(*LEFT)
        tops = [*area.rows(0, 1).cells(), *[number] * isinstance(self.model.shown(number), int)]
        above = (text for cell in tops for text in self.looking(cell, UP, TALLEST_BOARD))
        return [*names, *self.looking(first, LEFT), *above]

    def _board_beside(self, column: Area) -> int:
        """How far left a column's label may be: past other columns like it, filled or empty."""
        for reach in range(1, TALLEST_BOARD):
            other = [cell.moved(0, -reach) for cell in column.cells()]
            if len({self.model.is_filled(cell) for cell in other}) > 1:
                return max(reach, REACH)
        return TALLEST_BOARD

    def looking(self, cell: Cell, step: Step, reach: int = REACH) -> Iterator[str]:
        """The nearest texts in one direction, past blanks and typed pegs but no formula."""
        found = 0
        for _ in range(reach):
            cell = cell.moved(*step)
            first = self.model.merge_at(cell).first
            if self.is_label(first) and found < 2:  # A heading may have two lines.
                found += 1
                yield self.texts[first]
            elif found or first in self.model.formulas or min(cell[1:]) < 1:
                return

    def is_label(self, cell: Cell) -> bool:
        """Text that a formula reads is data, unless it is too long to be a peg or a move."""
        text = self.texts.get(cell)
        return text is not None and (not self.flow.is_used(cell) or " " in text.strip())

    def role(self, area: Area, vocabulary: Vocabulary) -> str:
        """The role that the likeliest telling label gives some cells, or ""."""
        return next(filter(None, (role_of(text, vocabulary) for text in self.labels(area))), "")


@lru_cache(maxsize=10_000)
def plain(label: str) -> str:
    """The label in small letters without accents, with the words of MyGuess_1 apart."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|_", " ", label)
    letters = unicodedata.normalize("NFKD", apart.casefold())
    return " ".join(re.sub("[\u0300-\u036f\ufe0f]", "", letters).split())


def role_of(label: str, vocabulary: Vocabulary) -> str:
    """The words before any explanation come first, as in "White (total less black)"."""
    for text in (re.split(r"[(=:]| [-–] ", label)[0].strip(), label):
        for role, pattern in vocabulary.items():
            if _compiled(pattern).search(text):
                return role
    return ""


@lru_cache(maxsize=100)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)")
