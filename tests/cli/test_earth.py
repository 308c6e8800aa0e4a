"""The climate and rivers of Earth's relief, against Earth's."""
import importlib
import os
import re
import sys
import unittest
from pathlib import Path

import numpy as np
from osgeo import gdal
from program import ROOT, ProgramTest

SHARED = Path(os.environ.get("TERRELLA_SHARED", ROOT.parent / "shared"))
EARTH = SHARED / "data/earth"
GENERATE = f"generate {EARTH}/earth_def.json --save-grids --out-w 16 --globe-size 16"
sys.path.append(str(SHARED / "tools"))


@unittest.skipUnless(EARTH.is_dir(), "set TERRELLA_SHARED to run this")
class Earth(ProgramTest):
    def setUp(self):
        super().setUp()
        self.copy_output_of(f"{GENERATE} --terrain {EARTH}/elevation.tif")

    def save(self, name, values):
        raster = gdal.GetDriverByName("GTiff").Create(
            str(self.folder / name), *values.shape[::-1], 1, gdal.GDT_Float32)
        raster.SetGeoTransform((-180, 360 / values.shape[1], 0, 90, 0, -180 / values.shape[0]))
        raster.GetRasterBand(1).WriteArray(np.ascontiguousarray(values))

    def scores(self, move=lambda grid: grid):
        scorer, scores = importlib.import_module("terrain_score"), {}
        for layer in ("koppen", "temperature", "rain"):
            made = self.exported_values(f"out/Earth_world.npz --layer {layer} --size 720")
            self.save(f"{layer}.tif", move(made))
            scores |= getattr(scorer, layer)(scorer.read(self.folder / f"{layer}.tif"))
        return scores

    def place(self, lat, lon):
        """Its Köppen number, kelvins and millimetres."""
        return [self.read_raster(f"{layer}.tif")[int(2 * (90 - lat)), int(2 * (lon + 180))]
                for layer in ("koppen", "temperature", "rain")]

    def test_earth_is_itself_however_it_is_turned(self):
        scores = self.scores()
        self.assertGreater(scores["groups_pct"], 77)
        self.assertGreater(scores["classes_pct"], 56)
        self.assertLess(scores["rmse_k"], 3.1)
        self.assertLess(scores["rmse_mm"], 355)
        for name, lat, lon, classes in (
                ("Sahara", 24, 10, {4}), ("Amazon", -1, -65, {1, 2}), ("Atacama", -24, -69.7, {4, 5}),
                ("Andalusia", 38, -5, {8, 9}), ("Ghats", 19, 73.5, {2, 3, 11}), ("Paris", 48.9, 2.4, {15}),
                ("London", 51.5, -0.5, {15}), ("Siberia", 62, 90, {27}),
                ("Greenland", 75, -40, {30})):
            self.assertIn(self.place(lat, lon)[0], classes, name)
        self.assertGreater(self.place(53, -8)[1], self.place(53, -62)[1] + 4, "Ireland and Labrador")

        def turned_and_mirrored(grid):
            """It is its own inverse."""
            return np.roll(np.fliplr(grid), 137 * grid.shape[1] // 360, 1)

        self.save("ground.tif", turned_and_mirrored(gdal.Open(str(EARTH / "elevation.tif")).ReadAsArray()))
        self.terrella(f"{GENERATE} --terrain ground.tif --set day_hours=-24")
        moved = self.scores(turned_and_mirrored)
        for name, most in (("groups_pct", 0.7), ("classes_pct", 0.7), ("rmse_k", 0.1), ("rmse_mm", 10)):
            self.assertAlmostEqual(moved[name], scores[name], delta=most, msg=name)

    def test_earth_has_its_great_rivers_and_few_lakes(self):
        grids = np.load(self.folder / "out/Earth_world.npz")
        for river, lat, lon, least_km2 in (("Amazon", -2, -54, 4e6), ("Congo", -1, 17, 2e6),
                                           ("Nile", 20, 30.5, 1.5e6), ("Mississippi", 33, -91, 1.5e6)):
            is_near = np.hypot(grids["lat_deg"] - lat, grids["lon_deg"] - lon) < 1.5
            self.assertGreater(grids["drained_km2"][is_near].max(), least_km2, river)
        self.assertLess((grids["lake_depth_m"] > 0).sum(), 0.02 * (grids["height_m"] > 0).sum())


class Manual(unittest.TestCase):
    def test_it_lists_every_constant_with_its_value(self):
        code = re.findall(r"float (\w+) = (\S+)F;", (ROOT / "src/climate/constants.h").read_text())
        listed = re.findall(r"^\| `(\w+)` \| (\S+) \|", (ROOT / "docs/climate.md").read_text(), re.M)
        self.assertGreater(len(code), 20)
        self.assertEqual(listed, code)
