"""What `check` tries on the `mastermind-match` workbook."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlbuild.engine.reading.cells import Trial, Value, Values, flat
from xlbuild.engine.reading.model import Model
from xlbuild.game_number import MAX_GAME
from xlbuild.mastermind.checks.as_built import built_with, has_most, has_zero, stated_rules
from xlbuild.mastermind.checks.game import key_pegs, ruled_out_by
from xlbuild.mastermind.options import GIVE_UP, NEW_GAME, Options
from xlbuild.mastermind.rules import COLOURS, PEGS, Code, Score, score
from xlbuild.mastermind.search.simple import play
from xlbuild.mastermind.search.tables import load_tables
from xlbuild.mastermind.secret import ROUNDS, match_codes
from xlbuild.mastermind.tasks.pairs import near
from xlbuild.mastermind.tasks.scorer import Scorer
from xlbuild.mastermind.tasks.scoring import try_pairs
from xlbuild.verdicts.findings import Effort, Finding
from xlbuild.verdicts.scenarios import Condition, Scenario, check_scenarios

RUBBISH = ("", " ", 1, -1122, 11.5, 123456789, "r", "*", "????", "0" * 9)
MATCHES, MORE_MATCHES = 8, 40


class Row(NamedTuple):
    """An entry that play has reached."""

    round: int
    turn: int
    score: Score | None  # None for giving up, and for a typo
    ruled_out_by: Value
    ends_round: bool


@dataclass(frozen=True)
class FirstEntry(Scorer):
    zero: bool = False

    def trial(self, code: Code, guess: Code) -> Trial:
        options = Options(pegs=self.pegs, colours=self.colours, zero=self.zero)
        return code, [as_entry(guess, options)]


def recognises(model: Model) -> bool:
    return has_most(model, "Entries", "Secrets", "Cracked", "Round")


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    yield try_pairs(model, first_entry(model), effort)
    seeds = range(MORE_MATCHES if effort.more_games else MATCHES)
    yield check_scenarios(model, "Whole matches", [match_play(model, seed) for seed in seeds])


def options_of(model: Model) -> Options:
    colours, repeats = stated_rules(model)
    pegs, guesses = model.named("Secrets").width, model.named("Entries").height // ROUNDS
    zero = skips_typos(model) and has_zero(model)
    return Options(pegs=pegs, colours=colours, guesses=guesses, repeats=repeats, zero=zero)


def skips_typos(model: Model) -> bool:
    """A match saved from release 2 stops at one. It also has no 0 peg, and no AgainstPar."""
    return built_with(model, "Last entry, if a typo")


def first_entry(model: Model) -> Scorer:
    names = "Secrets", "Entries", "Blacks", "Whites"
    code, guess, blacks, whites = (model.named(name).rows(0, 1) for name in names)
    rules = options_of(model)
    return FirstEntry(
        "Entry 1",
        code,
        guess,
        blacks,
        whites,
        colours=rules.colours,
        repeats=rules.repeats,
        zero=rules.zero,
    )


def as_entry(guess: Code, options: Options) -> Value:
    """What a cell holds once the guess is typed into it."""
    text = "".join(options.symbols[peg - 1] for peg in guess)
    return int(text) if text.isdigit() and not options.zero else text


def match_play(model: Model, seed: int) -> Scenario:
    """A seeded match. The first fills every row, and some others hold a typo or a gap."""
    chance, options = random.Random(seed), options_of(model)
    number = MAX_GAME if seed == 1 else chance.randint(1, MAX_GAME)
    codes = match_codes(number, options.pegs, options.colours, options.repeats)
    entries = flat([_round(code, options, chance, is_long=seed == 0) for code in codes])
    if seed % 3 == 2:
        entries[chance.randrange(len(entries))] = chance.choice(RUBBISH)
    is_current = skips_typos(model)
    rows = list(played(codes, entries, options, is_current))
    expected = _expected(rows, options)
    expected["Secrets"] = flat(codes)
    if (options.pegs, options.colours, options.repeats) == (PEGS, COLOURS, True):
        optimal = load_tables().trees["Optimal"].__getitem__
        expected["Par"] = pars = [len(play(optimal, code)) for code in codes]
        if is_current:
            expected["AgainstPar"] = [against_par(rows, pars, options)]
    if "Coach" not in model.sheets:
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
        text = str(typed := as_entry(guess, options))
        entries.append(chance.choice([typed, text.lower(), " ".join(text), ",".join(text)]))
        if guess == code:
            break
    return entries


def played(
    codes: Sequence[Code], entries: Values, options: Options, skips_typos: bool = True
) -> Iterator[Row]:
    """The rules of a match. It stops at an empty entry, or after the last code."""
    number = 1
    guesses: list[Code] = []
    for entry in entries:
        if entry == "" or number > len(codes):
            return
        text = str(entry).replace(" ", "").replace(",", "").upper()
        code, turn = codes[number - 1], len(guesses) + 1
        guess = tuple(options.symbols.find(symbol) + 1 for symbol in text)
        if len(guess) == options.pegs and 0 not in guess:
            clue, ends = (
                ruled_out_by(code, guesses, guess),
                guess == code or turn == options.guesses,
            )
            row = Row(number, turn, score(code, guess), clue, ends)
            guesses.append(guess)
        else:
            row = Row(number, turn, None, "", ends_round=text in (GIVE_UP, NEW_GAME, "NEW"))
            if not row.ends_round and not skips_typos:
                return
        yield row
        if row.ends_round:
            number, guesses = number + 1, []


def against_par(rows: Sequence[Row], pars: Sequence[int], options: Options) -> Value:
    over = [
        (row.turn if row.score == (options.pegs, 0) else options.guesses + 1) - pars[row.round - 1]
        for row in rows
        if row.ends_round
    ]
    return sum(over) if over else ""


def _expected(rows: Sequence[Row], options: Options) -> dict[str, Values | Condition]:
    taken = [row.turn for row in rows if row.score == (options.pegs, 0)]
    next_round = 1 + sum(row.ends_round for row in rows)
    has_next = next_round <= ROUNDS and len(rows) < ROUNDS * options.guesses
    scores = [row.score for row in rows]
    return {
        "Round": [row.round for row in rows] + [next_round] * has_next,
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
