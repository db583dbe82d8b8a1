"""Floodplains, wetlands and sinkholes count however they are drawn, and in whichever layer (ATCP 51.12(3), (4))."""

from itertools import pairwise

import pytest
from shapely import LineString, Point, box

from barnsite.core.errors import InputError
from tests.maps.support import VERNON, dxf, layer, named, notes, pit_at, polyline
from tests.maps.test_fields import acres, reviewed
from tests.maps.test_labels import OLD
from tests.maps.test_not_counted import doubts

NOUNS = ("floodplain", "wetland")
AROUND_THE_PIT, ASIDE = box(400, 400, 900, 900), box(900, 900, 1200, 1200)


def lines(*shapes, **keys):
    return layer([(shape, {"name": "edge"}) for shape in shapes], complete=True, **keys)


def sides(area):
    return [LineString(ends) for ends in pairwise(area.exterior.coords)]


@pytest.mark.parametrize("noun", NOUNS)
@pytest.mark.parametrize(("area", "is_doubted"), [(AROUND_THE_PIT, True), (ASIDE, False)])
def test_segments_that_close_are_an_area(tmp_path, noun, area, is_doubted):
    drawing = {"file": str(dxf(tmp_path / "wet.dxf", *(polyline("EDGE", side) for side in sides(area)))), "crs": VERNON}
    for drawn in (lines(*sides(area)), drawing):
        assert doubts(pit_at(**{f"{noun}s": drawn})) == [f"{noun} at pit"] * is_doubted


@pytest.mark.parametrize("noun", NOUNS)
@pytest.mark.parametrize(("away", "is_doubted"), [(50, True), (499, True), (501, False)])
def test_an_open_line_500_ft_long_does_not_say_which_side_is_wet(noun, away, is_doubted):
    drawn = {f"{noun}s": lines(LineString([(700 + away, 400), (700 + away, 900)]))}
    assert doubts(pit_at(**drawn)) == [f"possible {noun} at pit"] * is_doubted
    assert doubts(pit_at(facts=OLD, **drawn)) == []


def spreading_with(key, shapes):
    return {key: [lines(*shapes)] if key == "restrictions" else lines(*shapes)}


@pytest.mark.parametrize("key", ["wetlands", "navigable_lakes", "restrictions"])
def test_segments_that_close_take_their_acres_from_a_field(key):
    assert acres(**spreading_with(key, sides(box(-660, -660, 660, 660))))[0] == 30


@pytest.mark.parametrize("key", ["wetlands", "restrictions"])
def test_lines_around_a_field_need_not_touch_it(key):
    edges = sides(box(-200, -200, 1500, 1500))
    assert acres(**spreading_with(key, edges))[0] == 0
    assert "may be too many" in notes(reviewed(**spreading_with(key, edges[::2])))
    assert "may be too many" not in notes(reviewed(**spreading_with(key, sides(box(1400, 0, 1900, 500)))))


@pytest.mark.parametrize(
    ("title", "cells", "noun"),
    [
        ("Wetlands", {}, "wetland"),
        ("No manure", {"name": "Cattail marsh"}, "wetland"),
        ("No manure", {"TYPE": "Floodplain"}, "floodplain"),
        ("No manure", {"WETLAND": "Y"}, "wetland"),
        ("No manure", {"WETLAND": "N", "TYPE": "Non-wetland"}, None),
        ("Steep slopes", {}, None),
    ],
)
def test_wet_ground_among_the_restrictions(title, cells, noun):
    under, aside = ([layer([(area, cells)], name=title)] for area in (AROUND_THE_PIT, ASIDE))
    assert doubts(pit_at(restrictions=under)) == [f"possible {noun} at pit"] * bool(noun)
    assert doubts(pit_at(restrictions=aside)) == []


def test_a_wetland_in_both_layers_is_asked_about_once():
    wetland = named(wetland=AROUND_THE_PIT)
    assert doubts(pit_at(wetlands=layer(wetland), restrictions=[layer(wetland)])) == ["wetland at pit"]


@pytest.mark.parametrize(
    ("title", "away", "is_doubted"), [("Sinkholes", 299, True), ("Sinkholes", 301, False), ("Tile inlets", 50, False)]
)
def test_a_sinkhole_among_the_restrictions(title, away, is_doubted):
    restrictions = [layer([(Point(700 + away, 650), {})], name=title, distance_ft=100)]
    review = pit_at(facts={"construction": "earthen_unlined", "susceptible_site": False}, restrictions=restrictions)
    assert ("conduit near pit" in doubts(review)) is is_doubted


@pytest.mark.parametrize(("title", "is_doubted"), [("Karst features", True), ("Thin soils over karst bedrock", False)])
def test_a_region_of_karst_is_no_sinkhole(title, is_doubted):
    restrictions = [layer([(AROUND_THE_PIT, {})], name=title)]
    review = pit_at(facts={"construction": "earthen_unlined", "susceptible_site": False}, restrictions=restrictions)
    assert ("conduit near pit" in doubts(review)) is is_doubted


@pytest.mark.parametrize("noun", NOUNS)
@pytest.mark.parametrize(("shown", "is_doubted"), [(4, False), (3, True)])
def test_an_edge_is_followed_beyond_what_is_read_around_the_farm(noun, shown, is_doubted):
    edges = sides(box(0, 2000, 3000, 14_000))[-shown:]
    assert doubts(pit_at(**{f"{noun}s": lines(*edges)})) == [f"possible {noun} at pit"] * is_doubted


@pytest.mark.parametrize(("inner", "is_wet"), [("Marsh", False), ("Open water", True)])
def test_a_ring_within_one_of_its_own_name_is_an_island(inner, is_wet):
    rings = (("Marsh", box(-300, -300, 1600, 1600)), (inner, box(-100, -100, 1400, 1400)))
    wetlands = layer([(side, {"name": name}) for name, ring in rings for side in sides(ring)], complete=True)
    assert doubts(pit_at(wetlands=wetlands)) == ["wetland at pit"] * is_wet
    assert acres(wetlands=wetlands)[0] == (0 if is_wet else 40)


CROSSING = [LineString(ends) for ends in (((0, 0), (900, 900)), ((0, 900), (900, 0)), ((0, 100), (900, 100)))]


@pytest.mark.parametrize(("title", "drawn"), [("Ditches", sides(ASIDE)), ("No manure", CROSSING)])
def test_lines_that_close_by_chance_still_need_their_distance(title, drawn):
    with pytest.raises(InputError, match="Give the distance"):
        reviewed(restrictions=[lines(*drawn, name=title)])
    assert acres(restrictions=[lines(*drawn, name=title, distance_ft=25)])[0] < 40
