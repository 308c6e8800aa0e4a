"""The [[plume]] and [surface] tables of a site's recipe."""
import numpy as np
from osgeo import gdal
from program import Array
from sites import CENTRE, SiteTest, hillside

BASE = '[base]\ndem = "dem.tif"\n[apron]\nsize_m = 4000\ncell_m = 40\n'
PLUME = f"[[plume]]\nvent = [{CENTRE[0]}, {CENTRE[1]}]\n"
COVERS = "rust pale basalt wall scoria frost".split()
ONLY_SULPHUR = "".join(f"[surface.{name}]\ncover = 0\n" for name in COVERS) + "[surface.sulphur]\n"


class Surface(SiteTest):
    def setUp(self) -> None:
        super().setUp()
        self.write_dem(np.full_like(hillside(), 50))

    def write_picture(self, name: str, channels: Array) -> None:
        picture = gdal.GetDriverByName("MEM").Create("", channels.shape[2], channels.shape[1], 3)
        picture.WriteArray(channels.astype(np.uint8))
        gdal.GetDriverByName("PNG").CreateCopy(str(self.folder / name), picture)

    def test_a_colour_comes_out_as_it_was_typed(self) -> None:
        self.build(BASE + ONLY_SULPHUR + 'color = "#2060a0"\nsecond_color = "#2060a0"\n')
        for name in ("albedo", "apron_albedo"):
            colors = self.read_raster(f"out/{name}.tif").reshape(3, -1).T
            np.testing.assert_allclose(colors, np.broadcast_to([0x20, 0x60, 0xa0], colors.shape), atol=1)

    def test_a_texture_brings_its_colours_and_is_watched_by_the_cache(self) -> None:
        stripes = np.zeros((3, 60, 90))
        stripes[1] = np.where(np.arange(90) // 15 % 2, 200, 120)
        self.write_picture("moss.png", stripes)
        recipe = BASE + ONLY_SULPHUR + 'textures = "moss.png"\ntile_m = [200, 900]\n'
        self.build(recipe)
        red, green, _ = self.read_raster("out/albedo.tif").astype(float)
        self.assertLess(red.max(), 3)
        self.assertAlmostEqual(green.mean(), 162, delta=8)
        self.assertGreater(green.std(), 20)

        self.write_picture("moss.png", stripes[[1, 0, 2]])
        self.assertEqual(self.build(recipe), ["surface"])
        self.assertLess(self.read_raster("out/albedo.tif")[1].max(), 3)

    def test_a_plume_that_is_switched_off_leaves_nothing(self) -> None:
        for line in ("enabled = false", "episodes = 0", "particles = 0"):
            self.build(BASE + PLUME + line)
            self.assertFalse(self.read_raster("out/deposit.tif").any(), line)

    def test_extreme_plumes_give_finite_maps(self) -> None:
        self.write_dem(hillside())
        for lines in ("speed_m_s = 1", "speed_m_s = 3000", "zenith_deg = 0", "gas_fraction = 0.8",
                      "zenith_deg = 85\nzenith_spread_deg = 45\nspeed_spread = 0.5",
                      "zenith_deg = 45\nzenith_spread_deg = 0\nspeed_spread = 0\ncoarse_speed = 0.5",
                      "lobes = 2\nrays = 1\nfade = 1\ndense_smoothing_m = 0\nsparse_smoothing_m = 1000"):
            with self.subTest(lines):
                self.build(BASE + PLUME + "particles = 1\n" + lines)
                for name in ("deposit", "fan", "frost", "deposit_age"):
                    values = self.read_raster(f"out/{name}.tif")
                    self.assertTrue(np.isfinite(values).all() and values.min() >= 0, name)

    def test_faults_are_refused_at_their_line(self) -> None:
        self.write("notes.png", "not a picture")
        for tables, message in (
                (PLUME + "gas_fraction = 0.9", "site.toml:8: .*add up to more than 1"),
                (PLUME + "red_to = 2", "site.toml:8: .*must rise"),
                (PLUME + "zenith_deg = 0\nzenith_spread_deg = 0", "site.toml:8: .*fall back into the vent"),
                ("[surface.granite]\ncover = 1", "site.toml:6: .*granite"),
                ('[surface.flow]\ntextures = "notes.png"', "site.toml:7: .*notes.png")):
            with self.subTest(tables):
                self.write("site.toml", BASE + tables)
                self.assertRegex(self.terrella("site site.toml --no-pictures", 1).stderr, message)
