"""The atlas's routes, through the real server, against what the commands give."""
import io
import json
import math
import os
import subprocess
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from drawings import geojson, hill
from program import KALLAST, PROGRAM, ROOT, TINY, Array
from serving import Client, serving
from sites import MOON, ON_MOON, SiteTest

RAN = "ran.md --nside 16"
SQUARE = "lat=9.5&lon=-7&width_km=8"


def keys_in(server: Client) -> list[str]:
    return [body["key"] for system in server.get("api/atlas.json").json()["systems"]
            for body in system["bodies"]]


class AtlasTest(SiteTest):
    def fetch(self, server: Client, key: str, path: str) -> bytes:
        reply = server.get(f"api/bodies/{quote(key)}/{path}")
        self.assertEqual(reply.status, 200, f"{key}/{path}: {reply.body[:300]!r}")
        return reply.body

    def ask(self, server: Client, key: str, path: str = "body.json") -> Any:
        return json.loads(self.fetch(server, key, path))

    def picture(self, server: Client, key: str, path: str) -> Array:
        (self.folder / "fetched.png").write_bytes(self.fetch(server, key, path))
        return self.read_raster("fetched.png").astype(int)

    def heights(self, server: Client, key: str, tile: str) -> Array:
        return np.frombuffer(self.fetch(server, key, f"heights/{tile}.bin"), "<f4").reshape(65, 65)

    def assert_fails(self, server: Client, path: str, status: int, message: str) -> None:
        with self.subTest(path):
            reply = server.get(f"api/bodies/{path}")
            self.assertEqual(reply.status, status)
            self.assertIn(message, reply.json()["error"])

    def assert_command_agrees(self, server: Client, key: str, query: str) -> None:
        plan = self.ask(server, key, f"export.json?{query}")
        reply = server.get(plan["url"])
        self.assertIn(quote(plan["file_name"]), reply.headers["Content-Disposition"])
        subprocess.run(plan["command"], shell=True, check=True, cwd=self.folder, capture_output=True,
                       env={**os.environ, "PATH": str(Path(PROGRAM).parent),
                            "XDG_CACHE_HOME": str(self.folder / "caches")})
        files = {plan["file_name"]: reply.body}
        if "for=" in query:
            with zipfile.ZipFile(io.BytesIO(reply.body)) as archive:
                files = {name: archive.read(name) for name in archive.namelist()}
            self.assertEqual({Path(name).parts[1] for name in files}, self.names_in(plan["file_name"][:-4]))
        self.assert_same_files(files, {name: self.read_bytes(name) for name in files})


class Catalogue(AtlasTest):
    def test_a_page_is_listed_from_the_star_outwards_and_a_bad_row_hides_no_other(self) -> None:
        self.write("ran.md", (ROOT / "examples/ran.md").read_text().replace("5,300", "-3"))
        with serving(self.folder, RAN) as server:
            atlas = server.get("api/atlas.json").json()
            [system] = atlas["systems"]
            bodies = {body["name"]: body for body in system["bodies"]}
            self.assertEqual(list(bodies), ["Ember", "Kallast", "Tally", "Meridew", "Skarn", "Aegir", "Brim",
                                            "Rime", "Vesper", "GJ144c"])
            self.assertEqual((atlas["title"], system["star"]["type"]), ("Ran", "K2V"))
            self.assertEqual(bodies["Tally"]["parent"], "GJ144d")
            self.assertIn({"label": "Radius", "text": "6,200 km"}, bodies["Kallast"]["facts"])
            self.assertIn("ran.md:15: column 6", bodies["GJ144c"]["error"])
            self.assertIn("ran.md:15: column 6", server.said())
            self.assert_fails(server, "GJ144c/body.json", 422, "ran.md:15")
            self.assert_fails(server, "GJ144x/body.json", 404, 'no body "GJ144x"')
            self.assert_fails(server, f"{bodies['Tally']['key']}/orbit.png", 404, "there is no")
            globe = self.picture(server, "GJ144d", "globe.png")
            self.assertEqual((globe.shape, globe[3, 0, 0], globe[3, 192, 192]), ((4, 384, 384), 0, 255))

    def test_the_view_from_orbit_has_the_worlds_clouds_and_a_glossy_sea(self) -> None:
        world = self.saved_kallast()
        with serving(self.folder, world) as server:
            self.assertTrue(self.ask(server, "GJ144d")["has_orbit_picture"])
            clouds, roughness, _ = self.picture(server, "GJ144d", "orbit.png") / 255
        np.testing.assert_allclose(clouds, self.exported_values(f"{world} --layer clouds --size 2048"),
                                   atol=0.003)
        heights_m, roughness = self.exported_values(f"{world} --size 256"), roughness[4::8, 4::8]
        self.assertLess(np.median(roughness[heights_m < 0]), 0.15)
        self.assertGreater(np.median(roughness[heights_m > 0]), 0.9)

    def test_a_folder_is_followed_as_its_files_come_change_and_go(self) -> None:
        self.terrella(f"generate {KALLAST} --out-dir out --save-grids --out-w 16 --globe-size 768")
        self.write("out/notes.json", '{"title": "no body"}')
        self.write("out/cut_def.json", '{"id": ')
        self.write("out/moons/Å & b.json", '{"id": "a/b #1", "planet_class": "barren"}')
        self.write("hill.geojson", geojson(hill()))
        self.terrella("pack hill.geojson --radius-m 1e6 --nside 2 --out-dir out")
        with serving(self.folder, "out") as server:
            self.assertEqual(keys_in(server), ["GJ144d", "a_b #1", "cut", "hill"])
            self.assertEqual(self.ask(server, "GJ144d")["kind"], "world")
            self.assertEqual(self.ask(server, "hill")["radius_m"], 1e6)
            self.assert_fails(server, "cut/globe.png", 422, "cut_def.json: not valid JSON")
            drawn = self.read_raster("out/GJ144d_globe.png").reshape(4, 384, 2, 384, 2).mean((2, 4))
            np.testing.assert_allclose(self.picture(server, "GJ144d", "globe.png")[:, 99:285, 99:285],
                                       drawn[:, 99:285, 99:285], atol=1)

            tile = "api/bodies/GJ144d/heights/1/1/0.bin"
            before = server.get(tile)
            known = {"If-None-Match": before.headers["ETag"]}
            self.assertEqual(server.get(tile, dict(known)).status, 304)
            pinned = f"{tile}?v={self.ask(server, 'GJ144d')['version']}"
            self.assertIn("immutable", server.get(pinned).headers["Cache-Control"])

            edited = self.read_json("out/GJ144d_def.json") | {"planet_class": "barren"}
            self.write("out/GJ144d_def.json", json.dumps(edited))
            after = server.get(tile, dict(known))
            self.assertEqual(after.status, 200)
            self.assertNotEqual(after.body, before.body)
            self.assertEqual(server.get(pinned).headers["Cache-Control"], "no-cache")
            self.assertIn("GJ144d_world.npz: differs", "".join(self.ask(server, "GJ144d")["warnings"]))

            (self.folder / "out/cut_def.json").unlink()
            self.write("out/new_def.json", '{"id": "new"}')
            self.assertEqual(keys_in(server), ["GJ144d", "a_b #1", "new", "hill"])

    def test_rows_that_were_generated_are_listed_once_and_namesakes_are_numbered(self) -> None:
        self.terrella("bodies ran.md --out-dir defs")
        self.write("other/gj144D_def.json", '{"id": "gj144D"}')
        with serving(self.folder, ".") as server:
            keys = keys_in(server)
        self.assertEqual((len(keys), keys[-1]), (11, "gj144D~2"))

    def test_a_source_with_nothing_to_show_is_refused_at_once(self) -> None:
        self.write("hill.geojson", geojson(hill()))
        self.write("bad.json", '{"id": "a", "raduis_km": 3}')
        self.write("site.toml", '[base]\ndem = "gone.tif"\n')
        for arguments, status, message in (("gone.md", 1, "gone.md"), ("bad.json", 1, "radius_km"),
                                           ("hill.geojson", 1, "--radius-m"), ("site.toml", 1, "gone.tif"),
                                           ("ran.md --body Pluto", 1, 'no body "Pluto"'),
                                           ("site.toml --seed 3", 2, "--seed")):
            self.assert_refused(f"serve {arguments} --port 0", status, message)


class Ground(AtlasTest):
    def test_heights_are_those_that_sample_gives(self) -> None:
        with serving(self.folder, RAN) as server:
            place = self.ask(server, "GJ144d", "place.json?lat=48.25&lon=95")
            self.assertEqual(place["height_m"], self.heights_at(KALLAST, [(48.25, 95)])[0])
            self.assertEqual(place["climate"],
                             json.loads(
                                 self.terrella(f"climate {KALLAST} --lat 48.25 --lon 95 --json").stdout))

            # Row 2 of 16 has 16 columns.
            lats, lons = np.meshgrid(np.linspace(67.5, 56.25, 65), np.linspace(90, 112.5, 65), indexing="ij")
            expected = self.heights_at(f"{KALLAST} --spacing-m {math.pi * 6200e3 / 16 / 64}",
                                       zip(lats.flat, lons.flat))
            np.testing.assert_allclose(self.heights(server, "GJ144d", "4/12/2").ravel(), expected, atol=0.002)

            profile = self.ask(server, "GJ144d", "profile.json?path=0,170,0,-170,10,-170&samples=4")
            self.assertAlmostEqual(profile["length_m"], 6200e3 * math.radians(30), 2)
            places = [(0, 170), (0, 180), (0, -170), (10, -170)]
            self.assertEqual([(lat, lon % 360) for lat, lon in zip(profile["lat_deg"], profile["lon_deg"])],
                             [(lat, lon % 360) for lat, lon in places])
            expected = self.heights_at(f"{KALLAST} --spacing-m {profile['distance_m'][1]}", places)
            np.testing.assert_allclose(profile["height_m"], expected, atol=0.002)

    def test_every_layer_that_a_body_offers_can_be_drawn_at_a_pole_and_at_its_deepest(self) -> None:
        with serving(self.folder, RAN) as server:
            for key, count in (("GJ144d", 12), ("GJ144b", 5), ("GJ144g", 2)):
                body = self.ask(server, key)
                self.assertEqual(len(body["layers"]), count)
                for layer in body["layers"]:
                    name = layer["id"] + ("-7" if layer["has_months"] else "")
                    tile = self.picture(server, key, f"tiles/{name}/{layer['max_zoom']}/3/0.png")
                    self.assertEqual(tile.shape, (3, 256, 256))
                    if layer["has_legend"]:
                        legend = self.ask(server, key, f"legends/{name}.json")
                        self.assertTrue(legend["scales"] or legend["entries"], name)
            self.assertEqual((body["has_ground"], body["heights"], body["exports"]), (False, None, None))
            self.assertGreater(body["rings"]["inner_m"], body["radius_m"])
            self.assertNotEqual(self.fetch(server, "GJ144d", "tiles/temperature-7/0/0/0.png"),
                                self.fetch(server, "GJ144d", "tiles/temperature/0/0/0.png"))

    def test_bad_requests_say_what_is_wrong(self) -> None:
        with serving(self.folder, RAN) as server:
            for path in ("GJ144d/tiles/photographic/2/4/0.png", "GJ144d/tiles/photographic/02/0/0.png",
                         "GJ144d/tiles/photographic/99/0/0.png", "GJ144d/tiles/photographic/20/0/0.png",
                         "GJ144d/tiles/biome-3/0/0/0.png", "GJ144d/tiles/rain-13/0/0/0.png",
                         "GJ144d/heights/1/0/-1.bin", "GJ144g/heights/0/0/0.bin", "GJ144d/other.json"):
                self.assert_fails(server, path, 404, "there is no /api")
            for path, message in (("/place.json?lat=nan&lon=0", "lat: cannot use"),
                                  ("/place.json?lat=0", "lon: cannot use"),
                                  ("/profile.json?path=0,0,1", "path: expected"),
                                  ("/profile.json?path=0,0,0,180", "opposite"),
                                  (f"/export.tif?{SQUARE}&size=50000", "to 4097"),
                                  (f"/export.zip?{SQUARE}", "needs an engine"),
                                  (f"/export.json?{SQUARE}&for=doom", "unreal"),
                                  (f"/export.json?{SQUARE}&month=3", "no months"),
                                  ("/export.json?lat=0&lon=0&width_km=40000", "width_km"),
                                  ("@axial_tilt=400/body.json", "axial_tilt"),
                                  ("@terrain.file=a.tif/body.json", "cannot change")):
                self.assert_fails(server, "GJ144d" + path, 400, message)
            self.assertEqual(server.request("DELETE", "api/bodies/GJ144d/body.json").status, 405)

    def test_contours_have_ground_but_no_climate(self) -> None:
        self.write("hill.geojson", geojson(hill()))
        source = "hill.geojson --radius-m 2e6 --no-sea"
        with serving(self.folder, source) as server:
            body = self.ask(server, "hill")
            self.assertEqual((body["kind"], body["radius_m"], body["settings"]), ("contours", 2e6, None))
            place = self.ask(server, "hill", "place.json?lat=-25&lon=21")
            self.assertEqual((place["height_m"], place["climate"]),
                             (self.heights_at(source, [(-25, 21)])[0], None))
            self.assert_command_agrees(server, "hill", "lat=-25&lon=20&width_km=900&size=32&layer=color")

    def test_a_site_is_a_place_on_its_planet_and_follows_its_recipe(self) -> None:
        self.write("moon.json", MOON % ', "sites": [{"recipe": "pit.toml", "lat": -5, "lon": 179}]')
        self.write("pit.toml", ON_MOON)
        with serving(self.folder, "moon.json") as server:
            body = self.ask(server, "moon")
            self.assertEqual((body["places"], body["home"]), (
                [{"kind": "site", "name": "pit", "lat_deg": -5, "lon_deg": 179, "width_m": 2000}], None))
            self.write("pit.toml", ON_MOON.replace("size_m = 2000", "size_m = 1800"))
            self.assertEqual(self.ask(server, "moon")["places"][0]["width_m"], 1800)
        with serving(self.folder, "pit.toml") as server:
            self.assertEqual(self.ask(server, "pit")["home"]["lat_deg"], 10)
            self.fetch(server, "pit", "globe.png")
            self.assert_command_agrees(server, "pit", "lat=10&lon=20&width_km=1&size=33&for=unity")


class Exports(AtlasTest):
    def test_the_command_that_is_shown_writes_the_same_bytes(self) -> None:
        self.write("it's $a/-x.md", (ROOT / "examples/ran.md").read_text().replace("GJ144d", "-K $(d) 'é'"))
        self.write("colors.toml", '[palette]\nsea = "#803030"\n')
        (self.folder / "temporary").mkdir()
        with serving(self.folder, "\"it's $a\" --nside 16 --seed 5 --palette colors.toml",
                     TMPDIR=str(self.folder / "temporary")) as server:
            self.assert_command_agrees(server, "_K $(d) 'é'", f"{SQUARE}&size=127&for=unreal")
            self.assert_command_agrees(server, "_K $(d) 'é'-1@seed=3,axial_tilt=50",
                                       f"{SQUARE}&size=16&layer=temperature&month=7")
        self.assertEqual(self.names_in("temporary"), set())


class Trials(AtlasTest):
    TRIAL = "GJ144d@planet_class=arid,sea_rise_m=-200,axial_tilt=40"

    def save(self, server: Client, key: str, name: Any) -> Any:
        return server.request("POST", f"api/bodies/{key}/save", json.dumps({"name": name}).encode(),
                              {"Content-Type": "application/json"})

    def test_what_is_saved_is_what_was_shown_and_replaces_nothing(self) -> None:
        tile = "tiles/photographic/1/2/0.png"
        with serving(self.folder, RAN) as server:
            trial = self.ask(server, self.TRIAL)
            self.assertEqual((trial["trial"]["of"], trial["settings"]["axial_tilt"], trial["can"]["save"]),
                             ("GJ144d", 40, True))
            shown = self.fetch(server, self.TRIAL, tile)
            self.assertNotEqual(shown, self.fetch(server, "GJ144d", tile))

            saved = self.save(server, self.TRIAL, "../New <Kallast>")
            self.assertEqual((saved.status, saved.json()),
                             (201, {"key": "_._New__Kallast_", "file": "_._New__Kallast__def.json"}))
            self.assertEqual(self.ask(server, saved.json()["key"])["name"], "../New <Kallast>")
            self.assertEqual(self.fetch(server, saved.json()["key"], tile), shown)

            self.write("Mine_def.json", "mine")
            for name, status in (("Mine", 409), ("kallast", 409), ("../New <Kallast>", 409), (" ", 400),
                                 (7, 400)):
                self.assertEqual(self.save(server, self.TRIAL, name).status, status, name)
            self.assertEqual(self.read_bytes("Mine_def.json"), b"mine")
            self.assertEqual(self.save(server, "GJ144d", "Copy").status, 400)

    def test_a_read_only_server_tries_but_saves_nothing(self) -> None:
        self.terrella(f"generate {KALLAST} {TINY} --set planet_class=barren --save-grids --out-dir .")
        before = self.names_in(".")
        with serving(self.folder, "GJ144d_world.npz --read-only") as server:
            can = self.ask(server, "GJ144d@seed=3")["can"]
            self.assertEqual([name for name in can if can[name]], ["place", "profile", "trial"])
            self.assertEqual(self.save(server, "GJ144d@seed=3", "Other").status, 403)
        self.assertEqual(self.names_in("."), before)
