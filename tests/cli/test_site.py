"""`terrella site`: its maps, features, report and cache."""
import atexit
import shutil
import tempfile

import numpy as np
from osgeo import gdal
from program import ROOT
from sites import (CELL, CENTRE, COLUMNS, FLOW, MOON, NORTH, ON_DEM, ON_MOON, PLUME, ROWS, UTM, WEST,
                   SiteTest, crs_of, hillside)

VENT = (CENTRE[0] - 600, CENTRE[1] + 100)
ERUPTION = ON_DEM + FLOW.format(*VENT) + PLUME.format(*CENTRE, 80)
STAGES = ["ground", "lava", "plumes", "surface"]


class HillsideTest(SiteTest):
    erupted = ""

    def setUp(self) -> None:
        super().setUp()
        self.write_dem(hillside())

    def erupt(self) -> None:
        """Like `build(ERUPTION)`, but only the first test runs it, and the others get a copy."""
        if not HillsideTest.erupted:
            self.assertEqual(self.build(ERUPTION), STAGES)
            HillsideTest.erupted = tempfile.mkdtemp(prefix="terrella-test-")
            atexit.register(shutil.rmtree, self.erupted)
            shutil.copytree(self.folder, self.erupted, dirs_exist_ok=True)
        shutil.copytree(self.erupted, self.folder, dirs_exist_ok=True)


class Maps(HillsideTest):
    def test_lie_on_the_dems_own_grid_and_the_apron_round_it(self) -> None:
        self.erupt()
        files = self.read_json("out/report.json")["files"]
        self.assertEqual({*files, "report.json", ".cache"}, self.names_in("out"))
        self.assertEqual(sum(name.endswith(".tif") for name in files), 19)
        for name in (name for name in files if name.endswith(".tif")):
            with self.subTest(name):
                raster = self.open_raster("out/" + name)
                on_site = (WEST, CELL, 0, NORTH, 0, -CELL, COLUMNS, ROWS)
                on_apron = (CENTRE[0] - 3000, 40, 0, CENTRE[1] + 3000, 0, -40, 150, 150)
                self.assertEqual((*raster.GetGeoTransform(), raster.RasterXSize, raster.RasterYSize),
                                 on_apron if name.startswith("apron") else on_site)
                self.assertTrue(raster.GetSpatialRef().IsSame(crs_of(UTM)))
                self.assertTrue(np.isfinite(raster.ReadAsArray()).all())

    def test_the_height_is_the_dem_and_all_the_lava(self) -> None:
        self.erupt()
        thickness_m = self.read_raster("out/lava_thickness.tif")
        np.testing.assert_allclose(self.read_raster("out/height.tif"), hillside() + thickness_m, atol=1e-3)
        lava = self.read_json("out/report.json")["lava"]
        self.assertAlmostEqual(thickness_m.sum() * CELL**2, lava["on_map_m3"], delta=2)
        self.assertAlmostEqual(lava["on_map_m3"] + lava["left_map_m3"], 2e5, delta=200)

    def test_normals_have_16_bits_with_green_north(self) -> None:
        self.build(ON_DEM)
        normals = self.read_raster("out/normal.tif")
        self.assertEqual(normals.dtype, np.uint16)
        southward, eastward = np.gradient(hillside().astype(float), CELL)
        expected = np.stack([-eastward, southward, np.ones_like(eastward)])
        np.testing.assert_allclose(normals / 32767.5 - 1, expected / np.linalg.norm(expected, axis=0),
                                   atol=3e-5)

    def test_with_no_plume_there_is_no_deposit(self) -> None:
        self.build(ON_DEM + FLOW.format(*VENT))
        for name in ("deposit", "fan", "apron_deposit"):
            self.assertFalse(self.read_raster(f"out/{name}.tif").any(), name)
        materials = self.open_raster("out/materials.tif")
        names = [materials.GetRasterBand(band + 1).GetDescription() for band in range(materials.RasterCount)]
        self.assertFalse(materials.ReadAsArray()[names.index("deposit")].any())
        self.assertTrue((materials.ReadAsArray().sum(axis=0) == 255).all())

    def test_a_plume_lands_where_ballistics_say(self) -> None:
        self.write_dem(np.zeros((900, 900), np.float32))
        self.build(f'[site]\ngravity_g = {1.796 / 9.80665}\ncell_m = 30\n[base]\ndem = "dem.tif"\n'
                   "[apron]\nsize_m = 9000\ncell_m = 90\n" + PLUME.format(WEST + 4500, NORTH - 4500, 92) +
                   "speed_spread = 0\nzenith_spread_deg = 0\nlobes = 0\n")
        deposit = self.read_raster("out/deposit.tif")
        away_m = 30 * np.hypot(*(np.indices(deposit.shape) - 149.5))
        self.assertAlmostEqual((deposit * away_m).sum() / deposit.sum(), 4081, delta=10)

    def test_how_a_void_is_marked_changes_no_map(self) -> None:
        results = []
        for mark, nodata in ((np.nan, None), (-9999, -9999)):
            heights = hillside()
            heights[60:75, 50:90] = mark
            self.write_dem(heights, nodata=nodata)
            self.build(ERUPTION)
            results.append(self.files_in("out") | {"report.json": b""})
            self.assert_same_files(results[0], results[-1])

    def test_lava_that_leaves_the_map_is_reported_by_a_cached_run_too(self) -> None:
        self.write("site.toml", ON_DEM + FLOW.format(CENTRE[0] + 980, CENTRE[1]))
        for _ in range(2):
            said = self.terrella("site site.toml --no-pictures --quiet").stderr
            report = self.read_json("out/report.json")
            self.assertGreater(report["lava"]["left_map_m3"], 1e4)
            self.assertEqual(said, f"warning: {report['warnings'][0]}\n")

    def test_threads_and_vector_width_change_no_byte(self) -> None:
        # Lava is slow with no vectors, and test_site_pictures.py compares its maps in the same way.
        recipe = ON_DEM + PLUME.format(*CENTRE, 80)
        self.build(recipe, "one", "--no-pictures --threads 1", TERRELLA_SIMD="portable")
        self.build(recipe, "three", "--no-pictures --threads 3")
        self.assert_same_files(self.files_in("one"), self.files_in("three"))

    def test_a_recipe_may_have_no_break_spaces_and_any_line_ends(self) -> None:
        self.build(ON_DEM, "plain")
        self.build(ON_DEM.replace(" = ", "\u00a0=\u00a0").replace("\n", "\r"))
        self.assert_same_files(self.files_in("plain"), self.files_in("out"))

    def test_faults_are_refused_at_their_line_before_anything_is_written(self) -> None:
        for fault, message in (
                (FLOW.format(*VENT) + "unit = 3\n", 'site.toml:11: unknown key "unit" in [flow]; did'),
                (FLOW.format(WEST - 50, NORTH), "site.toml:7: vents: [699950, 6001600] is off the map"),
                (FLOW.format(*VENT).replace("2e5", "nan"), "site.toml:8: volume_m3 must be a number"),
                (FLOW.format(*VENT).replace("vents", "vent"), 'site.toml:7: unknown key "vent"'),
                ("[[plumes]]\n", 'site.toml:6: unknown key "plumes"; did you mean "plume"?'),
                ("[site]\ngravity_g = 0\n", "site.toml:7: gravity_g must be"),
                ("[site\n", "site.toml:6: ")):
            self.write("site.toml", ON_DEM + fault)
            self.assert_refused("site site.toml", 1, message)
        self.assert_refused("site none.toml", 1, "none.toml: cannot read")
        self.assert_refused("site site.toml --no-pictures --debug albedo", 2, "--debug")
        self.assertNotIn("out", self.names_in("."))


class Cache(HillsideTest):
    def setUp(self) -> None:
        super().setUp()
        self.erupt()
        self.first = self.files_in("out")

    def test_a_cached_run_gives_the_same_bytes_even_after_damage(self) -> None:
        (self.folder / "out/albedo.tif").unlink()
        self.write("out/height.tif", "painted over")
        self.assertEqual(self.build("# A remark.\n" + ERUPTION.replace("2e5", "200_000")), [])
        self.assert_same_files(self.first, self.files_in("out"))
        entry = next((self.folder / "out/.cache").glob("lava-*"))
        entry.write_bytes(entry.read_bytes()[:-100])
        self.assertEqual(self.build(ERUPTION), ["lava"])
        self.assert_same_files(self.first, self.files_in("out"))

    def test_a_change_reruns_only_the_stages_that_it_reaches(self) -> None:
        for recipe, stages in ((ERUPTION + "[features]\nblocks = 5\n", []),
                               (ERUPTION + '[surface.rust]\ncolor = "#204080"\n', STAGES[3:]),
                               (ERUPTION + "lobes = 0.1\n", STAGES[2:]),
                               (ERUPTION + "[site]\ngravity_g = 0.5\n", STAGES[1:]),
                               (ERUPTION + "[site]\nseed = 1\n", STAGES)):
            with self.subTest(recipe):
                self.assertEqual(self.build(recipe), stages)
                self.build(recipe, "fresh", "--no-pictures --no-cache")
                self.assert_same_files(self.files_in("out"), self.files_in("fresh"))
                self.assertNotEqual(self.files_in("out")["report.json"], self.first["report.json"])
        self.assertNotIn(".cache", self.names_in("fresh"))

    def test_it_sees_a_change_to_a_tile_of_a_mosaic(self) -> None:
        gdal.BuildVRT(str(self.folder / "mosaic.vrt"), [str(self.folder / "dem.tif")])
        recipe = ON_DEM.replace("dem.tif", "mosaic.vrt")
        self.build(recipe)
        self.write_dem(hillside() + 5)
        self.assertEqual(self.build(recipe), STAGES)
        np.testing.assert_allclose(self.read_raster("out/height.tif"), hillside() + 5, atol=1e-3)

    def test_maps_of_an_earlier_recipe_go_and_other_files_stay(self) -> None:
        self.write("out/notes.txt", "mine")
        self.build(ERUPTION.replace("size_m = 6000", "size_m = 0"))
        self.assertEqual(set(self.first) - self.names_in("out"),
                         {"apron.tif", "apron_albedo.tif", "apron_deposit.tif"})
        self.assertIn("notes.txt", self.names_in("out"))

    def test_a_cached_warning_names_its_present_line(self) -> None:
        self.write_dem(np.where(hillside() > 905, np.nan, hillside()))
        self.build(ON_DEM)
        self.assertEqual(self.build("\n\n" + ON_DEM), [])
        self.assertRegex(self.read_json("out/report.json")["warnings"][0], "^site.toml:4: ")

    def test_a_map_never_replaces_or_removes_an_input(self) -> None:
        self.write("site.toml", ON_DEM.replace("dem.tif", "out/height.tif"))
        self.assert_refused("site site.toml --no-pictures", 1, "choose another --out-dir")
        self.assert_same_files(self.first, self.files_in("out"))
        self.build('[base]\ndem = "out/apron.tif"\n[apron]\nsize_m = 0\n')
        self.assertEqual(self.read_bytes("out/apron.tif"), self.first["apron.tif"])

    def test_an_engines_folder_is_not_written_over(self) -> None:
        self.terrella("export site.toml --for blender -o scene --size 33", TERRELLA_CACHE="out/.cache")
        before = self.files_in("scene")
        self.assert_refused("site site.toml --out-dir scene", 1, "holds an export for an engine")
        self.assert_same_files(before, self.files_in("scene"))

    def test_a_cache_that_cannot_be_written_only_warns(self) -> None:
        said = self.terrella("site site.toml --no-pictures --out-dir b", TERRELLA_CACHE="dem.tif/x").stderr
        self.assertEqual(said.count("without a cache"), 1)
        self.assert_same_files(self.first, self.files_in("b"))


class OnAMoon(SiteTest):
    def test_features_stand_on_the_ground_with_z_south(self) -> None:
        self.write("moon.json", MOON % "")
        self.build(ON_MOON + "[[cone]]\ncentre = [-500, -600]\nradius_m = 150\n")
        self.assertAlmostEqual(self.read_json("out/report.json")["gravity_m_s2"], 0.183 * 9.80665, 5)
        features = self.read_json("out/features.json")
        self.assertEqual([(vent["kind"], vent["x"], vent["z"]) for vent in features["vents"]],
                         [("lava", 400, 300), ("plume", -300, -400)])
        throat, = features["cone_throats"]
        self.assertLess(np.hypot(throat["x"] + 500, throat["z"] - 600), 40)

        height_m, lake = self.read_raster("out/height.tif"), self.read_raster("out/lake.tif")
        for kind in ("vents", "cone_throats", "lake_fountains", "blocks"):
            self.assertTrue(features[kind], kind)
            for item in features[kind]:
                row, column = (round((item[axis] + 1000) / CELL - 0.5) for axis in "zx")
                near_m = height_m[max(row - 1, 0):row + 2, max(column - 1, 0):column + 2]
                ground_m = item["y"] + features["height_offset_m"]
                self.assertTrue(near_m.min() - 0.01 <= ground_m <= near_m.max() + 0.01, item)
                if kind != "vents":
                    self.assertEqual(lake[row, column] > 127, kind == "lake_fountains", item)

    def test_pictures_stay_only_while_they_show_the_recipe(self) -> None:
        self.write("moon.json", MOON % "")
        recipe = ON_MOON + "[pictures]\nsize = 96\n"

        def pictures() -> set[str]:
            listed = {name for name in self.read_json("out/report.json")["files"] if name.endswith(".png")}
            self.assertEqual(listed, {name for name in self.names_in("out") if name.endswith(".png")})
            return {name.removesuffix(".png") for name in listed}

        self.build(recipe, flags="--camera vent --camera night")
        self.assertEqual(pictures(), {"vent", "night"})
        first = self.files_in("out")
        self.assertEqual(self.build(recipe, flags="--camera night"), [])
        self.assert_same_files(first, self.files_in("out"))
        self.build(recipe, flags="--debug albedo --debug frost --camera vent")
        self.assertEqual(pictures(), {"vent", "night", "vent.albedo", "vent.frost"})
        self.build(recipe.replace("episodes = 2", "episodes = 1"), flags="--camera night")
        self.assertEqual(pictures(), {"night"})
        self.assert_refused("site site.toml --camera nite", 2, "night")
        self.assert_refused("site site.toml --debug albeedo", 2, "albedo")

    def test_the_example_builds_at_a_coarser_cell(self) -> None:
        self.write("io.json", (ROOT / "examples/io.json").read_text())
        recipe = (ROOT / "examples/pele.toml").read_text()
        self.build(recipe.replace("cell_m = 2\n", "cell_m = 56\n").replace("3_000_000", "30_000"))
        report = self.read_json("out/report.json")
        self.assertEqual(report["grid"], {"columns": 128, "rows": 128, "cell_m": 56})
        self.assertAlmostEqual(report["lava"]["on_map_m3"], 30e6, delta=30e3)
        self.assertEqual(report["warnings"], [])
