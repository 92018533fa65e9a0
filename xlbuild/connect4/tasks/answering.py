"""Judges a table of answers: the four results of each of some games, typed or calculated."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xlbuild.connect4.tasks.causes import Answered, causes_of, picture
from xlbuild.connect4.tasks.spelling import (
    IN_FULL,
    QUESTIONS,
    is_illegible,
    true_answers,
    understood,
)
from xlbuild.engine.reading.cells import Cell, Trial, Value, flat
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.contents import DATA_TABLE
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.verdicts.findings import Cause, Finding, Outcome
from xlbuild.verdicts.judging import Experiment, formulas_in, judge
from xlbuild.verdicts.wording import in_words

NO_ANSWER, CHANGED = "(no answer)", "(the question was changed)"
MOST_LISTED = 20  # games with a wrong answer


class Question(NamedTuple):
    name: str  # such as "Game 3"
    moves: str
    answers: Mapping[str, Cell]  # some or all of the four
    is_changed: bool = False  # The sheet no longer has the game that was set.


def try_answers(model: Model, questions: Sequence[Question]) -> Finding:
    cells = [cell for question in questions for cell in question.answers.values()]
    # A what-if table has no formula to calculate, so its saved results stand as if typed.
    saved = {cell: model.shown(cell) for cell in cells if model.formulas.get(cell) == DATA_TABLE}
    others = [cell for cell in cells if cell not in saved]

    def rule(results: Sequence[Trial]) -> list[Outcome]:
        values = saved | dict(zip(others, flat(results[0]), strict=True))
        return [_outcome(model, questions, values, results[0])]

    [finding] = judge(Experiment(Circuit(model, [], [cell.area for cell in others]), [[]], rule))
    return finding


def _answered(question: Question, values: Mapping[Cell, Value]) -> Answered:
    if question.is_changed:
        return Answered(question.moves, dict.fromkeys(QUESTIONS, CHANGED))
    given = {q: values[cell] for q, cell in question.answers.items() if str(values[cell]).strip()}
    got = {q: understood(q, given[q]) if q in given else NO_ANSWER for q in QUESTIONS}
    # A draw's winner may be left empty, if the rest of the game is answered.
    is_draw = "winner" not in given and given and true_answers(question.moves)["winner"] == "Draw"
    return Answered(question.moves, got | ({"winner": "Draw"} if is_draw else {}))


def _outcome(
    model: Model, questions: Sequence[Question], values: Mapping[Cell, Value], result: Trial
) -> Outcome:
    games = [_answered(question, values) for question in questions]
    for name in QUESTIONS:
        given = [game.got[name] for game in games if game.got[name] not in (NO_ANSWER, CHANGED)]
        unread = [answer for answer in given if is_illegible(name, answer)]
        if 2 * len(unread) > len(given):  # One odd word is a slip, and many are another notation.
            raise InputError(
                f"cannot read {unread[0]} as the {IN_FULL[name]}; write it as the case does"
            )
    faults = [pair for pair in zip(questions, games, strict=True) if pair[1].wrong]
    tried, wrong = len(QUESTIONS) * len(games), sum(len(game.wrong) for _, game in faults)
    if not faults:
        return Outcome(unit="answers", tried=tried, evidence=[([], result)])
    question, game = min(
        faults, key=lambda pair: (pair[0].is_changed, NO_ANSWER in pair[1].got.values())
    )
    changed = [own.name for own in questions if own.is_changed]
    causes = [
        Cause("changed", f"{name} is not the game that was set, so it earns nothing.")
        for name in changed
    ]
    cells = [question.answers[name].area for name in game.wrong if name in question.answers]
    return Outcome(
        unit="answers",
        tried=tried,
        wrong=wrong,
        part_credit=round(1 - wrong / tried, 4),
        example={
            "game": question.name,
            "moves": ", ".join(game.moves),
            "expected": dict(true_answers(game.moves)),
            "got": game.got,
        },
        picture=picture(game.moves),
        formulas=formulas_in(model, cells[:2]),
        causes=causes or list(causes_of(games)),
        remarks=[_remark(*pair) for pair in faults[:MOST_LISTED] if not pair[0].is_changed],
        evidence=[([], result)],
    )


def _remark(question: Question, game: Answered) -> str:
    if set(game.got.values()) == {NO_ANSWER}:
        return f"{question.name} is not answered."
    return f"{question.name} is wrong about the {in_words([IN_FULL[q] for q in game.wrong])}."
