"""What `check` tries on the `mastermind-helper` workbook."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xlbuild.engine.reading.cells import Value, Values, flat
from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.checks.as_built import has_most, has_zero, stated_rules
from xlbuild.mastermind.checks.match import as_entry
from xlbuild.mastermind.formulas.helper.suggestion import LISTED
from xlbuild.mastermind.options import NEW_GAME, Options
from xlbuild.mastermind.rules import Code, Score, all_codes, score
from xlbuild.mastermind.search.suggestion import opening, suggestion
from xlbuild.mastermind.tasks.pairs import near
from xlbuild.verdicts.findings import Effort, Finding
from xlbuild.verdicts.scenarios import Scenario, check_scenarios

GAMES, MORE_GAMES = 24, 120
UNREADABLE_ROWS = ("r", 1, 1), ("", 1, 1), ("", "", ""), ("*", "?", -1)


class Clue(NamedTuple):
    guess: Code
    score: Score


def recognises(model: Model) -> bool:
    return has_most(model, "Possible", "Fitting", "Suggestion", "Misscored")


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    options, seeds = options_of(model), range(MORE_GAMES if effort.more_games else GAMES)
    yield check_scenarios(model, "Games", [helped_game(options, seed) for seed in seeds])


def options_of(model: Model) -> Options:
    colours, repeats = stated_rules(model)
    pegs, guesses = model.named("Possible").width, model.named("Entries").height
    return Options(
        pegs=pegs, colours=colours, guesses=guesses, repeats=repeats, zero=has_zero(model)
    )


def helped_game(options: Options, seed: int) -> Scenario:
    """A seeded game. Some have a wrong score, an unreadable row, a true code or a game before."""
    chance = random.Random(seed)
    secret = chance.choice(all_codes(options.pegs, options.colours, options.repeats))
    length = options.guesses if seed % 6 == 5 else min(seed % 6, options.guesses)
    guesses = [near(secret, options.colours, chance) for _ in range(length)]
    clues: list[Clue | None] = [Clue(guess, score(secret, guess)) for guess in guesses]
    if clues and seed % 4 == 1:
        blacks, whites = chance.randint(0, options.pegs), chance.randint(0, 2)
        row = chance.randrange(length)
        clues[row] = Clue(guesses[row], Score(blacks, whites))
    if clues and seed % 5 == 2:
        clues[chance.randrange(length)] = None

    rows: list[Values] = [
        (as_entry(clue.guess, options), *clue.score) if clue else chance.choice(UNREADABLE_ROWS)
        for clue in clues
    ]
    if seed % 7 == 3:
        rows = [(as_entry(secret, options), 0, 0), (NEW_GAME.lower(), "", ""), *rows]
    revealed = secret if seed % 2 else None
    return Scenario(
        {"AllRows": flat(rows), "Revealed": [as_entry(revealed, options)] if revealed else []},
        results(options, clues, revealed),
    )


def results(
    options: Options, clues: Sequence[Clue | None], revealed: Code | None
) -> dict[str, Values]:
    """What the helper should show, by name. None stands for a row that is not complete."""
    size = options.pegs, options.colours, options.repeats
    fitting, broken_row = all_codes(*size), 0
    for row, clue in enumerate(clues, start=1):
        if clue and fitting:
            fitting = [code for code in fitting if score(code, clue.guess) == clue.score]
            broken_row = 0 if fitting else row
    advised = [suggestion(fitting) if any(clues) else opening(*size)] if fitting else []
    pegs = Counter(peg for code in fitting for peg in enumerate(code))
    colours, places = range(1, options.colours + 1), range(options.pegs)

    def shown(codes: Sequence[Code]) -> list[Value]:
        return [peg % 10 if options.zero else peg for code in codes for peg in code]

    return {
        "CodesLeft": [len(fitting)],
        "NoneFitsFrom": [broken_row or ""],
        "Possible": [pegs[place, colour] for colour in colours for place in places],
        "Fitting": shown(fitting[:LISTED]),
        "Suggestion": shown(advised),
        "Misscored": [
            int(score(revealed, clue.guess) != clue.score) if clue and revealed else ""
            for clue in clues
        ],
    }
