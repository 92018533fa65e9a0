"""How people may write the four results of a Connect 4 game."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from xlbuild.connect4.rules import HEIGHT, ROW_LETTERS, replay
from xlbuild.engine.reading.cells import Value, is_error
from xlbuild.verdicts.findings import Cause

QUESTIONS = ("winner", "pieces", "column", "row")
IN_FULL = dict(
    zip(QUESTIONS, ("winner", "pieces played", "final column", "final row"), strict=True)
)
WINNERS = {
    "Red": r"^r$|\b(red|rot|rood|rouge|rojo|rosso)\b|[🔴🟥]"
    r"|^(p|player)? ?1( wins| won)?\W*$|^x$|^first",
    "Yellow": r"^y$|\b(yellow|gelb|geel|jaune|amarillo|giallo)\b|[🟡🟨]|"
    r"^(p|player)? ?(2|-1)( wins| won)?\W*$|^o$|^second",
    "Draw": r"^(d|t|0|n/?a|[-–—]*)$|"
    r"\b(drawn?|tied?|none|nobody|neither|no[ -]?(one|win\w*)|stalemate"
    r"|unentschieden|nul|empate)\b",
    "Unfinished": r"unfinished",
    "Illegal": r"illegal",
}

Answers = Mapping[str, Value]


@lru_cache(maxsize=10_000)
def true_answers(moves: str) -> Answers:
    game = replay(moves)
    answers = game.winner, game.pieces, game.column or "", game.row or ""
    return dict(zip(QUESTIONS, answers, strict=True))


def understood(question: str, value: Value) -> Value:
    """The answer as the rules would write it, or the value itself if it is none."""
    if is_error(value):
        return value
    if isinstance(value, float) and abs(value - round(value)) < 1e-9:
        value = round(value)
    text = str(value).strip().casefold()
    if question == "winner":
        named = [name for name, words in WINNERS.items() if re.search(words, text)]
        return named[0] if len(named) == 1 and not re.search(r"\blos[et]", text) else value
    bare = re.sub(r"^(row|col(umn)?|move)\b\W*|^#|\s*(pieces|moves|discs)$", "", text)
    is_letter = question != "pieces" and re.fullmatch("[a-z]", bare)
    if not is_letter and not re.fullmatch(r"-?[0-9]{1,15}", bare):
        return value
    number = ord(bare) - ord("a") + 1 if is_letter else int(bare)
    if question == "row":
        return ROW_LETTERS[number - 1] if 1 <= number <= HEIGHT else value
    return number


def is_illegible(question: str, answer: Value) -> bool:
    """Whether a result is an unknown word, and so can be called neither right nor wrong."""
    if question == "winner":
        return answer not in WINNERS and not is_error(answer)
    return isinstance(answer, str) and len(answer) > 1 and not is_error(answer)


def _height(row: Value) -> int:
    return ROW_LETTERS.index(str(row)) + 1


# Habits that explain a whole run of faults: what each shows in place of the true answer.
HABITS: dict[str, tuple[str, Callable[[Value], Value]]] = {
    "It counts the rows from the top": ("row", lambda row: HEIGHT + 1 - _height(row)),
    "It counts the rows from 0": ("row", lambda row: _height(row) - 1),
    "It counts the columns from 0": ("column", lambda column: int(column) - 1),
}


def habits(truths: Sequence[Answers], answers: Sequence[Answers]) -> list[Cause]:
    return [
        Cause("counting", f"{habit}. The case has columns 1 to 7, and row A, or 1, at the bottom.")
        for habit, (question, respell) in HABITS.items()
        if all(
            truth[question] and understood(question, respell(truth[question])) == got.get(question)
            for truth, got in zip(truths, answers, strict=True)
        )
    ]
