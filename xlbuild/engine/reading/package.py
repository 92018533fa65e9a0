"""The parts of an .xlsx file that bear on its values, and no others."""

import io
import posixpath
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring
from xml.sax.saxutils import quoteattr
from zipfile import ZipFile

SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f"{SCHEMAS}/spreadsheetml/2006/main"
LINKS = f"{SCHEMAS}/officeDocument/2006/relationships"
EMPTY_SHEET = f'<worksheet xmlns="{MAIN}"><sheetData/></worksheet>'.encode()
# Strict Open XML is the usual format under other namespaces.
STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": MAIN.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": LINKS.encode(),
}
# The kinds of part that are kept, with the ends of their content types.
KINDS = {
    "officeDocument": "sheet.main",
    "worksheet": "worksheet",
    "sharedStrings": "sharedStrings",
    "styles": "styles",
    "sheetMetadata": "sheetMetadata",
    "table": "table",
}
SHEETS_WITHOUT_CELLS = {"chartsheet", "dialogsheet", "xlMacrosheet", "xlIntlMacrosheet"}


class Link(NamedTuple):
    id: str
    kind: str
    part: str


@dataclass
class Package:
    parts: dict[str, bytes] = field(default_factory=dict)
    links: dict[str, list[Link]] = field(default_factory=dict)  # from each part; "" is the root
    about: bytes = b""  # which program saved it

    def linked(self, part: str, kind: str) -> list[Link]:
        return [link for link in self.links[part] if link.kind == kind]

    @property
    def workbook(self) -> str:
        return self.linked("", "officeDocument")[0].part

    def zipped(self, replacements: dict[str, bytes]) -> bytes:
        """A whole file, with some parts replaced."""
        file, types = io.BytesIO(), dict[str, str]()
        with ZipFile(file, "w") as archive:
            for part, data in (self.parts | replacements).items():
                archive.writestr(part, data)
            for part, links in self.links.items():
                types |= {link.part: KINDS[link.kind] for link in links}
                if links:
                    archive.writestr(_links_of(part), _links_xml(part, links))
            archive.writestr("[Content_Types].xml", _types_xml(types))
        return file.getvalue()


def read_package(archive: ZipFile) -> Package:
    """Follows the links from the root. The names of parts ignore letter case."""
    names = {name.lower().lstrip("/"): name for name in archive.namelist()}

    def read(part: str) -> bytes:
        data = archive.read(names[part.lower()]) if part.lower() in names else b""
        for strict, usual in STRICT.items():
            data = data.replace(strict, usual)
        return data

    package, waiting = Package(about=read("docProps/app.xml")), [""]
    while waiting:
        source = waiting.pop()
        package.links[source] = []
        for link in fromstring(read(_links_of(source)) or "<none/>"):
            kind = link.attrib["Type"].rpartition("/")[2]
            target = posixpath.join(posixpath.dirname(source), unquote(link.attrib["Target"]))
            part = posixpath.normpath(target).lstrip("/")
            if kind in SHEETS_WITHOUT_CELLS:
                kind, data = "worksheet", EMPTY_SHEET
            elif kind not in KINDS or part in package.parts or not (data := read(part)):
                continue
            package.parts[part] = data
            package.links[source].append(Link(link.attrib["Id"], kind, part))
            waiting.append(part)
    return package


def _links_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _links_xml(source: str, links: list[Link]) -> str:
    lines = (
        f'<Relationship Id={quoteattr(link.id)} Type="{LINKS}/{link.kind}" '
        f"Target={quoteattr(posixpath.relpath(link.part, posixpath.dirname(source) or '.'))}/>"
        for link in links
    )
    namespace = f"{SCHEMAS}/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(lines)}</Relationships>'


def _types_xml(types: dict[str, str]) -> str:
    start = "application/vnd.openxmlformats"
    lines = [f'<Default Extension="rels" ContentType="{start}-package.relationships+xml"/>']
    lines += (
        f"<Override PartName={quoteattr('/' + part)} "
        f'ContentType="{start}-officedocument.spreadsheetml.{kind}+xml"/>'
        for part, kind in types.items()
    )
    return f'<Types xmlns="{SCHEMAS}/package/2006/content-types">{"".join(lines)}</Types>'
