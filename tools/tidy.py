"""Runs clang-tidy on sources that have changed since they last passed.

Nearly all of clang-tidy's time goes on system headers, so sources with the same flags are checked
together, as one file that includes them all. Two may use one private name, so a source that is
faulted in company is tried again in less, and only fails alone.
"""
import argparse
import hashlib
import json
import re
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"
MOST_IN_BATCH = 24
FAULT = re.compile(r"^(.+?):\d+:\d+: (?:fatal )?error: .*\[([^],]+)[^]]*\]$", re.MULTILINE)
INCLUDED = re.compile(r"^\.+ (.+)$", re.MULTILINE)

Flags = tuple[str, ...]


@cache
def digest_of(path: str) -> str:
    try:
        return hashlib.sha1(Path(path).read_bytes()).hexdigest()
    except OSError:
        return "missing"


def flags_by_source(build: Path) -> dict[Path, Flags]:
    """Leaves out the compiler, and the "-o OBJECT -c SOURCE" that ends each command."""
    entries = json.loads((build / "compile_commands.json").read_text())
    return {Path(entry["file"]): tuple(shlex.split(entry["command"])[1:-4]) for entry in entries}


@dataclass
class Linter:
    program: str
    records: Path
    # Of the program and its checks: a change to either voids every record.
    settings: str
    start_time: float

    def record_of(self, source: Path, flags: Flags) -> Path:
        return self.records / hashlib.sha1(repr((self.settings, source, flags)).encode()).hexdigest()

    def has_passed(self, source: Path, flags: Flags) -> bool:
        try:
            digests = json.loads(self.record_of(source, flags).read_text())
        except (OSError, ValueError):
            return False
        return all(digest_of(path) == digest for path, digest in digests.items())

    def record_pass(self, source: Path, flags: Flags, headers: set[str]) -> None:
        paths = [str(source), *headers]
        # A file saved during the run was not checked as it now stands.
        if all(Path(path).stat().st_mtime < self.start_time for path in paths):
            self.record_of(source, flags).write_text(json.dumps({path: digest_of(path) for path in paths}))

    def run(self, sources: list[Path], flags: Flags) -> subprocess.CompletedProcess[str]:
        with tempfile.NamedTemporaryFile("w", suffix=".cpp") as together:
            together.writelines(f'#include "{source}"  // NOLINT\n' for source in sources)
            together.flush()
            main = together.name if len(sources) > 1 else sources[0]
            # Every Highway target is the same source, so one is enough.
            command = [self.program, "--quiet", f"--config-file={CONFIG}", str(main), "--", *flags,
                       "-DHWY_COMPILE_ONLY_STATIC", "-ferror-limit=0", "-H"]
            return subprocess.run(command, capture_output=True, text=True, check=False)

    def check(self, sources: list[Path], flags: Flags) -> bool:
        print(f"clang-tidy {sources[0].parent.relative_to(CONFIG.parent)}:",
              *(source.name for source in sources), flush=True)
        result = self.run(sources, flags)
        faults = [(Path(path), check) for path, check in FAULT.findall(result.stdout)]
        suspects = [source for source in sources if any(path == source for path, _ in faults)]
        elsewhere = {check for path, check in faults if path not in sources}
        if result.returncode != 0 and (len(sources) == 1 or elsewhere - {"clang-diagnostic-error"}):
            print(result.stdout, INCLUDED.sub("", result.stderr).strip(), sep="", flush=True)
            return False
        if result.returncode != 0 and (elsewhere or len(suspects) in (0, len(sources))):
            half = len(sources) // 2
            return self.check(sources[:half], flags) & self.check(sources[half:], flags)

        headers = set(INCLUDED.findall(result.stderr)) - {str(source) for source in sources}
        for source in sources:
            if source not in suspects:
                self.record_pass(source, flags, headers)
        return not suspects or self.check(suspects, flags)


def batches_of(sources: list[Path], flags_of: dict[Path, Flags]) -> list[tuple[list[Path], Flags]]:
    """The largest come first, so that no core is left with one at the end."""
    alike: dict[Flags, list[Path]] = {}
    for source in sources:
        alike.setdefault(flags_of[source], []).append(source)
    batches = []
    for flags, group in alike.items():
        count = -(-len(group) // MOST_IN_BATCH)
        batches += [(group[first::count], flags) for first in range(count)]
    return sorted(batches, key=lambda batch: -len(batch[0]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", required=True, help="the clang-tidy to run")
    parser.add_argument("--build", type=Path, required=True, help="the folder of compile_commands.json")
    parser.add_argument("--records", type=Path, required=True, help="the folder that remembers passes")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("sources", type=Path, nargs="+")
    arguments = parser.parse_args()

    version = subprocess.check_output([arguments.program, "--version"], text=True)
    linter = Linter(arguments.program, arguments.records, version + CONFIG.read_text(), time.time())
    linter.records.mkdir(parents=True, exist_ok=True)
    flags_of = flags_by_source(arguments.build)
    sources = [source.absolute() for source in arguments.sources]
    unbuilt = [source for source in sources if source not in flags_of]
    for source in unbuilt:
        print(f"{source}: no CMakeLists.txt builds this file", file=sys.stderr)
    changed = [source for source in sources
               if source in flags_of and not linter.has_passed(source, flags_of[source])]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        passes = list(pool.map(lambda batch: linter.check(*batch), batches_of(changed, flags_of)))
    return 0 if all(passes) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main())
