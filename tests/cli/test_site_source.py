"""A recipe as a source, and the sites that a planet's definition lists."""
import json

import numpy as np
from osgeo import osr
from program import TINY, Array
from sites import CELL, CENTRE, FLOW, MOON, NORTH, ON_DEM, ON_MOON, UTM, WEST, SiteTest, crs_of, hillside

WINDOW = "--lat 10 --lon 20 --width-km 2 --size 200"
# Where a recipe that is a source finds its stages, and so is not built again.
USERS_CACHE = "caches/terrella"
METRE_DEG = np.degrees(1 / 200e3)


def transect(lat_deg: float, lon_deg: float) -> list[tuple[float, float]]:
    """Every 2 m along a meridian of the moon, for 4 km each way."""
    return [(lat_deg + north_m * METRE_DEG, lon_deg) for north_m in range(-4000, 4001, 2)]


class Recipe(SiteTest):
    def setUp(self) -> None:
        super().setUp()
        self.write_dem(hillside())
        self.write("moon.json", MOON % "")

    def test_a_dem_is_sampled_at_its_true_latitudes_and_longitudes(self) -> None:
        self.build(ON_DEM + FLOW.format(*CENTRE), TERRELLA_CACHE=USERS_CACHE)
        cells = [(row, column) for row in range(2, 160, 13) for column in range(3, 200, 14)]
        to_angles = osr.CoordinateTransformation(crs_of(UTM), crs_of(4326))
        places = [to_angles.TransformPoint(WEST + CELL * (column + 0.5), NORTH - CELL * (row + 0.5))[1::-1]
                  for row, column in cells]
        height_m = self.read_raster("out/height.tif")
        np.testing.assert_allclose(self.heights_at("site.toml", places), [height_m[cell] for cell in cells],
                                   atol=0.02)

    def test_its_window_is_its_own_maps(self) -> None:
        self.build(ON_MOON, TERRELLA_CACHE=USERS_CACHE)
        self.terrella(f"export site.toml -o height.tif {WINDOW}")
        np.testing.assert_allclose(self.read_raster("height.tif"), self.read_raster("out/height.tif"),
                                   atol=1e-3)
        self.terrella(f"export site.toml -o color.tif --layer color {WINDOW}")
        np.testing.assert_allclose(self.read_raster("color.tif").astype(int),
                                   self.read_raster("out/albedo.tif"), atol=1)
        self.terrella(f"export site.toml -o glow.tif --layer emission {WINDOW}")
        glow, emission = self.read_raster("glow.tif")[0], self.read_raster("out/emission.tif")
        self.assertGreater(glow[emission == emission.max()].min(), 50)
        self.assertEqual(glow[emission == 0].max(), 0)

    def test_every_command_takes_it_and_builds_it_once(self) -> None:
        self.write("site.toml", ON_DEM)
        self.assertEqual(json.loads(self.terrella("inspect site.toml --json").stdout)["kind"], "site")
        for command in ("map site.toml -o a.png --size 64", "globe site.toml -o a.png --size 32",
                        "map site.toml -o a.png --lat 54.1 --lon 18.07 --width-km 9 --size 64",
                        "view site.toml -o a.png --lat 54.12 --lon 18.07 --width-km 1 --size 64",
                        "export site.toml -o a.tif --size 32", "pack site.toml --nside 1"):
            with self.subTest(command):
                self.assertIn("ground: cached", self.terrella(command).stderr)
        self.assert_refused("map site.toml -o a.png --seed 3", 2, "a site's recipe")

    def test_a_table_needs_a_body_with_ground(self) -> None:
        for body, message in (("", 'body = "ID"'), ('body = "Aegir"', "site.toml:2: GJ144g is a giant")):
            self.write("site.toml", f'[base]\nsource = "ran.md"\nlat = 0\nlon = 0\n{body}')
            self.assert_refused("site site.toml", 1, message)

    def test_it_can_be_the_base_of_another_but_not_of_itself(self) -> None:
        self.write("below.toml", ON_MOON)
        above = '[site]\nsize_m = 1000\ncell_m = 10\n[base]\nsource = "below.toml"\nlat = 10\nlon = 20\n'
        above += "[apron]\nsize_m = 0\n"
        for radius_km in ("200", "300"):
            self.write("moon.json", MOON.replace("200", radius_km) % "")
            self.terrella("site below.toml --out-dir below --no-pictures")
            self.build(above)
            np.testing.assert_allclose(self.read_raster("out/height.tif"),
                                       self.read_raster("below/height.tif")[50:150, 50:150], atol=1e-3)
        self.write("below.toml", above.replace("below.toml", "site.toml"))
        self.assert_refused("site site.toml", 1, "cannot stand on itself")


class Listed(SiteTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("bare.json", MOON % "")
        self.write("io/moon.json", MOON % ', "sites": ["pele.toml"]')
        self.write("io/pele.toml", ON_MOON)

    def window_of(self, source: str) -> Array:
        return self.exported_values(f"{source} {WINDOW}")

    def test_the_planet_has_the_site_and_is_unchanged_beyond_it(self) -> None:
        self.terrella("site io/pele.toml --no-pictures")
        np.testing.assert_allclose(self.window_of("io/moon.json"), self.read_raster("out/height.tif"),
                                   atol=1e-3)
        self.terrella(f"export io/moon.json -o color.png --layer color {WINDOW}")
        np.testing.assert_allclose(self.read_raster("color.png").astype(int),
                                   self.read_raster("out/albedo.tif"), atol=1)
        with_site, bare = (self.heights_at(name, transect(10, 20)) for name in ("io/moon.json", "bare.json"))
        added_m = with_site - bare
        self.assertFalse(added_m[:1400].any() or added_m[-1400:].any())
        self.assertLessEqual(abs(np.diff(with_site[:1600])).max(), abs(np.diff(bare[:1600])).max())

    def test_set_replaces_the_list(self) -> None:
        listed, bare = self.window_of("io/moon.json"), self.window_of("bare.json")
        np.testing.assert_array_equal(self.window_of("bare.json --set sites=io/pele.toml"), listed)
        np.testing.assert_array_equal(self.window_of("io/moon.json --set sites=none"), bare)
        self.assert_refused("bodies bare.json --set sites=[3]", 2, "expected a recipe")

    def test_a_pack_holds_it(self) -> None:
        self.write("io/moon.json", MOON.replace("200", "50") % ', "sites": ["pele.toml"]')
        self.write("bare.json", MOON.replace("200", "50") % "")
        pit = [(10 + 4 * 400 * METRE_DEG, 20 - 4 * 300 * METRE_DEG / np.cos(np.radians(10)))]
        self.terrella("pack io/moon.json --out-dir . --nside 16 --tile-res 24")
        bare_m = self.heights_at("bare.json --spacing-m 133", pit)[0]
        packed_m = self.heights_at("moon_chunks", pit)[0]
        self.assertLess(packed_m, bare_m - 20)
        self.assertAlmostEqual(packed_m, self.heights_at("io/moon.json --spacing-m 133", pit)[0], delta=15)

    def test_a_dem_is_lowered_to_the_place_it_is_given(self) -> None:
        self.write_dem(hillside() + 5000)
        self.write("dem.toml", ON_DEM)
        self.write("moon.json", MOON % ', "sites": [{"recipe": "dem.toml", "lat": -40, "lon": 180}]')
        with_site, bare = (self.heights_at(name, transect(-40, 180)) for name in ("moon.json", "bare.json"))
        northwards_m = hillside()[::-1, 99:101].mean(axis=1)
        lowered_m = with_site[1605:2400:5] - (northwards_m[1:] + northwards_m[:-1]) / 2
        self.assertLess(np.ptp(lowered_m[2:-2]), 0.05)
        self.assertLess(abs(with_site - bare).max(), 500)
        self.assertLess(abs(np.diff(with_site)).max(), abs(np.diff(bare)).max() + 1)
        self.assertEqual((with_site[0], with_site[-1]), (bare[0], bare[-1]))

    def test_written_definitions_and_world_files_keep_their_sites(self) -> None:
        self.terrella(f"generate io/moon.json --out-dir made/here --save-grids --nside 16 {TINY}")
        self.assertEqual(self.read_json("made/here/moon_def.json")["sites"], ["../../io/pele.toml"])
        expected = self.window_of("io/moon.json")
        for source in ("made/here/moon_def.json", "made/here/moon_world.npz"):
            np.testing.assert_allclose(self.window_of(source), expected, atol=0.01)

    def test_refusals(self) -> None:
        for sites, message in (('["none.toml"]', "none.toml: cannot read"), ("[3]", 'key "sites"'),
                               ('[{"recipe": "io/pele.toml", "lat": 3}]', 'key "sites"')):
            self.write("moon.json", MOON % f', "sites": {sites}')
            self.assert_refused("map moon.json -o a.png --size 32", 1, message)
