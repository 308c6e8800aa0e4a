"""How time and memory grow when a job is ten times its usual size, or more."""
import json
import math
from collections.abc import Callable
from pathlib import Path

from harness import ROOT, Bench

KALLAST = ("generate", ROOT / "examples/ran.md", "--body", "GJ144d")
TINY = ("--out-w", "64", "--globe-size", "32")
# Caches and sorting make large jobs a little dearer, and a quadratic step would make them ten times so.
MOST_EXCESS = 2

Arguments = tuple[str | Path, ...]


def table(folder: Path, rows: int) -> Path:
    path = folder / f"table{rows}.csv"
    path.write_text("Name,Star,Type,Radius\n" +
                    "".join(f"p{row},G2V,temperate,{5000 + row % 2000}\n" for row in range(rows)))
    return path


def contours(folder: Path, vertices: int) -> Path:
    """Rings of a hundred vertices, side by side."""
    side = math.ceil(math.sqrt(vertices / 100))
    step_deg = 120 / side

    def ring(number: int) -> list[tuple[float, float]]:
        lon, lat = (place * step_deg - 60 for place in divmod(number, side))
        turns = [math.tau * (corner % 100) / 100 + number for corner in range(101)]
        return [(round(lon + 0.4 * step_deg * math.cos(turn), 6),
                 round(lat + 0.3 * step_deg * math.sin(turn), 6)) for turn in turns]

    path = folder / f"contours{vertices}.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "features": [
        {"type": "Feature", "properties": {"elevation": number % 7 * 100},
         "geometry": {"type": "LineString", "coordinates": ring(number)}}
        for number in range(vertices // 100)]}))
    return path


def plume(folder: Path, particles: int) -> Path:
    path = folder / f"plume{particles}.toml"
    source = json.dumps(str(ROOT / "examples/io.json"))
    path.write_text(f"[site]\nsize_m = 4000\ncell_m = 20\n[base]\nsource = {source}\nlat = 0\nlon = 0\n"
                    "[apron]\nsize_m = 0\n"
                    f"[[plume]]\nvent = [0, 0]\nspeed_m_s = 50\nparticles = {particles}\n")
    return path


def run(bench: Bench) -> None:
    print("Growth: the cost of a large job over that of a usual one, for each unit of work")
    folder = bench.scratch
    out = ("--out-dir", folder / "growth")
    jobs: dict[str, tuple[int, int, float, Callable[[int], Arguments]]] = {
        "nside": (256, 1024, 16, lambda nside: (*KALLAST, *TINY, *out, "--nside", str(nside))),
        "map width": (4096, 16384, 16,
                      lambda width: (*KALLAST, *out, "--out-w", str(width), "--globe-size", str(width // 2))),
        "bodies": (4, 40, 10,
                   lambda rows: ("generate", table(folder, rows), *out, "--small", "--nside", "128")),
        "table rows": (5_000, 50_000, 10, lambda rows: ("bodies", table(folder, rows))),
        "vertices": (300_000, 3_000_000, 10, lambda count: ("inspect", contours(folder, count), "--no-thin")),
        "particles": (3_000_000, 30_000_000, 10,
                      lambda count: ("site", plume(folder, count), *out, "--no-pictures", "--no-cache")),
    }
    for name, (usual, large, times, arguments) in jobs.items():
        before, after = (bench.measure(bench.program, *arguments(size), "--quiet", listens=True)
                         for size in (usual, large))
        print(f"  {name} {usual} to {large}: {before.wall_s:.2f} to {after.wall_s:.1f} s, "
              f"{before.peak_mib:.0f} to {after.peak_mib:.0f} MiB")
        ratios = (after.wall_s / before.wall_s, after.peak_mib / before.peak_mib)
        bench.judge("time and memory", [ratio / times for ratio in ratios], high=MOST_EXCESS)
