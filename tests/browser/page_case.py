"""A test of the page: a catalogue and a browser for each class, and a server for each test."""

from typing import Any

from akin_case import AkinCase
from chromium import Chromium

TITLES = ".tracks .name > a"


def row(track_id: str) -> str:
    return f'.tracks li:has([data-song="track {track_id}"])'


class PageCase(AkinCase):
    page: Chromium

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        (cls.music / "4.wav").unlink()
        cls.page = Chromium(downloads=cls.folder)
        cls.addClassCleanup(cls.page.close)

    def setUp(self) -> None:
        self.page.resize(1280, 900)

    def tearDown(self) -> None:
        self.page.run("localStorage.clear()")
        self.page.open("about:blank")
        self.assertEqual(self.page.faults(), [])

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
