"""From a book to the bytes of an .xlsx file. The only module that imports XlsxWriter."""

import warnings
from datetime import datetime
from io import BytesIO
from typing import Any

import xlsxwriter

from xlbuild.sheet.address import full_address
from xlbuild.sheet.formula import Constant, Expr, Operation
from xlbuild.sheet.layout import Block, Book, Chart, Highlight, Range, Sheet, Validation, Value
from xlbuild.sheet.printer import first_formula, formula_filler
from xlbuild.sheet.style import Style

CREATED = datetime(2026, 1, 1)  # Fixed, so that equal books give equal bytes.
LAST_COLUMN = 255  # formualizer stores values in no wider sheet.
A4 = 9
WINDOW = 1366, 728  # pixels; Excel opens a file with no size in a small window
# Widths are stored in digits of the base font. At 12 points a digit is close to 8 whole pixels, so
# programs that round it and programs that do not agree, and round things stay round.
BASE_FONT = {
    "default_format_properties": {"font_name": "Calibri", "font_size": 12},
    "default_column_width": 72,
    "default_row_height": 21,
}
BORDERS = {"thin": 1, "medium": 2, "thick": 5}


def write_xlsx(book: Book) -> bytes:
    """The file with no stored results yet, and with constants in its frozen cells."""
    file = BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)  # XlsxWriter only warns of what it drops.
        workbook = xlsxwriter.Workbook(file, {"in_memory": True, **BASE_FONT})
        workbook.set_properties({"title": book.title, "author": "xlbuild", "created": CREATED})
        workbook.set_size(*WINDOW)
        formats = _Formats(workbook)
        for sheet in book.sheets:
            _SheetWriter(workbook, sheet, formats).write()
        for cells in book.named():
            workbook.define_name(cells.name, "=" + full_address(cells))
        workbook.close()
    return file.getvalue()


class _Formats:
    """One XlsxWriter format for each style in use."""

    def __init__(self, workbook: Any) -> None:
        self.workbook = workbook
        self.known: dict[object, Any] = {}

    def get(self, style: Style, **extra: object) -> Any:
        key = (style, *extra.items())
        if key not in self.known:
            properties = {
                "font_color": style.colour,
                "bg_color": style.fill,
                "font_name": style.font,
                "font_size": style.size,
                "bold": style.bold,
                "underline": style.underline,
                "align": style.align,
                "indent": style.indent,
                "text_wrap": style.wrap,
                "shrink": style.shrink,
                "num_format": style.number_format,
                "border": style.border and BORDERS[style.border_width],
                "border_color": style.border,
            }
            if style.ruled:
                properties |= {"top": 2, "bottom": 2}
                properties |= {"top_color": style.ruled, "bottom_color": style.ruled}
            chosen = {name: value for name, value in properties.items() if value}
            self.known[key] = self.workbook.add_format(chosen | extra)
        return self.known[key]

    def of_cell(self, style: Style, locked: bool = True) -> Any:
        return self.get(
            style.but(size=style.size or 11),
            valign="top" if style.at_top else "vcenter",
            locked=locked,
        )


class _SheetWriter:
    def __init__(self, workbook: Any, sheet: Sheet, formats: _Formats) -> None:
        self.workbook = workbook
        self.sheet = sheet
        self.formats = formats
        self.out = workbook.add_worksheet(sheet.name)

    def write(self) -> None:
        self._size()
        self._view()
        self._page()
        for cells in self.sheet.backdrops:
            look = self.formats.of_cell(cells.style)
            for row in range(cells.top, cells.bottom + 1):
                for column in range(cells.left, cells.right + 1):
                    self.out.write_blank(row, column, None, look)
        for block in self.sheet.blocks:
            self._block(block)
        for cells, validation in self.sheet.validations:
            self._validation(validation, cells)
        for highlight in self.sheet.highlights:
            self._highlight(highlight)
        for picture in self.sheet.pictures:
            options = {
                "image_data": BytesIO(picture.png),
                "x_scale": picture.scale,
                "y_scale": picture.scale,
                "object_position": 1,  # moves and sizes with its cells
                "description": picture.description,
            }
            self.out.insert_image(picture.range.top, picture.range.left, "picture.png", options)
        for chart in self.sheet.charts:
            self._chart(chart)

    def _size(self) -> None:
        sheet = self.sheet
        page = self.formats.of_cell(sheet.background)
        sized = max(sheet.widths, default=-1) + 1
        for column in range(sized):
            width = sheet.widths.get(column, 64)
            self.out.set_column_pixels(column, column, width or 64, page, {"hidden": width == 0})
        if sheet.background.fill:
            self.out.set_column_pixels(sized, LAST_COLUMN, 64, page)
        for row, height in sheet.heights.items():
            self.out.set_row_pixels(row, height or None, None, {"hidden": height == 0})

    def _view(self) -> None:
        sheet, out = self.sheet, self.out
        out.hide_gridlines(2)
        if not sheet.headings:
            out.hide_row_col_headers()
        if sheet.hidden:
            out.hide()
        if any(sheet.pinned):
            out.freeze_panes(*sheet.pinned)
        if sheet.filtered is not None:
            out.autofilter(*_corners(sheet.filtered))
            out.repeat_rows(sheet.filtered.top)
        if sheet.cursor is not None:
            out.set_selection(
                sheet.cursor.top, sheet.cursor.left, sheet.cursor.top, sheet.cursor.left
            )
        if sheet.protection != "none":
            out.protect("", {"select_locked_cells": sheet.protection == "locked"})
        out.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # Moves are meant as text.

    def _page(self) -> None:
        sheet, out = self.sheet, self.out
        out.set_paper(A4)
        out.fit_to_pages(1, 0)
        if not sheet.portrait:
            out.set_landscape()
        if sheet.print_area is not None:
            out.print_area(*_corners(sheet.print_area))

    def _block(self, block: Block) -> None:
        cells = block.range
        look = self.formats.of_cell(cells.style, locked=not block.is_input)
        if cells.merged:
            for row in range(cells.top, cells.bottom + 1, cells.tall):
                self.out.merge_range(row, cells.left, row + cells.tall - 1, cells.right, "", look)
        if block.formula is not None and not block.frozen:
            fill = formula_filler(block.formula, cells)
            for down, across in block.offsets():
                self.out.write_formula(
                    cells.top + down, cells.left + across, fill(down, across), look
                )
        elif block.target is not None:
            url = "internal:" + full_address(block.target).replace("$", "")
            self.out.write_url(cells.top, cells.left, url, look, block.values[0][0])
        else:
            values = block.frozen or block.values
            for down, across in block.offsets():
                place = across // cells.step
                given = down < len(values) and place < len(values[down])
                value = values[down][place] if given else None
                self._value(cells.top + down, cells.left + across, value, look)

    def _value(self, row: int, column: int, value: Value, look: Any) -> None:
        if value is None or value == "":
            self.out.write_blank(row, column, None, look)
        elif isinstance(value, str):
            self.out.write_string(row, column, value, look)  # never read as a formula or a link
        else:
            self.out.write_number(row, column, value, look)

    def _validation(self, validation: Validation, cells: Range) -> None:
        # "Ignore blank" lets Backspace and Enter clear a cell. But then Excel accepts anything
        # once a rule refers to an empty cell by its name, so rules are written with addresses.
        options: dict[str, object] = {"error_message": validation.error, "ignore_blank": True}
        if validation.condition is not None:
            rule = first_formula(validation.condition, cells, names=False)
            options |= {"validate": "custom", "value": rule}
            if validation.before_entry:
                limit = f"=IF({rule.removeprefix('=')},255,0)"
                options |= {"validate": "length", "criteria": "<=", "value": limit}
        elif isinstance(validation.choices, Expr):
            source = first_formula(validation.choices, cells, names=False)
            options |= {"validate": "list", "source": source}
        else:
            options |= {"validate": "list", "source": list(validation.choices or ())}
        if validation.prompt:
            options["input_title"], options["input_message"] = validation.prompt
        self.out.data_validation(*_corners(cells), options)

    def _highlight(self, highlight: Highlight) -> None:
        cells = highlight.range
        match highlight.condition:
            case Operation(left, "=", Constant(int(value))) if left is cells:
                rule = {"type": "cell", "criteria": "==", "value": value}
            case condition:
                rule = {"type": "formula", "criteria": first_formula(condition, cells)}
        rule |= {"format": self.formats.get(highlight.style), "stop_if_true": True}
        self.out.conditional_format(*_corners(cells), rule)

    def _chart(self, chart: Chart) -> None:
        drawn = self.workbook.add_chart({"type": "column"})
        series = zip(chart.names.columns(), chart.values.columns(), chart.colours, strict=True)
        for name, values, colour in series:
            drawn.add_series(
                {
                    "name": "=" + full_address(name),
                    "categories": "=" + full_address(chart.categories),
                    "values": "=" + full_address(values),
                    "fill": {"color": colour},
                    "gap": 60,
                }
            )
        grid = {"visible": True, "line": {"color": "#D0D8E0"}}
        drawn.set_title({"name": chart.title, "name_font": {"size": 13}})
        drawn.set_x_axis({"name": chart.axis_titles[0]})
        drawn.set_y_axis({"name": chart.axis_titles[1], "major_gridlines": grid})
        drawn.set_legend({"position": "bottom"})
        drawn.set_size({"width": chart.size[0], "height": chart.size[1]})
        self.out.insert_chart(
            chart.corner.top, chart.corner.left, drawn, {"description": chart.title}
        )


def _corners(cells: Range) -> tuple[int, int, int, int]:
    return cells.top, cells.left, cells.bottom, cells.right
