"""Remake the ready-built workbooks in downloads/.

python scripts/downloads.py
"""

from pathlib import Path

from xlbuild.workbooks import WORKBOOKS

DOWNLOADS = Path(__file__).parent.parent / "downloads"
# Everyone gets the same files, so the games start where counting starts. The match deals none of
# the codes of the first hundred games, which would give them away.
GAME, MATCH = 1, 1000


def build(folder: Path) -> None:
    for workbook in WORKBOOKS.values():
        game = MATCH if workbook.command == "mastermind-match" else GAME
        book = workbook.declare(game=game) if workbook.takes("--game") else workbook.declare()
        workbook.write(book, workbook.path_in(folder), force=True)


if __name__ == "__main__":
    build(DOWNLOADS)
