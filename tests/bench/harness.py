"""What the benchmarks share: the programs, the music, and a stopwatch for process trees."""

import os
import resource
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


def build(*targets: str) -> None:
    subprocess.run(["cmake", "--build", BUILD, "--target", *targets], check=True, stdout=sys.stderr)


def output_of(command: Command) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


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
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    wall = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall)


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
