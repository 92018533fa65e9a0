"""Known games, written in a random form among random clutter, give those games or a refusal."""

import json
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlbuild.connect4.games_file.games import read_games
from xlbuild.connect4.rules import replay
from xlbuild.errors import InputError

NAMES = ["Ann", "Bob", "Ed", "Abe", "Zoë", "Ann v Bo", "Final", "Dad", "Game 9", "Mr O'Neil"]
TITLES = ["Club night", "Connect 4 results 2024", "# Saved by hand", "Date: 5 March", "Round 1"]
NOTES = ["Total,{count}", "Red wins,1\nYellow wins,0", "Source: the club", "And so on...", "# End"]


@cache
def stock():
    """Games by kind. A coincidence is a won game whose first or last move looks like a figure."""
    chance = Random(1)
    full = ["".join(chance.sample("1234567" * 6, 42)) for _ in range(150)]
    won = [game[: replay(game).pieces] for game in full]
    short = [f"{a}{b}{a}{c}{a}{d}{a}" for a, b, c, d in (chance.sample("1234567", 4) for _ in won)]
    short += [f"{game[1]}{game}" for game in short]
    return {
        "won": won,
        "full": full,
        "mixed": won + [game[: chance.randint(4, len(game) - 1)] for game in won[:50]],
        "ends on its count": [game for game in short if game[-1] == str(len(game) - 1)],
        "starts on its count": [game for game in short if game[0] == str(len(game) - 1)],
        "ends on its winner": [game for game in won if game[-1] == "21"[len(game) % 2]],
        "starts like a number": sorted({game[0]: game for game in won}.values()),
    }


@st.composite
def some_games(draw):
    kind, chance = draw(st.sampled_from(sorted(stock()))), Random(draw(st.integers(0, 10**6)))
    count = chance.randint(1, 5)
    games = stock()[kind]
    return (
        games[:count] if kind == "starts like a number" else chance.sample(games, count)
    ), chance


def written(game, style, separator):
    def move(place, digit):
        letter, row = "abcdefg"[int(digit) - 1], game[: place + 1].count(digit)
        return {
            "digits": digit,
            "letters": letter.upper(),
            "squares": f"{letter}{row}",
            "yellow": "RY"[place % 2] + digit,
            "blue": "RB"[place % 2] + digit,
            "numbered": f"{place // 2 + 1}. " * (place % 2 == 0) + digit,
        }[style]

    return separator.join(move(*each) for each in enumerate(game))


def facts(games, chance):
    style = chance.choice(["digits"] * 4 + ["letters", "squares", "yellow", "blue", "numbered"])
    separator = chance.choice([" ", ", ", ",", "-", *[""] * 2 * (style in ("digits", "letters"))])
    for number, (game, name) in enumerate(zip(games, chance.sample(NAMES, 5), strict=False), 1):
        end, cut = replay(game), chance.randint(1, len(game) - 1)
        yield {
            **{"name": name, "number": number, "count": len(game), "winner": end.winner},
            **{"moves": written(game, style, separator), "cells": written(game, style, ",")},
            **{
                "spaced": written(game, style, " "),
                "run": game,
                "rating": chance.randint(900, 2100),
            },
            **{
                "code": {"Red": 1, "Yellow": 2}.get(end.winner, 0),
                "score": chance.randint(-18, 18),
            },
            **{"head": game[:cut], "tail": game[cut:], "day": f"2026-03-{number:02}"},
            "wrapped": "\n".join(" ".join(game[at : at + 6]) for at in range(0, len(game), 6)),
            "broken": f"{','.join(game[:cut])},\n{','.join(game[cut:])}",
        }


PLAIN = [
    ("Name,Moves", '{name},"{moves}"'),
    ("Name,Moves", "{name},{cells}"),
    ("Game;Moves;Winner;Pieces", "{number};{moves};{winner};{count}"),
    ("Date\tName\tRating\tMoves", "{day}\t{name}\t{rating}\t{moves}"),
    ("Name,Moves,Record", '{name},{count},"{moves}"'),
    ("Name," + ",".join(f"Move {n}" for n in range(1, 43)), "{name},{cells}"),
    ("Game | Sequence of Moves |", "Game {number} | {moves} |"),
    ("", '{name},"{moves}"'),
    ("", "{name}: {spaced}"),
    ("", "{number},{name},{run},{winner},{count}"),
    ("", "{run} {score}"),
]
OTHERS = [
    *(("", row) for row in ("{moves}", "{cells}", "{name},{cells}", "{number},{cells}")),
    *(("", row) for row in ("{spaced} # {name} won at move {count}", "{name} {spaced}")),
    *(
        ("", row)
        for row in ("{spaced} ({code}-{number})", "{spaced} ({count})", "{cells},{winner}")
    ),
    *(("", row) for row in ("{name},{rating},{cells}", "{name} {cells}", "{day},{cells},{name}")),
    *(("", row) for row in ("Game {number}\n{wrapped}", "{name}: {broken}", "{broken}")),
    *(("", row) for row in ("{number}. {spaced}", "{name},[{cells}],{code}", "{name}\n{moves}\n")),
    ("Name,Opening,Moves", "{name},{head},{tail}"),
    ("Name,Moves", "{name},{broken}"),
    ("Name,Moves,Winner", "{name},{cells},{code}"),
    ("Wer;Züge", "{name};{moves}"),
]


def table(games, chance, header, row):
    lines = [header, *(row.format(**each) for each in facts(games, chance))]
    title = [chance.choice(TITLES), ""] if chance.random() < 0.4 else []
    note = ["", chance.choice(NOTES).format(count=len(games))] if chance.random() < 0.4 else []
    delimiter = next((mark for mark in ";\t|" if mark in row), ",")
    return "\n".join(title + lines + [line.replace(",", delimiter) for line in note])


def log(games, chance):
    columns = chance.choice(
        [
            ["Game", "Column"],
            ["Game", "Turn", "Player", "Column"],
            ["Game", "Name", "Column", "Row"],
            ["Date", "Game", "Move", "Colour", "Column"],
            ["Turn", "Column"],
        ]
    )
    rows = [
        {
            **{"Game": number, "Turn": place + 1, "Move": place // 2 + 1, "Column": digit},
            **{"Player": place % 2 + 1, "Name": ("Ann", "Bob")[place % 2], "Date": "2026-03-01"},
            **{"Colour": ("Red", "Blue")[place % 2], "Row": game[: place + 1].count(digit)},
        }
        for number, game in enumerate(games, start=1)
        for place, digit in enumerate(game)
    ]
    if chance.random() < 0.3:
        return json.dumps([{column: row[column] for column in columns} for row in rows])
    lines = [columns, *([str(row[column]) for column in columns] for row in rows)]
    return "\n".join(map(",".join, lines))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("answers") / "games.txt"

    def moves_in(text):
        path.write_text(text, encoding="utf-8")
        return [game.moves.replace(", ", "") for game in read_games(path).games]

    return moves_in


@settings(max_examples=70)
@given(some_games(), st.sampled_from(PLAIN))
def test_a_plain_form_gives_the_games(read, drawn, form):
    text = table(*drawn, *form)
    assert read(text) == drawn[0], text


@settings(max_examples=15)
@given(some_games())
def test_a_move_to_a_row_gives_the_games(read, drawn):
    text = log(*drawn)
    assert read(text) == drawn[0], text


@settings(max_examples=100)
@given(some_games(), st.sampled_from(OTHERS))
def test_any_other_form_gives_the_games_or_a_refusal(read, drawn, form):
    text = table(*drawn, *form)
    try:
        assert read(text) == drawn[0], text
    except InputError as error:
        assert ", line " in str(error)
        assert "\n" not in str(error)
