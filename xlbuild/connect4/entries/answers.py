"""Reads a table of Connect 4 games with their answers, to have it judged."""

from collections.abc import Sequence
from dataclasses import replace

from xlbuild.connect4.entries.games import game_in
from xlbuild.connect4.entries.model import Row
from xlbuild.connect4.entries.model import attempt_at as model_at
from xlbuild.connect4.rules import SIZE, replay
from xlbuild.connect4.tasks.answering import Question, try_answers
from xlbuild.connect4.tasks.spelling import QUESTIONS
from xlbuild.engine.reading.cells import Area, around
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.contents import DATA_TABLE
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.findings import Finding, Flags
from xlbuild.verdicts.flags import (
    CHECK_THE_RANGE,
    area_of,
    as_list,
    as_range,
    listed_areas,
    require_apart,
)

TASK = "answers"
MAX_GAMES = 500


def flagged(model: Model, flags: Flags, request: Request) -> Attempt:
    def judge(model: Model) -> Finding:
        games, areas = (
            area_of(model, "games", flags["games"]),
            listed_areas(model, "answers", flags["answers"]),
        )
        columns = [
            area._replace(left=left, right=left)
            for area in areas
            for left in range(area.left, area.right + 1)[:5]
        ]
        fits = len(columns) == len(QUESTIONS) and {area.height for area in columns} == {
            games.height
        }
        if not fits or games.width not in (1, SIZE) or games.height > MAX_GAMES:
            raise InputError(
                f"--games must have a row for each of at most {MAX_GAMES} games, and --answers as "
                "many rows in four columns: the winner, the pieces played, the final column and row"
            )
        for area in columns:
            require_apart({"games": games, "answers": area})
        rows = [
            Row(
                games.rows(at, at + 1),
                {q: c.first.moved(at, 0) for q, c in zip(QUESTIONS, columns, strict=True)},
            )
            for at in range(games.height)
        ]
        # Digits in a heading or a label are no moves.
        worded = [
            r for r in rows if any(map(str.isalpha, "".join(map(str, model.values(r.moves)))))
        ]
        for row in (row for row in worded if row != rows[0] and game_in(model, row.moves)):
            raise InputError(f"{row.moves} has words among its moves; leave only the moves there")
        return _judge(model, [r for r in rows if r not in worded and game_in(model, r.moves)])

    return Attempt(TASK, flags, judge)


def attempts_at(model: Model, rows: Sequence[Row], request: Request, doubt: str) -> list[Attempt]:
    """The table's answers and, if formulas work them out from the games, its model too."""
    columns = [around(row.results[question] for row in rows) for question in rows[0].results]
    games = around(cell for row in rows for cell in row.moves.cells())
    flags = {"games": as_range(model, games), "answers": as_list(model, columns)}
    return [
        Attempt(TASK, flags, lambda edited: _judge(edited, rows), doubt),
        *(replace(attempt, doubt=doubt) for attempt in filled_down(model, rows, request)),
    ]


def filled_down(model: Model, rows: Sequence[Row], request: Request) -> list[Attempt]:
    """The model, if the first row that has formulas works its results out from its own game."""

    def calculated(row: Row) -> list[str]:
        return [
            q for q, c in row.results.items() if model.formulas.get(c, DATA_TABLE) != DATA_TABLE
        ]

    live = [row for row in rows if calculated(row)]
    if not live or not _is_own_game(
        model, live[0], [row.moves for row in rows], calculated(live[0])
    ):
        return []
    asked = calculated(live[0])
    return [
        model_at(model, [Row(r.moves, {q: r.results[q] for q in asked}) for r in live], request)
    ]


def _is_own_game(model: Model, row: Row, games: Sequence[Area], asked: Sequence[str]) -> bool:
    """Results that read all the games come from a model elsewhere, which picks one."""
    read = Circuit(model, games, [row.results[question].area for question in asked]).inputs_read
    return bool(read) and (all(map(row.moves.holds, read)) or row.results[asked[0]] in model.arrays)


def _judge(model: Model, rows: Sequence[Row]) -> Finding:
    questions = []
    for number, row in enumerate(rows, start=1):
        moves = game_in(model, row.moves)
        if (game := replay(moves)).winner == "Illegal":
            raise InputError(f"the game in {row.moves} cannot be played. {game.note}")
        questions.append(Question(f"Game {number}", moves, row.results))
    if not any(model.is_filled(cell) for row in rows for cell in row.results.values()):
        raise InputError(f"no game has an answer beside it; {CHECK_THE_RANGE}")
    return try_answers(model, questions)
