"""What every benchmark needs: timing a command, and judging a figure against its target."""
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

Bound = float | None

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / (os.environ.get("TERRELLA_SHARED") or "../shared") / "tools"


@dataclass
class Cost:
    wall_s: float
    peak_mib: float
    said: str


class Bench:
    def __init__(self, program: Path, scratch: Path) -> None:
        self.program = program
        self.scratch = scratch
        self.misses = 0

    def measure(self, *command: str | Path, listens: bool = False) -> Cost:
        # A direct child's peak would start from this interpreter's own size; GNU time's does not.
        peak_file = self.scratch / "peak_kib"
        start = time.perf_counter()
        done = subprocess.run(["time", "--format=%M", f"--output={peak_file}", *command], check=True,
                              text=True, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE if listens else None)
        return Cost(time.perf_counter() - start, int(peak_file.read_text()) / 1024, done.stderr or "")

    @contextmanager
    def serving(self, source: Path) -> Iterator[tuple[str, int]]:
        """The URL and process ID of `terrella serve`, while it runs."""
        with subprocess.Popen([self.program, "serve", source, "--port", "0", "--quiet"], text=True,
                              stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                yield process.stdout.readline().strip(), process.pid
            finally:
                process.terminate()

    def judge(self, name: str, values: list[float], low: Bound = None, high: Bound = None) -> None:
        is_met = (low is None or min(values) >= low) and (high is None or max(values) <= high)
        self.misses += not is_met
        target = f"<= {high}" if low is None else f">= {low}" if high is None else f"{low} to {high}"
        figures = "".join(f"{value:8.4g}" for value in values)
        print(f"  {name:<36}{figures}   {target:<14}{'ok' if is_met else 'MISSED'}")


def find_tool(name: str) -> Path | None:
    if (TOOLS / name).exists():
        return TOOLS / name
    print(f"  SKIPPED: {TOOLS / name} is missing; set TERRELLA_SHARED")
    return None
