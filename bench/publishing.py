"""Publishing a pack, against `cp -r` of the tree that it makes."""
import json
import os
import statistics
import struct
import subprocess
import time
from pathlib import Path

import numpy as np
from harness import Bench

TILES = 200_000
TILE_RES = 25
FINEST_NSIDE = 128


def write_pack(path: Path) -> None:
    """Rough ground, with only the finest level pruned, so as to store exactly TILES."""
    draw = np.random.default_rng(1)
    levels = [np.ones(12 * 4**level, bool) for level in range(FINEST_NSIDE.bit_length())]
    levels[-1][draw.choice(len(levels[-1]), sum(map(len, levels)) - TILES, replace=False)] = False
    manifest = json.dumps({"planet_name": "bench", "radius": 6356000.0, "height_offset": 0.0,
                           "max_height": 9000.0, "data_version": "0123456789abcdef"}).encode()
    front = manifest + b"".join(np.packbits(level, bitorder="little").tobytes() for level in levels)
    front += bytes(-len(front) % 16)
    header = struct.pack("<4s7I", b"DSHP", 2, TILE_RES, 1, FINEST_NSIDE, 3, 32 + len(front), len(manifest))
    slopes = draw.normal(0, 0.5, (TILES // 100, TILE_RES, TILE_RES))
    tiles = (30000 + slopes.cumsum(1).cumsum(2) * 10).astype("<u2").tobytes()
    with path.open("wb") as pack:
        pack.writelines([header, front, *[tiles] * 100])


def run(bench: Bench, runs: int) -> None:
    print(f"Publishing {TILES} tiles")
    pack = bench.scratch / "bench.pack"
    write_pack(pack)
    # Each run has a new folder, and none is deleted until the end: ext4 is slow to reuse fresh inodes.
    trees = bench.scratch / "trees"
    trees.mkdir()

    def timed(*command: str | Path) -> float:
        os.sync()
        return bench.measure(*command, listens=True).wall_s

    def publish(name: str, *flags: str) -> float:
        return timed(bench.program, "publish", pack, "--out", trees / name, "--quiet", *flags)

    ours, copies, flushes = [], [], []
    for turn in range(runs):
        ours.append(publish(f"ours{turn}"))
        copies.append(timed("cp", "-r", trees / f"ours{turn}", trees / f"copy{turn}"))
        start = time.perf_counter()
        os.sync()
        flushes.append(time.perf_counter() - start)
    promotion = ("channels", "--dist", str(trees / "small"), "--to", "dev")
    times = {"publish, flushed": statistics.median(ours),
             "cp -r, not flushed": statistics.median(copies),
             "flushing the copy": statistics.median(flushes),
             "publish --compress, flushed": publish("small", "--compress"),
             "publishing it again": publish("small"),
             "channels --to dev": timed(bench.program, *promotion)}
    for name, seconds in times.items():
        print(f"  {name:<36}{seconds:8.2f} s")
    bench.judge("publish / cp -r", [statistics.median(ours) / statistics.median(copies)], high=1)
    subprocess.run(["rm", "-r", trees, pack], check=True)
