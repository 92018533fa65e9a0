"""Remake docs/images by playing each workbook from the keyboard in a real LibreOffice window.

    python -m scripts.screenshots [NAME ...]

scenes/NAME.txt, if there is one, has the command's flags on its first line, and then the keys to
press, as xdotool names them. A word in double quotes is typed as it stands.

It needs the Debian packages that tests/real_window.py lists, and these: imagemagick
fonts-crosextra-carlito fonts-dejavu-core
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.real_window import opened
from xlbuild.cli import main as xlbuild
from xlbuild.workbooks import WORKBOOKS

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SCENES = Path(__file__).with_name("scenes")
ENTRIES = Path(__file__).parent.parent / "tests" / "cases" / "entries"
HANDED_IN = (  # by each learner on the mark sheet
    "let-sequence solver-simple-method fixed-six",
    "one-number-find fixed-eight-numbers",
    "spill-bycol solver-keeps-matching-pegs",
    "let-sequence solver-simple-method fixed-six",
    "filter-xlookup",
    "row-indirect fixed-seven-fails",
)


def scene(name: str) -> tuple[list[str], list[str]]:
    """The flags to build with, and the keys to press."""
    path = SCENES / f"{name}.txt"
    flags, _, keys = (path.read_text(encoding="utf-8") if path.exists() else "").partition("\n")
    return flags.split(), keys.split()


def sample_class(folder: Path) -> str:
    """A zip as Moodle makes it."""
    with ZipFile(folder / "7A.zip", "w") as archive:
        for number, files in enumerate(HANDED_IN, start=1):
            learner = f"Learner {number}_{100 + number}_assignsubmission_file_"
            for file in files.split():
                archive.write(ENTRIES / f"{file}.xlsx", f"{learner}/{file}.xlsx")
        archive.writestr("Learner 7_107_assignsubmission_file_/photo.pdf", "%PDF")
    return str(folder / "7A.zip")


def main(names: list[str]) -> None:
    for name in names or [*WORKBOOKS, "marks"]:
        flags, keys = scene(name)
        with TemporaryDirectory() as folder:
            workbook = Path(folder) / f"{name}.xlsx"
            command = ["mark", sample_class(Path(folder))] if name == "marks" else [name]
            xlbuild([*command, *flags, "-o", str(workbook)])
            with opened(workbook) as window:
                for key in keys:
                    if key.startswith('"'):
                        window.type(key[1:-1])
                    else:
                        window.press(key)
                window.shoot(IMAGES / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
