"""Times a rescan of unchanged files beside `find`, and long mixes for their time and memory."""

import argparse
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import harness
from harness import AKIN, Command, measure

PIECE_SECONDS = 10
FILES_AN_ALBUM = 10


def make_piece(scratch: Path) -> bytes:
    """MP3 frames with no header, which can be laid end to end."""
    source: Command = ["-t", str(PIECE_SECONDS), "-i", harness.debian_music()[0], "-vn"]
    bare = ["-ar", "44100", "-b:a", "64k", "-write_xing", "0", "-id3v2_version", "0"]
    subprocess.run(["ffmpeg", "-v", "error", *source, *bare, scratch / "piece.mp3"], check=True)
    return (scratch / "piece.mp3").read_bytes()


def time_rescan(scratch: Path, piece: bytes, count: int, lyrics: bool) -> None:
    """All files but one are empty, to save the first run hours. A rescan opens none either way."""
    music = scratch / "music"
    for number in range(count):
        album = number // FILES_AN_ALBUM
        folder = music / f"Artist {album // 5:05}" / f"Album {album:06}"
        folder.mkdir(parents=True, exist_ok=True)
        audio = folder / f"{number % FILES_AN_ALBUM:02} Title.mp3"
        audio.write_bytes(b"" if number else piece)
        if lyrics:
            audio.with_suffix(".lrc").touch()
    index: Command = [AKIN, "index", music, "--db", scratch / "db"]
    measure(index)
    find: Command = ["find", music, "-printf", "%s %T@\n"]
    rounds = [(measure(find).cpu_seconds, measure(index).cpu_seconds) for _ in range(7)]
    floor, akin = (median(seconds) for seconds in zip(*rounds, strict=True))
    print(f"{count} files, CPU: find {floor:.2f} s, akin {akin:.2f} s, {akin / floor:.2f}x")


def time_mix(scratch: Path, piece: bytes, hours: int) -> None:
    mix = scratch / "mix.mp3"
    mix.write_bytes(piece * (hours * 3600 // PIECE_SECONDS))
    seconds = measure([AKIN, "index", mix, "--db", scratch / f"timed-{hours}"]).cpu_seconds
    peak = harness.peak_bytes([AKIN, "index", mix, "--db", scratch / f"weighed-{hours}"])
    print(f"{hours}-hour mix: {seconds:.1f} s of CPU, {peak / 1e6:.0f} MB in all processes")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench rescan", description=__doc__)
    parser.add_argument("--files", type=int, default=100_000)
    parser.add_argument("--lyrics", action="store_true", help="put a .lrc beside each file")
    parser.add_argument("--hours", type=int, nargs="*", default=[1, 4])
    options = parser.parse_args()

    harness.build("akin")
    with tempfile.TemporaryDirectory() as name:
        piece = make_piece(Path(name))
        time_rescan(Path(name), piece, options.files, options.lyrics)
        for hours in options.hours:
            time_mix(Path(name), piece, hours)


if __name__ == "__main__":
    main()
