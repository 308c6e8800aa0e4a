"""A volcanic site's stages, and lava against a real flow."""
import json
import os
import re
import shutil
import statistics
import subprocess
import sys

from harness import ROOT, TOOLS, Bench, Cost, find_tool
from osgeo import gdal

ETNA = TOOLS.parent / "data/sites/etna2006_pre_10m.tif"


def stage_seconds(said: str, stage: str) -> float:
    return float(re.findall(rf"{stage}: made in (\S+) s", said)[0])


def run(bench: Bench, runs: int) -> None:
    print(f"terrella site examples/pele.toml: median of {runs} runs, each with an empty cache")
    folder, out = bench.scratch / "recipe", bench.scratch / "site"
    shutil.copytree(ROOT / "examples", folder)
    recipe = folder / "pele.toml"
    os.environ.pop("TERRELLA_CACHE", None)

    def build(*flags: str, afresh: bool = False) -> Cost:
        if afresh:
            shutil.rmtree(out, ignore_errors=True)
        return bench.measure(bench.program, "site", recipe, "--out-dir", out, *flags, listens=True)

    costs = [build("--no-pictures", afresh=True) for _ in range(runs)]

    def stage_s(stage: str) -> float:
        return statistics.median(stage_seconds(cost.said, stage) for cost in costs)

    print(f"  the ground takes {stage_s('ground'):.2f} s, and the surface {stage_s('surface'):.2f} s")
    bench.judge("plumes (s)", [stage_s("plumes")], high=3)
    bench.judge("all maps (s)", [statistics.median(cost.wall_s for cost in costs)], high=45)
    bench.judge("peak memory (MiB)", [max(cost.peak_mib for cost in costs)], high=3072)
    print(f"  again, from the cache: {build('--no-pictures').wall_s:.1f} s")
    pictures = build()
    print(f"  with its pictures, from the cache: {pictures.wall_s:.1f} s and {pictures.peak_mib:.0f} MiB")
    recipe.write_text(re.sub(r"(?m)^cell_m = 2\b", "cell_m = 1", recipe.read_text(), count=1))
    fine = build("--no-pictures", afresh=True)
    print(f"  at cell_m = 1: {fine.wall_s:.1f} s and {fine.peak_mib:.0f} MiB")
    bench.judge("cells a side at 1 m", [gdal.Open(str(out / "height.tif")).RasterXSize], low=7168)
    shutil.rmtree(out)
    etna(bench)


def etna(bench: Bench) -> None:
    print("Etna's flow of July 2006, with the default rheology")
    scorer = find_tool("terrain_score.py")
    if not scorer:
        return
    recipe, out = bench.scratch / "etna.toml", bench.scratch / "etna"
    recipe.write_text(f"[base]\ndem = {json.dumps(str(ETNA))}\n[[flow]]\n"
                      "vents = [[500262.5, 4177617.5], [500322.5, 4177617.5]]\n"
                      "volume_m3 = 4.7e6\nduration_days = 10\n")
    cost = bench.measure(bench.program, "site", recipe, "--out-dir", out, "--no-pictures", "--quiet")
    print(f"  takes {cost.wall_s:.1f} s")
    score = subprocess.check_output([sys.executable, scorer, "lava", out / "lava_thickness.tif"])
    bench.judge("Jaccard index", [json.loads(score)["jaccard"]], low=0.5)
