import json

import pytest

from barnsite.sources import client
from tests.sources.stand_in import serving


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    patience = client.Patience(silent_seconds=10, pauses_seconds=(0, 0))
    monkeypatch.setattr(client, "USUAL_PATIENCE", patience)
    monkeypatch.setenv("no_proxy", "*")  # a proxy on this machine would carry a request past the guard


@pytest.fixture
def fetch(run, server, tmp_path):
    """Runs `barnsite fetch` into the folder `farm`, against the stand-ins alone."""

    def fetch(*arguments, services=()):
        file = tmp_path / "services.yaml"
        file.write_text(json.dumps(server.services(*services)))
        return run("fetch", "--out", tmp_path / "farm", "--services", file, *arguments)

    return fetch
