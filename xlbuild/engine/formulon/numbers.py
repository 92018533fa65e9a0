"""The number that Excel takes a text for."""

from functools import lru_cache

from xlbuild.engine.formulon.book import Book, reporting_failure
from xlbuild.engine.reading.cells import Cell, Value

TEXT, NUMBER = Cell("Sheet", 1, 1), Cell("Sheet", 1, 2)


@lru_cache(maxsize=4096)
def number_spelt(text: str) -> Value:
    """Such as a date from "2-1", or a time from "2:1". An error value if there is none."""
    with reporting_failure():
        book = Book()
        book.add_sheet(TEXT.sheet)
        book.set(TEXT, text)
        book.set_formula(NUMBER, "=VALUE(A1)")
        book.recalculate()
        number = book.get(NUMBER)
    book.close()
    return number
