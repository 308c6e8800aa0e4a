"""Tiles over HTTP, from a tree and from a pack, against nginx."""
import os
import random
import runpy
import shutil
import statistics
import subprocess
from contextlib import ExitStack
from pathlib import Path

from harness import ROOT, Bench

CONNECTIONS = 64
SECONDS = 4
# With none of the checks in docs/nginx.conf, which slow it.
BARE_NGINX = "server { listen 80; root /srv/tiles; sendfile on; tcp_nopush on; keepalive_requests 1000000; }"
SCRIPT = """
local requests, at = {}, 0
function init(arguments)
    for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end
    math.randomseed(tonumber(tostring(wrk.thread):match("0x%x+")))
    at = math.random(#requests)
end
function request()
    at = at % #requests + 1
    return requests[at]
end
function done(summary)
    local errors = summary.errors
    print(summary.requests * 1e6 / summary.duration,
          errors.connect + errors.read + errors.write + errors.status + errors.timeout)
end
"""


def run(bench: Bench, runs: int) -> None:
    folder = bench.scratch / "serving"
    export, tree = folder / "export", folder / "tree"
    bench.measure(bench.program, "pack", ROOT / "examples/ran.md", "--body", "GJ144d", "--out-dir", export,
                  "--nside", "64", "--tile-res", "32", "--epsilon-m", "0", "--quiet")
    bench.measure(bench.program, "publish", export / "GJ144d_chunks", "--out", tree, "--quiet")
    paths = sorted(f"/{path.relative_to(tree)}\n" for path in tree.glob("*/*/n*/f*/f*.bin"))
    random.Random(1).shuffle(paths)
    (folder / "paths").write_text("".join(paths))
    (folder / "tiles.lua").write_text(SCRIPT)
    print(f"{len(paths)} tiles of 2 KiB in random order, by wrk over {CONNECTIONS} connections")

    nginx = runpy.run_path(str(ROOT / "tests/cli/nginx.py"))["nginx"]
    with ExitStack() as stack:
        urls = {"nginx": stack.enter_context(nginx(tree, BARE_NGINX)),
                "nginx as documented": stack.enter_context(nginx(tree)),
                "tree": stack.enter_context(bench.serving(tree))[0],
                "pack": stack.enter_context(bench.serving(export))[0]}
        rounds = [{name: load(url, folder) for name, url in urls.items()} for _ in range(runs)]
    shutil.rmtree(folder)

    rates = {name: statistics.median(loads[name][0] for loads in rounds) for name in urls}
    print("  requests a second: " + "; ".join(f"{name} {rate:.0f}" for name, rate in rates.items()))
    for name in ("tree", "pack"):
        bench.judge(f"share of nginx's rate, from a {name}", [rates[name] / rates["nginx"]], low=0.5)
    bench.judge("errors", [sum(errors for loads in rounds for _, errors in loads.values())], high=0)


def load(url: str, folder: Path) -> tuple[float, int]:
    """Requests a second, and how many failed. wrk has half of the cores."""
    threads = min(max(len(os.sched_getaffinity(0)) // 2, 1), CONNECTIONS)
    printed = subprocess.check_output(
        ["wrk", f"-t{threads}", f"-c{CONNECTIONS}", f"-d{SECONDS}s", "-s", folder / "tiles.lua", url, "--",
         folder / "paths"], text=True)
    rate, errors = printed.split()[-2:]
    return float(rate), int(errors)
