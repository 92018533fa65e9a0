"""Counts a learner's answers to the questions. Nothing here knows whether they are right."""

from xlbuild.connect4.formulas.challenge.game_list import AN_ERROR, GameList, results
from xlbuild.sheet.functions import AND, IF, SUM, flag
from xlbuild.sheet.hand_out import without
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Case, Steps


def count_answers(questions: GameList) -> Range:
    """Gives the line that sums up the progress."""
    typed = questions.typed
    is_given = questions.table.calc(
        "Answered",
        flag(AND(without(typed, " ") != "", typed != AN_ERROR)),
        "1 if the cell holds something other than spaces or an error.",
        results,
    )
    steps, total = Steps(typed.sheet, "Games: the result"), typed.height * typed.width
    given = steps.calc("Answers", SUM(is_given), "There are four to a game.", name="Answered")
    cases = [
        questions.changed_case(steps, "it earns nothing"),
        Case("Not started", given == 0, "Not started", why="Shown until there is an answer."),
    ]
    ready = IF(given == total, " They are marked when you hand the file in.", "")
    return steps.first_that_applies(cases, given & f" of {total} answers filled in." & ready)
