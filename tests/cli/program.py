"""Runs the program in a folder of its own, and reads what it writes."""
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from osgeo import gdal

Array = NDArray[Any]
ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("TERRELLA_PROGRAM", str(ROOT / "build/bin/terrella"))
KALLAST = "ran.md --body GJ144d --nside 32"
TINY = "--out-w 128 --globe-size 64"

gdal.UseExceptions()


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

    def names_in(self, folder: str) -> set[str]:
        return {path.name for path in (self.folder / folder).iterdir()}

    def assert_same_file(self, first: str, second: str) -> None:
        self.assertTrue(self.read_bytes(first) == self.read_bytes(second), f"{first} differs from {second}")
