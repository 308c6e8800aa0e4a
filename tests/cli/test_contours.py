import json
from typing import Any

import numpy as np
from drawings import exact_heights, geojson, hill, unit, wobbly_ring
from osgeo import gdal, ogr
from program import Array, ProgramTest

LAT, LON = (axis.ravel() for axis in np.mgrid[-38:-12:1.1, 5:35:1.3])
PLACES = "".join(f"{lat:.6f} {lon:.6f}\n" for lat, lon in zip(LAT, LON))


class Contours(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("hill.geojson", geojson(hill()))

    def convert(self, name: str, options: str = "", source: str = "hill.geojson") -> None:
        gdal.VectorTranslate(str(self.folder / name), str(self.folder / source), options=options)

    def heights(self, source: str) -> Array:
        return np.array(self.terrella(f"sample {source}", stdin=PLACES).stdout.split(), float)

    def assert_is_the_hill(self, source: str) -> None:
        with self.subTest(source):
            np.testing.assert_allclose(self.heights(source), exact_heights(hill(), unit(LON, LAT)), atol=2e-3)

    def facts(self, source: str) -> Any:
        return json.loads(self.terrella(f"inspect {source} --json").stdout)

    def test_every_format_and_projection_gives_the_same_ground(self) -> None:
        self.write("hill.json", geojson(hill()))
        for name, options in {
            "hill.gpkg": "", "contours.shp": "-f 'ESRI Shapefile'", "hill.fgb": "", "hill.gml": "-f GML",
            "hill.gdb": "-f OpenFileGDB", "contours.csv": "-f CSV -lco GEOMETRY=AS_WKT",
            "utm.gpkg": "-t_srs EPSG:32734", "polar.gpkg": "-t_srs EPSG:3031",
            "northing_first.gpkg": "-t_srs EPSG:3035", "areas.gpkg": "-nlt MULTIPOLYGON",
            "contours.shp.zip": "",
        }.items():
            self.convert(name, options.replace("'", '"'))
            self.assert_is_the_hill(name)
        self.assert_is_the_hill("hill.geojson")
        self.assert_is_the_hill("hill.json")
        (self.folder / "contours.shp.zip").rename(self.folder / "sent.zip")
        self.assert_is_the_hill("sent.zip")
        rows = [f"{lat},{lon},{height}\n" for height, line in hill() for lon, lat in line]
        self.write("elevations.csv", "Lat,Lon,elev\n" + "".join(rows))
        self.assert_is_the_hill("elevations.csv")
        # Its datum is a little off as well, which is not undone.
        self.convert("grads_from_paris.gpkg", "-t_srs EPSG:4807")
        np.testing.assert_allclose(self.heights("grads_from_paris.gpkg"), self.heights("hill.json"), atol=2)

    def test_the_layer_is_found_by_name(self) -> None:
        self.write("other.geojson", geojson(hill(100, 0)))
        self.convert("all.gpkg", "-nln roads", "other.geojson")
        self.assert_refused("inspect all.gpkg", 1, 'it has "roads"; name one with --contour-layer')
        self.convert("all.gpkg", "-update -nln Elevation_points", "other.geojson")
        self.assertEqual(self.facts("all.gpkg")["layer"], "Elevation_points")
        self.convert("all.gpkg", "-update -nln My_CONTOURS")
        self.assert_is_the_hill("all.gpkg")
        self.assertEqual(self.facts("all.gpkg --contour-layer roads")["layer"], "roads")
        self.assert_refused("inspect all.gpkg --contour-layer rivers", 1, 'no layer is called "rivers"')

    def test_heights_come_from_a_field_or_else_from_z(self) -> None:
        self.write("alt.geojson", geojson(hill(), "ALT"))
        self.assert_is_the_hill("alt.geojson")
        self.write("own.geojson", geojson(hill(), "metres"))
        self.assert_is_the_hill("own.geojson --field metres")
        self.assertIn('"metres"; name one with --field', self.terrella("inspect own.geojson").stderr)
        self.assert_refused("inspect own.geojson --field feet", 1, 'no field "feet"')

        def with_z(field: str, z_m: float | None) -> str:
            lines = [(height, [[*point, height if z_m is None else z_m] for point in line])
                     for height, line in hill()]
            return geojson(lines, field)

        self.write("z.geojson", with_z("kind", None))
        self.assert_is_the_hill("z.geojson")
        self.write("both.geojson", with_z("elev", 5))
        self.assert_is_the_hill("both.geojson")
        self.write("zero.geojson", with_z("altitude", 0))
        self.assertIn('"altitude"; name one with --field', self.terrella("inspect zero.geojson").stderr)

    def test_spot_heights_in_a_csv_file_of_any_name_are_not_taken_for_a_grid(self) -> None:
        rows = "".join(f"{lon},{lat},{height}\n" for height, line in hill() for lon, lat in line)
        self.write("survey.csv", "lon,lat,elevation\n" + rows)
        self.assert_refused("sample survey.csv", 1, "name one with --contour-layer")
        self.assert_is_the_hill("survey.csv --contour-layer survey")

    def test_numbers_may_be_text(self) -> None:
        for texts in ((" 900 ", "4e2", "-100.0"), ("900 m", "400,0", "−100m")):
            self.write("text.geojson", geojson([(text, line) for text, (_, line) in zip(texts, hill())]))
            self.assert_is_the_hill("text.geojson")
        for text in ("high", "1,200", "nan", "900 ft"):
            self.write("text.geojson", geojson([*hill(), (text, [[1, 1], [2, 2]])]))
            self.assert_refused("inspect text.geojson", 1, "text.geojson, feature 4: ")

    def test_stubs_and_features_without_a_height_are_skipped(self) -> None:
        square = [[-5.0, -5], [5, -5], [5, 5], [-5, 5], [-5, -5]]
        stub = [[-0.001, 0], [0.001, 0]]
        self.write("a.geojson", geojson([*hill(), (0, stub), (None, square), (0, square)]))
        self.assert_is_the_hill("a.geojson")
        warnings = self.terrella("inspect a.geojson").stderr.splitlines()
        self.assertEqual(len(warnings), 2)
        self.assertIn("feature 6: skipped, since a 0 m line", warnings[0])
        self.assertIn('feature 5: skipped, with no value in field "elevation"', warnings[1])

    def test_a_feature_with_no_shape_still_widens_the_range(self) -> None:
        layer = json.loads(geojson([*hill(), (2500, [])]))
        layer["features"][-1]["geometry"] = None
        self.write("a.geojson", json.dumps(layer))
        result = self.terrella("pack a.geojson --radius-m 1e6 --plan")
        self.assertIn("-100 to 2500 m", result.stdout)
        self.assertIn("feature 4: skipped, with no shape", result.stderr)

    def test_a_point_is_not_guessed_at_among_decimal_commas(self) -> None:
        lines = [line for _, line in hill()]
        self.write("plain.geojson", geojson(list(zip(("2.500", "400.5", "-100"), lines))))
        self.assertAlmostEqual(self.heights("plain.geojson").max(), 400.5, delta=20)
        for heights in (("2.500", "400,5", "-100"), ("1.200,5", "400", "-1.000 m")):
            self.write("mixed.geojson", geojson(list(zip(heights, lines))))
            self.assert_refused("sample mixed.geojson", 1, "whose point may part thousands")

    def test_bad_files_say_what_is_wrong(self) -> None:
        self.write("metres.geojson", geojson([(5, [[500000, 7000000], [500100, 7000000]])]))
        self.assert_refused("inspect metres.geojson", 1, "give it its coordinate system")
        self.write("cut.geojson", geojson(hill())[:900])
        self.assert_refused("inspect cut.geojson", 1, "cut.geojson: cannot open")
        self.convert("whole.gml", "-f GML")
        self.write("cut.gml", self.read_bytes("whole.gml").decode()[:2000])
        self.assert_refused("inspect cut.gml", 1, "cut.gml: cannot")

    def test_faults_are_named_and_constraints_can_be_asked_for(self) -> None:
        self.write("a.geojson", geojson([*hill(), (650, [[20, -25], [20, -22]])]))
        self.assertRegex(self.terrella("inspect a.geojson").stderr,
                         r"features 1 and 4, at lat -2[23]\.\d+, lon 20: contours cross")
        lines = [(500, [[0, 10], [40, 10]]), (0, [[20, 12]] * 2), (0, [[20, 9]] * 2)]
        self.write("a.geojson", geojson(lines))
        on_line = f"{np.degrees(np.arctan(np.tan(np.radians(10)) / np.cos(np.radians(20)))):.9f} 20"
        self.assertEqual(self.terrella("sample a.geojson", stdin=on_line).stdout, "0.000\n")
        self.assertEqual(self.terrella("sample a.geojson --constrained", stdin=on_line).stdout, "500.000\n")

    def test_too_many_points_are_thinned_unless_that_is_refused(self) -> None:
        # Both ends of the short line lie in one cell, so thinning drops the second.
        lines = [(100, wobbly_ring(0.01, -0.01, 1)), (700, [[0.001, -0.001], [0.02, -0.02]])]
        self.write("small.geojson", geojson(lines))
        self.convert("big.gpkg", "-nlt GEOMETRY", "small.geojson")
        file = ogr.Open(str(self.folder / "big.gpkg"), update=True)
        feature = ogr.Feature(file.GetLayer().GetLayerDefn())
        feature["elevation"] = 100
        feature.SetGeometry(ogr.CreateGeometryFromWkt(f"MULTIPOINT({','.join(['50 50'] * 1_200_000)})"))
        file.GetLayer().CreateFeature(feature)
        del file
        thinned = self.terrella("sample big.gpkg", stdin="-0.02 0.02")
        self.assertIn("1200026 are thinned to 25", thinned.stderr)
        self.assertLess(float(thinned.stdout), 690)
        whole = self.terrella("sample big.gpkg --no-thin", stdin="-0.02 0.02")
        self.assertNotIn("thinned", whole.stderr)
        self.assertEqual(whole.stdout, "700.000\n")

    def test_contours_and_their_pack_make_pictures_and_rasters(self) -> None:
        self.terrella("pack hill.geojson --radius-m 1e6 --nside 16")
        for source in ("hill.geojson --radius-m 1e6", "out/hill_chunks/heights.pack"):
            self.terrella(f"export {source} -o a.tif --size 720")
            self.assertAlmostEqual(self.read_raster("a.tif")[230, 400], 900, delta=1)
            self.terrella(f"map {source} -o a.png --size 720 --layer color")
            red, _, blue = self.read_raster("a.png")[:3].astype(int)
            self.assertGreater(red[230, 400], blue[230, 400], "the summit is land")
            self.assertLess(red[100, 100], blue[100, 100], "ground below 0 m is sea")
            self.terrella(f"globe {source} -o a.png --size 64")
            self.assertGreater(self.read_raster("a.png")[:3].max(), 50)
        self.assert_refused("map hill.geojson -o a.png", 1, "--radius-m")
