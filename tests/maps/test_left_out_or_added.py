"""ATCP 51.30: what is added by hand, excluded, corrected or given two widths, where a setback turns on it."""

import pytest
from shapely import LineString, Point, box

from tests.maps.support import MIDDLE, SOUTH_ROAD, barn_at, forty, in_degrees, layer, pit_at, refusal
from tests.maps.test_fields import NOTHING_NEAR
from tests.maps.test_not_counted import doubts
from tests.support import farm, worst

PIECES, COLUMNS = "pieces left out of the roads layer", "columns that exclude from the roads layer"


def north(gap, west=-3000, east=4000):
    """A line that is this far north of the structure."""
    return LineString([(west, 700 + gap), (east, 700 + gap)])


def either_way(features, **keys):
    """The same features in a layer's file, and added to it by hand."""
    own = layer(features, **keys)
    return [own, {"added": own["geojson"], **keys}]


@pytest.mark.parametrize(("gap", "is_doubted"), [(415, True), (416, False), (417, False)])
def test_an_added_road_with_another_width(gap, is_doubted):
    for roads in either_way([(north(gap), {"name": "STH 27", "row_ft": 132})], right_of_way_ft=66, complete=True):
        assert ("widths in the roads layer" in doubts(pit_at(roads=roads))) is is_doubted


@pytest.mark.parametrize(
    ("cells", "is_doubted"),
    [({"name": "Westby municipal well"}, True), ({"name": "3", "TYPE": "Municipal"}, True), ({"name": "Well"}, False)],
)
def test_an_added_well_that_may_serve_a_community(cells, is_doubted):
    for wells in either_way([(Point(1400, 650), cells)], complete=True):
        assert ("kinds of well" in doubts(pit_at(private_wells=wells, community_wells="none"))) is is_doubted


@pytest.mark.parametrize(("name", "is_doubted"), [("Elk School", True), ("Olson house", False)])
def test_an_added_neighbor_that_may_be_a_school(name, is_doubted):
    for homes in either_way([(Point(1400, 650), {"name": name})], complete=True):
        assert ("kinds of neighbor" in doubts(barn_at(neighbors=homes))) is is_doubted


def moe_lane(gap=300, kind="TOWN", **keys):
    """Its eastern piece is private, and its western one passes the structure."""
    west, east = north(gap, east=1500), north(gap, west=1500)
    pieces = [(west, {"name": "Moe Ln", "T": kind}), (east, {"name": "Moe Ln", "T": "PRIVATE"})]
    return layer([*pieces, (SOUTH_ROAD[0], {"name": "Elm Rd", "T": "TOWN"})], right_of_way_ft=66, **keys)


@pytest.mark.parametrize(
    ("roads", "is_doubted"),
    [
        (moe_lane(exclude={"T": ["PRIVATE"], "name": ["Moe Ln"]}), True),
        (moe_lane(600, exclude={"T": ["PRIVATE"], "name": ["Moe Ln"]}), False),
        (moe_lane(kind="PRIVATE", exclude={"T": ["PRIVATE"], "name": ["Moe Ln"]}), False),
        (moe_lane(kind="PRIVATE", exclude={"T": ["PRIVATE"], "name": ["Oak Rd"]}), False),
        (moe_lane(exclude={"name": ["Moe Ln"]}), False),
    ],
    ids=["one of two", "far", "both", "plainly private", "one column"],
)
def test_a_road_that_matches_only_some_of_the_excluding_columns(roads, is_doubted):
    review = pit_at(roads=roads)
    assert (worst(review, "ATCP 51.12(2)").outcome, COLUMNS in doubts(review)) == ("meets", is_doubted)


def test_only_keeps_what_matches_any_column():
    review = pit_at(roads=moe_lane(only={"T": ["TOWN"], "name": ["Elm Rd"]}))
    assert worst(review, "ATCP 51.12(2)").outcome == "fails"


@pytest.mark.parametrize(
    ("large", "small", "forties", "is_doubted"),
    [
        ({"FARM": 8}, {}, 1, True),
        ({"FARM": None}, {}, 1, True),
        ({"FARM": 8, "id": "G0"}, {}, 1, True),
        ({"FARM": 8}, {"notes": "lease ended"}, 30, False),
        ({"FARM": 8}, {}, 30, False),
        ({}, {"FARM": 8}, 1, False),
        ({}, {}, 1, False),
    ],
    ids=["one of two", "blank", "a piece", "remarks", "plenty", "not needed", "both"],
)
def test_a_field_that_matches_only_some_of_the_keeping_columns(large, small, forties, is_doubted):
    """One forty is too little for the manure of 300 steers, and five are plenty."""
    both = {"FARM": 7, "TRACT": 1}
    fields = [(box(0, 0, 1320, 6600), {"id": "F"} | both | large)]
    fields += [(forty(east=2 + n), {"id": f"G{n}"} | both | (small if n == 0 else {})) for n in range(forties)]
    site = NOTHING_NEAR | {"fields": layer(fields, only={"FARM": ["7"], "TRACT": ["1"]})}
    assert ("columns that pick the fields" in doubts(farm(herd={"beef_steer_or_cow": 300}, site=site))) is is_doubted


def private(x=None, gap=300, **keys):
    place = {"at": list(in_degrees(x, 700 + gap))} if x else {}
    return {"feature": "Moe Ln", "treat_as": "private", "reason": "The town says so.", **place, **keys}


@pytest.mark.parametrize(
    ("roads", "outcome", "is_doubted"),
    [
        (moe_lane(overrides=[private(1600)]), "meets", True),
        (moe_lane(600, overrides=[private(1600, 600)]), "meets", False),
        (moe_lane(overrides=[private(650)]), "meets", False),
        (moe_lane(overrides=[private(1600), private(650)]), "meets", False),
        (moe_lane(overrides=[private()]), "meets", False),
        (moe_lane(overrides=[private(1600, one_piece=True)]), "fails", False),
        (moe_lane(overrides=[private(650, one_piece=True)]), "meets", False),
        (moe_lane(overrides=[private(1600, one_piece=False)]), "meets", False),
    ],
    ids=["another piece", "far", "the near piece", "each piece", "by name", "one piece", "one near piece", "all"],
)
def test_a_correction_that_is_tied_to_one_piece(roads, outcome, is_doubted):
    review = pit_at(roads=roads)
    assert (worst(review, "ATCP 51.12(2)").outcome, PIECES in doubts(review)) == (outcome, is_doubted)


def test_a_correction_of_one_piece_needs_its_place():
    assert "needs the place" in refusal(pit_at, roads=moe_lane(overrides=[private(one_piece=True)]))


@pytest.mark.parametrize(
    ("gap", "width", "is_doubted"),
    [(382, 36, True), (383, 36, False), (384, 36, False), (383, 66, False), (383, "", False)],
)
def test_a_chosen_column_that_gives_less_than_is_typed(gap, width, is_doubted):
    roads = layer(
        [(north(gap), {"WD": width}), (SOUTH_ROAD[0], {"WD": 66})], right_of_way_ft=66, right_of_way_field="WD"
    )
    assert ("column of widths in the roads layer" in doubts(pit_at(roads=roads))) is is_doubted


@pytest.mark.parametrize("chosen", [{}, {"right_of_way_field": "ROW_WIDTH"}])
@pytest.mark.parametrize(("gap", "width", "is_doubted"), [(382, 132, True), (384, 132, False), (351, 66, False)])
def test_an_outline_that_is_narrower_than_its_column(chosen, gap, width, is_doubted):
    roads = layer([(box(-3000, 700 + gap, 4000, 766 + gap), {"ROW_WIDTH": width})], **chosen)
    assert ("widths of the roads' outlines" in doubts(pit_at(roads=roads))) is is_doubted


@pytest.mark.parametrize(("zone", "is_doubted"), [("AE", True), ("X", False)])
def test_a_floodplain_that_matches_only_some_of_the_excluding_columns(zone, is_doubted):
    areas = [(MIDDLE.buffer(50), {"ZONE": zone, "PANEL": "12"})]
    assert bool(doubts(pit_at(floodplains=layer(areas, exclude={"ZONE": ["X"], "PANEL": ["12"]})))) is is_doubted
