"""Write a workbook without ever losing a file that someone has saved."""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path

from xlbuild.errors import InputError

PathLike = str | os.PathLike[str]

_MARK = b"xlbuild sha256 "
_COMMENT_LENGTH = len(_MARK) + 64
_LENGTH_FIELD = 2  # A zip ends with its comment's length in two bytes, then the comment.


def save(data: bytes, path: Path, *, force: bool = False) -> None:
    """Replace `path` in one step with a zip that has no comment yet."""
    require_writable(path, force=force)
    replace_file(signed(data), path)


def replace_file(data: bytes, path: Path) -> None:
    """Writes a file in one step, so that a failure leaves what was there."""
    target = Path(os.path.realpath(path))  # Write through a link, not over it.
    draft = target.with_name(f".xlbuild-{os.getpid()}.tmp")
    advice = "choose another place with -o"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        advice = "if it is open in Excel, close it there"
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path} ({error.strerror}); {advice}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def require_room(path: Path) -> None:
    """Find out before some long work whether its result could be saved. Nothing is changed."""
    target = Path(os.path.realpath(path))
    advice = "choose another place"
    try:
        # Not a temporary file: on Windows, tempfile tries a read-only folder for ever.
        draft = next(p for p in target.parents if p.exists()) / f".xlbuild-{os.getpid()}.tmp"
        draft.touch()
        draft.unlink()
        if target.exists():
            advice = "if it is open in Excel, close it there"
            target.open("r+b").close()
    except OSError as error:
        raise InputError(f"cannot write {path} ({error.strerror}); {advice}") from error


def require_writable(path: Path, *, force: bool) -> None:
    """Refuse a bad name and, unless forced, any file that is not as we wrote it."""
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise InputError(f"{path} is a folder; give a file name, such as {path / 'game.xlsx'}")
    if path.suffix.lower() != ".xlsx":
        raise InputError(f"{path} must end in .xlsx, or a spreadsheet program will not open it")
    if force or not os.path.exists(path):  # noqa: PTH110
        return
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(
            f"cannot read {path} ({error.strerror}); if it is open in Excel, close it there"
        ) from error
    if not is_signed(data):
        raise InputError(
            f"{path} is not as xlbuild wrote it, and may hold a game in progress; "
            "add --force to replace it, or choose another name with -o"
        )


def signed(data: bytes, purpose: bytes = b"") -> bytes:
    """A zip that has no comment yet, with one that shows any later change, or another purpose."""
    body = data[:-_LENGTH_FIELD]
    comment = _MARK + hashlib.sha256(purpose + body).hexdigest().encode()
    return body + len(comment).to_bytes(_LENGTH_FIELD, "little") + comment


def is_signed(data: bytes, purpose: bytes = b"") -> bool:
    return data == signed(data[:-_COMMENT_LENGTH], purpose)
