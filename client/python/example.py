"""Adds an audio file to a running akin server, and prints the tracks that sound most like it.

usage: example.py HOST:PORT ID FILE

The package in this folder has the akin.v1 modules: pip install ./client/python
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import grpc
from akin.v1 import catalog_pb2, catalog_pb2_grpc, search_pb2, search_pb2_grpc, seed_pb2

PART_BYTES = 1 << 20


def upload(track_id: str, path: Path) -> Iterator[catalog_pb2.AddTrackRequest]:
    yield catalog_pb2.AddTrackRequest(id=track_id, metadata={"title": path.stem})
    with path.open("rb") as file:
        while part := file.read(PART_BYTES):
            yield catalog_pb2.AddTrackRequest(audio=part)


def main(address: str, track_id: str, file: str) -> None:
    token = os.environ.get("AKIN_TOKEN")
    headers = [("authorization", f"Bearer {token}")] if token else []
    # Or gRPC would follow http_proxy, and show the token to the proxy.
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        catalog = catalog_pb2_grpc.CatalogStub(channel)
        catalog.AddTrack(upload(track_id, Path(file)), metadata=headers, timeout=60)

        request = search_pb2.FindSimilarRequest(seeds=[seed_pb2.Seed(track_id=track_id)], k=5)
        request.variety.max_per_artist = 2
        answer = search_pb2_grpc.SearchStub(channel).FindSimilar(
            request, metadata=headers, timeout=5
        )
    for match in answer.matches:
        print(f"{match.score:.3f}  {match.track.id}  {match.track.artist} - {match.track.title}")


if __name__ == "__main__":
    main(*sys.argv[1:])
