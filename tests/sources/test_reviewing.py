"""A fetched farm, reviewed with no network."""

import json
from datetime import date

import pytest
import shapely
from click.testing import CliRunner
from ruamel.yaml import YAML

from barnsite.cli import barnsite
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load, load_data
from barnsite.files.documents.reviewing import site_of
from barnsite.geo.systems import reproject
from tests.sources.stand_in import ADDRESS, X, Y, box, drawing, serving
from tests.support import FARM, merged, needs, outcome, review_of, structure, under, worst

FEET = 1 / 0.3048


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fetched")
    with serving() as server:
        (folder / "services.yaml").write_text(json.dumps(server.services()))
        options = ["--out", folder / "farm", "--services", folder / "services.yaml", "--address", ADDRESS]
        assert CliRunner().invoke(barnsite, ["fetch", *map(str, options)]).exit_code == 0
    return folder / "farm"


@pytest.fixture
def review(folder):
    def review(it, outline, **given):
        fetched = YAML(typ="safe").load(folder / "farm.yaml")
        data = merged(
            merged(FARM | fetched, {"structures": [it], "site": {"structures": drawing("it", outline)}}), given
        )
        return review_of(data, folder=folder)

    return review


def test_a_typed_address_leads_to_a_measured_failure(review):
    found = review(structure("housing"), box(20, 100, 60, 150))
    assert float(found.figures["distances_ft"]["it"]["property_line"]) == pytest.approx(20 * FEET, abs=0.1)
    assert (worst(found, "ATCP 51.12(1)").outcome, worst(found, "ATCP 51.12(1)").evidence) == ("fails", "measured")
    assert any("came from 127.0.0.1" in note.message for note in found.notes)


def test_a_road_passes_only_once_its_right_of_way_is_given(review):
    barn, outline = structure("housing"), box(100, 35, 140, 80)  # 114.8 ft from the centreline
    assert needs(worst(review(barn, outline), "ATCP 51.12(1)")) == {"site.roads.right_of_way_ft"}
    assert outcome(review(barn, outline, site={"roads": {"right_of_way_ft": 66}}), "ATCP 51.12(1)") == "fails"
    assert outcome(review(barn, outline, site={"roads": {"right_of_way_ft": 20}}), "ATCP 51.12(1)") == "meets"


def test_fetched_wells_never_show_a_pass(review):
    found = review(structure("housing"), box(100, 100, 140, 150))
    assert "site.private_wells.complete" in {key for f in under(found, "ATCP 51.12(5)") for key in needs(f)}


@pytest.mark.parametrize(
    ("south", "treatment", "asked"),
    [(250, None, True), (250, "confirmed", False), (250, "left_out", False), (100, None, False)],
)
def test_a_fetched_well_that_may_matter_must_be_confirmed_by_itself(review, south, treatment, asked):
    """The well is 164 ft from the first barn, and 656 ft from the second."""
    corrections = [{"feature": "AB123", "treat_as": treatment, "reason": "Seen"}] if treatment else []
    wells = {"private_wells": {"complete": True, "accuracy_ft": 200, "overrides": corrections}}
    found = review(structure("housing"), box(15, south, 60, south + 80), site=wells)
    assert ("site.private_wells.overrides" in {key for f in under(found, "ATCP 51.12(5)") for key in needs(f)}) is asked


def test_a_layer_that_is_called_complete_says_nothing_of_fields_beyond_what_was_fetched(folder):
    """The layers were fetched to 4,019 m east, and a well bears on a field from farther than 29 m."""
    far = {"private_wells": {"complete": True}, "fields": drawing("far", box(9_000, 0, 9_400, 400))}
    data = merged(YAML(typ="safe").load(folder / "farm.yaml"), {"site": far})
    site = site_of(load_data(data, Folder(folder)), date(2026, 12, 1))
    known = reproject(site.cropland.layers["private_wells"].covers, site.system, "EPSG:3071")
    assert [known.covers(box(east, 0, east + 400, 400)) for east in (3_000, 3_590, 9_000)] == [True, False, False]


def test_the_photo_and_the_contours_lie_where_the_ground_is(folder):
    site = site_of(load(folder / "farm.yaml"), date(2026, 12, 1))
    upper_left = reproject(shapely.Point(site.backdrop.photo.corners[0]), site.system, "EPSG:3071")
    assert (upper_left.x - X, upper_left.y - Y) == pytest.approx((400 - 1206, 200 + 1206), abs=0.01)
    by_the_farm = set()
    for contour in site.backdrop.contours:
        line = reproject(contour.shape, site.system, "EPSG:3071")
        assert line.bounds[1::2] == pytest.approx([Y + (contour.elevation_ft - 1000) * 10] * 2, abs=0.05)
        by_the_farm |= {contour.elevation_ft} if line.intersects(box(0, 1, 800, 99)) else set()
    assert by_the_farm == {1002, 1004, 1006, 1008}
    assert {1300, 1310} == {c.elevation_ft for c in site.backdrop.contours if 1300 <= c.elevation_ft <= 1310}


def test_the_normal_precipitation_of_the_days_of_storage_is_told(review):
    monthly = {"storage_days": 61, "monthly_precipitation_in": [3.1, 0, 0, 0, 0, 2, 2, 0, 0, 0, 0, 6.2]}
    found = review(structure("waste_storage", open=True), box(150, 150, 190, 190), nutrients=monthly)
    assert any(note.message.startswith("Normally 9.2 in of rain and snow") for note in found.notes)


@pytest.mark.parametrize(
    ("status", "outline", "doubts"),
    [
        ("new", box(690, 100, 720, 130), ["floodplain at it"]),
        ("new", box(660, 100, 690, 130), []),
        ("existing", box(690, 100, 720, 130), []),
        ("new", box(590, 290, 610, 310), ["wetland at it"]),
        ("new", box(630, 330, 650, 350), []),
    ],
)
def test_building_in_a_mapped_floodplain_or_wetland_is_for_the_board(review, status, outline, doubts):
    found = review(structure("housing", status), outline)
    assert [f.doubt.id for f in found.findings if f.doubt and f.outcome == "needs_decision"] == doubts


@pytest.mark.parametrize(
    ("construction", "west", "doubted", "noted"),
    [("earthen_unlined", 150, True, True), ("concrete", 150, False, True), ("earthen_unlined", 400, False, False)],
)
def test_shallow_soil_prompts_the_questions_of_a_susceptible_site(review, construction, west, doubted, noted):
    pit = structure("waste_storage", construction=construction, susceptible_site=False)
    found = review(pit, box(west, 150, west + 40, 190))
    assert any(finding.doubt for finding in found.findings) is doubted
    assert any("bedrock 1.3 ft down in Elbaville" in note.message for note in found.notes) is noted
