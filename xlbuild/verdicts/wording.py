"""Flags, values and lists, as a report writes them."""

import re
from collections.abc import Mapping, Sequence


def as_flags(cells: Mapping[str, str]) -> str:
    """The flags as they would be typed."""
    return " ".join(
        f"--{flag} " + (text if re.fullmatch(r"[\w:,!.]+", text) else f'"{text}"')
        for flag, text in cells.items()
    )


def shown(value: object) -> str:
    """A value from an example, in words."""
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {shown(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        is_grid = any(isinstance(item, list | tuple) for item in value)
        return (" / " if is_grid else " ").join(map(shown, value)) or "(empty)"
    return "(empty)" if value == "" else str(value)


def in_words(items: Sequence[object]) -> str:
    """Such as "1, 2 and 3"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
