"""The wheel, installed outside the checkout, reviews an example, writes a PDF and serves its pages."""

import os
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support import ROOT

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """How to start the installed barnsite. It comes first on the path, and borrows this environment's libraries."""
    home = tmp_path_factory.mktemp("wheel") / "caf\N{LATIN SMALL LETTER E WITH ACUTE} farm"
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", home, ROOT], check=True)
    [wheel] = home.glob("*.whl")
    install = ["-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--no-compile", "--target", home / "site"]
    subprocess.run([sys.executable, *install, wheel], check=True)
    return {"cwd": home, "env": os.environ | {"PYTHONPATH": str(home / "site")}, "stdout": subprocess.PIPE}


def test_the_installed_wheel(installed):
    def python(*arguments):
        return subprocess.run([sys.executable, *arguments], check=True, **installed).stdout

    assert b"site" in python("-c", "import barnsite, pathlib; print(pathlib.Path(barnsite.__file__).parts[-3])")
    python("-m", "barnsite", "examples")
    assert python("-m", "barnsite", "check", "examples/dairy/farm.yaml").startswith(b"MEETS")
    python("-m", "barnsite", "report", "examples/dairy/farm.yaml", "--out", "review.pdf")
    assert (installed["cwd"] / "review.pdf").read_bytes().startswith(b"%PDF")

    serve = ["-m", "barnsite", "serve", "--demo", "--data", "office", "--port", "0", "--no-browser"]
    with subprocess.Popen([sys.executable, "-u", *serve], **installed) as server:
        try:
            address = next(filter(None, (re.search(rb"http://127\.0\.0\.1:\d+", line) for line in server.stdout)))
            office = address[0].decode()
            files = re.findall(r'"(/static/[^"]+)"', fetch(office, timeout=60).read().decode())
            assert {name.rpartition(".")[2] for name in files} >= {"css", "js"}
            assert all(fetch(office + name, timeout=60).read() for name in files)
            assert b"<h1" in fetch(f"{office}/help/README.md", timeout=60).read()
        finally:
            server.terminate()
