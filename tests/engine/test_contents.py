"""Only the filled cells of a workbook are read, however far its formatting reaches."""

from zipfile import ZipFile

from tests.entries import checked, scorer, write
from xlbuild.engine.reading.model import read_model

FAR = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
MERGED = b'<mergeCells count="1"><mergeCell ref="J1:K1048576"/></mergeCells><pageMargins'


def test_a_far_cell_and_merged_columns_change_nothing(briefly, run, tmp_path_factory):
    plain, far = (tmp_path_factory.mktemp("entry") / "entry.xlsx" for _ in range(2))
    with ZipFile(write(plain, scorer())) as source, ZipFile(far, "w") as target:
        for name in source.namelist():
            xml = source.read(name).replace(b"</sheetData>", FAR).replace(b"<pageMargins", MERGED)
            target.writestr(name, xml)
    model = read_model(far)
    assert [area.size for area in model.merged] == [2 * 1_048_576]
    assert model.constants == read_model(plain).constants
    assert checked(run, far) == checked(run, plain)
