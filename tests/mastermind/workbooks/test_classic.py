import json
import re

import openpyxl
import pytest

from tests.appearance import Screen
from tests.engines import FormulasFile, Window, run_in
from tests.scorers import check_pairs
from tests.support import assert_right, edited, model_of, shared_file
from xlbuild import secret_code
from xlbuild.mastermind.checks.classic import classic_row
from xlbuild.mastermind.rules import patterns
from xlbuild.mastermind.screens.classic import PUBLISHED_WARNING
from xlbuild.mastermind.tasks.pairs import sample_pairs

FIXED = "mastermind-classic --game 42"
PUBLISHED = FIXED + " --as-published"


def tidy(formula):
    return re.sub(r"[\s\\]", "", formula).upper()


@pytest.fixture(scope="module")
def document():
    return shared_file("sources/mastermind-board.txt").read_text(encoding="utf-8")


def test_the_published_formulas_to_the_letter(built, document):
    sheet = openpyxl.load_workbook(built(PUBLISHED)).active
    instructions, _, explanations = document.partition("Conditional Rules")
    formulas = [tidy(line) for line in instructions.splitlines() if line.startswith("=")]
    assert formulas[-1].count(")") == formulas[-1].count("(") + 1
    formulas[-1] = formulas[-1][:-1]
    explained = re.findall(r"Column [PQR] -\s+```(.*?)```", explanations, re.DOTALL)
    formulas += [tidy(re.sub(";.*", "", text)) for text in explained]
    cells = [
        "B2",
        "K4",
        "O4",
        "S4",
        "W4",
        "X4",
        "Y4",
        "Z4",
        "F4",
        "G4",
        "H4",
        "I4",
        "P4",
        "Q4",
        "R4",
    ]
    assert [sheet[cell].value.upper() for cell in cells] == formulas


def test_the_formatting_rules_are_the_documented_ones(built, document):
    sheet = openpyxl.load_workbook(built(FIXED)).active
    ours = sorted(
        (
            rule.priority,
            f"CELLVALUE={rule.formula[0]}" if rule.operator == "equal" else f"={rule.formula[0]}",
            str(cells.sqref),
        )
        for cells in sheet.conditional_formatting
        for rule in cells.rules
    )
    rows = [line.split("\t") for line in document.splitlines() if re.match(r"\d\t", line)]
    assert ours == [
        (int(n), tidy(rule), re.sub("[$=]", "", tidy(cells))) for n, rule, _, cells in rows
    ]


def test_the_hiding_rules_hide(built):
    sheet = openpyxl.load_workbook(built(FIXED)).active
    looks = {
        rule.priority: rule.dxf for cells in sheet.conditional_formatting for rule in cells.rules
    }
    hiding = [
        n
        for n, look in sorted(looks.items())
        if look.font and look.font.color.rgb == look.fill.bgColor.rgb
    ]
    assert hiding == [1, 2, 5, 7, 8]


def test_the_validations_are_the_documented_ones(built, document):
    sheet = openpyxl.load_workbook(built(FIXED)).active
    rules = {str(rule.sqref): rule for rule in sheet.data_validations.dataValidation}
    assert {cells: rule.formula1.strip('"') for cells, rule in rules.items()} == {
        **{f"{column}3": f"1,2,3,4,5,6,={column}2" for column in "BCDE"},
        "B4:E14": "1,2,3,4,5,6",
        "I2": "$AC$2:$AC$3",
    }
    assert [cell.value for [cell] in sheet["AC2:AC3"]] == ["Random ON", "OFF"]
    for rule in rules.values():
        assert f"{rule.promptTitle}\n\nand an INPUT MESSAGE of,\n\n{rule.prompt}\n" in document


def test_only_x_to_z_differ_from_the_published_board(built):
    fixed, published = (model_of(built(command)).formulas for command in (FIXED, PUBLISHED))
    changed = {cell for cell in published if fixed[cell] != published[cell]}
    assert changed == set(model_of(built(FIXED)).area("Mastermind!X4:Z14").cells())
    assert fixed["Mastermind", 4, 25] == "=IF(COUNTIFS($B4:C4,D4,$W4:X4,1)<U4,Q4,0)"


def test_as_published_says_so_and_shows_the_fault(run, built, tmp_path):
    assert PUBLISHED_WARNING in run(*PUBLISHED.split(), "-o", tmp_path / "a.xlsx")[2]
    for command, keys, warning in (
        (FIXED, [1, 0, 0, 3], ""),
        (PUBLISHED, [1, 0, 0, 0], PUBLISHED_WARNING),
    ):
        window = Window(built(command))
        window["B3:E4"] = [1, 1, 2, 2, 1, 2, 1, 1]
        assert (window["F4:I4"], window["J1"]) == (keys, warning)


def test_a_wrong_board_is_shown_row_by_row(run, built):
    status, out, _ = run("check", built(PUBLISHED))
    assert status == 1
    assert re.search(r"guesses +(\d \d \d \d / ){10}\d \d \d \d\n", out)


@pytest.mark.slow
@pytest.mark.parametrize(("command", "wrong"), [(FIXED, 0), (PUBLISHED, 3000)])
def test_every_pair(run, built, command, wrong):
    status, out, _ = run("check", built(command), "--exhaustive", "--json")
    report = json.loads(out)
    assert (status, report["tried"], report["wrong"]) == (int(wrong > 0), 1_679_616, wrong)


@pytest.mark.parametrize(
    ("program", "step"),
    [("formualizer", 41), ("office", 41), pytest.param("office", 1, marks=pytest.mark.slow)],
    indirect=["program"],
)
def test_the_patterns(built, program, step):
    """Single edits of the real file find the very faults that the fast copies find."""
    pairs = sorted({*patterns()[::step], ((1, 1, 2, 2), (1, 2, 1, 1))})  # with a known fault
    for command in FIXED, PUBLISHED:
        model = model_of(built(command))
        direct = check_pairs(model, classic_row(model, 10), pairs, run_in(program))
        copied = check_pairs(model, classic_row(model, 10), pairs)
        assert (direct.wrong, direct.example) == (copied.wrong, copied.example)
        assert (direct.wrong > 0) == (command == PUBLISHED)


@pytest.mark.slow
def test_a_sample_in_formulas(built):
    model = model_of(built(FIXED))
    assert_right(
        check_pairs(model, classic_row(model, 0), sample_pairs(4, 6)[::150], run_in(FormulasFile()))
    )


def test_it_opens_frozen_on_its_stored_code(built):
    stored = openpyxl.load_workbook(built(FIXED), data_only=True)
    assert stored.calculation.iterate
    assert [tuple(cell.value for cell in row) for row in stored.active["B2:E3"]] == [
        secret_code(42)
    ] * 2
    assert stored.active["I2"].value == "OFF"


def test_the_frozen_code_survives(built, office, tmp_path):
    window = Window(built(FIXED), office)
    assert window["B3:E3"] == list(secret_code(42))
    dealt = set()
    for _ in range(5):
        window["I2"] = "Random ON"
        dealt.add(tuple(window["B3:E3"]))
    window["I2"] = "OFF"
    code = window["B3:E3"]
    assert len(dealt) > 1
    window["B4:E4"] = code
    office.recalculate()
    assert (window["B3:E3"], window["F4:I4"]) == (code, [1] * 4)
    office.save(tmp_path / "saved.xlsx")
    assert Window(tmp_path / "saved.xlsx", office)["B3:E3"] == code


def test_without_its_stored_code_the_freeze_has_nothing_to_keep(built, office, tmp_path):
    path = edited(built(FIXED), tmp_path / "emptied.xlsx", {})
    assert Window(path, office)["B3:E3"] != list(secret_code(42))


def test_what_a_player_sees(built, tmp_path):
    typed_code = {("Mastermind", 3, column): peg for column, peg in enumerate((1, 1, 2, 2), 2)}
    screen = Screen(edited(built(FIXED), tmp_path / "board.xlsx", typed_code))

    def hidden(cells):
        return [look.colour == look.fill for look in screen[cells]]

    screen["B4:E5"] = [1, 2, 1, 1, 1, 1, 2]
    black, white = ("●", "#000000", "#6B6B6B"), ("○", "#A6A6A6", "#FFFFFF")
    assert screen["F4:H4"] == [black, white, white]
    assert all(hidden("I4:I5") + hidden("F5:I5") + hidden("B3:E3") + hidden("K4:Z4"))
    screen["E5"] = 2
    assert screen["F5:I5"] == [black] * 4
    assert {look.fill for look in screen["B5:E5"]} == {"#FFFF00"}
    assert not any(hidden("B3:E3"))
