"""Against the packs of the game's own exporter, through an independent reader."""
import importlib
import json
import os
import sys
import unittest

import numpy as np
from program import ROOT, ProgramTest

SHARED = ROOT / (os.environ.get("TERRELLA_SHARED") or "../shared")
DATA = SHARED / "data/dshp"


@unittest.skipUnless(DATA.exists(), f"{DATA} is missing; set TERRELLA_SHARED")
class Conformance(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        sys.path.append(str(SHARED / "tools"))
        self.reader = importlib.import_module("dshp_check")
        self.cases = json.loads((DATA / "cases.json").read_text())

    def test_our_packs_match_theirs(self) -> None:
        for name, case in self.cases.items():
            with self.subTest(name):
                self.terrella(f"pack {DATA / case['input']} --planet {case['planet_name']} "
                              f"--radius-m {case['radius_m']} --nside {case['nside']} "
                              f"--tile-res {case['tile_res']} --epsilon-m {case['epsilon_m']} "
                              + ("" if case["u16"] else "--float32"))
                folder = self.folder / f"out/{case['planet_name']}_chunks"
                ours, theirs = (self.reader.Pack(place / "heights.pack") for place in (folder, DATA / name))
                self.assertEqual(
                    (folder / "manifest.json").read_text().replace(ours.manifest["data_version"], ""),
                    (DATA / name / "manifest.json").read_text().replace(case["data_version"], ""))
                self.assertEqual(self.read_json(f"{folder}/manifest.json"), ours.manifest)
                if case["samples_off_the_exact_surface"]:
                    continue
                sizes = [(place / "heights.pack").stat().st_size for place in (folder, DATA / name)]
                self.assertLessEqual(*sizes)
                for nside in ours.levels:
                    for tile in np.intersect1d(ours.stored[nside], theirs.stored[nside]):
                        steps = (ours.normalised(nside, tile) - theirs.normalised(nside, tile)) * 65535
                        self.assertLess(abs(steps).max(), 1.01)

    def test_our_fallback_matches_theirs(self) -> None:
        self.terrella(f"pack {DATA / 'regular.geojson'} --radius-m 1500000 --nside 1")
        probes = json.loads((DATA / "geotiff_probes.json").read_text())
        rows, columns, metres = np.array(probes["row_col_metres"]).T
        ours = self.read_raster("out/regular_heightmap.tif")[rows.astype(int), columns.astype(int)]
        np.testing.assert_allclose(ours, metres, atol=1e-3)

    def test_we_read_their_packs_as_the_independent_reader_does(self) -> None:
        random = np.random.default_rng(1)
        for name, case in self.cases.items():
            with self.subTest(name):
                levels = json.loads(self.terrella(f"inspect {DATA / name} --json").stdout)["levels"]
                self.assertEqual([one["stored"] for one in levels], list(case["stored_per_level"].values()))
                theirs, nside = self.reader.Pack(DATA / name / "heights.pack"), case["nside"]
                tiles = [*random.integers(0, 12 * nside**2, 40), *theirs.stored[nside][:40]]
                # Between the samples, and within half a sample of the tiles' edges.
                res = 2 * case["tile_res"] + 1
                along = (np.arange(res) + 0.5) / res
                expected = [theirs.sample(nside, tile, along[None, :], along[:, None]) for tile in tiles]
                grids = [self.reader.tile_lonlat(nside, tile, res) for tile in tiles]
                lon, lat = np.stack(grids, 1)[..., ::5]
                places = "".join(f"{a:.12f} {b:.12f}\n" for a, b in zip(lat.ravel(), lon.ravel()))
                found = np.array(self.terrella(f"sample {DATA / name}", stdin=places).stdout.split(), float)
                np.testing.assert_allclose(found, np.array(expected)[..., ::5].ravel(), atol=1e-3)
