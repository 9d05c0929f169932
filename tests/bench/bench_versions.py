"""Times `versions` and `similar` by id in a running server, and the alignment of two songs."""

import argparse
import itertools
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import quantiles
from typing import Any

import harness
from harness import AKIN
from served import Client, Server

QUERIES = 100


def report(name: str, client: Client, call: str, requests: list[dict[str, Any]]) -> None:
    client.call(call, requests[0])  # An index opens on first use.
    milliseconds = []
    for request in requests:
        start = time.perf_counter()
        client.call(call, request)
        milliseconds.append(1000 * (time.perf_counter() - start))
    cuts = quantiles(milliseconds, n=20, method="inclusive")
    print(f"{name:22} median {cuts[9]:6.1f} ms, 95% {cuts[18]:6.1f} ms")


def long_pieces() -> list[Path]:
    pieces = (path for path in harness.debian_music() if harness.duration_seconds(path) > 240)
    return list(itertools.islice(pieces, 8))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench versions", description=__doc__)
    parser.add_argument("music", nargs="*", type=Path, help="to index beside Debian's music")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the catalogue")
    options = parser.parse_args()

    harness.build("akin", "align_speed")
    subprocess.run([harness.BUILD / "tests/align_speed", *long_pieces()], check=True)
    with tempfile.TemporaryDirectory() as scratch:
        db = options.keep or Path(scratch)
        music = [*harness.debian_music(), *options.music]
        subprocess.run([AKIN, "index", *music, "--db", db, "--log-level", "error"], check=True)
        with Server(db) as server:
            client = server.client()
            ids = client.track_ids()
            print(f"{len(ids)} tracks, {QUERIES} seeds, over HTTP")
            seeds = [{"seeds": [{"track_id": i}]} for i in random.Random(1).sample(ids, QUERIES)]
            unrefined = [{**request, "no_refine": True} for request in seeds]
            report("versions", client, "Search/FindVersions", seeds)
            report("similar", client, "Search/FindSimilar", seeds)
            report("similar --no-refine", client, "Search/FindSimilar", unrefined)


if __name__ == "__main__":
    main()
