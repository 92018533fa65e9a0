"""Finding LibreOffice, on systems that lay it out in different ways."""

import sys

import pytest

from xlbuild.engine.office.program import find_office

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")


def install(folder, starts):
    """A stand-in whose own Python finds `uno` only through PYTHONPATH, as on Windows and macOS."""
    folder.mkdir()
    (folder / "uno.py").write_text("getComponentContext = None")
    scripts = {
        "soffice": f"exit {0 if starts else 1}",
        "python": f'PYTHONPATH="{folder}" exec "{sys.executable}" "$@"',
    }
    for name, line in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{line}\n")
        (folder / name).chmod(0o755)
    return folder


def test_a_broken_install_is_passed_over_for_one_with_its_own_python(tmp_path, monkeypatch):
    broken, sound = install(tmp_path / "old", False), install(tmp_path / "new", True)
    monkeypatch.setenv("PATH", f"{broken}:{sound}")
    assert find_office.__wrapped__() == (str(sound / "soffice"), str(sound / "python"))
