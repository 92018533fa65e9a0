import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engines import Window, fast_alone, run_in
from tests.support import (
    ROOT,
    assert_refused,
    assert_right,
    in_programs,
    model_of,
    own_cases,
    shared_cases,
)
from xlbuild.connect4.checks.replay import games_play, results, work_play
from xlbuild.connect4.formulas.referee import ROUNDED_NOTE
from xlbuild.connect4.games_file.games import read_games
from xlbuild.connect4.rules import replay
from xlbuild.connect4.tasks.sample_games import line_wins, random_game
from xlbuild.connect4.workbooks.replay import EXAMPLE_GAMES
from xlbuild.engine.reading.cells import in_rows
from xlbuild.verdicts.scenarios import check_scenarios

AWKWARD = [
    "1,12,3",
    "1,2x,3",
    "x1 2",
    "4 4 ",
    ",",
    "4453,",
    "#",
    "1#",
    "*",
    "1,,2",
    "0",
    "4\xa04",
    "1" * 99,
]


@pytest.fixture(scope="module")
def model(built):
    return model_of(built("connect4-replay"))


@pytest.fixture(scope="module")
def window(model):
    return Window(model.path)


def judge(model, games, rows=30, **options):
    """Feeds the games through the first rows of the Games sheet."""
    games = games + [""] * (-len(games) % rows)
    plays = list(map(games_play, in_rows(games, rows)))
    areas = {name: model.named(name).rows(0, rows) for name in ("GameMoves", "Results", "Notes")}
    return check_scenarios(model, "Games", plays, areas=areas, by_row=True, **options)


@in_programs("formualizer", pytest.param("formulas", marks=pytest.mark.slow), "office")
def test_the_known_games(model, program):
    games = [case["moves"] for case in own_cases("connect4-games.csv")]
    assert_right(judge(model, games + AWKWARD, rows=1, choose=run_in(program)))


@in_programs("formualizer", "office")
def test_every_line_and_seeded_games(model, program):
    games = [*line_wins(), *map(random_game, range(300))]
    assert {replay(game).winner for game in games} >= {"Red", "Yellow", "Unfinished", "Illegal"}
    assert_right(judge(model, games, choose=run_in(program)))


@pytest.mark.slow
def test_the_pons_games(model):
    games = [case["moves"] for case in shared_cases("connect4-pons-games.csv")]
    assert_right(judge(model, games, choose=fast_alone), 3360)


@settings(max_examples=30)
@given(st.lists(st.text("1234480x#*? ,;", max_size=16), min_size=30, max_size=30))
def test_any_text_is_read_as_python_reads_it(window, games):
    window["GameMoves"] = games
    expected = games_play(games).expected
    assert (window["Results"], window["Notes"]) == (expected["Results"], expected["Notes"])


@in_programs("formualizer", "office")
def test_no_input_gives_an_error(model, program):
    window = Window(model.path, program)
    window["GameMoves"] = [4453, 5.33372e41, 2.5, *AWKWARD]
    assert window["Results"][:8] == [*results("4453"), "Illegal", 0, "", ""]
    assert window["Notes"][1] == ROUNDED_NOTE
    for number, up_to in (2, 0), (0, -1), ("x", "x"), (31, 2.5), (30, 99), ("1", "2"):
        window["GameNumber"], window["UpToMove"] = number, up_to
        assert window.errors() == {}
    assert [move for move in window["Board"] if move] == [2, 1]


@in_programs("formualizer", "office")
def test_the_work_sheet(model, program):
    plays = [
        work_play(game.moves, row, row % 2 * 9) for row, game in enumerate(EXAMPLE_GAMES, start=1)
    ]
    assert_right(check_scenarios(model, "Work", plays, run_in(program)))


def test_the_documented_layout(model):
    names = ("Moves", "Winner", "Pieces", "FinalColumn", "FinalRow", "Board")
    assert [str(model.named(name)) for name in names] == [
        f"Work!{a}" for a in ("C3", "B6", "C6", "D6", "E6", "B9:H14")
    ]


def test_the_examples_show_what_their_names_say(model):
    rising, falling, draw, last_move, five, two, overflow = (
        replay(g.moves) for g in EXAMPLE_GAMES[3:]
    )
    assert len({column - row for column, row in rising.winning}) == 1
    assert len({column + row for column, row in falling.winning}) == 1
    assert (draw.winner, last_move.winner, last_move.pieces) == ("Draw", "Yellow", 42)
    assert (len(five.winning), len(two.winning), overflow.winner) == (5, 7, "Illegal")
    assert Window(model.path)["Games!D3:H3"] == [3, 5, 1, 0, 1]


def test_a_games_file_is_printed_and_written_as_text(run, tmp_path):
    (tmp_path / "games.csv").write_text(
        'name,moves\n=HYPERLINK(1),7171717\nZoë,"1,12,3"\n', encoding="utf-8"
    )
    status, out, _ = run("connect4-replay", tmp_path / "games.csv", "-o", tmp_path / "a.xlsx")
    assert status == 0
    assert [" ".join(line.split()) for line in out.splitlines()[1:3]] == [
        "=HYPERLINK(1) Red 7 7 D",
        "Zoë Illegal 1 1 A Move 2: 12 is no column.",
    ]
    games = openpyxl.load_workbook(tmp_path / "a.xlsx")["Games"]
    assert (games["B6"].value, games["B6"].data_type) == ("=HYPERLINK(1)", "s")
    assert {games.cell(row, 3).number_format for row in range(6, 28)} == {"@"}


@pytest.mark.parametrize("control", ["\0", "\x1b", "\uffff", "_x000D_"])
def test_a_control_character_becomes_a_space(run, tmp_path, control):
    (tmp_path / "games.csv").write_text(f"Name,Moves\nA{control}B,445{control}", encoding="utf-8")
    run("connect4-replay", tmp_path / "games.csv", "-o", tmp_path / "a.xlsx")
    assert Window(tmp_path / "a.xlsx")["Games!B6:D6"] == ["A B", "4, 4, 5", "Unfinished"]


def test_our_own_workbook_and_the_template_are_games_files(model):
    assert tuple(read_games(model.path).games) == EXAMPLE_GAMES
    assert read_games(ROOT / "templates" / "connect4-games.csv").games


@pytest.mark.slow
def test_the_largest_file(run, tmp_path):
    games = [game for seed in range(900) if "7" in (game := random_game(4 * seed))][:501]
    for count in 501, 500:
        (tmp_path / "games.txt").write_text(
            "".join(f"G{n} | {g}\n" for n, g in enumerate(games[:count]))
        )
        result = run("connect4-replay", tmp_path / "games.txt", "-o", tmp_path / "a.xlsx")
        if count == 501:
            assert_refused(result, "500")
    assert Window(tmp_path / "a.xlsx")["Results"][:2000] == [
        v for game in games[:500] for v in results(game)
    ]
