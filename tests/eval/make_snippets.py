#!/usr/bin/env python3
"""Makes audio in which `akin identify` should, or should not, name a catalogue's tracks.

KNOWN and STRANGERS each list audio files, one to a line: those of the catalogue, and others. Each
set is a folder in OUT with a truth.csv, and is the same on every run.
It needs the packages of `scripts/install-packages test speech`.
"""

import argparse
import csv
import random
import subprocess
import tempfile
import wave
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
from make_match_sets import RATE_HZ, ffmpeg
from numpy.typing import NDArray

Samples = NDArray[np.float32]
RAW = ["-f", "f32le", "-ar", RATE_HZ, "-ac", 1]
PHONE = "highpass=250,lowpass=3600"
ROOM = f"aecho=0.8:0.8:23|41|67:0.4|0.3|0.2,{PHONE}"
LICENCE = Path("/usr/share/common-licenses/GPL-3")


@dataclass
class Play:
    path: str
    source: str = ""  # Empty if nothing should be named.
    start_seconds: float = 0
    length_seconds: float = 0
    speed: float = 1
    key_lock: bool = False


@cache
def decoded(path: str) -> Samples:
    return np.frombuffer(ffmpeg("-t", 120, "-i", path, *RAW, "-"), np.float32)


def filtered(samples: Samples, effect: str) -> Samples:
    with tempfile.NamedTemporaryFile() as file:
        samples.astype(np.float32).tofile(file.name)
        return np.frombuffer(ffmpeg(*RAW, "-i", file.name, "-af", effect, *RAW, "-"), np.float32)


def at_loudness(samples: Samples, lufs: float) -> Samples:
    """By the shape of ITU-R BS.1770's weighting, without its gate."""
    hz = np.fft.rfftfreq(len(samples), 1 / RATE_HZ)
    weights = (hz**2 / (hz**2 + 38**2)) ** 2 * (1 + 1.5 * hz**4 / (hz**4 + 1700**4))
    power = 2 * np.sum(np.abs(np.fft.rfft(samples)) ** 2 * weights) / len(samples) ** 2
    return samples * np.float32(np.sqrt(10 ** ((lufs + 0.691) / 10) / (power + 1e-12)))


def stretch_of(paths: list[str], seconds: float, rng: random.Random) -> tuple[str, Samples]:
    count = round(seconds * RATE_HZ)
    while len(decoded(path := rng.choice(paths))) < count or np.ptp(decoded(path)) < 0.01:
        pass
    first = rng.randint(0, len(decoded(path)) - count)
    return path, decoded(path)[first : first + count]


@cache
def speech() -> Samples:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(
            ["espeak-ng", "-w", file.name], input=LICENCE.read_bytes()[:3000], check=True
        )
        return decoded(file.name)


def spoken(count: int, rng: random.Random) -> Samples:
    first = rng.randint(0, len(speech()) - count)
    return speech()[first : first + count]


def write(path: Path, samples: Samples) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())


@dataclass
class Maker:
    known: list[str]
    strangers: list[str]
    folder: Path
    rng: random.Random

    def in_room(self, samples: Samples) -> Samples:
        other = stretch_of(self.strangers, len(samples) / RATE_HZ, self.rng)[1]
        return at_loudness(samples, -20) + at_loudness(other, -26)

    def in_hall(self, samples: Samples) -> Samples:
        """Half a second of reverberation as loud as the direct sound, a voice, and noise."""
        noise = np.random.default_rng(self.rng.getrandbits(32))
        response = noise.normal(size=RATE_HZ // 2) * np.logspace(0, -3, RATE_HZ // 2)
        response /= np.linalg.norm(response)
        response[0] = 1
        size = len(samples) + len(response)
        heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))
        return (
            at_loudness(heard[: len(samples)].astype(np.float32), -20)
            + at_loudness(spoken(len(samples), self.rng), -26)
            + at_loudness(noise.standard_normal(len(samples), np.float32), -32)
        )

    def snippets(
        self, count: int, seconds: int, known: bool = True, hall: bool = False
    ) -> Iterator[Play]:
        pool = self.known if known else self.strangers
        drawn = [stretch_of(pool, seconds, self.rng) for _ in range(count)]
        heard = [(self.in_hall if hall else self.in_room)(samples) for _, samples in drawn]
        stream = filtered(np.concatenate(heard), PHONE if hall else ROOM)
        for number, (source, samples) in enumerate(drawn):
            write(self.folder / f"{number}.wav", stream[number * len(samples) :][: len(samples)])
            yield Play(f"{number}.wav", source if known else "")

    def mix(self) -> Iterator[Play]:
        """An hour: 100 plays, half of them sped up or slowed down, between strangers and speech."""
        fade = 3 * RATE_HZ
        ramp = np.sqrt(np.linspace(0, 1, fade, dtype=np.float32))
        stream = np.zeros(4000 * RATE_HZ, np.float32)
        end = fade

        def append(samples: Samples) -> float:
            nonlocal end
            samples = at_loudness(samples, -20)
            samples[:fade] *= ramp
            samples[-fade:] *= ramp[::-1]
            start, end = end - fade, end - fade + len(samples)
            stream[start:end] += samples
            return start / RATE_HZ

        played: list[str] = []
        for number in range(100):
            pool = played[:-1] if number % 10 == 9 else self.known
            source, samples = stretch_of(pool, 29, self.rng)
            played.append(source)
            play = Play("mix.wav", source)
            if number % 2 == 1:
                play.speed, play.key_lock = self.rng.uniform(0.92, 1.08), number % 4 == 1
                rate = f"asetrate={RATE_HZ * play.speed:.0f}"
                samples = filtered(samples, f"atempo={play.speed}" if play.key_lock else rate)
            play.start_seconds, play.length_seconds = append(samples), len(samples) / RATE_HZ
            yield play
            if number % 4 == 0:
                append(stretch_of(self.strangers, 29, self.rng)[1])
            if number % 5 == 2:
                append(spoken(20 * RATE_HZ, self.rng))
        write(self.folder / "mix.wav", stream[:end])


SETS: dict[str, Callable[[Maker], Iterator[Play]]] = {
    "room-5": lambda maker: maker.snippets(100, 5),
    "room-10": lambda maker: maker.snippets(100, 10),
    "hall-5": lambda maker: maker.snippets(100, 5, hall=True),
    "hall-10": lambda maker: maker.snippets(100, 10, hall=True),
    "strangers-5": lambda maker: maker.snippets(500, 5, known=False),
    "strangers-10": lambda maker: maker.snippets(500, 10, known=False),
    "mix": Maker.mix,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("known", "strangers", "out"):
        parser.add_argument(name, type=Path, metavar=name.upper())
    parser.add_argument("--seed", default="", help="gives other sets of the same kinds")
    arguments = parser.parse_args()
    known, strangers = (p.read_text().splitlines() for p in (arguments.known, arguments.strangers))
    for name, make in SETS.items():
        folder = arguments.out / name
        folder.mkdir(parents=True, exist_ok=True)
        maker = Maker(known, strangers, folder, random.Random(name + arguments.seed))
        rows = [asdict(play) for play in make(maker)]
        with (folder / "truth.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


if __name__ == "__main__":
    main()
