"""Time whole processes, as their users would see them."""

import ctypes
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"], "/usr/games"])
PR_SET_CHILD_SUBREAPER = 36
GENERATE = "shikaku-press generate --seed bench"


class ResourceUsage(NamedTuple):
    cpu: float  # seconds, of the command and all its children
    wall: float
    megabytes: float  # the peak of its largest process


def measure_command(command: str, directory: Path, runs: int = 1) -> ResourceUsage:
    """Run a shell command `runs` times, and return the usage of the run with the least CPU time."""
    return min(_run_command(command, directory) for _ in range(runs))


def _run_command(command: str, directory: Path) -> ResourceUsage:
    # Workers are children of a fork server that outlives the command. As the subreaper (Linux
    # only), this process inherits that server, and so can collect the workers' resource usage.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    start = time.perf_counter()
    with (directory / "errors.txt").open("w") as errors:
        process = subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=directory,
            env=os.environ | {"PATH": PATH},
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(process.pid, 0)
    wall_seconds = time.perf_counter() - start
    process.returncode = status
    usages = [usage]
    with suppress(ChildProcessError):
        while True:
            usages.append(os.wait4(-1, 0)[2])
    if status:
        sys.exit(f"{command} failed:\n{(directory / 'errors.txt').read_text()}")
    cpu_seconds = sum(usage.ru_utime + usage.ru_stime for usage in usages)
    return ResourceUsage(
        cpu_seconds, wall_seconds, max(usage.ru_maxrss for usage in usages) / 2**10
    )


def print_table_header(*headings: str) -> None:
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")


def print_table_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
