"""Projections, maps of data, months in exports, and a place's climate."""
import json

import numpy as np
from osgeo import gdal, osr

from program import KALLAST, Array, ProgramTest

WORLD = "out/GJ144d_world.npz"
# The flags, the same in PROJ's words, and the places that lie at the map's right and top edges.
PROJECTIONS = (
    ("equirectangular --lon 100", "eqc +lon_0=100", (279.9999, 0), (100, 90)),
    ("equal_earth --lon 150", "eqearth +lon_0=150", (329.9999, 0), (150, 90)),
    ("robinson --lon -75.5", "robin +lon_0=-75.5", (104.4999, 0), (-75.5, 90)),
    ("mollweide", "moll", (180, 0), (0, 90)),
    ("winkel-tripel --lon 180", "wintri +lon_0=180 +lat_1=50.4598", (359.9999, 0), (180, 90)),
    ("mercator --lon 11", "merc +lon_0=11", (190.9999, 0), (11, 80)),
    ("orthographic --lat 40 --lon -20", "ortho +lat_0=40 +lon_0=-20", (69.999, 0), (160, 50.001)),
    ("polar-stereographic --lon -45", "stere +lat_0=90 +lon_0=-45", (45, 0), (135, 0)),
    ("south-polar", "stere +lat_0=-90", (90, 0), (0, 0)),
)


def project(definition: str, places: Array) -> Array:
    angles, plane = osr.SpatialReference(), osr.SpatialReference()
    angles.ImportFromProj4("+proj=longlat +R=1000000")
    plane.ImportFromProj4(f"+proj={definition} +R=1000000")
    return np.array(osr.CoordinateTransformation(angles, plane).TransformPoints(places.tolist()))[:, :2]


class Projections(ProgramTest):
    def test_every_pixel_lies_where_gdal_puts_it(self) -> None:
        ball = gdal.GetDriverByName("GTiff").Create(str(self.folder / "ball.tif"), 16, 8, 1, gdal.GDT_Float32)
        ball.SetGeoTransform((-180, 22.5, 0, 90, 0, -22.5))
        del ball
        for flags, definition, right, top in PROJECTIONS:
            with self.subTest(flags):
                # The normals of a smooth ball are its pixels' directions.
                self.terrella("map ball.tif --radius-m 1e6 -o a.png --size 120 --layer object_normal "
                              f"--projection {flags}")
                picture = self.read_raster("a.png")
                shows = picture[3] == 255 if len(picture) == 4 else np.ones(picture.shape[1:], bool)
                rows, columns = np.nonzero(shows)
                x, y, z = picture[:3, rows, columns] / 127.5 - 1
                places = np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))]).T
                half = np.diag(project(definition, np.array([right, top])))
                self.assertAlmostEqual(picture.shape[1], 120 * half[1] / half[0], delta=1)
                spots = project(definition, places) / half * (60, -picture.shape[1] / 2)
                misses = np.hypot(spots[:, 0] + 59.5 - columns,
                                  spots[:, 1] + picture.shape[1] / 2 - 0.5 - rows)
                self.assertLess(np.percentile(misses, 90), 0.4)

    def test_flags_that_do_not_go_together_are_refused(self) -> None:
        for flags, message in (("--projection peirce", "equal-earth"),
                               ("--projection robinson --lat 20", "centred on the equator"),
                               ("--projection robinson --lat 0 --lon 0 --width-km 5", "always aeqd"),
                               ("--projection aeqd", "needs a window"),
                               ("--projection robinson --contours", "needs a window"),
                               ("--layer koppen --month 3", "has no months"),
                               ("--month 3", "--layer temperature"),
                               ("--layer rain --month 13", "from 1 to 12")):
            self.assert_refused(f"map {KALLAST} -o a.png {flags}", 2, message)
        self.assert_refused(f"export {KALLAST} -o a.tif --month 2", 2, "height has no months")
        self.assert_refused(f"export {KALLAST} -o a.geojson --month 2", 2, "does not apply to vectors")


class Climate(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy_output_of(f"generate {KALLAST} --out-w 16 --globe-size 16 --save-grids")

    def export(self, flags: str) -> Array:
        self.terrella(f"export {WORLD} -o a.tif --size 64 --layer {flags}")
        return self.read_raster("a.tif")

    def values(self, flags: str) -> Array:
        return self.exported_values(f"{WORLD} --size 64 --layer {flags}")

    def test_every_layer_has_a_map_in_every_kind_of_frame(self) -> None:
        frames = ("", "--projection eqearth --lon 90", "--lat 80 --lon 180 --width-km 4000")
        layers = ("temperature --month 1", "rain", "Köppen", "winds --month 7", "currents", "snow", "plates",
                  "basins", "biomes")
        for index, layer in enumerate(layers):
            with self.subTest(layer):
                self.terrella(f"map {WORLD} -o a.png --size 300 --layer {layer} {frames[index % 3]}")
                picture = self.read_raster("a.png")
                self.assertIn(picture.shape[1], ((150,), range(160, 260), (300,))[index % 3])
                self.terrella(f"map {WORLD} -o a.png --size 16 --layer {layer} {frames[(index + 1) % 3]}")

    def test_months_average_to_the_year_and_the_hemispheres_take_turns(self) -> None:
        months = np.array([*(self.values(f"temperature --month {month}") for month in range(1, 12)),
                           self.export("temperature --month 12")])
        self.assertEqual(self.open_raster("a.tif").GetMetadata()["TERRELLA_MONTH"], "12")
        np.testing.assert_allclose(months.mean(axis=0), self.values("temperature"), atol=0.01)
        self.assertGreater((months[6] - months[0])[:10].mean(), 2)
        self.assertLess((months[6] - months[0])[-10:].mean(), -2)

    def test_rasters_say_what_they_hold(self) -> None:
        classes = self.export("koppen")
        raster = self.open_raster("a.tif")
        band = raster.GetRasterBand(1)
        self.assertEqual((classes.dtype, band.GetMetadata()["CLASS_04"]), (np.uint8, "BWh Hot desert"))
        self.assertGreater(band.GetColorTable().GetColorEntry(4)[0], 200)
        is_sea = self.values("height") <= 0
        np.testing.assert_array_equal(classes == 0, is_sea)

        self.assertEqual(np.abs(self.export("currents")[:, ~is_sea]).max(), 0)
        east, north = self.export("wind")
        raster = self.open_raster("a.tif")
        bands = [raster.GetRasterBand(number) for number in (1, 2)]
        self.assertEqual([(band.GetDescription(), band.GetUnitType()) for band in bands],
                         [("east", "m/s"), ("north", "m/s")])
        # The trade winds blow from the east, and towards the equator.
        self.assertLess(east[13:19].mean(), 0)
        self.assertLess(north[12:15].mean(), north[17:20].mean())

    def test_a_place_has_the_months_that_an_export_has_there(self) -> None:
        place = "--lat 35 --lon 20"
        report = json.loads(self.terrella(f"climate {WORLD} {place} --json -o graph.png --size 400").stdout)
        self.assertEqual(self.read_raster("graph.png").shape, (3, 275, 400))
        months = report["months"]
        self.assertEqual([month["month"] for month in months], list(range(1, 13)))
        self.assertEqual(report["year_days"], self.read_json("out/GJ144d_def.json")["orbit"]["period_days"])
        rain_mm = sum(month["rain_mm"] for month in months)
        self.assertAlmostEqual(rain_mm, report["year"]["rain_mm"], delta=0.1)
        for layer, expected in (("height", report["height_m"]), ("koppen", report["koppen"]["number"]),
                                ("temperature --month 2", months[1]["temperature_k"]),
                                ("rain --month 8", 12 * months[7]["rain_mm"])):
            window = self.values(f"{layer} {place} --width-km 0.001")
            self.assertAlmostEqual(window[32, 32], expected, delta=0.2)

        rows = [line.split() for line in self.terrella(f"climate {WORLD} {place}").stdout.splitlines()]
        printed = [float(row[2]) for row in rows if row and row[0].isdigit()]
        np.testing.assert_allclose(printed, [month["temperature_k"] for month in months], atol=0.06)

    def test_what_a_source_lacks_is_refused(self) -> None:
        self.export("height")
        self.write("moon.json", '{"id": "moon", "planet_class": "barren", "atmosphere": "none"}')
        for arguments, message in (("climate a.tif --lat 0 --lon 0", "only heights"),
                                   ("map a.tif -o b.png --layer winds", "--terrain"),
                                   ("export a.tif -o b.tif --layer koppen", "only heights"),
                                   ("map moon.json --nside 16 -o b.png --layer winds", "no air"),
                                   ("map moon.json --nside 16 -o b.png --layer currents", "no open sea"),
                                   ("map moon.json --nside 16 -o b.png --layer plates", "no plates")):
            self.assert_refused(arguments, 1, message)
        self.assert_refused(f"climate {WORLD} --lat 5", 2, "--lon")
