"""Fields, project variables and terrella.toml reach the program, and its answers come back."""
from export import HILL_M, PACK, PLANET, RADIUS_M, SMALL_FLAGS, ExportTest


class FieldsTest(ExportTest):
    def setUp(self) -> None:
        super().setUp()
        self.layer = self.add_layer(self.write_contours("data/lines.geojson", HILL_M))

    def write_config(self, name: str, nside: int) -> str:
        (self.folder / name).write_text(f"[planets.{PLANET}]\nnside = {nside}\ntile_res = 6\n")
        return str(self.folder / name)

    def test_exports_what_the_program_would_and_names_the_files(self) -> None:
        run = self.export()
        self.assert_pack_of(HILL_M)
        self.assertEqual(run.results, {"OUTPUT": str(self.out), "PACK": str(self.out / PACK),
                                       "MANIFEST": str(self.out / f"{PLANET}_chunks/manifest.json"),
                                       "HEIGHTMAP": str(self.out / f"{PLANET}_heightmap.tif")})
        self.assertEqual(run.log.progress(), 100)

    def test_a_tolerance_of_zero_is_not_an_empty_field(self) -> None:
        self.export(EPSILON_M=0)
        self.assert_pack_of(HILL_M, f"{SMALL_FLAGS} --epsilon-m 0")

    def test_advanced_fields(self) -> None:
        run = self.export(EPSILON_M=2.5, ELEV_MIN_M=-1700.5, ELEV_MAX_M=9000, FLOAT32=True, CONSTRAINED=True,
                          NO_THIN=True)
        self.assert_pack_of(HILL_M, f"{SMALL_FLAGS} --epsilon-m 2.5 --elev-range -1700.5 9000 --float32 "
                                    "--constrained --no-thin")
        self.assertIn("--constrained --no-thin", run.log.text())  # Neither need change so small a pack.

    def test_half_a_range_is_refused(self) -> None:
        self.assert_refused("both the lowest and the highest", ELEV_MIN_M=0)

    def test_the_plan_writes_nothing(self) -> None:
        run = self.export(PLAN=True)
        self.assertIn("Tiles: 60", run.log.lines)
        self.assertFalse(self.out.exists())
        self.assertNotIn("PACK", run.results)

    def test_the_programs_error_is_the_algorithms(self) -> None:
        self.assert_refused("power of two", NSIDE=3)

    def test_fields_override_variables(self) -> None:
        self.export(PLANET="moon", RADIUS_M=1_737_400)
        self.assertEqual(self.manifest("moon")["radius"], 1_737_400)

    def test_a_radius_may_be_stored_as_any_kind_of_number(self) -> None:
        for radius_m in (RADIUS_M, float(RADIUS_M), " 3.123e6 "):
            with self.subTest(radius_m):
                self.set_variables(planet_name=PLANET, planet_radius_m=radius_m)
                self.export()
                self.assertEqual(self.manifest()["radius"], RADIUS_M)

    def test_missing_variables_say_where_to_set_them(self) -> None:
        self.set_variables()
        self.assert_refused("planet_name. Add it under Project > Properties > Variables")
        self.assert_refused("planet_radius_m. Add it under Project > Properties > Variables", PLANET=PLANET)

    def test_a_bad_radius_is_quoted(self) -> None:
        for text in ("6,356 km", "0", "-1", "nan", "inf"):
            with self.subTest(text):
                self.set_variables(planet_name=PLANET, planet_radius_m=text)
                self.assert_refused(f'planet_radius_m is "{text}"')

    def test_empty_fields_are_left_to_the_settings_beside_the_project(self) -> None:
        self.write_config("terrella.toml", nside=4)
        self.export(NSIDE=None)
        self.assertEqual((self.manifest()["nside"], self.manifest()["tile_res"]), (4, 8))

    def test_settings_beside_the_layer_come_first_and_a_chosen_file_before_those(self) -> None:
        self.write_config("terrella.toml", nside=4)
        self.write_config("data/terrella.toml", nside=2)
        self.export(NSIDE=None)
        self.assertEqual(self.manifest()["nside"], 2)
        self.export(NSIDE=None, CONFIG=self.write_config("draft.toml", nside=1))
        self.assertEqual(self.manifest()["nside"], 1)
