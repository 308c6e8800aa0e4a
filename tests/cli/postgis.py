"""A real PostgreSQL server with PostGIS, on loopback, for the length of a test."""
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

START_LIMIT_S = 60


def find_binaries() -> Path:
    """The folder of initdb, postgres and psql. Debian keeps it off the PATH."""
    candidates = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"),
                        key=lambda path: float(path.parts[-3]))
    if candidates:
        return candidates[-1].parent
    found = shutil.which("initdb")
    if not found:
        raise RuntimeError("PostgreSQL is not installed; on Debian, install postgresql-postgis")
    return Path(found).resolve().parent


def server_account() -> dict[str, Any]:
    """Arguments of Popen that drop root's rights, with which PostgreSQL refuses to run."""
    if os.geteuid() != 0:
        return {}
    try:
        account = pwd.getpwnam("postgres")
    except KeyError:
        account = pwd.getpwnam("nobody")
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


def free_port(host: str) -> int:
    with socket.socket() as probe:
        probe.bind((host, 0))
        return int(probe.getsockname()[1])


class Postgis:
    """Use in a `with` block, or call start() and stop(). Every connection needs the password."""

    def __init__(self) -> None:
        self.host = "127.0.0.1"
        self.port = 0  # Chosen by start().
        self.user = "artist"
        self.password = "pw" + secrets.token_hex(8)
        self.dbname = "planets"
        self._binaries = find_binaries()
        self._cleanup = ExitStack()

    def __enter__(self) -> "Postgis":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def source(self) -> str:
        """GDAL's name for the database, without the password."""
        return f"PG:dbname={self.dbname} host={self.host} port={self.port} user={self.user}"

    def start(self) -> None:
        try:
            folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="terrella-pg-")))
            self._create_cluster(folder)
            self._serve(folder)
            self.sql(f"CREATE DATABASE {self.dbname}", dbname="postgres")
            self.sql("CREATE EXTENSION postgis")
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        self._cleanup.close()

    def sql(self, statements: str, dbname: str = "") -> str:
        """Runs the statements, and returns their rows: one a line, with "|" between columns."""
        result = subprocess.run(
            [self._binaries / "psql", "--no-psqlrc", "--quiet", "--no-align", "--tuples-only",
             "--set=ON_ERROR_STOP=1", *self._address(dbname or self.dbname)],
            input=statements, env={**self._environment(), "PGPASSWORD": self.password},
            capture_output=True, encoding="utf-8")
        if result.returncode != 0:
            raise RuntimeError(f"psql failed: {result.stderr}")
        return result.stdout.strip()

    def _address(self, dbname: str) -> list[str]:
        return [f"--host={self.host}", f"--port={self.port}", f"--username={self.user}", f"--dbname={dbname}"]

    @staticmethod
    def _environment() -> dict[str, str]:
        """Without PGSERVICE, PGHOSTADDR and the like, which could lead to someone's own server."""
        return {name: value for name, value in os.environ.items() if not name.startswith("PG")}

    def _create_cluster(self, folder: Path) -> None:
        account = server_account()
        password_file = folder / "password"
        password_file.write_text(self.password, encoding="utf-8")
        if account:
            for path in (folder, password_file):
                os.chown(path, account["user"], account["group"])
        result = subprocess.run(
            [self._binaries / "initdb", "--pgdata=data", f"--username={self.user}", "--pwfile=password",
             "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"],
            cwd=folder, env=self._environment(), capture_output=True, encoding="utf-8", **account)
        if result.returncode != 0:
            raise RuntimeError(f"initdb failed: {result.stderr}")

    def _serve(self, folder: Path) -> None:
        self.port = free_port(self.host)
        with (folder / "log").open("wb") as log:
            server = subprocess.Popen(
                [self._binaries / "postgres", "-D", "data", "-h", self.host, "-p", str(self.port),
                 "--unix_socket_directories=", "--fsync=off", "--full_page_writes=off"],
                cwd=folder, env=self._environment(), stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                **server_account())
        self._cleanup.callback(server.wait)
        self._cleanup.callback(server.send_signal, signal.SIGQUIT)  # Waits for no client or checkpoint.

        deadline_s = time.monotonic() + START_LIMIT_S
        while subprocess.run([self._binaries / "pg_isready", "--quiet", *self._address("postgres")],
                             env=self._environment()).returncode != 0:
            if server.poll() is not None or time.monotonic() > deadline_s:
                raise RuntimeError(f"PostgreSQL did not start: {(folder / 'log').read_text()}")
            time.sleep(0.05)
