"""Tells from the flow of the formulas which code and which guess a result cell scores."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.refusals import changes_by_itself
from xlbuild.mastermind.entries.lines import Line, even_lines, line_of, lines_among
from xlbuild.mastermind.rules import MAX_PEGS
from xlbuild.verdicts.flow import SMALL
from xlbuild.verdicts.labels import Survey

MAX_SOURCES = 1000  # cells behind one result. More are no scorer's, but a search of all the codes.


class Pairing(NamedTuple):
    code: Line
    guess: Line
    others: frozenset[Area]  # further guesses that the result depends on, such as earlier turns
    sources: int  # how many cells go into the result
    doubt: str = ""

    @property
    def pegs(self) -> frozenset[Area]:
        return frozenset((self.code.area, self.guess.area))

    @property
    def labels(self) -> int:
        """2 if one line is labelled as a code and the other as a guess."""
        return len({self.code.role, self.guess.role} - {""})


@lru_cache(maxsize=5000)
def pairing_of(survey: Survey, result: Cell) -> Pairing | None:
    """The two lines that a cell scores, or None if none fit or two pairs fit equally well."""
    model = survey.model
    circuit = Circuit(model, [], [result.area])
    ranges = [area for area in circuit.members if area.size <= SMALL]
    sources = {cell for area in ranges for cell in area.cells() if cell not in model.formulas}
    sources |= {cell for cell in circuit.formulas if changes_by_itself(model, cell)}
    if len(sources) > MAX_SOURCES:
        return None
    typed = lines_among(survey, sources, ranges)
    pairs = list(_pairs(typed, sources))
    if not any(one.is_plain and other.is_plain for one, other in pairs):
        calculated = list(_calculated_lines(survey, circuit, result))
        pairs = list(_pairs([*typed, *calculated], {*sources, *circuit.formulas}))

    def rank(pair: tuple[Line, Line]) -> tuple[int, ...]:
        """Labels come first, since people mean what they write. A reading that drops no peg is
        next. Then a guess lies as its code does, and on a board it is in line with its result."""
        one, other = pair
        return (
            len({one.role, other.role} - {""}),
            min(one.pegs, other.pegs),
            (one.area.height == 1) == (other.area.height == 1),
            any(_is_in_line(line.area, result) and line.role != "code" for line in pair),
            sum(line.area in circuit.members for line in pair),
        )

    best = max(map(rank, pairs), default=None)
    winners = [pair for pair in pairs if rank(pair) == best]
    if len(winners) != 1:
        return None
    code, guess = sorted(winners[0], key=lambda line: ("code", "", "guess").index(line.role))
    rivals = (line.area for line in typed if line.role == "guess" and line.pegs == guess.pegs)
    others = frozenset(
        a for a in rivals if not a.overlaps(code.area) and not a.overlaps(guess.area)
    )
    return Pairing(code, guess, others, len(sources), _doubt(code, guess, circuit, sources))


def _pairs(lines: list[Line], sources: set[Cell]) -> Iterator[tuple[Line, Line]]:
    for one, other in combinations(dict.fromkeys(lines), 2):
        fits = one.pegs == other.pegs or (0 in (one.pegs, other.pegs) and one.role != other.role)
        # Numbers before both lines that nothing reads are the numbers of their rows.
        starts_unread = sources.isdisjoint((one.cells[0], other.cells[0]))
        if fits and not starts_unread and not one.area.overlaps(other.area):
            yield one, other


def _calculated_lines(survey: Survey, circuit: Circuit, result: Cell) -> Iterator[Line]:
    """Labelled formulas that make a code from something else, such as a game number."""
    cells = circuit.formulas.keys() - {result}
    lines = [line for line in even_lines(survey, cells) if len(line) <= MAX_PEGS]
    lone = [(cell,) for cell in sorted(cells) if cell.area in circuit.members]
    for line in (line_of(survey, own) for own in (*lines, *lone)):
        if line.role and line.pegs:
            yield line


def _is_in_line(area: Area, cell: Cell) -> bool:
    is_level = area.top == area.bottom == cell.row
    return area.sheet == cell.sheet and (is_level or area.left == area.right == cell.column)


def _doubt(code: Line, guess: Line, circuit: Circuit, sources: set[Cell]) -> str:
    if not (code.is_plain and guess.is_plain):
        return "no label says where the code and the guess are"
    read = {*sources, *circuit.formulas}
    if read.isdisjoint((code.cells[-1], guess.cells[-1])):
        return f"{code.cells[-1]} and {guess.cells[-1]} look like pegs, but nothing scores them"
    return ""
