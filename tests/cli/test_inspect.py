import json
import tempfile
from pathlib import Path
from typing import Any

from drawings import geojson, hill
from program import KALLAST, ProgramTest

PACK = "out/hill_chunks/heights.pack"


class Inspect(ProgramTest):
    contours: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="terrella-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.contours = Path(folder.name, "hill.geojson")
        cls.contours.write_text(geojson(hill()))

    def setUp(self) -> None:
        super().setUp()
        self.copy_output_of(f"pack '{self.contours}' --radius-m 1e6 --nside 8 --tile-res 8 --epsilon-m 0")

    def facts(self, arguments: str) -> Any:
        return json.loads(self.terrella(f"inspect {arguments} --json").stdout)

    def test_a_pack_has_a_header_a_manifest_and_levels(self) -> None:
        facts = self.facts(PACK)
        self.assertEqual([facts["header"][key] for key in ("version", "tile_res", "flags")], [2, 8, 1])
        self.assertEqual(facts["manifest"], self.read_json("out/hill_chunks/manifest.json"))
        self.assertEqual([level["stored"] for level in facts["levels"]], [12, 48, 192, 768])
        self.assertEqual(facts["loose_manifest"], "agrees")
        self.assertRegex(self.terrella(f"inspect {PACK}").stdout, r"nside 8 +768 kept +0 pruned")

    def test_the_forecast_is_what_packing_gives(self) -> None:
        self.terrella(f"pack {PACK} --out-dir less --nside 8 --tile-res 8 --epsilon-m 20")
        stored = [level["stored"] for level in self.facts("less/hill_chunks")["levels"]]
        self.assertLess(stored[-1], 100)
        levels = self.facts(f"{PACK} --epsilon-m 20 --sample 768")["pruning"]["levels"]
        self.assertEqual([level["estimated_stored"] for level in levels], stored)
        levels = self.facts(f"{PACK} --epsilon-m 20 --sample 30")["pruning"]["levels"]
        self.assertEqual([level["sampled"] for level in levels], [12, 30, 30, 30])

    def test_a_loose_manifest_wins_and_its_differences_are_listed(self) -> None:
        manifest = self.read_json("out/hill_chunks/manifest.json")
        self.write("out/hill_chunks/manifest.json", json.dumps({**manifest, "height_offset": 0}))
        self.assertEqual(self.facts(PACK)["disagreements"],
                         [{"key": "height_offset", "loose": 0, "embedded": -100}])
        self.assertIn("height_offset: 0 in the loose", self.terrella(f"inspect {PACK}").stdout)
        self.assertEqual(self.terrella(f"sample {PACK}", stdin="60 -100").stdout, "0.000\n")

    def test_a_cut_pack_is_refused(self) -> None:
        (self.folder / PACK).write_bytes(self.read_bytes(PACK)[:-1])
        for command in ("inspect", "sample", "pack"):
            self.assert_refused(f"{command} {PACK}", 1, "cut short")

    def test_other_sources_are_described(self) -> None:
        self.assertLessEqual({"kind": "contours", "features": 3, "points": 72, "highest_m": 900}.items(),
                             self.facts(f"'{self.contours}'").items())
        self.assertEqual(self.facts("out/hill_heightmap.tif")["kind"], "raster")
        self.assertEqual(self.facts(KALLAST.replace("--nside", "--world-nside"))["radius_m"], 6.2e6)
        self.assertIn("GJ144d", self.terrella("inspect ran.md").stdout)
