"""Finds the cells of someone else's model of the Connect 4 case."""

import re
from collections.abc import Iterator, Mapping

from xlbuild.connect4.entries.answers import QUESTIONS, true_answers, understood
from xlbuild.connect4.entries.case import probe_games, ways_to_type
from xlbuild.connect4.rules import COLUMNS, SIZE
from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.verdicts.labels import Survey
from xlbuild.verdicts.ranges import as_range, is_filled, moved, spanning
from xlbuild.verdicts.tasks import Found

MOVES = {"moves": r"moves|sequence|move (list|string)"}
RESULTS = {
    "column": r"col(umn)?",
    "row": r"row|height|level",
    "pieces": r"pieces|discs|disks|counters|tokens|moves|turns|length|plies|"
    r"(piece|move|turn) (count|number|no)|(winning|final|last) (move|turn)",
    "winner": r"winner|who|won|wins|result|outcome|victor|winning (player|colou?r|side)",
}
GAME = re.compile(r"\s*[1-7](\D{0,3})([1-7]\1){6,}[1-7]\D*")
MAX_INPUTS = 12  # to try
TABLE = 6  # So many formulas in a line are workings, and their heading labels no result.
NEARBY = 8  # cells from the winner


def find_case(survey: Survey) -> Found | None:
    for moves in list(dict.fromkeys(_inputs(survey)))[:MAX_INPUTS]:
        if found := _find_results(survey, moves):
            return found
    return None


def _inputs(survey: Survey) -> Iterator[Area]:
    """A formula that picks one of several games; a typed game; a column of moves; an empty cell."""
    model, flow = survey.model, survey.flow
    typed = sorted(c for c, text in model.constants.items() if GAME.fullmatch(str(text)))
    if len(typed) > 1:
        pickers = flow.readers_of(typed[:1]) & flow.readers_of(typed[1:2])
        yield from (cell.area for cell in sorted(pickers) if flow.readers_of([cell]))
    yield from (cell.area for cell in typed if flow.readers_of([cell]))
    moves = {cell for cell, value in model.constants.items() if value in COLUMNS}
    for cell in sorted(moves):
        for down, across in ((1, 0), (0, 1)):
            line = [moved(cell, down * step, across * step) for step in range(-1, SIZE + 1)]
            if line[0] not in moves and line[-1] not in moves and moves.issuperset(line[1:-1]):
                yield spanning(cell, line[-2])
    for cell in sorted(flow.used):
        is_open = not is_filled(model, cell) and cell.area in flow.readers
        if is_open and survey.role(cell.area, MOVES):
            yield cell.area


def _find_results(survey: Survey, moves: Area) -> Found | None:
    after = survey.flow.perhaps_after(moves.cells())
    cells = sorted(cell for cell in after if not _is_in_a_table(cell, after, survey))
    roles = {cell: survey.role(cell.area, RESULTS) for cell in cells}
    cells = [cell for cell in cells if roles[cell] or not survey.flow.readers_of([cell])]
    cells += _neighbours(after, roles, cells)
    fits = _fits(survey, moves, cells) if cells else {}
    if not any(fit["pieces"] > 0.3 or fit["column"] > 0.5 for fit in fits.values()):
        is_labelled = set(QUESTIONS) <= set(roles.values())
        if not is_labelled or survey.flow.readers_of(moves.cells()) <= _pickers(survey, moves):
            return None

    chosen: dict[str, Cell] = {}
    doubt = ""
    for question in QUESTIONS:
        free = [cell for cell in cells if cell not in chosen.values()]
        labelled = [cell for cell in free if roles.get(cell) == question]
        nearby = [cell for cell in labelled if _is_near(cell, chosen.get("winner"))]
        options = survey.flow.last_of(nearby or labelled) or free
        if not options:
            return None
        cell = chosen[question] = max(options, key=lambda cell: fits[cell][question])
        better = [c for c in free if fits[c][question] == 1 > fits[cell][question]]
        better = [c for c in better if cell not in survey.flow.after([c])]
        if not labelled:
            doubt = doubt or f"no label says where the {question} is"
        elif better:
            doubt = doubt or f"{better[0]} may be the {question}"
    flags = {"moves": as_range(survey.model, moves), "results": _listed(survey, [*chosen.values()])}
    has_labels = any(survey.labels(area) for area in (moves, *(c.area for c in chosen.values())))
    return Found(flags, doubt if has_labels else "nothing labels its cells", may_pass=has_labels)


def _pickers(survey: Survey, moves: Area) -> set[Cell]:
    """The formulas that read it only as one of a list of games."""
    return survey.flow.readers_of(moves.cells()) - set(survey.flow.readers.get(moves, ()))


def _is_in_a_table(cell: Cell, after: set[Cell], survey: Survey) -> bool:
    def length(down: int, across: int) -> int:
        steps = range(-TABLE, TABLE + 1)
        line = "".join("x" if moved(cell, down * s, across * s) in after else " " for s in steps)
        return len(line[TABLE:].split(" ")[0]) + len(line[:TABLE].split(" ")[-1])

    is_listed = survey.beside(cell) and length(0, 1) == 1  # A list of labels, each with its value.
    return length(1, 0) > TABLE and not is_listed


def _neighbours(after: set[Cell], roles: Mapping[Cell, str], known: list[Cell]) -> list[Cell]:
    """Neighbours of the candidates: a result with no telling label may feed the others."""
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    near = {moved(cell, *step) for cell in known for step in steps}
    return sorted(near & after & roles.keys() - set(known))


def _fits(survey: Survey, moves: Area, cells: list[Cell]) -> dict[Cell, dict[str, float]]:
    """For each cell and question, the share of some games in which it is the answer."""
    games = probe_games()
    truths = list(map(true_answers, games))
    fits = {cell: dict.fromkeys(QUESTIONS, 0.0) for cell in cells}
    for way in ways_to_type(survey.model, moves):
        results = way.play(way.runner(survey.model, cells), games)
        for at, cell in enumerate(cells):
            for question in QUESTIONS:
                pairs = zip(results, truths, strict=True)
                right = sum(understood(question, got[at][0]) == t[question] for got, t in pairs)
                fits[cell][question] = max(fits[cell][question], right / len(games))
    return fits


def _is_near(cell: Cell, other: Cell | None) -> bool:
    if other is None or other.sheet != cell.sheet:
        return False
    return abs(cell.row - other.row) + abs(cell.column - other.column) <= NEARBY


def _listed(survey: Survey, cells: list[Cell]) -> str:
    whole = spanning(cells[0], cells[-1])
    areas = [whole] if whole.size == len(cells) and list(whole.cells()) == cells else None
    return ",".join(as_range(survey.model, area) for area in areas or [cell.area for cell in cells])
