"""The atlas's own pages as they are served, and the static copy."""
import gzip
import json

from program import ProgramTest
from serving import serving
from sites import MOON, ON_MOON

SCRIPT = "// A script that is worth compressing.\n" * 100
BODIES = "| ID | Type | Radius |\n|---|---|---|\n| a | temperate | 6000 |\n| b & c | gas giant | %s |\n"
COPY = "atlas two.md --nside 16 --max-zoom 0 --out-dir wiki"


class WebFiles(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("web/index.html", "<title>Atlas</title>")
        self.write("web/assets/main.js", SCRIPT)
        self.write("two.md", BODIES % 70000)
        self.web = str(self.folder / "web")

    def copy(self, arguments: str, status: int = 0) -> str:
        return self.terrella(arguments, status, TERRELLA_ATLAS=self.web).stderr

    def test_pages_are_served_compressed_and_may_reach_no_other_host(self) -> None:
        with serving(self.folder, "two.md", TERRELLA_ATLAS=self.web) as server:
            page = server.get("")
            self.assertEqual(page.body, b"<title>Atlas</title>")
            self.assertIn("default-src 'self'", page.headers["Content-Security-Policy"])
            plain = server.get("assets/main.js")
            packed = server.get("assets/main.js", {"Accept-Encoding": "gzip, br"})
            self.assertEqual((plain.body, gzip.decompress(packed.body)), (SCRIPT.encode(),) * 2)
            self.assertNotEqual(plain.headers["ETag"], packed.headers["ETag"])
            self.assertIn("text/javascript", packed.headers["Content-Type"])
            self.assertEqual([server.get(path).status for path in ("assets", "two.md")], [404, 404])

    def test_without_pages_it_says_how_to_build_them(self) -> None:
        self.web += "/none"
        with serving(self.folder, "two.md", TERRELLA_ATLAS=self.web) as server:
            self.assertIn(b"npm run build", server.get("").body)
        self.assertIn("npm run build", self.copy(COPY, 1))
        self.assertNotIn("wiki", self.names_in("."))

    def test_a_copy_has_the_servers_own_answers_for_all_that_it_offers(self) -> None:
        self.write("a_settlements.json", '{"format": 1, "settlements": [{"name": "Å", "lon": 1, "lat": 2}]}')
        said = self.copy(f"{COPY} --layer photographic,snow")
        self.assertRegex(said, r"will write 2 bodies to zoom 0, in about \d+ [KM]iB")
        atlas = self.read_json("wiki/api/atlas.json")
        self.assertEqual((atlas["is_static"], any(atlas["can"].values())), (True, False))
        layers = ["photographic", "snow"] + [f"snow-{month}" for month in range(1, 13)]
        paths = ["globe.png", "settlements.json", "definition.json", "heights/0/1/0.bin",
                 "legends/snow-3.json"]
        with serving(self.folder, "two.md --nside 16") as server:
            for path in paths + [f"tiles/{layer}/0/1/0.png" for layer in layers[:3]]:
                self.assertEqual(self.read_bytes(f"wiki/api/bodies/a/{path}"),
                                 server.get(f"api/bodies/a/{path}").body, path)
        self.assertEqual(self.names_in("wiki/api/bodies/a/tiles"), set(layers))
        self.assertEqual(self.read_json("wiki/api/bodies/a/body.json")["heights"]["max_zoom"], 0)
        self.assertEqual(self.read_raster("wiki/api/bodies/a/orbit.png").shape, (3, 256, 512))
        self.assertEqual(self.read_bytes("wiki/assets/main.js"), SCRIPT.encode())

    def test_a_copy_replaces_only_an_earlier_copy_and_leaves_out_what_is_broken(self) -> None:
        command = f"{COPY} --layer photographic"
        self.write("wiki/index.html", "mine")
        self.assertIn("index.html: is in the way", self.copy(command, 1))
        (self.folder / "wiki/index.html").rename(self.folder / "wiki/mine.html")
        self.copy(command)
        self.assertEqual(self.names_in("wiki/api/bodies"), {"a", "b & c"})

        self.write("two.md", BODIES % -1)
        self.assertIn("without 1 of its 2 bodies", self.copy(command, 1))
        self.assertEqual(self.names_in("wiki/api/bodies"), {"a"})
        self.assertEqual(self.names_in("wiki"), {"api", "assets", "index.html", "mine.html"})

        self.write("a_settlements.json", "{")
        self.assertIn("a_settlements.json", self.copy(command, 1))
        self.assertEqual(self.names_in("wiki/api/bodies"), {"a"})
        self.assertIn("expected photographic", self.copy(f"{COPY} --layer normal", 2))

    def test_a_site_goes_deeper_than_its_planet(self) -> None:
        self.write("moon.json", MOON % "")
        self.write("pit.toml", ON_MOON)
        self.copy("atlas pit.toml --out-dir wiki --max-zoom 0 --layer photographic")
        [close_up] = json.loads(self.read_bytes("wiki/api/bodies/pit/body.json"))["close_ups"]
        self.assertEqual(close_up["max_zoom"], 8)
        for zoom in range(1, 9):
            # Ten degrees north is within the rows that are not merged.
            tile = f"{zoom}/{2 ** zoom * 200 // 180}/{2 ** zoom * 80 // 180}"
            self.assertEqual(self.read_raster(f"wiki/api/bodies/pit/tiles/photographic/{tile}.png").shape,
                             (3, 256, 256))
            self.assertEqual(len(self.read_bytes(f"wiki/api/bodies/pit/heights/{tile}.bin")), 4 * 65 * 65)
