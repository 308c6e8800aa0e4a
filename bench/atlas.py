"""The atlas's tiles, memory, trials and catalogue, through the real server."""
import http.client
import json
import os
import re
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from harness import ROOT, Bench

Place = tuple[float, float]

KALLAST = "/api/bodies/GJ144d"
PATCH_SIDE = 4
LONG_FLIGHT_TILES = 20_000
PLANETS = 301


class Server:
    def __init__(self, url: str, pid: int) -> None:
        self.address = urlsplit(url).netloc
        self.pid = pid

    def get(self, path: str) -> bytes:
        with closing(http.client.HTTPConnection(self.address)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            body = response.read()
        if response.status != 200:
            raise RuntimeError(f"{path}: {response.status} {body!r}")
        return body

    def ask(self, path: str) -> Any:
        return json.loads(self.get(path))

    def time_ms(self, *paths: str) -> float:
        start = time.perf_counter()
        for path in paths:
            self.get(path)
        return 1000 * (time.perf_counter() - start)

    def memory_mib(self) -> float:
        return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]) / 1024


@contextmanager
def serving(bench: Bench, source: Path) -> Iterator[Server]:
    with bench.serving(source) as (url, pid):
        yield Server(url, pid)


def patch(place: Place, zoom: int, side: int) -> list[str]:
    """The tiles round a place, each beside the one before."""
    rows = 2 ** zoom
    top = max(min(int((90 - place[0]) / 180 * rows) - side // 2, rows - side), 0)
    tiles = []
    for y in range(top, min(top + side, rows)):
        columns = 4 << min(y, rows - 1 - y).bit_length() if zoom else 2
        left = int((place[1] + 180) / 360 * columns) - side // 2
        row = [f"{zoom}/{(left + step) % columns}/{y}" for step in range(min(side, columns))]
        tiles += row if y % 2 else row[::-1]
    return tiles


def land_places(server: Server) -> list[Place]:
    """Land costs more than sea, and wet land the most, so the wettest come first."""
    places = [(float(lat), float(lon)) for lat in range(-50, 51, 10) for lon in range(-175, 180, 10)]
    found = {place: server.ask(f"{KALLAST}/place.json?lat={place[0]}&lon={place[1]}") for place in places}
    return sorted((place for place in places if found[place]["height_m"] > 300),
                  key=lambda place: -float(found[place]["climate"]["year"]["rain_mm"]))


def time_tiles(bench: Bench, server: Server, layers: list[Any], places: list[Place]) -> None:
    print(f"  {PATCH_SIDE ** 2} neighbouring tiles of wet land at each zoom, one at a time; medians in ms")
    # Each layer has ground of its own, since the terrain keeps the streams that it has made.
    for layer, place in zip(layers, places):
        medians = []
        for zoom in range(layer["max_zoom"] + 1):
            times = [server.time_ms(f"{KALLAST}/tiles/{layer['id']}/{tile}.png")
                     for tile in patch(place, zoom, PATCH_SIDE)]
            medians.append(statistics.median(times[1:]))
        print(f"  {layer['id']:<13}" + "".join(f"{median:4.0f}" for median in medians))
        bench.judge("  at its slowest zoom", [max(medians)], high=40)


def fly_far(bench: Bench, server: Server, places: list[Place]) -> None:
    paths = (f"{KALLAST}/{kind.format(tile)}" for place in places for zoom in range(6, 18)
             for tile in patch(place, zoom, 6)
             for kind in ("tiles/photographic/{}.png", "tiles/cartographic/{}.png", "heights/{}.bin"))
    sizes_mib = []
    with ThreadPoolExecutor(2 * len(os.sched_getaffinity(0))) as pool:
        for _ in range(5):
            count = sum(1 for _ in pool.map(server.time_ms, islice(paths, LONG_FLIGHT_TILES // 5)))
            assert count == LONG_FLIGHT_TILES // 5, "the planet has too little land"
            sizes_mib.append(server.memory_mib())
    print(f"  memory after each fifth of {LONG_FLIGHT_TILES} new tiles, MiB: " +
          ", ".join(f"{size:.0f}" for size in sizes_mib))
    bench.judge("at the end, over the first fifth's", [sizes_mib[-1] / sizes_mib[0]], high=1.05)


def time_catalogue(bench: Bench) -> None:
    page = bench.scratch / "many.md"
    page.write_text("| ID | Type | Period |\n|---|---|---|\n" +
                    "".join(f"| p{number} | rand | {50 + number} |\n" for number in range(PLANETS)))
    start = time.perf_counter()
    with serving(bench, page) as server:
        server.get("/api/atlas.json")
        bench.judge(f"start and list {PLANETS} planets, s", [time.perf_counter() - start], high=1)
        globe_ms = statistics.median(server.time_ms(f"/api/bodies/p{number}/globe.png")
                                     for number in range(20))
        print(f"  a small globe takes {globe_ms:.0f} ms")


def run(bench: Bench, runs: int) -> None:
    print("The atlas of Kallast, through the server")
    with serving(bench, ROOT / "examples/ran.md") as server:
        places = land_places(server)
        layers = server.ask(f"{KALLAST}/body.json")["layers"]
        time_tiles(bench, server, layers, places)
        fly_far(bench, server, places[len(layers):])
        trials_s = [server.time_ms(f"{KALLAST}@seed={seed}/body.json",
                                   f"{KALLAST}@seed={seed}/tiles/photographic/0/0/0.png") / 1000
                    for seed in range(runs)]
        bench.judge("a trial and its first tile, s", [statistics.median(trials_s)], high=1.5)
    time_catalogue(bench)
