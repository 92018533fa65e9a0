"""Whose each file is, going by how learning platforms name what they hand to a teacher."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from xlbuild.marking.gathering import File

# Moodle: "Ada Lovelace_1815_assignsubmission_file_". Canvas: "lovelaceada_LATE_1815_920411_x.xlsx".
MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_.*")
CANVAS = re.compile(
    r"(?P<name>\D+?)_(?P<late>(?i:late)_)?(?P<id>\d+(?=_\d+_)|\d{4,})_(?:(?P<upload>\d+)_)?.+"
)


@dataclass(frozen=True)
class Learner:
    label: str  # the subfolder or file at the top; of several, the latest
    name: str  # as the platform has it
    is_late: bool
    files: Sequence[File]  # the latest first


def learners_of(files: Sequence[File]) -> list[Learner]:
    depth = _wrapping(files)
    canvas = {
        found.group("name", "id") for f in files if (found := CANVAS.fullmatch(f.parts[depth]))
    }

    def platform(file: File) -> re.Match[str] | None:
        """One name and number on all the files may be a title and a date, and no learner's."""
        top = file.parts[depth]
        found = CANVAS.fullmatch(top)
        return MOODLE.fullmatch(top) or (
            found if found and (len(canvas) > 1 or found["late"]) else None
        )

    def part(file: File, name: str) -> str:
        found = platform(file)
        return (found and found.groupdict().get(name)) or ""

    def age(file: File) -> tuple[object, ...]:
        """Canvas numbers its uploads. With equal times, "work-2" comes after "work"."""
        stem = re.split(r"(\d+)", PurePosixPath(file.name.casefold()).stem, flags=re.ASCII)
        by_name = [int(word) if at % 2 else word for at, word in enumerate(stem)]
        return int(part(file, "upload") or 0), file.saved, by_name

    own: dict[object, list[File]] = defaultdict(list)
    for file in sorted(files, key=age, reverse=True):
        own[(part(file, "name"), part(file, "id")) if platform(file) else file.parts[depth]].append(
            file
        )
    learners = [
        Learner(
            latest.parts[depth], part(latest, "name"), bool(part(latest, "late")), [latest, *rest]
        )
        for latest, *rest in own.values()
    ]
    return sorted(learners, key=lambda learner: (learner.label.casefold(), learner.label))


def _wrapping(files: Sequence[File]) -> int:
    """How many folders only wrap all the others."""
    depth = 0
    while (
        len(tops := {file.parts[depth] for file in files}) == 1
        and all(len(file.parts) > depth + 1 for file in files)
        and not MOODLE.fullmatch(tops.pop())
    ):
        depth += 1
    return depth
