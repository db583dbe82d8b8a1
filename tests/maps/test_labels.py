"""What a drawing or a column says in words is held against the application (ATCP 51.30)."""

import pytest
from shapely import LineString, Point, box

from barnsite.files.layers.widths import widest_ft
from tests.maps.support import BARN, MIDDLE, PIT, VERNON, barn_at, dxf, layer, pit_at, polyline, site_review, text
from tests.maps.test_not_counted import doubts

OLD = {"status": "existing", "built_on": 2001}
STATUS, KIND = "status of barn on the drawing", "kind of barn on the drawing"
UNLISTED, TEXT = "unlisted outlines", "text on the drawing"


def plan(tmp_path, *entities):
    return {"file": str(dxf(tmp_path / "plan.dxf", *entities)), "crs": VERNON}


@pytest.mark.parametrize(
    ("cad_layer", "words", "expected"),
    [
        ("barn", "PROPOSED FREESTALL", [STATUS]),
        ("barn", "NEW ADDITION", [STATUS]),
        ("C-BLDG", "PROPOSED BARN", [STATUS]),
        ("C-BLDG-PROP", "barn", [STATUS]),
        ("barn", "MANURE STORAGE", [KIND]),
        ("barn", "SINKHOLE", [TEXT]),
        ("C-BLDG", "EXISTING BARN", []),
        ("barn", "200 stalls, FFE 1021.5", []),
    ],
)
def test_a_text_in_an_existing_barn(tmp_path, cad_layer, words, expected):
    drawing = plan(tmp_path, polyline(cad_layer, MIDDLE), text("0", words, 650, 650))
    assert doubts(barn_at(facts=OLD, structures=drawing)) == expected


def test_a_well_that_a_structure_is_drawn_over(tmp_path):
    in_words = plan(tmp_path, polyline("barn", MIDDLE), text("0", "EX. WELL", 650, 650))
    as_a_pin = layer([(MIDDLE, {"id": "barn"}), (MIDDLE.centroid, {"id": "Old well"})])
    for drawing in (in_words, as_a_pin):
        assert doubts(barn_at(structures=drawing, private_wells="none")) == ["unlisted marks"]


def test_a_name_may_say_that_its_structure_is_proposed():
    drawing = layer([(MIDDLE, {"id": "Proposed barn"})])
    assert (doubts(barn_at(structures=drawing)), doubts(barn_at(facts=OLD, structures=drawing))) == ([], [STATUS])


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"description": "Proposed, spring 2027"}, [STATUS]),
        ({"status": "P"}, [STATUS]),
        ({"EXISTING": "no"}, [STATUS]),
        ({"proposed": "yes"}, [STATUS]),
        ({"proposed": "no", "status": "Existing"}, []),
    ],
)
def test_a_column_of_an_existing_barn(columns, expected):
    drawing = layer([(MIDDLE, {"id": "barn"} | columns)])
    assert (doubts(barn_at(facts=OLD, structures=drawing)), doubts(barn_at(structures=drawing))) == (expected, [])


def test_a_text_in_a_barn_may_be_of_the_pit_under_it(tmp_path):
    entities = (polyline("barn", MIDDLE), polyline("pit", MIDDLE), text("0", "PROPOSED MANURE PIT", 650, 650))
    listed = [BARN | OLD, PIT | {"under_housing": True}]
    assert doubts(site_review(listed, {}, structures=plan(tmp_path, *entities))) == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("PROPOSED RECEPTION PIT", [UNLISTED]),
        ("FUTURE MANURE STORAGE", [UNLISTED]),
        ("EXISTING LAGOON", [UNLISTED]),
        ("HEIFER LOT", [UNLISTED]),
        *((words, [TEXT]) for words in ("MANURE STACK", "COMPOST", "EX. SINKHOLE", "FUTURE BUILDING", "Xyzzy")),
        *((words, []) for words in ("PROPOSED CONCRETE MANURE TANK", "GRAVEL DRIVE", "1020", "BM EL. 998", "J. Olson")),
    ],
)
def test_a_text_beside_a_new_pit(tmp_path, words, expected):
    entities = (polyline("pit", MIDDLE), polyline("C-TOPO", box(720, 640, 740, 660)), text("0", words, 730, 650))
    assert doubts(pit_at(structures=plan(tmp_path, *entities))) == expected


@pytest.mark.parametrize(
    ("columns", "is_doubted"),
    [
        ({"WELL_USE": "MC"}, True),
        ({"USE": "OC"}, True),
        ({"TYPE": "3"}, True),
        ({"USE": "TN"}, False),
        ({"ST": "WI"}, False),
    ],
)
def test_a_code_for_a_wells_use(columns, is_doubted):
    wells = layer([(Point(1400, 650), {"NAME": "BF123"} | columns)], complete=True)
    assert ("kinds of well" in doubts(pit_at(private_wells=wells, community_wells="none"))) is is_doubted


@pytest.mark.parametrize(
    ("cell", "widest"),
    [
        ("150-260", 260),
        ("66 to 120 ft", 120),
        ("Varies 66,100", 100),
        ("varies", 200),
        ("40 L / 60 R", 120),
        ("66'", 66),
    ],
)
def test_every_width_in_a_cell_counts(cell, widest):
    assert widest_ft({"ROW_WIDTH": cell}) == widest


@pytest.mark.parametrize(
    ("facts", "feet", "is_doubted"),
    [({}, 74.9, True), ({}, 75, False), ({"status": "altered"}, 10, True), (OLD, 10, False)],
)
def test_building_within_the_usual_shoreland_setback(facts, feet, is_doubted):
    """The note to ATCP 51.12(3) gives 75 ft, for new or enlarged structures."""
    creek = layer([(LineString([(700 + feet, -3000), (700 + feet, 4000)]), {"name": "Rock Creek"})], complete=True)
    typed = facts | {"distances_ft": {"navigable_lake": feet}}
    for review in (barn_at(facts=facts, navigable_streams=creek), barn_at(facts=typed)):
        assert doubts(review) == ["shoreland at barn"] * is_doubted
