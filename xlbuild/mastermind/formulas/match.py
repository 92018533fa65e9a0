"""The hidden workings of a match: one row for each entry, which is read, placed and scored."""

from dataclasses import dataclass

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.match_codes import Codes
from xlbuild.mastermind.formulas.scoring import score_guesses
from xlbuild.mastermind.formulas.whole_guess import read_whole, tidied
from xlbuild.mastermind.options import GIVE_UP, NEW_GAME, Options
from xlbuild.mastermind.secret import ROUNDS
from xlbuild.sheet.functions import AND, IF, IFERROR, LEFT, LEN, MIN, OR, VALUE, flag, how_many
from xlbuild.sheet.inputs import WHY_INDEX, as_text, in_place
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Table


@dataclass(frozen=True, eq=False)
class Entries:
    """What each entry says, whether or not it counts."""

    text: Range
    compact: Range  # the text without separators
    guess: Range  # each peg as a colour, or 0
    kind: Range  # "empty", "guess", "give up" or "typo"


@dataclass(frozen=True, eq=False)
class Progress:
    """Where each entry stands in the match, and what came of it."""

    round: Range
    turn: Range  # within its round
    reached: Range
    answer: Range  # the entry that would win
    result: Range  # "Missed", "Won", "Lost", "Gave up" or "Typo"; "" if play has not got there
    ended: Range  # whether it ends its round


@dataclass(frozen=True, eq=False)
class Scores:
    round: Range  # "" until play reaches the row
    code: Range
    scored: Range
    blacks: Range
    whites: Range


def read_entries(rows: Table, options: Options, axes: Axes, cells: Range) -> Entries:
    text = rows.calc(
        "Entry, as text",
        as_text(in_place(cells)),
        why=f"What was typed or pasted. {WHY_INDEX}",
    )
    compact = _without_completion(rows, options, text, tidied(rows, text))
    guess = read_whole(rows, "Guess", compact, options, axes.pegs)
    gives_up = OR(compact == GIVE_UP, compact == NEW_GAME, compact == "NEW")
    filled = IF(MIN(guess) > 0, "guess", IF(gives_up, "give up", "typo"))
    kind = rows.calc(
        "Kind", IF(text == "", "empty", filled), why="What sort of entry the row holds."
    )
    return Entries(text, compact, guess, kind)


def _without_completion(rows: Table, options: Options, text: Range, compact: Range) -> Range:
    """AutoComplete finishes texts alone. Plain digits are a text only in a game with a 0 peg."""
    is_long = LEN(compact) > options.pegs
    is_completed = is_long if options.zero else AND(is_long, IFERROR(VALUE(compact), 0) == 0)
    repeated = IF(how_many(text.so_far == text) > 1, LEFT(compact, options.pegs), compact)
    return rows.calc(
        "As meant",
        IF(is_completed, repeated, compact),
        why="After the typo 1122q, LibreOffice adds the q to a retyped 1122 by itself. So a long "
        "typo that comes again counts as its start.",
    )


def follow_rounds(rows: Table, options: Options, codes: Codes, entries: Entries) -> Progress:
    """Each row follows from the one above. No block here is wider than a column, because
    LibreOffice's hard recalculation fails on wide blocks that depend on themselves."""
    labels = "Round", "Turn", "Reached", "Answer", "Result", "Ends its round"
    round_, turn, reached, answer, result, ended = map(rows.add, labels)
    is_first = rows.down == 1
    round_.calc(
        IF(is_first, 1, round_.above + ended.above),
        why="Which code the row plays. It goes up after each row that ends a round.",
    )
    turn.calc(
        IF(OR(is_first, ended.above == 1), 1, turn.above + flag(result.above != "Typo")),
        why="Which guess at that code the row is. A typo uses up none.",
    )
    reached.calc(
        IF(is_first, codes.ready, flag(AND(result.above != "", round_ <= ROUNDS))),
        why="Play reaches a row once the row above it is played, until the codes run out.",
    )
    answer.calc(
        IF(reached == 1, codes.spelt.pick(round_), ""), why="The entry that would crack the code."
    )
    missed = IF(turn == options.guesses, "Lost", "Missed")
    guessed = IF(entries.compact == answer, "Won", missed)
    of_kind = IF(entries.kind == "guess", guessed, IF(entries.kind == "typo", "Typo", "Gave up"))
    result.calc(
        IF(AND(reached == 1, entries.kind != "empty"), of_kind, ""),
        why="What came of the entry. Lost is a miss with the last guess. A gap has no "
        "result, and so holds up the rows below.",
    )
    ended.calc(
        flag(OR(result == "Won", result == "Lost", result == "Gave up")),
        why="A win, a miss with the last guess and giving up each end the round.",
    )
    return Progress(round_, turn, reached, answer, result, ended)


def score_entries(
    rows: Table, axes: Axes, codes: Codes, entries: Entries, progress: Progress
) -> Scores:
    is_reached = progress.reached == 1
    round_ = rows.calc(
        "Round in play",
        IF(is_reached, progress.round, ""),
        why="The round, for the rows that play has reached.",
        name="Round",
    )
    code = rows.calc(
        "Secret",
        IF(is_reached, codes.pegs.pick(progress.round), 0),
        why="The code of the row's round.",
        along=axes.pegs,
    )
    scored = rows.calc(
        "Scored",
        flag(AND(is_reached, entries.kind == "guess")),
        why="A row is scored when play has reached it and it holds a guess.",
    )
    blacks, whites = (rows.add(keys, name=keys) for keys in ("Blacks", "Whites"))
    score_guesses(rows, code, entries.guess, axes.colours, scored == 1, blacks, whites)
    return Scores(round_, code, scored, blacks, whites)
