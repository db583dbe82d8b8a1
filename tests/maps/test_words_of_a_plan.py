"""A site plan says things in callouts, symbols and sheets too, and each is held against the application."""

import pytest
from shapely import LineString, Point, box

from barnsite.files.layers import limits
from tests.maps.support import (
    BARN,
    HOME,
    PIT,
    VERNON,
    account_of,
    at,
    dxf,
    feet,
    layer,
    named,
    parcel,
    parcels,
    polyline,
    refusal,
    site_review,
    text,
)
from tests.maps.test_doubts import doubts

THE_PIT, THE_BARN = box(600, 600, 800, 720), box(400, 760, 700, 860)
WELL = Point(1210, 660)
"""410 ft east of the pit."""
MARKS, TEXT, UNLISTED, NOTES = "unlisted marks", "text on the drawing", "unlisted outlines", "notes on the drawing"
TO_THE_WELL, MAKE = "private well distance of pit on the drawing", "construction of pit on the drawing"
VIEWPORT = [(0, "VIEWPORT"), (67, 1), (10, 12), (20, 11), (40, 22), (41, 20), *at(700, 660, 12), (45, 2000)]
"""At 100 ft to the inch, with the middle of the pit at 12, 11."""


def reviewed(tmp_path, *entities, blocks=(), tables=(), pit_layer="pit", explanations=None, land=HOME[0], **keys):
    outlines = polyline(pit_layer, THE_PIT), polyline("barn", THE_BARN)
    plan = {
        "file": str(dxf(tmp_path / "plan.dxf", *outlines, *entities, blocks=blocks, tables=tables)),
        "crs": VERNON,
        **keys,
    }
    wells, given = layer(named(house=WELL), complete=True), {"explanations": explanations} if explanations else None
    layers = {"structures": plan, "private_wells": wells, "parcels": parcels(parcel("0010", "ACME DAIRY", land))}
    return site_review([PIT, BARN | {"status": "existing"}], {}, given, **layers)


def asked(tmp_path, *entities, **keys):
    return set(doubts(reviewed(tmp_path, *entities, **keys)))


def multileader(words, x, y, kind="MULTILEADER"):
    """Its arrow points at x, y, and its words stand 300 ft north of that."""
    note = [(300, "CONTEXT_DATA{"), *at(x, y + 300), (290, 1), (304, words), *at(x, y + 300, 12)]
    arrow = [(302, "LEADER{"), *at(x, y + 290), (304, "LEADER_LINE{"), *at(x, y), (305, "}"), (303, "}")]
    return [(0, kind), (8, "C-ANNO"), *note, *arrow, (301, "}")]


def block(name, *members):
    pairs = (pair for member in members for pair in member)
    return [(0, "BLOCK"), (2, name), (10, 0), (20, 0), *pairs, (0, "ENDBLK")]


def symbol(name):
    return block(name, [(0, "CIRCLE"), (8, "0"), (10, 0), (20, 0), (40, 2)])


def insert(cad_layer, name, x, y):
    return [(0, "INSERT"), (8, cad_layer), (2, name), *at(x, y)]


def on_the_sheet(words, x=30, y=5):
    return [(0, "MTEXT"), (67, 1), (8, "0"), (10, x), (20, y), (40, 0.1), (1, words)]


def typed_over(words, start, end):
    middle = LineString([start, end]).centroid.coords[0]
    ends = [*at(*start, 13), *at(*end, 14)]
    return [(0, "DIMENSION"), (8, "C-ANNO"), *at(*end), *at(*middle, 11), (70, 1), (1, words), *ends]


@pytest.mark.parametrize("kind", ["MULTILEADER", "MLEADER"])
@pytest.mark.parametrize(
    ("words", "x", "expected"),
    [
        ("EXISTING WELL", 840, {MARKS}),
        (r"{\fArial|b1;EXISTING\PWELL}", 840, {MARKS}),
        ("40' TO WELL", 840, {MARKS, TO_THE_WELL}),
        ("SINKHOLE", 840, {TEXT}),
        ("EXISTING WELL", 1210, set()),
        ("410' TO WELL", 840, set()),
        ("SILT FENCE", 840, set()),
    ],
)
def test_a_multileader_is_read_where_it_points(tmp_path, kind, words, x, expected):
    assert asked(tmp_path, multileader(words, x, 660, kind)) == expected


def test_so_is_one_in_a_block(tmp_path):
    placed = [(0, "INSERT"), (8, "XREF"), (2, "survey"), (10, 0), (20, 0)]
    assert MARKS in asked(tmp_path, placed, blocks=[block("survey", multileader("EXISTING WELL", 840, 660))])


def test_so_is_the_note_of_a_plain_leader(tmp_path):
    note = [*text("C-ANNO", "EXISTING WELL", 1200, 660), (5, "A1")]
    leader = [(0, "LEADER"), (8, "C-ANNO"), (76, 2), *at(840, 660), *at(1195, 660), (340, "A1")]
    assert (asked(tmp_path, note, leader), asked(tmp_path, note)) == ({MARKS}, set())


def test_a_callout_may_be_all_that_names_a_structure(tmp_path):
    review = reviewed(tmp_path, multileader("PROPOSED PIT", 800, 660), pit_layer="C-POND")
    assert feet(review, "pit", "private_well") == 410


@pytest.mark.parametrize(("words", "is_asked"), [("40' TO WELL", True), ("<> TO WELL", False), ("", False)])
def test_a_dimension_that_is_typed_over(tmp_path, words, is_asked):
    assert bool(asked(tmp_path, typed_over(words, (800, 660), (1210, 660)))) is is_asked


@pytest.mark.parametrize("cad_layer", ["V-NODE", "V-UTIL", "TOPO"])
@pytest.mark.parametrize(
    ("name", "x", "expected"),
    [
        ("WELL", 840, {MARKS}),
        ("EX_WELL2", 840, {MARKS}),
        ("WaterWell", 840, {MARKS}),
        ("WELL", 1210, set()),
        ("PP", 840, set()),
        ("SPOT_X", 700, set()),
    ],
)
def test_a_harmless_layer_does_not_excuse_a_symbol_for_a_well(tmp_path, cad_layer, name, x, expected):
    assert asked(tmp_path, insert(cad_layer, name, x, 660), blocks=[symbol(name)]) == expected


@pytest.mark.parametrize("name", ["EXWELL", "SINKHOLE"])
def test_nor_one_for_a_sinkhole_or_with_its_words_run_together(tmp_path, name):
    assert asked(tmp_path, insert("TOPO", name, 840, 660), blocks=[symbol(name)])


def test_a_layer_that_is_excluded_by_name_takes_its_callouts_with_it(tmp_path):
    assert not asked(tmp_path, multileader("EXISTING WELL", 840, 660), exclude={"Layer": ["C-ANNO"]})


@pytest.mark.parametrize("place", ["the sheet", "another sheet", "far from the farm"])
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("NOTE: THE EXISTING WELL IS 40' FROM THE PIT", {TO_THE_WELL}),
        ("THE WELL IS 40 FT EAST OF THE PROPOSED MANURE STORAGE", {TO_THE_WELL}),
        ("THERE IS AN OLD WELL AT THE EAST END OF THE PIT", {NOTES}),
        ("SINKHOLE 60 FT EAST OF PIT", {NOTES}),
        ("PROPOSED BARN ADDITION", {UNLISTED}),
        ("PROPOSED FEED BUNKER", {UNLISTED}),
        ("PROPOSED EARTHEN LAGOON", {MAKE}),
        ("THE EXISTING WELL IS 410' FROM THE PIT", set()),
        ("PROPOSED CONCRETE MANURE STORAGE", set()),
        ("BENCHMARK: SPIKE IN POLE 30' EAST OF WELL", set()),
        ("EXISTING WELL", set()),
    ],
)
def test_a_note_or_a_title_in_the_margin(tmp_path, place, words, expected):
    entities = {"the sheet": [VIEWPORT, on_the_sheet(words)], "far from the farm": [text("0", words, 2500, -900)]}
    blocks = [block("*Paper_Space0", VIEWPORT, on_the_sheet(words))] * (place == "another sheet")
    assert asked(tmp_path, *entities.get(place, ()), blocks=blocks) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("EARTHEN LAGOON SITE PLAN", {MAKE}),
        ("PROPOSED EARTHEN MANURE STORAGE FACILITY FOR ACME DAIRY", {MAKE}),
        ("PROPOSED BARN ADDITION", {UNLISTED}),
        ("PROPOSED CONCRETE MANURE STORAGE FACILITY FOR ACME DAIRY", set()),
    ],
)
def test_a_title_on_the_farm_but_far_from_the_outline(tmp_path, words, expected):
    assert asked(tmp_path, text("0", words, -2000, -2000), land=box(-3000, -3000, 3000, 3000)) == expected


@pytest.mark.parametrize("words", ["40' TO WELL", "NOTE: EXISTING WELL IS 40' EAST OF THE PROPOSED STRUCTURE"])
def test_a_bare_distance_on_the_sheet_may_be_any_structures(tmp_path, words):
    assert TO_THE_WELL in asked(tmp_path, on_the_sheet(words))


@pytest.mark.parametrize(("inches", "expected"), [(13.4, {MARKS}), (17.1, set())])
def test_a_text_over_a_viewport_is_of_the_ground_under_it(tmp_path, inches, expected):
    assert asked(tmp_path, VIEWPORT, on_the_sheet("WELL", inches, 11)) == expected


def test_a_table_is_read_by_its_rows_and_columns(tmp_path):
    def table(distance):
        cells = (pair for cell in ("STRUCTURE", "TO WELL", "PIT", distance) for pair in ((171, 1), (302, cell)))
        return [(0, "ACAD_TABLE"), (8, "0"), *at(2500, 0), (91, 2), (92, 2), *cells]

    assert (asked(tmp_path, table("40 ft")), asked(tmp_path, table("410 ft"))) == ({TO_THE_WELL}, set())


def test_the_review_says_that_it_cannot_read_a_picture(tmp_path):
    review = reviewed(tmp_path, [(0, "OLE2FRAME"), (67, 1), (8, "0")])
    assert "cannot read a picture" in repr(account_of(review, "structures").left_out)


def test_arrows_cannot_multiply_a_note_without_end(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 20_000)
    note = [*text("0", "NOTE " * 200, 900, 900), (5, "A1")]
    leader = [(0, "LEADER"), *at(840, 660), (340, "A1")]
    assert "With its notes written out" in refusal(reviewed, tmp_path, note, *[leader] * 30)


def test_each_question_can_be_answered(tmp_path):
    said = multileader("40' TO WELL", 840, 660), on_the_sheet("SINKHOLE EAST OF PIT"), on_the_sheet("EARTHEN LAGOON")
    questions = MARKS, TO_THE_WELL, NOTES, MAKE
    answers = [{"about": each, "text": "That is left over from an earlier design."} for each in questions]
    assert doubts(reviewed(tmp_path, *said)) == dict.fromkeys(questions, "needs_decision")
    assert "needs_decision" not in doubts(reviewed(tmp_path, *said, explanations=answers)).values()


def test_a_busy_and_honest_plan_raises_no_question(tmp_path):
    margin = (
        "ACME DAIRY",
        "PROPOSED WASTE STORAGE FACILITY",
        "MANURE PIT SITE PLAN 2026",
        "SCALE: 1\" = 100'",
        *("LEGEND", "EXISTING WELL", "SINKHOLE", "PROPOSED STRUCTURE", "SOIL TEST PIT"),
        "1. ALL WORK SHALL CONFORM TO NRCS STANDARD 313, WASTE STORAGE FACILITY.",
        "2. THE PIT SHALL BE AT LEAST 250 FT FROM ANY WELL AND 350 FT FROM THE PROPERTY LINE.",
        "3. STRIP TOPSOIL AND STOCKPILE IT 50 FT FROM THE EXCAVATION.",
        "4. PROTECT THE EXISTING WELL AND THE EXISTING BARN DURING CONSTRUCTION.",
        "5. NEW MANURE TRANSFER PIPE FROM BARN TO PIT SHALL BE PRESSURE TESTED.",
    )
    callouts = (
        multileader(r"PROPOSED MANURE STORAGE\P200' x 120'", 700, 660),
        multileader("EXISTING FREESTALL BARN", 500, 860),
        multileader("CONCRETE RAMP", 620, 620),
        multileader("SAFETY FENCE (TYP.)", 810, 700),
        multileader("EXISTING WELL", 1210, 660),
    )
    contour = polyline("V-TOPO", LineString([(100, 640), (700, 650), (1200, 600)])), text("V-TOPO", "1020", 700, 650)
    symbols = {"WELL": (1210, 660), "TREE_DECID": (850, 800), "CG_T5": (560, 600), "NORTH_ARROW": (900, 900)}
    placed = (insert("V-NODE", name, *place) for name, place in symbols.items())
    dimension = typed_over("410' TO WELL", (800, 660), (1210, 660))
    entities = (VIEWPORT, *map(on_the_sheet, margin), *callouts, *contour, *placed, dimension)
    assert not asked(tmp_path, *entities, blocks=list(map(symbol, symbols)))


@pytest.mark.parametrize(
    ("pit", "under_housing", "is_asked"),
    [
        (THE_PIT, True, True),
        (box(400, 710, 700, 810), True, True),
        (THE_BARN, True, False),
        (box(400, 755, 700, 860), True, False),
        (THE_PIT, False, False),
    ],
)
def test_a_pit_under_housing_is_drawn_under_a_barn(pit, under_housing, is_asked):
    review = site_review([PIT | {"under_housing": under_housing}, BARN], {"pit": pit, "barn": THE_BARN})
    assert ("housing over pit" in doubts(review)) is is_asked


@pytest.mark.parametrize("barns", [[], [BARN | {"distances_ft": {"property_line": 500}}]])
def test_a_barn_that_is_not_drawn_covers_no_pit(barns):
    assert "housing over pit" in doubts(site_review([PIT | {"under_housing": True}, *barns], {"pit": THE_PIT}))
