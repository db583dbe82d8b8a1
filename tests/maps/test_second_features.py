"""What explains a doubt for one feature does not pass for a second that could change a result (ATCP 51.30)."""

import pytest
from shapely import LineString, Point, box

from tests.maps.support import BARN, MIDDLE, PIT, feet, layer, named, pit_at, site_review

LOT = {"id": "lot", "kind": "animal_lot", "status": "new", "drains_to_conduit": False}


def line(gap):
    return LineString([(-3000, 700 + gap), (4000, 700 + gap)])


def point(gap):
    return Point(650, 700 + gap)


def road(gap):
    return line(gap + 33)


def after_explaining(structure, key, first, second, about, **keys):
    """The finding, once the doubt of the first feature is explained and the second is mapped."""

    def finding(shapes, explanations):
        layers = {key: layer(named(**shapes), complete=True, **keys)}
        review = site_review([structure], {structure["id"]: MIDDLE}, {"explanations": explanations}, **layers)
        return next(each for each in review.findings if each.doubt and each.doubt.id.startswith(about))

    doubt = finding({"first": first}, []).doubt
    explained = [{"about": doubt.id, "text": "That one is the farm's own.", "figures": doubt.figures}]
    assert finding({"first": first}, explained).outcome == "meets"
    return finding({"first": first, "second": second}, explained)


@pytest.mark.parametrize("typed", [890, "none", {"first": 890, "second": 890}])
@pytest.mark.parametrize(("gap", "outcome"), [(349, "needs_decision"), (350, "needs_decision"), (351, "meets")])
def test_a_second_road_within_a_pits_setback_is_asked_about(typed, gap, outcome):
    pit = PIT | {"distances_ft": {"road": typed}}
    finding = after_explaining(pit, "roads", road(104), road(gap), "distance", right_of_way_ft=66)
    assert (finding.outcome, '"second"' in finding.message) == (outcome, outcome != "meets")


def test_one_feature_has_the_figures_that_stored_explanations_hold():
    review = pit_at(facts={"distances_ft": {"road": 890}}, roads=layer(named(Lane=road(104)), right_of_way_ft=66))
    assert [each.doubt.figures for each in review.findings if each.doubt] == ["890 ft against 104 ft"]


def test_a_second_road_beyond_a_barns_own_setback_is_not():
    barn = BARN | {"distances_ft": {"road": 890}}
    assert after_explaining(barn, "roads", road(50), road(300), "distance", right_of_way_ft=66).outcome == "meets"


@pytest.mark.parametrize(
    ("structure", "target", "first", "second"),
    [
        (PIT, "private_well", point(20), point(60)),
        (PIT, "community_well", point(20), point(60)),
        (LOT, "navigable_stream", line(100), line(250)),
        (LOT, "navigable_lake", box(0, 800, 900, 850), box(0, 1400, 900, 1900)),
        (PIT, "neighbor", point(900), point(1200)),
    ],
)
def test_so_is_a_second_of_any_other_kind(structure, target, first, second):
    typed = structure | {"distances_ft": {target: 3000}}
    finding = after_explaining(typed, f"{target}s", first, second, "distance")
    assert (finding.outcome, '"second"' in finding.message) == ("needs_decision", True)


def test_a_distance_that_is_typed_for_the_nearest_neighbor_hides_no_other():
    homes = layer(named(first=point(900), second=point(1200)), complete=True)
    assert (
        feet(pit_at(facts={"distances_ft": {"neighbor": {"first": 3000}}}, neighbors=homes), "pit", "neighbor") == 1200
    )


@pytest.mark.parametrize(("gap", "outcome"), [(200, "needs_decision"), (1500, "meets")])
def test_a_second_sinkhole_is_asked_about(gap, outcome):
    assert after_explaining(LOT, "conduits", point(100), point(gap), "conduit").outcome == outcome


def test_so_is_a_second_narrow_road():
    assert after_explaining(PIT, "roads", line(360), line(370), "width", right_of_way_ft=4).outcome == "needs_decision"


def test_an_area_is_doubted_beside_the_sides():
    review = pit_at(facts={"shape": {"length_ft": 120, "width_ft": 100}, "area_sqft": 500})
    assert "120 by 100 ft and 500 sq ft" in [each.doubt.stated for each in review.findings if each.doubt]


@pytest.mark.parametrize(("west_edge", "outcome"), [(690, "meets"), (620, "needs_decision")])
def test_what_explains_a_corner_in_a_floodplain_does_not_pass_for_most_of_the_structure(west_edge, outcome):
    def finding(west_edge, explanations=()):
        floodplains = layer(named(zone=box(west_edge, 0, 2000, 2000)))
        review = site_review([PIT], {"pit": MIDDLE}, {"explanations": list(explanations)}, floodplains=floodplains)
        return next(each for each in review.findings if each.doubt and each.doubt.id == "floodplain at pit")

    explained = {"about": "floodplain at pit", "text": "That corner is filled.", "figures": finding(690).doubt.figures}
    assert finding(west_edge, [explained]).outcome == outcome
