"""Maps that tell two stories, or one that the application does not. None of them may pass for the kinder one."""

import zipfile

import pytest
from shapely import LineString, Point, box

from barnsite.files.layers.archives import unpack
from barnsite.files.layers.datasets import LayerError
from tests.maps.support import (
    AROUND,
    BARN,
    CORNER,
    HOME,
    MIDDLE,
    PIT,
    VERNON,
    account_of,
    at,
    barn_at,
    dxf,
    feet,
    in_degrees,
    layer,
    named,
    notes,
    parcel,
    parcels,
    pit_at,
    polyline,
    refusal,
    site_review,
    text,
)
from tests.maps.test_doubts import doubts
from tests.maps.test_fields import acres, reviewed, whole
from tests.support import worst

BY_THE_LINE = box(20, 600, 120, 700)


def blocking(review, key="structures"):
    return [item.what for item in account_of(review, key).left_out if item.could_matter]


def needed(review):
    return {str(need.key) for finding in review.findings for need in finding.needs}


def drawing(tmp_path, *entities, blocks=()):
    return {"file": str(dxf(tmp_path / "plan.dxf", *entities, blocks=blocks)), "crs": VERNON}


@pytest.mark.parametrize(
    ("name", "blocks"),
    [("pit 2", ['"pit 2"']), ("PIT2", ['"PIT2"']), ("", ['"no. 2"']), ("machine shed", []), ("hospital", [])],
)
def test_an_unlisted_outline_holds_back_a_pass_if_it_may_be_a_livestock_structure(name, blocks):
    assert blocking(pit_at(structures=layer([*named(pit=MIDDLE), (BY_THE_LINE, {"id": name})]))) == blocks


def test_one_inside_a_listed_structure_does_not():
    assert not blocking(pit_at(structures=layer(named(pit=MIDDLE, pit_toe=MIDDLE.buffer(-20)))))


@pytest.mark.parametrize(("earlier", "blocks"), [(box(620, 600, 700, 700), ['"freestall"']), (BY_THE_LINE, [])])
def test_an_earlier_outline_under_another_name_is_not_dropped(earlier, blocks):
    review = barn_at(facts={"status": "existing"}, previous_structures=layer(named(freestall=earlier)))
    assert blocking(review, "previous_structures") == blocks


def test_a_label_in_another_outline_than_the_one_on_the_structures_layer(tmp_path):
    both = polyline("pit", MIDDLE), polyline("C-POND", BY_THE_LINE), polyline("BOUNDARY", box(0, 0, 1320, 1320))
    assert blocking(pit_at(structures=drawing(tmp_path, *both, text("T", "PIT", 50, 650)))) == ['"PIT"']
    assert not blocking(pit_at(structures=drawing(tmp_path, *both, text("T", "PIT", 800, 650))))


def test_an_outline_that_is_all_but_closed_is_one_of_a_labels_readings(tmp_path):
    top = LineString([(300, 600), (700, 600), (700, 800), (300, 800), (300, 600.4)])
    plan = drawing(tmp_path, polyline("TOP", top), polyline("TOE", box(360, 640, 660, 760)), text("T", "pit", 500, 700))
    assert "stands inside 2 outlines" in refusal(pit_at, structures=plan)
    assert feet(pit_at(structures=plan | {"outline_sqft": {"pit": 80_000}}), "pit", "property_line") == 300


def test_what_a_block_holds_answers_to_its_own_layer_and_to_the_blocks(tmp_path):
    inner = [*polyline("pit", MIDDLE), (0, "POINT"), (8, "WELL"), *at(750, 650)]
    bound = [(0, "BLOCK"), (2, "survey"), (10, 0), (20, 0), *inner, (0, "ENDBLK")]
    placed = [(0, "INSERT"), (8, "XREF"), (2, "survey"), (10, 0), (20, 0)]
    plan = drawing(tmp_path, placed, [(0, "POINT"), (8, "WELL"), *at(100, 100)], blocks=[bound])
    review = pit_at(structures=plan, private_wells=plan | {"layer": "WELL", "complete": True})
    assert (feet(review, "pit", "property_line"), feet(review, "pit", "private_well")) == (600, 50)
    review = site_review([BARN | {"id": "xref"}], {}, structures=plan)
    assert feet(review, "xref", "property_line") == 600


@pytest.mark.parametrize(("miles", "asked"), [(5, False), (30, True)])
def test_a_layer_that_lies_wholly_far_away_may_be_in_other_units(miles, asked):
    review = barn_at(private_wells=layer(named(house=Point(miles * 5280, 0)), complete=True))
    assert ("site.private_wells.crs" in needed(review)) is asked


@pytest.mark.parametrize(
    ("off", "keys", "asked"), [(1353, {}, False), (1354, {}, True), (1354, {"complete": True}, False)]
)
def test_a_few_roads_of_which_none_serves_the_farm_are_not_taken_for_all(off, keys, asked):
    roads = layer(named(far=LineString([(-3000, -off), (4000, -off)])), right_of_way_ft=66, **keys)
    assert ("site.roads.complete" in needed(barn_at(roads=roads))) is asked


def test_what_a_selection_leaves_out_for_a_blank_is_pointed_out():
    wells = [(Point(0, 0), {"USE": "Private"}), (Point(710, 650), {"USE": ""}), (Point(9, 9), {"USE": "Test"})]
    assert 'to keep: "no. 2".' in notes(barn_at(private_wells=layer(wells, only={"USE": "private"})))


@pytest.mark.parametrize(
    ("west_edge", "way", "outcome"),
    [(1049, None, "needs_facts"), (1050, None, "meets"), (1049, "same owner", "meets"), (1049, "other owner", "fails")],
)
def test_another_owners_lot_on_the_farm_is_asked_about_where_it_matters(west_edge, way, outcome):
    lot = parcel("9", "N. Aas", box(west_edge, 600, 1200, 800))
    answer = [{"feature": "9", "treat_as": way, "reason": "The deed"}] if way else []
    review = pit_at(facts={"beside": "none"}, parcels=parcels(HOME, lot, overrides=answer), roads="none")
    assert worst(review, "ATCP 51.12(2)").outcome == outcome


@pytest.mark.parametrize(("way", "outcome"), [(None, "needs_facts"), ("same owner", "meets"), ("other owner", "fails")])
def test_so_is_a_parcel_whose_pieces_have_different_owners(way, outcome):
    pieces = parcel("0010", "ACME", box(400, 0, 1320, 1320)), parcel("0010", "N. Aas", box(0, 0, 400, 1320))
    answer = [{"feature": "N. Aas", "treat_as": way, "reason": "The deed"}] if way else []
    review = pit_at(facts={"beside": "none"}, parcels=parcels(*pieces, *AROUND, overrides=answer), roads="none")
    assert worst(review, "ATCP 51.12(2)").outcome == outcome


def test_a_survey_of_a_far_line_leaves_the_near_one_measured():
    review = pit_at(BY_THE_LINE, {"distances_ft": {"property_line": {"east": 1201}}})
    assert (feet(review, "pit", "property_line"), doubts(review)) == (20, {})


def test_a_floodplain_drawn_as_a_closed_line_has_its_inside(tmp_path):
    floodplain = drawing(tmp_path, polyline("FLOOD", box(0, 0, 900, 900)))
    assert list(doubts(barn_at(floodplains=floodplain))) == ["floodplain at barn"]


@pytest.mark.parametrize("key", ["conduits", "navigable_streams"])
def test_so_have_a_sinkhole_and_the_banks_of_a_stream(tmp_path, key):
    outline = drawing(tmp_path, polyline("X", box(0, 0, 660, 660))) | {"complete": True}
    assert acres(**{key: outline})[0] == 30


@pytest.mark.parametrize("key", ["wetlands", "navigable_lakes"])
def test_an_open_outline_on_a_field_leaves_its_acres_in_doubt(key):
    review = reviewed(**{key: whole(LineString([(100, 100), (600, 100), (600, 600), (100, 600), (100, 120)]))})
    assert "The spreadable acres may be too many" in notes(review)


def test_a_field_over_a_structure_is_pointed_out():
    assert "0.23 acres too many" in notes(barn_at(fields=layer(named(home=box(0, 0, 1320, 1320)))))


@pytest.mark.parametrize(
    ("home", "typed", "doubted"),
    [
        (Point(650, 1650), "W", True),
        (Point(650, 1650), "NE", False),
        (Point(-350, 650), "N", False),
        (Point(250, 1650), "NW", False),
    ],
)
def test_a_typed_direction_is_a_doubt_where_it_helps_the_score(home, typed, doubted):
    homes = layer(named(home=home), complete=True)
    review = site_review([BARN], {"barn": MIDDLE}, {"odor": {"direction": typed}}, neighbors=homes)
    assert list(doubts(review)) == ["direction to the neighbor"] * doubted


@pytest.mark.parametrize(("wind", "doubted"), [(1.3, True), (1, False)])
def test_a_wind_multiplier_does_not_hide_a_typed_direction_from_the_map(wind, doubted):
    homes, odor = layer(named(home=Point(650, 1650)), complete=True), {"direction": "W", "wind_multiplier": wind}
    review = site_review([BARN], {"barn": MIDDLE}, {"odor": odor}, neighbors=homes)
    assert list(doubts(review)) == ["direction to the neighbor"] * doubted


@pytest.mark.parametrize(("use", "typed", "doubted"), [("school", "low", True), ("home", "high", False)])
def test_so_is_a_typed_density(use, typed, doubted):
    buildings = layer([(Point(650, 1650), {"USE": use})], complete=True, high_use={"USE": "school"})
    review = site_review([BARN], {"barn": MIDDLE}, {"odor": {"density": typed}}, neighbors=buildings)
    assert list(doubts(review)) == ["density of neighbors"] * doubted


@pytest.mark.parametrize(("gap", "doubted"), [(739, True), (740, False)])
def test_and_a_typed_separation_of_clusters(gap, doubted):
    clusters = [{"id": "a", "structures": ["barn"], "separation_ft": 750}, {"id": "b", "structures": ["pit"]}]
    drawn = {"barn": BY_THE_LINE, "pit": box(120 + gap, 600, 1000, 700)}
    review = site_review([BARN, PIT], drawn, {"odor": {"clusters": clusters}})
    assert list(doubts(review)) == ["separation of a"] * doubted


@pytest.mark.parametrize(("typed", "doubted"), [(20, True), (57, False), ({"west": 20}, True), (90, False)])
def test_a_typed_earlier_distance_may_not_hide_growth_toward_a_line(typed, doubted):
    facts = {"status": "existing", "previous_distances_ft": {"property_line": typed}}
    review = barn_at(BY_THE_LINE, facts, previous_structures=layer(named(barn=box(60, 600, 120, 700))))
    assert list(doubts(review)) == ["earlier distance from barn to property line"] * doubted


@pytest.mark.parametrize(
    ("typed", "doubted"),
    [
        ({"distance_ft": 40}, ["distance from pit to old"]),
        ({"distance_ft": 97}, []),
        ({"same_parcel": True}, ["parcel of pit"]),
    ],
)
def test_what_is_typed_of_the_older_storage_is_set_beside_the_map(typed, doubted):
    halves = parcel("0010", "ACME", box(0, 0, 750, 1320)), parcel("0011", "ACME", box(750, 0, 1320, 1320))
    both = [PIT | {"beside": {"id": "old", **typed}}, PIT | {"id": "old", "status": "existing"}]
    review = site_review(both, {"pit": MIDDLE, "old": box(800, 600, 900, 700)}, parcels=parcels(*halves))
    assert list(doubts(review)) == doubted


def test_typed_dimensions_that_the_drawing_contradicts_are_one_doubt_even_with_an_earlier_area():
    facts = {"status": "altered", "previous_area_sqft": 5000, "shape": {"length_ft": 200, "width_ft": 100}}
    assert list(doubts(pit_at(facts=facts))) == ["size of pit"]


@pytest.mark.parametrize("name", ["3", "Untitled Polygon"])
def test_a_row_number_or_a_programs_default_is_no_name(name):
    assert blocking(pit_at(structures=layer([*named(pit=MIDDLE), (BY_THE_LINE, {"id": name})]))) == ['"no. 2"']


@pytest.mark.parametrize(("last", "blocks"), [((600, 700), ['"pit-new"']), ((300, 900), [])])
def test_an_addition_that_closes_on_a_structure_is_not_dropped(tmp_path, last, blocks):
    walls = polyline("pit-new", LineString([(600, 600), (300, 600), (300, 700), last]))
    assert blocking(pit_at(structures=drawing(tmp_path, polyline("pit", MIDDLE), walls))) == blocks


def block_of(*entities):
    """A block's definition, and the entity that places it."""
    defined = [(0, "BLOCK"), (2, "b"), (10, 0), (20, 0), *(pair for each in entities for pair in each), (0, "ENDBLK")]
    return defined, [(0, "INSERT"), (8, "XREF"), (2, "b"), (10, 0), (20, 0)]


@pytest.mark.parametrize(("cad_layer", "asked"), [("WELL", True), ("TREE", False)])
def test_nor_is_an_object_in_a_block_that_cannot_be_read(tmp_path, cad_layer, asked):
    defined, placed = block_of([(0, "POINT"), (8, "WELL"), *at(9, 9)], [(0, "AECC_COGO_POINT"), (8, cad_layer)])
    wells = drawing(tmp_path, placed, blocks=[defined]) | {"layer": "WELL", "complete": True}
    assert bool(blocking(barn_at(private_wells=wells), "private_wells")) is asked


def test_a_closed_line_inside_another_is_not_taken_for_more_of_the_same(tmp_path):
    outlines = polyline("0010", box(0, 0, 1320, 1320)), polyline("0010", box(800, 600, 900, 700))
    assert "inside another" in refusal(barn_at, parcels=drawing(tmp_path, *outlines) | {"facility": ["0010"]})
    defined, placed = block_of(*outlines)
    assert "inside another" in refusal(reviewed, fields=drawing(tmp_path, placed, blocks=[defined]))


@pytest.mark.parametrize("system", [VERNON, "EPSG:4326"])
def test_one_well_in_other_units_than_the_rest_could_be_anywhere(system):
    places = [in_degrees(710, 650), (CORNER[0] + 710, CORNER[1] + 650)]
    features = [{"type": "Feature", "geometry": {"type": "Point", "coordinates": list(place)}} for place in places]
    wells = {"geojson": {"type": "FeatureCollection", "features": features}, "crs": system, "complete": True}
    assert blocking(barn_at(private_wells=wells), "private_wells") == ['"no. 1"' if system == VERNON else '"no. 2"']


@pytest.mark.parametrize("owner", ["NAME NOT AVAILABLE", "Redacted per s. 757.07"])
def test_parcels_whose_owners_are_withheld_are_not_joined(owner):
    halves = parcel("0010", owner, box(400, 0, 1320, 1320)), parcel("0011", owner, box(0, 0, 400, 1320))
    assert feet(barn_at(parcels=parcels(*halves)), "barn", "property_line") == 200


@pytest.mark.parametrize(("start", "said"), [((0, 500), False), ((900, 500), True)])
def test_a_correction_that_takes_pieces_in_separate_places_says_so(start, said):
    pieces = [(LineString(ends), {"name": "Hill Rd"}) for ends in ([(0, 0), (0, 500)], [start, (900, 900)])]
    roads = layer(
        pieces, right_of_way_ft=66, overrides=[{"feature": "Hill Rd", "treat_as": "private", "reason": "Lane"}]
    )
    assert ("in 2 separate places" in notes(barn_at(roads=roads))) is said


def test_a_home_on_another_owners_lot_is_not_taken_for_the_operators():
    land = parcels(HOME, parcel("9", "N. Aas", box(1000, 1000, 1200, 1200)))
    review = barn_at(parcels=land, neighbors=layer(named(home=Point(1100, 1100)), complete=True))
    assert 'perhaps not the operator\'s: "home"' in notes(review)


def test_a_small_solid_in_a_block_does_not_hide_its_outline(tmp_path):
    arrow = [(0, "SOLID"), (8, "pit"), *at(650, 650), *at(653, 650, 11), *at(650, 651, 12), *at(650, 651, 13)]
    defined, placed = block_of(polyline("pit", MIDDLE), arrow)
    assert pit_at(structures=drawing(tmp_path, placed, blocks=[defined])).figures["measured_sqft"]["pit"] == 10_000


def test_a_kmz_with_a_second_map_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "wells.kmz", "w") as kmz:
        for name in ("doc.kml", "more/wells.kml"):
            kmz.writestr(name, "<kml><Document/></kml>")
    with pytest.raises(LayerError, match="holds 2 KML files"):
        unpack(tmp_path / "wells.kmz", tmp_path, None, "private_wells")
