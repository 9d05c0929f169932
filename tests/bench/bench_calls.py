"""Times each query and write on a catalogue: by the command alone, through gRPC, and over HTTP.

It adds one track and removes it again, so give it a catalogue that another benchmark has kept.
"""

import argparse
import base64
import functools
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import harness
from bench_ingest import make_clips
from harness import AKIN, measure, show
from served import Client, Server

Json = dict[str, Any]

# A name, the command's arguments if there is a command, the call, and its request.
Case = tuple[str, list[str], str, Json]


def milliseconds(action: Callable[[], object]) -> str:
    """The median of three runs, after one that is not counted."""
    taken = []
    for _ in range(4):
        start = time.perf_counter()
        action()
        taken.append(1000 * (time.perf_counter() - start))
    return f"{median(taken[1:]):.1f}"


def cases(tracks: list[Json], clip: Path) -> list[Case]:
    ids = [track["id"] for track in tracks]
    artist = tracks[0]["artists"][0]
    name = f"{artist} {tracks[0]['title']}"
    a, b = ids[0], ids[-1]
    seeds = [{"track_id": track_id} for track_id in ids]
    one = {"seeds": seeds[:1]}
    upload = {"seeds": [{"audio": base64.b64encode(clip.read_bytes()).decode()}]}
    similar, playlist = "Search/FindSimilar", "Search/MakePlaylist"
    radio = {**one, "keep_missing": True}
    path = ["playlist", a, "--keep-missing", "--to", b]
    return [
        ("`similar`", ["similar", a], similar, one),
        (
            "`similar --no-refine`",
            ["similar", a, "--no-refine"],
            similar,
            {**one, "no_refine": True},
        ),
        ("`similar -k 1000`", ["similar", a, "-k", "1000"], similar, {**one, "k": 1000}),
        ("`similar`, 20 seeds", ["similar", *ids[:20]], similar, {"seeds": seeds[:20]}),
        ("`similar`, a 30 s MP3", ["similar", str(clip)], similar, upload),
        (
            "A batch of 100",
            [],
            "Search/FindSimilarBatch",
            {"requests": [{"seeds": [s]} for s in seeds]},
        ),
        (
            "`similar --facet`",
            ["similar", a, "--facet", "timbre"],
            similar,
            {**one, "facet": "TIMBRE"},
        ),
        (
            "`similar artist:NAME`",
            ["similar", f"artist:{artist}"],
            similar,
            {"seeds": [{"artist": artist}]},
        ),
        (
            "`similar --group artist`",
            ["similar", a, "--group", "artist"],
            similar,
            {**one, "group": "ARTIST"},
        ),
        (
            "`tracks --values artist`",
            ["tracks", "--values", "artist"],
            "Catalog/ListValues",
            {"column": "artist"},
        ),
        ("`tracks --columns`", ["tracks", "--columns"], "Catalog/ListValues", {}),
        ("`versions`", ["versions", a], "Search/FindVersions", one),
        ("`compare`", ["compare", a, b], "Search/Compare", {"a": seeds[0], "b": seeds[-1]}),
        ("`playlist`", ["playlist", a, "--keep-missing"], playlist, radio),
        ("`playlist --to`", path, playlist, {**radio, "to": seeds[-1]}),
        ("`duplicates`; its first page", ["duplicates"], "Search/ListDuplicates", {}),
        ("`tracks WORDS`", ["tracks", name], "Catalog/ListTracks", {"words": name}),
        ("`status`", ["status"], "Catalog/GetStatus", {}),
        (
            "`update`",
            ["update", a, "mood="],
            "Catalog/UpdateTrack",
            {"id": a, "metadata": {"mood": ""}},
        ),
    ]


def add_query_and_remove(client: Client, clip: Path) -> None:
    client.call("Catalog/AddTrack?id=benchmark", clip.read_bytes())
    client.call("Search/FindSimilar", {"seeds": [{"track_id": "benchmark"}]})
    client.call("Catalog/RemoveTracks", {"ids": ["benchmark"]})


def time_whole_catalogue_commands(db: Path) -> None:
    with tempfile.TemporaryDirectory(dir=db.parent) as scratch:
        for command in (
            ["styles"],
            ["export", f"{scratch}/export"],
            ["check"],
            ["backup", f"{scratch}/backup"],
            ["eval", "--seeds", "10000"],
        ):
            cost = measure([AKIN, *command, "--db", db])
            show(f"`{command[0]}`: s; CPU s", f"{cost.wall_seconds:.1f}; {cost.cpu_seconds:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench calls", description=__doc__)
    parser.add_argument("db", type=Path, help="the catalogue")
    parser.add_argument("--whole", action="store_true", help="also time what reads every track")
    options = parser.parse_args()
    db = options.db

    harness.build("akin")
    clip = make_clips(100)[0]
    harness.read_through(db)
    with Server(db) as server:
        client = server.client()
        tracks = client.call("Catalog/ListTracks", {})["tracks"]
        show("Milliseconds", "The command alone | With `--server` | HTTP")
        for name, arguments, call, request in cases(tracks, clip):
            times = [
                milliseconds(functools.partial(measure, [AKIN, *arguments, *place]))
                if arguments
                else ""
                for place in (["--db", str(db)], ["--server", server.grpc_address])
            ]
            times.append(milliseconds(functools.partial(server.client().call, call, request)))
            show(name, " | ".join(times))
        writing = milliseconds(functools.partial(add_query_and_remove, server.client(), clip))
        show("Add a 30 s MP3, ask about it, remove it", f"| | {writing}")
    if options.whole:
        time_whole_catalogue_commands(db)


if __name__ == "__main__":
    main()
