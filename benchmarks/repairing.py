"""Repairs: how many seeded single slips in right scorers are mended, and how soon"""

import time
from random import Random
from statistics import median

from benchmarks.measure import Figures, scratch
from tests.entries import RANGES, write
from tests.scorers import METHODS, slips
from xlbuild import InputError, check_workbook

SLIPS_EACH = 5  # for each method
FLAGS = {flag[2:]: cells for flag, cells in zip(RANGES[::2], RANGES[1::2], strict=True)}


def figures() -> Figures:
    mended, times = 0, []
    with scratch() as folder:
        for cells in METHODS.values():
            wanted, edits = len(times) + SLIPS_EACH, slips(cells)
            for address, formula in Random(1).sample(edits, len(edits)):
                path, start = write(folder / "a.xlsx", cells | {address: formula}), time.time()
                try:
                    report = check_workbook(path, **FLAGS).as_json()
                except InputError:  # such as a circular reference
                    continue
                if report["verdict"] == "wrong":
                    times.append(time.time() - start)
                    mended += "repair" in report
                if len(times) == wanted:
                    break
    yield "mended", f"{mended} of {len(times)}"
    within = sum(seconds <= 10 for seconds in times)
    yield "the whole check", f"median {median(times):.1f} s, slowest {max(times):.1f} s"
    yield "within 10 s", f"{within} of {len(times)}"
