#!/usr/bin/env python3
"""Prints how often `akin versions` finds the same music, and how often it flags what is not.

DATA holds the folders covers and genres, and PREVIEWS holds previews, moods and midi. Each but the
last has a metadata.csv. SETS is what `make_match_sets.py SETS` wrote. Catalogues
and rendered audio are kept in WORK, which must be emptied when the analysis changes.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))
from harness import AKIN, debian_music, output_of, show
from make_match_sets import SOUND_FONT

Json = dict[str, Any]


@dataclass(frozen=True)
class Catalogue:
    folder: Path

    def akin(self, *arguments: str | Path) -> list[Json]:
        command = [AKIN, "--db", self.folder, "--log-level", "error", "--json", *arguments]
        return [json.loads(line) for line in output_of(command).splitlines()]

    def index(self, *paths: Path) -> Catalogue:
        self.akin("index", *paths)
        return self

    def versions(self, seed: Path) -> list[Json]:
        matches: list[Json] = self.akin("versions", seed, "-k", "30")[0]["matches"]
        return matches


def column(folder: Path, name: str) -> dict[Path, str]:
    with (folder / "metadata.csv").open() as file:
        return {(folder / row["path"]).resolve(): row[name] for row in csv.DictReader(file)}


def path_of(match: Json) -> Path:
    return Path(match["track"]["path"])


def plain(title: str) -> str:
    """Without case, punctuation, or remarks in brackets."""
    return re.sub(r"\(.*?\)|\[.*?]|\W", "", title.lower())


def measure_false_flags(catalogue: Catalogue, titles: dict[Path, str]) -> None:
    seeds = 0
    for answer in catalogue.akin("neighbors", "--by", "version", "--keep-duplicates"):
        title = titles[Path(answer["seed"]["path"])]
        flagged = [match for match in answer["matches"] if match["is_version"]]
        false = [match for match in flagged if plain(titles[path_of(match)]) != plain(title)]
        seeds += bool(false)
        for match in false:
            print(f"{match['score']:.2f} {title!r} {titles[path_of(match)]!r}", file=sys.stderr)
    show("Previews with a false flag", f"{seeds} of {len(titles)} ({seeds / len(titles):.2%})")


def rendered(score: Path, folder: Path) -> Path:
    audio = folder / f"{score.stem}.wav"
    if not audio.exists():
        folder.mkdir(parents=True, exist_ok=True)
        options = ["-ni", "-R0", "-C0", "-r22050", "-T", "wav", "-F"]
        command = ["fluidsynth", *options, str(audio), SOUND_FONT, str(score)]
        subprocess.run(command, check=True, capture_output=True)
    return audio


def measure_arrangements(catalogue: Catalogue, previews: Path, work: Path) -> None:
    scores = sorted((previews / "midi").glob("*.mid"))
    first = flagged = 0
    for score in scores:
        recording = (previews / "moods" / f"{score.stem}.mp3").resolve()
        matches = catalogue.versions(rendered(score, work / "midi"))
        first += path_of(matches[0]) == recording
        flagged += any(path_of(match) == recording and match["is_version"] for match in matches)
    shares = f"{first / len(scores):.0%}; {flagged / len(scores):.0%}"
    show(f"{len(scores)} arrangements: the recording first; flagged", shares)


def measure_covers(name: str, catalogue: Catalogue, works: dict[Path, str]) -> None:
    reciprocal_ranks = 0.0
    flags = {True: 0, False: 0}
    for seed, work in works.items():
        for rank, match in enumerate(catalogue.versions(seed), 1):
            is_right = works.get(path_of(match)) == work
            reciprocal_ranks += is_right / rank
            flags[is_right] += match["is_version"]
    figures = f"{reciprocal_ranks / len(works):.3f}; {flags[True]} and {flags[False]}"
    show(f"{name}: MRR; flagged true and false", figures)


def measure_passages(catalogue: Catalogue, folder: Path) -> None:
    sources, semitones = column(folder, "source"), column(folder, "semitones")
    found: dict[str, list[tuple[bool, bool]]] = {}
    for seed, kind in column(folder, "kind").items():
        right = [
            match
            for match in catalogue.versions(seed)[:5]
            if path_of(match) == (folder / sources[seed]).resolve()
            and any(p["semitones"] == -int(semitones[seed]) for p in match["passages"])
        ]
        found.setdefault(kind, []).append((bool(right), any(m["is_version"] for m in right)))
    for kind, outcomes in found.items():
        near, flagged = map(sum, zip(*outcomes, strict=True))
        show(f"{kind}, of {len(outcomes)}: in the top 5; flagged", f"{near}; {flagged}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "previews", "sets", "work"):
        parser.add_argument(name, type=Path, metavar=name.upper())
    arguments = parser.parse_args()
    data, sets, work = arguments.data, arguments.sets, arguments.work
    print("| Measure | Result |\n|---|---|")

    clips = [arguments.previews / "previews", arguments.previews / "moods"]
    catalogue = Catalogue(work / "previews").index(*clips)
    measure_false_flags(catalogue, column(clips[0], "title") | column(clips[1], "title"))
    measure_arrangements(catalogue, arguments.previews, work)

    works = column(data / "covers", "work")
    measure_covers("Covers", Catalogue(work / "covers").index(data / "covers"), works)
    mixed = [data / "covers", data / "genres", *debian_music()]
    measure_covers("Covers among other music", Catalogue(work / "mixed").index(*mixed), works)
    catalogue = Catalogue(work / "pieces").index(*mixed, sets / "pieces")
    for name in ("borrowings", "excerpts", "splices"):
        measure_passages(catalogue, sets / name)


if __name__ == "__main__":
    main()
