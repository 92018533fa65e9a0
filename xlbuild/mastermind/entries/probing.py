"""Tries a few pairs on cells that have no telling label.

What is found so may be the wrong cells, so it can establish a pass or suggest flags, never a fault.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from xlbuild.engine.reading.cells import Area, Cell, flat, is_error
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.pairing import Pairing, pairing_of
from xlbuild.mastermind.entries.scorer import probed, spelt_scorer
from xlbuild.mastermind.entries.turns import Turn
from xlbuild.mastermind.tasks.notation import Samples, agreement, count_in, score_notation
from xlbuild.verdicts.attempts import Request
from xlbuild.verdicts.labels import Survey

MAX_UNLABELLED = 3000  # formulas. A larger workbook needs labels or flags.
MAX_PROBED = 400  # that are probed for one guess


def unlabelled_pairings(survey: Survey, accounted: Collection[Cell]) -> Iterator[Pairing]:
    """The lines that the last formulas in the flow depend on, the plainest first.

    `accounted` may grow meanwhile, as the caller finds the other turns of a board.
    """
    model = survey.model
    cells = [c for c in sorted(model.formulas) if c.sheet in survey.sheets and c not in accounted]
    if len(cells) > MAX_UNLABELLED:
        return
    ends = [cell for cell in cells if not survey.flow.readers_of([cell])][:MAX_PROBED]
    pairings = [(cell, pairing) for cell in ends if (pairing := pairing_of(survey, cell))]
    pairings.sort(key=lambda pair: (-pair[1].labels, -pair[1].code.pegs, pair[1].sources))
    tried: list[Area] = []
    for cell, pairing in pairings:
        # Two lines that were both tried, in whole or in part, are nothing new.
        if cell not in accounted and not all(any(map(a.overlaps, tried)) for a in pairing.pegs):
            tried += pairing.pegs
            yield pairing


def by_probing(
    survey: Survey,
    request: Request,
    pairing: Pairing,
    helpers: Collection[Cell],
    labelled: Mapping[str, Sequence[Area]],
) -> Turn | None:
    """The cells that come nearest to scoring the pegs, if they are not just the labelled ones.

    `helpers` are those, and the formulas that they need.
    """
    flow, pegs = survey.flow, {"code": pairing.code.area, "guess": pairing.guess.area}
    scoring = flow.after(pairing.code.cells) & flow.after(pairing.guess.cells)
    own = (c for c in sorted(scoring)[:MAX_PROBED] if _is_for(survey, c, pairing))
    free = [cell for cell in own if cell not in helpers]
    if not free or labelled.get("score"):
        return None
    cells = sorted({*free, *(area.first for role in labelled.values() for area in role)})
    squares = [area for cell in free for area in _key_groups(cell, pairing, free)]
    areas = [*(cell.area for cell in cells), *squares]
    try:
        turn = {**pegs, "score": areas[-1], "blacks": areas[0]}
        scorer = spelt_scorer(survey.model, [turn], request)[0]
        shown = dict(zip(areas, probed(survey.model, scorer, areas), strict=True))
    except InputError:
        return None
    ends = flow.last_of(cells)
    scores = {a: _fit_as_score(shown[a]) for a in areas if a.first in ends and a.first in free}
    fits = [{cell.area: _fit_as_count(shown[cell.area], at) for cell in cells} for at in (0, 1)]
    blacks, whites = (max(fit, key=lambda a: (fit[a], a.first in ends)) for fit in fits)
    fit = min(fits[0][blacks], fits[1][whites]) * (blacks != whites)
    # A later cell that says more than a count can is the answer, and the counts are its helpers.
    later = [a for a in scores if a.first in flow.after([whites.first]) and _says_much(shown[a])]
    best = max(later or scores, key=scores.__getitem__, default=None)
    if best and (later or scores[best] > fit):
        return {**pegs, "score": best} if later or scores[best] else None
    is_new = not {blacks.first, whites.first} <= {*helpers}
    return {**pegs, "blacks": blacks, "whites": whites} if is_new and fit else None


def _is_for(survey: Survey, cell: Cell, pairing: Pairing) -> bool:
    """Whether a cell scores this guess, and no later one."""
    own = pairing_of(survey, cell)
    return bool(
        own and own.others <= pairing.others and own.guess.area.overlaps(pairing.guess.area)
    )


def _key_groups(first: Cell, pairing: Pairing, cells: Collection[Cell]) -> Iterator[Area]:
    last = pairing.code.pegs - 1
    for down, across in (0, last), (last, 0), (1, 1):
        area = Area(*first, first.row + down, first.column + across)
        if area.size == pairing.code.pegs and all(cell in cells for cell in area.cells()):
            yield area


def _fit_as_count(samples: Samples, at: int) -> float:
    """The share of the pairs for which a cell is the blacks, or with `at` 1 the whites."""
    return sum(count_in(values[0]) == true[at] for true, values in samples) / len(samples)


def _fit_as_score(samples: Samples) -> float:
    notation = score_notation(samples)
    return agreement(notation, samples) if notation else 0


def _says_much(samples: Samples) -> bool:
    """Whether some cells take more values than one count could."""
    pegs = max(true.blacks for true, _ in samples)
    return len({tuple(values) for _, values in samples}) > pegs + 2


def says_a_whole_score(
    model: Model, turn: Turn, request: Request, blacks: Sequence[Area], counts: Sequence[object]
) -> bool:
    """Whether cells that are labelled as a result are meant as the score.

    Beside labelled counts they may also be a message, or points. With nothing else there, they
    are the answer whatever they show.
    """
    if not blacks and not counts:
        return True
    try:
        [samples] = probed(model, spelt_scorer(model, [turn], request)[0], [turn["score"]])
    except InputError:
        return not counts
    shown = flat(values for _, values in samples)
    is_text = any(isinstance(value, str) and value and not is_error(value) for value in shown)
    return _says_much(samples) and (is_text or not counts or _fit_as_score(samples) > 0)
