"""Turns what the program prints into Processing's log, progress bar and outputs."""
import re
from pathlib import Path

from qgis.core import QgsProcessingFeedback

PROGRESS = re.compile(r"(?P<stage>.+) \[[#-]+\] (?P<done>\d+)/(?P<total>[1-9]\d*), (?P<time>.+)")
OUTPUT_OF_ENDING = {"heights.pack": "PACK", "manifest.json": "MANIFEST", "_heightmap.tif": "HEIGHTMAP"}


class Transcript:
    def __init__(self, feedback: QgsProcessingFeedback, out_dir: Path, copy: Path, layer_name: str) -> None:
        self.errors: list[str] = []
        self.path_of_output: dict[str, str] = {}
        self._feedback = feedback
        self._out_dir = out_dir
        self._copy = copy
        self._layer_name = layer_name

    def add(self, line: str) -> None:
        # The artist knows the layer; its copy is gone by the time they read this.
        line = line.replace(str(self._copy), self._layer_name)
        progress = PROGRESS.fullmatch(line)
        if progress:
            self._feedback.setProgressText(f"{progress['stage']}: {progress['time']}")
            self._feedback.setProgress(100 * int(progress["done"]) / int(progress["total"]))
        elif line.startswith("warning: "):
            self._feedback.pushWarning(line)
        elif line.startswith("error: "):
            self.errors.append(line)
        elif line.startswith(str(self._out_dir)):
            self._feedback.pushInfo(line)
            self.path_of_output.update(
                (output, line) for ending, output in OUTPUT_OF_ENDING.items() if line.endswith(ending))
        else:
            # The log collapses spaces, which would run a table's columns together.
            label, *values = re.split(" {2,}", line.strip())
            self._feedback.pushInfo(f"{label}: {', '.join(values)}" if values else label)
