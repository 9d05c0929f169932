"""The exact answers to `similar --no-refine`, from exported vectors, and a search's recall."""

import json
import random
import sqlite3
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from harness import AKIN

K = 10


class ExactSearch:
    """Tracks go by their places in `ids`. `seeds` are chosen at random, by `draw`."""

    def __init__(self, db: Path, folder: Path, seed_count: int, draw: int) -> None:
        subprocess.run([AKIN, "export", folder, "--db", db, "--log-level", "error"], check=True)
        self.vectors_file = folder / "vectors.npy"
        self.vectors = np.load(self.vectors_file, mmap_mode="r")
        self.ids: list[str] = json.loads((folder / "ids.json").read_text())["ids"]
        self.place_of = {track_id: place for place, track_id in enumerate(self.ids)}
        self.seeds = random.Random(draw).sample(range(len(self.ids)), seed_count)
        self.queries = np.array(self.vectors[self.seeds])
        self.queries[:, -1] = -1  # Subtracts each track's offset.

    def places_by_value(self, db: Path, column: str) -> dict[str, list[int]]:
        """Read from the database itself, so that the answers owe nothing to akin's filters."""
        query = "SELECT id, value FROM metadata JOIN tracks USING (row) WHERE name = ?"
        places = defaultdict(list)
        with closing(sqlite3.connect(db / "catalog.sqlite")) as database:
            for track_id, value in database.execute(query, [column]):
                places[value].append(self.place_of[track_id])
        return places

    def nearest(self, queries: Sequence[int], among: Any = None) -> list[set[int]]:
        """For each of `queries`, a place in `seeds`: the top K of the tracks `among`, or of all."""
        places = np.arange(len(self.ids)) if among is None else np.asarray(among)
        vectors = self.vectors if among is None else self.vectors[places]
        answers = []
        for first in range(0, len(queries), 200):
            batch = list(queries[first : first + 200])
            for query, affinities in zip(batch, self.queries[batch] @ vectors.T, strict=True):
                affinities[places == self.seeds[query]] = -np.inf
                best = np.argpartition(affinities, -min(K, len(places)))[-K:]
                answers.append(set(places[best].tolist()) - {self.seeds[query]})
        return answers


def recall(exact: Iterable[set[int]], found: Iterable[Iterable[int]]) -> float:
    pairs = zip(exact, found, strict=True)
    return mean(len(best & set(answer)) / len(best) for best, answer in pairs if best)


def least_breadth(recall_at: Callable[[int], float], wanted: float, most: int) -> int:
    """The narrowest HNSW search, in steps of a fifth, that reaches `wanted`; or else `most`."""
    steps = [round(K * 1.2**power) for power in range(1, 40) if K * 1.2**power < most] + [most]
    low, high = 0, len(steps) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if recall_at(steps[middle]) >= wanted else (middle + 1, high)
    return steps[low]
