"""Judges a model of the Connect 4 case on games that it has not seen: moves in, results out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from xlbuild.connect4.rules import SIZE
from xlbuild.connect4.tasks.causes import Answered, causes_of, picture
from xlbuild.connect4.tasks.sample_games import case_games
from xlbuild.connect4.tasks.spelling import is_illegible, true_answers, understood
from xlbuild.engine.reading.cells import Area, Cell, Trial, flat
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.verdicts.findings import Cause, Finding, Outcome, Retest
from xlbuild.verdicts.flags import CHECK_THE_RANGE
from xlbuild.verdicts.judging import Experiment, formulas_in, judge, spread

RETESTS = 12  # games of each sort, wrong and right, on which an edit is tried first


@dataclass(frozen=True)
class GameModel:
    moves: Area
    separator: str | None  # between the moves in their one cell; None if each has a cell
    results: Mapping[str, Cell]  # some or all of the four, by question

    def trial(self, game: str) -> Trial:
        if self.separator is None:
            return [[*map(int, game), *[""] * (self.moves.size - SIZE)]]
        return [[self.separator.join(game)]]

    def circuit(self, model: Model) -> Circuit:
        texts = [text for text in self.trial(case_games()[0])[0] if isinstance(text, str) and text]
        return Circuit(model, [self.moves], [cell.area for cell in self.results.values()], texts)

    def answered(self, game: str, result: Trial) -> Answered:
        shown = zip(self.results, flat(result), strict=True)
        return Answered(game, {question: understood(question, value) for question, value in shown})


def try_games(model: Model, own: GameModel, games: Sequence[str], log: list[Answered]) -> Finding:
    """`log` gathers every game that is tried on one answer, on whichever row."""
    trials = list(map(own.trial, games))
    [finding] = judge(
        Experiment(own.circuit(model), trials, partial(_rule, model, own, games, log))
    )
    return finding


def _rule(
    model: Model,
    own: GameModel,
    games: Sequence[str],
    log: list[Answered],
    results: Sequence[Trial],
) -> list[Outcome]:
    if all(value == "" for value in flat(flat(results))):
        raise InputError(f"nothing shows in the results, whatever the moves; {CHECK_THE_RANGE}")
    shown = dict(zip(games, results, strict=True))
    answered = [own.answered(*pair) for pair in zip(games, results, strict=True)]
    log += answered
    faults = [game for game in answered if game.wrong]
    outcome = Outcome(unit="games", tried=len(games), wrong=len(faults))
    if not faults:
        return [replace(outcome, evidence=[(own.trial(game), shown[game]) for game in games])]
    fault = _simplest(own, faults)
    again = [
        fault.moves,
        *(game.moves for game in spread(faults, RETESTS)),
        *spread(games, RETESTS),
    ]

    def passes(results: Sequence[Trial]) -> bool:
        return not any(own.answered(*pair).wrong for pair in zip(again, results, strict=False))

    cells = [own.results[question] for question in fault.wrong]
    typed = [cell for cell in own.results.values() if cell in model.constants]
    causes = [
        Cause("typed", f"{cell} holds a typed value, where a formula belongs.") for cell in typed
    ]
    return [
        replace(
            outcome,
            example={
                "moves": ", ".join(fault.moves),
                "expected": {q: true_answers(fault.moves)[q] for q in own.results},
                "got": dict(zip(own.results, flat(shown[fault.moves]), strict=True)),
            },
            picture=picture(fault.moves),
            formulas=formulas_in(model, [cell.area for cell in cells[:2]]),
            causes=[*causes[:1], *causes_of(log)],
            evidence=[(own.trial(fault.moves), shown[fault.moves])],
            retest=Retest(own.circuit(model), list(map(own.trial, again)), passes),
        )
    ]


def _simplest(own: GameModel, faults: Sequence[Answered]) -> Answered:
    """The shortest game with a fault that is no matter of notation."""
    unread = ""
    for game in sorted(faults, key=lambda game: int(true_answers(game.moves)["pieces"])):
        for question in game.wrong:
            got, truth = game.got[question], true_answers(game.moves)[question]
            if not is_illegible(question, got):
                return game
            cell = own.results[question]
            unread = f"cannot read {cell}: it shows {got} where the {question} is {truth}"
    raise InputError(unread)
