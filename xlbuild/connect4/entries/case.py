"""Judges someone else's model of the Connect 4 case: moves in, four answers out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from xlbuild.connect4.entries.answers import (
    QUESTIONS,
    Answers,
    habits,
    is_illegible,
    true_answers,
    understood,
)
from xlbuild.connect4.rules import SIZE
from xlbuild.connect4.tasks.sample_games import case_games
from xlbuild.engine.choice import Runner, choose_runner
from xlbuild.engine.reading.cells import Area, Cell, Trial, Values, flat
from xlbuild.engine.reading.circuit import Circuit, calculate_once
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.verdicts.ranges import (
    CHECK_THE_RANGE,
    area_of,
    ignores,
    require_apart,
    require_formulas,
    visible,
)
from xlbuild.verdicts.report import Finding
from xlbuild.verdicts.tasks import Flags, Request

TASK, SUBJECT = "connect4", "The Connect 4 model"
SEPARATORS = (", ", ",", " ", "")  # to try, the case's own first, when the cell shows none
MAX_CELLS = 100


@dataclass(frozen=True)
class Moves:
    """Where the moves go: in one cell with something between them, or one to a cell."""

    area: Area
    separator: str | None

    def trial(self, game: str) -> Trial:
        if self.separator is None:
            return [[*map(int, game), *[""] * (self.area.size - SIZE)]]
        return [[self.separator.join(game)]]

    def runner(self, model: Model, outputs: Sequence[Cell]) -> Runner:
        texts = [text for text in self.trial(case_games()[0])[0] if isinstance(text, str) and text]
        return choose_runner(
            Circuit(model, [self.area], [cell.area for cell in outputs], symbols=texts)
        )

    def play(self, runner: Runner, games: Sequence[str]) -> list[Trial]:
        return calculate_once(runner.start(), list(map(self.trial, games)))


def ways_to_type(model: Model, area: Area) -> list[Moves]:
    """The way in which the file has its own game, or else each usual way."""
    cells = visible(model, area) if area.size <= MAX_CELLS else []
    if len(cells) == area.size >= SIZE:
        return [Moves(area, None)]
    if len(cells) != 1:
        raise InputError(f"--moves must be one cell, or {SIZE} with a move in each; {area} is not")
    held = re.fullmatch(r"\s*[1-7](\D*)[1-7].*", str(model.shown(cells[0])), re.DOTALL)
    return [Moves(cells[0].area, separator) for separator in ([held[1]] if held else SEPARATORS)]


def probe_games() -> list[str]:
    return case_games()[::9]


def judge_flags(model: Model, flags: Flags, request: Request) -> Finding:
    area = area_of(model, "moves", flags["moves"])
    ways, results = ways_to_type(model, area), _result_cells(model, flags["results"])
    for cell in results:
        require_formulas(model, "results", cell.area)
        require_apart({"moves": area, "results": cell.area})
    if ignores(Circuit(model, [area], [cell.area for cell in results]), area):
        raise InputError(f"no result depends on --moves {area}; {CHECK_THE_RANGE}")
    moves = max(ways, key=lambda way: _fit(model, way, results)) if len(ways) > 1 else ways[0]
    if len(ways) > 1 and not _fit(model, moves, results):
        raise InputError(f"cannot tell how moves are written in {area}; type a game there")
    return _judge(model, moves, results, case_games(request.effort.more_games))


def _result_cells(model: Model, typed: str) -> list[Cell]:
    """From one range, or from several with commas between them."""
    parts = re.findall(r"(?:'[^']*'|\[[^]]*\]|[^,])+", typed)
    areas = [area_of(model, "results", part) for part in parts]
    cells = [cell for area in areas if area.size <= MAX_CELLS for cell in visible(model, area)]
    if len(cells) > len(QUESTIONS):  # There may be gaps or labels between them.
        cells = [cell for cell in cells if cell in model.formulas]
    if len(cells) != len(QUESTIONS):
        raise InputError(
            "--results must be four cells: the winner, the pieces played, the final column and "
            f"the final row; {typed} is not"
        )
    return cells


def _answers(values: Values) -> Answers:
    return {q: understood(q, value) for q, value in zip(QUESTIONS, values, strict=True)}


def _fit(model: Model, moves: Moves, results: Sequence[Cell]) -> int:
    games = probe_games()
    shown = map(flat, moves.play(moves.runner(model, results), games))
    return sum(_answers(cells) == true_answers(g) for g, cells in zip(games, shown, strict=True))


def _judge(model: Model, moves: Moves, cells: Sequence[Cell], games: Sequence[str]) -> Finding:
    runner = moves.runner(model, cells)
    results = moves.play(runner, games)
    truths, shown = list(map(true_answers, games)), list(map(flat, results))
    faults = [at for at, truth in enumerate(truths) if _answers(shown[at]) != truth]
    example = None
    if not faults:
        witness = runner.confirm_sample(list(map(moves.trial, games)), results)
    else:
        _require_the_cases_order(cells, truths, shown)
        at = _simplest(cells, faults, truths, shown)
        witness = runner.confirm(moves.trial(games[at]), results[at])
        got = dict(zip(QUESTIONS, shown[at], strict=True))
        example = {"moves": ", ".join(games[at]), "expected": truths[at], "got": got}
    finding = Finding(SUBJECT, "games", runner.name, len(games), len(faults), example)
    remarks = habits(truths, list(map(_answers, shown)))
    return replace(finding, warnings=runner.warnings, remarks=remarks, witness=witness)


def _require_the_cases_order(
    cells: Sequence[Cell], truths: Sequence[Answers], shown: Sequence[Values]
) -> None:
    for order in permutations(range(len(QUESTIONS))):
        if all(
            _answers([row[at] for at in order]) == t for t, row in zip(truths, shown, strict=True)
        ):
            listed = ",".join(str(cells[at]) for at in order)
            raise InputError(f"its results are right in another order; try --results {listed}")


def _simplest(
    cells: Sequence[Cell], faults: Sequence[int], truths: Sequence[Answers], shown: Sequence[Values]
) -> int:
    """The shortest game with a fault that is no matter of notation."""
    if all(value == "" for row in shown for value in row):
        raise InputError(f"nothing shows in the results, whatever the moves; {CHECK_THE_RANGE}")
    unread = ""
    for at in sorted(faults, key=lambda at: int(truths[at]["pieces"])):
        for cell, (question, got) in zip(cells, _answers(shown[at]).items(), strict=True):
            truth = truths[at][question]
            if got != truth:
                if not is_illegible(question, got):
                    return at
                unread = f"cannot read {cell}: it shows {got} where the {question} is {truth}"
    raise InputError(unread)
