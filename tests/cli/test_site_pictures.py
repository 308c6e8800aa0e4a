"""Pictures of volcanic sites."""
import itertools

import numpy as np
from program import Array
from scipy import ndimage
from sites import CELL, CENTRE, COLUMNS, FLOW, MOON, ON_DEM, ON_MOON, PLUME, SiteTest, hillside

USUAL = ("overview", "gameplay", "vent", "close", "wall", "night")
SMALL = "[pictures]\nsize = 160\n"
IO = "[site]\ngravity_g = 0.183\n"


def camera(name: str, **keys: object) -> str:
    return f'[[camera]]\nname = "{name}"\n' + "".join(f"{key} = {value}\n" for key, value in keys.items())


def from_above(name: str, place: list[float], width_m: float, size: int) -> str:
    """A long lens, so that relief hardly shifts anything."""
    return camera(name, look_at=place, pitch_deg=90, heading_deg=0, width_m=width_m, lens_deg=20, size=size)


class Pictures(SiteTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("moon.json", MOON % "")
        self.write_dem(hillside())

    def picture(self, name: str, folder: str = "out") -> Array:
        return self.read_raster(f"{folder}/{name}.png").astype(float)

    def assert_six_differ(self) -> None:
        pictures = {name: self.picture(name) for name in USUAL}
        for name, picture in pictures.items():
            self.assertEqual(picture.shape, (3, 90, 160))
            self.assertGreater(picture.std(), 4, name)
        for first, second in itertools.combinations(USUAL, 2):
            self.assertGreater(np.abs(pictures[first] - pictures[second]).mean(), 3, (first, second))

    def test_six_pictures_differ_and_lava_lights_the_night(self) -> None:
        self.build(ON_MOON + SMALL, flags="")
        for names in (self.names_in("out"), self.read_json("out/report.json")["files"]):
            self.assertCountEqual([name[:-4] for name in names if name.endswith(".png")], USUAL)
        self.assert_six_differ()
        night = self.picture("night")
        self.assertLess(night.mean(), 0.5 * self.picture("gameplay").mean())
        red, _, blue = night
        self.assertGreater(np.count_nonzero((red > 200) & (red > 2 * blue)), 5)

    def test_a_flow_with_no_lake_glows_at_night(self) -> None:
        self.build(ON_DEM + FLOW.format(*CENTRE) + SMALL, flags="--camera night")
        red, _, blue = self.picture("night")
        self.assertGreater(np.count_nonzero((red > 200) & (red > 2 * blue)), 5)

    def test_the_overview_holds_all_the_flows(self) -> None:
        corners = [FLOW.format(CENTRE[0] + east_m, CENTRE[1] + north_m)
                   for east_m in (-800, 500) for north_m in (-550, 550)]
        self.build(ON_DEM + "".join(corners) + "[pictures]\nsize = 320\n", flags="--debug flow")
        is_flow = self.picture("overview.flow")[0] > 128
        self.assertEqual(ndimage.label(ndimage.binary_dilation(is_flow, iterations=2))[1], 4)
        self.assertEqual(is_flow.sum(), is_flow[1:-1, 1:-1].sum())

    def test_a_fountain_is_as_tall_as_it_is_told(self) -> None:
        self.write_dem(np.zeros_like(hillside()))
        # The eye is over the DEM, where the height of the ground is known.
        away_m, size = 700, 240
        side = camera("side", **{"from": [CENTRE[0], CENTRE[1] - away_m]}, look_at=list(CENTRE), pitch_deg=0,
                      eye_height_m=150, lens_deg=60, size=size, sun_elevation_deg=-20)
        pit = f"[[pit]]\ncentre = {list(CENTRE)}\nradius_m = 100\ndepth_m = 20\nlake_share = 0.8\n"
        self.build(IO + ON_DEM + pit + "[features]\nfountain_height_m = 250\n" + side, flags="--camera side")
        red, _, blue = self.picture("side")
        top_row = np.flatnonzero(((red > 110) & (red > 2 * blue)).any(1))[0]
        top_m = 150 + (67.5 - top_row) / (size / 2 / np.tan(np.radians(30))) * away_m
        self.assertAlmostEqual((top_m + 20) / 250, 1, delta=0.25)

    def test_bare_and_awkward_ground_has_all_six(self) -> None:
        for heights, apron_m in (hillside()[:8], 6000), (np.zeros((12, 12), np.float32), 0):
            with self.subTest(heights.shape):
                self.write_dem(heights)
                self.build(f'[base]\ndem = "dem.tif"\n[pictures]\nsize = 64\n[apron]\nsize_m = {apron_m}\n',
                           flags="--no-cache")
                for name in USUAL[:-1]:
                    self.assertGreater(self.picture(name)[:, -6:].mean(), 20, name)

    def test_the_same_bytes_for_any_threads_and_vectors(self) -> None:
        recipe = ON_MOON + "[pictures]\nsize = 80\n"
        self.build(recipe, "one", "--camera vent --camera close --threads 1", TERRELLA_SIMD="portable")
        self.build(recipe, "three", "--camera close --camera vent --threads 3")
        self.assert_same_files(self.files_in("one"), self.files_in("three"))

    def test_stars_show_through_a_plume_as_tall_as_its_ballistics_say(self) -> None:
        self.write_dem(np.zeros_like(hillside()))
        away_m, speed_m_s, size = 3000, 50, 640
        side = camera("side", **{"from": [CENTRE[0], CENTRE[1] - away_m]}, look_at=list(CENTRE), pitch_deg=0,
                      eye_height_m=200, lens_deg=60, size=size)
        plume = PLUME.format(*CENTRE, speed_m_s) + "gas_fraction = 0\nzenith_deg = 20\n"
        self.build(IO + ON_DEM + side, "clear", "--camera side")
        self.build(IO + ON_DEM + side + plume, "out", "--camera side")
        clear, veiled = (self.picture("side", folder).mean(0)[:165, 180:460] for folder in ("clear", "out"))

        haze = np.median((veiled - clear)[:, 80:200], axis=1)
        top_row = np.flatnonzero(haze > 0.4 * haze.max())[0]
        top_m = 200 + (180 - top_row) / (size / 2 / np.tan(np.radians(30))) * away_m
        self.assertAlmostEqual(top_m / (speed_m_s**2 / (2 * 0.183 * 9.80665)), 1, delta=0.15)

        clear, veiled = ((picture[top_row:] / 255)**2.2 for picture in (clear, veiled))
        self.assertGreater(np.median(veiled), np.median(clear) + 0.01)
        rows, columns = np.unravel_index(np.argsort(clear, None)[-4:], clear.shape)
        behind = [np.median(veiled[max(y - 4, 0):y + 5, max(x - 4, 0):x + 5]) for y, x in zip(rows, columns)]
        self.assertGreater((veiled[rows, columns] - behind).sum() / clear[rows, columns].sum(), 0.4)

    def test_debug_pictures_are_the_maps(self) -> None:
        self.write_dem(hillside() / 4)
        # Two pixels to a cell, over the middle 96 by 54 cells.
        above = from_above("above", list(CENTRE), 96 * CELL, 192)
        self.build(ON_DEM + FLOW.format(*CENTRE) + above, flags="--camera above --debug")
        window = np.s_[..., 53:107, COLUMNS // 2 - 48:COLUMNS // 2 + 48]

        def by_cell(name: str) -> Array:
            means: Array = self.picture(f"above.{name}").reshape(3, 54, 2, 96, 2).mean((2, 4))
            return means

        albedo = self.read_raster("out/albedo.tif")[:3][window].astype(float)
        self.assertGreater(albedo.std(), 20)
        self.assertLess(np.abs(by_cell("albedo") - albedo).mean(), 3)

        names = {name.split(".")[1] for name in self.names_in("out") if name.startswith("above.")}
        weights = sum(by_cell(name) for name in names - {"albedo", "emission"})
        self.assertLess(np.abs(weights - 255).mean(), 2)
        is_lava = self.read_raster("out/lava_thickness.tif")[window] > 1
        self.assertGreater(by_cell("flow")[0][is_lava].mean(), 200)
        self.assertEqual(by_cell("deposit").max(), 0)

    def test_a_camera_looks_where_it_is_told(self) -> None:
        lake = from_above("lake", [-300, 400], 1000, 160)
        aside = camera("vent", **{"from": [900, 400]}, look_at=[-300, 400], eye_height_m=1500, size=160)
        self.build(ON_MOON + lake + aside, flags="--camera lake --camera vent --debug lake")
        for name in ("lake", "vent"):
            rows, columns = np.nonzero(self.picture(f"{name}.lake")[0] > 128)
            self.assertLess(np.hypot(rows.mean() - 45, columns.mean() - 80), 6, name)
        area_m2 = self.picture("lake.lake")[0].sum() / 255 * (1000 / 160)**2
        lake_m2 = np.count_nonzero(self.read_raster("out/lake.tif")) * 10**2
        self.assertAlmostEqual(area_m2 / lake_m2, 1, delta=0.15)

    def test_the_sun_casts_shadows_away_from_itself(self) -> None:
        south_m, east_m = CELL * (np.indices((160, 200)) - [[[80]], [[100]]])
        self.write_dem(np.maximum(200 - np.hypot(south_m, east_m), 0).astype(np.float32))
        for azimuth, dark, lit in ((270, 115, 45), (90, 45, 115)):
            light = f"[pictures]\nsun_azimuth_deg = {azimuth}\nsun_elevation_deg = 15\n"
            self.build(ON_DEM + light + from_above("above", list(CENTRE), 1600, 160), flags="--camera above")
            row = self.picture("above").mean(0)[45]
            self.assertLess(row[dark], 0.6 * row[lit])

    def test_view_draws_a_recipe_with_its_lake(self) -> None:
        self.write("site.toml", ON_MOON)
        self.terrella("view site.toml -o a.png --lat 10.1146 --lon 19.9127 --width-km 0.5 --pitch 80 "
                      "--sun-elevation -20 --size 320")
        red, _, blue = self.read_raster("a.png").astype(float)
        self.assertGreater(np.count_nonzero((red > 200) & (red > 2 * blue)), 50)

    def test_refusals(self) -> None:
        line = ON_DEM.count("\n")
        for tables, fault_line, message in (
                (camera("../a"), 2, "letters, digits"),
                (camera("a") + camera("a"), 4, "already a camera"),
                (camera("a", lens_deg=180), 3, "lens_deg"),
                (camera("a", like='"moon"'), 3, "overview"),
                (camera("a", **{"from": list(CENTRE)}, width_m=100), 4, "lens_deg"),
                (camera("a", pich_deg=3), 3, "pitch_deg"),
                ("[pictures]\nsize = 0\n", 2, "size")):
            with self.subTest(tables):
                self.write("site.toml", ON_DEM + tables)
                result = self.terrella("site site.toml", 1)
                self.assertRegex(result.stderr, f"site.toml:{line + fault_line}:.*{message}")
                self.assertEqual(result.stdout, "")
        self.write("site.toml", ON_DEM)
        self.assert_refused("site site.toml --debug albdo", 2, "albedo, emission")
