"""Starts `terrella serve` on a free port of loopback, and talks to it.

    with serving(self.folder, "out --threads 1") as server:
        self.assertEqual(server.get("api/atlas.json").json()["format"], 1)
        server.request("PUT", "api/bodies/a/settlements.json", b"{}", {"If-Match": etag})
"""
import http.client
import json
import os
import shlex
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlsplit

from program import PROGRAM

PATIENCE_S = 120
Headers = dict[str, str | None]


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    def __init__(self, url: str) -> None:
        self.url = url
        parts = urlsplit(url)
        self.host, self.port = parts.hostname or "", parts.port or 0

    def connect(self) -> socket.socket:
        return socket.create_connection((self.host, self.port), PATIENCE_S)

    def get(self, path: str, headers: Headers | None = None) -> Reply:
        return self.request("GET", path, None, headers)

    def request(self, method: str, path: str, body: bytes | None = None,
                headers: Headers | None = None) -> Reply:
        """`path` has no leading slash, and is sent as it is. A write has the Origin that a browser would give
        it. A header whose value is None is left out."""
        origin: Headers = {} if method in ("GET", "HEAD") else {"Origin": self.url.rstrip("/")}
        sent = {name: value for name, value in {**origin, **(headers or {})}.items() if value is not None}
        with closing(http.client.HTTPConnection(self.host, self.port, timeout=PATIENCE_S)) as connection:
            connection.request(method, "/" + path, body, sent)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())


class Server(Client):
    def __init__(self, url: str, process: "subprocess.Popen[str]", log: IO[bytes]) -> None:
        super().__init__(url)
        self.process = process
        self.log = log

    def said(self) -> str:
        """Its stderr so far."""
        return os.pread(self.log.fileno(), 1 << 20, 0).decode(errors="replace")

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_S)


@contextmanager
def serving(folder: Path, arguments: str, **environment: str) -> Iterator[Server]:
    """Runs in `folder`, and fails unless the server starts, and stops with status 0."""
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "caches"), "TERRELLA_CACHE": "",
                   **environment}
    port = [] if "--port" in arguments else ["--port", "0"]
    with tempfile.TemporaryFile() as log, subprocess.Popen(
            [PROGRAM, "serve", *shlex.split(arguments), *port], cwd=folder, env=environment,
            encoding="utf-8", stdout=subprocess.PIPE, stderr=log) as process:
        try:
            assert process.stdout
            server = Server(process.stdout.readline().strip(), process, log)
            assert server.url, f"terrella serve {arguments} did not start\n{server.said()}"
            yield server
            assert server.stop() == 0, f"the server ended with {process.returncode}\n{server.said()}"
        finally:
            process.kill()
