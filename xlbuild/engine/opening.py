"""Opens a workbook by what it is, whatever its name says."""

from pathlib import Path

from xlbuild.engine.office.converting import read_opendocument, read_xls
from xlbuild.engine.reading.model import Model, read_model
from xlbuild.errors import InputError
from xlbuild.files.archive import workbook_format


def open_workbook(path: Path) -> Model:
    readers = {"xlsx": read_model, "ods": read_opendocument, "xls": read_xls}
    if (kind := workbook_format(path)) not in readers:
        raise InputError(f"{path} is in the binary .{kind} format. Save it as .xlsx.")
    return readers[kind](path)
