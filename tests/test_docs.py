"""The manual says what the code does."""

import re
from textwrap import dedent

import pytest

import xlbuild
from tests.engines import Window
from tests.support import COMMANDS, ROOT, assert_right, model_of
from xlbuild.engine.fast.safe_list import SAFE_LIST
from xlbuild.sheet.render import render
from xlbuild.verdicts.findings import Effort

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def run_examples(name):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", page(name), re.DOTALL):
        exec(dedent(code), names)
    return names


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for target, section in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page(path)):
        assert (path.parent / target).exists()
        if section:
            headings = re.findall(r"^#+ (.*)", page(path.parent / target), re.MULTILINE)
            assert section in [h.lower().replace("'", "").replace(" ", "-") for h in headings]


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in page("README.md").splitlines() if ".venv/bin/pytest" in line]
    assert command in page(".ci/run")


def test_every_public_name_is_described(built):
    text = page("docs/python.md")
    assert [name for name in xlbuild.__all__ if f"`{name}`" not in text] == []
    for command in COMMANDS:
        [line] = re.findall(rf"^\| `{command.split()[0]}` .*", text, re.MULTILINE)
        names = {name for _, name in model_of(built(command)).names}
        assert names <= set(re.findall(r"\w+", line.upper()))


def test_the_safe_list_is_the_real_one():
    quoted = " ".join(re.findall(r"^> (.*)", page("docs/architecture.md"), re.MULTILINE))
    assert quoted.split(", ") == sorted(SAFE_LIST)


@pytest.mark.slow
def test_the_api_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_examples("docs/python.md")["path"].exists()


def test_the_example_workbook_passes_its_example_check(tmp_path):
    example, path = run_examples("docs/architecture.md"), tmp_path / "dice.xlsx"
    path.write_bytes(render(example["declare"]()))
    assert Window(path).enter({"Throw": [6, 2, "x"]})["Total"] == 18
    model = model_of(path)
    [finding] = example["check"](model, Effort())
    assert example["recognises"](model)
    assert_right(finding, 216)
