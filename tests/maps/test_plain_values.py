"""Only a whole, plain value excuses a feature. Whatever says more is asked about (ATCP 51.30)."""

import pytest
from shapely import LineString, Point, box

from tests.maps.support import MIDDLE, barn_at, layer, pit_at, polyline
from tests.maps.test_labels import plan
from tests.maps.test_not_counted import doubts


def picked(kept, other, column, cell, **keys):
    return layer([(kept, {column: "Kept"}), (other, {column: cell})], only={column: ["Kept"]}, **keys)


@pytest.mark.parametrize(
    ("column", "cell", "is_doubted"),
    [
        *(("STATUS", cell, True) for cell in ("Unsealed", "Sealed?", "Sealed cap", "Was abandoned, in use", "None")),
        *(("STATUS", cell, False) for cell in ("SEALED", "Filled and sealed", "Abandoned wells", "monitoring_well")),
        ("POTABLE", "N", True),
        ("SEALED", "N", True),
        ("SEALED", "Y", False),
    ],
)
def test_a_well_50_feet_from_a_pit(column, cell, is_doubted):
    wells = picked(Point(100, 100), Point(750, 650), column, cell, complete=True)
    assert doubts(pit_at(private_wells=wells)) == ["kinds left out of the private wells layer"] * is_doubted


@pytest.mark.parametrize(
    ("column", "cell", "is_doubted"),
    [
        *(("TYPE", cell, True) for cell in ("Farm to market", "Formerly private", "Not maintained in winter", "0")),
        *(("TYPE", cell, False) for cell in ("PRIVATE", "Private drive", "Private gravel road", "Vacated")),
        ("PAVED", "no", True),
        ("IsPublic", "no", False),
        ("PRIVATE", "yes", False),
    ],
)
def test_a_road_300_feet_from_a_pit(column, cell, is_doubted):
    far, near = (LineString([(-900, y), (2200, y)]) for y in (0, 300))
    review = pit_at(roads=picked(far, near, column, cell, right_of_way_ft=66))
    assert doubts(review) == ["kinds left out of the roads layer"] * is_doubted


@pytest.mark.parametrize(
    ("cell", "is_doubted"),
    [("Non-residential", True), ("Barn, removed roof", True), ("Barns", False), ("Machine shed", False)],
)
def test_a_building_that_is_no_home_may_be_of_high_use(cell, is_doubted):
    review = barn_at(neighbors=picked(Point(650, 2200), Point(650, 1500), "USE", cell, complete=True))
    assert doubts(review) == ["kinds left out of the neighbors layer"] * is_doubted


@pytest.mark.parametrize(
    ("column", "cell", "is_doubted"),
    [
        *(("ZONE", cell, True) for cell in ("100-year and 500-year", "X / AE", "Minimal study")),
        *(("ZONE", cell, False) for cell in ("X", "Zone X (shaded)", "0.2 PCT ANNUAL CHANCE FLOOD HAZARD")),
        ("FLOODWAY", "F", True),
        ("SFHA_TF", "F", False),
    ],
)
def test_a_flood_zone_under_a_pit(column, cell, is_doubted):
    review = pit_at(floodplains=picked(box(0, 0, 50, 50), box(500, 500, 800, 800), column, cell))
    assert doubts(review) == ["layers that are not used"] * is_doubted


@pytest.mark.parametrize(
    ("use", "is_doubted"),
    [
        *((use, True) for use in ("Farm View subdivision", "Non-profit housing", "Not private", "40 homes")),
        *((use, True) for use in ("Homes 40", "Pump house well", "Domestic/Subdivision", "High capacity")),
        *((use, False) for use in ("House well", "Non-community", "Private well 16", "Olson house well 16")),
        *((use, False) for use in ("Domestic/Livestock", "Livestock watering", "High capacity irrigation")),
    ],
)
def test_one_word_does_not_make_a_well_private(use, is_doubted):
    review = pit_at(private_wells=layer([(Point(1400, 650), {"USE": use})]), community_wells="none")
    assert doubts(review) == ["kinds of well"] * is_doubted


@pytest.mark.parametrize(
    ("name", "is_doubted"),
    [
        *((name, True) for name in ("Boundary and setback", "Buffer ditch")),
        *((name, False) for name in ("350 FT SETBACK", "Setback from road", "BLDG_SETBACK_LINES")),
        *((name, False) for name in ("GRASS BUFFER STRIP", "BUILDING SETBACK REQUIRED")),
    ],
)
def test_one_word_does_not_make_a_line_a_setback(tmp_path, name, is_doubted):
    drawing = plan(tmp_path, polyline("pit", MIDDLE), polyline(name, LineString([(0, 900), (1320, 900)])))
    assert bool(doubts(pit_at(structures=drawing))) is is_doubted


@pytest.mark.parametrize(("name", "is_doubted"), [("Trailer behind the shed", True), ("Olson's shed", False)])
def test_the_last_word_does_not_excuse_a_home(name, is_doubted):
    drawing = layer([(MIDDLE, {"id": "barn"}), (Point(650, 1500), {"id": name})])
    homes = layer([(Point(650, 2200), {"name": "Berg"})], complete=True)
    assert bool(set(doubts(barn_at(structures=drawing, neighbors=homes))) - {"unlisted marks"}) is is_doubted
