"""A feature may count although its layer, a column, a setting or a correction makes it another kind."""

import pytest
from shapely import LineString, Point, box

from tests.maps.support import layer, named, parcel, pit_at
from tests.maps.test_not_counted import doubts
from tests.support import worst


@pytest.mark.parametrize(("column", "is_doubted"), [("HALF_ROW", True), ("ROW_LEFT", True), ("ROW_WIDTH", False)])
def test_a_chosen_column_may_give_one_side_of_the_road(column, is_doubted):
    """The centerline is 375 ft off. Less 16.5 ft that keeps the 350 ft for storage, and less 33 ft it does not."""
    roads = layer([(LineString([(-900, 225), (2200, 225)]), {column: 33})], right_of_way_field=column)
    assert bool(doubts(pit_at(roads=roads))) is is_doubted


@pytest.mark.parametrize(
    ("use", "is_doubted"),
    [
        ("Not sealed", True),
        ("To be abandoned", True),
        ("Non-potable", True),
        ("Non-community", True),
        ("Not a well", False),
        ("Sealed", False),
    ],
)
def test_not_every_denial_excuses_a_well(use, is_doubted):
    wells = [(Point(100, 100), {"USE": "Private"}), (Point(750, 650), {"USE": use})]
    assert bool(doubts(pit_at(private_wells=layer(wells, only={"USE": ["Private"]}, complete=True)))) is is_doubted


@pytest.mark.parametrize(("wells", "is_doubted"), [("none", True), (layer(named(a=Point(750, 650))), False)])
def test_a_well_among_the_conduits_is_a_well(wells, is_doubted):
    review = pit_at(conduits=layer(named(**{"Barn well": Point(750, 650)})), private_wells=wells)
    assert ("wells in the conduits layer" in doubts(review)) is is_doubted


@pytest.mark.parametrize(
    ("first", "second"),
    [
        *(
            ("OWNER", second)
            for second in ("CO_OWNER", "OTHER_OWNER", "ADDL_OWNER", "OWNER3", "OTHER_OWNE", "CO_OWNER_N")
        ),
        ("OWNERNME1", "OWNERNME2"),
        ("NAME1", "NAME2"),
        ("OWNER_NAME", "OWNER_NA_1"),
        ("OWNER1_LAST", "OWNER2_LAST"),
        ("PrimaryOwner", "SecondaryOwner"),
        ("PrimaryOwn", "SecondaryO"),
    ],
)
@pytest.mark.parametrize(("other", "outcome"), [("MARY BERG", "fails"), ("ANN OLSON", "meets")])
def test_naming_the_owners_column_keeps_the_co_owner(first, second, other, outcome):
    lots = ((box(0, 0, 800, 1320), "1", "ANN OLSON"), (box(800, 0, 1600, 1320), "2", other))
    features = [(shape, {"PARCELID": id_, first: "JOHN OLSON", second: name}) for shape, id_, name in lots]
    review = pit_at(parcels=layer(features, facility=["1"], owner_field=first), roads="none")
    assert (worst(review, "ATCP 51.12(2)").outcome == "fails") is (outcome == "fails")


@pytest.mark.parametrize("column", ["OWNER_ADDR", "OWNER_AD_1", "OWNER_ID", "CO_OWNER_ADDRESS", "OWNER_NAME_24"])
def test_another_column_about_the_owner_names_no_co_owner(column):
    lots = ((box(0, 0, 800, 1320), "1"), (box(800, 0, 1600, 1320), "2"))
    features = [(shape, {"PARCELID": id_, "OWNER_NAME": "JOHN OLSON", column: id_}) for shape, id_ in lots]
    assert worst(pit_at(parcels=layer(features, facility=["1"]), roads="none"), "ATCP 51.12(2)").outcome != "fails"


SHORE = LineString([(-900, 1300), (2200, 1300)])


@pytest.mark.parametrize(
    ("columns", "is_doubted"),
    [
        ({"name": "Mead Lake"}, True),
        ({"name": "Black River", "HYDROTYPE": "Reservoir Flowage"}, True),
        ({"name": "Lake Creek"}, False),
    ],
)
def test_a_line_among_the_streams_may_be_a_lakes_shore(columns, is_doubted):
    review = pit_at(navigable_streams=layer([(SHORE, columns)], complete=True), navigable_lakes="none")
    assert ("lakes in the streams layer" in doubts(review)) is is_doubted


@pytest.mark.parametrize(("x", "is_doubted"), [(750, True), (1200, False)])
def test_a_community_well_that_is_called_private_is_still_a_well(x, is_doubted):
    correction = {"feature": "W2", "treat_as": "private", "reason": "It serves one house"}
    wells = layer(named(W2=Point(x, 650)), complete=True, overrides=[correction])
    assert ("wells that are left out" in doubts(pit_at(community_wells=wells, private_wells="none"))) is is_doubted


@pytest.mark.parametrize(("last", "is_asked"), [((400, 420), True), ((400, 900), False)])
def test_a_floodplain_may_be_traced_as_a_path(last, is_asked):
    path = LineString([(400, 400), (900, 400), (900, 900), (400, 900), last])
    assert ("floodplain at pit" in doubts(pit_at(floodplains=layer(named(zone=path))))) is is_asked


@pytest.mark.parametrize(
    ("columns", "keys", "outcome"),
    [
        ({}, {}, "meets"),
        ({"NEW_OWNER": "AL ROE"}, {}, "needs_facts"),
        ({}, {"overrides": [{"feature": "2", "treat_as": "other_owner", "reason": "Sold"}]}, "fails"),
    ],
)
def test_listing_a_sold_parcel_does_not_make_it_the_farms(columns, keys, outcome):
    home = parcel("1", "ACME DAIRY", box(0, 0, 800, 1320), **dict.fromkeys(columns, ""))
    sold = parcel("2", "ACME DAIRY", box(800, 0, 1600, 1320), **columns)
    review = pit_at(parcels=layer([home, sold], facility=["1", "2"], **keys), roads="none")
    assert worst(review, "ATCP 51.12(2)").outcome == outcome


@pytest.mark.parametrize(("checked", "outcome"), [(0, "needs_facts"), (99, "needs_facts"), (300, "meets")])
def test_a_layer_that_was_checked_to_no_distance_was_not_checked(checked, outcome):
    review = pit_at(private_wells=layer(named(house=Point(100, 100)), complete_to_ft=checked), community_wells="none")
    assert worst(review, "ATCP 51.12(5)").outcome == outcome


@pytest.mark.parametrize(("kind", "is_doubted"), [("Town road / ATV trail", True), ("Drive", True), ("Trail", False)])
def test_one_word_does_not_excuse_a_public_road(kind, is_doubted):
    roads = [(LineString([(-900, y), (2200, y)]), {"TYPE": each}) for y, each in ((0, "County"), (300, kind))]
    assert bool(doubts(pit_at(roads=layer(roads, only={"TYPE": ["County"]}, right_of_way_ft=66)))) is is_doubted


@pytest.mark.parametrize(("number", "is_doubted"), [("LAKE", True), ("MUD LAKE", True), ("0020", False)])
def test_a_parcel_may_be_a_lake(number, is_doubted):
    land = [parcel("1", "ACME DAIRY", box(0, 0, 1320, 1320)), parcel(number, "", box(1320, 0, 2640, 1320))]
    review = pit_at(parcels=layer(land, facility=["1"]), navigable_lakes="none")
    assert ("lakes in the parcels layer" in doubts(review)) is is_doubted


def road_at(feet, columns, **keys):
    """So far south of a pit that must keep 350 ft from the right-of-way (ATCP 51.12(2))."""
    return pit_at(roads=layer([(LineString([(-900, 600 - feet), (2200, 600 - feet)]), columns)], **keys))


@pytest.mark.parametrize(
    ("columns", "is_doubted"),
    [
        *(({"CORRIDOR": cell}, True) for cell in (101, "66-120", "120 ft", "8 rods")),
        *(({"CORRIDOR": cell}, False) for cell in (99, 100, "", "Route 120", "012-012-178", 2030)),
        ({"RESERVE_M": 40}, True),
        (dict.fromkeys(("OBJECTID_1", "Shape_STLe", "LEFTFROM", "L_TO", "LFROMHN", "SEGMENT", "MUNI_L"), 131), False),
        *(({column: 131}, True) for column in ("RIGHT", "TOTAL")),
        (dict.fromkeys(("SEGMENT_ID", "Shape_Leng", "FromAddr_L", "LTOADD", "AADT", "COUNTYFP", "HWY"), 131), False),
    ],
)
def test_a_width_may_stand_under_any_name(columns, is_doubted):
    assert doubts(road_at(400, columns, right_of_way_ft=66)) == ["widths in the roads layer"] * is_doubted


@pytest.mark.parametrize(("other", "is_doubted"), [({"ROW_WIDTH": 120}, True), ({"PAVE_WIDTH": 24}, False)])
def test_choosing_one_column_does_not_hide_a_wider(other, is_doubted):
    assert bool(doubts(road_at(400, {"ROW_SIZE": 66, **other}, right_of_way_field="ROW_SIZE"))) is is_doubted


@pytest.mark.parametrize(("feet", "is_doubted"), [(349, False), (350, True), (449, True), (450, False)])
def test_lines_with_no_width_may_be_centerlines(feet, is_doubted):
    assert doubts(road_at(feet, {}, right_of_way_ft=0)) == ["lines of the roads"] * is_doubted


BY_THE_PIT = Point(750, 650)
"""50 ft from it, where ATCP 51.12(5) asks for 100."""


@pytest.mark.parametrize("fields", [{}, {"fields": layer(named(far=box(5000, 5000, 6000, 6000)))}])
@pytest.mark.parametrize(
    ("title", "shape", "columns", "mapped", "is_doubted"),
    [
        ("wells", BY_THE_PIT, {}, False, True),
        ("wells", BY_THE_PIT, {}, True, False),
        ("wells", Point(100, 100), {}, False, False),
        ("wells", BY_THE_PIT, {"name": "Sealed well"}, False, False),
        ("wells", BY_THE_PIT, {"name": "Well to be filled"}, False, True),
        ("village wells", Point(1100, 650), {}, False, True),
        ("well buffers", BY_THE_PIT.buffer(50), {}, False, True),
        ("well buffers", BY_THE_PIT.buffer(50), {}, True, False),
        ("590 points", BY_THE_PIT, {}, False, True),
        ("tile inlets", BY_THE_PIT, {}, False, False),
        *((title, BY_THE_PIT, {}, False, False) for title in ("Drain tile inlets", "Tile risers", "Rock outcrops")),
        ("Tile inlets and other points", BY_THE_PIT, {}, False, True),
        ("Sensitive features", BY_THE_PIT, {"name": "Tile inlet north"}, False, False),
        ("wells", BY_THE_PIT, {"name": "Old well (filled 2019)"}, False, False),
        ("wells", BY_THE_PIT, {"name": "House"}, False, True),
        ("Village well recharge area", BY_THE_PIT.buffer(900), {}, False, False),
        *(("slopes", BY_THE_PIT.buffer(50), {"DrainClass": cell}, False, False) for cell in ("Well drained", "Well")),
        ("no spreading", BY_THE_PIT.buffer(50), {"TYPE": "Well"}, False, True),
        ("steep slopes", BY_THE_PIT.buffer(50), {}, False, False),
    ],
)
def test_a_well_among_the_restrictions_is_a_well(fields, title, shape, columns, mapped, is_doubted):
    wells = layer(named(a=BY_THE_PIT), complete=True) if mapped else "none"
    restrictions = [layer([(shape, columns)], name=title, distance_ft=50)]
    review = pit_at(restrictions=restrictions, private_wells=wells, community_wells="none", **fields)
    assert ("wells in the restrictions layer" in doubts(review)) is is_doubted


@pytest.mark.parametrize(
    ("others", "is_doubted"), [((66, 66, 49.5, 80), True), ((132, 133), True), ((132, 133, 134), False)]
)
def test_widths_are_few_or_round_and_other_figures_are_not(others, is_doubted):
    figures = {200: 131} | {-100 * n: figure for n, figure in enumerate(others)}
    roads = [(LineString([(-900, y), (2200, y)]), {"XQ": figure}) for y, figure in figures.items()]
    review = pit_at(roads=layer(roads, right_of_way_ft=66))
    assert doubts(review) == ["widths in the roads layer"] * is_doubted
    assert any('The column "XQ"' in str(finding.message) for finding in review.findings) is is_doubted
