"""Finds a solver's cells: a labelled secret, and rows of guesses that depend on it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.guess_rows import MAX_GUESSES, with_rows_below
from xlbuild.mastermind.entries.locate.runs import Run, input_runs
from xlbuild.mastermind.entries.solver import spelt_solver
from xlbuild.mastermind.entries.vocabulary import CODES
from xlbuild.mastermind.rules import COLOURS, all_codes
from xlbuild.mastermind.tasks.solving import Games, faults_in, play_all
from xlbuild.verdicts.labels import Survey, role_of
from xlbuild.verdicts.ranges import as_range, is_filled, moved
from xlbuild.verdicts.tasks import Found, Request

MAX_SECRETS, MAX_BLOCKS = 4, 12  # to try
MIN_ROWS = 3
PROBES = 12  # secrets
SURE, LIKELY, POSSIBLE = 2, 1, 0  # how well a label or the flow marks a block as the guesses


@dataclass(frozen=True)
class Block:
    """Rows that may be the guesses, and the games that they show for a few secrets."""

    area: Area
    evidence: int
    games: Games

    @property
    def opens_blind(self) -> bool:
        """Its first guess is the same for each secret, as a true first guess must be."""
        return len({guesses[0] for guesses in self.games.values()}) == 1

    @property
    def wins(self) -> int:
        return sum(secret in guesses for secret, guesses in self.games.items())

    @property
    def plays(self) -> bool:
        """It often wins, or always makes several guesses. A scorer's workings do neither."""
        lengths = list(map(len, self.games.values()))
        adapts = min(lengths) > 0 and len(set(map(tuple, self.games.values()))) > 1
        return adapts and max(lengths) > 1 and (self.wins > PROBES / 4 or min(lengths) >= MIN_ROWS)

    @property
    def rank(self) -> tuple[object, ...]:
        is_right = not any(faults_in(self.games))
        return self.evidence > POSSIBLE, is_right, self.opens_blind, self.wins, self.evidence


def find_solver(survey: Survey, request: Request) -> Found | None:
    runs = input_runs(survey)
    secrets = [run for run in runs if run.role == "code"] or [run for run in runs if not run.role]
    for secret in secrets[:MAX_SECRETS]:
        blocks = sorted(_blocks(survey, secret, request), key=lambda b: b.rank, reverse=True)
        if blocks:
            areas = {"secret": secret.area, "guesses": blocks[0].area}
            flags = {flag: as_range(survey.model, area) for flag, area in areas.items()}
            if not secret.role and not survey.labels(secret.area):
                return Found(flags, "nothing labels its secret", may_pass=False)
            return Found(flags, _doubt(survey, secret, blocks, runs))
    return None


def _doubt(survey: Survey, secret: Run, blocks: Sequence[Block], runs: Sequence[Run]) -> str:
    best = blocks[0]
    if not secret.role or secret.is_derived:
        return "no label says where the secret is typed"
    if best.evidence < SURE:
        return "no label says where the guesses are"
    below = best.area.rows(best.area.height, best.area.height + 1)
    if _is_full(survey, below):
        return f"{below} may be its last guess"
    for other in blocks[1:]:
        is_rival = other.evidence == SURE and not other.area.overlaps(best.area)
        if is_rival and other.games != best.games and other.area.width == best.area.width:
            return f"{other.area} may hold guesses too"
    if not best.opens_blind:
        read = Circuit(survey.model, [secret.area], [best.area]).constants
        for run in runs:
            if not read.isdisjoint(run.cells) and not run.area.overlaps(best.area):
                return f"{run.area} may be its first guess"
    return ""


def _blocks(survey: Survey, secret: Run, request: Request) -> Iterator[Block]:
    """Each candidate that depends on the secret, and shows guesses that change with it."""
    model, after = survey.model, survey.flow.perhaps_after(secret.cells)
    evidence: dict[Area, int] = defaultdict(int)
    for area, weight in _candidates(survey, secret):
        rows = {cell.row for cell in area.cells() if cell in after}
        if area.height >= MIN_ROWS and rows and not area.overlaps(secret.area):
            evidence[area] = max(evidence[area], weight)
    refusal, has_block = None, False
    for area in sorted(evidence, key=lambda area: (-evidence[area], area))[:MAX_BLOCKS]:
        try:
            solver, _ = spelt_solver(model, {"secret": secret.area, "guesses": area}, request)
            codes = all_codes(secret.pegs, solver.colours)
            games, _ = play_all(model, solver, codes[7 :: len(codes) // PROBES + 1])
        except InputError as error:
            refusal = refusal or (error if evidence[area] == SURE and secret.role else None)
            continue
        if (block := Block(area, evidence[area], games)).plays:
            has_block = True
            yield block
    if refusal and not has_block:
        raise refusal


def _candidates(survey: Survey, secret: Run) -> Iterator[tuple[Area, int]]:
    for name, area in survey.names:
        if role_of(name, CODES) == "guess" and area.height <= MAX_GUESSES:
            yield area, SURE
    firsts = [*_by_label(survey, secret), *_by_flow(survey, secret)]
    if secret.area.height == 1:  # The guesses often stand in the secret's own columns.
        firsts += [(first, POSSIBLE) for first in _first_filled(survey, secret.area)]
    blocks = [(with_rows_below(survey, first), weight) for first, weight in dict.fromkeys(firsts)]
    for area, weight in blocks:  # Labels such as "Guess 2" mark later rows of the same block.
        taller = (a for a, w in blocks if w >= weight and a.top < area.top <= a.bottom)
        if not any(
            (a.sheet, a.left, a.right) == (area.sheet, area.left, area.right) for a in taller
        ):
            yield area, weight


def _by_label(survey: Survey, secret: Run) -> Iterator[tuple[Area, int]]:
    """The first row below a heading such as "Guess", or beside a label such as "Guess 1"."""
    widths = {secret.pegs, 1, secret.area.width}
    for cell, text in survey.texts.items():
        if role_of(text, CODES) != "guess":
            continue
        label = survey.merge_at(cell)
        pegs_start = 1 if _heads_turn_numbers(survey, label) else 0
        for width in widths:
            # A heading may stand over the turn numbers, or over the middle of the pegs.
            for shift in (0, 1, -1, -2) if width > 1 else (pegs_start,):
                left = label.left + shift
                row = Area(cell.sheet, label.bottom, left, label.bottom, left + width - 1)
                for first in _first_filled(survey, row) if left > 0 else ():
                    yield first, SURE if shift == pegs_start else LIKELY
        for width, gap in product(widths, (1, 2)):
            start = moved(cell._replace(column=label.right), 0, gap)
            first = Area(*start, start.row, start.column + width - 1)
            if _is_full(survey, first):
                yield first, SURE if gap == 1 else LIKELY


def _heads_turn_numbers(survey: Survey, label: Area) -> bool:
    """The column below counts up, and past the last colour: a first peg may go 1, 2, 3 too."""
    turns = list(range(1, COLOURS + 2))
    below = label.rows(label.height, label.height + len(turns))
    return survey.model.values(below) == turns


def _first_filled(survey: Survey, heading: Area) -> Iterator[Area]:
    """The first full row below it, and the next too if that one may be numbering."""
    rows = (heading.rows(down, down + 1) for down in range(1, 5))
    for row in (row for row in rows if _is_full(survey, row)):
        yield row
        if survey.model.values(row) != list(range(1, row.width + 1)):
            return


def _is_full(survey: Survey, row: Area) -> bool:
    cells: list[Cell] = [cell for cell in row.cells() if cell not in survey.model.covered]
    return bool(cells) and all(is_filled(survey.model, c) and c not in survey.texts for c in cells)


def _by_flow(survey: Survey, secret: Run) -> Iterator[tuple[Area, int]]:
    """The first of several rows that formulas compare with the secret, one by one."""
    comparing = survey.flow.readers_of(secret.cells)
    columns: dict[tuple[str, int], list[Area]] = defaultdict(list)
    for area, readers in survey.flow.readers.items():
        is_row = (area.height, area.width) == (1, secret.pegs) and area != secret.area
        if is_row and not comparing.isdisjoint(readers):
            columns[area.sheet, area.left].append(area)
    for rows in columns.values():
        if MIN_ROWS <= len(rows) <= MAX_GUESSES and _is_full(survey, min(rows)):
            yield min(rows), SURE
