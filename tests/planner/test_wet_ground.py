import json

import pytest
from shapely import LineString, Point, box

from tests.maps.support import BARN, MIDDLE, PIT, application, layer, named
from tests.planner.support import ACRE, after, failures, fixes_of, place_of, why_not

WEST_HALF = layer(named(marsh=box(-500, -500, 660, 2000)))


def doubts(review):
    return [finding.doubt.id for finding in review.findings if finding.doubt]


@pytest.mark.parametrize("noun", ["floodplain", "wetland"])
def test_wet_ground_leaves_the_buildable_area(noun):
    area = place_of(application([PIT], {"pit": MIDDLE}, **{f"{noun}s": WEST_HALF}), "pit").area
    assert area.shape.area == pytest.approx(310 * 620, rel=0.001)
    assert {zone.setback.words: zone.acres for zone in area.zones}[f"In a mapped {noun}"] == 20


def test_a_wetland_that_is_corrected_away_takes_nothing():
    corrected = WEST_HALF | {"overrides": [{"feature": "marsh", "treat_as": "left out", "reason": "Delineated."}]}
    area = place_of(application([PIT], {"pit": MIDDLE}, wetlands=corrected), "pit").area
    assert area.shape.area == pytest.approx(620 * 620, rel=0.001)


def test_a_move_goes_round_a_floodplain():
    flood = layer(named(zone=box(400, 410, 620, 500)))
    data = application([PIT], {"pit": box(600, 300, 700, 400)}, floodplains=flood)
    moved = after(data, fixes_of(data, "move")[0])
    assert (failures(moved), doubts(moved)) == ([], [])


def test_a_new_barn_in_a_wetland_is_offered_a_way_out():
    data = application([BARN], {"barn": box(600.5, 600, 700, 700)}, wetlands=WEST_HALF)
    fix = fixes_of(data, "move")[0]
    assert fix.words == "Move the barn 60 ft east, away from the mapped wetland."
    assert doubts(after(data, fix)) == []


def test_a_farm_that_is_all_floodplain_is_told_so():
    data = application([BARN], {"barn": MIDDLE}, floodplains=layer(named(zone=box(-50, -50, 2000, 2000))))
    assert "The setbacks and the mapped floodplain leave no land" in why_not(data, "ATCP 51.30")


def test_a_screening_and_a_plan_leave_it_out(run, tmp_path):
    speck = layer(named(speck=Point(800, 800)))
    data = application([PIT], {"pit": MIDDLE}, floodplains=WEST_HALF, wetlands=speck)
    (farm := tmp_path / "farm.yaml").write_text(json.dumps(data))
    said = " ".join(run("screen", farm, "--out", tmp_path / "out.csv").stdout.split())
    assert "Land in a mapped floodplain or wetland is not counted as buildable." in said
    assert f"0010,ACME DAIRY,40.00,{310 * 620 / ACRE:.2f}" in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    assert "In a mapped floodplain: 20" in run("plan", farm, "--out", tmp_path / "plan.svg").stdout


def test_a_new_barn_by_a_stream_is_offered_a_place_75_ft_from_it():
    creek = layer(named(creek=LineString([(570.5, -3000), (570.5, 4000)])), complete=True)
    data = application([BARN], {"barn": MIDDLE}, navigable_streams=creek)
    fix = fixes_of(data, "move")[0]
    assert fix.words == "Move the barn 46 ft east, away from the navigable stream."
    assert doubts(after(data, fix)) == []
