"""Checking: whole commands, each beside the last release on that release's own workbook"""

import tarfile
from io import BytesIO
from pathlib import Path
from subprocess import run

from benchmarks.measure import XLBUILD, Figures, cost, scratch
from xlbuild.workbooks import WORKBOOKS

ROOT = Path(__file__).parent.parent
LAST_RELEASE = "ca37231"
ENTRIES = ROOT / "tests" / "cases" / "entries"
SAMPLES = ("helper-cells.xlsx", "let-sequence.xlsx")
EXHAUSTIVE = ("mastermind", "mastermind-classic", "mastermind-scoring")


def unpack_last_release(folder: Path) -> Path:
    """Python takes the package from the folder that it is started in."""
    command = ["git", "archive", LAST_RELEASE, "xlbuild"]
    archive = run(command, cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def figures() -> Figures:
    with scratch() as now, scratch() as then:
        cost(*XLBUILD, "all", folder=unpack_last_release(then))
        cost(*XLBUILD, "all", "-o", now / "output")
        # A hand-out has nothing to check until it is filled in.
        runs = [[name] for name, workbook in WORKBOOKS.items() if not workbook.is_hand_out]
        runs += [[name, "--exhaustive"] for name in EXHAUSTIVE]
        for name, *flags in runs:
            path = Path("output", f"{name}.xlsx")
            figure = str(cost(*XLBUILD, "check", now / path, *flags))
            if (then / path).exists():
                figure += f"; {LAST_RELEASE} {cost(*XLBUILD, 'check', path, *flags, folder=then)}"
            yield " ".join(["check", name, *flags]), figure

        large = now / "large.xlsx"
        cost(*XLBUILD, "mastermind", "--pegs", "8", "--colours", "8", "-o", large)
        yield "check mastermind, 8 pegs in 8 colours", str(cost(*XLBUILD, "check", large))
        for name in SAMPLES:
            yield f"check {name}", str(cost(*XLBUILD, "check", ENTRIES / name))
        for label, folder in ("this release", ROOT), (LAST_RELEASE, then):
            start = cost(*XLBUILD, "--help", runs=5, folder=folder).seconds
            build = cost(*XLBUILD, "mastermind", "-o", now / "a.xlsx", runs=5, folder=folder)
            yield f"start-up, {label}", f"--help {start:.3f} s; mastermind {build}"
