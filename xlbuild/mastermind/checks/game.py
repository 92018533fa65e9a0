"""What `check` tries on the `mastermind` workbook."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from xlbuild.engine.reading.cells import Area, Trial, Value, Values, flat, in_rows
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.game_number import MAX_GAME
from xlbuild.mastermind.checks.as_built import built_with, has_most, stated_rules
from xlbuild.mastermind.checks.rows import check_rows
from xlbuild.mastermind.options import GIVE_UP, NAMED_GAME, NEW_GAME
from xlbuild.mastermind.rules import Code, Score, all_codes, score
from xlbuild.mastermind.screens.pegs import BLACK_KEY, NO_KEY, UNSCORED, WHITE_KEY
from xlbuild.mastermind.secret import secret_code
from xlbuild.mastermind.tasks.pairs import near
from xlbuild.mastermind.tasks.scorer import Scorer
from xlbuild.verdicts.findings import Effort, Finding
from xlbuild.verdicts.scenarios import Condition, Scenario, check_scenarios

RUBBISH = ("", 0, 11, 2.5, -1, "r", "*", "?", " ", "12", "1 ")
GAMES, LATER_GAMES, COACHED_GAMES = 200, 20, 12
CHOOSING = "LinesAbove", "NumberInPlay"


@dataclass(frozen=True)
class FirstGameRow(Scorer):
    """A row of the first game, with the cells that choose the game in play held still.

    That leaves out any later game in a saved workbook, and the formulas that would find one.
    """

    chosen_by: tuple[Area, ...] = ()

    def circuit(self, model: Model) -> Circuit:
        own = super().circuit(model)
        return Circuit(model, [*self.chosen_by, *own.inputs], own.outputs)

    def trial(self, code: Code, guess: Code) -> Trial:
        return (*([0] for _ in self.chosen_by), *super().trial(code, guess))


def recognises(model: Model) -> bool:
    return has_most(model, "OwnCode", "Outcome", "RandomCode", "KeyPegs")


def game_board(model: Model) -> Scorer:
    """The game's ranges, with all the rows of its first game in `guess`."""
    colours, repeats = stated_rules(model)
    code, guesses = model.named("OwnCode"), model.named("Guesses")
    return Scorer("The board", code, guesses, colours=colours, repeats=repeats)


def game_row(model: Model, row: int) -> Scorer:
    board = game_board(model)
    own = replace(
        board,
        subject=f"Row {row + 1}",
        guess=board.guess.rows(row, row + 1),
        blacks=model.named("Blacks").rows(row, row + 1),
        whites=model.named("Whites").rows(row, row + 1),
        earlier=[board.guess.rows(0, row)] if row else [],
    )
    if not built_with(model, "Starts a game"):
        return own
    return FirstGameRow(**vars(own), chosen_by=tuple(map(model.named, CHOOSING)))


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    board = game_board(model)
    rows = [game_row(model, row) for row in range(board.guess.height)]
    yield from check_rows(model, rows, effort)
    # Games saved from release 1 have no giving up, and their coach names no clue.
    games = [game_play(board, seed, built_with(model, "Gave up")) for seed in range(GAMES)]
    subjects = {"Whole games": games}
    if "Coach" in model.sheets:
        names_clues = built_with(model, "Ruled out by")
        subjects["The coach"] = [coach_play(board, n, names_clues) for n in range(COACHED_GAMES)]
    if built_with(model, "Starts a game"):  # Those of releases 1 and 2 hold a single game.
        subjects = {subject: list(map(on_a_roll, own)) for subject, own in subjects.items()}
        subjects["Whole games"] += [later_game(board, seed) for seed in range(LATER_GAMES)]
    for subject, scenarios in subjects.items():
        yield check_scenarios(model, subject, scenarios)


def on_a_roll(game: Scenario) -> Scenario:
    """The same game, typed so that any later games in the workbook are cleared."""
    typed = {name.replace("Guesses", "AllGuesses"): values for name, values in game.typed.items()}
    return replace(game, typed=typed)


def later_game(board: Scorer, seed: int) -> Scenario:
    """A seeded game below some others, each of which ends with N or with # and a number."""
    chance, pegs = random.Random(seed), board.guess.width
    first = number = MAX_GAME if seed == 0 else chance.randint(1, MAX_GAME)
    boxes: list[Value] = []
    for _ in range(1 + seed % 4):
        boxes += [1] * pegs * chance.randrange(3)
        marker: list[Value] = [""] * pegs
        if chance.random() < 0.3:
            number = chance.randint(1, MAX_GAME)
            marker[chance.randrange(pegs)] = f"{NAMED_GAME}{number}"
        else:
            number = number % MAX_GAME + 1
            marker[chance.randrange(pegs)] = chance.choice([NEW_GAME, NEW_GAME.lower(), "new"])
        boxes += marker
    secret = secret_code(number, pegs, board.colours, board.repeats)
    guess = near(secret, board.colours, chance)
    blacks, whites = score(secret, guess)
    return Scenario(
        {"GameNumber": [first], "OwnCode": [], "AllGuesses": [*boxes, *guess]},
        {"NumberInPlay": [number], "Secret": secret, "Blacks": [blacks], "Whites": [whites]},
    )


def game_play(board: Scorer, seed: int, may_give_up: bool = True) -> Scenario:
    """A seeded game on a `game_board`: won, lost, given up or held up by rubbish."""
    chance = random.Random(seed)
    turns, pegs = board.guess.height, board.guess.width
    number, by_friend = chance.randint(1, MAX_GAME), seed % 3 == 0
    secret = secret_code(number - by_friend, pegs, board.colours, board.repeats)
    rows: list[Values] = [near(secret, board.colours, chance) for _ in range(turns)]
    if seed % 2:
        rows[chance.randrange(turns)] = secret
    typed = [chance.choice([peg, peg, str(peg)]) for row in rows for peg in row]
    if seed % 5 == 0:
        typed[chance.randrange(len(typed))] = chance.choice(RUBBISH)
    elif may_give_up and seed % 7 == 0:
        typed[pegs * chance.randrange(turns) :] = [int(GIVE_UP)]

    scores = scores_of(secret, typed, board.colours)
    won = bool(scores) and scores[-1].blacks == pegs
    lost = len(scores) == turns or typed[pegs * len(scores) :] == [int(GIVE_UP)]
    return Scenario(
        {"GameNumber": [number], "OwnCode": secret if by_friend else [], "Guesses": typed},
        {
            **({"GaveUp": [int(lost and not won and len(scores) < turns)]} if may_give_up else {}),
            "Secret": secret,
            "Blacks": [blacks for blacks, _ in scores],
            "Whites": [whites for _, whites in scores],
            "KeyPegs": key_pegs(scores, turns, pegs),
            "Outcome": ["Won" if won else "Lost" if lost else "Playing"],
        },
    )


def scores_of(secret: Code, typed: Values, colours: int) -> list[Score]:
    """The scores that a board shows: up to the win, or the first row that is not all pegs."""
    valid = {str(colour): colour for colour in range(1, colours + 1)}
    scores = []
    for row in in_rows(typed, len(secret)):
        guess = tuple(valid.get(str(value), 0) for value in row)
        if 0 in guess:
            break
        scores.append(score(secret, guess))
        if guess == secret:
            break
    return scores


def key_pegs(scores: Sequence[Score | None], rows: int, pegs: int) -> list[Value]:
    """What the trays of all the rows hold. None stands for a row with no score."""
    trays = (
        (BLACK_KEY * keys.blacks + WHITE_KEY * keys.whites).ljust(pegs, NO_KEY)
        if keys
        else UNSCORED * pegs
        for keys in scores
    )
    return list("".join(trays).ljust(rows * pegs, UNSCORED))


def ruled_out_by(secret: Code, earlier: Sequence[Code], guess: Code) -> Value:
    """The first of the earlier guesses, from 1, whose clue the guess does not fit; or ""."""
    numbered = enumerate(earlier, start=1)
    return next((turn for turn, old in numbered if score(guess, old) != score(secret, old)), "")


def coach_play(board: Scorer, seed: int, names_clues: bool = True) -> Scenario:
    chance = random.Random(seed)
    turns, pegs = board.guess.height, board.guess.width
    fitting = all_codes(pegs, board.colours, board.repeats)
    secret = chance.choice(fitting)
    guesses: list[Code] = []
    counts = []
    while len(guesses) <= seed % turns and secret not in guesses:
        guess = near(secret, board.colours, chance)
        fitting = [code for code in fitting if score(code, guess) == score(secret, guess)]
        guesses.append(guess)
        counts.append(len(fitting))
    is_over = secret in guesses or len(guesses) == turns
    fits = Condition("a code that fits every clue", lambda hint: tuple(hint) in fitting)
    expected: dict[str, Values | Condition] = {"CodesLeft": counts, "Hint": [] if is_over else fits}
    if names_clues:
        expected["RuledOutBy"] = [
            ruled_out_by(secret, guesses[:turn], guess) for turn, guess in enumerate(guesses)
        ]
    return Scenario({"Coach": ["Hint"], "OwnCode": secret, "Guesses": flat(guesses)}, expected)
