"""Record what a release promised, for tests/test_promises.py to hold later ones to.

    python -m scripts.record_release COMMIT VERSION

It writes tests/released/VERSION: the commands' flags, the API's signatures, the templates, and each
workbook saved mid-game by LibreOffice.
"""

import json
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.engines import Window
from tests.support import MID_GAME, RELEASED, ROOT
from xlbuild.engine.office.program import Office

ASK_THE_API = """
import inspect, json, xlbuild
functions = {name: getattr(xlbuild, name) for name in xlbuild.__all__ if name.islower()}
print(json.dumps({
    "functions": {
        name: [[p.name, p.kind.name, repr(p.default)] for p in parameters.values()]
        for name, function in functions.items()
        for parameters in [inspect.signature(function).parameters]
    },
    "secrets": [
        [arguments, xlbuild.secret_code(*arguments)]
        for game in (1, 42, 20270101, 99999999)
        for arguments in ([game], [game, 8, 10], [game, 5, 7, False])
    ],
}))
"""


def python(checkout: Path, *arguments: str | Path) -> str:
    return subprocess.check_output([sys.executable, *arguments], cwd=checkout, text=True)


def flags(checkout: Path) -> dict[str, list[str]]:
    commands = re.findall(r"^    (\w\S+)", python(checkout, "-m", "xlbuild", "-h"), re.MULTILINE)
    pages = {command: python(checkout, "-m", "xlbuild", command, "-h") for command in commands}
    return {name: sorted(set(re.findall(r"--[a-z-]+", page))) for name, page in pages.items()}


def record(checkout: Path, folder: Path) -> None:
    shutil.copytree(checkout / "templates", folder / "templates", dirs_exist_ok=True)
    promised = {"flags": flags(checkout)} | json.loads(python(checkout, "-c", ASK_THE_API))
    (folder / "promised.json").write_text(json.dumps(promised) + "\n", encoding="utf-8")
    with closing(Office()) as office:
        for command in promised["flags"].keys() & MID_GAME.keys():
            built = checkout / f"{command}.xlsx"
            game = ["--game", "42"] if "--game" in promised["flags"][command] else []
            python(checkout, "-m", "xlbuild", command, *game, "-o", built)
            Window(built, office).enter(MID_GAME[command])
            office.save(folder / built.name)


def main(commit: str, version: str) -> None:
    with TemporaryDirectory() as checkout:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=checkout, check=True)
        record(Path(checkout), RELEASED / version)


if __name__ == "__main__":
    main(*sys.argv[1:])
