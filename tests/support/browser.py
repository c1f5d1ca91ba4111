"""A headless Chromium that sends nothing of its own, and can reach only loopback."""

import json
import os
import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
DRIVER = shutil.which("chromedriver")

_FLAGS = [
    "--headless=new",
    # Chromium's own sandbox can't start as root, or where user namespaces are denied.
    "--no-sandbox",
    "--disable-dev-shm-usage",
    "--window-size=1300,950",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium():
    os.environ.update(SE_AVOID_STATS="true", SE_OFFLINE="true")
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in _FLAGS:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        yield driver


def wait(driver, condition):
    """Wait for a JavaScript expression to hold. The deadline only keeps a broken test from hanging."""
    return WebDriverWait(driver, 120, 0.01).until(lambda _: driver.execute_script(f"return {condition}"))


def open_page(driver, path, anchor=""):
    """Load a report afresh, and wait for its episode browser."""
    driver.get("about:blank")
    requested(driver)
    driver.get(path.resolve().as_uri() + anchor)
    wait(driver, "document.getElementById('episode').firstChild")


def requested(driver):
    """The addresses asked for since the last call, but for those that hold their own data."""
    events = [json.loads(entry["message"])["message"] for entry in driver.get_log("performance")]
    urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
    return [url for url in urls if not url.startswith("data:")]
