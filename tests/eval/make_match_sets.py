#!/usr/bin/env python3
"""Makes audio with known relations, for match_eval, from freely licensed music in Debian.

usage: make_match_sets.py OUT [SET...]

Needs the packages of `scripts/install-packages test music midi`.
Each set is a folder of audio with a metadata.csv, and is the same on every run.
"""

import array
import csv
import math
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path

import mido

INSTALLER = Path(__file__).resolve().parents[2] / "scripts/install-packages"
SOUND_FONT = "/usr/share/sounds/sf2/TimGM6mb.sf2"
RATE_HZ = 22050
DRUMS = 9  # The MIDI channel.
LOWEST_MELODY_PITCH = 57
BASSES = range(32, 40)  # General MIDI programs.
LEADS = [0, 4, 11, 16, 19, 21, 24, 26, 40, 48, 56, 65, 68, 71, 73, 80]
MP3 = ["-c:a", "libmp3lame", "-b:a", "64k", "-compression_level", "9"]


@dataclass
class Row:
    """A made file, and where it holds the music of the file `source`."""

    path: str
    source: str = ""
    kind: str = ""
    semitones: int = 0
    tempo_ratio: float = 1
    start_seconds: float = 0
    source_start_seconds: float = 0


def output(*command: object) -> bytes:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True).stdout


def ffmpeg(*arguments: object) -> bytes:
    return output("ffmpeg", "-nostdin", "-v", "error", "-y", *arguments)


def packaged(packages: list[str], suffixes: set[str]) -> list[Path]:
    paths = map(Path, output("dpkg", "-L", *packages).decode().splitlines())
    return sorted(path for path in paths if path.suffix in suffixes and not path.is_symlink())


@cache
def songs() -> dict[Path, float]:
    """The packaged recordings of a minute or more, with their lengths in seconds."""
    probe = ["ffprobe", "-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0"]
    lengths = {}
    packages = output(INSTALLER, "--list", "music").decode().split()
    for path in packaged(packages, {".ogg", ".opus", ".mp3"}):
        with suppress(subprocess.CalledProcessError):  # FFmpeg cannot read three of them.
            lengths[path] = float(output(*probe, path))
    return {path: seconds for path, seconds in lengths.items() if seconds >= 60}


def make_music(_folder: Path, _rng: random.Random) -> Iterator[Row]:
    return (Row(str(song)) for song in songs())


def make_excerpts(folder: Path, rng: random.Random, shifted: bool = True) -> Iterator[Row]:
    """15 s, perhaps shifted and stretched, with white noise at 15 dB SNR, as MP3."""
    for number, song in enumerate(rng.sample(list(songs()), 100)):
        row = Row(f"{number}.mp3", str(song), "excerpt")
        if shifted:
            row.semitones, row.tempo_ratio = rng.randint(-5, 5), rng.uniform(0.85, 1.15)
        row.source_start_seconds = rng.uniform(0, songs()[song] - 20)
        shift = f"rubberband=pitch={2 ** (row.semitones / 12)}:tempo={row.tempo_ratio}"
        effect = ["-af", shift] if shifted else []
        raw = ["-f", "f32le", "-ar", RATE_HZ, "-ac", 1]
        source = ["-ss", row.source_start_seconds, "-i", song]
        samples = array.array("f", ffmpeg(*source, *effect, "-t", 15, *raw, "-"))
        noise = math.sqrt(sum(x * x for x in samples) / len(samples) / 10**1.5)
        with tempfile.NamedTemporaryFile(buffering=0) as noisy:
            noisy.write(array.array("f", (x + rng.gauss(0, noise) for x in samples)).tobytes())
            ffmpeg(*raw, "-i", noisy.name, *MP3, folder / row.path)
        yield row


def make_splices(folder: Path, rng: random.Random) -> Iterator[Row]:
    """20 s of one song, cut into the first minute of a song from another folder."""
    for number, song in enumerate(rng.sample(list(songs()), 50)):
        host = rng.choice([other for other in songs() if other.parts[:5] != song.parts[:5]])
        row = Row(f"{number}.mp3", str(song), "splice", start_seconds=rng.uniform(10, 50))
        row.source_start_seconds = rng.uniform(5, songs()[song] - 30)
        ffmpeg(
            *["-t", row.start_seconds, "-i", host],
            *["-ss", row.source_start_seconds, "-t", 20, "-i", song],
            *["-ss", row.start_seconds, "-t", 90, "-i", host],
            *["-filter_complex", "concat=n=3:v=0:a=1", "-ar", RATE_HZ, "-ac", 1],
            *[*MP3, folder / row.path],
        )
        yield row


def make_copies(folder: Path, rng: random.Random) -> Iterator[Row]:
    """Whole songs in other formats, at other levels, with trimmed ends; a third with noise too."""
    formats = [
        ("mp3", ["-b:a", "32k", "-ar", "16000", "-ac", "1", "-compression_level", "9"]),
        ("mp3", ["-b:a", "128k", "-compression_level", "9"]),
        ("opus", ["-b:a", "32k", "-compression_level", "0"]),
        ("m4a", ["-b:a", "64k", "-aac_coder", "fast"]),
        ("flac", ["-ar", "22050", "-sample_fmt", "s16", "-compression_level", "0"]),
    ]
    for number, song in enumerate(rng.sample(list(songs()), 100)):
        suffix, codec = formats[number % len(formats)]
        row = Row(f"{number}.{suffix}", str(song), "copy", source_start_seconds=rng.uniform(0, 8))
        length = songs()[song] - row.source_start_seconds - rng.uniform(0, 8)
        effect = f"volume={rng.uniform(-15, 3)}dB"
        if number % 3 == 0:
            effect = f"aeval=val(ch)+0.01*(random(0)-0.5):c=same,{effect}"
        source = ["-ss", row.source_start_seconds, "-t", length, "-i", song]
        ffmpeg(*source, "-vn", "-af", effect, *codec, folder / row.path)
        yield row


@dataclass(frozen=True)
class Note:
    start: float  # In seconds, as is `end`.
    end: float
    channel: int
    program: int
    pitch: int
    velocity: int


@dataclass
class Piece:
    name: str
    notes: list[Note]
    bar_seconds: float

    def seconds(self) -> float:
        return max(note.end for note in self.notes)


def read_piece(path: Path) -> Piece:
    midi = mido.MidiFile(path, clip=True)
    notes, now, beats_per_bar = [], 0.0, 4.0
    programs, volumes = [0] * 16, [100] * 16
    sounding: dict[tuple[int, int], Note] = {}
    for event in midi:
        now += event.time
        if event.type == "program_change":
            programs[event.channel] = event.program
        elif event.type == "control_change" and event.control == 7:
            volumes[event.channel] = event.value
        elif event.type == "time_signature":
            beats_per_bar = 4 * event.numerator / event.denominator
        elif event.type in ("note_on", "note_off"):
            channel, pitch = event.channel, event.note
            if ended := sounding.pop((channel, pitch), None):
                notes.append(replace(ended, end=now))
            if event.type == "note_on" and (velocity := event.velocity * volumes[channel] // 127):
                sounding[channel, pitch] = Note(
                    now, now, channel, programs[channel], pitch, velocity
                )
    beats = max(sum(event.time for event in track) for track in midi.tracks) / midi.ticks_per_beat
    return Piece(path.stem, notes, now / beats * beats_per_bar)


@cache
def pieces() -> list[Piece]:
    return [read_piece(path) for path in packaged(["openttd-openmsx"], {".mid"})]


def render(notes: list[Note], path: Path) -> None:
    ticks_per_second = 960  # At the default tempo and resolution.
    events = []
    for note in notes:
        start, end = round(note.start * ticks_per_second), round(note.end * ticks_per_second)
        key = {"channel": note.channel, "note": min(max(note.pitch, 0), 127)}
        change = mido.Message("program_change", channel=note.channel, program=note.program)
        events.append((start, 1, change))
        events.append((start, 1, mido.Message("note_on", velocity=note.velocity, **key)))
        events.append((max(end, start + 1), 0, mido.Message("note_off", **key)))
    track, now = mido.MidiTrack(), 0
    for tick, _, message in sorted(events, key=lambda event: event[:2]):
        message.time, now = tick - now, tick
        track.append(message)
    with tempfile.NamedTemporaryFile(suffix=".mid") as score:
        mido.MidiFile(tracks=[track]).save(score.name)
        options = ["-ni", "-C0", "-g", 0.4, "-r", RATE_HZ, "-T", "wav", "-F", path]
        output("fluidsynth", *options, SOUND_FONT, score.name)


def between(notes: list[Note], start: float, end: float, moved_to: float = 0) -> list[Note]:
    shift = moved_to - start
    return [
        replace(note, start=note.start + shift, end=min(note.end, end) + shift)
        for note in notes
        if start <= note.start < end
    ]


def rearranged(notes: list[Note], row: Row, rng: random.Random) -> list[Note]:
    """In the row's key and tempo, with another instrument for each one."""
    programs = {
        old: rng.choice([new for new in (BASSES if old in BASSES else LEADS) if new != old])
        for old in sorted({note.program for note in notes})
    }
    played = []
    for note in notes:
        timed = replace(note, start=note.start / row.tempo_ratio, end=note.end / row.tempo_ratio)
        moved = replace(timed, pitch=note.pitch + row.semitones, program=programs[note.program])
        played.append(timed if note.channel == DRUMS else moved)
    return played


def melody_channel(notes: list[Note]) -> int:
    """The channel that most often has the loudest note above the bass."""
    high = [note for note in notes if note.channel != DRUMS and note.pitch >= LOWEST_MELODY_PITCH]
    loudest: dict[int, int] = {}
    for note in sorted(high, key=lambda note: (note.velocity, note.pitch)):
        tenths = range(int(note.start * 10), int(note.end * 10) + 1)
        loudest.update(dict.fromkeys(tenths, note.channel))
    channels = list(loudest.values())
    return max(sorted(set(channels)), key=channels.count, default=0)


def original(piece: Piece) -> str:
    return f"../pieces/{piece.name}.wav"


def make_pieces(folder: Path, _rng: random.Random) -> Iterator[Row]:
    for piece in pieces():
        render(piece.notes, folder / f"{piece.name}.wav")
        yield Row(f"{piece.name}.wav")


def make_arrangements(folder: Path, rng: random.Random) -> Iterator[Row]:
    """Each piece on other instruments, without its melody, and played again less exactly."""
    for piece in pieces():
        row = Row(f"{piece.name}-cover.wav", original(piece), "cover", 3, 1.08)
        render(rearranged(piece.notes, row, rng), folder / row.path)
        yield row

        row = Row(f"{piece.name}-instrumental.wav", original(piece), "instrumental")
        melody = melody_channel(piece.notes)
        render([note for note in piece.notes if note.channel != melody], folder / row.path)
        yield row

        row = Row(f"{piece.name}-take.wav", original(piece), "take")
        take = []
        for note in piece.notes:
            late = 0.3 * (1 + math.sin(note.start / 15)) + rng.uniform(0, 0.02)
            velocity = max(1, round(note.velocity * rng.uniform(0.8, 1)))
            take.append(
                replace(note, start=note.start + late, end=note.end + late, velocity=velocity)
            )
        render(take, folder / row.path)
        yield row


def make_borrowings(folder: Path, rng: random.Random) -> Iterator[Row]:
    """Bars of each piece inside another: all their parts, or the melody over the host's drums."""
    for piece in pieces():
        for bars, parts in [(16, "harmony"), (8, "harmony"), (16, "melody"), (8, "melody")]:
            host = rng.choice([other for other in pieces() if other is not piece])
            row = Row(f"{piece.name}-{bars}-{parts}.wav", original(piece), f"{bars} bars, {parts}")
            row.semitones = rng.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5])
            row.tempo_ratio = rng.uniform(0.85, 1.15)
            row.start_seconds = rng.uniform(15, 45)
            spare_bars = max(int(piece.seconds() / piece.bar_seconds) - bars, 0)
            start = row.source_start_seconds = rng.randint(0, spare_bars) * piece.bar_seconds
            length = bars * piece.bar_seconds / row.tempo_ratio
            end = row.start_seconds + length

            borrowed = between(piece.notes, start, start + bars * piece.bar_seconds)
            notes = between(host.notes, 0, row.start_seconds)
            notes += between(host.notes, row.start_seconds, 90, end)
            if parts == "melody":
                melody = melody_channel(borrowed)
                borrowed = [note for note in borrowed if note.channel == melody]
                drums = [note for note in host.notes if note.channel == DRUMS]
                notes += between(drums, row.start_seconds, end, row.start_seconds)
            notes += between(rearranged(borrowed, row, rng), 0, length, row.start_seconds)
            render(notes, folder / row.path)
            yield row


def make_stock(folder: Path, rng: random.Random) -> Iterator[Row]:
    """Different melodies over one drum pattern and one of three stock progressions."""
    scale = [0, 2, 4, 5, 7, 9, 11]
    progressions = [[0, 4, 5, 3], [0, 5, 3, 4], [0, 0, 0, 0, 3, 3, 0, 0, 4, 3, 0, 0]]

    def play(eighth: int, eighths: int, channel: int, program: int, pitch: int) -> Note:
        return Note(eighth / 4, (eighth + eighths) / 4, channel, program, pitch, 90)

    def pitch(degree: int) -> int:
        return 36 + 12 * (degree // 7) + scale[degree % 7]

    for number in range(18):
        roots, lead = progressions[number % 3], rng.choice(LEADS)
        notes, degree = [], 21
        for eighth in range(8 * 48):
            root = roots[eighth // 8 % len(roots)]
            notes.append(play(eighth, 1, DRUMS, 0, [36, 42, 38, 42][eighth % 4]))
            if eighth % 2 == 0:
                notes.append(play(eighth, 2, 0, 33, pitch(root)))
                notes += [play(eighth, 2, 1, 0, pitch(7 + root + step)) for step in (0, 2, 4)]
        eighth = 0
        while eighth < 8 * 48:
            eighths = rng.choice([1, 1, 2, 2, 4])
            degree = min(max(degree + rng.choice([-2, -1, -1, 1, 1, 2]), 16), 26)
            notes.append(play(eighth, eighths, 2, lead, pitch(degree)))
            eighth += eighths
        render(notes, folder / f"{number}.wav")
        yield Row(f"{number}.wav", kind=f"progression {number % 3}")


SETS: dict[str, Callable[[Path, random.Random], Iterator[Row]]] = {
    "music": make_music,
    "pieces": make_pieces,
    "arrangements": make_arrangements,
    "stock": make_stock,
    "borrowings": make_borrowings,
    "excerpts": make_excerpts,
    "noisy": partial(make_excerpts, shifted=False),
    "splices": make_splices,
    "copies": make_copies,
}


def main() -> None:
    if len(sys.argv) < 2 or not SETS.keys() >= set(sys.argv[2:]):
        sys.exit(f"{__doc__}\nThe sets are: {', '.join(SETS)}")
    for name in sys.argv[2:] or SETS:
        folder = Path(sys.argv[1], name)
        folder.mkdir(parents=True, exist_ok=True)
        rows = [asdict(row) for row in SETS[name](folder, random.Random(name))]
        with (folder / "metadata.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


if __name__ == "__main__":
    main()
