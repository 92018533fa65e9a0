"""Has LibreOffice turn an .ods or an .xls into an .xlsx, without letting it reach another file.

LibreOffice follows an INDIRECT into any file that it names, even while loading and with links off.
"""

import io
import re
from pathlib import Path
from xml.sax import make_parser
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl
from zipfile import ZipFile

from xlbuild.engine.office.old_format import require_closed_off
from xlbuild.engine.office.program import INSTALL_ADVICE, find_office, shared_office
from xlbuild.engine.reading.model import Model, read_model
from xlbuild.engine.reading.refusals import reaches_outside
from xlbuild.errors import InputError
from xlbuild.files.archive import reading_workbook

# INDIRECT goes through the conversion as a harmless function, and is then put back.
INDIRECT, STAND_IN = re.compile(r"INDIRECT\s*\(", re.I), 'AVEDEV("xlbuild";'
CONVERTED_STAND_IN = b"AVEDEV(&quot;xlbuild&quot;,"
OUTSIDE = 'of:=COM.MICROSOFT.WEBSERVICE("")'  # which fetches nothing, and shows why it is refused
LINKS_OUT = re.compile(r"href$|dde-|database|source-file")  # in the names of attributes
NOT_CELLS = re.compile(r"-source$|^(dde-links|frame|scripts|forms|shapes|conditional-formats)$")
PARTS = ("content.xml", "styles.xml", "meta.xml")
OPENDOCUMENT_TYPE = "application/vnd.oasis.opendocument.spreadsheet"


def read_opendocument(path: Path) -> Model:
    _require_office(path)
    copy = io.BytesIO()
    with reading_workbook(path), ZipFile(path) as source, ZipFile(copy, "w") as target:
        if b"encryption-data" in source.read("META-INF/manifest.xml"):
            raise InputError(f"{path} is encrypted. Save it without a password.")
        parts = [part for part in PARTS if part in source.namelist()]
        target.writestr("mimetype", OPENDOCUMENT_TYPE)
        target.writestr("META-INF/manifest.xml", _manifest(parts))
        for part in parts:
            target.writestr(part, _disarmed(source.read(part)))
    model = read_model(path, _restored(_converted(path, copy.getvalue(), ".ods")))
    model.is_opendocument = True
    return model


def read_xls(path: Path) -> Model:
    _require_office(path)
    data = path.read_bytes()
    require_closed_off(path, data)
    return read_model(path, _converted(path, data, ".xls"))


def _require_office(path: Path) -> None:
    if find_office() is None:
        raise InputError(f"{path} needs LibreOffice; save it as .xlsx, or {INSTALL_ADVICE}")


def _converted(path: Path, data: bytes, suffix: str) -> bytes:
    office = shared_office()
    office.close_workbook()
    source, target = office.folder() / f"source{suffix}", office.folder() / "converted.xlsx"
    source.write_bytes(data)
    if not office.convert(source, target):
        raise InputError(f"{path} cannot be opened. Save it as .xlsx, without a password.")
    return target.read_bytes()


def _restored(xlsx: bytes) -> bytes:
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(xlsx)) as source, ZipFile(copy, "w") as target:
        for part in source.namelist():
            target.writestr(part, source.read(part).replace(CONVERTED_STAND_IN, b"INDIRECT("))
    return copy.getvalue()


def _manifest(parts: list[str]) -> str:
    entries = {"/": OPENDOCUMENT_TYPE} | dict.fromkeys(parts, "text/xml")
    lines = (f'<m:file-entry m:full-path="{p}" m:media-type="{t}"/>' for p, t in entries.items())
    namespace = "urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"
    return f'<m:manifest xmlns:m="{namespace}">{"".join(lines)}</m:manifest>'


def _disarmed(xml: bytes) -> bytes:
    """Streamed, because a tree would lose the namespace that only formulas mention."""
    copy, parser = io.BytesIO(), make_parser()
    parser.setContentHandler(_Disarmer(copy))
    parser.parse(io.BytesIO(xml))
    return copy.getvalue()


class _Disarmer(XMLGenerator):
    def __init__(self, target: io.BytesIO) -> None:
        super().__init__(target, "utf-8")
        self.skipping = 0  # how deep inside an element that is left out

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if self.skipping or NOT_CELLS.search(name.rpartition(":")[2]):
            self.skipping += 1
        else:
            kept = {k: _harmless(k, v) for k, v in attrs.items() if not LINKS_OUT.search(k)}
            super().startElement(name, AttributesImpl(kept))

    def endElement(self, name: str) -> None:
        if self.skipping:
            self.skipping -= 1
        else:
            super().endElement(name)

    def characters(self, content: str) -> None:
        if not self.skipping:
            super().characters(content)


def _harmless(attribute: str, value: str) -> str:
    if not attribute.endswith(("formula", "expression", "condition", "address")):
        return value
    value = INDIRECT.sub(STAND_IN, value)
    return OUTSIDE if reaches_outside(value) or "INDIRECT" in value.upper() else value
