"""The choices for a Mastermind game, from flags or a TOML template."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from xlbuild.errors import InputError, whole_number
from xlbuild.files.saving import PathLike
from xlbuild.files.showing import CONTROL
from xlbuild.mastermind.rules import COLOURS, MAX_COLOURS, MAX_PEGS, PEGS, count_codes

# The first six stay apart under the three kinds of colour blindness.
PALETTE = (
    *("#FF5A36", "#3D8BFF", "#F0E442", "#00B386", "#F5A3E0", "#FFFFFF"),
    *("#FFA41B", "#6FE3F5", "#A47BFF", "#9AA3AB"),
)
MAX_TITLE = 40
GIVE_UP = "0"  # what a player types in place of a guess
NEW_GAME, NAMED_GAME = "N", "#"  # and to start another game, or the one whose number follows
SYMBOLS = "123456789X"  # each colour in a whole guess
DIGITS = "1234567890"  # the same with `zero`
COACH_LIMIT = 60_000  # codes × guesses; past it, every move would lag
MAX_TEMPLATE_BYTES = 100_000
MAX_TEMPLATE_LINE = 1000  # characters; a dotted key costs the square of its length


@dataclass(frozen=True)
class Options:
    title: str = "Mastermind"
    pegs: int = PEGS
    colours: int = COLOURS
    guesses: int = 12
    repeats: bool = True
    coach: bool = True
    game: int | None = None
    palette: Sequence[str] = PALETTE
    zero: bool = False  # The tenth colour is typed and shown as 0.

    def __post_init__(self) -> None:
        whole_number("pegs", self.pegs, 2, MAX_PEGS)
        whole_number("colours", self.colours, 2, MAX_COLOURS)
        whole_number("guesses", self.guesses, 1, 30)
        for name in ("repeats", "coach", "zero"):
            if not isinstance(getattr(self, name), bool):
                raise InputError(f"{name} must be true or false, without quotes")
        if not self.repeats and self.colours < self.pegs:
            raise InputError(
                f"{self.pegs} pegs without repeats need at least {self.pegs} colours, "
                f"not {self.colours}; add colours or allow repeats"
            )
        if self.zero and self.colours != len(DIGITS):
            raise InputError(
                f"zero = true makes 0 the tenth colour, so it needs {len(DIGITS)} colours, "
                f"not {self.colours}; set colours = {len(DIGITS)} or leave zero out"
            )
        title = self.title
        if not isinstance(title, str) or len(title) > MAX_TITLE or CONTROL.search(title):
            raise InputError(
                f"title must be one line of plain text in quotes, of at most {MAX_TITLE} characters"
            )
        if not isinstance(self.palette, list | tuple) or len(self.palette) < self.colours:
            raise InputError(
                f'palette must list {self.colours} colours, as in ["#FF5A36", "#3D8BFF", ...]'
            )
        for colour in self.palette:
            if not isinstance(colour, str) or not re.fullmatch("#[0-9A-Fa-f]{6}", colour):
                raise InputError(f'palette holds {colour!r}; write each colour like "#FF5A36"')

    @property
    def code_count(self) -> int:
        return count_codes(self.pegs, self.colours, self.repeats)

    @property
    def code_in_words(self) -> str:
        return f"{self.pegs} {'' if self.repeats else 'different '}numbers from 1 to {self.colours}"

    @property
    def symbols(self) -> str:
        return DIGITS if self.zero else SYMBOLS[: self.colours]

    @property
    def guess_in_words(self) -> str:
        if self.zero:
            return f"{self.pegs} digits"
        ten = f", with {SYMBOLS[-1]} for 10" if self.colours == len(SYMBOLS) else ""
        return f"{self.pegs} numbers from 1 to {self.colours}{ten}"

    @property
    def coached(self) -> bool:
        """Whether the game's coach is wanted, and the board is small enough for it."""
        return self.coach and self.code_count * self.guesses <= COACH_LIMIT


def options_from(template: PathLike | None, **overrides: object) -> Options:
    """The template's options, with every override that is not None on top."""
    given: dict[str, Any] = {key: value for key, value in overrides.items() if value is not None}
    return Options(**({} if template is None else _read_template(Path(template))) | given)


def _template_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TEMPLATE_BYTES + 1)
        if len(data) > MAX_TEMPLATE_BYTES:
            raise InputError(
                f"{path} is over {MAX_TEMPLATE_BYTES:,} bytes, which is too large for a template; "
                "check the path"
            )
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}); check the path") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it again as UTF-8") from error
    lines = re.split(r"\r\n?|\n", text)
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_TEMPLATE_LINE:
            raise InputError(
                f"{path}: line {number} is over {MAX_TEMPLATE_LINE:,} characters; shorten it"
            )
    return "\n".join(lines)


def _is_nested(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, list | dict) for item in items)


def _read_template(path: Path) -> dict[str, Any]:
    flat = "give each key one value or one plain list"
    try:
        table = tomllib.loads(_template_text(path))
    except RecursionError as error:
        raise InputError(f"{path} has brackets within brackets; {flat}") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f'{path}: {error}; write lines like pegs = 4, repeats = true or title = "My game"'
        ) from error

    known = [field.name for field in fields(Options)]
    options: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower().replace("colors", "colours")
        if key not in known:
            near = get_close_matches(key, known, n=1)
            advice = f"did you mean {near[0]}?" if near else f"the keys are {', '.join(known)}"
            raise InputError(f"{path}: unknown key {written!r}; {advice}")
        if key in options:
            raise InputError(f"{path}: {key} is set twice; remove one")
        if _is_nested(value):
            raise InputError(f"{path}: {key} holds a table or a list of lists; {flat}")
        options[key] = value
    return options
