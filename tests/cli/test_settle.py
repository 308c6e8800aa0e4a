"""Proposing settlements, and warning of those that have drowned."""
import json
from typing import Any

import numpy as np
from program import KALLAST, TINY, Array, ProgramTest

SIDECAR = "GJ144d_settlements.json"
RADIUS_KM = 6200


class SettleTest(ProgramTest):
    def heights(self, source: str, places: list[Any]) -> Array:
        lines = "".join(f"{place['lat']} {place['lon']}\n" for place in places)
        return np.array(self.terrella(f"sample {source}", stdin=lines).stdout.split(), float)


def ring_round(place: Any, radius_km: float) -> list[Any]:
    reach_deg = np.degrees(radius_km / RADIUS_KM)
    return [{"lat": place["lat"] + reach_deg * np.sin(turn),
             "lon": place["lon"] + reach_deg * np.cos(turn) / np.cos(np.radians(place["lat"]))}
            for turn in np.linspace(0, 2 * np.pi, 24, endpoint=False)]


class Proposals(SettleTest):
    def test_sites_are_dry_and_what_their_kinds_say(self) -> None:
        self.terrella(f"settle {KALLAST} --count 24")
        towns = self.read_json(SIDECAR)["settlements"]
        self.assertEqual(len({town["name"] for town in towns}), 24)
        heights_m = self.heights(KALLAST, [place for town in towns for place in [town, *ring_round(town, 1)]])
        heights_m = heights_m.reshape(24, -1)
        self.assertGreater(heights_m[:, 0].min(), 0)
        self.assertLess(np.median(heights_m[:, 0]), 300)
        kinds = np.array([town["kind"] for town in towns])
        for kind in ("harbour", "river mouth"):
            self.assertGreater(sum(kinds == kind), 1)
            self.assertLessEqual(heights_m[kinds == kind].min(axis=1).max(), 0,
                                 f"a {kind} is far from the sea")
        people = [town["population"] for town in towns]
        self.assertEqual(people, sorted(people, reverse=True))
        self.assertLess(sum(people), 2e9)

    def test_a_table_gives_a_sidecar_to_each_inhabited_body(self) -> None:
        self.write("a.md", "| ID | Type | Population |\n|---|---|---|\n| moon | barren | 900 |\n"
                           "| bare | barren | — |\n| giant | gas giant | 50 |\n")
        self.assertEqual(self.terrella("settle a.md --nside 16 --out-dir one --threads 1").stdout,
                         "one/moon_settlements.json\n")
        outposts = self.read_json("one/moon_settlements.json")["settlements"]
        self.assertEqual([outpost["kind"] for outpost in outposts], ["outpost"] * 3)
        self.assertEqual(sum(outpost["population"] for outpost in outposts), 900)
        self.terrella("settle a.md --nside 16 --out-dir two --threads 3", TERRELLA_SIMD="portable")
        self.assert_same_file("one/moon_settlements.json", "two/moon_settlements.json")
        self.assert_refused("settle a.md --body giant", 1, "no ground")
        self.assert_refused("settle a.md -o a.json", 2, "single body")

    def test_what_exists_is_never_overwritten(self) -> None:
        self.write(SIDECAR, "{broken")
        self.assert_refused(f"settle {KALLAST} --add", 1, "not valid JSON")
        self.assertEqual(self.read_bytes(SIDECAR), b"{broken")

        mine = {"id": 1, "name": "Vey", "lon": 1.5, "lat": 2, "population": 5, "ruler": {"name": "Å"}}
        text = json.dumps({"era": 3, "settlements": [mine]})
        self.write(SIDECAR, text)
        self.assertIn("left alone", self.terrella(f"settle {KALLAST}").stderr)
        self.assertEqual(self.read_bytes(SIDECAR), text.encode())

        self.terrella(f"settle {KALLAST} --add --count 2")
        document = self.read_json(SIDECAR)
        self.assertEqual((document["era"], document["settlements"][0], len(document["settlements"])),
                         (3, mine, 3))


class Regenerating(SettleTest):
    def test_it_names_the_drowned_and_leaves_the_sidecar_alone(self) -> None:
        places = [{"name": f"At {lon}", "lon": lon, "lat": 20} for lon in range(-170, 180, 20)]
        heights_m = self.heights(KALLAST, places)
        drowned = [place for place, height_m in zip(places, heights_m) if height_m < 0]
        self.assertTrue(1 < len(drowned) < len(places))
        drowned.pop()["offshore"] = True
        path = self.folder / "out" / SIDECAR
        self.write(f"out/{SIDECAR}", json.dumps({"settlements": places, "markers": drowned}))
        before = path.read_bytes(), path.stat().st_mtime_ns, path.stat().st_ino

        said = self.terrella(f"generate {KALLAST} --out-dir out {TINY}").stderr
        self.assertEqual((path.read_bytes(), path.stat().st_mtime_ns, path.stat().st_ino), before)
        [report] = self.read_json("out/report.json")["bodies"]
        at_sea = [warning for warning in report["warnings"] if "deep in the sea" in warning]
        self.assertEqual([warning.split('"')[1] for warning in at_sea], [place["name"] for place in drowned])
        self.assertIn(f"{-heights_m[places.index(drowned[0])]:.0f} m deep", said)

    def test_a_broken_sidecar_costs_only_a_warning(self) -> None:
        self.write(SIDECAR, "{broken")
        self.assertIn("not checked", self.terrella(f"generate {KALLAST} --out-dir out {TINY}").stderr)
        self.assertEqual(self.read_bytes(SIDECAR), b"{broken")
