"""Jobs that are shared out: as shards, and among the ranks of a real MPI."""
import json
import os
import shlex
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from drawings import geojson, hill
from program import PROGRAM, TINY, ProgramTest

MPI_PROGRAM = Path(PROGRAM).with_name("terrella-mpi")
KINDS = ("barren", "temperate", "ice giant", "barren", "barren")
PAGE = ("Name,Star,Type,Radius\n" + "".join(f"p{n},G2V,{kind},{3000 + n}\n" for n, kind in enumerate(KINDS)) +
        "rubble,G2V,asteroid belt,\n")
GENERATE = f"generate sol.csv other.csv {TINY} --nside 16"
PACK = "pack hill.geojson --radius-m 1e6 --tile-res 16"


class Shared(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("sol.csv", PAGE)
        self.write("other.csv", "Name,Star,Type\nq0,K2V,barren\nq1,K2V,barren\n")
        self.write("hill.geojson", geojson(hill() + hill(-100, 50)))

    def contents(self, folder):
        return {str(path.relative_to(self.folder / folder)): path.read_bytes()
                for path in (self.folder / folder).rglob("*") if path.is_file()}

    def assert_same_folder(self, first, second):
        first, second = self.contents(first), self.contents(second)
        self.assertEqual([name for name in first | second if first.get(name) != second.get(name)], [])

    def wait_for(self, process, pattern, count=1):
        while len(list(self.folder.glob(pattern))) < count:
            self.assertIsNone(process.poll())
            time.sleep(0.002)


class Shards(Shared):
    def test_together_they_make_what_one_run_does(self):
        self.terrella(f"{GENERATE} --out-dir whole")
        for process in [self.start(f"{GENERATE} --shard {number}/3 --quiet") for number in (1, 2, 3)]:
            self.assertEqual(process.wait(), 0)
        reports = [self.read_json(f"out/report-{number}-of-3.json") for number in (1, 2, 3)]
        self.assertEqual([[body["id"] for body in report["bodies"]] for report in reports],
                         [["p0", "p3", "rubble", "q1"], ["p1", "p4"], ["p2", "q0"]])
        for sheet in ("sol_system.png", "other_system.png"):
            self.assert_same_file(f"out/{sheet}", f"whole/{sheet}")
        self.assertIn("0 made, 7 unchanged", self.terrella(f"{GENERATE} --resume").stderr)
        for number in (1, 2, 3):
            (self.folder / f"out/report-{number}-of-3.json").unlink()
        self.assert_same_folder("out", "whole")

    def test_they_may_be_counted_from_zero_and_outnumber_the_bodies(self):
        def ids(shard):
            self.terrella(f"{GENERATE} --shard {shard}")
            report = self.read_json(f"out/report-{shard.replace('/', '-of-')}.json")
            return [body["id"] for body in report["bodies"]]

        self.assertEqual(ids("0/4"), ["p3"])
        self.assertEqual(ids("4/4"), ["p3"])
        self.assertEqual(ids("20/50"), [])
        for shard in ("5/4", "1/0", "3", "-1/4", "a/b"):
            self.assert_refused(f"{GENERATE} --shard={shard}", 2, "--shard")


class ResumedPack(Shared):
    def kill_part_way(self, flags):
        process = self.start(f"{PACK} {flags} --resume --threads 1 --quiet")
        self.wait_for(process, "out/hill_chunks/.terrella-checkpoint")
        process.kill()
        process.wait()
        self.assertEqual([name for name in self.contents("out") if ".terrella-" not in name], [])

    def test_a_plain_run_removes_what_was_kept(self):
        self.kill_part_way("--nside 64 --epsilon-m 0")
        self.terrella(f"{PACK} --nside 2")
        self.assertEqual(self.names_in("out/hill_chunks"), {"heights.pack", "manifest.json"})

    def test_goes_on_only_with_the_same_source_and_settings(self):
        flags = "--nside 64 --epsilon-m 0"
        self.terrella(f"{PACK} {flags} --out-dir whole")
        self.kill_part_way(flags)
        self.assertIn("keeping the", self.terrella(f"{PACK} {flags} --resume").stderr)
        self.assert_same_folder("out", "whole")

        shutil.rmtree(self.folder / "out")
        self.kill_part_way(flags)
        self.write("hill.geojson", geojson(hill() + hill(-100, 51)))
        self.assertNotIn("keeping the", self.terrella(f"{PACK} {flags} --resume").stderr)
        self.terrella(f"{PACK} {flags} --out-dir whole")
        self.assert_same_folder("out", "whole")


@unittest.skipUnless(MPI_PROGRAM.exists() and shutil.which("mpirun"), "needs Open MPI: see ./dev build mpi")
class Ranks(Shared):
    def launch(self, ranks, arguments, *more):
        environment = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
                       "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,vader",
                       "OMPI_MCA_oob_tcp_if_include": "lo", "OMPI_MCA_odls_base_sigkill_timeout": "0",
                       # Open MPI leaks, in plugins that are unloaded before they can be named.
                       "LSAN_OPTIONS": "detect_leaks=0"}
        process = subprocess.Popen(["mpirun", "--oversubscribe", "--bind-to", "none", "-n", str(ranks),
                                    MPI_PROGRAM, *shlex.split(arguments), *more], cwd=self.folder,
                                   env=os.environ | environment, encoding="utf-8", stdin=subprocess.DEVNULL,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def mpi(self, ranks, arguments, *more, status=0):
        process = self.launch(ranks, arguments, *more)
        stdout, stderr = process.communicate()
        self.assertEqual(process.returncode, status, stderr)
        return stdout, stderr

    def kill_rank(self, process, rank):
        for child in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split():
            if f"\0OMPI_COMM_WORLD_RANK={rank}\0".encode() in Path(f"/proc/{child}/environ").read_bytes():
                os.kill(int(child), signal.SIGKILL)
        self.assertRegex(process.communicate()[1], f"rank {rank} .* signal 9")
        self.assertNotEqual(process.returncode, 0)

    def test_any_number_give_the_bytes_of_one_process(self):
        said = self.terrella(f"{GENERATE} --out-dir whole").stdout
        self.terrella(f"{PACK} --nside 64 --out-dir whole")
        for ranks in (1, 2, 4):
            with self.subTest(ranks):
                stdout, _ = self.mpi(ranks, f"{GENERATE} --out-dir of{ranks}")
                self.assertEqual(stdout, said.replace("whole/", f"of{ranks}/"))
                self.mpi(ranks, f"{PACK} --nside 64 --out-dir of{ranks}")
                self.assert_same_folder(f"of{ranks}", "whole")

    def test_a_batch_that_loses_a_rank_keeps_its_finished_bodies(self):
        self.write("other.csv", "Name,Star,Type\n" + "".join(f"q{n},K2V,barren\n" for n in range(9)))
        self.terrella(f"{GENERATE} --out-dir whole")
        process = self.launch(2, GENERATE)
        self.wait_for(process, "out/.terrella-portrait-*", 2)
        self.kill_rank(process, 1)
        left = {name: data for name, data in self.contents("out").items() if name[0] != "."}
        self.assertNotIn("report.json", left)
        self.assertLessEqual(left.items(), self.contents("whole").items())
        self.assertRegex(self.mpi(4, GENERATE)[1], r"\b([2-9]|1\d) unchanged")
        self.assert_same_folder("out", "whole")

    def test_a_pack_that_loses_a_rank_leaves_the_old_one_and_goes_on(self):
        self.terrella(f"{PACK} --nside 4")
        old = self.contents("out")
        dense = f"{PACK} --nside 128 --epsilon-m 0"
        process = self.launch(2, dense)
        self.wait_for(process, "out/hill_chunks/.terrella-checkpoint")
        self.kill_rank(process, 1)
        self.assertTrue({name: data for name, data in self.contents("out").items()
                         if ".terrella-" not in name} == old)
        self.assertIn("keeping the", self.mpi(4, dense)[1])
        self.terrella(f"{dense} --out-dir whole")
        self.assert_same_folder("out", "whole")

    def test_a_fault_is_told_once_and_a_failed_body_stops_no_other(self):
        for arguments, status, message in (("generate --nside 48", 2, "power of two"),
                                           ("pack missing.gpkg", 1, "missing.gpkg"),
                                           ("bodies sol.csv", 2, "use terrella for")):
            self.assertEqual(self.mpi(2, arguments, status=status)[1].count(message), 1)
        (self.folder / "out/p2_heightmap.png").mkdir(parents=True)
        self.mpi(2, GENERATE, status=1)
        statuses = [body["status"] for body in json.loads(self.read_bytes("out/report.json"))["bodies"]]
        self.assertEqual(statuses, ["ok", "ok", "failed", "ok", "ok", "skipped", "ok", "ok"])

    def test_ranks_that_read_different_inputs_refuse_to_start(self):
        for arguments in (f"{GENERATE} --seed 2", GENERATE.replace("--nside 16", "--nside 32")):
            other = [":", "-n", "1", MPI_PROGRAM, *shlex.split(arguments)]
            self.assertRegex(self.mpi(1, GENERATE, *other, status=1)[1], "rank 1 on .*: its input differs")
        self.assertNotIn("out", self.names_in("."))
