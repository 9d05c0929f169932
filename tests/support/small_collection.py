"""A few made-up songs, with the awkward cases that the page must cope with."""

import csv
import functools
import math
import random
import subprocess
import wave
from array import array
from pathlib import Path

RATE_HZ = 11025
BEAT_SECONDS = 0.5
SCALE = [0, 2, 4, 5, 7, 9, 11]

# Each song opens with a quiet introduction, so its highlight is not its start.
QUIET_SECONDS = 8
SONG_SECONDS = 32

MARKUP = "<img src=x onerror=\"document.title='run'\"><b>&</b>"

COLUMNS = ["path", "id", "title", "artist", "genre", "lyrics"]
TRACKS = [
    ["1.wav", "1", "Morning Tide", "Harbour", "Soft", f"la la {MARKUP} la la"],
    ["cover.flac", "cover", "Morning Tide, live", "Foundry", "Bright", ""],
    ["2.wma", "wma", "Slow Ferry", "Harbour", "Soft", ""],
    ["3.mp3", "a/b #?%", MARKUP, MARKUP, MARKUP, f"la la {MARKUP} la la"],
    ["4.wav", "gone", "Lost Reel", "Foundry", "Bright", ""],
    *(
        [f"{n}.wav", f"{n}", f"Study {n}", f"Player {n}", "Bright" if n % 2 else "Soft", ""]
        for n in range(7, 17)
    ),
]

CUE_SHEET = """FILE "album.wav" WAVE
TRACK 01 AUDIO
TITLE "Side Opener"
INDEX 01 00:00:00
TRACK 02 AUDIO
TITLE "Side Closer"
INDEX 01 00:32:00
"""


@functools.cache
def note(pitch: int, harmonics: int) -> list[float]:
    step = 2 * math.pi * 440 * 2 ** ((pitch - 69) / 12) / RATE_HZ
    return [
        math.exp(-4 * i / RATE_HZ) * sum(math.sin(h * step * i) / h for h in range(1, harmonics))
        for i in range(int(BEAT_SECONDS * RATE_HZ))
    ]


def song(number: int, semitones: int = 0) -> bytes:
    """Odd numbers have a brighter instrument."""
    choose = random.Random(number)
    samples = array("h")
    for beat in range(int(SONG_SECONDS / BEAT_SECONDS)):
        if beat % 2 == 0:
            root = choose.randrange(7)
        degrees = {48: root, 60: root + 2, 72: root + choose.choice([0, 2, 4, 5])}
        harmonics = 5 if number % 2 else 2
        voices = [note(c + SCALE[d % 7] + semitones, harmonics) for c, d in degrees.items()]
        gain = 600 if beat * BEAT_SECONDS < QUIET_SECONDS else 6000
        samples.extend([int(gain * (a + b + c)) for a, b, c in zip(*voices, strict=True)])
    return samples.tobytes()


def write_audio(path: Path, samples: bytes, tags: dict[str, str] | None = None) -> None:
    plain = path.with_suffix(".wav")
    with wave.open(str(plain), "wb") as file:
        file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        file.writeframes(samples)
    if path != plain:
        command = ["ffmpeg", "-v", "error", "-nostdin", "-i", str(plain)]
        for name, value in (tags or {}).items():
            command += ["-metadata", f"{name}={value}"]
        subprocess.run([*command, path], check=True)
        plain.unlink()


def write_music(folder: Path) -> Path:
    """Returns the metadata file."""
    folder.mkdir()
    for name, *_ in TRACKS:
        path = folder / name
        is_cover = path.stem == "cover"
        write_audio(path, song(20) + song(1, semitones=2) if is_cover else song(int(path.stem)))
    write_audio(folder / "album.wav", song(5) + song(6))
    (folder / "album.cue").write_text(CUE_SHEET)
    with (folder / "metadata.csv").open("w", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *TRACKS])
    return folder / "metadata.csv"
