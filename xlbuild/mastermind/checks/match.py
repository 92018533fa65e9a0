"""What `check` tries on the `mastermind-match` workbook."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlbuild.engine.reading.cells import Trial, Value, Values, flat
from xlbuild.engine.reading.model import Model
from xlbuild.game_number import MAX_GAME
from xlbuild.mastermind.checks.game import key_pegs, ruled_out_by, stated_rules
from xlbuild.mastermind.options import GIVE_UP, SYMBOLS, Options
from xlbuild.mastermind.rules import Code, Score, score
from xlbuild.mastermind.search.simple import play
from xlbuild.mastermind.search.tables import load_tables
from xlbuild.mastermind.secret import ROUNDS, match_codes
from xlbuild.mastermind.tasks.pairs import near
from xlbuild.mastermind.tasks.scorer import Scorer
from xlbuild.mastermind.tasks.scoring import try_pairs
from xlbuild.verdicts.report import Effort, Finding
from xlbuild.verdicts.scenarios import Condition, Scenario, check_scenarios

RUBBISH = ("", " ", 1, -1122, 11.5, 123456789, "r", "*", "????", "00")
MATCHES, MORE_MATCHES = 8, 40


class Row(NamedTuple):
    """An entry that counts."""

    round: int
    turn: int
    score: Score | None  # None for giving up
    ruled_out_by: Value
    ends_round: bool


@dataclass(frozen=True)
class FirstEntry(Scorer):
    def trial(self, code: Code, guess: Code) -> Trial:
        return code, [as_entry(guess)]


def recognises(model: Model) -> bool:
    return model.has("Entries", "Secrets", "Cracked")


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    yield try_pairs(model, first_entry(model), effort)
    seeds = range(MORE_MATCHES if effort.more_games else MATCHES)
    yield check_scenarios(model, "Whole matches", [match_play(model, seed) for seed in seeds])


def options_of(model: Model) -> Options:
    colours, repeats = stated_rules(model)
    pegs, guesses = model.named("Secrets").width, model.named("Entries").height // ROUNDS
    return Options(pegs=pegs, colours=colours, guesses=guesses, repeats=repeats)


def first_entry(model: Model) -> Scorer:
    names = "Secrets", "Entries", "Blacks", "Whites"
    code, guess, blacks, whites = (model.named(name).rows(0, 1) for name in names)
    colours, repeats = stated_rules(model)
    return FirstEntry("Entry 1", code, guess, blacks, whites, colours=colours, repeats=repeats)


def as_entry(guess: Code) -> Value:
    """What a cell holds once the guess is typed into it."""
    text = "".join(SYMBOLS[peg - 1] for peg in guess)
    return int(text) if text.isdigit() else text


def match_play(model: Model, seed: int) -> Scenario:
    """A seeded match. The first fills every row, and some others are held up by rubbish."""
    chance, options = random.Random(seed), options_of(model)
    number = MAX_GAME if seed == 1 else chance.randint(1, MAX_GAME)
    codes = match_codes(number, options.pegs, options.colours, options.repeats)
    entries = flat([_round(code, options, chance, is_long=seed == 0) for code in codes])
    if seed % 3 == 2:
        entries[chance.randrange(len(entries))] = chance.choice(RUBBISH)
    expected = _expected(list(played(codes, entries, options)), options)
    expected["Secrets"] = flat(codes)
    if model.has("Par"):
        optimal = load_tables().trees["Optimal"].__getitem__
        expected["Par"] = [len(play(optimal, code)) for code in codes]
    if not model.has("RuledOutBy"):
        del expected["RuledOutBy"]
    return Scenario({"GameNumber": [number], "Entries": entries}, expected)


def _round(code: Code, options: Options, chance: random.Random, is_long: bool) -> list[Value]:
    """Entries up to a win, a loss or giving up, in each of the ways that one may be written."""
    entries: list[Value] = []
    for _ in range(options.guesses):
        roll = 1 if is_long else chance.random()
        if roll < 0.05:
            return [*entries, GIVE_UP if chance.random() < 0.5 else int(GIVE_UP)]
        guess = code if roll < 0.2 else near(code, options.colours, chance)
        text = str(as_entry(guess))
        entries.append(
            chance.choice([as_entry(guess), text.lower(), " ".join(text), ",".join(text)])
        )
        if guess == code:
            break
    return entries


def played(codes: Sequence[Code], entries: Values, options: Options) -> Iterator[Row]:
    """The rules of a match. It stops at an entry that is no guess, or after the last code."""
    waiting = (str(entry).replace(" ", "").replace(",", "").upper() for entry in entries)
    for number, code in enumerate(codes, start=1):
        guesses: list[Code] = []
        for turn in range(1, options.guesses + 1):
            text = next(waiting, "")
            if text == GIVE_UP:
                yield Row(number, turn, None, "", ends_round=True)
                break
            guess = tuple(options.symbols.find(symbol) + 1 for symbol in text)
            if len(guess) != options.pegs or 0 in guess:
                return
            clue = ruled_out_by(code, guesses, guess)
            yield Row(
                number, turn, score(code, guess), clue, guess == code or turn == options.guesses
            )
            if guess == code:
                break
            guesses.append(guess)


def _expected(rows: Sequence[Row], options: Options) -> dict[str, Values | Condition]:
    taken = [row.turn for row in rows if row.score == (options.pegs, 0)]
    next_round = 1 + sum(row.ends_round for row in rows)
    scores = [row.score for row in rows]
    return {
        "Round": [row.round for row in rows] + [next_round] * (next_round <= ROUNDS),
        "Blacks": [keys.blacks if keys else "" for keys in scores],
        "Whites": [keys.whites if keys else "" for keys in scores],
        "KeyPegs": key_pegs(scores, ROUNDS * options.guesses, options.pegs),
        "RuledOutBy": [row.ruled_out_by for row in rows],
        "Cracked": [len(taken)],
        "Average": _about(sum(taken) / len(taken)) if taken else [],
        "Best": [min(taken, default="")],
    }


def _about(number: float) -> Condition:
    """Engines differ in the last digits of a fraction."""
    return Condition(
        str(number), lambda got: not isinstance(got[0], str) and abs(got[0] - number) < 1e-9
    )
