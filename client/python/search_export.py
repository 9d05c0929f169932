"""Does what `akin similar ID --no-refine --keep-duplicates` does, from `akin export` alone.

usage: search_export.py DIR ID

The scores are those of the default fingerprint.
"""

import json
import sys
from pathlib import Path

import numpy as np


def main(folder: str, track_id: str) -> None:
    ids = json.loads(Path(folder, "ids.json").read_text())["ids"]
    table = np.load(Path(folder, "vectors.npy"), mmap_mode="r")
    vectors, offsets = table[:, :-1], table[:, -1]

    seed = ids.index(track_id)
    affinities = vectors @ vectors[seed] - offsets - offsets[seed]
    scores = 1 / (1 + np.exp(5 * (0.4 - affinities)))
    for row in [row for row in np.argsort(-scores) if row != seed][:10]:
        print(f"{scores[row]:.6f} {ids[row]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
