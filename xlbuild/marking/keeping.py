"""Saves a class's marks and feedback without losing those of another class, or a teacher's edits.

Each file is sealed with a checksum of its contents and of where the class's files are. One is
replaced only if its seal still fits: the same class is being marked again, and nobody changed it.
"""

import csv
import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from xlbuild.engine.reading.cells import Area
from xlbuild.engine.reading.model import read_model
from xlbuild.errors import InputError
from xlbuild.files.saving import is_signed, replace_file, require_room, signed
from xlbuild.files.showing import as_csv_text
from xlbuild.marking.feedback import page, page_names
from xlbuild.marking.gradebook import ENCODING, gradebook
from xlbuild.marking.mark_sheet import HEADER_ROW, clean, declare
from xlbuild.marking.marks import Grade
from xlbuild.sheet.render import render

FOOTER = b"\nMarked by xlbuild, "
SEAL_LENGTH = 12


@dataclass(frozen=True)
class Outputs:
    source: Path  # the class's folder or zip
    sheet: Path  # the mark sheet, or the gradebook
    pages: Path | None
    force: bool

    @property
    def _is_csv(self) -> bool:
        return self.sheet.suffix.lower() == ".csv"

    @property
    def _class(self) -> bytes:
        return os.fsencode(os.path.realpath(self.source))

    def _seal(self, data: bytes) -> bytes:
        return hashlib.sha256(self._class + data).hexdigest()[:SEAL_LENGTH].encode()

    def require_safe(self, learners: Sequence[str]) -> None:
        """Refuses now what would otherwise be lost, or could not be saved, after the marking."""
        self._require_sheet(learners)
        self._require_pages(learners)

    def _require_sheet(self, learners: Sequence[str]) -> None:
        if os.path.isdir(self.sheet):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
            raise InputError(f"{self.sheet} is a folder; give a file name, such as marks.xlsx")
        if self.sheet.suffix.lower() not in (".xlsx", ".csv"):
            raise InputError(
                f"{self.sheet} must end in .xlsx for a mark sheet, or .csv for a gradebook"
            )
        require_room(self.sheet)
        if not self.force and self.sheet.exists() and not self._is_this_classes(learners):
            raise InputError(
                f"{self.sheet} holds other marks, or has been changed since it was written; "
                "choose another name with -o, or add --force to replace it"
            )

    def _require_pages(self, learners: Sequence[str]) -> None:
        for path in (
            [self.pages / name for name in page_names(learners).values()] if self.pages else ()
        ):
            require_room(path)
            if not self.force and path.exists() and not self._is_our_page(path.read_bytes()):
                raise InputError(
                    f"{path} is other feedback, or has been changed since it was written; "
                    "choose another folder with --feedback, or add --force to replace it"
                )

    def _is_this_classes(self, learners: Sequence[str]) -> bool:
        """A platform gives every class's zip one name, so most learners must be there too."""
        data = self.sheet.read_bytes()
        if self._is_csv:
            seal = _seal_beside(self.sheet)
            if not seal.exists() or seal.read_bytes() != self._seal(data):
                return False
            before = [row[0] for row in csv.reader(data.decode(ENCODING).splitlines())][1:]
        elif is_signed(data, self._class):
            model = read_model(self.sheet)
            rows = model.named("Totals")
            before = list(
                map(str, model.values(Area(rows.sheet, HEADER_ROW + 2, 1, rows.bottom, 1)))
            )
        else:
            return False
        now = set(map(as_csv_text if self._is_csv else clean, learners))
        return 2 * sum(learner in now for learner in before) >= len(before)

    def _is_our_page(self, data: bytes) -> bool:
        body, _, seal = data.rpartition(FOOTER)
        return seal.strip() == self._seal(body)

    def keep(self, grades: Sequence[Grade]) -> None:
        """What cannot be saved after all goes elsewhere, and an InputError then says where."""
        learners = [grade.learner for grade in grades]
        title = Path(os.path.realpath(self.source)).name.removesuffix(".zip")
        data = (
            gradebook(grades)
            if self._is_csv
            else signed(render(declare(title, grades)), self._class)
        )

        def save_sheet(path: Path) -> None:
            replace_file(data, path)
            if self._is_csv:
                replace_file(self._seal(data), _seal_beside(path))

        def save_pages(folder: Path) -> None:
            for grade, name in zip(grades, page_names(learners).values(), strict=True):
                body = page(grade).encode()
                replace_file(body + FOOTER + self._seal(body) + b"\n", folder / name)

        troubles = [
            _save(save_sheet, self.sheet, "the marks", lambda: self._require_sheet(learners))
        ]
        if self.pages:
            troubles.append(
                _save(save_pages, self.pages, "the pages", lambda: self._require_pages(learners))
            )
        if any(troubles):
            raise InputError("; ".join(filter(None, troubles)))


def _seal_beside(path: Path) -> Path:
    """The file with a gradebook's seal, for which a CSV has no room."""
    return path.with_name(f".{path.name}.xlbuild")


def _save(save: Callable[[Path], None], path: Path, what: str, check: Callable[[], None]) -> str:
    """Saves, and gives "", or else what went wrong and where the work was kept."""
    try:
        check()
        save(path)
    except InputError as error:
        names = (path.with_stem(f"{path.stem} ({number})") for number in range(2, 100))
        for spare in [name for name in names if not os.path.lexists(name)][:1]:
            with suppress(InputError):
                save(spare)
                return f"{what} are kept in {spare}, because: {error}"
        save(spare := Path(mkdtemp(prefix="xlbuild-marks-")) / path.name)
        return f"{what} are kept in {spare}, because: {error}"
    return ""
