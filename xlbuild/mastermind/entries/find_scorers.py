"""Finds each attempt at a scorer: by names, or else by labels and the flow of the formulas."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from xlbuild.engine.reading.cells import Area, Cell, around
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.lines import is_colour
from xlbuild.mastermind.entries.pairing import Pairing, pairing_of
from xlbuild.mastermind.entries.probing import by_probing, says_a_whole_score, unlabelled_pairings
from xlbuild.mastermind.entries.scorer import TASK, attempt_at
from xlbuild.mastermind.entries.turns import Turn, outputs_of, whole_board
from xlbuild.mastermind.tasks.vocabulary import ASIDES, RESULTS
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.findings import Finding
from xlbuild.verdicts.flags import as_ranges
from xlbuild.verdicts.labels import DOWN, REACH, RIGHT, Labelled, Survey, role_of

COUNTS = ("blacks", "whites")


def find_scorers(survey: Survey, request: Request, taken: Collection[Cell]) -> list[Attempt]:
    """`taken` are formulas that belong to another answer, such as those that score a solver."""
    return _Finder(survey, request, taken).attempts()


class _Finder:
    def __init__(self, survey: Survey, request: Request, taken: Collection[Cell]) -> None:
        self.survey, self.model, self.request = survey, survey.model, request
        self.runs = survey.labelled(RESULTS, partial(is_colour, survey))
        self.firsts = frozenset(run.cells[0] for run in self.runs)
        self.accounted = set(taken)  # the formulas whose part in the workbook is known

    def attempts(self) -> list[Attempt]:
        found: list[tuple[bool, Attempt]] = []
        for cell, pairing in self._starts():
            if cell not in self.accounted:
                found += self._at(cell, pairing)
        if not found:
            for pairing in unlabelled_pairings(self.survey, self.accounted):
                found += self._probed(pairing, ())
        if any(is_named for is_named, _ in found):  # A name outranks a label.
            found = [pair for pair in found if pair[0]]
        return [attempt for _, attempt in found]

    def _starts(self) -> list[tuple[Cell, Pairing]]:
        """The results that plainly score one guess against one code, the plainest first.

        A board is written at one end and filled to the other, where it may have slipped.
        """
        ends = dict.fromkeys(cell for run in self.runs for cell in (run.cells[0], run.cells[-1]))
        cells = [
            cell for cell in ends if cell in self.model.formulas and cell not in self.accounted
        ]
        starts = [(cell, pairing) for cell in cells if (pairing := pairing_of(self.survey, cell))]

        def plainness(start: tuple[Cell, Pairing]) -> tuple[int, ...]:
            counts = sum(bool(self._results(role, *start)) for role in COUNTS)
            return -start[1].labels, -start[1].code.pegs, -counts, len(start[1].others)

        return sorted(starts, key=plainness)

    def _at(self, start: Cell, pairing: Pairing) -> list[tuple[bool, Attempt]]:
        """The attempts that score one pair of lines, each with whether its results have names."""
        flow, pegs = self.survey.flow, {"code": pairing.code.area, "guess": pairing.guess.area}
        results = {role: self._results(role, start, pairing) for role in (*COUNTS, "score")}
        found: list[tuple[bool, Attempt]] = []
        used: list[Cell] = []
        for outputs in self._answers(results, pegs):
            turn = {**pegs, **outputs}
            own = [cell for area in outputs.values() for cell in area.cells()]
            is_named = all(any(r.is_named and c in r.cells for r in self.runs) for c in own[:2])
            doubt = pairing.doubt or self._lacks_a_count(turn, pairing)
            found.append((is_named, self._board(turn, doubt)))
            used += own
        found += self._probed(pairing, flow.before(used), results)
        self.accounted.add(start)
        return found

    def _board(self, turn: Turn, doubt: str) -> Attempt:
        try:
            turns = whole_board(self.survey, turn, self.firsts)
        except InputError as error:
            return Attempt(TASK, as_ranges(self.model, turn), partial(_refuse, error), doubt)
        cells = [cell for own in turns for area in outputs_of(own) for cell in area.cells()]
        self.accounted |= {*cells, *self.survey.flow.before(cells), *self.survey.flow.after(cells)}
        return attempt_at(self.model, turns, self.request, doubt)

    def _probed(
        self,
        pairing: Pairing,
        helpers: Collection[Cell],
        known: dict[str, list[Area]] | None = None,
    ) -> list[tuple[bool, Attempt]]:
        """Cells with no telling label that seem to be another answer for the same pegs."""
        found = by_probing(self.survey, self.request, pairing, helpers, known or {})
        doubt = "no label says which cells are its result"
        return [(False, self._board(found, doubt))] if found else []

    def _results(self, role: str, start: Cell, pairing: Pairing) -> list[Area]:
        """The last cells in the flow that have this role, for the same guess as `start`."""
        roles = (role, "both") if role == "score" else (role,)
        found = {
            area: run
            for run in self.runs
            if run.role in roles and (area := self._result_in(run, start, pairing))
        }

        def strength(area: Area) -> tuple[bool, ...]:
            is_paired = area.first in self.model.formulas and pairing_of(self.survey, area.first)
            return bool(is_paired), found[area].is_named or not role_of(found[area].text, ASIDES)

        def is_exact(area: Area) -> bool:
            cells = self.model.arrays.get(area.first, area)
            return found[area].is_named and cells.size == 1 == len(found[area].cells)

        strongest = max(map(strength, found), default=None)
        areas = [area for area in found if strength(area) == strongest]
        # A name on one cell is the author's word. A name on several is often on a helper.
        areas = list(filter(is_exact, areas)) or areas
        last = self.survey.flow.last_of(area.first for area in areas)
        return [area for area in areas if area.first in last]

    def _result_in(self, run: Labelled, start: Cell, pairing: Pairing) -> Area | None:
        def belongs(cell: Cell) -> bool:
            own = cell in self.model.formulas and pairing_of(self.survey, cell)
            return bool(own and own.pegs == pairing.pegs and own.others <= pairing.others)

        in_line = (c for c in run.cells if start.row == c.row or start.column == c.column)
        nearest = min(in_line, key=start.steps_to, default=run.cells[0])
        cells = [c for c in (nearest, run.cells[0], run.cells[-1]) if c not in self.accounted]
        cell = next(filter(belongs, cells), None)
        if cell is None:
            if run.role not in COUNTS or not self._is_partner(nearest, start):
                return None
            return (self._sum_of(run) if run.cells[1:] else None) or nearest.area
        if run.role not in COUNTS:
            return self._key_cells(cell, pairing)
        is_peg_by_peg = len(run.cells) > 1 and all(map(belongs, (run.cells[0], run.cells[-1])))
        return (
            self._sum_of(run) if is_peg_by_peg and not self._is_a_board(run, pairing) else cell.area
        )

    def _is_partner(self, cell: Cell, start: Cell) -> bool:
        """Whether a count stands beside `start`, though its flow does not show what it scores."""
        is_beside = cell not in self.accounted and cell.steps_to(start) <= REACH
        return is_beside and not (cell in self.model.formulas and pairing_of(self.survey, cell))

    def _is_a_board(self, run: Labelled, pairing: Pairing) -> bool:
        """Whether guesses are typed beside the cells, though a `$` too many hides them."""
        first, second = run.cells[:2]
        guess = pairing.guess.area
        following = guess.moved(second.row - first.row, second.column - first.column)
        is_typed = all(cell in self.model.constants for cell in following.cells())
        return is_typed and not any(map(following.overlaps, (guess, pairing.code.area)))

    def _sum_of(self, run: Labelled) -> Area | None:
        """A label over a test for each peg is the label of their sum, if that follows them."""
        flow, whole = self.survey.flow, around(run.cells)
        step = DOWN if whole.width == 1 else RIGHT
        following = (run.cells[-1].moved(step[0] * n, step[1] * n) for n in (1, 2))
        return next((c.area for c in following if c in flow.readers.get(whole, ())), None)

    def _key_cells(self, first: Cell, pairing: Pairing) -> Area:
        """The cell, or the row, column or square of one key cell for each peg that starts there."""
        pegs, flow = pairing.code.pegs or pairing.guess.pegs, self.survey.flow
        guess, scored = pairing.guess.area, flow.after(pairing.guess.cells)
        for down, across in (0, pegs - 1), (pegs - 1, 0), *[(1, 1)] * (pegs == 4):
            area = Area(*first, first.row + down, first.column + across)
            rest = [cell for cell in area.cells() if cell != first]
            are_later_turns = guess.size == 1 or (guess.height == 1) == (across == 0)
            has_others = are_later_turns and not all(
                (own := pairing_of(self.survey, cell)) and own.pegs == pairing.pegs
                for cell in rest
                if cell in scored
            )
            is_one_kind = self.firsts.isdisjoint(rest) or self.survey.is_filled_from(first, rest[0])
            is_workings = (
                not flow.before([first]).isdisjoint(rest) and first not in self.model.arrays
            )
            if scored.issuperset(rest) and is_one_kind and not has_others and not is_workings:
                return area
        return self.model.arrays.get(first, first.area)

    def _answers(self, results: dict[str, list[Area]], pegs: Turn) -> Iterator[Turn]:
        """Each set of result cells that makes an answer. Whites go with the nearest blacks."""
        flow, (blacks, whites, scores) = self.survey.flow, results.values()

        def nearest(area: Area, others: Sequence[Area]) -> Area:
            return min(others, key=lambda other: area.first.steps_to(other.first))

        def needs(area: Area, other: Area) -> bool:
            return other.first in flow.before(area.cells())

        pairs = [(nearest(own, blacks), own) for own in whites if blacks]
        spare = [own for own in blacks if not any(own in p or needs(p[1], own) for p in pairs)]
        pairs += [(own, nearest(own, whites)) for own in spare if whites]
        counted = [area for pair in pairs for area in pair]
        # A label such as Result is also put on "You win", and on helpers.
        scores = [
            area
            for area in scores
            if not any(needs(count, area) for count in counted)
            and says_a_whole_score(self.model, {**pegs, "score": area}, self.request, blacks, pairs)
        ]
        for pair in pairs:
            shown = next((area for area in scores if needs(area, pair[1])), None)
            yield dict(zip(COUNTS, pair, strict=True)) | ({"score": shown} if shown else {})
        yield from ({"score": a} for a in scores if not any(needs(a, pair[1]) for pair in pairs))
        if not pairs and not scores:
            yield from ({role: area} for role in COUNTS for area in results[role])

    def _lacks_a_count(self, turn: Turn, pairing: Pairing) -> str:
        """A doubt, if one count has no label and some other formula could be that count."""
        missing = [role for role in COUNTS if role not in turn and "score" not in turn]
        flow, [own, *_] = self.survey.flow, outputs_of(turn)
        scoring = flow.after(pairing.code.cells) & flow.after(pairing.guess.cells)
        scoring -= flow.after(cell for area in pairing.others for cell in area.cells())
        others = scoring - flow.before(own.cells())
        return f"no label says where the {missing[0]} are" if missing and others else ""


def _refuse(error: InputError, model: Model) -> Finding:
    raise error
