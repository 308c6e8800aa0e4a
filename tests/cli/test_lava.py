"""Flows in a site's recipe."""
import numpy as np
from osgeo import gdal_array, osr
from program import Array, ProgramTest

CELL_M = 5
NORTH_M, EAST_M = (np.indices((160, 160)) - 79.5) * CELL_M * np.array([-1, 1])[:, None, None]
# The keys of the flow start on line 7.
HEAD = '[base]\ndem = "ground.tif"\ncentre = [500400, 4000400]\n[apron]\nsize_m = 800\n[[flow]]\n'
SMALL = "volume_m3 = 5e4\nduration_days = 1\n"


class Flows(ProgramTest):
    def save(self, name: str, heights_m: Array) -> None:
        dataset = gdal_array.SaveArray(heights_m.astype("f4"), str(self.folder / name))
        dataset.SetGeoTransform((500000, CELL_M, 0, 4000800, 0, -CELL_M))
        reference = osr.SpatialReference()
        reference.ImportFromEPSG(32633)
        dataset.SetSpatialRef(reference)

    def pour(self, keys: str) -> tuple[Array, str]:
        self.write("site.toml", HEAD + keys)
        messages = self.terrella("site site.toml --out-dir out --no-pictures").stderr
        return self.read_raster("out/lava_thickness.tif").astype(float), messages

    def test_a_given_strength_shapes_the_dome(self) -> None:
        self.save("ground.tif", 0 * EAST_M)
        thickness_m, messages = self.pour(
            "vents = [[0, 0]]\nvolume_m3 = 1e6\nduration_days = 3\n"
            "yield_strength_pa = 8000\ndensity_kg_m3 = 2000\n")
        twice_m = 2 * 8000 / (2000 * 9.81)
        radius_m = (15e6 / (8 * np.pi * twice_m ** 0.5)) ** 0.4
        inward_m = radius_m - np.hypot(EAST_M, NORTH_M)
        inside = inward_m > 0.1 * radius_m
        np.testing.assert_allclose(thickness_m[inside], np.sqrt(twice_m * inward_m[inside]), atol=0.4)
        self.assertAlmostEqual(thickness_m.sum() * CELL_M ** 2 / 1e6, 1, 4)
        self.assertNotIn("leaves the map", messages)

    def test_lava_that_leaves_the_map_is_counted(self) -> None:
        self.save("ground.tif", 500 - 0.2 * EAST_M)
        thickness_m, messages = self.pour("fissure = [[300, -50], [300, 50]]\n" + SMALL)
        self.assertIn("lava leaves the map", messages)
        left_m3 = self.read_json("out/report.json")["lava"]["left_map_m3"]
        self.assertGreater(left_m3, 1e4)
        self.assertAlmostEqual((thickness_m.sum() * CELL_M ** 2 + left_m3) / 5e4, 1, 4)

    def test_a_donor_gives_the_surface_its_ridges(self) -> None:
        self.save("ground.tif", 500 - 0.1 * EAST_M)
        self.save("ridges.tif", 0.5 * np.sin(NORTH_M * np.pi / 20))
        keys = "vents = [[-250, 0]]\nvolume_m3 = 4e5\nduration_days = 1\nyield_strength_pa = 1e4\n"
        plain_m, _ = self.pour(keys)
        ridged_m, _ = self.pour(keys + 'donor = {dem = "ridges.tif", heading_deg = 0, detrend_m = 150}\n')
        relief_m = (ridged_m - plain_m)[72:88, 50:100]
        self.assertAlmostEqual(relief_m.std(), 0.5 / 2 ** 0.5, delta=0.1)
        self.assertGreater(np.diff(relief_m, axis=1).std(), 1.5 * np.diff(relief_m, axis=0).std())

    def test_faults_are_refused_at_their_line(self) -> None:
        self.save("ground.tif", 500 - 0.1 * EAST_M)
        vent = "vents = [[0, 0]]\n" + SMALL
        for keys, line, cause in [
            (SMALL, 6, "a flow needs vents"),
            ("vents = [[0, 900]]\n" + SMALL, 7, "map"),
            ("fissure = [[5, 5], [5, 5]]\n" + SMALL, 7, "two different places"),
            (vent + "units = 0\n", 10, "units"),
            (vent + "viscosity_pa_s = nan\n", 10, "viscosity_pa_s"),
            (vent + 'donor = {dem = "ground.tif", size_m = 2000}\n', 10, "does not fit"),
            (vent + 'donor = {dem = "ground.tif", size_m = 40}\n', 10, "too small"),
            (vent + "[[pit]]\ncentre = [0, 0]\nradius_m = 80\nobstacle = true\n", 7, "on an obstacle"),
        ]:
            with self.subTest(keys):
                self.write("site.toml", HEAD + keys)
                messages = self.terrella("site site.toml --out-dir out --no-pictures", 1).stderr
                self.assertRegex(messages, rf"site.toml:{line}\b.*{cause}")
