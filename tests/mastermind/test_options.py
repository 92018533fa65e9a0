import openpyxl
import pytest

from tests.engines import Window
from tests.support import ROOT, assert_refused
from xlbuild.mastermind.options import Options, options_from


@pytest.fixture
def template(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "game.toml").write_bytes(text.encode(encoding))
        return tmp_path / "game.toml"

    return write


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("standard", (4, 6, 12, True)),
        ("beginner", (3, 4, 10, False)),
        ("five-by-eight", (5, 8, 12, True)),
        ("bulls-and-cows", (4, 9, 10, False)),
    ],
)
def test_the_shipped_templates_build(run, tmp_path, name, shape):
    path = tmp_path / "game.xlsx"
    assert run("mastermind", "--template", ROOT / "templates" / f"{name}.toml", "-o", path)[
        ::2
    ] == (0, "")
    window = Window(path)
    assert (
        len(window["Secret"]),
        window["Colours"],
        len(window["Blacks"]),
        window["Repeats"],
    ) == shape


def test_flags_override_the_template(template):
    assert options_from(template("pegs = 5\nguesses = 8"), pegs=3, guesses=None) == Options(
        pegs=3, guesses=8
    )


def test_a_template_as_windows_saves_it(template):
    assert options_from(template("Colors = 8\r\n\r\nPEGS = 5\r\n", "utf-8-sig")) == Options(
        pegs=5, colours=8
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("pgs = 4", "did you mean pegs?"),
        ("[mastermind]\npegs = 4", "the keys are title, pegs"),
        ("pegs = 4\nPegs = 5", "set twice"),
        ("pegs: 4", "line 1"),
        ('pegs = "4"', "whole number"),
        ("pegs = true", "whole number"),
        ('repeats = "no"', "true or false"),
        ("game = 2027-01-01", "whole number"),
        ('title = "' + "x" * 41 + '"', "40 characters"),
        ('title = "a\\u0000b"', "plain text"),
        ('palette = ["#FF0000"]', "6 colours"),
        ('colours = 2\npalette = ["red", "#0000FF"]', "'red'"),
        ("zero = true", "needs 10 colours"),
        ('zero = "yes"', "true or false"),
        ("palette = [[1]]", "one plain list"),
        ("pegs" + ".a" * 490 + " = 4", "one plain list"),
        ("palette = " + "[\n" * 5000 + "]\n" * 5000, "one plain list"),
        ("pegs = " + "9" * 5000, "over 1,000 characters"),
        ("#\n" * 50_001, "over 100,000 bytes"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_template_gets_one_line(run, template, tmp_path, text, words):
    assert_refused(
        run("mastermind", "--template", template(text), "-o", tmp_path / "a.xlsx"), words
    )


def test_a_template_that_is_not_utf8_is_named_as_such(run, template):
    assert_refused(run("mastermind", "--template", template("pegs = 4", "utf-16")), "UTF-8")


def test_a_title_may_hold_emoji_and_no_break_spaces(run, template, tmp_path):
    title = "Code\N{NO-BREAK SPACE}club 👨\N{ZERO WIDTH JOINER}🔧"
    run("mastermind", "--template", template(f'title = "{title}"'), "-o", tmp_path / "a.xlsx")
    assert openpyxl.load_workbook(tmp_path / "a.xlsx")["Board"]["B1"].value == title


def test_the_title_stays_text_and_a_dark_peg_gets_a_light_slot(run, template, tmp_path):
    text = 'title = "=1+1"\ncolours = 2\npalette = ["#000000", "#ABCDEF"]'
    run("mastermind", "--template", template(text), "-o", tmp_path / "a.xlsx")
    board = openpyxl.load_workbook(tmp_path / "a.xlsx")["Board"]
    assert (board["B1"].value, board["B1"].data_type) == ("=1+1", "s")
    pegs = {
        rule.dxf.font.color.rgb: rule.dxf.fill for rule in board.conditional_formatting["D3:G3"]
    }
    assert pegs["FF000000"].bgColor.rgb == "FFF4F1EA"
    assert pegs["FFABCDEF"] is None
