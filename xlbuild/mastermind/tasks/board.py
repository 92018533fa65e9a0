"""Judges a scorer that is filled along a board or a table, which is right only if every turn is.

Each turn whose formulas differ from the others gets the whole sample. Turns that share their
formulas can still differ by a missing `$`, so all are also given a few pairs together.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import cycle, islice

from xlbuild.engine.reading.cells import Trial, flat, in_rows
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.tasks.causes import causes_of, right_counts
from xlbuild.mastermind.tasks.pairs import Pair, near, sample_pairs
from xlbuild.mastermind.tasks.scorer import Scorer, Tried
from xlbuild.mastermind.tasks.scoring import Log, explained, legible_fault, try_pairs
from xlbuild.verdicts.findings import Cause, Effort, Finding, Outcome
from xlbuild.verdicts.judging import Experiment, judge, probe, spread
from xlbuild.verdicts.rows import kinds_of_row
from xlbuild.verdicts.wording import in_words

TOGETHER = 24  # turns of a long table that stand for those with the same formulas
PAIRS_TOGETHER, FEWEST_EACH = 1200, 8


@dataclass(frozen=True)
class Board:
    model: Model
    turns: Sequence[Scorer]  # The first is the one that the flags name.

    @property
    def has_one_code(self) -> bool:
        return self.turns[0].code == self.turns[-1].code

    def place(self, turn: Scorer) -> tuple[str, object]:
        """Such as ("row", 7)."""
        if self.turns[0].guess.top != self.turns[-1].guess.top:
            return "row", turn.guess.top
        return "column", turn.guess.first.area.address().rstrip("0123456789")

    @cached_property
    def circuits(self) -> list[Circuit]:
        return [turn.circuit(self.model) for turn in self.turns]


def try_board(board: Board, effort: Effort, log: Log) -> Finding:
    turns, model = board.turns, board.model
    if len(turns) == 1:
        return try_pairs(model, turns[0], effort, log)
    if _is_one_formula(board):  # Each trial of one turn would calculate them all.
        return _together(board, range(len(turns)), _sample(turns[0]), log)[0]
    kinds = kinds_of_row(board.circuits)
    waiting = _waiting(board, kinds)
    chosen = [at for at in _representatives(board, kinds) if at not in waiting]
    count = max(PAIRS_TOGETHER, FEWEST_EACH * len(chosen))
    together, bad = _together(board, chosen, _sample(turns[0])[:count], log)
    good = [at for at in chosen if at not in bad]
    right: Finding | None = None
    wrong: tuple[int, Finding] | None = None
    for at in [*bad[:1], *sorted({kinds[at]: at for at in reversed(good)}.values())]:
        finding = try_pairs(model, turns[at], effort, log)
        if finding.wrong:
            wrong = wrong or (at, finding)
        else:
            right = right or finding
        if right and wrong:
            break
    if wrong:
        return _on_its_turn(board, *wrong, log, others_are_right=bool(right))
    assert right
    remarks = [_not_tried(board, waiting)] if waiting else []
    return together if together.wrong else right.remarking(*remarks)


def _sample(scorer: Scorer) -> list[Pair]:
    pairs = sample_pairs(scorer.pegs, scorer.colours, scorer.repeats, scorer.guess_repeats)
    return random.Random(0).sample(pairs, len(pairs))


def _is_one_formula(board: Board) -> bool:
    """Whether one array formula serves many turns that have codes of their own."""
    model, (first, second, *_) = board.model, board.circuits
    shared = first.formulas.keys() & second.formulas.keys()
    arrays = [cell.area for cell in shared if cell in model.arrays]
    own = board.turns[-1].guess
    return not board.has_one_code and bool(arrays) and Circuit(model, [own], arrays).reads(own)


def _representatives(board: Board, kinds: Sequence[int]) -> list[int]:
    """A slipping reference shows by the second turn or the last. Typed helpers may be anywhere."""
    everyone = range(len(kinds))
    shared = board.circuits[0].constants
    typed = (at for at in everyone if not board.circuits[at].constants <= shared)
    return sorted({1, everyone[-1], *kinds, *spread(everyone, TOGETHER), *typed})


def _waiting(board: Board, kinds: Sequence[int]) -> list[int]:
    """The turns that some other cell has switched off, such as a counter of turns.

    Raises InputError unless a turn with the same formulas is switched on.
    """
    off = [at for at in range(len(kinds)) if board.has_one_code and is_switched_off(board, at)]
    for at in off:
        if all(other in off for other, kind in enumerate(kinds) if kind == kinds[at]):
            name, place = board.place(board.turns[at])
            raise InputError(f"{name} {place} shows the same whatever the pegs; switch it on")
    return off


def is_switched_off(board: Board, at: int) -> bool:
    """Whether a turn reads its pegs and some setting, and never changes."""
    turn, circuit = board.turns[at], board.circuits[at]
    own = {*circuit.input_cells, *circuit.formulas}
    has_setting = any(area.size == 1 and area.first not in own for area in circuit.members)
    pegs = (cell for area in (turn.code, turn.guess) for cell in area.cells())
    if not has_setting or not all(
        cell in circuit.inputs_read or board.model.is_covered(cell) for cell in pegs
    ):
        return False
    pairs = _sample(turn)[: 3 * FEWEST_EACH]
    return len(set(map(repr, probe(circuit, [turn.trial(*pair) for pair in pairs])))) == 1


def _together(
    board: Board, chosen: Sequence[int], pairs: Sequence[Pair], log: Log
) -> tuple[Finding, list[int]]:
    """Gives each chosen turn a pair in every trial. Also tells which turns went wrong."""
    turns = [board.turns[at] for at in chosen]
    first, rounds = turns[0], max(FEWEST_EACH, -(-len(pairs) // len(turns)))
    dealt = in_rows(list(islice(cycle(pairs), rounds * len(turns))), len(turns))
    if board.has_one_code:
        typed = list(board.turns)  # A turn may wait for those before it.
        dealt = [_on_one_code(first, batch[0][0], len(typed), at) for at, batch in enumerate(dealt)]
        inputs = [first.code, *(turn.guess for turn in typed)]
        trials = [[first.written(0, b[0][0]), *(first.written(1, g) for _, g in b)] for b in dealt]
        dealt = [[batch[at] for at in chosen] for batch in dealt]
    else:
        inputs = [area for turn in turns for area in (turn.code, turn.guess)]
        trials = [flat(first.trial(*pair) for pair in batch) for batch in dealt]
    circuit = Circuit(board.model, inputs, flat(turn.outputs for turn in turns), first.texts)
    bad: set[int] = set()
    [finding] = judge(
        Experiment(circuit, trials, partial(_rule, board, chosen, dealt, trials, log, bad))
    )
    return finding, sorted(bad)


def _on_one_code(scorer: Scorer, code: tuple[int, ...], turns: int, seed: int) -> list[Pair]:
    """A guess for each turn. None wins, because a board may stop at a win."""
    chance, pairs = random.Random(seed), list[Pair]()
    while len(pairs) < turns:
        guess = near(code, scorer.colours, chance, scorer.guess_repeats)
        pairs += [(code, guess)] if guess != code else []
    return pairs


def _rule(
    board: Board,
    chosen: Sequence[int],
    dealt: Sequence[Sequence[Pair]],
    trials: Sequence[Trial],
    log: Log,
    bad: set[int],
    results: Sequence[Trial],
) -> list[Outcome]:
    first, faults = board.turns[0], dict[Tried, tuple[int, int, Trial]]()
    wrong = 0
    for number, (batch, result) in enumerate(zip(dealt, results, strict=True)):
        for at, pair, own in zip(chosen, batch, in_rows(result, len(first.outputs)), strict=True):
            log.append(tried := first.tried(*pair, own))
            if tried.is_wrong:
                faults.setdefault(tried, (at, number, own))
                bad.add(at)
                wrong += 1
    evidence = list(zip(trials, results, strict=True))
    outcome = Outcome(
        subject=first.subject, unit="pairs", tried=len(chosen) * len(dealt), wrong=wrong
    )
    if not faults:
        return [replace(outcome, evidence=evidence)]
    fault = legible_fault(first, sorted(faults, key=lambda one: one[:3]))
    at, number, own = faults[fault]
    outcome = explained(outcome, board.model, board.turns[at], fault, own, log)
    name, place = board.place(board.turns[at])
    example = {f"sheet {name}": place, **(outcome.example or {})}
    return [replace(outcome, example=example, evidence=[evidence[number]])]


def _on_its_turn(
    board: Board, at: int, finding: Finding, log: Log, others_are_right: bool
) -> Finding:
    turn, model = board.turns[at], board.model
    name, place = board.place(turn)
    causes = list(causes_of(model, turn, log))
    if others_are_right:
        advice = "Check the $ signs, and fill the formulas and their helper cells along again."
        causes.append(Cause("rows", f"Some {name}s are right, but {name} {place} is not. {advice}"))
    example = {f"sheet {name}": place, **(finding.example or {})}
    credit = 0.5 if right_counts(log) else 0
    return replace(finding, example=example, causes=causes, part_credit=credit)


def _not_tried(board: Board, waiting: Sequence[int]) -> str:
    names, places = zip(*(board.place(board.turns[at]) for at in waiting), strict=True)
    return (
        f"Another cell switches off {names[0]} {in_words(places)}, whose formulas are those of "
        f"a {names[0]} that was tried."
    )
