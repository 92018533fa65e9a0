"""Reading a games file in a new process: CPU time and peak memory, least of 3 runs"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import xlsxwriter

from benchmarks.measure import RSS_UNIT, Figures, scratch

RUNS = 3
LAST_ROW = 1_048_576
SHEETS = {  # the rows of games, and the empty rows that have a coloured cell
    "4 games": (4, ()),
    "4 games, and a coloured cell in the last row": (4, (LAST_ROW - 1,)),
    "4 games, and a column coloured to the last row": (4, range(4, LAST_ROW)),
    "200,000 games": (200_000, ()),
}
# A child inherits its parent's peak of memory, so a small process stands between the two.
LAUNCHER = "import subprocess, sys; subprocess.run(sys.argv[1:], check=True)"
READER = """
import resource, sys, time
from xlbuild.connect4.games_file.games import read_games
from xlbuild.errors import InputError
start = time.process_time()
try:
    outcome = f"{len(read_games(sys.argv[1]).games)} read"
except InputError:
    outcome = "refused"
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, outcome)
"""


def figures() -> Figures:
    with scratch() as folder:
        for label, text in texts():
            (folder / "games.txt").write_text(text, encoding="utf-8")
            yield label, cost_of_reading(folder / "games.txt")
        for label, (games, coloured) in SHEETS.items():
            with xlsxwriter.Workbook(folder / "games.xlsx", {"constant_memory": True}) as book:
                sheet, colour = book.add_worksheet(), book.add_format({"bg_color": "yellow"})
                for row in range(games):
                    sheet.write_row(row, 0, [f"Game {row + 1}", "4, 4, 5, 5, 6, 6, 7"])
                for row in coloured:
                    sheet.write_blank(row, 0, None, colour)
            yield f".xlsx, {label}", cost_of_reading(folder / "games.xlsx")


def texts() -> Iterator[tuple[str, str]]:
    chance = Random(1)
    games = [chance.sample("1234567" * 6, 42) for _ in range(25_000)]
    most = games[:500]
    yield "500 games, a move to a cell", "\n".join(map(",".join, most))
    moves = (f"{n},{t + 1},{m}" for n, game in enumerate(most) for t, m in enumerate(game))
    yield "500 games, a move to a row", "\n".join(["Game,Turn,Column", *moves])
    turns = [[{"column": int(move), "board": [0] * 42} for move in game] for game in most]
    yield "500 games in JSON, with a board for each move", json.dumps([{"moves": t} for t in turns])
    yield "A game after 20 MB of empty lines", "\n" * 19_999_000 + "4455667"
    yield "A game after 20 MB of empty cells", ",,,,\n" * 3_999_000 + "4455667"
    yield "25,000 games", "\n".join(map(" ".join, games))
    yield "20 MB of words", "".join(f"{'some words ' * 72}{n}x\n" for n in range(24_000))
    yield "An 18 MB JSON list", json.dumps([[4]] * 3_600_000)
    yield "A JSON list of 700,000 games", json.dumps([[4]] * 700_000)


def cost_of_reading(path: Path) -> str:
    command = [sys.executable, "-c", LAUNCHER, sys.executable, "-c", READER, str(path)]
    runs = [subprocess.check_output(command, text=True).split(maxsplit=2) for _ in range(RUNS)]
    seconds, peak, outcome = min(runs, key=lambda run: float(run[0]))
    return f"{outcome.strip()} in {float(seconds):.2f} s, {int(peak) * RSS_UNIT / 1e6:.0f} MB"
