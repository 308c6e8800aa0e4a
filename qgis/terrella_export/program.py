"""Finds the terrella program, and runs it."""
import os
import queue
import shutil
import subprocess
import threading
from pathlib import Path
from typing import IO, Callable, Optional

from processing.core.ProcessingConfig import ProcessingConfig
from qgis.core import QgsProcessingException

PROGRAM_SETTING = "TERRELLA_PROGRAM"
WHERE_TO_SET = "Settings > Options > Processing > Providers > Terrella"
POLL_S = 0.1
STOP_LIMIT_S = 10


def find_program() -> str:
    """A path that was given and is wrong is an error: falling back could run another version unnoticed."""
    setting: Optional[str] = ProcessingConfig.getSetting(PROGRAM_SETTING)
    given = ((setting, WHERE_TO_SET),
             (os.environ.get("TERRELLA_PROGRAM"), "the environment variable TERRELLA_PROGRAM"))
    for path, origin in given:
        if path:
            found = shutil.which(os.path.expanduser(path))
            if found is None:
                raise QgsProcessingException(f'"{path}", from {origin}, is not a program.')
            return os.path.abspath(found)
    found = shutil.which("terrella")
    if found is None:
        raise QgsProcessingException(f"terrella is not on the PATH. Give its path under {WHERE_TO_SET}.")
    return os.path.abspath(found)


def run_program(command: list[str], folder: Path, on_line: Callable[[str], None],
                is_cancelled: Callable[[], bool]) -> int:
    """Passes on each line of stdout and stderr as it comes, and returns the exit status.

    However this returns, the program has ended.
    """
    try:
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                   stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
    except OSError as error:
        raise QgsProcessingException(f"Could not start {command[0]}: {error.strerror}") from None

    # Reading on another thread keeps this one free to see a cancellation while the program is silent.
    lines: "queue.SimpleQueue[Optional[str]]" = queue.SimpleQueue()
    threading.Thread(target=_read_lines, args=(process.stdout, lines), daemon=True).start()
    try:
        while not is_cancelled():
            try:
                line = lines.get(timeout=POLL_S)
            except queue.Empty:
                continue
            if line is None:
                process.wait()
                break
            on_line(line)
    finally:
        _stop(process)
    return process.returncode


def _read_lines(stream: IO[str], lines: "queue.SimpleQueue[Optional[str]]") -> None:
    with stream:
        for line in stream:
            lines.put(line.rstrip("\n"))
    lines.put(None)


def _stop(process: "subprocess.Popen[str]") -> None:
    """Asks first, so that the program can remove its unfinished files."""
    process.terminate()
    try:
        process.wait(STOP_LIMIT_S)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
