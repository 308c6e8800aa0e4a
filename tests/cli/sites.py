"""Small volcanic sites, on ground that is made for the test."""
import re
from typing import Any

import numpy as np
from osgeo import gdal, osr
from program import Array, ProgramTest

# Well east of the zone's meridian, so that the grid's north is not true north.
WEST, NORTH, CELL = 700_000.0, 6_001_600.0, 10.0
ROWS, COLUMNS = 160, 200
CENTRE = (WEST + CELL * COLUMNS / 2, NORTH - CELL * ROWS / 2)
UTM = 32633

# It is stiff, and so soon stops.
FLOW = "[[flow]]\nvents = [[{}, {}]]\nvolume_m3 = 2e5\nduration_days = 1\nyield_strength_pa = 5e4\n"
PLUME = "[[plume]]\nvent = [{}, {}]\nspeed_m_s = {}\nparticles = 20_000\nepisodes = 2\n"
APRON = "[apron]\nsize_m = 6000\ncell_m = 40\n"
ON_DEM = '[base]\ndem = "dem.tif"\n' + APRON
MOON = ('{"id": "moon", "planet_class": "volcanic", "subtype": 0, "radius_km": 200, "gravity_g": 0.183, '
        '"atmosphere": "none"%s}')
ON_MOON = ('[site]\nsize_m = 2000\ncell_m = 10\n[base]\nsource = "moon.json"\nlat = 10\nlon = 20\n' + APRON +
           "[[pit]]\ncentre = [-300, 400]\nradius_m = 200\nlake_share = 0.6\n" + FLOW.format(400, -300) +
           PLUME.format(-300, 400, 40))


def hillside() -> Array:
    """It falls eastwards, and undulates."""
    south_m, east_m = CELL * np.indices((ROWS, COLUMNS))
    heights: Array = 900 - 0.06 * east_m + 9 * np.sin(south_m / 110) + 4 * np.sin(east_m / 70)
    return heights.astype(np.float32)


def crs_of(code: int) -> Any:
    crs = osr.SpatialReference()
    crs.ImportFromEPSG(code)
    crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return crs


class SiteTest(ProgramTest):
    def write_dem(self, heights: Array, name: str = "dem.tif", nodata: float | None = None) -> None:
        rows, columns = heights.shape
        dem = gdal.GetDriverByName("GTiff").Create(str(self.folder / name), columns, rows, 1,
                                                   gdal.GDT_Float32)
        dem.SetGeoTransform((WEST, CELL, 0, NORTH, 0, -CELL))
        dem.SetSpatialRef(crs_of(UTM))
        dem.GetRasterBand(1).WriteArray(heights)
        if nodata is not None:
            dem.GetRasterBand(1).SetNoDataValue(nodata)

    def build(self, recipe: str, out: str = "out", flags: str = "--no-pictures",
              **environment: str) -> list[str]:
        """The stages that were run."""
        self.write("site.toml", recipe)
        result = self.terrella(f"site site.toml --out-dir {out} {flags}", 0, "", **environment)
        return re.findall(r"(\w+): made in", result.stderr)

    def files_in(self, folder: str) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir() if path.is_file()}

    def assert_same_files(self, first: dict[str, bytes], second: dict[str, bytes]) -> None:
        self.assertEqual([name for name in first | second if first.get(name) != second.get(name)], [])

    def heights_at(self, source: str, places: Any) -> Array:
        lines = "".join(f"{lat:.10f} {lon:.10f}\n" for lat, lon in places)
        heights: Array = np.array(self.terrella(f"sample {source}", stdin=lines).stdout.split(), float)
        return heights
