"""What is typed of a structure, beside what the map shows. And the datums, which decide what the map shows."""

import os
import subprocess
import sys

import pytest
from pyproj import CRS, Transformer
from shapely import Point, affinity, box, transform

from tests.maps.support import MIDDLE, PIT, VERNON, barn_at, feet, layer, named, pit_at, placed, site_review
from tests.support import worst
from tools.layer_files import as_geojson, write_layer

DRAWN = affinity.rotate(box(500, 500, 800, 700), 30)


def doubts(review):
    return {finding.doubt.id: finding.outcome for finding in review.findings if finding.doubt}


@pytest.mark.parametrize(
    ("facts", "doubted"),
    [
        ({"shape": {"length_ft": 300, "width_ft": 200}}, False),
        ({"shape": {"length_ft": 200, "width_ft": 315}}, False),
        ({"shape": {"length_ft": 316, "width_ft": 200}}, True),
        ({"shape": {"length_ft": 284, "width_ft": 200}}, True),
        ({"shape": {"length_ft": 600, "width_ft": 100}}, True),
        ({"shape": {"depth_ft": 12}}, False),
        ({"area_sqft": 66_000}, False),
        ({"area_sqft": 66_001}, True),
        ({"area_sqft": 53_999}, True),
    ],
)
def test_a_typed_size_that_the_outline_contradicts_is_a_doubt(facts, doubted):
    assert doubts(pit_at(DRAWN, facts)) == ({"size of pit": "needs_decision"} if doubted else {})


def test_an_explanation_settles_it():
    explained = {"explanations": [{"about": "size of pit", "text": "The outline is the foot of the berm."}]}
    assert doubts(site_review([PIT | {"area_sqft": 40_000}], {"pit": DRAWN}, explained)) == {"size of pit": "meets"}


@pytest.mark.parametrize(("typed", "south", "grows"), [(60_500, 500, False), (57_000, 510, True), (None, 550, True)])
def test_existing_storage_grows_as_its_outline_does_whatever_area_is_typed(typed, south, grows):
    pit, earlier = PIT | {"status": "existing", "area_sqft": typed}, layer(named(pit=box(500, south, 800, 700)))
    review = site_review([pit], {"pit": box(500, 500, 800, 700)}, previous_structures=earlier)
    assert any(finding.cite == "ATCP 51.01(40)(a)" for finding in review.findings) is grows


def test_so_is_an_earlier_area():
    facts = {"status": "existing", "previous_area_sqft": 10_000}
    earlier = layer(named(barn=box(600, 600, 650, 700)))
    assert list(doubts(barn_at(MIDDLE, facts, previous_structures=earlier))) == ["earlier size of barn"]


@pytest.mark.parametrize(
    ("typed", "doubted"),
    [(None, False), (5, False), (50, False), (50.1, True), ("none", True), ({"house": 60}, True), ({"old": 60}, True)],
)
def test_a_typed_distance_far_longer_than_the_maps_is_a_doubt(typed, doubted):
    wells = layer(named(house=Point(730, 650)), complete=True)
    review = barn_at(facts={"distances_ft": {"private_well": typed}}, private_wells=wells)
    assert list(doubts(review)) == ["distance from barn to private well"] * doubted


def on_its_own_datum(shape, system):
    """With the same latitude and longitude, worked out apart from barnsite."""
    for source, target in ((VERNON, CRS(VERNON).geodetic_crs), (CRS(system).geodetic_crs, system)):
        shape = transform(shape, Transformer.from_crs(source, target, always_xy=True).transform, interleaved=False)
    return shape


def surveyed(system, gap):
    ((barn, values),) = placed(named(barn=box(600, gap, 700, gap + 100)))
    return [(on_its_own_datum(barn, system), values)]


@pytest.mark.parametrize(
    ("system", "shift_ft"),
    [("EPSG:3071", 0), ("EPSG:6610", 0.5), ("EPSG:6318", 0.5), ("EPSG:26915", 2), ("EPSG:4269", 2)],
)
def test_a_nad83_layer_stays_in_place_and_its_datum_widens_the_advice_to_survey(system, shift_ft):
    for gap, advised in ((109.9 + shift_ft, True), (110.1 + shift_ft, False)):
        review = barn_at(structures={"geojson": as_geojson(surveyed(system, gap), system, system)}, roads="none")
        assert feet(review, "barn", "property_line") == pytest.approx(gap, abs=0.01)
        assert any(finding.close_call for finding in review.findings) is advised


def test_a_system_with_heights_is_read_alike(tmp_path):
    path = write_layer(tmp_path / "plan.gpkg", surveyed("EPSG:7637", 99), "EPSG:7637+6360")
    assert feet(barn_at(structures={"file": str(path)}), "barn", "property_line") == 99


def test_a_layer_in_nad27_is_allowed_far_more():
    wells = {"geojson": as_geojson(placed(named(house=Point(775, 650))), VERNON, "EPSG:26715"), "complete": True}
    assert worst(barn_at(private_wells=wells, community_wells="none"), "ATCP 51.12(5)").close_call


def test_proj_may_not_use_the_network():
    script = "import barnsite.geo.systems, pyproj.network as n; print(n.is_network_enabled())"
    environment = os.environ | {"PROJ_NETWORK": "ON"}
    assert (
        subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True).stdout
        == "False\n"
    )
