"""Build-time checks of what each formula reads, which need the whole book."""

from collections.abc import Iterator

from xlbuild.sheet.address import full_address
from xlbuild.sheet.layout import Block, Book, Range


def reading_faults(book: Book) -> Iterator[str]:
    for block in book.blocks():
        for cells in block.ranges_read:
            touched = [other for other in cells.sheet.blocks if cells.overlap(other.range)]
            if not _is_filled(cells, touched):
                yield f"{_named(block.range)} reads {_named(cells)}, which is never filled"


def _is_filled(cells: Range, blocks: list[Block]) -> bool:
    if sum(cells.overlap(block.range) for block in blocks) >= cells.height * cells.width:
        return True
    # The gaps of a spaced axis need no filling.
    return cells.step > 1 and all(_is_filled(column, blocks) for column in cells.columns())


def _named(cells: Range) -> str:
    return f"{cells.label} at {full_address(cells)}".removeprefix(" at ")
