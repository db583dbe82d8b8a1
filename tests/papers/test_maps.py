"""The drawing of any map."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import Point, Polygon, box

from barnsite.reports.maps.drawing import png_of, svg_of
from barnsite.reports.maps.labels import Lettering, MapLabel, place
from barnsite.reports.maps.model import Dimension, Map, MapLayer, Style

RED = Style("#FF0000")


def words(map_):
    return [element.text for element in ElementTree.fromstring(svg_of(map_)).findall(".//{*}text")]


@pytest.mark.parametrize("side", [30, 350, 2640, 150_000])
def test_a_map_is_to_the_scale_that_it_states_with_north_up(side):
    corner = Polygon([(0, 0), (side, 0), (0, side)])
    svg = svg_of(Map("A field", corner.bounds, [MapLayer("", RED, [corner])]))
    feet_per_inch = float(re.search(r"1 inch = ([\d,]+) feet", svg)[1].replace(",", ""))
    path = re.search(r'<path d="M([^"]+)Z" fill="#FF0000"', svg)[1]
    north, southwest, southeast = sorted((tuple(map(float, p.split(","))) for p in path.split()), key=lambda p: p[::-1])
    assert (southeast[0] - southwest[0]) / 72 * feet_per_inch == pytest.approx(side, rel=0.002)
    assert (southwest[1] - north[1]) / 72 * feet_per_inch == pytest.approx(side, rel=0.002)
    assert north[0] == southwest[0]


def test_the_legend_has_only_what_is_in_view():
    layers = [
        MapLayer("Near", RED, [box(0, 0, 9, 9)]),
        MapLayer("Far", RED, [Point(9e4, 0)]),
        MapLayer("Empty", RED, []),
    ]
    shown = words(Map("", (0, 0, 100, 100), layers, [Dimension((0, 0), (0, 0), "0 ft", alert=True)]))
    assert {"Near", "N", "0 ft", "Distance that is too short"} <= set(shown)
    assert not {"Far", "Empty", "Measured distance"} & set(shown)


def test_a_label_is_text():
    name = "<a href='x'> & é"
    assert name in words(Map(name, (0, 0, 100, 100), [MapLayer("", RED, [box(0, 0, 99, 99)], [name])], title="A & B"))


def test_a_small_structure_is_named_from_beside_it():
    sheds = [box(x, 0, x + 10, 10) for x in range(0, 100, 20)]
    names = [f"calf shed {number}" for number in range(5)]
    assert set(names) <= set(words(Map("", (-900, -900, 900, 900), [MapLayer("", RED, sheds, names, prominent=True)])))


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 200), st.integers(0, 60)), min_size=1, max_size=25))
def test_labels_never_overlap_or_leave_the_frame(spots):
    frame = box(0, 0, 200, 200)
    lettering = Lettering(frame, [])
    for x, y, size in spots:
        place(
            lettering,
            MapLabel("heifer lot", 8, "#000"),
            box(x, y, x + size, y + size) if size else Point(x, y),
            needed=True,
        )
    assert lettering.boxes
    assert all(frame.contains(label) for label in lettering.boxes)
    assert not any(first.intersects(second) for first, second in combinations(lettering.boxes, 2))


def test_a_map_comes_as_a_picture_too():
    assert png_of(Map("A field", (0, 0, 9, 9), [MapLayer("Field", RED, [box(0, 0, 9, 9)])]), 30).startswith(b"\x89PNG")
