"""What every workbook looks like on paper, and on a small screen."""

import re
import subprocess

import pytest

from tests.support import COMMANDS, styled
from xlbuild.engine.office.program import find_office
from xlbuild.sheet import printout, style
from xlbuild.workbooks import WORKBOOKS

MOST_PAGES = 15


def dark_share(sheet):
    """Of the cells that print."""
    area = sheet.print_area.rpartition("!")[2] if sheet.print_area else sheet.dimensions
    fills = [cell.fill for row in sheet[area] for cell in row]
    colours = [f"#{fill.fgColor.rgb[2:]}" for fill in fills if fill.patternType]
    return sum(style.contrast(colour, "#000000") < 4.5 for colour in colours) / len(fills)


@pytest.mark.parametrize("command", COMMANDS)
def test_no_sheet_prints_as_a_dark_block(built, command):
    shown = [s for s in styled(built(command)) if s.sheet_state == "visible"]
    assert [sheet.title for sheet in shown if dark_share(sheet) > 0.2] == []


def test_a_dark_board_would_be_noticed(built):
    sheet = styled(built("mastermind --game 42")).active
    sheet.print_area = "A1:M15"
    assert dark_share(sheet) > 0.5


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_it_exports_to_few_pages(built, needs_office, command, tmp_path_factory, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'pdf').as_uri()}"
    export = ["--headless", "--convert-to", "pdf", "--outdir", tmp_path, built(command)]
    subprocess.run([find_office()[0], profile, *export], check=True, timeout=300)
    [pdf] = tmp_path.glob("*.pdf")
    assert 1 <= len(re.findall(rb"/Type\s*/Page\b", pdf.read_bytes())) <= MOST_PAGES


@pytest.mark.parametrize("command", WORKBOOKS)
def test_a_board_fits_a_small_screen_unless_it_is_made_to_scroll(command):
    first = WORKBOOKS[command].declare().sheets[0]
    seen = [
        block.range
        for block in first.blocks
        if block.range.left < printout.FIRST_COLUMN and first.widths.get(block.range.left) != 0
    ]
    rows = first.pinned[0] or max(cells.bottom for cells in seen) + 1
    assert sum(first.heights.get(row, 21) for row in range(rows)) <= style.SCREEN_HEIGHT
