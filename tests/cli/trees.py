"""Small packs, and the trees that they should become, made here from the format's description."""
import json
import os
import random
import struct
import tempfile
import zlib
from pathlib import Path
from typing import Any
from unittest import mock

from program import ProgramTest

Files = dict[str, bytes]


def bitmap(indices: list[int], count: int) -> bytes:
    return sum(1 << index for index in indices).to_bytes((count + 7) // 8, "little")


def files_under(folder: Path) -> Files:
    start = len(str(folder)) + 1
    return {f"{place}/{name}"[start:]: Path(place, name).read_bytes()
            for place, _, names in os.walk(folder) for name in names}


class Pack:
    """The same `number` gives the same tiles. Every other tile is noise, which does not compress."""

    def __init__(self, number: int, nside: int = 2, res: int = 4, is_dense: bool = False, **changes: Any):
        draw = random.Random(number)
        self.is_dense, self.res = is_dense, res
        self.levels: dict[int, dict[int, bytes]] = {}
        for level in (1 << power for power in range(nside.bit_length())):
            every = range(12 * level**2)
            stored = every if level == 1 or is_dense else sorted(draw.sample(every, 3 * min(level, 16)))
            size = res * res * (4 if is_dense else 2)
            self.levels[level] = {at: draw.randbytes(size) if at % 2 else draw.randbytes(2) * (size // 2)
                                  for at in stored}
        manifest = {"planet_name": "ares", "radius": 1500000.0, "nside": nside, "tile_res": res,
                    "format": "r32_f32_normalized" if is_dense else "u16_normalized", "nside_min": 1,
                    "nside_max": nside, "height_offset": -500.0, "max_height": 2000.0,
                    "data_version": f"{number:016x}", **changes}
        self.manifest = {key: value for key, value in manifest.items() if value is not None}
        self.version = self.manifest.get("data_version", "nodataversion")
        self.entry = {"data_version": self.version, "nside_min": 1, "nside_max": nside, "shard_tiles": 4096,
                      "floor_nside_max": 8, "tile_res": res}

    def save(self, path: Path) -> None:
        manifest = json.dumps(self.manifest, indent=2).encode()
        front = manifest + b"".join(bitmap(list(tiles), 12 * level**2)
                                    for level, tiles in self.levels.items() if not self.is_dense)
        front += bytes(-len(front) % 16)
        header = struct.pack("<4s7I", b"DSHP", 1 if self.is_dense else 2, self.res, 1, max(self.levels),
                             0 if self.is_dense else 3, 32 + len(front), len(manifest))
        path.write_bytes(header + front + b"".join(b"".join(one.values()) for one in self.levels.values()))

    def files(self, compresses: bool = False) -> Files:
        files = {"manifest.json": json.dumps(self.manifest, indent=2).encode()}
        floor = []
        for level, tiles in self.levels.items():
            for first in range(0, 12 * level**2, 4096):
                inside = [at - first for at in tiles if first <= at < first + 4096]
                files[f"n{level}/f{first // 4096}/present.bin"] = bitmap(inside, min(12 * level**2, 4096))
            for at, samples in tiles.items():
                body = min(samples, zlib.compress(samples, 6), key=len) if compresses else samples
                tile = struct.pack("<4sII", b"DSTL", zlib.crc32(body), body != samples) + body
                files[f"n{level}/f{at // 4096}/f{at}.bin"] = tile
                if level <= 8:
                    floor.append((level, at, tile))
        index, offset = struct.pack("<4sII", b"DSFL", 1, len(floor)), 12 + 16 * len(floor)
        for level, at, tile in floor:
            index += struct.pack("<4I", level, at, offset, len(tile))
            offset += len(tile)
        return {**files, "floor.bin": index + b"".join(tile for _, _, tile in floor)}


class TreeTest(ProgramTest):
    """The tree is `dist`."""

    def setUp(self) -> None:
        # Publishing flushes a whole file system, and so would wait for what other tests have written.
        memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
        with mock.patch.object(tempfile, "tempdir", memory):
            super().setUp()
        self.dist = self.folder / "dist"

    def publish(self, pack: Pack, flags: str = "", status: int = 0) -> str:
        """Returns all that was said."""
        pack.save(self.folder / "a.pack")
        result = self.terrella(f"publish a.pack --out dist {flags}", status, no_proxy="*")
        return result.stdout + result.stderr

    def channels(self, flags: str, status: int = 0) -> str:
        result = self.terrella(f"channels --dist dist {flags}", status)
        return result.stdout + result.stderr

    def lay(self, pack: Pack, *channels: str, body: str = "ares") -> None:
        """Publishes as the game's scripts would: with no history."""
        for name, content in pack.files().items():
            path = self.dist / body / pack.version / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        self.write(f"dist/{body}/latest.json", json.dumps(pack.entry, indent=2))
        for channel in channels:
            self.edit(channel, body, pack.entry)

    def edit(self, channel: str, body: str, entry: Any, **keys: Any) -> None:
        name = f"dist/channels/{channel}.json"
        old = self.read_json(name) if (self.folder / name).exists() else {"channel": channel, "planets": {}}
        self.write(name, json.dumps({**old, "planets": {**old["planets"], body: entry}, **keys}))

    def entries(self, channel: str) -> Any:
        return self.read_json(f"dist/channels/{channel}.json")["planets"]

    def held(self, channel: str) -> dict[str, int]:
        return {body: int(entry["data_version"], 16) for body, entry in self.entries(channel).items()}

    def versions(self, body: str = "ares") -> set[int]:
        return {int(name, 16) for name in self.names_in(f"dist/{body}") - {"latest.json"}}

    def snapshot(self) -> dict[Path, tuple[int, int, int]]:
        """Changes if anything in the test's folder is written, even with the same bytes."""
        statuses = {path: path.lstat() for path in self.folder.rglob("*") if path.name != "a.pack"}
        return {path: (one.st_ino, one.st_size, one.st_mtime_ns) for path, one in statuses.items()}

    def assert_holds(self, pack: Pack, compresses: bool = False, body: str = "ares") -> None:
        found, expected = files_under(self.dist / body / pack.version), pack.files(compresses)
        self.assertEqual([name for name in {*found, *expected} if found.get(name) != expected.get(name)], [])

    def assert_changes_nothing(self, arguments: str, status: int, message: str) -> None:
        with self.subTest(arguments):
            before = self.snapshot()
            result = self.terrella(arguments, status, no_proxy="*")
            self.assertIn(message, result.stdout + result.stderr)
            self.assertEqual(self.snapshot(), before)
