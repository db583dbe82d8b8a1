"""Wells, waters and neighbors."""

import math

import pytest
from shapely import LineString, Point, box

from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.files.documents.reviewing import site_of
from barnsite.geo.systems import LONGITUDE_LATITUDE, reproject
from barnsite.review.application import review_mapped
from tests.law.checking import Checking
from tests.maps.support import (
    BARN,
    CORNER,
    HOME,
    MIDDLE,
    SOUTH_ROAD,
    VERNON,
    application,
    barn_at,
    feet,
    layer,
    named,
    notes,
    parcel,
    parcels,
    placed,
    refusal,
    site_review,
)
from tests.support import ROOT, TODAY, needs, review_of, worst
from tools.layer_files import as_geojson

LOT = {"id": "lot", "kind": "animal_lot", "status": "existing", "barny_p_lb": 10}


def measured(data):
    loaded = load_data(data, Folder(ROOT))
    return review_mapped(loaded.document, TODAY, site_of(loaded, TODAY))


def well_finding(gap, **keys):
    wells = layer(named(house=Point(700 + gap, 650)), **keys)
    return worst(barn_at(private_wells=wells, community_wells="none"), "ATCP 51.12(5)")


@pytest.mark.parametrize(
    ("gap", "complete", "outcome"),
    [
        (49.9, None, "fails"),
        (49.9, True, "fails"),
        (50, True, "meets"),
        (50, None, "needs_facts"),
        (900, False, "needs_facts"),
    ],
)
def test_a_layer_shows_a_failure_always_and_a_pass_only_when_complete(gap, complete, outcome):
    finding = well_finding(gap, complete=complete)
    assert finding.outcome == outcome
    assert needs(finding) <= {"site.private_wells.complete"}


@pytest.mark.parametrize(("checked", "asked"), [(49, {"site.private_wells.complete_to_ft"}), (50, set())])
def test_a_layer_may_be_complete_only_so_far(checked, asked):
    assert needs(well_finding(300, complete_to_ft=checked)) == asked


def test_an_empty_layer_differs_from_a_missing_one():
    assert worst(barn_at(private_wells=layer([], complete=True), community_wells="none"), "ATCP 51.12(5)").outcome.ok
    assert "structures.barn.distances_ft.private_well" in needs(worst(barn_at(community_wells="none"), "ATCP 51.12(5)"))


def test_each_near_well_is_named_even_if_two_share_a_name():
    wells = layer([(Point(720, 650), {"Name": "Well"}), (Point(570, 650), {"Name": "Well"})])
    assert '20 ft from the private well "Well" and 30 ft from the private well "Well (2)"' in (
        worst(barn_at(private_wells=wells), "ATCP 51.12(5)").message
    )


@pytest.mark.parametrize("in_degrees", [False, True])
def test_a_feature_can_be_moved(in_degrees):
    place = Point(CORNER[0] + 800, CORNER[1] + 650)
    to = (
        "{1}, {0}".format(*reproject(place, VERNON, LONGITUDE_LATITUDE).coords[0]) if in_degrees else [place.x, place.y]
    )
    finding = well_finding(
        10, complete=True, overrides={"feature": "house", "treat_as": "moved", "to": to, "reason": "GPS"}
    )
    assert (finding.outcome, finding.measured) == ("meets", "100 ft")


@pytest.mark.parametrize(
    ("override", "said"),
    [
        ({"feature": "huose", "treat_as": "left out", "reason": "x"}, "Did you mean house?"),
        ({"feature": "house", "treat_as": "left out"}, "reason: This must be given."),
        ({"feature": "house", "treat_as": "same owner", "reason": "x"}, "use left_out, moved or confirmed"),
        ({"feature": "house", "treat_as": "moved", "reason": "x"}, "needs its true place"),
        ({"feature": "house", "treat_as": "moved", "reason": "x", "to": [44.5, -89]}, "over a mile"),
    ],
)
def test_a_faulty_override_is_refused(override, said):
    assert said in refusal(well_finding, 10, overrides=[override])


def lot_by(stream_ft=5000, lake_ft=5000, **keys):
    streams = layer(named(Creek=LineString([(700 + stream_ft, -500), (700 + stream_ft, 1500)])), complete=True, **keys)
    lakes = layer(named(Pond=box(0, 700 + lake_ft, 900, 900 + lake_ft)), complete=True)
    return site_review([LOT], {"lot": MIDDLE}, {"certified": True}, navigable_streams=streams, navigable_lakes=lakes)


@pytest.mark.parametrize(
    ("water", "outcome"),
    [
        ({"stream_ft": 300}, "fails"),
        ({"stream_ft": 300.1}, "meets"),
        ({"lake_ft": 1000}, "fails"),
        ({"lake_ft": 1000.1}, "meets"),
    ],
)
def test_the_zones_near_water(water, outcome):
    assert worst(lot_by(**water), "ATCP 51.20(2)").outcome == outcome


def test_a_stream_is_navigable_until_an_override_says_not():
    assert '"Creek" is near enough to matter, and is taken to be navigable' in notes(lot_by(100))
    review = lot_by(100, overrides=[{"feature": "creek", "treat_as": "not navigable", "reason": "DNR letter"}])
    assert worst(review, "ATCP 51.20(2)").outcome == "meets"


def homes(*places, **keys):
    return layer(
        [(Point(place), {"name": f"home {n}"}) for n, place in enumerate(places, 1)], **{"complete": True, **keys}
    )


def odor_of(neighbors, given=None, **layers):
    return measured(application([BARN], {"barn": MIDDLE}, given, neighbors=neighbors, **layers))[1].application.odor


@pytest.mark.parametrize(
    ("degrees", "direction"), [(0, "N"), (22, "N"), (23, "NE"), (90, "E"), (225, "SW"), (338, "N")]
)
def test_the_direction_runs_from_the_facility_to_the_neighbor(degrees, direction):
    place = 650 + 1500 * math.sin(math.radians(degrees)), 650 + 1500 * math.cos(math.radians(degrees))
    assert odor_of(homes(place, (650, -1700))).direction == direction


@pytest.mark.parametrize(("sixth_ft", "density"), [(1300, "high"), (1300.1, "low")])
def test_six_residences_within_1300_ft_are_dense(sixth_ft, density):
    assert odor_of(homes(*[(1500, y) for y in range(600, 700, 20)], (700 + sixth_ft, 650))).density == density


def test_one_high_use_building_is_dense():
    assert odor_of(homes((1500, 650), high_use={"name": "home 1"})).density == "high"
    assert (
        odor_of(homes((1500, 650), overrides={"feature": "home 1", "treat_as": "high use", "reason": "Inn"})).density
        == "high"
    )


def test_an_incomplete_layer_cannot_show_low_density():
    assert [need.key for need in odor_of(homes((1500, 650), complete=None)).density.needs] == [
        "site.neighbors.complete"
    ]


def test_typed_direction_and_density_win():
    odor = odor_of(homes((1500, 650)), {"odor": {"direction": "W", "density": "high"}})
    assert (odor.direction, odor.density) == ("W", "high")


def test_an_excluded_neighbor_counts_for_neither_direction_nor_density():
    six = homes((1400, 650), *[(x, 1700) for x in range(600, 700, 20)])
    odor = odor_of(six, {"odor": {"neighbors": [{"id": "home 1", "agreed_to_exclusion": True}]}})
    assert (odor_of(six).direction, odor_of(six).density, odor.direction, odor.density) == ("E", "high", "N", "low")


def test_the_farmhouse_is_no_neighbor_but_a_point_at_the_road_may_be():
    roads = layer([SOUTH_ROAD], right_of_way_ft=66)
    assert odor_of(homes((900, 650), (650, 2000))).direction == "N"
    theirs = {"feature": "home 1", "treat_as": "residence", "reason": "It is the Moes' driveway."}
    assert odor_of(homes((650, 45), (650, 2000), overrides=theirs), roads=roads).direction == "S"
    rented = {"feature": "home 1", "treat_as": "residence", "reason": "On leased land."}
    assert odor_of(homes((900, 650), (650, 2000), overrides=rented)).direction == "E"


@pytest.mark.parametrize(
    ("gap", "complete", "exempt"), [(2499.9, True, False), (2500, True, True), (9000, True, True), (9000, None, False)]
)
def test_a_farm_far_from_all_neighbors_is_exempt(gap, complete, exempt):
    review = barn_at(neighbors=homes((700 + gap, 650), complete=complete))
    assert (worst(review, "ATCP 51.14").outcome == "exempt") is exempt


def two_barns(apart, given=None):
    drawn = {"barn": box(100, 600, 200, 700), "east": box(200 + apart, 600, 300 + apart, 700)}
    return application([BARN, BARN | {"id": "east"}], drawn, given, neighbors=homes((-300, 650), (1000, 1900)))


def test_every_structure_is_measured_to_the_facilitys_nearest_neighbor():
    review, _ = measured(two_barns(750))
    assert (feet(review, "barn", "neighbor"), feet(review, "east", "neighbor")) == (400, 1250)


@pytest.mark.parametrize(("apart", "told"), [(749.9, False), (750, True)])
def test_a_note_tells_of_clusters_that_could_be_scored_apart(apart, told):
    assert ("2 clusters" in notes(measured(two_barns(apart))[0])) is told


def test_each_cluster_has_its_own_neighbor_and_separation():
    clusters = [{"id": "a", "structures": ["barn"]}, {"id": "b", "structures": ["east"]}]
    _, result = measured(two_barns(800, {"odor": {"clusters": clusters}}))
    found = [(c.direction, c.density, c.separation_ft) for c in result.application.odor.clusters]
    assert found == [("W", "low", 800), ("N", "low", 800)]


def test_a_measurement_keeps_its_end_points_and_its_feature():
    road = (LineString([(-900, 900), (900, -900)]), {"STREET": "Elm Rd"})
    _, result = measured(application([BARN], {"barn": MIDDLE}, roads=layer([road], right_of_way_ft=66)))
    (found,) = [m for m in result.measurements if m.target == "road"]
    edge = 33 / math.sqrt(2)
    assert (found.feature.name, found.start) == ("Elm Rd", (CORNER[0] + 600, CORNER[1] + 600))
    assert found.end == pytest.approx((CORNER[0] + edge, CORNER[1] + edge), abs=0.001)


def test_a_site_is_read_once_and_measured_with_other_footprints():
    loaded = load_data(application([BARN], {"barn": MIDDLE}), Folder(ROOT))
    site = site_of(loaded, TODAY)
    ((moved, _),) = placed([(box(25, 600, 125, 700), {})])
    sites = [site.with_footprints({"barn": moved}), site]
    assert [feet(review_mapped(loaded.document, TODAY, s)[0], "barn", "property_line") for s in sites] == [25, 600]


def test_owners_and_their_addresses_come_from_the_statewide_schema():
    neighbor = parcel("2", "J. OLSON", box(0, 1320, 1320, 2640), OWNERNME2="K. OLSON", PSTLADRESS="E1 ELM RD")
    site = site_of(
        load_data(application([BARN], {"barn": MIDDLE}, parcels=parcels(HOME, neighbor)), Folder(ROOT)), TODAY
    )
    beyond = [(p.owner, p.mailing_address) for line in site.holding.lines for p in line.beyond]
    assert beyond == [("J. OLSON and K. OLSON", "E1 ELM RD")]


def added(shape, **values):
    return as_geojson(placed([(shape, values)]), VERNON)


def test_a_well_that_the_layer_lacks_can_be_added():
    finding = well_finding(300, complete=True, added=added(Point(720, 650), name="house"))
    assert finding.outcome == "fails"
    assert 'is 20 ft from the private well "house (2)"' in finding.message


@pytest.mark.parametrize(("high_use", "density"), [(True, "high"), (False, "low")])
def test_a_layer_may_be_wholly_added(high_use, density):
    assert (
        odor_of({"added": added(Point(1500, 650), name="Inn", high_use=high_use), "complete": True}).density == density
    )


def test_an_added_road_has_its_own_width_and_does_not_make_its_layer_complete():
    review = barn_at(roads={"added": added(SOUTH_ROAD[0], name="Elm Rd", right_of_way_ft=100)})
    assert feet(review, "barn", "road") == 550
    assert needs(worst(review, "ATCP 51.12(1)")) == {"site.roads.complete"}


def test_a_mapped_review_heeds_a_provision_that_reads_otherwise_in_print(tmp_path):
    checking = Checking(tmp_path / "checked.xlsx")
    checking.answer("ATCP 51.14(2)(a)", "no", "Only with the town's leave.").answer("odor_exempt_new", "yes").save()
    given = {"herd": {"beef_steer_or_cow": 400}, "confirmations": "checked.xlsx"}
    review = review_of(application([BARN], {"barn": MIDDLE}, given), folder=tmp_path)
    assert worst(review, "ATCP 51.14").outcome == "needs_decision"
