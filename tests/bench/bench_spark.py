"""Runs deploy/spark/extract.py on a local cluster of two executors, and kills one midway.

Fails unless the merged parts give the same tracks, fingerprints and model as `akin index`.
Needs pyspark, with `spark-submit` on the PATH and SPARK_HOME set.
"""

import argparse
import contextlib
import csv
import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import harness
from harness import AKIN, ROOT

SHARDS = 12
CONTENT = [
    """SELECT id, path, size, modified_ns, audio_hash, codec, bit_rate, damaged, duration_seconds,
              tempo_bpm, key, p.blocks, h.blocks
       FROM tracks JOIN files USING (file) JOIN pooled_fingerprints p USING (row)
                   JOIN harmony_fingerprints h USING (row)""",
    "SELECT id, name, given, value FROM metadata JOIN tracks USING (row)",
    "SELECT path, skip_reason FROM files",
    "SELECT id FROM model",
]


def content_of(db: Path) -> list[set[Any]]:
    with contextlib.closing(sqlite3.connect(db / "catalog.sqlite")) as connection:
        return [set(connection.execute(query)) for query in CONTENT]


def descendants(pid: int) -> list[int]:
    found: list[int] = []
    with contextlib.suppress(OSError):  # It has just ended.
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in map(int, listing.read_text().split()):
                found += [child, *descendants(child)]
    return found


def descendants_running(pid: int, words: bytes) -> list[int]:
    found = []
    for process in descendants(pid):
        with contextlib.suppress(OSError):
            if words in Path(f"/proc/{process}/cmdline").read_bytes():
                found.append(process)
    return found


def kill_busy_executor(job: subprocess.Popen[bytes], parts: Path) -> None:
    """With all that it has started, as when its machine fails."""
    while job.poll() is None:
        time.sleep(0.05)
        if len(list(parts.glob("*.part"))) < SHARDS // 3:
            continue
        for executor in descendants_running(job.pid, b"CoarseGrainedExecutorBackend"):
            if descendants_running(executor, b"akin-worker"):
                for process in [executor, *descendants(executor)]:
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(process, signal.SIGKILL)
                return


def run_job(table: Path, parts: Path, log: Path) -> None:
    cluster = ["--master", "local-cluster[2,1,1024]", "--conf", "spark.ui.enabled=false"]
    arguments = [table, parts, "--shards", str(SHARDS), "--akin", AKIN]
    with (
        log.open("w") as errors,
        subprocess.Popen(
            ["spark-submit", *cluster, ROOT / "deploy/spark/extract.py", *map(str, arguments)],
            env={"SPARK_SCALA_VERSION": "2.13", **os.environ, "SPARK_LOCAL_IP": "127.0.0.1"},
            stderr=errors,
        ) as job,
    ):
        kill_busy_executor(job, parts)
    if job.returncode != 0 or "Lost task" not in log.read_text():
        sys.exit(f"{log.read_text()}\nthe job failed, or lost no task")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=60, help="how many of Debian's pieces")
    files = harness.debian_music()[: parser.parse_args().files]
    harness.build("akin")

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        table = scratch / "tracks.csv"
        with table.open("w", newline="") as out:
            rows = [(path, f"track-{n}", path.parent.name) for n, path in enumerate(files)]
            csv.writer(out).writerows([("path", "id", "folder"), *rows])

        run_job(table, scratch / "parts", scratch / "spark.log")
        harness.output_of([AKIN, "merge", scratch / "parts", "--db", scratch / "merged"])
        harness.output_of([AKIN, "index", *files, "--metadata", table, "--db", scratch / "indexed"])
        merged = content_of(scratch / "merged")
        if merged != content_of(scratch / "indexed"):
            sys.exit("the catalogues differ")
        print(
            f"With an executor killed, {len(merged[0])} tracks are the same as from `akin index`."
        )


if __name__ == "__main__":
    main()
