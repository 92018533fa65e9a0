"""How someone else's model of the Connect 4 case may write its four answers."""

import re
from collections.abc import Callable, Mapping, Sequence

from xlbuild.connect4.rules import HEIGHT, ROW_LETTERS, replay
from xlbuild.engine.reading.cells import Value, is_error

QUESTIONS = ("winner", "pieces", "column", "row")
WINNERS = {
    "Red": r"^r$|\bred\b|[🔴🟥]|^(p|player)? ?1( wins| won)?\W*$|^x$|^first",
    "Yellow": r"^y$|\byellow\b|[🟡🟨]|^(p|player)? ?(2|-1)( wins| won)?\W*$|^o$|^second",
    "Draw": r"^(d|t|0|n/?a|\W*)$|"
    r"\b(drawn?|tied?|none|nobody|neither|no[ -]?(one|win\w*)|stalemate)\b",
}

Answers = Mapping[str, Value]


def true_answers(moves: str) -> dict[str, Value]:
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
        return next((name for name, words in WINNERS.items() if re.search(words, text)), value)
    bare = re.sub(r"^(row|col(umn)?|move)\b\W*|^#|\s*(pieces|moves|discs)$", "", text)
    is_letter = question != "pieces" and re.fullmatch("[a-z]", bare)
    if not is_letter and not re.fullmatch(r"-?[0-9]+", bare):
        return value
    number = ord(bare) - ord("a") + 1 if is_letter else int(bare)
    if question == "row":
        return ROW_LETTERS[number - 1] if 1 <= number <= HEIGHT else value
    return number


def is_illegible(question: str, answer: Value) -> bool:
    """Words that we do not know. A blank, an error or a letter is plainly some answer."""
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


def habits(truths: Sequence[Answers], answers: Sequence[Answers]) -> list[str]:
    return [
        f"{habit}. The case has columns 1 to 7, and row A, or 1, at the bottom."
        for habit, (question, respell) in HABITS.items()
        if all(
            understood(question, respell(truth[question])) == got[question]
            for truth, got in zip(truths, answers, strict=True)
        )
    ]
