"""Files of format 1, which must always open. Never write them again: add new ones for a new format.

The world file's seasons were flattened and its fields rounded, so that it is small.
"""
import json
import shutil

import numpy as np
from program import ROOT, TINY, ProgramTest


class Stored(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "tests/stored", self.folder, dirs_exist_ok=True)

    def heights_m(self, source, places):
        lines = "".join(f"{lat} {lon}\n" for lat, lon in places)
        return np.array(self.terrella(f"sample {source}", stdin=lines).stdout.split(), float)

    def test_a_definition_keeps_what_it_was_given(self) -> None:
        [body] = json.loads(self.terrella("bodies Ode_def.json --json").stdout)
        self.assertEqual((body["id"], body["planet_class"], body["radius_km"], body["star"]["type"]),
                         ("Ode", "temperate", 3000, "K2V"))
        self.assertIn("gravity_g", body["derived"])

    def test_a_world_file_keeps_its_ground_and_climate(self) -> None:
        world = np.load(self.folder / "Ode_world.npz")
        found = self.heights_m("Ode_world.npz --spacing-m 200000", zip(world["lat_deg"], world["lon_deg"]))
        self.assertGreater(np.corrcoef(found, world["height_m"])[0, 1], 0.98)
        self.terrella(f"generate Ode_world.npz {TINY} --palette palette.toml")
        self.assertEqual(self.read_json("out/Ode_def.json")["palette"]["sea"], "#10304a")

    def test_a_pack_keeps_its_heights(self) -> None:
        np.testing.assert_allclose(self.heights_m("Ode_chunks", [(30, -20), (-45, 100)]),
                                   [-1726.555, 1123.873], atol=0.001)

    def test_a_raster_keeps_its_heights_and_radius(self) -> None:
        self.assertAlmostEqual(self.heights_m("height.tif", [(78.75, -168.75)])[0],
                               self.read_raster("height.tif")[0, 0], places=2)
        self.terrella("pack height.tif --planet Ode --config settings.toml --out-dir again")
        manifest = self.read_json("again/Ode_chunks/manifest.json")
        self.assertEqual((manifest["radius"], manifest["tile_res"]), (3e6, 4))

    def test_a_published_tree_verifies_and_is_promoted(self) -> None:
        self.terrella("publish Ode_chunks --out published --verify --dry-run")
        self.terrella("channels --dist published --to dev")
        self.assertEqual(self.read_json("published/channels/dev.json")["planets"]["Ode"]["data_version"],
                         "b88a3a51462c6785")

    def test_a_recipe_builds_its_cone(self) -> None:
        rim = [(30.001, -20)]
        self.assertGreater(self.heights_m("vent.toml", rim)[0], self.heights_m("Ode_world.npz", rim)[0] + 20)

    def test_a_sidecar_keeps_its_entries(self) -> None:
        self.assertIn("3 settlements, 1 marker, 2 roads and 3 regions",
                      self.terrella("settlements GJ144d_settlements.json").stdout)
