"""Whole planets: the memory and files of one, each class, their relief, and a batch."""
import json
import statistics
import subprocess
import sys
from pathlib import Path

from harness import ROOT, Bench, Bound, find_tool
from osgeo import gdal

CLASSES = ("temperate", "oceanic", "arid", "frozen", "barren", "volcanic", "molten", "gas_giant", "ice_giant")
RELIEF_SEEDS = range(1, 6)
RELIEF_BOUNDS: dict[str, tuple[Bound, Bound]] = {
    "land_pct": (28, 30),
    "land_above_1km_pct": (10, 40),
    "sea_mean_depth_m": (2800, 4500),
    "sea_shelf_pct": (4, 15),
    "continents": (2, 8),
    "islands": (60, None),
    "seam_step_ratio": (None, 1.3),
}


def run(bench: Bench) -> None:
    print("terrella generate examples/ran.md --body GJ144d")
    cost = bench.measure(bench.program, "generate", ROOT / "examples/ran.md", "--body", "GJ144d",
                         "--out-dir", bench.scratch / "default", "--quiet")
    bench.judge("peak memory (MiB)", [cost.peak_mib], high=500)
    for name in ("GJ144d_heightmap.png", "GJ144d_globe.png"):
        png_size(bench, bench.scratch / "default" / name)


def png_size(bench: Bench, picture: Path) -> None:
    # GDAL's driver is libpng, with its default filters and compression.
    copy = bench.scratch / "libpng.png"
    gdal.GetDriverByName("PNG").CreateCopy(str(copy), gdal.Open(str(picture)))
    print(f"  {picture.name} is {picture.stat().st_size / 2**20:.2f} MiB")
    bench.judge("times libpng's size", [picture.stat().st_size / copy.stat().st_size], high=1.3)


def classes(bench: Bench) -> None:
    print("Each class's slowest subtype, against a temperate world timed in turns: medians of three")

    def seconds(planet_class: str, subtype: int) -> float:
        return bench.measure(bench.program, "generate", "--set", f"planet_class={planet_class}",
                             "--set", f"subtype={subtype}", "--out-dir", bench.scratch, "-q").wall_s

    for name in CLASSES:
        ratios: list[list[float]] = [[] for _ in range(8)]
        for _ in range(3):
            for first in (0, 4):
                temperate_s = seconds("temperate", 0)
                for subtype in range(first, first + 4):
                    ratios[subtype].append(seconds(name, subtype) / temperate_s)
        bench.judge(name, [max(statistics.median(own) for own in ratios)], high=1.5)


def relief(bench: Bench) -> None:
    print(f"Relief of {len(RELIEF_SEEDS)} temperate seeds at land_fraction 0.29, 2160 wide")
    scorer = find_tool("terrain_score.py")
    if not scorer:
        return
    definition, heights = bench.scratch / "world.json", bench.scratch / "height.tif"
    definition.write_text(json.dumps({"id": "world", "planet_class": "temperate", "land_fraction": 0.29}))
    scores = []
    for seed in RELIEF_SEEDS:
        bench.measure(bench.program, "export", definition, "--seed", str(seed), "-o", heights,
                      "--size", "2160", "--quiet")
        scores.append(json.loads(subprocess.check_output([sys.executable, scorer, "relief", heights])))
    for name, (low, high) in RELIEF_BOUNDS.items():
        bench.judge(name, [score[name] for score in scores], low, high)


def batch(bench: Bench, planets: int) -> None:
    print(f"A folder of {planets} planets")
    wiki, out = bench.scratch / "wiki", bench.scratch / "batch"
    write_wiki(wiki, planets)
    cost = bench.measure(bench.program, "generate", wiki, "--out-dir", out)
    print(f"  takes {cost.wall_s:.0f} s, or {cost.wall_s / planets:.2f} s a planet")
    bodies = json.loads((out / "report.json").read_text())["bodies"]
    bench.judge("planets made", [sum(body["status"] == "ok" for body in bodies)], low=planets)
    bench.judge("peak memory (MiB)", [cost.peak_mib], high=1024)


def write_wiki(folder: Path, planets: int) -> None:
    """Pages of seven planets each, with all but their class left to the seed."""
    classes = ("temperate", "oceanic", "arid", "frozen")
    folder.mkdir()
    for first in range(0, planets, 7):
        rows = [f"| P{number} | {classes[number % len(classes)]} | rand |\n"
                for number in range(first, min(first + 7, planets))]
        (folder / f"system{first:03}.md").write_text(
            "| Star | G2V |\n|--|--|\n\n| ID | Type | Radius |\n|--|--|--|\n" + "".join(rows))
