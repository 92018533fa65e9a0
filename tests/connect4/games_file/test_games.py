import datetime
import struct
import zipfile

import openpyxl
import pytest
import xlsxwriter

from tests.support import CASES, ROOT, shared_cases, shared_file
from xlbuild.connect4.games_file.games import Game
from xlbuild.connect4.games_file.games import read_games as read
from xlbuild.connect4.games_file.rows import MAX_GAMES
from xlbuild.connect4.rules import replay
from xlbuild.connect4.search.questions import deal_questions
from xlbuild.connect4.workbooks.replay import EXAMPLE_GAMES
from xlbuild.errors import InputError

NAMED = [Game("Ann", "4, 4, 5, 3"), Game("Bob", "7, 1, 7")]
NUMBERED = [Game("Game 1", "4, 4, 5, 3"), Game("Game 2", "7, 1, 7")]


def read_games(path):
    return read(path).games


@pytest.fixture
def workbook(tmp_path):
    def write(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "games.xlsx")
        return tmp_path / "games.xlsx"

    return write


@pytest.mark.parametrize(
    "text",
    [
        'Name,Moves\nAnn,"4, 4, 5, 3"\nBob,"7,1,7"\n',
        "\ufeffNAME,MOVES\r\nAnn,4453\r\n\r\n,\r\nBob,717",
        "name;moves\rAnn;4, 4, 5, 3\rBob;7 1 7",
        "Name,Moves\nAnn,4;4;5;3\nBob,7;1;7",
        "Name\tMoves\nAnn\t4,4,5,3\nBob\t7\N{NO-BREAK SPACE}1 7",
        "Name,Moves\nAnn,4,4,5,3\nBob,7,1,7,",
        "Name,Moves\nAnn,４４５３\nName,Moves\nBob,717",
        "Game | Sequence of Moves |\nAnn | 4, 4, 5, 3 |\nBob | 7, 1, 7 |\nAnd so on...",
        "```\n| Game | **Moves** |\n|:--|--:|\n| Ann | 4, 4, 5, 3 |\n| Bob | 7, 1, 7 |\n```",
        "Connect 4, 2024\nMoves\n\nName,Moves\nAnn,4453\nBob,717\nSource: the club",
        "Winner,Moves,No.,Name\nRed,4453,1,Ann\n,717,2,Bob\n,,3,",
        "Game,Line\nAnn,4453\nBob,717",
        "Name,Züge\nAnn,4 4 5 3\nBob,7 1 7",
        "Who,Moves (1-7)\nAnn,4453\nBob,717",
        "Name,Moves,Sequence\nAnn,4,4453\nBob,3,717",
        "Name,Move 1,Move 2,Move 3,Move 4,Winner\nAnn,4,4,5,3,Red\nBob,7,1,7,,\nTotal,11,5,12,3",
        "name,move_2,move_1,move_3,move_4\nAnn,4,4,5,3.0\nBob,1,7,7,",
        "Game,1,2,3,4\nAnn,4,4,5,3\nBob,7,1,7",
        "Ann,4,4,5,3\nBob,7,1,7",
        "Ann;4;4;5;3\nBob;7;1;7",
        "Ann,,4,4,5,3\nBob,,7,1,7",
        "Ann,4.00e+00,4,5,3\nBob,7E+00,1,7",
        "Club night 2024\nAnn,4453\nBob,717",
        "| Ann | 4, 4, 5, 3 |\n| Bob | 7, 1, 7 |",
        '"Ann" , "4,4,5,3" \n"Bob" , "717"',
        "1,Ann,4453\n2,Bob,717",
        "Ann,4453\nBob,717\nDate,2024-03-05",
        "Ann: 4453\nBob: 717\nPlayers: 12\nDate: 5 March 2024",
    ],
)
def test_every_form_gives_the_same_named_games(text_file, text):
    assert read_games(text_file(text)) == NAMED


@pytest.mark.parametrize("name", ["Total", "Total 2"])
def test_a_game_may_be_called_total(text_file, name):
    games = read_games(text_file(f"Name,Moves\nAnn,717\n{name},4453\nTotal,2"))
    assert games == [("Ann", "7, 1, 7"), (name, "4, 4, 5, 3")]


@pytest.mark.parametrize(
    "text",
    [
        "4453\n717",
        "4,4,5,3\n7,1,7",
        "4 4 5 3\n7 1 7",
        "4\t4\t5\t3\n7\t1\t7",
        "Moves\n4,4,5,3\n7,1,7",
        "moves,winner,pieces\n4453,Unfinished,4\n717,Unfinished,3",
        "1,4453\n2,717",
        "1 | 4, 4, 5, 3\n2 | 7, 1, 7",
        "Game,Moves\n1,4,4,5,3\n2,7,1,7",
        "#,Moves\n1,4453\n2,717",
        "Name,Moves\n,4453\n,717",
        "Move 1,Move 2,Move 3,Move 4\n4,4,5,3\n7,1,7",
        "1,2,3,4,5,6,7,8,9,10\n4,4,5,3\n7,1,7",
    ],
)
def test_every_form_gives_the_same_unnamed_games(text_file, text):
    assert read_games(text_file(text)) == NUMBERED


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1,12,3", [("Game 1", "1, 12, 3")]),
        ("1,2,1,2,1,2,1", [("Game 1", "1, 2, 1, 2, 1, 2, 1")]),
        ("4444444", [("Game 1", "4, 4, 4, 4, 4, 4, 4")]),
        ("8,4\n4,4", [("Game 1", "8, 4"), ("Game 2", "4, 4")]),
        ("4,4,12\n4,4,5", [("Game 1", "4, 4, 12"), ("Game 2", "4, 4, 5")]),
        ("Name,Moves\nAnn,\nBob,12", [("Ann", ""), ("Bob", "1, 2")]),
        ("40\n47", [("Game 1", "4, 0"), ("Game 2", "4, 7")]),
        ("1,2,3\n4,4,5,3", [("Game 1", "1, 2, 3"), ("Game 2", "4, 4, 5, 3")]),
        ("A,1,2\nB,4,4", [("A", "1, 2"), ("B", "4, 4")]),
        ("7,4,4\n8,5\n9,6", [("Game 7", "4, 4"), ("Game 8", "5"), ("Game 9", "6")]),
        ("Game,Moves\n17,44", [("Game 17", "4, 4")]),
        ("First: 44\nSecond: 12", [("First", "4, 4"), ("Second", "1, 2")]),
        ("Name,Moves\nDate: 5 March,445", [("Date: 5 March", "4, 4, 5")]),
        (
            "Game,Name,Column\n1,Al,4\n1,Bo,4\n2,Cy,5\n2,Di,5",
            [("Game 1", "4, 4"), ("Game 2", "5, 5")],
        ),
        ("Date,Moves\n2024-03-14 12:31,44\n2024-03-15 12:31,", [("2024-03-14 12:31", "4, 4")]),
        (
            "Session,Column\n" + "s1,1\ns1,2\n" * 3 + "s1,1\ns2,4",
            [("s1", "1, 2, " * 3 + "1"), ("s2", "4")],
        ),
        ("Moves,445", [("Moves", "4, 4, 5")]),
        ("=HYPERLINK(1),44", [("=HYPERLINK(1)", "4, 4")]),
        ('"Zoë | Ann; Bob",44', [("Zoë | Ann; Bob", "4, 4")]),
    ],
)
def test_odd_and_illegal_games_are_kept(text_file, text, games):
    assert read_games(text_file(text)) == games


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Name,Moves\n\nAnn,5.33372E+41", 3, 'rounded the moves to "5.33372E+41"'),
        ("Ann;5,33372E+41", 1, 'rounded the moves to "5,33372E+41"'),
        ("4453\n5,33372E+41", 2, "rounded"),
        ("5.33372e+41\n4453", 1, "rounded"),
        ("533372252657763" + "0" * 27, 1, "rounded"),
        ('Ann,"533,372,252,657,763,000"', 1, "rounded"),
        ("3344\n3301", 2, "count from 0"),
        ("1,4,4,5\n2,3,3", 1, "a number and a game"),
        ("101,4,4\n205,3,3", 1, "101 is not a column"),
        ("Ann,4,4\n2,3,3", 2, "where the name should"),
        (",".join("5" + "1234567" * 6), 1, "a number and a game"),
        ("1,2,3\n4,4,5", 1, "a header or a game"),
        ("Ann,oops\nBob,4453", 1, "a title, a header or a game"),
        ("Ann,4453\nName,Moves\nBob,717", 1, "above the header"),
        ("Game,1,2\nAnn,12", 2, "the only move, 12"),
        ("Name,Moves,Score\nAnn,4,4,5,3", 2, "which cells are moves"),
        ("x\n44", 1, '"x" is not moves'),
        ("Ann,4,4\nBob,12", 2, "the only move, 12"),
        ("Game,1,2,3\nAnn,4,,5", 2, "move 2 is empty"),
        ("Name,Moves\nAnn,44\n7171717", 3, "where the name should"),
        ("445\nAnn,4453", 1, "where the name should"),
        ('Ann,44\nBob,"4,4\nCy,717', 2, "quote"),
        pytest.param("44\n" + "4" * 20_000, 2, "10,000 characters", id="long line"),
        pytest.param("4" * 400, 1, "1,000 characters", id="long game"),
        pytest.param("n" * 1001 + ",44", 1, "1,000 characters", id="long name"),
        pytest.param("Moves\n" + "a note\n" * 2501, 2502, "2,500 lines of words", id="notes"),
        pytest.param("44\n" * 501, 501, "up to 500 games", id="501 games"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text_file, refusal, text, line, cause):
    message = refusal(text_file(text))
    assert f", line {line}: " in message
    assert cause in message


@pytest.mark.parametrize("text", ["", "\n,,\n", "Name,Moves\n", "Title", "No.,Moves\n1,\n2,"])
def test_no_games(text_file, refusal, text):
    assert "holds no games" in refusal(text_file(text))


def test_files_that_cannot_be_read(tmp_path, refusal):
    path = tmp_path / "games.csv"
    assert "No such file" in refusal(path)
    path.write_bytes("Zoë,4453".encode("cp1252"))
    assert "Save it as CSV UTF-8" in refusal(path)
    assert "Save it as .xlsx" in refusal(path.rename(tmp_path / "games.ods"))


def test_the_most_games(text_file):
    assert len(read_games(text_file("Moves\n" + "4453\n" * MAX_GAMES))) == MAX_GAMES


def test_a_large_file_is_refused_at_the_limit(text_file, refusal):
    assert "line 25001: more than 25,000 filled rows" in refusal(text_file("4453\n" * 100_000))


def test_spare_rows_with_numbers_like_moves(text_file):
    spares = "".join(f"{number},,\n" for number in range(3, 2001))
    assert read_games(text_file("No.,Name,Moves\n1,Ann,4453\n2,Bob,717\n" + spares)) == NAMED


def test_empty_lines_are_counted(text_file, refusal):
    assert ", line 200003: " in refusal(text_file("445\n" + ",,\n\n" * 100_000 + "---\n4 4 z"))


def test_a_game_of_over_42_moves_gets_a_note(text_file):
    full = "1234567" * 6
    assert read(text_file(f"Ann,{full}")).notes == []
    (note,) = read(text_file(f"Ann,{full}\nBob,{full}4")).notes
    assert '"Bob" has over 42 moves' in note


TWO_TABLES = "Name,Moves,,Name,Moves\nCy,11,,Ann,4453\nDi,22,,Bob,717"


@pytest.mark.parametrize(
    ("text", "column", "games"),
    [
        ("Name,Opening,Moves\nAnn,11,4453\nBob,22,717", "moves", NAMED),
        ("Name,Opening,Moves\nAnn,4453,11\nBob,717,22", "Opening", NAMED),
        ("Wer;Züge\nAnn;4453\nBob;717", "ZÜGE", NAMED),
        ("Wer;Züge\nAnn;4453\nBob;717", "b", NAMED),
        (TWO_TABLES, "E", NAMED),
        ("1,4,4,5,3\n2,7,1,7", "B", NUMBERED),
        ("1,4\n2,3", "A", [("Game 1", "1, 4"), ("Game 2", "2, 3")]),
        ("4455\n667", "A", [("Game 1", "4, 4, 5, 5"), ("Game 2", "6, 6, 7")]),
        ('[{"x": 4, "y": 1}, {"x": 4, "y": 2}]', "x", [("Game 1", "4, 4")]),
    ],
)
def test_the_user_may_choose_the_column(text_file, text, column, games):
    assert read(text_file(text), moves_column=column).games == games


@pytest.mark.parametrize(
    ("column", "cause"),
    [("Moves", "--moves-column B or E"), ("Line", "no filled column"), ("C", "no filled column")],
)
def test_a_choice_must_be_one_filled_column(text_file, column, cause):
    with pytest.raises(InputError, match=cause):
        read(text_file(TWO_TABLES), moves_column=column)


@pytest.mark.parametrize(
    ("labels", "games"), [(["Ann", "Bob"], NAMED), ([1, 2], NUMBERED), ([], NUMBERED)]
)
def test_a_hand_out_gives_only_its_questions(tmp_path, labels, games):
    with xlsxwriter.Workbook(tmp_path / "hand-out.xlsx") as book:
        book.add_worksheet("Games").write_row("A1", ["Worked", "1, 2, 1, 2, 1, 2, 1"])
        sheet = book.add_worksheet("Ann's Q&A")
        sheet.write_row("B4", ["Game", "Moves", "Winner"])
        sheet.write_column("B5", labels)
        sheet.write_column("C5", [game.moves for game in games])
        sheet.write_row("B8", ["Practice", "4, 4, 5, 5, 6, 6, 7", "Red"])
        book.define_name("Questions", "='Ann''s Q&A'!$C$5:$C$6")
    assert read_games(tmp_path / "hand-out.xlsx") == games


def test_a_real_hand_out_gives_its_questions_whatever_its_sheet_is_called(built, tmp_path):
    path, renamed = built("connect4-challenge --game 42"), tmp_path / "renamed.xlsx"
    with zipfile.ZipFile(path) as saved, zipfile.ZipFile(renamed, "w") as copy:
        assert b'<sheet name="Games"' in saved.read("xl/workbook.xml")
        for name in saved.namelist():
            part = saved.read(name).replace(b'<sheet name="Games"', b'<sheet name="Mine"')
            copy.writestr(name, part.replace(b"Games!", b"Mine!"))
    for each in path, renamed:
        assert [game.moves for game in read_games(each)] == deal_questions(42)


@pytest.mark.parametrize(
    "sheets",
    [
        {"Sheet": [["Ann", 4453], ["Bob", "7, 1, 7"]]},
        {"Sheet": [["Club night"], [], [None, "Ann", 4, 4, 5, 3], [None, "Bob", 7, 1, 7.0]]},
        {"Sheet": [["Game", 1, 2, 3, 4], ["Ann", 4, 4, 5, 3], ["Bob", 7, 1, 7]]},
        {"Cover": [["Club night"]], "Log": [["Ann", 4453], ["Bob", 717]]},
        {"Old": [["Cy", 1111]], "games": [["Ann", 4453], ["Bob", 717]]},
    ],
)
def test_workbooks(workbook, sheets):
    assert read_games(workbook(**sheets)) == NAMED


def test_a_workbook_like_our_own(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "replay.xlsx") as book:
        book.add_worksheet("Work").write("C3", "4, 4, 5, 3")
        sheet = book.add_worksheet("Games")
        sheet.write("B1", "Connect 4 games")
        sheet.write_row("B2", ["Red", "Yellow", "Draw", "Unfinished"])
        sheet.write_row("B3", [1, 2, 3, 4])
        sheet.write_row("B5", ["No.", "Name", "Moves", "Winner", "Pieces", "Column", "Row"])
        sheet.write_column("B6", range(1, 551))
        sheet.write_row("C6", ["Ann", "4453", "Unfinished", 4, 3, "A"])
        sheet.write_formula("D8", '=71&"7"', None, "717")
    assert read_games(tmp_path / "replay.xlsx") == [NAMED[0], ("Game 3", "7, 1, 7")]


def test_a_name_that_became_a_formula_stays_text(workbook):
    assert read_games(workbook(Sheet=[["=HYPERLINK(1)", 44]])) == [("=HYPERLINK(1)", "4, 4")]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (5333722526577634, 'rounded the moves to "5.33372E+15"'),
        (5.33372252657763e41, 'rounded the moves to "5.33372E+41"'),
        (datetime.date(2005, 4, 4), "made a date"),
        ("=A1&A2", "formula with no value"),
    ],
)
def test_cells_that_have_lost_their_moves(workbook, refusal, moves, cause):
    message = refusal(workbook(Sheet=[["Name", "Moves"], [], ["Ann", moves]]))
    assert "line 3" in message
    assert cause in message


def test_an_error_in_a_cell_is_not_taken_for_the_end_of_the_game(workbook, refusal):
    assert "an error value" in refusal(workbook(Sheet=[["Ann", 4, 4, 5, "#N/A"]]))


def test_a_sheet_with_a_move_to_a_row(workbook):
    log = [
        ["Game", "Column"],
        *(["Ann", int(c)] for c in "4453"),
        *(["Bob", int(c)] for c in "717"),
    ]
    assert read_games(workbook(Cover=[["Club night"]], Log=log)) == NAMED


def test_a_coloured_cell_in_the_last_row_is_no_game(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "games.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["4453", "717"])
        sheet.write_blank("A1048576", None, book.add_format({"bg_color": "red"}))
    assert read_games(tmp_path / "games.xlsx") == NUMBERED


@pytest.mark.parametrize("name", ["two-games.ods", "two-games.xls"])
def test_other_kinds_of_workbook(name):
    assert read_games(CASES / "games-files" / name) == NAMED


def test_an_error_in_an_old_workbook_is_not_an_empty_game(refusal):
    assert ", line 3: " in refusal(CASES / "games-files" / "error-cell.xls")


def binary_workbook(path, rows):
    """The least .xlsb that holds the rows. None stands for the error #N/A."""

    def record(kind, data=b""):
        return (
            bytes([kind] if kind < 128 else [kind % 128 + 128, kind // 128])
            + bytes([len(data)])
            + data
        )

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    sheet = record(129) + record(148, struct.pack("<4I", 0, len(rows) - 1, 0, 1)) + record(145)
    for line, row in enumerate(rows):
        sheet += record(0, struct.pack("<I13x", line))
        for column, value in enumerate(row):
            cell = struct.pack("<I4x", column)
            sheet += record(6, cell + text(value)) if value else record(3, cell + b"\x2a")
    listed = record(156, struct.pack("<2I", 0, 1) + text("rId1") + text("Log"))
    link = '<Relationships><Relationship Id="rId1" Target="worksheets/sheet1.bin"/></Relationships>'
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("xl/workbook.bin", listed + record(144) + record(132))
        book.writestr("xl/_rels/workbook.bin.rels", link)
        book.writestr("xl/worksheets/sheet1.bin", sheet + record(146))
    return path


def test_a_binary_workbook(tmp_path, refusal):
    path, rows = tmp_path / "games.xlsb", [["Name", "Moves"], ["Ann", "4453"], ["Bob", "717"]]
    assert read_games(binary_workbook(path, rows)) == NAMED
    assert "an error value" in refusal(binary_workbook(path, [*rows, ["Cy", None]]))


def test_a_hand_out_saved_as_opendocument():
    assert read_games(CASES / "games-files" / "hand-out.ods") == NAMED


@pytest.mark.parametrize("release", ["1", "2"])
def test_a_saved_replay_workbook(release):
    path = ROOT / "tests" / "released" / release / "connect4-replay.xlsx"
    assert tuple(read_games(path)) == EXAMPLE_GAMES


def test_fifteen_digits_are_exact(workbook):
    assert read_games(workbook(Sheet=[[533372252657763]]))[0].moves == ", ".join("533372252657763")


def test_two_sheets_of_games_are_refused(workbook, refusal):
    assert "sheets May and June" in refusal(workbook(May=[[4453]], June=[[7171]]))


def test_the_template():
    games = read_games(ROOT / "templates" / "connect4-games.csv")
    assert [replay(game.moves).winner for game in games] == ["Red", "Yellow", "Red", "Unfinished"]


def test_the_documented_table(text_file):
    case = shared_file("sources/connect4-case.txt").read_text(encoding="utf-8")
    pasted = case[: case.index("The model that I ended up building")]
    expected = [", ".join(row["moves"]) for row in shared_cases("connect4-games.csv")[:3]]
    assert read_games(text_file(pasted)) == [
        (f"Game {number}", moves) for number, moves in enumerate(expected, start=1)
    ]


@pytest.mark.parametrize(
    "name", ["connect4-games.csv", "connect4-pons-games.csv", "connect4-pons-positions.csv"]
)
def test_the_shared_cases(text_file, name):
    lines = shared_file(f"cases/{name}").read_text(encoding="utf-8").splitlines()
    games = read_games(text_file("\n".join(lines[: MAX_GAMES + 1])))
    expected = [", ".join(row["moves"]) for row in shared_cases(name)[:MAX_GAMES]]
    assert [game.moves for game in games] == expected
