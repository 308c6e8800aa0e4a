"""`generate` after a kill, a full disk or an edit."""
import os
import resource
import signal
import subprocess

from drawings import geojson, hill
from program import PROGRAM, TINY, ProgramTest

PAGE = "Name,Star,Type,Radius\n" + "".join(f"p{number},G2V,barren,{900 + number}\n" for number in range(4))
RUN = f"generate sol.csv {TINY} --nside 16"


class Resuming(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("sol.csv", PAGE)

    def contents(self, folder="out"):
        return {name: self.read_bytes(f"{folder}/{name}") for name in self.names_in(folder)}

    def rewritten_by(self, flags):
        before = {name: (self.folder / "out" / name).stat().st_ino for name in self.names_in("out")}
        # Held open, the old files' numbers cannot be given to new ones.
        held = [(self.folder / "out" / name).open() for name in before]
        self.terrella(f"{RUN} {flags}")
        for file in held:
            file.close()
        return {name.split("_")[0] for name in self.names_in("out") - {"report.json"}
                if (self.folder / "out" / name).stat().st_ino != before.get(name)}

    def test_only_what_has_changed_is_made_again(self) -> None:
        self.terrella(RUN)
        self.assertEqual(self.rewritten_by("--resume"), set())
        self.write("sol.csv", PAGE.replace("901", "1901"))
        (self.folder / "out/p2_globe.png").unlink()
        os.truncate(self.folder / "out/p3_heightmap.png", 100)
        self.assertEqual(self.rewritten_by("--resume"), {"p1", "p2", "p3", "sol"})
        self.terrella(f"{RUN} --out-dir fresh")
        self.assertEqual(self.contents(), self.contents("fresh"))
        for flags in ("--resume --render-mode photographic", "--resume --seed 1", "--seed 1"):
            self.assertEqual(len(self.rewritten_by(flags)), 5, flags)

    def test_a_run_of_one_body_does_not_make_the_batch_forgotten(self) -> None:
        self.terrella(RUN)
        whole = self.contents()
        self.terrella(f"{RUN} --body p1 --seed 5")
        self.terrella(f"{RUN} --body p2")
        self.assertEqual(self.rewritten_by("--resume") - {"sol"}, {"p1"})
        self.assertEqual(self.contents(), whole)

    def test_a_run_that_is_killed_leaves_whole_files_and_is_finished(self) -> None:
        self.write("sol.csv", PAGE + "p4,G2V,barren,904\np5,G2V,barren,905\nq,G2V,arid,5000\n")
        self.terrella(f"{RUN} --out-dir fresh")
        whole = self.contents("fresh")
        for sent in (signal.SIGKILL, signal.SIGINT):
            process = self.start(f"{RUN} --threads 1 --quiet --out-dir {sent.name}")
            while "p1_globe" not in process.stdout.readline():
                self.assertIsNone(process.poll())
            process.send_signal(sent)
            process.wait()
            left = {name: data for name, data in self.contents(sent.name).items() if name[0] != "."}
            self.assertNotIn("report.json", left)
            self.assertLessEqual(left.items(), whole.items())
            self.terrella(f"{RUN} --body p5 --out-dir {sent.name}")
            self.assertRegex(self.terrella(f"{RUN} --resume --out-dir {sent.name}").stderr, "[3-9] unchanged")
            self.assertEqual(self.contents(sent.name), whole)

    def test_a_kept_body_has_the_warnings_of_its_row_as_it_is_now(self) -> None:
        for temperature, count in (("15", 1), ("", 0), ("15", 1)):
            self.write("sol.csv", f"Name,Star,Type,Temperature\np0,G2V,barren,{temperature}\n")
            said = self.terrella(f"{RUN} --resume").stderr
            self.assertEqual(said.count("could be K"), count)
        self.assertIn("1 unchanged", said)

    def test_a_change_to_the_ground_or_to_how_it_is_read_is_noticed(self) -> None:
        def is_made():
            command = f"generate {TINY} --nside 16 --set planet_class=barren --terrain a.json --resume"
            return "unchanged" not in self.terrella(command).stderr

        self.write("a.json", geojson(hill()))
        self.assertEqual([is_made(), is_made()], [True, False])
        self.write("a.json", geojson(hill(30)))
        self.assertTrue(is_made())
        self.write("terrella.toml", "constrained = true\n")
        self.assertTrue(is_made())

    def limited(self, arguments, kind, most):
        return subprocess.run([PROGRAM, *arguments.split()], cwd=self.folder, capture_output=True, text=True,
                              preexec_fn=lambda: resource.setrlimit(kind, (most, most)))

    def test_a_full_disk_harms_no_earlier_file(self) -> None:
        self.terrella(RUN)
        before = self.contents()
        result = self.limited(f"{RUN} --seed 2", resource.RLIMIT_FSIZE, 300)
        self.assertEqual(result.returncode, 1)
        self.assertIn("make room", result.stderr)
        self.assertEqual(self.contents(), before)

    def test_a_body_that_cannot_be_written_stops_no_other(self) -> None:
        (self.folder / "out/p2_heightmap.png").mkdir(parents=True)
        self.terrella(RUN, 1)
        self.assertEqual([body["status"] for body in self.read_json("out/report.json")["bodies"]],
                         ["ok", "ok", "failed", "ok"])

    def test_a_grid_beyond_the_memory_is_refused_before_it_is_made(self) -> None:
        if b"AddressSanitizer" in subprocess.run([PROGRAM, "--version"], capture_output=True,
                                                 env={"ASAN_OPTIONS": "help=1"}).stderr:
            self.skipTest("AddressSanitizer needs terabytes of addresses")
        result = self.limited("generate --nside 2048", resource.RLIMIT_AS, 4 << 30)
        self.assertEqual(result.returncode, 1)
        self.assertIn("of memory, and this machine allows 4.0 GiB", result.stderr)
