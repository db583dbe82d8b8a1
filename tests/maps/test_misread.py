"""Small files that are easy to misread, around a parcel 2,000 ft square. They are model-derived."""

from pathlib import Path

import pytest

from tests.maps.support import BARN, feet, notes, refusal
from tests.support import FARM, merged, needs, review_of, under, worst

FILES = Path(__file__).with_name("files")
PARCEL = {"file": "parcel.geojson", "facility": ["1"]}
PIT = {"id": "pit", "kind": "waste_storage", "status": "new", "beside": "none"}


def reviewed(structure, given=None, **site):
    data = merged(FARM, {"structures": [structure], "site": {"structures": "barn.geojson", **site}, **(given or {})})
    return review_of(data, folder=FILES)


def test_a_well_in_a_kml_subfolder():
    review = reviewed(BARN, private_wells={"file": "wells-subfolder.kml", "layer": "Wells", "complete": True})
    assert feet(review, "barn", "private_well") == pytest.approx(20, abs=5)


def test_a_home_drawn_as_a_kml_ring():
    review = reviewed(BARN, neighbors={"file": "home-ring.kml", "complete": True})
    assert feet(review, "barn", "neighbor") == pytest.approx(1000, abs=5)


def test_a_road_without_a_shape_is_not_no_road():
    barn = BARN | {"distances_ft": {"property_line": 500}}
    finding = worst(
        reviewed(barn, roads={"file": "road-without-shape.geojson", "right_of_way_ft": 66}), "ATCP 51.12(1)"
    )
    assert needs(finding) == {"site.roads.unplaced_checked"}
    assert "RIDGE RD" in finding.needs[0].question


def test_a_pits_label_stands_inside_its_top_and_its_toe():
    drawing = {"file": "pit-top-and-toe.dxf", "crs": "EPSG:8112"}
    assert 'The label "pit" stands inside 2 outlines' in refusal(reviewed, PIT, structures=drawing, parcels=PARCEL)
    review = reviewed(PIT, structures=drawing | {"outline_sqft": {"pit": 60_000}}, parcels=PARCEL)
    assert feet(review, "pit", "property_line") == 330


def test_a_survey_in_nad83_2011_does_not_move_by_a_metre():
    review = reviewed(BARN, structures="barn-99ft-nad83-2011.geojson", parcels=PARCEL)
    assert feet(review, "barn", "property_line") == pytest.approx(99, abs=0.05)


def test_an_address_point_on_the_farms_own_parcel_is_not_simply_a_neighbor():
    review = reviewed(BARN, parcels=PARCEL, neighbors={"file": "own-driveway.geojson", "complete": True})
    assert "own land" in notes(review)
    assert feet(review, "barn", "neighbor") == 1500


def test_a_pit_typed_larger_than_it_is_drawn():
    pit = PIT | {"shape": {"length_ft": 600, "width_ft": 400, "depth_ft": 12, "side_slope": 2.5}}
    (finding,) = [f for f in under(reviewed(pit, structures="pit.geojson", parcels=PARCEL), "ATCP 51.30") if f.doubt]
    assert finding.outcome == "needs_decision"
    assert finding.message == "The pit is typed as 600 by 400 ft, but is drawn as 300 by 200 ft."
