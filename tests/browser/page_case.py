"""A test of the page: a catalogue and a browser for each class, and a server for each test."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from chromium import Chromium
from small_collection import write_music

AKIN = os.environ.get("AKIN_PROGRAM", str(Path(__file__).parents[2] / "build/akin"))
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("AKIN_")}

TITLES = ".tracks .name > a"


def row(track_id: str) -> str:
    return f'.tracks li:has([data-song="track {track_id}"])'


class PageCase(unittest.TestCase):
    folder: Path
    page: Chromium

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        music = cls.folder / "music"
        cls.akin("index", music, "--metadata", write_music(music))
        (music / "4.wav").unlink()
        cls.page = Chromium(downloads=cls.folder)
        cls.addClassCleanup(cls.page.close)

    def setUp(self) -> None:
        self.page.resize(1280, 900)

    def tearDown(self) -> None:
        self.page.run("localStorage.clear()")
        self.page.open("about:blank")
        self.assertEqual(self.page.faults(), [])

    @classmethod
    def akin(cls, *arguments: str | Path) -> str:
        command = [AKIN, "--db", cls.folder / "db", "--log-level", "error", *arguments]
        return subprocess.check_output(command, env=ENVIRONMENT, text=True)

    def ask(self, *arguments: str) -> Any:
        return json.loads(self.akin(*arguments, "--json"))

    def serve(self, *options: str, db: str = "db", **variables: str) -> None:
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
        self.url = next(line for line in self.server.stderr if "the page" in line).split()[-1]

    def stop_server(self) -> str:
        """Returns its log."""
        self.server.kill()
        return str(self.server.communicate()[1])

    def visit(self, address: str = "") -> None:
        self.page.open(self.url + address)
        self.page.run("""
            document.querySelector(".now audio").addEventListener("playing", ({ target }) => {
                const { currentTime, duration, src } = target;
                window.sound = { start: currentTime, duration, src };
            });""")

    def await_playing(self, title: str) -> Any:
        """Once the sound has moved on from its `start`: that, its `duration` and its `src`."""
        self.page.await_text(".now .caption a", title)
        script = """
            const { currentTime, src } = document.querySelector(".now audio");
            return window.sound && sound.src === src && currentTime > sound.start && sound;"""
        return self.page.until(lambda: self.page.run(script), "sound")
