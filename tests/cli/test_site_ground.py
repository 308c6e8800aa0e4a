"""Traces from vector files, lakes, and donors."""
import json
from typing import Any

import numpy as np
from osgeo import gdal, osr
from program import Array
from sites import CELL, CENTRE, COLUMNS, ROWS, UTM, SiteTest, crs_of, hillside

BASE = f'[base]\ndem = "dem.tif"\ncentre = {list(CENTRE)}\n[apron]\nsize_m = 2000\n'
NORTH_M, EAST_M = CELL * (np.indices((ROWS, COLUMNS)) - [[[ROWS / 2 - 0.5]], [[COLUMNS / 2 - 0.5]]])
NORTH_M = -NORTH_M

# Tags, and places from the centre. An area ends where it began.
ROAD = ({"highway": "motorway"}, [(-800, 0), (800, 0)])
STREAM = ({"waterway": "stream"}, [(-800, 300), (800, 300)])
TUNNEL = ({"highway": "primary", "tunnel": "yes"}, [(-800, -300), (800, -300)])
POND = ({"natural": "water", "name": "Pond"}, [(200, 500), (400, 500), (400, 600), (200, 600), (200, 500)])
WAYS = [ROAD, STREAM, TUNNEL, POND]
IN_POND = (abs(EAST_M - 300) < 100) & (abs(NORTH_M - 550) < 50)


def lon_lat(place: tuple[int, int]) -> list[float]:
    to_degrees = osr.CoordinateTransformation(crs_of(UTM), crs_of(4326))
    return [round(angle, 7) for angle in to_degrees.TransformPoint(*np.add(CENTRE, place))[:2]]


NODES = list(dict.fromkeys(place for _, places in WAYS for place in places))


def osm_xml() -> bytes:
    text = '<?xml version="1.0"?>\n<osm version="0.6">\n'
    for number, place in reversed(list(enumerate(NODES, 1))):
        text += '<node id="{}" lon="{}" lat="{}"/>\n'.format(number, *lon_lat(place))
    for number, (tags, places) in enumerate(WAYS, 1):
        text += f'<way id="{number}">' + "".join(f'<nd ref="{NODES.index(place) + 1}"/>' for place in places)
        text += "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()) + "</way>\n"
    return (text + "</osm>\n").encode()


def osm_pbf() -> bytes:
    def varints(*values: int) -> bytes:
        return b"".join(bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varints(n >> 7) for n in values)

    def signed(value: int) -> int:
        return 2 * value if value >= 0 else -2 * value - 1

    def field(number: int, value: int | bytes) -> bytes:
        if isinstance(value, int):
            return varints(8 * number, value)
        return varints(8 * number + 2, len(value)) + value

    def block(kind: bytes, body: bytes) -> bytes:
        header = field(1, kind) + field(3, len(field(1, body)))
        return len(header).to_bytes(4, "big") + header + field(1, body)

    words = ["", *(word for tags, _ in WAYS for tag in tags.items() for word in tag)]
    nodes = ways = b""
    for number, place in enumerate(NODES, 1):
        lon, lat = (signed(round(angle * 1e7)) for angle in lon_lat(place))
        nodes += field(1, field(1, signed(number)) + field(8, lat) + field(9, lon))
    for number, (tags, places) in enumerate(WAYS, 1):
        steps = np.diff([NODES.index(place) + 1 for place in places], prepend=0).tolist()
        ways += field(3, field(1, number) + field(2, varints(*map(words.index, tags))) +
                      field(3, varints(*map(words.index, tags.values()))) +
                      field(8, varints(*map(signed, steps))))
    table = b"".join(field(1, word.encode()) for word in words)
    return (block(b"OSMHeader", field(4, b"OsmSchema-V0.6")) +
            block(b"OSMData", field(1, table) + field(2, nodes) + field(2, ways)))


class GroundTest(SiteTest):
    def ground(self, tables: str) -> Array:
        self.build(BASE + tables)
        return self.read_raster("out/height.tif")

    def refuses(self, tables: str, message: str) -> None:
        self.write("site.toml", BASE + tables)
        self.assert_refused("site site.toml --out-dir out --no-pictures", 1, message)


class Traces(GroundTest):
    def setUp(self) -> None:
        super().setUp()
        self.on_road = (abs(NORTH_M) < 10) & (abs(EAST_M) < 800)
        self.before = np.where(IN_POND, 880, hillside() + 3 * self.on_road).astype(np.float32)
        self.write_dem(self.before)

    def assert_only_the_road_is_gone(self, after: Array) -> None:
        self.assertLess(abs(after - hillside())[self.on_road].max(), 0.7)
        np.testing.assert_array_equal(after[abs(NORTH_M) > 20], self.before[abs(NORTH_M) > 20])

    def write_road(self, properties: dict[str, Any]) -> None:
        line = {"type": "LineString", "coordinates": [lon_lat(place) for place in ROAD[1]]}
        feature = {"type": "Feature", "properties": properties, "geometry": line}
        self.write("road.geojson", json.dumps(feature))

    def test_openstreetmap_loses_roads_but_not_streams_tunnels_or_chosen_lakes(self) -> None:
        for name, content in (("map.osm", osm_xml()), ("map.osm.pbf", osm_pbf())):
            with self.subTest(name):
                (self.folder / name).write_bytes(content)
                erase = f'[[erase]]\npads = false\nfile = "{name}"\n'
                lake = f'[[lake]]\nfile = "{name}"\nname = "pond"\n'
                self.assert_only_the_road_is_gone(self.ground(erase + lake))
        self.assertGreater(self.ground(erase)[IN_POND].std(), 1)

    def test_any_vector_format_serves(self) -> None:
        self.write_road({"class": "motorway"})
        for name in ("road.gpkg", "road.shp"):
            gdal.VectorTranslate(str(self.folder / name), str(self.folder / "road.geojson"),
                                 dstSRS="EPSG:3857")
        for table in ('file = "road.geojson"', 'file = "road.gpkg"', 'file = "road.shp"',
                      "line = [[-800, 0], [800, 0]]\nwidth_m = 22"):
            self.assert_only_the_road_is_gone(self.ground(f"[[erase]]\npads = false\n{table}\n"))

    def test_a_class_has_its_width_and_shoulders(self) -> None:
        self.write_road({"class": "haul"})
        after = self.ground('[[erase]]\nfile = "road.geojson"\nwidths_m = {haul = 100}\nshoulder_m = 20\n'
                            'pads = false\n')
        self.assertEqual(abs(NORTH_M)[after != self.before].max(), 65)

    def test_a_lake_found_from_a_place_can_be_frost(self) -> None:
        self.ground("[[lake]]\nat = [300, 550]\nfrost = true\ntolerance_m = 0\n")
        frost = self.read_raster("out/frost.tif")
        self.assertGreater(frost[IN_POND].mean(), 5 * frost[~IN_POND].mean())
        self.refuses("[[lake]]\nat = [0, 300]\n", "site.toml:6: the ground here is not level")

    def test_a_null_coordinate_is_refused(self) -> None:
        lines = [[[15, 37], [15.1, 37]], [[15, 37], [15.1, None]]]
        geometry = {"type": "MultiLineString", "coordinates": lines}
        self.write("roads.geojson", json.dumps({"type": "FeatureCollection", "features": [
            {"type": "Feature", "properties": {}, "geometry": own} for own in (None, geometry)]}))
        self.refuses('[[erase]]\nfile = "roads.geojson"\n', "roads.geojson, feature 2: a coordinate is null")

    def test_a_file_that_is_not_vectors_is_refused(self) -> None:
        self.refuses('[[erase]]\nfile = "dem.tif"\n', "site.toml:7: dem.tif: not a vector file")


class Donors(GroundTest):
    def setUp(self) -> None:
        super().setUp()
        self.write_dem(np.full((ROWS, COLUMNS), 100, np.float32))
        self.cone_m = np.maximum(80 - 0.4 * np.hypot(EAST_M, NORTH_M), 0)
        self.write_dem(2000 + 0.2 * EAST_M + self.cone_m, "cone.tif")

    def test_a_cone_leaves_its_flank_behind(self) -> None:
        after = self.ground('[[cone]]\ncentre = [300, 0]\ndonor = {dem = "cone.tif", radius_m = 300}\n')
        np.testing.assert_allclose(after, 100 + np.roll(self.cone_m, 30, 1), atol=0.5)

    def test_one_that_does_not_fit_is_refused_with_its_line(self) -> None:
        donor = '[[cone]]\ncentre = [{}, 0]\n[cone.donor]\ndem = "cone.tif"\nradius_m = {}\n'
        self.refuses(donor.format(0, 900), "site.toml:8: the donor does not fit")
        self.refuses(donor.format(900, 300), "site.toml:8: it does not fit")
