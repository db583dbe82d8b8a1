"""A name that is cut short, a yes in any spelling and a construction line are read for what they are."""

import pytest
from shapely import Point

from tests.maps.support import MIDDLE, VERNON, at, barn_at, dxf, layer, pit_at, polyline
from tests.maps.test_drawn_besides import north_south, plan
from tests.maps.test_not_counted import doubts


@pytest.mark.parametrize(
    ("column", "cell", "is_doubted"),
    [
        *((it, 120, True) for it in ("RIGHT_OF_W", "RT_OF_WAY", "RTOFWAY", "RIGHT_OF_1", "ROAD_RIGHT", "ROADWAY_WI")),
        *((it, 66, False) for it in ("RIGHT_OF_W", "RT_OF_WAY", "RTOFWAY")),
        ("TOWN_R_O_W", 6, True),
        ("FROM_RIGHT", 120, False),
    ],
)
def test_a_width_under_a_short_name(column, cell, is_doubted):
    roads = layer([(north_south(1090), {column: cell})], right_of_way_ft=66)
    assert doubts(pit_at(roads=roads)) == ["widths in the roads layer"] * is_doubted


@pytest.mark.parametrize(
    ("columns", "is_doubted"),
    [
        ({"HORIZ_ACCU": 300}, True),
        ({"HORIZONTAL": 300}, True),
        ({"LOCATION_M": "Quarter section centroid"}, True),
        ({"HORIZ_ACCU": 30}, False),
        ({"TOTAL_ACRE": 300}, False),
    ],
)
def test_a_wells_accuracy_under_a_short_name(columns, is_doubted):
    wells = layer([(Point(1000, 650), {"name": "AB123", **columns})], complete=True)
    assert doubts(pit_at(private_wells=wells, community_wells="none")) == ["places of wells"] * is_doubted


@pytest.mark.parametrize(("yes", "no"), [("Y", "N"), ("Yes", "No"), ("T", "F"), (True, False), (1, 0)])
@pytest.mark.parametrize("column", ["COMMUNITY", "MUNICIPAL", "IsPublic", "IS_COMMUNI", "PRIVATE"])
def test_a_flag_on_a_well(column, yes, no):
    public, private = (no, yes) if column == "PRIVATE" else (yes, no)
    for cell, expected in ((public, ["kinds of well"]), (private, [])):
        wells = layer([(Point(1400, 650), {"NAME": "BF123", "FID": 1, column: cell})], complete=True)
        assert doubts(pit_at(private_wells=wells, community_wells="none")) == expected


@pytest.mark.parametrize(
    ("columns", "is_doubted"),
    [
        *(({"PROPOSED": cell}, True) for cell in ("Y", "T", 1)),
        ({"CONSTR_STA": "Design"}, True),
        *((columns, False) for columns in ({"PROPOSED": 0}, {"EXISTING": 1}, {"PHASE": 1})),
    ],
)
def test_a_flag_on_an_existing_structure(columns, is_doubted):
    drawing = layer([(MIDDLE, {"id": "barn", **columns})])
    assert bool(doubts(barn_at(facts={"status": "existing"}, structures=drawing))) is is_doubted


def test_yes_picks_each_of_its_spellings():
    roads = [(north_south(x), {"PUBLIC": cell}) for x, cell in ((1300, "Yes"), (1200, "Y"), (1100, "N"))]
    review = pit_at(roads=layer(roads, right_of_way_ft=66, only={"PUBLIC": "yes"}))
    assert review.figures["distances_ft"]["pit"]["road"] == 1200 - 33 - 700


def endless(kind, cad_layer, x, north=1):
    return [(0, kind), (8, cad_layer), *at(x, -2000), (11, 0), (21, north)]


@pytest.mark.parametrize(
    ("line", "is_doubted"),
    [
        (endless("XLINE", "PROPERTY LINE", 900, north=-1), True),
        (endless("RAY", "PROPERTY LINE", 900), True),
        (endless("RAY", "PROPERTY LINE", 900, north=-1), False),
        (endless("XLINE", "PROPERTY LINE", 1320), False),
        (endless("XLINE", "CONSTRUCTION", 900), False),
        (endless("XLINE", "pit", 700), False),
    ],
)
def test_a_construction_line_on_a_plan(tmp_path, line, is_doubted):
    assert doubts(pit_at(structures=plan(tmp_path, line))) == ["property line on the drawing"] * is_doubted


@pytest.mark.parametrize(("cad_layer", "is_asked"), [("ROAD", True), ("GRID", False)])
def test_a_construction_line_among_the_roads(tmp_path, cad_layer, is_asked):
    path = dxf(tmp_path / "roads.dxf", polyline("ROAD", north_south(1300)), endless("XLINE", cad_layer, 900))
    review = pit_at(roads={"file": str(path), "crs": VERNON, "layer": "ROAD", "right_of_way_ft": 66})
    asked = {need.key for finding in review.findings for need in finding.needs}
    assert ("site.roads.unplaced_checked" in asked) is is_asked
