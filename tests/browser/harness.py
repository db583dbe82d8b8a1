"""A real office in its own process, and a real Chromium to use it."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

LAPTOP = {"width": 1366, "height": 800}
PHONE = {"width": 390, "height": 844}
_GUARD = Path(__file__).parent.parent / "guard"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
_WCAG_21_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]


@contextmanager
def running_office(folder, *options):
    """Serves the office in `folder` on a free port, and gives its address without the last slash."""
    command = [sys.executable, "-m", "barnsite", "serve", "--data", str(folder), "--port", "0", "--no-browser"]
    paths = filter(None, [str(_GUARD), os.environ.get("PYTHONPATH")])
    guarded = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "no_proxy": "*"}
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True, env=guarded) as server:
        try:
            address = next(filter(None, (re.search(r"http://[\d.:]+", line) for line in server.stdout)), None)
            assert address, "the office did not start"
            yield address[0]
        finally:
            server.terminate()


def find_chromium(playwright):
    """The path of a Chromium, which is installed if there is none."""
    installers = [[sys.executable, "-m", "playwright", "install", "chromium"]]
    if shutil.which("apt-get") and os.geteuid() == 0:
        installers += [["apt-get", "update"], ["apt-get", "install", "--yes", "--no-install-recommends", "chromium"]]
    while not (found := _installed(playwright)):
        if not installers:
            pytest.fail(
                "The browser tests need Chromium, and it could not be installed. Install Chromium, Chrome or Edge, "
                "then put it on PATH or set BARNSITE_CHROMIUM to its program file.",
                pytrace=False,
            )
        subprocess.run(installers.pop(0), check=False)
    return found


def _installed(playwright):
    paths = [os.environ.get("BARNSITE_CHROMIUM"), *map(shutil.which, _NAMES), playwright.chromium.executable_path]
    return next((path for path in paths if path and Path(path).is_file()), None)


def watch(context):
    """A list that gathers console errors, script errors and requests to other hosts, which are not sent."""
    faults = []

    def stop(route):
        faults.append(f"request to another host: {route.request.url}")
        route.abort()

    context.route(re.compile(r"^(?!http://127\.0\.0\.1[:/])(https?|wss?)://"), stop)
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    return faults


def forgive(faults, status):
    """Checks that the office answered with this error status, which Chromium logs, and takes it off the list."""
    logged = [fault for fault in faults if f"status of {status}" in fault]
    assert logged, f"no response had the status {status}"
    faults[:] = [fault for fault in faults if fault not in logged]


def assert_accessible(page):
    page.wait_for_load_state()
    options = {"runOnly": _WCAG_21_AA, "resultTypes": ["violations"], "preload": False}
    results = Axe().run(page, options=options)
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"


def assert_fits(page):
    """The page does not scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
