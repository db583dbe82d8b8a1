"""What a layer shows or suggests, and would not count, keeps a review open where a result could turn on it."""

import pytest
from shapely import LineString, Point, box

from tests.maps.support import (
    AROUND,
    BARN,
    MIDDLE,
    PIT,
    VERNON,
    barn_at,
    dxf,
    forty,
    in_degrees,
    layer,
    named,
    parcel,
    parcels,
    pit_at,
    polyline,
    site_review,
    text,
)
from tests.support import worst

HERE, THERE = "N10 Elm Rd", "W52 Oak Rd"


def doubts(review):
    return [finding.doubt.id for finding in review.findings if finding.doubt and not finding.settled]


@pytest.mark.parametrize(
    ("name", "addresses", "from_the_line", "way", "outcome"),
    [
        ("ACME DAIRY", (HERE, HERE), 120, None, "meets"),
        ("ACME DAIRY", (HERE, THERE), 120, None, "needs_facts"),
        ("ACME DAIRY", ("", ""), 349, None, "needs_facts"),
        ("ACME DAIRY", ("", ""), 350, None, "meets"),
        ("OLSON", (HERE, HERE), 120, None, "needs_facts"),
        ("UPON REQUEST", ("UPON REQUEST", "UPON REQUEST"), 120, None, "needs_facts"),
        ("OLSON", ("", ""), 120, "same owner", "meets"),
        ("OLSON", ("", ""), 120, "other owner", "fails"),
    ],
)
def test_a_name_alone_lets_no_setback_pass(name, addresses, from_the_line, way, outcome):
    home = parcel("0010", name, forty(), PSTLADRESS=addresses[0])
    north = parcel("0020", name, forty(north=1), PSTLADRESS=addresses[1])
    overrides = [{"feature": "0020", "treat_as": way, "reason": "The deed"}] if way else []
    land = parcels(home, north, *AROUND[1:], overrides=overrides)
    review = pit_at(box(600, 1220 - from_the_line, 700, 1320 - from_the_line), parcels=land, roads="none")
    assert worst(review, "ATCP 51.12(2)").outcome == outcome


@pytest.mark.parametrize(
    ("facts", "away", "doubted"),
    [
        ({"construction": "earthen_unlined", "susceptible_site": False}, 300, True),
        ({"construction": "earthen_unlined", "susceptible_site": False}, 301, False),
        ({"construction": "earthen_unlined", "susceptible_site": True}, 50, False),
        ({"construction": "concrete", "susceptible_site": False}, 50, False),
        ({"kind": "animal_lot", "construction": None, "liquid_tight": None, "drains_to_conduit": False}, 50, True),
    ],
)
def test_a_mapped_sinkhole(facts, away, doubted):
    review = pit_at(facts=facts, conduits=layer(named(sinkhole=Point(700 + away, 650))))
    assert ("conduit near pit" in doubts(review)) is doubted


@pytest.mark.parametrize(
    ("width", "y", "doubted"), [(4, 480, True), (20.1, 480, True), (33, 480, False), (4, 0, False)]
)
def test_a_right_of_way_that_may_be_in_rods_or_meters(width, y, doubted):
    roads = layer([(LineString([(-3000, y), (4000, y)]), {"ROW": width})], right_of_way_field="ROW")
    assert doubts(barn_at(roads=roads)) == ["width of the right-of-way"] * doubted


@pytest.mark.parametrize(("x", "doubted"), [(710, True), (1300, False)])
def test_a_well_that_is_left_out_for_a_blank(x, doubted):
    wells = layer([(Point(0, 0), {"USE": "Private"}), (Point(x, 650), {"USE": ""})], only={"USE": "private"})
    assert doubts(barn_at(private_wells=wells)) == ["blanks in the private wells layer"] * doubted


NEAR_THE_LINE = box(600, 1200, 660, 1250)


@pytest.mark.parametrize(
    ("others", "doubted"),
    [
        ([polyline("PROPOSED MANURE STORAGE", NEAR_THE_LINE)], True),
        ([polyline("C-NEW", NEAR_THE_LINE), text("NOTES", "Lagoon", 630, 1220)], True),
        ([polyline("CELL B", box(500, 1100, 700, 1250))], True),
        ([polyline("TOP OF BERM", box(330, 580, 480, 720))], True),
        ([polyline("TOP OF BERM", box(350, 580, 480, 720))], True),
        ([polyline("HOUSE", NEAR_THE_LINE)], False),
        ([polyline("LAGOON", box(600, 600, 700, 700))], True),
        ([polyline("Slurrystore", NEAR_THE_LINE)], True),
        ([polyline("0", NEAR_THE_LINE)], True),
        ([polyline("SHED", NEAR_THE_LINE)], True),
        ([polyline("HEN HOUSE", NEAR_THE_LINE)], True),
        ([polyline("HOUSE 2", box(600, 1000, 650, 1300))], True),
        ([polyline("ADDITION", box(300, 600, 360, 650))], True),
        ([polyline("C-STRC", LineString(NEAR_THE_LINE.exterior.coords[:-1]))], True),
        ([polyline("MACHINE SHED", NEAR_THE_LINE), text("NOTES", "Convert to heifer housing", 630, 1220)], True),
        ([polyline("EX. MACHINE SHED", NEAR_THE_LINE)], False),
        ([polyline("C-BLDG", NEAR_THE_LINE), text("NOTES", "Shop", 630, 1220)], False),
        ([polyline("C-TOPO-MAJR", LineString([(0, 900), (300, 1200), (600, 900)]))], False),
        ([polyline("C-BLDG", box(600, 1400, 700, 1500))], False),
        ([polyline("BOUNDARY", forty())], False),
    ],
)
def test_an_unlisted_outline_whatever_it_is_called(tmp_path, others, doubted):
    plan = dxf(tmp_path / "plan.dxf", polyline("pit", box(360, 600, 460, 700)), *others)
    assert doubts(pit_at(structures={"file": str(plan), "crs": VERNON})) == ["unlisted outlines"] * doubted


def test_an_explanation_sets_an_outline_aside():
    explained = {"explanations": [{"about": "unlisted outlines", "text": "It is a fish pond."}]}
    drawn = {"pit": MIDDLE, "barn": box(400, 400, 500, 500), "pond": NEAR_THE_LINE}
    assert doubts(site_review([PIT, BARN], drawn)) == ["unlisted outlines"]
    assert doubts(site_review([PIT, BARN], drawn, explained)) == []


@pytest.mark.parametrize(
    ("mark", "mapped", "doubted"),
    [
        (polyline("V-WATR", box(500, 650, 502, 652)), Point(0, 0), True),
        (text("NOTES", "EX. WELL", 500, 650), Point(0, 0), True),
        (polyline("WELL", box(500, 650, 502, 652)), Point(505, 650), False),
        (polyline("POWER POLE", box(500, 650, 502, 652)), Point(0, 0), False),
    ],
)
def test_a_mark_on_the_drawing_that_may_be_a_well(tmp_path, mark, mapped, doubted):
    plan = dxf(tmp_path / "plan.dxf", polyline("pit", box(360, 600, 460, 700)), mark)
    review = pit_at(structures={"file": str(plan), "crs": VERNON}, private_wells=layer(named(well=mapped)))
    assert doubts(review) == ["unlisted marks"] * doubted


@pytest.mark.parametrize(
    ("name", "shape", "doubted"),
    [
        ("Tenney", box(1699, 600, 2000, 900), True),
        ("Tenney", box(1701, 600, 2000, 900), False),
        ("Mill Creek Pond", box(1200, 600, 1500, 900), True),
        ("Rock River", box(1200, 600, 1500, 900), False),
        ("Tenney", box(1200, -2000, 1230, 3000), False),
    ],
)
def test_a_lake_among_the_streams(name, shape, doubted):
    review = pit_at(navigable_streams=layer([(shape, {"NAME": name})]), navigable_lakes="none")
    assert doubts(review) == ["lakes in the streams layer"] * doubted


@pytest.mark.parametrize(
    ("use", "x", "doubted"),
    [
        ("Municipal", 1400, True),
        ("MUNI", 1400, True),
        ("Private", 1400, False),
        ("", 1400, False),
        ("BF123", 9, False),
        ("Municipal", 9, True),
    ],
)
def test_a_well_that_may_be_a_communitys(use, x, doubted):
    review = pit_at(private_wells=layer([(Point(x, 650), {"USE": use})]), community_wells="none")
    assert doubts(review) == ["kinds of well"] * doubted


@pytest.mark.parametrize(("width", "doubted"), [(67, True), (66, False), (24, False)])
def test_a_column_that_gives_a_wider_road(width, doubted):
    roads = layer([(LineString([(-3000, 480), (4000, 480)]), {"ROW_WIDTH": width})], right_of_way_ft=66)
    assert doubts(pit_at(roads=roads)) == ["widths in the roads layer"] * doubted


@pytest.mark.parametrize(("kind", "doubted"), [("County", True), ("Private", False)])
def test_a_kind_of_road_that_is_not_picked(kind, doubted):
    lines = [(LineString([(-3000, y), (4000, y)]), {"T": each}) for y, each in ((0, "Town"), (480, kind))]
    roads = layer(lines, right_of_way_ft=66, only={"T": "Town"})
    assert doubts(pit_at(roads=roads)) == ["kinds left out of the roads layer"] * doubted


@pytest.mark.parametrize(("y", "doubted"), [(1100, True), (600, False)])
def test_a_parcel_of_another_owner_among_the_facilitys(y, doubted):
    land = parcels(parcel("0010", "ACME DAIRY", forty()), *AROUND, facility=["0010", "0020"])
    assert doubts(pit_at(box(600, y, 700, y + 100), parcels=land)) == ["owners of the facility's parcels"] * doubted


@pytest.mark.parametrize(("use", "doubted"), [("Heifer housing", True), ("Tractors", False), ("", False)])
def test_an_excuse_must_hold_for_every_column(use, doubted):
    drawn = layer([(MIDDLE, {"id": "pit"}), (NEAR_THE_LINE, {"id": "Machine shed", "use": use})])
    drawn.pop("complete", None)
    assert doubts(pit_at(structures=drawn)) == ["unlisted outlines"] * doubted


@pytest.mark.parametrize(
    ("name", "y", "doubted"),
    [
        ("PROPERTY LINE", 900, ["property line on the drawing"]),
        ("PROPERTY LINE", 1320, []),
        ("PROPERTY LINE SETBACK", 900, []),
        ("STREAM", 900, ["navigable stream on the drawing"]),
        ("STREAM", 1100, []),
    ],
)
def test_a_line_that_the_drawing_shows_nearer_than_the_layers(tmp_path, name, y, doubted):
    line = polyline(name, LineString([(0, y), (1320, y)]))
    plan = dxf(tmp_path / "plan.dxf", polyline("pit", box(360, 600, 460, 700)), line)
    assert doubts(pit_at(structures={"file": str(plan), "crs": VERNON}, navigable_streams="none")) == doubted


NEAR, FARTHER, ON_THE_FARM = Point(650, 1500), Point(650, 2600), Point(650, 900)


@pytest.mark.parametrize(
    ("use", "place", "doubted"),
    [
        ("Mobile home", NEAR, True),
        ("Church", NEAR, True),
        ("Church", FARTHER, False),
        ("Mobile home", ON_THE_FARM, False),
        ("Barn", NEAR, False),
        ("Agricultural building", NEAR, False),
    ],
)
def test_a_kind_of_building_that_is_not_picked(use, place, doubted):
    points = [(Point(650, 2200), {"USE": "Residence"}), (place, {"USE": use})]
    review = barn_at(neighbors=layer(points, only={"USE": "Residence"}, complete=True))
    assert doubts(review) == ["kinds left out of the neighbors layer"] * doubted


@pytest.mark.parametrize(("folder", "doubted"), [("More homes", True), ("Added later", True), ("Wells", False)])
def test_a_folder_of_neighbors_that_is_not_picked(tmp_path, folder, doubted):
    def holding(name, point):
        place = ",".join(map(str, in_degrees(point.x, point.y)))
        mark = f"<Placemark><name>Olson</name><Point><coordinates>{place}</coordinates></Point></Placemark>"
        return f"<Folder><name>{name}</name>{mark}</Folder>"

    file = tmp_path / "farm.kml"
    file.write_text(f"<kml>{holding('Neighbors', Point(650, 2200))}{holding(folder, NEAR)}</kml>", "utf-8")
    review = barn_at(neighbors={"file": str(file), "layer": "Neighbors", "complete": True})
    assert doubts(review) == ["kinds left out of the neighbors layer"] * doubted


CONFIRMED = [{"feature": "AB123", "treat_as": "confirmed", "reason": "Seen on the farm."}]


@pytest.mark.parametrize(
    ("columns", "overrides", "doubted"),
    [
        ({"ACCURACY_FT": 201}, [], True),
        ({"ACCURACY_FT": 200}, [], False),
        ({"ACCURACY_M": 100}, [], True),
        ({"LOCATION_METHOD": "Quarter-quarter section centroid"}, [], True),
        ({"LOCATION_METHOD": "Quarter-quarter section centroid"}, CONFIRMED, False),
        ({"LOCATION_METHOD": "GPS", "DEPTH_FT": 400, "SECTION": 12}, [], False),
    ],
)
def test_a_well_that_its_layer_places_roughly(columns, overrides, doubted):
    """It is shown 300 ft from a pit that needs 100."""
    wells = layer([(Point(1000, 650), {"name": "AB123", **columns})], complete=True, overrides=overrides)
    assert doubts(pit_at(private_wells=wells, community_wells="none")) == ["places of wells"] * doubted


@pytest.mark.parametrize(
    ("buyer", "from_the_line", "outcome"),
    [("AL ROE", 349, "needs_facts"), ("AL ROE", 350, "meets"), ("Acme Dairy", 349, "meets"), ("", 349, "meets")],
)
def test_land_that_may_have_been_sold_lets_no_setback_pass(buyer, from_the_line, outcome):
    home = parcel("0010", "ACME DAIRY", forty(), PSTLADRESS=HERE)
    north = parcel("0020", "ACME DAIRY", forty(north=1), PSTLADRESS=HERE, SOLD_TO=buyer)
    land = parcels(home, north, *AROUND[1:])
    review = pit_at(box(600, 1220 - from_the_line, 700, 1320 - from_the_line), parcels=land, roads="none")
    assert worst(review, "ATCP 51.12(2)").outcome == outcome


@pytest.mark.parametrize(("width", "doubted"), [(198, False), (202, True), (None, False)])
def test_the_bank_of_a_wide_stream_may_be_within_300_feet(width, doubted):
    river = layer([(LineString([(1100, -900), (1100, 2000)]), {"NAME": "Elk", "WIDTH_FT": width})], complete=True)
    assert doubts(pit_at(navigable_streams=river)) == ["widths in the streams layer"] * doubted


@pytest.mark.parametrize(("old", "outcome"), [({}, "exempt"), ({"under_housing": True}, "fails")])
def test_a_pit_under_a_barn_gives_a_new_one_beside_it_no_exception(old, outcome):
    older = PIT | {"id": "old", "status": "existing", "built_on": "2000-01-01", "volume_cuft": 90_000} | old
    drawn = {"pit": box(600, 1000, 700, 1100), "old": box(730, 1000, 830, 1100)}
    review = site_review([PIT | {"volume_cuft": 80_000}, older], drawn, roads="none")
    own = [f.outcome for f in review.findings if f.subject == "pit" and f.cite.startswith("ATCP 51.12(2)")]
    assert outcome in own
