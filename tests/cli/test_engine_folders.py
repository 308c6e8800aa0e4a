"""Folders for game engines, read as each engine's importer reads them."""
from typing import Any

import numpy as np
from program import EMBER, KALLAST, TINY, WORLD, Array
from sidecars import RADIUS_M, RAMP, SidecarTest, places_of, ramp_m, samples_of
from sites import FLOW, MOON, ON_DEM, ON_MOON, SiteTest, hillside

SIZES = {"unreal": 127, "unity": 129, "godot": 128, "blender": 100}
WINDOW = "--lat 20 --lon -40 --width-km 8"
MATERIALS = ("rock", "soil", "sand", "vegetation", "snow")


def imported(engine: str, samples: Array, typed: Any) -> tuple[Array, Array, Array]:
    """Metres east, north and up of each sample, from the file's numbers and the dialog's alone."""
    size = len(samples)
    row, column = np.indices((size, size))
    across, down = column - (size - 1) / 2, row - (size - 1) / 2
    if engine == "unreal":
        quads = int(typed["Section Size"].split("x")[0]) * int(typed["Sections Per Component"][0])
        assert quads * typed["Number of Components"][0] + 1 == size and not typed["Flip Y Axis"]
        x, y, z = (at + scale * local for at, scale, local
                   in zip(typed["Location"], typed["Scale"], (across, down, (samples - 32768) / 128)))
        return x / 100, -y / 100, z / 100
    if engine == "unity":
        assert typed["Resolution"] == size and typed["Byte Order"] == "Windows"
        up_rows = size - 1 - row if typed["Flip Vertically"] else row
        shares = (column / (size - 1), samples / 65536, up_rows / (size - 1))
        x, y, z = (at + side * share for at, side, share
                   in zip(typed["Position"], typed["Terrain Size"], shares))
        return x, z, y
    if engine == "godot":
        left, top = typed["Import Position"]
        assert not any(number % typed["Region Size"] for number in (left, top, size))
        return ((left + column) * typed["Vertex Spacing"], -(top + row) * typed["Vertex Spacing"],
                samples * typed["Import Scale"] + typed["Height Offset"])
    step = typed["Size"] / typed["Subdivisions"][0]
    return (typed["Location"][0] + across * step, typed["Location"][1] - down * step,
            (samples - typed["Midlevel"]) * typed["Strength"])


class FolderTest(SidecarTest):
    def export(self, arguments: str, out: str = "out") -> Any:
        self.messages = self.terrella(f"export {arguments} -o {out}").stderr
        self.out = self.folder / out
        return self.read_json(f"{out}/terrain.json")

    def samples(self, terrain: Any, name: str) -> Array:
        facts = terrain["maps"][name]
        return samples_of(self.out / facts["file"], facts, terrain["size"], terrain["size"]).astype(float)

    def values(self, terrain: Any, name: str) -> Array:
        """Of its first channel."""
        facts = terrain["maps"][name]
        values: Array = facts["offset"] + facts["scale"] * self.samples(terrain, name)[..., 0]
        return values

    def in_engine(self, manifest: Any, terrain: Any) -> tuple[Array, Array, Array]:
        return imported(manifest["engine"], self.samples(terrain, "height")[..., 0], terrain["import"])

    def weights(self, terrain: Any) -> dict[str, Array]:
        weights = {name: self.samples(terrain, f"weight_{name}")[..., 0] for name in MATERIALS}
        np.testing.assert_array_equal(sum(weights.values()), 255)
        return weights


class Windows(FolderTest):
    def test_the_numbers_to_type_put_each_tile_of_a_ramp_in_its_place(self) -> None:
        for engine, size in SIZES.items():
            total = 2 * size - (engine != "godot")
            manifest = self.export(f"{RAMP} --for {engine} {WINDOW} --size {total} --tiles 2", engine)
            self.assertNotIn("rounded", self.messages)
            text = " ".join((self.out / "README.txt").read_text().split())
            self.assertEqual(self.in_engine(manifest, manifest["terrains"][0])[0][0, 0].round(3), -4000)
            for tile in manifest["terrains"]:
                east_m, north_m, height_m = self.in_engine(manifest, tile)
                placement = {**tile["placement"], "first_sample": [east_m[0, 0], north_m[0, 0]],
                             "step": [east_m[0, 1] - east_m[0, 0], north_m[1, 0] - north_m[0, 0]]}
                np.testing.assert_allclose(placement["first_sample"], tile["placement"]["first_sample"],
                                           atol=1e-3)
                expected_m = ramp_m(*places_of(placement, size, size))
                np.testing.assert_allclose(height_m, expected_m, rtol=0, atol=0.02, err_msg=engine)
                np.testing.assert_allclose(self.values(tile, "height"), height_m, rtol=0, atol=1e-4)
                for label, value in tile["import"].items():
                    if isinstance(value, list):
                        typed = " ".join(f"{number:f}".rstrip("0").rstrip(".") for number in value)
                        self.assertIn(f"{label} {typed} ", text)

    def test_normals_are_true_and_only_unreals_green_points_south(self) -> None:
        degree_m = np.radians(RADIUS_M)
        normal = np.array([-100 / (degree_m * np.cos(np.radians(60))), -300 / degree_m, 1])
        for engine in SIZES:
            manifest = self.export(f"{RAMP} --for {engine} --lat 60 --lon 5 --width-km 8 --size 128", engine)
            expected = normal / np.linalg.norm(normal) * (1, -1 if engine == "unreal" else 1, 1)
            found = self.samples(manifest["terrains"][0], "normal").mean(axis=(0, 1))
            np.testing.assert_allclose(found, 127.5 * (1 + expected), atol=0.51, err_msg=engine)

    def test_a_size_is_rounded_to_one_that_the_engine_takes_and_says_so(self) -> None:
        for engine, asked, given in (("unreal", 250, 253), ("unreal", 200, 190), ("unreal", 94, 94),
                                     ("unity", 60, 65), ("unity", 4, 33), ("godot", 150, 128)):
            manifest = self.export(f"{EMBER} --for {engine} {WINDOW} --size {asked}")
            self.assertEqual(len(self.in_engine(manifest, manifest["terrains"][0])[0]), given)
            self.assertEqual(f"--size {asked} is rounded to {given}" in self.messages, asked != given)
        self.export(f"{EMBER} --for godot --lat 0 --lon 0 --width-km 80 --size 128")
        self.assertIn("warning: Terrain3D", self.messages)

    def test_a_coast_has_water_and_weights_that_suit_it_and_joins_its_neighbours(self) -> None:
        world = self.saved_kallast()
        self.terrella(f"export {world} -o rivers.geojson")
        rivers = self.read_json("rivers.geojson")["features"]
        mouths = [river["geometry"]["coordinates"][-1] for river in rivers
                  if river["properties"]["mouth"] == "sea" and river["geometry"]["type"] == "LineString"]
        lon, lat, _ = min(mouths, key=lambda mouth: abs(mouth[1]))
        coast = f"{world} --for unity --lat {lat} --lon {lon} --width-km 90 --range -5000 5000"
        whole = self.export(f"{coast} --size 129", "whole")["terrains"][0]
        maps = {name: self.samples(whole, name) for name in whole["maps"]}
        height_m, water, weights = self.values(whole, "height"), maps["water"][..., 0], self.weights(whole)
        self.assertTrue(0.05 < (height_m < 0).mean() < 0.95)
        self.assertGreater(water[height_m < -5].mean(), 250)
        self.assertLess(np.median(water[height_m > 5]), 1)
        self.assertEqual((weights["vegetation"] + weights["snow"])[water == 255].max(), 0)
        self.assertGreater(weights["vegetation"][water == 0].mean(), 50)
        np.testing.assert_array_equal(np.dstack([maps["splat_0"], maps["splat_1"][..., :1]]),
                                      np.dstack(list(weights.values())))

        tiles = self.export(f"{coast} --size 129 --tiles 2 --threads 1", "tiled")["terrains"]
        for name, samples in maps.items():
            for tile, (top, left) in zip(tiles, ((0, 0), (0, 64), (64, 0), (64, 64))):
                part = samples[top:top + 65, left:left + 65]
                np.testing.assert_array_equal(self.samples(tile, name), part, name)
        east = self.export(f"{coast} --size 129 --offset-km 90 0", "east")["terrains"][0]
        for name in east["maps"].keys() & maps.keys():
            np.testing.assert_array_equal(self.samples(east, name)[:, 0], maps[name][:, -1], name)

    def test_a_lake_is_level_and_has_a_bed_below_it(self) -> None:
        self.terrella(f"generate ran.md --body GJ144d --nside 32 {TINY} --save-grids")
        world = np.load(self.folder / WORLD)
        cell = world["lake_depth_m"].argmax()
        manifest = self.export(f"{WORLD} --for godot --lat {world['lat_deg'][cell]} "
                               f"--lon {world['lon_deg'][cell]} --width-km 500 --size 128", "lake")
        height_m, bed_m, water = (self.values(manifest["terrains"][0], name)
                                  for name in ("height", "bed", "water"))
        self.assertEqual((water[64, 64], np.ptp(height_m[62:67, 62:67])), (1, 0))
        self.assertLess(bed_m[64, 64], height_m[64, 64] - 5)
        self.assertGreater((water == 0).mean(), 0.1)
        np.testing.assert_array_equal(bed_m[water == 0], height_m[water == 0])
        self.assertLessEqual(manifest["range_m"][0], bed_m.min())

    def test_bytes_do_not_depend_on_the_vector_instructions(self) -> None:
        for simd in ("portable", "avx512"):
            self.terrella(f"export {KALLAST} --for unreal -o {simd} --lat 40 --lon 100 --width-km 900 "
                          "--size 64", TERRELLA_SIMD=simd)
        for name in self.names_in("portable"):
            self.assert_same_file(f"portable/{name}", f"avx512/{name}")

    def test_steep_ground_is_rock_and_level_ground_is_not(self) -> None:
        for radius_m, least, most in ((5e3, 240, 255), (5e6, 0, 0)):
            manifest = self.export(f"ramp.tif --radius-m {radius_m} --for unity "
                                   "--lat 20 --lon 5 --width-km 0.1 --size 33")
            self.assertTrue(least <= self.weights(manifest["terrains"][0])["rock"].mean() <= most)

    def test_a_molten_world_glows_and_has_no_water_or_plants(self) -> None:
        manifest = self.export(f"{EMBER} --for blender --lat 0 --lon 0 --width-km 3000 --size 64")
        terrain = manifest["terrains"][0]
        self.assertGreater(self.samples(terrain, "emission").max(), 100)
        self.assertEqual(self.weights(terrain)["vegetation"].max() + self.samples(terrain, "water").max(), 0)
        self.assert_refused(f"export ran.md --body Aegir --for unity -o giant {WINDOW}", 1, "has no ground")
        self.assert_refused(f"export {RAMP} --for unity -o planet", 2, "needs a window")

    def test_it_replaces_its_own_files_and_no_others(self) -> None:
        export = f"export {EMBER} {WINDOW} --size 128"
        for name in ("README.txt", "terrain.json", "color.png"):
            self.write(f"{name}.d/{name}", "mine")
            self.assert_refused(f"{export} --for unity -o {name}.d", 1, f"{name}: is in the way")
            self.assertEqual(self.names_in(f"{name}.d"), {name})
        self.assert_refused(f"{export} --for unity -o ran.md", 1, "is a file")
        self.write("out/notes.txt", "mine")
        self.terrella(f"{export} --for unity --tiles 2 -o out")
        self.terrella(f"{export} --for blender -o out")
        listed = self.read_json("out/terrain.json")["files"]
        self.assertEqual(self.names_in("out"), {"notes.txt", "terrain.json", *listed})


class Sites(FolderTest, SiteTest):
    def features_lie_on_the_ground(self, manifest: Any) -> Any:
        """Returns them, with `east`, `north` and `up` in metres, and the `cell` that each lies in."""
        features = self.read_json(f"{self.out}/features.json")
        frame = features["frame"]
        self.assertEqual(frame, manifest["frame"])
        east_m, north_m, height_m = self.in_engine(manifest, manifest["terrains"][0])
        misses_m = []
        for item in features["blocks"] + features["vents"] + features["lake_fountains"]:
            item.update({frame[axis]: item[axis] / (100 if frame["unit"] == "cm" else 1) for axis in "xyz"})
            north = item["north"] if "north" in item else -item["south"]
            item["cell"] = (np.abs(north_m[:, 0] - north).argmin(), np.abs(east_m[0] - item["east"]).argmin())
            misses_m.append(abs(height_m[item["cell"]] - item["up"]))
        self.assertGreater(len(misses_m), 10)
        self.assertLess(np.median(misses_m), 1.5)
        return features

    def test_a_recipe_alone_gives_the_whole_site_with_its_maps_features_and_apron(self) -> None:
        self.write("moon.json", MOON % "")
        self.build(ON_MOON, "built")
        for engine in SIZES:
            manifest = self.export(f"site.toml --for {engine}", engine)
            self.assertEqual(manifest["width_m"], 2000)
            terrain = manifest["terrains"][0]
            features = self.features_lie_on_the_ground(manifest)
            fountain, vent = features["lake_fountains"][0]["cell"], features["vents"][0]["cell"]
            self.assertEqual(self.values(terrain, "lava_lake")[fountain], 1)
            self.assertEqual([self.values(terrain, name)[vent] for name in ("lava", "lava_lake")], [1, 0])
            self.assertGreater(self.weights(terrain)["rock"][fountain], 240)
            self.assertAlmostEqual(features["pits"][0]["lake_height_m"],
                                   self.values(terrain, "height")[fountain], delta=0.5)

        self.assertGreater(self.samples(terrain, "emission").max(), 100)
        for name in ("height", "deposit", "frost"):
            # Each of the site's own cells lies between four samples.
            values, own = self.values(terrain, name), self.read_raster(f"built/{name}.tif")
            between = (values[1:, 1:] + values[:-1, 1:] + values[1:, :-1] + values[:-1, :-1]) / 4
            own = own if name == "height" else own.clip(0, 2)
            self.assertLess(np.abs(between - own).mean(), 0.2 * own.std(), name)

        east_m, north_m, apron_m = self.in_engine(manifest, manifest["apron"])
        out_m, height_m = np.maximum(np.abs(east_m), np.abs(north_m)).round(2), self.values(terrain, "height")
        self.assertAlmostEqual(out_m.max(), 3000, delta=100)
        self.assertLess(apron_m[out_m < 1000].max(), height_m.min())
        edge_m = apron_m[(out_m == 1000) & (north_m.round(2) == 1000)]
        along = np.linspace(0, len(height_m) - 1, len(edge_m))
        self.assertLess(np.abs(edge_m - np.interp(along, np.arange(len(height_m)), height_m[0])).mean(), 1.5)

    def test_features_follow_an_askew_dem_and_a_window_keeps_only_its_own(self) -> None:
        self.write_dem(hillside())
        self.write("site.toml", ON_DEM + "[[pit]]\ncentre = [700400, 6001100]\nradius_m = 150\n" +
                   FLOW.format(701500, 6000500))
        manifest = self.export("site.toml --for unreal --size 505")
        self.assertTrue(2030 < manifest["width_m"] < 2100, "a grid that is turned needs a wider window")
        everything = self.features_lie_on_the_ground(manifest)
        middle = manifest["middle"]
        west = self.features_lie_on_the_ground(self.export(
            f"site.toml --for unity --size 257 --lat {middle['lat']} --lon {middle['lon']} "
            "--width-km 1 --offset-km -0.5 0.3"))
        self.assertEqual((len(everything["vents"]), len(west["vents"]), len(west["pits"])), (1, 0, 1))
        self.assertAlmostEqual(west["pits"][0]["x"], everything["pits"][0]["x"] / 100 + 500, delta=0.2)
