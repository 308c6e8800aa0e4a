"""Windows, as GDAL and PROJ see them."""
from typing import Any

import numpy as np
from osgeo import gdal, ogr, osr
from program import WORLD, Array, ProgramTest

PLACES = ("--lat 41 --lon -7", "--lat -20 --lon 180", "--lat 90 --lon 30", "--lat -90 --lon -100")


def places_of(dataset: Any) -> Array:
    """The longitude and latitude of each cell's centre, by PROJ."""
    plane = dataset.GetSpatialRef()
    sphere = plane.CloneGeogCS()
    sphere.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    cells = [gdal.ApplyGeoTransform(dataset.GetGeoTransform(), column + 0.5, row + 0.5)
             for row in range(dataset.RasterYSize) for column in range(dataset.RasterXSize)]
    return np.array(osr.CoordinateTransformation(plane, sphere).TransformPoints(cells))[:, :2]


def parts_of(feature: Any) -> list[Array]:
    lines = ogr.ForceToMultiLineString(feature.GetGeometryRef().Clone())
    return [np.array(line.GetPoints()) for line in lines]


class Window(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.saved_kallast()

    def features(self, name: str) -> list[Any]:
        self.vectors = ogr.Open(str(self.folder / name))
        return list(self.vectors.GetLayer())

    def test_proj_finds_each_cell_where_it_was_sampled(self) -> None:
        for place in PLACES:
            self.terrella(f"export {WORLD} -o a.tif {place} --width-km 3000 --size 24 --offset-km 500 -250")
            dataset = self.open_raster("a.tif")
            self.assertEqual(dataset.GetGeoTransform(), (-1000e3, 125e3, 0, 1250e3, 0, -125e3))
            self.assertRegex(dataset.GetSpatialRef().ExportToProj4(), r"\+proj=aeqd .*\+R=6200000 ")
            lines = "".join(f"{lat:.9f} {lon:.9f}\n" for lon, lat in places_of(dataset))
            sampled = self.terrella(f"sample {WORLD} --spacing-m 125000", stdin=lines).stdout
            heights_m = np.array(sampled.split(), float)
            np.testing.assert_allclose(heights_m, dataset.ReadAsArray().ravel(), atol=0.5)

    def test_overlapping_windows_agree_exactly(self) -> None:
        self.terrella(f"export {WORLD} -o rivers.geojson")
        lon, lat, _ = parts_of(self.features("rivers.geojson")[0])[0][0]
        for layer in ("height", "biome", "color", "hillshade", "normal", "object_normal", "roughness"):
            at = f"{WORLD} --layer {layer} --lat {lat} --lon {lon}"
            whole = self.exported_values(f"{at} --width-km 0.7 --size 210")
            part = self.exported_values(f"{at} --width-km 0.3 --size 90 --offset-km 0.11 -0.17 --threads 1")
            np.testing.assert_array_equal(whole[111:201, 93:183], part, layer)

    def test_vectors_are_valid_and_match_the_heights(self) -> None:
        for window in ("", *(f"{place} --width-km 9000" for place in PLACES[1:3])):
            for layer in ("rivers", "lakes", "coast"):
                self.terrella(f"export {WORLD} -o {layer}.geojson --layer {layer} --size 400 {window}")
                features = self.features(f"{layer}.geojson")
                self.assertTrue(features or layer == "lakes", (window, layer))
                for feature in features:
                    self.assertTrue(feature.GetGeometryRef().IsValid(), (window, layer))
                    self.assertLessEqual(np.abs(feature.GetGeometryRef().GetEnvelope()).max(), 180)
            parts = [part for feature in features for part in parts_of(feature)]
            self.assertLess(max(np.abs(np.diff(part[:, 0])).max() for part in parts), 5)
            lines = "".join(f"{lat:.8f} {lon:.8f}\n" for lon, lat in np.concatenate(parts))
            sampled = self.terrella(f"sample {WORLD} --spacing-m {22500 if window else 97400}", stdin=lines)
            self.assertLess(np.median(np.abs(np.array(sampled.stdout.split(), float))), 60)

    def test_every_kind_of_source_and_layer_has_a_map(self) -> None:
        self.terrella(f"export {WORLD} -o planet.tif --size 128")
        self.terrella("pack planet.tif --out-dir packs --planet p --nside 2")
        self.write("moon.json", '{"id": "moon", "planet_class": "barren"}')
        for source in ("planet.tif --contours", "packs/p_chunks --contours 250 --layer hillshade",
                       "moon.json --nside 16 --layer photographic", f"{WORLD} --layer biome"):
            self.terrella(f"map {source} -o a.png --lat 90 --lon 0 --width-km 900 --size 300")
            self.assertEqual(self.read_raster("a.png").shape, (3, 300, 300))
        self.terrella("export planet.tif -o a.geojson --layer coast --size 128")
        self.assertTrue(self.features("a.geojson"))
        self.assert_refused("export planet.tif -o a.geojson --layer lakes", 1, "only heights")

    def test_partial_and_absurd_windows_are_refused(self) -> None:
        window = "--lat 0 --lon 0 --width-km"
        for flags, status, message in (("--lat 5", 2, "add --lon and --width-km"),
                                       ("--offset-km 1 2", 2, "a window needs"),
                                       (f"{window} 0", 2, "--width-km"),
                                       (f"{window} nan", 2, "--width-km"),
                                       (f"{window} 5 --offset-km 1", 2, "--offset-km"),
                                       (f"{window} 0.001 --size 4000", 2, "mm apart"),
                                       (f"{window} 40000", 1, "smaller --width-km")):
            self.assert_refused(f"map {WORLD} -o a.png {flags}", status, message)
            self.assert_refused(f"export {WORLD} -o a.tif {flags}", status, message)
        for flags, message in (("--contours", "needs a window"), (f"{window} 5 --contours 0", "--contours"),
                               (f"{window} 5 --contours --layer rain", "needs --layer"),
                               (f"{window} 5 --projection equirectangular", "aeqd")):
            self.assert_refused(f"map {WORLD} -o a.png {flags}", 2, message)
