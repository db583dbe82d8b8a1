"""Layers that are misplaced, and soils and wet ground that are given in an unusual way."""

import pytest
from shapely import LineString, Point, box

from tests.maps.support import (
    BARN,
    MIDDLE,
    VERNON,
    account_of,
    barn_at,
    dxf,
    layer,
    named,
    pit_at,
    placed,
    polyline,
    site_review,
    text,
)
from tools.layer_files import as_geojson

UNLINED = {"construction": "earthen_unlined", "susceptible_site": False}
AROUND = box(400, 400, 900, 900)


def doubts(review):
    return {finding.doubt.id for finding in review.findings if finding.doubt}


def away(key, miles):
    given = layer([(box(0, miles * 5280, 99, miles * 5280 + 99), {"bedrock_ft": 9})])
    return {key: [given | {"name": key}] if key == "restrictions" else given}


@pytest.mark.parametrize("key", ["floodplains", "wetlands", "conduits", "soils", "restrictions"])
@pytest.mark.parametrize(("miles", "is_doubted"), [(9, False), (13, True)])
def test_a_layer_of_the_ground_that_lies_far_off(key, miles, is_doubted):
    found = doubts(pit_at(facts=UNLINED, **away(key, miles)))
    assert any(each.startswith("place of the") for each in found) is is_doubted


def test_the_account_of_a_layer_that_lies_far_off_does_not_deny_the_doubt():
    (far,) = account_of(pit_at(facts=UNLINED, **away("floodplains", 13)), "floodplains").left_out
    assert far.why == "What the layer puts so far away is not measured."


@pytest.mark.parametrize("key", ["conduits", "soils"])
def test_one_that_could_change_nothing_is_let_be(key):
    assert doubts(barn_at(**away(key, 13))) == doubts(barn_at())


@pytest.mark.parametrize(
    ("own", "typed", "is_doubted"),
    [("EPSG:3069", "EPSG:3071", True), ("EPSG:2289", "EPSG:32054", True), ("EPSG:3070", "EPSG:3071", False)],
)
def test_a_typed_system_that_moves_a_layer(own, typed, is_doubted):
    wells = named(near=Point(720, 650), a=Point(-9e4, -9e4), b=Point(9e4, 9e4))
    given = {"geojson": as_geojson(placed(wells), VERNON, own), "crs": typed, "complete": True}
    assert ("place of the private wells layer" in doubts(pit_at(private_wells=given))) is is_doubted


@pytest.mark.parametrize(
    ("shape", "cells", "is_doubted"),
    [
        (LineString(AROUND.exterior), {"bedrock_ft": 1.5}, True),
        (LineString(AROUND.exterior.coords[:-1]), {"bedrock_ft": 1.5}, True),
        (LineString(AROUND.exterior), {"bedrock_ft": 30}, False),
        (LineString(box(0, 0, 500, 500).exterior), {"bedrock_ft": 1.5}, False),
        (AROUND, {"water_table_ft": 30, "depth_to_bedrock_ft": 1.5}, True),
        (AROUND, {"water_table_ft": 30, "depth_to_bedrock_ft": 30}, False),
        (AROUND, {"water_table_ft": 30, "brockdepmin": 46}, True),
        (AROUND, {"water_table_ft": 30, "brockdepmin": 200}, False),
        (AROUND, {"bedrock_ft": 30, "wt_in": 18}, True),
        (AROUND, {"bedrock_ft": 30, "slope": 2}, False),
    ],
)
def test_shallow_soil_however_it_is_given(shape, cells, is_doubted):
    assert ("soil at pit" in doubts(pit_at(facts=UNLINED, soils=layer([(shape, cells)])))) is is_doubted


@pytest.mark.parametrize(
    ("line", "label", "doubt"),
    [
        (box(300, 300, 1000, 1000), "WETLAND", "areas on the drawing"),
        (box(300, 300, 1000, 1000), "100 YR FLOODPLAIN", "areas on the drawing"),
        (LineString([(200, 650), (320, 320), (1000, 650)]), "WETLAND", "lines on the drawing"),
        (box(300, 300, 1000, 1000), "WETLAND SETBACK", None),
        (box(100, 100, 350, 350), "WETLAND", None),
    ],
)
def test_a_label_of_wet_ground_on_a_harmless_cad_layer(tmp_path, line, label, doubt):
    plan = dxf(tmp_path / "plan.dxf", polyline("barn", MIDDLE), polyline("TOPO", line), text("TEXT", label, 320, 330))
    review = site_review([BARN], {}, structures={"file": str(plan), "crs": VERNON})
    assert doubts(review) - doubts(barn_at()) == ({doubt} if doubt else set())


@pytest.mark.parametrize(("cows", "matters"), [(714, False), (715, True)])
def test_a_home_with_no_shape_matters_only_under_the_odor_standard(cows, matters):
    """ATCP 51.14(2)(b) exempts an expansion to fewer than 1,000 animal units, and a cow is 1.4."""
    homes = layer(named(far=Point(3000, 3000), lost=Point()), complete=True)
    given = {"herd": {"dairy_cow": cows}, "facility": {"kind": "expanded", "baseline_au": 280}}
    review = site_review([BARN], {"barn": MIDDLE}, given, neighbors=homes)
    assert any(item.could_matter for item in account_of(review, "neighbors").left_out) is matters
