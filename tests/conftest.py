import gc
import os
import shutil
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import settings

from xlbuild.cli import main
from xlbuild.engine.office.program import INSTALL_ADVICE, Office, find_office

pytest.register_assert_rewrite("tests.support")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(200_000)  # as the command line does


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The file that a command line writes, built once for all workers. Tests must not change it."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    @cache
    def build(command):
        home = shared / sha256(command.encode()).hexdigest()[:16]
        if not home.exists():
            folder = tmp_path_factory.mktemp("building")
            assert main([*command.split(), "-o", str(folder / "book.xlsx")]) == 0
            with suppress(OSError):  # Another worker has built it meanwhile.
                folder.rename(home)
        # LibreOffice locks the file that it has open, so each worker needs a copy.
        return Path(shutil.copy(home / "book.xlsx", tmp_path_factory.mktemp("built")))

    return build


@pytest.fixture(autouse=True)
def on_one_core(monkeypatch):
    """The other cores are busy with other tests, so sharing trials out would only add work."""
    monkeypatch.setattr("xlbuild.engine.sharing.cores", lambda: 1)


@pytest.fixture(scope="session")
def needs_office():
    if find_office() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no LibreOffice: {INSTALL_ADVICE}")


@pytest.fixture(scope="session")
def office(needs_office):
    program = Office()
    yield program
    program.close()


@pytest.fixture
def program(request):
    """Parametrize indirectly with formualizer, formulas or office."""
    from tests.engines import FormualizerFile, FormulasFile

    if request.param == "office":
        return request.getfixturevalue("office")
    return {"formualizer": FormualizerFile, "formulas": FormulasFile}[request.param]()


@pytest.fixture
def run(capsys):
    """A command line's exit status, standard output and standard error."""

    def call(*arguments):
        capsys.readouterr()
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def briefly(request, monkeypatch):
    """For tests of reading: a tenth of the sample, no repairs, and LibreOffice if asked."""
    from xlbuild.engine import witnesses
    from xlbuild.mastermind.tasks import board, pairs, scoring
    from xlbuild.verdicts import judging, repairs

    def thinned(*size):
        sample = pairs.sample_pairs(*size)
        return sample[:: 1 + len(sample) // 800]

    monkeypatch.setattr(scoring, "sample_pairs", thinned)
    monkeypatch.setattr(board, "PAIRS_TOGETHER", 200)
    monkeypatch.setattr(judging, "FEW_SECONDS", 0)
    monkeypatch.setattr(repairs, "SECONDS", -1)
    if "needs_office" not in request.fixturenames:
        monkeypatch.setattr(witnesses, "find_office", lambda: None)


@pytest.fixture
def few_games(monkeypatch):
    """For tests of how `check` finds its way round our workbooks. Other tests prove their play."""
    from xlbuild.connect4.checks import game as connect4
    from xlbuild.mastermind.checks import game, solver
    from xlbuild.mastermind.rules import all_codes

    fewer = {
        game: {"GAMES": 12, "LATER_GAMES": 2, "COACHED_GAMES": 4},
        connect4: {"SEEDS": 2, "EXPERT_SEEDS": 1, "SITTINGS": 4}
        | {"MORE_SEEDS": 6, "MORE_EXPERT_SEEDS": 1, "MORE_SITTINGS": 2},
        solver: {"all_codes": lambda: all_codes()[::27]},
    }
    for module, values in fewer.items():
        for name, value in values.items():
            monkeypatch.setattr(module, name, value)
