"""All the attempts at the Connect 4 case that a workbook holds: tables of answers, and models."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from xlbuild.connect4.entries.answers import attempts_at
from xlbuild.connect4.entries.games import typed_games
from xlbuild.connect4.entries.model import Row, attempt_at, fits
from xlbuild.connect4.entries.vocabulary import MOVES, RESULTS
from xlbuild.connect4.rules import SIZE
from xlbuild.connect4.tasks.spelling import IN_FULL, QUESTIONS
from xlbuild.engine.reading.cells import Area, Cell, around
from xlbuild.errors import InputError
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.labels import DOWN, LEFT, REACH, RIGHT, UP, Labelled, Step, Survey, role_of

MAX_INPUTS = 12  # to try
MAX_PROBED = 60  # cells with no telling label
MAX_HEADING = 6  # words
WORKINGS = 6  # So many formulas in a line are workings, and their heading labels no result.

Table = tuple[list[Row], str]  # with why its results may be the wrong cells


def find_attempts(survey: Survey, request: Request, taken: Collection[Cell] = ()) -> list[Attempt]:
    """`taken` are formulas that belong to another answer."""
    model, games = survey.model, list(typed_games(survey.model))
    attempts, accounted = list[Attempt](), set(taken)
    for rows, doubt in _tables(survey, [game for game in games if game.sheet in survey.sheets]):
        cells = [cell for row in rows for cell in row.results.values()]
        if rows[1:] or not any(cell in model.formulas for cell in cells):
            found = attempts_at(model, rows, request, doubt)
            attempts += found
            accounted |= {*cells, *(survey.flow.before(cells) if found[1:] else ())}
    runs = survey.labelled(RESULTS)
    for moves in list(dict.fromkeys(_inputs(survey, games)))[:MAX_INPUTS]:
        after = survey.flow.after(moves.cells(), perhaps=True) - accounted
        after = {cell for cell in after if cell.sheet in survey.sheets}
        for results, doubt in _results(survey, moves, after, runs) if after else ():
            attempts.append(attempt_at(model, [Row(moves, results)], request, doubt))
            accounted |= after
    return attempts


def _tables(survey: Survey, games: Sequence[Area]) -> Iterator[Table]:
    """Games in a column with headed results beside them, or the same on its side."""
    for step, towards in (DOWN, UP), (RIGHT, LEFT):
        lines = defaultdict(list)
        for game in games:
            if (game.height if step == DOWN else game.width) == 1:
                lines[game.sheet, game.left if step == DOWN else game.top].append(game)
        for own in lines.values():
            for stack in _stacks(own):
                yield from _tables_beside(survey, stack, step, towards)


def _stacks(games: Sequence[Area]) -> Iterator[list[Area]]:
    stack: list[Area] = []
    for game in games:
        if stack and stack[-1].first.steps_to(game.first) > REACH:
            yield stack
            stack = []
        stack.append(game)
    yield stack


def _tables_beside(
    survey: Survey, games: Sequence[Area], step: Step, towards: Step
) -> Iterator[Table]:
    model, first = survey.model, games[0]
    headed: dict[str, list[Cell]] = defaultdict(list)  # the first game's cell under each heading
    for label, text in survey.texts.items():
        cell = label._replace(row=first.top) if step == DOWN else label._replace(column=first.left)
        is_before = label < cell and cell.steps_to(label) <= REACH and label.sheet == first.sheet
        if is_before and not first.holds(cell) and (role := role_of(text, RESULTS)):
            between = (
                cell.moved(towards[0] * n, towards[1] * n) for n in range(1, cell.steps_to(label))
            )
            # A unit or a hint may stand under a heading, but nothing under a title's own cell.
            is_nearest = not any(
                other in model.formulas or (other in survey.texts and other.steps_to(label) > 1)
                for other in between
            )
            is_a_title = len(text.split()) > MAX_HEADING
            headed[role] += [cell] * (is_nearest and not is_a_title and cell not in headed[role])
    for named in _groups(headed):
        unnamed = _unheaded(survey, first, named, step)
        results = {q: own for q in QUESTIONS if (own := (named | unnamed).get(q))}
        doubt = f"no heading says where the {IN_FULL[min(unnamed)]} is" if unnamed else ""
        rows = [
            Row(
                game,
                {
                    q: c.moved(game.top - first.top, game.left - first.left)
                    for q, c in results.items()
                },
            )
            for game in games
        ]
        is_answered = any(model.is_filled(cell) for row in rows for cell in row.results.values())
        if is_answered and (games[1:] or len(results) == len(QUESTIONS)):
            yield rows, doubt


def _unheaded(survey: Survey, game: Area, named: Mapping[str, Cell], step: Step) -> dict[str, Cell]:
    """The filled cells among and beside a game's results, as those that no heading names."""
    along, ends = step[::-1], (min(named.values()), max(named.values()))
    span = around([ends[0].moved(-along[0], -along[1]), ends[1].moved(*along)])
    spare = (c for c in survey.model.filled(span) if c not in named.values() and not game.holds(c))
    return dict(zip((q for q in QUESTIONS if q not in named), spare, strict=False))


def _groups(cells: Mapping[str, Sequence[Cell]]) -> Iterator[dict[str, Cell]]:
    """Each winner, with the nearest of each other result."""
    for winner in cells.get("winner", ()):
        yield {q: min(cells[q], key=winner.steps_to) for q in QUESTIONS if cells.get(q)}


def _inputs(survey: Survey, games: Sequence[Area]) -> Iterator[Area]:
    """A formula that picks one of several games; a typed game; an empty cell with a label."""
    model = survey.model
    is_mentioned = any(role_of(text, MOVES) for text in survey.texts.values())
    yield from (a for name, a in survey.names if role_of(name, MOVES) and a.size in (1, SIZE))
    if not games and not is_mentioned:
        return
    flow = survey.flow
    for one, other in pairwise(games):
        pickers = flow.readers_of(one.cells()) & flow.readers_of(other.cells()) - {one.first}
        yield from (cell.area for cell in sorted(pickers)[:2] if one.size == 1)
    yield from (game for game in games if flow.readers_of(game.cells()))
    for area in sorted(area for area in flow.readers if area.size == 1):
        if not model.is_filled(area.first) and survey.role(area, MOVES):
            yield area


def _results(
    survey: Survey, moves: Area, after: set[Cell], runs: Sequence[Labelled]
) -> Iterator[tuple[dict[str, Cell], str]]:
    """Each set of results for one game, with why it may be the wrong cells."""
    flow, firsts = survey.flow, {run.cells[0] for run in runs}
    alone = [
        r for r in runs if r.cells[0] in after and not _heads_workings(r.cells[0], after, firsts)
    ]
    labelled = {}
    for question in QUESTIONS:
        own = [run for run in alone if run.role == question]
        labelled[question] = flow.last_of(r.cells[0] for r in [r for r in own if r.is_named] or own)
    groups = list(_groups(labelled))
    for results in groups:
        if len(results) < len(QUESTIONS):
            # Of a few results, one that stands apart and only feeds the winner is a helper.
            winner, needed = results["winner"], flow.before([results["winner"]])
            results = {
                q: c for q, c in results.items() if c not in needed or c.steps_to(winner) < REACH
            }
            whole = _probed(survey, moves, after, results)
            if whole and whole[1]:
                yield whole[0], ""
                continue
        yield results, ""
    if not groups and (whole := _probed(survey, moves, after, {})):
        yield whole[0], "no label says where its results are"


def _heads_workings(cell: Cell, after: Collection[Cell], labelled: Collection[Cell]) -> bool:
    lines = ([cell.moved(d * n, a * n) for n in range(1, WORKINGS)] for d, a in (DOWN, RIGHT))
    return any(all(c in after and c not in labelled for c in line) for line in lines)


def _probed(
    survey: Survey, moves: Area, after: set[Cell], known: Mapping[str, Cell]
) -> tuple[dict[str, Cell], bool] | None:
    """The known results, with the cells that best fit the others, and whether those fit fully."""
    lines = {cell for cell in after if _heads_workings(cell, after, ())}
    workings = {
        c.moved(d * n, a * n) for c in lines for d, a in (DOWN, RIGHT) for n in range(WORKINGS)
    }
    ends = {cell for cell in after if not survey.flow.readers_of([cell])}
    cells = sorted((after - workings | ends) - {*known.values()}, key=lambda c: (c in workings, c))
    try:
        fit = fits(survey.model, moves, cells[:MAX_PROBED]) if cells else {}
    except InputError:
        return None
    missing = [question for question in QUESTIONS if question not in known]
    best = {
        q: max(cells[:MAX_PROBED], key=lambda c: (fit[c, q], c in ends)) for q in missing if fit
    }
    if len(set(best.values())) < len(missing) or not all(fit[c, q] for q, c in best.items()):
        return None
    results = {question: {**known, **best}[question] for question in QUESTIONS}
    return results, all(fit[cell, question] == 1 for question, cell in best.items())
