"""Latency: from an entry to its answer in LibreOffice without a window, median and slowest"""

from contextlib import closing
from importlib import import_module
from pkgutil import iter_modules
from statistics import median

from benchmarks import entries
from benchmarks.measure import Figures, scratch
from xlbuild.engine.office.program import Office


def figures() -> Figures:
    modules = [
        import_module(f"benchmarks.entries.{found.name}")
        for found in iter_modules(entries.__path__)
    ]
    plays = {label: play for module in modules for label, play in module.PLAYS.items()}
    with scratch() as folder, closing(Office()) as office:
        for label, play in plays.items():
            times = [1000 * taken for taken in play(office, folder)]
            yield label, f"{median(times):.0f} ms, {max(times):.0f} ms of {len(times)} entries"
