"""Whole searches, on a position late enough to take a second once Numba has compiled them."""

from importlib.util import find_spec

import pytest

from expert_search.cli import main
from expert_search.proof import prove
from xlbuild.connect4.search.expert import parse_table

OPENING = "45234244244633"
ONE_ROUND = "1e-4"  # minutes

needs_extra = pytest.mark.skipif(
    not (find_spec("numba") and find_spec("bitbully")), reason="needs the search extra"
)


def search(command, folder, *flags, workers=1):
    assert main([command, str(folder), f"--opening={OPENING}", f"--workers={workers}", *flags]) == 0
    return (folder / "expert_table.txt").read_text()


@pytest.mark.slow
@needs_extra
def test_the_search(tmp_path, monkeypatch, capsys):
    """One test, so that a parallel run compiles the search only once."""
    from expert_search import run

    grown = search("grow", tmp_path / "grown")
    assert prove(parse_table(grown), OPENING).unused == []
    assert "entries, 0 open" in capsys.readouterr().err
    assert search("grow", tmp_path / "same seed") == grown
    assert search("grow", tmp_path / "other seed", "--seed=2") != grown

    source = f"--table={tmp_path / 'grown' / 'expert_table.txt'}"
    for workers in (1, 2):
        flags = source, f"--minutes={ONE_ROUND}"
        shrunk = parse_table(search("shrink", tmp_path / f"{workers}", *flags, workers=workers))
        assert prove(shrunk, OPENING).unused == []
        assert len(shrunk) < len(parse_table(grown))

    rounds = iter([run.grow, press_ctrl_c])
    with monkeypatch.context() as patch:
        patch.setattr(run, "grow", lambda *arguments: next(rounds)(*arguments))
        assert main(["grow", str(tmp_path / "stopped"), f"--opening={OPENING}"]) == 130
    assert not (tmp_path / "stopped" / "expert_table.txt").exists()
    assert prove(parse_table(search("grow", tmp_path / "stopped")), OPENING).unused == []
    assert "Resuming" in capsys.readouterr().out

    assert main(["grow", str(tmp_path / "lost"), "--opening=14"]) == 2
    assert "Red cannot force a win" in capsys.readouterr().err


def press_ctrl_c(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("...... ...... RY.... RY.... *..... ...... ......", 0, "Red wins every game"),
        ("...... ...... RY.... RY.... ...... ...... *.....", 1, "Not proven. Red has no move"),
        ("...... ...... RY.... RY.... *..... ......", 2, "Line 1 of"),
    ],
)
def test_proving_a_file(tmp_path, capsys, line, status, message):
    (tmp_path / "table.txt").write_text(f"{line}\n")
    assert main(["prove", f"--table={tmp_path / 'table.txt'}", "--opening=3344"]) == status
    assert message in "".join(capsys.readouterr())


@pytest.mark.parametrize("flag", ["--opening=4", "--opening=48", "--opening=121212", "--workers=0"])
def test_a_bad_flag_is_refused(tmp_path, capsys, flag):
    with pytest.raises(SystemExit, match="2"):
        main(["grow", str(tmp_path), flag])
    assert "give " in capsys.readouterr().err
