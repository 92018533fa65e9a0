"""All the attempts at the Mastermind challenge that a workbook holds."""

from collections.abc import Collection

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.mastermind.entries.find_fixed import find_fixed_sets
from xlbuild.mastermind.entries.find_scorers import find_scorers
from xlbuild.mastermind.entries.find_solvers import find_solvers
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.flags import area_of
from xlbuild.verdicts.labels import Survey


def find_attempts(survey: Survey, request: Request, taken: Collection[Cell] = ()) -> list[Attempt]:
    """The formulas that score a solver's or a fixed set's guesses are part of that answer."""

    def guesses(attempts: list[Attempt], flag: str) -> list[Area]:
        return [area_of(survey.model, flag, attempt.cells[flag]) for attempt in attempts]

    solvers = find_solvers(survey, request, taken)
    sets = find_fixed_sets(survey, request, guesses(solvers, "guesses"))
    areas = [*guesses(solvers, "guesses"), *guesses([s for s in sets if not s.doubt], "fixed")]
    cells = [cell for area in areas for cell in area.cells()]
    workings = {*taken, *survey.flow.after(cells), *survey.flow.before(cells)}
    return [*find_scorers(survey, request, workings), *solvers, *sets]
