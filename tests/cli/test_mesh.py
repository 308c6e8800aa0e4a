"""Models: `export -o FILE.glb`. tests/engines has the validator and Blender."""
import subprocess
from collections import Counter

import numpy as np
from grounds import places
from models import RADIUS_M, RISE_M, ModelTest, direction_of, ramp_m, unit
from program import Array
from sites import MOON, ON_MOON

WINDOW = "--lat 0 --lon 0 --width-km 20"


def degrees_between(first: Array, second: Array) -> Array:
    return np.degrees(2 * np.arcsin(np.linalg.norm(first - second, axis=-1) / 2))


def window_directions(points: Array) -> Array:
    """On the azimuthal equidistant plane about 0° N 0° E, where east is x and north is y."""
    east, north = points[:, 0] / RADIUS_M, -points[:, 2] / RADIUS_M
    away = np.hypot(east, north)
    return np.stack([east * np.sinc(away / np.pi), north * np.sinc(away / np.pi), np.cos(away)], -1)


class Shape(ModelTest):
    def loaded_by_assimp(self) -> tuple[Array, Array]:
        """Where each vertex is in the scene, and in the texture from its top left."""
        subprocess.run(["assimp", "export", "model.glb", "model.ply", "-ptv"], cwd=self.folder, check=True,
                       capture_output=True)
        header, body = self.read_bytes("model.ply").decode().split("end_header\n")
        count = int(header.split("element vertex ")[1].split()[0])
        names = [line.split()[-1] for line in header.splitlines() if line.startswith("property float")]
        column = dict(zip(names, np.loadtxt(body.splitlines()[:count]).T))
        return np.stack([column[axis] for axis in "xyz"], -1), np.stack([column["s"], 1 - column["t"]], -1)

    def test_a_constant_planet_has_one_radius(self) -> None:
        self.save_ground(np.full((8, 16), 250))
        for flags, radius_m in (("", RADIUS_M + 250), ("--exaggeration 8", RADIUS_M + 2000)):
            model = self.model(f"--size 64 {flags}")
            np.testing.assert_allclose(np.linalg.norm(model.positions, axis=1), radius_m, 1e-7)
            np.testing.assert_allclose(model.normals, unit(model.positions), atol=1e-6)
            np.testing.assert_allclose(model.texture("normal").reshape(3, -1).T - [128, 128, 255], 0, atol=1)

    def test_another_loader_gets_a_planets_metres_and_orientation_back(self) -> None:
        self.save_ramp()
        self.model("--size 64 --vertices 200 --exaggeration 3")
        points, uv = self.loaded_by_assimp()
        heights_m = (np.linalg.norm(points, axis=1) - RADIUS_M) / 3
        np.testing.assert_allclose(heights_m, ramp_m(unit(points)), atol=2)
        np.testing.assert_allclose(unit(points), direction_of(90 - 180 * uv[:, 1], 360 * uv[:, 0] - 180),
                                   atol=1e-5)

    def test_another_loader_gets_a_windows_metres_and_orientation_back(self) -> None:
        self.save_ramp()
        model = self.model(f"{WINDOW} --offset-km 30 10 --size 32")
        points, uv = self.loaded_by_assimp()
        self.assertEqual(len(points), 33 * 33)
        np.testing.assert_allclose(points[:, 1], ramp_m(window_directions(points)), atol=0.05)
        np.testing.assert_allclose(points[:, ::2], 20_000 * uv + [20_000, -20_000], atol=0.01)
        self.assertEqual(np.abs(model.positions[:, ::2]).max(), 10_000)

    def test_a_planet_is_closed_and_faces_outwards(self) -> None:
        self.save_ground(np.random.default_rng(1).uniform(-900, 900, (32, 64)))
        for vertices in (4, 7, 64):
            model = self.model(f"--size 16 --vertices {vertices}")
            points, first, welded = np.unique(model.positions, True, True, axis=0)
            np.testing.assert_array_equal(model.normals, model.normals[first][welded])
            edges = Counter((a, b) for corners in welded[model.triangles].tolist()
                            for a, b in zip(corners, corners[1:] + corners[:1]))
            self.assertTrue(all(count == 1 == edges[b, a] for (a, b), count in edges.items()))
            self.assertEqual(len(points) - len(edges) // 2 + len(model.triangles), 2)
            self.assertGreater(np.linalg.det(model.positions[model.triangles]).min(), 0)

    def test_neighbouring_windows_share_an_edge(self) -> None:
        self.save_ground(np.random.default_rng(2).uniform(0, 900, (180, 360)))
        west, east = (self.model(f"{WINDOW} --offset-km {km} 0 --size 16 --vertices 12") for km in (0, 20))
        left, right = west.uv[:, 0] == 1, east.uv[:, 0] == 0
        np.testing.assert_array_equal(west.positions[left], east.positions[right] + east.node["translation"])
        np.testing.assert_array_equal(west.normals[left], east.normals[right])
        a, b, c = west.positions[west.triangles.T]
        self.assertGreater(np.cross(b - a, c - a)[:, 1].min(), 0)

    def test_the_sea_is_level(self) -> None:
        self.save_ramp()
        model = self.model("--size 64 --vertices 200 --sea")
        np.testing.assert_allclose(np.linalg.norm(model.positions, axis=1) - RADIUS_M,
                                   ramp_m(unit(model.positions)).clip(0), atol=2)
        points, normals = model.shaded()
        self.assertLess(degrees_between(normals, unit(points))[ramp_m(unit(points)) < -400].max(), 0.5)
        self.assertEqual(model.texture("metallicRoughness").min(), 102)


class Light(ModelTest):
    def test_a_planets_slope_is_counted_once_however_much_of_it_the_mesh_has(self) -> None:
        self.save_ramp()
        for exaggeration in (0, 4, 30):
            model = self.model(f"--size 512 --vertices 128 --exaggeration {exaggeration}")
            points, normals = model.shaded()
            up = unit(points)
            rise = (RISE_M - (up @ RISE_M)[:, None] * up) / (RADIUS_M + exaggeration * ramp_m(up))[:, None]
            wanted = unit(up - model.node["extras"]["steepening"] * rise)
            self.assertGreater(degrees_between(wanted, up).max(), 3)
            self.assertLess(degrees_between(normals, wanted).max(), 0.7, exaggeration)

    def test_a_windows_map_holds_the_hills_that_its_mesh_lacks(self) -> None:
        lats, lons = places(1440)
        hills_m = 900 * np.sin(np.radians(30 * lats)) + 400 * np.sin(np.radians(20 * lons))
        # A raster's heights are held within its range, which would flatten the tops.
        hills_m[0, :2] = -1400, 1400
        self.save_ground(hills_m)
        for vertices in (3, 9, 65):
            model = self.model(f"{WINDOW} --size 256 --vertices {vertices} --exaggeration 2")
            self.assertEqual(model.node["extras"]["steepening"], 2)
            points, normals = model.shaded()
            east = 400 * 20 / RADIUS_M * np.cos(20 * points[:, 0] / RADIUS_M)
            north = 900 * 30 / RADIUS_M * np.cos(30 * points[:, 2] / RADIUS_M)
            wanted = unit(np.stack([-2 * east, np.ones_like(east), 2 * north], -1))
            self.assertLess(degrees_between(normals, wanted).max(), 0.7, vertices)


class Sources(ModelTest):
    def test_the_textures_are_the_exported_layers(self) -> None:
        self.write("hot.json", '{"id": "hot", "planet_class": "molten"}')
        model = self.model("--size 64", "hot.json")
        layers = {"baseColor": "color", "metallicRoughness": "roughness", "emissive": "emission"}
        for slot, layer in layers.items():
            self.terrella(f"export hot.json -o layer.png --layer {layer} --size 64")
            self.assertTrue((model.texture(slot) == self.read_raster("layer.png")).all(), layer)
        self.assertGreater(model.texture("emissive").max(), 100)

    def test_a_giant_is_a_smooth_ball_that_does_not_glow(self) -> None:
        self.write("big.json", '{"id": "big", "planet_class": "gas_giant", "subtype": 0, "radius_km": 70000}')
        model = self.model("--size 64 --exaggeration 50", "big.json")
        np.testing.assert_allclose(np.linalg.norm(model.positions, axis=1), 7e7, 1e-7)
        self.assertGreater(model.texture("baseColor").std(), 5)
        self.assertEqual(model.texture("emissive").max(), 0)

    def test_a_site_is_its_own_square(self) -> None:
        self.write("moon.json", MOON % "")
        self.write("site.toml", ON_MOON)
        model = self.model("", "site.toml")
        self.assertEqual(model.texture("baseColor").shape, (3, 200, 200))
        self.assertAlmostEqual(np.ptp(model.positions[:, 0]), 2000, 2)
        east, _, south = model.positions[model.positions[:, 1].argmin()]
        self.assertLess(np.hypot(east + 300, south + 400), 200, "the lowest ground is in the pit")
        self.assertGreater(model.texture("emissive").max(), 50)

    def test_any_number_of_threads_gives_the_same_bytes(self) -> None:
        self.save_ramp()
        for threads in (1, 3):
            self.terrella(f"export ground.tif -o {threads}.glb --size 301 --threads {threads}")
        self.assert_same_file("1.glb", "3.glb")

    def test_refusals_leave_no_file(self) -> None:
        self.save_ramp()
        for flags, status, message in (("--vertices 3", 2, "a planet takes from 4 to 4096"),
                                       (f"{WINDOW} --vertices 2050", 2, "export several windows"),
                                       ("--size 16385", 2, "at most 16384"),
                                       ("--layer color", 2, "does not apply to a mesh"),
                                       ("--exaggeration 70", 1, "would pass its centre")):
            self.assert_refused(f"export ground.tif -o out/model.glb {flags}", status, message)
        self.assertEqual(self.names_in("."), {"ground.tif", "ran.md"})
