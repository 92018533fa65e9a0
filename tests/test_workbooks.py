"""What holds for every workbook."""

import os
import re
import subprocess
import sys
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
import pytest
from openxml_audit import OpenXmlValidator

from tests.engines import Window
from tests.support import COMMANDS, MID_GAME, ROOT, edited, model_of, styled, with_parts_changed
from xlbuild.engine.fast.safety import assess
from xlbuild.engine.reading.cells import Cell
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.verdicts.edits import edited_cells, listed_blocks

WORKED_ON = ("Mastermind", "Your turn", "Part 1", "Part 2", "Codes")  # sheets left unprotected
WORKED_ON += ("Model", "Practice", "Games")
SMALL = ("mastermind-classic", "mastermind-scoring", "connect4-challenge")
every_workbook = pytest.mark.parametrize("command", COMMANDS)
every_workbook_slowly = pytest.mark.parametrize(
    "command",
    [c if c.startswith(SMALL) else pytest.param(c, marks=pytest.mark.slow) for c in COMMANDS],
)


def dice(model):
    return {cell for cell, formula in model.formulas.items() if "RANDBETWEEN" in formula}


@every_workbook
def test_formulas_match_the_golden_listing(built, command):
    """After a change that is meant, run with UPDATE_GOLDEN=1 and read the diff."""
    rows = styled(built(command))["Formulas"].iter_rows(min_row=4, values_only=True)
    listing = "\n".join(
        f"{sheet}!{cells}  {label}\n  {formula}\n  {why}\n"
        for sheet, label, cells, formula, why in rows
    )
    golden = ROOT / "tests" / "golden" / f"{command.split()[0]}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(listing, encoding="utf-8", newline="\n")
    assert listing == golden.read_text(encoding="utf-8")


@every_workbook
def test_the_formulas_sheet_covers_every_formula(built, command):
    model = model_of(built(command))
    listed = set()
    for area, formula in listed_blocks(model):
        assert model.formulas[next(area.cells())] == formula
        listed.update(area.cells())
    assert set(model.formulas) <= listed
    assert edited_cells(model) == []


@every_workbook_slowly
def test_the_same_options_give_the_same_bytes(built, run, command, tmp_path):
    run(*command.split(), "-o", tmp_path / "again.xlsx")
    assert (tmp_path / "again.xlsx").read_bytes() == built(command).read_bytes()


@every_workbook
def test_the_file_is_well_formed_and_has_no_macro(built, command):
    with ZipFile(built(command)) as archive:
        names = archive.namelist()
        for name in names:
            if name.endswith((".xml", ".rels")):
                ElementTree.fromstring(archive.read(name))
    assert not [name for name in names if "vba" in name.lower() or "external" in name.lower()]


@every_workbook_slowly
def test_the_file_keeps_to_the_standard(built, command):
    assert OpenXmlValidator().validate(built(command)).errors == []


@every_workbook_slowly
def test_every_formula_is_on_the_safe_list(built, command):
    model = model_of(built(command))
    inputs = [cell.area for cell in dice(model)]
    if "classic" in command:  # Its guesses go into COUNTIF as they are, so they must be numbers.
        inputs.append(model.area("Mastermind!B4:E14"))
    assessment = assess(Circuit(model, inputs, [cell.area for cell in model.formulas]))
    assert assessment.doubts == []


def downstream(circuit, cells):
    """The cells, and every formula whose value can depend on them."""
    readers = {}
    for cell, areas in circuit.formulas.items():
        for area in areas:
            readers.setdefault(area, []).append(cell)
    homes = {}
    for area, members in circuit.members.items():
        for cell in members:
            homes.setdefault(cell, []).append(area)
    found, waiting = set(cells), list(cells)
    while waiting:
        for area in homes.get(waiting.pop(), ()):
            fresh = set(readers.pop(area, ())) - found
            found |= fresh
            waiting += fresh
    return found


def random_cells(model):
    everything = Circuit(model, [], [cell.area for cell in model.formulas])
    frozen = {cell for cell in dice(model) if "OFF" in model.formulas[cell]}
    return downstream(everything, dice(model) - frozen)


def stale_values(path, office):
    window = Window(path, office)
    random = random_cells(window.model)
    book = openpyxl.load_workbook(path, data_only=True)
    assert window.errors() == {}
    return {
        str(cell): (stored, value)
        for cell, value in window.results().items()
        for stored in [book[cell.sheet].cell(cell.row, cell.column).value]
        if cell not in random and pytest.approx(value) != ("" if stored is None else stored)
    }


@every_workbook_slowly
def test_stored_values_are_those_that_libreoffice_calculates(built, office, command):
    assert stale_values(built(command), office) == {}


def test_a_file_without_true_values_is_noticed(built, office, tmp_path):
    path = edited(built("mastermind-classic --game 42"), tmp_path / "stale.xlsx", {})
    assert "Mastermind!F4" in stale_values(path, office)


def lost_by_recalculating(path, entries, office, saved):
    """The cells that change in a hard recalculation mid-game, or in one after reopening."""
    before = Window(path, office).enter(entries).results()
    window = Window(path, office).enter(entries)  # Reading it now would hide a stale value.
    office.recalculate()
    office.save(saved)
    recalculated = window.results()
    office.open(saved)
    reopened = window.results()
    changed = {cell for cell in before if not before[cell] == recalculated[cell] == reopened[cell]}
    return set(map(str, changed - random_cells(window.model))) | set(window.errors())


@pytest.mark.slow
@every_workbook
def test_a_game_survives_a_hard_recalculation(built, office, command, tmp_path):
    entries = MID_GAME.get(command.split()[0], {})
    assert lost_by_recalculating(built(command), entries, office, tmp_path / "saved.xlsx") == set()


@pytest.mark.slow
@pytest.mark.skipif(os.cpu_count() < 2, reason="LibreOffice needs two cores to use threads")
def test_without_its_gap_columns_connect4_would_not(office, tmp_path):
    script = (
        "from xlbuild.sheet import layout, threads; import sys, xlbuild;"
        "layout.Axis.step = property(lambda axis: 1, lambda axis, step: None);"
        "threads.THREADED_FROM = 10**9;"
        "xlbuild.build_connect4(sys.argv[1], game=42)"
    )
    path = tmp_path / "gapless.xlsx"
    subprocess.run([sys.executable, "-c", script, path], check=True, cwd=ROOT)
    assert lost_by_recalculating(path, MID_GAME["connect4"], office, tmp_path / "saved.xlsx")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "inputs"),
    [
        ("mastermind --game 42", "GameNumber Coach Guesses OwnCode"),
        ("mastermind-match --game 42", "GameNumber Entries"),
        ("mastermind-helper", "Entries YourBlacks YourWhites Revealed"),
        ("mastermind-challenge", "TestCodes MyBlacks MyWhites Secret MyGuesses MyFixed"),
        ("mastermind-solver", "Secret Strategy YourBlacks YourWhites FixedBlacks FixedWhites"),
        (
            "connect4 --game 42",
            "Opponent Level GameNumber Opening ShowHint ShowNumbers UpToMove Moves",
        ),
        ("connect4-replay", "GameNumber UpToMove GameMoves"),
        (
            "connect4-challenge --game 42",
            "Questions MyAnswers PracticeMoves PracticeAnswers MyMoves MyResults",
        ),
    ],
)
def test_a_pasted_error_value_spreads_to_no_formula(built, office, tmp_path, command, inputs):
    window = Window(built(command), office)
    for name in inputs.split():
        cell = next(window.model.named(name).cells())
        office.open(with_an_error_in(window.model, cell, tmp_path / f"{name}.xlsx"))
        assert window[str(cell)] == "#N/A"
        assert set(window.errors()) <= {str(cell)}


def with_an_error_in(model, cell, path):
    part, start = model.sheet_parts[cell.sheet], f'<c r="{cell.area.address()}"'
    xml = model.package.parts[part].decode()
    pasted = re.sub(f"{start}[^>]*?(/>|>.*?</c>)", f'{start} t="e"><v>#N/A</v></c>', xml)
    return with_parts_changed(model.path, path, lambda name, data: pasted if name == part else data)


@every_workbook
def test_protection_and_printing(built, command):
    for sheet in styled(built(command)):
        is_worked_on = sheet.title in WORKED_ON and sheet.sheet_state == "visible"
        is_worked_on &= command != "connect4-replay"  # It has a sheet Games too.
        assert sheet.protection.sheet != is_worked_on
        assert not sheet.protection.password
        assert sheet.sheet_properties.pageSetUpPr.fitToPage
        assert sheet.page_setup.fitToHeight == 0


@pytest.mark.parametrize(
    ("command", "inputs"),
    [
        ("mastermind --game 42", "GameNumber Coach AllGuesses OwnCode Friend!B5:H5"),
        ("mastermind-match --game 42", "GameNumber Entries"),
        ("mastermind-helper", "AllRows Revealed"),
        ("mastermind-solver", "Secret Strategy AllAskScores AllFixedScores"),
        (
            "connect4 --game 42",
            "Opponent Level GameNumber Opening ShowHint ShowNumbers UpToMove Entries",
        ),
    ],
)
def test_only_inputs_are_unlocked_and_each_has_validation(built, command, inputs):
    model = model_of(built(command))
    unlocked = set()
    for sheet in styled(built(command)):
        for cell in (
            cell for row in sheet.iter_rows() for cell in row if not cell.protection.locked
        ):
            if not isinstance(cell, openpyxl.cell.MergedCell):
                unlocked.add(Cell(sheet.title, cell.row, cell.column))
                assert any(
                    cell.coordinate in rule for rule in sheet.data_validations.dataValidation
                )
    assert unlocked == {cell for name in inputs.split() for cell in model.area(name).cells()}
