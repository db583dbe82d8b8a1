"""Ground that is drawn over a field, or that a setting passes over, is not counted as good unsaid."""

import pytest
from shapely import LineString, Point, box

from tests.maps.support import MIDDLE, forty, layer, named, pit_at
from tests.maps.test_accounts import coordinates, folder, kml, placemark
from tests.maps.test_fields import NOTHING_NEAR, measured
from tests.maps.test_not_counted import doubts
from tests.maps.test_unused import UNUSED
from tests.support import farm

PATCH = box(330, 330, 990, 990)
"""Ten acres in the middle of a forty."""


@pytest.mark.parametrize(
    ("name", "patch", "acres"),
    [
        ("wet spot", PATCH, [30, 10]),
        ("No spread area", box(1155, 330, 1815, 990), [37.5, 10]),
        ("east", box(1155, 330, 1815, 990), [40, 7.5]),
        ("again", forty(), [40, 0]),
    ],
)
def test_a_patch_keeps_its_own_acres_though_it_comes_second(name, patch, acres):
    _, found, _ = measured(fields=layer(named(home=forty(), **{name: patch})))
    assert [each.spreadable_acres for each in found.fields.mapped] == acres


@pytest.mark.parametrize(("patch", "is_doubted"), [(PATCH, True), (forty(1), False), (forty(), False)])
def test_an_excluded_patch_of_a_counted_field_is_asked_about(patch, is_doubted):
    fields = layer(named(home=forty(), wet=patch), exclude={"id": ["wet"]})
    assert (UNUSED in doubts(farm(site=NOTHING_NEAR | {"fields": fields}))) is is_doubted


def area(shape):
    ring = coordinates(*shape.exterior.coords)
    return f"<Polygon><outerBoundaryIs><LinearRing>{ring}</LinearRing></outerBoundaryIs></Polygon>"


@pytest.mark.parametrize(
    ("name", "shape", "keys", "is_doubted"),
    [
        ("No spread areas", PATCH, {}, True),
        ("No spread areas", forty(3), {}, False),
        ("Soils", PATCH, {}, False),
        ("Old map", PATCH, {"unused_layers": ["old map"]}, False),
    ],
)
def test_so_is_another_folder_beside_the_fields(tmp_path, name, shape, keys, is_doubted):
    file = kml(tmp_path, folder("Fields", placemark("home", area(forty()))), folder(name, placemark("a", area(shape))))
    fields = {"file": str(file), "layer": "Fields", **keys}
    assert (UNUSED in doubts(farm(site=NOTHING_NEAR | {"fields": fields}))) is is_doubted


@pytest.mark.parametrize(
    ("key", "kind", "shape", "is_doubted"),
    [
        ("floodplains", "A", MIDDLE.buffer(50), True),
        ("floodplains", "A", box(800, 600, 900, 700), False),
        ("floodplains", "X", MIDDLE.buffer(50), False),
        ("wetlands", "Forested", MIDDLE.buffer(50), True),
        ("wetlands", "Upland", MIDDLE.buffer(50), False),
        ("conduits", "Swallet", Point(999, 650), True),
        ("conduits", "Swallet", Point(1001, 650), False),
    ],
)
def test_so_is_a_kind_of_ground_that_only_passes_over(key, kind, shape, is_doubted):
    ground = layer([(box(0, 0, 50, 50), {"kind": "kept"}), (shape, {"kind": kind})], only={"kind": ["kept"]})
    assert (UNUSED in doubts(pit_at(**{key: ground}))) is is_doubted


@pytest.mark.parametrize(("width", "is_asked"), [(29, False), (30, True), (None, False)])
def test_a_wide_stream_on_a_field_leaves_its_acres_open(width, is_asked):
    river = layer([(LineString([(-900, 660), (2200, 660)]), {"name": "Big River", "WIDTH_FT": width})], complete=True)
    _, _, site = measured(navigable_streams=river)
    assert bool(site.cropland.layers["navigable_streams"].question.needs) is is_asked
