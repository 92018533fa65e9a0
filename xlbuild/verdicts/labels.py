"""What a workbook calls its cells: defined names, and the text beside or above them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.model import Model
from xlbuild.verdicts.flow import Flow
from xlbuild.verdicts.ranges import moved

REACH = 4  # cells, from a label to what it labels
MAX_WORDS = 12  # More are a sentence, and no label.
MAX_NAMED = 1000  # cells

Vocabulary = Mapping[str, str]  # a pattern for each role, which are tried in order


class Survey:
    """A workbook as a marker first sees it: its labels, and the flow of its formulas."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.flow = Flow(model)

    @cached_property
    def names(self) -> list[tuple[str, Area]]:
        """The names of ranges, in words."""
        named = (
            (name, self.model.area(name, scope))
            for (scope, _), name in self.model.spellings.items()
        )
        return [
            (plain(name), area)
            for name, area in named
            if area and area.size <= MAX_NAMED and not name.startswith("_xl")
        ]

    @cached_property
    def _names_at(self) -> dict[Cell, list[str]]:
        names = defaultdict(list)
        for name, area in self.names:
            names[area.first].append(name)
        return names

    @cached_property
    def texts(self) -> dict[Cell, str]:
        """Every label. Text that a formula reads, or that comes from a dropdown, is data."""
        return {
            cell: plain(text)
            for cell, text in self.model.constants.items()
            if isinstance(text, str)
            and 0 < len(re.sub(r"\(.*", "", text).split()) <= MAX_WORDS
            and not self.flow.is_used(cell)
            and not self.model.choices(cell)
        }

    def labels(self, area: Area) -> list[str]:
        """The likeliest first: a name, then a row's label or a column's heading."""
        cells = list(area.cells())
        names = self._names_at.get(cells[0], [])
        if area.width == 1 < area.height:
            return names + self.above(cells[0]) + [t for c in cells for t in self.beside(c)]
        top = cells[: area.width]
        return names + self.beside(cells[0]) + [t for c in top for t in self.above(c)]

    def beside(self, cell: Cell) -> list[str]:
        return list(self._looking(cell, 0, -1))

    def above(self, cell: Cell) -> list[str]:
        return list(self._looking(cell, -1, 0))

    def _looking(self, cell: Cell, down: int, across: int) -> Iterator[str]:
        """The labels in one direction, past blanks and numbering, up to the first data."""
        for _ in range(REACH):
            cell = moved(cell, down, across)
            home = self.merge_at(cell)
            first = home.first
            if first in self.texts:
                yield self.texts[first]
            elif first in self.model.formulas or self.flow.is_used(first):
                return
            cell = cell._replace(row=first.row) if down else cell._replace(column=first.column)

    def merge_at(self, cell: Cell) -> Area:
        """The merged cell that it is part of, or itself."""
        if cell not in self.model.covered:
            return self._merges.get(cell, cell.area)
        return next(area for area in self.model.merged if area.holds(cell))

    @cached_property
    def _merges(self) -> dict[Cell, Area]:
        return {area.first: area for area in self.model.merged}

    def role(self, area: Area, vocabulary: Vocabulary) -> str:
        """The role that its likeliest telling label gives it, or ""."""
        return next(filter(None, (role_of(text, vocabulary) for text in self.labels(area))), "")


def plain(label: str) -> str:
    """In small letters, with the words of MyGuess_1 apart."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|_", " ", label)
    return " ".join(apart.casefold().split())


def role_of(label: str, vocabulary: Vocabulary) -> str:
    """The words before any explanation come first, as in "White (total less black)"."""
    for text in (re.split(r"[(=:]| [-–] ", label)[0].strip(), label):
        for role, pattern in vocabulary.items():
            if re.search(rf"(?<!\w)(?:{pattern})(?!\w)", text):
                return role
    return ""
