"""An external reference, a linetype or a stray pin may say more than a drawing's outlines do."""

import pytest
from shapely import LineString

from tests.maps.support import VERNON, account_of, at, dxf, polyline, text
from tests.maps.test_accounts import well_finding
from tests.maps.test_doubts import doubts
from tests.maps.test_words_of_a_plan import asked, block, insert, reviewed

MISSING, LINE = "missing drawings", "property line on the drawing"
NORTH_OF_THE_PIT = LineString([(0, 920), (1200, 920)])


def reference(name, flags=4):
    return [(0, "BLOCK"), (2, name), (70, flags), (10, 0), (20, 0), (1, "other.dwg"), (0, "ENDBLK")]


@pytest.mark.parametrize(("name", "flags"), [("WELLS", 4), ("X-Base", 12), ("PROPOSED MANURE PIT 2", 36)])
def test_an_unbound_reference_is_asked_about_by_name(tmp_path, name, flags):
    review = reviewed(tmp_path, insert("0", name, 0, 0), blocks=[reference(name, flags)])
    assert doubts(review)[MISSING] == "needs_decision"
    assert name in repr(account_of(review, "structures").left_out)


def test_so_is_one_in_a_block(tmp_path):
    blocks = [reference("base"), block("outer", insert("0", "base", 0, 0))]
    assert MISSING in asked(tmp_path, insert("0", "outer", 0, 0), blocks=blocks)


def test_one_that_is_not_placed_or_is_on_a_sheet_or_is_empty_is_not(tmp_path):
    assert not asked(tmp_path, blocks=[reference("base")])
    assert not asked(tmp_path, [*insert("0", "base", 0, 0), (67, 1)], blocks=[reference("base")])
    assert not asked(tmp_path, insert("0", "base", 0, 0), blocks=[reference("base", 0)])


def test_the_question_can_be_answered(tmp_path):
    answer = [{"about": MISSING, "text": "That drawing holds only contours."}]
    review = reviewed(tmp_path, insert("0", "base", 0, 0), blocks=[reference("base")], explanations=answer)
    assert "needs_decision" not in doubts(review).values()


def test_a_reference_may_hold_wells_whatever_layer_it_is_placed_on(tmp_path):
    well = [(0, "POINT"), (8, "W"), *at(1000, 650)]
    path = dxf(tmp_path / "wells.dxf", well, insert("0", "base", 0, 0), blocks=[reference("base")])
    wells = {"file": str(path), "crs": VERNON, "layer": "W"}
    assert well_finding(wells).outcome == "needs_facts"
    assert well_finding(wells, unplaced_checked=True).outcome == "meets"


@pytest.mark.parametrize(
    ("cad_layer", "linetype", "expected"),
    [
        ("Fence", "PROPERTY_LINE", {LINE}),
        ("Fence", "PropertyLine", {LINE}),
        ("Fence", "FENCELINE1", set()),
        ("Setback", "PROPERTY_LINE", set()),
    ],
)
def test_a_linetype_says_what_a_line_is(tmp_path, cad_layer, linetype, expected):
    line = polyline(cad_layer, NORTH_OF_THE_PIT)
    layers = [(0, "TABLE"), (2, "LAYER"), (0, "LAYER"), (2, cad_layer), (70, 0), (6, linetype), (0, "ENDTAB")]
    assert asked(tmp_path, [*line, (6, linetype)]) == asked(tmp_path, line, tables=[layers]) == expected


@pytest.mark.parametrize(("feet_off", "could_matter"), [(-50, False), (99, False), (100, False), (101, True)])
def test_a_pin_far_from_its_structure_keeps_the_review_open(tmp_path, feet_off, could_matter):
    review = reviewed(tmp_path, [(0, "POINT"), (8, "pit"), *at(800 + feet_off, 660)])
    assert any(each.could_matter for each in account_of(review, "structures").left_out) is could_matter


@pytest.mark.parametrize(("feet_off", "is_explained"), [(251, True), (20, False)])
def test_what_explains_a_far_label_does_not_pass_for_a_near_one(tmp_path, feet_off, is_explained):
    def doubt(*feet, **given):
        labels = (text("0", "Well", 800 + each, 660) for each in feet)
        findings = reviewed(tmp_path, *labels, **given).findings
        return next(each.doubt for each in findings if each.doubt and each.doubt.id == "unlisted marks")

    answer = [{"about": "unlisted marks", "text": "It was filled in 1990.", "figures": doubt(260).figures}]
    assert bool(doubt(260, feet_off, explanations=answer).explanation) is is_explained
