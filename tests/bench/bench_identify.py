"""Measures `akin identify` and `duplicates` on real music, alone or among synthetic songs.

The catalogue is Debian's music and that in the folders given. The snippets and the mix are those
of tests/eval/make_snippets.py.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

import harness
import synthetic
from harness import AKIN, ROOT, measure, output_of, show
from served import Server

SONG_SECONDS = 240
SNIPPET_SETS = ("room-5", "room-10", "hall-5", "hall-10", "strangers-5", "strangers-10")

Json = dict[str, Any]


def audio_in(folders: list[Path]) -> list[Path]:
    paths = (path for folder in folders for path in folder.resolve().iterdir())
    return sorted(path for path in paths if path.suffix != ".csv")


def listed(paths: list[Path], file: Path) -> Path:
    file.write_text("".join(f"{path}\n" for path in paths))
    return file


def rows_of(table: Path) -> list[dict[str, str]]:
    with table.open() as file:
        return list(csv.DictReader(file))


def akin(db: Path, *arguments: str | Path) -> list[Json]:
    lines = output_of([AKIN, "--db", db, "--log-level", "error", "--json", *arguments])
    return [json.loads(line) for line in lines.splitlines()]


def show_names(title: str, folder: Path, names: dict[str, list[str]]) -> None:
    """`names` has the paths of the tracks that were named in each snippet."""
    truth = rows_of(folder / "truth.csv")
    right = sum(row["source"] in names[row["path"]] for row in truth)
    wrong = sum(name != row["source"] for row in truth for name in names[row["path"]])
    show(f"{title}, {folder.name}, of {len(truth)}: named; wrong names", f"{right}; {wrong}")


def measure_snippets(db: Path, sets: Path) -> None:
    for name in SNIPPET_SETS:
        answers = akin(db, "identify", sets / name)
        names = {Path(a["path"]).name: [p["track"]["path"] for p in a["plays"]] for a in answers}
        show_names("akin", sets / name, names)
    snippets = audio_in([sets / "room-5"])
    cost = measure([AKIN, "--db", db, "identify", *snippets])
    show("akin, a 5 s snippet: CPU ms", f"{1000 * cost.cpu_seconds / len(snippets):.1f}")
    with Server(db) as server:
        client, milliseconds = server.client(), []
        for snippet in snippets:
            start = time.perf_counter()
            client.call("Search/Identify", snippet.read_bytes())
            milliseconds.append(1000 * (time.perf_counter() - start))
        show("The same over HTTP: median ms", f"{median(milliseconds):.1f}")


def is_of(play: Json, row: dict[str, str]) -> bool:
    start = float(row["start_seconds"])
    overlaps = (
        -play["length_seconds"] < play["start_seconds"] - start < float(row["length_seconds"])
    )
    return bool(play["track"]["path"] == row["source"] and overlaps)


def measure_mix(db: Path, folder: Path) -> None:
    truth = rows_of(folder / "truth.csv")
    plays = akin(db, "identify", folder / "mix.wav")[0]["plays"]
    starts = [
        [p["start_seconds"] - float(r["start_seconds"]) for p in plays if is_of(p, r)]
        for r in truth
    ]
    placed = sum(len(errors) == 1 and abs(errors[0]) <= 3 for errors in starts)
    false = sum(not any(is_of(play, row) for row in truth) for play in plays)
    figures = f"{sum(map(bool, starts))}; {placed}; {false}"
    show(f"The mix, of {len(truth)} plays: found; once and within 3 s; false", figures)
    cost = measure([AKIN, "--db", db, "identify", folder / "mix.wav"])
    show("Its time: s; peak MB", f"{cost.wall_seconds:.1f}; {cost.peak_bytes / 1e6:.0f}")


def measure_audfprint(command: list[str], known: Path, sets: Path, scratch: Path) -> None:
    common = ["--dbase", str(scratch / "audfprint.pklz"), "--density", "100", "--list"]
    cost = measure([*command, "new", "--continue-on-error", *common, known])
    show("audfprint, indexing: CPU s", f"{cost.cpu_seconds:.0f}")
    match = [*command, "match", *common, "--shifts", "4", "--min-count", "5", "--opfile"]
    for name in SNIPPET_SETS[:4]:
        report, snippets = scratch / "matches", audio_in([sets / name])
        cost = measure([*match, report, listed(snippets, scratch / "snippets")])
        names: dict[str, list[str]] = {snippet.name: [] for snippet in snippets}
        for snippet, track in re.findall(r"Matched (\S+) .*? as (.*?) at ", report.read_text()):
            names[Path(snippet).name].append(track)
        show_names("audfprint", sets / name, names)
        show("Each: CPU ms", f"{1000 * cost.cpu_seconds / len(snippets):.0f}")


def measure_copies(db: Path, made: Path) -> None:
    folders = [made.resolve() / name for name in ("copies", "noisy")]
    akin(db, "index", *folders)
    groups = [{track["path"] for track in group["tracks"]} for group in akin(db, "duplicates")]
    sources: dict[str, str] = {}
    for folder in folders:
        own = {str(folder / r["path"]): r["source"] for r in rows_of(folder / "metadata.csv")}
        grouped = sum(any({*pair} <= group for group in groups) for pair in own.items())
        show(f"Grouped with their sources, of {len(own)} in {folder.name}", str(grouped))
        sources |= own
    for group in groups:
        if len(originals := {sources.get(path, path) for path in group}) > 1:
            show("Also grouped", ", ".join(sorted(Path(path).name for path in originals)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench identify", description=__doc__)
    synthetic.add_options(parser, 0)
    parser.add_argument("--strangers", nargs="+", type=Path, required=True, help="other music")
    parser.add_argument("--audfprint", nargs=2, metavar=("PYTHON", "AUDFPRINT.PY"))
    parser.add_argument("--copies", type=Path, help="from `make_match_sets.py OUT copies noisy`")
    options = parser.parse_args()

    harness.build("akin")
    with synthetic.workspace(options.keep) as folder:
        db, sets = folder / "catalogue", folder / "sets"
        known = listed([*audio_in(options.music), *harness.debian_music()], folder / "known")
        if not db.exists():
            cost = measure([AKIN, "--db", db, "index", *known.read_text().splitlines()])
            show("akin, indexing: CPU s", f"{cost.cpu_seconds:.0f}")
            if options.tracks > 0:
                synthetic.load(db, synthetic.sample_real_music(), options.tracks, SONG_SECONDS)
        if not sets.exists():
            strangers = listed(audio_in(options.strangers), folder / "strangers")
            maker = ROOT / "tests/eval/make_snippets.py"
            subprocess.run([sys.executable, maker, known, strangers, sets], check=True)
        harness.read_through(db)
        measure_snippets(db, sets)
        measure_mix(db, sets / "mix")
        if options.audfprint:
            measure_audfprint(options.audfprint, known, sets, folder)
        if options.copies:
            measure_copies(db, options.copies)


if __name__ == "__main__":
    main()
