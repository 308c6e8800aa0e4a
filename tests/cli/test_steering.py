"""Steering changes what it names, and leaves the same world."""
import numpy as np
from grounds import SMALL, GroundTest, overlap, share
from program import Array


class Steering(GroundTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy_output_of("generate " + SMALL.replace("--nside 16", "--nside 64"))
        self.before_m = self.layer()

    def steered(self, *changes: str) -> Array:
        return self.unsaved(*changes, nside=64)

    def generated(self, *changes: str) -> Array:
        self.said = self.generate("--nside 64" + "".join(f" --set {change}" for change in changes))
        return self.layer()

    def test_plates_come_and_go_on_the_same_continents(self) -> None:
        count = self.read_json("out/world_def.json")["plates"]
        self.assertEqual(len(np.unique(self.layer("plate"))), count)
        for wanted, least_overlap in (count + 1, 0.95), (count - 1, 0.95), (2, 0.85), (60, 0.85):
            with self.subTest(wanted):
                heights_m = self.generated(f"plates={wanted}")
                self.assertEqual(len(np.unique(self.layer("plate", 720))), wanted)
                self.assertGreater(overlap(heights_m > 0, self.before_m > 0), least_overlap)
                self.assertGreater(np.abs(heights_m - self.before_m).max(), 500)
                if abs(wanted - count) == 1:
                    self.assertLess(share(np.abs(heights_m - self.before_m) > 500), 0.06)

    def test_mountains_grow_behind_the_same_coasts(self) -> None:
        heights_m = self.steered("mountain_scale=2")
        self.assertGreater(overlap(heights_m > 0, self.before_m > 0), 0.97)
        is_high = self.before_m > 3000
        self.assertAlmostEqual(heights_m[is_high].mean() / self.before_m[is_high].mean(), 1.9, delta=0.1)

    def test_the_sea_rises_to_a_contour(self) -> None:
        for rise_m in 300, -150:
            heights_m = self.steered(f"sea_rise_m={rise_m}")
            self.assertGreater(overlap(heights_m > 0, self.before_m > rise_m), 0.93)

    def test_erosion_cuts_valleys_in_the_same_land(self) -> None:
        worn_m, fresh_m = self.steered("erosion_scale=3"), self.steered("erosion_scale=0")
        self.assertGreater(overlap(worn_m > 0, fresh_m > 0), 0.9)
        self.assertLess(np.median(worn_m[worn_m > 0]), 0.95 * np.median(fresh_m[fresh_m > 0]))

    def test_a_turn_moves_the_same_continents(self) -> None:
        turned_m = self.steered("crust.turn_deg=70")
        self.assertGreater(overlap(turned_m > 0, np.roll(self.before_m, 70, 1) > 0), 0.94)
        # Half a turn about the axis through 90° east.
        upturned_m = self.steered("crust.pole_lat_deg=-90")
        self.assertGreater(overlap(upturned_m > 0, np.roll(self.before_m[::-1, ::-1], 180, 1) > 0), 0.94)

    def test_the_place_that_is_named_goes_to_the_pole(self) -> None:
        row, column = np.unravel_index(self.before_m.argmax(), self.before_m.shape)
        heights_m = self.steered(f"crust.pole_lat_deg={89.5 - row}", f"crust.pole_lon_deg={column - 179.5}")
        self.assertGreater(heights_m[0].mean(), 0.6 * self.before_m.max())

    def test_extremes_give_worlds(self) -> None:
        self.assertLess(share(self.generated("sea_rise_m=4000", "mountain_scale=0") > 0), 0.001)
        self.assertGreater(share(self.generated("sea_rise_m=-4000", "land_fraction=0.95") > 0), 0.99)

    def test_what_cannot_be_used_is_refused_or_warned_of(self) -> None:
        for change, message in (("plates=1", "at least 2 plates"), ("continents=40", "from 0 to 12"),
                                ("mountain_scale=-1", "from 0 to 4"), ("sea_rise_m=5km", "to 4000 m"),
                                ("warmth_k=nan", "from -60 to 60"),
                                ("crust.pole_lat_deg=91", "from -90 to 90")):
            self.assert_refused(f"generate --set {change}", 2, message)
        self.steered("planet_class=barren", "plates=5")
        self.assertIn("plates changes nothing, since its surface is painted", self.said)
