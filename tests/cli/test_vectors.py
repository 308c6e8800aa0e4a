"""GeoPackages and GeoJSON, as GDAL and GEOS see them, and contours read back."""
import json
import sqlite3
from contextlib import closing
from typing import Any

import numpy as np
from osgeo import gdal, ogr
from program import KALLAST, Array, ProgramTest
from sites import APRON, MOON

LAYERS = ["plates", "basins", "lakes", "contours", "coast", "rivers"]
WINDOWS = ("--lat 90 --lon 30 --width-km 5000", "--lat -20 --lon 180 --width-km 5000",
           "--lat -90 --lon 0 --width-km 4000 --offset-km 2000 0")
RADIUS_KM = 6200


def is_anticlockwise(ring: Any) -> bool:
    x, y = (np.array(ring.GetPoints()) - ring.GetPoint_2D(0)).T
    return bool(x[:-1] @ y[1:] > x[1:] @ y[:-1])


class Vectors(ProgramTest):
    def layers(self, name: str) -> dict[str, list[Any]]:
        self.dataset = ogr.Open(str(self.folder / name))
        return {layer.GetName(): list(layer) for layer in self.dataset if layer.GetGeomType() != ogr.wkbNone}

    def assert_tiles(self, features: list[Any]) -> Any:
        """Returns what they cover."""
        parts = ogr.Geometry(ogr.wkbMultiPolygon)
        for polygon in (part for feature in features for part in feature.GetGeometryRef()):
            self.assertEqual([is_anticlockwise(ring) for ring in polygon],
                             [True] + [False] * (polygon.GetGeometryCount() - 1))
            parts.AddGeometry(polygon)
        covered = ogr.ForceToMultiPolygon(parts.UnionCascaded())
        self.assertAlmostEqual(covered.GetArea() / parts.GetArea(), 1, 9)
        return covered

    def test_every_layer_is_valid_and_areas_tile(self) -> None:
        for seed, window in enumerate(("", *WINDOWS)):
            with self.subTest(window):
                self.terrella(f"export {KALLAST} --seed {seed} -o a.gpkg --size 96 {window}")
                layers = self.layers("a.gpkg")
                self.assertEqual(list(layers), LAYERS)
                for name, features in layers.items():
                    sphere = self.dataset.GetLayer(name).GetSpatialRef()
                    self.assertEqual(sphere.GetSemiMinor(), RADIUS_KM * 1e3)
                    for shape in (feature.GetGeometryRef() for feature in features):
                        self.assertTrue(shape.IsValid(), name)
                        self.assertTrue((np.abs(shape.GetEnvelope()) <= (180, 180, 90, 90)).all())
                self.assert_tiles(layers["basins"])
                ring_counts = {part.GetGeometryCount() for part in self.assert_tiles(layers["plates"])}
                self.assertEqual(ring_counts, {1}, "a hole would be a gap")
                if not window:
                    self.assertAlmostEqual(sum(plate["area_km2"] for plate in layers["plates"]),
                                           4 * np.pi * RADIUS_KM**2, delta=1000)

    def test_plates_and_basins_agree_with_their_rasters(self) -> None:
        world = self.saved_kallast()
        self.terrella(f"export {world} -o a.gpkg --layer Plate,basins --size 360")
        height_m = self.exported_values(f"{world} --size 360")
        weights = np.broadcast_to(np.cos(np.radians(np.arange(-89.5, 90)))[:, None], height_m.shape)
        layers = self.layers("a.gpkg")
        for name in ("plate", "basin"):
            self.terrella(f"export {world} -o a.tif --layer {name} --size 360")
            burnt = gdal.Rasterize("", str(self.folder / "a.gpkg"), format="MEM", layers=[f"{name}s"],
                                   attribute=name, outputBounds=[-180, -90, 180, 90], xRes=1, yRes=1)
            numbers = self.read_raster("a.tif")
            self.assertGreater(np.average(burnt.ReadAsArray() == numbers, weights=weights), 0.96)
            largest = max(layers[f"{name}s"], key=lambda feature: feature["area_km2"])
            inside = weights * (numbers == largest[name])
            self.assertAlmostEqual(largest["mean_m"], np.average(height_m, weights=inside), delta=60)
            self.assertTrue(largest["lowest_m"] < largest["mean_m"] < largest["highest_m"])
        land_km2 = sum(plate["land_share"] * plate["area_km2"] for plate in layers["plates"])
        self.assertAlmostEqual(sum(basin["area_km2"] for basin in layers["basins"]) / land_km2, 1, delta=0.03)

    def test_both_formats_hold_the_same_features_and_the_same_bytes_every_time(self) -> None:
        export = f"export {self.saved_kallast()} --size 140"
        self.terrella(f"{export} -o a.gpkg --threads 1")
        self.terrella(f"{export} -o again/a.gpkg --threads 5")
        self.assert_same_file("a.gpkg", "again/a.gpkg")
        self.assertEqual(self.names_in("again"), {"a.gpkg"})
        for name, features in self.layers("a.gpkg").items():
            self.terrella(f"{export} -o {name}.geojson")
            twins = self.read_json(f"{name}.geojson")["features"]
            self.assertEqual([twin["properties"] for twin in twins], [one.items() for one in features], name)
            for feature, twin in list(zip(features, twins))[:20]:
                shape = ogr.CreateGeometryFromJson(json.dumps(twin["geometry"]))
                shape = ogr.ForceTo(shape, feature.GetGeometryRef().GetGeometryType())
                self.assertEqual(shape.ExportToWkb(), feature.GetGeometryRef().ExportToWkb())

    def errors_m(self, first: str, second: str, flags: str) -> Array:
        first_m, second_m = (self.exported_values(f"{source} {flags}") for source in (first, second))
        errors_m: Array = np.abs(first_m - second_m)
        return errors_m

    def test_contours_pack_with_no_flags_and_give_the_planet_back(self) -> None:
        world = self.saved_kallast()
        self.terrella(f"export {world} -o kallast.gpkg --size 360 --interval-m 500")
        self.assertEqual(self.terrella("pack kallast.gpkg --nside 16 --quiet").stderr, "")
        self.assertEqual(self.read_json("out/kallast_chunks/manifest.json")["radius"], RADIUS_KM * 1e3)
        errors_m = self.errors_m(world, "out/kallast_chunks", "--size 360")
        for part_m in (errors_m, errors_m[[0, 1, -2, -1]], errors_m[:, [0, -1]]):
            self.assertLess(part_m.mean(), 250)
            self.assertLess(np.percentile(part_m, 95), 500)

    def test_a_windows_dense_contours_come_back_with_no_warning(self) -> None:
        self.write("moon.json", '{"id": "moon", "planet_class": "barren"}')
        moon = "moon.json --nside 16"
        for place, name in (("--lat 90 --lon 0", "a.geojson"), ("--lat 0 --lon 180", "a.gpkg")):
            window = f"{place} --width-km 20 --size 150"
            self.terrella(f"export {moon} -o {name} --interval-m 20 {window}")
            self.assertEqual(list(self.layers(name)), ["contours"])
            read = self.terrella(f"inspect {name} --json --quiet")
            self.assertEqual((read.stderr, json.loads(read.stdout)["has_sea"]), ("", False))
            self.assertLess(np.percentile(self.errors_m(moon, name, window), 99), 20)
        self.assert_refused(f"export {moon} -o b.gpkg --layer plates", 1, "has no plates")
        self.assertIn("no open sea", self.terrella(f"export {moon} -o coast.geojson").stderr)

    def test_a_site_needs_no_window(self) -> None:
        self.write("moon.json", MOON % "")
        self.write("site.toml", '[site]\nsize_m = 1000\ncell_m = 10\n[base]\nsource = "moon.json"\nlat = 10\n'
                                f"lon = 20\n{APRON}[[pit]]\ncentre = [0, 0]\nradius_m = 200\n")
        self.terrella("export site.toml -o a.gpkg --size 100")
        deepest = min(self.layers("a.gpkg")["contours"], key=lambda contour: contour["elevation"])
        # A degree is 3.5 km here.
        np.testing.assert_allclose(deepest.GetGeometryRef().GetEnvelope(), (20, 20, 10, 10), atol=0.06)

    def test_a_flag_overrules_the_files_sphere_and_earths_is_never_taken(self) -> None:
        self.terrella(f"export {self.saved_kallast()} -o a.gpkg --layer contour --size 32")
        plan = self.terrella("pack a.gpkg --plan --nside 1 --radius-m 1234").stdout
        self.assertRegex(plan, "Radius +1234 m")
        for crs in ("EPSG:4326", "EPSG:4047"):
            gdal.VectorTranslate(str(self.folder / f"{crs[5:]}.gpkg"), str(self.folder / "a.gpkg"),
                                 options=f"-a_srs {crs} contours")
            self.assert_refused(f"pack {crs[5:]}.gpkg --plan", 1, "give --radius-m")

    def test_a_file_that_is_being_edited_is_left_alone(self) -> None:
        export = f"export {self.saved_kallast()} -o a.gpkg --layer coast --size 32"
        self.terrella(export)
        with closing(sqlite3.connect(self.folder / "a.gpkg")) as editor:
            editor.executescript("PRAGMA journal_mode = WAL; DELETE FROM layer_styles")
            self.assert_refused(export, 1, "another program is editing it")
        self.terrella(export)

    def test_requests_that_make_no_sense_say_what_would(self) -> None:
        for flags, status, message in (("-o a.gpkg --layer rivrs", 2, "did you mean rivers?"),
                                       ("-o a.gpkg --layer roads", 2, "expected plates, basins"),
                                       ("-o a.gpkg --layer biomes", 2, "name a .tif"),
                                       ("-o a.geojson --layer height", 2, "--layer contours"),
                                       ("-o a.tif --layer lake", 2, "name a .gpkg"),
                                       ("-o a.geojson --layer lakes,coast", 2, "holds one layer"),
                                       ("-o a.gpkg --layer coast --interval-m 5", 2, "applies only to"),
                                       ("-o a.gpkg --size 20000", 2, "at most 16384"),
                                       ("-o a.gpkg --size 32 --interval-m 0.01", 1, "larger --interval-m")):
            self.assert_refused(f"export {KALLAST} {flags}", status, message)
        self.assertEqual(self.names_in("."), {"ran.md"})
