"""Helping: the guesses that the helper's suggestions take over all codes, and its largest builds"""

from statistics import mean

from benchmarks.measure import XLBUILD, Figures, cost, scratch
from xlbuild.mastermind.search.suggestion import game_lengths

BOARDS = {
    "4 × 6": (4, 6, True),
    "5 × 8": (5, 8, True),
    "Four different digits": (4, 10, False),
}
LARGEST = "--pegs 5 --colours 8", "--pegs 5 --colours 10 --no-repeats"


def figures() -> Figures:
    with scratch() as folder:
        path = folder / "helper.xlsx"
        for flags in LARGEST:
            build = cost(*XLBUILD, "mastermind-helper", *flags.split(), "-o", path, runs=3)
            yield flags, f"{build}, a file of {path.stat().st_size / 1000:.0f} KB"
    for label, board in BOARDS.items():
        lengths = game_lengths(*board)
        yield label, f"{mean(lengths):.3f} on average, {max(lengths)} at worst"
