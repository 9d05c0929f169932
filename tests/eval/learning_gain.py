#!/usr/bin/env python3
"""Measures what `akin learn` gains for the artists whose genres it is not given.

Each folder has a metadata.csv with path, genre and artist. In each split, half of the artists keep
their genres. The figure is the share of the top 5 in the seed's genre, its artist left out.
"""

import argparse
import csv
import json
import random
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

AKIN = Path(__file__).resolve().parents[2] / "build/akin"


@dataclass(frozen=True)
class Song:
    path: Path
    artist: str
    genre: str


@dataclass(frozen=True)
class Catalogue:
    folder: Path
    ranking_options: list[str]

    def akin(self, *arguments: str | Path) -> str:
        command = [AKIN, "--db", self.folder / "db", "--log-level", "error", *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def index(self, songs: list[Song], genres: dict[Song, str]) -> None:
        """The column is not `genre`, where the files' own tags would fill the empty cells."""
        table = self.folder / "songs.csv"
        with table.open("w", newline="") as file:
            rows = ([song.path, song.artist, genres.get(song, "")] for song in songs)
            csv.writer(file).writerows([["path", "artist", "label"], *rows])
        self.akin("index", *(song.path for song in songs), "--metadata", table, "--no-refit")

    def learn(self, songs: list[Song], genres: dict[Song, str]) -> bool:
        self.akin("learn", "--reset")
        self.index(songs, genres)
        return bool(json.loads(self.akin("learn", "--from", "label", "--json"))["adopted"])

    def precisions(self, songs: list[Song]) -> dict[Song, float]:
        by_path = {str(song.path): song for song in songs}
        table = self.akin("neighbors", "-k", "5", "--exclude-seed-artist", *self.ranking_options)
        hits: dict[Song, list[bool]] = {song: [] for song in songs}
        for row in csv.DictReader(table.splitlines()):
            seed = by_path[row["seed_path"]]
            hits[seed].append(by_path[row["path"]].genre == seed.genre)
        return {song: mean(found) for song, found in hits.items()}


def read_songs(folder: Path) -> list[Song]:
    with (folder / "metadata.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    return [Song((folder / row["path"]).resolve(), row["artist"], row["genre"]) for row in rows]


def label_half(songs: list[Song], split: int) -> dict[Song, str]:
    artists = sorted({song.artist for song in songs})
    chosen = set(random.Random(split).sample(artists, len(artists) // 2))
    return {song: song.genre for song in songs if song.artist in chosen}


def mean_of_rest(precisions: dict[Song, float], genres: dict[Song, str]) -> float:
    return mean(share for song, share in precisions.items() if song not in genres)


def show_gains(name: str, splits: list[tuple[float, float]]) -> None:
    before, after = zip(*splits, strict=True)
    gains = ", ".join(f"{100 * (new - old):+.1f}" for old, new in splits)
    print(f"  {name}: {mean(before):.1%} to {mean(after):.1%} ({gains})", flush=True)


def measure_indexed(catalogue: Catalogue, songs: list[Song], splits: int, shuffles: int) -> None:
    catalogue.index(songs, {})
    before = catalogue.precisions(songs)
    gains, adopted = [], 0
    for genres in (label_half(songs, split) for split in range(splits)):
        adopted += catalogue.learn(songs, genres)
        after = catalogue.precisions(songs)
        gains.append((mean_of_rest(before, genres), mean_of_rest(after, genres)))
    show_gains(f"Adopted {adopted} of {splits} times", gains)

    adopted = 0
    for split in range(shuffles):
        genres = label_half(songs, split)
        shuffled = random.Random(split).sample(list(genres.values()), len(genres))
        adopted += catalogue.learn(songs, dict(zip(genres, shuffled, strict=True)))
    print(f"  With shuffled labels, adopted {adopted} of {shuffles} times", flush=True)


def measure_later(catalogue: Catalogue, songs: list[Song], split: int) -> tuple[float, float]:
    genres = label_half(songs, split)
    catalogue.index(list(genres), {})
    catalogue.learn(list(genres), genres)
    catalogue.index(songs, genres)
    catalogue.akin("refit")
    after = mean_of_rest(catalogue.precisions(songs), genres)
    catalogue.akin("learn", "--reset")
    return mean_of_rest(catalogue.precisions(songs), genres), after


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--splits", type=int, default=5)
    parser.add_argument("--shuffles", type=int, default=50)
    parser.add_argument("--no-refine", action="store_true", help="rank by sound alone: quicker")
    parser.add_argument("--later", action="store_true", help="add the other half after learning")
    options = parser.parse_args()
    ranking_options = ["--no-refine"] if options.no_refine else []

    for folder in options.folders:
        print(folder.name)
        songs = read_songs(folder)
        with tempfile.TemporaryDirectory() as scratch:
            if not options.later:
                catalogue = Catalogue(Path(scratch), ranking_options)
                measure_indexed(catalogue, songs, options.splits, options.shuffles)
                continue
            gains = []
            for split in range(options.splits):
                catalogue = Catalogue(Path(tempfile.mkdtemp(dir=scratch)), ranking_options)
                gains.append(measure_later(catalogue, songs, split))
            show_gains("Added later, and refitted", gains)


if __name__ == "__main__":
    main()
