"""What a learner may do to either hand-out."""

import formulon
from openpyxl.utils import column_index_from_string

from tests.engines import Window
from tests.support import model_of


def rearranged(source, target, entries, insertions):
    """A copy that is filled in, and then rearranged.

    `insertions` has, for each sheet, the rows and the columns before which to insert one. Those
    sheets also get "My " before their names.
    """
    model, book = model_of(source), formulon.Workbook.load(source.read_bytes())
    for name, values in entries.items():
        for (sheet, row, column), value in zip(model.named(name).cells(), values, strict=False):
            put = book.set_text if isinstance(value, str) else book.set_number
            put(model.sheets.index(sheet), row - 1, column - 1, value)
    for name, (rows, columns) in insertions.items():
        sheet = model.sheets.index(name)
        for row in reversed(rows):
            book.insert_rows(sheet, row - 1, 1)
        for letter in reversed(columns):
            book.insert_cols(sheet, column_index_from_string(letter) - 1, 1)
        book.rename_sheet(sheet, f"My {name}")
    target.write_bytes(book.save())
    return target


def stale_after_recalculating(path, entries, office):
    """The window after a hard recalculation, and the cells that it got wrong.

    Nothing is read between the entries and the recalculation, as that would refresh old values.
    """
    right = Window(path, office).enter(entries).results()
    window = Window(path, office).enter(entries)
    office.recalculate()
    return window, {str(c): value for c, value in window.results().items() if value != right[c]}
