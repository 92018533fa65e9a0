"""The helper's next guess, which `formulas/helper/suggestion.py` calculates in the same way."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from xlbuild.mastermind.rules import Code, all_codes, score

SAMPLE = 32


def opening(pegs: int, colours: int, repeats: bool) -> Code:
    """One pair and then new colours, such as 1123; or with no repeats, 1234."""
    spread = [0, *range(pegs - 1)] if repeats else range(pegs)
    return tuple(sorted(step % colours + 1 for step in spread))


def suggestion(fitting: Sequence[Code]) -> Code:
    """Of some evenly spaced codes that fit, the first that splits those into the smallest groups.

    >>> suggestion([(1, 1), (1, 2), (1, 3), (2, 1)])
    (2, 1)
    """
    size = min(SAMPLE, len(fitting))
    sample = [fitting[place * len(fitting) // size] for place in range(size)]

    def squares(guess: Code) -> int:
        groups = Counter(score(code, guess) for code in sample)
        return sum(group * group for group in groups.values())

    return min(sample, key=squares)


def game_lengths(pegs: int, colours: int, repeats: bool = True) -> list[int]:
    """How many guesses each code takes someone who follows every suggestion, in no set order."""

    def lengths(fitting: Sequence[Code], guess: Code, turn: int) -> Iterator[int]:
        groups = defaultdict(list)
        for code in fitting:
            groups[score(code, guess)].append(code)
        for group in groups.values():
            yield from [turn] if group == [guess] else lengths(group, suggestion(group), turn + 1)

    return list(lengths(all_codes(pegs, colours, repeats), opening(pegs, colours, repeats), 1))
