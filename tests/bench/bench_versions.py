"""Measures `versions`, `duplicates` and `neighbors` on real music, hidden among synthetic songs.

A folder's metadata.csv is used, and tracks that share a `work` there are taken as versions. With
--tracks, the other real music serves only as a model.
"""

import argparse
import csv
import itertools
import json
import random
import subprocess
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, quantiles
from typing import Any

import harness
import synthetic
from bench_serve import in_turns, requests_for, throughput
from harness import AKIN, measure, show
from served import Client, Server

SONG_SECONDS = 240
QUERIES = 100

Json = dict[str, Any]


def json_lines(db: Path, command: str) -> list[Json]:
    return list(
        map(json.loads, harness.output_of([AKIN, command, "--json", "--db", db]).splitlines())
    )


def time_calls(name: str, client: Client, call: str, requests: Sequence[Json]) -> None:
    client.call(call, requests[0])  # An index opens on first use.
    milliseconds = []
    for request in requests:
        start = time.perf_counter()
        client.call(call, request)
        milliseconds.append(1000 * (time.perf_counter() - start))
    cuts = quantiles(milliseconds, n=20, method="inclusive")
    show(f"{name}: median ms; 95%", f"{cuts[9]:.1f}; {cuts[18]:.1f}")


def measure_covers(
    client: Client, tracks: Sequence[Json], songs: Sequence[str], count: int
) -> None:
    """A query leaves out the synthetic tracks that were made from its own work."""
    work_of = {t["path"]: t["attributes"]["work"] for t in tracks if "work" in t["attributes"]}
    performances = Counter(work_of.values())
    requests, ranks, flags, misled = [], [], Counter[bool](), 0
    for track in tracks:
        work = work_of.get(track["path"])
        if work is None or performances[work] < 2:
            continue
        own = [song for song, path in enumerate(songs) if work_of.get(path) == work]
        masked = [str(number) for song in own for number in range(song, count, len(songs))]
        request = {"seeds": [{"track_id": track["id"]}], "k": 30, "filter": {"exclude_ids": masked}}
        requests.append(request)
        matches = client.call("Search/FindVersions", request)["matches"]
        right = [work_of.get(match["track"]["path"]) == work for match in matches]
        ranks.append(right.index(True) + 1 if any(right) else float("inf"))
        flagged = list(itertools.compress(right, (match["is_version"] for match in matches)))
        flags.update(flagged)
        misled += not all(flagged)
    if ranks:
        time_calls("`versions` of a cover", client, "Search/FindVersions", requests)
        show(f"True version first, of {len(ranks)}", str(ranks.count(1)))
        show("Mean reciprocal rank", f"{mean(1 / rank for rank in ranks):.3f}")
        figures = f"{flags[True]}; {flags[False]}; {misled}"
        show("Flagged: true; false; queries with a false flag", figures)


def measure_lifts(client: Client, tracks: Sequence[Json]) -> None:
    covers = [track for track in tracks if "work" in track["attributes"]]
    lifted = []
    for seed, other in itertools.permutations(covers, 2):
        if seed["attributes"]["work"] == other["attributes"]["work"]:
            request = {
                "seeds": [{"track_id": seed["id"]}],
                "filter": {"only": {"ids": [other["id"]]}},
                "variety": {"keep_duplicates": True},
            }
            refined, plain = (
                client.call("Search/FindSimilar", {**request, "no_refine": no_refine})["matches"]
                for no_refine in (False, True)
            )
            lifted.append(refined[0]["score"] > plain[0]["score"])
    show(f"True pairs that refinement lifts, of {len(lifted)}", str(sum(lifted)))


def measure_throughput(server: Server, ids: Sequence[str]) -> None:
    default, plain = in_turns(
        throughput(server, requests_for(ids)), throughput(server, requests_for(ids, no_refine=True))
    )
    figures = f"{default:.0f}; {plain:.0f}; {plain / default:.1f}x"
    show("`similar`, a second; with `--no-refine`; ratio", figures)


def measure_duplicates(db: Path, tracks: Sequence[Json]) -> None:
    """A planted copy has the title of its original."""
    titles = Counter(track["title"] for track in tracks if track["codec"] == "synthetic")
    planted = {title for title, count in titles.items() if count > 1}
    groups = [
        [track["title"] for track in group["tracks"]] for group in json_lines(db, "duplicates")
    ]
    found = {
        title for group in groups for title in planted.intersection(group) if group.count(title) > 1
    }
    wrong = sum(len(set(group)) > 1 and not titles.keys().isdisjoint(group) for group in groups)
    show(f"Planted duplicates found, of {len(planted)}; wrong groups", f"{len(found)}; {wrong}")


def index_real_music(db: Path, folders: Sequence[Path], only_covers: bool) -> None:
    if not only_covers:
        measure([AKIN, "index", *harness.debian_music(), "--db", db])
    for folder in folders:
        table = folder / "metadata.csv"
        columns = next(csv.reader(table.read_text().splitlines())) if table.exists() else []
        labels: harness.Command = ["--metadata", table] if columns else []
        if "work" in columns or not only_covers:
            measure([AKIN, "index", folder, *labels, "--db", db])


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench versions", description=__doc__)
    synthetic.add_options(parser, 0)
    parser.add_argument("--neighbors", action="store_true", help="also time `akin neighbors`")
    options = parser.parse_args()

    harness.build("akin", "align_speed", "drive_server", "resemblance", "synthesise")
    pieces = (path for path in harness.debian_music() if harness.duration_seconds(path) > 240)
    subprocess.run([harness.BUILD / "tests/align_speed", *itertools.islice(pieces, 8)], check=True)
    with synthetic.workspace(options.keep) as folder:
        db, songs = folder / "catalogue", []
        is_new = not db.exists()
        if is_new:
            index_real_music(db, options.music, only_covers=options.tracks > 0)
        if options.tracks > 0:
            sample = synthetic.sample_real_music(options.music)
            subprocess.run([harness.BUILD / "tests/resemblance", sample], check=True)
            songs = synthetic.write_part(sample, SONG_SECONDS, range(0), folder / "empty.part")
            if is_new:
                synthetic.load(db, sample, options.tracks, SONG_SECONDS)
        tracks = json_lines(db, "tracks")
        measure_duplicates(db, tracks)
        harness.read_through(db)
        with Server(db) as server:
            client = server.client()
            chosen = random.Random(1).sample(tracks, QUERIES)
            seeds = [{"seeds": [{"track_id": track["id"]}]} for track in chosen]
            unrefined = [{**request, "no_refine": True} for request in seeds]
            time_calls("`versions`", client, "Search/FindVersions", seeds)
            time_calls("`similar`", client, "Search/FindSimilar", seeds)
            time_calls("`similar --no-refine`", client, "Search/FindSimilar", unrefined)
            measure_throughput(
                server, random.Random(1).choices([t["id"] for t in tracks], k=20_000)
            )
            client = server.client()  # The server has closed the idle one.
            measure_lifts(client, tracks)
            measure_covers(client, tracks, songs, options.tracks)
            show("The server's peak resident memory: MB", f"{server.peak_bytes() / 1e6:.0f}")
        for extra in (["--no-refine"], []) if options.neighbors else ():
            harness.read_through(db)
            cost = measure([AKIN, "neighbors", "-k", "10", *extra, "--db", db])
            show(f"`{' '.join(['neighbors -k 10', *extra])}`: s", f"{cost.wall_seconds:.0f}")


if __name__ == "__main__":
    main()
