"""A correction is of a layer's feature or of an added one. ATCP 51.12(2) keeps a new pit 350 ft from a road."""

import pytest
from shapely import LineString, Point

from tests.maps.support import feet, in_degrees, layer, named, notes, pit_at, refusal
from tests.maps.test_surroundings import added
from tests.support import worst


def line(y):
    return LineString([(-3000, y), (4000, y)])


def left_out(name="Elm", **more):
    return [{"feature": name, "treat_as": "left out", "reason": "It is drawn in the wrong place.", **more}]


def roads(overrides, placed=900, name="Elm"):
    keys = {"right_of_way_ft": 66, "complete": True, "added": added(line(placed), name=name), "overrides": overrides}
    return layer(named(Elm=line(100)), **keys)


@pytest.mark.parametrize("name", ["Elm", "ELM"])
@pytest.mark.parametrize("tie", [{}, {"at": in_degrees(500, 100)}])
@pytest.mark.parametrize(("gap", "outcome"), [(349, "fails"), (350.01, "meets"), (351, "meets")])
def test_a_road_that_is_left_out_and_drawn_anew_counts_where_it_is_drawn(name, tie, gap, outcome):
    review = pit_at(roads=roads(left_out(**tie), 733 + gap, name))
    assert feet(review, "pit", "road") == pytest.approx(gap, abs=0.1)
    assert worst(review, "ATCP 51.12(2)").outcome == outcome
    assert "and not of the one that was added by hand" in notes(review)


@pytest.mark.parametrize("tie", [{}, {"at": in_degrees(500, 900)}])
def test_a_correction_of_the_added_one_spares_the_layers(tie):
    assert feet(pit_at(roads=roads(left_out(added=True, **tie))), "pit", "road") == 467


def test_an_added_feature_with_a_name_of_its_own_is_corrected_by_that_name():
    assert feet(pit_at(roads=roads(left_out("Oak"), name="Oak")), "pit", "road") == 467


def test_a_tied_correction_does_not_pass_to_what_is_added_at_its_place():
    assert feet(pit_at(roads=roads(left_out(at=in_degrees(500, 900)))), "pit", "road") == pytest.approx(167, abs=0.1)


def test_a_correction_of_a_well_without_a_place_spares_the_one_that_is_added_for_it():
    wells = layer(named(house=Point(0, 0), barn=Point(0, 0)), complete=True, overrides=left_out("house"))
    wells["geojson"]["features"][0]["geometry"] = None
    review = pit_at(private_wells=wells | {"added": added(Point(720, 650), name="house")})
    assert feet(review, "pit", "private_well") == pytest.approx(20, abs=0.1)


def test_a_correction_of_an_added_feature_needs_one():
    assert "Nothing that was added" in refusal(pit_at, roads=roads(left_out(added=True), name="Oak"))
    assert "Nothing was added" in refusal(pit_at, roads=roads(left_out(added=True)) | {"added": None})
