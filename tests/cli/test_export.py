"""Exports and data maps, as GDAL sees them."""
import numpy as np
from osgeo import ogr
from program import KALLAST, Array, ProgramTest


class Export(ProgramTest):
    def export(self, layer: str) -> Array:
        self.terrella(f"export {self.saved_kallast()} -o layers/{layer}.tif --layer {layer} --size 360")
        return self.read_raster(f"layers/{layer}.tif")

    def values(self, layer: str) -> Array:
        return self.exported_values(f"{self.saved_kallast()} --layer {layer} --size 360")

    def test_height_lies_on_the_planets_own_sphere_and_agrees_with_sample(self) -> None:
        self.terrella(f"export {KALLAST} -o a.tif --size 360")
        dataset = self.open_raster("a.tif")
        sphere = dataset.GetSpatialRef()
        self.assertEqual((sphere.GetSemiMajor(), sphere.GetSemiMinor()), (6200e3, 6200e3))
        self.assertEqual(dataset.GetGeoTransform(), (-180, 1, 0, 90, 0, -1))
        self.assertEqual(dataset.GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"), "DEFLATE")
        self.assertEqual(dataset.GetRasterBand(1).GetUnitType(), "m")

        places = "".join(f"{89.5 - row} {column - 179.5}\n" for row in range(180) for column in range(360))
        sampled = self.terrella(f"sample {KALLAST} --spacing-m {6200e3 * np.pi / 180}", stdin=places).stdout
        np.testing.assert_allclose(np.array(sampled.split(), float), dataset.ReadAsArray().ravel(), atol=0.5)

    def test_layers_have_their_units_and_agree_with_each_other(self) -> None:
        height_m = self.values("height")
        for layer, (low, high) in {"temperature": (180, 340), "rain": (0, 20000), "moisture": (0, 1),
                                   "clouds": (0, 1), "plate": (0, 100), "hillshade": (0, 255)}.items():
            values = self.values(layer)
            self.assertTrue(low <= values.min() < values.max() <= high, (layer, values.min(), values.max()))
        self.assertLess(np.median(self.export("biome")[height_m < -500]), 3)
        basin = self.values("basin")
        self.assertEqual(np.median(basin[height_m < -500]), 0)
        self.assertGreater(np.median(basin[height_m > 200]), 0)

        self.export("temperature")
        temperature, biome = self.open_raster("layers/temperature.tif"), self.open_raster("layers/biome.tif")
        self.assertEqual(temperature.GetRasterBand(1).GetUnitType(), "K")
        self.assertEqual(len(biome.GetRasterBand(1).GetMetadata()), 27)
        self.assertRegex(biome.GetRasterBand(1).GetMetadataItem("CLASS_26"), "(?i)ice.shelf")
        self.assertRegex(biome.GetRasterBand(1).GetCategoryNames()[26], "(?i)ice.shelf")

    def test_pictures_hold_the_same_pixels_in_both_formats(self) -> None:
        for layer in ("color", "hillshade"):
            self.terrella(f"map {self.saved_kallast()} -o a.png --layer {layer} --size 360")
            self.assertTrue((self.export(layer) == self.read_raster("a.png")).all(), layer)

    def test_a_biome_map_uses_the_exports_colour_table(self) -> None:
        biome = self.export("biome")
        dataset = self.open_raster("layers/biome.tif")
        table = dataset.GetRasterBand(1).GetColorTable()
        palette = np.array([table.GetColorEntry(number)[:3] for number in range(27)])
        self.terrella(f"map {self.saved_kallast()} -o a.png --layer biome --size 360")
        picture = np.moveaxis(self.read_raster("a.png"), 0, -1)
        # Relief, coasts and lettering lie over the colours.
        for number in np.argsort(np.bincount(biome.ravel()))[-5:]:
            np.testing.assert_allclose(np.median(picture[biome == number], axis=0), palette[number], atol=8)

    def test_rivers_are_3d_lines_that_run_downstream(self) -> None:
        self.terrella("export ran.md --body GJ144d --nside 64 -o a.geojson --layer rivers")
        dataset = ogr.Open(str(self.folder / "a.geojson"))
        layer = dataset.GetLayer()
        self.assertEqual(layer.GetSpatialRef().GetSemiMajor(), 6200e3)
        rivers = list(layer)
        self.assertEqual(sum(river["major"] for river in rivers), 12)
        for river in rivers:
            self.assertIn(river["mouth"], ("sea", "lake", "salt_pan", "river"))
            self.assertGreater(river["discharge_m3_s"], 0)
            lines = ogr.ForceToMultiLineString(river.GetGeometryRef().Clone())
            parts = [np.array(line.GetPoints()) for line in lines]
            self.assertTrue((np.diff(np.concatenate(parts)[:, 2]) <= 0).all())
            self.assertTrue(all(np.abs(np.diff(part[:, 0])).max() <= 180 for part in parts))
