"""Worksheet 2: the density is high with six residences, or one high-use building, within 1,300 ft."""

import pytest
from shapely import GeometryCollection, MultiPoint, MultiPolygon, Point, box

from tests.maps.support import BARN, MIDDLE, account_of, barn_at, layer, notes, site_review
from tests.maps.test_not_counted import doubts

KINDS, NORTH = "kinds of neighbor", Point(650, 1500)


def points(count):
    return [Point(650 + 100 * n, 1500) for n in range(count)]


def houses(count):
    return [box(each.x, each.y, each.x + 40, each.y + 40) for each in points(count)]


def homes(shape, columns=None, **keys):
    return layer([(shape, {"name": "House", **(columns or {})})], complete=True, **keys)


@pytest.mark.parametrize("together", [MultiPoint, GeometryCollection])
def test_each_point_of_a_feature_is_a_home(together):
    review = barn_at(neighbors=homes(together([*points(6), NORTH])))
    assert "to the north. The map shows 6 residences" in notes(review)
    assert account_of(review, "neighbors").used == 1


@pytest.mark.parametrize(("key", "target"), [("neighbors", "neighbor"), ("private_wells", "private_well")])
def test_a_correction_takes_one_point_and_not_its_fellows(key, target):
    overrides = [{"feature": "House", "treat_as": "left out", "reason": "It is gone."}]
    review = barn_at(**{key: homes(MultiPoint([(650, 1400), (650, 1500)]), overrides=overrides)})
    assert review.figures["distances_ft"]["barn"][target] == 800


@pytest.mark.parametrize("together", [MultiPolygon, GeometryCollection])
@pytest.mark.parametrize(("count", "is_doubted"), [(5, False), (6, True), (7, True)])
def test_outlines_that_stand_apart_may_be_several_homes(together, count, is_doubted):
    review = barn_at(neighbors=homes(together(houses(count))))
    assert (KINDS in doubts(review), "to the north." in notes(review)) == (is_doubted, True)


@pytest.mark.parametrize(
    ("columns", "is_doubted"),
    [
        *((it, True) for it in ({"TYPE": "SCHOOL"}, {"high_use": True}, {"SCHOOL": "Y"}, {"name": "Elk School"})),
        *((it, True) for it in ({"BLDG_USE": "Cheese plant"}, {"CLASS": "C"}, {"UNITS": 6}, {"NUM_UNITS": "5-9"})),
        *((it, False) for it in ({}, {"TYPE": "Single Family Dwelling"}, {"TYPE": "R"}, {"TYPE": "Garage"})),
        *((it, False) for it in ({"high_use": False}, {"UNITS": 5}, {"UNITS": 1.0}, {"UNITS": None}, {"UNIT": 12})),
        *((it, False) for it in ({"address": "12 School Rd"}, {"STREET": "Church"}, {"STREETTYPE": "RD"})),
        ({"SCHOOLDIST": "Elk School"}, False),
    ],
)
def test_an_unread_column_that_could_make_the_density_high(columns, is_doubted):
    assert (KINDS in doubts(barn_at(neighbors=homes(NORTH, columns)))) is is_doubted


@pytest.mark.parametrize(("kind", "is_doubted"), [("HOSPITAL", True), ("R2", False), ("SCHOOL", False)])
def test_a_high_use_kind_that_was_not_picked(kind, is_doubted):
    neighbors = homes(NORTH, {"TYPE": kind}, high_use={"TYPE": ["SCHOOL"]})
    assert (KINDS in doubts(barn_at(neighbors=neighbors))) is is_doubted


@pytest.mark.parametrize(("feet", "is_doubted"), [(1299, True), (1300, True), (1301, False)])
def test_it_is_asked_only_within_the_radius(feet, is_doubted):
    assert (KINDS in doubts(barn_at(neighbors=homes(Point(650, 700 + feet), {"TYPE": "SCHOOL"})))) is is_doubted


@pytest.mark.parametrize(
    ("given", "treat_as"),
    [({"odor": {"density": "high"}}, None), ({"herd": {"beef_steer_or_cow": 499}}, None), ({}, "residence")],
)
def test_it_is_not_asked_where_nothing_turns_on_it_or_it_is_answered(given, treat_as):
    overrides = [{"feature": "House", "treat_as": treat_as, "reason": "It was sold."}] if treat_as else []
    neighbors = homes(NORTH, {"TYPE": "SCHOOL"}, overrides=overrides)
    assert KINDS not in doubts(site_review([BARN], {"barn": MIDDLE}, given, neighbors=neighbors))
