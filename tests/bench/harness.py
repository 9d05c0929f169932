"""What the benchmarks share: the programs, the music, and a stopwatch for process trees."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
AKIN = BUILD / "akin"
CACHE = BUILD / "bench"

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_bytes: int = 0  # Of the largest process.


def build(*targets: str) -> None:
    subprocess.run(["cmake", "--build", BUILD, "--target", *targets], check=True, stdout=sys.stderr)


def output_of(command: Command, given: str | None = None) -> str:
    return subprocess.run(
        command, input=given, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def show(name: str, value: str) -> None:
    """Prints a row of a Markdown table."""
    print(f"| {name} | {value} |", flush=True)


def debian_music() -> list[Path]:
    """Each piece in the music packages once, without sound effects."""
    packages = output_of([ROOT / "scripts/install-packages", "--list", "music"]).split()
    return sorted(map(Path, output_of([ROOT / "scripts/list-music", *packages]).splitlines()))


def duration_seconds(path: Path) -> float:
    """0 if FFmpeg cannot read it."""
    query = ["-show_entries", "format=duration", "-of", "csv=p=0"]
    probe = subprocess.run(["ffprobe", "-v", "quiet", *query, path], stdout=subprocess.PIPE)
    return float(probe.stdout) if probe.returncode == 0 else 0


def measure(command: Command) -> Cost:
    """The CPU time includes every process that the command starts and waits for."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    wall = time.perf_counter() - start
    return Cost(usage.ru_utime + usage.ru_stime, wall, 1024 * usage.ru_maxrss)


def resident_bytes(pid: int) -> int:
    """Of a process and its descendants, counting the pages that they share once for each."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = " ".join(p.read_text() for p in Path(f"/proc/{pid}/task").glob("*/children"))
    except OSError:  # It has just ended.
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(map(resident_bytes, map(int, children.split())))


def peak_bytes(command: Command) -> int:
    peak = 0
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            time.sleep(0.005)
    return peak


def folder_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.iterdir())


def read_through(folder: Path) -> None:
    """Brings its files into the page cache, where those of a server in use would be."""
    subprocess.run(["cat", *folder.iterdir()], check=True, stdout=subprocess.DEVNULL)
