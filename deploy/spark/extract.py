"""Spreads `akin extract` over a Spark cluster, with one task and one part file for each shard.

    spark-submit deploy/spark/extract.py /mnt/music/tracks.csv /mnt/parts --shards 1000
    akin merge /mnt/parts

Every executor needs akin, and the list, the music and the parts' folder at the same paths. Other
options, such as --excerpt, are passed on to `akin extract`.
"""

import argparse
import subprocess
from pathlib import Path

from pyspark import SparkContext


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("list", type=Path, help="a table or list of audio files")
    parser.add_argument("parts", type=Path, help="the folder for the part files")
    parser.add_argument("--shards", type=int, required=True, help="about one for 1,000 files")
    parser.add_argument("--akin", default="akin", help="the program's path on the executors")
    parser.add_argument("--resume", action="store_true", help="keep the parts that are up to date")
    options, passed_on = parser.parse_known_args()

    shards: int = options.shards
    if shards < 1:
        parser.error("--shards must be 1 or more")
    parts = [options.parts.absolute() / f"{i:06}-of-{shards}.part" for i in range(shards)]
    earlier = set(options.parts.absolute().glob("*.part"))
    if earlier and not (options.resume and earlier.issubset(parts)):
        parser.error(f"{options.parts} has parts already: give --resume and the same --shards")
    command = [options.akin, "extract", options.list.absolute(), *passed_on]
    if options.resume:
        command.append("--resume")

    with SparkContext(appName="akin extract") as spark:
        jobs = spark.getConf().get("spark.task.cpus", "1")

        # A part appears whole or not at all, so Spark may repeat a task, or run it twice at once.
        def extract(task: tuple[int, Path]) -> None:
            shard, part = task
            own = ["--shard", f"{shard}/{shards}", "--output", str(part), "--jobs", str(jobs)]
            run = subprocess.run([*command, *own], stderr=subprocess.PIPE, errors="replace")
            if run.returncode != 0:
                raise RuntimeError(
                    f"shard {shard} ended with {run.returncode}: {run.stderr[-2000:]}"
                )

        spark.parallelize(list(enumerate(parts)), shards).foreach(extract)


if __name__ == "__main__":
    main()
