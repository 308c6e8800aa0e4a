"""Contours for tests, and the surface and the pack that they define, worked out with NumPy and SciPy."""
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from program import Array

Line = tuple[Any, list[list[float]]]


def wobbly_ring(lon: float, lat: float, radius_deg: float, corners: int = 23) -> list[list[float]]:
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False) + radius_deg
    radii = radius_deg * (1 + 0.1 * np.sin(3 * angles + lon))
    points = np.round([lon + radii * np.cos(angles), lat + radii * np.sin(angles)], 6).T.tolist()
    return [*points, points[0]]


def hill(lon: float = 20, lat: float = -25) -> list[Line]:
    return [(height, wobbly_ring(lon, lat, radius)) for height, radius in ((900, 2), (400, 5), (-100, 9))]


def geojson(lines: list[Line], field: str = "elevation", name: str = "contours") -> str:
    return json.dumps({"type": "FeatureCollection", "name": name, "features": [
        {"type": "Feature", "id": number, "properties": {field: height},
         "geometry": {"type": "LineString", "coordinates": points}}
        for number, (height, points) in enumerate(lines, 1)]})


def unit(lon: Array, lat: Array) -> Array:
    lon, lat = np.radians(lon), np.radians(lat)
    return np.stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)], -1)


def exact_heights(lines: list[Line], directions: Array) -> Array:
    # It is slow to import, and most tests only draw.
    from scipy.spatial import ConvexHull, cKDTree

    points = np.unique([[*point, height] for height, line in lines for point in line], axis=0)
    corners, heights = unit(points[:, 0], points[:, 1]), points[:, 2]
    result: Array = heights[cKDTree(corners).query(directions)[1]]
    hull = ConvexHull(corners)
    flat, found = directions.reshape(-1, 3), result.reshape(-1)
    places = cKDTree(flat, balanced_tree=False)
    for triangle, plane in zip(hull.simplices, hull.equations):
        if plane[3] >= 0:
            continue
        # The cap that the triangle's plane cuts off the sphere.
        near = np.array(places.query_ball_point(plane[:3], np.sqrt(2 + 2 * plane[3]) + 1e-6), int)
        weights = flat[near] @ np.linalg.inv(corners[triangle])
        inside = (weights >= 0).all(-1)
        found[near[inside]] = weights[inside] @ heights[triangle] / weights[inside].sum(-1)
    return result


def face_directions(face: int, side: int) -> Array:
    """Of the side × side samples of a whole face, by row and column."""
    b, a = (np.indices((side, side)) + 0.5) / side
    southing = 2 + face // 4 - a - b
    from_pole = np.minimum(1, np.minimum(southing, 4 - southing))
    sin_lat = np.where(from_pole < 1, np.sign(2 - southing) * (1 - from_pole**2 / 3), (2 - southing) * 2 / 3)
    lon = 90 * (face % 4) + 45 * (face // 4 != 1) + 45 * (a - b) / from_pole
    return unit(lon, np.degrees(np.arcsin(sin_lat)))


class SparsePack:
    """A sparse 16-bit pack, with each face of each level as one array, NaN where it is pruned."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        self.res, _, finest, _, at, length = struct.unpack_from("<6I", data, 8)
        manifest = json.loads(data[32:32 + length])
        bitmaps = np.unpackbits(np.frombuffer(data[32 + length:at], np.uint8), bitorder="little")
        tiles = iter(np.frombuffer(data[at:], "<u2").reshape(-1, self.res, self.res))
        self.levels = []
        for level in range(finest.bit_length()):
            faces = np.full((12, self.res << level, self.res << level), np.nan)
            for index in np.flatnonzero(bitmaps[:12 << 2 * level]):
                x, y = (self.res * sum((index >> 2 * bit + odd & 1) << bit for bit in range(level))
                        for odd in (0, 1))
                shares = (next(tiles) / 65535).astype(np.float32)
                faces[index >> 2 * level, y:y + self.res, x:x + self.res] = shares
            self.levels.append(faces * manifest["max_height"] + manifest["height_offset"])
            bitmaps = bitmaps[max(12 << 2 * level, 16):]

    def heights(self, level: int, face: int) -> Array:
        """What the game reads at every sample of a face."""
        result: Array = self.levels[level][face].copy()
        for coarser in reversed(range(level)):
            grid = self.levels[coarser][face]
            places = (np.array(np.nonzero(np.isnan(result))) + 0.5) / (1 << level - coarser) - 0.5
            first = ((places + 0.5) // self.res * self.res).astype(int)
            total = np.zeros(places.shape[1])
            for step in np.ndindex(2, 2):
                index = np.floor(places).astype(int) + np.array(step)[:, None]
                values = np.pad(grid, 1, constant_values=np.nan)[tuple(index + 1)]
                clamped = grid[tuple(np.clip(index, first, first + self.res - 1))]
                total += np.where(np.isnan(values), clamped, values) * (1 - abs(index - places)).prod(0)
            result[np.isnan(result)] = np.where(np.isnan(grid[tuple(first)]), np.nan, total)
        return result
