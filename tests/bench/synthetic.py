"""Catalogues of synthetic fingerprints, modelled on real music and loaded through `merge`."""

import argparse
import contextlib
import hashlib
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harness
from harness import AKIN, BUILD, CACHE, Cost

TRACKS_PER_PART = 50_000


def add_options(parser: argparse.ArgumentParser, tracks: int) -> None:
    parser.add_argument("music", nargs="*", type=Path, help="folders to use beside Debian's music")
    parser.add_argument("--tracks", type=int, default=tracks, help="how many synthetic tracks")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep what is built")


@contextlib.contextmanager
def workspace(keep: Path | None) -> Iterator[Path]:
    """Under the build folder by default, since /tmp may be too small."""
    (keep or CACHE).mkdir(parents=True, exist_ok=True)
    with contextlib.nullcontext(keep) if keep else tempfile.TemporaryDirectory(dir=CACHE) as name:
        yield Path(name).resolve()


def sample_real_music(folders: Sequence[Path] = ()) -> Path:
    """Analyses Debian's music and that in `folders`, once."""
    given = (path for folder in folders for path in folder.resolve().rglob("*"))
    files = [*harness.debian_music(), *sorted(filter(Path.is_file, given))]
    sample = CACHE / f"{hashlib.sha256(repr(files).encode()).hexdigest()[:16]}.music"
    if not sample.exists():
        harness.build("sample_music")
        CACHE.mkdir(exist_ok=True)
        subprocess.run(
            [BUILD / "tests/sample_music", sample.with_suffix(".new"), *files], check=True
        )
        sample.with_suffix(".new").rename(sample)
    return sample


def write_part(sample: Path, seconds: float, numbers: range, part: Path) -> list[str]:
    """Returns the paths of the real songs: track n takes its chroma from song n % len(songs)."""
    extent = map(str, (seconds, numbers.start, numbers.stop))
    return harness.output_of([BUILD / "tests/synthesise", sample, *extent, part]).splitlines()


def merge_tracks(
    db: Path, sample: Path, tracks: int, seconds: float, *options: str, program: Path = AKIN
) -> Cost:
    """Adds tracks with the ids 0 to `tracks` - 1, and returns what `merge` cost."""
    harness.build("akin", "synthesise")
    with (
        tempfile.TemporaryDirectory(dir=db.parent) as scratch,
        ThreadPoolExecutor(os.cpu_count()) as pool,
    ):

        def part_from(first: int) -> Path:
            part = Path(scratch, f"{first}.part")
            write_part(sample, seconds, range(first, min(first + TRACKS_PER_PART, tracks)), part)
            return part

        parts = list(pool.map(part_from, range(0, tracks, TRACKS_PER_PART)))
        return harness.measure([program, "merge", *parts, "--db", db, *options])


def load(db: Path, sample: Path, tracks: int, seconds: float) -> None:
    """Makes the catalogue, and shows what each step cost."""

    def show_cost(step: str, cost: Cost) -> None:
        figures = f"{cost.wall_seconds:.0f}; {cost.cpu_seconds:.0f}; {cost.peak_bytes / 1e6:.0f}"
        harness.show(f"{step}: s; CPU s; peak MB", figures)

    show_cost("Storing", merge_tracks(db, sample, tracks, seconds, "--store-only"))
    show_cost("Fit, index and finding copies", harness.measure([AKIN, "refit", "--db", db]))
    harness.show("Catalogue: MB", f"{harness.folder_bytes(db) / 1e6:.0f}")
