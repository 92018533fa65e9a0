import random

import numpy as np
import pytest

from expert_search.bitboard import COLUMN, STRIDE, playable
from expert_search.proof import Games, NotProven, Rule, prove
from xlbuild.connect4.rules import COLUMNS, replay
from xlbuild.connect4.search.expert import EMPTY_BOARD, Entry, load_table, table_move


def cells_of(column):
    return COLUMN << STRIDE * (column - 1)


@pytest.mark.slow
def test_the_table_wins_every_game_and_needs_every_entry():
    assert prove(load_table()).unused == []


def test_a_wrong_book_move_fails():
    wrong = Entry(("......", "......", "*.....", "......", "......", "......", "......"))
    with pytest.raises(NotProven, match="Red has no move"):
        prove({**load_table(), EMPTY_BOARD: wrong})


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["reversed priorities", "missing"])
def test_one_corrupted_diagram_fails(fault):
    table = dict(load_table())
    entry = next(entry for entry in table.values() if "5" in "".join(entry.picture))
    reverse = str.maketrans("23456789", "98765432")
    table[entry.position] = Entry(tuple(word.translate(reverse) for word in entry.picture))
    if fault == "missing":
        del table[entry.position]
    with pytest.raises(NotProven):
        prove(table)


def test_a_table_without_a_start_fails():
    table = {position: entry for position, entry in load_table().items() if any(position)}
    with pytest.raises(NotProven, match="empty board"):
        prove(table)


@pytest.mark.slow
def test_the_proof_moves_as_the_twin_does():
    rule, chance, longest = Rule.of(load_table()), random.Random(2), 0
    for _ in range(150):
        games, played = Games(*np.zeros((3, 1), np.int64)), ""
        while True:
            games = rule.look_up(games)
            move, column = rule.move(games), table_move(played)
            assert move == playable(games.filled) & cells_of(column), played
            played += str(column)
            if replay(played).winner == "Red":
                break
            games = Games(games.red | move, games.filled | move, games.entry)
            # Yellow puts off its loss where it can, so that games go deep into the diagrams.
            free = [c for c in COLUMNS if playable(games.filled) & cells_of(c)]
            safe = [c for c in free if not loses_at_once(f"{played}{c}")]
            reply = chance.choice(safe or free)
            played += str(reply)
            filled = games.filled | playable(games.filled) & cells_of(reply)
            games = games._replace(filled=filled)
        longest = max(longest, len(played))
    assert longest >= 39


def loses_at_once(played):
    return any(replay(f"{played}{column}").winner == "Red" for column in COLUMNS)
