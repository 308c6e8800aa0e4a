"""Ground below the grid: its speed and its shape."""
import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy
from harness import ROOT, Bench, Cost, find_tool

Place = tuple[float, float]

INLAND = (48.0, 95.0)
SPACINGS_M = (1, 8, 64, 128, 400, 3200)


def run(bench: Bench, runs: int) -> None:
    print("Windows on Kallast's world file, in a fresh process")
    generate = (bench.program, "generate", ROOT / "examples/ran.md", "--body", "GJ144d", "--quiet",
                "--out-dir", bench.scratch)
    bench.measure(*generate, "--save-grids")
    world, heights = bench.scratch / "GJ144d_world.npz", bench.scratch / "window.tif"

    def window(place: Place, width_km: float, size: int) -> Cost:
        return bench.measure(bench.program, "export", world, "-o", heights, "--lat", str(place[0]), "--lon",
                             str(place[1]), "--width-km", str(width_km), "--size", str(size), "--quiet")

    def median_s(job: Callable[[], Cost]) -> float:
        return statistics.median(job().wall_s for _ in range(runs))

    generate_s = median_s(lambda: bench.measure(*generate))
    print(f"  1024 wide at {SPACINGS_M} m; a default generate takes {generate_s:.2f} s")
    small_s = [median_s(partial(window, INLAND, 1.024 * spacing_m, 1024)) for spacing_m in SPACINGS_M]
    bench.judge("seconds", small_s, high=round(generate_s, 2))
    timer = bench.program.with_name("terrella-bench-ground")

    def millions_a_second(spacing_m: float) -> float:
        command = [str(part) for part in (timer, world, *INLAND, spacing_m)]
        return statistics.median(float(subprocess.check_output(command)) for _ in range(runs)) / 1e6

    bench.judge("million a second, 4096 wide", list(map(millions_a_second, SPACINGS_M[:-1])), low=10)
    bench.judge("peak memory, 4096 wide (MiB)", [window(INLAND, 1000, 4096).peak_mib], high=500)
    score_windows(bench, world, heights, window)


def score_windows(bench: Bench, world: Path, heights: Path,
                  window: Callable[[Place, float, int], Cost]) -> None:
    scorer = find_tool("terrain_score.py")
    if not scorer:
        return
    grids = numpy.load(world)
    height_m, roughness_m = grids["height_m"], grids["roughness_m"]
    is_land = (height_m > 60) & (grids["lake_depth_m"] < -40)
    random = numpy.random.default_rng(1)

    def medians(cells: Any, width_km: float) -> dict[str, float]:
        scores = []
        for cell in random.choice(numpy.flatnonzero(cells), 10):
            window((grids["lat_deg"][cell], grids["lon_deg"][cell]), width_km, 512)
            printed = subprocess.check_output([sys.executable, str(scorer), "window", heights])
            scores.append(json.loads(printed))
        return {name: statistics.median(score[name] for score in scores) for name in scores[0]}

    print("  medians of ten land windows, 512 wide")
    bench.judge("% in pits at 100, 10 and 1 km",
                [medians(is_land, width_km)["in_pits_pct"] for width_km in (100, 10, 1)], high=3)
    ranges = medians((height_m > 2500) & (roughness_m > 250), 10)
    bench.judge("high ranges: relief in 10 km (m)", [ranges["relief_m"]], low=600)
    bench.judge("high ranges: slope (degrees)", [ranges["slope_median_deg"]], 12, 35)
    plains = medians(is_land & (roughness_m < 20), 10)
    bench.judge("plains: slope (degrees)", [plains["slope_median_deg"]], high=3)
