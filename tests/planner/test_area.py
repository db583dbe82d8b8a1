import math

import pytest
from shapely import LineString, Point, affinity, box

from barnsite.core.errors import InputError
from barnsite.planner.heat import odor_heat
from tests.maps.support import BARN, CORNER, MIDDLE, PIT, SOUTH_ROAD, application, layer, parcel, parcels
from tests.planner.support import ACRE, place_of, proposal_of
from tests.support import review_of, steers

WELL = layer([(Point(500, 500), {})], complete=True)


def acres(structure, given=None, **layers):
    return float(place_of(application([structure], {"it": MIDDLE}, given, **layers), "it").area.acres)


@pytest.mark.parametrize(
    ("structure", "given", "setback"),
    [
        (PIT, {}, 350),
        (PIT | {"under_housing": True}, {}, 100),
        (PIT, {"ordinance": {"setbacks": {"waste_storage_ft": 250}}}, 250),
        (PIT, {"ordinance": "none"}, 350),
        (BARN, {"herd": steers(999.9)}, 100),
        (BARN, {"herd": steers(1000)}, 200),
        (BARN, {"herd": None}, 200),
        (BARN, {"ordinance": {"setbacks": {"property_line_ft": 300}}}, 100),
        (BARN, {"ordinance": "none"}, 0),
        (BARN, {"ordinance": None}, 100),
        (BARN | {"status": "existing", "built_on": "1990-01-01"}, {}, 100),
        ({"kind": "manure_pile", "status": "new"}, {}, 0),
    ],
)
def test_a_forty_loses_its_setback_on_every_side(structure, given, setback):
    assert acres(structure | {"id": "it"}, given) == pytest.approx((1320 - 2 * setback) ** 2 / ACRE, abs=0.02)


def test_a_road_counts_from_the_edge_of_its_right_of_way():
    found = acres(PIT | {"id": "it"}, roads=layer([SOUTH_ROAD], right_of_way_ft=66))
    assert found == pytest.approx(620 * 587 / ACRE, abs=0.02)


def test_a_well_takes_a_circle_and_the_zone_names_its_rule():
    area = place_of(application([PIT], {"pit": MIDDLE}, private_wells=WELL), "pit").area
    assert {(zone.setback.cite, zone.setback.feet) for zone in area.zones} == {
        ("ATCP 51.12(2)", 350),
        ("ATCP 51.12(5)(b)", 100),
    }
    assert float(area.acres) == pytest.approx((620**2 - math.pi * 100**2) / ACRE, abs=0.02)
    assert area.unchecked == ("roads", "community_wells")
    assert "No layer of roads or community wells was supplied" in area.caveats[0]


def test_an_unknown_fact_gives_the_longer_setback_and_is_named():
    area = place_of(application([PIT | {"liquid_tight": None}], {"pit": MIDDLE}, private_wells=WELL), "pit").area
    assert "is not known, so 250 ft is used. Is it liquid-tight?" in " ".join(area.caveats)


def test_a_layer_that_is_not_declared_complete_is_named():
    area = place_of(application([BARN], {"barn": MIDDLE}, private_wells=WELL | {"complete": None}), "barn").area
    assert "may not show all private wells" in " ".join(area.caveats)


@pytest.mark.parametrize(("covered", "taken"), [(False, 300), (None, 300), (True, 0)])
def test_water_keeps_away_only_an_unconfined_pile(covered, taken):
    pile = {"id": "it", "kind": "manure_pile", "status": "new", "volume_cuft": 400, "depth_in": 24}
    streams = layer([(LineString([(-500, 0), (2000, 0)]), {})], complete=True)
    found = acres(pile | {"confined_or_covered": covered}, navigable_streams=streams)
    assert found == pytest.approx(1320 * (1320 - taken) / ACRE, abs=0.02)


@pytest.mark.parametrize(("length", "fits", "turned"), [(610, True, False), (820, True, True), (830, False, False)])
def test_a_long_pit_fits_only_across_the_diagonal(length, fits, turned):
    """The room is 620 ft square, so a pit 50 ft wide may be 620 * sqrt(2) - 50 = 826.8 ft long."""
    place = place_of(application([PIT], {"pit": box(100, 100, 100 + length, 150)}), "pit")
    assert (place.fits, bool(place.placement and place.placement.clockwise)) == (fits, turned)


def test_an_l_shaped_barn_fits_an_l_shaped_farm():
    land = box(0, 0, 1000, 320).union(box(0, 0, 320, 1000))
    barn = box(90, 90, 800, 190).union(box(90, 90, 190, 800))
    place = place_of(application([BARN], {"barn": barn}, parcels=parcels(parcel("0010", "A", land))), "barn")
    assert place.placement.clockwise == 0
    assert place.placement.feet == pytest.approx(math.hypot(10, 10), abs=1)


def test_a_pit_that_is_not_drawn_is_placed_by_its_measures():
    pit = PIT | {"shape": {"length_ft": 300, "width_ft": 200}}
    place = place_of(application([pit, BARN], {"barn": MIDDLE}), "pit")
    assert place.site.area == pytest.approx(60_000)
    assert place.area.shape.covers(place.site)
    assert not place.site.intersects(affinity.translate(MIDDLE, *CORNER))


def scored(footprint, **odor):
    barn = BARN | {"odor": {"source": "pork_finishing_slatted", "practices": "none", **odor}}
    homes = layer([(Point(1500, 700), {"name": "East"}), (Point(-300, 200), {"name": "West"})], complete=True)
    return application([barn], {"barn": footprint}, neighbors=homes)


def heat_of(data):
    proposal = proposal_of(data)
    return odor_heat(proposal, proposal.site, place_of(data, "barn"))


def test_the_heat_map_gives_the_score_of_a_review_at_each_spot():
    heat = heat_of(scored(MIDDLE))
    assert heat.recalled
    assert sum(band.shape.area for band in heat.bands) == pytest.approx(1120**2, rel=0.001)
    for cell, score in heat.cells[::97]:
        x, y = cell.centroid.x - CORNER[0], cell.centroid.y - CORNER[1]
        assert review_of(scored(box(x - 50, y - 50, x + 50, y + 50))).figures["odor_score"] == score


def test_the_heat_map_names_the_fact_that_it_lacks():
    with pytest.raises(InputError, match=r"structures\.barn\.odor\.source"):
        heat_of(scored(MIDDLE, source=None))
