"""What a match says: the note beside each entry, the tally and the status line."""

from dataclasses import dataclass

from xlbuild.mastermind.formulas.match import Entries, Progress
from xlbuild.mastermind.formulas.match_codes import Codes
from xlbuild.mastermind.formulas.whole_guess import QUOTED, example_guess
from xlbuild.mastermind.options import NEW_GAME, Options
from xlbuild.mastermind.secret import ROUNDS
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import (
    ABS,
    AND,
    COUNT,
    IF,
    INT,
    LEFT,
    MATCH,
    MAX,
    MIN,
    MOD,
    OR,
    SUM,
    flag,
    how_many,
)
from xlbuild.sheet.layout import Range
from xlbuild.sheet.tables import Case, Steps, Table

NOTE_WIDTH = 300


@dataclass(frozen=True, eq=False)
class Status:
    message: Range
    mood: Range  # "bad" while something holds play up; at the end "good", or "over"
    last_entry: Range  # the lowest row that holds anything, or 0


@dataclass(frozen=True, eq=False)
class Tally:
    words: Expr
    is_good: Range  # 1 at par or better; with no par, while every code is cracked


def notes(
    rows: Table, codes: Codes, entries: Entries, progress: Progress, ruled_out_by: Range | None
) -> Expr:
    result, turn, shown = progress.result, progress.turn, " The code was " & progress.answer & "."
    failure = IF(result == "Lost", "Out of guesses.", "You gave up.") & shown
    words = IF(result == "Won", "Cracked in " & turn & "!", failure)
    if codes.par is not None:
        words = words & " Par " & codes.par.pick(progress.round) & "."
    note: Expr = rows.calc(
        "End of the round",
        IF(progress.ended == 1, words & " ", ""),
        why="Says how the round ended. Only then may the code, or its par, be shown.",
        style=style.WORDS,
        pixels=NOTE_WIDTH,
    )
    if ruled_out_by is not None:
        turns = len(rows.down) // ROUNDS
        number = rows.calc(
            "Guess of the match",
            IF(entries.kind == "guess", progress.round * turns + turn, 0),
            why="A number of its own for each round and turn, by which the coach finds a clue.",
        )
        earlier = entries.compact.pick(MATCH(number - turn + ruled_out_by, number.whole, 0))
        remark = "A probe: guess " & ruled_out_by & " (" & earlier & ") had ruled it out."
        note = note & rows.calc(
            "Coach's remark",
            IF(ruled_out_by == "", "", remark),
            why="Names the first clue of the round that this guess contradicts.",
            style=style.WORDS,
            pixels=NOTE_WIDTH,
        )
    uncounted = AND(result == "", entries.kind != "empty")
    return IF(result == "Typo", "A typo, so it is skipped.", IF(uncounted, "Does not count.", note))


def tally(rows: Table, options: Options, codes: Codes, progress: Progress) -> Tally:
    has_won = progress.result == "Won"
    taken = rows.calc(
        "Cracked in", IF(has_won, progress.turn, ""), why="The guesses that a cracked code took."
    )
    steps = Steps(rows.sheet, "The tally")
    played = steps.calc("Rounds played", SUM(progress.ended), why="The rounds that have ended.")
    cracked = steps.calc("Cracked", COUNT(taken), why="The codes found.", name="Cracked")
    total = steps.calc("Their guesses", SUM(taken), why="The guesses that those codes took in all.")
    steps.calc(
        "Average",
        IF(cracked == 0, "", total / cracked),
        why="The mean of the guesses that a cracked code took.",
        name="Average",
    )
    tenths = steps.calc(
        "Average, in tenths",
        IF(cracked == 0, 0, INT((20 * total + cracked) / (2 * cracked))),
        why="Ten times the average, plus a half, rounded down: one decimal place for the header.",
    )
    best = steps.calc("Best", IF(cracked == 0, "", MIN(taken)), "The fewest guesses.", name="Best")
    figures = " · average " & INT(tenths / 10) & "." & MOD(tenths, 10) & " · best " & best
    words = "Cracked " & cracked & " of " & played & IF(cracked == 0, "", figures)
    is_good = cracked == played
    if codes.par is not None:
        cost = IF(has_won, progress.turn, options.guesses + 1)
        over = rows.calc(
            "Over par",
            IF(progress.ended == 1, cost - codes.par.pick(progress.round), ""),
            why="Guesses less par, as a round ends. A code that was not found counts as one more "
            "guess than is allowed.",
        )
        beyond = steps.calc("Over par in all", SUM(over), "Of the rounds that have ended.")
        steps.calc(
            "Against par",
            IF(played == 0, "", beyond),
            why="That sum, once a round has ended.",
            name="AgainstPar",
        )
        side = IF(beyond == 0, "level with", ABS(beyond) & IF(beyond > 0, " over", " under"))
        words, is_good = words & IF(played == 0, "", " · " & side & " par"), beyond <= 0
    why = "Only a good score is shown in gold."
    return Tally(words, steps.calc("Going well", flag(AND(played > 0, is_good)), why))


def status(
    rows: Table, options: Options, codes: Codes, entries: Entries, progress: Progress, score: Tally
) -> Status:
    sheet = rows.sheet
    filled = rows.calc(
        "Row, if filled", IF(entries.kind == "empty", 0, rows.index), "For finding the last entry."
    )
    steps = Steps(sheet, "The row in play")
    last = steps.calc("Last entry", MAX(filled), why="The lowest row that holds anything, or 0.")
    row = steps.calc(
        "Row",
        MIN(how_many(progress.result != "") + 1, len(rows.down)),
        why="The first row with no result.",
    )
    place = steps.text(
        "Its place",
        "Code " & progress.round.pick(row) & f" of {ROUNDS}, guess " & progress.turn.pick(row),
        why="Where the match stands, in words.",
    )
    is_over = SUM(progress.ended) == ROUNDS
    is_full = progress.result.pick(row) != ""
    typo = steps.calc(
        "Last entry, if a typo",
        IF(last == 0, "", IF(progress.result.pick(last) == "Typo", entries.text.pick(last), "")),
        why="The status names a typo until the next entry.",
    )
    ending = IF(score.is_good == 1, "good", "over")
    held_up = IF(OR(last > row, typo != ""), "bad", "")
    mood = steps.calc(
        "Mood",
        IF(codes.ready == 0, "bad", IF(is_over, ending, held_up)),
        why="Colours the status line: red after a slip, and gold at the end of a good match.",
    )
    cases = [
        Case(
            "Game number unusable",
            codes.ready == 0,
            codes.complaint,
            why="Shown when the game number is missing or invalid, so that there are no codes.",
        ),
        Case(
            "Match over",
            is_over,
            f"That was the last of the {ROUNDS} codes. To play again, see New match.",
            why="Shown when the last round has ended.",
        ),
        Case(
            "Rows used up",
            is_full,
            "Typos have used up the last rows. To play again, see New match.",
            why="There is a row for each guess that the match allows, and a typo takes one too.",
        ),
        Case(
            "Typo",
            typo != "",
            place & ": “" & LEFT(typo, QUOTED) & f"” is not {options.guess_in_words}. Type again.",
            why="Shown after an entry that is no guess. The next row takes the retyped one.",
        ),
        Case(
            "Gap",
            last > row,
            place & " is empty, so the entries below it do not count. Undo, or delete them.",
            why="Shown when an entry was deleted, or pasted too far down.",
        ),
    ]
    typing = f"Type {options.guess_in_words}, such as {example_guess(options)}, then Enter."
    invitation = place & f" of {options.guesses}. {typing} {NEW_GAME} gives up."
    message = Steps(sheet, "The status: the first that applies").first_that_applies(
        cases, invitation
    )
    return Status(message, mood, last)
