"""Contours to a height pack, against SciPy and against the disk."""
import json
import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from harness import TOOLS, Bench, Cost, find_tool

EARTH = TOOLS.parent / "data/earth/elevation.tif"


def run(bench: Bench, runs: int, is_large: bool) -> None:
    print("Earth's contours, every 500 m, packed at tile_res 32")
    baseline = find_tool("tin_baseline.py")
    if not baseline:
        return
    source = bench.scratch / "earth.gpkg"
    subprocess.run(["gdal_contour", "-q", "-a", "elevation", "-i", "500", "-nln", "contours",
                    EARTH, source], check=True)
    ours, theirs = [], []
    for _ in range(min(runs, 3)):
        cost, samples = pack(bench, source, 256)
        ours.append(samples / cost.wall_s)
        printed = subprocess.check_output([sys.executable, "-B", baseline, source])
        theirs.append(float(printed.split()[-1]))
    ours_per_s, theirs_per_s = statistics.median(ours), statistics.median(theirs)
    print(f"  {ours_per_s / 1e6:.0f} million samples a second, against SciPy's {theirs_per_s / 1e6:.2f}")
    bench.judge("times faster at nside 256", [ours_per_s / theirs_per_s], low=100)
    if is_large:
        cost, _ = pack(bench, source, 1024)
        bench.judge("seconds at nside 1024", [cost.wall_s], high=300)
        bench.judge("peak memory (MiB)", [cost.peak_mib], high=2048)


def pack(bench: Bench, source: Path, nside: int) -> tuple[Cost, int]:
    """The cost of the whole command, and the samples in the pyramid."""
    out = bench.scratch / "export"
    cost = bench.measure(bench.program, "pack", source, "--out-dir", out, "--radius-m", "6371000",
                         "--nside", str(nside), "--tile-res", "32", "--quiet")
    tiles = json.loads((out / "earth_chunks/manifest.json").read_text())["count"]
    mebibytes = sum(path.stat().st_size for path in out.rglob("*")) >> 20
    shutil.rmtree(out)
    os.sync()
    plain = bench.scratch / "plain"
    disk = bench.measure("dd", "if=/dev/zero", f"of={plain}", "bs=1M", f"count={mebibytes}", "conv=fsync",
                         "status=none")
    plain.unlink()
    os.sync()
    print(f"  nside {nside}: {cost.wall_s:.1f} s and {cost.peak_mib:.0f} MiB; "
          f"writing its {mebibytes} MiB alone takes {disk.wall_s:.1f} s")
    return cost, tiles * 32**2
