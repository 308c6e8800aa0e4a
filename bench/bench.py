#!/usr/bin/python3
"""Measures Terrella against its targets, and exits with 1 if it misses any.

The baselines, the scores, Earth and Etna come from $TERRELLA_SHARED (default: ../shared).
"""
import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import atlas
import growth
import headline
import planets
import publishing
import serving
import sites
import windows
from harness import ROOT, Bench
from osgeo import gdal

BATCH_PLANETS = 301
# Slow jobs are run at most this often.
FEW_RUNS = 3
PARTS: dict[str, Callable[[Bench, argparse.Namespace], None]] = {
    "headline": lambda bench, flags: headline.run(bench, flags.runs, min(flags.runs, FEW_RUNS)),
    "planet": lambda bench, flags: planets.run(bench),
    "growth": lambda bench, flags: growth.run(bench),
    "classes": lambda bench, flags: planets.classes(bench),
    "relief": lambda bench, flags: planets.relief(bench),
    "zoom": lambda bench, flags: windows.run(bench, min(flags.runs, FEW_RUNS)),
    "site": lambda bench, flags: sites.run(bench, min(flags.runs, FEW_RUNS)),
    "publish": lambda bench, flags: publishing.run(bench, min(flags.runs, FEW_RUNS)),
    "serve": lambda bench, flags: serving.run(bench, min(flags.runs, FEW_RUNS)),
    "atlas": lambda bench, flags: atlas.run(bench, flags.runs),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/terrella")
    parser.add_argument("--runs", type=int, default=9, help="how many times to time each program")
    parser.add_argument("--batch", type=int, nargs="?", const=BATCH_PLANETS, metavar="PLANETS",
                        help=f"also make a folder of planets ({BATCH_PLANETS} unless given)")
    parser.add_argument("--only", choices=PARTS, help="measure this alone")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    if not arguments.program.exists():
        parser.error(f"{arguments.program} is missing; run ./dev build")

    gdal.UseExceptions()
    with tempfile.TemporaryDirectory(prefix="terrella-bench-") as scratch:
        bench = Bench(arguments.program.resolve(), Path(scratch))
        for name, run in PARTS.items():
            if arguments.only in (None, name):
                run(bench, arguments)
        if arguments.batch:
            planets.batch(bench, arguments.batch)
    print(f"Targets missed: {bench.misses}")
    return 1 if bench.misses else 0


if __name__ == "__main__":
    sys.exit(main())
