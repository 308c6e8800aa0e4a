"""Pyramids of web map tiles, read with GDAL and SQLite."""
import contextlib
import sqlite3
from typing import Any

import numpy as np
from grounds import GroundTest, places
from osgeo import gdal, osr
from program import KALLAST, Array
from sites import CENTRE, ON_DEM, UTM, SiteTest, crs_of, hillside

EARTH_M = 6378137
HALF_M = np.pi * EARTH_M
XYZ = """<GDAL_WMS>
<Service name="TMS"><ServerUrl>file://{folder}/${{z}}/${{x}}/${{y}}.png</ServerUrl></Service>
<DataWindow><UpperLeftX>-{half}</UpperLeftX><UpperLeftY>{half}</UpperLeftY><LowerRightX>{half}</LowerRightX>
<LowerRightY>-{half}</LowerRightY><TileLevel>{zoom}</TileLevel><YOrigin>top</YOrigin></DataWindow>
<Projection>EPSG:3857</Projection><BlockSizeX>256</BlockSizeX><BlockSizeY>256</BlockSizeY></GDAL_WMS>"""


def ramp(lat: Array, lon: Array) -> Array:
    """It crosses many multiples of 256 m, and 0 m."""
    return 300 + 20 * lat + 7 * lon


def metres_of(bands: Array) -> Array:
    metres: Array = 256.0 * bands[0] + bands[1] + bands[2] / 256 - 32768
    return metres


def places_in(dataset: Any) -> tuple[Array, Array]:
    """Where GDAL takes each pixel of a Web Mercator raster to be."""
    left, step, _, top, _, _ = dataset.GetGeoTransform()
    rows, columns = (np.indices((dataset.RasterYSize, dataset.RasterXSize)) + 0.5) * step
    return np.degrees(np.arctan(np.sinh((top - rows) / EARTH_M))), np.degrees((left + columns) / EARTH_M)


class Tiles(GroundTest):
    def setUp(self) -> None:
        super().setUp()
        self.save("ramp.tif", ramp(*places(720)).astype(np.float32), crs="+proj=longlat +R=2000000")

    def tiles_in(self, folder: str) -> set[str]:
        return {"/".join(path.with_suffix("").parts[-3:]) for path in (self.folder / folder).glob("*/*/*")}

    def assert_is_the_ramp(self, dataset: Any) -> None:
        lat, lon = places_in(dataset)
        # The ramp breaks at 180°, and bends over the poles.
        inner = (np.abs(lon) < 174) & (np.abs(lat) < 84)
        np.testing.assert_allclose(metres_of(dataset.ReadAsArray())[inner], ramp(lat, lon)[inner], atol=0.5)

    def test_gdal_reads_heights_from_a_folder_at_every_zoom(self) -> None:
        result = self.terrella("tiles ramp.tif --out-dir dem --layer height --max-zoom 2")
        self.assertEqual(result.stdout, "dem/tiles.json\n")
        self.assertIn("21 tiles, about", result.stderr)
        self.assertIn("set their exaggeration to 3.19", result.stderr)
        for zoom in range(3):
            self.assert_is_the_ramp(gdal.Open(XYZ.format(folder=self.folder / "dem", half=HALF_M, zoom=zoom)))
        self.assertNotIn(b"sRGB", self.read_bytes("dem/0/0/0.png"))
        facts = self.read_json("dem/tiles.json")
        self.assertEqual([facts[key] for key in ("tiles", "minzoom", "maxzoom", "tileSize", "encoding")],
                         [["{z}/{x}/{y}.png"], 0, 2, 256, "terrarium"])
        np.testing.assert_allclose(facts["bounds"], [-180, -85.0511288, 180, 85.0511288])
        self.assertEqual(facts["terrella"]["planet"]["radius_m"], 2e6)

    def test_gdal_reads_heights_from_mbtiles_at_every_zoom(self) -> None:
        self.terrella("tiles ramp.tif -o dem.mbtiles --layer height --max-zoom 1 --tile-size 512")
        self.terrella("tiles ramp.tif -o near.mbtiles --layer height --max-zoom 9 "
                      "--lat 40 --lon -100 --width-km 40")
        for name, zooms in (("dem.mbtiles", range(2)), ("near.mbtiles", range(4, 10))):
            for zoom in zooms:
                level = gdal.OpenEx(str(self.folder / name), open_options=[f"ZOOM_LEVEL={zoom}"])
                self.assert_is_the_ramp(level)
        self.assertEqual(self.open_raster("dem.mbtiles").RasterXSize, 1024)
        lat, lon = places_in(self.open_raster("near.mbtiles"))
        np.testing.assert_allclose([lat.min(), lat.max(), lon.mean()], [39.425, 40.573, -100], atol=0.005)

    def test_mbtiles_holds_the_folders_tiles_for_any_number_of_threads(self) -> None:
        for flags in ("-o a.mbtiles --threads 1", "-o b.mbtiles --threads 3", "--out-dir xyz"):
            self.terrella(f"tiles ramp.tif {flags} --max-zoom 2 --tile-size 64")
        self.assert_same_file("a.mbtiles", "b.mbtiles")
        with contextlib.closing(sqlite3.connect(self.folder / "a.mbtiles")) as database:
            rows = database.execute("SELECT * FROM tiles")
            tiles = {f"{z}/{x}/{2**z - 1 - y}": png for z, x, y, png in rows}
            metadata = dict(database.execute("SELECT * FROM metadata"))
        self.assertEqual(tiles, {tile: self.read_bytes(f"xyz/{tile}.png") for tile in self.tiles_in("xyz")})
        self.assertEqual([metadata[key] for key in ("name", "format", "maxzoom")],
                         ["Ramp photographic", "png", "2"])

    def test_geodetic_tiles_reach_the_poles(self) -> None:
        self.terrella("tiles ramp.tif --out-dir dem --layer height --geodetic --max-zoom 1 --tile-size 64")
        rows = [[metres_of(self.read_raster(f"dem/1/{x}/{y}.png")) for x in range(4)] for y in range(2)]
        np.testing.assert_allclose(np.block(rows)[2:-2, 3:-3], ramp(*places(256))[2:-2, 3:-3], atol=0.5)

    def test_a_window_may_cross_the_date_line(self) -> None:
        self.terrella("tiles ramp.tif --out-dir a --lat 10 --lon 180 --width-km 9 --min-zoom 2 --max-zoom 3 "
                      "--url https://example.org/maps")
        self.assertEqual(self.tiles_in("a"), {"2/0/1", "2/3/1", "3/0/3", "3/7/3"})
        facts = self.read_json("a/tiles.json")
        self.assertEqual(facts["bounds"][::2], [-180, 180])
        self.assertEqual(facts["tiles"], ["https://example.org/maps/{z}/{x}/{y}.png"])

    def test_heights_beyond_terrarium_are_clipped_or_scaled(self) -> None:
        self.save("tall.tif", (1000 * places(360)[0]).astype(np.float32))
        command = "tiles tall.tif --out-dir dem --layer height --max-zoom 0"
        self.assertIn("clipped; --height-scale 0.25 keeps them all", self.terrella(command).stderr)
        column = metres_of(self.read_raster("dem/0/0/0.png"))[:, 0]
        self.assertEqual([column[0], column[-1]], [32768 - 1 / 256, -32768])
        self.assertTrue((np.diff(column) <= 0).all())
        self.assertNotIn("warning", self.terrella(command + " --height-scale 0.25 --flat-sea").stderr)
        column = metres_of(self.read_raster("dem/0/0/0.png"))[:, 0]
        np.testing.assert_allclose([column[0], column[-1]], [84990 / 4, 0], atol=5)

    def test_every_kind_of_world_and_layer(self) -> None:
        self.terrella(f"generate {KALLAST} --save-grids --out-w 16 --globe-size 16")
        cases = [("out/GJ144d_world.npz", layer) for layer in ("color", "wind", "temperature --month 7")]
        for kind, layer in (("gas_giant", "photographic"), ("barren", "cartographic"),
                            ("molten", "emission")):
            self.write(f"{kind}.json", f'{{"id": "it", "planet_class": "{kind}"}}')
            cases.insert(0, (f"{kind}.json --nside 16", layer))
        for source, layer in cases:
            self.terrella(f"tiles {source} --out-dir a --layer {layer} --max-zoom 0")
            self.assertGreater(self.read_raster("a/0/0/0.png")[0].std(), 3, (source, layer))
        scale = self.read_json("a/tiles.json")["terrella"]["legend"]["scales"][0]
        self.assertEqual(scale["caption"], "Mean temperature, °C")
        self.assertEqual(len(scale["colors"]), len(scale["labels"]) + 1)

    def test_an_old_pyramid_is_replaced_and_other_files_are_not(self) -> None:
        command = "tiles ramp.tif --out-dir a --tile-size 64 --max-zoom "
        self.terrella(command + "1")
        self.assertNotIn("warning", self.terrella(command + "1").stderr)
        self.assertIn("also holds 4 older tiles", self.terrella(command + "0").stderr)
        self.write("a/tiles.json", "{}")
        self.assert_refused(command + "0", 1, "a/tiles.json: is in the way")
        self.assertEqual(self.read_json("a/tiles.json"), {})

    def test_refusals(self) -> None:
        for flags, status, message in (
                ("-o a --max-zoom 24", 1, "give a lower --max-zoom"),
                ("-o a --min-zoom 3 --max-zoom 2", 2, "greater than --max-zoom"),
                ("-o a --layer normal", 2, "expected height, photographic"),
                ("-o a --layer rain", 1, "has only heights"),
                ("-o a --month 3", 2, "has no months"),
                ("-o a --flat-sea", 2, "is for --layer height"),
                ("-o a --tile-size 300", 2, "--tile-size"),
                ("-o a --lat 5", 2, "add --lon and --width-km"),
                ("-o a --lat 90 --lon 0 --width-km 10", 1, "--geodetic reaches the poles"),
                ("-o a.mbtiles --geodetic", 2, "only Web Mercator"),
                ("-o a.pmtiles", 2, "name a folder or a .mbtiles"),
                ("-o ramp.tif/a", 1, "cannot make the folder")):
            self.assert_refused(f"tiles ramp.tif {flags}", status, message)
        self.assertEqual(self.names_in("."), {"ramp.tif", "ran.md"})


class SiteTiles(SiteTest):
    def test_a_site_has_its_own_extent_and_depth(self) -> None:
        self.write_dem(hillside())
        self.write("site.toml", ON_DEM)
        self.terrella("tiles site.toml -o site.mbtiles --layer height")
        tiles = self.open_raster("site.mbtiles")
        lat, lon = places_in(tiles)
        self.assertTrue(6 < tiles.GetGeoTransform()[1] * np.cos(np.radians(lat.mean())) <= 12)
        centre = osr.CoordinateTransformation(crs_of(UTM), crs_of(4326)).TransformPoint(*CENTRE)
        np.testing.assert_allclose([lon.mean(), lat.mean()], centre[:2], atol=2e-4)

        decoded = gdal.GetDriverByName("MEM").Create("", *lat.T.shape, 1, gdal.GDT_Float32)
        decoded.SetGeoTransform(tiles.GetGeoTransform())
        decoded.SetProjection(tiles.GetProjection())
        decoded.GetRasterBand(1).WriteArray(metres_of(tiles.ReadAsArray()))
        dem = gdal.Translate("", self.open_raster("dem.tif"), format="MEM")
        dem.GetRasterBand(1).Fill(0)
        gdal.Warp(dem, decoded, resampleAlg="bilinear")
        np.testing.assert_allclose(dem.ReadAsArray()[4:-4, 4:-4], hillside()[4:-4, 4:-4], atol=0.2)
