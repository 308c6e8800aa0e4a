"""Batches, their files and their report."""
from typing import Any

import numpy as np
from program import KALLAST, TINY, Array, ProgramTest

HEADER = "| Star | G2V |\n|--|--|\n\n| ID | Type | Radius |\n|--|--|--|\n"


class Generate(ProgramTest):
    def report(self) -> dict[str, Any]:
        return {body["id"]: body for body in self.read_json("out/report.json")["bodies"]}

    def test_a_page_gives_every_planet_and_moon_and_skips_the_rest(self) -> None:
        result = self.terrella(f"generate ran.md --nside 16 {TINY}")
        report = self.report()
        made = ["GJ144" + name for name in ("b", "c", "d", "d-1", "e", "f", "g", "g-1", "g-2", "h")]
        self.assertEqual([name for name, body in report.items() if body["status"] == "ok"], made)
        files = [name + suffix for name in made for suffix in ("_def.json", "_heightmap.png", "_globe.png")]
        self.assertEqual([file for body in report.values() for file in body["files"]], files)
        files += ["ran_system.png", "report.json"]
        self.assertEqual(self.names_in("out"), set(files))
        self.assertEqual(result.stdout.split(), [f"out/{file}" for file in files])
        self.assertEqual(report["GJ144-belt"]["status"], "skipped")
        self.assertIn(f"GJ144-belt: skipped: {report['GJ144-belt']['reason']}", result.stderr)
        self.assertNotIn("\033", result.stderr)
        # Only Aegir's rings light so many columns in a row, and their square reaches above the sheet.
        lit_columns = bytes(self.read_raster("out/ran_system.png").max((0, 1)) > 40)
        self.assertIn(b"\1" * 700, lit_columns)

    def test_a_bad_cell_fails_only_its_own_body(self) -> None:
        self.write("page.md", HEADER + "| a | barren | vast |\n| b | barren | 5000 |\n")
        result = self.terrella(f"generate page.md --nside 16 {TINY} --quiet", 1)
        self.assertIn("page.md:6: column 3", result.stderr)
        self.assertEqual([body["status"] for body in self.report().values()], ["failed", "ok"])
        self.assertIn("vast", self.report()["a"]["errors"][0])

    def test_a_file_that_cannot_be_written_fails_only_its_own_body(self) -> None:
        self.write("page.md", HEADER + "| a | barren | 4000 |\n| b | barren | 5000 |\n")
        (self.folder / "out/a_globe.png").mkdir(parents=True)
        self.assertIn("a_globe.png", self.terrella(f"generate page.md --nside 16 {TINY}", 1).stderr)
        self.assertEqual([body["status"] for body in self.report().values()], ["failed", "ok"])

    def test_a_folder_is_searched_in_depth_and_no_id_overwrites_or_escapes(self) -> None:
        self.write("wiki/a.md", HEADER + "| Io | barren | 4000 |\n| ../up | barren | 4000 |\n")
        self.write("wiki/deep/er/b.md", HEADER + "| IO | barren | 3000 |\n")
        self.write("wiki/lore.md", "# No table here\n")
        self.assertIn("lore.md: skipped", self.terrella(f"generate wiki --nside 16 {TINY}").stderr)
        self.assertEqual(len({name.lower() for name in self.names_in("out")}), 3 * 3 + 2)
        self.assertEqual(self.names_in("."), {"ran.md", "wiki", "out"})
        self.assertEqual(self.read_json("out/" + self.report()["IO"]["files"][0])["radius_km"], 3000)

    def test_several_inputs_are_made_in_order_past_a_missing_one(self) -> None:
        self.write("page.md", HEADER + "| a | barren | 4000 |\n")
        self.write("b.json", '{"id": "b", "planet_class": "barren"}')
        self.terrella(f"generate b.json absent.md --set max_rivers=1 page.md --nside 16 {TINY}", 1)
        self.assertEqual([(name, body["status"]) for name, body in self.report().items()],
                         [("b", "ok"), ("a", "ok")])
        self.assertIn("absent.md", self.read_json("out/report.json")["errors"][0])

    def test_a_clamped_temperature_is_reported_twice(self) -> None:
        result = self.terrella(f"generate --set orbit.distance_au=30 --nside 16 {TINY}")
        warnings = self.report()["world"]["warnings"]
        self.assertTrue(warnings)
        self.assertIn(f"warning: world: {warnings[0]}", result.stderr)

    def test_sizes(self) -> None:
        for flags, (width, height, globe) in {
            "--small": (1024, 512, 512),
            "--small --out-w 300": (300, 150, 512),
            "--out-h 70 --globe-size 33": (140, 70, 33),
            "--out-w 101 --out-h 99 --globe-size 16": (101, 99, 16),
        }.items():
            self.terrella(f"generate --nside 16 {flags}")
            self.assertEqual(self.read_raster("out/world_heightmap.png").shape, (3, height, width))
            self.assertEqual(self.read_raster("out/world_globe.png").shape, (4, globe, globe))

    def test_named_outputs_and_modes_match_the_single_commands(self) -> None:
        self.terrella(f"generate {KALLAST} {TINY} --render-mode both "
                      "--output m.png --globe-output pics/g.png")
        self.assertEqual(self.names_in("out"), {"GJ144d_def.json", "GJ144d_photographic.png", "report.json"})
        self.terrella(f"generate {KALLAST} {TINY} --render-mode photographic --out-dir photo")
        self.terrella(f"map {KALLAST} -o map.png --size 128")
        self.terrella(f"map {KALLAST} -o photo.png --size 128 --layer photographic")
        self.terrella(f"globe {KALLAST} -o globe.png --size 64")
        self.assert_same_file("m.png", "map.png")
        self.assert_same_file("pics/g.png", "globe.png")
        self.assert_same_file("out/GJ144d_photographic.png", "photo.png")
        self.assert_same_file("photo/GJ144d_heightmap.png", "photo.png")
        self.assertNotEqual(self.read_bytes("map.png"), self.read_bytes("photo.png"))

    def test_small_shows_the_same_coasts(self) -> None:
        def draw(flags: str, shrink: int = 1) -> Array:
            self.terrella(f"generate ran.md --body GJ144d --nside 64 --globe-size 16 {flags}")
            picture = self.read_raster("out/GJ144d_heightmap.png")
            return picture.reshape(3, 512, shrink, 1024, shrink).mean((2, 4))

        def conflict(first: Array, second: Array) -> float:
            """The share that is plainly sea in one and plainly land in the other. Panels are neither."""
            is_sea = [blue > red + 40 for red, _, blue in (first, second)]
            is_land = [blue < green - 20 for _, green, blue in (first, second)]
            return float(np.mean(is_sea[0] & is_land[1] | is_land[0] & is_sea[1]))

        small = draw("--small")
        self.assertLess(conflict(small, draw("--out-w 4096", 4)), 0.005)
        self.assertGreater(conflict(small, draw("--small --seed 1")), 0.1)
