"""Other people's text, made safe to show in a terminal, a page, a cell or a file's name."""

import re

# Control characters, those that turn the direction of writing, and what UTF-8 cannot hold.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Control characters, which XML forbids, and the form in which Excel saves them, such as _x000D_.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]|_x[0-9A-Fa-f]{4}_")
_RESERVED = re.compile(r"(CON|PRN|AUX|NUL|COM\d|LPT\d)(\..*)?", re.I)  # on Windows
MAX_NAME = 60  # characters, which are at most 240 bytes


def one_line(text: str) -> str:
    return _UNSAFE.sub(" ", text)


def in_lines(text: str) -> str:
    return "\n".join(map(one_line, text.split("\n")))


def as_csv_text(text: str) -> str:
    """A spreadsheet would take a field that starts with one of these signs for a formula."""
    line = one_line(text)
    return f"'{line}" if line.lstrip().startswith(("=", "+", "-", "@")) else line


def as_file_name(text: str) -> str:
    name = re.sub(r'[<>:"/\\|?*]', "_", one_line(text))[:MAX_NAME].strip(". ")
    return f"_{name}" if not name or name[0] == "-" or _RESERVED.fullmatch(name) else name
