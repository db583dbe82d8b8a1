"""A move keeps off other buildings, and off ground that a review would ask about."""

import pytest
from shapely import LineString, box

from tests.maps.support import (
    AROUND,
    HOME,
    PIT,
    VERNON,
    application,
    dxf,
    layer,
    named,
    parcel,
    parcels,
    placed,
    polyline,
    text,
)
from tests.planner.support import after, failures, fixes_of, place_of

TOO_NEAR = box(600, 200, 700, 300)
IN_THE_WAY = box(590, 360, 710, 420)


def moved(data):
    fix = fixes_of(data, "move")[0]
    review = after(data, fix)
    assert failures(review) == []
    return fix, [finding.doubt.id for finding in review.findings if finding.doubt]


def road(width):
    return layer([(LineString([(-3000, 0), (4000, 0)]), {"name": "Elm Rd", "ROW_WIDTH": width})], right_of_way_ft=66)


@pytest.mark.parametrize(("name", "is_built_on"), [("Machine shed", False), ("House", False), ("Pasture", True)])
def test_a_move_keeps_off_what_stands_in_the_drawing(name, is_built_on):
    fix, _ = moved(application([PIT], {"pit": TOO_NEAR, name: IN_THE_WAY}))
    assert fix.change.footprints["pit"].intersects(placed([(IN_THE_WAY, {})])[0][0]) is is_built_on


@pytest.mark.parametrize(("width", "north_ft"), [(66, 184), (120, 211)])
def test_a_move_clears_the_width_that_a_column_may_give(width, north_ft):
    fix, doubts = moved(application([PIT], {"pit": TOO_NEAR}, roads=road(width)))
    assert (fix.figures["north_ft"], doubts) == (north_ft, [])


def test_a_doubt_that_no_move_escapes_is_told():
    strip = parcels(parcel("0010", "ACME DAIRY", box(0, 0, 1320, 850)))
    fix, doubts = moved(application([PIT], {"pit": TOO_NEAR}, roads=road(120), parcels=strip))
    assert doubts == ["widths in the roads layer"]
    assert any(caveat.startswith("Still in doubt: ") for caveat in fix.caveats)


def test_another_owners_lot_on_the_farm_is_not_buildable():
    lot = parcel("0090", "Jo Kay", box(400, 400, 450, 450))
    area = place_of(application([PIT], {"pit": TOO_NEAR}, parcels=parcels(HOME, *AROUND, lot)), "pit").area
    assert area.shape.distance(placed([lot])[0][0]) == pytest.approx(350, abs=0.2)


def test_a_move_goes_round_a_wetland_among_the_restrictions():
    wet = layer(named(Wetland=IN_THE_WAY), name="wet")
    assert moved(application([PIT], {"pit": TOO_NEAR}, restrictions=[wet]))[1] == []


def on_a_plan(tmp_path, cad_layer, *more):
    plan = dxf(tmp_path / "plan.dxf", polyline("pit", TOO_NEAR), polyline(cad_layer, IN_THE_WAY), *more)
    return fixes_of(application([PIT], {"pit": TOO_NEAR}, structures={"file": str(plan), "crs": VERNON}), "move")[0]


@pytest.mark.parametrize("name", ["C-DRIVE", "GRAVEL", "HATCH", "BLDG-DEMO", "SHED TO BE REMOVED", "BUILDING ENVELOPE"])
def test_a_move_names_what_it_lands_on_if_that_is_no_building(tmp_path, name):
    fix = on_a_plan(tmp_path, name)
    assert fix.figures["north_ft"] == 151
    assert any(f'shows as "{name}"' in caveat for caveat in fix.caveats)


@pytest.mark.parametrize(("cad_layer", "label"), [("A-BLDG", "1998"), ("0", "Machine shed")])
def test_a_layer_or_a_label_may_call_an_outline_a_building(tmp_path, cad_layer, label):
    fix = on_a_plan(tmp_path, cad_layer, text("TEXT", label, 650, 390))
    assert not fix.change.footprints["pit"].intersects(placed([(IN_THE_WAY, {})])[0][0])
    assert not any("would lie on" in caveat for caveat in fix.caveats)
