"""A service that misbehaves is reported as not checked, and never as having nothing near."""

import threading
from dataclasses import replace

import pytest
import shapely
from PIL import Image

from barnsite.geo.services import Services
from barnsite.sources import client as client_module
from barnsite.sources import limits
from barnsite.sources.client import Client, ServiceError
from barnsite.sources.directory import Service, directory
from barnsite.sources.fetching import Area, fetch_one
from tests.sources.stand_in import STORM, X, Y, box, saved_as, serving

AREA = Area(box(0, 0, 400, 400), margin_m=3000)


def fetched(server, key, *more, **patience):
    with Client(replace(client_module.USUAL_PATIENCE, **patience)) as client:
        return fetch_one(client, Service(key, (server.url(key), *more), "credit"), AREA).content


def features(change):
    """A fault in the replies that hold features."""

    def fault(handler, query):
        return change(handler.server.reply("roads", "query", query)) if "objectIds" in query else None

    return fault


def first_road(geometry):
    return features(lambda reply: reply | {"features": [f | {"geometry": geometry} for f in reply["features"]]})


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda *_: b"<html>Down for maintenance</html>", "web page"),
        (lambda *_: {"error": {"code": 499, "message": "Token Required"}}, "sign-in"),
        (lambda *_: {"error": {"code": 500, "message": "Failed\x1b[2J\n" * 99}}, "error 500: Failed"),
        (lambda handler, _: handler.send(b"", 404), "error 404"),
        (lambda handler, _: handler.send(b'{"fields": [', **{"Content-Length": 999}), "cut off"),
        (lambda *_: b'{"fields": [', "cut off"),
        (lambda *_: b"[" * 100_000, "damaged"),
        (lambda *_: b" " * 3_000_000, "limit of 2 MB"),
        (lambda _, query: {"objectIds": ""} if "returnIdsOnly" in query else None, "not in the form"),
        (first_road({"x": X, "y": Y}), "sent points"),
        (lambda *_: [], "not in the form"),
        (lambda handler, _: handler.send(b"", 302, Location="/roads"), "keeps sending barnsite on"),
        (lambda _, query: {"features": []} if "returnIdsOnly" in query else None, "not in the form"),
        (lambda _, q: {"objectIds": [1], "exceededTransferLimit": True} if "returnIdsOnly" in q else None, "not list"),
        (features(lambda r: r | {"features": [f for f in r["features"] if f["attributes"]["FID"] == 1]}), "not send"),
        (features(lambda reply: reply | {"spatialReference": {"wkid": 2289}}), "coordinate system 2289"),
        (first_road({"paths": [[[0, "x"], [1, 1]]]}), "not in the form"),
        (first_road({"paths": [[[0, "Infinity"], [1, 1]]]}), "not in the form"),
    ],
)
def test_a_bad_reply_is_a_failure_in_plain_words(server, fault, words):
    server.faults["roads"] = fault
    error = fetched(server, "roads")
    assert isinstance(error, ServiceError)
    assert words in str(error)
    assert str(error).isprintable()
    assert len(server.asked) <= 6


@pytest.mark.parametrize(
    ("limit", "words"),
    [("FEATURES", "limit of 1 features"), ("POSITIONS", "limit of 1 points"), ("PAGES_OF_IDS", "not list")],
)
def test_a_layer_past_a_limit_is_refused(server, monkeypatch, limit, words):
    server.page = 1
    monkeypatch.setattr(limits, limit, 1)
    assert words in str(fetched(server, "roads"))


def test_a_reply_that_drips_without_end_is_given_up(server):
    assert "did not finish" in str(fetched(server, "roads", reply_seconds=-1))


def test_a_service_that_stalls_is_given_up(server):
    released = threading.Event()
    server.faults["roads"] = lambda *_: released.wait(30)
    assert "did not answer in time" in str(fetched(server, "roads", silent_seconds=0.05))
    released.set()


def test_a_busy_service_is_asked_again(server):
    replies = [{"error": {"code": 429, "message": "Too many requests"}}] * 2
    server.faults["roads"] = lambda *_: replies.pop() if replies else None
    assert len(fetched(server, "roads")) == 2


def test_no_redirect_is_followed_to_another_server(server):
    with serving() as other:
        server.faults["roads"] = lambda handler, _: handler.send(b"", 307, Location=other.url("roads"))
        assert fetched(server, "roads").has_moved
        assert other.asked == []


@pytest.mark.parametrize("page", [1, 7, 56, 1000])
def test_every_feature_arrives_however_the_service_pages(server, page):
    server.page = page
    assert len({record.cells["PARCELID"] for record in fetched(server, "parcels")}) == 56


def test_a_layer_of_which_one_part_fails_is_not_kept(server):
    server.faults["wetlands"] = lambda handler, _: handler.send(b"", 500)
    assert isinstance(fetched(server, "roads", server.url("wetlands")), ServiceError)


def test_a_feature_without_a_shape_is_kept_for_the_review_to_ask_about(server):
    server.layers["roads"] = [(None, {"NAME": "Ridge Rd"})]
    assert [(r.shape.is_empty, r.cells) for r in fetched(server, "roads")] == [(True, {"name": "Ridge Rd"})]


def test_a_reply_in_degrees_is_converted(server):
    def in_degrees(reply):
        line = {"paths": [[[-90, 44], [-90, 45]]]}
        return {"spatialReference": {"wkid": 4326}, "features": [f | {"geometry": line} for f in reply["features"]]}

    server.faults["roads"] = features(in_degrees)
    assert fetched(server, "roads")[0].shape.centroid.x == pytest.approx(
        520_000, abs=2
    )  # the system's central meridian


@pytest.mark.parametrize(
    ("key", "reply", "words"),
    [
        ("soils", {}, "no soils mapped"),
        ("soils", b"<ServiceExceptionReport/>", "web page"),
        ("imagery", {"error": {"code": 400}}, "in place of a picture"),
        ("imagery", saved_as(Image.effect_noise((99, 99), 50), "JPEG")[:900], "in place of a picture"),
        ("imagery", saved_as(Image.new("RGB", (30, 20)), "JPEG"), "cannot be placed"),
        ("elevation", saved_as(Image.new("L", (500, 500)), "TIFF"), "in place of the elevations"),
        ("elevation", saved_as(Image.new("F", (500, 500), -9999), "TIFF"), "no elevations"),
        (
            "elevation",
            saved_as(Image.effect_noise((500, 500), 60).convert("F").point(lambda v: v + 200), "TIFF"),
            "uneven",
        ),
        ("design_storm", b"result = 'none'; ErrorMsg = 'outside'", "no estimate"),
        ("design_storm", STORM.replace("inches", "millimeters").encode(), "not in the form"),
        ("design_storm", STORM.replace("5.45", "NaN").encode(), "not in the form"),
        ("precipitation", [], "no monthly averages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_other_services_fail_plainly_too(server, key, reply, words):
    server.faults[key] = lambda *_: reply
    assert words in str(fetched(server, key))


def test_no_flood_zone_at_all_means_that_floods_are_not_mapped(server):
    server.layers["floodplains"] = [(shapely.Point(X + 90_000, Y), {"FLD_ZONE": "X"})]
    assert "no flood map" in str(fetched(server, "floodplains"))


def test_a_services_file_replaces_or_switches_off_a_usual_service():
    found = directory(Services.model_validate({"roads": "http://127.0.0.1:9/roads/0/query", "soils": "none"}))
    assert (found["roads"].addresses, "soils" in found, "parcels" in found) == (
        ("http://127.0.0.1:9/roads/0",),
        False,
        True,
    )
    assert directory(Services.model_validate({"defaults": "none"})) == {}
