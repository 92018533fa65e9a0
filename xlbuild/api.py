"""The function behind each command. Heavy modules load only when a function needs them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from xlbuild.arguments import checked, in_order
from xlbuild.connect4 import rules as connect4
from xlbuild.errors import InputError
from xlbuild.files.saving import PathLike, require_writable
from xlbuild.marking.tasks import FLAGS
from xlbuild.mastermind import rules as mastermind
from xlbuild.mastermind import secret as dealing
from xlbuild.workbooks import OUTPUT, WORKBOOKS

if TYPE_CHECKING:
    from xlbuild.marking.marks import Mark
    from xlbuild.mastermind.search.fixed import FixedSet
    from xlbuild.mastermind.search.strategy import StrategyResult
    from xlbuild.verdicts.report import Report

MARKS = OUTPUT / "marks.xlsx"


def score(code: Iterable[int | str] | int, guess: Iterable[int | str] | int) -> mastermind.Score:
    """The black and white key pegs that a guess earns. A code may be a list, a text or a number."""
    hidden, guessed = (
        in_order("code", code, "[1, 1, 2, 2]"),
        in_order("guess", guess, "[1, 2, 3, 4]"),
    )
    kinds = [{isinstance(peg, str) for peg in pegs} for pegs in (hidden, guessed)]
    if len(hidden) == len(guessed) > 0 and kinds[0].isdisjoint(kinds[1]):
        raise InputError(f"write {code!r} and {guess!r} alike: both in numbers, or both in words")
    return mastermind.score(hidden, guessed)


def replay(moves: Iterable[int | str] | int) -> connect4.Replay:
    """How a Connect 4 game ends. The moves may be a list, a text or a number."""
    if not isinstance(moves, str):  # Text is split as the workbooks split it.
        moves = in_order("moves", moves, "[4, 4, 5]")
    return connect4.replay(moves)


@checked
def secret_code(
    game: int, pegs: int = 4, colours: int = 6, repeats: bool = True
) -> mastermind.Code:
    """The secret that the workbook deals for a game number."""
    return dealing.secret_code(game, pegs, colours, repeats)


def _build(command: str, output: PathLike | None, force: bool, **options: object) -> Path:
    workbook = WORKBOOKS[command]
    return workbook.write(workbook.declare(**options), output, force)


@checked
def build_mastermind(
    output: PathLike | None = None,
    *,
    pegs: int | None = None,
    colours: int | None = None,
    guesses: int | None = None,
    repeats: bool | None = None,
    coach: bool | None = None,
    game: int | None = None,
    template: PathLike | None = None,
    force: bool = False,
) -> Path:
    """Write the Mastermind game. An option left at None comes from the template, or the default."""
    sizes = {"pegs": pegs, "colours": colours, "guesses": guesses}
    others = {"repeats": repeats, "coach": coach, "game": game, "template": template}
    return _build("mastermind", output, force, **sizes, **others)


@checked
def build_mastermind_match(
    output: PathLike | None = None,
    *,
    pegs: int | None = None,
    colours: int | None = None,
    guesses: int | None = None,
    repeats: bool | None = None,
    coach: bool | None = None,
    game: int | None = None,
    template: PathLike | None = None,
    force: bool = False,
) -> Path:
    """Write Mastermind round after round. It takes the options of `build_mastermind`."""
    sizes = {"pegs": pegs, "colours": colours, "guesses": guesses}
    others = {"repeats": repeats, "coach": coach, "game": game, "template": template}
    return _build("mastermind-match", output, force, **sizes, **others)


@checked
def build_mastermind_helper(
    output: PathLike | None = None,
    *,
    pegs: int | None = None,
    colours: int | None = None,
    guesses: int | None = None,
    repeats: bool | None = None,
    template: PathLike | None = None,
    force: bool = False,
) -> Path:
    """Write the helper for a game played elsewhere, on a board of up to 32,768 codes."""
    sizes = {"pegs": pegs, "colours": colours, "guesses": guesses, "repeats": repeats}
    return _build("mastermind-helper", output, force, **sizes, template=template)


@checked
def build_mastermind_classic(
    output: PathLike | None = None,
    *,
    as_published: bool = False,
    game: int | None = None,
    force: bool = False,
) -> Path:
    """Write the documented board, with its whites corrected unless `as_published`."""
    return _build("mastermind-classic", output, force, as_published=as_published, game=game)


@checked
def build_mastermind_scoring(output: PathLike | None = None, *, force: bool = False) -> Path:
    """Write four ways to score a guess, and a blank to try your own."""
    return _build("mastermind-scoring", output, force)


@checked
def build_mastermind_challenge(output: PathLike | None = None, *, force: bool = False) -> Path:
    """Write the hand-out in which a learner attempts the three parts of the challenge."""
    return _build("mastermind-challenge", output, force)


@checked
def build_mastermind_solver(output: PathLike | None = None, *, force: bool = False) -> Path:
    """Write the workbook that breaks codes."""
    return _build("mastermind-solver", output, force)


@checked
def build_connect4(
    output: PathLike | None = None,
    *,
    opponent: str = "yellow",
    level: str = "normal",
    game: int | None = None,
    force: bool = False,
) -> Path:
    """Write the Connect 4 game. `opponent` is the side that the sheet plays, or "nobody"."""
    return _build("connect4", output, force, opponent=opponent, level=level, game=game)


@checked
def build_connect4_replay(
    output: PathLike | None = None,
    *,
    games_file: PathLike | None = None,
    first_column: int = 1,
    moves_column: str | None = None,
    force: bool = False,
) -> Path:
    """Write the workbook that judges the games in a file, or ten examples."""
    return _build(
        "connect4-replay",
        output,
        force,
        games_file=games_file,
        first_column=first_column,
        moves_column=moves_column,
    )


@checked
def build_connect4_challenge(
    output: PathLike | None = None,
    *,
    game: int | None = None,
    questions: int = 10,
    force: bool = False,
) -> Path:
    """Write the hand-out in which a learner attempts the case, with the game number's questions."""
    return _build("connect4-challenge", output, force, game=game, questions=questions)


@checked
def build_all(folder: PathLike | None = None, *, force: bool = False) -> list[Path]:
    """Write every workbook with its defaults. If one may not be replaced, none is."""
    place = OUTPUT if folder is None else folder
    paths = {command: workbook.path_in(place) for command, workbook in WORKBOOKS.items()}
    for path in paths.values():
        require_writable(path, force=force)
    return [_build(command, path, force) for command, path in paths.items()]


@checked
def smallest_fixed_set(pegs: int = 4, colours: int = 6, *, progress: bool = False) -> "FixedSet":
    """The fewest guesses, chosen in advance, whose scores tell all the codes apart."""
    from xlbuild.mastermind.search import fixed

    return fixed.smallest_fixed_set(pegs, colours, progress=progress)


@checked
def strategies(
    pegs: int = 4, colours: int = 6, *, progress: bool = False
) -> "dict[str, StrategyResult]":
    """Each strategy's total, average and worst case over all codes, by a fresh search."""
    from xlbuild.mastermind.search import strategy
    from xlbuild.mastermind.search.simple import game_lengths, simple_guess

    results = strategy.strategies(pegs, colours, progress=progress)
    # The challenge describes Simple for this board only.
    if (pegs, colours) == (mastermind.PEGS, mastermind.COLOURS):
        return {"simple": strategy.summary(game_lengths(simple_guess))} | results
    return results


@checked
def check_workbook(
    file: PathLike,
    *,
    code: str | None = None,
    guess: str | None = None,
    blacks: str | None = None,
    whites: str | None = None,
    score: str | None = None,
    secret: str | None = None,
    guesses: str | None = None,
    fixed: str | None = None,
    moves: str | None = None,
    results: str | None = None,
    games: str | None = None,
    answers: str | None = None,
    colours: int | None = None,
    symbols: str | Sequence[str] | None = None,
    repeats: bool = True,
    exhaustive: bool = False,
    progress: bool = False,
) -> "Report":
    """Compare a workbook's formulas with the rules. Give ranges if its labels do not show them."""
    ranges = {flag: text for flag, text in locals().items() if flag in FLAGS}
    from xlbuild.marking.request import make_request
    from xlbuild.marking.workbook import check

    request = make_request(colours, symbols, repeats, exhaustive, progress)
    return check(Path(file), _given(ranges), request)


@checked
def mark_folder(
    folder: PathLike,
    output: PathLike | None = None,
    *,
    force: bool = False,
    subfolders: bool = False,
    cells: PathLike | None = None,
    feedback: PathLike | None = None,
    time_limit: int | None = None,
    colours: int | None = None,
    symbols: str | Sequence[str] | None = None,
    repeats: bool = True,
    exhaustive: bool = False,
    progress: bool = False,
    **ranges: str | None,
) -> "list[Mark]":
    """Mark a folder or a zip, and write a mark sheet. `ranges` are `check_workbook`'s."""
    from xlbuild.marking.folder import mark
    from xlbuild.marking.keeping import Outputs
    from xlbuild.marking.request import make_request

    request = make_request(colours, symbols, repeats, exhaustive, progress)
    pages, own_flags = (None if path is None else Path(path) for path in (feedback, cells))
    outputs = Outputs(Path(folder), MARKS if output is None else Path(output), pages, force)
    return mark(outputs, subfolders, own_flags, _given(ranges), request, time_limit)


def _given(ranges: dict[str, str | None]) -> dict[str, str]:
    return {flag: text for flag, text in ranges.items() if text is not None}
