"""Sound replies, damaged at random. Each ends as a plain failure, or as an answer that can be saved and reviewed."""

import json
import random
from datetime import date
from urllib.parse import parse_qsl

import httpx
import pytest

from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.sources.client import Client, ServiceError
from barnsite.sources.directory import Service
from barnsite.sources.fetching import Area, fetch_one
from barnsite.sources.locating import Locator, NotFoundError, Whereabouts
from barnsite.sources.saving import answer_from, place_of, summary
from tests.sources.stand_in import ADDRESS, box

AREA = Area(box(0, 0, 400, 400), margin_m=300)
ODD = [None, True, 0, -1, 1e308, 10**400, "", "NaN", "Infinity", "-5", "1e999", "\ud800\0\n", "x" * 9_000, [], {}, [[]]]
ODD += [[None], [[[1, 2]]], {"error": {}}, {"error": {"code": [], "message": {}}}]


def damaged(value, dice):
    """With one of its parts replaced, dropped or doubled."""
    if isinstance(value, bytes):
        at = int(len(value) * dice.random() ** 4)  # mostly near the start, where a file describes itself
        return value[:at] + dice.choice(
            [b"", dice.randbytes(1) + value[at + 1 :], value[at + 3 :], b"9e99" + value[at:]]
        )
    if not (isinstance(value, dict | list) and value) or dice.random() < 0.12:
        return dice.choice(ODD)
    if isinstance(value, dict):
        key = dice.choice(list(value))
        rest = {other: inner for other, inner in value.items() if other != key}
        return rest if dice.random() < 0.1 else rest | {key: damaged(value[key], dice)}
    at = dice.randrange(len(value))
    instead = [damaged(value[at], dice)] if dice.random() < 0.85 else dice.choice([[], [value[at]] * 2])
    return [*value[:at], *instead, *value[at + 1 :]]


@pytest.fixture
def fuzzed(server, monkeypatch):
    """A client of the stand-ins, without their socket, which would take most of the time."""
    dice = random.Random(51)

    def answer(transport, request):
        body, (key, _, rest) = request.read().decode(), request.url.path.strip("/").partition("/")
        query = json.loads(body) if body.startswith("{") else dict(parse_qsl(body or request.url.query.decode()))
        try:
            reply = server.reply(key, rest, query)
        except KeyError:  # it was asked for a column that only its damaged description has
            return httpx.Response(400)
        reply = damaged(reply, dice) if dice.random() < 0.5 else reply
        return httpx.Response(200, content=reply if isinstance(reply, bytes) else json.dumps(reply).encode())

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    monkeypatch.setattr("barnsite.sources.arcgis._BATCHES_AT_ONCE", 1)
    monkeypatch.setattr("barnsite.sources.contours._PIXELS", 20)
    with Client() as client:
        yield client


KEYS = "parcels roads private_wells wetlands soils imagery elevation geocoder design_storm precipitation"
ROUNDS = 30


@pytest.mark.parametrize("key", KEYS.split())
def test_no_damaged_reply_is_a_crash(fuzzed, server, tmp_path, key):
    service, failures = Service(key, (server.url(key),), "credit"), 0
    for _ in range(ROUNDS):
        content = fetch_one(fuzzed, service, AREA).content
        if isinstance(content, ServiceError):
            assert str(content).isprintable()
            failures += 1
            continue
        assert summary(service, content).isprintable()
        data = answer_from(service, content, AREA, tmp_path, lambda path: path.name, date(2026, 12, 1))
        for step in reversed(place_of(key)):
            data = {step: data}
        load_data({"format": "barnsite-application/1", "county": "Vernon"} | data, Folder(tmp_path))
    assert 0 < failures < ROUNDS


def test_no_damaged_reply_crashes_the_search_for_a_farm(fuzzed, server):
    locator = Locator(fuzzed, {key: Service(key, (server.url(key),), "credit") for key in ("geocoder", "parcels")})
    said = []
    for _ in range(2 * ROUNDS):
        try:
            said += map(str, locator.find(Whereabouts(ADDRESS)))
        except NotFoundError as error:
            said.append(error.problems[0].reason)
    assert all(line.encode() and len(line) < 2_500 for line in said)
    assert any(line.startswith("Parcel 0042020") for line in said)
