"""A real `akin serve` on free loopback ports, and a client for its HTTP front."""

import http.client
import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from harness import AKIN

ANY_PORT = "127.0.0.1:0"


class CallError(Exception):
    pass


class Client:
    """One connection, for one thread."""

    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address, timeout=60)

    def call(self, name: str, request: dict[str, Any] | bytes) -> dict[str, Any]:
        body = request if isinstance(request, bytes) else json.dumps(request).encode()
        self.connection.request("POST", f"/v1/{name}", body)
        response = self.connection.getresponse()
        answer: dict[str, Any] = json.load(response)
        if response.status != 200:
            raise CallError(answer)
        return answer

    def track_ids(self) -> list[str]:
        ids: list[str] = []
        page = {"next_page_token": ""}
        while not ids or page["next_page_token"]:
            request = {"page_size": 1000, "page_token": page["next_page_token"]}
            page = answer = self.call("Catalog/ListTracks", request)
            if not answer["tracks"]:
                break
            ids += [track["id"] for track in answer["tracks"]]
        return ids


class Server:
    def __init__(
        self,
        db: Path,
        *options: str,
        listen: str = ANY_PORT,
        http: str = ANY_PORT,
        program: Path = AKIN,
    ) -> None:
        ports = ["--listen", listen, "--http", http]
        self.process = subprocess.Popen(
            [program, "serve", "--db", db, *ports, *options], stderr=subprocess.PIPE, text=True
        )
        log = self.process.stderr
        assert log is not None
        self.address = next(line for line in log if "HTTP on" in line).split()[-1]
        self.grpc_address = log.readline().split()[-1]
        threading.Thread(target=sys.stderr.writelines, args=[log], daemon=True).start()

    def client(self) -> Client:
        return Client(self.address)

    def peak_bytes(self) -> int:
        """Of resident memory, mapped files included."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return 1024 * int(status.partition("VmHWM:")[2].split()[0])

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
