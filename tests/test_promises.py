"""Programs written against a release keep working, and what users stored with it opens whole.

tests/released has a folder for each release, which scripts/record_release.py made.
"""

import inspect
import json
import re

import pytest

import xlbuild
from tests.engines import Window
from tests.support import COMMANDS, MID_GAME, RELEASED
from xlbuild import cli
from xlbuild.engine.reading.model import read_model

# What these hold is wording, a drawing, or chance.
FREE_TO_CHANGE = {"Status", "RandomCode", "MyCode", "MyGuess"}


def each_released(pattern):
    paths = sorted(RELEASED.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(RELEASED)))


def promised(path, part):
    return json.loads(path.read_text(encoding="utf-8"))[part]


@each_released("promised.json")
def test_every_command_and_flag_remains(path, capsys):
    for command, flags in promised(path, "flags").items():
        with pytest.raises(SystemExit):
            cli.main([command, "--help"])
        assert set(flags) <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out))


@each_released("promised.json")
def test_every_call_of_the_api_remains_valid(path):
    for name, then in promised(path, "functions").items():
        assert name in xlbuild.__all__
        now = inspect.signature(getattr(xlbuild, name)).parameters
        by_place = [parameter for parameter, kind, _ in then if "POSITIONAL" in kind]
        assert list(now)[: len(by_place)] == by_place
        assert [[p, now[p].kind.name] for p, _, _ in then] == [described[:2] for described in then]
        required = {p for p, _, default in then if default == repr(inspect.Parameter.empty)}
        assert {p for p in now if now[p].default is inspect.Parameter.empty} <= required


@each_released("promised.json")
def test_game_numbers_keep_their_secrets(path):
    for arguments, secret in promised(path, "secrets"):
        assert xlbuild.secret_code(*arguments) == tuple(secret)


@each_released("templates/*.toml")
def test_templates_still_build(path, tmp_path):
    window = Window(xlbuild.build_mastermind(tmp_path / "a.xlsx", template=path, coach=False))
    window["Guesses"] = window["Secret"]
    assert window["Outcome"] == "Won"


@each_released("templates/*.csv")
def test_games_files_give_the_same_games(path, tmp_path):
    window = Window(xlbuild.build_connect4_replay(tmp_path / "a.xlsx", games_file=path))
    games = [re.sub(r"\D", "", str(moves)) for moves in window["GameMoves"] if moves != ""]
    _, *rows = path.read_text(encoding="utf-8").splitlines()
    assert games == [re.sub(r"\D", "", row.partition(",")[2]) for row in rows]


@each_released("*.xlsx")
def test_every_name_keeps_its_shape_and_its_results(path, built):
    saved = read_model(path)
    [command] = [command for command in COMMANDS if command.split()[0] == path.stem]
    window = Window(built(command)).enter(MID_GAME[path.stem])
    for name in saved.spellings.values():
        then, now = saved.named(name), window.model.named(name)
        assert (now.size, now.width) == (then.size, then.width), name
        if name not in FREE_TO_CHANGE:
            values = list(map(saved.shown, then.cells()))
            assert window[name] == (values if len(values) > 1 else values[0]), name


@pytest.mark.slow
@pytest.mark.usefixtures("briefly", "few_games")
@each_released("*.xlsx")
def test_check_accepts_a_workbook_saved_mid_game(path):
    report = xlbuild.check_workbook(path)
    # The hand-out was saved with two fixed guesses, which cannot tell all the codes apart.
    expected = "wrong" if path.stem == "mastermind-challenge" else "right"
    assert report.verdict == expected, report.as_text()
    assert not report.warnings
