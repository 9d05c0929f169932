"""A test of the page: a catalogue and a browser for each class, and a server for each test."""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import Any

from akin_case import AkinCase
from browsers import Browser, Chromium

TITLES = ".tracks .name > a"


def row(track_id: str) -> str:
    return f'.tracks li:has([data-song="track {track_id}"])'


class PageCase(AkinCase):
    start_browser: Callable[[Path], Browser] = Chromium
    page: Browser

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        (cls.music / "4.wav").unlink()
        cls.page = cls.start_browser(cls.folder)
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
            document.querySelector("body > audio").addEventListener("playing", ({ target }) => {
                const { currentTime, duration, src } = target;
                window.sound = { start: currentTime, duration, src };
            });""")

    def audio(self, expression: str) -> Any:
        """Evaluates JavaScript in which `audio` is the player's element."""
        return self.page.run(
            f"const audio = document.querySelector('body > audio'); return {expression}"
        )

    def await_playing(self, title: str) -> Any:
        """Once the sound has moved on from its `start`: that, its `duration` and its `src`."""
        self.page.await_text(".now .caption a", title)
        has_moved = "window.sound?.src === audio.src && audio.currentTime > sound.start && sound"
        return self.page.until(lambda: self.audio(has_moved), "sound")

    def drop(self, *files: Path) -> None:
        """On the page as a whole. WebDriver cannot drag from outside the browser."""
        script = """
            const dataTransfer = new DataTransfer();
            for (const [name, base64] of arguments[0]) {
                const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
                dataTransfer.items.add(new File([bytes], name, { lastModified: 0 }));
            }
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));"""
        self.page.texts("main :is(h1, h2)")
        self.page.run(script, [[f.name, base64.b64encode(f.read_bytes()).decode()] for f in files])

    def downloaded(self, name: str) -> str:
        file = self.folder / name
        self.page.until(lambda: file.exists() and file.stat().st_size, "the download")
        return file.read_text()
