"""`check` finds its way round our own workbooks, and catches faults planted in them."""

import openpyxl
import pytest

from tests.support import assert_refused, edited, model_of
from xlbuild import check_workbook
from xlbuild.engine.reading.cells import Area, Cell

SMALL_GAME = "mastermind --game 1 --pegs 3 --colours 4 --guesses 5"
slow = pytest.mark.slow
pytestmark = pytest.mark.usefixtures("few_games")


def block(model, label):
    """The cells of the blocks with this label on the Formulas sheet."""
    return [
        cell
        for at, text in sorted(model.constants.items())
        if (at.sheet, at.column, text) == ("Formulas", 2, label)
        for sheet, _, cells in [model.values(Area("Formulas", at.row, 1, at.row, 3))]
        for cell in model.area(cells, sheet).cells()
        if cell in model.formulas
    ]


@pytest.mark.parametrize(
    "command",
    [
        pytest.param(SMALL_GAME, marks=slow),
        "mastermind-classic --game 42",
        pytest.param("mastermind-scoring", marks=slow),
        pytest.param("mastermind-solver", marks=slow),
        pytest.param("connect4 --game 42", marks=slow),
        pytest.param("connect4-replay", marks=slow),
    ],
)
@pytest.mark.usefixtures("briefly")
def test_a_workbook_that_libreoffice_has_saved_passes(built, office, run, tmp_path, command):
    office.open(built(command))
    office.save(tmp_path / "saved.xlsx")
    status, out, err = run("check", tmp_path / "saved.xlsx")
    assert (status, err) == (0, ""), out
    assert "LibreOffice" not in out


@pytest.mark.parametrize(
    ("command", "label", "index", "old", "new", "subject"),
    [
        pytest.param(SMALL_GAME, "Shared", 0, "MIN", "MAX", "Row 1", marks=slow),
        pytest.param(SMALL_GAME, "Shared", -1, "Secret", "OwnCode", "Whole games", marks=slow),
        pytest.param(SMALL_GAME, "Whites", 3, ")-", ")+", "Row 4", marks=slow),
        pytest.param(SMALL_GAME, "Pick", 1, "+1", "+2", "Whole games", marks=slow),
        pytest.param(SMALL_GAME, "Key pegs", 4, "<=", "<", "Whole games", marks=slow),
        pytest.param(SMALL_GAME, "Codes left", 0, '"<"', '"<="', "The coach", marks=slow),
        ("mastermind-classic --game 42", "Blacks", 20, "B$3", "C$3", "Row 6"),
        ("mastermind-scoring", "Same", 5, "14400", "14401", "Method 4"),
        pytest.param("mastermind-solver", "Simple, step 4", 0, "=1)", "=2)", "Simple", marks=slow),
        pytest.param(
            "connect4-replay",
            "Move that completes each line: rising",
            40,
            "MAX",
            "MIN",
            "The Games",
            marks=slow,
        ),
        pytest.param("connect4 --game 42", "Blocks", 70, ">0", "<0", "Against", marks=slow),
    ],
)
@pytest.mark.usefixtures("briefly")
def test_a_planted_fault_is_caught(built, tmp_path, command, label, index, old, new, subject):
    cell = block(model_of(built(command)), label)[index]
    path = edited(
        built(command), tmp_path / "faulty.xlsx", {cell: lambda text: text.replace(old, new)}
    )
    report = check_workbook(path)
    assert not report.ok
    first = next(finding for finding in report.findings if finding.wrong)
    assert first.subject.startswith(subject)
    assert {"expected", "got"} <= report.as_json()["example"].keys()


@pytest.mark.usefixtures("briefly")
@slow
@pytest.mark.parametrize("edit", [lambda text: text + "+0", 0])
def test_an_edited_cell_is_named_even_if_no_game_depends_on_it(built, run, tmp_path, edit):
    cell = block(model_of(built(SMALL_GAME)), "First empty peg")[0]
    status, _, err = run("check", edited(built(SMALL_GAME), tmp_path / "edited.xlsx", {cell: edit}))
    assert status == 0
    assert err.startswith(f"xlbuild: warning: {cell} differs from the Formulas sheet")


@pytest.mark.parametrize(
    ("command", "cell", "edit"),
    [
        ("mastermind-scoring", Cell("Your turn", 7, 3), 2),
        ("mastermind-scoring", Cell("Examples", 5, 10), 3),
        ("mastermind-classic --game 42", Cell("Mastermind", 9, 11), None),
        (SMALL_GAME, Cell("Board", 2, 2), None),
        pytest.param("mastermind-solver", Cell("Ask codes", 1400, 7), None, marks=slow),
    ],
)
@pytest.mark.usefixtures("briefly")
def test_a_formula_that_is_deleted_or_typed_over_is_named(built, tmp_path, command, cell, edit):
    report = check_workbook(edited(built(command), tmp_path / "edited.xlsx", {cell: edit}))
    assert f"{cell} differs from the Formulas sheet" in report.warnings[0]


@pytest.mark.parametrize(
    ("blacks", "whites", "ok"),
    [
        ("=SUMPRODUCT((MyCode=MyGuess)*1)", "=C7", True),
        ("=C6", None, True),
        ("=C6", "=4-C6", False),
    ],
)
@pytest.mark.usefixtures("briefly")
def test_the_readers_own_formulas(built, tmp_path, blacks, whites, ok):
    model = model_of(built("mastermind-scoring"))
    typed = {"MyBlacks": blacks, "MyWhites": whites}
    edits = {next(model.named(name).cells()): formula for name, formula in typed.items() if formula}
    report = check_workbook(edited(model.path, tmp_path / "mine.xlsx", edits))
    assert (report.ok, report.findings[0].subject[:9]) == (ok, "Your turn")


def test_the_reader_is_told_of_the_wrong_sheets_pegs(built, run, tmp_path):
    model = model_of(built("mastermind-scoring"))
    edit = {next(model.named("MyBlacks").cells()): "=SUMPRODUCT((Code=Guess)*1)"}
    assert_refused(run("check", edited(model.path, tmp_path / "mine.xlsx", edit)), "use MyCode")


def test_the_classic_board_is_found_behind_another_sheet(built, tmp_path):
    book = openpyxl.load_workbook(built("mastermind-classic --game 42"))
    book.create_sheet("Notes", 0)
    book.save(tmp_path / "noted.xlsx")
    assert check_workbook(tmp_path / "noted.xlsx").ok


def test_too_many_pairs_are_refused_at_once(built, run):
    assert_refused(
        run("check", built("mastermind --game 1 --pegs 5"), "--exhaustive"), "20,000,000"
    )
