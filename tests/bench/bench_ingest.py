"""Times all of `akin index` on 256 kbps stereo MP3s, beside decoding alone and its peers."""

import argparse
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import harness
from harness import AKIN, BUILD, CACHE, Command, Cost, measure


def make_clips(count: int, seconds: int = 30) -> list[Path]:
    """Different stretches of Debian's music, spread over all of its pieces. They are cached."""
    folder = CACHE / f"clips-{count}-{seconds}"
    clips = [folder / f"{number:05}.mp3" for number in range(count)]
    if all(clip.exists() for clip in clips):
        return clips
    stretches = sorted(
        (start, piece)
        for piece in harness.debian_music()
        if "silence" not in piece.name
        for start in range(0, int(harness.duration_seconds(piece)) - seconds, seconds)
    )
    if len(stretches) < count:
        raise SystemExit(f"the music has only {len(stretches)} different clips")

    def encode(clip: Path, stretch: tuple[int, Path]) -> None:
        source: Command = ["-ss", str(stretch[0]), "-t", str(seconds), "-i", stretch[1]]
        encoding = ["-vn", "-ac", "2", "-ar", "44100", "-b:a", "256k", "-f", "mp3"]
        part = clip.with_suffix(".part")
        subprocess.run(["ffmpeg", "-v", "error", "-y", *source, *encoding, part], check=True)
        part.rename(clip)

    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(encode, clips, stretches))
    return clips


def index_command(scratch: str, clips: list[Path], jobs: int) -> Command:
    return [AKIN, "index", *clips, "--jobs", str(jobs), "--db", tempfile.mkdtemp(dir=scratch)]


def time_musly(musly: Path, scratch: str, clips: list[Path]) -> Cost:
    collection = Path(tempfile.mkdtemp(dir=scratch)) / "collection.musly"
    measure([musly, "-c", collection, "-n", "timbre"])
    return measure([musly, "-c", collection, "-x", "mp3", "-a", clips[0].parent])


def time_python(python: Path, peer: str, arguments: list[Path]) -> Cost:
    command: Command = [python, Path(__file__).with_name(peer), *arguments]
    seconds = float(harness.output_of(["env", "OPENBLAS_NUM_THREADS=1", *command]))
    return Cost(seconds, seconds)


def time_pretrained(python: Path, scratch: str, clips: list[Path]) -> dict[str, Cost]:
    def command(some: list[Path]) -> Command:
        return [*index_command(scratch, some, 1), "--pretrained", "recommended"]

    first = command(clips[:1])
    measure(first)  # It may have to fetch the network.
    weights = Path(first[-3]) / "network.onnx"
    return {
        "akin, pretrained": measure(command(clips)),
        "MusiCNN peer": time_python(python, "musicnn_peer.py", [weights, *clips]),
    }


def time_all(options: argparse.Namespace, scratch: str, clips: list[Path]) -> dict[str, Cost]:
    """Rounds take turns, so that a noisy spell on the machine falls on every program alike."""
    runs: dict[str, list[Cost]] = {}
    for _ in range(options.rounds):
        costs = {
            "decoding alone": measure([BUILD / "tests/decode_only", *clips]),
            "akin, 1 job": measure(index_command(scratch, clips, 1)),
            "akin, 2 jobs": measure(index_command(scratch, clips, 2)),
        }
        if options.musly:
            costs["Musly"] = time_musly(options.musly, scratch, clips)
        if options.librosa:
            costs["librosa"] = time_python(options.librosa, "librosa_peer.py", clips)
        if options.pretrained:
            costs |= time_pretrained(options.pretrained, scratch, clips)
        for name, cost in costs.items():
            runs.setdefault(name, []).append(cost)
    return {
        name: Cost(median(c.cpu_seconds for c in costs), median(c.wall_seconds for c in costs))
        for name, costs in runs.items()
    }


def report_footprint(scratch: str, clips: list[Path]) -> None:
    half = len(clips) // 2
    smaller, whole = index_command(scratch, clips[:half], 2), index_command(scratch, clips, 2)
    measure(smaller)
    print(f"peak memory, 2 jobs: {harness.peak_bytes(whole) / 1e6:.0f} MB")
    growth = harness.folder_bytes(Path(whole[-1])) - harness.folder_bytes(Path(smaller[-1]))
    print(f"catalogue growth: {growth / (len(clips) - half) / 1e3:.1f} KB a clip")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench ingest", description=__doc__)
    parser.add_argument("--clips", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=30, help="the length of each")
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    parser.add_argument("--musly", type=Path, help="a musly program to time as well")
    parser.add_argument("--librosa", type=Path, help="a Python that has librosa, to time as well")
    parser.add_argument(
        "--pretrained",
        type=Path,
        help="a Python that has librosa, onnx and onnxruntime, to time MusiCNN in it and in akin",
    )
    options = parser.parse_args()

    harness.build("akin", "decode_only")
    clips = make_clips(options.clips, options.seconds)
    with tempfile.TemporaryDirectory() as scratch:
        costs = time_all(options, scratch, clips)
        floor, akin = costs["decoding alone"], costs["akin, 2 jobs"]
        print(f"{len(clips)} clips        CPU ms a clip  x decoding  x akin  clips a second")
        for name, cost in costs.items():
            print(
                f"{name:17}{1000 * cost.cpu_seconds / len(clips):13.1f}"
                f"{cost.cpu_seconds / floor.cpu_seconds:12.2f}"
                f"{cost.cpu_seconds / akin.cpu_seconds:8.2f}{len(clips) / cost.wall_seconds:16.1f}"
            )
        print(f"2 jobs against 1: {costs['akin, 1 job'].wall_seconds / akin.wall_seconds:.2f}x")
        report_footprint(scratch, clips)


if __name__ == "__main__":
    main()
