"""Default lava against an observed eruption."""
import os
import unittest

from osgeo import gdal
from program import ROOT, ProgramTest

SITES = ROOT / (os.environ.get("TERRELLA_SHARED") or "../shared") / "data/sites"


@unittest.skipUnless(SITES.exists(), f"{SITES} is missing; set TERRELLA_SHARED")
class Etna(ProgramTest):
    def test_default_basalt_covers_the_flow_of_2006(self) -> None:
        self.assertGreaterEqual(self.jaccard_with(""), 0.5)

    def test_cutting_it_into_units_changes_little(self) -> None:
        self.assertGreaterEqual(self.jaccard_with("units = 24"), 0.45)

    def jaccard_with(self, keys: str) -> float:
        self.write("etna.toml", f"""
            [base]
            dem = '{SITES / "etna2006_pre_10m.tif"}'
            [apron]
            size_m = 0
            [[flow]]
            vents = [[500262.5, 4177617.5], [500322.5, 4177617.5]]
            volume_m3 = 4.7e6
            duration_days = 10
            {keys}
            """)
        self.terrella("site etna.toml --out-dir out --no-pictures")
        thickness_m = self.read_raster("out/lava_thickness.tif").astype(float)
        seen = gdal.Open(str(SITES / "etna2006_observed_10m.tif")).ReadAsArray() == 1
        poured = thickness_m > 0.1
        self.assertAlmostEqual(thickness_m.sum() * 100 / 4.7e6, 1, 4)
        return float((seen & poured).sum() / (seen | poured).sum())
