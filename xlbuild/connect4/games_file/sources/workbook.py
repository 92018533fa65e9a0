"""Reads the sheet that holds the games, or the questions of a hand-out."""

import html
import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

from xlbuild.connect4.games_file.notation import likeness
from xlbuild.connect4.games_file.rows import SAMPLE, Row, filled
from xlbuild.connect4.games_file.table import STRETCH, names_the_moves
from xlbuild.errors import InputError
from xlbuild.files.archive import workbook_format

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers")
EXACT_DIGITS = 15  # all that a spreadsheet keeps of a number
UNCALCULATED = re.compile(
    rb'(<c r="\w+")(?![^>]*t="str")[^>]*><f[^>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)
ODS_ERROR = re.compile(rb' office:string-value=""(?=[^>]*calcext:value-type="error")')
# In an .xls, the one byte that marks a formula's result, or a typed value, as an error.
XLS_FORMULA_ERROR = re.compile(rb"(?s)(\x06\x00.{8})\x02(?=\x00.\x00\x00\x00\xff\xff)")
XLS_TYPED_ERROR = re.compile(rb"(?s)(\x05\x02\x08\x00.{7})\x01")
XLSB_RECORD = re.compile(rb"[\x80-\xff]?[\0-\x7f]([\x80-\xff]{0,3}[\0-\x7f])")  # type and length
XLSB_BOOLEAN_FOR_ERROR = {3: 4, 11: 10}  # the types of record: typed, and a formula's result
QUESTIONS = re.compile(rb'name="Questions"(?:[^>]*range-address="([^"]*)|[^>]*>([^<]*)</def)')
ADDRESS = re.compile(r"\$?'?(.+?)'?[!.]\$?([A-Z]+)\$?(\d+)(?::(?:.*\.)?\$?\2\$?(\d+))?")


def games_sheet(path: Path, finds_questions: bool) -> tuple[str, list[Row]]:
    """The sheet's title and its rows."""
    try:
        copy, address = with_errors_shown(path)
        with CalamineWorkbook.from_filelike(copy) as book:
            if finds_questions and (found := questions(book, address, path)):
                return found
            title = games_title(book, path)
            return title, filled(lines_of(book.get_sheet_by_name(title)))
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in calamine's Rust is no Exception.
        if "limit exceeded" in str(error):
            advice = "has a filled cell very far from the others. Delete it."
        else:
            advice = "is damaged. Open it in a spreadsheet and save it again as .xlsx."
        raise InputError(f"{path} {advice}") from error


def with_errors_shown(path: Path) -> tuple[BytesIO, str]:
    """The file, and the address of the cells named Questions, which calamine does not give.

    calamine reads errors and uncalculated formulas as empty cells, which would lose moves
    unnoticed. So they become text, or in an .xls or .xlsb TRUE or FALSE.
    """
    if workbook_format(path) == "xls":
        saved_bytes = XLS_FORMULA_ERROR.sub(b"\\1\x01", path.read_bytes())
        return BytesIO(XLS_TYPED_ERROR.sub(b"\\1\x00", saved_bytes)), ""
    copy, address = BytesIO(), ""
    with zipfile.ZipFile(path) as saved, zipfile.ZipFile(copy, "w") as changed:
        for name in dict.fromkeys(saved.namelist()):
            part = saved.read(name)
            if name in ("content.xml", "xl/workbook.xml") and (found := QUESTIONS.search(part)):
                address = html.unescape((found[1] or found[2]).decode())
            if name == "content.xml":
                part = ODS_ERROR.sub(b"", part).replace(b'type="error"', b'type="string"')
            elif re.fullmatch(r"xl/worksheets/sheet\d+\.bin", name):
                part = with_booleans_for_errors(part)
            elif name.startswith("xl/worksheets/"):
                part = part.replace(b' t="e"', b' t="str"')
                if b"</f>" in part:
                    part = UNCALCULATED.sub(rb'\1 t="str"><v>=\2</v></c>', part)
            changed.writestr(name, part)
    copy.seek(0)
    return copy, address


def with_booleans_for_errors(sheet: bytes) -> bytes:
    changed, start = bytearray(sheet), 0
    while head := XLSB_RECORD.match(sheet, start):
        changed[start] = XLSB_BOOLEAN_FOR_ERROR.get(sheet[start], sheet[start])
        start = head.end() + sum(byte % 128 * 128**place for place, byte in enumerate(head[1]))
    return bytes(changed)


def questions(book: CalamineWorkbook, address: str, path: Path) -> tuple[str, list[Row]] | None:
    """A hand-out's questions, each with the label to its left, if they are a column of games."""
    if "#REF!" in address:
        raise InputError(f"{path}: the cells named Questions were deleted. Use the original file.")
    if not (cells := ADDRESS.fullmatch(address)):
        return None
    sheet, letters, top, bottom = cells.groups()
    title, column = sheet.replace("''", "'"), xl_cell_to_rowcol(f"{letters}1")[1]
    rows = filled(
        Row(row.line, [row.at(column - 1) if column else "", row.at(column)])
        for row in lines_of(book.get_sheet_by_name(title))
        if int(top) <= row.line <= int(bottom or top)
    )
    are_games = any(likeness(row.at(1)) > 3 for row in rows)
    return (title, [Row(0, ["Game", "Moves"]), *rows]) if are_games else None


def games_title(book: CalamineWorkbook, path: Path) -> str:
    """The sheet called Games, or else the only visible one with moves, or with their heading."""
    titles = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    if named := [title for title in titles if title.strip().lower() == "games" or len(titles) == 1]:
        return named[0]
    tops = {t: filled(islice(lines_of(book.get_sheet_by_name(t)), SAMPLE)) for t in titles}
    chosen = [t for t in titles if any(has_moves(row) for row in tops[t])]
    chosen = chosen or [t for t in titles if any(map(names_the_moves, tops[t]))]
    if len(chosen) > 1:
        cause = f"both sheets {chosen[0]} and {chosen[1]} may hold the games."
        raise InputError(f"{path}: {cause} Rename the right one Games.")
    return (chosen or [title for title in titles if tops[title]] or titles)[0]


def has_moves(row: Row) -> bool:
    return bool(STRETCH.search(" ".join(row.cells))) or max(map(likeness, row.cells)) > 4


def lines_of(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]  # calamine keeps the empty rows above, but not these columns
    for line, values in enumerate(sheet.iter_rows(), start=1):
        if values.count("") < len(values):
            yield Row(line, [*margin, *map(as_text, values)])


def as_text(value: object) -> str:
    is_rounded = isinstance(value, int | float) and value >= 10**EXACT_DIGITS
    return f"{value:.5E}" if is_rounded else str(value)
