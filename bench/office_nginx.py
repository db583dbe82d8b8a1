"""Runs an office behind a real nginx with HTTPS, both on the loopback. nginx gets the very lines of the manual."""

import re
import secrets
import shutil
import socket
import sqlite3
import ssl
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import httpx

from bench._measure import BARNSITE, target
from tests.browser.harness import running_office
from tests.office.staff.offices import LATEST, PASSWORD
from tests.office.visitor import Visitor

_MANUAL = Path(__file__).parent.parent / "docs" / "running-an-office.md"
_CLERK_S_ADDRESS = "127.0.0.7"
"""Not nginx's own, so that it shows whose address the office sees."""
_UPLOAD_BYTES = 30_000_000
_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _trusting_a_new_certificate(home: Path) -> ssl.SSLContext:
    making = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out certificate.pem"
    naming = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(f"{making} {naming}".split(), cwd=home, capture_output=True, check=True)
    return ssl.create_default_context(cafile=home / "certificate.pem")


@contextmanager
def _nginx(home: Path, port: int, office: str) -> Iterator[None]:
    [location] = re.findall(r"```nginx\n(.*?)```", _MANUAL.read_text("utf-8"), re.DOTALL)
    location = location.replace("http://127.0.0.1:8051", office)
    (home / "nginx.conf").write_text(_CONFIGURATION.format(port=port, location=location), "utf-8")
    with subprocess.Popen(["nginx", "-p", home, "-c", "nginx.conf"]) as nginx:
        try:
            while not (home / "nginx.pid").exists():  # it is written once the port is open
                assert nginx.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield
        finally:
            nginx.terminate()


def _a_clerk_s_visit(clerk: Visitor, url: str, folder: Path) -> Iterator[tuple[str, bool]]:
    door = clerk.get("/cases/")
    yield "a stranger is sent to sign in, at the public address", str(door.url) == f"{url}/sign-in/?next=/cases/"
    yield "browsers are told to keep to HTTPS", "max-age=" in door.headers.get("Strict-Transport-Security", "")
    files = re.findall(r'"(/static/[^"]+)"', door.text)
    yield "styles and scripts are served", bool(files) and all(clerk.get(file).is_success for file in files)

    clerk.sign_in("Sample Administrator", "a slip of the finger")
    with closing(sqlite3.connect(folder / "office.sqlite3")) as database:
        seen = database.execute("SELECT address FROM staff_attempt").fetchall()
    yield "a failed sign-in counts against the clerk's address, not nginx's", seen == [(_CLERK_S_ADDRESS,)]
    clerk.sign_in("Sample Administrator", PASSWORD)
    yield "the clerk signs in", clerk.get("/cases/").url.path == "/cases/"
    yield "every cookie is for HTTPS alone", all(cookie.secure for cookie in clerk.cookies.jar)
    yield "a paper is downloaded", clerk.get("/cases/1/papers/review.pdf").content.startswith(b"%PDF")

    scan = secrets.token_bytes(_UPLOAD_BYTES)
    listing = clerk.submit(clerk.get("/cases/1/attachments/"), files={"files": ("Scan.bin", scan)})
    links = re.findall(r'href="(/cases/1/attachments/\d+/)"', listing.text)
    yield "an upload of 30 MB comes back whole", any(clerk.get(link).content == scan for link in links)
    yield "a backup is restored from the page", "is restored" in clerk.submit(clerk.offer_backup(LATEST)).text


def run(peers: Path) -> bool:
    if not (shutil.which("nginx") and shutil.which("openssl")):
        return target("an office behind nginx, which needs nginx and openssl on the PATH", None)
    print(" ", subprocess.run(["nginx", "-v"], capture_output=True, text=True, check=True).stderr.strip())
    with tempfile.TemporaryDirectory() as scratch:
        home, folder, port = Path(scratch), Path(scratch, "office"), _free_port()
        url, trust = f"https://localhost:{port}", _trusting_a_new_certificate(home)
        subprocess.run([*BARNSITE, "restore", LATEST, "--data", folder], capture_output=True, check=True)
        with (
            running_office(folder, "--url", url) as office,
            _nginx(home, port, office),
            Visitor(url, transport=httpx.HTTPTransport(verify=trust, local_address=_CLERK_S_ADDRESS)) as clerk,
        ):
            checks = dict(_a_clerk_s_visit(clerk, url, folder))
    print(*(f"  {claim}: {'yes' if holds else 'NO'}" for claim, holds in checks.items()), sep="\n")
    return target("checks that failed", list(checks.values()).count(False), at_most=0)
