"""What `check` tries on the `mastermind-solver` workbook."""

import random
from collections.abc import Iterator, Sequence

from xlbuild.engine.reading.cells import Area, Value, Values, flat, in_rows
from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.checks.as_built import built_with, has_most
from xlbuild.mastermind.formulas.solver.guesser import STRATEGIES
from xlbuild.mastermind.options import NEW_GAME
from xlbuild.mastermind.rules import PEGS, Code, all_codes, score
from xlbuild.mastermind.tasks.solving import Solver, try_secrets
from xlbuild.verdicts.findings import Effort, Finding
from xlbuild.verdicts.scenarios import Scenario, check_scenarios

SOLVED_GAMES = 24


def recognises(model: Model) -> bool:
    return has_most(model, "AskOutcome", "Decoded", "AskedGuesses")


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    [selected] = model.values(model.named("Strategy"))
    secrets = (
        all_codes() if effort.more_games else random.Random(1).sample(all_codes(), SOLVED_GAMES)
    )
    asked = []
    for strategy in sorted(STRATEGIES, key=lambda name: name != selected):
        games: dict[Code, list[Code]] = {}
        yield try_secrets(model, own_solver(model, strategy), played=games)
        asked += [
            ask_play(strategy, secret, games[secret])
            for secret in secrets[:: 6 if effort.more_games else 2]
        ]
    for sheet, plays in ("Ask", asked), ("Fixed", [fixed_play(model, s) for s in secrets]):
        if built_with(model, "Starts a game"):  # Those of releases 1 and 2 hold a single game.
            plays = [on_a_roll(game, sheet, number % 3) for number, game in enumerate(plays)]
        yield check_scenarios(model, sheet, plays)


def on_a_roll(game: Scenario, sheet: str, earlier: int) -> Scenario:
    """The same game, typed below some earlier ones."""
    *settings, (_, blacks), (_, whites) = game.typed.items()
    ended: list[Value] = [1, 1, NEW_GAME, ""]
    boxes = ended * earlier + flat(zip(blacks, whites, strict=True))
    return Scenario({**dict(settings), f"All{sheet}Scores": boxes}, game.expected)


def own_solver(model: Model, strategy: str) -> Solver:
    settings: dict[Area, Value] = {model.named("Strategy"): strategy}
    return Solver(strategy, model.named("Secret"), model.named("Guesses"), settings=settings)


def ask_play(strategy: str, secret: Code, guesses: Sequence[Code]) -> Scenario:
    return Scenario(
        {"Strategy": [strategy], **_typed_scores("Your", secret, guesses)},
        {"AskedGuesses": flat(guesses), "AskOutcome": ["Solved"]},
    )


def fixed_play(model: Model, secret: Code) -> Scenario:
    pegs = [peg if isinstance(peg, int) else 0 for peg in model.values(model.named("FixedGuesses"))]
    guesses = list(map(tuple, in_rows(pegs, PEGS)))
    return Scenario(_typed_scores("Fixed", secret, guesses), {"Decoded": secret})


def _typed_scores(prefix: str, secret: Code, guesses: Sequence[Code]) -> dict[str, Values]:
    scores = [score(secret, guess) for guess in guesses]
    return {f"{prefix}Blacks": [b for b, _ in scores], f"{prefix}Whites": [w for _, w in scores]}
