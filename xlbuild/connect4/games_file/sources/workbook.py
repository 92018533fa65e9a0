"""Reads the sheet that holds the games."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from xlbuild.connect4.games_file.headings import OF_MOVES, role
from xlbuild.connect4.games_file.notation import holds_moves, moves_if_any
from xlbuild.connect4.games_file.rows import SAMPLE, Row, filled
from xlbuild.connect4.games_file.sources import saved_parts
from xlbuild.errors import InputError
from xlbuild.files import archive

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers")
EXACT_DIGITS = 15  # all that a spreadsheet keeps of a number


def games_sheet(path: Path, finds_questions: bool) -> tuple[str, list[Row]]:
    """The sheet's title and its rows."""
    try:
        with CalamineWorkbook.from_filelike(saved_parts.with_errors_shown(path)) as book:
            area = saved_parts.named_column(path, "Questions") if finds_questions else None
            if area and (rows := questions(book.get_sheet_by_name(area.sheet), area)):
                return area.sheet, rows
            title = games_title(book, path)
            return title, filled(lines_of(book.get_sheet_by_name(title)))
    except (InputError, KeyboardInterrupt):
        raise
    except OSError as error:
        raise archive.unreadable(path, error) from error
    except BaseException as error:  # A panic in calamine's Rust is no Exception.
        if "limit exceeded" in str(error):
            advice = "has a filled cell very far from the others. Delete it."
        else:
            advice = "is damaged, encrypted or no workbook. Save it as .xlsx, without a password."
        raise InputError(f"{path} {advice}") from error


def questions(sheet: CalamineSheet, area: saved_parts.Column) -> list[Row]:
    """A hand-out's questions, each with the label to its left. Empty if the cells are no games."""
    rows = filled(
        Row(row.line, [row.at(area.column - 1) if area.column else "", row.at(area.column)])
        for row in lines_of(sheet)
        if row.line in area.lines
    )
    are_games = any(len(moves_if_any(row.at(1))) > 3 for row in rows)
    return [Row(0, ["Game", "Moves"]), *rows] if are_games else []


def games_title(book: CalamineWorkbook, path: Path) -> str:
    """The sheet called Games, or else the only visible one with moves, or with their heading."""
    titles = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    if named := [title for title in titles if title.strip().lower() == "games"]:
        return named[0]
    if len(titles) == 1:
        return titles[0]
    tops = {t: filled(islice(lines_of(book.get_sheet_by_name(t)), SAMPLE)) for t in titles}
    chosen = [t for t in titles if any(holds_moves(row.cells) for row in tops[t])] or [
        t for t in titles if any(OF_MOVES & {*map(role, r.cells)} for r in tops[t])
    ]
    if len(chosen) > 1:
        raise InputError(
            f"{path}: both sheets {chosen[0]} and {chosen[1]} may hold the games. "
            "Rename the right one Games."
        )
    return (chosen or [title for title in titles if tops[title]] or titles)[0]


def lines_of(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]  # calamine keeps the empty rows above, but not these columns
    for line, values in enumerate(sheet.iter_rows(), start=1):
        if values.count("") < len(values):
            yield Row(line, [*margin, *map(as_text, values)])


def as_text(value: object) -> str:
    if isinstance(value, int | float) and value >= 10**EXACT_DIGITS:
        return f"{value:.5E}"
    return str(value)
