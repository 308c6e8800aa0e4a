"""`map --overlay`, with PROJ to say where things belong. tests/overlay checks that names do not collide."""
import json
import shutil
from typing import Any

import numpy as np
from osgeo import gdal, osr
from program import ROOT, Array, ProgramTest

RADIUS_M = 6e6
MAP = f"map flat.tif --radius-m {RADIUS_M:.0f} -o a.png"
GREEN = {"color": "#00ff00"}


def projected(definition: str, lon: float, lat: float) -> Array:
    systems = [osr.SpatialReference(), osr.SpatialReference()]
    for system, text in zip(systems, ("longlat", definition)):
        system.ImportFromProj4(f"+proj={text} +R={RADIUS_M}")
    return np.array(osr.CoordinateTransformation(*systems).TransformPoint(lon, lat)[:2])


class Overlay(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        raster = gdal.GetDriverByName("GTiff").Create(str(self.folder / "flat.tif"), 8, 4, 1,
                                                      gdal.GDT_Float32)
        raster.SetGeoTransform((-180, 45, 0, 90, 0, -45))
        raster.GetRasterBand(1).WriteArray(np.arange(32).reshape(4, 8) + 100)

    def draw(self, flags: str, **lists: Any) -> Array:
        self.write("a.json", json.dumps(lists))
        self.said = self.terrella(f"{MAP} --overlay a.json {flags}").stderr
        return self.read_raster("a.png")[:3].astype(int)

    def green_spots(self, flags: str, **lists: Any) -> Array:
        red, green, blue = self.draw(f"--layer hillshade {flags}", **lists)
        return np.argwhere(green - np.maximum(red, blue) > 100)[:, ::-1] + 0.5

    def test_a_symbol_lies_where_proj_puts_it(self) -> None:
        for flags, definition, half_width_m in (
            ("", "eqc", np.pi * RADIUS_M),
            ("--projection mercator --lon 100", "merc +lon_0=100", np.pi * RADIUS_M),
            ("--projection mollweide --lon -20", "moll +lon_0=-20", np.sqrt(8) * RADIUS_M),
            ("--projection equal-earth", "eqearth", projected("eqearth", 180, 0)[0]),
            ("--projection robinson", "robin", projected("robin", 180, 0)[0]),
            ("--projection orthographic --lat 30 --lon 10", "ortho +lat_0=30 +lon_0=10", RADIUS_M),
            ("--projection north-polar", "stere +lat_0=90", 2 * RADIUS_M),
            ("--lat 48 --lon 55 --width-km 2000", "aeqd +lat_0=48 +lon_0=55", 1e6),
        ):
            with self.subTest(flags):
                spots = self.green_spots(f"--size 400 {flags}", markers=[{"lon": 60, "lat": 50, **GREEN}])
                height = self.open_raster("a.png").RasterYSize
                expected = (200, height / 2) + projected(definition, 60, 50) * (200, -200) / half_width_m
                np.testing.assert_allclose(spots.mean(axis=0), expected, atol=1)

    def test_the_far_side_does_not_show(self) -> None:
        far = {"markers": [{"name": "Far", "lon": 170, "lat": 0, **GREEN}],
               "roads": [{"name": "Far", "points": [[170, -5], [-170, 5]], **GREEN}]}
        for flags in ("--projection orthographic", "--lat 0 --lon 0 --width-km 9000"):
            self.terrella(f"{MAP} --size 300 {flags}")
            plain = self.read_raster("a.png")
            np.testing.assert_array_equal(self.draw(f"--size 300 {flags}", **far), plain)

    def test_a_road_takes_the_great_circle_across_the_map_s_edge(self) -> None:
        x, y = self.green_spots("--size 720", roads=[{"points": [[135, 45], [-135, 45]], **GREEN}]).T
        lon, lat = x / 2 - 180, 90 - y / 2
        self.assertTrue(lon.min() < -179 and lon.max() > 179 and abs(lon).min() > 134)
        np.testing.assert_allclose(lat, np.degrees(np.arctan(-np.sqrt(2) * np.cos(np.radians(lon)))),
                                   atol=0.7)

    def test_a_region_is_tinted_inside_whichever_way_it_turns(self) -> None:
        points = [[0, 0], [60, 0], [60, 90]]
        for ring in (points, points[::-1]):
            red, green, _ = self.draw("--layer hillshade --size 720", regions=[{"points": ring, **GREEN}])
            rows, columns = np.nonzero((green - red > 20)[20:])
            self.assertEqual((columns.min() // 2, columns.max() // 2, (rows.max() + 20) // 2), (180, 239, 89))

    def test_a_name_is_text_and_not_markup(self) -> None:
        def ink_width(name: str) -> int:
            picture = self.draw("--layer hillshade --size 600",
                                settlements=[{"name": name, "lon": 0, "lat": 0}])
            return int(np.ptp(np.nonzero(picture[1] < 100)[1]))

        self.assertGreater(ink_width('<b>Å & "x"</b>'), ink_width('Å & "x"') + 30)

    def test_a_sidecar_and_its_geojson_print_alike_on_any_number_of_threads(self) -> None:
        shutil.copy(ROOT / "tests/stored/GJ144d_settlements.json", self.folder / "a.json")
        self.terrella("settlements a.json --export a.geojson")
        self.terrella(f"{MAP} --size 900 --projection winkel --overlay a.json --threads 1")
        first = self.read_bytes("a.png")
        self.terrella(f"{MAP} --size 900 --projection winkel --overlay a.geojson --threads 3")
        self.assertTrue(self.read_bytes("a.png") == first)

    def test_it_says_what_it_could_not_print(self) -> None:
        self.draw("--size 300", settlements=[{"name": name, "lon": 0, "lat": 0} for name in ("A", "\u0378")])
        self.assertIn("no room for 1 of the 2 places", self.said)
        self.assertIn("no font here has", self.said)
        self.draw("--size 300", cities=[])
        self.assertIn("has no settlements", self.said)
        self.assert_refused(f"{MAP} --overlay missing.json", 1, "missing.json: cannot read")
        self.assert_refused(f"{MAP} --overlay a.json --layer normal", 2, "texture")
