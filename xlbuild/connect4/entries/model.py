"""Judges someone else's model of the Connect 4 case, on one game or filled down beside many."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from xlbuild.connect4.entries.games import MAX_CELLS, ways_to_type
from xlbuild.connect4.entries.vocabulary import RESULTS
from xlbuild.connect4.tasks.causes import Answered, causes_of
from xlbuild.connect4.tasks.modelling import GameModel, try_games
from xlbuild.connect4.tasks.sample_games import case_games
from xlbuild.connect4.tasks.spelling import IN_FULL, QUESTIONS, true_answers, understood
from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.findings import Cause, Finding, Flags
from xlbuild.verdicts.flags import (
    CHECK_THE_RANGE,
    area_of,
    as_list,
    as_range,
    listed_areas,
    require_apart,
    require_formulas,
    visible,
)
from xlbuild.verdicts.judging import probe, spread
from xlbuild.verdicts.labels import Survey
from xlbuild.verdicts.rows import kinds_of_row
from xlbuild.verdicts.wording import in_words

TASK = "connect4"
PROBES = 24  # games


class Row(NamedTuple):
    """A game's cells, and some or all of its four results."""

    moves: Area
    results: Mapping[str, Cell]


def attempt_at(model: Model, rows: Sequence[Row], request: Request, doubt: str = "") -> Attempt:
    results = as_list(model, [cell.area for cell in rows[0].results.values()])
    flags = {"moves": as_range(model, rows[0].moves), "results": results}
    return Attempt(TASK, flags, lambda edited: judge_rows(edited, rows, request), doubt)


def flagged(model: Model, flags: Flags, request: Request) -> Attempt:
    def judge(model: Model) -> Finding:
        moves = area_of(model, "moves", flags["moves"])
        ways_to_type(model, moves)
        row = Row(moves, _result_cells(model, flags["results"]))
        for cell in row.results.values():
            require_formulas(model, "results", cell.area)
            require_apart({"moves": moves, "results": cell.area})
        if not Circuit(model, [moves], [cell.area for cell in row.results.values()]).reads(moves):
            raise InputError(f"no result depends on --moves {moves}; {CHECK_THE_RANGE}")
        _require_the_cases_order(model, row)
        return judge_rows(model, [row], request)

    return Attempt(TASK, flags, judge)


def _result_cells(model: Model, typed: str) -> dict[str, Cell]:
    """Four cells are in the case's order. Fewer go by their labels, or else by that order."""
    areas = listed_areas(model, "results", typed)
    cells = [cell for area in areas if area.size <= MAX_CELLS for cell in visible(model, area)]
    if len(cells) > len(QUESTIONS):  # There may be gaps or labels between them.
        cells = [cell for cell in cells if cell in model.formulas]
    if not 1 <= len(cells) <= len(QUESTIONS):
        raise InputError(
            "--results must be up to four cells: the winner, the pieces played, the final column "
            f"and the final row; {typed} is not"
        )
    results = dict(zip(QUESTIONS, cells, strict=False))
    if len(cells) < len(QUESTIONS):
        runs = Survey(model).labelled(RESULTS)
        labelled = {run.role: cell for cell in cells for run in runs if cell in run.cells}
        results = labelled if len(labelled) == len(cells) else results
    # Of four cells that are given, those that are still empty are not attempted.
    return {q: cell for q, cell in results.items() if model.is_filled(cell)} or results


def fits(model: Model, moves: Area, cells: Sequence[Cell]) -> dict[tuple[Cell, str], float]:
    """For each cell and question, the share of a few games in which the cell is that result."""
    games, best = spread(case_games(), PROBES), dict[tuple[Cell, str], float]()
    for way in ways_to_type(model, moves):
        own = GameModel(*way, {str(cell): cell for cell in cells})
        results = probe(own.circuit(model), list(map(own.trial, games)))
        for at, cell in enumerate(cells):
            for question in QUESTIONS:
                pairs = zip(results, map(true_answers, games), strict=True)
                right = sum(
                    understood(question, got[at][0]) == true[question] for got, true in pairs
                )
                best[cell, question] = max(best.get((cell, question), 0), right / len(games))
    return best


def _require_the_cases_order(model: Model, row: Row) -> None:
    cells = list(row.results.values())
    fit = fits(model, row.moves, cells)
    if any(fit[cell, question] < 1 for question, cell in row.results.items()):
        for order in permutations(cells) if len(cells) == len(QUESTIONS) else ():
            if all(fit[pair] == 1 for pair in zip(order, QUESTIONS, strict=True)):
                listed = ",".join(map(str, order))
                raise InputError(f"its results are right in another order; try --results {listed}")
        for question, cell in row.results.items() if len(cells) < len(QUESTIONS) else ():
            for other in (q for q in QUESTIONS if fit[cell, q] == 1 and q != question):
                raise InputError(f"{cell} seems to be the {IN_FULL[other]}; label it so")


def judge_rows(model: Model, rows: Sequence[Row], request: Request) -> Finding:
    """A row whose formulas differ gets all the games. A missing `$` shows on the second or last."""
    separator = _separator(model, rows[0])
    models = [GameModel(ways_to_type(model, r.moves)[0][0], separator, r.results) for r in rows]
    kinds = kinds_of_row([own.circuit(model) for own in models])
    games, log = case_games(request.effort.more_games), list[Answered]()
    first = try_games(model, models[0], games, log)
    for at in sorted({1, len(rows) - 1, *kinds} - {0}) if rows[1:] and not first.wrong else ():
        own = games if at in kinds else spread(games, PROBES)
        if (later := try_games(model, models[at], own, log)).wrong:
            place = next(iter(rows[at].results.values()))
            text = f"The row of {place} is wrong, unlike some. Check the $ signs, and fill again."
            first = replace(later, causes=[*causes_of(log), Cause("rows", text)])
            break
    missing = [IN_FULL[question] for question in QUESTIONS if question not in rows[0].results]
    return first.reserving(f"It does not give the {in_words(missing)} yet.") if missing else first


def _separator(model: Model, row: Row) -> str | None:
    """The separator of the file's own game, or else the one that suits the model best."""
    ways = ways_to_type(model, row.moves)
    if len(ways) == 1:
        return ways[0][1]
    games = spread(case_games(), PROBES)

    def fit(way: tuple[Area, str | None]) -> int:
        own = GameModel(*way, row.results)
        results = probe(own.circuit(model), list(map(own.trial, games)))
        return sum(not own.answered(*pair).wrong for pair in zip(games, results, strict=True))

    if not fit(best := max(ways, key=fit)):
        raise InputError(f"cannot tell how moves are written in {row.moves}; type a game there")
    return best[1]
