"""Single rasters and their tiles, in each format."""
import itertools
import resource
import signal
import subprocess

import numpy as np
from osgeo import gdal
from osgeo_utils.samples.validate_cloud_optimized_geotiff import validate
from program import EMBER, PROGRAM, WORLD
from sidecars import RAMP, SidecarTest, places_of, ramp_m

FORMATS = ("png", "r16", "exr", "npy", "tif", "cog.tif --cog")
WINDOW = "--lat 20 --lon -40 --width-km 90 --offset-km 15 -6"


class Formats(SidecarTest):
    def assert_is_ramp(self, name: str, columns: slice = slice(None)) -> None:
        with self.subTest(name):
            values, facts = self.decode(name)
            self.assertEqual((facts["format"], facts["unit"], facts["planet"]["radius_m"]), (1, "m", 500e3))
            expected = ramp_m(*places_of(facts["placement"], facts["height"], facts["width"]))
            step_m = facts["scale"] if facts["sample_type"] == "uint16" else 0
            for channel in np.moveaxis(values, -1, 0):
                np.testing.assert_allclose(channel[:, columns], expected[:, columns], rtol=0,
                                           atol=0.02 + step_m / 2)
            self.assertTrue(facts["range"][0] <= values.min() and values.max() <= facts["range"][1] + 1e-6)

    def test_each_format_gives_back_the_metres_and_orientation_of_a_ramp(self) -> None:
        for extension, extent in itertools.product(FORMATS, ("--size 360", f"--size 150 {WINDOW}")):
            self.terrella(f"export {RAMP} -o out/a.{extension} {extent}")
            self.assert_is_ramp(f"out/a.{extension.split()[0]}")
        self.assertEqual(len(self.names_in("out")), 2 * len(FORMATS))
        facts = self.read_json("out/a.r16.json")
        self.assertEqual(facts["spacing_m"], 600)
        self.assertEqual(facts["placement"]["first_sample"], [15e3 - 45e3 + 300, -6e3 + 45e3 - 300])
        self.assertLess(facts["scale"], 1.01 * np.ptp(self.read_raster("out/a.tif")) / 65535)

    def test_bytes_do_not_depend_on_threads(self) -> None:
        for extension, threads in itertools.product(FORMATS, (1, 3)):
            self.terrella(f"export {RAMP} -o {threads}/a.{extension} --size 600 --threads {threads}")
        for name in self.names_in("1"):
            self.assert_same_file(f"1/{name}", f"3/{name}")

    def test_a_range_is_kept_and_what_lies_outside_is_clipped_with_a_warning(self) -> None:
        result = self.terrella(f"export {RAMP} -o a.png --size 360 --range -100 500")
        self.assertIn("from -46800 to 42800", result.stderr)
        values, facts = self.decode("a.png")
        self.assertEqual(facts["range"], [-100, 500])
        np.testing.assert_allclose(values[..., 0], self.read_raster("ramp.tif").clip(-100, 500), atol=0.02)

    def test_level_ground_still_has_a_range(self) -> None:
        gdal.Open(str(self.folder / "ramp.tif"), gdal.GA_Update).WriteArray(np.full((180, 360), 12.25))
        self.terrella(f"export {RAMP} -o a.r16 --size 8")
        np.testing.assert_allclose(self.decode("a.r16")[0], 12.25, atol=1e-4)

    def test_a_sidecar_replaces_only_a_sidecar(self) -> None:
        for text in ('{"format": 1, "mine": true}', "notes", "[]"):
            self.write("a.png.json", text)
            self.assert_refused(f"export {EMBER} -o a.png --size 8", 1, "a.png.json: is in the way")
            self.assertEqual(self.read_bytes("a.png.json").decode(), text)
        self.assertNotIn("a.png", self.names_in("."))
        self.write("b.json", "mine")
        for size in (8, 16):
            self.terrella(f"export {EMBER} -o b.png --size {size}")
        self.assertEqual((self.read_json("b.png.json")["width"], self.read_bytes("b.json")), (16, b"mine"))

    def test_an_exr_that_runs_out_of_room_fails_and_leaves_no_file(self) -> None:
        def limit() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        export = f"export {EMBER} --size 256 -o"
        self.terrella(f"{export} whole.exr")
        (self.folder / "out").mkdir()
        for room in (1000, len(self.read_bytes("whole.exr")) - 1):
            with self.subTest(room):
                result = subprocess.run([PROGRAM, *export.split(), "out/a.exr"], cwd=self.folder,
                                        capture_output=True, text=True, preexec_fn=limit)
                self.assertEqual(result.returncode, 1, result.stderr)
                self.assertIn("a.exr: cannot write: File too large; make room", result.stderr)
                self.assertEqual(self.names_in("out"), set())

    def test_a_cloud_optimised_geotiff_is_valid_and_keeps_its_sphere_and_classes(self) -> None:
        self.saved_kallast()
        for layer in ("height", "biome"):
            self.terrella(f"export {WORLD} -o {layer}.tif --layer {layer} --size 1100 --cog")
            dataset = self.open_raster(f"{layer}.tif")
            self.assertEqual(validate(dataset, full_check=True)[:2], ([], []))
            self.assertEqual(dataset.GetSpatialRef().GetSemiMinor(), 6200e3)
            self.assertEqual(dataset.GetMetadataItem("TERRELLA_LAYER"), layer)
        band = dataset.GetRasterBand(1)
        self.assertEqual(band.GetOverviewCount(), 2)
        self.assertEqual(band.GetMetadataItem("CLASS_26"), band.GetCategoryNames()[26])
        self.assertLessEqual(set(np.unique(band.GetOverview(1).ReadAsArray())),
                             set(np.unique(band.ReadAsArray())))

    def test_other_layers_have_the_same_values_in_every_format_that_holds_them(self) -> None:
        self.saved_kallast()
        for layer, extensions in {"wind --month 2": "png exr npy", "temperature": "png r16 exr",
                                  "snow": "png", "basin": "png npy", "koppen": "png npy",
                                  "color": "png npy", "normal": "png", "roughness": "png npy"}.items():
            self.terrella(f"export {WORLD} -o a.tif --layer {layer} --size 100")
            expected, first = self.decode("a.tif")
            self.assertGreater(expected.std(), 0)
            for extension in extensions.split():
                self.terrella(f"export {WORLD} -o a.{extension} --layer {layer} --size 100")
                values, facts = self.decode(f"a.{extension}")
                is_rounded = first["sample_type"] == "float32" and facts["sample_type"] == "uint16"
                np.testing.assert_allclose(values[..., :expected.shape[2]], expected, rtol=0, err_msg=layer,
                                           atol=0.51 * facts["scale"] * is_rounded)
            if layer == "normal":
                np.testing.assert_allclose(np.linalg.norm(values, axis=2), 1, atol=0.01)
                self.assertNotIn(b"sRGB", self.read_bytes("a.png")[:64])

    def test_classes_carry_their_colours_and_names(self) -> None:
        self.saved_kallast()
        for name in ("a.tif", "a.png", "a.npy"):
            self.terrella(f"export {WORLD} -o {name} --layer koppen --size 64")
        classes = self.read_json("a.npy.json")["classes"]
        self.assertRegex(classes[1]["name"], "^Af ")
        geotiff, png = self.open_raster("a.tif"), self.open_raster("a.png")
        # GDAL reads the side file only once it is asked for something of this kind.
        self.assertEqual(geotiff.GetMetadataItem("TERRELLA_LAYER"), "koppen")
        self.assertEqual(geotiff.GetRasterBand(1).GetCategoryNames(), [kind["name"] for kind in classes])
        for kind in classes:
            self.assertEqual(png.GetMetadataItem(f"CLASS_{kind['value']:02}"), kind["name"])
            for dataset in (geotiff, png):
                color = dataset.GetRasterBand(1).GetColorTable().GetColorEntry(kind["value"])
                self.assertEqual("#" + bytes(color[:3]).hex(), kind["color"])
        self.terrella(f"export {WORLD} -o a.tif --size 64")
        self.assertNotIn("a.tif.aux.xml", self.names_in("."))

    def test_a_windows_tiles_share_their_edges_and_their_range(self) -> None:
        for extension in FORMATS:
            self.terrella(f"export {RAMP} -o a.{extension} --size 210 --tiles 3 {WINDOW}")
            names = [[f"a_x{x}_y{y}.{extension}" if " " not in extension else f"a.cog_x{x}_y{y}.tif"
                      for x in range(3)] for y in range(3)]
            tiles = np.array([[self.decode(name)[0] for name in row] for row in names])
            self.assertEqual(tiles.shape[2:4], (71, 71))
            np.testing.assert_array_equal(tiles[:, :-1, :, -1], tiles[:, 1:, :, 0])
            np.testing.assert_array_equal(tiles[:-1, :, -1], tiles[1:, :, 0])
            self.assert_is_ramp(names[2][1])
        self.terrella(f"export {RAMP} -o whole.tif --size 210 {WINDOW}")
        mosaic = gdal.BuildVRT("", [str(self.folder / name) for row in names for name in row]).ReadAsArray()
        np.testing.assert_array_equal(mosaic[:210, :210], self.read_raster("whole.tif"))

    def test_a_planets_tiles_share_the_seam_too(self) -> None:
        listed = self.terrella(f"export {RAMP} -o out/a.png --size 360 --tiles 4").stdout.split()
        self.assertEqual(listed, [f"out/a_x{x}_y{y}.png" for y in range(2) for x in range(4)])
        self.assertEqual(len(self.names_in("out")), 16)
        north, south = (np.array([self.decode(name)[0] for name in row]) for row in (listed[:4], listed[4:]))
        self.assertEqual((north.shape[1:3], south.shape[1:3]), ((91, 91), (90, 91)))
        np.testing.assert_array_equal(north[:, -1], south[:, 0])
        np.testing.assert_array_equal(south[:, :, -1], np.roll(south, -1, axis=0)[:, :, 0])
        for name in listed:
            self.assert_is_ramp(name, slice(-1))
