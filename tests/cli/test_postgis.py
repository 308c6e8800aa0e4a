import shutil

from drawings import Line, geojson, hill
from postgis import Postgis
from program import ProgramTest

SMALL = "--radius-m 1e6 --nside 4"
PACK = "out/tarsis_chunks/heights.pack"


def table_of(schema: str, lines: list[Line]) -> str:
    rows = ", ".join(f"({height}, 'SRID=4326;LINESTRING({', '.join(f'{x} {y}' for x, y in line)})')"
                     for height, line in lines)
    return (f"CREATE SCHEMA {schema}; CREATE TABLE {schema}.contours (fid serial PRIMARY KEY, "
            f"elevation numeric, type text, geom geometry(LineString, 4326)); "
            f"INSERT INTO {schema}.contours (elevation, geom) VALUES {rows};")


class Database(ProgramTest):
    server: Postgis

    @classmethod
    def setUpClass(cls) -> None:
        cls.server = Postgis()
        cls.server.start()
        cls.addClassCleanup(cls.server.stop)
        cls.server.sql(table_of("moon", hill(100, 0)) + table_of("tarsis", hill()[::-1]))

    def assert_no_trace_of(self, secret: str, *texts: str) -> None:
        for text in texts:
            self.assertNotIn(secret, text)
        for path in self.folder.rglob("*"):
            self.assertNotIn(secret, str(path))
            self.assertFalse(path.is_file() and secret.encode() in path.read_bytes(), path)

    def test_each_way_to_name_a_schema_gives_the_pack_that_a_file_does(self) -> None:
        self.write("tarsis.geojson", geojson(hill()))
        self.terrella(f"pack tarsis.geojson {SMALL}")
        expected = self.read_bytes(PACK)
        server, password = self.server, self.server.password
        source = f"{server.source} password={password}"
        address = f"postgresql://{server.user}:{password}@{server.host}:{server.port}/{server.dbname}"
        for number, arguments in enumerate((
                f"'{source} schemas=tarsis'", f"'{source}' --planet tarsis",
                f"'{source}' --contour-layer tarsis.contours", f"{address} --planet tarsis",
                f"'{source}' --planet tarsis --contour-layer contours")):
            with self.subTest(number):
                shutil.rmtree(self.folder / "out", ignore_errors=True)
                result = self.terrella(f"pack {arguments} {SMALL}", CPL_DEBUG="ON")
                self.assertTrue(self.read_bytes(PACK) == expected)
                self.assert_no_trace_of(password, result.stdout, result.stderr)

    def test_the_password_may_come_from_the_environment(self) -> None:
        result = self.terrella(f"inspect '{self.server.source}'", PGPASSWORD=self.server.password)
        self.assertIn('of the layers "moon.contours", "tarsis.contours", the first is read', result.stderr)
        self.assertRegex(result.stdout, "Planet +moon")

    def test_no_failure_shows_the_password(self) -> None:
        source, password = self.server.source, self.server.password
        for arguments, status, message in (
            (f"'{source} password=wrong{password}'", 1, "password authentication failed"),
            (f"'{source} password={password} dbname=none'", 1, "does not exist"),
            (f"'{source} password={password}' --contour-layer none", 1, "no layer"),
            (f"'{source} password={password}'", 1, "--radius-m"),
            (f"'{source} password={password}' --planet mars", 1, 'no schema "mars"'),
            (f"'{source} password={password}' --seed 1", 2, "--seed"),
            (f"'{source} password=two {password}'", 2, "single quotes"),
            (f"'{source} password=two {password}=x'", 1, "not valid"),
            (f"{source} password={password}", 2, "not expected"),
        ):
            with self.subTest(message):
                result = self.terrella(f"pack {arguments}", status)
                self.assertIn(message, result.stderr)
                self.assert_no_trace_of(password, result.stdout, result.stderr)
