import json

import numpy as np
from osgeo import gdal
from program import KALLAST, TINY, Array, ProgramTest


class Looks(ProgramTest):
    def texture(self, arguments: str, layer: str = "color") -> Array:
        self.terrella(f"export {arguments} -o a.png --layer {layer} --size 128")
        return self.read_raster("a.png")[:3].astype(float)

    def test_textures_are_unlit_and_the_same_as_png_or_geotiff(self) -> None:
        for layer in ("color", "normal", "roughness", "emission"):
            picture = self.texture("ran.md --body Ember", layer)
            self.terrella(f"export ran.md --body Ember -o a.tif --layer {layer} --size 128")
            self.assertTrue((picture == self.read_raster("a.tif")).all(), layer)
            self.assertGreater(picture.std(), 2, layer)
        world = self.saved_kallast()
        self.assertEqual(self.texture(world, "emission").max(), 0)
        self.assertGreater(self.texture(world, "clouds").max(), 200)
        roughness = self.texture(world, "roughness")[0]
        height_m = self.exported_values(f"{world} --size 128")
        self.assertLess(np.median(roughness[height_m < -1000]), 50)
        self.assertGreater(np.median(roughness[height_m > 300]), 200)

    def test_hotter_magma_glows_yellower(self) -> None:
        def green_over_red(distance_au: float) -> float:
            ember = f"ran.md --body Ember --set subtype=0 --set orbit.distance_au={distance_au}"
            red, green, _ = self.texture(ember, "emission")
            return float(green.sum() / red.sum())

        self.assertGreater(green_over_red(0.008), 1.3 * green_over_red(0.035))

    def test_a_veil_hides_the_globe_but_not_the_map(self) -> None:
        self.write("venus.json", json.dumps({"id": "v", "planet_class": "arid", "atmosphere": "toxic"}))
        self.terrella(f"generate venus.json --nside 16 {TINY} --save-grids")
        self.assertGreater(self.texture("out/v_world.npz", "clouds").min(), 240)
        ground = self.texture("out/v_world.npz")
        self.assertGreater(self.read_raster("out/v_globe.png")[2, 32, 20], ground[2].mean() + 50)

    def test_plants_take_their_colour_from_the_star(self) -> None:
        def green_share(kelvin: int) -> float:
            jungle = f"{KALLAST} --set subtype=3 --set star.temperature_k={kelvin}"
            red, green, blue = self.texture(jungle)
            return float(((green > red) & (green > blue)).mean())

        self.assertGreater(green_share(5800), 0.08)
        self.assertLess(green_share(3500), 0.01)

    def test_a_palette_file_recolours_and_is_kept_in_the_definition(self) -> None:
        self.write("own.toml", 'sea = "#600000"\n[gas_giant]\nramp = ["#004000", "#00ff00"]\n')
        red, _, blue = self.texture(f"{KALLAST} --palette own.toml")
        self.assertGreater(np.median(red - blue), 50)
        self.terrella(f"generate ran.md --body Aegir --palette own.toml {TINY}")
        red, green, _ = self.texture("out/GJ144g_def.json")
        self.assertTrue(red.max() == 0 and green.min() > 60)
        self.write("bad.toml", '\nsee = "#600000"')
        self.assert_refused("generate --palette bad.toml", 1, 'bad.toml:2: unknown key "palette.see"')

    def test_a_palette_picture_has_a_ramp_for_each_subtype(self) -> None:
        ramps = gdal.GetDriverByName("MEM").Create("", 80, 20, 3)
        ramps.GetRasterBand(1).WriteArray(np.tile(np.arange(80) // 10 * 30, (20, 1)))
        ramps.GetRasterBand(2).WriteArray(np.tile(np.linspace(255, 0, 20), (80, 1)).T)
        gdal.GetDriverByName("PNG").CreateCopy(str(self.folder / "ramps.png"), ramps)
        for subtype in (0, 5):
            tally = f"ran.md --body Tally --set subtype={subtype}"
            red, green, _ = self.texture(f"{tally} --palette ramps.png")
            np.testing.assert_allclose(red, 30 * subtype, atol=1)
            self.assertGreater(np.corrcoef(green.ravel(), self.texture(tally)[1].ravel())[0, 1], 0.9)

    def test_a_page_gets_a_sheet_in_orbit_order_and_one_body_does_not(self) -> None:
        self.write("two.md", "| Name | Type | Period (d) | Notes |\n|--|--|--|--|\n"
                             "| Far | barren | 900 | blue dust |\n| Near | barren | 90 | red dust |\n")
        self.terrella(f"generate two.md --body Far {TINY}")
        self.assertNotIn("two_system.png", self.names_in("out"))
        self.assertIn("two_system.png", self.terrella(f"generate two.md {TINY}").stdout)
        red, _, blue = self.read_raster("out/two_system.png")[:3].astype(int)
        self.assertLess(np.nonzero(red > blue + 30)[1].max(), np.nonzero(blue > red + 30)[1].min())
