"""Compares a learner's results for the practice games with the known ones."""

from xlbuild.connect4.formulas.challenge.game_list import GameList, ListedCells, results
from xlbuild.connect4.formulas.challenge.known_games import PRACTICE
from xlbuild.connect4.formulas.challenge.spellings import MISSING, RIGHT, WRONG, Spellings
from xlbuild.sheet import style
from xlbuild.sheet.formula import chain
from xlbuild.sheet.functions import COUNTIF, IF, position
from xlbuild.sheet.hand_out import without
from xlbuild.sheet.layout import Sheet
from xlbuild.sheet.tables import Case, Steps

UNTRIED = 2  # a game's mark, besides those of a result


class Practice:
    """The known results are constants, so no formula here could answer another game."""

    def __init__(self, sheet: Sheet, cells: ListedCells, spellings: Spellings) -> None:
        self.games = games = GameList(sheet, cells)
        table = games.table
        self.expected = table.given("Known results", results).fill([g.results for g in PRACTICE])
        self.ending = table.given("It ends in").write(*(game.ending for game in PRACTICE))
        in_words = table.given("Known results, in words")
        in_words.write(*(", ".join(map(str, game.results)) for game in PRACTICE))
        marks = spellings.compare(table, games.typed, self.expected)
        worst = IF(
            COUNTIF(marks, WRONG) > 0, WRONG, IF(COUNTIF(marks, MISSING) > 0, MISSING, RIGHT)
        )
        is_empty = without(chain("&", games.typed.columns()), " ") == ""
        mark = table.calc(
            "Mark of the game",
            IF(games.is_changed == 1, WRONG, IF(is_empty, UNTRIED, worst)),
            why=f"The worst of its four marks, or {UNTRIED} if it has no result yet.",
        )
        miss_sign = IF(games.is_changed == 1, "✗ changed", "✗ " & in_words)
        self.sign = table.calc(
            "Sign",
            IF(mark == RIGHT, "✓", IF(mark == WRONG, miss_sign, "")),
            why="A tick, or a cross with the known results.",
            style=style.GIVEN,
        )

        steps = Steps(sheet, "Practice: the result")
        passed = steps.calc(
            "Games right", COUNTIF(mark, RIGHT), "Those with all four results.", name="Passed"
        )
        miss = steps.calc("First miss", position(WRONG, mark), "0 if there is none.")
        half = steps.calc("First game half done", position(MISSING, mark), "0 if there is none.")
        tally = passed & f" of {len(PRACTICE)} right"
        cases = [
            games.changed_case(steps, "it is not marked"),
            Case(
                "A miss",
                miss > 0,
                "✗ "
                & tally
                & ". Practice "
                & miss
                & " ends in "
                & self.ending.pick(miss)
                & ": expected "
                & in_words.pick(miss)
                & ".",
                why="Puts the first miss into words.",
            ),
            Case(
                "Half done",
                half > 0,
                tally & ". Practice " & half & " still needs some of its four results.",
                why="Shown while a game has some results, and none of them is wrong.",
            ),
            Case("Not started", passed == 0, "Not started", why="Shown until there is a result."),
        ]
        self.status = steps.first_that_applies(cases, IF(passed == len(PRACTICE), "✓ ", "") & tally)
