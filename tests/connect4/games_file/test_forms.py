"""Two games, as programs, datasets, sites and people record them."""

import json
from itertools import product

import pytest

from tests.support import CASES, own_cases
from xlbuild.connect4.games_file.games import read_games

FIRST, SECOND = "4455667", "12121232"
BOTH = [FIRST, SECOND]
MAY_BE_REFUSED_AND_IS = {
    "name-then-moves.txt": "could end in a game number or a move",
    "a-column-for-each-player.csv": "in order of play",
    "steps-with-boards.json": "Write moves as",
}


def moves_in(path, first_column=1):
    return [game.moves.replace(", ", "") for game in read_games(path, first_column).games]


def written(game, move, separator=" "):
    """Each move by a pattern, in which the fields are those of `fields`."""
    return separator.join(move.format(**each) for each in fields(game))


def fields(game):
    for place, digit in enumerate(game):
        row, colour = game[: place + 1].count(digit), ("Red", "Yellow")[place % 2]
        yield {
            **{"digit": digit, "letter": "abcdefg"[int(digit) - 1], "row": row, "down": 6 - row},
            **{"colour": colour, "c": colour[0], "mark": "XO"[place % 2], "p": place % 2 + 1},
            **{"n": place + 1, "ply": place, "pair": place // 2 + 1, "p0": place % 2},
            **{"who": ("Ann", "Bob")[place % 2], "game": BOTH.index(game) + 1},
            "opening": f"{place // 2 + 1}. " * (place % 2 == 0),
        }


@pytest.mark.parametrize("case", own_cases("games-files.csv"), ids=lambda case: case["file"])
def test_the_cases(case, refusal):
    path, first_column = CASES / "games-files" / case["file"], 0 if case["flags"] else 1
    if case["games"].startswith("refused: "):
        cause = case["games"].removeprefix("refused: ").removeprefix("names ")
        assert all(part in refusal(path, first_column) for part in cause.split(" on "))
    elif case["file"] in MAY_BE_REFUSED_AND_IS:
        assert case["games"].endswith(" or refused")
        assert MAY_BE_REFUSED_AND_IS[case["file"]] in refusal(path, first_column)
    else:
        assert moves_in(path, first_column) == case["games"].removesuffix(" or refused").split()


MOVES = [
    *("{digit}", "{letter}", "{letter}{row}", "{c}{digit}", "{digit}{c}", "{c}{letter}"),
    *("{letter}_{colour}", "{colour}:{digit}", "{colour} {digit}", "{mark}:{letter}{row}"),
    *("P{p}-{digit}", "{n}. {digit}", "{n}.{letter}{row}", "{n}) {c}{digit}", "{opening}{digit}"),
    *("{opening}{letter}{row}", "'{letter}'", "({colour} {digit})", "{digit} ({colour})"),
]
GAME_ROWS = [
    ("", "{moves}"),
    ("", "[{moves}]"),
    ("", "{moves} {result}"),
    ("", "{name}: {moves}"),
    ("", '{name},"{moves}",{winner}'),
    ("", "{name},{moves},{winner}"),
    ("", '{number},{name},"{moves}",{count}'),
    ("Club night 2024\n\nGame,Moves\n", "{name},{moves}"),
    ("Name,Moves,Winner\n", "{name},{moves},{winner}"),
    ("id\twinner\tmoves\tline\n", "{number}\t{winner}\t{count}\t{moves}"),
    ("| Game | Moves | Score |\n|---|---|---|\n", "| {name} | {moves} | -3 |"),
]


@pytest.mark.parametrize("share", [9, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("header", "row"), GAME_ROWS, ids=range(len(GAME_ROWS)))
def test_a_game_to_a_row(text_file, header, row, share):
    about = [
        {"name": "First", "number": 1, "winner": "Red", "result": "1-0", "count": 7},
        {"name": "Second", "number": 2, "winner": "Yellow", "result": "0-1", "count": 8},
    ]
    forms = [*product(MOVES, (" ", ",", ", "), (str.upper, str.lower))]
    for move, separator, case in forms[len(row) % share :: share]:
        rows = (
            row.format(moves=written(game, move, separator), **facts)
            for game, facts in zip(BOTH, about, strict=True)
        )
        text = case(header + "\n".join(rows))
        assert moves_in(text_file(text)) == BOTH, text


@pytest.mark.parametrize(
    ("header", "move"),
    [
        ("Game,Column", "{game},{digit}"),
        ("Game,Move", "{game},{letter}{row}"),
        ("Game,Moves", "Game {game},{digit}"),
        ("id,move", "{game},{digit}"),
        ("Game,Move,Player,Column", "{game},{n},{colour},{digit}"),
        ("Game,Move,Player,Position", "{game},{n},{colour},{letter}{row}"),
        ("Game,Move #,Colour,Move", "{game},{pair},{c},{letter}"),
        ("Game,Turn,Column", "{game},{colour},{digit}"),
        ("game_id,move_number,player,row,col,winner", "g{game},{n},{p},{down},{digit},1"),
        ("gameId,ply,player,action,reward", "100{game},{ply},{p0},{digit},0.0"),
        (",episode,step,action,score", "{ply},{game},{ply},{digit},-2"),
        ("Column,Row,Player,Game", "{digit},{row},{who},{game}"),
        ("Session,Who,Column", "s{game},{colour},{digit}"),
        ("Turn,Player,Column", "{n},{mark},{digit}"),
        ("Move,Column", "{n},{digit}"),
        ("time,turn,move", "12:00:0{n},{n},{digit}"),
        ("", "{n}. {digit}"),
        ("", "{n} {colour} {digit}"),
        ("", "{n},{colour},{digit}"),
        ("", "{game},{n},{colour},{digit}"),
        ("", "g{game},{colour},{letter}{row}"),
        ("", "Move {n}: {colour} {digit}"),
        ("", "Move {n}: {colour} plays column {digit}"),
        ("", "Ply #{n}: {colour} drops in col {digit}"),
        ("", "{n}. Player {p} -> {letter}{row}"),
    ],
)
def test_a_move_to_a_row(text_file, header, move):
    text = "\n".join([header, *(written(game, move, "\n") for game in BOTH)])
    for saved in text, "Club night\n\n" + text.replace(",", ";").upper(), text.replace(",", "\t"):
        assert moves_in(text_file(saved)) == BOTH, saved
    assert moves_in(text_file(text.replace("\n", "\r\n\r\n"))) == BOTH


@pytest.mark.parametrize(
    "move",
    ["{digit}", "{letter}", "{letter}{row}", "{c}{digit}", "{colour},{digit}", "{digit},{c}"],
)
def test_a_move_to_a_line(text_file, move):
    first, second = (written(game, move, "\n") for game in BOTH)
    assert moves_in(text_file(f"My game\n{first}\nRed wins!")) == [FIRST]
    assert moves_in(text_file(first.replace("\n", "\n\n", 1))) == [FIRST]
    assert moves_in(text_file(f"{first}\n\n{second}")) == BOTH
    assert moves_in(text_file(f"Game 1\n{first}\nGame 2\n{second}")) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "4-4-5-5-6-6-7\n1-2-1-2-1-2-3-2",
        "4 > 4 > 5 > 5 > 6 > 6 > 7\n1 -> 2 -> 1 -> 2 -> 1 -> 2 -> 3 -> 2",
        "4/4/5/5/6/6/7\n1|2|1|2|1|2|3|2",
        "(4, 4, 5, 5, 6, 6, 7)\n{1 2 1 2 1 2 3 2}",
        "d1d2e1e2f1f2g1\na1b1a2b2a3b3c1b4",
        "DdEeFfG\nAbAbAbCb",
        "R4Y4R5Y5R6Y6R7\nR1Y2R1Y2R1Y2R3Y2",
        "1. 4455667\n2. 12121232",
        "1 4455667\n2 12121232",
        "Game 1 4455667\nGame 2 12121232",
        "# Club night\n4455667\n# The return\n12121232",
        "1. d1 d2\n2. e1 e2\n3. f1 f2\n4. g1\n\n1. a1 b1\n2. a2 b2\n3. a3 b3\n4. c1 b4",
        "1. d1 d2\n2. e1 e2\n3. f1 f2\n4. g1#\n\n1. a1 b1\n2. a2 b2\n3. a3 b3\n4. c1?? b4",
        "1 d1 d2\n2 e1 e2\n3 f1+ f2\n4 g1\n\n1 a1 b1\n2 a2 b2\n3 a3 b3\n4 c1?! b4",
        "🔴4 🟡4 🔴5 🟡5 🔴6 🟡6 🔴7\n🔴1 🟡2 🔴1 🟡2 🔴1 🟡2 🔴3 🟡2",
        '[Event "Club"]\n1. d1 d2 2. e1 e2\n3. f1 f2 4. g1 1-0\n[Round "2"]\n1. ABABABCB',
        "4455667 18\n12121232 -4",
        "4455667 1\n12121232 2",
        "4455667,1,7\n12121232,2,8",
        "4455667\t0.53\n12121232\t-0.25",
        "ddeeffg +1\nabababcb -1",
        "4 4 5 5 6 6 7 -2\n1 2 1 2 1 2 3 2 11",
        "4,4,5,5,6,6,7,7\n1,2,1,2,1,2,3,2,8",
        "Ann,4,4,5,5,6,6,7\nBob,1,2,1,2,1,2,3,2\nTotal,5,6,6,7,7,8,10,2",
        "4,4,5,5,6,6,7,1\n1,2,1,2,1,2,3,2,2",
        "4,4,5,5,6,6,7,Red,7\n1,2,1,2,1,2,3,2,Yellow,8",
        "Ann,7,4,4,5,5,6,6,7\nBob,8,1,2,1,2,1,2,3,2",
        "Ann,Bob,4,4,5,5,6,6,7,Ann\nCy,Ed,1,2,1,2,1,2,3,2,Ed",
        "Ann,4,4,5,5,6,6,7,,Red wins\nBob,1,2,1,2,1,2,3,2,Yellow wins",
        "Ann,[4, 4, 5, 5, 6, 6, 7],3\nBob,[1, 2, 1, 2, 1, 2, 3, 2],5",
        "2024-01-05 12:31,Abe,1523,4455667\n2024-01-06 14:15,Ed,1611,12121232",
        "position,score\n4455667,18\n12121232,-4",
        "pos score\n4455667 18\n12121232 -4",
        "Moves\n4455667 18\n12121232 -4",
        "Game,Winner\n4455667,Red\n12121232,Yellow",
        "Name,Moves,Game\nAnn,7,4455667\nBob,8,12121232",
        "Name,Moves,Record\nAnn,7,4,4,5,5,6,6,7\nBob,8,1,2,1,2,1,2,3,2",
        "Red: Ann\nYellow: Bob\nMoves: 4455667\nWinner: Red\nRed: Cy\nMoves: 12121232",
        "Moves,Line\n7,4455667\n8,12121232",
        "Moves,Line\nRed,4455667\nYellow,12121232",
        "num_moves,winner,move_history\n7,1,4455667\n8,2,12121232",
        "Red,Yellow,First player,Moves\nAnn,Bob,Red,4455667\nBob,Ann,1,12121232",
        "Name,1st,2nd,3rd,4th,5th,6th,7th,8th\nAnn,4,4,5,5,6,6,7\nBob,1,2,1,2,1,2,3,2",
        "V1,V2,V3,V4,V5,V6,V7,V8\n4,4,5,5,6,6,7\n1,2,1,2,1,2,3,2",
        "Name,Opening,Moves\nAnn,Centre,4455667\nBob,Edge,12121232",
        "Name,Opening,Moves\nAnn,44,4455667\nBob,12,12121232",
        "Name,Student ID,Age,Moves\nAnn,1234567,12,4455667\nBob,2345671,13,12121232",
        "Yellow first,Moves\nFALSE,4455667\nno,12121232",
        "Red 4, Blue 4, Red 5, Blue 5, Red 6, Blue 6, Red 7\n1R 2B 1R 2B 1R 2B 3R 2B",
        "A: d d e e f f g\nB: a b a b a b c b",
        "game1 = [4,4,5,5,6,6,7]\ngame2 = [1,2,1,2,1,2,3,2]",
        "4,4,5,5,6,6,7 # won, 1, 2\n# e.g. 4,4,5,5\n12121232 // Bob, with 4 in a row",
        "Ann v Bob\n4455667 (7 moves)\nCy v Di\n12121232 Di won\n\nRed wins: 1",
        "Round,1\nAnn,4455667\nSemi-finals\nBob,12121232\nRed,1\nYellow,1\nLongest,8",
        "Game 1\n4 4 5 5\n6 6 7\nGame 2\n1 2 1 2\n1 2 3 2",
        "4,4,5,5,6,6,7,\n1,2,1,2,1,2,3,2",
    ],
)
def test_other_forms(text_file, text):
    assert moves_in(text_file(text)) == BOTH


def numbers(game):
    return [*map(int, game)]


def objects(game):
    return [{"player": f["colour"], "col": int(f["digit"]), "row": f["down"]} for f in fields(game)]


@pytest.mark.parametrize(
    "value",
    [
        BOTH,
        [*map(int, BOTH)],
        [[*map(float, game)] for game in BOTH],
        [*map(numbers, BOTH)],
        [[*game] for game in BOTH],
        [written(game, "{letter}{row}").split() for game in BOTH],
        [*map(objects, BOTH)],
        [{"name": "Same", "moves": objects(game), "winner": "Red"} for game in BOTH],
        [{"moves": len(game), "history": numbers(game), "board": [[0] * 7] * 6} for game in BOTH],
        [{"players": [{"name": "Ann"}], "line": game, "score": -2} for game in BOTH],
        [{"moves": [[f["c"], int(f["digit"])] for f in fields(game)]} for game in BOTH],
        [[[int(f["digit"]), f["colour"]] for f in fields(game)] for game in BOTH],
        [{"game": BOTH.index(game), "column": int(digit)} for game in BOTH for digit in game],
        {"name": "Club", "version": 2, "games": [{"moves": numbers(game)} for game in BOTH]},
        {"First": numbers(FIRST), "Second": numbers(SECOND)},
        [{"game": {"moves": game, "results": [1, 0]}} for game in BOTH],
        {"a": {"moves": FIRST}, "b": {"moves": SECOND}},
    ],
)
def test_json(text_file, value):
    assert moves_in(text_file(json.dumps(value))) == BOTH
    assert moves_in(text_file(json.dumps(value, indent=2))) == BOTH
    if isinstance(value, list):
        assert moves_in(text_file("\n".join(map(json.dumps, value)))) == BOTH


@pytest.mark.parametrize(
    "value", [numbers(FIRST), [*"ddeeffg"], objects(FIRST), {"id": 7, "moves": objects(FIRST)}]
)
def test_json_of_one_game(text_file, value):
    for indent in None, 2:
        assert moves_in(text_file(json.dumps(value, indent=indent))) == [FIRST]


@pytest.mark.parametrize("text", ["3344556", "3\n3\n4\n4\n5\n5\n6", "[[3,3,4,4,5,5,6]]", "DDEEFFG"])
def test_columns_from_zero(text_file, text):
    assert moves_in(text_file(text), first_column=0) == [FIRST]


def test_columns_from_one_are_not_read_from_zero(text_file, refusal):
    assert "drop --first-column 0" in refusal(text_file(FIRST), first_column=0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Y4,R4,Y5", "Yellow starts"),
        ("D_Yellow D_Red", "Yellow starts"),
        ("Player,Column\nYellow,4\nRed,4", "Yellow starts"),
        ("Player,Colour,Column\nAnn,Yellow,4\nBob,Red,4", "Yellow starts"),
        ("Who,Column\nYellow,4\nRed,4", "Yellow starts"),
        ("Yellow,4\nRed,4\nYellow,5", "Yellow starts"),
        ("Starter,Moves\nRed,445\nY,445", "Yellow starts"),
        ("First player: Yellow\n4455667", "Yellow starts"),
        ('{"firstPlayer": "yellow", "games": [[4, 4, 5]]}', "Yellow starts"),
        ('[{"moves": [{"color": "yellow", "column": 4}]}]', "Yellow starts"),
        ("Player,Column\n2,4\n1,4", "Red always starts"),
        ("Player,Column\n1,4\n0,4", "Red always starts"),
        ("o:d1 x:d2", "Red always starts"),
        ("R4,Y4,Y5", 'move 3 is by "yellow", out of turn'),
        ("Player,Column\nAnn,4\nAnn,4", "out of turn"),
        ("d1 d3", "would land in row 2"),
        ("d1 d2\ne1 e2\nd3 d4", "would land in row 1"),
        ("Row,Column\n5,4\n5,4", "would land in row 2"),
        ("1. d1 d2 3. e1 e2", "numbered 3 where 2 is due"),
        ("Turn,Column\n1,4\n2,4\n4,5", "numbered 4 where 3 is due"),
        ("4 oops 5\n44", '"oops" is not a move. Write moves as'),
        ("Ann,4,4,oops,5,3", '"oops" is not a move'),
        ("Ann,4,4,oops\nBob,4,4,5", '"oops" is not a move'),
        ("Name,Moves\nAnn,no\nBob,44", '"no" is not a move'),
        ("Name,Moves\nAnn,bad\nBob,44", "letters where other moves are digits"),
        ("DDEEHFG\nABAB", '"DDEEHFG" is not a move'),
        ("x,4\n4,4", "two columns"),
        ("4,x,5", "two columns"),
        ("1,6,4,6,2,6,3,6", 'a number and a game to a row "6 4 6 2 6 3 6"'),
        ("1,4,4,5", "a number and a game to a row"),
        ("4,4,5,\n5,3,1,2", 'several lines "4 4 5 5 3 1 2"'),
        ("Name,Wins\nAnn,123\nBob,45", "which column holds the moves"),
        ("4455667\nAnn played d1 d2", "is not a move"),
        ("Ann,,4,5,5,Red\nBob,1,2,1,2,3", "add a header"),
        ("Name,Moves\nAnn,,4,5,5\nBob,1,2,1,2,3", "after a gap"),
        ("Ann;4,4,5,5,6,6,7\nBob,1,2,1,2,3,Unfinished", "where the name should"),
        ("37 3", "37 is not a column"),
        ("Session,Who,Column\n" + "a1,R,4\na1,Y,4\n" * 2 + "s2,R,5\ns2,Y,5\n", "a column Game"),
        ("4,Red,1\n4,Yellow,2\n4,Red,3\n5,Yellow,1", "two columns"),
        ("1,4,Red,1\n2,4,Yellow,2\n3,5,Red,1", "Add a header"),
        ("Red drops in column 4\nYellow dropped into col 4", '"into" is not a move'),
        ("Red plays 4\nYellow plays 4\nRed plays 5 and waits", "is not a move"),
        ("1,Red,7\n2,Red,7\n3,Yellow,7", "out of turn"),
        ("Turn,Moves\n1,4 4\n2,5 5", "4 4 is not a column"),
        ("Game,Move,Reply\n1,4,4\n1,5,3\n1,6,2", '"Reply" may hold moves too'),
        ("Ann: 4455667\nBob: 44z", '"44z" is not a move'),
        ("Game 1,Game 2\n4,1\n4,2", "a title, a header or a game"),
        ('[{"moves": [{"x": 3, "y": 1}, {"x": 3, "y": 2}]}]', "--moves-column"),
        ("445x", "is not moves"),
        ("4A 4B 5A", "is not moves"),
        ("B4,R4,B5,R5", "Red always starts"),
        ("1. e4 e5 2. Nf3 Nc6", '"Nf3" is not a move'),
        ("3,3,4,-1,-1,-1", '"-1" is not a move'),
        ("4453 -2 -1 0 1 2 3 4", "is not a"),
        ("Dear diary", '"Dear diary"'),
        ("38 31 39 32", "38 is not a column"),
        ("Cell\n38\n31\n39\n32", "38"),
        ("Turn,Move\n1,38\n2,31", "38 is not a column"),
        ("4\n4\n55\n6", "55 is not a column"),
        ("(5, 3), (4, 3), (5, 4)", "rows and columns"),
        ("[[5, 3], [4, 3], [5, 4]]", "rows and columns"),
        ("5,3\n4,3\n5,4\n4,4", "a game or a turn"),
        ("4 4\n5 5\n6 6\n7", "a game or a turn"),
        ("1 4\n2 4\n3 5\n4 5", "a game or a turn"),
        ("1,1,4\n1,2,4\n1,3,5\n1,4,5\n2,1,3", "a game or a turn"),
        ("Red,6,4\nYellow,5,4\nRed,6,5\nYellow,5,5", "in order of play"),
        ("Move,Game 1,Game 2\n1,4,1\n2,4,2\n3,5,1", "may hold moves too"),
        ("Name,Rating\nAnn,1523", "which column holds the moves"),
        ("4455667,12121232", "two columns could hold the moves"),
        ("Game,Winner,Moves\n1,Red,17\n2,Yellow,22", "count"),
        ("4\n4\n\n1\n2\n1\n2\n1\n2\n1", "where a game ends"),
        ("Game,Column\n" + "1,4\n1,5\n" * 22, "at most 42 moves"),
        (",".join("b" * 36 + "xoxobb") + ",win", "42 cells of a board"),
        ("0 0 0 0 0 0 0\n" * 5 + "0 0 1 2 1 0 0", "42 cells of a board"),
        ("Moves\n" + "0" * 40 + "12", "42 cells of a board"),
        ('[{"moves": [4, 4, 5]}', "not JSON"),
        ('[{"moves": [4, null, 5]}]', '"null" is not a move'),
        ("Name,Opening,Moves\nAnn,44,55667", '"Opening" has "44" and column "Moves" has "55667"'),
        ("Name,Moves,Extra\nAnn,4455,667\nBob,1212,1232", "two columns"),
        ("Ann,44,55667\nBob,12,121232", "two columns"),
        ('{"opening": [4, 4], "moves": [5, 5, 6]}', "two columns"),
        ('{"games": [[4, 4, 5]], "more": [[1, 2, 1, 2, 1, 2, 1]]}', '"games" and "more"'),
        ('{"scores": [1, 2, 3]}', "which column holds the moves"),
        ("games = [[4,4,5,5,6,6,7],[1,2,1,2]]", "several lists"),
        ("4 4 5 5\n6 6 7", 'is "4 4 5 5", and as a game over several lines "4 4 5 5 6 6 7"'),
        ("[4, 4, 5,\n 5, 3]", "over several lines"),
        ("4 4 5 5\n1 3\n\n7 2 7 2\n1 3", "over several lines"),
        ("Name,Moves\nAnn,4,4,2,6,3,\n3,1", "where the name should"),
        ("Move,Red,Yellow\n1,4,4\n2,5,5\n3,6,6\n4,7,", "Give each move a row"),
        ("Red: 4 5 6 7\nYellow: 4 5 6", "each player seems to have a row"),
        ("Name,R1,Y1,R2,Y2\nAnn,4,4,5,5", "a header or a game"),
        ("Game 1 - 4,4,5,5,6,6,7", "could end in a game number or a move"),
        ("4 4 5 5 6 6 7 2-1", "the separator changes"),
        ("4 4 5 5 6 6 (7)", "a move or a remark"),
        ("1. 6 2 2. 6 3 3. 6 7 4. 6 (7)", "a move or a remark"),
        ("Name,Opening,Moves\nAnn,676365,6\nBob,626364,6", "two columns"),
        ('Name,Moves\nAnn,"1,2,12"\nBob,"4,4,10"', "a game and a score"),
        ("2\n4455667\n12121232", "a figure or a short game"),
        ("Name,Moves\nAnn,4455667\nBob,12121232\n\nAnn,1\nBob,1", "a figure or a short game"),
        ("\n".join(FIRST + SECOND), "where a game ends"),
        ("Day,Game,Column\n" + "Mon,1,4\n" * 3 + "Tue,1,5\n" * 3, "where a game ends"),
        ("Red,Yellow,First,Moves\nAnn,Bob,Bob,4455667", "Red always starts"),
        ("Name,Moves,Red first\nAnn,4455667,no", "Yellow starts"),
        ("Name,Moves,Notes\nAnn,4455667,Yellow went first", "Yellow starts"),
        ("board,move\n" + f"{'0' * 41}1,3\n" * 3, "boards, not moves"),
        ("0000000001\n0000000002", "not games that count from 0"),
        pytest.param("[" * 9_000, "nested too deeply", id="deep JSON"),
        pytest.param('{"a":' * 60 + "4" + "}" * 60, "nested too deeply", id="deep objects"),
        pytest.param("[" + "[4]," * 800_000, "1,500,000 values", id="long JSON"),
    ],
)
def test_what_would_be_misread_is_refused(text_file, refusal, text, cause):
    assert cause in refusal(text_file(text))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("move-count.csv", '2 games from {}: a game to a row, in column "Game record", as digits'),
        ("one-move-a-line.txt", "1 game from {}: a move to a row, in column A, as digits 1 to 7."),
        ("player-suffixes.txt", "in column A, as letters A to G with players."),
        ("numbered-squares.txt", "as squares such as d1."),
    ],
)
def test_the_description_says_what_was_read(name, said):
    path = CASES / "games-files" / name
    assert said.format(path) in read_games(path).description
