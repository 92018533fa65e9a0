"""Finds a scorer's cells: the inputs by labels and flow, and the outputs by a few trials too."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import combinations, islice

from xlbuild.engine.choice import choose_runner
from xlbuild.engine.reading.cells import Area, Cell, Value
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.locate.runs import Run, input_runs
from xlbuild.mastermind.entries.notation import (
    Samples,
    agreement,
    count_in,
    is_illegible,
    score_notation,
)
from xlbuild.mastermind.entries.scorer import probe_pairs, spelt_scorer
from xlbuild.mastermind.entries.vocabulary import COUNTS, SCORE
from xlbuild.mastermind.rules import Score, score
from xlbuild.verdicts.labels import Survey
from xlbuild.verdicts.ranges import as_range, moved, spanning
from xlbuild.verdicts.tasks import Found, Request

MAX_RUNS = 40
MAX_READINGS = 6  # pairs of inputs to try
MAX_OUTPUTS = 400  # A scorer with more formulas than this is searched by its labels alone.
ROLES = ("blacks", "whites")


@dataclass(frozen=True)
class Behaviour:
    """What each formula that depends on the code and the guess shows for some pairs."""

    pegs: int
    scores: Sequence[Score]
    shown: Mapping[Cell, Sequence[Value]]
    is_live: bool  # Both inputs make a difference.

    def agreement(self, cell: Cell, role: str) -> float:
        """The share of the pairs for which the cell is that count, or words such as "You win"."""
        pairs = zip(map(count_in, self.shown[cell]), self.scores, strict=True)
        return sum(
            count == getattr(true, role) or (is_illegible(count) and true.blacks == self.pegs)
            for count, true in pairs
        ) / len(self.scores)

    def may_be_count(self, cell: Cell) -> bool:
        """It is mostly legible, and is not one of a row of tests of single pegs."""
        counts = list(map(count_in, self.shown[cell]))
        beside = (moved(cell, *step) for step in ((0, 1), (1, 0), (0, -1), (-1, 0)))
        is_a_test = self._is_yes_or_no(cell) and any(map(self._is_yes_or_no, beside))
        is_truth = all(isinstance(value, bool) for value in self.shown[cell])
        return 2 * sum(map(is_illegible, counts)) < len(counts) and not is_a_test and not is_truth

    def _is_yes_or_no(self, cell: Cell) -> bool:
        return cell in self.shown and set(map(count_in, self.shown[cell])) == {0, 1}

    def samples(self, area: Area) -> Samples:
        columns = [self.shown.get(cell, [""] * len(self.scores)) for cell in area.cells()]
        return list(zip(self.scores, zip(*columns, strict=True), strict=True))


def find_scorer(survey: Survey, request: Request, taken: Sequence[Area] = ()) -> Found | None:
    """`taken` are the guesses of a solver or a fixed set, whose scores are only their workings."""
    flow = survey.flow
    guesses = {cell for area in taken for cell in area.cells()}
    workings = guesses | flow.after(guesses)
    runs = [run for run in input_runs(survey) if workings.isdisjoint(run.cells)][:MAX_RUNS]
    pairs = (pair for pair in _input_pairs(survey, runs) if guesses.isdisjoint(pair[2]))
    refusal = None
    for code, guess, outputs in islice(pairs, MAX_READINGS):
        try:
            found = _find_outputs(survey, code, guess, outputs, request)
        except InputError as error:
            refusal = refusal or (error if code.role and guess.role else None)
            continue
        if found:
            return found
    if refusal:
        raise refusal
    return None


def _input_pairs(survey: Survey, runs: Sequence[Run]) -> Iterator[tuple[Run, Run, set[Cell]]]:
    """Two runs, with the formulas that depend on both. Swapping them would change no score."""

    def rank(pair: tuple[Run, Run]) -> tuple[object, ...]:
        one, other = pair
        is_crossed = (one.area.height == 1) != (other.area.height == 1)
        unusual, unlabelled, derived = map(sum, zip(one.rank, other.rank, strict=True))
        return unusual, unlabelled, one.role == other.role, derived, is_crossed

    after = {run: survey.flow.perhaps_after(run.cells) for run in runs}
    for one, other in sorted(combinations(runs, 2), key=rank):
        are_apart = after[one].isdisjoint(other.cells) and after[other].isdisjoint(one.cells)
        outputs = after[one] & after[other]
        if outputs and one.pegs == other.pegs and are_apart and not one.area.overlaps(other.area):
            is_swapped = one.role == "guess" or other.role == "code" != one.role
            yield (other, one, outputs) if is_swapped else (one, other, outputs)


def _find_outputs(
    survey: Survey, code: Run, guess: Run, cells: set[Cell], request: Request
) -> Found | None:
    inputs = {"code": code.area, "guess": guess.area}
    roles = {
        cell: survey.role(cell.area, COUNTS) or survey.role(cell.area, SCORE) for cell in cells
    }
    labelled = {cell for cell in cells if roles[cell]}
    try:
        behaviour = _probe(
            survey, inputs, cells if len(cells) <= MAX_OUTPUTS else labelled, request
        )
    except InputError:
        if not labelled:
            raise
        behaviour = _probe(survey, inputs, labelled, request)  # The trouble may lie elsewhere.
    has_labels = bool(code.role and guess.role and set(ROLES) <= set(roles.values()))
    if not behaviour.is_live and not (has_labels and _has_no_switch(survey, inputs, labelled)):
        return None
    outputs = _Outputs(survey, behaviour, roles)
    found = outputs.best()
    if found is None:
        return None
    flags = {flag: as_range(survey.model, area) for flag, area in inputs.items()}
    found = replace(found, flags=flags | dict(found.flags))
    if not (code.role or guess.role or labelled or all(map(survey.labels, inputs.values()))):
        return replace(found, doubt="nothing labels its cells", may_pass=False)
    if code.is_mixed or guess.is_mixed:
        return replace(found, doubt="a heading may be among its pegs")
    if code.is_derived or guess.is_derived:
        return replace(found, doubt=found.doubt or "formulas fill the code or the guess")
    return found


def _has_no_switch(survey: Survey, inputs: Mapping[str, Area], outputs: set[Cell]) -> bool:
    """Nothing but the pegs goes into the score, so nothing else can have turned it off."""
    circuit = Circuit(survey.model, list(inputs.values()), [cell.area for cell in outputs])
    lone = (area for area in circuit.members if area.size == 1)
    return all(area.first in {*circuit.input_cells, *circuit.formulas} for area in lone)


def _probe(
    survey: Survey, inputs: Mapping[str, Area], cells: set[Cell], request: Request
) -> Behaviour:
    ordered = sorted(cells)
    if not ordered:
        return Behaviour(0, [], {}, is_live=False)
    outputs = [cell.area for cell in ordered]
    scorer, _ = spelt_scorer(survey.model, inputs, request, outputs)
    pairs = probe_pairs(scorer.pegs, scorer.colours)
    # Pairs that differ only in the code, and then only in the guess.
    code, guess = pairs[-1][0], pairs[len(pairs) // 2][1]
    others = [pair[0] for pair in pairs[::8]] + [code, guess]
    varied = [[(other, guess) for other in others], [(code, other) for other in others]]
    assert scorer.spellings
    texts = [text for spelling in scorer.spellings for text in spelling.texts]
    circuit = Circuit(survey.model, list(inputs.values()), outputs, symbols=texts)
    with closing(choose_runner(circuit).start()) as engine:
        results, *changes = (
            engine.calculate([scorer.trial(*pair) for pair in some]) for some in (pairs, *varied)
        )
    shown = {cell: [result[at][0] for result in results] for at, cell in enumerate(ordered)}
    is_live = all(len(set(map(str, some))) > 1 for some in changes)
    return Behaviour(scorer.pegs, [score(*pair) for pair in pairs], shown, is_live)


class _Outputs:
    """Chooses among the formulas that depend on both the code and the guess."""

    def __init__(self, survey: Survey, behaviour: Behaviour, roles: Mapping[Cell, str]) -> None:
        self.survey, self.behaviour, self.roles = survey, behaviour, roles
        self.counts = [cell for cell in behaviour.shown if behaviour.may_be_count(cell)]
        self.ends = [c for c in behaviour.shown if not survey.flow.readers_of([c]) & roles.keys()]

    def best(self) -> Found | None:
        """Labelled counts, unless a labelled score spoils them; else a score; else any counts."""
        labelled = {role: self._labelled(role) for role in ROLES}
        scores = sorted(self._scores(), key=lambda candidate: candidate[:2])
        if all(labelled.values()):
            found = self._counts(labelled)
            are_right = all(self.behaviour.agreement(labelled[r][0], r) == 1 for r in ROLES)
            after = self.survey.flow.after(labelled["whites"])
            for is_labelled, fit, area in scores[-1:]:
                if are_right and is_labelled and 0.5 < fit < 1 and area.first in after:
                    return self._found({"score": area})
            return found
        if scores and (scores[-1][0] or not any(labelled.values())):
            return self._score(scores)
        return self._counts(labelled)

    def _found(self, areas: Mapping[str, Area], doubt: str = "") -> Found:
        return Found({flag: as_range(self.survey.model, a) for flag, a in areas.items()}, doubt)

    def _labelled(self, role: str) -> list[Cell]:
        cells = [cell for cell in self.counts if self.roles[cell] == role]
        # A label's own cell outranks one that only stands below it, or reads it to draw pegs.
        numeric = [c for c in cells if not all(isinstance(v, str) for v in self.behaviour.shown[c])]
        last = self.survey.flow.last_of(numeric or cells)
        return sorted(last, key=lambda cell: -self.behaviour.agreement(cell, role))

    def _counts(self, labelled: Mapping[str, list[Cell]]) -> Found | None:
        agreement, flow = self.behaviour.agreement, self.survey.flow
        chosen: dict[str, Cell] = {}
        for role in ROLES:
            free = [cell for cell in self.counts if cell not in chosen.values()]
            # The whites are often worked out from the blacks, and nothing from the whites.
            options = labelled[role] or [c for c in free if role == "blacks" or c in self.ends]
            options = options + [c for c in free if not labelled[role] and agreement(c, role) == 1]
            if not options:
                return None
            chosen[role] = max(options, key=lambda c: (agreement(c, role), c in self.ends))
        if not any(labelled.values()) and max(agreement(chosen[r], r) for r in ROLES) < 0.5:
            is_pair = set(self.ends) <= set(chosen.values())
            if not is_pair:
                return None
        found = self._found({role: cell.area for role, cell in chosen.items()})
        for role, cell in chosen.items():
            if agreement(cell, role) == 1:
                rivals = [c for c in labelled[role] if agreement(c, role) < 1]
            else:
                right = (c for c in self.counts if agreement(c, role) == 1)
                rivals = [c for c in right if flow.after([c]).isdisjoint(chosen.values())]
                rivals = [c for c in rivals if c not in chosen.values()]
            if rivals:
                doubt = f"{cell} and {rivals[0]} may each be the {role}, and they differ"
                return replace(found, doubt=doubt, may_pass=False)
        unlabelled = [role for role in ROLES if not labelled[role]]
        if unlabelled and not self._are_plainly_the_counts(chosen):
            return replace(found, doubt=f"no label says where the {unlabelled[0]} are")
        return found

    def _are_plainly_the_counts(self, chosen: Mapping[str, Cell]) -> bool:
        """They have labels of some kind, are mostly right, and nothing else could be meant."""
        behaviour, whites = self.behaviour, chosen["whites"]
        fits = [behaviour.agreement(cell, role) for role, cell in chosen.items()]
        is_total = list(map(count_in, behaviour.shown[whites])) == list(map(sum, behaviour.scores))
        return (
            all(self.survey.labels(cell.area) for cell in chosen.values())
            and set(self.ends) & set(self.counts) <= set(chosen.values())
            and min(fits) > 0.4
            and not is_total
        )

    def _scores(self) -> Iterator[tuple[bool, float, Area]]:
        """Each cell or group of key cells that can be read as a whole score, and how well."""
        behaviour = self.behaviour
        for cell in behaviour.shown:
            is_labelled = self.roles[cell] in ("score", "both")
            if is_labelled or cell in self.ends:
                for area in self._key_groups(cell):
                    samples = behaviour.samples(area)
                    notation = score_notation(samples, " ".join(self.survey.labels(area)[:1]))
                    fit = agreement(notation, samples) if notation else 0
                    is_text = any(isinstance(v, str) and v for _, row in samples for v in row)
                    if fit > 0.4 or (notation and is_labelled and is_text and fit > 0.15):
                        yield is_labelled, fit, area

    def _key_groups(self, cell: Cell) -> list[Area]:
        last = self.behaviour.pegs - 1
        groups = [spanning(cell, moved(cell, *size)) for size in ((0, last), (last, 0), (1, 1))]
        full = [area for area in groups if all(c in self.behaviour.shown for c in area.cells())]
        return [cell.area, *full]

    def _score(self, scores: Sequence[tuple[bool, float, Area]]) -> Found:
        """The last in the flow among those that are labelled, or else among all."""
        is_labelled = scores[-1][0]
        fits = {area: fit for labelled, fit, area in scores if labelled == is_labelled}
        last = self.survey.flow.last_of(area.first for area in fits)
        area = max((a for a in fits if a.first in last), key=fits.__getitem__)
        rivals = [
            other
            for _, fit, other in scores
            if fit == 1 > fits[area]
            and self.survey.flow.after(other.cells()).isdisjoint(area.cells())
        ]
        if rivals:
            doubt = f"{area} and {rivals[0]} may each be the score, and they differ"
            return replace(self._found({"score": area}, doubt), may_pass=False)
        is_sure = is_labelled or (self.survey.labels(area) and fits[area] > 0.4 and len(fits) == 1)
        return self._found({"score": area}, "" if is_sure else "no label says where the score is")
