"""Times the analysis of whole songs in each common format, beside decoding alone."""

import argparse
import itertools
import subprocess
from pathlib import Path

import harness
from harness import AKIN, BUILD, CACHE, measure, show

SONGS = 3
SONG_SECONDS = 240

# A name, an extension and FFmpeg's options.
FORMATS = [
    ("MP3, 44.1 kHz, 256 kbps", "mp3", "-ar 44100 -b:a 256k"),
    ("AAC, 44.1 kHz, 256 kbps", "m4a", "-ar 44100 -c:a aac -aac_coder fast -b:a 256k"),
    ("Opus, 48 kHz, 128 kbps", "opus", "-ar 48000 -compression_level 3 -b:a 128k"),
    ("FLAC, 44.1 kHz, 16 bits", "flac", "-ar 44100 -sample_fmt s16"),
    ("FLAC, 48 kHz, 24 bits", "flac", "-ar 48000 -sample_fmt s32"),
    ("FLAC, 96 kHz, 24 bits", "flac", "-ar 96000 -sample_fmt s32"),
    ("WAV, 44.1 kHz, 16 bits", "wav", "-ar 44100"),
]


def encode(piece: Path, file: Path, options: str) -> Path:
    if not file.exists():
        unfinished = file.with_stem("unfinished")
        source: harness.Command = ["-t", str(SONG_SECONDS), "-i", piece, "-vn", "-ac", "2"]
        subprocess.run(
            ["ffmpeg", "-v", "error", "-y", *source, *options.split(), unfinished], check=True
        )
        unfinished.rename(file)
    return file


def main() -> None:
    argparse.ArgumentParser(prog="scripts/bench formats", description=__doc__).parse_args()
    harness.build("akin", "decode_only")
    folder = CACHE / "formats"
    folder.mkdir(parents=True, exist_ok=True)
    long = (
        path for path in harness.debian_music() if harness.duration_seconds(path) > SONG_SECONDS
    )
    pieces = list(itertools.islice(long, SONGS))
    show("CPU ms for a 4-minute song", "Decoding | `extract` | Beyond decoding")
    for number, (name, extension, options) in enumerate(FORMATS):
        files = [encode(p, folder / f"{number}-{p.stem}.{extension}", options) for p in pieces]
        listing = folder / "list.txt"
        listing.write_text("\n".join(map(str, files)))
        commands: list[harness.Command] = [
            [BUILD / "tests/decode_only", *files],
            [AKIN, "extract", listing, "--jobs", "1", "--output", folder / "songs.part"],
        ]
        floor, whole = (
            1000 * min(measure(c).cpu_seconds for _ in range(2)) / SONGS for c in commands
        )
        show(name, f"{floor:.0f} | {whole:.0f} | {whole - floor:.0f}")


if __name__ == "__main__":
    main()
