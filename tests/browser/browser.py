"""Real Chromium on fscov's pages, for the browser tests and the benchmark."""

import os
import shutil
import subprocess
from typing import Any, Callable

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Browser:
    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        # Chromium's sandbox refuses to start as root.
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        service = Service(shutil.which("chromedriver"))
        self.driver = webdriver.Chrome(service=service, options=options)
        self.resize(1280, 800)

    def resize(self, width: int, height: int) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, *arguments)

    def until(self, condition: Callable[[], Any], what: str) -> Any:
        return WebDriverWait(self.driver, 30, 0.02).until(lambda _: condition(), what)

    def open(self, url: str) -> None:
        self.driver.get("about:blank")
        self.driver.get(url)
        if not self.texts("main"):
            raise AssertionError(f"{url} was not drawn when it had loaded")

    def texts(self, selector: str) -> list[str]:
        """Of all that matches, once the view is drawn, with white space made single."""
        found = self.run(
            "return document.querySelector('main').ariaBusy !== 'false' ? [] :"
            "[...document.querySelectorAll(arguments[0])].map(e => e.innerText ?? e.textContent)",
            selector,
        )
        return [" ".join(text.split()) for text in found]

    def wait_for(self, selector: str, text: str) -> None:
        self.until(
            lambda: any(text in each for each in self.texts(selector)),
            f"no {selector} ever said {text!r}",
        )

    def click(self, selector: str) -> None:
        self.wait_for(selector, "")
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def press(self, *keys: str) -> None:
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def complaints(self) -> list[str]:
        """The console's errors and warnings since the last call."""
        log = self.driver.get_log("browser")
        return [entry["message"] for entry in log if entry["level"] in ("SEVERE", "WARNING")]


class Server:
    """A running `fscov serve`."""

    def __init__(self, fscov: str, *options: str) -> None:
        self.process = subprocess.Popen(
            [fscov, "serve", *options], stdout=subprocess.PIPE, text=True
        )
        self.url = self.process.stdout.readline().strip()
        if not self.url:
            raise RuntimeError("fscov serve did not start")

    def stop(self) -> int:
        self.process.terminate()
        self.process.stdout.close()
        return self.process.wait()
