"""A test in Python: a small catalogue for each class, and a real server for each test that asks."""

import json
import os
import subprocess
import tempfile
import unittest
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

from small_collection import write_music

ROOT = Path(__file__).resolve().parents[2]
AKIN = os.environ.get("AKIN_PROGRAM", str(ROOT / "build/akin"))
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("AKIN_")}


class AkinCase(unittest.TestCase):
    folder: Path
    music: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.music = cls.folder / "music"
        cls.index()

    @classmethod
    def index(cls) -> None:
        cls.akin("index", cls.music, "--metadata", write_music(cls.music))

    @classmethod
    def akin(cls, *arguments: str | Path, db: str = "db") -> str:
        command = [AKIN, "--db", cls.folder / db, "--log-level", "error", *arguments]
        return subprocess.check_output(command, env=ENVIRONMENT, text=True)

    def ask(self, *arguments: str) -> Any:
        return json.loads(self.akin(*arguments, "--json"))

    def similar_ids(self, *arguments: str) -> list[str]:
        return [match["track"]["id"] for match in self.ask("similar", *arguments)["matches"]]

    def serve(self, *options: str, db: str = "db", **variables: str) -> None:
        """Sets `address`, for gRPC, and `url`."""
        ports = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
        self.server = subprocess.Popen(
            [AKIN, "--db", self.folder / db, "serve", *ports, *options],
            env={**ENVIRONMENT, **variables},
            stderr=subprocess.PIPE,
            text=True,
        )
        self.enterContext(self.server)
        self.addCleanup(self.server.kill)
        assert self.server.stderr is not None
        self.address = next(line for line in self.server.stderr if "over gRPC" in line).split()[-1]
        self.url = next(line for line in self.server.stderr if "the page" in line).split()[-1]

    def stop_server(self) -> str:
        """Returns its log."""
        self.server.kill()
        return str(self.server.communicate()[1])


def fetch_json(url: str, body: Any = None) -> tuple[int, Any]:
    """The status and the answer, with no proxy. A body makes it a POST."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    data = None if body is None else json.dumps(body).encode()
    try:
        with opener.open(url, data, timeout=60) as response:
            return response.status, json.load(response)
    except urllib.error.HTTPError as error:
        with error:
            return error.code, json.load(error)
