"""What a layer says or shows, and barnsite does not use, is asked about where it could change a result (ATCP 51.30)."""

import pytest
from shapely import LineString, Point, box

from tests.maps.support import (
    AROUND,
    BARN,
    HOME,
    MIDDLE,
    PIT,
    SOUTH_ROAD,
    barn_at,
    forty,
    layer,
    parcel,
    parcels,
    pit_at,
    polyline,
    site_review,
    text,
)
from tests.maps.test_fields import NOTHING_NEAR
from tests.maps.test_labels import OLD, STATUS, UNLISTED, plan
from tests.maps.test_not_counted import doubts
from tests.support import farm, worst

HOMES, FIELDS = "homes on the drawing", "remarks on the fields"
KNOWN = dict.fromkeys(("roads", "private_wells", "community_wells"), "none")
HOUSE = box(600, -240, 650, -200)
"""800 ft south of the barn, on L. Moe's land."""


def beside_the_barn(shape, name, **columns):
    return layer([(MIDDLE, {"id": "barn"}), (shape, {"id": name, **columns})])


def homes_at(*places):
    return layer([(Point(place), {"name": f"{n} Elm Rd"}) for n, place in enumerate(places)], complete=True)


@pytest.mark.parametrize(
    ("shape", "name", "is_doubted"),
    [
        *((HOUSE, name, True) for name in ("Neighbor residence", "House", "Moe", "Pine Tree Daycare", "Building")),
        *((HOUSE, name, False) for name in ("Moe's barn", "Machine shed", "Neighbor's pond")),
        (Point(650, -1899), "Nearest neighbor", True),
        (Point(650, -1901), "Nearest neighbor", False),
        (box(100, 100, 150, 140), "House", False),
    ],
)
@pytest.mark.parametrize("neighbors", ["none", homes_at((650, 3400))])
def test_a_home_on_the_drawing_within_2500_ft(shape, name, neighbors, is_doubted):
    assert doubts(barn_at(structures=beside_the_barn(shape, name), neighbors=neighbors)) == [HOMES] * is_doubted


def test_a_home_in_a_cad_drawing(tmp_path):
    for drawn in (polyline("V-BLDG", HOUSE), text("0", "RESIDENCE", 625, -220)):
        assert doubts(barn_at(structures=plan(tmp_path, polyline("barn", MIDDLE), drawn), neighbors="none")) == [HOMES]


@pytest.mark.parametrize(
    ("places", "is_doubted"),
    [([(625, -220)], False), ([(625, -10)], False), ([(650, 1400)], True)],
    ids=["mapped", "by its driveway", "a church would make the density high"],
)
def test_a_drawn_home_beside_mapped_ones(places, is_doubted):
    review = barn_at(structures=beside_the_barn(HOUSE, "Church"), neighbors=homes_at(*places))
    assert doubts(review) == [HOMES] * is_doubted


@pytest.mark.parametrize(("typed", "is_doubted"), [(500, False), (820, False), (2600, True)])
def test_a_drawn_home_beside_a_typed_distance(typed, is_doubted):
    review = barn_at(facts={"distances_ft": {"neighbor": typed}}, structures=beside_the_barn(HOUSE, "House"))
    assert (HOMES in doubts(review)) is is_doubted


def test_no_home_matters_to_a_new_facility_under_500_units():
    small, drawing = {"herd": {"beef_steer_or_cow": 499}}, beside_the_barn(HOUSE, "House")
    assert doubts(site_review([BARN], {}, small, structures=drawing, neighbors="none")) == []


@pytest.mark.parametrize(
    ("name", "owner", "is_doubted"),
    [
        *((name, "ACME DAIRY", True) for name in ("Proposed lagoon", "Heifer lot")),
        *((name, "L. Moe", True) for name in ("Proposed lagoon", "PR-LAGOON", "C-POND-N")),
        *((name, "L. Moe", False) for name in ("Heifer lot", "V-PROP-LINE")),
        ("Machine shed", "ACME DAIRY", False),
    ],
)
def test_an_unlisted_outline_across_the_road(name, owner, is_doubted):
    land = parcels(HOME, *AROUND[:2], parcel("0040", owner, box(0, -1320, 1320, -66)))
    review = barn_at(structures=beside_the_barn(box(600, -400, 900, -150), name), parcels=land)
    assert doubts(review) == [UNLISTED] * is_doubted


def spreading_on(first, others=1):
    """One forty is too little for the manure of 300 steers, and five are plenty."""
    fields = [(box(0, 0, 1320, 4 * 1320), {"id": "F1", "CONSENT": "yes"} | first)]
    fields += [(forty(east=2 + n), {"id": f"G{n}", "CONSENT": "yes"}) for n in range(others)]
    return farm(herd={"beef_steer_or_cow": 300}, site=NOTHING_NEAR | {"fields": layer(fields)})


@pytest.mark.parametrize(
    "columns",
    [
        *({"id": name} for name in ("No spread area", "Manure prohibited", "Woods")),
        *({"notes": said} for said in ("CRP - no manure", "lease ended 2025", "Xyzzy", "5 acres")),
        *({column: "no"} for column in ("CONSENT", "MANURE", "Xyzzy")),
        {"SPREAD_AC": 5},
        {"NoSpreadAcres": 155},
        {"SPREAD": 0},
        {"CRP": "Y"},
        {"CROP": "CRP"},
    ],
)
def test_a_remark_on_a_field_is_doubted_only_where_the_rest_is_too_little(columns):
    assert (FIELDS in doubts(spreading_on(columns)), FIELDS in doubts(spreading_on(columns, 30))) == (True, False)


@pytest.mark.parametrize(
    "columns",
    [
        *({"id": name} for name in ("Olson north", "Field No. 4", "No-till 80")),
        {"CROP": "Sorghum", "SOIL": "Fayette", "TRACT": 1204, "FARM_NAME": "Acme", "HEL": "N", "Shape_Area": 0.01},
        {"CONSENT": "yes", "RESTRICTED": "no", "ACRES": 159, "WETLAND_AC": 0},
        {"notes": "corn silage, 160 acres"},
        {"HELTYPECD": "Y", "CLIENT_NAM": "Coon Prairie", "CLUCLSCD": 2},
    ],
)
def test_a_harmless_remark_on_a_field(columns):
    assert FIELDS not in doubts(spreading_on(columns))


def said_of_two_fields(column, large, small):
    """The small one alone is too little for the manure of 300 steers."""
    fields = [(box(0, 0, 1320, 5 * 1320), {"id": "F1", column: large}), (forty(east=2), {"id": "F2", column: small})]
    review = farm(herd={"beef_steer_or_cow": 300}, site=NOTHING_NEAR | {"fields": layer(fields)})
    return " ".join(each.message for each in review.findings if each.doubt and each.doubt.id == FIELDS)


@pytest.mark.parametrize(
    ("column", "good", "bad"),
    [
        *((column, 0, 1) for column in ("NO_SPREAD", "NOSPRD", "NotSpreadable", "RETIRED", "DELETED")),
        *((column, 1, 0) for column in ("IN_PLAN", "INCLUDE", "ELIGIBLE", "CROPLAND", "CROPLND3CM", "SPRD")),
        *((column, "Y", "N") for column in ("IN_PLAN", "CROPLND", "CROPPED")),
        ("IN_PLAN", -1, 0),
        ("IN_PLAN", 1, None),
        ("NO_SPREAD", "0.0", "1.0"),
        ("CLUCLSCD", 2, 4),
        ("CLUCLSCD", 2, 1),
        ("CROP", "Corn", "Timber"),
    ],
)
def test_a_column_of_answers_is_held_only_against_the_field_that_it_bars(column, good, bad):
    said = said_of_two_fields(column, bad, good)
    assert ("of F1" in said, "of F2" in said, said_of_two_fields(column, good, good)) == (True, False, "")


@pytest.mark.parametrize(
    ("column", "large", "small", "is_doubted"),
    [
        *(("Xyzzy", large, 1 - large, True) for large in (0, 1)),
        ("LAND_CLASS", 6, 4, True),
        ("LAND_CLASS", 4, 4, False),
        ("POLYGONTYP", 0, 0, False),
        *((column, 1, 0, False) for column in ("NO_SPREAD_AC", "SLOPE", "TILED", "SOIL_TYPE")),
        ("NO_SPREAD", 1, 3.5, False),
    ],
)
def test_the_whole_column_tells_what_a_figure_is(column, large, small, is_doubted):
    assert bool(said_of_two_fields(column, large, small)) is is_doubted


@pytest.mark.parametrize(
    ("bedrock_ft", "facts", "outcome"),
    [(2.9, {}, "needs_facts"), (3, {}, "meets"), (1, {"floor_clearance_ft": 3}, "meets")],
)
def test_the_floor_of_a_bunker_on_shallow_soil(bedrock_ft, facts, outcome):
    bunker = {"id": "bunker", "kind": "feed_storage", "status": "new", "moisture_pct": 72} | facts
    soils = layer([(forty(), {"bedrock_ft": bedrock_ft})])
    review = site_review([bunker], {"bunker": MIDDLE}, {"certified": True}, soils=soils)
    finding = worst(review, "ATCP 51.20(3)(c)3.")
    assert finding.outcome == outcome
    assert [need.key for need in finding.needs] == ["structures.bunker.floor_clearance_ft"] * (outcome != "meets")


@pytest.mark.parametrize(
    ("columns", "is_doubted"),
    [
        *((columns, True) for columns in ({"YEAR_BUILT": 2025}, {"DATE_BUILT": "2025-06-01"}, {"notes": "Built 2025"})),
        *(({"notes": said}, False) for said in ("built 1999", "2025 sq ft", "surveyed 2025")),
        ({"OBJECTID": 2025}, False),
    ],
)
def test_another_year_matters_only_to_a_barn_that_is_too_near(columns, is_doubted):
    near, far = (layer([(shape, {"id": "barn"} | columns)]) for shape in (box(20, 600, 120, 700), MIDDLE))
    assert doubts(barn_at(facts=OLD, structures=near, **KNOWN)) == ["age of barn on the drawing"] * is_doubted
    assert doubts(barn_at(facts=OLD, structures=far, **KNOWN)) == []


@pytest.mark.parametrize(
    ("columns", "what"),
    [
        *((columns, "construction") for columns in ({"notes": "unlined earthen"}, {"LINER": "no"})),
        *(({"notes": said}, "size") for said in ("8 ft deep", "100' x 100' x 8'", "500,000 gal", "0 deep")),
        ({"DEPTH_FT": 8}, "size"),
        *(({"notes": said}, None) for said in ("100 x 100 x 12 concrete", "11.5 ft deep", "0.8 MG")),
    ],
)
@pytest.mark.parametrize(
    "size", [{"shape": {"length_ft": 100, "width_ft": 100, "depth_ft": 12, "side_slope": 0}}, {"volume_cuft": 120_000}]
)
def test_what_the_drawing_says_of_a_pit_that_must_hold_100000_cu_ft(size, columns, what):
    drawing, need = layer([(MIDDLE, {"id": "pit"} | columns)]), {"nutrients": {"storage_need_cuft": 100_000}}
    review = site_review([PIT | size | {"open": False}], {}, need, structures=drawing)
    assert [each for each in doubts(review) if "drawing" in each] == [f"{what} of pit on the drawing"] * bool(what)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("EXTEND EXISTING BARN 30 FT TO THE SOUTH TO MATCH THE ROOF LINE", [STATUS]),
        ("CONSTRUCT A NEW CONCRETE HEIFER LOT HERE AS SHOWN ON SHEET 4", [UNLISTED]),
        ("CALL DIGGERS HOTLINE BEFORE NEW WORK. PROTECT THE BARN AT ALL TIMES.", []),
        *((words, []) for words in ("TP-1", "TEST PIT 2", "SB #3")),
    ],
)
def test_a_note_beside_an_existing_barn(tmp_path, words, expected):
    drawing = plan(tmp_path, polyline("barn", MIDDLE), text("0", words, 650, 730))
    assert doubts(barn_at(facts=OLD, structures=drawing)) == expected


@pytest.mark.parametrize(
    ("cad_layer", "is_doubted"),
    [
        *(
            (name, False)
            for name in ("V-POWR-OVHD", "C-EROS-SILT", "V-COMM-UGND", "V-SITE-VEGE", "600 ft to west line")
        ),
        *((name, False) for name in ("C-STRM-PIPE", "TREELINE")),
        *((name, True) for name in ("WATER LINE", "FLOW", "V-WATR", "C-STRM", "C-EROS-XYZZ", "V-SURV-LINE", "Survey")),
    ],
)
def test_a_line_on_a_layer_of_the_national_cad_standard(tmp_path, cad_layer, is_doubted):
    drawing = plan(tmp_path, polyline("pit", MIDDLE), polyline(cad_layer, LineString([(750, 100), (750, 1200)])))
    assert doubts(pit_at(structures=drawing)) == ["lines on the drawing"] * is_doubted


@pytest.mark.parametrize(("columns", "expected"), [({}, []), ({"notes": "old well"}, ["unlisted marks"])])
@pytest.mark.parametrize("name", ["Test Farm", "Acme Dairy LLC"])
def test_a_pin_with_the_farms_own_name(name, columns, expected):
    assert doubts(barn_at(structures=beside_the_barn(Point(720, 650), name, **columns))) == expected


@pytest.mark.parametrize(("said", "is_doubted"), [("concrete, scraped to pit", False), ("converted to pit", True)])
def test_a_remark_that_names_another_structure(said, is_doubted):
    review = barn_at(facts=OLD, structures=layer([(MIDDLE, {"id": "barn", "notes": said})]))
    assert doubts(review) == ["kind of barn on the drawing"] * is_doubted


@pytest.mark.parametrize(
    ("words", "is_doubted"),
    [
        *((words, False) for words in ("ELM ROAD", "SW 1/4 SEC 12 T13N R4W", "ALFALFA", "HAY FIELD", "EX. LP TANK")),
        *((words, False) for words in ("TOPSOIL STOCKPILE", "TRACKING PAD", "SEED & MULCH", "FLOW", "LIGHT POLE")),
        *((words, True) for words in ("OAK ROAD", "STACK IN SW 1/4 SEC 12", "ALFALFA BAGS", "STOCKPILE", "TANK")),
    ],
)
def test_only_a_whole_plain_caption_is_excused(tmp_path, words, is_doubted):
    drawing = plan(tmp_path, polyline("pit", MIDDLE), text("0", words, 850, 650))
    assert bool(doubts(pit_at(structures=drawing, roads=layer([SOUTH_ROAD], right_of_way_ft=66)))) is is_doubted


def test_a_plain_caption_does_not_excuse_the_outline_around_it(tmp_path):
    drawn = (polyline("pit", MIDDLE), polyline("X1", box(800, 600, 900, 700)), text("0", "LIGHT POLE", 850, 650))
    assert doubts(pit_at(structures=plan(tmp_path, *drawn))) == [UNLISTED]


@pytest.mark.parametrize(("mapped_at", "is_doubted"), [(300, False), (309, False), (311, True)])
def test_a_wells_setback_is_excused_only_around_a_mapped_well(tmp_path, mapped_at, is_doubted):
    drawing = plan(tmp_path, polyline("pit", MIDDLE), polyline("WELL SETBACK", Point(300, 300).buffer(250)))
    wells = layer([(Point(mapped_at, 300), {"name": "House well"})], complete=True)
    assert doubts(pit_at(structures=drawing, private_wells=wells)) == [UNLISTED] * is_doubted


def labelled(tmp_path, cad_layer, words, gap=200, y=650):
    """A line east of the pit, in two pieces, which runs down to Elm Rd."""
    x = 700 + gap
    pieces = (polyline(cad_layer, LineString([(x, south), (x, south + 500)])) for south in (0, 500))
    drawing = plan(tmp_path, polyline("pit", MIDDLE), *pieces, text("0", words, x + 10, y))
    return doubts(pit_at(structures=drawing, roads=layer([SOUTH_ROAD], right_of_way_ft=66)))


@pytest.mark.parametrize("cad_layer", ["C-TOPO", "EASEMENT", "DRIVEWAY"])
@pytest.mark.parametrize(
    ("words", "is_doubted"),
    [
        *((words, True) for words in ("CTH P", "TOWN ROAD", "MOE LANE", "STH 27", "ROAD RIGHT OF WAY", "NAVIGABLE")),
        *((words, False) for words in ("GRAVEL DRIVE", "FIELD ROAD", "ACCESS ROAD", "DRIVE TO CTH P", "PRIVATE ROAD")),
    ],
)
def test_a_roads_label_outweighs_a_harmless_layer(tmp_path, cad_layer, words, is_doubted):
    assert ("lines on the drawing" in labelled(tmp_path, cad_layer, words)) is is_doubted


@pytest.mark.parametrize(("gap", "is_doubted"), [(349, True), (383, True), (384, False)])
def test_a_labelled_line_matters_within_the_setback_and_half_a_road(tmp_path, gap, is_doubted):
    assert ("lines on the drawing" in labelled(tmp_path, "EASEMENT", "TOWN ROAD", gap)) is is_doubted


@pytest.mark.parametrize(("words", "is_doubted"), [("ELM ROAD", False), ("TOWN ROAD", False), ("MOE LANE", True)])
def test_a_mapped_roads_own_label_beside_a_contour(tmp_path, words, is_doubted):
    assert ("lines on the drawing" in labelled(tmp_path, "C-TOPO", words, y=40)) is is_doubted


@pytest.mark.parametrize(
    ("words", "key", "y", "is_doubted"),
    [
        ("MUNICIPAL WELL", "private_wells", 1300, True),
        ("CITY OF WESTBY WELL #3", "private_wells", 1300, True),
        ("MUNICIPAL WELL", "private_wells", 3000, False),
        ("MUNICIPAL WELL", "community_wells", 1300, False),
        ("EX. WELL", "private_wells", 1300, False),
        ("NON-COMMUNITY WELL", "private_wells", 1300, False),
    ],
)
def test_a_mapped_well_that_the_plan_calls_municipal(tmp_path, words, key, y, is_doubted):
    drawing = plan(tmp_path, polyline("pit", MIDDLE), text("0", words, 655, y))
    wells = KNOWN | {key: layer([(Point(650, y), {"name": "Well"})], complete=True)}
    assert ("kinds of well on the drawing" in doubts(pit_at(structures=drawing, **wells))) is is_doubted
