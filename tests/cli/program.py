"""Runs the program in a folder of its own, and reads what it writes."""
import atexit
import functools
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal

Array = NDArray[Any]
ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("TERRELLA_PROGRAM", str(ROOT / "build/bin/terrella"))
KALLAST = "ran.md --body GJ144d --nside 16"
WORLD = "out/GJ144d_world.npz"
TINY = "--out-w 128 --globe-size 64"
# Far quicker than Kallast or a raster, for tests that any ground will do for.
EMBER = "ran.md --body Ember"

gdal.UseExceptions()


@functools.cache
def folder_with(arguments: str) -> "tempfile.TemporaryDirectory[str]":
    """What a command writes, made once for all the tests that only read it."""
    folder = tempfile.TemporaryDirectory(prefix="terrella-test-")
    atexit.register(folder.cleanup)
    shutil.copy(ROOT / "examples/ran.md", folder.name)
    subprocess.run([PROGRAM, *shlex.split(arguments)], cwd=folder.name, check=True, capture_output=True)
    return folder


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="terrella-test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(ROOT / "examples/ran.md", self.folder)

    def terrella(self, arguments: str, status: int = 0, stdin: str = "",
                 **environment: str) -> "subprocess.CompletedProcess[str]":
        environment = {"XDG_CACHE_HOME": str(self.folder / "caches"), "TERRELLA_CACHE": "", **environment}
        result = subprocess.run([PROGRAM, *shlex.split(arguments)], cwd=self.folder, input=stdin,
                                env={**os.environ, **environment}, capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, status, f"terrella {arguments}\n{result.stderr}")
        return result

    def copy_output_of(self, arguments: str) -> None:
        """Like `terrella`, for a command that many tests start with. It is run only once."""
        shutil.copytree(folder_with(arguments).name + "/out", self.folder / "out", dirs_exist_ok=True)

    def saved_kallast(self) -> str:
        """Its world file, which is quicker to read than the world is to simulate."""
        self.copy_output_of(f"generate {KALLAST} {TINY} --save-grids")
        return WORLD

    def start(self, arguments: str) -> "subprocess.Popen[str]":
        process = subprocess.Popen([PROGRAM, *shlex.split(arguments)], cwd=self.folder, encoding="utf-8",
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def assert_refused(self, arguments: str, status: int, message: str) -> None:
        with self.subTest(arguments):
            result = self.terrella(arguments, status)
            self.assertIn(message, result.stderr)
            self.assertEqual(result.stdout, "")

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def read_bytes(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def read_json(self, name: str) -> Any:
        return json.loads(self.read_bytes(name))

    def open_raster(self, name: str) -> Any:
        return gdal.Open(str(self.folder / name))

    def read_raster(self, name: str) -> Array:
        """Rows by columns; with several bands, bands by rows by columns."""
        values: Array = self.open_raster(name).ReadAsArray()
        return values

    def exported_values(self, arguments: str) -> Array:
        """Through a NumPy file, which is quicker than loading GDAL."""
        self.terrella(f"export {arguments} -o values.npy")
        values: Array = np.load(self.folder / "values.npy")
        return values

    def names_in(self, folder: str) -> set[str]:
        return {path.name for path in (self.folder / folder).iterdir()}

    def assert_same_file(self, first: str, second: str) -> None:
        self.assertTrue(self.read_bytes(first) == self.read_bytes(second), f"{first} differs from {second}")
