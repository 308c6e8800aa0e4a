"""Tables in every form, through the real program."""
import csv
import json
import os
import unittest
import zipfile
from functools import reduce
from pathlib import Path

from osgeo import gdal, ogr
from program import ROOT, TINY, ProgramTest

SYSTEMS = Path(os.environ.get("TERRELLA_SHARED") or ROOT / "../shared") / "data/systems"
needs_shared = unittest.skipUnless(SYSTEMS.exists(), f"{SYSTEMS} is missing; set TERRELLA_SHARED")
ROWS = [["Name", "Star", "Type", "Radius (km)", "Gravity", "Land (%)", "Tilt (°)"],
        ["Brûlé", "K0V", "arid", 4875.5, "6.9 m/s²", 93, 7.5],
        ["Œil", "K0V", "temperate", 6420, 1.03, 34, "–"]]


class TablesTest(ProgramTest):
    def bodies(self, source: object):
        return json.loads(self.terrella(f"bodies '{source}' --json").stdout)


class Forms(TablesTest):
    def save_text(self, name, encoding="utf-8", delimiter=",", mark=".", rows=ROWS):
        (self.folder / name).parent.mkdir(exist_ok=True)
        with (self.folder / name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(
                [[str(cell).replace(".", mark) for cell in row] for row in rows])

    def save_workbook(self, name, rows):
        self.save_text("sheet.csv", rows=rows)
        source = gdal.OpenEx(str(self.folder / "sheet.csv"), open_options=["AUTODETECT_TYPE=YES"])
        gdal.VectorTranslate(str(self.folder / name), source)

    def test_a_planet_with_rings_is_a_planet_and_rings_alone_are_not(self) -> None:
        self.write("sol.csv", "Name,Star,Type\na,G2V,gas giant with rings\nb,G2V,planet with rings\n"
                              "c,G2V,gas giant rings\nd,G2V,station with rings\n"
                              "e,G2V,ice giant with no rings\n")
        self.assertEqual([(body["id"], body["rings"]["enabled"]) for body in self.bodies("sol.csv")],
                         [("a", True), ("b", True), ("e", False)])

    def test_every_spreadsheet_gives_the_same_definitions(self) -> None:
        self.save_text("clean/sol.csv")
        self.save_text("excel/sol.csv", "utf-8-sig", rows=[["My worlds"], [], *ROWS, [""] * 7])
        self.save_text("german/sol.csv", "cp1252", ";", ",")
        self.save_text("unicode/sol.txt", "utf-16", "\t")
        self.save_workbook("sol.xlsx", ROWS)
        self.save_workbook("sol.ods", ROWS)
        clean = self.bodies("clean/sol.csv")
        self.assertEqual([(body["name"], body["land_fraction"]) for body in clean],
                         [("Brûlé", 0.93), ("Œil", 0.34)])
        for name in ("excel", "german/sol.csv", "unicode/sol.txt", "sol.xlsx", "sol.ods"):
            self.assertEqual(self.bodies(name), clean, name)
        self.terrella("map sol.xlsx --body Œil --nside 16 --size 64 -o a.png")
        self.terrella("map german/sol.csv --body Œil --nside 16 --size 64 -o b.png")
        self.assertEqual(self.read_bytes("a.png"), self.read_bytes("b.png"))

    def test_cells_formatted_as_percentages_are_not_a_hundred_times_too_small(self) -> None:
        self.save_workbook("sol.xlsx", [["Name", "Star", "Land (%)"], ["a", "G2V", 0.93], ["b", "G2V", 0.34]])
        result = self.terrella("bodies sol.xlsx --json")
        self.assertEqual([body["land_fraction"] for body in json.loads(result.stdout)], [0.93, 0.34])
        self.assertIn("0.93 is 93 %", result.stderr)

    def test_a_day_that_excel_took_for_a_time_is_refused(self) -> None:
        self.save_workbook("sol.xlsx", [["Name", "Radius", "Day"], ["a", 6000, "00:37:00"]])
        self.assertIn("write it as 24h 37m", self.terrella("bodies sol.xlsx", 1).stderr)

    def test_a_bad_cell_is_named_with_its_worksheet_and_row(self) -> None:
        book = ogr.GetDriverByName("XLSX").CreateDataSource(str(self.folder / "sol.xlsx"))
        for title, radius in (("Inner", "6000"), ("Outer", "big")):
            sheet = book.CreateLayer(title)
            for field in ("Name", "Radius"):
                sheet.CreateField(ogr.FieldDefn(field))
            row = ogr.Feature(sheet.GetLayerDefn())
            row["Name"], row["Radius"] = title, radius
            sheet.CreateFeature(row)
        book = None
        self.assertIn('sol.xlsx[Outer]:2: column 2 (Radius): cannot use "big"',
                      self.terrella("bodies sol.xlsx", 1).stderr)

    def test_what_is_no_workbook_or_is_too_large_is_refused(self) -> None:
        self.write("text.xlsx", "Name,Radius")
        self.assert_refused("bodies text.xlsx", 1, "not a workbook")
        with zipfile.ZipFile(self.folder / "huge.xlsx", "w", zipfile.ZIP_DEFLATED,
                             compresslevel=1) as archive:
            archive.writestr("xl/worksheets/sheet1.xml", bytes(257 << 20))
        self.assert_refused("bodies huge.xlsx", 1, "unpacks to over 256 MiB")
        with (self.folder / "huge.csv").open("wb") as file:
            file.truncate(65 << 20)
        self.assert_refused("bodies huge.csv", 1, "larger than 64 MiB")

    def test_names_that_a_disk_could_confuse_keep_their_own_files(self) -> None:
        names = ["Éa", "éa", "E\u0301a", "Ось", "ОСЬ", "a/b", "a:b"]
        self.save_text("sol.csv", rows=[["Name", "Radius"], *[[name, 900] for name in names]])
        self.terrella("bodies sol.csv --out-dir defs")
        self.assertEqual({name.removesuffix("_def.json") for name in self.names_in("defs")},
                         {"Éa", "éa~2", "Éa~3", "Ось", "ОСЬ~2", "a_b", "a_b~2"})

    def test_an_archive_is_drawn_as_impressions_with_a_sheet_for_each_star(self) -> None:
        self.write("nasa.csv", "# COLUMN pl_name\npl_name,hostname,default_flag,pl_orbper,pl_rade,pl_bmasse,"
                   "pl_bmasselim,st_teff,st_rad,st_mass\nA b,A,1,4.2,14,146,0,5758,1.2,1\n"
                   "B b,B,1,1,1.5,90,1,,,0.3\n"
                   "A b,A,0,9,1,1,0,5758,1.2,1\nA c,A,1,900,3.9,17,0,5758,1.2,1\n")
        self.terrella(f"generate nasa.csv {TINY} --nside 16")
        bodies = [self.read_json(f"out/{name}_def.json") for name in ("A b", "A c", "B b")]
        self.assertEqual([(body["planet_class"], body["impression"]) for body in bodies],
                         [("gas_giant", True), ("ice_giant", True), ("barren", True)])
        self.assertLess(bodies[2]["gravity_g"], 2)
        self.assertEqual([name for name in self.names_in("out") if "system" in name], ["A_system.png"])


@needs_shared
class Shared(TablesTest):
    def test_every_form_gives_its_right_values(self) -> None:
        for name, expected in json.loads((SYSTEMS / "forms/expected.json").read_text()).items():
            with self.subTest(name):
                if "refused" in expected:
                    self.assertIn(expected["refused"],
                                  self.terrella(f"bodies {SYSTEMS}/forms/{name}", 1).stderr)
                    continue
                found = self.bodies(SYSTEMS / "forms" / name)
                self.assertEqual([body["name"] for body in found],
                                 [body["name"] for body in expected["bodies"]])
                for body, values in zip(found, expected["bodies"]):
                    for key, value in values.items():
                        read = reduce(dict.get, key.split("."), body)
                        self.assertAlmostEqual(read, value, msg=key,
                                               delta=None if isinstance(value, str) else 0.002 * value)

    def test_every_exoplanet_is_read_with_its_size_and_the_giants_are_giants(self) -> None:
        with (SYSTEMS / "exoplanets.csv").open() as file:
            rows = list(csv.DictReader(line for line in file if not line.startswith("#")))
        bodies = self.bodies(SYSTEMS / "exoplanets.csv")
        self.assertEqual([body["name"] for body in bodies], [row["pl_name"] for row in rows])
        for body, row in zip(bodies, rows):
            if row["pl_rade"]:
                radius = float(row["pl_rade"])
                self.assertAlmostEqual(body["radius_km"], 6371 * radius)
                self.assertTrue(1.8 <= radius <= 3 or ("giant" in body["planet_class"]) == (radius > 3), row)
