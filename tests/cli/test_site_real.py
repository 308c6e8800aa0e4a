"""The ground stage on real DEMs."""
import os
import unittest

import numpy as np
from osgeo import gdal
from program import ROOT
from sites import SiteTest

SITES = ROOT / (os.environ.get("TERRELLA_SHARED") or "../shared") / "data/sites"


@unittest.skipUnless(SITES.exists(), f"{SITES} is missing; set TERRELLA_SHARED")
class RealGround(SiteTest):
    def test_maungawhaus_road_is_as_steep_as_the_flank_once_erased(self) -> None:
        base = f"[base]\ndem = '{SITES / 'maungawhau_lidar_2m.tif'}'\n[apron]\nsize_m = 0\n"
        traces = ROOT / "examples/maungawhau.geojson"
        self.build(base + f"[[erase]]\nfile = '{traces}'\nclasses = 'tertiary'\n")
        before = gdal.Open(str(SITES / "maungawhau_lidar_2m.tif")).ReadAsArray()
        after = self.read_raster("out/height.tif")
        self.assertAlmostEqual(self.open_raster("out/height.tif").GetGeoTransform()[1], 120 / 59, 15)
        # Down the south flank, across the road.
        least_slopes = [(-np.diff(each[387:399, 358:380].mean(1)) / 2.034).min() for each in (before, after)]
        self.assertLess(least_slopes[0], 0.15)
        self.assertGreater(least_slopes[1], 0.4)
        np.testing.assert_array_equal(after[500:700, 5:700], before[500:700, 5:700])
