"""Worlds on ground that the user brings."""
import shutil

import numpy as np
from drawings import geojson, hill
from grounds import SMALL, GroundTest, degrees_from, overlap, places, share
from osgeo import gdal
from PIL import Image
from program import Array
from scipy import ndimage

SEA_BIOMES = (0, 1, 2, 26)


def two_lands(width: int = 360) -> Array:
    """One of them lies across longitude 180."""
    lats, lons = np.radians(places(width))
    peaks = np.maximum(3000 - 90 * degrees_from(15, -40, width), 2000 - 80 * degrees_from(-30, 170, width))
    ripples = 150 * np.cos(lats) * np.sin(11 * lons) * np.sin(13 * lats)
    heights_m: Array = (np.maximum(peaks, -3500) + ripples).astype(np.float32)
    return heights_m


class Heights(GroundTest):
    def test_a_raster_finer_than_the_grid_comes_back_with_its_coasts(self) -> None:
        given_m = two_lands(720)
        self.save("a.tif", given_m)
        self.generate("--terrain a.tif")
        (self.folder / "a.tif").unlink()
        np.testing.assert_array_equal(self.layer(width=720), given_m)
        self.assertTrue(np.isin(self.layer("biome", 720)[given_m < -200], SEA_BIOMES).all())
        self.assertGreater(overlap(self.layer(width=2160)[1::3, 1::3] > 0, given_m > 0), 0.998)
        definition = self.read_json("out/world_def.json")
        self.assertAlmostEqual(definition["land_fraction"], share(given_m > 0), 3)
        self.assertAlmostEqual(definition["max_elevation_km"], given_m.max() / 1000, 2)
        self.assertEqual(definition["radius_km"], 6371)

    def test_detail_averages_to_the_raster(self) -> None:
        given_m = two_lands()
        self.save("a.tif", given_m)
        self.generate("--terrain a.tif --nside 64")
        cells_m = self.layer(width=2160).reshape(180, 6, 360, 6)
        inland = given_m > 400
        smooth_m = ndimage.zoom(given_m, 6, mode="grid-wrap", grid_mode=True).reshape(cells_m.shape)
        detail_m = (cells_m - smooth_m).std((1, 3))[inland].mean()
        self.assertGreater(detail_m, 5)
        self.assertLess(np.abs(cells_m.mean((1, 3)) - given_m)[inland].mean(), 0.3 * detail_m)

    def test_the_definition_alone_gives_the_world_again_after_a_move(self) -> None:
        self.save("a.tif", two_lands())
        self.generate("--terrain a.tif --sea-level 100")
        self.assertEqual(self.read_json("out/world_def.json")["terrain"],
                         {"file": "../a.tif", "sea_level_m": 100})
        for name in "a.tif", "out":
            (self.folder / "moved").mkdir(exist_ok=True)
            shutil.move(self.folder / name, self.folder / "moved")
        self.terrella("generate moved/out/world_def.json --out-dir moved/again --nside 16 --out-w 16 "
                      "--globe-size 16 --save-grids --threads 1", TERRELLA_SIMD="portable")
        self.assert_same_file("moved/out/world_world.npz", "moved/again/world_world.npz")

    def test_a_geotransform_places_it(self) -> None:
        given_m = two_lands()
        for name, values, transform in (
                ("0 to 360", np.roll(given_m, 180, 1), (0, 1, 0, 90, 0, -1)),
                ("south up", given_m[::-1], (-180, 1, 0, -90, 0, 1))):
            with self.subTest(name):
                self.save("a.tif", values, transform)
                self.generate("--terrain a.tif")
                np.testing.assert_allclose(self.layer(), given_m, atol=0.01)

    def test_a_region_lies_in_a_sea(self) -> None:
        given_m = np.roll(two_lands(), 180, 1)
        self.save("a.tif", given_m[100:140, 150:200], (150, 1, 0, -10, 0, -1))
        heights_m = np.roll(self.unsaved("terrain.file=a.tif"), 180, 1)
        self.assertIn("taken to be sea", self.said)
        np.testing.assert_allclose(heights_m[100:140, 150:200], given_m[100:140, 150:200], atol=0.01)
        heights_m[100:140, 150:200] = -1
        self.assertLess(heights_m.max(), 0)

    def test_other_projections_are_resampled(self) -> None:
        self.save("a.tif", two_lands())
        for projection in "+proj=moll +lon_0=60", "+proj=merc":
            with self.subTest(projection):
                gdal.Warp(str(self.folder / "b.tif"), str(self.folder / "a.tif"), dstNodata=-9999,
                          dstSRS=f"{projection} +datum=WGS84", xRes=8e4, yRes=8e4, resampleAlg="cubic",
                          outputBounds=(-2e7, -9.1e6, 2e7, 9.1e6))
                errors_m = np.abs(self.unsaved("terrain.file=b.tif") - two_lands())
                self.assertLess(np.percentile(errors_m[35:145], 95), 40)

    def test_voids_are_filled(self) -> None:
        given_m = two_lands()
        given_m[60:63, 130:133] = np.nan
        self.save("a.tif", given_m)
        np.testing.assert_allclose(self.unsaved("terrain.file=a.tif"), two_lands(), atol=120)
        self.assertIn("filled from the cells around", self.said)

    def test_any_source_will_do(self) -> None:
        self.write("hill.geojson", geojson(hill()))
        self.save("a.tif", two_lands())
        self.terrella("pack a.tif --nside 8 --tile-res 16 --out-dir packs")
        self.terrella("generate --nside 16 --out-w 16 --globe-size 16 --save-grids --out-dir .")
        self.generate("--terrain packs/a_chunks")
        for source, heights_m in (("packs/a_chunks", self.layer()),
                                  ("hill.geojson --radius-m 6e6", self.unsaved("terrain.file=hill.geojson")),
                                  ("world_world.npz", self.unsaved("terrain.file=world_world.npz"))):
            own_m = self.exported_values(f"{source} --size 360")
            self.assertLess(np.abs(heights_m - own_m).mean(), 120, source)

    def test_a_painted_world_keeps_its_heights_and_has_no_sea(self) -> None:
        self.save("a.tif", two_lands())
        self.generate("--terrain a.tif --set planet_class=barren")
        np.testing.assert_array_equal(self.layer(), two_lands())
        self.assertEqual(self.read_json("out/world_def.json")["land_fraction"], 1)


class Pictures(GroundTest):
    def save_grey(self, name: str, white: int, mode: str | None = None) -> Array:
        greys = np.round((two_lands() + 4000) / 8000 * white).astype(np.uint8 if white == 255 else np.uint16)
        picture = Image.fromarray(greys)
        (picture.convert(mode) if mode else picture).save(self.folder / name)
        heights_m: Array = greys / white * 8000 - 4000
        return heights_m

    def test_greys_are_spread_over_the_range(self) -> None:
        heights_m = self.save_grey("a.png", 65535)
        self.generate("--terrain a.png --height-range -4000 4000 --sea-level 250")
        np.testing.assert_allclose(self.layer(), heights_m - 250, atol=0.01)
        for mode in "L", "RGBA", "P":
            with self.subTest(mode):
                heights_m = self.save_grey("a.png", 255, mode)
                made_m = self.exported_values("out/world_def.json --nside 16 --size 360")
                np.testing.assert_allclose(made_m, heights_m - 250, atol=0.01)

    def test_terraces_neither_show_nor_stall_rivers(self) -> None:
        dome = np.round((14 - 0.3 * degrees_from(0, 0, 720)).clip(0)).astype(np.uint8)
        dome[0, 0] = 255
        Image.fromarray(dome).save(self.folder / "a.png")
        self.generate("--terrain a.png --height-range 0 10200 --nside 64")
        shade = self.layer("hillshade", 720)[180, 375:435].astype(float)
        self.assertLess(np.ptp(shade), 3)
        grids = np.load(self.folder / "out/world_world.npz")
        self.assertLess((grids["lake_depth_m"] > 0).sum(), 1)
        self.assertGreater(len(grids["river_mouth"]), 10)
        self.assertEqual(set(grids["river_mouth"]) - {0, 3}, set())

    def test_what_cannot_be_used_is_refused(self) -> None:
        self.save_grey("a.png", 255)
        self.save("a.tif", two_lands())
        self.save("metres.tif", two_lands(), (5e5, 30, 0, 4e6, 0, -30), 'LOCAL_CS["plane"]')
        Image.new("L", (50, 50)).save(self.folder / "square.png")
        Image.new("RGB", (64, 32), "green").save(self.folder / "green.png")
        self.write("loop.json", '{"id": "loop", "terrain": "loop.json"}')
        for flags, status, message in (
                ("--terrain a.png", 1, "--height-range -8000 6000"),
                ("--terrain a.png --height-range 5 5", 1, "a higher one of white"),
                ("--terrain a.png --height-range 0 nan", 2, "expected metres"),
                ("--terrain a.tif --height-range 0 5", 1, "heights already"),
                ("--terrain square.png --height-range 0 5", 1, "not twice as wide as high"),
                ("--terrain green.png --height-range 0 5", 1, "--sketch takes a painted map"),
                ("--terrain metres.tif", 1, "names no projection"),
                ("--terrain gone.tif", 1, "gone.tif"),
                ("--terrain loop.json", 1, "is its own terrain"),
                ("--terrain 'PG:dbname=a password=b'", 2, "PGPASSWORD"),
                ("--terrain a.tif --set planet_class=gas_giant", 1, "a giant has no ground"),
                ("--terrain a.tif --sketch a.png", 2, "excludes"),
                ("--sea-level 5", 1, "sea_rise_m")):
            with self.subTest(flags):
                self.assertIn(message, self.terrella(f"generate {SMALL} {flags}", status).stderr)


class Weather(GroundTest):
    def test_turned_or_mirrored_ground_has_its_weather_turned_or_mirrored(self) -> None:
        def rain_on(heights_m: Array, day_hours: int = 24) -> Array:
            self.save("a.tif", heights_m)
            return self.unsaved("terrain.file=a.tif", f"day_hours={day_hours}", layer="rain")

        rain_mm, is_land = rain_on(two_lands()), two_lands() > 0
        turned_mm = np.roll(rain_on(np.roll(two_lands(), 90, 1)), -90, 1)
        mirrored_mm = rain_on(two_lands()[:, ::-1], -24)[:, ::-1]
        for other_mm in turned_mm, mirrored_mm:
            self.assertLess(np.abs(other_mm - rain_mm)[is_land].mean(), 0.05 * rain_mm[is_land].mean())

    def test_a_hollow_below_the_sea_is_dry_only_in_a_desert(self) -> None:
        heights_m = np.where(degrees_from(12, 0, 360) < 60, 300, -3000).astype(np.float32)
        self.save("a.tif", heights_m)
        flags = "--terrain a.tif --nside 64 --set axial_tilt=20 --set day_hours=24"
        self.generate(flags)
        moisture = np.ma.masked_where(degrees_from(12, 0, 360) > 50, self.layer("moisture"))
        driest = np.unravel_index(moisture.argmin(), moisture.shape)
        wettest = np.unravel_index(moisture.argmax(), moisture.shape)
        heights_m[driest] = heights_m[wettest] = -60
        self.save("a.tif", heights_m)
        self.generate(flags)
        biomes = self.layer("biome")
        self.assertIn(biomes[wettest], SEA_BIOMES)
        self.assertNotIn(biomes[driest], SEA_BIOMES)
        self.assertEqual(self.layer()[driest], -60)
