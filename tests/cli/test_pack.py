import os
import resource
import shlex
import signal
import subprocess
import time

import numpy as np
from drawings import SparsePack, exact_heights, face_directions, geojson, hill, unit, wobbly_ring
from program import KALLAST, PROGRAM, ProgramTest

HILL = "hill.geojson --out-dir out --radius-m 1e6"


class Pack(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("hill.geojson", geojson(hill()))

    def exported(self) -> dict[str, bytes]:
        return {str(path): path.read_bytes() for path in (self.folder / "out").rglob("*") if path.is_file()}

    def test_every_sample_of_every_level_is_within_the_tolerance_of_the_exact_surface(self) -> None:
        world = [*hill(), *hill(178, 40), (30, wobbly_ring(-90, 0, 30)), (0, [[10, 85], [-170, -80]])]
        worst_m = []
        for lines, res in ((world, 25), (hill(), 16)):
            self.write("hill.geojson", geojson(lines))
            self.terrella(f"pack {HILL} --nside 8 --tile-res {res} --epsilon-m 2")
            pack = SparsePack(self.folder / "out/hill_chunks/heights.pack")
            self.assertGreater(np.isnan(pack.levels[3]).mean(), 0.5)
            for level in range(4):
                faces = np.array([face_directions(face, res << level) for face in range(12)])
                heights_m = np.array([pack.heights(level, face) for face in range(12)])
                worst_m.append(abs(heights_m - exact_heights(lines, faces)).max())
        self.assertTrue(1.5 < np.max(worst_m) <= 2, np.max(worst_m))

    def test_the_fallback_is_the_surface_in_metres(self) -> None:
        self.terrella(f"pack {HILL} --nside 1")
        raster = self.open_raster("out/hill_heightmap.tif")
        self.assertEqual(raster.GetGeoTransform(), (-180, 360 / 4096, 0, 90, 0, -180 / 2048))
        self.assertEqual(raster.GetSpatialRef().GetAuthorityCode(None), "4326")
        self.assertIsNone(raster.GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"))
        self.assertIsNone(raster.GetRasterBand(1).GetNoDataValue())
        rows, columns = np.mgrid[0:2048:9, 0:4096:9]
        centres = unit((columns + 0.5) * 360 / 4096 - 180, 90 - (rows + 0.5) * 180 / 2048)
        expected = exact_heights(hill(), centres)
        np.testing.assert_allclose(raster.ReadAsArray()[rows, columns], expected, atol=1e-3)

    def test_the_plan_comes_first_and_can_come_alone(self) -> None:
        plan = self.terrella("pack hill.geojson --radius-m 6356000 --nside 1024 --tile-res 32 --plan").stdout
        for expected in ("hill", "6356000 m", "198 m", "16,777,212", "17,179,865,088", "u16", "32.0 GiB",
                         "Tolerance       1 m", "Estimated time"):
            self.assertIn(expected, plan)
        self.assertEqual(self.names_in("."), {"ran.md", "hill.geojson"})
        self.assertRegex(self.terrella(f"pack {HILL}").stdout,
                         r"(?s)nside 1 to 64, tile_res 25.*Estimated time.*nside 64 +\S+ kept +\S+ pruned")

    def test_settings_come_from_flags_then_the_planets_table_then_the_top(self) -> None:
        self.write("maps/hill.geojson", geojson(hill()))
        self.write("terrella.toml", "radius_m = 1")
        self.write("other.toml", "radius_m = 3\nnside = 1")
        self.write("maps/terrella.toml", "tile_res = 8\nnside = 1\n[planets.hill]\nradius_m = 2\nnside = 4\n"
                                         "elev_range = [-500, 2000]\n[planets.moon]\nradius_m = 7")

        def manifest(arguments: str, planet: str = "hill") -> list[float]:
            self.terrella(f"pack {arguments}")
            found = self.read_json(f"out/{planet}_chunks/manifest.json")
            return [found[key] for key in ("radius", "nside", "tile_res", "elev_max")]

        self.assertEqual(manifest("maps/hill.geojson"), [2, 4, 8, 2000])
        self.assertEqual(manifest("maps/hill.geojson --nside 2 --elev-range -900 950"), [2, 2, 8, 950])
        self.assertEqual(manifest("maps/hill.geojson --planet moon", "moon"), [7, 1, 8, 900])
        self.assertEqual(manifest("maps/hill.geojson --config other.toml"), [3, 1, 25, 900])
        (self.folder / "maps/terrella.toml").unlink()
        self.assertEqual(manifest("maps/hill.geojson --nside 1"), [1, 1, 25, 900])

    def test_what_will_not_do_is_refused(self) -> None:
        self.assert_refused("pack hill.geojson", 1, "give --radius-m, or put radius_m under [planets.hill]")
        self.assert_refused(f"pack {HILL} --config none.toml", 1, "none.toml: cannot read")
        for flags, message in {"--nside 48": "power of two", "--elev-range 5 5": "higher",
                               "--elev-range 5": "2", "--epsilon-m -1": "from 0", "--planet ../up": "folder",
                               "--world-nside 16": "--world-nside is for tables"}.items():
            self.assert_refused(f"pack {HILL} {flags}", 2, message)
        self.assertIn("make room",
                      self.terrella(f"pack {HILL} --nside 8192 --tile-res 1024 --epsilon-m 0", 1).stderr)
        self.assertNotIn("out", self.names_in("."))

    def test_it_says_when_the_range_will_not_serve(self) -> None:
        self.assertEqual(self.terrella(f"pack {HILL} --nside 2").stderr, "")
        self.assertRegex(self.terrella(f"pack {HILL} --nside 2 --elev-range 0 500").stderr,
                         r"\d samples lie outside .* 0 to 500 m, down to -100.0 m and up to 900.0 m")
        self.assertIn("too coarse", self.terrella(f"pack {HILL} --nside 2 --epsilon-m 0.005").stderr)
        self.assertEqual(self.terrella(f"pack {HILL} --nside 2 --epsilon-m 0.005 --float32").stderr, "")

    def test_lines_whose_z_is_all_zero_do_not_replace_real_ground(self) -> None:
        self.terrella(f"pack {HILL} --nside 2")
        lines = [(height, [[*point, 0] for point in line]) for height, line in hill()]
        self.write("hill.geojson", geojson(lines, field="elev_m"))
        self.assertIn("3 features lack a height", self.terrella(f"pack {HILL} --nside 2", 1).stderr)

    def test_a_flat_planet_loses_its_old_fallback_and_no_other_file(self) -> None:
        self.terrella(f"pack {HILL} --nside 1")
        self.write("out/hill_chunks/roads.pack", "theirs")
        self.write("hill.geojson", geojson(hill(), "altitude"))
        self.assertIn("3 features lack a height", self.terrella(f"pack {HILL}", 1).stderr)
        self.assertIn("hill_heightmap.tif", self.names_in("out"))
        self.write("hill.geojson", geojson([]))
        self.assertIn("flat", self.terrella(f"pack {HILL} --nside 1024").stderr)
        self.assertEqual(self.names_in("out"), {"hill_chunks"})
        self.assertEqual(self.names_in("out/hill_chunks"), {"heights.pack", "manifest.json", "roads.pack"})

    def test_a_generated_planet_reads_back_from_each_level_of_its_pack(self) -> None:
        world = KALLAST.replace("--nside", "--world-nside")
        self.terrella(f"pack {world} --nside 4 --tile-res 16")
        for samples in (64, 32):
            at = face_directions(5, samples).reshape(-1, 3)
            places = "".join(f"{np.degrees(np.arcsin(z)):.12f} {np.degrees(np.arctan2(y, x)):.12f}\n"
                             for x, y, z in at)
            spacing_m = 6.2e6 * np.sqrt(4 * np.pi / 12) / samples
            packed, direct = (
                np.array(self.terrella(f"sample {source}", stdin=places).stdout.split(), float)
                for source in (f"out/GJ144d_chunks --spacing-m {1.001 * spacing_m}",
                               f"{KALLAST} --spacing-m {spacing_m}"))
            self.assertGreater(np.ptp(direct), 3000)
            np.testing.assert_allclose(packed, direct, atol=1)

    def test_a_pack_is_packed_again_level_for_level(self) -> None:
        self.terrella(f"pack {HILL} --nside 4 --epsilon-m 0")
        self.terrella("pack out/hill_chunks/heights.pack --out-dir again --epsilon-m 0")
        self.assert_same_file("out/hill_chunks/heights.pack", "again/hill_chunks/heights.pack")

    def test_a_failed_job_leaves_the_last_export_alone(self) -> None:
        self.terrella(f"pack {HILL} --nside 2")
        before = self.exported()
        command = [PROGRAM, *shlex.split(f"pack {HILL} --nside 1024 --elev-range -500 1000")]

        for limit in (1 << 20, 34 << 20):
            full = subprocess.run(
                [*command[:-5], "--nside", "64", "--epsilon-m", "0"], cwd=self.folder, capture_output=True,
                text=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
            self.assertEqual(full.returncode, 1)
            self.assertRegex(full.stderr, r"out/hill_\S+: cannot write")
            self.assertTrue(self.exported() == before)

        for stop in (signal.SIGTERM, signal.SIGKILL):
            with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as process:
                while process.poll() is None and sum(
                        os.path.getsize(path) for path in self.folder.glob("out/hill_chunks/.*")) == 0:
                    time.sleep(0.01)
                process.send_signal(stop)
                self.assertEqual(process.wait(), -stop)
            after = self.exported()
            self.assertTrue(after == before if stop == signal.SIGTERM else after.items() > before.items())

        self.write("bad.geojson", geojson([*hill(), ("high", [[0, 0], [1, 1]])]))
        self.terrella("pack bad.geojson --planet hill --radius-m 5", 1)
        self.assertTrue(self.exported().items() > before.items())
        self.terrella(f"pack {HILL} --nside 2")
        self.assertTrue(self.exported() == before, "the next run clears away what the kill left")
