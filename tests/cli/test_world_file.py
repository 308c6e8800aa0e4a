"""World files, as NumPy reads and rewrites them."""
import json
from typing import Any

import numpy as np
from program import KALLAST, TINY, WORLD, ProgramTest


class WorldFile(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy_output_of(f"generate {KALLAST} {TINY} --save-grids --set name=Kállast🪐")
        with np.load(self.folder / WORLD, allow_pickle=False) as archive:
            self.world = dict(archive)

    def test_numpy_finds_a_whole_world(self) -> None:
        world = self.world
        self.assertEqual((world["format"], world["nside"]), (1, 16))
        definition = json.loads(str(world["definition"]))
        self.assertEqual(definition, self.read_json("out/GJ144d_def.json"))
        self.assertEqual(world["generator"], definition["generator"])
        for name in ("height_m", "moisture", "temperature_k", "biome", "plate", "plate_edge", "lat_deg",
                     "lon_deg"):
            self.assertEqual(world[name].shape, (12 * 16 * 16,), name)

        self.assertAlmostEqual((world["height_m"] > 0).mean(), definition["land_fraction"], delta=0.02)
        self.assertAlmostEqual(np.sign(world["lat_deg"].round(3) - 30).mean(), -0.5, delta=0.002)
        tropics = np.abs(world["lat_deg"]) < 20
        self.assertGreater(world["temperature_k"][tropics].mean(), world["temperature_k"][~tropics].mean())
        self.assertLess(np.median(world["biome"][world["height_m"] < -500]), 3)
        rivers = np.split(world["river_height_m"], world["river_offsets"][1:-1])
        self.assertEqual(len(rivers), len(world["river_mouth"]))
        self.assertTrue(all((np.diff(heights_m) <= 0).all() for heights_m in rivers))

    def test_it_gives_the_same_pictures_as_its_definition(self) -> None:
        self.terrella(f"map {WORLD} -o map.png --size 128")
        self.terrella(f"globe {WORLD} -o globe.png --size 64")
        self.terrella(f"generate {WORLD} {TINY} --out-dir again")
        self.assert_same_file("map.png", "out/GJ144d_heightmap.png")
        self.assert_same_file("globe.png", "out/GJ144d_globe.png")
        for name in ("GJ144d_def.json", "GJ144d_heightmap.png", "GJ144d_globe.png"):
            self.assert_same_file(f"again/{name}", f"out/{name}")

    def test_its_bytes_do_not_depend_on_the_time_zone(self) -> None:
        self.terrella(f"generate out/GJ144d_def.json --nside 16 {TINY} --save-grids --out-dir far",
                      TZ="SBT-11")
        self.assert_same_file(WORLD, "far/GJ144d_world.npz")

    def test_numpy_may_save_it_again_in_wider_types(self) -> None:
        wide = {name: values.astype({"f": np.float64, "u": np.int64}.get(values.dtype.kind, values.dtype))
                for name, values in self.world.items() if name != "biome"}
        wide["river_is_major"] = wide["river_is_major"] > 0
        wide["definition"] = json.dumps(json.loads(str(wide["definition"])), ensure_ascii=False)
        np.savez_compressed(self.folder / "packed.npz", **self.world, notes=np.eye(2))
        np.savez(self.folder / "wide.npz", **wide)
        for name in ("packed", "wide"):
            self.terrella(f"map {name}.npz -o map.png --size 128")
            self.assert_same_file("map.png", "out/GJ144d_heightmap.png")

    def test_edited_heights_are_used(self) -> None:
        np.savez(self.folder / "sunk.npz", **{**self.world, "height_m": self.world["height_m"] - 20000})
        self.assertLess(self.exported_values("sunk.npz --size 64").max(), 0)

    def test_fields_far_outside_their_ranges_still_draw(self) -> None:
        for value in (-1e6, 0, 1e6):
            flat = {name: np.full_like(values, abs(value) if name.endswith(("_km2", "_m3_s")) else value)
                    for name, values in self.world.items() if values.dtype == np.float32}
            np.savez(self.folder / "odd.npz", **{**self.world, **flat})
            self.terrella(f"generate odd.npz {TINY} --render-mode both")
            self.terrella("map odd.npz -o a.png --layer biome --size 64")

    def test_what_does_not_add_up_is_refused(self) -> None:
        world = self.world
        changes: list[tuple[str, Any, str]] = [
            ("format", 2, "upgrade"),
            ("format", None, "not a world file"),
            ("nside", 48, "power of two"),
            ("nside", 64, "expected 49152"),
            ("definition", "{", "not valid JSON"),
            ("definition", '{"id": "a"}', "incomplete"),
            ("definition", {"id": "a"}, "must be one string"),
            ("ice", None, '"ice" is missing'),
            ("height_m", np.append(world["height_m"], 0), "3073 values"),
            ("height_m", world["height_m"].reshape(12, -1), "one dimension"),
            ("height_m", world["height_m"].astype(">f4"), "little-endian"),
            ("height_m", world["height_m"] * 1e20, "from -1e+06 to 1e+06"),
            ("moisture", np.append(world["moisture"][1:], np.nan), "nan at index 3071"),
            ("plate", world["plate"] - 0.5, '"plate" holds'),
            ("plate_edge", np.append(world["plate_edge"][1:], 5), "holds 5 at index 3071"),
            ("receiver", world["receiver"][::-1], "that cell or a neighbour"),
            ("discharge_m3_s", world["discharge_m3_s"] - 1e9, "from 0"),
        ]
        for name, values, message in changes:
            arrays = {key: value for key, value in {**world, name: values}.items() if value is not None}
            np.savez(self.folder / "bad.npz", **arrays)
            self.assert_refused("sample bad.npz", 1, message)
        self.write("text.npz", "not a zip")
        self.assert_refused("sample text.npz", 1, "text.npz: is cut short, or is not a NumPy archive")
