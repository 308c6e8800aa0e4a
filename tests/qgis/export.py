"""A project to export, and the program run directly to say what the export should hold."""
import json
import math
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from qgis.core import (QgsApplication, QgsExpressionContextUtils, QgsFeature, QgsGeometry,
                       QgsProcessingAlgRunnerTask, QgsProcessingContext, QgsProcessingFeedback, QgsProject,
                       QgsVectorLayer)

from desktop import ALGORITHM, PROGRAM, wait_until

PLANET = "tarsis_3"
RADIUS_M = 3_123_000
PACK = f"{PLANET}_chunks/heights.pack"
SMALL = {"NSIDE": 2, "TILE_RES": 8}
SMALL_FLAGS = "--nside 2 --tile-res 8"
HILL_M = [100, 200, 300]


def ring(elevation_m: float) -> list[tuple[float, float]]:
    """A contour of a cone. Its coordinates are multiples of 1/64°, so every format holds them exactly."""
    radius_deg = 50 - elevation_m / 20
    angles = [math.radians(30 * step + elevation_m / 7) for step in [*range(12), 0]]
    return [(40 + round(64 * radius_deg * math.cos(angle)) / 64,
             10 + round(64 * radius_deg * math.sin(angle)) / 64) for angle in angles]


def ring_wkt(elevation_m: float) -> str:
    return "LINESTRING(" + ", ".join(f"{lon} {lat}" for lon, lat in ring(elevation_m)) + ")"


def draw(layer: QgsVectorLayer, elevation_m: float, field: str = "elevation") -> None:
    """Adds a contour, and leaves it unsaved."""
    feature = QgsFeature(layer.fields())
    feature.setGeometry(QgsGeometry.fromWkt(ring_wkt(elevation_m)))
    feature[field] = elevation_m
    assert (layer.isEditable() or layer.startEditing()) and layer.addFeature(feature)


class Log(QgsProcessingFeedback):
    def __init__(self) -> None:
        super().__init__(False)
        self.lines: list[str] = []
        self.warnings: list[str] = []
        self.errors: list[str] = []

    def pushInfo(self, text: str) -> None:
        self.lines.append(text)

    pushCommandInfo = setProgressText = pushInfo

    def pushWarning(self, text: str) -> None:
        self.warnings.append(text)

    def reportError(self, text: str, fatal: bool = False) -> None:
        self.errors.append(text)

    def text(self) -> str:
        return "\n".join(self.lines + self.warnings + self.errors)


class Run:
    """The algorithm as its dialog runs it: prepared here at once, and then run on another thread."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        self.log = Log()
        self.succeeded = False
        self.results: dict[str, str] = {}
        self._context = QgsProcessingContext()
        self._context.setProject(QgsProject.instance())
        algorithm = QgsApplication.processingRegistry().algorithmById(ALGORITHM)
        self._task = QgsProcessingAlgRunnerTask(algorithm, parameters, self._context, self.log)
        self._task.executed.connect(self._finish)
        self.has_ended = bool(self._task.isCanceled())

    def start(self) -> "Run":
        if not self.has_ended:
            QgsApplication.taskManager().addTask(self._task)
        return self

    def wait(self) -> "Run":
        wait_until(lambda: self.has_ended)
        return self

    def cancel(self) -> "Run":
        if not self.has_ended:
            self._task.cancel()
        return self.wait()

    def _finish(self, succeeded: bool, results: dict[str, str]) -> None:
        self.succeeded, self.results, self.has_ended = succeeded, results, True


class ExportTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="terrella test é-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.out = self.folder / "out"
        self.project = QgsProject.instance()
        self.addCleanup(self.project.clear)
        self.project.setFileName(str(self.folder / "planet.qgs"))
        self.set_variables(planet_name=PLANET, planet_radius_m=str(RADIUS_M))

    def set_variables(self, **variables: object) -> None:
        QgsExpressionContextUtils.setProjectVariables(self.project, variables)

    def add_layer(self, source: object, name: str = "Contours", provider: str = "ogr") -> QgsVectorLayer:
        layer = QgsVectorLayer(str(source), name, provider)
        self.assertTrue(layer.isValid(), source)
        self.project.addMapLayer(layer, False)
        self.project.layerTreeRoot().addLayer(layer)
        return layer

    def add_memory_layer(self, elevations_m: list[int], name: str = "Contours", field: str = "elevation",
                         kind: str = "double") -> QgsVectorLayer:
        layer = self.add_layer(f"LineString?crs=EPSG:4326&field={field}:{kind}", name, "memory")
        for elevation_m in elevations_m:
            draw(layer, elevation_m, field)
            self.assertTrue(layer.commitChanges())
        return layer

    def write_contours(self, name: str, elevations_m: list[int]) -> Path:
        features = [{"type": "Feature", "properties": {"elevation": elevation_m},
                     "geometry": {"type": "LineString", "coordinates": ring(elevation_m)}}
                    for elevation_m in elevations_m]
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({"type": "FeatureCollection", "name": "contours", "features": features}))
        return path

    def prepare(self, **parameters: Any) -> Run:
        return Run({"OUTPUT": str(self.out), **SMALL, **parameters})

    def export(self, **parameters: Any) -> Run:
        run = self.prepare(**parameters).start().wait()
        self.assertTrue(run.succeeded, run.log.text())
        return run

    def manifest(self, planet: str = PLANET) -> Any:
        return json.loads((self.out / f"{planet}_chunks/manifest.json").read_text())

    def assert_refused(self, message: str, **parameters: Any) -> Run:
        run = self.prepare(**parameters).start().wait()
        self.assertFalse(run.succeeded)
        self.assertIn(message, "\n".join(run.log.errors))
        self.assertNotIn("Traceback", run.log.text())
        self.assertFalse((self.out / PACK).exists())
        return run

    def assert_pack_of(self, elevations_m: list[int], flags: str = SMALL_FLAGS) -> None:
        """Each ring is turned by its own angle, so none can be added or lost without changing the tiles."""
        source = self.write_contours("direct/contours.geojson", elevations_m)
        subprocess.run([PROGRAM, "pack", source, "--out-dir", ".", "--planet", PLANET, "--radius-m",
                        str(RADIUS_M), *shlex.split(flags)],
                       cwd=source.parent, check=True, capture_output=True)
        self.assertTrue((self.out / PACK).read_bytes() == (source.parent / PACK).read_bytes(),
                        f"not the pack of contours at {elevations_m} m with {flags}")
