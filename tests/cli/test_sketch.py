"""Worlds from painted sketches."""
import numpy as np
from grounds import SMALL, GroundTest, degrees_from, overlap, share
from PIL import Image, ImageFilter
from program import ROOT, Array
from scipy import ndimage

LAND = (degrees_from(20, -60, 720) < 42) | (degrees_from(-25, 170, 720) < 30)
RANGE = (np.abs(degrees_from(20, -100, 720) - 40) < 3) & (degrees_from(20, -60, 720) < 28)
BLUE, GREEN, BROWN, CLEAR = (40, 90, 200, 255), (70, 160, 60, 255), (130, 80, 30, 255), (0, 0, 0, 0)
BLACK, GREY, WHITE = (0, 0, 0, 255), (128, 128, 128, 255), (255, 255, 255, 255)
Color = tuple[int, int, int, int]


def painted(sea: Color, land: Color, mountains: Color | None = None, is_land: Array = LAND) -> Image.Image:
    colors = np.array([sea, land, mountains or land], np.uint8)
    return Image.fromarray(colors[is_land.astype(int) + (RANGE & is_land)])


class Sketches(GroundTest):
    def heights_from(self, picture: Image.Image, name: str = "a.png", nside: int = 32) -> Array:
        picture.save(self.folder / name, **({"quality": 40} if name.endswith(".jpg") else {}))
        return self.unsaved(f"sketch.file={name}", width=720, nside=nside)

    def test_every_way_of_saving_gives_the_same_continents_and_range(self) -> None:
        usual = painted(BLUE, GREEN, BROWN).convert("RGB")
        inked = np.array(usual)
        inked[ndimage.binary_dilation(LAND, iterations=2) & ~ndimage.binary_erosion(LAND, iterations=2)] = 0
        for name, picture in {
            "usual.png": usual,
            "compressed.jpg": usual,
            "palette.gif": usual.quantize(3),
            "antialiased.png": usual.resize((300, 150), Image.LANCZOS),
            "soft.png": usual.filter(ImageFilter.GaussianBlur(3)),
            "tiny.png": usual.resize((96, 48), Image.BOX),
            "inked.png": Image.fromarray(inked),
            "clear.png": painted(CLEAR, BLUE, BROWN),
            "greys.png": painted(BLACK, WHITE, GREY).convert("L").resize((500, 250), Image.BILINEAR),
            "paper.png": painted(WHITE, GREY, BLACK).convert("LA"),
        }.items():
            with self.subTest(name):
                heights_m = self.heights_from(picture, name)
                self.assertGreater(overlap(heights_m > 0, LAND), 0.78, self.said)
                self.assertGreater(heights_m[RANGE].mean(), 3 * heights_m[LAND & ~RANGE].mean(), self.said)

    def test_two_colours_have_no_mountain_paint(self) -> None:
        for name, picture in {
            "bits.png": painted(WHITE, BLACK).convert("1"),
            "mask.tif": Image.fromarray(LAND.astype(np.uint8)),
            "soft.jpg": painted(BLACK, WHITE).convert("L").filter(ImageFilter.GaussianBlur(6)),
            "pale.jpg": painted((200, 220, 240, 255), (215, 230, 200, 255)).convert("RGB"),
            "ringing.jpg": painted(BLUE, (230, 60, 40, 255)).convert("RGB").resize((300, 150)),
            "tiny.png": painted(BLUE, GREEN).resize((24, 12), Image.BOX),
        }.items():
            with self.subTest(name):
                self.assertGreater(overlap(self.heights_from(picture, name) > 0, LAND), 0.78, self.said)
                self.assertIn("nothing for mountains", self.said)

    def test_blue_is_sea_however_small_and_the_user_has_the_last_word(self) -> None:
        self.assertGreater(overlap(self.heights_from(painted(GREEN, BLUE)) > 0, ~LAND), 0.9)
        self.assertIn("took #46a03c for land, #285ac8 for sea", self.said)
        self.generate("--sketch a.png --land-color blue")
        self.assertGreater(overlap(self.layer(width=720) > 0, LAND), 0.78)
        self.assertEqual(self.read_json("out/world_def.json")["sketch"]["file"], "../a.png")
        self.terrella("generate out/world_def.json --out-dir again --nside 16 --out-w 16 --globe-size 16 "
                      "--save-grids --threads 1", TERRELLA_SIMD="portable")
        self.assert_same_file("out/world_world.npz", "again/world_world.npz")

    def test_islands_and_straits_survive_and_the_sea_gets_a_floor(self) -> None:
        strait = np.abs(degrees_from(20, -100, 720) - 40) < 1.2
        island = degrees_from(10, 60, 720) < 2
        picture = painted(BLUE, GREEN, is_land=LAND & ~strait | island)
        heights_m = self.heights_from(picture, nside=128)
        self.assertGreater((heights_m[island] > 0).mean(), 0.4)
        lands = ndimage.label(heights_m > 0)[0]
        self.assertEqual(len({0, lands[140, 200], lands[140, 280]}), 3)
        self.assertGreater(share((heights_m < 0) & (heights_m > -200)), 0.005)
        self.assertLess(heights_m.min(), -6500)

    def test_the_example(self) -> None:
        self.assertIn("#805020 for mountains", self.generate(f"--sketch {ROOT}/examples/sketch.png"))
        self.assertEqual(len(np.unique(self.layer("plate"))), self.read_json("out/world_def.json")["plates"])

    def test_what_cannot_be_used_is_refused(self) -> None:
        painted(BLUE, GREEN).save(self.folder / "a.png")
        painted(BLUE, BLUE).save(self.folder / "blank.png")
        for flags, status, message in (
                ("--sketch blank.png", 1, "is all #285ac8"),
                ("--sketch ran.md", 1, "not a picture"),
                ("--sketch a.png --mountain-color red", 1, "its paints are #285ac8, #46a03c"),
                ("--sketch a.png --land-color mauvish", 2, "expected a colour"),
                ("--sketch a.png --set planet_class=barren", 1, "needs a world with plates and seas"),
                ("--land-color green", 1, "give --sketch")):
            with self.subTest(flags):
                self.assertIn(message, self.terrella(f"generate {SMALL} {flags}", status).stderr)
