"""A site's base, from DEMs of every kind."""
from typing import Any

import numpy as np
from osgeo import gdal, osr
from program import Array
from sites import CELL, CENTRE, COLUMNS, FLOW, NORTH, ROWS, UTM, WEST, SiteTest, crs_of, hillside

# With a size of 0, a far finer one is made, though it is not written.
COARSE_APRON = "[apron]\nsize_m = 4000\ncell_m = 100\n"
ON_GRID = (WEST, CELL, 0, NORTH, 0, -CELL)


def slope_m(east_m: Array, north_m: Array) -> Array:
    heights: Array = 500 + 0.1 * east_m - 0.05 * north_m + 1e-4 * east_m * north_m
    return heights


class Dems(SiteTest):
    def save(self, name: str, values: Array, transform: Any = ON_GRID, code: int | None = UTM,
             kind: int = gdal.GDT_Float32) -> Any:
        dem = gdal.GetDriverByName("GTiff").Create(str(self.folder / name), *values.shape[::-1], 1, kind)
        if transform:
            dem.SetGeoTransform(transform)
        if code:
            dem.SetSpatialRef(crs_of(code))
        dem.GetRasterBand(1).WriteArray(values)
        return dem

    def ground(self, base: str, rest: str = COARSE_APRON) -> Array:
        self.build(f"[base]\n{base}\n{rest}")
        return self.read_raster("out/height.tif")

    def refuses(self, recipe: str, message: str) -> None:
        self.write("site.toml", recipe)
        self.assert_refused("site site.toml --out-dir out --no-pictures", 1, message)

    def test_every_way_of_marking_a_void_gives_the_same_ground(self) -> None:
        void = np.zeros((ROWS, COLUMNS), bool)
        void[60:72, 80:95] = void[:, 0] = void[120, 30] = True
        self.save("nan.tif", np.where(void, np.nan, hillside()))
        expected = self.ground('dem = "nan.tif"')
        np.testing.assert_array_equal(expected[~void], hillside()[~void])
        self.assertLess(np.abs(expected - hillside()).max(), 2.5)

        for mark in (-9999, 0, 32767, float(np.finfo(np.float32).min), np.nan):
            self.write_dem(np.where(void, mark, hillside()), f"{mark}.tif", mark)
            np.testing.assert_array_equal(self.ground(f'dem = "{mark}.tif"'), expected)
        self.save("unsaid.tif", np.where(void, -32768, hillside()))
        self.save("odd.tif", np.where(void, -7.7, hillside()))
        masked = self.save("masked.tif", np.where(void, 5, hillside()))
        masked.CreateMaskBand(gdal.GMF_PER_DATASET)
        masked.GetRasterBand(1).GetMaskBand().WriteArray(255 * ~void)
        del masked
        for base in ('dem = "unsaid.tif"', 'dem = "odd.tif"\nnodata = -7.7', 'dem = "masked.tif"'):
            np.testing.assert_array_equal(self.ground(base), expected, base)

    def test_the_order_of_pixels_does_not_matter(self) -> None:
        self.save("south_up.tif", hillside()[::-1], (WEST, CELL, 0, NORTH - ROWS * CELL, 0, CELL))
        self.save("turned.tif", hillside().T, (WEST, 0, CELL, NORTH, -CELL, 0))
        self.save("no_crs.tif", hillside(), code=None)
        self.save("bare.tif", hillside(), None, None)
        for base in ('"south_up.tif"', '"turned.tif"', '"no_crs.tif"', '"bare.tif"\npixel_m = 10'):
            found = self.ground("dem = " + base, COARSE_APRON + "[site]\ncell_m = 10\n")
            np.testing.assert_array_equal(found, hillside(), base)

    def test_with_no_size_and_no_cell_the_maps_lie_on_the_dems_own_pixels(self) -> None:
        degrees = (15, 2e-4, 0, 60.008, 0, -1e-4)
        # The vent is in the DEM's coordinates, or in metres from a centre. It lies in column 50 and row 40.
        for transform, code, pixel_m2, centre, vent in (
                (degrees, 4326, 11.16 * 11.141, "", (15.0101, 60.00395)),
                ((WEST, 10, 0, NORTH, 0, -14), UTM, 140, "", (WEST + 505, NORTH - 567)),
                ((WEST, 8, 6, NORTH, 6, -8), UTM, 100, "", (WEST + 647, NORTH - 21)),
                (ON_GRID, UTM, 100, f"centre = [{WEST + 303}, {NORTH - 301}]", (202, -104))):
            with self.subTest(transform=transform):
                self.save("dem.tif", hillside(), transform, code)
                height_m = self.ground(f'dem = "dem.tif"\n{centre}', COARSE_APRON + FLOW.format(*vent))
                for path in {*self.folder.glob("out/*.tif")} - {*self.folder.glob("out/apron*")}:
                    out = gdal.Open(str(path))
                    self.assertEqual((out.RasterYSize, out.RasterXSize), (ROWS, COLUMNS))
                    np.testing.assert_allclose(out.GetGeoTransform(), transform, rtol=1e-12)
                    self.assertEqual(out.GetSpatialRef().GetAuthorityCode(None), str(code))
                lava_m = self.read_raster("out/lava_thickness.tif")
                np.testing.assert_array_equal(height_m, hillside() + lava_m)
                self.assertAlmostEqual(lava_m.sum() * pixel_m2 / 2e5, 1, delta=1e-3)
                self.assertGreater(lava_m[40, 50], 5)
                self.assertIn('"warnings": []', (self.folder / "out/report.json").read_text())

    def test_feet_and_scaled_integers_become_metres(self) -> None:
        feet = self.save("feet.tif", hillside() / 0.3048)
        feet.GetRasterBand(1).SetUnitType("ft")
        scaled = self.save("scaled.tif", np.round((hillside() - 700) * 100), kind=gdal.GDT_UInt16)
        scaled.GetRasterBand(1).SetScale(0.01)
        scaled.GetRasterBand(1).SetOffset(700)
        del feet, scaled
        for name in ("feet", "scaled"):
            np.testing.assert_allclose(self.ground(f'dem = "{name}.tif"'), hillside(), atol=0.006)

    def test_a_mosaic_has_no_seam_when_resampled(self) -> None:
        self.save("whole.tif", hillside())
        self.save("west.tif", hillside()[:, :90])
        self.save("east.tif", hillside()[:, 90:], (WEST + 90 * CELL, *ON_GRID[1:]))
        tiles = [str(self.folder / name) for name in ("west.tif", "east.tif")]
        gdal.BuildVRT(str(self.folder / "both.vrt"), tiles)
        finer = COARSE_APRON + "[site]\nsize_m = [900, 600]\ncell_m = 3\n"
        expected = self.ground('dem = "whole.tif"', finer)
        self.assertEqual(expected.shape, (200, 300))
        for dem in ('["east.tif", "west.tif"]', '"both.vrt"'):
            np.testing.assert_array_equal(self.ground("dem = " + dem, finer), expected)

    def test_any_coordinate_system_gives_true_metres(self) -> None:
        # Degrees, degrees across the antimeridian, Mercator, feet, and pixels that lie askew.
        for code, lat, lon, across, askew in ((4326, 64, -17, 2e-4, 0), (4326, -20, 179.999, 2e-4, 0),
                                              (3857, 64, -17, 25, 0), (2927, 46, -122, 40, 0),
                                              (UTM, 50, 15, 12, 5)):
            with self.subTest(code=code, lon=lon):
                x, y, _ = osr.CoordinateTransformation(crs_of(4326), crs_of(code)).TransformPoint(lon, lat)
                down, right = np.indices((160, 160)) - 79.5
                plane = osr.SpatialReference()
                plane.ImportFromProj4(f"+proj=aeqd +lat_0={lat} +lon_0={lon} +datum=WGS84")
                points = np.stack([x + across * right + askew * down, y + askew * right - across * down], -1)
                to_plane = osr.CoordinateTransformation(crs_of(code), plane)
                flat = to_plane.TransformPoints(points.reshape(-1, 2))
                self.save("dem.tif", slope_m(*np.array(flat).T[:2]).reshape(160, 160),
                          (x - 80 * (across + askew), across, askew,
                           y + 80 * (across - askew), askew, -across), code)
                found = self.ground(f'dem = "dem.tif"\nlat = {lat}\nlon = {lon}',
                                    COARSE_APRON + "[site]\nsize_m = 800\ncell_m = 8\n")

                out = self.open_raster("out/height.tif")
                west, cell, _, north, _, _ = out.GetGeoTransform()
                back = osr.CoordinateTransformation(out.GetSpatialRef(), plane)
                for row, column in ((0, 0), (99, 10), (50, 99)):
                    place = back.TransformPoint(west + cell * (column + 0.5), north - cell * (row + 0.5))
                    self.assertAlmostEqual(found[row, column], slope_m(*place[:2]), delta=0.02)
                    # Latitudes are on the DEM's own datum, which may be a metre or two from WGS 84.
                    away_m = 8 * np.hypot(row - 49.5, column - 49.5)
                    self.assertAlmostEqual(np.hypot(*place[:2]), away_m, delta=2)

    def test_coarser_cells_are_means(self) -> None:
        rough = np.random.default_rng(1).normal(100, 5, (ROWS, COLUMNS))
        self.save("dem.tif", rough)
        np.testing.assert_allclose(self.ground('dem = "dem.tif"', COARSE_APRON + "[site]\ncell_m = 40\n"),
                                   rough.reshape(ROWS // 4, 4, COLUMNS // 4, 4).mean((1, 3)), atol=1e-3)

    def test_an_apron_on_another_datum_meets_the_site(self) -> None:
        south, east = 40 * (np.indices((200, 200)) - 99.5)
        self.save("wide.tif", slope_m(east, -south) + 30, (CENTRE[0] - 4000, 40, 0, CENTRE[1] + 4000, 0, -40))
        down, right = CELL * np.indices((ROWS, COLUMNS))
        self.save("dem.tif", slope_m(right - 995, 795 - down))
        self.ground('dem = "dem.tif"', '[apron]\ndem = "wide.tif"\nsize_m = 8000\ncell_m = 40\n')
        np.testing.assert_allclose(self.read_raster("out/apron.tif"), slope_m(east, -south), atol=0.05)

    def test_faults_are_refused_at_their_line(self) -> None:
        self.save("dem.tif", hillside())
        self.save("bare.tif", hillside(), None, None)
        self.save("empty.tif", hillside() * np.nan)
        self.save("degrees.tif", hillside(), (15, 1e-4, 0, 37, 0, -1e-4), None)
        self.refuses('[base]\ndem = "dem.tif"\ncentre = [5, 5]\n', "site.toml:3: dem.tif: the centre is off")
        self.refuses('[base]\ndem = "bare.tif"\n', "site.toml:2: bare.tif: does not say how large")
        self.refuses('[base]\ndem = "empty.tif"\n', "site.toml:2: the DEM has no heights")
        self.refuses('[base]\ndem = "degrees.tif"\n', "look like degrees")
        self.refuses('[base]\ndem = "ran.md"\n', "site.toml:2: ran.md: not a raster")
        self.refuses('[site]\nsize_m = 1e6\ncell_m = 1\n[base]\ndem = "dem.tif"\n', "site.toml:2: ")
