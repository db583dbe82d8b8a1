"""A layer's own columns may speak against what is taken for granted of a home, a well, a water or a structure."""

import pytest
from shapely import LineString, Point, box

from tests.maps.support import AROUND, HOME, MIDDLE, PIT, barn_at, forty, layer, parcel, parcels, pit_at, site_review
from tests.maps.test_fields import NOTHING_NEAR
from tests.maps.test_not_counted import doubts
from tests.support import farm

ON_THE_FARM, EAST = Point(200, 200), Point(1600, 650)
LOT = {"id": "it", "kind": "animal_lot", "status": "existing", "barny_p_lb": 9}
OLD_PIT, OLD_BARN = PIT | {"id": "it", "status": "existing"}, {"id": "it", "kind": "housing", "status": "existing"}


def is_remote(review):
    """ATCP 51.14(2)(c): every structure is 2,500 ft from any home that is not the operator's."""
    return any(finding.cite == "ATCP 51.14(2)(c)" and finding.outcome.ok for finding in review.findings)


def homes(place, columns=None, **keys):
    return layer([(place, {"name": "House", **(columns or {})})], complete=True, **keys)


@pytest.mark.parametrize(
    ("owner", "remote"), [("DOE, JANE", False), ("Acme Dairy LLC", True), ("", True), ("Not available", True)]
)
def test_a_home_on_the_farm_with_an_owner_of_its_own(owner, remote):
    assert is_remote(barn_at(neighbors=homes(ON_THE_FARM, {"OWNER": owner}))) is remote


@pytest.mark.parametrize(
    ("owner", "place", "remote"), [("DOE, J", EAST, False), ("DOE, J", ON_THE_FARM, True), ("ACME DAIRY", EAST, True)]
)
def test_a_home_beside_a_rented_parcel(owner, place, remote):
    land = parcels(HOME, parcel("0030", owner, forty(east=1)), AROUND[0], facility=["0010", "0030"])
    assert is_remote(barn_at(parcels=land, neighbors=homes(place))) is remote


@pytest.mark.parametrize("is_answered", [False, True])
def test_a_school_or_an_added_home_on_the_farm_is_asked_about(is_answered):
    answers = [{"feature": "House", "treat_as": "owned by operator", "reason": "By the deed."}] * is_answered
    school = homes(ON_THE_FARM, {"TYPE": "SCHOOL"}, high_use={"TYPE": ["SCHOOL"]}, overrides=answers)
    added = {"added": homes(ON_THE_FARM)["geojson"], "complete": True, "overrides": answers}
    assert [is_remote(barn_at(neighbors=each)) for each in (school, added)] == [is_answered] * 2


@pytest.mark.parametrize(
    ("kind", "feet", "is_mapped", "is_doubted"),
    [
        ("Lake", 750, False, True),
        ("Lake", 1100, False, False),
        ("Lake", 750, True, False),
        ("Marsh", 750, False, False),
    ],
)
def test_a_lake_among_the_wetlands(kind, feet, is_mapped, is_doubted):
    water = layer([(box(700 + feet, 500, 1200 + feet, 900), {"WETLAND_TYPE": kind})], complete=True)
    review = site_review([LOT], {"it": MIDDLE}, wetlands=water, navigable_lakes=water if is_mapped else "none")
    assert ("lakes in the wetlands layer" in doubts(review)) is is_doubted


@pytest.mark.parametrize(
    ("structure", "columns", "is_doubted"),
    [
        *((LOT, it, True) for it in ({"BARNY": 22}, {"DRAINS_TO": "sinkhole"}, {"SINKHOLE": "Y"})),
        *((LOT, it, False) for it in ({"BARNY": 11}, {"BARNY_YEAR": 2024}, {"DRAINS_TO": "pit"}, {"SINKHOLE": "N"})),
        *((OLD_PIT, it, True) for it in ({"CONDITION": "leaking"}, {"LEAKS": "yes"})),
        *((OLD_PIT, it, False) for it in ({"CONDITION": "good, no cracks or leaks"}, {"LEAK_TEST": "yes"})),
        *((OLD_BARN, it, True) for it in ({"HEAD": 900}, {"notes": "holds 900 steers"})),
        *((OLD_BARN, it, False) for it in ({"HEAD": 700}, {"SQFT": 10000}, {"ROOF": "leaks"})),
    ],
)
def test_a_column_of_an_existing_structure(structure, columns, is_doubted):
    """The herd is 700 head, and a lot away from water must stay under 15 lb (ATCP 51.20(2)(a))."""
    waters = dict.fromkeys(("navigable_lakes", "navigable_streams"), "none")
    review = site_review([structure], {"it": MIDDLE}, structures=layer([(MIDDLE, {"id": "it", **columns})]), **waters)
    assert ("remarks on it" in doubts(review)) is is_doubted


@pytest.mark.parametrize(
    ("columns", "is_doubted"),
    [
        *((it, True) for it in ({"PWS_ID": "61003456"}, {"OWNER": "Loyal Waterworks"}, {"OWNER": "Sanitary District"})),
        *((it, False) for it in ({"PWS_ID": "0"}, {"PWS_ID": "61003456", "TYPE": "TN"}, {"CAP": "sanitary seal"})),
    ],
)
def test_a_private_well_of_a_public_system(columns, is_doubted):
    wells = layer([(ON_THE_FARM, {"name": "AB123", **columns})], complete=True)
    assert ("kinds of well" in doubts(pit_at(private_wells=wells, community_wells="none"))) is is_doubted


@pytest.mark.parametrize(
    ("comment", "is_doubted"), [("6 rod road", True), ("4 rod road", False), ("6 culverts", False)]
)
def test_a_width_in_rods_in_a_comment(comment, is_doubted):
    """The barn is 107 ft from a right-of-way of 66 ft, and 90.5 ft from one of 99 ft."""
    road = layer([(LineString([(-3000, 0), (4000, 0)]), {"NAME": "Ash Rd", "COMMENT": comment})], right_of_way_ft=66)
    assert ("widths in the roads layer" in doubts(barn_at(box(600, 140, 700, 240), roads=road))) is is_doubted


@pytest.mark.parametrize(("tick", "is_doubted"), [("", True), ("X", False)])
def test_a_mapped_field_without_its_tick(tick, is_doubted):
    """One forty is too little for the manure of 300 steers, and five are plenty."""
    fields = [(box(0, 0, 1320, 5280), {"id": "A", "SPREADABLE": tick}), (forty(east=2), {"id": "B", "SPREADABLE": "X"})]
    review = farm(herd={"beef_steer_or_cow": 300}, site=NOTHING_NEAR | {"fields": layer(fields)})
    assert ("remarks on the fields" in doubts(review)) is is_doubted


@pytest.mark.parametrize(
    ("cells", "is_doubted"),
    [
        *(({"BANKFULL": width}, width == 202) for width in (198, 199.9, 202, None)),
        *(({column: cell}, True) for column, cell in (("CHANNEL", "210 ft"), ("BFW_M", 65), ("ACROSS", "150-250"))),
        *(({column: 460}, False) for column in ("FType", "WBIC", "Shape_Leng", "FLOW_CFS", "TotDASqKM", "OBJECTID")),
    ],
)
def test_a_streams_width_in_any_column(cells, is_doubted):
    """The pit is 400 ft from the line, and so within 300 ft of a stream that is over 200 ft wide."""
    river = layer([(LineString([(1100, -900), (1100, 2000)]), {"NAME": "Elk", **cells})], complete=True)
    assert doubts(pit_at(navigable_streams=river)) == ["widths in the streams layer"] * is_doubted
