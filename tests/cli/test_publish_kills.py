"""Commands that are killed, or that run against each other. tests/publish/tripwire.cpp picks the moments."""
import os
import random
import shlex
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

from program import PROGRAM
from trees import Pack, TreeTest, files_under

TRIPWIRE = str(Path(PROGRAM).parents[1] / "tests/bin/libtripwire.so")
PACKS = {pack.version: pack for pack in map(Pack, range(1, 7))}
WHOLE = {version: (pack.files(), pack.files(compresses=True)) for version, pack in PACKS.items()}
PUBLISH = "publish 5.pack --out dist"
PROMOTE = "channels --dist dist --to dev"
COLLECT = "channels --dist dist --gc"


class Interrupted(TreeTest):
    def setUp(self) -> None:
        """Two bodies have version 3 in dev, 4 in unstable, and 1 and 2 in no channel."""
        super().setUp()
        for number in range(1, 7):
            Pack(number).save(self.folder / f"{number}.pack")
        for body in ("ares", "eos"):
            for number, channels in ((1, []), (2, []), (3, ["dev"]), (4, ["unstable"])):
                self.lay(Pack(number), *channels, body=body)
        shutil.copytree(self.dist, self.folder / "start")
        self.draw = random.Random(1)

    def reset(self) -> None:
        shutil.rmtree(self.dist)
        shutil.copytree(self.folder / "start", self.dist, copy_function=shutil.copyfile)

    def trace(self, command: str) -> list[str]:
        self.reset()
        said = self.terrella(f"{command} --threads 1", LD_PRELOAD=TRIPWIRE, TRIPWIRE_TRACE="1").stderr
        return [line[5:].strip() for line in said.splitlines() if line.startswith("step ")]

    def moments(self, command: str, count: int) -> list[int]:
        """The steps on both sides of each rename, and random others."""
        steps = self.trace(command)
        near = {at + side for at, step in enumerate(steps, 1) if "rename" in step for side in (0, 1)}
        others = sorted({*range(1, len(steps) + 1)} - near)
        return [*near, *self.draw.sample(others, min(count - len(near), len(others)))]

    def launch(self, command: str, step: int = 0, sent: int = 0) -> "subprocess.Popen[str]":
        wire = {"LD_PRELOAD": TRIPWIRE, "TRIPWIRE_STEP": str(step), "TRIPWIRE_SIGNAL": str(sent)}
        process = subprocess.Popen([PROGRAM, *shlex.split(command)], cwd=self.folder, encoding="utf-8",
                                   env={**os.environ, **wire}, stdout=subprocess.DEVNULL,
                                   stderr=subprocess.PIPE)
        self.addCleanup(process.kill)
        return process

    def kill_at(self, command: str, step: int) -> None:
        process = self.launch(command, step, int(signal.SIGKILL))
        process.communicate()
        self.assertEqual(process.returncode, -signal.SIGKILL)

    def assert_sound(self) -> None:
        """Each version that can be seen is whole, and each pointer names one."""
        for body in ("ares", "eos"):
            versions = {name for name in self.names_in(f"dist/{body}") if name[0] != "."} - {"latest.json"}
            for version in versions:
                files = files_under(self.dist / body / version)
                self.assertTrue(files in WHOLE[version], f"{version} is not whole")
            for entry in (self.read_json(f"dist/{body}/latest.json"), self.entries("unstable")[body],
                          self.entries("dev")[body]):
                self.assertIn(entry["data_version"], versions)

    def state(self) -> Any:
        """All but the times."""
        return {name: [line for line in content.split(b"\n") if b'_at": ' not in line]
                for name, content in files_under(self.dist).items()}, self.names_in("dist/ares")

    def test_a_rerun_finishes_what_a_kill_stopped(self) -> None:
        kills = 0
        for command, count in ((PUBLISH, 44), (f"{PUBLISH} --verify", 10), (PROMOTE, 10), (COLLECT, 40)):
            moments = self.moments(command, count)
            finished = self.state()
            for step in moments:
                with self.subTest(command, step=step):
                    self.reset()
                    self.kill_at(command, step)
                    kills += 1
                    self.assert_sound()
                    self.assertEqual(self.held("dev")["ares"], self.held("dev")["eos"])
                    self.terrella(command)
                    self.assertTrue(self.state() == finished)
        self.assertGreaterEqual(kills, 100)

    def test_a_rerun_may_have_other_flags_or_another_pack(self) -> None:
        last_step = self.trace(PUBLISH).index("syncfs") + 1
        for pack, flags in ((Pack(5), "--compress"), (Pack(6, nside=1, data_version=Pack(5).version), ""),
                            (Pack(6, nside=4, data_version=Pack(5).version), "")):
            self.reset()
            self.kill_at(PUBLISH, last_step)
            self.assertIn("Finishing", self.publish(pack, flags))
            self.assert_holds(pack, compresses=bool(flags))
        self.reset()
        self.kill_at(PUBLISH, last_step)
        self.terrella(COLLECT)
        self.assertEqual(self.versions(), {3, 4})

    def test_everything_is_on_disk_before_it_is_pointed_to(self) -> None:
        def flushes(command: str) -> list[str]:
            return [Path(step.split()[-1]).name for step in self.trace(command)
                    if "sync" in step or "rename" in step]

        self.assertEqual(flushes(PUBLISH)[1:], ["syncfs", Pack(5).version, "fsync", "fsync", "latest.json",
                                                "fsync", "fsync", "unstable.json", "fsync"])
        self.assertEqual(flushes(PROMOTE), ["syncfs", "fsync", "dev.json", "fsync"])

    def race(self, first: str, step: int, second: str) -> None:
        """Holds `first` at a step until `second` has ended or waits for it."""
        self.reset()
        held = self.launch(first, step, int(signal.SIGSTOP))
        os.waitid(os.P_PID, held.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        other = self.launch(second)
        assert other.stderr
        for line in other.stderr:
            if line.startswith("Waiting"):
                break
        self.assert_sound()
        held.send_signal(signal.SIGCONT)
        for process in (held, other):
            said = process.communicate()[1]
            self.assertEqual(process.returncode, 0, said)
        self.assert_sound()

    def test_commands_against_each_other(self) -> None:
        back = "publish 1.pack --out dist"
        sweep = f"{COLLECT} --keep 0"
        for first, second, channel, outcome in (
                (PUBLISH, sweep, "unstable", {"ares": 5, "eos": 4}),
                (PUBLISH, PUBLISH, "unstable", {"ares": 5, "eos": 4}),
                (PUBLISH, "publish 6.pack --out dist --planet eos", "unstable", {"ares": 5, "eos": 6}),
                (back, sweep, "unstable", {"ares": 1, "eos": 4}),
                (sweep, back, "unstable", {"ares": 1, "eos": 4}),
                (PROMOTE, sweep, "dev", {"ares": 4, "eos": 4}),
                (f"{PROMOTE} --planet eos", f"{PUBLISH} --channel dev", "dev", {"ares": 5, "eos": 4})):
            steps = self.trace(first)
            renames = [at for at, step in enumerate(steps, 1) if "rename" in step]
            for step in {renames[0], renames[-1], *self.draw.sample(range(1, renames[-1]), 2)}:
                with self.subTest(first=first, second=second, step=step):
                    self.race(first, step, second)
                    self.assertEqual(self.held(channel), outcome)

    def test_all_at_once_with_kills(self) -> None:
        for turn in range(6):
            commands = [f"publish {self.draw.randint(1, 6)}.pack --out dist --planet {body}"
                        for body in ("ares", "eos")]
            commands += [PROMOTE, f"{COLLECT} --keep {turn % 2}", "channels --dist dist --rollback unstable"]
            running = [self.launch(one, self.draw.randint(1, 60), int(signal.SIGKILL)) for one in commands]
            for process in running:
                process.communicate()
            self.assert_sound()
        for command in (PUBLISH, PROMOTE, f"{COLLECT} --keep 0"):
            self.terrella(command)
        self.assert_sound()
        self.assertEqual(self.held("dev")["ares"], 5)
