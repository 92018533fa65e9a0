"""Build-time checks for layouts that a hard recalculation in LibreOffice gets wrong.

LibreOffice then calculates neighbouring columns all at once, if they cover the same rows and are
equally heavy. First it works out whatever those columns read. A formula that is worked out in that
step, and that reads one of the columns itself, sees the column's old values. It keeps the wrong
result, or Err:522.
"""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import permutations

from xlbuild.sheet.address import full_address
from xlbuild.sheet.layout import Block, Book, Sheet

THREADED_FROM = 100  # LibreOffice's own threshold for `_weight`

Sources = Callable[[Block], set[Block]]


def thread_faults(book: Book) -> Iterator[str]:
    sources = cache(_sources)
    for run in (run for sheet in book.sheets for run in _calculated_together(sheet)):
        recursive = [block for block in run if block in _upstream([block], sources)]
        for block in recursive:
            if block.range.width > 1:
                yield (
                    f"{_named(block)} depends on its own results, which a hard recalculation in "
                    "LibreOffice turns into Err:522; give the axis across it step=2"
                )
        # A lone column that depends on itself is calculated cell by cell, with no threads.
        threaded = [block for block in run if block not in recursive]
        for block, neighbour in permutations(threaded, 2):
            if neighbour in _upstream(sources(block).difference(run), sources):
                yield (
                    f"{_named(block)} depends on its neighbour {_named(neighbour)} by way of "
                    "other cells, which a hard recalculation in LibreOffice leaves with old "
                    "values; put an empty column between the two"
                )


def _calculated_together(sheet: Sheet) -> list[list[Block]]:
    """The heavy blocks, in runs of those that stand side by side on the same rows."""
    heavy = [block for block in sheet.blocks if _is_threaded(block)]
    runs: list[list[Block]] = []
    for block in sorted(heavy, key=lambda block: (block.range.top, block.range.left)):
        if runs and _continues(runs[-1][-1], block):
            runs[-1].append(block)
        else:
            runs.append([block])
    return runs


def _is_threaded(block: Block) -> bool:
    """A block with gaps between its columns has no neighbours to share threads with."""
    cells = block.range
    is_solid = block.formula is not None and cells.height > 1 and cells.step == 1
    return is_solid and _weight(block) >= THREADED_FROM


def _continues(left: Block, right: Block) -> bool:
    first, second = left.range, right.range
    touches = (first.top, first.bottom, first.right + 1) == (second.top, second.bottom, second.left)
    return touches and _weight(left) == _weight(right)


def _weight(block: Block) -> int:
    """LibreOffice's measure of one column's work: a unit for every ten cells of a range read."""
    host = block.range
    units = sum(cells.size_seen_from(host) // 10 for cells in block.ranges_read)
    return host.height * max(units, 1)


def _sources(block: Block) -> set[Block]:
    read = block.ranges_read
    return {other for cells in read for other in cells.sheet.blocks if cells.overlap(other.range)}


def _upstream(blocks: Collection[Block], sources: Sources) -> set[Block]:
    """Every block that one of the given blocks reads, directly or not."""
    found: set[Block] = set()
    waiting = list(blocks)
    while waiting:
        fresh = sources(waiting.pop()) - found
        found |= fresh
        waiting += fresh
    return found


def _named(block: Block) -> str:
    return f"{block.range.label} at {full_address(block.range)}"
