"""`publish`, against trees made from the format's description."""
import functools
import http.server
import json
import shutil
import subprocess
import threading
from typing import Any

from program import PROGRAM
from trees import Pack, TreeTest

PUBLISH = "publish a.pack --out dist"


class Publishing(TreeTest):
    def test_every_byte_is_as_the_format_says(self) -> None:
        for pack, flags in ((Pack(1, nside=32), ""), (Pack(2, nside=32, res=5), "--compress --threads 3"),
                            (Pack(3, is_dense=True, note="\u00e9\U0001f30d"), "--verify")):
            self.publish(pack, flags)
            self.assert_holds(pack, "--compress" in flags)
            self.assertEqual(self.read_bytes("dist/ares/latest.json").decode(),
                             json.dumps(pack.entry, indent=2))
            channel = self.read_json("dist/channels/unstable.json")
            self.assertEqual(self.read_bytes("dist/channels/unstable.json").decode(),
                             json.dumps(channel, indent=2, sort_keys=True))
            self.assertEqual((channel["channel"], channel["planets"]), ("unstable", {"ares": pack.entry}))
            self.assertRegex(channel["updated_at"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        self.assertEqual(self.versions(), {1, 2, 3})
        self.assertEqual(self.names_in("dist/channels"), {"unstable.json"})

    def test_publishing_what_is_there_does_nothing(self) -> None:
        self.publish(Pack(1))
        self.assert_changes_nothing(PUBLISH, 0, "already there")
        self.assert_changes_nothing(f"{PUBLISH} --compress", 0, "stay uncompressed")
        self.assert_changes_nothing(f"{PUBLISH} --verify", 0, "all 18 tiles match")
        self.assertIn("straight to dev", self.publish(Pack(1), "--channel dev"))
        self.assertEqual(self.held("dev"), {"ares": 1})

    def test_a_dry_run_writes_nothing(self) -> None:
        Pack(1).save(self.folder / "a.pack")
        self.assert_changes_nothing(f"{PUBLISH} --dry-run", 0, "would write 18 tiles")
        self.assert_changes_nothing(f"{PUBLISH} --dry-run --verify", 1, "nothing to verify")

    def test_verifying_an_old_version_does_not_bring_it_back(self) -> None:
        self.lay(Pack(1))
        self.lay(Pack(2), "unstable")
        Pack(1).save(self.folder / "a.pack")
        self.assert_changes_nothing(f"{PUBLISH} --verify", 0, "left as it is")
        self.publish(Pack(1), "--verify --channel unstable")
        self.assertEqual(self.held("unstable"), {"ares": 1})

    def test_damage_is_found_and_then_mended(self) -> None:
        pack = Pack(1, nside=32)
        self.publish(pack, "--compress")
        files = pack.files(compresses=True)
        tile = f"n32/f0/f{min(pack.levels[32])}.bin"
        pruned = f"n2/f0/f{min({*range(48)} - {*pack.levels[2]})}.bin"
        for name, content in ((tile, None), (tile, files[tile][:-1]), ("n1/f0/f1.bin", b""),
                              (pruned, files[tile]), ("n32/f2/present.bin", None),
                              ("n4/f0/present.bin", bytes(24)), ("floor.bin", files["floor.bin"][:-1]),
                              ("manifest.json", b"{")):
            path = self.dist / "ares" / pack.version / name
            path.unlink() if content is None else path.write_bytes(content)
            self.assert_changes_nothing(f"{PUBLISH} --verify", 1, name)
            self.assert_changes_nothing("channels --dist dist --to dev", 1, name.rpartition("/")[0] or name)
            self.assertIn("mended", self.publish(pack, "--compress"))
            self.assert_holds(pack, compresses=True)

    def test_a_tree_that_the_old_scripts_left_half_written_is_finished(self) -> None:
        pack = Pack(1, nside=8)
        self.lay(pack)
        for name in ("manifest.json", "floor.bin", "../latest.json"):
            (self.dist / "ares" / pack.version / name).unlink()
        shutil.rmtree(self.dist / "ares" / pack.version / "n8")
        self.write("dist/ares/latest.json", '{"data_ver')
        self.publish(pack, "--compress")
        # What clients may have cached stays as it was.
        self.assertEqual(self.read_bytes(f"dist/ares/{pack.version}/n1/f0/f0.bin"),
                         pack.files()["n1/f0/f0.bin"])
        self.publish(pack, "--verify")
        self.assertEqual(self.read_json("dist/ares/latest.json"), pack.entry)

    def test_other_tiles_never_replace_a_version(self) -> None:
        self.assertIn("no data_version", self.publish(Pack(1, data_version=None)))
        self.assert_holds(Pack(1, data_version=None))
        pruned = Pack(1, data_version=None)
        pruned.levels[2].popitem()
        for other in (Pack(2, data_version=None), Pack(1, data_version=None, radius=9.0), pruned):
            other.save(self.folder / "a.pack")
            self.assert_changes_nothing(PUBLISH, 1, "ares/nodataversion is not this pack")

    def test_the_name_comes_from_the_flag_or_the_loose_manifest_or_the_pack(self) -> None:
        pack = Pack(1)
        loose = {**pack.manifest, "planet_name": "loose", "data_version": "x"}
        self.write("manifest.json", json.dumps(loose))
        self.assertIn("data_version, planet_name", self.publish(pack))
        self.publish(pack, "--planet 'Ar\u00e8s II'")
        self.assertEqual(self.held("unstable"), {"loose": 1, "Ar\u00e8s II": 1})
        self.assert_holds(pack, body="loose")

    def test_nothing_leads_out_of_the_tree(self) -> None:
        for key, names in (("planet_name", ("../out", f"{self.folder}/out", "..", "", "Channels", "a\\b")),
                           ("data_version", ("../../out", ".", "latest.json", "a\0b"))):
            for name in names:
                Pack(1, **{key: name}).save(self.folder / "a.pack")  # type: ignore[arg-type]
                self.assert_changes_nothing(PUBLISH, 1, "cannot be a folder")
        Pack(1).save(self.folder / "a.pack")
        for flags in ("--planet ../out", "--channel ../out", "--channel prdo", "--verify-http dist"):
            self.assert_changes_nothing(f"{PUBLISH} {flags}", 2, flags.split()[1])
        self.dist.mkdir()
        (self.dist / "ares").symlink_to(self.folder)
        self.assert_changes_nothing(PUBLISH, 1, "a link")

    def test_what_needs_a_new_build_of_the_game_is_warned_of(self) -> None:
        self.assertIn("prod does not list ares", self.publish(Pack(1), "--channel dev"))
        self.lay(Pack(2), "unstable", "prod")
        self.assertNotIn("warning", self.publish(Pack(3)))
        for pack, words in (
                (Pack(4, radius=2e6), "radius is 2000000 m, and was 1500000 m"),
                (Pack(5, radius=2e6, max_height=700.0), "range is -500 to 200 m, and was -500 to 1500"),
                (Pack(6, radius=2e6, max_height=700.0, res=3), "tiling is nside 1 to 2 at tile_res 3")):
            self.assertIn(f"new build of the game, with the new manifest: the {words}", self.publish(pack))
        self.assertRegex(self.channels("--to dev"), "ares in dev needs a new build.*radius.*range.*tiling")

    def test_space_and_inodes_are_checked_first(self) -> None:
        Pack(1, nside=32, res=16).save(self.folder / "a.pack")
        self.dist.mkdir()

        def on_small_disk(options: str, command: str) -> "subprocess.CompletedProcess[str]":
            script = f"mount -t tmpfs -o {options} none dist && {command}"
            return subprocess.run(["unshare", "--map-root-user", "--mount", "sh", "-c", script, PROGRAM],
                                  cwd=self.folder, capture_output=True, encoding="utf-8")

        if on_small_disk("size=1m", "true").returncode != 0:
            self.skipTest("a private file system cannot be mounted here")
        # The pack is 80 KiB, but each of its 150 tiles takes a block.
        for options, message in (("size=400k", "KiB is free"), ("nr_inodes=100", "inodes")):
            result = on_small_disk(options, f'"$0" {PUBLISH}; echo $?; ls -A dist')
            self.assertEqual(result.stdout, "1\n")
            self.assertIn(message, result.stderr)
        self.assertEqual(on_small_disk("size=1m,nr_inodes=200", f'"$0" {PUBLISH}').returncode, 0)


class Handler(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Any

    def setup(self) -> None:
        super().setup()
        self.server.connections += 1

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        self.send_response(self.server.absent_status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        self.server.paths.append(self.path)


class OverHttp(TreeTest):
    def setUp(self) -> None:
        super().setUp()
        handler = functools.partial(Handler, directory=str(self.folder))
        self.server: Any = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.server.connections, self.server.paths, self.server.absent_status = 0, [], 404
        threading.Thread(target=self.server.serve_forever, args=[0.02]).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def test_forty_tiles_a_level_are_fetched_on_one_connection(self) -> None:
        pack = Pack(1, nside=32, planet_name="Ar\u00e8s #2")
        said = self.publish(pack, f"--compress --verify-http {self.url}/dist")
        self.assertIn("immutable", said)
        self.assertIn("no-cache", said)
        asked = [int(path.rpartition("/f")[2][:-4]) for path in self.server.paths
                 if "/n32/" in path and "present" not in path]
        self.assertEqual((len({*asked} & {*pack.levels[32]}), len({*asked} - {*pack.levels[32]})), (40, 40))
        # The second is for the channel.
        self.assertEqual(self.server.connections, 2)

    def test_a_wrong_mirror_is_found(self) -> None:
        pack = Pack(1)
        self.publish(pack)
        mirror = shutil.copytree(self.dist, self.folder / "mirror") / "ares" / pack.version
        check = f"{PUBLISH} --verify-http {self.url}/mirror/"
        self.assert_changes_nothing(check, 0, "over HTTP match")
        for name in ("n1/f0/f3.bin", "n2/f0/present.bin", "floor.bin"):
            (mirror / name).write_bytes(Pack(2).files()[name])
            self.assert_changes_nothing(check, 1, f"{name} is damaged, or not what the pack holds")
        self.server.absent_status = 403
        self.assert_changes_nothing(check, 1, "answers 403, not 404")

    def test_a_channel_moves_only_once_the_check_passes(self) -> None:
        self.lay(Pack(1), "unstable")
        said = self.publish(Pack(2), f"--verify-http {self.url}/wrong", 1)
        self.assertIn("manifest.json answers 404", said)
        self.assertEqual(self.held("unstable"), {"ares": 1})
        self.publish(Pack(2), f"--verify-http {self.url}/dist")
        self.assertEqual((self.held("unstable"), self.versions()), ({"ares": 2}, {1, 2}))
