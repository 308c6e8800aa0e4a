"""Whole-planet rasters for tests, and worlds made quickly on them."""
import numpy as np
from osgeo import gdal_array, osr
from program import Array, ProgramTest

SMALL = "--nside 16 --out-w 16 --globe-size 16 --save-grids --set subtype=0 --set hydrosphere=ocean"


def places(width: int) -> tuple[Array, Array]:
    """The latitude and longitude of each cell, in degrees."""
    rows, columns = (np.indices((width // 2, width)) + 0.5) * 360 / width
    return 90 - rows, columns - 180


def degrees_from(lat: float, lon: float, width: int) -> Array:
    lats, lons = np.radians(places(width))
    cosine = np.sin(lats) * np.sin(np.radians(lat))
    cosine += np.cos(lats) * np.cos(np.radians(lat)) * np.cos(lons - np.radians(lon))
    angles: Array = np.degrees(np.arccos(cosine.clip(-1, 1)))
    return angles


def share(cells: Array) -> float:
    """Of the planet's area."""
    return float(np.average(cells, weights=np.cos(np.radians(places(cells.shape[1])[0]))))


def overlap(first: Array, second: Array) -> float:
    return share(first & second) / share(first | second)


class GroundTest(ProgramTest):
    def save(self, name: str, values: Array, transform: tuple[float, ...] | None = None,
             crs: str = "EPSG:4326") -> None:
        dataset = gdal_array.SaveArray(values, str(self.folder / name))
        step = 360 / values.shape[1]
        dataset.SetGeoTransform(transform or (-180, step, 0, 90, 0, -step))
        reference = osr.SpatialReference()
        reference.SetFromUserInput(crs)
        dataset.SetSpatialRef(reference)

    def generate(self, flags: str) -> str:
        """Makes out/world_world.npz, and returns what was said."""
        usual = SMALL.replace("--nside 16", "") if "--nside" in flags else SMALL
        return self.terrella(f"generate {usual} {flags}").stderr

    def unsaved(self, *changes: str, layer: str = "height", width: int = 360, nside: int = 16) -> Array:
        """One layer of the world that `generate` would make, without the cost of its pictures and file."""
        self.write("world.json", '{"id": "world", "subtype": 0, "hydrosphere": "ocean"}')
        flags = "".join(f" --set {change}" for change in changes)
        self.said = self.terrella(f"export world.json -o values.npy --layer {layer} --size {width} "
                                  f"--nside {nside}{flags}").stderr
        values: Array = np.load(self.folder / "values.npy")
        return values

    def layer(self, name: str = "height", width: int = 360, window: str = "") -> Array:
        return self.exported_values(f"out/world_world.npz --layer {name} --size {width} {window}")
