"""What a person sees in a cell: formulon evaluates the formulas, rules and number formats."""

import re
from io import BytesIO
from typing import NamedTuple

import formulon

from tests.support import model_of, with_parts_changed


class Look(NamedTuple):
    text: str
    colour: str  # such as #FFFFFF
    fill: str | None


def _hex(argb):
    return f"#{argb & 0xFFFFFF:06X}"


def _put(book, place, value):
    if value is None:
        book.set_blank(*place)
    elif isinstance(value, str):
        book.set_text(*place, value)
    else:
        book.set_number(*place, value)


def _without_formulas(path):
    """The file's bytes with values alone, which load far sooner."""

    def values_alone(part, data):
        is_sheet = part.startswith("xl/worksheets/sheet")
        return re.sub(rb"<f>[^<]*</f>", b"", data) if is_sheet else data

    return with_parts_changed(path, BytesIO(), values_alone).getvalue()


class Screen:
    """A workbook to type into and look at. Cells are defined names, or addresses."""

    def __init__(self, path):
        self.model = model_of(path)
        # formulon's rules cannot follow a formula to another sheet, so they read a second copy
        # in which each formula has been replaced by its value.
        self.live = formulon.Workbook.load(path.read_bytes())
        self.shown = formulon.Workbook.load(_without_formulas(path))
        self.copied = set()  # the sheets that are up to date in `shown`

    def _places(self, name):
        cells = self.model.area(name, self.model.sheets[0]).cells()
        return [(self.model.sheets.index(c.sheet), c.row - 1, c.column - 1) for c in cells]

    def _shown_places(self, name):
        places = self._places(name)
        sheet = places[0][0]
        if not self.copied:
            self.live.recalc()
        if sheet not in self.copied:
            self.copied.add(sheet)
            for cell in self.model.formulas:
                if cell.sheet == self.model.sheets[sheet]:
                    place = (sheet, cell.row - 1, cell.column - 1)
                    _put(self.shown, place, self.live.get_value(*place).to_python())
        return places

    def __setitem__(self, name, values):
        """One value, or the first cells row by row; the rest are cleared."""
        values = list(values) if isinstance(values, list | tuple) else [values]
        for place in self._places(name):
            value = values.pop(0) if values else ""
            for book in self.live, self.shown:
                _put(book, place, None if value == "" else value)
        self.copied.clear()

    def __getitem__(self, name):
        """The look of one cell, or a list of looks row by row."""
        looks = [self._look(*place) for place in self._shown_places(name)]
        return looks[0] if len(looks) == 1 else looks

    def accepts(self, name, value, index=0):
        """Whether validation lets the value be typed into one of these cells, row by row."""
        place = self._shown_places(name)[index]
        _put(self.shown, place, value)  # A rule reads its own cell as it would be after the entry.
        valid = self.shown.validate_value(*place, self.shown.get_value(*place)).valid
        _put(self.shown, place, self.live.get_value(*place).to_python())
        return valid

    def _look(self, sheet, row, column):
        book = self.shown
        own = book.get_cell_xf(book.get_cell_xf_index(sheet, row, column))
        text, _ = book.get_display_text(sheet, row, column)
        colour, fill = book.get_font(own.font_index).color_argb, book.get_fill(own.fill_index)
        look = Look(text, _hex(colour), _hex(fill.fg_argb) if fill.pattern else None)
        for result in book.evaluate_cf_range(sheet, row, column, row, column):
            rule = book.get_dxf(min(result.matches, key=lambda match: match.priority).dxf_id)
            if rule.font and rule.font.color.kind:
                look = look._replace(colour=_hex(rule.font.color_argb))
            if rule.fill:
                look = look._replace(fill=_hex(rule.fill.bg_argb))
            if rule.num_fmt_code:
                value = book.get_value(sheet, row, column)
                look = look._replace(text=book.format_value(value, rule.num_fmt_code)[0])
        return look
