"""Print every figure in the docs: `python -m benchmarks [PART ...]`."""

import argparse
import os
import platform
from importlib import import_module

# Whole commands come first: a child process's peak memory starts from the size of its parent.
PARTS = (
    "building",
    "helping",
    "checking",
    "marking",
    "repairing",
    "reading",
    "latency",
    "searching",
    "strength",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    wanted = parser.parse_args().parts or PARTS
    if not set(wanted) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for part in (part for part in PARTS if part in wanted):
        module = import_module(f"benchmarks.{part}")
        print(f"\n{module.__doc__}")
        for label, figure in module.figures():
            print(f"  {label}: {figure}", flush=True)
