"""The one list of workbooks. The command line, `check`, the tests and the tools all read it.

An entry names its modules in text, and they are imported only when needed, so that `--help`
starts quickly.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from xlbuild.files.saving import PathLike, require_writable, save

if TYPE_CHECKING:
    from xlbuild.engine.reading.model import Model
    from xlbuild.sheet.layout import Book
    from xlbuild.verdicts.attempts import Attempt, Request
    from xlbuild.verdicts.findings import Effort, Finding

OUTPUT = Path("output")


@dataclass(frozen=True)
class Option:
    """A flag that becomes a keyword argument of `declare`, if it is given.

    `--as-published` gives `as_published=True`, `--no-coach` gives `coach=False`, and a name in
    capitals is an optional argument with no flag.
    """

    spellings: str  # parted by spaces
    help: str
    takes: type[int] | type[str] | type[Path] | tuple[str, ...] | None = (
        None  # a tuple lists the choices
    )


class Checks(Protocol):
    """What a workbook's module in `checks` defines. A hand-out has `answers` for `check`."""

    def recognises(self, model: "Model") -> bool: ...

    def check(self, model: "Model", effort: "Effort") -> Iterator["Finding"]: ...


@dataclass(frozen=True)
class Workbook:
    command: str
    summary: str  # completes "build ..."
    declared_in: str  # the module that has `declare(**options) -> Book`
    checked_by: str  # the module that has the `Checks`
    options: tuple[Option, ...] = ()
    examples: tuple[str, ...] = ()  # of flags, for the help page
    typed_over: bool = False  # Users may put in their own formulas, with no warning from `check`.
    # A hand-out's names for the cells that learners fill in, and for something on each other sheet.
    names: tuple[str, ...] = ()

    @property
    def is_hand_out(self) -> bool:
        return bool(self.names)

    @property
    def declare(self) -> Callable[..., "Book"]:
        return cast("Callable[..., Book]", import_module(self.declared_in).declare)

    @property
    def checks(self) -> Checks:
        return cast(Checks, import_module(self.checked_by))

    def answers(self, model: "Model", request: "Request") -> list["Attempt"]:
        """Someone's own work in a copy of it. A workbook with no room for any has none."""
        find = getattr(self.checks, "answers", None)
        return list(find(model, request)) if find else []

    def takes(self, flag: str) -> bool:
        return any(flag in option.spellings.split() for option in self.options)

    def path_in(self, folder: PathLike) -> Path:
        return Path(folder) / f"{self.command}.xlsx"

    def write(self, book: "Book", output: PathLike | None, force: bool) -> Path:
        from xlbuild.sheet.render import render

        path = self.path_in(OUTPUT) if output is None else Path(output)
        require_writable(path, force=force)  # A refusal should not wait for the build.
        save(render(book), path, force=force)
        return path


def _game_number(purpose: str) -> Option:
    return Option("--game", f"1 to 99999999; {purpose} (default: random)", int)


_MASTERMIND_SIZES = (
    Option("--pegs", "2 to 8 (default: 4)", int),
    Option("--colours --colors", "2 to 10 (default: 6)", int),
    Option("--guesses", "1 to 30 (default: 12)", int),
    Option("--no-repeats", "no colour twice in the secret"),
)
_TEMPLATE = Option("--template", "a TOML file of options; flags override it", Path)
_MASTERMIND_OPTIONS = (
    *_MASTERMIND_SIZES,
    Option("--no-coach", "leave the coach out"),
    _game_number("decides the secret"),
    _TEMPLATE,
)

_ENTRIES = (
    Workbook(
        "mastermind",
        "the Mastermind game",
        "xlbuild.mastermind.workbooks.game",
        "xlbuild.mastermind.checks.game",
        _MASTERMIND_OPTIONS,
        ("--pegs 5 --colours 8 --game 20270101", "--template templates/beginner.toml"),
    ),
    Workbook(
        "mastermind-match",
        "Mastermind round after round, with a whole guess in each cell",
        "xlbuild.mastermind.workbooks.match",
        "xlbuild.mastermind.checks.match",
        _MASTERMIND_OPTIONS,
        ("--game 20270101", "--pegs 5 --colours 8"),
    ),
    Workbook(
        "mastermind-helper",
        "a helper for a game played elsewhere: what still fits, and what to try",
        "xlbuild.mastermind.workbooks.helper",
        "xlbuild.mastermind.checks.helper",
        (*_MASTERMIND_SIZES, _TEMPLATE),
        ("--pegs 5 --colours 8", "--template templates/bulls-and-cows-0-to-9.toml"),
    ),
    Workbook(
        "mastermind-classic",
        "a published Mastermind board, cell for cell",
        "xlbuild.mastermind.workbooks.classic",
        "xlbuild.mastermind.checks.classic",
        (
            Option("--as-published", "keep its faulty white pegs"),
            _game_number("decides the first code"),
        ),
        ("--as-published",),
        typed_over=True,
    ),
    Workbook(
        "mastermind-scoring",
        "four ways to score, and a blank to try your own",
        "xlbuild.mastermind.workbooks.scoring_lesson",
        "xlbuild.mastermind.checks.scoring_lesson",
    ),
    Workbook(
        "mastermind-challenge",
        "the hand-out for attempting all three parts of the challenge",
        "xlbuild.mastermind.workbooks.challenge",
        "xlbuild.mastermind.checks.challenge",
        names=("YourName", "MyBlacks", "MyWhites", "MyGuesses", "MyFixed", "AllCodes"),
    ),
    Workbook(
        "mastermind-solver",
        "the workbook that breaks codes",
        "xlbuild.mastermind.workbooks.solver",
        "xlbuild.mastermind.checks.solver",
    ),
    Workbook(
        "connect4",
        "the Connect 4 game",
        "xlbuild.connect4.workbooks.game",
        "xlbuild.connect4.checks.game",
        (
            Option(
                "--opponent",
                "the side that the sheet plays; Red starts (default: yellow)",
                ("nobody", "red", "yellow"),
            ),
            Option("--level", "default: normal", ("easy", "normal", "hard", "expert")),
            _game_number("varies the sheet's play"),
        ),
        ("--opponent red --level hard", "--opponent nobody"),
    ),
    Workbook(
        "connect4-replay",
        "the workbook that judges recorded games",
        "xlbuild.connect4.workbooks.replay",
        "xlbuild.connect4.checks.replay",
        (
            Option(
                "GAMES_FILE",
                "up to 500 games as text, JSON or a workbook (default: ten examples)",
                Path,
            ),
            Option("--first-column", "0 if the file numbers the columns 0 to 6 (default: 1)", int),
            Option("--moves-column", "the heading or letter of the file's column of moves", str),
        ),
        ("templates/connect4-games.csv", "games.json --first-column 0"),
    ),
    Workbook(
        "connect4-challenge",
        "the hand-out for attempting the Connect 4 case",
        "xlbuild.connect4.workbooks.challenge",
        "xlbuild.connect4.checks.challenge",
        (
            _game_number("deals the questions"),
            Option("--questions", "1 to 100 (default: 10)", int),
        ),
        ("--game 20270101 --questions 20",),
        names=("YourName", "PracticeAnswers", "MyResults", "MyAnswers"),
    ),
)
WORKBOOKS = {workbook.command: workbook for workbook in _ENTRIES}
