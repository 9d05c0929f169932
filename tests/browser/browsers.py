"""Headless browsers, driven by Selenium, in the few words that the page's tests use."""

import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

# Only a failing test waits this long.
PATIENCE_SECONDS = 60


def installed(program: str) -> str:
    """Given a path, Selenium does not look for a program on the network."""
    path = shutil.which(program)
    if not path:
        raise FileNotFoundError(f"{program} is missing: scripts/test installs it")
    return path


class Browser:
    """Elements are named by CSS selectors. Each method that takes one waits for it to appear."""

    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver

    def close(self) -> None:
        self.driver.quit()

    def resize(self, width: int, height: int) -> None:
        self.driver.set_window_size(width, height)

    def faults(self) -> list[str]:
        """Uncaught errors and breaches of the security policy, where the browser tells of them."""
        return []

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, *arguments)

    def until[T](self, attempt: Callable[[], T], wanted: str) -> T:
        """The first true result. An element may be missing, covered or replaced meanwhile."""
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.02, [WebDriverException])
        try:
            return wait.until(lambda _: attempt())
        except TimeoutException:
            shown = self.run("return document.body.innerText")
            raise AssertionError(f"waited in vain for {wanted}; the page shows:\n{shown}") from None

    def open(self, url: str) -> None:
        self.driver.get("about:blank")
        self.driver.get(url)

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return list(self.until(lambda: self.run(script, selector), selector))

    def await_text(self, selector: str, text: str) -> None:
        self.until(lambda: any(text in t for t in self.texts(selector)), f"{text!r} in {selector}")

    def await_texts(self, selector: str, texts: list[str]) -> None:
        self.until(lambda: self.texts(selector) == texts, f"{texts} in {selector}")

    def await_value(self, selector: str, value: str) -> None:
        self.until(lambda: self.find(selector).get_property("value") == value, repr(value))

    def count(self, selector: str) -> int:
        """Does not wait."""
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def find(self, selector: str) -> WebElement:
        element = self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)
        self.run("arguments[0].scrollIntoView({ block: 'nearest' })", element)
        return element

    def click(self, selector: str) -> None:
        self._act_on(selector, WebElement.click)

    def type(self, selector: str, text: str) -> None:
        """For a file input, the text is a path."""
        self._act_on(selector, lambda element: element.send_keys(text))

    def actions(self) -> webdriver.ActionChains:
        return webdriver.ActionChains(self.driver, duration=0)

    def press(self, keys: str) -> None:
        """Types into whatever has the focus."""
        self.actions().send_keys(keys).perform()

    def point(self, x: float, y: float, click: bool = False) -> None:
        actions = self.actions()
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        (actions.click() if click else actions).perform()

    def _act_on(self, selector: str, action: Callable[[WebElement], None]) -> None:
        def attempt() -> bool:
            action(self.find(selector))
            return True

        self.until(attempt, selector)


class Chromium(Browser):
    driver: webdriver.Chrome

    def __init__(self, downloads: Path) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = installed("chromium")
        for switch in (
            "--headless",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--mute-audio",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ):
            options.add_argument(switch)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium will not start its sandbox for root.
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        service = webdriver.ChromeService(installed("chromedriver"))
        super().__init__(webdriver.Chrome(options, service))

    def resize(self, width: int, height: int) -> None:
        """A window cannot be as narrow as a phone."""
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def faults(self) -> list[str]:
        entries = self.driver.get_log("browser")
        return [entry["message"] for entry in entries if entry["source"] != "network"]


class Firefox(Browser):
    def __init__(self, folder: Path) -> None:
        options = webdriver.FirefoxOptions()
        options.binary_location = installed("firefox-esr")
        options.add_argument("--headless")
        options.set_preference("network.dns.disabled", True)
        options.set_preference("network.proxy.type", 0)
        # Firefox will not play without a sound device, so it gets one that discards the sound.
        socket = folder / "pulse"
        environment = {**os.environ, "HOME": str(folder), "PULSE_SERVER": f"unix:{socket}"}
        modules = ["-Lmodule-null-sink", f"-Lmodule-native-protocol-unix socket={socket}"]
        self.sound_server = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *modules],
            env=environment,
            stderr=subprocess.DEVNULL,
        )
        service = webdriver.FirefoxService(installed("geckodriver"), env=environment)
        super().__init__(webdriver.Firefox(options, service))
        self.until(socket.exists, "a sound device")

    def close(self) -> None:
        with self.sound_server:
            self.sound_server.terminate()
            super().close()
