"""Takes from a saved workbook what calamine leaves out: errors, and a defined name."""

import html
import re
import zipfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from xlsxwriter.utility import xl_cell_to_rowcol

from xlbuild.errors import InputError
from xlbuild.files import archive

ZIPPED = (*archive.SUFFIXES, archive.OPENDOCUMENT)
UNCALCULATED = re.compile(
    rb'(<c r="\w+")(?![^>]*t="str")[^>]*><f[^>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)
ODS_ERROR = re.compile(rb' office:string-value=""(?=[^>]*calcext:value-type="error")')
# In an .xls, the one byte that marks a formula's result, or a typed value, as an error.
XLS_FORMULA_ERROR = re.compile(rb"(?s)(\x06\x00.{8})\x02(?=\x00.\x00\x00\x00\xff\xff)")
XLS_TYPED_ERROR = re.compile(rb"(?s)(\x05\x02\x08\x00.{7})\x01")
ADDRESS = re.compile(r"\$?'?(.+?)'?[!.]\$?([A-Z]+)\$?(\d+)(?::(?:.*\.)?\$?\2\$?(\d+))?")


class Column(NamedTuple):
    sheet: str
    column: int  # from 0
    lines: range  # from 1


def with_errors_shown(path: Path) -> BytesIO:
    """The file, with errors and uncalculated formulas as text, or in an .xls as TRUE or FALSE.

    calamine reads them as empty cells, which would lose a game or its last moves unnoticed.
    """
    if path.suffix.lower() == ".xls":
        saved_bytes = XLS_FORMULA_ERROR.sub(b"\\1\x01", path.read_bytes())
        return BytesIO(XLS_TYPED_ERROR.sub(b"\\1\x00", saved_bytes))
    if path.suffix.lower() not in ZIPPED:
        return BytesIO(path.read_bytes())
    archive.check_archive(path, ZIPPED)
    copy = BytesIO()
    with zipfile.ZipFile(path) as saved, zipfile.ZipFile(copy, "w") as changed:
        for name in dict.fromkeys(saved.namelist()):
            part = saved.read(name)
            if name == "content.xml":
                part = ODS_ERROR.sub(b"", part).replace(b'type="error"', b'type="string"')
            elif name.startswith("xl/worksheets/"):
                part = part.replace(b' t="e"', b' t="str"')
                if b"</f>" in part:
                    part = UNCALCULATED.sub(rb'\1 t="str"><v>=\2</v></c>', part)
            changed.writestr(name, part)
    copy.seek(0)
    return copy


def named_column(path: Path, name: str) -> Column | None:
    """The cells of a defined name, if the workbook has that name and they are one column."""
    if path.suffix.lower() not in ZIPPED:
        return None
    if archive.is_opendocument(path):
        part, pattern = "content.xml", f'named-range table:name="{name}"[^>]*range-address="([^"]*)'
    else:
        part, pattern = "xl/workbook.xml", f'definedName [^>]*name="{name}"[^>]*>([^<]*)'
    with zipfile.ZipFile(path) as saved:
        found = part in saved.namelist() and re.search(pattern.encode(), saved.read(part))
    address = html.unescape(found[1].decode()) if found else ""
    if "#REF!" in address:
        raise InputError(f"{path}: the cells named {name} were deleted. Use the original file.")
    if not (cells := ADDRESS.fullmatch(address)):
        return None
    sheet, letters, top, bottom = cells.groups()
    column = xl_cell_to_rowcol(f"{letters}1")[1]
    return Column(sheet.replace("''", "'"), column, range(int(top), int(bottom or top) + 1))
