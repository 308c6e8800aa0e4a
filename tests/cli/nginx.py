"""Runs real nginx on a free port of loopback."""
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DOCUMENTED = (Path(__file__).resolve().parents[2] / "docs/nginx.conf").read_text()


@contextmanager
def nginx(tree: Path, server_block: str = DOCUMENTED) -> Iterator[str]:
    """Gives the URL. Only the block's address and root are changed."""
    assert server_block.count("listen ") == server_block.count("listen 80;") == 1
    program = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin") or "nginx"
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        block = server_block.replace("listen 80;", f"listen {address};").replace("/srv/tiles", f'"{tree}"')
        scratch = "".join(f"{kind}_temp_path {folder};"
                          for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        Path(folder, "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; worker_processes auto; {'user root;' * (os.geteuid() == 0)}"
            f"error_log stderr crit; events {{}} http {{ access_log off; {scratch}\n{block}}}")
        # nginx takes over the sockets that this variable lists, so nobody else can take the port first.
        with subprocess.Popen([program, "-e", "stderr", "-c", f"{folder}/nginx.conf"],
                              env={"NGINX": f"{listener.fileno()};"},
                              pass_fds=[listener.fileno()]) as process:
            listener.close()
            try:
                yield f"http://{address}/"
            finally:
                process.terminate()
