import zipfile

import openpyxl
import pytest

from xlbuild.engine.opening import open_workbook
from xlbuild.errors import InputError
from xlbuild.files import archive

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def book(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = "=1+1"
    workbook.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def rewrite(path, part, change):
    with zipfile.ZipFile(path) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    parts[part] = change(parts[part])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in parts.items():
            new.writestr(name, content)


def refusal(path):
    with pytest.raises(InputError) as caught:
        open_workbook(path)
    message = str(caught.value)
    assert message.startswith(str(path))
    assert "\n" not in message
    return message


@pytest.mark.parametrize("name", ["macros.xlsm", "LOUD.XLSX"])
def test_other_names_of_a_workbook(book, name):
    assert open_workbook(book.rename(book.with_name(name))).sheets == ["Sheet"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.xlsx", b"", "no .xlsx, .ods or .xls"),
        ("text.xlsx", b"Name,Moves\n", "no .xlsx, .ods or .xls"),
        ("old.xls", archive.OLE_SIGNATURE + b"\n=1+1", " it as .xlsx"),
        ("locked.xlsx", archive.OLE_SIGNATURE + archive.ENCRYPTED, "encrypted"),
        ("cut.xlsx", b"PK\x03\x04", "damaged"),
        ("bare.xlsx", b"PK\x05\x06" + bytes(18), "no .xlsx, .ods or .xls"),
    ],
)
def test_what_is_no_workbook_is_refused(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert cause in refusal(tmp_path / name)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert "Check the path" in refusal(tmp_path / "missing.xlsx")
    assert "cannot be read" in refusal(tmp_path)


@pytest.mark.parametrize("part", [SHEET, "xl/workbook.xml"])
def test_a_broken_part_is_damage(book, part):
    rewrite(book, part, lambda xml: xml[:-30])
    assert "damaged" in refusal(book)


def test_a_small_file_that_unpacks_too_far_is_refused(book):
    with zipfile.ZipFile(book, "a", zipfile.ZIP_DEFLATED) as file, file.open("pad", "w") as part:
        for _ in range(archive.MAX_UNPACKED_MB):
            part.write(bytes(1_000_000))
    assert "more than 100 MB" in refusal(book)
