"""Reads what the user says of the work: its colours, and how hard to try it."""

from collections.abc import Sequence

from xlbuild.errors import InputError, whole_number
from xlbuild.mastermind.entries.palette import distinct
from xlbuild.mastermind.rules import MAX_COLOURS
from xlbuild.verdicts.attempts import Request
from xlbuild.verdicts.findings import Effort


def make_request(
    colours: int | None,
    symbols: str | Sequence[str] | None,
    repeats: bool,
    exhaustive: bool = False,
    progress: bool = False,
) -> Request:
    if colours is not None:
        whole_number("colours", colours, 2, MAX_COLOURS)
    listed = symbols.split(",") if isinstance(symbols, str) else symbols or ()
    names = [name for symbol in listed if (name := str(symbol).strip())]
    if symbols is not None and not 2 <= len(distinct(names)) == len(names) <= MAX_COLOURS:
        raise InputError(
            f"--symbols must be 2 to {MAX_COLOURS} different colours with commas between them, "
            "such as A,B,C,D,E,F"
        )
    if names and colours not in (None, len(names)):
        raise InputError(f"--symbols names {len(names)} colours, so leave out --colours {colours}")
    return Request(Effort(exhaustive, exhaustive, progress), colours, names, repeats)
