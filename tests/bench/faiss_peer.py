"""usage: faiss_peer.py VECTORS.npy QUERIES.npy INDEX_FILE

Builds an IndexHNSWFlat, unless INDEX_FILE holds it. Then for each efSearch on a line of input it
prints, in JSON, the mean milliseconds of a query on one thread and every query's eleven nearest.
"""

import json
import sys
import time
from pathlib import Path

import faiss
import numpy as np

LINKS = 32
BUILDING_BREADTH = 80


def main() -> None:
    assert "AVX2" in faiss.get_compile_options(), "this build of FAISS has no vector code"
    vectors_file, queries_file, index_file = sys.argv[1:]
    if not Path(index_file).exists():
        vectors = np.load(vectors_file, mmap_mode="r")
        index = faiss.IndexHNSWFlat(vectors.shape[1], LINKS, faiss.METRIC_INNER_PRODUCT)
        index.hnsw.efConstruction = BUILDING_BREADTH
        index.add(vectors)
        faiss.write_index(index, index_file)
    index = faiss.read_index(index_file)
    queries = np.load(queries_file)
    faiss.omp_set_num_threads(1)
    for line in sys.stdin:
        index.hnsw.efSearch = int(line)
        start = time.perf_counter()
        _, nearest = index.search(queries, 11)
        milliseconds = 1000 * (time.perf_counter() - start) / len(queries)
        print(json.dumps([milliseconds, nearest.tolist()]), flush=True)


if __name__ == "__main__":
    main()
