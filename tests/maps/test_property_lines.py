import csv
import json

import pytest
from shapely import LineString, Polygon, box

from barnsite.geo.parcels import Parcel, by_owner, outline
from tests.maps.support import (
    AROUND,
    BARN,
    HOME,
    MIDDLE,
    PIT,
    SOUTH_ROAD,
    application,
    barn_at,
    feet,
    forty,
    layer,
    named,
    notes,
    parcel,
    parcels,
    pit_at,
    refusal,
    site_review,
)
from tests.support import needs, worst

NEAR_THE_NORTH_LINE = box(600, 1180, 700, 1280)


def with_north(owner, shape=None, **keys):
    return parcels(HOME, parcel("0020", owner, shape or forty(north=1)), *AROUND[1:], **keys)


@pytest.mark.parametrize(("gap", "outcome"), [(349.9, "fails"), (350, "meets"), (350.1, "meets")])
def test_storage_is_measured_from_its_edge(gap, outcome):
    review = pit_at(box(600, 870 - gap + 350, 700, 1320 - gap), roads="none")
    assert feet(review, "pit", "property_line") == gap
    assert worst(review, "ATCP 51.12(2)", "pit").outcome == outcome


def test_a_finding_names_the_line_and_who_is_beyond_it():
    assert 'the property line "north, with J. Olson"' in worst(barn_at(NEAR_THE_NORTH_LINE), "ATCP 51.12(1)").message


@pytest.mark.parametrize(("gap", "advised"), [(89, False), (90, True), (110, True), (111, False)])
def test_a_close_call_advises_a_survey(gap, advised):
    finding = worst(barn_at(box(gap, 600, 300, 700), roads="none"), "ATCP 51.12(1)")
    assert any("survey" in advice for advice in finding.advice) is advised


@pytest.mark.parametrize("owner", ["ACME DAIRY", "Acme Dairy.", "acme  dairy"])
def test_a_line_with_the_same_owner_does_not_count(owner):
    review = barn_at(NEAR_THE_NORTH_LINE, parcels=with_north(owner))
    assert feet(review, "barn", "property_line") == 600
    assert "0020" in notes(review)


def test_a_line_between_the_facilitys_parcels_does_not_count_whoever_owns_them():
    assert (
        feet(barn_at(NEAR_THE_NORTH_LINE, parcels=parcels(facility=["0010", "0020"])), "barn", "property_line") == 600
    )


@pytest.mark.parametrize(("gap", "distance"), [(-1, 600), (0.01, 600), (4.9, 600), (5.1, 40), (66, 40)])
def test_parcels_join_across_a_sliver_but_not_a_gap(gap, distance):
    review = barn_at(NEAR_THE_NORTH_LINE, parcels=with_north("ACME DAIRY", box(0, 1320 + gap, 1320, 2640)))
    assert feet(review, "barn", "property_line") == distance


def test_another_owners_narrow_strip_is_no_sliver():
    land = parcels(
        HOME, parcel("7", "Co-op", box(0, 1320, 1320, 1323)), parcel("8", "ACME DAIRY", box(0, 1323, 1320, 2640))
    )
    assert feet(barn_at(NEAR_THE_NORTH_LINE, parcels=land), "barn", "property_line") == 40


def test_another_owners_lot_inside_the_farm_has_lines():
    lot = box(750, 600, 950, 800)
    land = parcels(parcel("0010", "ACME DAIRY", forty().difference(lot)), parcel("9", "N. Aas", lot))
    assert (
        'is 50 ft from the property line "east, with N. Aas"' in worst(barn_at(parcels=land), "ATCP 51.12(1)").message
    )


@pytest.mark.parametrize("owner", [None, "", "NOT AVAILABLE", "Confidential"])
def test_parcels_whose_owners_are_withheld_are_never_joined(owner):
    land = parcels(parcel("0010", owner, forty()), parcel("0020", owner, forty(north=1)))
    assert feet(barn_at(NEAR_THE_NORTH_LINE, parcels=land), "barn", "property_line") == 40


def test_another_spelling_is_pointed_out_but_not_joined():
    review = barn_at(NEAR_THE_NORTH_LINE, parcels=with_north("ACME FARMS LLC"))
    assert feet(review, "barn", "property_line") == 40
    assert "ACME FARMS LLC is taken for another owner" in notes(review)


@pytest.mark.parametrize("feature", ["J. Olson", "0020", "20"])
def test_an_override_joins_an_owner_or_a_parcel_and_shows_its_reason(feature):
    overrides = [{"feature": feature, "treat_as": "same owner", "reason": "Bought in May."}]
    review = barn_at(NEAR_THE_NORTH_LINE, parcels=parcels(overrides=overrides))
    assert feet(review, "barn", "property_line") == 600
    assert "Bought in May." in notes(review)


def test_an_override_parts_a_parcel_that_was_sold():
    sold = [{"feature": "0020", "treat_as": "other owner", "reason": "Sold."}]
    assert (
        feet(barn_at(NEAR_THE_NORTH_LINE, parcels=with_north("ACME DAIRY", overrides=sold)), "barn", "property_line")
        == 40
    )


def test_an_edge_with_no_parcel_beyond_is_a_line_and_is_named():
    review = barn_at(NEAR_THE_NORTH_LINE, parcels=parcels(HOME))
    assert worst(review, "ATCP 51.12(1)").outcome == "fails"
    assert 'stops short: it shows no parcel beyond the farm\'s "north" edge' in notes(review)


def altered(now, before=NEAR_THE_NORTH_LINE, **layers):
    facts = {"status": "altered", "built_on": "1998-06-01"}
    return barn_at(now, facts, roads="none", previous_structures=layer(named(barn=before)), **layers)


@pytest.mark.parametrize(
    ("now", "outcome"),
    [
        (box(600, 1000, 700, 1280), "ok"),
        (box(600, 1180, 1000, 1280), "ok"),
        (box(600, 1180, 700, 1280.04), "ok"),
        (box(600, 1180, 700, 1281), "fails"),
        (box(600, 1180, 1260, 1280), "fails"),
    ],
    ids=["away", "alongside", "redrawn", "toward", "toward another line"],
)
def test_an_altered_structure_is_judged_line_by_line_against_its_earlier_footprint(now, outcome):
    found = worst(altered(now), "ATCP 51.12(1)").outcome
    assert ("ok" if found.ok else found) == outcome


def test_a_straight_line_is_one_line_however_many_owners_lie_along_it():
    two = parcels(HOME, parcel("2", "A", box(0, 1320, 800, 2640)), parcel("3", "B", box(800, 1320, 1320, 2640)))
    assert worst(altered(box(600, 1180, 1000, 1280), parcels=two), "ATCP 51.12(1)").outcome.ok


def test_a_corner_makes_two_lines_with_one_owner():
    one = parcels(HOME, parcel("2", "A", box(0, 0, 2640, 2640).difference(forty())))
    finding = worst(altered(box(600, 1180, 1260, 1280), parcels=one), "ATCP 51.12(1)")
    assert (finding.outcome, '"east, with A"' in finding.message) == ("fails", True)


def test_without_an_earlier_footprint_the_earlier_distance_is_asked():
    review = barn_at(NEAR_THE_NORTH_LINE, {"status": "altered", "built_on": "1998-06-01"}, roads="none")
    assert needs(worst(review, "ATCP 51.12(1)")) == {"structures.barn.previous_distances_ft.property_line"}


def test_a_footprint_that_grows_by_over_a_fifth_is_substantially_altered():
    before = layer(named(barn=box(600, 600, 700, 680)))
    review = barn_at(facts={"status": "existing"}, previous_structures=before)
    assert review.figures["measured_sqft"] == {"barn": 10_000}
    assert "substantially altered" in notes(review)


@pytest.mark.parametrize("typed", [101, {"north": 101}, {"North, with J. Olson": "101 ft"}, {"by the oaks": 101}])
def test_a_survey_overrides_the_map_and_the_review_shows_both(typed):
    review = barn_at(NEAR_THE_NORTH_LINE, {"distances_ft": {"property_line": typed}}, roads="none")
    finding = worst(review, "ATCP 51.12(1)")
    assert (finding.outcome, finding.advice) == ("meets", ())
    assert (feet(review, "barn", "property_line"), review.figures["measured_ft"]["barn"]["property_line"]) == (101, 40)
    (row,) = [row for working in review.workings for row in working.rows if "north, with J. Olson" in row]
    assert (row[3], row[4][:6]) == ("40 ft", "101 ft")


def test_a_survey_of_one_line_leaves_the_others_measured():
    review = barn_at(box(20, 1180, 700, 1280), {"distances_ft": {"property_line": {"north": 101}}})
    assert 'is 20 ft from the property line "west, with M. Dahl" and' in worst(review, "ATCP 51.12(1)").message


OLD = PIT | {"id": "old", "status": "existing", "built_on": "2001-05-01", "volume_cuft": 90_000}


@pytest.mark.parametrize(
    ("new", "land", "outcome"),
    [
        (box(550, 1100, 650, 1200), None, "exempt"),
        (box(550.1, 1100, 650, 1200), None, "fails"),
        (box(540, 1100, 640, 1201), None, "fails"),
        (box(540, 1100, 640, 1200), 520, "fails"),
        (box(540, 1100, 640, 1200), 590, "needs_facts"),
    ],
    ids=["at 50 ft", "past 50 ft", "closer to the line", "on another tax parcel", "astride two parcels"],
)
def test_new_storage_beside_old(new, land, outcome):
    halves = land and [parcel("0010", "A", box(0, 0, land, 1320)), parcel("0011", "A", box(land, 0, 1320, 1320))]
    drawn = {"pit": new, "old": box(400, 1100, 500, 1200)}
    review = site_review([PIT | {"volume_cuft": 80_000}, OLD], drawn, parcels=parcels(*halves or ()), roads="none")
    found = {f.outcome for f in review.findings if f.cite.startswith("ATCP 51.12(2)") and f.subject == "pit"}
    assert found == {"meets", outcome}


@pytest.mark.parametrize(
    ("road", "keys", "distance"),
    [
        (SOUTH_ROAD, {"right_of_way_ft": 66}, 567),
        ((SOUTH_ROAD[0], {"ROW_Width": 100.0}), {"right_of_way_field": "row_width", "right_of_way_ft": 66}, 550),
        ((SOUTH_ROAD[0], {"ROW_Width": None}), {"right_of_way_field": "ROW_Width", "right_of_way_ft": 66}, 567),
        ((SOUTH_ROAD[0], {"ROW_Width": 0}), {"right_of_way_field": "ROW_Width", "right_of_way_ft": 66}, 567),
        ((box(-3000, -40, 4000, 40), {}), {}, 560),
        ((box(-3000, -40, 4000, 40), {}), {"right_of_way_ft": 66}, 560),
    ],
)
def test_roads_are_measured_to_the_right_of_way(road, keys, distance):
    assert feet(barn_at(roads=layer([road], **keys)), "barn", "road") == distance


def test_private_roads_can_be_excluded():
    drive = (LineString([(590, 0), (590, 900)]), {"ROAD_TYPE": "Private"})
    roads = layer([SOUTH_ROAD, drive], right_of_way_ft=66)
    assert feet(barn_at(roads=roads), "barn", "road") == 0
    assert feet(barn_at(roads=roads | {"exclude": {"road type": ["PRIVATE"]}}), "barn", "road") == 567


def test_centrelines_without_a_width_are_refused():
    assert "right_of_way_ft" in refusal(barn_at, roads=layer([SOUTH_ROAD]))


@pytest.mark.parametrize(("north_end", "outcome"), [(799, "needs_facts"), (801, "meets")])
def test_a_road_layer_that_stops_short_shows_no_pass(north_end, outcome):
    network = [(LineString([(x, -9000), (x, north_end)]), {}) for x in range(-20_000, 20_000, 2000)]
    review = barn_at(roads=layer(network, right_of_way_ft=66))
    finding = worst(review, "ATCP 51.12(1)")
    assert finding.outcome == outcome
    assert all("stop short" in need.question for need in finding.needs)


def test_a_road_layer_of_another_place_shows_no_pass_unless_declared_complete():
    afar = layer([(LineString([(30_000, 0), (30_000, 900)]), {})], right_of_way_ft=66)
    assert needs(worst(barn_at(roads=afar), "ATCP 51.12(1)")) == {"site.roads.complete"}
    assert worst(barn_at(roads=afar | {"complete": True}), "ATCP 51.12(1)").outcome == "meets"


def test_a_stricter_ordinance_widens_the_search():
    standard = {"covers": "setbacks", "authorized": True, "enacted_on": "2010-01-01"}
    standard |= {"findings_adopted": True, "findings_show_need": True}
    town = {"ordinance": {"setbacks": {"property_line_ft": 630}, "stricter_standards": [standard]}}
    message = worst(site_review([BARN], {"barn": box(600, 600, 700, 700)}, town), "ATCP 51.12(1)").message
    assert all(side in message for side in ("north", "east", "south", "west"))


def test_a_county_is_grouped_by_owner():
    shapes = {"a": forty(), "b": box(1322, 0, 2640, 1320), "c": forty(east=5), "d": forty(north=1), "e": forty(north=2)}
    land = [Parcel(id_, shape, ("X",) if id_ in "abc" else ()) for id_, shape in shapes.items()]
    groups = by_owner(land, 5)
    assert sorted("".join(parcel.id for parcel in group) for group in groups) == ["ab", "c", "d", "e"]
    assert outline(groups[0], 5).equals(Polygon(box(0, 0, 2640, 1320)))


@pytest.mark.parametrize(
    ("typed", "evidence"), [(None, "measured"), ({"north": 30}, "stated"), ({"west": 400}, "measured"), (30, "stated")]
)
def test_a_failure_is_measured_unless_the_distance_that_fails_was_typed(typed, evidence):
    """The barn is drawn 40 ft from the north line, and 60 ft from the west line."""
    review = barn_at(box(60, 1180, 700, 1280), {"distances_ft": {"property_line": typed}}, roads="none")
    finding = worst(review, "ATCP 51.12(1)")
    assert (finding.outcome, finding.evidence) == ("fails", evidence)


def test_saying_that_there_is_no_well_is_no_measurement():
    review = pit_at(private_wells="none", community_wells="none")
    assert {finding.evidence for finding in review.findings if finding.cite == "ATCP 51.12(5)(b)"} == {"stated"}


def test_a_parcel_listed_under_two_owners_is_not_the_land_of_either_alone():
    shared = [parcel("0020", owner, forty(north=1)) for owner in ("ACME DAIRY", "J. Olson")]
    assert feet(barn_at(box(600, 1180, 700, 1280), parcels=parcels(HOME, *shared)), "barn", "property_line") == 40


@pytest.mark.parametrize("owners", [("A", "B"), ("A", "A"), ("", "")])
def test_a_stacked_parcel_counts_once_in_screening(run, tmp_path, owners):
    stack = [parcel(f"00{n}", owner, forty()) for n, owner in enumerate(owners, 1)]
    data = application([PIT], {"pit": MIDDLE}, parcels=layer([*stack, parcel("003", "C", forty(east=1))]))
    (tmp_path / "farm.yaml").write_text(json.dumps(data))
    said = run("screen", tmp_path / "farm.yaml", "--out", tmp_path / "out.csv").stdout
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [(row["parcel_ids"], float(row["holding_acres"])) for row in rows] == [("001;002", 40), ("003", 40)]
    assert "2 parcels are drawn on top of one another" in said
