"""Measures `akin serve` on a large catalogue of synthetic 30 s clips, beside pgvector and FAISS."""

import argparse
import functools
import json
import random
import sqlite3
import subprocess
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import harness
import numpy as np
import synthetic
from bench_ingest import make_clips
from harness import AKIN, BUILD, measure, show
from pgvector_peer import Pgvector
from recall import ExactSearch, K, least_breadth, recall
from served import Server

Request = dict[str, Any]

CLIP_SECONDS = 30
SMALL_TRACKS = 10_000
SEEDS = 1000
CLIENTS = 8
SECONDS = 6

# The peers search only as widely as this needs, even if akin's recall is higher.
PEERS_RECALL = 0.98

# A filter's name, the metadata that it tests, and how many of its values are tried.
FILTERS = [
    ("10%", "region", 5),
    ("1%", "label", 10),
    ("0.01%", "series", 200),
    ("a genre, which follows the sound", "genre", 10),
]


class Load(NamedTuple):
    a_second: float
    median_ms: float
    p99_ms: float


def drive(server: Server, requests: Sequence[Request], *load: float | str) -> Load:
    """`load` is the clients, the rate, the seconds, and perhaps "random"."""
    command: harness.Command = [BUILD / "tests/drive_server", server.grpc_address, *map(str, load)]
    lines = "\n".join(map(json.dumps, requests))
    return Load(*map(float, harness.output_of(command, lines).split()))


def throughput(server: Server, requests: Sequence[Request]) -> Callable[[], float]:
    return lambda: drive(server, requests, CLIENTS, 0, SECONDS).a_second


def in_turns(*measures: Callable[[], float]) -> list[float]:
    """The median of three runs of each. They take turns, since a machine's speed drifts."""
    turns = [[run() for run in measures] for _ in range(3)]
    return list(map(median, zip(*turns, strict=True)))


def requests_for(ids: Sequence[str], **fields: Any) -> list[Request]:
    return [{"seeds": [{"track_id": track_id}], "k": K, **fields} for track_id in ids]


def plain_requests(exact: ExactSearch) -> list[Request]:
    """Those whose exact answers are known: no refinement, and copies count as any other track."""
    ids = [exact.ids[seed] for seed in exact.seeds]
    return requests_for(ids, no_refine=True, variety={"keep_duplicates": True})


def recall_of(
    server: Server, exact: ExactSearch, requests: Sequence[Request], truth: list[set[int]]
) -> float:
    client = server.client()
    answers = (client.call("Search/FindSimilar", request)["matches"] for request in requests)
    return recall(truth, ([exact.place_of[m["track"]["id"]] for m in found] for found in answers))


def measure_filters(server: Server, db: Path, exact: ExactSearch) -> None:
    for name, column, value_count in FILTERS:
        requests, truth = plain_requests(exact)[:200], []
        by_value = exact.places_by_value(db, column)
        for turn, value in enumerate(sorted(by_value)[:value_count]):
            queries = range(turn * 200 // value_count, (turn + 1) * 200 // value_count)
            truth += exact.nearest(queries, by_value[value])
            for query in queries:
                requests[query]["filter"] = {"attributes": [{"name": column, "values": [value]}]}
        requests = requests[: len(truth)]
        found = recall_of(server, exact, requests, truth)
        refined = [{**request, "no_refine": False} for request in requests]
        times = [f"{drive(server, kind, 1, 0, 3).median_ms:.2f}" for kind in (requests, refined)]
        show(
            f"Filter keeps {name}: recall; median ms, unrefined; refined",
            f"{found:.3f}; " + "; ".join(times),
        )


def measure_load(server: Server, ids: Sequence[str]) -> None:
    full = drive(server, requests_for(ids), CLIENTS, 0, SECONDS)
    show("Default query: a second", f"{full.a_second:.0f}")
    for rate in (full.a_second / 2, 350):
        for spacing in ([], ["random"]):
            load = drive(server, requests_for(ids), 4 * CLIENTS, rate, SECONDS, *spacing)
            name = f"At {rate:.0f} a second, {'at random' if spacing else 'evenly'}: median ms; p99"
            show(name, f"{load.median_ms:.2f}; {load.p99_ms:.2f}")


def measure_filter_under_writes(server: Server, ids: Sequence[str]) -> None:
    """A track is added and removed as fast as the server takes it."""
    in_region = {"attributes": [{"name": "region", "values": [region_of(server, ids[0])]}]}
    requests = requests_for(ids, filter=in_region)
    clip, client = make_clips(100)[0].read_bytes(), server.client()
    quiet = drive(server, requests, 1, 0, 5).median_ms
    with ThreadPoolExecutor() as pool:
        load = pool.submit(drive, server, requests, 1, 0, 5)
        while not load.done():
            client.call("Catalog/AddTrack?id=benchmark", clip)
            client.call("Catalog/RemoveTracks", {"ids": ["benchmark"]})
    busy = load.result().median_ms
    figures = f"{quiet:.2f}; {busy:.2f}; {busy / quiet:.2f}x"
    show("Filtered median ms: quiet; while tracks are added; ratio", figures)


def region_of(server: Server, track_id: str) -> str:
    return str(server.client().call("Catalog/GetTrack", {"id": track_id})["attributes"]["region"])


def load_release(program: Path, db: Path, sample: Path, tracks: int, ours: Path) -> None:
    """The same tracks as in `ours`. It is given their copies, which it would take long to find."""
    synthetic.merge_tracks(db, sample, tracks, CLIP_SECONDS, "--store-only", program=program)
    with closing(sqlite3.connect(db / "catalog.sqlite")) as database, database:
        database.execute("ATTACH ? AS ours", [str(ours / "catalog.sqlite")])
        database.execute("INSERT INTO copy_links SELECT * FROM ours.copy_links")
        database.execute("UPDATE catalog SET last_linked_row = track_count")
    measure([program, "refit", "--db", db])


def beside_release(server: Server, program: Path, db: Path, ids: Sequence[str]) -> None:
    harness.read_through(db)
    with Server(db, program=program) as other:
        ours, theirs = in_turns(*(throughput(one, requests_for(ids)) for one in (server, other)))
    figures = f"{ours:.0f}; {theirs:.0f}; {ours / theirs:.1f}x"
    show("Default query: a second; for the other release; ratio", figures)


def measure_growth(server: Server, ids: Sequence[str], small_db: Path) -> None:
    small_ids = list(map(str, random.Random(1).sample(range(SMALL_TRACKS), SMALL_TRACKS)))
    with Server(small_db) as small:
        for name, fields in (("default", {}), ("unrefined", {"no_refine": True})):
            large_ms, small_ms = (
                drive(one, requests_for(seeds, **fields), 1, 0, 3).median_ms
                for one, seeds in ((server, ids), (small, small_ids))
            )
            figures = f"{large_ms:.2f}; {small_ms:.2f}; {large_ms / small_ms:.2f}x"
            show(f"Median ms, {name}; at {SMALL_TRACKS:,} tracks; ratio", figures)


def beside_pgvector(
    programs: Path, server: Server, exact: ExactSearch, truth: list[set[int]]
) -> None:
    data = exact.vectors_file.parent / "pgvector"
    with Pgvector(programs, data, exact.vectors, exact.queries) as peer:
        recall_at = functools.cache(lambda breadth: recall(truth, peer.nearest(breadth)))
        breadth = least_breadth(recall_at, PEERS_RECALL, 1000)
        name = f"pgvector (ef_search {breadth}, recall {recall_at(breadth):.3f})"
        theirs, ours, idle = in_turns(
            lambda: peer.queries_a_second(breadth, CLIENTS, SECONDS),
            throughput(server, plain_requests(exact)),
            throughput(server, requests_for(["no such track"], skip_unknown_seeds=True)),
        )
    show(f"Unrefined, a second; {name}; ratio", f"{ours:.0f}; {theirs:.0f}; {ours / theirs:.1f}x")
    show("A call that has nothing to search for: a second", f"{idle:.0f}")


def beside_faiss(python: Path, db: Path, exact: ExactSearch, truth: list[set[int]]) -> None:
    folder = exact.vectors_file.parent
    np.save(folder / "queries.npy", exact.queries)
    files = [exact.vectors_file, folder / "queries.npy", folder / "hnsw.faiss"]
    command = [python, Path(__file__).with_name("faiss_peer.py"), *files]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:

        def search(breadth: int) -> tuple[float, float]:
            assert peer.stdout is not None
            print(breadth, file=peer.stdin, flush=True)
            milliseconds, nearest = json.loads(peer.stdout.readline())
            return milliseconds, recall(truth, nearest)

        breadth = least_breadth(lambda breadth: search(breadth)[1], PEERS_RECALL, 2000)
        theirs, found = search(breadth)
    ids = "\n".join(exact.ids[seed] for seed in exact.seeds)
    ours = float(harness.output_of([BUILD / "tests/search_speed", db], ids))
    name = f"IndexHNSWFlat (efSearch {breadth}, recall {found:.3f})"
    show(f"The search itself, ms; {name}; ratio", f"{ours:.3f}; {theirs:.3f}; {theirs / ours:.1f}x")


def measure_commands(db: Path, ids: Sequence[str], scratch: Path) -> None:
    times = [measure([AKIN, "similar", track_id, "--db", db]).wall_seconds for track_id in ids[:9]]
    show("`akin similar ID`, no server: s", f"{median(times):.2f}")
    clips = make_clips(100)
    listing = scratch / "clips.txt"
    listing.write_text("\n".join(map(str, clips)))
    analysis = measure([AKIN, "extract", listing, "-o", scratch / "clips.part"]).wall_seconds
    adding = measure([AKIN, "index", *clips, "--db", db]).wall_seconds
    measure([AKIN, "remove", *clips, "--db", db])
    show("`akin index` adding 100 files: s; their analysis", f"{adding:.1f}; {analysis:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench serve", description=__doc__)
    synthetic.add_options(parser, 100_000)
    parser.add_argument(
        "--postgres", type=Path, help="the bin folder of a PostgreSQL with pgvector"
    )
    parser.add_argument("--faiss", type=Path, help="a Python that has an AVX2 build of FAISS")
    parser.add_argument("--release", type=Path, help="the program of an earlier release")
    parser.add_argument("--draw", type=int, default=2, help="chooses the seeds; 1 was for tuning")
    options = parser.parse_args()

    harness.build("akin", "drive_server", "search_speed")
    sample = synthetic.sample_real_music(options.music)
    with synthetic.workspace(options.keep) as folder:
        db, small_db = folder / "catalogue", folder / "small"
        if not db.exists():
            synthetic.load(db, sample, options.tracks, CLIP_SECONDS)
        if not small_db.exists():
            synthetic.merge_tracks(small_db, sample, SMALL_TRACKS, CLIP_SECONDS)
        if options.release and not (folder / "released").exists():
            load_release(options.release, folder / "released", sample, options.tracks, db)
        exact = ExactSearch(db, folder, SEEDS, options.draw)
        truth = exact.nearest(range(SEEDS))
        ids = random.Random(options.draw).sample(exact.ids, min(len(exact.ids), 50_000))

        harness.read_through(db)
        start = time.perf_counter()
        with Server(db) as server:
            show("Start to serving: s", f"{time.perf_counter() - start:.2f}")
            found = recall_of(server, exact, plain_requests(exact), truth)
            show("Recall of the exact top 10", f"{found:.3f}")
            measure_filters(server, db, exact)
            measure_load(server, ids)
            measure_filter_under_writes(server, ids)
            measure_growth(server, ids, small_db)
            if options.release:
                beside_release(server, options.release, folder / "released", ids)
            if options.postgres:
                beside_pgvector(options.postgres, server, exact, truth)
            show("The server's peak resident memory: MB", f"{server.peak_bytes() / 1e6:.0f}")
        if options.faiss:
            beside_faiss(options.faiss, db, exact, truth)
        measure_commands(db, ids, folder)


if __name__ == "__main__":
    main()
