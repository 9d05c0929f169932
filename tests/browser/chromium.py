"""Headless Chromium, through as much of the W3C WebDriver protocol as the tests need."""

import http.client
import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

# Only a failing test waits this long.
PATIENCE_SECONDS = 60

ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf"
TAB, ENTER, LEFT, RIGHT = "\ue004", "\ue007", "\ue012", "\ue014"

SWITCHES = [
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--mute-audio",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class DriverError(Exception):
    pass


class Chromium:
    """Elements are named by CSS selectors. Each method that takes one waits for it to appear."""

    def __init__(self, downloads: Path) -> None:
        self.driver = subprocess.Popen(
            ["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True
        )
        assert self.driver.stdout is not None
        started = next(line for line in self.driver.stdout if "successfully" in line)
        self.port = int(started.split()[-1].rstrip("."))
        self.session = "/session"
        options = {
            # Chromium will not start its sandbox for root.
            "args": SWITCHES + (["--no-sandbox"] if os.geteuid() == 0 else []),
            "prefs": {"download.default_directory": str(downloads)},
        }
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
        self.session += "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def close(self) -> None:
        with self.driver:
            try:
                self.send("", "DELETE")
            finally:
                self.driver.terminate()

    def send(self, path: str, method: str = "POST", **body: Any) -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request(method, self.session + path, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise DriverError(value["message"])
        return value

    def run(self, script: str, *arguments: Any) -> Any:
        return self.send("/execute/sync", script=script, args=arguments)

    def until(self, attempt: Callable[[], T], wanted: str) -> T:
        """The first true result. An element may be missing, covered or replaced meanwhile."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        last: object = None
        while time.monotonic() < deadline:
            try:
                if result := attempt():
                    return result
            except DriverError as error:
                last = error
            time.sleep(0.02)
        shown = self.run("return document.body.innerText")
        raise AssertionError(f"waited in vain for {wanted} ({last}); the page shows:\n{shown}")

    def open(self, url: str) -> None:
        self.send("/url", url="about:blank")
        self.send("/url", url=url)

    def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params=size)

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return list(self.until(lambda: self.run(script, selector), selector))

    def await_text(self, selector: str, text: str) -> None:
        self.until(lambda: any(text in t for t in self.texts(selector)), f"{text!r} in {selector}")

    def count(self, selector: str) -> int:
        """Does not wait."""
        return int(self.run("return document.querySelectorAll(arguments[0]).length", selector))

    def click(self, selector: str) -> None:
        self._act_on(selector, "click")

    def type(self, selector: str, text: str) -> None:
        """For a file input, the text is a path."""
        self._act_on(selector, "value", text=text)

    def press(self, keys: str) -> None:
        """Types into whatever has the focus."""
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.send("/actions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def point(self, x: float, y: float, click: bool = False) -> None:
        moves: list[dict[str, Any]] = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        if click:
            moves += [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        self.send("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def faults(self) -> list[str]:
        """Uncaught errors and breaches of the security policy, since this was last asked."""
        entries = self.send("/se/log", type="browser")
        return [entry["message"] for entry in entries if entry["source"] != "network"]

    def _act_on(self, selector: str, action: str, **body: Any) -> None:
        def attempt() -> bool:
            element = self.send("/element", using="css selector", value=selector)
            self.run("arguments[0].scrollIntoView({ block: 'nearest' })", element)
            return self.send(f"/element/{element[ELEMENT_KEY]}/{action}", **body) is None

        self.until(attempt, selector)
