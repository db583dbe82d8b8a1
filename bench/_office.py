"""A real office on the loopback address, and a clerk who uses it over HTTP."""

import re
import secrets
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from bench._measure import BARNSITE

HOST = "127.0.0.1"


@contextmanager
def serving(folder: Path) -> Iterator[int]:
    """Serves the office in `folder`, and gives its port."""
    command = [*BARNSITE, "serve", "--data", str(folder), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(int(found[1]) for line in server.stdout if (found := re.search(r"http://[\d.]+:(\d+)", line)))
        finally:
            server.terminate()


@dataclass(frozen=True)
class Answer:
    status: int
    text: str
    location: str


class Clerk:
    def __init__(self, port: int) -> None:
        self._port, self._csrf = port, secrets.token_hex(16)

    def get(self, path: str) -> Answer:
        return self._ask("GET", path, None)

    def post(self, path: str, form: Mapping[str, object]) -> Answer:
        return self._ask("POST", path, urlencode({**form, "csrfmiddlewaretoken": self._csrf}))

    def enter(self, contract: str, event_type: str, event: Mapping[str, object], **form: object) -> Answer:
        """Sends the form for an event on the contract at that address. It is a fresh form unless `token` is given."""
        answers = {f"events.0.{key}": value for key, value in event.items()}
        return self.post(f"{contract}enter/{event_type}/", {"token": secrets.token_hex(), **answers, **form})

    def _ask(self, method: str, path: str, body: str | None) -> Answer:
        headers = {"Cookie": f"barnsite_csrf={self._csrf}", "Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection(HOST, self._port, timeout=120)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.read().decode(), response.getheader("Location", ""))
