"""Against a tree that the game's own scripts published, and through an independent reader."""
import json
import subprocess
import sys
import unittest

from test_conformance import DATA, SHARED
from trees import TreeTest, files_under

VERSION = "06d42ef4a1a4a386"


@unittest.skipUnless(DATA.exists(), f"{DATA} is missing; set TERRELLA_SHARED")
class RealTree(TreeTest):
    def check(self, case: str, root: str, *flags: str) -> None:
        command = [sys.executable, "-B", str(SHARED / "tools/dshp_check.py"), "--published", root, *flags]
        result = subprocess.run([*command, DATA / case / "heights.pack"], cwd=self.folder,
                                capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_our_tree_is_theirs_to_the_byte(self) -> None:
        self.terrella(f"publish {DATA}/sparse_v2/heights.pack --out dist --compress")
        self.channels("--to dev")
        self.check("sparse_v2", "dist")
        ours, theirs = files_under(self.dist), files_under(DATA / "published")
        for name, key in (("channels/unstable.json", "updated_at"), ("channels/dev.json", "promoted_at")):
            now, then = (json.loads(files[name])[key].encode() for files in (ours, theirs))
            ours[name] = ours[name].replace(now, then)
        self.assertEqual([name for name in {*ours, *theirs} if ours.get(name) != theirs.get(name)], [])

    def test_the_reader_accepts_uncompressed_trees(self) -> None:
        for case in ("sparse_v2", "dense_v1", "flat_v2"):
            self.terrella(f"publish {DATA / case} --out dist --planet {case} --verify")
            self.check(case, "dist", "--planet", case)

    def test_every_command_works_on_a_copy(self) -> None:
        for name, content in files_under(DATA / "published").items():
            (self.dist / name).parent.mkdir(parents=True, exist_ok=True)
            (self.dist / name).write_bytes(content)
        again = f"publish {DATA}/sparse_v2 --out dist"
        for command in (again, f"{again} --verify", "channels --dist dist --list",
                        "channels --dist dist --adopt"):
            self.assert_changes_nothing(command, 0, VERSION)
        self.channels("--to preprod")
        self.channels("--to prod")
        for case in ("flat_v2", "cap_v2", "sparse_v2_res25"):
            self.terrella(f"publish {DATA / case} --out dist --planet gold_a")
        self.assertIn("new build of the game", self.channels("--to dev"))
        self.assertEqual(self.channels("--gc --quiet").count("deleted"), 1)
        self.check("sparse_v2_res25", "dist", "--planet", "gold_a")
        self.channels("--rollback dev")
        self.assertEqual(self.entries("dev"), self.entries("prod"))
        self.check("sparse_v2", "dist")
