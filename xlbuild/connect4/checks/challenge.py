"""The answers in a learner's copy of `connect4-challenge`."""

import re
from collections.abc import Iterator

from xlbuild.connect4.entries import answers as answers_task
from xlbuild.connect4.entries.games import game_in
from xlbuild.connect4.entries.model import Row, attempt_at
from xlbuild.connect4.entries.vocabulary import RESULTS
from xlbuild.connect4.search.questions import deal_questions
from xlbuild.connect4.tasks.answering import Question, try_answers
from xlbuild.connect4.tasks.spelling import QUESTIONS
from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.verdicts.attempts import Attempt, Request, has_work
from xlbuild.verdicts.findings import Finding
from xlbuild.verdicts.labels import plain, role_of


def recognises(model: Model) -> bool:
    return model.has("Questions", "MyAnswers", "MyResults")


def answers(model: Model, request: Request) -> Iterator[Attempt]:
    rows = _rows(model, "Questions", "MyAnswers")
    if any(has_work(model, cell.area) for row in rows.values() for cell in row.results.values()):
        flags = {"games": "Questions", "answers": "MyAnswers"}
        yield Attempt(answers_task.TASK, flags, _judge_answers)
    models = answers_task.filled_down(model, list(rows.values()), request)
    results = {
        q: c
        for q, c in _results(model, model.named("MyResults")).items()
        if has_work(model, c.area)
    }
    if results:
        yield attempt_at(model, [Row(model.named("MyMoves"), results)], request)
    elif not models and model.has("PracticeMoves", "PracticeAnswers"):
        practice = _rows(model, "PracticeMoves", "PracticeAnswers")
        models = answers_task.filled_down(model, list(practice.values()), request)
    yield from models


def _judge_answers(model: Model) -> Finding:
    """The questions are dealt again from the game number, so that one that was changed shows."""
    rows, [game] = _rows(model, "Questions", "MyAnswers"), model.values(model.named("GameNumber"))
    if not isinstance(game, int):
        raise InputError("its game number was changed; copy the answers to a new hand-out")
    questions = []
    for number, text in enumerate(deal_questions(game, model.named("HandedOut").height), start=1):
        moves, row = re.sub(r"\D", "", text), rows.get(number)
        is_changed = row is None or game_in(model, row.moves) != moves
        questions.append(Question(f"Game {number}", moves, row.results if row else {}, is_changed))
    return try_answers(model, questions)


def _rows(model: Model, games: str, results: str) -> dict[int, Row]:
    """Each game by the number in its label. Rows and columns may have been inserted."""
    column, firsts = model.named(games), _results(model, model.named(results))
    rows = {}
    for cell in column.cells():
        labels = (model.constants.get(cell._replace(column=c), "") for c in range(1, cell.column))
        numbers = (re.fullmatch(r"(?:Game|Practice) (\d+)", str(label)) for label in labels)
        if found := next(filter(None, numbers), None):
            own = {question: first._replace(row=cell.row) for question, first in firsts.items()}
            rows[int(found[1])] = Row(cell.area, own)
    if not rows:
        raise InputError("its games have lost their labels; copy the answers to a new hand-out")
    return rows


def _results(model: Model, area: Area) -> dict[str, Cell]:
    """The first cell of each result. Among inserted columns, they are told by their headings."""
    cells = list(area.rows(0, 1).cells())
    if len(cells) > len(QUESTIONS):
        above = (Area(c.sheet, 1, c.column, c.row - 1, c.column) for c in cells)
        texts = ([plain(str(value)) for value in model.values(own) if value != ""] for own in above)
        roles = [role_of(own[-1], RESULTS) if own else "" for own in texts]
        cells = [cells[roles.index(question)] for question in QUESTIONS if question in roles]
    if len(cells) != len(QUESTIONS):
        raise InputError(f"{area} has lost a heading or a column; copy the work to a new hand-out")
    return dict(zip(QUESTIONS, cells, strict=True))
