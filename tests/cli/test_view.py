"""Landscapes, as they are asked for."""
from program import KALLAST, ProgramTest

PLACE = "--lat 20 --lon 30 --size 160"


class View(ProgramTest):
    def test_says_what_it_chose_so_that_it_can_be_asked_for_again(self) -> None:
        world = self.saved_kallast()
        result = self.terrella(f"view {world} -o a.png {PLACE}")
        self.assertEqual(result.stdout, "a.png\n")
        self.assertEqual(self.read_raster("a.png").shape, (3, 90, 160))
        chosen = result.stderr.split("Using ")[1].splitlines()[0]
        self.terrella(f"view {world} -o b.png {PLACE} {chosen}")
        self.assert_same_file("a.png", "b.png")

    def test_draws_rasters_and_packs(self) -> None:
        self.terrella(f"export {self.saved_kallast()} -o height.tif --size 128")
        self.terrella("pack height.tif --out-dir . --planet p --nside 2")
        for source in ("height.tif", "p_chunks"):
            self.terrella(f"view {source} -o a.png --lat -90 --lon 180 --size 160")
            self.assertGreater(self.read_raster("a.png").std(), 10)

    def test_lava_glows_at_night_under_a_black_sky(self) -> None:
        self.terrella(f"view ran.md --body GJ144b -o a.png {PLACE} --width-km 900 --sun-elevation -40")
        red, _, blue = self.read_raster("a.png")
        self.assertEqual(red[0].max(), 0)
        self.assertGreater(red.mean(), 1.5 * blue.mean())

    def test_refusals(self) -> None:
        self.assert_refused(f"view ran.md --body GJ144g -o a.png {PLACE}", 1, "terrella globe")
        self.assert_refused(f"view {KALLAST} -o a.png --lat 20", 2, "--lon")
        self.assert_refused(f"view {KALLAST} -o a.png {PLACE} --eye-height-m 0", 2, "--eye-height-m")
        self.assert_refused(f"view {KALLAST} -o a.png {PLACE} --width-km 20000", 2, "at most 12400")
        self.assertEqual(self.names_in("."), {"ran.md"})
