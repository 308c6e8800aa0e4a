"""The main jobs, each beside its baseline and on one thread as well as two."""
import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import sites
from harness import ROOT, TOOLS, Bench, find_tool

EARTH = TOOLS.parent / "data/earth/elevation.tif"
TILE_RES = 32
STARTS = 21


@dataclass
class Row:
    job: str
    result: float
    must: float
    aim: float
    unit: str

    def meets(self, target: float) -> bool:
        return self.result >= target if self.aim > self.must else self.result <= target


def medians(runs: int, *jobs: Callable[[], float]) -> list[float]:
    """The jobs take turns, so that a busy spell slows them all."""
    return [statistics.median(own) for own in zip(*([job() for job in jobs] for _ in range(runs)))]


def scaling(job: str, one_s: float, two_s: float) -> Row:
    return Row(f"Two threads against one: {job}", one_s / two_s, 1.7, 1.9, "x")


def planet(bench: Bench, runs: int) -> list[Row]:
    def seconds(threads: int) -> float:
        return bench.measure(bench.program, "generate", ROOT / "examples/ran.md", "--body", "GJ144d", "-q",
                             "--out-dir", bench.scratch / "default", "--threads", str(threads)).wall_s

    baseline = find_tool("numpy_baseline.py")
    if not baseline:
        return [scaling("planet", *medians(runs, lambda: seconds(1), lambda: seconds(2)))]
    command = (sys.executable, baseline, bench.scratch / "baseline")
    one_s, two_s, theirs_s = medians(runs, lambda: seconds(1), lambda: seconds(2),
                                     lambda: bench.measure(*command).wall_s)
    print(f"  a planet takes {two_s:.2f} s, or {one_s:.2f} s on one thread, and NumPy's {theirs_s:.2f} s")
    return [Row("One default planet, against NumPy", theirs_s / two_s, 5, 10, "x"),
            scaling("planet", one_s, two_s)]


class Packing:
    """Of Earth's contours, every 500 m. It remembers the size of the last pack."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.source = bench.scratch / "earth.gpkg"
        self.samples = self.mebibytes = 0
        self.peak_mib = 0.0
        subprocess.run(["gdal_contour", "-q", "-a", "elevation", "-i", "500", "-nln", "contours", EARTH,
                        self.source], check=True)

    def seconds(self, nside: int, threads: int) -> float:
        out = self.bench.scratch / "export"
        cost = self.bench.measure(self.bench.program, "pack", self.source, "--out-dir", out, "--quiet",
                                  "--radius-m", "6371000", "--nside", str(nside), "--tile-res", str(TILE_RES),
                                  "--threads", str(threads), listens=True)
        self.samples = json.loads((out / "earth_chunks/manifest.json").read_text())["count"] * TILE_RES**2
        self.mebibytes = sum(path.stat().st_size for path in out.rglob("*")) >> 20
        self.peak_mib = cost.peak_mib
        shutil.rmtree(out)
        os.sync()
        return cost.wall_s

    def disk_seconds(self) -> float:
        plain = self.bench.scratch / "plain"
        cost = self.bench.measure("dd", "if=/dev/zero", f"of={plain}", "bs=1M", f"count={self.mebibytes}",
                                  "conv=fsync", "status=none")
        plain.unlink()
        os.sync()
        return cost.wall_s

    def rows(self, baseline: Path, runs: int) -> list[Row]:
        def baseline_per_s() -> float:
            return float(subprocess.check_output([sys.executable, "-B", baseline, self.source]).split()[-1])

        one_s, two_s, theirs_per_s = medians(runs, lambda: self.seconds(256, 1), lambda: self.seconds(256, 2),
                                             baseline_per_s)
        print(f"  nside 256 takes {two_s:.1f} s for {self.mebibytes} MiB: {self.samples / two_s / 1e6:.0f} "
              f"million samples a second, against SciPy's {theirs_per_s / 1e6:.2f}")
        rows = [Row("Earth's contours at nside 256, against SciPy", self.samples / two_s / theirs_per_s,
                    200, 400, "x"), scaling("nside 256", one_s, two_s)]
        one_s, two_s, disk_s = medians(runs, lambda: self.seconds(1024, 1), lambda: self.seconds(1024, 2),
                                       self.disk_seconds)
        print(f"  nside 1024 takes {two_s:.1f} s and {self.peak_mib:.0f} MiB of memory; "
              f"writing its {self.mebibytes} MiB alone takes {disk_s:.1f} s")
        return [*rows, Row("The same at nside 1024, against writing it", two_s / disk_s, 3, 1.5, "x"),
                scaling("nside 1024", one_s, two_s)]


def lava(bench: Bench, runs: int) -> list[Row]:
    def seconds(threads: int) -> float:
        """The rest of the site is of no interest, so it is stopped."""
        with subprocess.Popen([bench.program, "site", ROOT / "examples/pele.toml", "--no-cache",
                               "--out-dir", bench.scratch / "lava", "--threads", str(threads)], text=True,
                              stderr=subprocess.PIPE) as process:
            assert process.stderr
            line = next(line for line in process.stderr if "lava: made in" in line)
            process.terminate()
        return sites.stage_seconds(line, "lava")

    one_s, two_s = medians(runs, lambda: seconds(1), lambda: seconds(2))
    return [Row("The lava field of pele.toml", two_s, 8, 3, " s"), scaling("lava", one_s, two_s)]


def start(bench: Bench) -> list[Row]:
    def milliseconds(*arguments: str | Path) -> float:
        return 1000 * bench.measure(bench.program, *arguments).wall_s

    times_ms = medians(STARTS, lambda: milliseconds("bodies", ROOT / "examples/ran.md", "--quiet"),
                       lambda: milliseconds("--help"))
    return [Row(f"{name}, start to exit", time_ms, 100, 20, " ms")
            for name, time_ms in zip(("bodies", "--help"), times_ms)]


def run(bench: Bench, runs: int, few_runs: int) -> None:
    print(f"The main jobs, on {len(os.sched_getaffinity(0))} cores")
    rows = planet(bench, runs)
    if baseline := find_tool("tin_baseline.py"):
        rows += Packing(bench).rows(baseline, few_runs)
    rows += lava(bench, runs)
    rows.sort(key=lambda row: row.job.startswith("Two threads"))
    print(f"\n  {'Job':<46}{'Result':>10}{'Must':>10}{'Aim':>10}")
    for row in rows + start(bench):
        figures = "".join(f"{f'{value:.3g}{row.unit}':>10}" for value in (row.result, row.must, row.aim))
        verdict = "aim met" if row.meets(row.aim) else "ok" if row.meets(row.must) else "MISSED"
        bench.misses += not row.meets(row.must)
        print(f"  {row.job:<46}{figures}   {verdict}")
    print()
