"""Every file that a class handed in, from a folder or a zip. Only system litter is left out."""

import os
import re
import time
import zipfile
import zlib
from collections.abc import Collection, Iterator
from itertools import count
from lzma import LZMAError
from pathlib import Path
from typing import NamedTuple

from xlbuild.errors import InputError
from xlbuild.files.archive import MAX_UNPACKED_MB, unreadable

MAX_FILES, MAX_TOTAL_MB = 5000, 1000  # of the whole class, unpacked
MAX_ZIPS_DEEP = 2  # the platform's, and a learner's own inside it
MAX_FOLDERS_DEEP = 20
LITTER = re.compile(
    r"__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|~\$.*|\.~lock\..*|\.git\w*|\..*xlbuild.*",
    re.I,
)
SPREADSHEETS = (".xlsx", ".xlsm", ".ods", ".xls", ".xlsb", ".xltx", ".xltm")


class File(NamedTuple):
    parts: tuple[str, ...]  # of its path within the folder
    path: Path | None = None  # where it can be read
    saved: float = 0  # when, in seconds
    trouble: str = ""  # why it has no path

    @property
    def name(self) -> str:
        return "/".join(self.parts)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not os.path.isdir(path)  # noqa: PTH112 - never raises


def gather(source: Path, scratch: Path, subfolders: bool, ours: Collection[Path]) -> list[File]:
    """Zips are unpacked into `scratch`, under numbers: their own names are never used as paths.

    `ours` are files and folders that the marking itself reads or writes.
    """
    gatherer = _Gatherer(source, scratch, {Path(os.path.realpath(path)) for path in ours})
    try:
        if is_zip(source):
            return list(gatherer.from_zip(source, (), 0))
        names = [name for name in os.listdir(source) if gatherer.counts(source / name)]  # noqa: PTH208
    except NotADirectoryError as error:
        raise InputError(
            f"{source} is no folder or zip; for one file, use xlbuild check"
        ) from error
    except OSError as error:
        raise unreadable(source, error) from error
    except _BadZip as error:
        raise InputError(f"{source} {error}") from error
    has_own = any(name.lower().endswith(SPREADSHEETS) for name in names)
    return list(gatherer.from_folder(source, (), subfolders or not has_own))


class _BadZip(Exception):
    """Its message completes a sentence that starts with the zip's name."""


class _Gatherer:
    def __init__(self, source: Path, scratch: Path, ours: set[Path]) -> None:
        self.source, self.scratch, self.ours = source, scratch, ours
        self.numbers, self.files, self.size = count(), 0, 0

    def counts(self, path: Path) -> bool:
        return not LITTER.fullmatch(path.name) and Path(os.path.realpath(path)) not in self.ours

    def from_folder(self, folder: Path, parts: tuple[str, ...], subfolders: bool) -> Iterator[File]:
        paths = sorted(filter(self.counts, folder.iterdir()))
        self.files += len(paths)
        if self.files > MAX_FILES:
            raise InputError(f"{self.source} has more than {MAX_FILES:,} files; mark it in parts")
        if parts and not paths:
            yield File(parts, trouble="it is an empty folder")
        for path in paths:
            own = (*parts, path.name)
            try:
                saved = path.stat().st_mtime
                if not path.resolve().is_relative_to(self.source.resolve()):
                    yield File(own, trouble="it is a link that leads out of the folder; copy it in")
                elif not path.is_dir():
                    yield from self._file(path, own, saved, zips_deep=0)
                elif path.is_symlink() or len(own) > MAX_FOLDERS_DEEP:
                    yield File(own, trouble="it is a link to a folder, or lies too deep; move it")
                elif subfolders:
                    yield from self.from_folder(path, own, subfolders)
                else:
                    yield File(own, trouble="it is a folder; add --subfolders to have it read")
            except OSError as error:
                yield File(own, trouble=f"it cannot be read: {error.strerror}")

    def _file(self, path: Path, parts: tuple[str, ...], saved: float, zips_deep: int) -> list[File]:
        if not parts[-1].lower().endswith(".zip") or not path.is_file():
            return [File(parts, path, saved)]
        try:
            files = list(self.from_zip(path, parts, zips_deep))
        except _BadZip as error:
            return [File(parts, trouble=f"it {error}")]
        return files or [File(parts, trouble="it is an empty zip")]

    def from_zip(self, path: Path, parts: tuple[str, ...], zips_deep: int) -> Iterator[File]:
        if zips_deep == MAX_ZIPS_DEEP:
            raise _BadZip("is a zip inside a zip inside a zip; unpack it first")
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError) as error:
            raise _BadZip("is no zip, or is damaged; download it again") from error
        with archive:
            members = {
                member: re.split(r"[/\\]+", member.filename) for member in archive.infolist()
            }
            self._admit(members.keys())
            names = {
                m: (*parts, *(n for n in own if n not in ("", ".", "..")))
                for m, own in members.items()
            }
            names = {
                m: own
                for m, own in names.items()
                if own != parts and not any(map(LITTER.fullmatch, own))
            }
            folders = {own[:end] for own in names.values() for end in range(len(own))}
            for member, own in names.items():
                if not member.is_dir():
                    yield from self._member(archive, member, own, zips_deep + 1)
                elif own not in folders:
                    yield File(own, trouble="it is an empty folder")

    def _admit(self, members: Collection[zipfile.ZipInfo]) -> None:
        """The declared sizes can be trusted: zipfile never unpacks more than they say."""
        size = self.size + sum(member.file_size for member in members)
        if self.files + len(members) > MAX_FILES or size > MAX_TOTAL_MB * 1_000_000:
            raise _BadZip(
                f"unpacks to more than {MAX_FILES:,} files or {MAX_TOTAL_MB:,} MB; mark it in parts"
            )
        self.files, self.size = self.files + len(members), size

    def _member(
        self,
        archive: zipfile.ZipFile,
        member: zipfile.ZipInfo,
        parts: tuple[str, ...],
        zips_deep: int,
    ) -> list[File]:
        if member.file_size > MAX_UNPACKED_MB * 1_000_000:
            return [File(parts, trouble=f"it is larger than {MAX_UNPACKED_MB} MB")]
        try:
            data = archive.read(member)
        except (zipfile.BadZipFile, zlib.error, LZMAError, OSError, EOFError, RuntimeError):
            return [File(parts, trouble="it cannot be unpacked: it is damaged, or has a password")]
        path = self.scratch / f"file{next(self.numbers)}"
        path.write_bytes(data)
        return self._file(path, parts, time.mktime((*member.date_time, 0, 0, -1)), zips_deep)
