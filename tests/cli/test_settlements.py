"""The sidecar of settlements: its format, its routes, and GeoJSON as GDAL reads and writes it."""
import json
import math
import shutil
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from osgeo import gdal, ogr
from program import ROOT, ProgramTest
from serving import Client, Reply, serving

STORED = ROOT / "tests/stored/GJ144d_settlements.json"
SIDECAR = "GJ144d_settlements.json"
ROUTE = "api/bodies/GJ144d/settlements"
VEY = {"name": "Vey", "lon": 12, "lat": 40}


def feature(kind: str, coordinates: Any, **properties: Any) -> Any:
    return {"type": "Feature", "properties": properties,
            "geometry": {"type": kind, "coordinates": coordinates}}


def area_sr(geometry: Any) -> float:
    """On the unit sphere, of sides that are straight on the map."""
    if geometry.GetGeometryName() == "MULTIPOLYGON":
        return sum(area_sr(part) for part in geometry)
    geometry.Segmentize(0.1)
    rings = [np.radians(ring.GetPoints()) for ring in geometry]
    return -sum(float(np.diff(ring[:, 0]) @ np.sin((ring[1:, 1] + ring[:-1, 1]) / 2)) for ring in rings)


def triangle_sr(lat_deg: float) -> float:
    """Of the equilateral triangle with its corners on a parallel, by Girard's theorem."""
    half_angle = math.atan(1 / (math.tan(math.pi / 3) * math.sin(math.radians(lat_deg))))
    return 6 * half_angle - math.pi


class SidecarTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copy(STORED, self.folder / SIDECAR)

    def imported(self, *features: Any) -> Any:
        self.write("in.geojson", json.dumps({"type": "FeatureCollection", "features": features}))
        self.said = self.terrella("settlements new.json --import in.geojson").stderr
        return self.read_json("new.json")


class Format(SidecarTest):
    def test_a_stored_file_of_format_1_opens(self) -> None:
        self.assertEqual(self.terrella(f"settlements {SIDECAR}").stdout,
                         f"{SIDECAR}: 3 settlements, 1 marker, 2 roads and 3 regions\n")

    def test_the_manual_s_example_opens(self) -> None:
        self.write("a.json", (ROOT / "docs/settlements.md").read_text().split("```json")[1].split("```")[0])
        self.assertIn("2 settlements, 1 marker, 1 road and 1 region",
                      self.terrella("settlements a.json").stdout)

    def test_windows_encodings_open(self) -> None:
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "a.json").write_text(STORED.read_text("utf-8"), encoding, newline="\r\n")
            self.terrella("settlements a.json --export a.geojson")
            self.assertEqual(self.read_json("a.geojson")["features"][2]["properties"]["name"], "東京")

    def test_a_bad_file_is_explained_and_never_saved_over(self) -> None:
        self.write("in.geojson", json.dumps(feature("Point", [1, 2])))

        def town(**keys: Any) -> str:
            return json.dumps({"settlements": [VEY, {**VEY, **keys}]})

        for text, message in {
            "": "is empty",
            '{\n"settlements": [,]}': "line 2",
            "[]": "expected an object",
            '{"format": 2}': "upgrade",
            '{"roads": {}}': '"roads" must be a list',
            '{"a": 1, "a": 2}': "appears twice",
            "[" * 100000: "nested",
            '{"type": "FeatureCollection"}': "--import",
            town(lat=91): 'settlements[1] ("Vey"): "lat" is 91',
            town(lon="12"): "without quotes",
            town(population=-1): '"population" is -1',
            town(color="red"): "#b5533c",
            json.dumps({"markers": [{**VEY, "id": 7}, {**VEY, "id": "7"}]}): "earlier entry has the id",
            '{"regions": [{"points": [[0, 0], [1, 1]]}]}': "at least 3",
            '{"roads": [{"points": [[0, 0], [40, 120]]}]}': "latitude, which comes second",
        }.items():
            self.write("a.json", text)
            self.assert_refused("settlements a.json --import in.geojson", 1, message)
            self.assertEqual(self.read_bytes("a.json"), text.encode())


class GeoJson(SidecarTest):
    def test_gdal_reads_the_export(self) -> None:
        self.terrella(f"settlements {SIDECAR} --export a.geojson")
        source = ogr.Open(str(self.folder / "a.geojson"))
        features = {found["name"]: found for found in source.GetLayer()}
        shapes = {name: found.GetGeometryRef() for name, found in features.items()}
        self.assertEqual(len(shapes), 9)
        self.assertTrue(all(shape.IsValid() for shape in shapes.values()))
        self.assertEqual(features["Port Anselm"]["population"], 840000)
        self.assertEqual(shapes['<b>Å & "x"</b>'].GetPoint_2D(), (-28.9, 14.5))
        self.assertEqual(shapes["東京"].GetPoint_2D(), (-160, -5))
        self.assertEqual(shapes["Date Line Packet"].GetGeometryCount(), 2)
        self.assertAlmostEqual(shapes["Date Line Packet"].Length(), 20, 5)
        # These are signed, so they also show that rings turn as RFC 7946 says.
        self.assertGreater(area_sr(shapes["The Marches"]), 0)
        self.assertAlmostEqual(area_sr(shapes["Octant"]), math.pi / 2, 3)
        self.assertAlmostEqual(area_sr(shapes["Far South"]), triangle_sr(60) - triangle_sr(80), 3)

    def test_an_export_comes_back_with_every_key_and_digit(self) -> None:
        self.terrella(f"settlements {SIDECAR} --export a.geojson")
        self.terrella("settlements new.json --import a.geojson")
        self.assertEqual(json.loads(self.read_bytes("new.json"), parse_float=str),
                         json.loads(STORED.read_bytes(), parse_float=str))
        self.assertIn("0 added, 9 replaced",
                      self.terrella(f"settlements {SIDECAR} --import a.geojson").stderr)
        self.assertEqual(self.read_bytes(SIDECAR), STORED.read_bytes())

    def test_an_edit_in_a_gis_changes_only_what_was_edited(self) -> None:
        self.terrella(f"settlements {SIDECAR} --export a.geojson")
        package = gdal.VectorTranslate(str(self.folder / "a.gpkg"), str(self.folder / "a.geojson"))
        layer = package.GetLayer()
        [port] = [found for found in layer if found["name"] == "Port Anselm"]
        port["name"] = "Anselm"
        port.SetGeometry(ogr.CreateGeometryFromWkt("POINT (-30 11)"))
        layer.SetFeature(port)
        gdal.VectorTranslate(str(self.folder / "b.geojson"), package)
        self.terrella(f"settlements {SIDECAR} --import b.geojson")
        expected = json.loads(STORED.read_bytes())
        expected["settlements"][0].update(name="Anselm", lon=-30, lat=11)
        found = self.read_json(SIDECAR)
        found.pop("geojson")
        self.assertEqual(found, expected)

    def test_parts_cut_at_the_map_s_edge_are_joined_again(self) -> None:
        self.terrella(f"settlements {SIDECAR} --export a.geojson")
        bare = [{**found, "properties": {}} for found in self.read_json("a.geojson")["features"]]
        document = self.imported(*bare)
        self.assertEqual([len(document[name]) for name in ("settlements", "roads", "regions")], [4, 2, 3])
        self.terrella("settlements new.json --export b.geojson")
        areas = [[area_sr(ogr.CreateGeometryFromJson(json.dumps(found["geometry"])))
                  for found in self.read_json(name)["features"][-3:]] for name in ("a.geojson", "b.geojson")]
        np.testing.assert_allclose(areas[1], areas[0], rtol=0.003)

    def test_a_side_along_a_parallel_stays_on_it(self) -> None:
        [road] = self.imported(feature("LineString", [[0, 49], [60, 49]]))["roads"]
        self.assertEqual({lat for _, lat in road["points"]}, {49})
        self.assertLess(max(np.diff([lon for lon, _ in road["points"]])), 4)

    def test_others_features_keep_their_properties_and_are_added_once(self) -> None:
        features = [feature("Point", [1, 2, 30], NAME="Vey", population="12,000", lat="north", rank=3),
                    {"type": "Feature", "properties": {"name": "Nowhere"}, "geometry": None}]
        self.imported(*features)
        [vey] = self.imported(*features)["settlements"]
        self.assertEqual({key: vey[key] for key in ("name", "lon", "lat", "height_m", "rank", "geojson")},
                         {"name": "Vey", "lon": 1, "lat": 2, "height_m": 30, "rank": 3,
                          "geojson": {"properties": {"population": "12,000", "lat": "north"}}})
        self.assertIn('"population" is "12,000"', self.said)
        self.assertIn('features[1] ("Nowhere"): left out', self.said)

    def test_a_bad_feature_imports_nothing(self) -> None:
        self.write("good.geojson", json.dumps(feature("Point", [1, 2])))
        for bad, message in ((feature("Point", [601300, 581900]), "in degrees"),
                             (feature("LineString", [[1, 2]]), "at least 2"),
                             (feature("Polygon", [1, 2]), "expected a list"),
                             ({"settlements": []}, "not GeoJSON")):
            self.write("bad.geojson", json.dumps(bad))
            self.assert_refused(f"settlements {SIDECAR} --import good.geojson --import bad.geojson", 1,
                                message)
        self.assert_refused(f"settlements {SIDECAR} --export ./{SIDECAR}", 2, "itself")
        self.assertEqual(self.read_bytes(SIDECAR), STORED.read_bytes())


class Routes(SidecarTest):
    def put(self, server: Client, document: Any, based_on: Reply) -> Reply:
        return server.request("PUT", f"{ROUTE}.json", json.dumps(document).encode(),
                              {"If-Match": based_on.headers["ETag"]})

    def test_an_edit_from_a_browser_changes_one_line(self) -> None:
        with serving(self.folder, "ran.md") as server:
            read = server.get(f"{ROUTE}.json")
            document = read.json()
            document["campaign"]["turn"] = float(document["campaign"]["turn"])
            document["settlements"][0]["name"] = "Anselm"
            saved = self.put(server, document, read)
            self.assertEqual(saved.status, 200)
            self.assertEqual(server.get(f"{ROUTE}.json").headers["ETag"], saved.headers["ETag"])
        self.assertEqual(self.read_bytes(SIDECAR), STORED.read_bytes().replace(b"Port Anselm", b"Anselm"))

    def test_a_change_on_disk_shows_at_once_and_an_older_copy_is_refused(self) -> None:
        with serving(self.folder, "ran.md") as server:
            old = server.get(f"{ROUTE}.json")
            unless = {"If-None-Match": old.headers["ETag"]}
            self.assertEqual(server.get(f"{ROUTE}.json", unless).status, 304)
            changed = STORED.read_bytes().replace(b"840000", b"840001")
            (self.folder / SIDECAR).write_bytes(changed)
            self.assertEqual(server.get(f"{ROUTE}.json", unless).json()["settlements"][0]["population"],
                             840001)
            self.assertEqual(self.put(server, {}, old).status, 412)
            self.assertEqual(server.request("PUT", f"{ROUTE}.json", b"{}").status, 428)
            self.assertEqual(self.put(server, {"roads": 1}, server.get(f"{ROUTE}.json")).status, 400)
            self.assertEqual(server.request("DELETE", f"{ROUTE}.json").status, 405)
        self.assertEqual(self.read_bytes(SIDECAR), changed)

    def test_a_broken_file_is_neither_shown_as_empty_nor_saved_over(self) -> None:
        with serving(self.folder, "ran.md") as server:
            old = server.get(f"{ROUTE}.json")
            self.write(SIDECAR, '{"settlements": [')
            broken = server.get(f"{ROUTE}.json")
            self.assertEqual(broken.status, 409)
            self.assertIn("line 1", broken.json()["error"])
            self.assertEqual(self.put(server, {}, old).status, 412)
        self.assertEqual(self.read_bytes(SIDECAR), b'{"settlements": [')

    def test_no_edit_is_lost_between_two_servers(self) -> None:
        (self.folder / SIDECAR).unlink()
        with serving(self.folder, "ran.md") as first, serving(self.folder, "ran.md") as second:
            def add(number: int) -> None:
                server, status = (first, second)[number % 2], 412
                while status == 412:
                    read = server.get(f"{ROUTE}.json")
                    document = read.json()
                    document["markers"].append({**VEY, "name": str(number)})
                    status = self.put(server, document, read).status
                self.assertEqual(status, 200)

            with ThreadPoolExecutor(6) as pool:
                list(pool.map(add, range(24)))
        document = self.read_json(SIDECAR)
        self.assertEqual(sorted(int(marker["name"]) for marker in document["markers"]), list(range(24)))
        self.assertEqual(document["body"], "GJ144d")
        self.assertEqual(self.names_in(".") - {"caches"}, {"ran.md", SIDECAR})

    def test_geojson_goes_out_and_in(self) -> None:
        self.terrella(f"settlements {SIDECAR} --export a.geojson")
        with serving(self.folder, "ran.md") as server:
            download = server.get(f"{ROUTE}.geojson")
            self.assertEqual(download.body, self.read_bytes("a.geojson"))
            self.assertIn("GJ144d_settlements.geojson", download.headers["Content-Disposition"])
            point = json.dumps(feature("Point", [1, 2], name="Vey")).encode()
            based_on = {"If-Match": download.headers["ETag"]}
            self.assertEqual(server.request("POST", f"{ROUTE}.geojson", b"[1]", based_on).status, 400)
            self.assertEqual(server.request("POST", f"{ROUTE}.geojson", point, based_on).json(),
                             {"added": 1, "replaced": 0, "warnings": []})
            self.assertEqual(server.request("POST", f"{ROUTE}.geojson", point, based_on).status, 412)
        self.assertEqual(self.read_json(SIDECAR)["settlements"][-1]["name"], "Vey")
