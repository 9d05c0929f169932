# SPDX-License-Identifier: Apache-2.0
"""A client for an akin server. Its requests and answers are the messages in `akin.v1`."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import grpc

from akin.v1 import catalog_pb2, catalog_pb2_grpc, search_pb2_grpc, track_pb2

__all__ = ["Client"]

_PIECE_BYTES = 1 << 20


class _TokenSender(grpc.UnaryUnaryClientInterceptor, grpc.StreamUnaryClientInterceptor):  # type: ignore[misc]
    """gRPC's own call credentials need TLS, which a server on a private network may not have."""

    def __init__(self, token: str) -> None:
        self._header = ("authorization", f"Bearer {token}")

    def intercept_unary_unary(self, send: Callable[..., Any], details: Any, request: Any) -> Any:
        return send(details._replace(metadata=[*(details.metadata or ()), self._header]), request)

    intercept_stream_unary = intercept_unary_unary


class Client:
    """A connection to HOST:PORT. Every call is a method of `search` or of `catalog`."""

    def __init__(
        self, address: str, token: str | None = None, tls: grpc.ChannelCredentials | None = None
    ) -> None:
        options = [("grpc.max_receive_message_length", -1)]
        if tls is None:
            # Or gRPC would follow http_proxy, and show the token to the proxy.
            channel = grpc.insecure_channel(address, [*options, ("grpc.enable_http_proxy", 0)])
        else:
            channel = grpc.secure_channel(address, tls, options)
        self._channel = grpc.intercept_channel(channel, _TokenSender(token)) if token else channel
        self.search = search_pb2_grpc.SearchStub(self._channel)
        self.catalog = catalog_pb2_grpc.CatalogStub(self._channel)

    def add_track(
        self, file: str | Path, track_id: str = "", metadata: Mapping[str, str] | None = None
    ) -> track_pb2.Track:
        """Streams an audio file to `Catalog.AddTrack`."""
        with open(file, "rb") as audio:

            def pieces() -> Iterator[catalog_pb2.AddTrackRequest]:
                yield catalog_pb2.AddTrackRequest(id=track_id, metadata=metadata)
                while piece := audio.read(_PIECE_BYTES):
                    yield catalog_pb2.AddTrackRequest(audio=piece)

            return self.catalog.AddTrack(pieces())

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
