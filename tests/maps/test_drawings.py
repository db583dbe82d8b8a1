"""Where a drawing allows two readings, barnsite asks."""

from itertools import pairwise

import pytest
from shapely import LineString, box

from tests.maps.support import (
    BARN,
    MIDDLE,
    PIT,
    VERNON,
    account_of,
    at,
    dimension,
    dxf,
    feet,
    polyline,
    refusal,
    site_review,
    text,
)

TOP = box(500, 500, 800, 800)
LABEL = text("NOTES", "Barn", 650, 650)


@pytest.fixture
def read(tmp_path):
    def review(*entities, structures=(BARN,), **keys):
        drawing = {"file": str(dxf(tmp_path / "plan.dxf", *entities)), "crs": VERNON, **keys}
        return site_review(list(structures), {}, structures=drawing)

    return review


def to_line(review):
    return feet(review, "barn", "property_line")


def walls(cad_layer, shape):
    return [[(0, "LINE"), (8, cad_layer), *at(*a), *at(*b, 11)] for a, b in pairwise(shape.exterior.coords)]


@pytest.mark.parametrize("outer", [[polyline("TOP", TOP)], walls("TOP", TOP)], ids=["closed", "loose lines"])
def test_a_label_inside_two_outlines_is_asked_about(read, outer):
    drawing = (polyline("TOE", MIDDLE), *outer, LABEL)
    said = refusal(read, *drawing)
    assert '10,000 sq ft (100 by 100 ft, on the layer "TOE") or 90,000 sq ft (300 by 300 ft' in said
    assert [to_line(read(*drawing, outline_sqft={"barn": area})) for area in (10_000, 90_000)] == [600, 500]
    assert to_line(read(*drawing, exclude={"Layer": "TOE"})) == 500


def test_an_answer_that_no_longer_fits_the_drawing_is_asked_again(read):
    drawing = (polyline("0", MIDDLE), polyline("0", TOP), LABEL)
    assert "60,000 sq ft that is given for it does not pick out one" in refusal(
        read, *drawing, outline_sqft={"barn": 60_000}
    )
    assert "Did you mean barn?" in refusal(read, *drawing, outline_sqft={"barnn": 10_000})


def test_an_area_that_two_outlines_share_chooses_neither(read):
    twins = (polyline("BARN", MIDDLE), polyline("BARN", box(480, 600, 580, 700)))
    assert "does not pick out one" in refusal(read, *twins, outline_sqft={"barn": 10_000})
    assert to_line(read(*twins, outline_sqft={"barn": 20_000})) == 480


def test_an_outline_drawn_twice_is_one(read):
    assert to_line(read(polyline("A", MIDDLE), polyline("B", MIDDLE), LABEL)) == 600


def test_two_labels_in_one_outline_are_asked_about_together(read):
    said = refusal(read, polyline("0", TOP), LABEL, text("0", "pit", 550, 550), structures=[BARN, PIT])
    assert '"barn" shares its outline with "pit"' in said
    assert '"pit" shares its outline with "barn"' in said


def test_a_label_in_two_places_is_refused(read):
    other = (polyline("0", box(100, 100, 200, 200)), text("0", "barn", 150, 150))
    assert "drawn more than once" in refusal(read, polyline("0", MIDDLE), LABEL, *other)


def test_annotation_on_a_structures_layer_is_no_part_of_it(read):
    leader = [(0, "LEADER"), (8, "BARN"), (76, 2), *at(700, 700), *at(760, 760)]
    on_paper = [*polyline("BARN", TOP)[:2], (67, 1), *polyline("BARN", TOP)[2:]]
    review = read(polyline("BARN", MIDDLE), dimension("BARN", 600, 710), leader, on_paper, text("BARN", "New", 0, 0))
    assert (to_line(review), review.figures["measured_sqft"]["barn"]) == (600, 10_000)
    account = account_of(review, "structures")
    assert (account.used, [item.could_matter for item in account.left_out]) == (1, [False, False])


def test_separate_outlines_on_a_structures_layer_are_asked_about(read):
    drawing = (polyline("BARN", MIDDLE), polyline("BARN", box(550, 600, 570, 610)))
    assert "2 separate outlines" in refusal(read, *drawing)
    assert [to_line(read(*drawing, outline_sqft={"barn": area})) for area in (10_000, 10_200)] == [600, 550]


def test_an_addition_that_closes_on_the_outline_is_part_of_it(read):
    addition = LineString([(600, 620), (500, 620), (500, 680), (600, 680)])
    assert to_line(read(polyline("BARN", MIDDLE), polyline("BARN", addition))) == 500


def test_an_addition_that_does_not_close_is_asked_about(read):
    drawing = (polyline("BARN", MIDDLE), polyline("BARN", LineString([(600, 620), (500, 620), (500, 680), (598, 680)])))
    assert "open lines outside its closed outline" in refusal(read, *drawing)
    assert to_line(read(*drawing, outline_sqft={"barn": 10_000})) == 600


@pytest.mark.parametrize("unread", [[(0, "AECC_FEATURE_LINE")], [(0, "INSERT"), (2, "missing"), *at(0, 0)]])
def test_an_object_that_cannot_be_read_is_refused_only_on_a_structures_layer(read, unread):
    assert "Explode it" in refusal(read, polyline("BARN", MIDDLE), [*unread, (8, "BARN")])
    (item,) = account_of(read(polyline("BARN", MIDDLE), [*unread, (8, "TOPO")]), "structures").left_out
    assert item.what == '"TOPO"'
