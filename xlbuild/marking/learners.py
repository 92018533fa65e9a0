"""Whose each file is, going by how learning platforms name what they hand to a teacher."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from xlbuild.marking.gathering import File

# Moodle: "Ada Lovelace_1815_assignsubmission_file_". Canvas: "lovelaceada_LATE_1815_920411_x.xlsx".
MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_.*")
CANVAS = re.compile(
    r"(?P<name>\D+?)_(?P<late>(?i:late)_)?"
    r"(?!20[2-4]\d(\d\d){0,2}_(?!\d{5,}_))"  # A year or a date is no learner's id.
    r"(?P<id>\d+(?=_\d+_)|\d{4,})_(?:(?P<upload>\d+)_)?.+"
)
PLATFORMS_OWN = (".html", ".htm", ".csv", ".txt", ".json", ".xml")  # such as an index or a roster


@dataclass(frozen=True)
class Learner:
    label: str  # the subfolder or file at the top; of several, the latest
    name: str  # as the platform has it
    is_late: bool
    files: Sequence[File]  # the latest first


def learners_of(files: Sequence[File]) -> list[Learner]:
    depth = _wrapping(files)

    def top(file: File) -> str:
        return file.parts[min(depth, len(file.parts) - 1)]

    canvas = {found.group("name", "id") for f in files if (found := CANVAS.fullmatch(top(f)))}
    ids = Counter(number for _, number in canvas)

    def platform(file: File) -> re.Match[str] | None:
        """A number that all the files or several names share may be that of a course."""
        found = CANVAS.fullmatch(top(file))
        is_own = found and ids[found["id"]] == 1 and (len(canvas) > 1 or found["late"])
        return MOODLE.fullmatch(top(file)) or (found if is_own else None)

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
        key = (part(file, "name"), part(file, "id")) if platform(file) else top(file)
        own[key].append(file)
    learners = [
        Learner(top(latest), part(latest, "name"), bool(part(latest, "late")), [latest, *rest])
        for latest, *rest in own.values()
    ]
    return sorted(learners, key=lambda learner: (learner.label.casefold(), learner.label))


def _wrapping(files: Sequence[File]) -> int:
    """How many folders only wrap all the others."""
    work = [f for f in files if f.parts[1:] or not f.name.lower().endswith(PLATFORMS_OWN)]
    depth, files = 0, work if len(work) > 2 else files
    while (
        len(tops := {file.parts[depth] for file in files}) == 1
        and all(len(file.parts) > depth + 1 for file in files)
        and not MOODLE.fullmatch(tops.pop())
    ):
        depth += 1
    return depth
