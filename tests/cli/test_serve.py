"""Tiles over HTTP: from a tree, from packs, and from nginx as the manual sets it up."""
import json
import os
import shutil
import signal
import socket
import struct
import threading
import zlib
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

from drawings import geojson, hill
from nginx import nginx
from program import ProgramTest
from serving import Client, serving

FOR_EVER = "public, max-age=31536000, immutable"
PACK = "export/hill_chunks/heights.pack"
ENTRY = {"data_version": "v1", "nside_min": 1, "nside_max": 1}
MOD = {"dataset": "mod", "file": "m.bin"}
TREE = {
    "channels/dev.json": json.dumps({"planets": {"Å b": ENTRY, "a.mod": MOD}}),
    "a/latest.json": json.dumps(ENTRY),
    "a/nodataversion/n1/f0/f3.bin": "may change",
    "a/v1/manifest.json": "{}",
    "a/v1/floor.bin": "larger than one write " * 50_000,
    "a/v1/n1/f0/f3.bin": "tile",
    "a/v1/n1/f0/present.bin": "",
    "Å b/v1/n1/f0/f3.bin": "tile of another",
    "a.mod/v7/m.bin": "another dataset",
}
PRIVATE = [".lock", "notes.txt", "channels/dev.json.tmp", "channels/.history/dev.json", "a/.lock",
           "a/.publishing-v2/manifest.json", "a/v1/.terrella-1.tmp", ".git/v1/manifest.json"]


def read_to_end(connection):
    received = b""
    try:
        while piece := connection.recv(1 << 16):
            received += piece
    except ConnectionResetError:
        pass
    return received


class TreeTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.tree = self.folder / "dist"
        for name, text in {**TREE, **dict.fromkeys(PRIVATE, "secret")}.items():
            self.write(f"dist/{name}", text)


class Trees(TreeTest):
    def check(self, client):
        for name, text in TREE.items():
            with self.subTest(name):
                path = name.replace("Å b", "%C3%85%20b")
                reply, head = client.get(path + "?query=1"), client.request("HEAD", path)
                self.assertEqual((reply.status, reply.body.decode()), (200, text))
                self.assertEqual((head.status, head.headers["Content-Length"]), (200, str(len(text))))
                self.assertEqual(reply.headers["Cache-Control"], FOR_EVER if "/v" in name else "no-cache")
                self.assertEqual(reply.headers["Content-Type"],
                                 "application/json" if name.endswith("json") else "application/octet-stream")
                self.assertEqual(reply.headers["X-Content-Type-Options"], "nosniff")
                self.assertIsNone(reply.headers["Access-Control-Allow-Origin"])

        tile = "a/v1/n1/f0/f3.bin"
        same = client.get(tile, {"If-None-Match": f'"other", W/{client.get(tile).headers["ETag"]}'})
        self.assertEqual((same.status, same.body, same.headers["Cache-Control"]), (304, b"", FOR_EVER))
        self.assertEqual(client.get("/" + tile, {"If-None-Match": '"other"'}).body, b"tile")
        self.assertEqual(client.request("DELETE", tile).status, 405)

        before = client.get("a/latest.json").headers
        self.write("next", TREE["a/latest.json"].replace("v1", "v2"))
        os.replace(self.folder / "next", self.tree / "a/latest.json")
        held = {"If-None-Match": before["ETag"], "If-Modified-Since": before["Last-Modified"]}
        self.assertEqual(client.get("a/latest.json", held).json()["data_version"], "v2")

        self.write("outside/v1/manifest.json", "secret")
        (self.tree / "linked").symlink_to(self.folder / "outside")
        (self.tree / "a/v1/n1/f0/f5.bin").symlink_to("../../../../../outside/v1/manifest.json")
        os.mkfifo(self.tree / "a/v1/n1/f0/f6.bin")
        for path in (*PRIVATE, "a/v1/n1/f0/f4.bin", "a/v2/manifest.json", "a", "a/v1", "a/v1/n1", "a/v1/",
                     "a/latest.json/", "linked/v1/manifest.json", "a/v1/n1/f0/f5.bin", "a/v1/n1/f0/f6.bin",
                     "a/%2epublishing-v2/manifest.json", "a/v1/" + "x" * 300,
                     "..\\outside\\v1\\manifest.json"):
            reply = client.get(path)
            self.assertEqual((reply.status, reply.headers["Cache-Control"]), (404, "no-store"), path)
        for path in ("../outside/v1/manifest.json", "a/%2e%2e/%2E%2E/outside/v1/manifest.json", "a/%zz",
                     "a/%2", "a/..%2f..%2foutside/v1/manifest.json", "a/latest.json%00.bin"):
            self.assertEqual(client.get(path).status, 400, path)

    def test_in_terrella(self):
        self.write("dist/drafts/old/plan.txt", "of no body")
        (self.folder / "link").symlink_to("dist")
        with serving(self.folder, "link") as server:
            self.check(server)
            self.assertEqual(server.get("drafts/old/plan.txt").status, 404)
            self.assertIn(b"base URL", server.get("").body)
            self.assertNotIn("warning", server.said())

    def test_in_nginx(self):
        with nginx(self.tree) as url:
            self.check(Client(url))

    def test_a_tree_may_be_made_after_the_start_and_made_again(self):
        (self.folder / "later").mkdir()
        with serving(self.folder, "later") as server:
            self.assertIn("has no published tiles", server.said())
            self.assertEqual(server.get("channels/dev.json").status, 404)
            (self.folder / "later").rmdir()
            self.tree.rename(self.folder / "later")
            self.assertEqual(server.get("a/latest.json").json(), ENTRY)


class Listening(TreeTest):
    def test_one_connection_carries_answers_of_every_kind(self):
        with serving(self.folder, "dist") as server:
            link = HTTPConnection(server.host, server.port)
            self.addCleanup(link.close)
            self.assertRegex(server.url, r"^http://127\.0\.0\.1:\d+/$")
            link.connect()
            first = link.sock
            for method, path, headers, status in (
                    ("HEAD", "/a/v1/floor.bin", {}, 200), ("GET", "/none", {}, 404), ("GET", "/%", {}, 400),
                    ("GET", "/a/v1/floor.bin", {"If-None-Match": "*"}, 304), ("PUT", "/a", {}, 403),
                    ("GET", "/a/v1/floor.bin", {}, 200), ("GET", "/a/latest.json", {}, 200)):
                link.request(method, path, headers=headers)
                response = link.getresponse()
                response.read()
                self.assertEqual((response.status, link.sock), (status, first))

    def test_it_stops_at_either_signal_and_can_take_its_port_again(self):
        port = 0
        for how in (signal.SIGINT, signal.SIGTERM):
            with serving(self.folder, f"dist --port {port} --threads 1") as server, server.connect() as idle:
                port = server.port
                self.assert_refused(f"serve dist --port {port}", 1, f"port {port}: the port is in use")
                self.assertEqual(server.stop(how), 0)
                self.assertEqual(read_to_end(idle), b"")

    def test_ipv6(self):
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            self.skipTest("this machine has no IPv6")
        with serving(self.folder, "dist --host [::1]") as server:
            self.assertRegex(server.url, r"^http://\[::1\]:\d+/$")
            self.assertEqual(server.get("a/latest.json").json(), ENTRY)
            self.assertEqual(server.request("PUT", "nothing", b"").status, 405)

    def test_other_names_and_sites_are_let_in_only_by_flags(self):
        name, site = {"Host": "tiles.test"}, {"Origin": "https://wiki.test", "Sec-Fetch-Site": "cross-site"}
        with serving(self.folder, "dist") as server:
            self.assertIn("--allow-host", server.get("a/latest.json", name).json()["error"])
            self.assertIn("--allow-origin", server.get("a/latest.json", site).json()["error"])
        flags = "--allow-host Tiles.test --allow-origin https://Wiki.test/ --read-only"
        with serving(self.folder, f"dist {flags}") as server:
            reply = server.get("a/latest.json", {**name, **site})
            self.assertEqual(reply.json(), ENTRY)
            self.assertEqual(reply.headers["Access-Control-Allow-Origin"], "https://wiki.test")
            self.assertIn("--read-only", server.request("PUT", "nothing", b"").json()["error"])

    def test_the_atlas_is_changed_only_from_its_own_pages_on_loopback(self):
        def save(server, **headers):
            path = "api/bodies/GJ144d/settlements.json"
            held = server.get(path)
            return server.request("PUT", path, held.body, {"If-Match": held.headers["ETag"], **headers})

        before = self.names_in(".")
        with serving(self.folder, "ran.md --host 0.0.0.0") as server:
            self.assertEqual(server.get("api/atlas.json", {"Host": "wiki.test"}).status, 200)
            self.assertIn("beyond loopback", save(server).json()["error"])
        with serving(self.folder, "ran.md --allow-host wiki.test --allow-origin *") as server:
            for headers in ({"Origin": None}, {"Origin": "http://wiki.test"},
                            {"Origin": "http://127.0.0.1:1"},
                            {"Host": "wiki.test", "Origin": "http://wiki.test"}):
                self.assertEqual(save(server, **headers).status, 403, headers)
            self.assertEqual(self.names_in("."), before)
            self.assertEqual(save(server).status, 200)
            self.assertEqual(self.names_in(".") - before, {"GJ144d_settlements.json"})

    def test_requests_are_bounded_in_size(self):
        with serving(self.folder, "dist") as server:
            head = b" / HTTP/1.1\r\nHost: localhost\r\n"
            for request, status in ((b"GET /" + b"a" * 40_000, b"414"),
                                    (b"GET" + head + b"A: " + b"a" * 40_000, b"431"),
                                    (b"PUT" + head + b"Content-Length: 99999999999\r\n\r\n", b"413")):
                with server.connect() as connection:
                    connection.sendall(request)
                    self.assertEqual(read_to_end(connection)[9:12], status)
            self.assertEqual(server.request("PUT", "a", iter([bytes(1 << 20)] * 33)).status, 413)
            self.assertEqual(server.get("a/latest.json").status, 200)

    def test_requests_are_bounded_in_time_however_they_trickle(self):
        with serving(self.folder, "dist --timeout-s 1") as server, ExitStack() as stack:
            idle = stack.enter_context(server.connect())
            head = b"PUT / HTTP/1.1\r\nHost: localhost\r\n"
            open_ones = {stack.enter_context(server.connect()): start
                         for start in (b"GET /", head + b"A: ", head + b"Content-Length: 9999\r\n\r\n")}
            for _ in range(600):
                for connection, text in list(open_ones.items()):
                    try:
                        connection.sendall(text)
                        open_ones[connection] = b"a"
                    except ConnectionError:
                        del open_ones[connection]
                if not open_ones:
                    break
                threading.Event().wait(0.1)
            self.assertEqual((open_ones, read_to_end(idle)), ({}, b""))

    def test_bad_usage_and_bad_paths(self):
        self.write("cut.pack", "DSHP")
        for arguments, status, message in (
                ("", 2, "PATH"), ("dist --port 65536", 2, "0 to 65535"), ("dist --host ''", 2, "an address"),
                ("dist --allow-origin wiki.test", 2, "https://"), ("dist --allow-host http://a", 2, "a name"),
                ("missing --port 0", 1, "missing: cannot read"), ("cut.pack --port 0", 1, "cut short")):
            self.assert_refused(f"serve {arguments}", status, message)


class Packs(ProgramTest):
    def export(self, flags="", out="export"):
        """Returns the version."""
        self.write("hill.geojson", geojson(hill()))
        self.terrella(f"pack hill.geojson --out-dir {out} --radius-m 1e6 --tile-res 8 {flags or '--nside 2'}")
        return self.read_json(f"{out}/hill_chunks/manifest.json")["data_version"]

    def first_tile(self, pack=PACK):
        """As the format defines it, from the pack's own bytes."""
        data = self.read_bytes(pack)
        start, = struct.unpack_from("<I", data, 24)
        body = data[start:start + 2 * 8 * 8]
        return b"DSTL" + struct.pack("<II", zlib.crc32(body), 0) + body

    def test_a_pack_gives_what_publishing_it_would(self):
        version = self.export("--nside 32 --epsilon-m 20")
        self.terrella(f"publish {PACK} --out dist")
        published = [path.relative_to(self.folder / "dist").as_posix()
                     for path in (self.folder / "dist/hill").rglob("[!.]*") if path.is_file()]
        self.assertGreater(len(published), 30)
        pruned = next(name for index in range(4096)
                      if (name := f"hill/{version}/n32/f0/f{index}.bin") not in published)
        for path in (PACK, "export"):
            with serving(self.folder, path) as server:
                for name in published:
                    reply = server.get(name)
                    self.assertEqual(reply.body, self.read_bytes(f"dist/{name}"), name)
                    self.assertEqual(reply.headers["Cache-Control"],
                                     FOR_EVER if version in name else "no-cache")
                    self.assertEqual(server.get(name, {"If-None-Match": reply.headers["ETag"]}).status, 304)
                for channel in ("unstable", "dev", "preprod", "prod"):
                    self.assertEqual(server.get(f"channels/{channel}.json").json()["planets"],
                                     self.read_json("dist/channels/unstable.json")["planets"])
                for name in (pruned, "channels/x.json", "x/latest.json", "hill/0/floor.bin",
                             "hill_heightmap.tif", "hill_chunks/heights.pack",
                             *(f"hill/{version}/{rest}" for rest in (
                                 "n64/f0/f0.bin", "n1/f0/f12.bin", "n1/f0/f00.bin", "n1/f1/present.bin",
                                 "n3/f0/f0.bin", f"n{2**63}/f0/f0.bin",
                                 f"n1/f{2**52 - 1}/f{2**64 - 1}.bin"))):
                    self.assertEqual(server.get(name).status, 404, name)
                self.terrella(f"publish {PACK} --out dist --verify-http {server.url}")

    def test_a_new_export_is_picked_up_and_the_last_ones_stay_whole(self):
        tiles = {self.export(): self.first_tile()}
        with serving(self.folder, "export/hill_chunks --planet mons") as server:
            for top_m in (5000, 6000, 7000):
                version = self.export(f"--nside 2 --elev-range -{top_m} 9000")
                tiles[version] = self.first_tile()
                self.assertEqual(server.get("mons/latest.json").json()["data_version"], version)
            self.assertEqual(len(set(tiles.values())), 4)
            replies = [server.get(f"mons/{version}/n1/f0/f0.bin") for version in tiles]
            self.assertEqual(replies[0].status, 404)
            self.assertEqual([reply.body for reply in replies[1:]], list(tiles.values())[1:])

    def test_a_pack_that_is_written_over_gives_its_own_tiles_or_none(self):
        versions = [self.export(out="a"), self.export("--nside 2 --elev-range -5000 9000", "b")]
        packs = [f"{folder}/hill_chunks/heights.pack" for folder in "ab"]
        shutil.copy(self.folder / packs[0], self.folder / "live.pack")
        with serving(self.folder, "live.pack") as server:
            first, second = (f"hill/{version}/n1/f0/f0.bin" for version in versions)
            self.assertEqual(server.get(first).body, self.first_tile(packs[0]))
            os.truncate(self.folder / "live.pack", 0)
            self.assertEqual([server.get(name).status for name in (first, "hill/latest.json")], [404, 404])
            self.assertEqual(server.said().count("cut short"), 1)
            (self.folder / "live.pack").write_bytes(self.read_bytes(packs[1]))
            self.assertEqual(server.get(first).status, 404)
            self.assertEqual(server.get(second).body, self.first_tile(packs[1]))

    def test_packs_without_a_data_version_are_neither_kept_nor_mixed(self):
        def export_unversioned(flags):
            self.export(flags, "staged")
            data = self.read_bytes("staged/hill_chunks/heights.pack")
            (self.folder / "next").write_bytes(data.replace(b"data_version", b"other_string"))
            os.replace(self.folder / "next", self.folder / "old.pack")
            return self.first_tile("old.pack")

        first = export_unversioned("")
        with serving(self.folder, "old.pack") as server:
            self.assertEqual(server.get("hill/latest.json").json()["data_version"], "nodataversion")
            second = export_unversioned("--nside 2 --elev-range -5000 9000")
            version = server.get("hill/latest.json").json()["data_version"]
            for name, tile in (("nodataversion", first), (version, second)):
                reply = server.get(f"hill/{name}/n1/f0/f0.bin")
                self.assertEqual((reply.body, reply.headers["Cache-Control"]), (tile, "no-cache"))

    def test_a_folder_follows_its_packs_and_says_which_it_leaves_out(self):
        self.export()
        export = self.folder / "export"
        self.terrella("pack hill.geojson --out-dir elsewhere --radius-m 1e6 --nside 1 --planet far")
        (export / "far_chunks").symlink_to(self.folder / "elsewhere/far_chunks")
        shutil.copytree(export / "hill_chunks", export / "hill_copy")
        self.write("export/bad_chunks/heights.pack", "DSHP")
        with serving(self.folder, "export") as server:
            self.assertEqual(list(server.get("channels/dev.json").json()["planets"]), ["hill"])
            for reason in ("links are not followed", "is also of the planet hill", "cut short"):
                self.assertEqual(server.said().count(reason), 1, server.said())
            (export / "far_chunks").unlink()
            Path(self.folder / "elsewhere/far_chunks").rename(export / "far_chunks")
            self.assertEqual(list(server.get("channels/dev.json").json()["planets"]), ["far", "hill"])
