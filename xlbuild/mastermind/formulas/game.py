"""The hidden workings of the Mastermind game: the secret, the scores and how the game stands."""

from dataclasses import dataclass

from xlbuild.mastermind.formulas.axes import Axes
from xlbuild.mastermind.formulas.dealing import deal_by_number
from xlbuild.mastermind.formulas.game_number import GameNumber, number_in_play
from xlbuild.mastermind.formulas.roll import Roll
from xlbuild.mastermind.formulas.scoring import as_colours, read_pegs, score_guesses
from xlbuild.mastermind.formulas.stated_rules import state_rules
from xlbuild.mastermind.options import GIVE_UP, Options
from xlbuild.sheet.functions import AND, COUNTIF, IF, MAX, MIN, OR, SUM, flag, how_many
from xlbuild.sheet.layout import Range, Sheet
from xlbuild.sheet.tables import Steps, Table


@dataclass(frozen=True, eq=False)
class Secret:
    code: Range  # "" until `ready`
    ready: Range
    by_friend: Range
    number: GameNumber


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows of the game in play, read and scored."""

    number: Range
    typed: Range  # each cell as text
    guess: Range  # each cell as a colour, or 0
    filled: Range  # how many cells hold anything
    begun: Range  # the row's number if any does, or else 0
    reached: Range
    blacks: Range
    whites: Range
    gives_up: Range


@dataclass(frozen=True, eq=False)
class Standing:
    """How the game as a whole stands."""

    last_begun: Range  # the lowest row that holds anything, or 0
    done: Range  # the rows that are scored
    gave_up: Range
    outcome: Range


def secret_in_play(
    sheet: Sheet, options: Options, axes: Axes, game: Range, own: Range, roll: Roll
) -> Secret:
    """A friend's code if they have typed any of one, and otherwise the game number's."""
    pegs, repeats = axes.pegs, state_rules(sheet, options)
    steps = Steps(sheet, "The game number's code")
    number = number_in_play(steps, game, roll)
    dealt = deal_by_number(steps, steps, number.value, pegs, options.colours, options.repeats)

    steps = Steps(sheet, "The secret")
    typed, friends = read_pegs(steps, own, options.colours, fenced=True)
    copies = steps.calc(
        "Copies",
        COUNTIF(friends.whole, friends),
        why="How often the friend's code holds this peg's colour.",
        along=pegs,
    )
    by_friend = steps.calc(
        "Set by a friend",
        flag(how_many(typed != "") > 0),
        why="1 as soon as any peg on the Friend sheet holds anything.",
    )
    allowed = AND(MIN(friends) > 0, MAX(copies) <= IF(repeats == 1, len(pegs), 1))
    ready = steps.calc(
        "Ready",
        flag(IF(by_friend == 1, allowed, number.value > 0)),
        why="Nothing is scored without a whole, allowed code or a valid game number.",
    )
    code = steps.calc(
        "Secret",
        IF(ready == 1, IF(by_friend == 1, friends, dealt), ""),
        why="The code to crack: the friend's if there is one, otherwise the game number's.",
        along=pegs,
        name="Secret",
    )
    return Secret(code, ready, by_friend, number)


def scored_rows(sheet: Sheet, axes: Axes, secret: Secret, roll: Roll) -> Rows:
    rows = Table(sheet, "The guesses", axes.turns)
    typed = rows.calc(
        "Guesses, as text",
        roll.typed(axes.turns, axes.pegs),
        why="What was typed or pasted in the game in play.",
        along=axes.pegs,
    )
    guess = as_colours(rows, "Guesses", typed, len(axes.colours))
    filled = rows.calc("Filled", how_many(typed != ""), why="The row's cells that hold anything.")
    begun = rows.calc("Row, if begun", IF(filled > 0, axes.turns, 0), "For finding the last one.")
    reached, scored = rows.add("Reached"), rows.add("Scored")
    blacks, whites = (rows.add(keys, name=keys) for keys in ("Blacks", "Whites"))
    score_guesses(rows, secret.code, guess, axes.colours, scored == 1, blacks, whites)
    goes_on = AND(scored.above == 1, blacks.above != len(axes.pegs))
    reached.calc(
        IF(axes.turns == 1, secret.ready, flag(goes_on)),
        why="Play reaches a row once the row above is scored and did not win.",
    )
    scored.calc(
        flag(AND(reached == 1, MIN(guess) > 0)),
        why="A row is scored when play has reached it and every peg is a colour.",
    )
    gives_up = rows.calc(
        "Gives up",
        flag(AND(reached == 1, typed.column(0) == GIVE_UP, filled == 1)),
        why=f"The row in play holds {GIVE_UP} in its first cell, and nothing else.",
    )
    return Rows(rows.index, typed, guess, filled, begun, reached, blacks, whites, gives_up)


def standing_of(sheet: Sheet, axes: Axes, rows: Rows) -> Standing:
    steps = Steps(sheet, "The state of play")
    last_begun = steps.calc(
        "Last row begun", MAX(rows.begun), why="The lowest that holds anything; 0 as a game starts."
    )
    done = steps.calc("Rows scored", how_many(rows.blacks != ""), why="The guesses that count.")
    gave_up = steps.calc(
        "Gave up", SUM(rows.gives_up), why="1 if the player has given up.", name="GaveUp"
    )
    is_lost = OR(gave_up == 1, done == len(axes.turns))
    outcome = steps.calc(
        "Outcome",
        IF(MAX(rows.blacks) == len(axes.pegs), "Won", IF(is_lost, "Lost", "Playing")),
        why="A row of all blacks wins. Giving up, or using the last guess without that, loses.",
        name="Outcome",
    )
    return Standing(last_begun, done, gave_up, outcome)
