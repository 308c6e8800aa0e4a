"""Cube maps, read as a graphics card reads them."""
import numpy as np
import OpenImageIO
from grounds import GroundTest, places
from program import KALLAST, Array

FACES = ["px", "nx", "py", "ny", "pz", "nz"]


def field(lat: Array, lon: Array) -> Array:
    """No turn or mirror leaves it the same."""
    lat, lon = np.radians(lat), np.radians(lon)
    metres: Array = 3000 * np.sin(lat) + np.cos(lat) * (2000 * np.sin(lon) + 700 * np.cos(lon)) + 500
    return metres


def look_up(faces: Array, x: Array, y: Array, z: Array) -> Array:
    """The nearest texel, by the table of cube map face selection in the Vulkan specification."""
    major = np.argmax(np.abs([x, y, z]), axis=0)
    along = np.choose(major, [x, y, z])
    face = 2 * major + (along < 0)
    s = np.choose(face, [-z, z, x, x, x, -x]) / np.abs(along)
    t = np.choose(face, [-y, -y, z, -z, -y, -y]) / np.abs(along)
    column, row = (np.minimum((0.5 + 0.5 * share) * faces.shape[1], faces.shape[1] - 1) for share in (s, t))
    texels: Array = faces[face, row.astype(int), column.astype(int)]
    return texels


def edge_steps(faces: Array) -> tuple[float, float]:
    """The mean change across the cube's twelve edges, and between the last two texels before them."""
    side = faces.shape[1]
    along = (2 * np.arange(side) + 1) / side - 1
    across, beside = [], []
    for axis in range(3):
        for first, second in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            def at(a: float, b: float) -> Array:
                direction = [along, np.full(side, first * a), np.full(side, second * b)]
                return look_up(faces, *np.roll(direction, axis, axis=0)).astype(float)
            last, inner = 1 - 1 / side, 1 - 3 / side
            across.append(np.abs(at(1, last) - at(last, 1)).mean())
            beside += [np.abs(at(1, last) - at(1, inner)).mean(), np.abs(at(last, 1) - at(inner, 1)).mean()]
    return float(np.mean(across)), float(np.mean(beside))


class Cube(GroundTest):
    def setUp(self) -> None:
        super().setUp()
        self.save("field.tif", field(*places(720)).astype(np.float32))

    def values_in(self, name: str) -> Array:
        """Faces by rows by columns by channels, from the file and its sidecar alone."""
        facts = self.read_json(name + ".json")
        path = str(self.folder / name)
        if name.endswith(".npy"):
            stored = np.load(path)
        elif name.endswith(".r16"):
            stored = np.fromfile(path, "<u2")
        else:
            stored = OpenImageIO.ImageInput.open(path).read_image(facts["sample_type"].replace("32", ""))
        side = facts["cube"]["side"]
        values: Array = stored.reshape(len(facts["cube"]["faces"]), side, side, -1).astype(float)
        return values * facts["scale"] + facts["offset"]

    def test_a_graphics_card_finds_each_place(self) -> None:
        lat, lon = places(90)
        phi, lam = np.radians(lat), np.radians(lon)
        direction = np.cos(phi) * np.sin(lam), np.sin(phi), np.cos(phi) * np.cos(lam)
        for name in ("a.png", "a.exr", "a.tif", "a.r16", "a.npy"):
            with self.subTest(name):
                said = self.terrella(f"export field.tif --cube -o {name} --size 100").stdout
                self.assertEqual(said, name + "\n")
                faces = self.values_in(name)[..., 0]
                # The nearest texel may be 0.014 radians away.
                np.testing.assert_allclose(look_up(faces, *direction), field(lat, lon), atol=55)

    def test_the_sidecar_places_every_sample(self) -> None:
        self.terrella("export field.tif --cube -o a.exr --size 75")
        cube = self.read_json("a.exr.json")["cube"]
        self.assertEqual([(face["name"], face["first_row"]) for face in cube["faces"]],
                         list(zip(FACES, range(0, 450, 75))))
        down, right = (2 * np.indices((75, 75))[..., None] + 1) / 75 - 1
        for face, values in zip(cube["faces"], self.values_in("a.exr")):
            x, y, z = np.moveaxis(face["middle"] + right * face["right"] + down * face["down"], 2, 0)
            lat, lon = np.degrees([np.arctan2(y, np.hypot(x, z)), np.arctan2(x, z)])
            np.testing.assert_allclose(values[..., 0], field(lat, lon), atol=1)

    def test_six_files_have_one_range(self) -> None:
        self.terrella("export field.tif --cube -o all.png --size 40")
        said = self.terrella("export field.tif --cube -o six/{face}.png --size 40").stdout
        self.assertEqual(said.split(), [f"six/{face}.png" for face in FACES])
        self.assertEqual(len(self.names_in("six")), 12)
        for face, values in zip(FACES, self.values_in("all.png")):
            self.assertEqual(self.read_json(f"six/{face}.png.json")["range"],
                             self.read_json("all.png.json")["range"])
            np.testing.assert_array_equal(self.values_in(f"six/{face}.png")[0], values)

    def test_object_normals_are_in_the_cubes_own_axes(self) -> None:
        self.save("level.tif", np.full((8, 16), 100, np.float32))
        self.terrella("export level.tif --cube -o a.png --size 65 --layer object_normal")
        for direction in np.array([[1, 0, 0], [0, -1, 0], [0, 0, 1], [0.6, 0.64, -0.48]]):
            np.testing.assert_allclose(look_up(self.values_in("a.png"), *direction), direction, atol=0.025)

    def test_no_layer_changes_at_an_edge(self) -> None:
        self.terrella(f"generate {KALLAST} --save-grids --out-w 16 --globe-size 16")
        layers = "height,color,hillshade,normal,object_normal,roughness,clouds,wind --month 7,biome"
        cases = [("out/GJ144d_world.npz", layer) for layer in layers.split(",")]
        self.write("giant.json", '{"id": "giant", "planet_class": "gas_giant"}')
        self.write("molten.json", '{"id": "molten", "planet_class": "molten"}')
        cases += [("giant.json --nside 16", "color"), ("molten.json --nside 16", "emission")]
        for source, layer in cases:
            with self.subTest(source=source, layer=layer):
                self.terrella(f"export {source} --cube -o a.npy --size 96 --layer {layer}")
                across, beside = edge_steps(self.values_in("a.npy"))
                self.assertGreater(beside, 0)
                self.assertLess(across, 1.25 * beside)

    def test_refusals(self) -> None:
        self.assert_refused("export field.tif --cube -o a.jpg", 2, "cannot export this format")
        self.assert_refused("export field.tif --cube -o a.png --size 20000", 2, "at most 16384")
        self.assert_refused("export field.tif --cube -o a.png --month 2", 2, "has no months")
        self.assert_refused("export field.tif --cube -o a.png --layer clouds", 1, "has only heights")
