"""Soaks a server in queries, adds and removes, with a refit midway; then kills it again and again.

It fails on any failed call, any removed track in an answer, or any acknowledged write that is lost.
"""

import argparse
import http.client
import itertools
import os
import random
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harness
from bench_ingest import make_clips
from harness import AKIN
from served import Client, Server

LASTING_TRACKS = 200
PASSING_TRACKS = 100
READERS = 3


class Writer:
    """Adds tracks and removes the oldest, and remembers what the server acknowledged."""

    def __init__(self, clips: list[Path]) -> None:
        self.clips = clips
        self.numbers = itertools.count()
        self.present: list[str] = []
        self.removed_at: dict[str, float] = {}

    def write(self, client: Client) -> None:
        number = next(self.numbers)
        track_id = f"live-{number}"
        audio = self.clips[number % len(self.clips)].read_bytes()
        client.call(f"Catalog/AddTrack?id={track_id}", audio)
        self.present.append(track_id)
        if len(self.present) > PASSING_TRACKS:
            oldest = self.present.pop(0)
            client.call("Catalog/RemoveTracks", {"ids": [oldest]})
            self.removed_at[oldest] = time.monotonic()


def query(client: Client, seed: str, writer: Writer) -> None:
    call = "Search/FindVersions" if random.random() < 0.05 else "Search/FindSimilar"
    asked_at = time.monotonic()
    matches = client.call(call, {"seeds": [{"track_id": seed}], "k": 20})["matches"]
    if len(matches) != 20:
        raise SystemExit(f"{call} gave {len(matches)} matches")
    for track_id in (match["track"]["id"] for match in matches):
        if writer.removed_at.get(track_id, asked_at) < asked_at:
            raise SystemExit(f"{call} returned {track_id} after its removal")


def soak(db: Path, writer: Writer, seconds: float) -> None:
    with Server(db) as server, ThreadPoolExecutor(READERS + 1) as pool:
        seeds = server.client().track_ids()
        end = time.monotonic() + seconds

        def repeat(step: Callable[[Client], None], pause_seconds: float) -> list[float]:
            client, times = server.client(), []
            while (start := time.monotonic()) < end:
                step(client)
                times.append(time.monotonic() - start)
                time.sleep(pause_seconds)
            return times

        def ask(client: Client) -> None:
            query(client, random.choice(seeds), writer)

        writes = pool.submit(repeat, writer.write, 0.2)
        reads = [pool.submit(repeat, ask, 0.02) for _ in range(READERS)]
        megabytes = []
        for tenth in range(10):
            if tenth == 5:
                subprocess.run([AKIN, "refit", "--db", db], check=True)
            time.sleep(seconds / 10)
            pages = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1])
            megabytes.append(round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6))
        times = [taken for reader in reads for taken in reader.result()]
        print(f"{len(times)} queries, the slowest {max(times):.2f} s; {len(writes.result())} adds")
        print(f"{len(writer.removed_at)} removes; resident MB, each tenth: {megabytes}")


def kill_repeatedly(db: Path, writer: Writer, kills: int) -> None:
    moments = random.Random(1)
    for kill in range(kills + 1):
        with Server(db) as server:
            client = server.client()
            stored = set(client.track_ids())
            if wrong := (set(writer.present) - stored) | (stored & set(writer.removed_at)):
                raise SystemExit(f"after {kill} kills, writes were lost for {sorted(wrong)}")
            threading.Timer(moments.uniform(0.1, 1.5), server.process.kill).start()
            try:
                while True:
                    writer.write(client)
            except OSError, ValueError, http.client.HTTPException:
                server.process.wait()
    print(f"{kills} kills lost none of the acknowledged writes")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench live", description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--kills", type=int, default=50)
    options = parser.parse_args()

    harness.build("akin")
    clips = make_clips(500)
    with tempfile.TemporaryDirectory() as scratch:
        db = Path(scratch)
        subprocess.run([AKIN, "index", *clips[:LASTING_TRACKS], "--db", db], check=True)
        writer = Writer(clips[LASTING_TRACKS:])
        soak(db, writer, 60 * options.minutes)
        kill_repeatedly(db, writer, options.kills)


if __name__ == "__main__":
    main()
